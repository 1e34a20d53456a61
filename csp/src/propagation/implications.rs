//! Binary clauses and at-most-one groups, kept as what each literal implies.

use crate::store::{Literal, Reason, Store};

#[derive(Clone, Copy)]
enum Implication {
    /// The literal that is implied, and the number of the clause's rule.
    Binary(Literal, u32),
    /// The index of a group whose other literals are false.
    AtMostOne(u32),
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
    /// Indexed by literal.
    lists: Vec<Vec<Implication>>,
    groups: Vec<AtMostOne>,
}

impl Implications {
    fn push(&mut self, literal: Literal, implication: Implication) {
        if self.lists.len() <= literal.index() {
            self.lists.resize_with((literal.index() | 1) + 1, Vec::new);
        }
        let list = &mut self.lists[literal.index()];
        // Most literals have one or two, and a vector would start with room for four.
        list.reserve_exact(usize::from(list.len() < 2));
        list.push(implication);
    }

    pub(super) fn add_binary(&mut self, [a, b]: [Literal; 2], rule: u32) {
        self.push(!a, Implication::Binary(b, rule));
        self.push(!b, Implication::Binary(a, rule));
    }

    /// Adds a group of unassigned literals, no two of one variable.
    pub(super) fn add_at_most_one(&mut self, literals: Vec<Literal>, rule: u32) {
        match literals[..] {
            [] | [_] => {}
            [a, b] => self.add_binary([!a, !b], rule),
            _ => {
                let group = Implication::AtMostOne(self.groups.len() as u32);
                literals.iter().for_each(|&literal| self.push(literal, group));
                self.groups.push(AtMostOne { literals, rule });
            }
        }
    }

    /// What `literal` implies by binary clauses, from the one at `start` in its list on, each with
    /// its place there.
    pub fn implied_by(
        &self,
        literal: Literal,
        start: usize,
    ) -> impl Iterator<Item = (usize, Literal)> {
        let list = self.lists.get(literal.index()).map_or(&[][..], |list| &list[start..]);
        (start..).zip(list).filter_map(|(place, implication)| match *implication {
            Implication::Binary(implied, _) => Some((place, implied)),
            Implication::AtMostOne(_) => None,
        })
    }

    /// The literals that are in some clause or group.
    pub fn literals(&self) -> impl Iterator<Item = Literal> {
        (0..).zip(&self.lists).filter(|(_, list)| !list.is_empty()).map(|(code, _)| Literal(code))
    }

    /// Drops the literals that are assigned. Call it at the fixpoint of decision level 0.
    pub fn simplify(&mut self, assigns: &[i8]) {
        let is_open = |literal: &Literal| assigns[literal.index()] == 0;
        self.groups.iter_mut().for_each(|group| group.literals.retain(is_open));
        for (list, &sign) in self.lists.iter_mut().zip(assigns) {
            list.retain(|implication| match implication {
                _ if sign != 0 => false,
                Implication::Binary(implied, _) => is_open(implied),
                Implication::AtMostOne(_) => true,
            });
        }
    }

    /// Makes true what `literal` implies, and returns how many literals that looked at.
    #[inline]
    pub(super) fn propagate(
        &self,
        literal: Literal,
        store: &mut Store,
    ) -> Result<usize, Violation> {
        let Some(list) = self.lists.get(literal.index()) else { return Ok(0) };
        let mut visits = list.len();
        for &implication in list {
            match implication {
                Implication::Binary(implied, rule) => imply(literal, implied, rule, store)?,
                Implication::AtMostOne(group) => {
                    let AtMostOne { literals, rule } = &self.groups[group as usize];
                    visits += literals.len();
                    for &other in literals {
                        if store.assigns()[other.index()] >= 0 && other != literal {
                            imply(literal, !other, *rule, store)?;
                        }
                    }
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
