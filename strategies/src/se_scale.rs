//! The Sudoku Explainer scale: its ratings, and the order of its strategies.

use std::fmt;
use std::str::FromStr;

use csp_puzzles::sudoku::Shape;

/// A rating on the Sudoku Explainer scale, in tenths. It shows and parses as `7.2`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Se(u8);

/// Text that is not a rating.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a rating from 0 to 25.5 with at most one decimal, such as 7.2")]
#[non_exhaustive]
pub struct ParseSeError;

impl Se {
    /// The rating of so many tenths.
    pub const fn from_tenths(tenths: u8) -> Self {
        Self(tenths)
    }

    /// Ten times the rating.
    pub const fn tenths(self) -> u8 {
        self.0
    }

    /// The whole part, up to 9.
    pub fn level(self) -> u8 {
        (self.0 / 10).min(9)
    }

    /// The first rung that is slow in a grid of `shape`, as a ceiling for
    /// [`Rater::se_up_to`](crate::Rater::se_up_to). Unlike a time, it gives the same result everywhere.
    pub fn quick_ceiling(shape: Shape) -> Self {
        Self(match shape.side() {
            ..=9 => 95,
            10..=16 => 90,
            17..=25 => 85,
            _ => 65,
        })
    }
}

impl From<Se> for f64 {
    fn from(se: Se) -> Self {
        Self::from(se.0) / 10.0
    }
}

impl fmt::Display for Se {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}.{}", self.0 / 10, self.0 % 10))
    }
}

impl FromStr for Se {
    type Err = ParseSeError;

    fn from_str(text: &str) -> Result<Self, ParseSeError> {
        parse_tenths(text).map(Self).ok_or(ParseSeError)
    }
}

/// Ten times a plain number with at most one decimal.
pub(crate) fn parse_tenths<T: FromStr>(text: &str) -> Option<T> {
    let (whole, tenth) = text.split_once('.').unwrap_or((text, "0"));
    let is_plain = tenth.len() == 1 && whole.starts_with(|first: char| first.is_ascii_digit());
    format!("{whole}{tenth}").parse().ok().filter(|_| is_plain)
}

/// Each strategy of the ladder, in order, with the least rating that a step of it has.
#[rustfmt::skip]
pub(crate) const RUNGS: &[(&str, u8)] = &[
    ("full_house", 10), ("hidden_single_box", 12), ("hidden_single_col", 15),
    ("hidden_single_row", 15), ("hidden_single_diagonal", 15),
    ("direct_pointing", 17), ("direct_claiming", 19), ("direct_hidden_pair", 20),
    ("naked_single", 23), ("direct_hidden_triple", 25),
    ("locked_pointing", 26), ("locked_claiming", 28),
    ("naked_pair", 30), ("x_wing_col", 32), ("x_wing_row", 32), ("hidden_pair", 34),
    ("naked_triple", 36), ("swordfish_col", 38), ("swordfish_row", 38), ("hidden_triple", 40),
    ("two_strong_links", 40), ("xy_wing", 42), ("xyz_wing", 44), ("unique_loop", 45),
    ("naked_quad", 50), ("jellyfish_col", 52), ("jellyfish_row", 52), ("hidden_quad", 54),
    ("three_strong_links", 54), ("wxyz_wing", 55),
    ("bug", 56), ("bug_type2", 57), ("bug_type4", 57), ("bug_type3", 58),
    ("four_strong_links", 58), ("vwxyz_wing", 62), ("aligned_pair_exclusion", 62),
    ("uvwxyz_wing", 66), ("chain_or_cycle", 65), ("tuvwxyz_wing", 75),
    ("aligned_triple_exclusion", 75), ("nishio", 75), ("multiple_chains", 80),
    ("dynamic_chains", 85), ("dynamic_chains_plus", 90),
    ("nested_chains_1", 95), ("nested_chains_2", 100), ("nested_chains_3", 105),
    ("nested_chains_4", 105), ("nested_chains_5", 105), ("nested_chains_6", 105),
];

/// The least rating of a step of the built-in strategy with this name, if it is on the ladder.
pub(crate) fn base(name: &str) -> Option<Se> {
    RUNGS.iter().find(|rung| rung.0 == name).map(|rung| Se(rung.1))
}
