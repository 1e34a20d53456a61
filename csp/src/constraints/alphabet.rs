//! Domains as sets of bits, for the constraints that list the values they allow.

use std::sync::Arc;

use super::all_different::has_repeat;
use super::bitset::{full, ones, select};
use crate::propagation::Reason;
use crate::store::{Atom, Conflict, Counter, Past, Store, Term, VarId, bits};

/// A reason says that a fixed term has its value, rather than that it lacks more than this many.
pub(super) const MOST_ABSENT: usize = 2;

/// The domains, now or in the past.
pub(super) trait View: Copy {
    fn contains(self, term: Term, value: i64) -> bool;

    /// The bounds of `term`, if it has every value between them.
    fn range(self, term: Term) -> Option<(i64, i64)>;

    /// Those of the values `among`, counted from `base`, that `term` has.
    fn among(self, term: Term, base: i64, among: u64) -> u64;
}

impl View for &Store {
    #[inline]
    fn contains(self, term: Term, value: i64) -> bool {
        Store::contains(self, term, value)
    }

    #[inline]
    fn range(self, term: Term) -> Option<(i64, i64)> {
        Some(self.bounds(term)).filter(|&(min, max)| self.size(term) > max.abs_diff(min))
    }

    #[inline]
    fn among(self, term: Term, base: i64, among: u64) -> u64 {
        self.window(term, base) & among
    }
}

impl View for Past<'_> {
    fn contains(self, term: Term, value: i64) -> bool {
        Past::contains(self, term, value)
    }

    fn range(self, term: Term) -> Option<(i64, i64)> {
        Some(self.bounds(term)).filter(|&(min, max)| self.size(term) > max.abs_diff(min))
    }

    #[inline]
    fn among(self, term: Term, base: i64, among: u64) -> u64 {
        let (min, max) = self.bounds(term);
        if min - base > 63 || max < base {
            0
        } else if max - min < 64 {
            among & self.word(term, min) << (min - base).max(0) >> (base - min).max(0)
        } else {
            select(among, |bit| self.contains(term, base + bit as i64))
        }
    }
}

/// Whether some variable stands in more than one of `terms`.
pub(super) fn shares_variable(terms: &[Term]) -> bool {
    has_repeat(&Vec::from_iter(terms.iter().map(|t| t.var).filter(|&var| var != VarId::ZERO)))
}

/// Narrows `term` from the values in `present` to those in `kept`, both counted from `base`.
/// Where reasons are asked for, each change takes out one value.
#[inline]
pub(super) fn keep_word(
    store: &mut Store,
    term: Term,
    base: i64,
    present: u64,
    kept: u64,
) -> Result<(), Conflict> {
    if kept & kept.wrapping_sub(1) == 0 && !store.is_learning() {
        return store.assign(term, base + bits(kept).next().ok_or(Conflict)? as i64);
    }
    bits(present & !kept).try_for_each(|bit| store.remove(term, base + bit as i64))
}

/// Adds to `reason` that `term` had none of `values`.
pub(super) fn add_absent(reason: &mut Reason, term: Term, values: impl Iterator<Item = i64>) {
    let root = reason.past.root();
    let mut values = values.filter(|&value| root.contains(term, value));
    let first: [_; MOST_ABSENT + 1] = std::array::from_fn(|_| values.next());
    if let Some(value) = first[MOST_ABSENT].and_then(|_| reason.past.value(term)) {
        return reason.add(Atom::is(term, value));
    }
    first.into_iter().flatten().chain(values).for_each(|v| reason.add(Atom::is_not(term, v)));
}

/// A numbering of values, upward. The number of a value is its letter.
#[derive(Clone, Debug)]
pub(super) struct Alphabet {
    values: Arc<[i64]>,
    /// The first value, if the others follow it with no gap.
    base: Option<i64>,
}

impl Alphabet {
    /// Numbers `values`, and the gaps between them if those are few.
    pub fn of(values: impl IntoIterator<Item = i64>) -> Self {
        let mut values = Vec::from_iter(values);
        let (min, max) = (values.iter().min().copied(), values.iter().max().copied());
        let (min, max) = (min.unwrap_or(0), max.unwrap_or(0));
        if max - min >= 64 {
            values.sort_unstable();
            values.dedup();
            if max - min >= 2 * values.len() as i64 {
                return Self { values: values.into(), base: None };
            }
        }
        Self { values: (min..=max).collect(), base: Some(min) }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.values.len()
    }

    #[inline]
    pub fn words(&self) -> usize {
        self.len().div_ceil(64)
    }

