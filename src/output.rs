//! What every command's output shares: formats, the exit status, and writing that cannot panic.

use std::fmt::Display;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::process;
use std::time::Duration;

use clap::ValueEnum;

/// The exit status. A batch ends with the highest that it met.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    #[default]
    Done = 0,
    /// The answer is no.
    No = 1,
    /// The input is unreadable, the usage wrong, or the output cannot be written.
    Invalid = 2,
    /// A limit was reached before the answer was known.
    Limit = 3,
}

impl Exit {
    /// The status when an input ends with `error`.
    pub fn of_reading(error: &io::Error) -> Self {
        if error.kind() == ErrorKind::QuotaExceeded { Self::Limit } else { Self::Invalid }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// For people to read
    Grid,
    /// Plain lines, for scripts; a sudoku's has only its cells, without its variant or boxes
    Line,
    /// One JSON object on each line
    Json,
}

/// Whether standard output takes colour, going by the terminal, `NO_COLOR` and `CLICOLOR_FORCE`.
pub fn has_colour() -> bool {
    anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
        && (!io::stdout().is_terminal()
            || anstyle_query::windows::enable_ansi_colors() != Some(false))
}

/// Writes results, or ends the program: quietly if the pipe is closed, and otherwise with an error.
///
/// Returning an error instead would mean waiting for threads that are deep in a search or a read.
pub fn results(bytes: &[u8]) {
    let mut stdout = io::stdout().lock();
    written(stdout.write_all(bytes).and_then(|()| stdout.flush()));
}

/// Ends the program as [`results`] does, if a write to standard output failed.
pub fn written(outcome: io::Result<()>) {
    let Err(error) = outcome else { return };
    if error.kind() == ErrorKind::BrokenPipe {
        process::exit(Exit::Done as i32);
    }
    note(format_args!("error: cannot write standard output: {error}"));
    process::exit(Exit::Invalid as i32);
}

/// Writes whole lines to standard error. If that fails, the results are still wanted.
pub fn notes(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}

/// Writes one line to standard error.
pub fn note(message: impl Display) {
    notes(&format!("{message}\n"));
}

/// A time as people read it, such as `0.25 ms` or `3.1 s`.
pub fn time(elapsed: Duration) -> String {
    match elapsed.as_secs_f64() {
        seconds @ ..0.01 => format!("{:.2} ms", seconds * 1e3),
        seconds @ ..1.0 => format!("{:.0} ms", seconds * 1e3),
        seconds => format!("{seconds:.1} s"),
    }
}

/// A number of things, such as `1 puzzle` or `2 puzzles`.
pub fn counted(count: u64, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}
