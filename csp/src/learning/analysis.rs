//! Conflict analysis: resolution up to the first unique implication point, or first UIP (Zhang,
//! Madigan, Moskewicz and Malik, 2001).
//!
//! The nogood is a set of facts that cannot all hold, marked by trail position. Those of the
//! conflict level are replaced by their reasons, latest first, until only the UIP is left. A fact
//! that is the [whole](crate::store::Origin) of its entry needs only a mark, as in a SAT solver.

use crate::Limit;
use crate::budget::Budget;
use crate::propagation::{ClauseRef, Engine};
use crate::store::{Atom, Fact, Literal, Origin, Reason, Store, TrailPos};

/// The marks on a trail position, like MiniSat's `seen`. The nogood has the whole entry, or some
/// of its consequences. The other two are minimisation's.
pub(super) const WHOLE: u8 = 1;
pub(super) const PARTS: u8 = 2;
pub(super) const REDUNDANT: u8 = 4;
pub(super) const POISON: u8 = 8;

/// The end of a list of parts.
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Part {
    atom: Atom,
    next: u32,
}

#[derive(Default)]
pub(super) struct ConflictAnalysis {
    /// The first UIP, and then the facts of lower decision levels.
    pub nogood: Vec<Fact>,
    /// The learnt clauses that took part.
    pub clauses: Vec<ClauseRef>,
    /// Reason facts that are yet to be added.
    pub reasons: Vec<Fact>,
    /// Indexed by trail position, as is the first of each one's parts. No part implies another.
    pub marks: Vec<u8>,
    first_part: Vec<u32>,
    parts: Vec<Part>,
    /// The trail positions that have marks.
    pub marked: Vec<TrailPos>,
    /// Where resolution stops, and how many positions from there on are in the nogood (MiniSat's
    /// `pathC`).
    level_start: TrailPos,
    path_count: usize,
    /// For each decision level, the stamp of the last LBD computation that met it, and the earliest
    /// position that it met there.
    pub levels: Vec<(u64, TrailPos)>,
    pub stamp: u64,
    /// The literals that have been read, and are yet to be charged for.
    pub work: usize,
}

impl ConflictAnalysis {
    /// Empties the nogood.
    pub fn clear(&mut self, store: &Store) {
        self.marked.drain(..).for_each(|pos| self.marks[pos.index()] = 0);
        let positions = self.marks.len().max(store.next_pos().index());
        self.marks.resize(positions, 0);
        self.marks[TrailPos::ROOT.index()] = WHOLE;
        self.first_part.resize(positions, NONE);
        self.levels.resize(self.levels.len().max(store.decision_level() + 1), (0, TrailPos::ROOT));
        self.parts.clear();
        self.clauses.clear();
        self.reasons.clear();
        self.path_count = 0;
    }

    /// Explains the conflict that propagation has just met, and returns the conflict level.
    pub fn begin(&mut self, store: &Store, engine: &mut Engine) -> usize {
        self.clear(store);
        if let Reason::Clause(cref) = store.context.reason {
            self.clauses.push(cref);
        }
        engine.explain_conflict(store, &mut self.reasons);
        store.level_of(self.reasons.iter().map(Fact::pos).max().unwrap_or_default())
    }

    /// Derives the first-UIP nogood of a conflict at `level`, which is not 0.
    pub fn resolve(
        &mut self,
        level: usize,
        store: &Store,
        engine: &mut Engine,
        budget: &mut Budget,
    ) -> Result<(), Limit> {
        self.level_start = store.level_start(level);
        self.add_reasons(store);
        let mut pos = store.next_pos();
        let uip = loop {
            pos = self.marked_before(pos);
            if self.path_count == 1
                && let Some(atom) = self.only_part(pos)
            {
                break Fact { atom, origin: Origin::new(pos, false) };
            }
            self.add_domain_reasons(pos, store);
            if self.path_count == 1 {
                break store.fact_at(pos);
            }
            self.replace_by_reason(pos, store, engine, budget)?;
        };
        let mut nogood = std::mem::take(&mut self.nogood);
        nogood.clear();
        nogood.push(uip);
        for &pos in self.marked.iter().filter(|&&pos| pos < self.level_start) {
            if self.marks[pos.index()] & WHOLE != 0 {
                nogood.push(store.fact_at(pos));
            }
            let origin = Origin::new(pos, false);
            nogood.extend(self.parts_at(pos).map(|atom| Fact { atom, origin }));
        }
        self.nogood = nogood;
        Ok(())
    }

    /// The decisions that the [`Self::reasons`] follow from, latest first (MiniSat's
    /// `analyzeFinal`).
    pub fn decisions_behind(
        &mut self,
        store: &Store,
        engine: &mut Engine,
        budget: &mut Budget,
    ) -> Result<Vec<TrailPos>, Limit> {
        self.level_start = TrailPos::FIRST;
        self.add_reasons(store);
        let (mut pos, mut decisions) = (store.next_pos(), Vec::new());
        while self.path_count > 0 {
            pos = self.marked_before(pos);
            self.add_domain_reasons(pos, store);
            if store.entry(pos).reason == Reason::Branching {
                decisions.push(pos);
                self.path_count -= 1;
            } else {
                self.replace_by_reason(pos, store, engine, budget)?;
            }
        }
        Ok(decisions)
    }

    #[inline]
    fn marked_before(&self, pos: TrailPos) -> TrailPos {
        let earlier = self.marks[..pos.index()].iter().rposition(|&marks| marks != 0);
        TrailPos::new(earlier.unwrap_or(0))
    }

