//! `result = items[index]`, to domain consistency where the result is narrow.
//!
//! A long list is watched in blocks, so a change to one item costs a look at its block, and at the
//! few items that were last seen to cover the result.

use std::ops::Range;
use std::sync::Arc;

use crate::constraints::value_index::keep_word;
use crate::model::Node;
use crate::propagation::{Cost, Engine, Inequality, Propagate, ReasonBuilder};
use crate::store::{Atom, Conflict, Events, Store, View, bits};

const BLOCK: usize = 64;
/// A list up to this long is read whole at each run.
const SHORT: usize = 2 * BLOCK;

/// The reason data: the index lost a position; the result was restricted to the union of the items;
/// and, once the index is fixed, the result followed its item, or the item its result.
const INDEX_PRUNED: u32 = 0;
const COVERED: u32 = 1;
const TO_RESULT: u32 = 2;
const TO_ITEM: u32 = 3;

pub(super) fn post(node: &Node, engine: &mut Engine) {
    let len = node.args.len() - 1;
    let list = List { items: node.args.clone(), index: node.args[len], result: node.result };
    for start in (0..len).step_by(BLOCK).filter(|_| len > SHORT) {
        let range = start..len.min(start + BLOCK);
        let views = node.args[range.clone()].iter().chain([&node.result]);
        engine.add(Block { list: list.clone(), range }, views.map(|t| (t.var, Events::DOMAIN)));
    }
    let is_index_an_item = node.args[..len].iter().any(|item| item.var == list.index.var);
    let lookup = VarElement { list, is_index_an_item, is_long: len > SHORT, residues: Vec::new() };
    engine.add(lookup, node.watches(Events::DOMAIN));
}

#[derive(Clone)]
struct List {
    items: Arc<[View]>,
    index: View,
    result: View,
}

/// The values of the result, as far as they are quick to compare.
#[derive(Clone, Copy)]
struct ResultDomain {
    min: i64,
    max: i64,
    /// Counted from `min`, or 0 if they are too far apart.
    word: u64,
}

/// The union of some items' domains, within that of the result.
struct Union {
    min: i64,
    max: i64,
    word: u64,
}

impl Union {
    const NONE: Self = Self { min: i64::MAX, max: i64::MIN, word: 0 };

    /// Adds an item's bounds and `word`, and says whether the union grew.
    #[inline]
    fn add(&mut self, (min, max): (i64, i64), word: u64, wanted: ResultDomain) -> bool {
        let (min, max) = (min.max(wanted.min), max.min(wanted.max));
        let is_more = (min < self.min) | (max > self.max) | (word & !self.word != 0);
        *self = Self { min: min.min(self.min), max: max.max(self.max), word: word | self.word };
        is_more
    }

    fn covers(&self, wanted: ResultDomain) -> bool {
        (self.min, self.max, self.word) == (wanted.min, wanted.max, wanted.word)
    }
}

impl List {
    #[inline]
    fn wanted(&self, store: &Store) -> ResultDomain {
        let (min, max) = store.bounds(self.result);
        ResultDomain { min, max, word: store.word(self.result, min) }
    }

    /// The part of `wanted.word` that `item` has, unless it cannot equal the result.
    #[inline]
    fn meet(&self, item: View, wanted: ResultDomain, store: &Store) -> Option<u64> {
        if wanted.word != 0 {
            let word = store.window(item, wanted.min) & wanted.word;
            return (word != 0).then_some(word);
        }
        let (min, max) = store.bounds(item);
        let overlaps = min <= wanted.max && wanted.min <= max;
        (overlaps && (min < max || store.contains(self.result, min))).then_some(0)
    }

