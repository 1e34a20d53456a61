//! Depth-first search, and the parts that it shares with CDCL: the space, branching, restart
//! schedules and branch and bound.

mod branching;
mod costs;
mod depth_first;
mod hint;
mod objective;
mod parallel;
mod path;
mod restarts;
mod space;
mod tournament;
mod values;

pub(crate) use branching::Brancher;
pub(crate) use costs::Costs;
pub(crate) use depth_first::DepthFirstSearch;
pub(crate) use hint::Hint;
pub(crate) use objective::{Objective, Sense};
pub(crate) use parallel::in_parallel;
use path::{Cube, GuidingPath};
pub(crate) use restarts::RestartSchedule;
pub(crate) use space::{Problem, Space, State};
use tournament::Tournaments;

use crate::observer::Observer;

/// A complete search, which can pause after any step.
pub(crate) trait CompleteSearch: Send {
    fn space(&self) -> &Space;

    /// Does one step's work, and returns the new state.
    fn step(&mut self, observer: &mut Observer<'_>) -> State;

    /// Imports another search's solution, as each variable's value. The search must go on to beat
    /// it if there is an objective, and otherwise need not find it again.
    fn import_solution(&mut self, values: &[i64], observer: &mut Observer<'_>);

    /// The logarithm of how many conflicts of depth-first search one of its own saves.
    fn saving(&self) -> f32 {
        0.0
    }

    /// Steps until there is something to report, or it has [spent](crate::budget::Budget::spent)
    /// this much.
    fn run_until(&mut self, spent: u64, observer: &mut Observer<'_>) -> State {
        loop {
            let state = self.step(observer);
            if !state.is_busy() || self.space().budget.spent() >= spent {
                return state;
            }
        }
    }
}
