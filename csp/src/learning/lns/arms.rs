//! Chooses the kind of each neighbourhood by its improvements for its work, as a bandit does.
//!
//! As in CP-SAT, each kind grows when it is searched to the end, and shrinks when it is not.

use super::neighbourhood::Kind;

/// The work of a round with the linear relaxation counts this many times, as that seldom pays.
const RELAXED_HANDICAP: f32 = 2.0;
/// What a neighbourhood's size is multiplied or divided by.
const GROWTH: f32 = 1.15;
/// What each round multiplies the record of earlier ones by.
const DECAY: f32 = 0.99;

#[derive(Clone, Copy)]
pub(super) struct Arm {
    /// None for feasibility jump, which chooses its own moves.
    pub kind: Option<Kind>,
    pub uses_relaxation: bool,
    /// The share of the variables that it frees.
    pub size: f32,
    work: f32,
    improvements: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ending {
    Improved,
    /// It found a solution that is no better.
    Moved,
    Exhausted,
    OutOfConflicts,
}

pub(super) struct Arms(Vec<Arm>);

impl Arms {
    pub fn new() -> Self {
        let plain = Kind::PLAIN.map(|kind| (Some(kind), false));
        let linear = [(Some(Kind::Relaxed), true), (Some(Kind::Connected), true), (None, false)];
        let arm = |(kind, uses_relaxation)| Arm {
            kind,
            uses_relaxation,
            size: 0.1,
            work: 0.0,
            improvements: 0.0,
        };
        Self(plain.into_iter().chain(linear).map(arm).collect())
    }

    /// The next to try, with its index.
    pub fn choose(&self) -> (usize, Arm) {
        let cost = |index: &usize| self.0[*index].work / (1.0 + self.0[*index].improvements);
        let index = (0..self.0.len()).min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or(0);
        (index, self.0[index])
    }

    pub fn charge(&mut self, index: usize, work: u64) {
        let arm = &mut self.0[index];
        arm.work += (work + 1) as f32 * if arm.uses_relaxation { RELAXED_HANDICAP } else { 1.0 };
    }

    pub fn record(&mut self, index: usize, ending: Ending) {
        for arm in &mut self.0 {
            (arm.work, arm.improvements) = (arm.work * DECAY, arm.improvements * DECAY);
        }
        let arm = &mut self.0[index];
        match ending {
            Ending::Improved => arm.improvements += 1.0,
            Ending::Moved => {}
            Ending::Exhausted => arm.size = (arm.size * GROWTH).min(1.0),
            Ending::OutOfConflicts => arm.size = (arm.size / GROWTH).max(0.001),
        }
    }
}
