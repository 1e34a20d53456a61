//! The inverse (channelling) constraint between two permutations.
//!
//! Each view has a propagator of its own, which passes on only what that view has lost.

use std::sync::Arc;

use super::all_different::{Effort, add_matching};
use crate::model::{Call, Node, Operator, Tree};
use crate::propagation::{Engine, Propagate, ReasonBuilder, Revise};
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
        return Constraint::new(Tree::Mistake(Error::UnequalLengths("inverse")));
    }
    args.extend(g);
    Constraint::new(Call::of(Inverse, args))
}

#[derive(Clone)]
struct Inverse;

impl Operator for Inverse {
    fn evaluate(&self, args: &[i64]) -> i64 {
        let (f, g) = args.split_at(args.len() / 2);
        let back = |j: i64| g.get(usize::try_from(j).ok()?).copied();
        f.iter().zip(0..).all(|(&j, i)| back(j) == Some(i)).into()
    }

    fn post(&self, node: &Node, engine: &mut Engine, store: &mut Store) -> Result<(), Conflict> {
        let (f, g) = node.args.split_at(node.args.len() / 2);
        if store.value(node.result) == Some(1) {
            node.args
                .iter()
                .try_for_each(|&view| store.tighten_bounds(view, 0, f.len() as i64 - 1))?;
            add_matching(f, Effort::Adaptive, engine, store);
        } else {
            Revise::post_default(node, engine);
        }
        for (side, opposite) in [(f, Arc::from(g)), (g, Arc::from(f))] {
            for (&view, position) in side.iter().zip(0..) {
                let all = side.chunks(64).map(|chunk| u64::MAX >> (64 - chunk.len()));
                let seen = all.map(|word| store.new_trailed(word)).collect();
                let channel = Channel { view, position, opposite: Arc::clone(&opposite), seen };
                let own = Node { args: Arc::new([view]), ..node.clone() };
                engine.add_half_reified(&own, channel, Events::DOMAIN);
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
