//! A setter's analysis of a puzzle.

use csp_puzzles::sudoku::{Analysis, Candidate, Position};

use super::marks::Marks;
use super::{Page, line};
use crate::analyse::{Response, Statement};
use crate::game::Line;
use crate::solve::status_name;

/// The list that goes with the status of `response`.
fn listed(response: &Response) -> &[Statement] {
    let lists = [&response.additions, &response.redundant, &response.conflict];
    lists.into_iter().flatten().next().map_or(&[], Vec::as_slice)
}

/// Writes the status and then its list, with tabs between them.
pub fn write_line(response: &Response, out: &mut Vec<u8>) {
    let names = listed(response).iter().map(|statement| statement.name.as_str());
    line(out, Vec::from_iter([status_name(response.status)].into_iter().chain(names)).join("\t"));
}

/// Writes the analysis of `game` for people.
pub fn write(page: Page, game: &Line, response: &Response, out: &mut Vec<u8>) {
    let statements = listed(response);
    let heading = match (&response.analysis, statements.len()) {
        (Analysis::Unsolvable { .. }, 0) => {
            "No solution: the regions cannot be filled, whatever the clues."
        }
        (Analysis::Unsolvable { .. }, 1) => "No solution. This cannot hold, even by itself:",
        (Analysis::Unsolvable { .. }, _) => {
            "No solution. These conflict, and would not without any one of them:"
        }
        (Analysis::Unique { .. }, 0) => "One solution, and every clue is needed.",
        (Analysis::Unique { .. }, 1) => "One solution. It stays the only one without this:",
        (Analysis::Unique { .. }, _) => {
            "One solution. It stays the only one without any one of these:"
        }
        (Analysis::Multiple { .. }, 0) => "No single given would make it unique.",
        (Analysis::Multiple { .. }, _) => "Any one of these givens would make it unique:",
    };
    if let Analysis::Multiple { candidates, .. } = &response.analysis {
        page.wrap(
            out,
            0,
            0,
            "More than one solution. Each of these candidates is in at least one:",
        );
        let mut position = Position::new(&game.grid);
        for (cell, &kept) in game.grid.shape().cells().zip(candidates) {
            for digit in position.candidates(cell) - kept {
                position.eliminate(Candidate::new(cell, digit));
            }
        }
        Marks::new(page, &position, game.alphabet).write(out);
    }
    page.wrap(out, 0, 0, heading);
    // A given is one word, so the givens share a paragraph.
    let names = statements.iter().map(|statement| statement.name.as_str());
    let (clues, givens): (Vec<_>, Vec<_>) = names.partition(|name| name.contains(' '));
    for paragraph in
        [givens.join(" ").as_str()].into_iter().chain(clues).filter(|it| !it.is_empty())
    {
        out.extend(b"  ");
        page.wrap(out, 2, 2, paragraph);
    }
}
