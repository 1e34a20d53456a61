//! Finds again the Hall set behind a pruning or a conflict.
//!
//! Without the value that was removed, the other views had no matching. The search for one ends at
//! a set of views with too few values, and the reason is that they had no others.

use super::graph::ValueGraph;
use crate::constraints::bitset::ones;
use crate::propagation::{MOST_HOLES, ReasonBuilder};
use crate::store::{Atom, View};

#[derive(Default)]
pub(super) struct Explainer {
    graph: ValueGraph,
    positions: Vec<usize>,
    /// The values of the Hall set, upward.
    values: Vec<i64>,
}

impl Explainer {
    /// The reason data of a pruning is the index of its view.
    pub fn explain(
        &mut self,
        views: &[View],
        hint: impl Fn(usize) -> i64,
        reason: &mut ReasonBuilder,
    ) {
        let own = reason.goal.map(|_| reason.data as usize);
        let removed = reason.goal.zip(own).map(|(goal, own)| goal.value + views[own].offset);
        self.positions.clear();
        self.positions.extend((0..views.len()).filter(|&pos| Some(pos) != own));
        if !self.graph.load(reason.past, views, &self.positions, self.positions.len()) {
            return reason.add_everything();
        }
        if let Some(value) = removed {
            self.graph.remove_value(value);
        }
        if self.graph.match_all(hint) {
            debug_assert!(false, "the Hall set is gone");
            return reason.add_everything();
        }
        self.values.clear();
        self.values.extend(ones(self.graph.wanted.iter().copied()).map(|c| self.graph.value(c)));
        self.values.extend(removed);
        self.values.sort_unstable();
        for &vertex in &self.graph.visited {
            add_within(views[self.graph.positions[vertex]], &self.values, reason);
        }
    }
}

/// Adds that `view` had no value but `values`.
fn add_within(view: View, values: &[i64], reason: &mut ReasonBuilder) {
    let (root, (min, max)) = (reason.past.root(), reason.past.bounds(view));
    if root.size(view) > (values.len() + MOST_HOLES) as u64 {
        return reason.add_domain(view);
    }
    let (mut below, mut above) = (None, None);
    let mut allowed = values.iter().peekable();
    for value in root.values(view) {
        while allowed.next_if(|&&other| other < value).is_some() {}
        if allowed.peek() == Some(&&value) {
            continue;
        }
        // A bound stands for many values, but on few it only gives learning more to keep track of.
        if root.size(view) <= 32 {
            reason.add(Atom::is_not(view, value));
        } else if value < min {
            below = Some(Atom::at_least(view, value + 1));
        } else if value > max {
            above = Some(Atom::at_most(view, value - 1));
            break;
        } else {
            reason.add(Atom::is_not(view, value));
        }
    }
    below.into_iter().chain(above).for_each(|bound| reason.add(bound));
}
