//! The bound-flipping ratio test (Fourer, 1994), with Harris's tolerance for a larger pivot.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{DUAL_TOLERANCE, Entry, PRIMAL_TOLERANCE, Variable};

const LEAST_PIVOT: f64 = 1e-8;
/// A shorter step is taken if the longest has a pivot below this share of another.
const STABLE_SHARE: f64 = 0.02;

/// The step of the duals at which a variable's reduced cost changes sign.
#[derive(Clone, Copy)]
pub(super) struct Breakpoint {
    pub var: u32,
    pivot: f64,
    step: f64,
}

#[derive(Default)]
pub(super) struct RatioTest {
    /// The bits of each step, which order as it does, with its index in the pivot row.
    heap: BinaryHeap<Reverse<(u64, u32)>>,
    /// The variables that must flip to their other bound.
    pub passed: Vec<Breakpoint>,
}

impl RatioTest {
    /// The entering variable and its pivot, or none if no flips can make the leaving one feasible.
    /// `slope` is how far that is outside its bounds.
    pub fn run(
        &mut self,
        pivot_row: &[Entry],
        direction: f64,
        mut slope: f64,
        variables: &[Variable],
    ) -> Option<Entry> {
        let mut steps = std::mem::take(&mut self.heap).into_vec();
        steps.clear();
        for (index, &(var, pivot)) in (0..).zip(pivot_row) {
            let Variable { low, high, value, reduced_cost, .. } = variables[var as usize];
            let side = if value == low { 1.0 } else { -1.0 };
            if low < high && side * direction * pivot > LEAST_PIVOT {
                let step = (side * reduced_cost).max(0.0) / pivot.abs();
                steps.push(Reverse((step.abs().to_bits(), index)));
            }
        }
        self.heap = steps.into();
        let mut breakpoints =
            std::iter::from_fn(|| self.heap.pop()).map(|Reverse((step, index))| {
                let (var, pivot) = pivot_row[index as usize];
                Breakpoint { var, pivot, step: f64::from_bits(step) }
            });

        self.passed.clear();
        let mut chosen = breakpoints.find(|&point| {
            let Variable { low, high, .. } = variables[point.var as usize];
            slope -= point.pivot.abs() * (high - low);
            self.passed.extend((slope > PRIMAL_TOLERANCE).then_some(point));
            slope <= PRIMAL_TOLERANCE
        })?;
        let reach = |point: Breakpoint| point.step + DUAL_TOLERANCE / point.pivot.abs();
        let mut longest = reach(chosen);
        for point in breakpoints {
            if point.step > longest {
                break;
            }
            longest = longest.min(reach(point));
            if point.pivot.abs() > chosen.pivot.abs() {
                chosen = point;
            }
        }
        let largest = self.passed.iter().fold(0.0, |largest, it| it.pivot.abs().max(largest));
        while chosen.pivot.abs() < STABLE_SHARE * largest {
            chosen = self.passed.pop()?;
        }
        Some((chosen.var, chosen.pivot))
    }
}
