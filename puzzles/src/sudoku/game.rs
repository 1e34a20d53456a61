//! A game as its player has it.

use super::{Candidate, Cell, Digit, DigitSet, Grid, Layout, Position};

/// A puzzle's givens, with the player's entries and pencil marks.
///
/// A cell may have any marks: none, a lone one, some that a peer rules out, or some under an entry.
/// They are *notes*, which say nothing of the digits that they lack, unless they are *complete*.
/// Then they are the candidates, and a digit that they lack has been struck.
///
/// ```
/// use csp_puzzles::sudoku::{Digit, Game, ReadOptions};
///
/// let puzzle = ReadOptions::new().read(&b"1.....2..3.....4"[..]).next().unwrap()?.puzzle?;
/// let (mut game, cell) = (Game::new(&puzzle.grid), puzzle.grid.shape().cell(0, 1).unwrap());
/// game.set_marks(cell, Digit::new(4).unwrap().into());
/// assert_eq!(game.position().candidates(cell).len(), 2);
/// game.set_marks_complete(true);
/// assert_eq!(game.position().candidates(cell).len(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    givens: Grid,
    grid: Grid,
    marks: Vec<DigitSet>,
    /// Empty if there are none, as in most games.
    corners: Vec<DigitSet>,
    is_complete: bool,
    is_draft: bool,
}

impl Game {
    /// The start of a game: no entries and no marks.
    pub fn new(givens: &Grid) -> Self {
        Self {
            givens: givens.clone(),
            grid: givens.clone(),
            marks: vec![DigitSet::EMPTY; givens.shape().cell_count()],
            corners: Vec::new(),
            is_complete: false,
            is_draft: false,
        }
    }

    /// The rules, houses and peers.
    pub fn layout(&self) -> &Layout {
        self.grid.layout()
    }

    /// The puzzle as it was set.
    pub fn givens(&self) -> &Grid {
        &self.givens
    }

    /// The givens and the entries together.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The pencil marks of `cell`. A given has none.
    pub fn marks(&self, cell: Cell) -> DigitSet {
        self.marks[cell.index()]
    }

    /// The corner notes of `cell`, which say where a digit may go. They strike nothing.
    pub fn corners(&self, cell: Cell) -> DigitSet {
        self.corners.get(cell.index()).copied().unwrap_or_default()
    }

    /// Whether any cell has corner notes.
    pub fn has_corners(&self) -> bool {
        !self.corners.is_empty()
    }

    /// Whether the marks are the candidates, and not only notes.
    pub fn has_complete_marks(&self) -> bool {
        self.is_complete
    }

    /// Whether there are marks, and they are only notes.
    pub fn has_notes(&self) -> bool {
        !self.is_complete && self.marks.iter().any(|marks| !marks.is_empty())
    }

    /// Whether the marks differ from those that anyone can work out from the digits.
    pub fn has_own_marks(&self) -> bool {
        if !self.is_complete {
            return self.has_notes();
        }
        let unmarked = Position::new(&self.grid);
        self.cells().any(|cell| self.marks(cell) != unmarked.candidates(cell))
    }

    /// Whether the givens are still being typed.
    pub fn is_draft(&self) -> bool {
        self.is_draft
    }

    /// Whether the givens tell all: there are no entries, own marks or corner notes, and it is no
    /// draft.
    pub fn is_bare(&self) -> bool {
        self.grid == self.givens && !self.is_draft && !self.has_own_marks() && !self.has_corners()
    }

    /// Enters a digit, right or wrong, or erases an entry. Givens and marks stay as they are.
    pub fn enter(&mut self, cell: Cell, digit: Option<Digit>) {
        if self.givens.get(cell).is_none() {
            self.grid.set(cell, digit);
        }
    }

    /// Enters every digit of `board`.
    pub fn enter_all(&mut self, board: &Grid) {
        board.filled().for_each(|(cell, digit)| self.enter(cell, Some(digit)));
    }

