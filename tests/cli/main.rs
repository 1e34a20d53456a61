//! End-to-end tests: the real binary, given arguments, files and pipes.

mod analyse;
mod answers;
mod book;
mod colour;
mod compat;
mod convert;
mod dataset;
mod docs;
mod doors;
#[cfg(unix)]
mod endings;
mod explain;
mod fetch;
mod flatzinc;
mod futoshiki;
mod game;
mod generate;
mod help;
mod input;
mod learning;
mod link;
mod print;
mod rules;
mod se;
mod streams;
mod symmetry;
mod variant_files;

use std::io::Write;
use std::process::{Command, Output, Stdio};
use std::thread;

const PUZZLE: &str = include_str!("../../data/sudoku/sample.txt").trim_ascii_end();
const SOLUTION: &str =
    "379264518865791342241358976618947235592136487734582169156479823483625791927813654";

/// `csp` with the words of `arguments`, run from the project's root with nothing piped in.
fn csp(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_csp"));
    command.args(arguments.split_whitespace()).current_dir(env!("CARGO_MANIFEST_DIR"));
    command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// What a finished run wrote, and its exit status.
#[derive(Debug, PartialEq)]
struct Run {
    out: String,
    err: String,
    status: i32,
}

impl From<Output> for Run {
    fn from(Output { status, stdout, stderr }: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { out: text(stdout), err: text(stderr), status: status.code().unwrap() }
    }
}

impl Run {
    /// Asserts the status, the lines of standard output, and a part of standard error.
    #[track_caller]
    fn is(&self, status: i32, lines: &[&str], said: &str) {
        assert_eq!((self.status, self.out.lines().collect()), (status, lines.to_vec()), "{self:?}");
        assert!(self.err.contains(said) && self.err.is_empty() == said.is_empty(), "{self:?}");
    }

    fn json(&self) -> Vec<serde_json::Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

fn run(arguments: &str) -> Run {
    csp(arguments).output().unwrap().into()
}

fn pipe(arguments: &str, input: impl AsRef<[u8]> + Send) -> Run {
    let mut child = csp(arguments).stdin(Stdio::piped()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    thread::scope(|scope| {
        // The program may rightly stop reading before the end.
        scope.spawn(move || stdin.write_all(input.as_ref()).ok());
        child.wait_with_output().unwrap().into()
    })
}
