//! The clause database, and unit propagation with two watched literals (Moskewicz and others,
//! "Chaff", 2001).
//!
//! A clause is in the watch lists of its first two literals, and is visited only when one of them
//! becomes false. Like not-equal, this bypasses the propagator queue.

use crate::store::{Literal, Reason, Store};

/// The offsets of the header words, which come before a clause's literals.
const LENGTH: usize = 0;
/// The number of its rule, or for a learnt clause, its proof size.
const ORIGIN: usize = 1;
/// Where the last search for a literal to watch ended (Gent, 2013).
const SEARCH_POS: usize = 2;
/// The rest of its [`ClauseMeta`].
const META: usize = 3;
const HEADER: usize = 4;

const NO_RULE: u32 = u32::MAX;

/// A clause's offset in the arena. Garbage collection changes it.
pub(crate) type ClauseRef = u32;

/// What clause database reduction, and the portfolio, know of a clause.
#[derive(Clone, Copy)]
pub(crate) struct ClauseMeta {
    /// Literal block distance (LBD, or glue): the number of decision levels among its literals
    /// (Audemard and Simon, 2009). Zero for a problem clause.
    pub lbd: u16,
    /// How many more reductions it is safe from, like CaDiCaL's `used`.
    pub protection: u8,
    /// The conflicts in its proof as a tree, where a learnt clause is proved again at each use.
    pub proof_size: f32,
}

impl ClauseMeta {
    pub const PERMANENT: Self = Self { lbd: 0, protection: 0, proof_size: 0.0 };
}

#[derive(Clone, Copy)]
struct Watcher {
    /// Another literal of the clause. While it is true, the clause need not be read.
    blocker: Literal,
    /// Twice the [`ClauseRef`], plus 1 for a binary clause.
    clause: u32,
}

#[derive(Default)]
pub(crate) struct ClauseDb {
    /// Each clause's header and literals, one clause after another.
    arena: Vec<u32>,
    /// Indexed by literal.
    watch_lists: Vec<Vec<Watcher>>,
    /// How many watchers have been looked at since this was last taken.
    pub visits: usize,
}

impl ClauseDb {
    /// Adds a clause, and watches its first two literals.
    pub fn add(&mut self, literals: &[Literal], rule: Option<u32>, meta: ClauseMeta) -> ClauseRef {
        let cref = u32::try_from(2 * self.arena.len()).expect("clauses take under 8 GB") / 2;
        crate::memory::reserve(&mut self.arena, HEADER + literals.len());
        self.arena.extend([literals.len() as u32, rule.unwrap_or(NO_RULE), 2, 0]);
        self.arena.extend(literals.iter().map(|literal| literal.0));
        self.set_meta(cref, meta);
        let needed = literals.iter().map(|literal| literal.index() + 1).max().unwrap_or(0);
        self.watch_lists.resize_with(needed.max(self.watch_lists.len()), Vec::new);
        self.attach(cref);
        cref
    }

    fn attach(&mut self, cref: ClauseRef) {
        let arena = &self.arena[cref as usize..];
        let clause = 2 * cref + u32::from(arena[LENGTH] == 2);
        let [first, second] = [arena[HEADER], arena[HEADER + 1]].map(Literal);
        self.watch_lists[first.index()].push(Watcher { blocker: second, clause });
        self.watch_lists[second.index()].push(Watcher { blocker: first, clause });
    }

    #[inline]
    pub fn literals(&self, cref: ClauseRef) -> impl ExactSizeIterator<Item = Literal> {
        let arena = &self.arena[cref as usize..];
        arena[HEADER..][..arena[LENGTH] as usize].iter().copied().map(Literal)
    }

    pub fn rule(&self, cref: ClauseRef) -> Option<u32> {
        let origin = self.arena[cref as usize + ORIGIN];
        (origin != NO_RULE && self.meta(cref).lbd == 0).then_some(origin)
    }

    #[inline]
    pub fn meta(&self, cref: ClauseRef) -> ClauseMeta {
        let header = &self.arena[cref as usize..][..HEADER];
        let (lbd, protection) = (header[META] as u16, (header[META] >> 16) as u8);
        ClauseMeta {
            lbd,
            protection,
            proof_size: if lbd == 0 { 0.0 } else { f32::from_bits(header[ORIGIN]) },
        }
    }

    #[inline]
    pub fn set_meta(
        &mut self,
        cref: ClauseRef,
        ClauseMeta { lbd, protection, proof_size }: ClauseMeta,
    ) {
        let header = &mut self.arena[cref as usize..][..HEADER];
        header[META] = u32::from(lbd) | u32::from(protection) << 16;
        if lbd > 0 {
            header[ORIGIN] = proof_size.to_bits();
        }
    }

