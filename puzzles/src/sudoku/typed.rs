//! Entries and pencil marks as a player types them: `r1c1=3`, `r1c3=159` and `r3c4<>7`.

use super::{Alphabet, Cell, Digit, DigitSet, Game, Shape};

/// What `r1c3=5` stands for in a typed list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Typed {
    /// An entry, and several digits are a fault.
    Entries,
    /// A pencil mark.
    Notes,
    /// An entry, and several digits are pencil marks.
    Moves,
}

/// Why a typed list does not fit a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TypedError {
    /// The words do not name a cell and its digits.
    #[error(
        "cannot read \"{0:.30}\": r2c5=7 is a 7 in row 2, column 5, and r1c3=159 is three notes"
    )]
    Form(String),
    /// The grid has no such cell.
    #[error("a {1} grid has no cell {0:.30}; its rows and columns count from 1, as in r1c1=3")]
    Cell(String, Shape),
    /// The grid has no such digit.
    #[error("\"{word:.30}\" at {cell} is not among the digits {range}")]
    Digit {
        /// What was typed.
        word: String,
        /// Where it was meant.
        cell: Cell,
        /// The first digit and the last.
        range: String,
    },
    /// An entry has several digits.
    #[error("an entry is one digit, as in {0}=3; give several as notes")]
    Several(Cell),
    /// The cell has a given.
    #[error("{0} has a clue; r2c5 is row 2, column 5")]
    Given(Cell),
    /// A struck candidate needs complete marks.
    #[error("a game has either notes or struck candidates, and this one would have both")]
    Both,
}

const STRIKES: [&str; 4] = ["<>", "!=", "≠", "-"];

impl Game {
    /// Makes the moves of `text`, which has commas or spaces between them. `r1c1=.` erases.
    pub fn play(&mut self, text: &str, kind: Typed, alphabet: Alphabet) -> Result<(), TypedError> {
        let shape = self.grid().shape();
        for item in items(text) {
            let form = || TypedError::Form(item.into());
            let (row, column, rest) = cell_name(item).ok_or_else(form)?;
            let place = row.checked_sub(1).zip(column.checked_sub(1));
            let cell = place.and_then(|(row, column)| shape.cell(row, column));
            let cell = cell.ok_or_else(|| TypedError::Cell(format!("r{row}c{column}"), shape))?;
            let struck = STRIKES.iter().find_map(|sign| rest.trim_start().strip_prefix(sign));
            let list = struck.unwrap_or_else(|| rest.trim_start().trim_start_matches(['=', ':']));
            let digits = digits(list, cell, alphabet, shape)?.ok_or_else(form)?;
            match (self.givens().get(cell), kind, digits.len()) {
                (Some(given), Typed::Entries | Typed::Moves, _)
                    if digits == given.into() && struck.is_none() => {}
                (Some(_), ..) => return Err(TypedError::Given(cell)),
                _ if struck.is_some() => self.strike(cell, digits)?,
                (_, Typed::Entries, 2..) => return Err(TypedError::Several(cell)),
                (_, Typed::Notes, _) | (_, Typed::Moves, 2..) => self.set_marks(cell, digits),
                _ => self.place(cell, digits.first()),
            }
        }
        Ok(())
    }

    /// Whether `text` opens with a cell's name, as the moves of [`Self::play`] do.
    pub fn is_move(text: &str) -> bool {
        cell_name(text.trim_start()).is_some()
    }

    /// The marks of `cells`, as [`Self::play`] takes notes.
    pub(super) fn typed_marks(
        &self,
        cells: impl Iterator<Item = Cell>,
        alphabet: Alphabet,
    ) -> String {
        let shape = self.grid().shape();
        let item = |cell| {
            let symbols = self.marks(cell).iter().map(|digit| alphabet.symbol(digit, shape));
            format!("{cell}={}", String::from_iter(symbols))
        };
        Vec::from_iter(cells.map(item)).join(" ")
    }

    /// Enters a digit, and keeps complete marks up to date.
    fn place(&mut self, cell: Cell, digit: Option<Digit>) {
        let (old, layout) = (self.grid().get(cell), self.layout().clone());
        self.enter(cell, digit);
        if !self.has_complete_marks() || old == digit {
            return;
        }
        let (old, new) = (DigitSet::from_iter(old), DigitSet::from_iter(digit));
        // What the old digit ruled out was not struck by the player.
        let open = super::Position::new(self.grid());
        self.set_marks(cell, open.candidates(cell));
        for peer in layout.peers(cell) {
            self.set_marks(peer, (self.marks(peer) | (old & open.candidates(peer))) - new);
        }
    }

    fn strike(&mut self, cell: Cell, digits: DigitSet) -> Result<(), TypedError> {
        if self.has_notes() {
            return Err(TypedError::Both);
        } else if !self.has_complete_marks() {
            self.fill_marks();
        }
        self.set_marks(cell, self.marks(cell) - digits);
        Ok(())
    }
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || ",;".contains(character)
}

/// `text`, cut before each word that opens with a cell's name.
fn items(text: &str) -> Vec<&str> {
    let words = text.match_indices(is_separator).map(|(index, gap)| index + gap.len());
    let starts = words.filter(|&index| cell_name(&text[index..]).is_some());
    let cuts = Vec::from_iter([0].into_iter().chain(starts).chain([text.len()]));
    let items = cuts.windows(2).map(|cut| text[cut[0]..cut[1]].trim_matches(is_separator));
    items.filter(|item| !item.is_empty()).collect()
}

/// The row and column that `text` opens with, and the rest of it.
fn cell_name(text: &str) -> Option<(usize, usize, &str)> {
    fn number(text: &str, letters: [char; 2]) -> Option<(usize, &str)> {
        let text = text.strip_prefix(letters)?;
        let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
        Some((text[..text.len() - rest.len()].parse().ok()?, rest))
    }
    let (row, rest) = number(text, ['r', 'R'])?;
    let (column, rest) = number(rest, ['c', 'C'])?;
    Some((row, column, rest))
}

/// The digits of `list`, unless it has no words or is no list.
fn digits(
    list: &str,
    cell: Cell,
    alphabet: Alphabet,
    shape: Shape,
) -> Result<Option<DigitSet>, TypedError> {
    let words = list.split(|c| is_separator(c) || "/(){}[]".contains(c));
    let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
    if words.is_empty() || list.contains(['=', ':']) {
        return Ok(None);
    }
    let named = |word: &str| {
        let mut all = shape.digits().iter();
        all.find(|&digit| alphabet.symbol(digit, shape).eq_ignore_ascii_case(word))
    };
    let has_runs = alphabet.characters(shape).is_some() || shape.side() <= 9;
    let mut digits = DigitSet::EMPTY;
    for word in words {
        let parts = if has_runs { word.matches(|_| true).collect() } else { vec![word] };
        match parts.into_iter().map(named).collect::<Option<DigitSet>>() {
            Some(more) => digits |= more,
            None if matches!(word, "." | "0") => {}
            None => {
                let range = alphabet.range(shape);
                return Err(TypedError::Digit { word: word.into(), cell, range });
            }
        }
    }
    Ok(Some(digits))
}
