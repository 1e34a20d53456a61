//! Integers without bounds, on an engine that needs them.
//!
//! Such variables get the bounds that the constraints imply. Any that stay open are searched in
//! ever larger windows, until it is proved that nothing outside the window matters, or until the
//! engine can hold no larger one.

mod infer;
mod size;

use csp::MAX_VALUE;
pub(crate) use infer::infer_all;
use infer::{infer, is_wide};
use size::Systems;

use crate::domain::Interval;
use crate::program::{Objective, Program, Sense, Variable};
use crate::term::Term;

const ENGINE_RANGE: Interval = Interval { min: -MAX_VALUE as i128, max: MAX_VALUE as i128 };

/// How much wider each window is than the last, and the least radius of the first.
const GROWTH: i128 = 1 << 10;

pub(crate) fn has_wide_variables(program: &Program) -> bool {
    program.variables.iter().any(is_wide)
}

/// A series of windows, each a range for every variable.
pub(crate) struct Windows<'p> {
    program: &'p Program,
    /// Bounds that hold in every solution that is still of interest.
    bounds: Vec<Interval>,
    /// How far the current window reaches from each variable's value nearest zero.
    radius: i128,
    searched_radius: Option<i128>,
    is_last: bool,
    /// The objective's variable gets beyond this magnitude only if it can improve for ever.
    unbounded_beyond: Option<i128>,
}

/// What may follow the search of a whole window.
pub(crate) enum Next {
    /// Nothing outside it matters.
    Done,
    Wider,
    Stuck,
}

impl<'p> Windows<'p> {
    /// Gives `None` if inference shows that there is no solution.
    pub fn new(program: &'p Program) -> Option<Self> {
        let bounds = infer(program, Term::FALSE, Interval::ALL)?;
        let systems = Systems::new(program, &bounds, &vec![ENGINE_RANGE; bounds.len()]);
        let wide = program.variables.iter().zip(&bounds).filter(|(variable, _)| is_wide(variable));
        let held = wide.map(|(_, b)| b).filter(|bounds| bounds.magnitude() <= MAX_VALUE.into());
        let widest = held.map(|bounds| bounds.max - bounds.min).max().unwrap_or(0);
        let radius = systems.total_constant.min(MAX_VALUE.into()).max(widest) + GROWTH;
        let is_infinite = |term: Term| bounds[term.var()].magnitude() == Interval::INFINITY;
        let unbounded_beyond = program.objective.filter(|objective| is_infinite(objective.term));
        let unbounded_beyond = unbounded_beyond.and_then(|_| systems.size_bound(0));
        Some(Self {
            program,
            bounds,
            radius,
            searched_radius: None,
            is_last: false,
            unbounded_beyond,
        })
    }

    pub fn current(&self) -> Vec<Interval> {
        let narrowed = |(variable, &bounds): (&Variable, &Interval)| {
            let centre = bounds.nearest_zero();
            let window = Interval::new(centre - self.radius, centre + self.radius);
            // A variable with no value in the engine's range is left for the engine to refuse.
            if is_wide(variable) && ENGINE_RANGE.contains(centre) {
                bounds.intersect(window).intersect(ENGINE_RANGE)
            } else {
                bounds
            }
        };
        self.program.variables.iter().zip(&self.bounds).map(narrowed).collect()
    }

    /// Whether the current window has every solution of interest, so that its bound on the objective
    /// holds.
    pub fn is_whole(&self) -> bool {
        self.current() == self.bounds
    }

    /// Narrows a window that the engine refused. Says whether it still holds anything new.
    pub fn shrink(&mut self) -> bool {
        self.is_last = true;
        self.radius /= 4;
        self.radius > self.searched_radius.unwrap_or(0)
    }

    /// Whether a solution with this objective shows that there is no best one.
    pub fn proves_unbounded(&self, Objective { term, sense }: Objective, value: i64) -> bool {
        let variable = term.solved_for(value.into());
        let gain = if sense == Sense::Maximise { variable } else { -variable };
        self.unbounded_beyond.is_some_and(|limit| gain > limit)
    }

    /// Moves on from the current window, which was searched to the end. `best` is the best
    /// objective so far, and no variable was printed with a magnitude above `printed`.
    pub fn advance(&mut self, best: Option<i64>, printed: i128) -> Next {
        let (window, mut extra) = (self.current(), printed + 1);
        if let Some((objective, best)) = self.program.objective.zip(best) {
            let better = objective.better_than(best);
            let Some(bounds) = infer(self.program, objective.term, better) else {
                return Next::Done;
            };
            self.bounds =
                self.bounds.iter().zip(bounds).map(|(old, new)| old.intersect(new)).collect();
            extra = objective.term.solved_for(best.into()).abs() + 1;
        }
        let size = Systems::new(self.program, &self.bounds, &window).size_bound(extra);
        let small = size.map_or(Interval::ALL, |size| Interval::new(-size, size));
        let is_covered = |(bounds, &window): (&Interval, &Interval)| {
            let needed = bounds.intersect(small);
            needed.is_empty() || needed.intersect(window) == needed
        };
        if self.bounds.iter().zip(&window).all(is_covered) {
            return Next::Done;
        }
        if self.is_last || self.radius > 2 * i128::from(MAX_VALUE) {
            return Next::Stuck;
        }
        self.searched_radius = Some(self.radius);
        self.radius *= GROWTH;
        Next::Wider
    }
}
