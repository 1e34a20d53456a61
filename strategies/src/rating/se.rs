//! A puzzle's Sudoku Explainer rating: the hardest step on the easiest path.

use crate::se_scale::RUNGS;
use crate::{Error, Ladder, Se, Steps, Strategy};

/// A position on the Sudoku Explainer scale.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SeRating {
    /// The highest rating of any step of [`Ladder::se`]. A full grid has 0.
    pub se: Se,
    /// Whether the solution was not reached, so that the true rating may be higher.
    pub is_lower_bound: bool,
    /// The strategy of the first step that is rated so, if there was one.
    pub hardest: Option<Strategy>,
}

impl SeRating {
    /// The [level](Se::level), unless the rating is a bound that leaves it open.
    pub fn level(&self) -> Option<u8> {
        Some(self.se.level()).filter(|&level| level == 9 || !self.is_lower_bound)
    }
}

/// The rating of a naked single.
const NAKED_SINGLE: Se = Se::from_tenths(23);

/// The least that a step can rate if the first `passed` rungs have none.
fn least_above(passed: usize) -> Se {
    let rest = &RUNGS[passed.min(RUNGS.len() - 1)..];
    Se::from_tenths(rest.iter().map(|rung| rung.1).min().unwrap_or(0))
}

/// Whether the rung with this `least` rating is a direct strategy whose indirect form cannot raise
/// `so_far`. That form and a single then do the same.
fn is_shortcut(least: u8, so_far: Se) -> bool {
    matches!((least, so_far.tenths()), (17, 26..) | (19, 28..) | (20, 34..) | (25, 40..))
}

/// Takes steps from where `steps` are until the rating is known, or known to reach `ceiling`.
pub(super) fn rate(mut steps: Steps, ceiling: Option<Se>) -> Result<SeRating, Error> {
    let (ladder, mut rating, mut passed) = (Ladder::se(), SeRating::default(), 0);
    let is_enough =
        |se: Se, passed| ceiling.is_some_and(|ceiling| se.max(least_above(passed)) >= ceiling);
    while !steps.is_solved() && passed < RUNGS.len() && !is_enough(rating.se, passed) {
        let (strategy, least) = (&ladder.strategies()[passed], RUNGS[passed].1);
        let step = match is_shortcut(least, rating.se) {
            true => None,
            false => match steps.step_with(strategy) {
                Err(Error::OutOfTime) => break,
                step => step?,
            },
        };
        let Some(step) = step else {
            passed += 1;
            continue;
        };
        passed = 0;
        if Se::from_tenths(least + step.increment) > rating.se {
            (rating.se, rating.hardest) =
                (Se::from_tenths(least + step.increment), Some(step.strategy));
        }
        // Their order cannot matter once none of them can raise the rating.
        if rating.se >= NAKED_SINGLE {
            steps.skip_naked_singles();
        }
    }
    rating.is_lower_bound = !steps.is_solved();
    if rating.is_lower_bound && least_above(passed) > rating.se {
        (rating.se, rating.hardest) = (least_above(passed), None);
    }
    Ok(rating)
}
