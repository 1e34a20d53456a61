//! `result = list[index]` for a list of constants.
//!
//! The positions are grouped by their value, and each group remembers one that the index had. A
//! result with far more values than the list is pruned only at its bounds.

use crate::constraints::alphabet::{Alphabet, Tracker};
use crate::constraints::bitset::{insert, ones, select};
use crate::propagation::{Cost, Network, Propagate, Reason};
use crate::store::{Atom, Conflict, Counter, Events, MOST_VALUES, Relation, Store, Term, bits};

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

/// The positions that have each letter, as words: where each starts, and its bits.
struct Groups {
    starts: Vec<usize>,
    words: Vec<(i64, u64)>,
}

impl Groups {
    /// Takes each position after its letter.
    fn new(mut positions: Vec<(usize, i64)>, letters: usize) -> Self {
        positions.sort_unstable();
        let (mut starts, mut words) = (Vec::new(), Vec::new());
        for run in positions.chunk_by(|a, b| (a.0, a.1 / 64) == (b.0, b.1 / 64)) {
            starts.resize(run[0].0 + 1, words.len());
            words.push((run[0].1 & !63, run.iter().fold(0, |word, (_, at)| word | 1 << (at % 64))));
        }
        starts.resize(letters + 1, words.len());
        Self { starts, words }
    }

    #[inline]
    fn of(&self, letter: usize) -> &[(i64, u64)] {
        &self.words[self.starts[letter]..self.starts[letter + 1]]
    }

    /// Whether `index` has a position with `letter`. Its word is tried first next time.
    #[inline]
    fn is_supported(&mut self, letter: usize, index: Term, store: &Store) -> bool {
        let group = &mut self.words[self.starts[letter]..self.starts[letter + 1]];
        let found = group.iter().position(|&(base, word)| store.window(index, base) & word != 0);
        found.map(|found| group.swap(0, found)).is_some()
    }
}

#[inline]
fn positions(base: i64, word: u64) -> impl Iterator<Item = i64> {
    bits(word).map(move |bit| base + bit as i64)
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
        let alphabet = Alphabet::of(store.values(index).map(|at| list[at as usize]));
        let lettered = |at: i64| Some((alphabet.letter(list[at as usize])?, at));
        let groups =
            Groups::new(store.values(index).filter_map(lettered).collect(), alphabet.len());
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
        if store.size(self.index) > 64 {
            // One bound does for a long stretch, as in a sorted list.
            let fits = |&at: &i64| store.contains(self.result.term, self.list[at as usize]);
            let (min, max) = store.bounds(self.index);
            let first = store.values(self.index).find(fits).unwrap_or(max + 1);
            let mut downward =
                std::iter::successors(Some(max), |&at| store.next_below(self.index, at));
            let last = downward.find(fits).unwrap_or(min);
            store.confine(self.index, first, last)?;
        }
        let lost = || ones(self.letters.iter().copied());
        let words: usize = lost().map(|letter| self.groups.of(letter).len()).sum();
        if store.size(self.index) < words.min(MOST_VALUES as usize) as u64 {
            let fits = |store: &Store, at| store.contains(self.result.term, self.list[at as usize]);
            return store.retain(self.index, fits);
        }
        for letter in lost() {
            for &(base, word) in self.groups.of(letter) {
                let doomed = store.window(self.index, base) & word;
                positions(base, doomed).try_for_each(|at| store.remove(self.index, at))?;
            }
        }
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

    /// Keeps, of the scratch letters, those that the index can give.
    fn find_supported(&mut self, count: u64, store: &Store) {
        if self.list.len() > 64 && store.size(self.index) <= count {
            self.letters.fill(0);
            let letter = |at: i64| self.result.alphabet.letter(self.list[at as usize]);
            return store
                .values(self.index)
                .filter_map(letter)
                .for_each(|l| insert(&mut self.letters, l));
        }
        for (at, word) in self.letters.iter_mut().enumerate() {
            *word = select(*word, |bit| self.groups.is_supported(64 * at + bit, self.index, store));
        }
    }

    /// Says that the index had no position with any of `letters`.
    fn explain_absence(&self, letters: impl IntoIterator<Item = usize>, reason: &mut Reason) {
        // In a long list, the bounds stand for the positions that they have passed.
        let view = if self.list.len() > 64 { reason.past } else { reason.past.root() };
        let (min, max) = view.bounds(self.index);
        let (mut floor, mut ceiling) = (0, self.list.len() as i64);
        for &(base, word) in letters.into_iter().flat_map(|letter| self.groups.of(letter)) {
            for at in positions(base, word) {
                match at {
                    _ if at < min => floor = floor.max(at + 1),
                    _ if at > max => ceiling = ceiling.min(at - 1),
                    _ => reason.add(Atom::is_not(self.index, at)),
                }
            }
        }
        reason.add(Atom::at_least(self.index, floor));
        reason.add(Atom::at_most(self.index, ceiling));
    }

    fn explain_strike(&self, goal: Atom, reason: &mut Reason) {
        let (index, result, past) = (self.index, self.result.term, reason.past);
        let (position, (first, last)) = (goal.value + index.offset, past.bounds(index));
        let (passed, start) = match goal.relation {
            Relation::Ge => (first..position, Atom::at_least(index, first)),
            Relation::Le => (position + 1..last + 1, Atom::at_most(index, last)),
            _ => (position..position + 1, Atom::TRUE),
        };
        reason.add(start);
        let ((min, max), mut previous) = (past.bounds(result), Atom::TRUE);
        // One bound stands for many values of a wide result.
        let is_wide = past.root().size(result) > 64;
        for at in passed {
            let atom = match self.list[at as usize] {
                value if is_wide && value < min => Atom::at_least(result, value + 1),
                value if is_wide && value > max => Atom::at_most(result, value - 1),
                value if past.contains(result, value) => Atom::is_not(index, at),
                value => Atom::is_not(result, value),
            };
            if std::mem::replace(&mut previous, atom) != atom {
                reason.add(atom);
            }
        }
    }
}

impl Propagate for Constants {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        if !store.is_fixed(self.index) && self.result.has_changed(store) {
            self.strike(store)?;
            store.note(0);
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
            self.find_supported(count, store);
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
            return self.explain_strike(goal, reason);
        }
        if let Some(position) = past.value(self.index) {
            return reason.add(Atom::is(self.index, position));
        }
        // A value that the result has lost has had its positions struck.
        if goal.relation == Relation::Ne {
            return self.explain_absence(alphabet.letter(goal.value + result.offset), reason);
        }
        let against = (0..alphabet.words()).map(|at| alphabet.ruled_out(goal, *result, at));
        self.explain_absence(ones(against), reason);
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
