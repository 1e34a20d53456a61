//! `csp sudoku generate` and `csp sudoku bank`.

use std::collections::HashSet;
use std::io::{BufRead, BufReader};

use crate::{PUZZLE, Run, csp, pipe, run};

fn generate(options: &str) -> Run {
    run(&format!("sudoku generate {options}"))
}

#[test]
fn records_agree_with_solve_and_rate() {
    for (difficulty, range) in [("easy", 0..=0), ("medium", 1..=49), ("hard", 101..=10_000)] {
        for (variant, source) in
            [("classic", "template"), ("diagonal", "template"), ("classic", "fresh")]
        {
            let kind = format!("--variant {variant} --format json");
            let options = format!("--difficulty {difficulty} --source {source} --seed 5 {kind}");
            let record = &generate(&options).json()[0];
            let puzzle = record["puzzle"].as_str().unwrap();
            let solved = &pipe(&format!("sudoku solve {kind}"), puzzle).json()[0];
            assert_eq!(solved["status"], "unique");
            assert_eq!(record["solution"], solved["solution"]);
            let rated = &pipe(&format!("sudoku rate {kind}"), puzzle).json()[0];
            assert_eq!([&record["difficulty"], &rated["difficulty"]], [difficulty; 2]);
            assert_eq!(record["backtracks"], rated["backtracks"]);
            assert!(range.contains(&record["backtracks"].as_u64().unwrap()));
            assert_eq!(record["clues"], puzzle.matches(|c| c != '.').count());
            assert!(record["seed"] == 5 && record["source"] == source);
        }
    }
}

#[test]
fn the_seed_that_is_shown_repeats_the_run_at_any_thread_count() {
    let first = generate("--count 5 --threads 3");
    let again = generate(&format!("--count 5 --threads 1 --{}", first.err));
    again.is(0, &Vec::from_iter(first.out.lines()), "");
    assert_eq!(HashSet::<&str>::from_iter(first.out.lines()).len(), 5);
    assert_ne!(generate("--count 5").out, first.out);
}

#[test]
fn the_solution_follows_a_comma_and_a_drawn_puzzle_reads_back() {
    let line = generate("--seed 1 --solution").out;
    let (_, solution) = line.trim_end().split_once(',').unwrap();
    pipe("sudoku solve", generate("--seed 1 --format grid").out).is(0, &[solution], "");
}

#[test]
fn setters_options_shape_the_clues() {
    let puzzle = generate("--symmetry rotational --clues 30 --seed 1").out;
    let pattern = Vec::from_iter(puzzle.trim_end().chars().map(|c| c != '.'));
    assert!(pattern.iter().eq(pattern.iter().rev()));
    assert_eq!(pattern.iter().filter(|&&is_clue| is_clue).count(), 30);

    let puzzle = generate("--minimal --seed 1").out;
    let clues = puzzle.match_indices(char::is_numeric);
    let less =
        String::from_iter(clues.map(|(at, _)| [&puzzle[..at], ".", &puzzle[at + 1..]].concat()));
    let counts = pipe("sudoku count --limit 2", less).out;
    assert_eq!(HashSet::from_iter(counts.lines()), HashSet::from(["2"]));

    let puzzle = generate("--needs xy_wing --seed 1").out;
    assert!(pipe("sudoku explain --format json", puzzle).out.contains("\"xy_wing\""));
}

#[test]
fn a_date_fixes_the_daily_puzzle() {
    let leap = generate("--daily 2028-02-29 --format json");
    assert_eq!(leap, generate("--daily 2028-02-29 --format json"));
    assert_eq!(leap.json()[0]["date"], "2028-02-29");
    let by_seed =
        generate(&format!("--source fresh --format json --seed {}", leap.json()[0]["seed"]));
    assert_eq!(by_seed.json()[0]["puzzle"], leap.json()[0]["puzzle"]);

    let today = generate("--daily --format json");
    let date = today.json()[0]["date"].as_str().unwrap().to_owned();
    assert_eq!(today, generate(&format!("--daily {date} --format json")));

    for date in ["2026-02-29", "2026-04-31", "2026-13-01"] {
        generate(&format!("--daily {date}")).is(2, &[], "no such day");
    }
    for date in ["01/03/2026", "26-03-01", "2026-03-01T23:00-05:00"] {
        generate(&format!("--daily {date}")).is(2, &[], "YYYY-MM-DD, such as");
    }
    generate("--daily --seed 1").is(2, &[], "cannot be used with");
}

#[test]
fn the_impossible_is_refused_and_a_4x4_is_labelled_truthfully() {
    generate("--clues 16").is(1, &[], "at least 17 clues");
    generate("--size 2 --count 1000000").is(1, &[], "cannot generate");
    let small = generate("--size 2 --difficulty HARD --format json");
    assert_eq!(small.err, "no 4x4 puzzle is hard: the hardest are easy\n");
    assert_eq!(small.json()[0]["difficulty"], "easy");
}

#[test]
fn a_level_or_range_is_met_and_shown() {
    for (options, range) in [
        ("--level 9", 9.0..=12.0),
        ("--se 7.0-7.4", 7.0..=7.4),
        ("--se 3", 3.0..=3.0),
        ("--se -1.5", 1.0..=1.5),
    ] {
        let record = &generate(&format!("{options} --seed 1 --format json")).json()[0];
        let se = record["se"].as_f64().unwrap();
        assert!(range.contains(&se) && record["level"] == se as u64, "{record}");
        let puzzle = record["puzzle"].as_str().unwrap();
        assert_eq!(pipe("sudoku rate --scale se --format json", puzzle).json()[0]["se"], se);
    }
    assert_eq!(generate("--format json").json()[0].get("se"), None);

    let drawn = generate("--level 4 --seed 1 --solution --format grid").out;
    assert!(drawn.contains(", level 4 (SE 4."), "{drawn}");
    assert_eq!(pipe("sudoku generate --interactive --seed 1", "\n10\n4\n").out, drawn);
    assert_eq!(pipe("sudoku generate --interactive --seed 1 --level 4", "\n").out, drawn);
}

