//! The best bound of any worker, and what follows from it: a proof, the gap limit, and the report of
//! progress.

use super::Portfolio;
use crate::progress::Callback;
use crate::search::State;
use crate::{Limit, Progress, Stats};

/// A better bound stops the threads only if it closes one part in so many of the gap.
const LEAST_STEP: i64 = 16;

impl Portfolio {
    /// No solution has a better objective than this.
    pub fn bound(&self) -> Option<i64> {
        self.setup.problem.objective.as_ref().map(|objective| objective.proved())
    }

    /// Takes the best of the workers' bounds. `finder` is the one that has just found a solution.
    pub(super) fn update_bound(&mut self, finder: Option<usize>) {
        let Some(objective) = &mut self.setup.problem.objective else { return };
        let (before, mut prover) = (objective.least_cost(), self.finder);
        for (number, worker) in self.workers.iter().enumerate() {
            if objective.raise_least_cost(worker.least_cost()) {
                prover = number;
            }
        }
        if let Some(best) = objective.best_cost().filter(|_| self.end == Some(State::Exhausted)) {
            objective.raise_least_cost(best);
        }

        let (least, best) = (objective.least_cost(), objective.best_cost());
        let step = best.map_or(least.abs() / LEAST_STEP, |best| best - least) / LEAST_STEP;
        self.shared.wanted_bound = least + step.max(1);
        if let Some(best) = best {
            let allowed = self.setup.options.gap_limit * best.abs().max(1) as f64;
            let enough = best.saturating_sub(allowed.max(0.0) as i64);
            self.shared.wanted_bound = self.shared.wanted_bound.min(enough);
            if least >= enough {
                let is_proved = least == best;
                self.end.get_or_insert(if is_proved {
                    State::Exhausted
                } else {
                    State::Stopped(Limit::Gap)
                });
            }
        }
        let (bound, objective) = (objective.proved(), objective.best());
        if let Some(Callback(call)) = &self.setup.options.on_progress
            && let Some(number) = finder.or((least > before).then_some(prover))
        {
            let stats = Stats { elapsed: self.start.elapsed(), ..self.stats() };
            call(Progress { objective, bound, source: self.workers[number].role.name(), stats });
        }
    }
}
