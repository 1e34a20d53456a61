//! The reader and the search together, through the public API.

mod brute;
mod builtins;
mod errors;
mod search;
mod unbounded;

use csp_flatzinc::{Problem, Report, Settings};

fn solve_with(text: &str, change: impl FnOnce(&mut Settings)) -> (String, Report) {
    let mut settings = Settings::default();
    change(&mut settings);
    let mut out = Vec::new();
    let report = Problem::read(text.as_bytes()).and_then(|it| it.solve(&settings, &mut out));
    let report = report.unwrap_or_else(|error| panic!("{error}, in:\n{text}"));
    (String::from_utf8(out).unwrap(), report)
}

/// The output on one line, with `|` after each solution.
fn brief(output: &str) -> String {
    output
        .replace("----------", "|")
        .replace(" = ", "=")
        .replace(';', "")
        .replace('\n', " ")
        .trim()
        .into()
}

fn solve(text: &str) -> String {
    brief(&solve_with(text, |_| {}).0)
}

fn solve_all(text: &str) -> String {
    brief(&solve_with(text, |settings| settings.all_solutions = true).0)
}
