//! Batches through pipes: order, promptness, and a reader that stops.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use crate::{PUZZLE, Run, SOLUTION, csp, pipe, run};

/// Only turns a hang into a failure.
const HANG: Duration = Duration::from_secs(30);

#[test]
fn any_number_of_threads_gives_the_same_bytes_in_input_order() {
    let (mut input, mut expected) = (String::new(), Vec::new());
    for index in 0..3000 {
        // Renaming the digits makes neighbours differ.
        let rename = |text: &str| -> String {
            let shift = |digit| char::from_digit((digit + index) % 9 + 1, 10).unwrap();
            text.chars().map(|c| c.to_digit(10).map_or(c, shift)).collect()
        };
        let (puzzle, result) = match index % 50 {
            7 => (PUZZLE[1..].into(), "invalid".into()),
            8 => (PUZZLE.replacen('.', "7", 1), "unsolvable".into()),
            9 => ("1.3434.2.143432.".into(), "1234341221434321".into()),
            _ => (rename(PUZZLE), rename(SOLUTION)),
        };
        input += &(puzzle + "\n");
        expected.push(result);
    }
    let alone = pipe("sudoku solve --threads 1", &input);
    assert!(alone.out.lines().eq(expected) && alone.status == 2);
    for threads in [2, 7] {
        assert!(pipe(&format!("sudoku solve --threads {threads}"), &input) == alone);
    }
}

#[test]
fn a_program_that_writes_and_waits_is_answered() {
    let matrix: String = (0..9).map(|row| format!("{}\n", &PUZZLE[9 * row..][..9])).collect();
    let exchanges = [
        // No digit repeats, so this may also be the first row of a 16x16.
        ("1.....2..3.....4\n".into(), vec!["1"]),
        (format!("{PUZZLE}\n"), vec!["1"]),
        (matrix, vec!["1"]),
        (format!("{}\n", &PUZZLE[..40]), vec!["invalid"]),
        (format!("{PUZZLE}\r\n").repeat(20), vec!["1"; 20]),
        ("..343412..434321\n".into(), vec!["2"]),
    ];
    for threads in [1, 3] {
        assert_eq!(converse(&format!("sudoku count --threads {threads}"), &exchanges), Some(2));
    }
    let exchanges = [
        (format!("{{\"puzzle\": \"{PUZZLE}\"}}\n"), vec![PUZZLE]),
        ("[1,0,0,0,0,0,2,0,0,3,0,0,0,0,0,4]\n".into(), vec!["1.....2..3.....4"]),
        // Half a record does not hold back the answer to the one before it.
        (format!("[\"{PUZZLE}\"]\n{{\"puzzle\":"), vec![PUZZLE]),
        (format!("\"{SOLUTION}\"}}\n"), vec![SOLUTION]),
    ];
    assert_eq!(converse("sudoku convert --format line", &exchanges), Some(0));
}

/// Writes each question only once the one before has its answers, and gives the exit status.
fn converse(arguments: &str, exchanges: &[(String, Vec<&str>)]) -> Option<i32> {
    let mut child = csp(arguments).stdin(Stdio::piped()).spawn().unwrap();
    let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let (sender, answers) = mpsc::channel();
    thread::spawn(move || BufReader::new(stdout).lines().try_for_each(|l| sender.send(l.unwrap())));
    for (question, expected) in exchanges {
        stdin.write_all(question.as_bytes()).unwrap();
        for answer in expected {
            assert_eq!(answers.recv_timeout(HANG).as_deref(), Ok(*answer), "{question}");
        }
    }
    drop(stdin);
    child.wait().unwrap().code()
}

#[test]
fn the_time_limit_ends_an_endless_input_that_has_no_puzzle() {
    let folder = tempfile::tempdir().unwrap();
    let out = |name| folder.path().join(name).display().to_string();
    let cases = [
        ("sudoku solve".into(), "", "\n"),
        ("sudoku rate".into(), "", "# a comment\n"),
        ("sudoku count".into(), "<opensudoku>", "<name/>"),
        ("sudoku hint --input-format json".into(), "", "// a comment\n"),
        ("futoshiki solve".into(), "", "\n"),
        (format!("sudoku print --out {}", out("book.pdf")), "", "\n"),
        (format!("dataset trace - --out {}", out("steps.jsonl")), "", "\n"),
    ];
    let children = cases.map(|(arguments, start, filler): (String, _, &str)| {
        let mut child =
            csp(&format!("{arguments} --timeout 0.1")).stdin(Stdio::piped()).spawn().unwrap();
        let (mut stdin, filler) = (child.stdin.take().unwrap(), filler.repeat(1000));
        stdin.write_all(start.as_bytes()).unwrap();
        thread::spawn(move || while stdin.write_all(filler.as_bytes()).is_ok() {});
        child
    });
    for child in children {
        Run::from(child.wait_with_output().unwrap()).is(3, &[], "time limit while reading");
    }
}

#[test]
fn the_time_limit_spares_a_writer_that_is_idle() {
    let mut child = csp("sudoku solve --timeout 1").stdin(Stdio::piped()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    writeln!(stdin, "# wait for it").unwrap();
    thread::sleep(Duration::from_millis(1500));
    writeln!(stdin, "{PUZZLE}").unwrap();
    drop(stdin);
    Run::from(child.wait_with_output().unwrap()).is(0, &[SOLUTION], "");
}

#[test]
fn every_reader_has_one_sentence_for_a_picture() {
    for command in ["sudoku solve", "sudoku solve --input-format json", "futoshiki solve", "colour"]
    {
        let done = pipe(command, b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\n1 2\n");
        done.is(2, &[], "stdin: this is a picture (png), not text");
        assert_eq!(done.err.lines().count(), 1, "{done:?}");
    }
}

#[test]
fn another_encoding_spares_a_title_and_is_named_in_a_puzzle() {
    let rows = PUZZLE.as_bytes().chunks(9).collect::<Vec<_>>().join(&b'\n');
    let cyrillic = [b"\xd1\xf3\xe4\xee\xea\xf3 12\n", &rows[..]].concat();
    pipe("sudoku solve", cyrillic).is(0, &[SOLUTION], "");
    pipe("sudoku solve", [b"R\xe4tsel f\xfcr heute\n", &rows[..]].concat()).is(0, &[SOLUTION], "");
    let dotted = PUZZLE.bytes().map(|byte| if byte == b'.' { 0xb7 } else { byte });
    let done = pipe("sudoku solve", Vec::from_iter(dotted.chain(format!("\n{PUZZLE}").bytes())));
    done.is(2, &["invalid", SOLUTION], "stdin:1: this line is not UTF-8; save the file as UTF-8");
}

#[test]
fn our_json_reads_back_with_its_rules() {
    let made = run("sudoku generate --box 3x2 --variant diagonal --seed 1 --format json").out;
    for command in
        ["solve", "count", "rate", "hint", "explain", "transform", "canonical", "convert"]
    {
        let written = pipe(&format!("sudoku {command} --format json"), &made).out;
        let read = pipe("sudoku convert --format solo", written);
        assert!(read.out.starts_with("3x2x:"), "{command}: {read:?}");
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut child = csp("sudoku solve").stdin(Stdio::piped()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    thread::spawn(move || while writeln!(stdin, "{PUZZLE}").is_ok() {});
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next();
    assert_eq!(first.unwrap().unwrap(), SOLUTION);
    Run::from(child.wait_with_output().unwrap()).is(0, &[], "");
}
