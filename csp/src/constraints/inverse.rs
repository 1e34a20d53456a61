//! The inverse (channelling) constraint between two permutations.
//!
//! Each view has a propagator of its own, which passes on only what that view has lost. In a long
//! list that would fill the memory, so a view only gives up what the other side no longer supports.

use std::sync::Arc;

use super::all_different::{add_lazy, add_matching, add_passed, few_values};
use super::bitset::full;
use super::credit::Effort;
use crate::model::{Call, Node, Notation, Operator, Parameter};
use crate::propagation::{Engine, Propagate, ReasonBuilder, Revise};
use crate::relaxation::Linearizer;
use crate::store::{Atom, Conflict, Events, Store, Trailed, View, bits};
use crate::{Constraint, Error, Expr};

/// The constraint that `f[i] = j` exactly where `g[j] = i`, counting from 0.
///
/// The lists have the same length, and each is a permutation of its positions.
///
/// ```
/// use csp::{Model, inverse};
///
/// let mut model = Model::new();
/// let seat_of = ["Ann", "Bo", "Cy"].map(|guest| model.int(guest, 0..=2));
/// let guest_at = ["left", "middle", "right"].map(|seat| model.int(seat, 0..=2));
/// model.add(inverse(seat_of, guest_at));
/// model.add(seat_of[0].eq(2) & guest_at[0].eq(1));
/// assert_eq!(model.solve()?.unwrap().get(guest_at)?, [1, 2, 0]);
/// # Ok::<(), csp::Error>(())
/// ```
pub fn inverse(
    f: impl IntoIterator<Item = impl Into<Expr>>,
    g: impl IntoIterator<Item = impl Into<Expr>>,
) -> Constraint {
    let (mut args, g) = (Expr::trees(f), Expr::trees(g));
    if args.len() != g.len() {
        return Constraint::new(Error::UnequalLengths("inverse").into());
    }
    let notation = Notation::new("inverse", [Parameter::List(g.len()), Parameter::Rest]);
    args.extend(g);
    Constraint::new(Call::of(notation, Inverse, args))
}

#[derive(Clone)]
struct Inverse;

impl Operator for Inverse {
    fn evaluate(&self, args: &[i64]) -> i64 {
        let (f, g) = args.split_at(args.len() / 2);
        let back = |j: i64| g.get(usize::try_from(j).ok()?).copied();
        f.iter().zip(0..).all(|(&j, i)| back(j) == Some(i)).into()
    }

    fn relax(&self, node: &Node, rows: &mut Linearizer) {
        let (store, (f, g)) = (rows.store, node.args.split_at(node.args.len() / 2));
        for (&view, i) in f.iter().zip(0..).take(if rows.may_list(node) { f.len() } else { 0 }) {
            for j in store.values(view).filter(|j| (0..g.len() as i64).contains(j)) {
                rows.equal([(1, Atom::is(view, j)), (-1, Atom::is(g[j as usize], i))], 0);
            }
        }
    }

    fn post(&self, node: &Node, engine: &mut Engine, store: &mut Store) -> Result<(), Conflict> {
        let (f, g) = node.args.split_at(node.args.len() / 2);
        let is_long = (f.len() as u64).pow(2) > engine.most_removals;
        if store.value(node.result) == Some(1) {
            node.args
                .iter()
                .try_for_each(|&view| store.tighten_bounds(view, 0, f.len() as i64 - 1))?;
            if !is_long {
                add_matching(f, Effort::Adaptive, engine, store);
            }
        } else {
            Revise::post_default(node, engine);
        }
        for (side, opposite) in [(f, Arc::from(g)), (g, Arc::from(f))] {
            if is_long {
                add_lazy(side, node, engine, store);
            }
            for (&view, position) in side.iter().zip(0..) {
                let opposite = Arc::clone(&opposite);
                let own = Node { args: Arc::new([view]), ..node.clone() };
                if is_long {
                    let few = few_values(side.len(), engine);
                    let channel = LazyChannel { view, position, opposite, few };
                    engine.add_half_reified(&own, channel, Events::DOMAIN);
                } else {
                    let seen = full(side.len()).map(|word| store.new_trailed(word)).collect();
                    let channel = Channel { view, position, opposite, seen };
                    engine.add_half_reified(&own, channel, Events::DOMAIN);
                }
            }
        }
        Ok(())
    }
}

