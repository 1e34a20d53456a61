//! Local search from a dug puzzle, for what digging seldom or never reaches: few clues, a hard 6x6,
//! or a rare rating or time.

use std::ops::ControlFlow;

use csp_puzzles::Random;
use csp_puzzles::sudoku::{Backtracks, Grid, Shape, Variant};
use csp_strategies::Difficulty;

use super::rated::{UNRATED, distance};
use super::singles::{Houses, Singles};
use super::{Generator, is_minimal};
use crate::board::clue_count;
use crate::neighbourhood::{ProperPuzzle, Walk};
use crate::range::Miss;
use crate::{Board, Request, Source, Symmetry, backtrack_range};

/// The searches of one walk on the kernel. Most walks to 18 clues take under a third of this.
const KERNEL_SEARCHES: u64 = 2_000_000;
/// The searches of one walk on the engine, which take about as long.
const ENGINE_SEARCHES: u64 = 50_000;
/// How many clues further off a puzzle counts if it is not easy, and has to be.
const NOT_EASY: u64 = 2;
/// The searches of one walk to a hard 6x6. Most take under half of this.
const HARD_SEARCHES: u64 = 10_000;
/// How many backtracks further off a puzzle counts if it is not hard, and has to be.
const NOT_HARD: u64 = 30;
/// A puzzle that is this many backtracks short of its range may get there by a transform.
const WITHIN_REACH: u64 = 60;
/// The most puzzles that one walk rates. One that has not arrived by then is stuck on a plateau.
const RATINGS: u32 = 200;

impl Generator<'_> {
    /// Whether an attempt that digs nothing goes on with a walk.
    pub(super) fn walks(&self) -> bool {
        let is_small = self.request.layout.shape().side() <= Shape::NINE.side();
        self.sparse_count().is_some()
            || self.lacks_backtracks()
            || is_small && self.request.has_range()
    }

    /// Under one dug 6x6 in a thousand is hard and has a transform in that backtrack range.
    fn lacks_backtracks(&self) -> bool {
        let Request { layout, difficulty, symmetry, clues, .. } = *self.request;
        (layout.shape().side(), layout.variant()) == (6, Variant::Classic)
            && (difficulty, symmetry, clues) == (Some(Difficulty::Hard), Symmetry::None, None)
    }

    /// The number of clues asked for, if it is low enough for digging to miss.
    fn sparse_count(&self) -> Option<usize> {
        let shape = self.request.layout.shape();
        let is_small = shape.side() <= Shape::NINE.side();
        self.request.clues.filter(|&clues| is_small && clues <= shape.cell_count() / 3)
    }

    /// The dug puzzle to walk from, if the request calls for walks.
    pub(super) fn start(&self, puzzles: &[Grid], solutions: &[Grid]) -> Option<ProperPuzzle> {
        let clues = self.walks().then_some(self.request.clues.unwrap_or(0))?;
        let dug = puzzles.iter().zip(solutions);
        let (puzzle, solution) = dug.min_by_key(|(it, _)| clue_count(it).abs_diff(clues))?;
        Some(ProperPuzzle { puzzle: puzzle.clone(), solution: solution.clone() })
    }

    /// The first board met that is all that the request asks. A walk gives only one, as the next
    /// would be nearly the same puzzle.
    pub(super) fn walk(&self, start: ProperPuzzle, random: &mut Random) -> Option<Board> {
        let request = self.request;
        let searches = match request.clues {
            None if self.lacks_backtracks() => HARD_SEARCHES,
            _ if request.layout.shape() == Shape::NINE => KERNEL_SEARCHES,
            _ => ENGINE_SEARCHES,
        };
        let houses = Houses::new(request.layout);
        let mut steps = Random::new(request.seed, random.below(u32::MAX as usize) as u64);
        let (first_clues, mut ratings) = (clue_count(&start.puzzle), 0..RATINGS);
        // The rating only tells apart puzzles that are otherwise as near.
        let far = |off: u64, miss: u64| ControlFlow::Continue(off * (UNRATED + 1) + miss);
        let mut is_climbing = None;
        let goal = |ProperPuzzle { puzzle, solution }: &ProperPuzzle| {
            let (off, reach) = match request.clues {
                Some(clues) => (clue_count(puzzle).abs_diff(clues) as u64, 0),
                None if self.lacks_backtracks() => (short_of_hard(puzzle), WITHIN_REACH),
                // More clues seldom make a puzzle harder, and rating is slow.
                None if is_climbing == Some(true) => {
                    (clue_count(puzzle).saturating_sub(first_clues) as u64, 0)
                }
                None => (0, 0),
            };
            // Sparse puzzles are seldom easy, so a walk that strays from the easy ones is lost.
            if request.difficulty == Some(Difficulty::Easy)
                && !houses.refill(puzzle, request.layout.cells(), Singles::Naked)
            {
                return far(off + NOT_EASY, UNRATED);
            }
            if off > reach || request.minimal && !is_minimal(puzzle, self.deadline) {
                return far(off, UNRATED);
            }
            let board = Board::new(puzzle.clone(), solution.clone(), Source::Fresh);
            let Some(board) = self.finished(board, random) else { return far(off, UNRATED) };
            match request.admit(board, self.deadline) {
                Ok(board) => ControlFlow::Break(Some(board)),
                Err(_) if ratings.next().is_none() => ControlFlow::Break(None),
                Err(miss) => {
                    is_climbing.get_or_insert(matches!(miss, Miss::Below(_)));
                    far(off, distance(miss))
                }
            }
        };
        let walk = Walk { orbits: &self.orbits, searches, deadline: self.deadline };
        walk.towards(start, &mut steps, goal).ok().flatten()
    }
}

