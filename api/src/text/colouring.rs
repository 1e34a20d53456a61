//! A colouring as people and scripts read it.

use csp_puzzles::colouring::Status;

use super::Format;
use crate::colour::{Response, status_name};
use crate::words::counted;

/// The most members of a clique that a summary names.
const NAMED: usize = 8;

/// The colouring in `format`.
pub fn result(answer: &Response, format: Format) -> String {
    match (format, &answer.assignment) {
        (Format::Json, _) => serde_json::to_string(answer).expect("its keys are strings") + "\n",
        (_, None) => format!("{}\n", status_name(answer.status)),
        (Format::Line, Some(pairs)) => {
            pairs.iter().map(|(name, colour)| format!("{}\t{colour}\n", shown(name))).collect()
        }
        (Format::Grid, Some(pairs)) => {
            let mut classes = vec![Vec::new(); answer.colours.unwrap_or(0)];
            for (name, colour) in pairs {
                classes[colour - 1].push(listed(name));
            }
            let line = |(colour, names): (usize, Vec<_>)| {
                format!("colour {colour}: {}\n", names.join(", "))
            };
            (1..).zip(classes).map(line).collect()
        }
    }
}

/// What is known, in a few words. `limit` is the name of any limit that was reached.
pub fn summary(answer: &Response, limit: &str) -> String {
    let Response { status, colours, lower_bound, ref clique, limit_reached, .. } = *answer;
    let colours = counted(colours.unwrap_or(0) as u64, "colour");
    match status {
        Status::Optimal => format!("{colours}, the fewest possible"),
        Status::Coloured if limit_reached.is_none() => colours,
        Status::Coloured => {
            format!("reached {limit} with {colours}; it takes at least {lower_bound}")
        }
        Status::Impossible if clique.len() == lower_bound && (2..=NAMED).contains(&lower_bound) => {
            let names = Vec::from_iter(clique.iter().map(|name| listed(name))).join(", ");
            format!("it takes at least {lower_bound} colours, as these are all neighbours: {names}")
        }
        Status::Impossible => format!("it takes at least {lower_bound} colours"),
        _ => format!("reached {limit} before the answer was known"),
    }
}

/// A name that cannot break a line, steer a terminal or be a formula.
fn shown(name: &str) -> String {
    inert(&if name.contains(char::is_control) { format!("{name:?}") } else { name.into() })
}

/// A name among others, with commas between them.
fn listed(name: &str) -> String {
    if name.contains(',') { inert(&format!("{name:?}")) } else { shown(name) }
}

/// `name` with an apostrophe before each part that a spreadsheet would take for a formula. A
/// spreadsheet may start a cell at any comma or semicolon, and drops the quotes around one.
fn inert(name: &str) -> String {
    let parts = name.split_inclusive([',', ';']).flat_map(|part| {
        let start = part.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, '"' | '\''));
        let digits = start.strip_prefix('-').map(|n| n.trim_end_matches([',', ';', ')', ']', '"']));
        let is_number =
            digits.is_some_and(|n| n.starts_with(char::is_numeric) && n.parse::<f64>().is_ok());
        [if start.starts_with(['=', '+', '-', '@']) && !is_number { "'" } else { "" }, part]
    });
    parts.collect()
}
