//! Applies techniques until none has an effect, and can take that back.

use std::rc::Rc;

use csp::Deadline;
use csp_puzzles::sudoku::{Candidate, Cell};

use super::candidates::Candidates;
use super::inference::{Inference, Memo, Struck};
use super::network::Network;
use super::proof::Proof;
use super::technique::Technique;
use crate::board::Cells;

/// An inference that had an effect.
#[derive(Clone)]
pub(super) struct Step {
    pub inference: Inference,
    pub struck: Struck,
    /// The proof of an [`Inference::Refuted`].
    pub lemma: Option<Rc<Proof>>,
}

/// Why candidates are impossible.
#[derive(Clone, Copy)]
pub(super) enum Conflict {
    /// The cell has none left.
    Emptied(Cell),
    Failed(Inference),
}

pub(super) struct Propagator<'n, const W: usize> {
    pub network: &'n Network<W>,
    pub candidates: Candidates<W>,
    pub trail: Vec<Step>,
    pub memo: Memo,
    /// The inferences tried so far.
    pub work: usize,
    deadline: &'n Deadline,
    /// For each technique, the cells that have changed since it was last tried.
    changed: [Cells<W>; Technique::ALL.len()],
    listed: Vec<Inference>,
}

impl<'n, const W: usize> Propagator<'n, W> {
    pub fn new(network: &'n Network<W>, candidates: Candidates<W>, deadline: &'n Deadline) -> Self {
        let changed = [network.geometry.all; Technique::ALL.len()];
        let (trail, listed, memo) = (Vec::with_capacity(128), Vec::new(), Memo::default());
        Self { network, candidates, trail, memo, work: 0, deadline, changed, listed }
    }

    /// Takes it that no technique has an effect on the candidates as they are.
    pub fn settle(&mut self) {
        self.changed.fill(Cells::EMPTY);
    }

    pub fn apply(&mut self, inference: Inference) -> Result<(), Conflict> {
        self.work += 1;
        let effect = inference.effect(self.network, &self.candidates, &mut self.memo);
        let struck = effect.ok_or(Conflict::Failed(inference))?;
        if struck.is_empty() {
            return Ok(());
        }
        let (mut cells, mut outcome) = (Cells::EMPTY, Ok(()));
        for &(cell, digits) in &struck {
            self.candidates.remove(cell, digits);
            cells.insert(cell);
            if self.candidates.get(cell).is_empty() {
                outcome = Err(Conflict::Emptied(cell));
            }
        }
        self.changed.iter_mut().for_each(|changed| *changed |= cells);
        self.trail.push(Step { inference, struck, lemma: None });
        outcome
    }

    /// Applies the techniques up to `hardest`, each only where the easier have run out. It stops
    /// early after about `most` steps, or when time is up.
    pub fn run(&mut self, hardest: Technique, most: usize) -> Result<(), Conflict> {
        let (start, mut listed) = (self.trail.len(), std::mem::take(&mut self.listed));
        let mut outcome = Ok(());
        while let Some(next) =
            self.changed[..=hardest as usize].iter().position(|it| !it.is_empty())
            && outcome.is_ok()
            && self.trail.len() - start < most
            && (next < Technique::Clue as usize || !self.deadline.has_passed())
        {
            listed.clear();
            let changed = std::mem::take(&mut self.changed[next]);
            Technique::ALL[next].list(self.network, &self.candidates, changed, &mut listed);
            outcome = listed.iter().try_for_each(|&inference| self.apply(inference));
        }
        self.listed = listed;
        outcome
    }

    /// Takes `candidate` to be true, and [runs](Self::run).
    pub fn assume(
        &mut self,
        candidate: Candidate,
        hardest: Technique,
        most: usize,
    ) -> Result<(), Conflict> {
        self.apply(Inference::Assumed(candidate))?;
        self.run(hardest, most)
    }

    /// Takes back all but the first `kept` steps, after which the candidates were settled.
    pub fn undo(&mut self, kept: usize) {
        for step in self.trail.drain(kept..) {
            step.struck.iter().for_each(|&(cell, digits)| self.candidates.restore(cell, digits));
        }
        self.settle();
    }

    /// The candidates of the cells that have from two to `most`, those with the fewest first.
    pub fn assumptions(&self, most: usize) -> Vec<Candidate> {
        let count = |cell| self.candidates.get(cell).len();
        let open = self.network.geometry.cells(self.candidates.open());
        let mut cells = Vec::from_iter(open.filter(|&cell| count(cell) <= most));
        cells.sort_by_key(|&cell| count(cell));
        let of_cell =
            |cell| self.candidates.get(cell).iter().map(move |digit| Candidate { cell, digit });
        cells.into_iter().flat_map(of_cell).collect()
    }
}
