//! The clause database, and unit propagation with two watched literals (Moskewicz and others,
//! "Chaff", 2001).
//!
//! A clause is in the watch lists of its first two literals, and is visited only when one of them
//! becomes false. The [`Implications`] run first, as they are cheaper and give shorter reasons.

use super::implications::Implications;
use crate::store::{Conflict, Literal, Reason, Store};

/// The offsets of the header words, which come before a clause's literals.
const LENGTH: usize = 0;
/// The number of its rule, or for a learnt clause, its proof size.
const ORIGIN: usize = 1;
/// Where the last search for a literal to watch ended (Gent, 2013).
const SEARCH_POS: usize = 2;
/// The rest of its [`ClauseMeta`].
const META: usize = 3;
const HEADER: usize = 4;

const VIVIFIED: u32 = 1 << 24;
const GARBAGE: u32 = 1 << 25;

/// The rule number of a clause that follows from no one rule.
pub(crate) const NO_RULE: u32 = u32::MAX;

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
    pub is_vivified: bool,
    /// The conflicts in its proof as a tree, where a learnt clause is proved again at each use.
    pub proof_size: f32,
}

impl ClauseMeta {
    pub const PERMANENT: Self = Self { lbd: 0, protection: 0, is_vivified: false, proof_size: 0.0 };
}

#[derive(Clone, Copy)]
struct Watcher {
    /// Another literal of the clause. While it is true, the clause need not be read.
    blocker: Literal,
    cref: ClauseRef,
}

#[derive(Default)]
pub(crate) struct ClauseDb {
    pub implications: Implications,
    /// Each longer clause's header and literals, one clause after another.
    arena: Vec<u32>,
    /// Indexed by literal.
    watch_lists: Vec<Vec<Watcher>>,
    /// The two true literals of the last conflict in the implications.
    pub violation: [Literal; 2],
    /// How many watchers and literals have been looked at since this was last taken.
    pub visits: usize,
}

impl ClauseDb {
    /// Adds a clause of two or more literals, and watches the first two. Returns the reason, and
    /// the reason data, by which it would imply the first.
    pub fn add(&mut self, literals: &[Literal], rule: u32, meta: ClauseMeta) -> (Reason, u32) {
        if let [first, second] = *literals {
            self.implications.add_binary([first, second], rule);
            return (Reason::Implication(rule), (!second).0);
        }
        let cref = u32::try_from(self.arena.len()).expect("clauses take under 16 GB");
        crate::memory::reserve(&mut self.arena, HEADER + literals.len());
        self.arena.extend([literals.len() as u32, rule, 2, 0]);
        self.arena.extend(literals.iter().map(|literal| literal.0));
        self.set_meta(cref, meta);
        let needed = literals.iter().map(|literal| literal.index() + 1).max().unwrap_or(0);
        self.watch_lists.resize_with(needed.max(self.watch_lists.len()), Vec::new);
        self.attach(cref);
        (Reason::Clause(cref), 0)
    }

    fn attach(&mut self, cref: ClauseRef) {
        let [first, second] = [0, 1].map(|index| Literal(self.codes(cref)[index]));
        self.watch_lists[first.index()].push(Watcher { blocker: second, cref });
        self.watch_lists[second.index()].push(Watcher { blocker: first, cref });
    }

    #[inline]
    fn codes(&self, cref: ClauseRef) -> &[u32] {
        let arena = &self.arena[cref as usize..];
        &arena[HEADER..][..arena[LENGTH] as usize]
    }

    #[inline]
    pub fn literals(&self, cref: ClauseRef) -> impl ExactSizeIterator<Item = Literal> {
        self.codes(cref).iter().copied().map(Literal)
    }

    #[inline]
    pub fn len(&self, cref: ClauseRef) -> usize {
        self.arena[cref as usize + LENGTH] as usize
    }

    #[inline]
    pub fn literal(&self, cref: ClauseRef, index: usize) -> Literal {
        Literal(self.arena[cref as usize + HEADER + index])
    }

    pub fn rule(&self, cref: ClauseRef) -> u32 {
        if self.meta(cref).lbd == 0 { self.arena[cref as usize + ORIGIN] } else { NO_RULE }
    }

    #[inline]
    pub fn meta(&self, cref: ClauseRef) -> ClauseMeta {
        let header = &self.arena[cref as usize..][..HEADER];
        let lbd = header[META] as u16;
        ClauseMeta {
            lbd,
            protection: (header[META] >> 16) as u8,
            is_vivified: header[META] & VIVIFIED != 0,
            proof_size: if lbd == 0 { 0.0 } else { f32::from_bits(header[ORIGIN]) },
        }
    }

