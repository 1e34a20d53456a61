//! One fish: its parts, what it eliminates and its explanation.

use csp_puzzles::sudoku::{Cell, Digit};

use crate::board::{Board, Cells, Units};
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
    pub possible_eliminations: Cells<W>,
}

impl<const W: usize> Fish<W> {
    pub fn new(board: &Board<W>, digit: Digit, base: Units, cover: Units) -> Self {
        let once_and_twice = |units: Units| {
            let sets = units.iter(board).map(|unit| unit.set & board.cells_with(digit));
            sets.fold((Cells::EMPTY, Cells::EMPTY), |(once, twice), set| {
                (once | set, twice | once & set)
            })
        };
        let (in_base, endo_fins) = once_and_twice(base);
        let (covered, covered_twice) = once_and_twice(cover);
        let body = (in_base & covered) - endo_fins;
        let possible_eliminations = (covered - in_base) | (body & covered_twice);
        Self { digit, base, cover, body, fins: in_base - body, possible_eliminations }
    }

    /// Whether a base house would have fewer than two places without the fins.
    pub fn is_sashimi(&self, board: &Board<W>) -> bool {
        self.base.iter(board).any(|unit| (unit.set & self.body).len() < 2)
    }

    /// The possible eliminations that see every fin.
    pub fn eliminations(&self, board: &Board<W>) -> Cells<W> {
        self.possible_eliminations & board.common_peers(self.fins)
    }

    /// A basic fish on the same base, with one cover line changed, that is not sashimi and
    /// eliminates something.
    pub fn finned_siamese(&self, board: &Board<W>) -> Option<Self> {
        let lines = [board.rows(), board.columns()].map(Units::run);
        let parallel = lines.into_iter().find(|&lines| (self.cover - lines).is_empty())?;
        let covers = self.cover.iter(board).flat_map(|old| {
            let others = (parallel - self.cover).iter(board);
            others.map(|new| (self.cover - Units::of(old)) | Units::of(new))
        });
        covers.map(|cover| Self::new(board, self.digit, self.base, cover)).find(|siamese| {
            !siamese.fins.is_empty()
                && !siamese.is_sashimi(board)
                && !siamese.eliminations(board).is_empty()
        })
    }

    /// "In rows 1 and 5, every place for 7 lies in columns 2 and 8, but for the fin r1c9"
    pub fn premise(&self, board: &Board<W>, words: &Words) -> String {
        let [base, cover] = [self.base, self.cover].map(|units| houses(units, board, words));
        let digit = words.digit(self.digit);
        let fins = words.all(board.cells(self.fins));
        let exception = match self.fins.len() {
            0 => String::new(),
            1 => format!(", but for the fin {fins}"),
            _ => format!(", but for the fins {fins}"),
        };
        let is_shared = |&fin: &Cell| (Units::of_cell(board, fin) & self.base).len() > 1;
        let shared = words.all(board.cells(self.fins).filter(is_shared));
        let aside =
            if shared.is_empty() { shared } else { format!(" ({shared} would count twice)") };
        format!("In {base}, every place for {digit} lies in {cover}{exception}{aside}")
    }

    /// A reason in these words, with the fish as its pattern.
    pub fn draw(&self, board: &Board<W>, sentence: String) -> Reason {
        Reason::new(sentence)
            .houses(self.base.iter(board).map(|unit| unit.house))
            .covers(self.cover.iter(board).map(|unit| unit.house))
            .mark(Role::Key, board.candidates_in(self.body, self.digit))
            .mark(Role::Extra, board.candidates_in(self.fins, self.digit))
    }

    /// "Either the fin is 7, or", which must go on with what holds otherwise.
    pub fn either_a_fin(&self, words: &Words) -> String {
        let article = if self.fins.len() == 1 { "the" } else { "a" };
        format!("Either {article} fin is {}, or", words.digit(self.digit))
    }

    /// "columns 2 and 8 have no room for another 7"
    pub fn conclusion(&self, board: &Board<W>, words: &Words) -> String {
        let (cover, digit) = (houses(self.cover, board, words), words.digit(self.digit));
        format!("{cover} have no room for another {digit}")
    }

    pub fn reason(&self, board: &Board<W>, words: &Words) -> Reason {
        let opening = if self.fins.is_empty() { "Then".into() } else { self.either_a_fin(words) };
        let (premise, conclusion) = (self.premise(board, words), self.conclusion(board, words));
        let mut sentence = format!("{premise}. {opening} {conclusion}");
        let cannibalistic = self.eliminations(board) & self.body;
        if !cannibalistic.is_empty() {
            let cells = words.any(board.cells(cannibalistic));
            sentence += &format!(", and {cells} would serve two of them at once");
        }
        self.draw(board, sentence)
    }

    /// The reason for this fish and `siamese`, its other half, together.
    pub fn siamese_reason(&self, siamese: &Self, board: &Board<W>, words: &Words) -> Reason {
        let (first, second) = (self.premise(board, words), siamese.premise(board, words));
        let digit = words.digit(self.digit);
        let sentence = format!(
            "There are two siamese fish. {first}. {second}. For each, either a fin is {digit}, or \
             the crossing lines have no room for another {digit}"
        );
        self.draw(board, sentence)
            .covers((siamese.cover - self.cover).iter(board).map(|unit| unit.house))
    }
}

/// "rows 1 and 5"
fn houses<const W: usize>(units: Units, board: &Board<W>, words: &Words) -> String {
    words.houses(units.iter(board).map(|unit| unit.house))
}
