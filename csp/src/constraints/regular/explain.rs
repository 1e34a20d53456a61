//! Explanations for regular: the lost values that cut off the states on either side of the item
//! (the incremental method of Gange, Stuckey and Szymanek, "MDD propagators with explanation",
//! 2011).
//!
//! Each state that is lost has its [`Removal`] written down, so a reason visits only the states
//! that it depends on.

use super::automaton::Graph;
use crate::constraints::bitset::{full, insert, ones};
use crate::constraints::value_index::{DomainTracker, add_absent};
use crate::propagation::ReasonBuilder;
use crate::store::{Store, Trailed, bits};

/// The side of a state on which it lost its last edge.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Before,
    After,
}

/// When a state was lost and on which side, ordered by the former.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Removal(u32);

impl Removal {
    /// Lost before the first decision, which needs no reason.
    const ROOT: Self = Self(0);
    const LIVE: Self = Self(u32::MAX);

    #[inline]
    fn is_on(self, side: Side) -> bool {
        self.0 % 2 == side as u32
    }
}

/// How the states of each layer were lost.
pub(super) struct RemovalLog {
    states: usize,
    removals: Vec<Removal>,
    /// The indices in `removals` that were written, in order. Those past `log_len` were undone by
    /// backtracking; they are later than any change that can be explained, so they are cleared
    /// lazily.
    log: Vec<usize>,
    log_len: Trailed,
    /// The ids that each item had at the root.
    possible: Vec<u64>,
    /// Scratch: for each [`Side`], the states of one layer whose loss is yet to be explained.
    lost: [Vec<u64>; 2],
    next: Vec<u64>,
    /// Scratch: the ids of one item that are in the reason.
    in_reason: Vec<u64>,
}

impl RemovalLog {
    pub fn new(graph: &Graph, items: usize, store: &mut Store) -> Self {
        let (states, width) = (graph.states, graph.accepting.len());
        let mut removals = vec![Removal::ROOT; (items + 1) * states];
        removals[graph.start] = Removal::LIVE;
        removals[states..items * states].fill(Removal::LIVE);
        ones(graph.accepting.iter().copied())
            .for_each(|at| removals[items * states + at] = Removal::LIVE);
        Self {
            states,
            removals,
            log: Vec::new(),
            log_len: store.new_trailed(0),
            possible: (0..items).flat_map(|_| full(graph.value_index.len())).collect(),
            lost: [vec![0; width], vec![0; width]],
            next: vec![0; width],
            in_reason: vec![0; graph.value_index.words()],
        }
    }

    /// Writes down that `layer` has `lost` these states, counted from `first`.
    pub fn lose(&mut self, layer: usize, first: usize, lost: u64, side: Side, store: &mut Store) {
        for pos in bits(lost).map(|bit| layer * self.states + first + bit) {
            self.removals[pos] = Removal::ROOT;
            if store.decision_level() > 0 {
                self.log.push(pos);
                self.removals[pos] = Removal(2 * self.log.len() as u32 + side as u32);
            }
        }
        store.set_trailed(self.log_len, self.log.len());
    }

    /// Forgets the losses that backtracking has undone. A run begins with this.
    pub fn rewind(&mut self, store: &Store) {
        for pos in self.log.drain(store.trailed(self.log_len)..) {
            self.removals[pos] = Removal::LIVE;
        }
    }

    pub fn set_possible(&mut self, item: usize, ids: &[u64]) {
        self.possible[item * ids.len()..][..ids.len()].copy_from_slice(ids);
    }

    pub fn explain(&mut self, graph: &Graph, items: &[DomainTracker], reason: &mut ReasonBuilder) {
        let item = reason.data as usize;
        self.lost.iter_mut().for_each(|lost| lost.fill(0));
        self.begin(graph, &items[item], reason);
        self.add_to_reason(&items[item], reason);
        for item in (0..item).rev() {
            if !self.step(graph, item, Side::Before) {
                break;
            }
            self.add_to_reason(&items[item], reason);
        }
        for (item, tracker) in items.iter().enumerate().skip(item + 1) {
            if !self.step(graph, item, Side::After) {
                break;
            }
            self.add_to_reason(tracker, reason);
        }
    }

    /// Accounts for each edge of the pruned item that goes against the goal.
    fn begin(
        &mut self,
        graph: &Graph,
        DomainTracker { view, value_index, .. }: &DomainTracker,
        reason: &ReasonBuilder,
    ) {
        let item = reason.data as usize;
        let (sources, targets) = self.removals[item * self.states..].split_at(self.states);
        for at in 0..value_index.words() {
            let against =
                reason.goal.map_or(u64::MAX, |goal| value_index.ruled_out(goal, *view, at));
            let against = against & self.possible[item * value_index.words() + at];
            let present = value_index.present(reason.past, *view, at, against);
            let is_due =
                |&(_, &source): &(usize, &Removal)| against != 0 && source != Removal::ROOT;
            for (state, &source) in sources.iter().enumerate().filter(is_due) {
                for edge in graph.outgoing.of(state) {
                    let (ids, target) = (edge.ids & against, targets[edge.other as usize]);
                    if ids == 0 || edge.at as usize != at || target == Removal::ROOT {
                        continue;
                    }
                    // An edge whose id was present had lost an end, and not through that edge.
                    if ids & present == 0 {
                        self.in_reason[at] |= ids;
                    } else if source < target {
                        insert(&mut self.lost[Side::Before as usize], state);
                    } else {
                        insert(&mut self.lost[Side::After as usize], edge.other as usize);
                    }
                }
            }
        }
    }

    #[inline]
    fn add_to_reason(
        &mut self,
        DomainTracker { view, value_index, .. }: &DomainTracker,
        reason: &mut ReasonBuilder,
    ) {
        if self.in_reason.iter().any(|&word| word != 0) {
            add_absent(
                reason,
                *view,
                ones(self.in_reason.iter().copied()).map(|l| value_index.value(l)),
            );
            self.in_reason.fill(0);
        }
    }

    /// Explains the states that have `item` on this `side`, by its ids and by the states beyond it.
    /// Says whether there were any to explain.
    #[inline]
    fn step(&mut self, graph: &Graph, item: usize, side: Side) -> bool {
        let Self { lost, next, in_reason, .. } = self;
        let lost = &mut lost[side as usize];
        if lost.iter().all(|&word| word == 0) {
            return false;
        }
        let (before, after) = self.removals[item * self.states..].split_at(self.states);
        let (edges, near, far) = match side {
            Side::Before => (&graph.incoming, after, before),
            Side::After => (&graph.outgoing, before, after),
        };
        let possible = &self.possible[item * in_reason.len()..];
        // An edge whose ids are all in the reason needs no other, so adding one calls for a second
        // pass.
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for (at, &word) in lost.iter().enumerate() {
                for state in bits(word).map(|bit| 64 * at + bit) {
                    for edge in edges.of(state) {
                        let (at, other) = (edge.at as usize, edge.other as usize);
                        if edge.ids & possible[at] & !in_reason[at] == 0
                            || far[other] == Removal::ROOT
                        {
                            continue;
                        }
                        if far[other] < near[state] && far[other].is_on(side) {
                            insert(next, other);
                        } else {
                            in_reason[at] |= edge.ids & possible[at];
                            has_changed |= next.iter().any(|&word| word != 0);
                        }
                    }
                }
            }
            if has_changed {
                next.fill(0);
            }
        }
        lost.iter_mut().zip(next).for_each(|(lost, next)| *lost = std::mem::take(next));
        true
    }
}
