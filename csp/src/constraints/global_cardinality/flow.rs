//! Domain consistency on the items, within the bounds of the counts (Régin, "Generalized arc
//! consistency for global cardinality constraint", 1996).
//!
//! Given a flow, an item can move to a value only if that value reaches the item's own in the
//! residual graph. If it does not, the nodes that it reaches are a cut, which is the reason
//! (Downing, Feydy and Stuckey, "Explaining flow-based propagation", 2012): they have no room for
//! more than the items that are confined to them.

use super::network::Network;
use crate::constraints::bitset::{full, has, insert, ones};
use crate::constraints::credit::{Credit, Effort};
use crate::constraints::trailed_vec::TrailedVec;
use crate::constraints::value_index::{ValueIndex, add_absent};
use crate::model::Node;
use crate::propagation::{Cost, Engine, Propagate, ReasonBuilder};
use crate::store::{Conflict, Events, Past, Store, View};

/// With more items or values than these, one run could make a time limit late.
const MOST_ITEMS: usize = 1 << 11;
const MOST_VALUES: usize = 1 << 9;
const MOST_FOR_MEDIUM: usize = 256;

struct Flow {
    items: Box<[View]>,
    /// The values with an id are the first nodes. The next node stands for all other values.
    value_index: ValueIndex,
    /// The count of each id, if it has one.
    counts: Box<[Option<View>]>,
    network: Network,
    credit: Credit,
    /// Scratch: the nodes that are values of no open item.
    idle: Vec<u64>,
    /// The words of the cuts, and the index of each pruned item with where its cut begins.
    cuts: TrailedVec<u64>,
    reasons: TrailedVec<(Option<usize>, u32)>,
}

pub(super) fn post(values: &[i64], node: &Node, engine: &mut Engine, store: &mut Store) {
    let (items, counted) = node.args.split_at(node.args.len() - values.len());
    // Counting is complete for one value.
    if values.first() == values.last() || values.len() > MOST_VALUES || items.len() > MOST_ITEMS {
        return;
    }
    let value_index = ValueIndex::of(values.iter().copied());
    let count = |id| values.binary_search(&value_index.value(id)).ok().map(|pos| counted[pos]);
    let network = Network::new(items.len(), value_index.len() + 1);
    let effort = if engine.by_value { Effort::Always } else { Effort::Adaptive };
    let flow = Flow {
        items: items.into(),
        counts: (0..value_index.len()).map(count).collect(),
        value_index,
        credit: Credit::new(items.len(), effort),
        idle: vec![0; network.width],
        network,
        cuts: TrailedVec::new(store),
        reasons: TrailedVec::new(store),
    };
    engine.add_half_reified(node, flow, Events::DOMAIN);
}

impl Flow {
    /// The bounds of a count, as numbers of items.
    fn limits(&self, (min, max): (i64, i64)) -> (usize, usize) {
        let clamp = |bound: i64| bound.clamp(0, self.items.len() as i64) as usize;
        (clamp(min), clamp(max))
    }

    fn load(&mut self, store: &Store) {
        for id in 0..self.counts.len() {
            if let Some(count) = self.counts[id] {
                self.network.limits[id] = self.limits(store.bounds(count));
            }
        }
        let (ids, rows) = (self.counts.len(), self.network.rows.chunks_mut(self.network.width));
        for (&item, row) in self.items.iter().zip(rows) {
            row.fill(0);
            let mut size = 0;
            for (at, all) in full(ids).enumerate() {
                row[at] = self.value_index.present(store, item, at, all);
                size += u64::from(row[at].count_ones());
            }
            if size < store.size(item) {
                insert(row, ids);
            }
        }
    }

    /// Says whether it fixed an item.
    fn prune(&mut self, store: &mut Store) -> Result<bool, Conflict> {
        self.load(store);
        if !self.network.find_flow() {
            let cut = self.cuts.write(self.network.reached.iter().copied(), store);
            self.reasons.push_reason_data((None, cut), store);
            return Err(Conflict);
        }
        self.idle.fill(u64::MAX);
        for pos in (0..self.items.len()).filter(|&pos| !store.is_fixed(self.items[pos])) {
            let words = self.idle.iter_mut().zip(self.network.row(pos));
            words.for_each(|(idle, own)| *idle &= !own);
        }
        let mut has_fixed = false;
        for value in 0..self.network.sink {
            if !has(&self.idle, value) {
                self.network.search_from(value);
                has_fixed |= self.keep_out(value, store)?;
            }
        }
        Ok(has_fixed)
    }

