//! `result = items[index]`, to domain consistency where the result is narrow.
//!
//! A long list is watched in blocks, so a change to one item costs a look at its block, and at the
//! few items that were last seen to cover the result.

use std::ops::Range;
use std::sync::Arc;

use crate::constraints::alphabet::keep_word;
use crate::model::Node;
use crate::propagation::{Cost, Network, Propagate, Reason};
use crate::store::{Atom, Conflict, Events, Store, Term, bits};

const BLOCK: usize = 64;
/// A list up to this long is read whole at each run.
const SHORT: usize = 2 * BLOCK;

/// The notes: the index lost a position; the result was kept to what the items offer; and, once
/// the index is fixed, the result followed its item, or the item its result.
const STRUCK: u32 = 0;
const COVERED: u32 = 1;
const TO_RESULT: u32 = 2;
const TO_ITEM: u32 = 3;

pub(super) fn post(node: &Node, network: &mut Network) {
    let len = node.args.len() - 1;
    let list = List { items: node.args.clone(), index: node.args[len], result: node.result };
    for start in (0..len).step_by(BLOCK).filter(|_| len > SHORT) {
        let range = start..len.min(start + BLOCK);
        let terms = node.args[range.clone()].iter().chain([&node.result]);
        network.add(Block { list: list.clone(), range }, terms.map(|t| (t.var, Events::DOMAIN)));
    }
    let is_index_an_item = node.args[..len].iter().any(|item| item.var == list.index.var);
    let lookup = Lookup { list, is_index_an_item, is_long: len > SHORT, witnesses: Vec::new() };
    network.add(lookup, node.watches(Events::DOMAIN));
}

#[derive(Clone)]
struct List {
    items: Arc<[Term]>,
    index: Term,
    result: Term,
}

/// The values of the result, as far as they are quick to compare.
#[derive(Clone, Copy)]
struct Wanted {
    min: i64,
    max: i64,
    /// Counted from `min`, or 0 if they are too far apart.
    word: u64,
}

/// What some items offer the result.
struct Offer {
    min: i64,
    max: i64,
    word: u64,
}

impl Offer {
    const NONE: Self = Self { min: i64::MAX, max: i64::MIN, word: 0 };

    /// Takes in `item`, which offers `word`, and says whether that is of any more use.
    #[inline]
    fn add(&mut self, (min, max): (i64, i64), word: u64, wanted: Wanted) -> bool {
        let (min, max) = (min.max(wanted.min), max.min(wanted.max));
        let is_more = (min < self.min) | (max > self.max) | (word & !self.word != 0);
        *self = Self { min: min.min(self.min), max: max.max(self.max), word: word | self.word };
        is_more
    }

    fn covers(&self, wanted: Wanted) -> bool {
        (self.min, self.max, self.word) == (wanted.min, wanted.max, wanted.word)
    }
}

impl List {
    #[inline]
    fn wanted(&self, store: &Store) -> Wanted {
        let (min, max) = store.bounds(self.result);
        Wanted { min, max, word: store.word(self.result, min) }
    }

    /// The part of `wanted.word` that `item` has, unless it cannot equal the result.
    #[inline]
    fn meet(&self, item: Term, wanted: Wanted, store: &Store) -> Option<u64> {
        if wanted.word != 0 {
            let word = store.window(item, wanted.min) & wanted.word;
            return (word != 0).then_some(word);
        }
        let (min, max) = store.bounds(item);
        let overlaps = min <= wanted.max && wanted.min <= max;
        (overlaps && (min < max || store.contains(self.result, min))).then_some(0)
    }

    /// Strikes the positions in `range` whose items cannot match, and shows `visit` the others.
    #[inline]
    fn scan(
        &self,
        range: Range<usize>,
        wanted: Wanted,
        store: &mut Store,
        mut visit: impl FnMut(usize, (i64, i64), u64),
    ) -> Result<(), Conflict> {
        let (min, max) = store.bounds(self.index);
        let end = range.end.min(max as usize + 1);
        for base in (range.start.max(min as usize)..end).step_by(64) {
            let within = u64::MAX >> (base + 64).saturating_sub(end);
            for position in bits(store.window(self.index, base as i64) & within).map(|b| base + b) {
                let item = self.items[position];
                match self.meet(item, wanted, store) {
                    Some(word) => visit(position, store.bounds(item), word),
                    None => store.remove(self.index, position as i64)?,
                }
            }
        }
        Ok(())
    }

    /// Says why the item at the position that `goal` strikes shared no value with the result.
    fn explain_strike(&self, goal: Atom, reason: &mut Reason) {
        let item = self.items[(goal.value + self.index.offset) as usize];
        let (result, past, root) = (self.result, reason.past, reason.past.root());
        let is_narrow = root.max(result) - root.min(result) < 64;
        for (one, other) in [(result, item), (item, result)] {
            let (value, above) = (past.max(one), past.min(other));
            if past.size(one) == 1 && (is_narrow || above <= value && value <= past.max(other)) {
                reason.add(Atom::is(one, value));
                return reason.add(Atom::is_not(other, value));
            }
        }
        for (lesser, greater) in [(result, item), (item, result)] {
            if past.max(lesser) < past.min(greater) {
                let parting = past.max(lesser).max(root.min(greater) - 1);
                let parting = Some(root.max(lesser))
                    .filter(|&max| max < past.min(greater))
                    .unwrap_or(parting);
                reason.add(Atom::at_most(lesser, parting));
                return reason.add(Atom::at_least(greater, parting + 1));
            }
        }
        let (min, max) = if is_narrow { root.bounds(result) } else { past.bounds(result) };
        reason.add(Atom::at_least(result, min));
        reason.add(Atom::at_most(result, max));
        for value in (min..=max).filter(|&value| root.contains(item, value)) {
            reason
                .add(Atom::is_not(if past.contains(result, value) { item } else { result }, value));
        }
    }
}

