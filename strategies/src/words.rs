//! The phrases that sentences are made of.

use std::fmt::{Display, Write};
use std::mem::discriminant;

use csp_puzzles::sudoku::{Alphabet, Candidate, Cell, Digit, DigitSet, House, Shape};

use crate::change::Change;

/// Writes digits in the puzzle's own alphabet, and lists in English.
#[derive(Clone, Copy, Debug)]
pub struct Words {
    pub(crate) alphabet: Alphabet,
    pub(crate) shape: Shape,
}

impl Words {
    /// The words for a grid of `shape` that is written in `alphabet`.
    pub fn new(alphabet: Alphabet, shape: Shape) -> Self {
        Self { alphabet, shape }
    }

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

    /// "a, b, and c", for items that have lists in them.
    pub(crate) fn list_clauses(&self, items: impl IntoIterator<Item = impl Display>) -> String {
        list(items, ", and ")
    }

    /// "a + b + c"
    pub(crate) fn terms(&self, items: impl IntoIterator<Item = impl Display>) -> String {
        Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(" + ")
    }

    /// "rows 1 and 5", or "rows 1 and 5 and box 3". Houses of one kind should come together.
    pub fn houses(&self, houses: impl IntoIterator<Item = House>) -> String {
        let houses = Vec::from_iter(houses);
        let of_one_kind = |run: &[House]| {
            let numbers = |plural| {
                let number = |house: &House| match *house {
                    House::Row(index)
                    | House::Column(index)
                    | House::Box(index)
                    | House::Region(index) => u16::from(index) + 1,
                    House::ExtraRegion(index) => index + 1,
                    _ => unreachable!("the run is of one kind"),
                };
                format!("{plural} {}", self.all(run.iter().map(number)))
            };
            match run {
                [House::Row(_), _, ..] => numbers("rows"),
                [House::Column(_), _, ..] => numbers("columns"),
                [House::Box(_), _, ..] => numbers("boxes"),
                [House::Region(_), _, ..] => numbers("regions"),
                [House::ExtraRegion(_), _, ..] => numbers("extra regions"),
                _ => self.all(run),
            }
        };
        self.all(houses.chunk_by(|a, b| discriminant(a) == discriminant(b)).map(of_one_kind))
    }

    /// "r1c1 is 5"
    pub fn is(&self, candidate: Candidate) -> String {
        format!("{} is {}", candidate.cell, self.digit(candidate.digit))
    }

    /// "r1c1 is not 5"
    pub fn is_not(&self, candidate: Candidate) -> String {
        format!("{} is not {}", candidate.cell, self.digit(candidate.digit))
    }

    /// "5 from r1c2 and r1c3, and 6 from r1c1", if there are any `eliminated`.
    pub(crate) fn eliminations(
        &self,
        eliminated: impl Iterator<Item = Candidate>,
    ) -> Option<String> {
        let mut eliminated: Vec<(Digit, Cell)> = eliminated.map(|c| (c.digit, c.cell)).collect();
        eliminated.sort_unstable();
        let mut groups: Vec<(DigitSet, Vec<Cell>)> = Vec::new();
        for same in eliminated.chunk_by(|a, b| a.0 == b.0) {
            let (digit, cells) = (same[0].0, same.iter().map(|&(_, cell)| cell).collect());
            match groups.iter_mut().find(|group| group.1 == cells) {
                Some(group) => group.0.insert(digit),
                None => groups.push((digit.into(), cells)),
            }
        }
        let phrase = |(digits, cells)| format!("{} from {}", self.digits(digits), self.all(cells));
        (!groups.is_empty()).then(|| list(groups.into_iter().map(phrase), ", and "))
    }

    /// "r1c1 is 5", or "r1c1 and r1c2 cannot be 5, and r1c3 cannot be 5 or 6"
    pub(crate) fn conclusion(&self, change: &Change) -> String {
        let eliminated = match change {
            Change::Place(placed) => return self.is(*placed),
            Change::Eliminate(eliminated) => eliminated,
        };
        let mut groups: Vec<(DigitSet, Vec<_>)> = Vec::new();
        for in_cell in eliminated.chunk_by(|a, b| a.cell == b.cell) {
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

/// `text` as the start of a sentence. The name of a cell stays as it is.
pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    match (letters.next(), letters.clone().next()) {
        (Some(first), Some(second)) if !second.is_ascii_digit() => {
            first.to_uppercase().chain(letters).collect()
        }
        _ => text.into(),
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
