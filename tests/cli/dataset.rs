//! `csp dataset prepare`, `trace` and `daily`.

mod labels;
mod outputs;

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;

use crate::{PUZZLE, Run, SOLUTION, csp, pipe, run};

/// A folder to run in, with a `train.csv` of 60 puzzles whose ratings are 0, 5 and 10 in turn.
struct Folder {
    path: TempDir,
    puzzles: Vec<String>,
    answers: Vec<String>,
}

impl Folder {
    fn new() -> Self {
        let lines = |done: Run| Vec::from_iter(done.out.lines().map(String::from));
        let puzzles = lines(run("sudoku generate --count 60 --seed 1 --source fresh --minimal"));
        let answers = lines(pipe("sudoku solve", puzzles.join("\n")));
        let folder = Self { path: TempDir::new().unwrap(), puzzles, answers };
        folder
            .write("train.csv", |row, puzzle, answer| format!("{puzzle},{answer},{}", row % 3 * 5));
        folder
    }

    fn write(&self, name: &str, row: impl Fn(usize, &str, &str) -> String) {
        let rows =
            (0..60).map(|at| format!("own,{}\n", row(at, &self.puzzles[at], &self.answers[at])));
        fs::write(
            self.join(name),
            format!("source,question,answer,rating\n{}", String::from_iter(rows)),
        )
        .unwrap();
    }

    fn join(&self, name: &str) -> std::path::PathBuf {
        self.path.path().join(name)
    }

    fn run(&self, arguments: &str) -> Run {
        csp(&format!("dataset {arguments}")).current_dir(&self.path).output().unwrap().into()
    }

    fn grids(&self, name: &str) -> Vec<String> {
        let symbol = |&value: &u8| if value == 0 { '.' } else { char::from(b'0' + value) };
        fs::read(self.join(name)).unwrap()[128..]
            .chunks(81)
            .map(|grid| grid.iter().map(symbol).collect())
            .collect()
    }

    fn records(&self, name: &str) -> Vec<Value> {
        fs::read_to_string(self.join(name))
            .unwrap()
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    fn indexes(&self, options: &str) -> Vec<u64> {
        assert_eq!(
            self.run(&format!("trace train.csv --out i.jsonl --max-steps 1 {options}")).status,
            0
        );
        let records = self.records("i.jsonl");
        fs::remove_file(self.join("i.jsonl")).unwrap();
        records.iter().map(|record| record["index"].as_u64().unwrap()).collect()
    }
}

fn names(folder: &Path) -> Vec<String> {
    let mut names = Vec::from_iter(
        fs::read_dir(folder)
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap()),
    );
    names.sort();
    names
}

fn every_third(items: &[String], first: usize) -> Vec<String> {
    items.iter().skip(first).step_by(3).cloned().collect()
}

#[test]
fn each_rating_gets_its_pairs_in_order() {
    let folder = Folder::new();
    folder.run("prepare train.csv --out out").is(
        0,
        &[],
        "60 pairs, by bucket: 0 (20), 5 (20), 10 (20)",
    );
    assert_eq!(folder.grids("out/lvl-5-inputs.npy"), every_third(&folder.puzzles, 1));
    assert_eq!(folder.grids("out/lvl-10-outputs.npy"), every_third(&folder.answers, 2));
    assert_eq!(names(&folder.join("out")).len(), 12);
}

#[test]
fn arrays_keep_each_rows_place_rating_and_minutes() {
    let folder = Folder::new();
    let column = |name: &str| -> Vec<[u8; 8]> {
        fs::read(folder.join(&format!("{name}.npy"))).unwrap()[128..].as_chunks().0.to_vec()
    };
    let numbers = |name: &str| Vec::from_iter(column(name).into_iter().map(f64::from_le_bytes));
    folder.run("prepare train.csv --out stated");
    assert_eq!(numbers("stated/lvl-5-ratings"), [5.0; 20]);

    folder.run("prepare train.csv --out out --by-level --minutes --copies 1");
    let rated = pipe("sudoku rate --format json", folder.puzzles.join("\n")).json();
    let rows = (0..60).filter(|&row| rated[row]["level"] == 2).flat_map(|row| [row; 2]);
    let index = column("out/lvl-2-index").into_iter().map(|it| i64::from_le_bytes(it) as usize);
    assert!(rows.clone().count() > 0 && index.eq(rows.clone()));
    for (array, field) in [("ratings", "se"), ("minutes", "minutes")] {
        let expected = rows.clone().map(|row| rated[row][field].as_f64().unwrap());
        assert_eq!(numbers(&format!("out/lvl-2-{array}")), Vec::from_iter(expected));
    }

    folder.run("trace train.csv --out t.jsonl --max-steps 1 --minutes");
    let minutes = |record: &Value| record["minutes"].as_f64().unwrap();
    assert!(folder.records("t.jsonl").iter().map(minutes).eq(rated.iter().map(minutes)));
}

