//! Solves FlatZinc, the language that MiniZinc compiles to, with the `csp` engine.
//!
//! ```
//! use csp_flatzinc::{Problem, Settings, Status};
//!
//! let problem = Problem::read(b"
//!     var int: x :: output_var;
//!     constraint int_times(x, x, 49);
//!     solve maximize x;
//! ")?;
//! let mut answer = Vec::new();
//! let report = problem.solve(&Settings::default(), &mut answer)?;
//! assert_eq!(answer, b"x = 7;\n----------\n==========\n");
//! assert_eq!(report.status, Status::Complete);
//! # Ok::<(), csp_flatzinc::Error>(())
//! ```

mod build;
mod builtins;
mod counts;
mod domain;
mod error;
mod install;
mod merge;
mod print;
mod program;
mod read;
mod report;
mod search;
mod term;
mod unbounded;
mod value;

use std::fmt;
use std::io::Write;

use csp::{Cancel, Options};
pub use error::Error;
pub use install::minizinc_files;
use program::Program;
pub use report::{Report, Status};
use search::Search;

/// The most elements that a file's set variables, and its arrays that list no items, have in all.
const MAX_IMPLIED: usize = 1_000_000;

/// A FlatZinc file that has been read and checked.
pub struct Problem<'t> {
    text: &'t [u8],
    program: Program,
}

/// What to look for. The default finds one solution, or the best.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Settings {
    /// Print every solution, or with an objective, every improvement (`-a`).
    pub all_solutions: bool,
    /// With an objective, print every improvement (`-i`).
    pub intermediate: bool,
    /// Print each solution or improvement, and stop after this many (`-n`).
    pub solution_limit: Option<u64>,
    /// Take the search annotations as advice only (`-f`).
    pub free_search: bool,
    /// The engine's method, seed and threads.
    pub options: Options,
    /// Ends the search, which then prints the best that it has.
    pub cancel: Cancel,
    /// Leak the engine's model, which saves time in a process that is about to end.
    pub skip_freeing: bool,
}

impl<'t> Problem<'t> {
    /// Reads the text of a FlatZinc file.
    pub fn read(text: &'t [u8]) -> Result<Self, Error> {
        let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
        let mut program = read::read(text).map_err(|fault| fault.located_in(text))?;
        merge::merge(&mut program);
        counts::gather(&mut program);
        Ok(Self { text, program })
    }

    /// Searches, and writes the solutions and the status line to `out` in FlatZinc's format.
    ///
    /// Each solution is one write, and `out` is flushed after each improvement of an objective.
    pub fn solve(&self, settings: &Settings, out: impl Write) -> Result<Report, Error> {
        Search::new(self, settings, out).run()
    }
}

impl fmt::Debug for Problem<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Problem").finish_non_exhaustive()
    }
}
