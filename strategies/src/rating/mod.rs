//! How hard a puzzle is, on several scales.

mod difficulty;
mod effort;
mod grader;
mod minutes;
mod se;
mod solving_time;

use std::time::Duration;

use csp::Deadline;
use csp_puzzles::sudoku::{Backtracks, Position, Variant};
pub use difficulty::Difficulty;
pub use grader::Grader;
pub use minutes::{Minutes, ParseMinutesError};
pub use se::SeRating;

use crate::{Detail, Error, Explainer, Ladder, Se, Steps, Strategy};

/// The score of a full house, and of a naked single.
const SINGLE: u32 = 4;

/// A position on every scale.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rating {
    /// See [`Rater::difficulty`].
    pub difficulty: Difficulty,
    /// See [`Rater::minutes`].
    pub minutes: Minutes,
    /// See [`Rater::backtracks`].
    pub backtracks: Backtracks,
    /// See [`Rater::effort`].
    pub effort: f64,
    /// See [`Rater::score`].
    pub score: Score,
    /// See [`Rater::se`].
    pub se: SeRating,
}

/// What the steps of HoDoKu's ladder add up to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Score {
    /// The sum of the steps' [scores](Strategy::score), as in HoDoKu.
    pub total: u64,
    /// The strategy with the highest score, and of those the last on the ladder. It may be
    /// [`Strategy::GUESS`]. A full grid has none.
    pub hardest: Option<Strategy>,
}

/// Rates what is left to do in a position. The same position always gets the same rating.
///
/// The puzzle must have exactly one solution, and the position must be true to it. A
/// [custom](Variant::Custom) puzzle has only a [difficulty](Self::difficulty) and
/// [minutes](Self::minutes).
///
/// ```
/// use csp_puzzles::sudoku::{Position, ReadOptions};
/// use csp_strategies::{Difficulty, Rater};
///
/// let puzzle = ReadOptions::new().read(&b"1....4....2.3..4"[..]).next().unwrap()?.puzzle?;
/// let rating = Rater::new().rate(&Position::new(&puzzle.grid))?;
/// assert_eq!((rating.difficulty, rating.score.total), (Difficulty::Easy, 44));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Rater {
    explainer: Explainer,
}

impl Default for Rater {
    fn default() -> Self {
        Self { explainer: Explainer::new().detail(Detail::Bare).ladder(Ladder::hodoku()) }
    }
}

impl Rater {
    /// A rater with no time limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// Limits the time for each call.
    pub fn time_limit(self, time: Duration) -> Self {
        Self { explainer: self.explainer.time_limit(time) }
    }

    /// Ends every call once `deadline` has passed.
    pub fn deadline(self, deadline: &Deadline) -> Self {
        Self { explainer: self.explainer.deadline(deadline) }
    }

    /// Every scale at once. If time runs out on the last, [`Rating::se`], that is a lower bound.
    pub fn rate(&self, position: &Position) -> Result<Rating, Error> {
        self.rate_with(position, None)
    }

    /// As [`Self::rate`], but the last scale is that of [`Self::se_up_to`].
    pub fn rate_up_to(&self, position: &Position, ceiling: Se) -> Result<Rating, Error> {
        self.rate_with(position, Some(ceiling))
    }

    /// The steps from `position`, for a scale that knows no clues.
    fn plain_steps(&self, position: &Position) -> Result<Steps, Error> {
        match position.layout().variant() {
            Variant::Custom => Err(Error::NoSuchScale),
            _ => self.explainer.steps(position),
        }
    }

    fn rate_with(&self, position: &Position, ceiling: Option<Se>) -> Result<Rating, Error> {
        let steps = self.plain_steps(position)?;
        Ok(Rating {
            difficulty: Difficulty::at(position, steps.deadline())?,
            minutes: solving_time::predict(steps.on(Ladder::default()), Minutes::MAX)?,
            backtracks: Backtracks::of(position.grid(), Backtracks::CAP),
            effort: effort::mean(steps.on(effort::ladder()))?,
            score: score(steps.on(Ladder::hodoku()))?,
            se: se::rate(steps, ceiling)?,
        })
    }

    /// Whether naked singles finish it, or the basics, or neither.
    pub fn difficulty(&self, position: &Position) -> Result<Difficulty, Error> {
        Difficulty::at(position, self.explainer.steps(position)?.deadline())
    }

    /// The time that a practised player is predicted to take. The model is fitted to classic 9x9
    /// puzzles that seldom need more than the basics, and is extrapolated to all others.
    pub fn minutes(&self, position: &Position) -> Result<Minutes, Error> {
        self.minutes_up_to(position, Minutes::MAX)
    }

    /// As [`Self::minutes`], but stops with a lower bound as soon as that is above `ceiling`.
    pub fn minutes_up_to(&self, position: &Position, ceiling: Minutes) -> Result<Minutes, Error> {
        solving_time::predict(self.explainer.steps(position)?, ceiling)
    }

    /// The backtrack count of the givens and entries, up to [`Backtracks::CAP`].
    pub fn backtracks(&self, position: &Position) -> Result<Backtracks, Error> {
        self.plain_steps(position).map(|_| Backtracks::of(position.grid(), Backtracks::CAP))
    }

    /// RateMySudoku's mean effort for each candidate removed, from 4 up. A full grid has 0.
    ///
    /// Each step is the first instance of the cheapest technique. Cells are scanned in reading
    /// order. Houses are scanned as rows, columns, boxes and diagonals, each with its digits
    /// upward.
    pub fn effort(&self, position: &Position) -> Result<f64, Error> {
        effort::mean(self.plain_steps(position)?.on(effort::ladder()))
    }

    /// HoDoKu's sum of step scores, and the hardest strategy among the steps.
    pub fn score(&self, position: &Position) -> Result<Score, Error> {
        score(self.plain_steps(position)?)
    }

    /// The Sudoku Explainer rating. Where time or the ladder runs out, it is a lower bound.
    ///
    /// Puzzles up to 9.3 take milliseconds, but the hardest known take minutes.
    pub fn se(&self, position: &Position) -> Result<SeRating, Error> {
        se::rate(self.plain_steps(position)?, None)
    }

    /// As [`Self::se`], but stops with a lower bound as soon as that reaches `ceiling`.
    pub fn se_up_to(&self, position: &Position, ceiling: Se) -> Result<SeRating, Error> {
        se::rate(self.plain_steps(position)?, Some(ceiling))
    }
}

fn score(mut steps: Steps) -> Result<Score, Error> {
    let ladder = Ladder::hodoku();
    let rung = |strategy: &Strategy| ladder.strategies().iter().position(|own| own == strategy);
    let mut score = Score { total: 0, hardest: None };
    while let Some(step) = steps.next() {
        let strategy = step?.strategy;
        score.total += u64::from(strategy.score());
        // Full houses and naked singles come next and score alike, so their order cannot matter.
        if strategy.score() > SINGLE {
            score.total += u64::from(SINGLE) * steps.skip_naked_singles() as u64;
        }
        let is_harder = |hardest: &Strategy| {
            let by_score = strategy.score().cmp(&hardest.score());
            by_score.is_gt()
                || by_score.is_eq() && strategy != *hardest && rung(&strategy) > rung(hardest)
        };
        if score.hardest.as_ref().is_none_or(is_harder) {
            score.hardest = Some(strategy);
        }
    }
    Ok(score)
}
