//! Work that does not fit in memory ends as unknown. The test runs itself again under `ulimit`.
#![cfg(target_os = "linux")]

use std::process::Command;

use csp::{Error, Limit, Model, Options, Outcome, Pruning, all_different};

const LIMITED: &str = "CSP_TEST_IS_LIMITED";

#[test]
fn too_little_memory_is_never_an_abort() {
    if std::env::var_os(LIMITED).is_none() {
        let mut shell = Command::new("sh");
        shell.args(["-c", r#"ulimit -v 300000; exec "$0""#]).arg(std::env::current_exe().unwrap());
        let run = shell.env(LIMITED, "1").output().unwrap();
        return assert!(run.status.success(), "{run:?}");
    }
    let mut model = Model::new();
    while model.validate().is_ok() {
        model.bool("");
    }
    assert_eq!(model.solve().unwrap_err(), Error::OutOfMemory);

    // Forward checking removes each value from every other variable.
    model = Model::new();
    let vars: Vec<_> = (0..8000).map(|_| model.int("x", 0..8000)).collect();
    model.add(all_different(vars));
    let solver = || model.solver(Options::new().pruning(Pruning::ForwardChecking));
    assert!(matches!(solver().solve(), Ok(Outcome::Unknown(Limit::Memory))));
    let mut solutions = std::panic::AssertUnwindSafe(solver().solutions().unwrap());
    assert!(std::panic::catch_unwind(move || solutions.next().is_some()).is_err());
}
