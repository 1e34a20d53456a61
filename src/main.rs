//! The `csp` binary. The Python package starts the same library.

use std::env;
use std::process::ExitCode;

fn main() -> ExitCode {
    csp_cli::main(&Vec::from_iter(env::args_os()), env::current_exe()).into()
}
