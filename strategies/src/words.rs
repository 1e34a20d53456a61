//! The phrases that sentences are made of.

use std::fmt::{Display, Write};

use csp_puzzles::sudoku::{Alphabet, Candidate, Digit, DigitSet, Shape};

use crate::deduction::Change;

/// Writes digits in the puzzle's own alphabet, and lists in English.
#[derive(Clone, Copy, Debug)]
pub struct Words {
    pub(crate) alphabet: Alphabet,
    pub(crate) shape: Shape,
}

impl Words {
    /// The symbol for `digit`.
    pub fn digit(&self, digit: Digit) -> String {
        self.alphabet.symbol(digit, self.shape)
    }

    /// "1, 2 and 3"
    pub fn digits(&self, digits: DigitSet) -> String {
        self.all(digits.iter().map(|digit| self.digit(digit)))
    }

    /// "1, 2 or 3"
    pub fn any_digit(&self, digits: DigitSet) -> String {
        self.any(digits.iter().map(|digit| self.digit(digit)))
    }

    /// "a, b and c", for cells, houses or anything else.
    pub fn all(&self, items: impl IntoIterator<Item = impl Display>) -> String {
        list(items, " and ")
    }

    /// "a, b or c"
    pub fn any(&self, items: impl IntoIterator<Item = impl Display>) -> String {
        list(items, " or ")
    }

    /// "r1c1 is 5"
    pub fn is(&self, Candidate { cell, digit }: Candidate) -> String {
        format!("{cell} is {}", self.digit(digit))
    }

    /// "r1c1 is not 5"
    pub fn is_not(&self, Candidate { cell, digit }: Candidate) -> String {
        format!("{cell} is not {}", self.digit(digit))
    }

    /// "r1c1 is 5", or "r1c1 and r1c2 cannot be 5, and r1c3 cannot be 5 or 6"
    pub(crate) fn conclusion(&self, change: &Change) -> String {
        let struck = match change {
            Change::Place(placed) => return self.is(*placed),
            Change::Eliminate(struck) => struck,
        };
        let mut groups: Vec<(DigitSet, Vec<_>)> = Vec::new();
        for in_cell in struck.chunk_by(|a, b| a.cell == b.cell) {
            let digits = in_cell.iter().map(|candidate| candidate.digit).collect();
            match groups.iter_mut().find(|group| group.0 == digits) {
                Some(group) => group.1.push(in_cell[0].cell),
                None => groups.push((digits, vec![in_cell[0].cell])),
            }
        }
        let clause =
            |(digits, cells)| format!("{} cannot be {}", self.all(cells), self.any_digit(digits));
        list(groups.into_iter().map(clause), ", and ")
    }
}

fn list(items: impl IntoIterator<Item = impl Display>, last_separator: &str) -> String {
    let (mut text, mut items) = (String::new(), items.into_iter().peekable());
    while let Some(item) = items.next() {
        if !text.is_empty() {
            text += if items.peek().is_some() { ", " } else { last_separator };
        }
        // Writing to a string cannot fail.
        _ = write!(text, "{item}");
    }
    text
}
