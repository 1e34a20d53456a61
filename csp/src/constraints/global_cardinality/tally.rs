//! Keeps each count between the number of items fixed to its value and the number that can take it.
//!
//! Each item has a propagator that applies its domain delta to the counters, so the work is in
//! proportion to the values lost. A counter may lag behind the domains, which only delays its
//! pruning.

use std::sync::Arc;

use crate::model::Node;
use crate::propagation::{Engine, Propagate, ReasonBuilder};
use crate::store::{Atom, Conflict, Events, Past, Store, Trailed, View, bits};

struct Tally {
    value: i64,
    count: View,
    /// How many items have the value, and how many have it or could.
    certain: Trailed<i64>,
    possible: Trailed<i64>,
    /// 1 once every item has been given or denied the value.
    is_decided: Trailed,
}

/// The tallies from `first` on, whose values are the bits of `mask` counted from `base`.
struct Window {
    base: i64,
    mask: u64,
    first: usize,
}

struct Tallies {
    items: Box<[View]>,
    tallies: Vec<Tally>,
    windows: Vec<Window>,
}

/// Why a tally prunes. The reason data is one of these plus four times the index of the tally.
#[derive(Clone, Copy)]
enum Rule {
    AtLeast,
    AtMost,
    Remove,
    Assign,
}

const RULES: [Rule; 4] = [Rule::AtLeast, Rule::AtMost, Rule::Remove, Rule::Assign];

pub(super) fn post(values: &[i64], node: &Node, engine: &mut Engine, store: &mut Store) {
    let (items, counts) = node.args.split_at(node.args.len() - values.len());
    let windows = windows(values);
    let possible = windows.iter().flat_map(|window| window.count_takers(items, store));
    let possible: Vec<i64> = possible.collect();
    let tallies = values.iter().zip(counts).zip(possible).map(|((&value, &count), possible)| {
        let (certain, possible) = (store.new_trailed(0), store.new_trailed(possible));
        Tally { value, count, certain, possible, is_decided: store.new_trailed(0) }
    });
    let shared = Tallies { items: items.into(), tallies: tallies.collect(), windows };
    let shared = Arc::new(shared);
    let only = |view| Node { args: Arc::new([view]), ..node.clone() };
    for &view in items {
        let seen = shared.windows.iter().enumerate().filter_map(|(pos, window)| {
            let word = store.window(view, window.base) & window.mask;
            (word != 0).then(|| (pos, store.new_trailed(word)))
        });
        let item = Item { view, seen: seen.collect(), shared: Arc::clone(&shared) };
        engine.add_half_reified(&only(view), item, Events::DOMAIN);
    }
    for (pos, &count) in counts.iter().enumerate() {
        let propagator = Count { pos, shared: Arc::clone(&shared) };
        engine.add_half_reified(&only(count), propagator, Events::BOUNDS);
    }
}

fn windows(values: &[i64]) -> Vec<Window> {
    let mut windows: Vec<Window> = Vec::new();
    for (first, &value) in values.iter().enumerate() {
        match windows.last_mut() {
            Some(last) if value - last.base < 64 && value != values[first - 1] => {
                last.mask |= 1 << (value - last.base);
            }
            _ => windows.push(Window { base: value, mask: 1, first }),
        }
    }
    windows
}

impl Window {
    /// For each of its values, how many of `items` can take it.
    fn count_takers(&self, items: &[View], store: &Store) -> impl Iterator<Item = i64> {
        let (mut of_all, mut of_one) = (0, [0; 64]);
        for &item in items {
            match store.window(item, self.base) & self.mask {
                word if word == self.mask => of_all += 1,
                word => bits(word).for_each(|bit| of_one[bit] += 1),
            }
        }
        bits(self.mask).map(move |bit| of_all + of_one[bit])
    }

    fn pos(&self, bit: usize) -> usize {
        self.first + (self.mask & !(u64::MAX << bit)).count_ones() as usize
    }
}

impl Tallies {
    fn prune(&self, pos: usize, store: &mut Store) -> Result<(), Conflict> {
        let Tally { value, count, certain, possible, is_decided } = self.tallies[pos];
        let (certain, possible) = (store.trailed(certain), store.trailed(possible));
        let data = |rule: Rule| 4 * pos as u32 + rule as u32;
        store.set_reason_data(data(Rule::AtLeast));
        store.at_least(count, certain)?;
        store.set_reason_data(data(Rule::AtMost));
        store.at_most(count, possible)?;
        let (is_full, needs_all) = (store.max(count) == certain, store.min(count) == possible);
        if is_full == needs_all || store.trailed(is_decided) == 1 {
            return Ok(());
        }
        store.set_trailed(is_decided, 1);
        store.set_reason_data(data(if is_full { Rule::Remove } else { Rule::Assign }));
        for &item in &self.items {
            if store.contains(item, value) && !store.is_fixed(item) {
                if is_full { store.remove(item, value) } else { store.assign(item, value) }?;
            }
        }
        Ok(())
    }

    fn explain(&self, reason: &mut ReasonBuilder) {
        let Tally { value, count, .. } = self.tallies[reason.data as usize / 4];
        let (past, items) = (reason.past, self.items.len() as i64);
        let bound = reason.goal.map_or(0, |goal| goal.value + count.offset);
        let (has_value, needed) = match RULES[reason.data as usize % 4] {
            Rule::AtLeast => (true, bound),
            Rule::AtMost => (false, items - bound),
            Rule::Remove => {
                reason.add_max(count);
                (true, past.max(count))
            }
            Rule::Assign => {
                reason.add_min(count);
                (false, items - past.min(count))
            }
        };
        let holds = |past: Past, item: View| {
            past.contains(item, value) == has_value && (!has_value || past.size(item) == 1)
        };
        // What held at the root costs nothing.
        let found = self.items.iter().filter(|&&item| holds(past, item));
        let (given, found): (Vec<View>, Vec<View>) =
            found.partition(|&&item| holds(past.root(), item));
        let needed = (needed.max(0) as usize).saturating_sub(given.len());
        let atom = if has_value { Atom::is } else { Atom::is_not };
        found.into_iter().take(needed).for_each(|item| reason.add(atom(item, value)));
    }
}

struct Item {
    view: View,
    /// For each window that concerns the item, the values for which it counts as undecided.
    seen: Box<[(usize, Trailed<u64>)]>,
    shared: Arc<Tallies>,
}

impl Propagate for Item {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        for &(window, seen) in &self.seen {
            let (window, before) = (&self.shared.windows[window], store.trailed(seen));
            let now = before & store.window(self.view, window.base);
            let decided = if store.is_fixed(self.view) { before } else { before & !now };
            store.set_trailed(seen, before & !decided);
            for bit in bits(decided) {
                let pos = window.pos(bit);
                let Tally { certain, possible, .. } = self.shared.tallies[pos];
                let (cell, step) = if now >> bit & 1 == 0 { (possible, -1) } else { (certain, 1) };
                store.set_trailed(cell, store.trailed(cell) + step);
                self.shared.prune(pos, store)?;
            }
        }
        Ok(())
    }

    fn explain(&mut self, reason: &mut ReasonBuilder) {
        self.shared.explain(reason);
    }
}

struct Count {
    pos: usize,
    shared: Arc<Tallies>,
}

impl Propagate for Count {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        self.shared.prune(self.pos, store)
    }

    fn explain(&mut self, reason: &mut ReasonBuilder) {
        self.shared.explain(reason);
    }
}
