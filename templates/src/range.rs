//! Ranges of Sudoku Explainer ratings, and whether a board is in one.

use std::fmt;
use std::str::FromStr;

use csp::Deadline;
use csp_puzzles::sudoku::{Grid, Position};
use csp_strategies::{Difficulty, Ladder, Rater, Se, SeRating};

use crate::Board;

/// From here up, the size of a pattern or chain can add any number of tenths to its rating.
const GAPLESS: Se = Se::from_tenths(40);
/// A chain would need millions of links to be rated so.
const BEYOND_CHAINS: Se = Se::from_tenths(150);
/// Where nested chains begin. An exact rating can then take minutes, which an open end can spare.
const NESTED: Se = Se::from_tenths(95);
const TOP: Se = Se::from_tenths(u8::MAX);

/// The Sudoku Explainer ratings from one to another, both included.
///
/// It parses from `7.0-7.4`, `7.2`, `8.5-` and `-3.0`.
///
/// ```
/// use csp_templates::{Request, SeRange};
///
/// let range: SeRange = "4.2-4.4".parse()?;
/// let board = Request::new().se(range).generate(1)?.next().unwrap()?;
/// assert!(range.contains(board.se().unwrap().se));
/// assert_eq!(SeRange::level(7), Some("7.0-7.9".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SeRange {
    pub(crate) least: Se,
    pub(crate) most: Se,
}

/// Text that is not a range of ratings.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseSeRangeError {
    /// It has none of the forms.
    #[error("expected a rating or a range, such as 7.2, 7.0-7.4, 8.5- or -3.0")]
    Unreadable,
    /// The higher rating comes first.
    #[error("the range is reversed: the lower rating comes first")]
    Reversed,
}

/// How far a puzzle is outside a range, which for a rating is in tenths. For one that is too high,
/// that is a lower bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Miss {
    Below(u8),
    Above(u8),
    /// Time ran out, or the ladder did.
    Unknown,
}

impl SeRange {
    /// From `least` to `most`, unless that is backwards.
    pub fn new(least: Se, most: Se) -> Option<Self> {
        (least <= most).then_some(Self { least, most })
    }

    /// From `least` up.
    pub fn at_least(least: Se) -> Self {
        Self { least, most: TOP }
    }

    /// The ratings of a [level](Se::level), if it is from 1 to 9.
    pub fn level(level: u8) -> Option<Self> {
        match level {
            1..9 => Some(Self::tenths(level * 10, level * 10 + 9)),
            9 => Some(Self::at_least(Se::from_tenths(90))),
            _ => None,
        }
    }

    /// Whether `se` is in the range.
    pub fn contains(self, se: Se) -> bool {
        (self.least..=self.most).contains(&se)
    }

    const fn tenths(least: u8, most: u8) -> Self {
        Self { least: Se::from_tenths(least), most: Se::from_tenths(most) }
    }

    /// The ratings that a puzzle of `difficulty` can have.
    pub(crate) fn of(difficulty: Difficulty) -> Self {
        match difficulty {
            // From a full house to a naked single.
            Difficulty::Easy => Self::tenths(10, 23),
            // From a hidden single to a hidden quad.
            Difficulty::Medium => Self::tenths(12, 54),
            // Every step below an X-wing is among the basics.
            Difficulty::Hard => Self::tenths(32, u8::MAX),
        }
    }

    /// The ratings that are in both, if a step can have any of them.
    pub(crate) fn meet(self, other: Self) -> Option<Self> {
        let both = Self::new(self.least.max(other.least), self.most.min(other.most));
        both.filter(|both| both.has_step())
    }

    /// Whether a step can have one of these ratings.
    pub(crate) fn has_step(self) -> bool {
        let ladder = Ladder::se();
        let mut rungs = ladder.strategies().iter().filter_map(|strategy| strategy.se());
        self.most >= GAPLESS && self.least < BEYOND_CHAINS || rungs.any(|se| self.contains(se))
    }

    /// `board` with its rating, if that is in the range.
    pub(crate) fn admit(self, board: Board, deadline: &Deadline) -> Result<Board, Miss> {
        let above = self.most.tenths().checked_add(1).map(Se::from_tenths);
        let ceiling = above.unwrap_or(self.least.max(NESTED));
        let rating = rate(&board.puzzle, ceiling, deadline).ok_or(Miss::Unknown)?;
        if rating.se > self.most {
            Err(Miss::Above(rating.se.tenths() - self.most.tenths()))
        } else if rating.is_lower_bound && rating.se < ceiling {
            Err(Miss::Unknown)
        } else if rating.se < self.least {
            Err(Miss::Below(self.least.tenths() - rating.se.tenths()))
        } else {
            Ok(board.with_se(rating))
        }
    }

    /// Whether `puzzle` is known to rate in the range or above it.
    pub(crate) fn is_reached_by(self, puzzle: &Grid, deadline: &Deadline) -> bool {
        rate(puzzle, self.least, deadline).is_some_and(|rating| rating.se >= self.least)
    }
}

fn rate(puzzle: &Grid, ceiling: Se, deadline: &Deadline) -> Option<SeRating> {
    if deadline.has_passed() {
        return None;
    }
    let rater = Rater::new().deadline(deadline);
    rater.se_up_to(&Position::new(puzzle), ceiling).ok()
}

impl FromStr for SeRange {
    type Err = ParseSeRangeError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (least, most) = ends(text, Se::default(), TOP).ok_or(ParseSeRangeError::Unreadable)?;
        Self::new(least, most).ok_or(ParseSeRangeError::Reversed)
    }
}

/// The ends of a range that is written `a-b`, `a-`, `-b` or `a`. An open one is `bottom` or `top`.
pub(crate) fn ends<T: FromStr>(text: &str, bottom: T, top: T) -> Option<(T, T)> {
    let (least, most) = text.split_once('-').unwrap_or((text, text));
    let end = |end: &str, open| match end.trim() {
        "" if !matches!(text.trim(), "" | "-") => Some(open),
        end => end.parse().ok(),
    };
    end(least, bottom).zip(end(most, top))
}

/// In words, such as `7.0 to 7.4` or `9.0 or more`.
impl fmt::Display for SeRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self { least, most } if least == most => write!(f, "{least}"),
            Self { least, most: TOP } => write!(f, "{least} or more"),
            Self { least, most } if least == Se::default() => write!(f, "{most} or less"),
            Self { least, most } => write!(f, "{least} to {most}"),
        }
    }
}