    /// Removes the positions in `range` whose items cannot match, and shows `visit` the others.
    #[inline]
    fn scan(
        &self,
        range: Range<usize>,
        wanted: ResultDomain,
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

    /// Says why the item at the position that `goal` removes shared no value with the result.
    fn explain_index_removal(&self, goal: Atom, reason: &mut ReasonBuilder) {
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
                let split = past.max(lesser).max(root.min(greater) - 1);
                let split =
                    Some(root.max(lesser)).filter(|&max| max < past.min(greater)).unwrap_or(split);
                reason.add(Atom::at_most(lesser, split));
                return reason.add(Atom::at_least(greater, split + 1));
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
fn restate(atom: Atom, from: View, to: View) -> Atom {
    Atom { var: to.var, value: atom.value + from.offset - to.offset, ..atom }
}

/// Removes the positions of one block of a long list.
struct Block {
    list: List,
    range: Range<usize>,
}

impl Propagate for Block {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let (min, max) = store.bounds(self.list.index);
        if min == max || max < self.range.start as i64 || min >= self.range.end as i64 {
            store.set_entailed();
            return Ok(());
        }
        self.list.scan(self.range.clone(), self.list.wanted(store), store, |_, _, _| {})
    }

    fn explain(&mut self, reason: &mut ReasonBuilder) {
        if let Some(goal) = reason.goal {
            self.list.explain_index_removal(goal, reason);
        }
    }

    fn cost(&self) -> Cost {
        Cost::Medium
    }
}

struct VarElement {
    list: List,
    is_index_an_item: bool,
    is_long: bool,
    /// In a long list, the positions whose items last covered the result between them.
    residues: Vec<usize>,
}

impl VarElement {
    fn residues_cover(&self, wanted: ResultDomain, store: &Store) -> bool {
        let mut union = Union::NONE;
        for &at in self.residues.iter().filter(|&&at| store.contains(self.list.index, at as i64)) {
            let item = self.list.items[at];
            if let Some(word) = self.list.meet(item, wanted, store) {
                union.add(store.bounds(item), word, wanted);
            }
        }
        union.covers(wanted)
    }

    fn make_equal(&self, item: View, store: &mut Store) -> Result<(), Conflict> {
        let ways = [(item, self.list.result, TO_RESULT), (self.list.result, item, TO_ITEM)];
        for (from, to, data) in ways {
            store.set_reason_data(data);
            if let Some(value) = store.value(from) {
                store.set_entailed();
                return store.assign(to, value);
            }
        }
        let sizes = |store: &Store| ways.map(|(from, ..)| store.size(from));
        let before = sizes(store);
        for (from, to, data) in ways {
            store.set_reason_data(data);
            let (min, max) = store.bounds(from);
            store.tighten_bounds(to, min, max)?;
            if max - min < 64 {
                let present = store.word(to, min);
                keep_word(store, to, min, present, present & store.word(from, min))?;
            } else if store.size(from) <= max.abs_diff(min) {
                store.retain_if_few(to, |store, value| store.contains(from, value))?;
            }
        }
        if sizes(store) != before {
            store.reschedule();
        }
        Ok(())
    }
}

impl Propagate for VarElement {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let List { index, result, .. } = self.list;
        let (wanted, mut union) = (self.list.wanted(store), Union::NONE);
        if !store.is_fixed(index) {
            if self.is_long && self.residues_cover(wanted, store) {
                return Ok(());
            }
            self.residues.clear();
            self.list.scan(0..usize::MAX, wanted, store, |position, bounds, word| {
                if union.add(bounds, word, wanted) && self.is_long {
                    self.residues.push(position);
                }
            })?;
        }
        if let Some(position) = store.value(index) {
            return self.make_equal(self.list.items[position as usize], store);
        }
        if !union.covers(wanted) {
            store.set_reason_data(COVERED);
            store.tighten_bounds(result, union.min, union.max)?;
            if wanted.word == 0 {
                store.reschedule();
            } else {
                keep_word(store, result, wanted.min, wanted.word, union.word)?;
            }
        }
        Ok(())
    }

    fn explain(&mut self, reason: &mut ReasonBuilder) {
        let (&List { index, result, ref items }, past) = (&self.list, reason.past);
        let Some(goal) = reason.goal else { return reason.add_everything() };
        match reason.data {
            INDEX_PRUNED => self.list.explain_index_removal(goal, reason),
            COVERED => {
                for position in past.root().values(index) {
                    let agrees = restate(goal, result, items[position as usize]);
                    if past.root().truth(agrees) != Some(true) {
                        let is_open = past.contains(index, position);
                        reason.add(if is_open { agrees } else { Atom::is_not(index, position) });
                    }
                }
            }
            data => {
                let item = items[past.min(index) as usize];
                let (from, to) = if data == TO_ITEM { (result, item) } else { (item, result) };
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

    fn inequalities(&self, store: &Store, found: &mut Vec<Inequality>) {
        let List { index, result, ref items } = self.list;
        if let Some(item) = store.value(index).map(|position| items[position as usize]) {
            for (lesser, greater) in [(item, result), (result, item)] {
                let terms = [(1, lesser.var), (-1, greater.var)];
                found.push(Inequality { terms, bound: greater.offset - lesser.offset });
            }
        }
    }
}
