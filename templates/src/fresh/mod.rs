//! The fresh path: make a random solution, remove clues while it stays unique, and calibrate.
//!
//! Every proof is bounded by a count of nodes, never by the clock, so a seed fixes the result.

mod batch;
mod dig;
mod local_search;
mod rated;
mod singles;
mod solution;

use csp::Deadline;
use csp_puzzles::Random;
use csp_puzzles::sudoku::{Cell, Grid, Shape, Variant};
use csp_strategies::Difficulty;

use crate::board::clue_count;
use crate::calibration::{calibrated, max_clues};
use crate::{Board, Request, Source};
pub(crate) use batch::is_minimal;
use dig::Digger;

/// How many 9x9 puzzles are dug side by side, which is enough to keep the kernel's lanes full.
const BATCH: usize = 96;
/// How many batches a request gets with no new board, which take some tens of seconds.
const MAX_FAILED_BATCHES: u64 = 5_000;
/// The same for attempts that end in a walk, of a second or two each.
const MAX_FAILED_WALKS: u64 = 50;
/// The same for attempts at a rating up to 9x9, which are mostly far shorter.
const MAX_FAILED_RATINGS: u64 = 1_000;
/// The same for puzzles dug alone, each of which counts as the cube of its number of cells.
const MAX_FAILED_WORK: u64 = 10_000_000_000;

/// Makes fresh boards for one request.
pub(crate) struct Generator<'r> {
    request: &'r Request,
    orbits: Vec<Vec<Cell>>,
    deadline: &'r Deadline,
}

impl<'r> Generator<'r> {
    pub fn new(request: &'r Request, deadline: &'r Deadline) -> Self {
        Self { request, orbits: request.symmetry.orbits(request.layout), deadline }
    }

    /// How many attempts in a row may give nothing before the request counts as fruitless.
    pub fn max_failed_attempts(&self) -> u64 {
        let cells = self.request.layout.cells().len() as u64;
        if self.request.has_range() && self.walks() {
            return MAX_FAILED_RATINGS;
        } else if self.walks() {
            return MAX_FAILED_WALKS;
        } else if !self.digs_on_kernel() {
            return (MAX_FAILED_WORK / cells.pow(3)).max(5);
        }
        // Putting clues back takes a rating for each, and so ten times as long as digging.
        let puts_back = self.request.clues > Some(30) && !self.request.minimal;
        if puts_back { MAX_FAILED_BATCHES / 10 } else { MAX_FAILED_BATCHES }
    }

    /// The boards of one attempt, which may be none.
    pub fn attempt(&self, random: &mut Random) -> Vec<Board> {
        let count = if self.digs_on_kernel() { BATCH } else { 1 };
        let solutions = solution::solutions(self.request.layout, count, random);
        let puzzles = if self.digs_on_kernel() {
            batch::dig(&solutions, &self.orbits, self.floor(), random)
        } else {
            Vec::from_iter(Digger::new(self, &solutions[0], random).dig())
        };
        let start = self.start(&puzzles, &solutions);
        let board = |(puzzle, solution)| Board::new(puzzle, solution, Source::Fresh);
        let boards = puzzles.into_iter().zip(solutions).map(board);
        if self.request.has_range() {
            return self.rated(boards, start, random);
        }
        let mut boards: Vec<_> = boards.filter_map(|board| self.finished(board, random)).collect();
        if boards.is_empty() {
            boards.extend(start.and_then(|start| self.walk(start, random)));
        }
        boards
    }

    /// The difficulty to dig for.
    fn target(&self) -> Option<Difficulty> {
        let needed = self.request.needs.as_ref().map(|needs| needs.difficulty());
        self.request.difficulty.or(needed)
    }

    /// The kernel digs until no clue can go. That is seldom easy, and with diagonals seldom medium.
    fn digs_on_kernel(&self) -> bool {
        let Request { layout, minimal, .. } = *self.request;
        let suits = match self.target() {
            Some(Difficulty::Easy) => false,
            Some(Difficulty::Medium) => layout.variant() == Variant::Classic,
            Some(Difficulty::Hard) | None => true,
        };
        layout.shape() == Shape::NINE && (suits || minimal)
    }

    /// The number of clues at which digging stops. Stopping early all but always leaves an easy
    /// puzzle, so a harder one is dug to the end and then has clues put back.
    fn floor(&self) -> usize {
        let digs_on = self.request.minimal
            || self.target() > Some(Difficulty::Easy)
            || self.request.has_range();
        self.request.clues.filter(|_| !digs_on).unwrap_or(self.request.grade.floor)
    }

    /// The board that a dug one leads to, if that is all that the request asks but for its ranges.
    fn finished(&self, mut board: Board, random: &mut Random) -> Option<Board> {
        let request = self.request;
        if let Some(clues) = request.clues {
            if board.clues() < clues && !request.minimal && self.is_hard_enough(&board.puzzle) {
                self.put_back(&mut board, clues, random);
            }
            if board.clues() != clues {
                return None;
            }
        }
        // Digging tried every orbit, but a lone clue of one may still be redundant.
        let has_pairs = self.orbits.len() < request.layout.cells().len();
        let fits = board.clues() <= max_clues(request.layout.shape())
            && !(request.minimal && has_pairs && !is_minimal(&board.puzzle, self.deadline))
            && request.difficulty.is_none_or(|asked| board.difficulty() == asked)
            && request.grade.keeps(&board.puzzle, random, self.deadline);
        if !fits {
            return None;
        }
        if let Some(difficulty) = request.difficulty {
            board = calibrated(board, difficulty, request.symmetry, random)?;
        }
        request
            .needs
            .as_ref()
            .is_none_or(|it| it.are_met(&board.puzzle, self.deadline))
            .then_some(board)
    }

    /// Puts orbits back, towards `clues`, where that leaves the puzzle hard enough.
    fn put_back(&self, board: &mut Board, clues: usize, random: &mut Random) {
        for orbit in random.shuffled(&self.orbits) {
            if board.puzzle.get(orbit[0]).is_none() && board.clues() + orbit.len() <= clues {
                restore(&mut board.puzzle, orbit, &board.solution);
                if self.deadline.has_passed() {
                    return;
                } else if !self.is_hard_enough(&board.puzzle) {
                    clear(&mut board.puzzle, orbit);
                }
            }
        }
    }

    fn is_hard_enough(&self, puzzle: &Grid) -> bool {
        self.target().is_none_or(|target| Difficulty::of(puzzle) >= target)
            && self.request.is_reached_by(puzzle, self.deadline)
    }
}

/// Whether `orbit` can leave `puzzle` with at least `floor` clues staying.
fn can_remove(puzzle: &Grid, orbit: &[Cell], floor: usize) -> bool {
    floor == 0 || clue_count(puzzle) >= floor + orbit.len()
}

fn clear(puzzle: &mut Grid, orbit: &[Cell]) {
    orbit.iter().for_each(|&cell| puzzle.set(cell, None));
}

pub(crate) fn restore(puzzle: &mut Grid, orbit: &[Cell], solution: &Grid) {
    orbit.iter().for_each(|&cell| puzzle.set(cell, solution.get(cell)));
}
