//! Finds again the Hall set behind a pruning or a conflict.
//!
//! Without the value that was struck, the other terms had no matching. The search for one ends at
//! a set of terms with too few values, and the reason is that they had no others.

use super::graph::Graph;
use crate::constraints::bitset::ones;
use crate::propagation::{MOST_HOLES, Reason};
use crate::store::{Atom, Term};

#[derive(Default)]
pub(super) struct Explainer {
    graph: Graph,
    places: Vec<usize>,
    /// The values of the Hall set, upward.
    values: Vec<i64>,
}

impl Explainer {
    /// The note of a pruning is the place of its term.
    pub fn explain(&mut self, terms: &[Term], hint: impl Fn(usize) -> i64, reason: &mut Reason) {
        let own = reason.goal.map(|_| reason.note as usize);
        let struck = reason.goal.zip(own).map(|(goal, own)| goal.value + terms[own].offset);
        self.places.clear();
        self.places.extend((0..terms.len()).filter(|&place| Some(place) != own));
        if !self.graph.load(reason.past, terms, &self.places, self.places.len()) {
            return reason.add_everything();
        }
        struck.into_iter().for_each(|value| self.graph.withhold(value));
        if self.graph.match_all(hint) {
            debug_assert!(false, "the Hall set is gone");
            return reason.add_everything();
        }
        self.values.clear();
        self.values.extend(ones(self.graph.wanted.iter().copied()).map(|c| self.graph.value(c)));
        self.values.extend(struck);
        self.values.sort_unstable();
        for &vertex in &self.graph.visited {
            add_within(terms[self.graph.places[vertex]], &self.values, reason);
        }
    }
}

/// Adds that `term` had no value but `values`.
fn add_within(term: Term, values: &[i64], reason: &mut Reason) {
    let (root, (min, max)) = (reason.past.root(), reason.past.bounds(term));
    if root.size(term) > (values.len() + MOST_HOLES) as u64 {
        return reason.add_domain(term);
    }
    let (mut below, mut above) = (None, None);
    let mut allowed = values.iter().peekable();
    for value in root.values(term) {
        while allowed.next_if(|&&other| other < value).is_some() {}
        if allowed.peek() == Some(&&value) {
            continue;
        }
        // A bound stands for many values, but on few it only gives learning more to keep track of.
        if root.size(term) <= 32 {
            reason.add(Atom::is_not(term, value));
        } else if value < min {
            below = Some(Atom::at_least(term, value + 1));
        } else if value > max {
            above = Some(Atom::at_most(term, value - 1));
            break;
        } else {
            reason.add(Atom::is_not(term, value));
        }
    }
    below.into_iter().chain(above).for_each(|bound| reason.add(bound));
}
