//! Brings dug puzzles to a range of ratings or times: by luck, by putting clues back, or by a walk.

use csp_puzzles::Random;
use csp_puzzles::sudoku::Shape;

use super::{Generator, clear, restore};
use crate::Board;
use crate::neighbourhood::ProperPuzzle;
use crate::range::Miss;

/// How many of an attempt's puzzles get clues back, if none was in the range as it was dug.
const MAX_MADE_EASIER: usize = 8;
/// How far off a puzzle counts if it was not rated, which is further than any that was.
pub(super) const UNRATED: u64 = 256;

/// How far off a puzzle counts, up to [`UNRATED`].
pub(super) fn distance(miss: Miss) -> u64 {
    match miss {
        Miss::Below(tenths) | Miss::Above(tenths) => tenths.into(),
        Miss::Unknown => UNRATED,
    }
}

impl Generator<'_> {
    /// The boards in range that the `dug` ones lead to. A walk sets out from the nearest that
    /// was rated, or else from `start`.
    pub(super) fn rated(
        &self,
        dug: impl Iterator<Item = Board>,
        start: Option<ProperPuzzle>,
        random: &mut Random,
    ) -> Vec<Board> {
        let (mut boards, mut misses) = (Vec::new(), Vec::new());
        for board in dug.filter_map(|board| self.finished(board, random)) {
            match self.request.admit(board.clone(), self.deadline) {
                Ok(board) => boards.push(board),
                Err(miss) => misses.push((miss, board)),
            }
        }
        if boards.is_empty() && !self.request.minimal && self.request.clues.is_none() {
            let too_hard = misses.iter().filter(|(miss, _)| matches!(miss, Miss::Above(_)));
            let made_easier = |(_, board): &(_, Board)| self.made_easier(board.clone(), random);
            boards.extend(too_hard.take(MAX_MADE_EASIER).filter_map(made_easier));
        }
        if boards.is_empty() && self.request.layout.shape().side() <= Shape::NINE.side() {
            let nearest = misses.into_iter().min_by_key(|&(miss, _)| distance(miss));
            let nearest =
                nearest.map(|(_, it)| ProperPuzzle { puzzle: it.puzzle, solution: it.solution });
            boards.extend(nearest.or(start).and_then(|start| self.walk(start, random)));
        }
        boards
    }

    /// Puts orbits back into a board that rates above its range, but none that takes it below.
    fn made_easier(&self, board: Board, random: &mut Random) -> Option<Board> {
        let (source, Board { mut puzzle, solution, .. }) = (board.source(), board);
        for orbit in random.shuffled(&self.orbits) {
            if puzzle.get(orbit[0]).is_some() {
                continue;
            }
            restore(&mut puzzle, orbit, &solution);
            let board = Board::new(puzzle.clone(), solution.clone(), source);
            let board =
                self.finished(board, random).map(|it| self.request.admit(it, self.deadline));
            match board {
                Some(Ok(board)) => return Some(board),
                Some(Err(Miss::Above(_))) => {}
                Some(Err(Miss::Unknown)) => return None,
                Some(Err(Miss::Below(_))) | None => clear(&mut puzzle, orbit),
            }
        }
        None
    }
}