#[test]
fn bad_rows_are_named_by_line_and_left_out() {
    let folder = Folder::new();
    folder.write("bad.csv", |row, puzzle, answer| match row {
        1 => format!("{puzzle},{SOLUTION},0"),
        2 => format!("{puzzle},{answer},../../up"),
        3 => format!("{puzzle},{answer},"),
        4 => format!("{},{answer},0", &puzzle[1..]),
        5 => format!("{},,0", ".".repeat(81)),
        6 => format!("{puzzle},,0.0"),
        _ => format!("{puzzle},{answer},0"),
    });
    let done = folder.run("prepare bad.csv --out out");
    done.is(2, &[], "55 kept, 5 bad, 1 with answers computed");
    let causes = ["does not match", "must be a number", "has no rating", "80", "several solutions"];
    for ((note, line), cause) in done.err.lines().zip(3..).zip(causes) {
        assert!(note.starts_with(&format!("bad.csv:{line}: ")) && note.contains(cause), "{note}");
    }
    assert_eq!(folder.grids("out/lvl-0-outputs.npy")[1], folder.answers[6]);

    folder.write("wrong.csv", |row, puzzle, answer| {
        format!("{puzzle},{},0", if row == 0 { SOLUTION } else { answer })
    });
    folder.run("prepare wrong.csv --out other").is(1, &[], "59 kept, 1 bad");
    fs::write(
        folder.join("wrong.json"),
        format!(r#"{{"puzzle": "{PUZZLE}", "solution": "{}"}}"#, folder.answers[0]),
    )
    .unwrap();
    folder.run("prepare wrong.json --out other").is(1, &[], "wrong.json:1: ");

    fs::write(folder.join("junk.csv"), "question,answer\n1,2\n").unwrap();
    folder.run("prepare junk.csv --out out --replace").is(2, &[], "no array was written");
    assert_eq!(folder.grids("out/lvl-0-inputs.npy").len(), 55);
}

#[test]
fn a_bad_first_row_costs_only_itself() {
    let folder = Folder::new();
    let table = fs::read_to_string(folder.join("train.csv")).unwrap();
    let shifted = format!("a,b,{PUZZLE},{SOLUTION},0");
    let unrated = format!("own,{},{},NA", folder.puzzles[0], folder.answers[0]);
    let thousands = format!("own,{PUZZLE},{SOLUTION},\"1,000\"");
    for first in
        ["NA,NA,NA,NA", "garbage", &shifted, &unrated, &thousands, "own,123.341221434321,,0"]
    {
        fs::write(folder.join("odd.csv"), table.replacen('\n', &format!("\n{first}\n"), 1))
            .unwrap();
        let done = folder.run("prepare odd.csv --out out --distinct");
        let status = if first == shifted { 1 } else { 2 };
        done.is(status, &[], "60 pairs, by bucket: 0 (20), 5 (20), 10 (20)");
        assert!(done.err.starts_with("odd.csv:2: "), "{done:?}");
    }
    fs::write(folder.join("bare.txt"), PUZZLE).unwrap();
    folder.run("prepare train.csv bare.txt --out out").is(2, &[], "only one of bare.txt and");
}

#[test]
fn bare_puzzles_get_their_answers_and_levels() {
    let folder = Folder::new();
    fs::write(folder.join("bare.txt"), folder.puzzles.join("\n")).unwrap();
    folder.run("prepare bare.txt --out bare").is(
        0,
        &[],
        "60 with answers computed, 60 with levels",
    );
    folder.run("prepare train.csv --out levels --by-level").is(0, &[], "60 kept, 60 with levels");
    let ratings = pipe("sudoku rate --scale se --format json", folder.puzzles.join("\n")).json();
    for out in ["bare", "levels"] {
        for (rating, answer) in ratings.iter().zip(&folder.answers) {
            assert!(
                folder
                    .grids(&format!("{out}/lvl-{}-outputs.npy", rating["level"]))
                    .contains(answer)
            );
        }
    }
}

#[test]
fn copies_are_the_same_puzzles_in_disguise_and_distinct_drops_them() {
    let folder = Folder::new();
    for threads in [1, 3] {
        folder
            .run(&format!("prepare train.csv --out {threads} --copies 2 --threads {threads}"))
            .is(0, &[], "180 pairs");
    }
    let [puzzles, answers] =
        ["inputs", "outputs"].map(|kind| folder.grids(&format!("1/lvl-0-{kind}.npy")));
    assert_eq!(puzzles, folder.grids("3/lvl-0-inputs.npy"));
    assert_eq!(pipe("sudoku solve", puzzles.join("\n")).out, answers.join("\n") + "\n");
    assert_ne!(puzzles[1], puzzles[2]);

    fs::write(folder.join("copies.txt"), puzzles.join("\n")).unwrap();
    folder.run("prepare copies.txt --out few --distinct").is(0, &[], "20 kept, 40 equivalent");
    // The first of each three is in another shard.
    folder.run("prepare copies.txt --out none --distinct --shard 1/3").is(
        0,
        &[],
        ": 20 equivalent",
    );
}

#[cfg(unix)]
#[test]
fn many_ratings_need_few_open_files() {
    let folder = Folder::new();
    folder.write("many.csv", |row, puzzle, answer| format!("{puzzle},{answer},{row}"));
    let script = "ulimit -n 16 && exec \"$0\" dataset prepare many.csv --out out";
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_csp")]).current_dir(&folder.path);
    Run::from(shell.output().unwrap()).is(0, &[], "in 60 buckets, from 0 to 59");
}

#[test]
fn traces_have_the_steps_of_explain() {
    let folder = Folder::new();
    for options in [
        "",
        "--strategies singles --omit pattern,grid_state",
        "--ladder se --max-steps 9",
        "--strategies singles --no-guess",
    ] {
        let done = folder.run(&format!("trace train.csv --out t.jsonl {options}"));
        let explained =
            pipe(&format!("sudoku explain --format json {options}"), folder.puzzles.join("\n"))
                .json();
        let records = folder.records("t.jsonl");
        for (row, (record, expected)) in records.iter().zip(&explained).enumerate() {
            assert!(
                ["puzzle", "solved", "steps"].iter().all(|&field| record[field] == expected[field])
            );
            assert_eq!(
                (&record["solution"], &record["rating"]),
                (&folder.answers[row].clone().into(), &(row % 3 * 5).to_string().into())
            );
        }
        let count = |test: fn(&Value) -> bool| records.iter().filter(|record| test(record)).count();
        let (solved, guessed) =
            (count(|record| record["solved"] == true), count(|record| record["guesses"] != 0));
        done.is(0, &[], &format!(": {solved} solved, {guessed} guessed"));
        let uses =
            Value::from(records).to_string().matches("\"type\":\"hidden_single_box\"").count();
        let row = done.err.lines().find(|line| line.ends_with("hidden_single_box"));
        assert_eq!(
            row.map_or(0, |row| row.split_whitespace().next().unwrap().parse().unwrap()),
            uses
        );
    }
}

#[test]
fn every_format_is_the_same_on_any_number_of_threads() {
    let folder = Folder::new();
    for ending in ["jsonl", "jsonl.zst", "parquet"] {
        let [one, many] = [1, 5].map(|threads| {
            folder.run(&format!("trace train.csv --out t.{ending} --threads {threads}")).is(
                0,
                &[],
                "60 solved",
            );
            fs::read(folder.join(&format!("t.{ending}"))).unwrap()
        });
        assert!(one == many, "{ending}");
    }
    folder.run("trace train.csv --out t.csv").is(
        2,
        &[],
        "must end in .jsonl, .jsonl.zst or .parquet",
    );
}

#[test]
fn shards_share_out_a_sample() {
    let folder = Folder::new();
    assert_eq!(folder.indexes("--subsample 4"), [0, 1, 2, 3]);
    assert_eq!(folder.indexes("--subsample 7 --shard 1/3"), [1, 4]);
    assert_eq!(folder.indexes("--subsample 99 --seed 1").len(), 60);
    let sample = folder.indexes("--subsample 20 --seed 1");
    assert!(
        sample.len() == 20
            && sample.is_sorted()
            && sample != folder.indexes("--subsample 20 --seed 2")
    );
    let odd = Vec::from_iter(sample.into_iter().skip(1).step_by(2));
    assert_eq!(folder.indexes("--subsample 20 --seed 1 --shard 1/2"), odd);
    folder.run("trace train.csv --out i.jsonl --shard 3/3").is(2, &[], "from 0 to N - 1");
    folder.run("trace - --out i.jsonl --subsample 2 --seed 1").is(2, &[], "reads its input twice");
}

#[test]
fn a_killed_job_leaves_nothing_that_looks_complete() {
    let folder = Folder::new();
    for (command, out) in [("trace", "out/t.parquet"), ("prepare", "out")] {
        let arguments = format!("dataset {command} - --out {out}");
        let mut job =
            csp(&arguments).current_dir(&folder.path).stdin(Stdio::piped()).spawn().unwrap();
        // More than a pipe holds, so the job has begun by the time that this returns.
        job.stdin
            .as_mut()
            .unwrap()
            .write_all(format!("{PUZZLE}\n").repeat(1500).as_bytes())
            .unwrap();
        std::thread::sleep(Duration::from_millis(50));
        folder.run(&format!("{command} train.csv --out {out}")).is(
            2,
            &[],
            "another job is writing it",
        );
        job.kill().unwrap();
        job.wait().unwrap();
        assert!(
            names(&folder.join("out"))
                .iter()
                .all(|name| name.starts_with('.') && name.ends_with("partial"))
        );

        assert_eq!(folder.run(&format!("{command} train.csv --out {out}")).status, 0);
        assert!(names(&folder.join("out")).iter().all(|name| !name.starts_with('.')));
        fs::remove_dir_all(folder.join("out")).unwrap();
    }
}

#[test]
fn a_bad_row_has_a_record_with_no_steps() {
    let folder = Folder::new();
    fs::write(
        folder.join("mixed.txt"),
        format!("{PUZZLE}\n{}\n{}\n", ".".repeat(81), &PUZZLE[1..]),
    )
    .unwrap();
    folder.run("trace mixed.txt --out t.jsonl").is(2, &[], "mixed.txt:2: the puzzle has several");
    let outline = |record: &Value| {
        (record["solved"] == true, record["steps"][0].is_object(), record["error"].is_null())
    };
    let outlines = Vec::from_iter(folder.records("t.jsonl").iter().map(outline));
    assert_eq!(outlines, [(true, true, true), (false, false, false), (false, false, false)]);
}

#[test]
fn a_prepared_bucket_can_be_traced_and_has_a_puzzle_of_the_day() {
    let folder = Folder::new();
    folder.run("prepare train.csv --out out");
    folder.run("trace out --level 5 --out t.jsonl").is(0, &[], "20 solved");
    let (records, level) = (folder.records("t.jsonl"), every_third(&folder.puzzles, 1));
    assert_eq!(
        Vec::from_iter(records.iter().map(|record| record["puzzle"].as_str().unwrap())),
        level
    );
    folder.run("trace out --out t.jsonl").is(2, &[], "such as --level 0");
    folder.run("daily out --level 6").is(2, &[], "no bucket `6`; it has 0, 5, 10");
    folder.run("daily typo --level 5").is(2, &[], "error: typo: no such folder");
    folder.run("daily train.csv --level 5").is(2, &[], "train.csv: this is a file, not a folder");
    folder.run("trace typo.csv --out t.jsonl").is(2, &[], "error: typo.csv: no such file");

    let of_day = |day| {
        folder
            .run(&format!("daily out --level 5 --date 2026-03-0{day} --format json"))
            .json()
            .remove(0)
    };
    let week = Vec::from_iter((1..8).map(of_day));
    assert!(week.iter().all(|day| records.iter().any(|record| record["steps"] == day["steps"])));
    assert!(week[0] == of_day(1) && week.iter().any(|day| *day != week[0]));

    let array = fs::read(folder.join("out/lvl-5-inputs.npy")).unwrap();
    let appended = fs::File::options().append(true).open(folder.join("out/lvl-5-inputs.npy"));
    let mut daily = csp("dataset daily out --level 5");
    let done = daily.current_dir(&folder.path).stdout(appended.unwrap()).output().unwrap();
    Run::from(done).is(2, &[], "lvl-5-inputs.npy: it is also the output");
    assert_eq!(fs::read(folder.join("out/lvl-5-inputs.npy")).unwrap(), array);

    for (damaged, cause) in
        [(&array[..500], "not that of 20 grids"), (&array[..50], "not a NumPy array")]
    {
        fs::write(folder.join("out/lvl-5-inputs.npy"), damaged).unwrap();
        folder.run("daily out --level 5").is(2, &[], cause);
    }
}
