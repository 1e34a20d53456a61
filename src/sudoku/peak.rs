//! The step that gives an explanation its Sudoku Explainer rating.

use std::fmt::{self, Display};

use csp_strategies::{Deduction, Ladder, Se, Strategy};
use serde::ser::{Serialize, SerializeMap, Serializer};

/// The first of the highest-rated steps.
pub struct Peak<'a> {
    index: usize,
    se: Se,
    strategy: &'a Strategy,
    claim: Claim,
}

/// What the step's rating says of the puzzle's.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Claim {
    Equal,
    LowerBound,
    /// With rungs left out, a step may be harder than the puzzle needs.
    Nothing,
}

impl<'a> Peak<'a> {
    /// The peak of `steps`, which follow the SE ladder or a part of it.
    pub fn of(steps: &'a [Deduction], ladder: &Ladder, is_solved: bool) -> Option<Self> {
        let is_whole = *ladder == Ladder::se();
        // A guess has no rating, and what follows it says nothing of the puzzle.
        let guess = steps.iter().position(|step| step.se().is_none());
        let counted = &steps[..guess.filter(|_| is_whole).unwrap_or(steps.len())];
        let rated = counted.iter().enumerate().filter_map(|(at, step)| Some((at, step.se()?)));
        let (index, se) = rated.rev().max_by_key(|&(_, se)| se)?;
        let claim = match is_whole {
            true if is_solved && guess.is_none() => Claim::Equal,
            true => Claim::LowerBound,
            false => Claim::Nothing,
        };
        Some(Self { index, se, strategy: steps[index].strategy(), claim })
    }
}

impl Display for Peak<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (se, number, title) = (self.se, self.index + 1, self.strategy.title());
        match self.claim {
            Claim::Equal => write!(f, "SE {se}, from step {number}: {title}"),
            Claim::LowerBound => write!(f, "SE {se} or more, from step {number}: {title}"),
            Claim::Nothing => {
                write!(f, "With only these strategies, step {number} is hardest, at {se}: {title}")
            }
        }
    }
}

impl Serialize for Peak<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        if self.claim != Claim::Nothing {
            map.serialize_entry("se", &f64::from(self.se))?;
            map.serialize_entry("se_capped", &(self.claim == Claim::LowerBound))?;
        }
        map.serialize_entry("se_step", &self.index)?;
        map.end()
    }
}
