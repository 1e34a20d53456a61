//! Binary clauses and at-most-one groups, kept as what each literal implies.

use super::NO_RULE;
use crate::store::{Literal, Reason, Store, bits, mask_of};

/// A group of up to this many literals is kept as a binary clause for each pair, since one long list
/// is quicker to read than several short ones.
const MOST_TO_PAIR: usize = 16;
/// That stops once there are this many implications, to save memory.
const MOST_IMPLICATIONS: usize = 1 << 20;

#[derive(Clone, Copy)]
struct Implication {
    implied: Literal,
    rule: u32,
}

struct AtMostOne {
    literals: Vec<Literal>,
    rule: u32,
}

/// A true literal implied one that is false.
pub(super) struct Violation {
    pub rule: u32,
    pub true_literals: [Literal; 2],
}

#[derive(Default)]
pub(crate) struct Implications {
    /// What each literal implies by binary clauses, and how many such implications were added.
    lists: Vec<Vec<Implication>>,
    count: usize,
    groups: Vec<AtMostOne>,
    /// The indices of each literal's groups.
    groups_of: Vec<Vec<u32>>,
}

/// Adds `item` to the list of `literal`.
fn push<T>(lists: &mut Vec<Vec<T>>, literal: Literal, item: T) {
    if lists.len() <= literal.index() {
        lists.resize_with((literal.index() | 1) + 1, Vec::new);
    }
    let list = &mut lists[literal.index()];
    // Most literals have one or two, and a vector would start with room for four.
    list.reserve_exact(usize::from(list.len() < 2));
    list.push(item);
}

#[inline]
fn list_of<T>(lists: &[Vec<T>], literal: Literal) -> &[T] {
    lists.get(literal.index()).map_or(&[], Vec::as_slice)
}

impl Implications {
    pub(super) fn add_binary(&mut self, [a, b]: [Literal; 2], rule: u32) {
        push(&mut self.lists, !a, Implication { implied: b, rule });
        push(&mut self.lists, !b, Implication { implied: a, rule });
        self.count += 2;
    }

    /// Adds a group of unassigned literals, no two of one variable.
    pub(super) fn add_at_most_one(&mut self, literals: Vec<Literal>, rule: u32) {
        if literals.len() <= if self.count < MOST_IMPLICATIONS { MOST_TO_PAIR } else { 2 } {
            for (index, &later) in literals.iter().enumerate() {
                let others = literals[..index].iter().filter(|&&earlier| earlier != !later);
                others.for_each(|&earlier| self.add_binary([!earlier, !later], rule));
            }
        } else {
            let group = self.groups.len() as u32;
            literals.iter().for_each(|&literal| push(&mut self.groups_of, literal, group));
            self.groups.push(AtMostOne { literals, rule });
        }
    }

    /// What `literal` implies by binary clauses, from the one at `start` in its list on, each with
    /// its place there.
    pub fn implied_by(
        &self,
        literal: Literal,
        start: usize,
    ) -> impl Iterator<Item = (usize, Literal)> {
        (start..).zip(list_of(&self.lists, literal)[start..].iter().map(|it| it.implied))
    }

    /// What `literal` implies by binary clauses and by groups.
    pub fn all_implied(&self, literal: Literal) -> impl Iterator<Item = Literal> {
        let groups = list_of(&self.groups_of, literal).iter();
        let members = groups.flat_map(|&group| &self.groups[group as usize].literals);
        let excluded = members.filter(move |&&other| other != literal).map(|&other| !other);
        list_of(&self.lists, literal).iter().map(|it| it.implied).chain(excluded)
    }

    /// The binary clauses that come from rules, each with the number of its rule.
    pub fn binaries(&self) -> impl Iterator<Item = ([Literal; 2], u32)> {
        (0..).map(Literal).zip(&self.lists).flat_map(|(cause, list)| {
            let own = list.iter().filter(move |it| it.rule != NO_RULE && !cause < it.implied);
            own.map(move |it| ([!cause, it.implied], it.rule))
        })
    }

    /// The literals that are in some clause or group.
    pub fn literals(&self) -> impl Iterator<Item = Literal> {
        let in_clauses = (0..).zip(&self.lists).filter(|(_, list)| !list.is_empty());
        let in_groups = self.groups.iter().flat_map(|group| group.literals.iter().copied());
        in_clauses.map(|(code, _)| Literal(code)).chain(in_groups)
    }

    /// Drops the literals that are assigned. Call it at the fixpoint of decision level 0.
    pub fn simplify(&mut self, assigns: &[i8]) {
        let is_open = |literal: &Literal| assigns[literal.index()] == 0;
        self.groups.iter_mut().for_each(|group| group.literals.retain(is_open));
        for (list, &sign) in self.lists.iter_mut().zip(assigns) {
            list.retain(|implication| sign == 0 && is_open(&implication.implied));
        }
        for (groups, _) in self.groups_of.iter_mut().zip(assigns).filter(|(_, sign)| **sign != 0) {
            groups.clear();
        }
    }

    /// Makes true what `literal` implies, and returns how many literals that looked at.
    #[inline]
    pub(super) fn propagate(
        &self,
        literal: Literal,
        store: &mut Store,
    ) -> Result<usize, Violation> {
        let list = list_of(&self.lists, literal);
        let mut visits = list.len();
        for chunk in list.chunks(64) {
            let assigns = store.assigns();
            for index in bits(mask_of(chunk, |it| assigns[it.implied.index()] <= 0)) {
                imply(literal, chunk[index].implied, chunk[index].rule, store)?;
            }
        }
        for &group in list_of(&self.groups_of, literal) {
            let AtMostOne { literals, rule } = &self.groups[group as usize];
            visits += literals.len();
            for chunk in literals.chunks(64) {
                let assigns = store.assigns();
                let is_left = |&other: &Literal| (assigns[other.index()] >= 0) & (other != literal);
                for index in bits(mask_of(chunk, is_left)) {
                    imply(literal, !chunk[index], *rule, store)?;
                }
            }
        }
        Ok(visits)
    }
}

#[inline(always)]
fn imply(cause: Literal, effect: Literal, rule: u32, store: &mut Store) -> Result<(), Violation> {
    match store.assigns()[effect.index()] {
        0 => store.enqueue(effect, Reason::Implication(rule), cause.0),
        -1 => return Err(Violation { rule, true_literals: [cause, !effect] }),
        _ => {}
    }
    Ok(())
}
