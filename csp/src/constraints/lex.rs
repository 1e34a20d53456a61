//! Lexicographic order, after Frisch, Hnich, Kiziltan, Miguel and Walsh (2002).
//!
//! Only the first place at which the lists may still differ can be pruned. Its pair is in order,
//! and strictly so if the places after it cannot be.

use crate::model::{Call, Node, Notation, Operator, Parameter, Tree};
use crate::propagation::{Engine, Inequality, Propagate, ReasonBuilder};
use crate::store::{Atom, Conflict, Events, Relation, Store, Trailed, View};
use crate::{Constraint, Expr};

/// The reason data of the condition's change. That of a bound's is its position.
const REFUTED: u32 = u32::MAX;

/// The constraint that `a` comes before `b` as words do in a dictionary.
///
/// The first place at which they differ decides. If there is none, the shorter comes first.
///
/// ```
/// use csp::{Model, lex_less};
///
/// let mut model = Model::new();
/// let [hour, minute] = [("hour", 24), ("minute", 60)].map(|(name, end)| model.int(name, 0..end));
/// model.add(lex_less([hour, minute], [1, 30]));
/// assert_eq!(model.count()?, 90);
/// # Ok::<(), csp::Error>(())
/// ```
pub fn lex_less(
    a: impl IntoIterator<Item = impl Into<Expr>>,
    b: impl IntoIterator<Item = impl Into<Expr>>,
) -> Constraint {
    let (a, b) = (Expr::trees(a), Expr::trees(b));
    Lex { is_strict: a.len() >= b.len() }.of(a, b)
}

/// The constraint that `a` is the same as `b`, or [comes before it](lex_less).
///
/// ```
/// use csp::{Model, lex_less_eq};
///
/// let mut model = Model::new();
/// let [top, bottom] = [(); 2].map(|_| [(); 2].map(|_| model.int("cell", 0..=1)));
/// model.add(lex_less_eq(top, bottom));
/// assert_eq!(model.count()?, 10);
/// # Ok::<(), csp::Error>(())
/// ```
pub fn lex_less_eq(
    a: impl IntoIterator<Item = impl Into<Expr>>,
    b: impl IntoIterator<Item = impl Into<Expr>>,
) -> Constraint {
    let (a, b) = (Expr::trees(a), Expr::trees(b));
    Lex { is_strict: a.len() > b.len() }.of(a, b)
}

/// Its arguments are the two lists, cut to one length, one after the other.
#[derive(Clone)]
struct Lex {
    is_strict: bool,
}

impl Lex {
    fn of(self, mut a: Vec<Tree>, b: Vec<Tree>) -> Constraint {
        let len = a.len().min(b.len());
        a.truncate(len);
        a.extend(b.into_iter().take(len));
        let name = if self.is_strict { "lex_less" } else { "lex_less_eq" };
        let notation = Notation::new(name, [Parameter::List(len), Parameter::Rest]);
        Constraint::new(Call::of(notation, self, a))
    }
}

impl Operator for Lex {
    fn evaluate(&self, args: &[i64]) -> i64 {
        let (a, b) = args.split_at(args.len() / 2);
        if self.is_strict { a < b } else { a <= b }.into()
    }

    fn post(&self, node: &Node, engine: &mut Engine, store: &mut Store) -> Result<(), Conflict> {
        let (a, b) = node.args.split_at(node.args.len() / 2);
        let holds = Atom::bit(node.result, true);
        Ordered::post([a, b], self.is_strict, holds, engine, store);
        Ordered::post([b, a], !self.is_strict, !holds, engine, store);
        Ok(())
    }
}

/// The lesser views come before the greater wherever the condition holds.
struct Ordered {
    pairs: Vec<[View; 2]>,
    is_strict: bool,
    condition: Atom,
    /// How many of the first pairs have been made equal.
    equal: Trailed,
}

/// How far the least value of the lesser view lies below the greatest of the greater.
#[inline]
fn room([lesser, greater]: [View; 2], store: &Store) -> i64 {
    store.max(greater) - store.min(lesser)
}

