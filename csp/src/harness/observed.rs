//! An observer that rebuilds the domains from the events alone.

use crate::{Event, Relation, Step};

use super::problem::Problem;

pub struct Follower<'p> {
    problem: &'p Problem,
    /// The domains at each level.
    levels: Vec<Vec<Vec<i64>>>,
    pub solutions: Vec<Vec<i64>>,
    pub decisions: u64,
    pub backtracks: u64,
}

impl<'p> Follower<'p> {
    pub fn new(problem: &'p Problem) -> Self {
        let levels = vec![problem.domains.clone()];
        Self { problem, levels, solutions: Vec::new(), decisions: 0, backtracks: 0 }
    }

    pub fn follow(&mut self, event: Event) {
        let top = self.levels.last().unwrap().clone();
        match event {
            Event::Decision(step) => {
                self.decisions += 1;
                self.levels.push(top);
                self.apply(step);
            }
            Event::Supposition => {
                self.decisions += 1;
                self.levels.push(top);
            }
            Event::Pruning { step, .. } => {
                self.apply(step);
                assert_ne!(self.levels.last(), Some(&top), "{step} prunes nothing");
            }
            Event::Backtrack => {
                self.backtracks += 1;
                self.levels.pop();
            }
            Event::Restart => assert_eq!(self.levels.len(), 1),
            Event::Solution => self.solutions.push(top.concat()),
            _ => {}
        }
    }

    fn apply(&mut self, step: Step) {
        let value = step.value(self.problem.vars[step.position()]).unwrap();
        self.levels.last_mut().unwrap()[step.position()].retain(|&other| match step.relation() {
            Relation::Eq => other == value,
            Relation::Ne => other != value,
            Relation::Le => other <= value,
            Relation::Ge => other >= value,
        });
    }
}
