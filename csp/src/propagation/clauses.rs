//! Clauses and nogoods, by unit propagation with two watched literals (Moskewicz and others, 2001).
//!
//! A clause's first two literals are watched, and it is looked at only when one of them turns
//! false. Like not-equal, this bypasses the queue.

use crate::store::{Cause, Literal, Store};

/// The words that stand before a clause's literals.
const LENGTH: usize = 0;
/// The number of its rule, or for a nogood, its worth.
const ORIGIN: usize = 1;
/// Where the last search for a literal to watch ended (Gent, 2013).
const CURSOR: usize = 2;
/// The rest of its [`Merit`].
const MERIT: usize = 3;
const HEADER: usize = 4;

const NO_RULE: u32 = u32::MAX;

/// Where a clause starts. It changes when others are deleted.
pub(crate) type Place = u32;

/// What decides how long a nogood is kept.
#[derive(Clone, Copy)]
pub(crate) struct Merit {
    /// How many levels its literals came from (Audemard and Simon, 2009). Zero for a constraint.
    pub glue: u16,
    /// How many more rounds of deletion it is safe from.
    pub grace: u8,
    /// How many conflicts it takes to prove from the constraints, with no nogood used twice.
    pub worth: f32,
}

impl Merit {
    pub const PERMANENT: Self = Self { glue: 0, grace: 0, worth: 0.0 };
}

#[derive(Clone, Copy)]
struct Watcher {
    /// Another of the clause's literals. While that holds, there is no need to look further.
    blocker: Literal,
    /// Twice the clause's place, plus 1 if it has only those two literals.
    clause: u32,
}

#[derive(Default)]
pub(crate) struct Clauses {
    /// Each clause's header and literals, one clause after another.
    words: Vec<u32>,
    /// Indexed by literal.
    watchers: Vec<Vec<Watcher>>,
    /// How many watchers have been looked at since this was last taken.
    pub visits: usize,
}

impl Clauses {
    /// Adds a clause, and watches its first two literals.
    pub fn add(&mut self, literals: &[Literal], rule: Option<u32>, merit: Merit) -> Place {
        let place = u32::try_from(2 * self.words.len()).expect("clauses take under 8 GB") / 2;
        self.words.extend([literals.len() as u32, rule.unwrap_or(NO_RULE), 2, 0]);
        self.words.extend(literals.iter().map(|literal| literal.0));
        self.set_merit(place, merit);
        let needed = literals.iter().map(|literal| literal.index() + 1).max().unwrap_or(0);
        self.watchers.resize_with(needed.max(self.watchers.len()), Vec::new);
        self.watch(place);
        place
    }

    fn watch(&mut self, place: Place) {
        let words = &self.words[place as usize..];
        let clause = 2 * place + u32::from(words[LENGTH] == 2);
        let [first, second] = [words[HEADER], words[HEADER + 1]].map(Literal);
        self.watchers[first.index()].push(Watcher { blocker: second, clause });
        self.watchers[second.index()].push(Watcher { blocker: first, clause });
    }

    #[inline]
    pub fn literals(&self, place: Place) -> impl ExactSizeIterator<Item = Literal> {
        let words = &self.words[place as usize..];
        words[HEADER..][..words[LENGTH] as usize].iter().copied().map(Literal)
    }

    pub fn rule(&self, place: Place) -> Option<u32> {
        let origin = self.words[place as usize + ORIGIN];
        (origin != NO_RULE && self.merit(place).glue == 0).then_some(origin)
    }

    #[inline]
    pub fn merit(&self, place: Place) -> Merit {
        let header = &self.words[place as usize..][..HEADER];
        let (glue, grace) = (header[MERIT] as u16, (header[MERIT] >> 16) as u8);
        Merit { glue, grace, worth: if glue == 0 { 0.0 } else { f32::from_bits(header[ORIGIN]) } }
    }

    #[inline]
    pub fn set_merit(&mut self, place: Place, Merit { glue, grace, worth }: Merit) {
        let header = &mut self.words[place as usize..][..HEADER];
        header[MERIT] = u32::from(glue) | u32::from(grace) << 16;
        if glue > 0 {
            header[ORIGIN] = worth.to_bits();
        }
    }

