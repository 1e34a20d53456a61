//! Keeps each count between the items that have its value and those that could.
//!
//! Each item has a propagator that enters its changes in the tallies, so the work is in proportion
//! to the values lost. A tally may be behind the domains, which only delays its pruning.

use std::sync::Arc;

use crate::model::Node;
use crate::propagation::{Network, Propagate, Reason};
use crate::store::{Atom, Conflict, Counter, Events, Past, Store, Term, bits};

struct Tally {
    value: i64,
    count: Term,
    /// How many items have the value, and how many have it or could.
    certain: Counter<i64>,
    possible: Counter<i64>,
    /// 1 once every item has been given or denied the value.
    is_settled: Counter,
}

/// The tallies from `first` on, whose values are the bits of `mask` counted from `base`.
struct Window {
    base: i64,
    mask: u64,
    first: usize,
}

struct Tallies {
    items: Box<[Term]>,
    tallies: Vec<Tally>,
    windows: Vec<Window>,
}

/// Why a tally prunes. A note is one of these plus four times the place of the tally.
#[derive(Clone, Copy)]
enum Rule {
    AtLeast,
    AtMost,
    Deny,
    Give,
}

const RULES: [Rule; 4] = [Rule::AtLeast, Rule::AtMost, Rule::Deny, Rule::Give];

pub(super) fn post(values: &[i64], node: &Node, network: &mut Network, store: &mut Store) {
    let (items, counts) = node.args.split_at(node.args.len() - values.len());
    let tallies = values.iter().zip(counts).map(|(&value, &count)| {
        let possible = items.iter().filter(|&&item| store.contains(item, value)).count();
        let (certain, possible) = (store.new_counter(0), store.new_counter(possible as i64));
        Tally { value, count, certain, possible, is_settled: store.new_counter(0) }
    });
    let shared =
        Tallies { items: items.into(), tallies: tallies.collect(), windows: windows(values) };
    let shared = Arc::new(shared);
    let only = |term| Node { args: Arc::new([term]), ..node.clone() };
    for &term in items {
        let seen = shared.windows.iter().enumerate().filter_map(|(place, window)| {
            let word = store.window(term, window.base) & window.mask;
            (word != 0).then(|| (place, store.new_counter(word)))
        });
        let item = Item { term, seen: seen.collect(), shared: Arc::clone(&shared) };
        network.add_when_true(&only(term), item, Events::DOMAIN);
    }
    for (place, &count) in counts.iter().enumerate() {
        let propagator = Count { place, shared: Arc::clone(&shared) };
        network.add_when_true(&only(count), propagator, Events::BOUNDS);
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
    fn place(&self, bit: usize) -> usize {
        self.first + (self.mask & !(u64::MAX << bit)).count_ones() as usize
    }
}

impl Tallies {
    fn prune(&self, place: usize, store: &mut Store) -> Result<(), Conflict> {
        let Tally { value, count, certain, possible, is_settled } = self.tallies[place];
        let (certain, possible) = (store.counter(certain), store.counter(possible));
        let note = |rule: Rule| 4 * place as u32 + rule as u32;
        store.note(note(Rule::AtLeast));
        store.at_least(count, certain)?;
        store.note(note(Rule::AtMost));
        store.at_most(count, possible)?;
        let (is_full, needs_all) = (store.max(count) == certain, store.min(count) == possible);
        if is_full == needs_all || store.counter(is_settled) == 1 {
            return Ok(());
        }
        store.set_counter(is_settled, 1);
        store.note(note(if is_full { Rule::Deny } else { Rule::Give }));
        for &item in &self.items {
            if store.contains(item, value) && !store.is_fixed(item) {
                if is_full { store.remove(item, value) } else { store.assign(item, value) }?;
            }
        }
        Ok(())
    }

    fn explain(&self, reason: &mut Reason) {
        let Tally { value, count, .. } = self.tallies[reason.note as usize / 4];
        let (past, items) = (reason.past, self.items.len() as i64);
        let bound = reason.goal.map_or(0, |goal| goal.value + count.offset);
        let (has_value, needed) = match RULES[reason.note as usize % 4] {
            Rule::AtLeast => (true, bound),
            Rule::AtMost => (false, items - bound),
            Rule::Deny => {
                reason.add_max(count);
                (true, past.max(count))
            }
            Rule::Give => {
                reason.add_min(count);
                (false, items - past.min(count))
            }
        };
        let holds = |past: Past, item: Term| {
            past.contains(item, value) == has_value && (!has_value || past.size(item) == 1)
        };
        // What held at the root costs nothing.
        let found = self.items.iter().filter(|&&item| holds(past, item));
        let (given, found): (Vec<Term>, Vec<Term>) =
            found.partition(|&&item| holds(past.root(), item));
        let needed = (needed.max(0) as usize).saturating_sub(given.len());
        let atom = if has_value { Atom::is } else { Atom::is_not };
        found.into_iter().take(needed).for_each(|item| reason.add(atom(item, value)));
    }
}

struct Item {
    term: Term,
    /// For each window that concerns the item, the values for which it counts as undecided.
    seen: Box<[(usize, Counter<u64>)]>,
    shared: Arc<Tallies>,
}

impl Propagate for Item {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        for &(window, seen) in &self.seen {
            let (window, before) = (&self.shared.windows[window], store.counter(seen));
            let now = before & store.window(self.term, window.base);
            let decided = if store.is_fixed(self.term) { before } else { before & !now };
            store.set_counter(seen, before & !decided);
            for bit in bits(decided) {
                let place = window.place(bit);
                let Tally { certain, possible, .. } = self.shared.tallies[place];
                let (counter, step) =
                    if now >> bit & 1 == 0 { (possible, -1) } else { (certain, 1) };
                store.set_counter(counter, store.counter(counter) + step);
                self.shared.prune(place, store)?;
            }
        }
        Ok(())
    }

    fn explain(&mut self, reason: &mut Reason) {
        self.shared.explain(reason);
    }
}

struct Count {
    place: usize,
    shared: Arc<Tallies>,
}

impl Propagate for Count {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        self.shared.prune(self.place, store)
    }

    fn explain(&mut self, reason: &mut Reason) {
        self.shared.explain(reason);
    }
}
