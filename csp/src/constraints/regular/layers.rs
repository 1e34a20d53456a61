//! The layered graph of an automaton (Pesant, 2004), with a set of states between each two items.
//!
//! At a fixpoint each state in a set lies on an accepted path. A run revises only the items that
//! have changed, and their neighbours for as long as states are lost.

use std::sync::Arc;

use super::automaton::Graph;
use super::explain::{RemovalLog, Side};
use crate::constraints::bitset::{full, insert};
use crate::constraints::value_index::{DomainTracker, shares_variable};
use crate::propagation::{Cost, Propagate, ReasonBuilder};
use crate::store::{Conflict, Store, Trailed, View, bits};

/// A run on more edges than this may take long.
const MANY_EDGES: usize = 1 << 18;

pub(super) struct LayeredGraph {
    graph: Arc<Graph>,
    items: Vec<DomainTracker>,
    /// The states before each item and after the last, in sets of `width` words.
    live: Vec<Trailed<u64>>,
    width: usize,
    /// Kept only where reasons are asked for.
    removal_log: Option<RemovalLog>,
    has_repeats: bool,
    /// How many items one run may revise.
    most_revisions: u64,
    /// The items that a run cut short had yet to revise on its way forward.
    ahead: Vec<usize>,
    /// Scratch: the items that have lost a state after them, upward.
    pending: Vec<usize>,
    /// Scratch: the states before and after one item, and its ids, that are on an edge.
    sources: Vec<u64>,
    targets: Vec<u64>,
    ids: Vec<u64>,
}

impl LayeredGraph {
    pub fn new(views: &[View], graph: &Arc<Graph>, longest_run: u64, store: &mut Store) -> Self {
        let width = graph.accepting.len();
        let mut states = vec![0; width];
        insert(&mut states, graph.start);
        states.extend((1..views.len()).flat_map(|_| full(graph.states)));
        states.extend(&graph.accepting);
        Self {
            items: views
                .iter()
                .map(|&view| DomainTracker::new(view, &graph.value_index, store))
                .collect(),
            live: states.iter().map(|&word| store.new_trailed(word)).collect(),
            width,
            removal_log: store.is_learning().then(|| RemovalLog::new(graph, views.len(), store)),
            has_repeats: shares_variable(views),
            most_revisions: 1 + longest_run / (1 + graph.outgoing.len() as u64),
            ahead: Vec::new(),
            pending: Vec::new(),
            sources: vec![0; width],
            targets: vec![0; width],
            ids: vec![0; graph.value_index.words()],
            graph: Arc::clone(graph),
        }
    }

    /// Finds the states and ids of the edges that `item` can still take.
    #[inline]
    fn follow(&mut self, item: usize, store: &Store) {
        let (tracker, outgoing) = (&self.items[item], &self.graph.outgoing);
        let (before, after) = self.live[item * self.width..].split_at(self.width);
        if let ([sources], [targets], [ids]) =
            (&mut self.sources[..], &mut self.targets[..], &mut self.ids[..])
        {
            // The same as below, in registers.
            let (present, after) = (tracker.word(store, 0), store.trailed(after[0]));
            let mut found = (0, 0, 0);
            for state in bits(store.trailed(before[0])) {
                for edge in outgoing.of(state) {
                    let taken = edge.ids & present & (after >> edge.other & 1).wrapping_neg();
                    let bit = u64::from(taken != 0);
                    found = (found.0 | bit << state, found.1 | bit << edge.other, found.2 | taken);
                }
            }
            return (*sources, *targets, *ids) = found;
        }
        self.targets.fill(0);
        self.ids.fill(0);
        for (at, &word) in before.iter().enumerate() {
            let mut sources = 0;
            for state in bits(store.trailed(word)) {
                for edge in outgoing.of(64 * at + state) {
                    let (other, shift) = (edge.other as usize / 64, edge.other % 64);
                    let is_live = (store.trailed(after[other]) >> shift & 1).wrapping_neg();
                    let taken = edge.ids & tracker.word(store, edge.at as usize) & is_live;
                    sources |= u64::from(taken != 0) << state;
                    self.targets[other] |= u64::from(taken != 0) << shift;
                    self.ids[edge.at as usize] |= taken;
                }
            }
            self.sources[at] = sources;
        }
    }

    /// Keeps to `layer` the states that have an edge on this `side`. Says whether any had none.
    #[inline]
    fn shrink(&mut self, layer: usize, side: Side, store: &mut Store) -> bool {
        let kept = if side == Side::After { &self.sources } else { &self.targets };
        let mut is_smaller = false;
        for (at, &word) in kept.iter().enumerate() {
            let pos = layer * self.width + at;
            let lost = store.trailed(self.live[pos]) & !word;
            if lost == 0 {
                continue;
            }
            is_smaller = true;
            store.set_trailed(self.live[pos], word);
            if let Some(removal_log) = &mut self.removal_log {
                removal_log.lose(layer, 64 * at, lost, side, store);
            }
        }
        is_smaller
    }

    /// Prunes `item` and the states beside it. Says whether any were lost before it, and after.
    fn revise(&mut self, item: usize, store: &mut Store) -> Result<[bool; 2], Conflict> {
        self.follow(item, store);
        store.set_reason_data(item as u32);
        if self.ids.iter().all(|&word| word == 0) {
            return Err(Conflict);
        }
        let lost =
            [self.shrink(item, Side::After, store), self.shrink(item + 1, Side::Before, store)];
        self.items[item].keep(store, &self.ids)?;
        if let (Some(removal_log), 0) = (&mut self.removal_log, store.decision_level()) {
            removal_log.set_possible(item, &self.ids);
        }
        Ok(lost)
    }
}

impl Propagate for LayeredGraph {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        if let Some(removal_log) = &mut self.removal_log {
            removal_log.rewind(store);
        }
        // What a failed run left in `ahead` and `pending` costs only a needless revision.
        let (mut has_lost_source, mut revisions) = (false, self.most_revisions);
        for item in 0..self.items.len() {
            has_lost_source |= self.ahead.pop_if(|next| *next == item).is_some();
            let has_changed = self.items[item].has_changed(store);
            if !has_changed && !has_lost_source {
                continue;
            }
            if revisions == 0 {
                self.ahead.push(item);
                store.reschedule();
                return Ok(());
            }
            revisions -= 1;
            if has_changed {
                self.items[item].update(store, |_, _| {});
            }
            let [before, after] = self.revise(item, store)?;
            has_lost_source = after;
            if before && item > 0 {
                self.pending.push(item - 1);
            }
        }
        // A state that leads nowhere was no support to a later one, so this way back is the last.
        for _ in 0..revisions {
            let Some(item) = self.pending.pop() else { break };
            let [before, _] = self.revise(item, store)?;
            if before && item > 0 && self.pending.last() != Some(&(item - 1)) {
                self.pending.push(item - 1);
            }
        }
        if !self.pending.is_empty() {
            store.reschedule();
        }
        Ok(())
    }

    fn explain(&mut self, reason: &mut ReasonBuilder) {
        match &mut self.removal_log {
            Some(removal_log) => removal_log.explain(&self.graph, &self.items, reason),
            None => reason.add_everything(),
        }
    }

    fn cost(&self) -> Cost {
        let edges = self.items.len().saturating_mul(self.graph.outgoing.len());
        if edges <= MANY_EDGES { Cost::Medium } else { Cost::High }
    }

    fn is_idempotent(&self) -> bool {
        !self.has_repeats
    }
}