/// What `atom` says of `from`, said of `to`.
fn restate(atom: Atom, from: Term, to: Term) -> Atom {
    Atom { var: to.var, value: atom.value + from.offset - to.offset, ..atom }
}

/// Strikes the positions of one block of a long list.
struct Block {
    list: List,
    range: Range<usize>,
}

impl Propagate for Block {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let (min, max) = store.bounds(self.list.index);
        if min == max || max < self.range.start as i64 || min >= self.range.end as i64 {
            store.retire();
            return Ok(());
        }
        self.list.scan(self.range.clone(), self.list.wanted(store), store, |_, _, _| {})
    }

    fn explain(&mut self, reason: &mut Reason) {
        reason.goal.into_iter().for_each(|goal| self.list.explain_strike(goal, reason));
    }

    fn cost(&self) -> Cost {
        Cost::Medium
    }
}

struct Lookup {
    list: List,
    is_index_an_item: bool,
    is_long: bool,
    /// In a long list, the positions whose items last covered the result between them.
    witnesses: Vec<usize>,
}

impl Lookup {
    fn is_witnessed(&self, wanted: Wanted, store: &Store) -> bool {
        let mut offer = Offer::NONE;
        for &at in self.witnesses.iter().filter(|&&at| store.contains(self.list.index, at as i64)) {
            let item = self.list.items[at];
            if let Some(word) = self.list.meet(item, wanted, store) {
                offer.add(store.bounds(item), word, wanted);
            }
        }
        offer.covers(wanted)
    }

    fn unite(&self, item: Term, store: &mut Store) -> Result<(), Conflict> {
        let ways = [(item, self.list.result, TO_RESULT), (self.list.result, item, TO_ITEM)];
        for (from, to, note) in ways {
            store.note(note);
            if let Some(value) = store.value(from) {
                store.retire();
                return store.assign(to, value);
            }
        }
        let sizes = |store: &Store| ways.map(|(from, ..)| store.size(from));
        let before = sizes(store);
        for (from, to, note) in ways {
            store.note(note);
            let (min, max) = store.bounds(from);
            store.confine(to, min, max)?;
            if max - min < 64 {
                let present = store.word(to, min);
                keep_word(store, to, min, present, present & store.word(from, min))?;
            } else if store.size(from) <= max.abs_diff(min) {
                store.retain_if_few(to, |store, value| store.contains(from, value))?;
            }
        }
        if sizes(store) != before {
            store.rerun();
        }
        Ok(())
    }
}

impl Propagate for Lookup {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let List { index, result, .. } = self.list;
        let (wanted, mut offer) = (self.list.wanted(store), Offer::NONE);
        if !store.is_fixed(index) {
            if self.is_long && self.is_witnessed(wanted, store) {
                return Ok(());
            }
            self.witnesses.clear();
            self.list.scan(0..usize::MAX, wanted, store, |position, bounds, word| {
                if offer.add(bounds, word, wanted) && self.is_long {
                    self.witnesses.push(position);
                }
            })?;
        }
        if let Some(position) = store.value(index) {
            return self.unite(self.list.items[position as usize], store);
        }
        if !offer.covers(wanted) {
            store.note(COVERED);
            store.confine(result, offer.min, offer.max)?;
            if wanted.word == 0 {
                store.rerun();
            } else {
                keep_word(store, result, wanted.min, wanted.word, offer.word)?;
            }
        }
        Ok(())
    }

    fn explain(&mut self, reason: &mut Reason) {
        let (&List { index, result, ref items }, past) = (&self.list, reason.past);
        let Some(goal) = reason.goal else { return reason.add_everything() };
        match reason.note {
            STRUCK => self.list.explain_strike(goal, reason),
            COVERED => {
                for position in past.root().values(index) {
                    let agrees = restate(goal, result, items[position as usize]);
                    if past.root().truth(agrees) != Some(true) {
                        let is_open = past.contains(index, position);
                        reason.add(if is_open { agrees } else { Atom::is_not(index, position) });
                    }
                }
            }
            note => {
                let item = items[past.min(index) as usize];
                let (from, to) = if note == TO_ITEM { (result, item) } else { (item, result) };
                reason.add(Atom::is(index, past.min(index)));
                reason.add(restate(goal, to, from));
            }
        }
    }

    fn cost(&self) -> Cost {
        match self.list.items.len() {
            0..=16 => Cost::Low,
            17..=4096 => Cost::Medium,
            _ => Cost::High,
        }
    }

    fn is_idempotent(&self) -> bool {
        !self.is_index_an_item
    }
}
