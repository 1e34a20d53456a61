//! A contradiction, cut down to the steps that it needs.
//!
//! The trail is read backwards. Each step that is needed is tried again with the candidates that
//! earlier steps struck put back, the latest first. Those that it cannot do without are needed too.

use csp_puzzles::sudoku::{Candidate, Cell, DigitSet};

use super::candidates::Candidates;
use super::inference::{Inference, Struck};
use super::propagator::{Conflict, Propagator, Step};

pub(super) struct Proof {
    pub assumed: Candidate,
    /// Each strikes only what a later one needs.
    pub steps: Vec<Step>,
    pub conflict: Conflict,
    /// What must have been struck before the assumption, under an outer one.
    antecedents: Struck,
}

impl Proof {
    /// The proof of `conflict`, which the steps from `start` on reached from `assumed`.
    pub fn new<const W: usize>(
        propagator: &mut Propagator<'_, W>,
        (assumed, start): (Candidate, usize),
        conflict: Conflict,
    ) -> Self {
        let cells = propagator.network.geometry.layout.cells();
        let mut analysis = Analysis {
            candidates: propagator.candidates.clone(),
            needed: vec![DigitSet::EMPTY; cells.len()],
        };
        match conflict {
            Conflict::Emptied(cell) => {
                let struck = propagator.trail.iter().flat_map(|step| &step.struck);
                analysis.need(struck.filter(|struck| struck.0 == cell));
            }
            Conflict::Failed(inference) => {
                analysis.justify(propagator, propagator.trail.len(), inference, None);
            }
        }
        let mut steps = Vec::new();
        for place in (start..propagator.trail.len()).rev() {
            let mut step = propagator.trail[place].clone();
            step.struck.retain(|(cell, digits)| {
                analysis.candidates.restore(*cell, *digits);
                *digits &= analysis.needed[cell.index()];
                analysis.needed[cell.index()] -= *digits;
                !digits.is_empty()
            });
            match &step.lemma {
                _ if step.struck.is_empty() => continue,
                Some(lemma) => analysis.need(&lemma.antecedents),
                None => analysis.justify(propagator, place, step.inference, Some(&step.struck)),
            }
            steps.push(step);
        }
        steps.reverse();
        let antecedents = cells.iter().copied().zip(analysis.needed);
        let antecedents = antecedents.filter(|(_, digits)| !digits.is_empty()).collect();
        Self { assumed, steps, conflict, antecedents }
    }

    /// How many steps it has, with those of its lemmas.
    pub fn len(&self) -> usize {
        let lemmas = self.steps.iter().filter_map(|step| step.lemma.as_ref());
        self.steps.len() + lemmas.map(|lemma| lemma.len()).sum::<usize>()
    }
}

struct Analysis<const W: usize> {
    /// As they were before the step in hand.
    candidates: Candidates<W>,
    /// For each cell, the struck digits that the steps after it need.
    needed: Vec<DigitSet>,
}

impl<const W: usize> Analysis<W> {
    fn need<'s>(&mut self, struck: impl IntoIterator<Item = &'s (Cell, DigitSet)>) {
        struck.into_iter().for_each(|&(cell, digits)| self.needed[cell.index()] |= digits);
    }

    /// Marks what `inference` needs of the steps before `place` to strike `wanted`, or to fail.
    fn justify(
        &mut self,
        propagator: &mut Propagator<'_, W>,
        place: usize,
        inference: Inference,
        wanted: Option<&Struck>,
    ) {
        let Propagator { network, trail, memo, work, .. } = propagator;
        let (scope, mut relaxed) = (inference.scope(network), self.candidates.clone());
        let mut can_spare = |cell: Cell, digits: DigitSet| {
            relaxed.restore(cell, digits);
            *work += 1;
            let holds = inference.effect(network, &relaxed, memo).is_none_or(|struck| {
                let is_struck = |&(cell, digits): &(Cell, DigitSet)| {
                    struck.iter().any(|it| it.0 == cell && digits.is_subset(it.1))
                };
                wanted.is_some_and(|wanted| wanted.iter().all(is_struck))
            });
            if !holds {
                relaxed.remove(cell, digits);
            }
            holds
        };
        let earlier = trail[..place].iter().rev().flat_map(|step| &step.struck);
        for &(cell, digits) in earlier.filter(|struck| scope.contains(struck.0)) {
            let digits = digits - self.needed[cell.index()];
            if !digits.is_empty() && !can_spare(cell, digits) {
                let is_needed =
                    |&digit: &_| digits.len() == 1 || !can_spare(cell, DigitSet::from(digit));
                self.needed[cell.index()] |= digits.iter().filter(is_needed).collect();
            }
        }
    }
}
