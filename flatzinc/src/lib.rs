//! Solves FlatZinc, the language that MiniZinc compiles to, with the `csp` engine.
//!
//! ```
//! use csp_flatzinc::{Problem, Options, Status};
//!
//! let problem = Problem::read(b"
//!     var int: x :: output_var;
//!     constraint int_times(x, x, 49);
//!     solve maximize x;
//! ")?;
//! let mut answer = Vec::new();
//! let report = problem.solve(&Options::new(), &mut answer)?;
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
mod options;
mod pending;
mod print;
mod program;
mod read;
mod report;
mod solve;
mod term;
mod unbounded;
mod unify;
mod value;

use std::fmt;
use std::io::Write;
use std::sync::Mutex;

pub use error::Error;
pub use install::minizinc_files;
pub use options::Options;
pub use pending::PendingAnswer;
use program::Program;
pub use report::{Report, Status};

/// A FlatZinc file that has been read and checked.
pub struct Problem<'t> {
    text: &'t [u8],
    /// Solving uses it up to save memory, so a second run reads the text again.
    program: Mutex<Option<Program>>,
}

impl<'t> Problem<'t> {
    /// Reads the text of a FlatZinc file.
    pub fn read(text: &'t [u8]) -> Result<Self, Error> {
        let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
        Ok(Self { text, program: Mutex::new(Some(program_of(text)?)) })
    }

    /// Searches, and writes the solutions and the status line to `out` in FlatZinc's format.
    ///
    /// Each solution is one write, and `out` is flushed after each improvement of an objective.
    pub fn solve(&self, options: &Options, out: impl Write) -> Result<Report, Error> {
        let unused = self.program.lock().ok().and_then(|mut program| program.take());
        solve::run(self.text, unused.map_or_else(|| program_of(self.text), Ok)?, options, out)
    }
}

fn program_of(text: &[u8]) -> Result<Program, Error> {
    let mut program = read::read(text).map_err(|error| error.located_in(text))?;
    unify::unify(&mut program);
    counts::gather(&mut program);
    Ok(program)
}

impl fmt::Debug for Problem<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Problem").finish_non_exhaustive()
    }
}
