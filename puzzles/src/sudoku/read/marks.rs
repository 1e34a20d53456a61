//! Pencil marks. A lone digit is a clue, unless it is written as an entry, `u6`, or a mark, `(6)`.

use super::Puzzle;
use super::symbol::Symbol;
use crate::sudoku::{Alphabet, Digit, DigitSet, Game, Grid, Layout, Position, Shape};

/// The signs that forum posts put on the cells of a pattern.
const SIGNS: &str = "*#@^%&$!+-()<>{}'\"~abcdefgABCDEFG";

/// The cells of `words`, if they are a row of pencil marks or a whole 9x9 of them.
pub(super) fn of_words(words: &[&str]) -> Option<Vec<Symbol>> {
    let side = if words.len() == 81 { 9 } else { words.len() };
    if side > 9 || Shape::with_side(side).is_err() {
        return None;
    }
    let cell = |word: &&str| {
        if matches!(*word, "." | "0" | "_") {
            return Some(Symbol::Blank('.'));
        }
        let is_mark = is_bracketed(word);
        let word = word.trim_matches(|c| SIGNS.contains(c));
        let entered = word.strip_prefix(['u', 'U']);
        let digits: Vec<u8> =
            entered.unwrap_or(word).bytes().filter(|&b| b != b'-').map(|b| b ^ b'0').collect();
        let fits = digits.iter().all(|&digit| (1..=side).contains(&usize::from(digit)));
        match digits[..] {
            _ if !fits || digits.is_empty() || !digits.is_sorted_by(|a, b| a < b) => None,
            [digit] if entered.is_some() => Some(Symbol::Entry(digit)),
            [digit] if !is_mark => Some(Symbol::Number(digit.into())),
            _ => Some(Symbol::Marks(digits.iter().map(|digit| 1 << (digit - 1)).sum())),
        }
    };
    let symbols: Vec<Symbol> = words.iter().map(cell).collect::<Option<_>>()?;
    (!words.contains(&"-1") && symbols.iter().any(|symbol| symbol.is_pencil())).then_some(symbols)
}

fn is_bracketed(word: &str) -> bool {
    word.starts_with('(') && word.ends_with(')')
}

/// The marks of a field that is known to hold some, in any order, or a sign for none.
pub(super) fn bits(field: &str, side: usize) -> Option<u16> {
    let mut digits = field.trim_matches(|c| SIGNS.contains(c)).bytes();
    digits.try_fold(0, |bits, byte| match byte {
        b'1'..=b'9' if usize::from(byte - b'0') <= side => Some(bits | 1 << (byte - b'1')),
        b'.' | b'0' | b'_' | b'-' | b' ' | b',' => Some(bits),
        _ => None,
    })
}

/// Like [`of_words`] where the user says that they are pencil marks. A cell with none is unmarked.
pub(super) fn of_stated_words(words: &[&str]) -> Option<Vec<Symbol>> {
    let side = if words.len() == 81 { 9 } else { words.len() };
    let cell = |word: &&str| {
        let entered = word.strip_prefix(['u', 'U']);
        Some(match bits(entered.unwrap_or(word), side)? {
            bits if !bits.is_power_of_two() || is_bracketed(word) => Symbol::Marks(bits),
            bit if entered.is_some() => Symbol::Entry(bit.ilog2() as u8 + 1),
            bit => Symbol::Number(bit.ilog2() + 1),
        })
    };
    (side <= 9 && Shape::with_side(side).is_ok()).then(|| words.iter().map(cell).collect())?
}

/// The cells of a 9x9 line that has a place for each candidate, if `symbols` are one.
pub(super) fn of_places(symbols: &[Symbol]) -> Option<Vec<Symbol>> {
    let cell = |places: &[Symbol]| {
        let mut bits = 0u16;
        for (&symbol, index) in places.iter().zip(0..) {
            match symbol {
                Symbol::Blank(_) | Symbol::Number(0) => {}
                Symbol::Number(digit) if digit == index + 1 => bits |= 1 << index,
                _ => return None,
            }
        }
        Some(if bits.is_power_of_two() {
            Symbol::Number(bits.ilog2() + 1)
        } else {
            Symbol::Marks(bits)
        })
    };
    let is_line = symbols.len() == 729 && symbols.iter().any(|symbol| symbol.is_clue());
    is_line.then(|| symbols.chunks(9).map(cell).collect())?
}

/// The game that `symbols` show, if some are pencil marks and the rest digits or empty cells.
pub(super) fn puzzle(
    symbols: &[Symbol],
    layout: &'static Layout,
    is_board: bool,
) -> Option<Puzzle> {
    let clue = |symbol: &Symbol| match *symbol {
        Symbol::Number(number) => u8::try_from(number).ok(),
        Symbol::Blank(_) => Some(0),
        _ => symbol.is_pencil().then_some(0),
    };
    let mut pencilled = symbols.iter().filter(|symbol| symbol.is_pencil());
    // Among empty cells, just one with two digits is as likely a typo as a note.
    let is_slip = matches!(pencilled.next()?, Symbol::Marks(bits) if bits.count_ones() == 2)
        && pencilled.next().is_none()
        && symbols.iter().any(|symbol| matches!(symbol, Symbol::Blank(_) | Symbol::Number(0)));
    if layout.shape().side() > 9 || is_slip {
        return None;
    }
    let clues: Vec<u8> = symbols.iter().map(clue).collect::<Option<_>>()?;
    let grid = Grid::from_values(layout, &clues).ok()?;
    let mut game = Game::new(&grid);
    for (&symbol, &cell) in symbols.iter().zip(layout.cells()) {
        if let Symbol::Entry(digit) = symbol {
            game.enter(cell, Digit::new(digit));
        }
    }
    let marks = Vec::from_iter(symbols.iter().map(|symbol| match *symbol {
        Symbol::Marks(bits) => DigitSet::from_bits(bits.into()) & layout.shape().digits(),
        _ => DigitSet::EMPTY,
    }));
    game.adopt_marks(marks.iter().copied());
    // Other programs write a naked single like a clue, while its digit is still marked in its peers.
    if game.has_complete_marks() {
        let start = Position::new(&grid);
        for cell in game.cells() {
            game.set_marks(cell, game.marks(cell) & start.candidates(cell));
        }
    }
    let may_be_sukaku = !is_board
        && game.has_own_marks()
        && clues.iter().zip(&marks).all(|(&clue, marks)| clue != 0 || !marks.is_empty());
    let mut puzzle = Puzzle::new(grid, Alphabet::default()).with_game(game);
    puzzle.edit(|extras| extras.lone_marks = may_be_sukaku.then_some(marks));
    Some(puzzle)
}
