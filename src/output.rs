//! What every command's output shares: the page, the format, and writing that cannot panic.

use std::fmt::Display;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::process;

pub use csp_api::Exit;
use csp_api::text::{Format, Page};
pub use csp_api::words::{counted, time};

use crate::input::Input;

/// Longer lines are hard to read, however wide the terminal.
const MOST_COLUMNS: usize = 100;

/// Inputs with more bytes would scroll by as thousands of grids, so they default to lines.
const SCREENFULS: u64 = 32 * 1024;

/// The page of standard output.
pub fn page() -> Page {
    let size = terminal_size::terminal_size_of(io::stdout());
    let width = size.map_or(MOST_COLUMNS, |(width, _)| width.0.into());
    Page { width: width.min(MOST_COLUMNS), has_colour: has_colour() }
}

/// The format for the results of `inputs`, if none is `named`.
pub fn format(named: Option<Format>, inputs: &[Input]) -> Format {
    let is_short = || inputs.iter().filter_map(Input::size).sum::<u64>() <= SCREENFULS;
    named.unwrap_or_else(|| {
        if io::stdout().is_terminal() && is_short() { Format::Grid } else { Format::Line }
    })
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