    /// Replaces the marks of `cell`, unless it is a given.
    pub fn set_marks(&mut self, cell: Cell, marks: DigitSet) {
        if self.givens.get(cell).is_none() {
            self.marks[cell.index()] = marks & self.grid.shape().digits();
        }
    }

    /// Replaces the corner notes of each cell in turn, but for the givens.
    pub fn set_corners(&mut self, notes: impl IntoIterator<Item = DigitSet>) {
        let all = self.grid.shape().digits();
        let own = |(cell, notes)| {
            if self.givens.get(cell).is_none() { notes & all } else { DigitSet::EMPTY }
        };
        let notes = notes.into_iter().chain(std::iter::repeat(DigitSet::EMPTY));
        let corners = Vec::from_iter(self.cells().zip(notes).map(own));
        self.corners = if corners.iter().all(|it| it.is_empty()) { Vec::new() } else { corners };
    }

    /// Says whether the marks are the candidates, or only notes.
    pub fn set_marks_complete(&mut self, is_complete: bool) {
        self.is_complete = is_complete;
    }

    /// Says whether the givens are still being typed.
    pub fn set_draft(&mut self, is_draft: bool) {
        self.is_draft = is_draft;
    }

    /// Takes each cell's marks from a source that does not say whether they are complete. They
    /// are, unless a cell that could take a digit has none.
    pub fn adopt_marks(&mut self, marks: impl IntoIterator<Item = DigitSet>) {
        for (cell, marks) in self.cells().zip(marks) {
            // Some programs list a filled cell's digit as its one candidate.
            let is_echo = self.grid.get(cell).is_some_and(|digit| marks == digit.into());
            self.set_marks(cell, if is_echo { DigitSet::EMPTY } else { marks });
        }
        self.is_complete = self.marks_look_complete();
    }

    pub(super) fn marks_look_complete(&self) -> bool {
        let unmarked = Position::new(&self.grid);
        let mut open = self.cells().filter(|&cell| !unmarked.candidates(cell).is_empty());
        self.marks.iter().any(|marks| !marks.is_empty())
            && open.all(|cell| !self.marks(cell).is_empty())
    }

    /// Makes the marks complete: every candidate of [`Self::position`], in place of any notes.
    pub fn fill_marks(&mut self) {
        let position = self.position();
        self.marks = self.cells().map(|cell| position.candidates(cell)).collect();
        self.is_complete = true;
    }

    /// Removes every mark.
    pub fn clear_marks(&mut self) {
        self.marks.fill(DigitSet::EMPTY);
        self.is_complete = false;
    }

    /// This game as one that began from `givens`. Its other digits are entries.
    pub fn begun_from(&self, givens: &Grid) -> Self {
        let mut game = Self { is_complete: self.is_complete, ..Self::new(givens) };
        game.enter_all(&self.grid);
        self.cells().for_each(|cell| game.set_marks(cell, self.marks(cell)));
        game.set_corners(self.corners.iter().copied());
        game
    }

    /// The same digits and marks under the rules of `layout`, which has the same side.
    pub fn under(&self, layout: &Layout) -> Self {
        Self { givens: self.givens.under(layout), grid: self.grid.under(layout), ..self.clone() }
    }

    /// What a solver may take as known. Notes strike nothing.
    pub fn position(&self) -> Position {
        let mut position = Position::new(&self.givens);
        self.grid.filled().for_each(|(cell, digit)| position.place(Candidate::new(cell, digit)));
        for cell in self.cells().filter(|_| self.is_complete) {
            for digit in position.candidates(cell) - self.marks(cell) {
                position.eliminate(Candidate::new(cell, digit));
            }
        }
        position
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        self.layout().cells().iter().copied()
    }
}

/// The game with complete marks, or with none if no candidate has been struck.
impl From<&Position> for Game {
    fn from(position: &Position) -> Self {
        let mut game = Self::new(position.givens());
        game.enter_all(position.grid());
        game.marks = game.cells().map(|cell| position.candidates(cell)).collect();
        game.is_complete = true;
        if !game.has_own_marks() {
            game.clear_marks();
        }
        game
    }
}