/// Keeps `view = j` only while `opposite[j] = position` is possible, from the side of `view`.
struct Channel {
    view: View,
    position: i64,
    opposite: Arc<[View]>,
    /// The values whose loss has not been passed on.
    seen: Box<[Trailed<u64>]>,
}

/// The reason data. Any other is [`LOST`] plus the value that was lost.
const IN_RANGE: u32 = 0;
const FIXED: u32 = 1;
const LOST: u32 = 2;

impl Propagate for Channel {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        store.tighten_bounds(self.view, 0, self.opposite.len() as i64 - 1)?;
        if let Some(value) = store.value(self.view) {
            store.set_reason_data(FIXED);
            store.assign(self.opposite[value as usize], self.position)?;
        }
        for (&seen, base) in self.seen.iter().zip((0..).step_by(64)) {
            let (before, now) = (store.trailed(seen), store.window(self.view, base as i64));
            store.set_trailed(seen, now);
            for value in bits(before & !now).map(|bit| base + bit) {
                store.set_reason_data(LOST + value as u32);
                store.remove(self.opposite[value], self.position)?;
            }
        }
        Ok(())
    }

    fn explain(&mut self, reason: &mut ReasonBuilder) {
        match reason.data {
            IN_RANGE => {}
            FIXED => reason.add_domain(self.view),
            data => reason.add(Atom::is_not(self.view, (data - LOST).into())),
        }
    }
}

/// Keeps `view = j` only while `opposite[j] = position` is possible. It looks only when `view`
/// changes, and only at its bounds unless it has `few` values.
struct LazyChannel {
    view: View,
    position: i64,
    opposite: Arc<[View]>,
    few: u64,
}

/// The reason data of the values that a [`LazyChannel`] removes, and of the bounds that it moves.
const REMOVED: u32 = 2;
const PASSED: u32 = 3;

impl LazyChannel {
    fn is_supported(&self, value: i64, store: &Store) -> bool {
        store.contains(self.opposite[value as usize], self.position)
    }
}

impl Propagate for LazyChannel {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let view = self.view;
        store.tighten_bounds(view, 0, self.opposite.len() as i64 - 1)?;
        if let Some(value) = store.value(view) {
            store.set_reason_data(FIXED);
            return store.assign(self.opposite[value as usize], self.position);
        }
        if store.size(view) <= self.few {
            store.set_reason_data(REMOVED);
            return store.retain(view, |store, value| self.is_supported(value, store));
        }
        let (max, is_supported) = (store.max(view), |&value: &i64| self.is_supported(value, store));
        let mut downward = std::iter::successors(Some(max), |&value| store.next_below(view, value));
        let (least, greatest) =
            (store.values(view).find(is_supported), downward.find(is_supported));
        store.set_reason_data(PASSED);
        store.tighten_bounds(view, least.unwrap_or(max + 1), greatest.unwrap_or(max))
    }

    fn explain(&mut self, reason: &mut ReasonBuilder) {
        let (view, past) = (self.view, reason.past);
        let lost = |value: i64| Atom::is_not(self.opposite[value as usize], self.position);
        match (reason.data, reason.goal) {
            (FIXED, _) => reason.add_domain(view),
            (REMOVED, Some(goal)) => reason.add(lost(goal.value + view.offset)),
            (PASSED, Some(goal)) => {
                let passed = add_passed(view, goal, reason);
                let values = passed.filter(|&value| past.contains(view, value));
                values.for_each(|value| reason.add(lost(value)));
            }
            _ => {}
        }
    }
}
