//! The reader and the search together, through the public API.

mod brute;
mod builtins;
mod errors;
mod scale;
mod search;
mod unbounded;

use csp_flatzinc::{Options, Problem, Report};

fn solve_with(text: &str, options: Options) -> (String, Report) {
    let mut out = Vec::new();
    let report = Problem::read(text.as_bytes()).and_then(|it| it.solve(&options, &mut out));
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
    brief(&solve_with(text, Options::new()).0)
}

fn solve_all(text: &str) -> String {
    brief(&solve_with(text, Options::new().all_solutions()).0)
}