    /// Takes `value` from the items whose own value it has not reached.
    fn keep_out(&mut self, value: usize, store: &mut Store) -> Result<bool, Conflict> {
        let Self { network, value_index, .. } = self;
        let mut nodes = network.reached.iter().zip(&self.idle);
        if nodes.all(|(reached, idle)| reached | idle == u64::MAX) {
            return Ok(false);
        }
        let (mut cut, mut has_fixed) = (None, false);
        for (pos, &item) in self.items.iter().enumerate() {
            if has(&network.reached, network.assigned[pos]) || !has(network.row(pos), value) {
                continue;
            }
            let write = || self.cuts.write(network.reached.iter().copied(), store);
            self.reasons.push_reason_data((Some(pos), *cut.get_or_insert_with(write)), store);
            if value < value_index.len() {
                store.remove(item, value_index.value(value))?;
            } else {
                store.retain_if_few(item, |_, value| value_index.id(value).is_some())?;
            }
            has_fixed |= store.is_fixed(item);
        }
        Ok(has_fixed)
    }

    /// Whether `item` had only values in `cut`.
    fn is_confined(&self, item: View, cut: &[u64], past: Past) -> bool {
        let mut size = 0;
        let has_none_outside = full(self.counts.len()).enumerate().all(|(at, all)| {
            let present = self.value_index.present(past, item, at, all);
            size += u64::from(present.count_ones());
            present & !cut[at] == 0
        });
        has_none_outside && (size == past.size(item) || has(cut, self.counts.len()))
    }

    /// Adds the bounds of the counts that leave `cut` room for only so many items, and returns how
    /// many.
    fn explain_room(&self, cut: &[u64], reason: &mut ReasonBuilder) -> usize {
        let has_sink = has(cut, self.network.sink);
        let mut total = 0;
        for (id, count) in self.counts.iter().enumerate() {
            let Some(count) = count.filter(|_| has(cut, id) != has_sink) else { continue };
            let (least, most) = self.limits(reason.past.bounds(count));
            match (has_sink, least) {
                (true, 0) => {}
                (true, _) => reason.add_min(count),
                (false, _) => reason.add_max(count),
            }
            total += if has_sink { least } else { most };
        }
        if has_sink { self.items.len().saturating_sub(total) } else { total }
    }
}

impl Propagate for Flow {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        if !self.credit.is_due(store.decision_level()) {
            return Ok(());
        }
        let result = self.prune(store);
        self.credit.record(result != Ok(false));
        result.map(drop)
    }

    fn explain(&mut self, reason: &mut ReasonBuilder) {
        let ((own, cut), past) = (self.reasons[reason.data as usize], reason.past);
        let (cut, ids) = (&self.cuts[cut as usize..][..self.network.width], self.counts.len());
        let needed = self.explain_room(cut, reason) + usize::from(own.is_none());
        let others = self.items.iter().enumerate().filter(|&(pos, _)| Some(pos) != own);
        let confined = others.map(|(_, &item)| item).filter(|&it| self.is_confined(it, cut, past));
        // What held at the root costs nothing.
        let (given, found): (Vec<View>, Vec<View>) =
            confined.partition(|&item| self.is_confined(item, cut, past.root()));
        let everywhere = Vec::from_iter(full(ids).chain([0]));
        for item in found.into_iter().take(needed.saturating_sub(given.len())) {
            if has(cut, ids) || self.is_confined(item, &everywhere, past.root()) {
                let outside = ones(full(ids).zip(cut).map(|(all, cut)| all & !cut));
                add_absent(reason, item, outside.map(|id| self.value_index.value(id)));
            } else {
                reason.add_domain(item);
            }
        }
    }

    fn cost(&self) -> Cost {
        if self.items.len() <= MOST_FOR_MEDIUM { Cost::Medium } else { Cost::High }
    }
}