    #[inline]
    fn parts_at(&self, pos: TrailPos) -> impl Iterator<Item = Atom> {
        let has_parts = self.marks[pos.index()] & PARTS != 0;
        let first = has_parts.then(|| &self.parts[self.first_part[pos.index()] as usize]);
        std::iter::successors(first, |part| self.parts.get(part.next as usize))
            .map(|part| part.atom)
    }

    /// The nogood's part of the entry at `pos`, if it has just one and not the whole.
    #[inline]
    fn only_part(&self, pos: TrailPos) -> Option<Atom> {
        let part = (self.marks[pos.index()] == PARTS)
            .then(|| self.parts[self.first_part[pos.index()] as usize])?;
        (part.next == NONE).then_some(part.atom)
    }

    /// Adds the earlier facts by which the entry at `pos` gave its parts.
    #[inline]
    fn add_domain_reasons(&mut self, pos: TrailPos, store: &Store) {
        if self.marks[pos.index()] & PARTS == 0 {
            return;
        }
        let (whole, origin) = (store.change(pos).atom, Origin::new(pos, false));
        let mut reasons = std::mem::take(&mut self.reasons);
        for atom in self.parts_at(pos).filter(|&atom| !whole.implies(atom)) {
            store.domain_reason(Fact { atom, origin }, |fact| reasons.push(fact));
        }
        self.reasons = reasons;
        self.add_reasons(store);
    }

    #[inline]
    fn replace_by_reason(
        &mut self,
        pos: TrailPos,
        store: &Store,
        engine: &mut Engine,
        budget: &mut Budget,
    ) -> Result<(), Limit> {
        self.path_count -= 1;
        let entry = store.entry(pos);
        match entry.reason {
            Reason::Implication(_) => self.add_literal(Literal(entry.data), store),
            Reason::Clause(cref) => {
                self.clauses.push(cref);
                self.work += engine.clauses.len(cref);
                let implied = entry.literal();
                for literal in engine.clauses.literals(cref).filter(|&l| Some(l) != implied) {
                    self.add_literal(!literal, store);
                }
            }
            _ => {
                let whole = store.atom_at(pos);
                let is_weaker =
                    |part: &Atom| part.relation == whole.relation && whole.implies(*part);
                let goal = self.only_part(pos).filter(is_weaker).unwrap_or(whole);
                engine.explain(goal, pos, store, &mut self.reasons);
                self.add_reasons(store);
                return engine.charge(budget);
            }
        }
        Ok(())
    }

    /// Whether what the nogood has at its trail position implies `fact`.
    #[inline]
    pub fn covers(&self, fact: Fact, store: &Store) -> bool {
        let pos = fact.pos();
        self.marks[pos.index()] & WHOLE != 0
            && (fact.origin.is_whole()
                || pos == TrailPos::ROOT
                || store.change(pos).atom.implies(fact.atom))
            || self.parts_at(pos).any(|part| part.implies(fact.atom))
    }

    #[inline(always)]
    fn add_literal(&mut self, literal: Literal, store: &Store) {
        let origin = store.origin_of(literal);
        match self.marks[origin.pos().index()] {
            WHOLE if origin.is_whole() => {}
            0 if origin.is_whole() => self.mark(origin.pos(), WHOLE),
            _ => self.add(store.fact_of(literal), store),
        }
    }

    fn add_reasons(&mut self, store: &Store) {
        for index in 0..self.reasons.len() {
            self.add(self.reasons[index], store);
        }
        self.reasons.clear();
    }

    #[inline]
    fn mark(&mut self, pos: TrailPos, mark: u8) {
        if self.marks[pos.index()] == 0 {
            self.marked.push(pos);
            self.path_count += usize::from(pos >= self.level_start);
        }
        self.marks[pos.index()] |= mark;
    }

    /// Adds a fact, in place of those at its position that it implies.
    fn add(&mut self, fact: Fact, store: &Store) {
        let pos = fact.pos();
        if self.covers(fact, store) {
            return;
        }
        if fact.origin.is_whole() {
            return self.mark(pos, WHOLE);
        }
        let marks = self.marks[pos.index()];
        let mut rest = if marks & PARTS == 0 { NONE } else { self.first_part[pos.index()] };
        let mut kept = NONE;
        while let Some(part) = self.parts.get_mut(rest as usize) {
            let this = std::mem::replace(&mut rest, part.next);
            if !fact.atom.implies(part.atom) {
                part.next = std::mem::replace(&mut kept, this);
            }
        }
        self.first_part[pos.index()] = self.parts.len() as u32;
        self.parts.push(Part { atom: fact.atom, next: kept });
        self.mark(pos, PARTS);
        if marks & WHOLE != 0 && fact.atom.implies(store.change(pos).atom) {
            self.marks[pos.index()] = PARTS;
        }
    }

    /// Calls `visit` with each fact that resolution met, and its literal if that is at hand.
    #[inline]
    pub fn for_each_involved(
        &self,
        store: &mut Store,
        mut visit: impl FnMut(Atom, Option<Literal>, &mut Store),
    ) {
        for &pos in self.marked.iter().filter(|pos| self.marks[pos.index()] & WHOLE != 0) {
            visit(store.atom_at(pos), store.entry(pos).literal(), store);
        }
        self.parts.iter().for_each(|part| visit(part.atom, None, store));
    }

    /// The LBD of `positions`. Their decision levels are left with the current stamp.
    #[inline]
    pub fn lbd(&mut self, positions: impl Iterator<Item = TrailPos>, store: &Store) -> usize {
        self.stamp += 1;
        let mut count = 0;
        for pos in positions {
            let (stamp, earliest) = &mut self.levels[store.level_of(pos)];
            let is_new = std::mem::replace(stamp, self.stamp) != self.stamp;
            *earliest = if is_new { pos } else { pos.min(*earliest) };
            count += usize::from(is_new);
        }
        count
    }
}
