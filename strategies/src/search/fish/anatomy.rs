//! One fish: its parts, what it strikes and how it is told.

use csp_puzzles::sudoku::{Cell, Digit};

use super::Units;
use crate::board::{Board, Cells};
use crate::{Reason, Role, Words};

#[derive(Clone, Copy)]
pub(crate) struct Fish<const W: usize> {
    pub digit: Digit,
    pub base: Units,
    pub cover: Units,
    /// The candidates of the base that are no fins.
    pub body: Cells<W>,
    /// Those outside the cover, and those in two base houses (endo-fins).
    pub fins: Cells<W>,
    /// What is false if no fin is true: the rest of the cover, and the body's candidates in two
    /// cover houses (cannibalism).
    pub prey: Cells<W>,
}

impl<const W: usize> Fish<W> {
    pub fn new(board: &Board<W>, digit: Digit, base: Units, cover: Units) -> Self {
        let once_and_twice = |units: Units| {
            let sets = units.iter(board).map(|unit| unit.set & board.holders(digit));
            sets.fold((Cells::EMPTY, Cells::EMPTY), |(once, twice), set| {
                (once | set, twice | once & set)
            })
        };
        let (in_base, endo_fins) = once_and_twice(base);
        let (covered, covered_twice) = once_and_twice(cover);
        let body = (in_base & covered) - endo_fins;
        let prey = (covered - in_base) | (body & covered_twice);
        Self { digit, base, cover, body, fins: in_base - body, prey }
    }

    /// Whether a base house would have fewer than two places without the fins.
    pub fn is_sashimi(&self, board: &Board<W>) -> bool {
        self.base.iter(board).any(|unit| (unit.set & self.body).len() < 2)
    }

    /// The prey that sees every fin.
    pub fn struck(&self, board: &Board<W>) -> Cells<W> {
        self.prey & board.common_peers(self.fins)
    }

    /// A basic fish on the same base, with one cover line changed, that is not sashimi and strikes
    /// something.
    pub fn finned_twin(&self, board: &Board<W>) -> Option<Self> {
        let lines = [board.rows(), board.columns()].map(Units::run);
        let parallel = lines.into_iter().find(|&lines| (self.cover - lines).is_empty())?;
        let covers = self.cover.iter(board).flat_map(|old| {
            let others = (parallel - self.cover).iter(board);
            others.map(|new| (self.cover - Units::of(old)) | Units::of(new))
        });
        covers.map(|cover| Self::new(board, self.digit, self.base, cover)).find(|twin| {
            !twin.fins.is_empty() && !twin.is_sashimi(board) && !twin.struck(board).is_empty()
        })
    }

    /// "In row 1 and row 5, 7 fits only in column 2 and column 8, or in the fin r1c9"
    pub fn premise(&self, board: &Board<W>, words: &Words) -> String {
        let houses = |units: Units| words.all(units.iter(board).map(|unit| unit.house));
        let (base, digit, cover) = (houses(self.base), words.digit(self.digit), houses(self.cover));
        let fins = words.all(board.cells(self.fins));
        let exception = match self.fins.len() {
            0 => String::new(),
            1 => format!(", or in the fin {fins}"),
            _ => format!(", or in the fins {fins}"),
        };
        let is_shared = |&fin: &Cell| (Units::of_cell(board, fin) & self.base).len() > 1;
        let shared = words.all(board.cells(self.fins).filter(is_shared));
        let aside =
            if shared.is_empty() { shared } else { format!(" (the base overlaps in {shared})") };
        format!("In {base}, {digit} fits only in {cover}{exception}{aside}")
    }

    /// A reason in these words, with the fish as its pattern.
    pub fn drawn(&self, board: &Board<W>, sentence: String) -> Reason {
        Reason::new(sentence)
            .houses(self.base.iter(board).map(|unit| unit.house))
            .covers(self.cover.iter(board).map(|unit| unit.house))
            .mark(Role::Key, board.candidates_in(self.body, self.digit))
            .mark(Role::Extra, board.candidates_in(self.fins, self.digit))
    }

    pub fn reason(&self, board: &Board<W>, words: &Words) -> Reason {
        let digit = words.digit(self.digit);
        let mut sentence = self.premise(board, words);
        sentence += &if self.fins.is_empty() {
            format!(". That uses up the {digit} of each covering house")
        } else {
            format!(
                ". Either a fin is {digit} or the fish uses up the {digit} of each covering house"
            )
        };
        let eaten = self.struck(board) & self.body;
        if !eaten.is_empty() {
            let cells = words.any(board.cells(eaten));
            sentence += &format!(", and {cells} would serve two of them at once");
        }
        self.drawn(board, sentence)
    }

    /// The reason for this fish and its `twin` together.
    pub fn siamese_reason(&self, twin: &Self, board: &Board<W>, words: &Words) -> Reason {
        let (first, second) = (self.premise(board, words), twin.premise(board, words));
        let digit = words.digit(self.digit);
        let sentence = format!(
            "Two siamese fish share a base. {first}. {second}. For each, either a fin is {digit} \
             or the fish uses up the {digit} of each covering line"
        );
        self.drawn(board, sentence)
            .covers((twin.cover - self.cover).iter(board).map(|unit| unit.house))
    }
}
