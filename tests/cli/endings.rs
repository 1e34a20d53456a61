//! Runs that are cut short: by Ctrl-C, a closed pipe or a full disk.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use crate::{PUZZLE, Run, csp};

/// One for each way that standard output is written.
const PRINTERS: [&str; 15] = [
    "--help",
    "--version",
    "man",
    "completions bash",
    "sudoku solve data/sudoku/batch.txt",
    "sudoku rate data/sudoku/batch.txt",
    "sudoku canonical data/sudoku/batch.txt",
    "sudoku convert --out - data/sudoku/batch.txt",
    "sudoku generate --seed 1",
    "sudoku bank --size 2 --out -",
    "sudoku strategies",
    "futoshiki generate --seed 1",
    "futoshiki solve data/futoshiki/drawn.txt",
    "colour data/colouring/island.geojson --out -",
    "flatzinc data/flatzinc/queens.fzn",
];

/// Every file under `folder`, hidden ones included, with its text.
fn files(folder: &Path) -> Vec<(String, String)> {
    let found = |entry: io::Result<fs::DirEntry>| match entry.unwrap() {
        entry if entry.path().is_dir() => files(&entry.path()),
        entry => {
            let text = String::from_utf8_lossy(&fs::read(entry.path()).unwrap()).into();
            vec![(entry.file_name().into_string().unwrap(), text)]
        }
    };
    fs::read_dir(folder).unwrap().flat_map(found).collect()
}

/// Runs `command` where no file can take a byte.
pub fn without_room(command: &Command) -> Run {
    let mut shell = Command::new("sh");
    shell.args(["-c", r#"ulimit -f 0; exec "$0" "$@""#]).arg(command.get_program());
    for (name, value) in command.get_envs() {
        match value {
            Some(value) => shell.env(name, value),
            None => shell.env_remove(name),
        };
    }
    shell.args(command.get_args()).current_dir(command.get_current_dir().unwrap());
    shell.output().unwrap().into()
}

pub fn signal(name: &str, child: &Child) {
    let kill = format!("kill -s {name} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

#[test]
fn a_closed_pipe_ends_every_command_quietly() {
    for arguments in PRINTERS {
        let (_, writer) = io::pipe().unwrap();
        let done = Run::from(csp(arguments).stdout(writer).output().unwrap());
        // A child of another test may hold the pipe open for a moment, so notes may follow.
        assert!(done.status == 0 && !done.err.contains("error"), "{arguments}: {done:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_standard_output_is_an_error() {
    for arguments in PRINTERS {
        let full = File::options().write(true).open("/dev/full").unwrap();
        let done = Run::from(csp(arguments).stdout(full).output().unwrap());
        done.is(2, &[], "error: cannot write standard output: No space left");
    }
}

#[test]
fn a_file_that_cannot_grow_is_named_and_stays_as_it_was() {
    for (arguments, old) in [
        ("sudoku convert data/sudoku/batch.txt --out", "a.json"),
        ("sudoku print data/sudoku/sample.txt --out", "a.svg"),
        ("sudoku bank --size 2 --out", "a.txt"),
        ("colour data/colouring/island.geojson --out", "a.geojson"),
        ("dataset trace data/sudoku/sample.txt --out", "a.jsonl"),
        ("dataset trace data/sudoku/sample.txt --out", "a.parquet"),
        ("dataset prepare --replace data/sudoku/sample.txt --out", "lvl-1-inputs.npy"),
        ("minizinc install --dir", "csp.msc"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(old), "old").unwrap();
        let takes_folder = arguments.contains("prepare") || arguments.contains("install");
        let out = if takes_folder { folder.path().into() } else { folder.path().join(old) };
        let done = without_room(csp(arguments).arg(out));
        done.is(2, &[], &format!("error: cannot write {}", folder.path().display()));
        assert_eq!(files(folder.path()), [(old.into(), "old".into())], "{arguments}");
    }
}

#[test]
fn an_interrupt_names_the_file_and_leaves_no_draft() {
    for (arguments, out, old, name, number) in [
        ("sudoku convert", "a.txt", "a.txt", "INT", 2),
        ("sudoku print", "a.pdf", "a.pdf", "INT", 2),
        ("dataset trace", "a.jsonl", "a.jsonl", "INT", 2),
        ("dataset trace", "a.parquet", "a.parquet", "TERM", 15),
        ("dataset prepare --replace", ".", "lvl-1-inputs.npy", "INT", 2),
    ] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(old), "old").unwrap();
        let mut command = csp(&format!("{arguments} --out {out}"));
        let mut child = command.current_dir(&folder).stdin(Stdio::piped()).spawn().unwrap();
        // More than a pipe holds, so the run has begun by the time that this returns.
        let input = format!("{PUZZLE}\n{}", "# more is to come\n".repeat(20_000));
        child.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
        signal(name, &child);
        // This ends the input too, as Ctrl-C does to a pipeline.
        let done = child.wait_with_output().unwrap();
        assert_eq!(done.status.signal(), Some(number), "{arguments}");
        assert_eq!(done.stderr, format!("interrupted before {out} was finished\n").as_bytes());
        assert_eq!(files(folder.path()), [(old.into(), "old".into())], "{arguments}");
    }
}

#[test]
fn an_interrupt_ends_a_run_whose_results_nobody_reads() {
    let mut child = csp(&format!("sudoku transform --count 9999999999 {PUZZLE}")).spawn().unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    signal("INT", &child);
    assert_eq!(child.wait().unwrap().signal(), Some(2));
}