/// How far `puzzle` is from being hard and in that range, in backtracks.
fn short_of_hard(puzzle: &Grid) -> u64 {
    let least = *backtrack_range(Difficulty::Hard).start();
    let short = least - Backtracks::of(puzzle, least).get();
    if Difficulty::of(puzzle) == Difficulty::Hard { short } else { short + NOT_HARD }
}

#[cfg(test)]
mod tests {
    use csp::Deadline;
    use csp_puzzles::sudoku::{Layout, Solver, Status};

    use super::*;
    use crate::calibration::has_backtracks_of;

    fn board(request: Request) -> Board {
        let board = request.seed(1).generate(1).unwrap().next().unwrap().unwrap();
        assert_eq!(Solver::new().solve(board.puzzle()).status(), Status::Unique);
        assert!(board.solution().solves(board.puzzle()));
        board
    }

    #[test]
    fn a_low_count_goes_with_any_difficulty() {
        for (asked, clues) in
            [(Difficulty::Easy, 22), (Difficulty::Medium, 20), (Difficulty::Hard, 20)]
        {
            let board = board(Request::new().clues(clues).difficulty(asked));
            assert_eq!((board.clues(), Difficulty::of(board.puzzle())), (clues, asked));
            assert!(has_backtracks_of(board.puzzle(), asked));
        }
    }

    #[test]
    fn a_low_count_goes_with_orbits_of_four_and_eight() {
        let diagonal = Request::new().layout(Layout::of(Shape::NINE, Variant::Diagonal));
        for symmetry in [Symmetry::QuarterTurn, Symmetry::Dihedral] {
            let board = board(diagonal.clone().symmetry(symmetry).clues(17));
            assert_eq!(board.clues(), 17);
            assert!(symmetry.holds(board.puzzle()));
        }
    }

    #[test]
    fn a_low_count_can_be_minimal() {
        let board = board(Request::new().clues(20).minimal());
        assert_eq!(board.clues(), 20);
        assert!(is_minimal(board.puzzle(), &Deadline::NEVER));
    }
}
