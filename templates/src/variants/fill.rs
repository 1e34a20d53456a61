//! A random solution of rules that only make cells differ.

use csp_puzzles::Random;
use csp_puzzles::sudoku::{Grid, Layout};

use super::area::{Area, any_member, members, only, size};

/// The most digits of a grid.
const MOST_DIGITS: usize = 9;
/// The guesses of one search, and the searches. Some jigsaws have no solution, and an early guess
/// can doom a search in any grid.
const GUESSES: usize = 100;
const SEARCHES: usize = 10;

#[derive(Clone, Copy)]
struct State {
    /// For each digit, the cells that hold it or may.
    places: [Area; MOST_DIGITS],
    empty: Area,
}

struct Search<'s> {
    side: usize,
    houses: Vec<Area>,
    peers: Vec<Area>,
    guesses: usize,
    random: &'s mut Random,
}

/// A full grid, if one is soon found.
pub(super) fn fill(layout: &Layout, random: &mut Random) -> Option<Grid> {
    let (side, cells) = (layout.shape().side(), layout.cells());
    let houses = layout.houses().map(|(_, cells)| cells.iter().copied().map(only).sum()).collect();
    let peers = cells.iter().map(|&cell| layout.peers(cell).map(only).sum()).collect();
    let mut search = Search { side, houses, peers, guesses: 0, random };
    let all = (1 << cells.len()) - 1;
    let full = (0..SEARCHES).find_map(|_| {
        search.guesses = GUESSES;
        search.solve(State { places: [all; MOST_DIGITS], empty: all })
    })?;
    let labels = random.shuffled(1..=side as u8);
    let digit = |cell| full.places.iter().position(|places| places & cell != 0);
    let values: Option<Vec<u8>> = members(all).map(|cell| Some(labels[digit(cell)?])).collect();
    Grid::from_values(layout, &values?).ok()
}

impl Search<'_> {
    fn solve(&mut self, mut state: State) -> Option<State> {
        loop {
            let narrow = self.propagate(&mut state)?;
            if state.empty == 0 {
                return Some(state);
            }
            self.guesses = self.guesses.checked_sub(1)?;
            let cell = any_member(narrow, self.random);
            let digits = (0..self.side).filter(|&digit| state.places[digit] & cell != 0);
            let digit = digits.clone().nth(self.random.below(digits.count()))?;
            let mut guessed = state;
            self.place(&mut guessed, cell, digit);
            if let Some(full) = self.solve(guessed) {
                return Some(full);
            }
            state.places[digit] &= !cell;
        }
    }

    fn place(&self, state: &mut State, cell: Area, digit: usize) {
        state.places.iter_mut().for_each(|places| *places &= !cell);
        state.places[digit] =
            state.places[digit] & !self.peers[cell.trailing_zeros() as usize] | cell;
        state.empty &= !cell;
    }

    /// Places singles, and returns the empty cells with the fewest candidates, unless that fails.
    fn propagate(&self, state: &mut State) -> Option<Area> {
        loop {
            let before = state.empty;
            // The empty cells with more than 0 candidates, with more than 1, and so on.
            let mut more = [0; MOST_DIGITS + 1];
            for (digit, &places) in state.places[..self.side].iter().enumerate() {
                (0..digit).rev().for_each(|count| more[count + 1] |= more[count] & places);
                more[0] |= places & state.empty;
            }
            if more[0] != state.empty {
                return None;
            }
            for cell in members(more[0] & !more[1]) {
                let digit =
                    state.places[..self.side].iter().position(|places| places & cell != 0)?;
                self.place(state, cell, digit);
            }
            if state.empty != before {
                continue;
            }
            for digit in 0..self.side {
                for &house in &self.houses {
                    match state.places[digit] & house {
                        0 => return None,
                        cell if cell & state.empty != 0 && size(cell) == 1 => {
                            self.place(state, cell, digit);
                        }
                        _ => {}
                    }
                }
            }
            if state.empty == before {
                let exactly = more.windows(2).map(|pair| pair[0] & !pair[1]);
                return Some(
                    exactly.fold(0, |fewest, cells| if fewest == 0 { cells } else { fewest }),
                );
            }
        }
    }
}