    #[inline]
    pub fn set_meta(&mut self, cref: ClauseRef, meta: ClauseMeta) {
        let header = &mut self.arena[cref as usize..][..HEADER];
        let flags = header[META] & GARBAGE | if meta.is_vivified { VIVIFIED } else { 0 };
        header[META] = u32::from(meta.lbd) | u32::from(meta.protection) << 16 | flags;
        if meta.lbd > 0 {
            header[ORIGIN] = meta.proof_size.to_bits();
        }
    }

    /// The clauses of three or more literals that are not garbage, in arena order.
    pub fn refs(&self) -> impl Iterator<Item = ClauseRef> {
        let next = |&cref: &usize| Some(cref + HEADER + *self.arena.get(cref)? as usize);
        let refs = std::iter::successors(Some(0), next).take_while(|&cref| cref < self.arena.len());
        refs.filter(|&cref| self.arena[cref + META] & GARBAGE == 0).map(|cref| cref as ClauseRef)
    }

    /// Has the next collection delete a clause. Until then it still propagates.
    pub fn mark_garbage(&mut self, cref: ClauseRef) {
        self.arena[cref as usize + META] |= GARBAGE;
    }

    /// Deletes the garbage, which has no reason clause, and the unwatched literals that are false
    /// at decision level 0. Compacts the arena and rebuilds the watch lists.
    pub fn collect_garbage(&mut self, store: &mut Store) {
        let kept: Vec<ClauseRef> = self.refs().collect();
        self.watch_lists.iter_mut().for_each(Vec::clear);
        let (mut end, mut moved) = (0, Vec::with_capacity(kept.len()));
        for &cref in &kept {
            let (start, length) = (cref as usize, self.len(cref));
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

    /// Unit propagation. After a conflict, the store's reason is the clause that failed.
    pub fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        loop {
            while let Some(literal) = store.next_literal(0) {
                match self.implications.propagate(literal, store) {
                    Ok(visits) => self.visits += 2 + visits,
                    Err(violation) => {
                        self.violation = violation.true_literals;
                        store.set_reason(Reason::Implication(violation.rule));
                        return Err(Conflict);
                    }
                }
            }
            let Some(literal) = store.next_literal(1) else { return Ok(()) };
            let list = self.watch_lists.get_mut((!literal).index()).filter(|list| !list.is_empty());
            let Some(mut watchers) = list.map(std::mem::take) else { continue };
            self.visits += watchers.len();
            let result = self.visit(&mut watchers, !literal, store);
            self.watch_lists[(!literal).index()] = watchers;
            result?;
        }
    }

    #[inline]
    fn visit(
        &mut self,
        watchers: &mut Vec<Watcher>,
        falsified: Literal,
        store: &mut Store,
    ) -> Result<(), Conflict> {
        let (mut kept, list) = (0, &mut watchers[..]);
        // Whether a blocker is true is hard to predict, so they are sorted out without a branch.
        let assigns = store.assigns();
        for index in 0..list.len() {
            let watcher = list[index];
            list.swap(kept, index);
            kept += usize::from(assigns[watcher.blocker.index()] > 0);
        }
        // So are the other watched literals, which also lets the clauses load side by side.
        let unblocked = kept..list.len();
        for index in unblocked {
            let watched = &self.arena[list[index].cref as usize + HEADER..][..2];
            let blocker = Literal(watched[0] ^ watched[1] ^ falsified.0);
            let watcher = Watcher { blocker, ..list[index] };
            list[index] = list[kept];
            list[kept] = watcher;
            kept += usize::from(assigns[blocker.index()] > 0);
        }
        let unblocked = kept..list.len();
        for index in unblocked {
            let (mut watcher, assigns) = (list[index], store.assigns());
            if self.find_new_watch(&mut watcher, falsified, assigns) {
                continue;
            }
            list[kept] = watcher;
            kept += 1;
            match assigns[watcher.blocker.index()] {
                0 => store.enqueue(watcher.blocker, Reason::Clause(watcher.cref), 0),
                -1 => {
                    store.set_reason(Reason::Clause(watcher.cref));
                    watchers.drain(kept..=index);
                    return Err(Conflict);
                }
                _ => {}
            }
        }
        watchers.truncate(kept);
        Ok(())
    }

    /// Moves `watcher`, whose blocker is the other watched literal, to a literal that is not false,
    /// and says whether it did. If not, the blocker is true, or all the other literals are false.
    #[inline]
    fn find_new_watch(
        &mut self,
        watcher: &mut Watcher,
        falsified: Literal,
        assigns: &[i8],
    ) -> bool {
        let (header, rest) = self.arena[watcher.cref as usize..].split_at_mut(HEADER);
        let literals = &mut rest[..header[LENGTH] as usize];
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
