//! `sudoku convert`, and the saved games and encodings that every command reads.

use std::fs;
use std::path::Path;

use crate::{PUZZLE, Run, SOLUTION, csp, pipe, run};

fn save(arguments: &str, path: &Path) -> Run {
    csp(&format!("sudoku convert {arguments} --out")).arg(path).output().unwrap().into()
}

#[test]
fn no_command_replaces_its_own_input() {
    let folder = tempfile::tempdir().unwrap();
    let sheet = format!("name,puzzle,rating\nA,{PUZZLE},5\n");
    for (command, name) in [("sudoku convert", "in.csv"), ("sudoku print", "in.svg")] {
        let (path, link) = (folder.path().join(name), folder.path().join("link"));
        std::fs::write(&path, &sheet).unwrap();
        std::fs::hard_link(&path, &link).unwrap();
        let out = || {
            let mut command = csp(command);
            command.arg("--out").arg(&path);
            command
        };
        let redirected = std::fs::File::open(&path).unwrap();
        for done in
            [out().arg(&path).output(), out().arg(&link).output(), out().stdin(redirected).output()]
        {
            Run::from(done.unwrap()).is(2, &[], "it is also the input");
        }
        assert_eq!(std::fs::read_to_string(&path).unwrap(), sheet);
        std::fs::remove_file(link).unwrap();
    }
}

#[test]
fn no_command_appends_to_its_own_input() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("in.txt");
    fs::write(&path, PUZZLE).unwrap();
    for command in ["sudoku transform --seed 1", "sudoku convert", "futoshiki solve", "colour"] {
        let end = || fs::File::options().append(true).open(&path).unwrap();
        let redirected = csp(command).stdin(fs::File::open(&path).unwrap()).stdout(end()).output();
        for done in [csp(command).arg(&path).stdout(end()).output(), redirected] {
            Run::from(done.unwrap()).is(2, &[], "it is also the output");
        }
        assert_eq!(fs::read_to_string(&path).unwrap(), PUZZLE);
    }
}

#[test]
fn a_stated_rating_is_kept_in_json_and_noted_elsewhere() {
    let sheet = format!("puzzle,rating\n{PUZZLE},7.20\n");
    let saved = pipe("sudoku convert --format saved-json", &sheet).out;
    assert_eq!(pipe("sudoku convert --format json", &saved).json()[0]["rating"], "7.20");
    pipe("sudoku convert", &sheet).is(0, &[PUZZLE], "left out from here on: the stated rating");
}

#[test]
fn a_file_of_each_ending_is_solved_from_a_pipe() {
    let folder = tempfile::tempdir().unwrap();
    for ending in ["txt", "json", "JSONL", "bin", "zst", "sdk", "sdm", "ss", "opensudoku"] {
        let path = folder.path().join("game").with_extension(ending);
        save(PUZZLE, &path).is(0, &[], "");
        pipe("sudoku solve", fs::read(path).unwrap()).is(0, &[SOLUTION], "");
    }
}

#[test]
fn nothing_is_dropped_silently_and_no_file_is_half_written() {
    let folder = tempfile::tempdir().unwrap();
    let (binary, json) = (folder.path().join("game.bin"), folder.path().join("game.json"));
    let game = format!(":0000:x:+3{}:113::", &PUZZLE[1..]);
    fs::write(&binary, "old").unwrap();
    save(&game, &binary).is(2, &[], "cannot hold which digits were given");
    save(&format!("{PUZZLE} {PUZZLE}"), &binary).is(2, &[], "only one puzzle");
    save("1..4.4....2.3...", &binary).is(2, &[], "cannot hold a 4x4 grid");
    assert_eq!(fs::read(&binary).unwrap(), b"old");
    run(&format!("sudoku convert --lossy {game}")).is(0, &[PUZZLE], "the player's entries");
    save(&game, &json).is(0, &[], "");
    pipe("sudoku convert --format hodoku", fs::read(json).unwrap()).is(0, &[&game], "");
}

#[test]
fn the_json_of_every_command_reads_back() {
    for command in ["solve", "count", "explain", "hint", "rate", "convert"] {
        let json = run(&format!("sudoku {command} --format json {PUZZLE}")).out;
        pipe("sudoku solve", json).is(0, &[SOLUTION], "");
    }
}

#[test]
fn every_reader_takes_utf16() {
    let wide = |text: &str| {
        Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes))
    };
    pipe("sudoku solve", wide(&PUZZLE.replace("...", "…"))).is(0, &[SOLUTION], "");
    let id = "3:1,0,0,0,0,0,0,0,2,";
    assert_eq!(pipe("futoshiki solve", wide(&id.replace('1', "１"))), pipe("futoshiki solve", id));
    let graph = pipe("colour --format json", wide("a…,１\r１,a...\r")).json();
    let names = graph[0]["assignment"].as_object().unwrap();
    assert!(["a…", "１", "a..."].iter().all(|name| names.contains_key(*name)), "{names:?}");
}

#[test]
fn json_of_any_command_keeps_its_boxes_and_variant_in_a_pipe() {
    let game = "tests/compat/games/diagonal.json";
    for command in ["solve", "count", "explain", "hint", "rate", "canonical", "transform --seed 1"]
    {
        let json = run(&format!("sudoku {command} --format json {game}")).out;
        assert!(json.contains(r#""box":[3,2],"variant":"diagonal""#), "{command}: {json}");
        let solved = pipe("sudoku solve --format json", &json);
        assert!(solved.out.contains(r#""status":"unique""#), "{command}: {solved:?}");
    }
    let made = run("sudoku generate --box 3x2 --variant diagonal --seed 1 --count 5 --format json");
    pipe("sudoku count", &made.out).is(0, &["1"; 5], "");
}

#[test]
fn the_variant_that_is_asked_for_goes_before_the_files() {
    for ending in ["json", "solo"] {
        let convert = format!("sudoku convert --format json tests/compat/games/diagonal.{ending}");
        assert!(run(&convert).out.contains(r#""variant":"diagonal""#));
        let classic = run(&format!("{convert} --variant classic")).out;
        assert!(classic.contains(r#""variant":"classic""#), "{classic}");
    }
}

#[test]
fn a_game_of_the_server_keeps_its_entries() {
    let givens = "[1,0,0,0, 0,0,2,0, 0,3,0,0, 0,0,0,4]";
    let entries = "[0,4,0,0, 0,0,0,0, 0,0,0,0, 0,0,0,0]";
    let game = format!(r#"{{"box": [2, 2], "givens": {givens}, "entries": {entries}}}"#);
    pipe("sudoku convert --format hodoku", &game).is(0, &[":0000:x:1+4....2..3.....4:::"], "");
}