    /// The places of all the clauses, upward.
    pub fn places(&self) -> impl Iterator<Item = Place> {
        let next = |&place: &usize| Some(place + HEADER + *self.words.get(place)? as usize);
        let places = std::iter::successors(Some(0), next);
        places.take_while(|&place| place < self.words.len()).map(|place| place as Place)
    }

    /// Deletes the clauses at `doomed`, which is sorted and has none that the history names, and
    /// the unwatched literals that are false at the root.
    pub fn delete(&mut self, doomed: &[Place], store: &mut Store) {
        let kept: Vec<Place> =
            self.places().filter(|at| doomed.binary_search(at).is_err()).collect();
        self.watchers.iter_mut().for_each(Vec::clear);
        let (mut end, mut moved) = (0, Vec::with_capacity(kept.len()));
        for &place in &kept {
            let (start, length) = (place as usize, self.literals(place).len());
            self.words.copy_within(start..start + HEADER + 2, end);
            let mut size = HEADER + 2;
            for index in start + HEADER + 2..start + HEADER + length {
                self.words[end + size] = self.words[index];
                size += usize::from(!store.holds_at_root(!Literal(self.words[index])));
            }
            (self.words[end + LENGTH], self.words[end + CURSOR]) = ((size - HEADER) as u32, 2);
            moved.push(end as Place);
            self.watch(end as Place);
            end += size;
        }
        self.words.truncate(end);
        for place in store.clauses_in_history() {
            *place = moved[kept.partition_point(|kept| kept < place)];
        }
    }

    /// Makes true each literal that is the last hope of a clause, or names a clause with none.
    pub fn propagate(&mut self, store: &mut Store) -> Result<(), Place> {
        while let Some(literal) = store.next_literal() {
            let list = self.watchers.get_mut((!literal).index()).filter(|list| !list.is_empty());
            let Some(mut watchers) = list.map(std::mem::take) else { continue };
            self.visits += watchers.len();
            let result = self.visit(&mut watchers, !literal, store);
            self.watchers[(!literal).index()] = watchers;
            result?;
        }
        Ok(())
    }

    #[inline]
    fn visit(
        &mut self,
        watchers: &mut Vec<Watcher>,
        falsified: Literal,
        store: &mut Store,
    ) -> Result<(), Place> {
        let mut kept = 0;
        for index in 0..watchers.len() {
            let mut watcher = watchers[index];
            let signs = store.signs();
            if signs[watcher.blocker.index()] <= 0
                && watcher.clause & 1 == 0
                && self.moves_on(&mut watcher, falsified, signs)
            {
                continue;
            }
            watchers[kept] = watcher;
            kept += 1;
            let sign = signs[watcher.blocker.index()];
            if sign <= 0 {
                store.blame(Cause::Clause(watcher.clause / 2));
                if sign < 0 {
                    watchers.drain(kept..=index);
                    return Err(watcher.clause / 2);
                }
                store.impose(store.meaning(watcher.blocker).atom);
            }
        }
        watchers.truncate(kept);
        Ok(())
    }

    /// Has `watcher` watch another literal, if one is free. If not, its blocker is a true literal
    /// or the only one that may yet be.
    #[inline]
    fn moves_on(&mut self, watcher: &mut Watcher, falsified: Literal, signs: &[i8]) -> bool {
        let (header, rest) = self.words[watcher.clause as usize / 2..].split_at_mut(HEADER);
        let literals = &mut rest[..header[LENGTH] as usize];
        watcher.blocker = Literal(literals[0] ^ literals[1] ^ falsified.0);
        if signs[watcher.blocker.index()] > 0 {
            return false;
        }
        let cursor = header[CURSOR] as usize;
        let is_free = |&literal: &u32| signs[literal as usize] >= 0;
        let ahead = literals[cursor..].iter().position(is_free).map(|at| cursor + at);
        let behind = || literals[2..cursor].iter().position(is_free).map(|at| 2 + at);
        let Some(free) = ahead.or_else(behind) else { return false };
        header[CURSOR] = free as u32;
        let replacement = Literal(literals[free]);
        if signs[replacement.index()] > 0 {
            watcher.blocker = replacement;
            return false;
        }
        (literals[0], literals[1], literals[free]) =
            (watcher.blocker.0, replacement.0, falsified.0);
        self.watchers[replacement.index()].push(*watcher);
        true
    }
}