impl Ordered {
    fn post(
        [a, b]: [&[View]; 2],
        mut is_strict: bool,
        condition: Atom,
        engine: &mut Engine,
        store: &mut Store,
    ) {
        if store.truth(condition) == Some(false) {
            return;
        }
        let mut pairs = Vec::new();
        for (&lesser, &greater) in a.iter().zip(b).filter(|(a, b)| a != b) {
            if lesser.var == greater.var {
                is_strict = lesser.offset > greater.offset;
                break;
            }
            pairs.push([lesser, greater]);
        }
        let bounds = pairs.iter().flat_map(|[a, b]| [(a.var, Events::MIN), (b.var, Events::MAX)]);
        let watches: Vec<_> = bounds.chain([condition.watch()]).collect();
        engine.add(Self { pairs, is_strict, condition, equal: store.new_trailed(0) }, watches);
    }

    /// Whether the pairs from `pos` on cannot be in order.
    #[inline]
    fn fails_from(&self, pos: usize, store: &Store) -> bool {
        let mut rooms = self.pairs[pos..].iter().map(|&pair| room(pair, store));
        rooms.find(|&room| room != 0).map_or(self.is_strict, |room| room < 0)
    }

    /// Says that no lesser view of `pairs` is below its greater, as far as one that is above it.
    fn explain_no_room(pairs: &[[View; 2]], reason: &mut ReasonBuilder) {
        for &[lesser, greater] in pairs {
            let (min, max) = (reason.past.min(lesser), reason.past.max(greater));
            reason.add(Atom::at_least(lesser, min.min(max + 1)));
            reason.add(Atom::at_most(greater, max));
            if min > max {
                break;
            }
        }
    }
}

impl Propagate for Ordered {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        match store.truth(self.condition) {
            Some(true) => {}
            None if !self.fails_from(0, store) => return Ok(()),
            _ => {
                store.set_entailed();
                store.set_reason_data(REFUTED);
                return store.apply(!self.condition);
            }
        }
        for pos in store.trailed(self.equal)..self.pairs.len() {
            let [lesser, greater] = self.pairs[pos];
            // Looking ahead only from a pair with room keeps the run linear.
            let has_room = room([lesser, greater], store) > 0;
            let gap = i64::from(has_room && self.fails_from(pos + 1, store));
            store.set_reason_data(pos as u32);
            store.at_most(lesser, store.max(greater) - gap)?;
            store.at_least(greater, store.min(lesser) + gap)?;
            if room([lesser, greater], store) > 0 {
                if store.max(lesser) < store.min(greater) {
                    store.set_entailed();
                }
                store.set_trailed(self.equal, pos);
                return Ok(());
            }
        }
        store.set_entailed();
        store.set_reason_data(REFUTED);
        if self.is_strict { store.apply(!self.condition) } else { Ok(()) }
    }

    fn explain(&mut self, reason: &mut ReasonBuilder) {
        let Some(goal) = reason.goal.filter(|_| reason.data != REFUTED) else {
            return Self::explain_no_room(&self.pairs, reason);
        };
        let (pos, past) = (reason.data as usize, reason.past);
        let [lesser, greater] = self.pairs[pos];
        reason.add(self.condition);
        Self::explain_no_room(&self.pairs[..pos], reason);
        let bound = |gap| match goal.relation {
            Relation::Le => Atom::at_most(greater, goal.value + lesser.offset + gap),
            _ => Atom::at_least(lesser, goal.value + greater.offset - gap),
        };
        if past.truth(bound(0)) == Some(true) {
            reason.add(bound(0));
        } else {
            reason.add(bound(1));
            Self::explain_no_room(&self.pairs[pos + 1..], reason);
        }
    }

    fn inequalities(&self, store: &Store, found: &mut Vec<Inequality>) {
        let pos = store.trailed(self.equal);
        if let (Some(true), Some([a, b])) = (store.truth(self.condition), self.pairs.get(pos)) {
            let bound = b.offset - a.offset - i64::from(self.fails_from(pos + 1, store));
            found.push(Inequality { terms: [(1, a.var), (-1, b.var)], bound });
        }
    }
}