#[test]
fn a_rating_that_cannot_be_had_is_explained() {
    for (options, status, reason) in [
        ("--level 8 --difficulty easy", 1, "easy puzzles are rated 1.0 to 2.3"),
        ("--level 7 --size 2", 1, "no 4x4 puzzle is rated above 1.2"),
        ("--level 2 --size 2 --variant diagonal", 1, "rated above 1.5"),
        ("--level 2 --needs xy_wing", 1, "rated at least 3.2"),
        ("--se 3.1", 1, "no step is rated 3.1"),
        ("--se 7.4-7.0", 2, "reversed"),
        ("--se 7.25", 2, "such as 7.2"),
        ("--se -", 2, "such as 7.2"),
        ("--level 0", 2, "from 1 to 9"),
        ("--level 7 --se 7.2", 2, "cannot be used with"),
        ("--se 12- --timeout 0.1", 3, "time limit"),
    ] {
        generate(options).is(status, &[], reason);
    }
    run("sudoku bank --rated --size 4").is(2, &[], "takes no size");
}

#[test]
fn a_timeout_keeps_what_was_found() {
    let cut = generate("--count 1000000000 --timeout 1 --seed 1");
    let said = format!("found {} of 1000000000 puzzles", cut.out.lines().count());
    assert!(cut.status == 3 && cut.err.starts_with(&said), "{}", cut.err);
    assert!(
        cut.out.starts_with(&generate("--seed 1 --count 2").out)
            && cut.out.len().is_multiple_of(82)
    );
}

#[test]
fn results_stream_and_a_closed_pipe_ends_the_run() {
    let mut child = csp("sudoku generate --count 1000000000 --seed 1").spawn().unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert_eq!(first.len(), 81);
    Run::from(child.wait_with_output().unwrap()).is(0, &[], "");
}

#[test]
fn the_dialogue_asks_again_and_ends_with_its_input() {
    let talk = |answers: &[u8]| pipe("sudoku generate --interactive --seed 1", answers);
    let done = talk(b"7x7\n4x9\n\xff\n 6 X 6\r\ntricky\nE");
    assert_eq!(
        done.out,
        generate("--box 2x3 --difficulty easy --seed 1 --solution --format grid").out
    );
    assert_eq!((done.status, done.err.matches("Try again").count()), (0, 4));
    assert!(done.err.contains("7x7 grid cannot be divided") && done.err.contains("Solved in "));
    assert!(talk(b"\n\n").out.contains(": medium,"));
    assert!(talk(b"4\n5\n1\n").out.contains("level 1"));
    talk(b"").is(0, &[], "The input ended");
    talk(b"9x9\n").is(0, &[], "The input ended");
    talk(&b"y\n".repeat(1000)).is(2, &[], "not understood");
}

#[test]
fn a_built_bank_serves_its_size() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bank.txt");
    let built = csp("sudoku bank --size 3 --seed 3 --out").arg(&path).output().unwrap();
    Run::from(built).is(0, &[], " templates");
    let bank = std::fs::read_to_string(path).unwrap();
    assert_eq!(bank, run("sudoku bank --size 3 --seed 3 --threads 1").out);

    let options = "sudoku generate --source template --count 20 --seed 1";
    let own = pipe(&format!("{options} --bank -"), &bank);
    assert_eq!((own.status, own.out.lines().count()), (0, 20));
    assert_ne!(own.out, run(options).out);
    pipe(&format!("{options} --bank - --size 4"), bank).is(1, &[], "cannot generate");
}

#[test]
fn a_file_of_puzzles_is_a_bank_and_is_checked() {
    let own =
        |options: &str, text: &str| pipe(&format!("sudoku generate --bank - {options}"), text);
    // Seeded, as a template is passed over when none of its disguises falls in its range.
    let made = own("--count 2 --seed 1 --format json", PUZZLE);
    assert_eq!([0, 1].map(|index| made.json()[index]["source"].clone()), ["template", "fresh"]);
    assert_eq!(made.json()[0]["clues"], PUZZLE.matches(|c| c != '.').count());
    assert!(made.err.contains("fresh from number 2 on"));

    let loose = format!("{PUZZLE}\n{}\n", ".".repeat(81));
    own("", &loose).is(2, &[], "stdin:2: the puzzle has several solutions");
    own("--source fresh", PUZZLE).is(2, &[], "takes nothing from a --bank");
    generate("--bank missing.txt").is(2, &[], "missing.txt: no such file");
}

#[test]
fn a_variant_comes_with_its_rules_and_is_explained_and_rated() {
    let options = "--variant killer+jigsaw --size 6x6 --difficulty medium --seed 1";
    let made = generate(options);
    let steps = &pipe("sudoku explain --format json", &made.out).json()[0]["steps"];
    let steps = steps.as_array().unwrap();
    assert_eq!(steps[steps.len() - 1]["grid_state"], made.json()[0]["solution"]);
    assert!(steps.iter().any(|step| step["deductions"][0]["type"] == "cage_combinations"));
    let rated = &pipe("sudoku rate --format json", &made.out).json()[0];
    assert!(rated["difficulty"] == "medium" && rated["se"].is_null());
    assert_eq!(pipe("sudoku rate --scale se", &made.out).status, 2);
    assert_eq!(generate(&format!("{options} --format line")).status, 2);
}