    /// The first value, if all are in the word that starts there.
    pub fn word_base(&self) -> Option<i64> {
        self.base.filter(|_| self.len() <= 64)
    }

    #[inline]
    pub fn value(&self, letter: usize) -> i64 {
        self.values[letter]
    }

    #[inline]
    pub fn letter(&self, value: i64) -> Option<usize> {
        match self.base {
            Some(base) => usize::try_from(value - base).ok().filter(|&at| at < self.len()),
            None => self.values.binary_search(&value).ok(),
        }
    }

    /// Those of the letters `among`, in word `at`, that `term` has.
    #[inline]
    pub fn present(&self, view: impl View, term: Term, at: usize, among: u64) -> u64 {
        if let Some(base) = self.base {
            return view.among(term, base + 64 * at as i64, among);
        }
        let (first, last) = (self.value(64 * at), self.value((64 * at + 63).min(self.len() - 1)));
        match view.range(term) {
            Some((min, max)) if min <= first && last <= max => among,
            _ => select(among, |bit| view.contains(term, self.value(64 * at + bit))),
        }
    }

    /// The letters of word `at` that `goal`, which is about `term`, rules out.
    pub fn ruled_out(&self, goal: Atom, term: Term, at: usize) -> u64 {
        let values = self.values[64 * at..].iter().take(64).enumerate();
        values.fold(0, |word, (bit, &v)| word | u64::from(!goal.allows(v - term.offset)) << bit)
    }
}

/// The letters that a term had when a propagator last looked.
pub(super) struct Tracker {
    pub term: Term,
    /// The size of the domain then, or 0 before the first look.
    size: Counter<u64>,
    pub alphabet: Alphabet,
    known: Box<[Counter<u64>]>,
}

impl Tracker {
    pub fn new(term: Term, alphabet: &Alphabet, store: &mut Store) -> Self {
        let known = full(alphabet.len()).map(|word| store.new_counter(word)).collect();
        Self { term, size: store.new_counter(0), alphabet: alphabet.clone(), known }
    }

    #[inline]
    pub fn has_changed(&self, store: &Store) -> bool {
        store.size(self.term) != store.counter(self.size)
    }

    #[inline]
    pub fn word(&self, store: &Store, at: usize) -> u64 {
        store.counter(self.known[at])
    }

    #[inline]
    pub fn words(&self, store: &Store) -> impl Iterator<Item = u64> {
        self.known.iter().map(|&word| store.counter(word))
    }

    /// Looks again, and tells `lose` of each word's number and the letters that it has lost.
    #[inline]
    pub fn catch_up(&self, store: &mut Store, mut lose: impl FnMut(usize, u64)) {
        for (at, &counter) in self.known.iter().enumerate() {
            let known = store.counter(counter);
            if known != 0 {
                let present = self.alphabet.present(&*store, self.term, at, known);
                store.set_counter(counter, present);
                lose(at, known & !present);
            }
        }
        store.set_counter(self.size, store.size(self.term));
    }

    /// Narrows the term to `kept`, which are some of the known letters and at least one. A domain
    /// too large to list keeps the values between letters, though not as its bounds.
    #[inline]
    pub fn keep(&self, store: &mut Store, kept: &[u64]) -> Result<(), Conflict> {
        let is_current = !self.has_changed(store);
        let is_same = self.words(store).zip(kept).all(|(known, &kept)| known == kept);
        let count = kept.iter().map(|word| u64::from(word.count_ones())).sum();
        if is_same && store.size(self.term) == count {
            return Ok(());
        }
        self.narrow(store, kept, count)?;
        // Another term of the same variable may have been pruned since the last look.
        let size = if is_current { store.size(self.term) } else { 0 };
        store.set_counter(self.size, size);
        Ok(())
    }

    fn narrow(&self, store: &mut Store, kept: &[u64], count: u64) -> Result<(), Conflict> {
        let Self { term, alphabet, .. } = self;
        let values = || ones(kept.iter().copied()).map(|letter| alphabet.value(letter));
        if count == 1 && !store.is_learning() {
            store.assign(*term, values().next().ok_or(Conflict)?)?;
        }
        for (at, (&counter, &kept)) in self.known.iter().zip(kept).enumerate() {
            for bit in bits(store.counter(counter) & !kept) {
                store.remove(*term, alphabet.value(64 * at + bit))?;
            }
            store.set_counter(counter, kept);
        }
        if store.size(*term) > count {
            let (first, last) = (values().next(), values().last());
            store.confine(*term, first.ok_or(Conflict)?, last.ok_or(Conflict)?)?;
            store.retain(*term, |_, value| alphabet.letter(value).is_some())?;
        }
        Ok(())
    }
}
