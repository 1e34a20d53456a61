//! Belief propagation on an exact cover, with reinforcement (Braunstein and Zecchina, 2006).
//!
//! A literal's belief is its odds of being true: the product of a message from each of its groups,
//! and of a field that reinforces its last belief. On a tight problem the beliefs do not settle.
//! They wander from one near-cover to the next, and now and then fall into a true one. On a loose
//! problem they stay undecided, so the reinforcement rises until they choose.
//!
//! It uses only arithmetic that rounds in the same way on every platform.

use std::array;

use super::ExactCover;
use crate::random::Random;
use crate::store::Literal;

/// One number for each of several independent runs, which share vector instructions.
type Lanes = [f32; LANES];
const LANES: usize = 4;

/// How much a literal competes with itself in a group. Plain belief propagation has 0, and gets
/// stuck in contradictions. A literal is believed true at odds over 1, and cannot pass `1 / this`.
const SELF_WEIGHT: f32 = 0.14;
/// These keep the numbers within the normal range.
const LEAST_RIVALRY: f32 = 1e-7;
const MOST_RIVALRY: f32 = 1e9;
const LEAST_BELIEF: f32 = 1e-30;
/// Lower beliefs are reinforced no further.
const LEAST_REINFORCED: f32 = 0.05;
/// A run starts with each field at the eighth root of its belief: three square roots.
const MOST_ROOTS: u32 = 3;
/// After each so many steps, it takes one root fewer if most groups are undecided.
const STEPS_TO_DECIDE: u32 = 25;
/// The steps of a run, which ends as rounding errors add up, or sooner if it was made to decide.
const LONG_RUN: u32 = 2000;
const SHORT_RUN: u32 = 250;

pub(super) struct Messages {
    cover: ExactCover,
    random: Random,
    /// The steps of this run, and the square roots between a belief and its field.
    steps: u32,
    roots: u32,
    /// For each member of each group, the odds of the others. The message is the reciprocal.
    rivalries: Vec<Lanes>,
    /// For each literal.
    beliefs: Vec<Lanes>,
    fields: Vec<Lanes>,
}

#[inline(always)]
fn zip(a: Lanes, b: Lanes, combine: impl Fn(f32, f32) -> f32) -> Lanes {
    array::from_fn(|lane| combine(a[lane], b[lane]))
}

/// Unlike `f32::max`, this is one instruction.
#[inline(always)]
fn at_least(least: f32, value: f32) -> f32 {
    if value > least { value } else { least }
}

#[inline(always)]
fn at_most(most: f32, value: f32) -> f32 {
    if value < most { value } else { most }
}

impl Messages {
    pub fn new(cover: ExactCover, seed: u64) -> Self {
        let (steps, roots, rivalries, beliefs, fields) = Default::default();
        Self { cover, random: Random::new(seed), steps, roots, rivalries, beliefs, fields }
    }

    /// Starts a run from random beliefs.
    fn begin_run(&mut self) {
        (self.steps, self.roots) = (0, MOST_ROOTS);
        let odds = |_| array::from_fn(|_| 0.5 + self.random.below(1024) as f32 / 1024.0);
        self.beliefs = self.cover.literals.iter().map(odds).collect();
        self.fields = self.beliefs.clone();
        self.rivalries = vec![[1.0; LANES]; self.cover.members.len()];
    }

    /// The work units of one [`Self::step`].
    pub fn work(&self) -> u64 {
        1 + self.cover.members.len() as u64 / 14
    }

    /// Passes each message twice, and reinforces. If the beliefs then meet the cover, it returns
    /// each literal or its negation, whichever is true.
    pub fn step(&mut self) -> Option<Vec<Literal>> {
        let length = if self.roots == MOST_ROOTS { LONG_RUN } else { SHORT_RUN };
        if self.steps == 0 || self.steps >= length {
            self.begin_run();
        }
        self.steps += 1;
        self.sweep();
        self.sweep();
        if self.steps.is_multiple_of(STEPS_TO_DECIDE) && self.is_undecided() {
            self.roots = self.roots.saturating_sub(1);
        }
        self.reinforce();
        let is_true = |index: usize, lane: usize| self.beliefs[index][lane] > 1.0;
        let lane = (0..LANES).find(|&lane| self.cover.is_met_by(|index| is_true(index, lane)))?;
        let literals = self.cover.literals.iter().enumerate();
        Some(literals.map(|(index, &it)| if is_true(index, lane) { it } else { !it }).collect())
    }

    fn sweep(&mut self) {
        let (beliefs, mut start) = (&mut self.beliefs[..], 0);
        for &length in &self.cover.lengths {
            let members = &self.cover.members[start..start + length];
            let rivalries = &mut self.rivalries[start..start + length];
            start += length;
            // For a moment, each rivalry gives way to its member's odds without this group.
            let mut total = [LEAST_RIVALRY; LANES];
            for (&member, odds) in members.iter().zip(&mut *rivalries) {
                *odds = zip(beliefs[member as usize], *odds, |belief, rivalry| belief * rivalry);
                total = zip(total, *odds, |total, odds| total + odds);
            }
            for (&member, rivalry) in members.iter().zip(rivalries) {
                let odds = *rivalry;
                *rivalry = zip(total, odds, |total, odds| {
                    at_most(MOST_RIVALRY, total - (1.0 - SELF_WEIGHT) * odds)
                });
                beliefs[member as usize] =
                    zip(odds, *rivalry, |odds, rivalry| at_least(LEAST_BELIEF, odds / rivalry));
            }
        }
    }

    fn is_undecided(&self) -> bool {
        let is_true = |&&member: &&u32| self.beliefs[member as usize][0] > 1.0;
        2 * self.cover.members.iter().filter(is_true).count() < self.cover.lengths.len()
    }

    fn reinforce(&mut self) {
        for (belief, field) in self.beliefs.iter_mut().zip(&mut self.fields) {
            let unbiased = zip(*belief, *field, |belief, field| belief / field);
            *field = belief.map(|belief| at_least(LEAST_REINFORCED, belief));
            (0..self.roots).for_each(|_| *field = field.map(f32::sqrt));
            *belief = zip(unbiased, *field, |belief, field| belief * field);
        }
    }
}
