//! Whether a puzzle needs a genre's rule: without it, there is a second solution.

use csp::Deadline;
use csp_puzzles::sudoku::rules::Rules;
use csp_puzzles::sudoku::{Cell, Grid, Layout, Solver, Status};

use super::Genre;

pub(super) fn needs(puzzle: &Grid, solution: &Grid, genre: Genre, deadline: &Deadline) -> bool {
    let own = puzzle.layout().rules();
    let mut rules = own.clone();
    rules.retain(|clue| !genre.has(clue.kind()));
    if genre == Genre::Jigsaw {
        rules = Rules::irregular(own.shape(), |_| None::<u8>);
        if own.clues().iter().any(|clue| rules.add(clue.clone()).is_err()) {
            return false;
        }
    }
    let layout = Layout::new(rules);
    let Ok(looser) = Grid::from_values(&layout, puzzle.values()) else { return false };
    can_swap(&looser, solution)
        || Solver::new().deadline(deadline).solve(&looser).status() == Status::Multiple
}

/// Whether two digits can change places in some cells of `solution` and still solve `puzzle`.
/// That is much quicker to see than a search is.
fn can_swap(puzzle: &Grid, solution: &Grid) -> bool {
    let layout = puzzle.layout();
    let swaps = |first: Cell, pair: [u8; 2]| {
        let (mut values, mut chain, mut done) = (solution.values().to_vec(), vec![first], 0);
        while let Some(&cell) = chain.get(done) {
            if puzzle.get(cell).is_some() {
                return false;
            }
            values[cell.index()] ^= pair[0] ^ pair[1];
            for peer in layout.peers(cell) {
                if pair.contains(&solution.values()[peer.index()]) && !chain.contains(&peer) {
                    chain.push(peer);
                }
            }
            done += 1;
        }
        Grid::from_values(layout, &values).is_ok_and(|other| other.is_valid())
    };
    let others = |digit: u8| digit + 1..=puzzle.shape().side() as u8;
    solution.filled().any(|(cell, own)| others(own.get()).any(|it| swaps(cell, [own.get(), it])))
}
