//! The token of one cell.

use std::fmt;

/// What a cell holds, as written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Symbol {
    /// A mark that always means an empty cell. `0` and `X` do so only in some alphabets.
    Blank(char),
    Number(u32),
    /// An ASCII letter, or `@`.
    Letter(u8),
    /// Pencil marks, with the lowest bit for 1.
    Marks(u16),
    /// A digit that the player entered.
    Entry(u8),
    Stray(char),
}

impl Symbol {
    pub fn of_character(character: char) -> Self {
        match character {
            '.' | '-' | '_' | '*' | '?' | '·' => Self::Blank(character),
            '0'..='9' => Self::Number(u32::from(character) - u32::from('0')),
            'A'..='Z' | 'a'..='z' | '@' => Self::Letter(character as u8),
            _ => Self::Stray(character),
        }
    }

    /// The symbol of a word that stands for one cell.
    pub fn of_word(word: &str) -> Self {
        let mut characters = word.chars();
        let first = characters.next().unwrap_or('.');
        match (Self::of_character(first), word.parse()) {
            (symbol, _) if characters.as_str().is_empty() => symbol,
            (Self::Number(_), Ok(number)) => Self::Number(number),
            (blank @ Self::Blank(_), _) if word == "-1" || characters.all(|c| c == first) => blank,
            _ => Self::Stray(word.chars().find(|c| !c.is_ascii_digit()).unwrap_or(first)),
        }
    }

    /// Whether this is a digit in every alphabet that has it.
    pub fn is_clue(self) -> bool {
        matches!(self, Self::Number(1..) | Self::Letter(_)) && !self.is_cross()
    }

    pub fn is_pencil(self) -> bool {
        matches!(self, Self::Marks(_) | Self::Entry(_))
    }

    pub fn is_cross(self) -> bool {
        matches!(self, Self::Letter(b'X' | b'x'))
    }

    /// The side of the smallest grid that can hold this, in any alphabet.
    pub fn least_side(self) -> usize {
        match self {
            Self::Number(number) => number as usize,
            Self::Letter(b'@') => 36,
            Self::Letter(letter) if self.is_clue() => usize::from(letter & 0x1f),
            _ => 0,
        }
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Blank(character) | Self::Stray(character) => character.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Entry(digit) => write!(f, "u{digit}"),
            Self::Marks(bits) => {
                (1..=9).filter(|d| bits >> (d - 1) & 1 == 1).try_for_each(|d| d.fmt(f))
            }
            Self::Letter(letter) => char::from(letter).fmt(f),
        }
    }
}