    /// All the clauses, in arena order.
    pub fn refs(&self) -> impl Iterator<Item = ClauseRef> {
        let next = |&cref: &usize| Some(cref + HEADER + *self.arena.get(cref)? as usize);
        let refs = std::iter::successors(Some(0), next);
        refs.take_while(|&cref| cref < self.arena.len()).map(|cref| cref as ClauseRef)
    }

    /// Deletes `garbage`, which is sorted and has no reason clause, and the unwatched literals that
    /// are false at decision level 0. Compacts the arena and rebuilds the watch lists.
    pub fn delete(&mut self, garbage: &[ClauseRef], store: &mut Store) {
        let kept: Vec<ClauseRef> =
            self.refs().filter(|at| garbage.binary_search(at).is_err()).collect();
        self.watch_lists.iter_mut().for_each(Vec::clear);
        let (mut end, mut moved) = (0, Vec::with_capacity(kept.len()));
        for &cref in &kept {
            let (start, length) = (cref as usize, self.literals(cref).len());
            self.arena.copy_within(start..start + HEADER + 2, end);
            let mut size = HEADER + 2;
            for index in start + HEADER + 2..start + HEADER + length {
                self.arena[end + size] = self.arena[index];
                size += usize::from(!store.holds_at_root(!Literal(self.arena[index])));
            }
            (self.arena[end + LENGTH], self.arena[end + SEARCH_POS]) = ((size - HEADER) as u32, 2);
            moved.push(end as ClauseRef);
            self.attach(end as ClauseRef);
            end += size;
        }
        self.arena.truncate(end);
        for cref in store.reason_clauses() {
            *cref = moved[kept.partition_point(|kept| kept < cref)];
        }
    }

    /// Unit propagation. Returns the conflicting clause, if there is one.
    pub fn propagate(&mut self, store: &mut Store) -> Result<(), ClauseRef> {
        while let Some(literal) = store.next_literal() {
            let list = self.watch_lists.get_mut((!literal).index()).filter(|list| !list.is_empty());
            let Some(mut watchers) = list.map(std::mem::take) else { continue };
            self.visits += watchers.len();
            let result = self.visit(&mut watchers, !literal, store);
            self.watch_lists[(!literal).index()] = watchers;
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
    ) -> Result<(), ClauseRef> {
        let mut kept = 0;
        for index in 0..watchers.len() {
            let mut watcher = watchers[index];
            let assigns = store.assigns();
            if assigns[watcher.blocker.index()] <= 0
                && watcher.clause & 1 == 0
                && self.find_new_watch(&mut watcher, falsified, assigns)
            {
                continue;
            }
            watchers[kept] = watcher;
            kept += 1;
            let sign = assigns[watcher.blocker.index()];
            if sign <= 0 {
                store.set_reason(Reason::Clause(watcher.clause / 2));
                if sign < 0 {
                    watchers.drain(kept..=index);
                    return Err(watcher.clause / 2);
                }
                store.apply_unchecked(store.fact_of(watcher.blocker).atom);
            }
        }
        watchers.truncate(kept);
        Ok(())
    }

    /// Moves `watcher` to a literal that is not false, and says whether it did. If not, the blocker
    /// is true, or is the clause's only literal that may not be false.
    #[inline]
    fn find_new_watch(
        &mut self,
        watcher: &mut Watcher,
        falsified: Literal,
        assigns: &[i8],
    ) -> bool {
        let (header, rest) = self.arena[watcher.clause as usize / 2..].split_at_mut(HEADER);
        let literals = &mut rest[..header[LENGTH] as usize];
        watcher.blocker = Literal(literals[0] ^ literals[1] ^ falsified.0);
        if assigns[watcher.blocker.index()] > 0 {
            return false;
        }
        let search_pos = header[SEARCH_POS] as usize;
        let is_not_false = |&literal: &u32| assigns[literal as usize] >= 0;
        let ahead = literals[search_pos..].iter().position(is_not_false).map(|at| search_pos + at);
        let behind = || literals[2..search_pos].iter().position(is_not_false).map(|at| 2 + at);
        let Some(free) = ahead.or_else(behind) else { return false };
        header[SEARCH_POS] = free as u32;
        let replacement = Literal(literals[free]);
        if assigns[replacement.index()] > 0 {
            watcher.blocker = replacement;
            return false;
        }
        (literals[0], literals[1], literals[free]) =
            (watcher.blocker.0, replacement.0, falsified.0);
        self.watch_lists[replacement.index()].push(*watcher);
        true
    }
}
