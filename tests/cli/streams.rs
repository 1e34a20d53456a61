//! Batches through pipes: order, promptness, and a reader that stops.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use crate::{PUZZLE, Run, SOLUTION, csp, pipe};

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
        let mut command = csp(&format!("sudoku count --threads {threads}"));
        let mut child = command.stdin(Stdio::piped()).spawn().unwrap();
        let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        let (sender, answers) = mpsc::channel();
        thread::spawn(move || {
            BufReader::new(stdout).lines().try_for_each(|l| sender.send(l.unwrap()))
        });
        for (question, expected) in &exchanges {
            stdin.write_all(question.as_bytes()).unwrap();
            for answer in expected {
                assert_eq!(answers.recv_timeout(HANG).as_deref(), Ok(*answer), "{question}");
            }
        }
        drop(stdin);
        assert_eq!(child.wait().unwrap().code(), Some(2));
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
