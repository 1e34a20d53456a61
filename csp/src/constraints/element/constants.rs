//! `result = list[index]` for a list of constants.
//!
//! The positions are grouped by their value, and each group remembers one that the index had. A
//! result with far more values than the list is pruned only at its bounds.

use crate::constraints::alphabet::{Alphabet, Tracker, ones, select};
use crate::propagation::{Cost, Network, Propagate, Reason};
use crate::store::{Atom, Conflict, Counter, Events, Relation, Store, Term};

/// The note of a change to the index, as against the result.
const STRUCK: u32 = 1;
/// A result is pruned value by value once it has at most this many more than the list offers.
const MOST_GAPS: u64 = 256;

pub(in crate::constraints) struct Constants {
    list: Vec<i64>,
    index: Term,
    /// The size of the index at the end of the last run.
    index_size: Counter<u64>,
    result: Tracker,
    groups: Groups,
    /// Scratch: a set of letters.
    letters: Vec<u64>,
}

/// The positions that have each letter.
struct Groups {
    starts: Vec<usize>,
    positions: Vec<u32>,
}

impl Groups {
    #[inline]
    fn of(&self, letter: usize) -> impl Iterator<Item = i64> {
        self.positions[self.starts[letter]..self.starts[letter + 1]].iter().map(|&at| at.into())
    }

    /// Whether `index` has a position with `letter`. That one is tried first next time.
    #[inline]
    fn is_supported(&mut self, letter: usize, index: Term, store: &Store) -> bool {
        let group = &mut self.positions[self.starts[letter]..self.starts[letter + 1]];
        let found = group.iter().position(|&at| store.contains(index, at.into()));
        found.map(|found| group.swap(0, found)).is_some()
    }
}

impl Constants {
    /// The index must already lie within the list.
    pub fn post(
        list: Vec<i64>,
        index: Term,
        result: Term,
        network: &mut Network,
        store: &mut Store,
    ) {
        let mut positions: Vec<u32> = store.values(index).map(|at| at as u32).collect();
        positions.sort_by_key(|&at| list[at as usize]);
        let alphabet = Alphabet::of(positions.iter().map(|&at| list[at as usize]));
        let below = |value| positions.partition_point(|&at| list[at as usize] < value);
        let starts = (0..alphabet.len()).map(|letter| below(alphabet.value(letter)));
        let groups = Groups { starts: starts.chain([positions.len()]).collect(), positions };
        let propagator = Self {
            list,
            index,
            index_size: store.new_counter(0),
            result: Tracker::new(result, &alphabet, store),
            groups,
            letters: vec![0; alphabet.words()],
        };
        network.add(propagator, [index, result].map(|term| (term.var, Events::DOMAIN)));
    }

    /// Takes from the index the positions whose values the result has lost.
    fn strike(&mut self, store: &mut Store) -> Result<(), Conflict> {
        self.letters.fill(0);
        self.result.catch_up(store, |at, lost| self.letters[at] = lost);
        store.note(STRUCK);
        for letter in ones(self.letters.iter().copied()) {
            self.groups.of(letter).try_for_each(|position| store.remove(self.index, position))?;
        }
        store.note(0);
        Ok(())
    }

    /// Moves the bounds of the result to values that the index can give.
    fn confine(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let Self { groups, result, letters, index, .. } = self;
        let mut is_supported = |&letter: &usize| groups.is_supported(letter, *index, store);
        let first = ones(letters.iter().copied()).find(&mut is_supported).ok_or(Conflict)?;
        let mut downward =
            letters.iter().enumerate().rev().flat_map(|(at, word)| {
                ones([word.reverse_bits()]).map(move |bit| 64 * at + 63 - bit)
            });
        let last = downward.find(is_supported).ok_or(Conflict)?;
        store.confine(result.term, result.alphabet.value(first), result.alphabet.value(last))?;
        // The letters that this passes have no positions left to strike.
        if result.has_changed(store) {
            result.catch_up(store, |at, lost| letters[at] &= !lost);
        }
        Ok(())
    }

    fn explain_strike(&self, position: i64, reason: &mut Reason) {
        let (result, value) = (self.result.term, self.list[position as usize]);
        let (min, max) = reason.past.bounds(result);
        // One bound stands for many values of a wide result.
        reason.add(match reason.past.root().size(result) {
            65.. if value < min => Atom::at_least(result, value + 1),
            65.. if value > max => Atom::at_most(result, value - 1),
            _ => Atom::is_not(result, value),
        });
    }
}

impl Propagate for Constants {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        if !store.is_fixed(self.index) && self.result.has_changed(store) {
            self.strike(store)?;
        }
        if let Some(position) = store.value(self.index) {
            store.retire();
            return store.assign(self.result.term, self.list[position as usize]);
        }
        let mut count = 0;
        for (word, known) in self.letters.iter_mut().zip(self.result.words(store)) {
            (*word, count) = (known, count + u64::from(known.count_ones()));
        }
        let size = store.size(self.result.term);
        if size > count.min(64) {
            self.confine(store)?;
            count = self.letters.iter().map(|word| u64::from(word.count_ones())).sum();
        }
        let is_news = size > count || store.size(self.index) != store.counter(self.index_size);
        if is_news && store.size(self.result.term) <= count + MOST_GAPS {
            for (at, word) in self.letters.iter_mut().enumerate() {
                *word = select(*word, |b| self.groups.is_supported(64 * at + b, self.index, store));
            }
            self.result.keep(store, &self.letters)?;
            store.set_counter(self.index_size, store.size(self.index));
        }
        if store.is_fixed(self.result.term) {
            store.retire();
        }
        Ok(())
    }

    fn explain(&mut self, reason: &mut Reason) {
        let (Tracker { term: result, alphabet, .. }, past) = (&self.result, reason.past);
        let Some(goal) = reason.goal else { return reason.add_everything() };
        if reason.note == STRUCK {
            return self.explain_strike(goal.value + self.index.offset, reason);
        }
        if let Some(position) = past.value(self.index) {
            return reason.add(Atom::is(self.index, position));
        }
        let mut add_group = |letter: usize| {
            self.groups.of(letter).for_each(|at| reason.add(Atom::is_not(self.index, at)));
        };
        if goal.relation == Relation::Ne {
            return alphabet.letter(goal.value + result.offset).into_iter().for_each(add_group);
        }
        // A value that the result has lost has had its positions struck.
        ones((0..alphabet.words()).map(|at| alphabet.ruled_out(goal, *result, at)))
            .for_each(&mut add_group);
    }

    fn cost(&self) -> Cost {
        match self.list.len() {
            0..=64 => Cost::Low,
            65..=4096 => Cost::Medium,
            _ => Cost::High,
        }
    }

    fn is_idempotent(&self) -> bool {
        true
    }
}
