//! The symbols that show a grid's digits.

use super::{Digit, Shape};

/// Whether letters are capitals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Case {
    /// `A`, `B`, `C`.
    Upper,
    /// `a`, `b`, `c`.
    Lower,
}

/// How digits are written. A grid too large for its alphabet is written in numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Alphabet {
    /// `1` to `9`, `A` to `Z`, then `@`: up to 36x36.
    FromOne(Case),
    /// `0` to `9`, then `A` to `Z`: up to 36x36.
    FromZero(Case),
    /// `A` to `Z`: up to 26x26.
    Letters(Case),
    /// Numbers from 1, with spaces between them.
    Numbers,
}

impl Default for Alphabet {
    fn default() -> Self {
        Self::FromOne(Case::Upper)
    }
}

impl Alphabet {
    /// The symbol that shows `digit` in a grid of `shape`.
    pub fn symbol(self, digit: Digit, shape: Shape) -> String {
        match self.characters(shape).and_then(|characters| characters.get(digit.index())) {
            Some(&character) => char::from(character).into(),
            None => digit.to_string(),
        }
    }

    /// The character of each digit, unless grids of `shape` are written in numbers.
    #[inline]
    pub(super) fn characters(self, shape: Shape) -> Option<&'static [u8]> {
        let all: &[u8] = match self {
            Self::FromOne(Case::Upper) => b"123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ@",
            Self::FromOne(Case::Lower) => b"123456789abcdefghijklmnopqrstuvwxyz@",
            Self::FromZero(Case::Upper) => b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ",
            Self::FromZero(Case::Lower) => b"0123456789abcdefghijklmnopqrstuvwxyz",
            Self::Letters(Case::Upper) => b"ABCDEFGHIJKLMNOPQRSTUVWXYZ",
            Self::Letters(Case::Lower) => b"abcdefghijklmnopqrstuvwxyz",
            Self::Numbers => b"",
        };
        all.get(..shape.side())
    }

    pub(super) fn in_case(self, case: Case) -> Self {
        match self {
            Self::FromOne(_) => Self::FromOne(case),
            Self::FromZero(_) => Self::FromZero(case),
            Self::Letters(_) => Self::Letters(case),
            Self::Numbers => Self::Numbers,
        }
    }

    /// The first and last symbols, as in `1 to G`.
    pub(super) fn range(self, shape: Shape) -> String {
        let symbols: Vec<_> = shape.digits().iter().map(|d| self.symbol(d, shape)).collect();
        format!("{} to {}", symbols[0], symbols[shape.side() - 1])
    }
}
