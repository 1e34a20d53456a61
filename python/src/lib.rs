//! `csp_engine._native`: the engine, `csp-api` and the command, for the Python half of the package.
//!
//! Users never see this module. `csp_engine/_native.pyi` has its types.

mod expr;
mod found;
mod incremental;
mod memory;
mod model;
mod puzzles;
mod read;
mod search;
mod worker;

use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

pyo3::import_exception!(csp_engine.errors, ModelError);
pyo3::import_exception!(csp_engine.errors, PuzzleError);
pyo3::import_exception!(csp_engine.errors, LimitReached);

/// The exception for a mistake in a model.
fn mistake(error: csp::Error) -> PyErr {
    match error.kind() {
        csp::Error::OutOfMemory => PyMemoryError::new_err(error.to_string()),
        _ => ModelError::new_err(error.to_string()),
    }
}

#[pymodule]
mod _native {
    use std::ffi::OsString;
    use std::path::PathBuf;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        expr::{Expr, binary},
        found::Found,
        incremental::Incremental,
        model::Model,
        puzzles::{ask, ask_for_file, read, solve_batch, usual_box},
        search::Search,
    };

    #[pymodule_export]
    const MAX_VALUE: i64 = csp::MAX_VALUE;

    #[pymodule_export]
    const MAX_TOKENS: usize = crate::read::MAX_TOKENS;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the `csp` command, and gives its exit status.
    #[pyfunction]
    fn command(py: Python<'_>, args: Vec<OsString>, program: PathBuf) -> u8 {
        py.detach(|| csp_cli::main(&args, Ok(program)))
    }
}
