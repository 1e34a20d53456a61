//! Ranges of solving times, and whether a puzzle is in one.

use std::fmt;
use std::str::FromStr;

use csp::Deadline;
use csp_puzzles::sudoku::{Grid, Position};
use csp_strategies::{Minutes, Rater};

use crate::range::{Miss, ends};

/// The [solving times](Rater::minutes) from one to another, both included.
///
/// It parses from `5-8`, `20-` and `-3.5`. A whole number alone is the times that round to it.
///
/// ```
/// use csp_templates::{MinutesRange, Request};
///
/// let range: MinutesRange = "5-8".parse()?;
/// let board = Request::new().minutes(range).generate(1)?.next().unwrap()?;
/// assert!(range.contains(board.minutes()));
/// assert_eq!("6".parse::<MinutesRange>(), "5.5-6.4".parse());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MinutesRange {
    least: Minutes,
    pub(crate) most: Minutes,
}

/// Text that is not a range of times.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseMinutesRangeError {
    /// It has none of the forms.
    #[error("expected minutes or a range of them, such as 6, 5-8, 20- or -3.5")]
    Unreadable,
    /// The longer time comes first.
    #[error("the range is reversed: the shorter time comes first")]
    Reversed,
}

impl MinutesRange {
    /// Every time.
    pub const ANY: Self = Self::tenths(0, u32::MAX);

    /// From `least` to `most`, unless that is backwards.
    pub fn new(least: Minutes, most: Minutes) -> Option<Self> {
        (least <= most).then_some(Self { least, most })
    }

    /// Whether `minutes` is in the range.
    pub fn contains(self, minutes: Minutes) -> bool {
        (self.least..=self.most).contains(&minutes)
    }

    pub(crate) const fn tenths(least: u32, most: u32) -> Self {
        Self { least: Minutes::from_tenths(least), most: Minutes::from_tenths(most) }
    }

    /// Whether `puzzle` takes such a time. One that is too quick misses by its share of 250.
    pub(crate) fn check(self, puzzle: &Grid, deadline: &Deadline) -> Result<(), Miss> {
        let ceiling = if self.most == Minutes::MAX { self.least } else { self.most };
        let rater = Rater::new().deadline(deadline);
        let minutes = rater.minutes_up_to(&Position::new(puzzle), ceiling);
        match minutes.map_err(|_| Miss::Unknown)? {
            minutes if minutes > self.most => Err(Miss::Above(1)),
            minutes if minutes < self.least => {
                Err(Miss::Below(250 - (250.0 * f64::from(minutes) / f64::from(self.least)) as u8))
            }
            _ => Ok(()),
        }
    }

    /// Whether `puzzle` is known to take such a time or longer.
    pub(crate) fn is_reached_by(self, puzzle: &Grid, deadline: &Deadline) -> bool {
        Self { most: Minutes::MAX, ..self }.check(puzzle, deadline).is_ok()
    }
}

impl FromStr for MinutesRange {
    type Err = ParseMinutesRangeError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (least, most) = ends(text, Minutes::default(), Minutes::MAX)
            .ok_or(ParseMinutesRangeError::Unreadable)?;
        if !text.contains(['-', '.']) {
            let tenths = least.tenths();
            return Ok(Self::tenths(tenths.saturating_sub(5), tenths.saturating_add(4)));
        }
        Self::new(least, most).ok_or(ParseMinutesRangeError::Reversed)
    }
}

/// In words, such as `5.0 to 8.0 minutes` or `20.0 minutes or more`.
impl fmt::Display for MinutesRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self { least, most } if least == most => write!(f, "{least} minutes"),
            Self { least, most: Minutes::MAX } => write!(f, "{least} minutes or more"),
            Self { least, most } if least.tenths() == 0 => write!(f, "{most} minutes or less"),
            Self { least, most } => write!(f, "{least} to {most} minutes"),
        }
    }
}
