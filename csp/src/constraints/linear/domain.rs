//! Domain consistency for `sum = 0`, once at most three variables are unfixed. `LinearBounds`
//! prunes the bounds.

use super::sum::{Sum, solve_for};
use crate::propagation::{Cost, Engine, Propagate, ReasonBuilder};
use crate::store::{Atom, Conflict, Events, Store, VarId};

/// More pairs of values than this are not tried.
const MOST_PAIRS: u64 = 1 << 12;
/// Nor are the values of one variable of two, past this.
const MOST_SINGLES: u64 = 1 << 8;
/// A term that is always zero.
const NOTHING: (i64, VarId) = (1, VarId::ZERO);

pub(super) struct LinearDomain {
    sum: Sum,
    /// Scratch: the values with a support, for the second and the third open term.
    supported: [Vec<i64>; 2],
}

impl LinearDomain {
    pub fn post(sum: Sum, engine: &mut Engine) {
        let watches = sum.terms.iter().map(|term| (term.1, Events::DOMAIN));
        let watches: Vec<_> = watches.chain([sum.condition.watch()]).collect();
        engine.add(Self { sum, supported: Default::default() }, watches);
    }
}

/// The total of the fixed terms with `constant`, and the `N` others by rising size, unless there
/// are more.
fn split<const N: usize>(
    terms: impl Iterator<Item = (i64, VarId)>,
    mut constant: i64,
    size_and_min: impl Fn(VarId) -> (u64, i64),
) -> Option<(i64, [(i64, VarId); N])> {
    let (mut open, mut count) = ([NOTHING; N], 0);
    for (a, var) in terms {
        if let (1, value) = size_and_min(var) {
            constant += a * value;
        } else {
            *open.get_mut(count)? = (a, var);
            count += 1;
        }
    }
    open.sort_unstable_by_key(|term| size_and_min(term.1).0);
    Some((constant, open))
}

/// Removes the values of `var` that are not among `kept`, unless it has over `most`.
fn keep_only(
    var: VarId,
    kept: &mut Vec<i64>,
    most: u64,
    store: &mut Store,
) -> Result<(), Conflict> {
    kept.sort_unstable();
    kept.dedup();
    if kept.len() as u64 == store.size(var) || store.size(var) > most {
        return Ok(());
    }
    let mut kept = kept.iter().peekable();
    store.retain(var, |_, value| kept.next_if_eq(&&value).is_some())
}

impl Propagate for LinearDomain {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let Sum { terms, constant, condition } = &self.sum;
        let size_and_min = |var| (store.size(var), store.min(var));
        let Some((rest, [(a, x), (b, y), (c, z)])) =
            split(terms.iter().copied(), *constant, size_and_min)
        else {
            return Ok(());
        };
        if store.truth(*condition) != Some(true)
            || store.is_fixed(y)
            || store.size(y) > MOST_SINGLES
            || store.size(x) * store.size(y) > MOST_PAIRS
        {
            return Ok(());
        }
        let [ys, zs] = &mut self.supported;
        ys.clear();
        zs.clear();
        store.retain(x, |store, u| {
            let before = ys.len();
            for v in store.values(y) {
                if let Some(w) =
                    solve_for(c, rest + a * u + b * v).filter(|&w| store.contains(z, w))
                {
                    ys.push(v);
                    zs.push(w);
                }
            }
            // With two open terms there is no `x`, and the values of `y` are removed instead.
            ys.len() > before || x == VarId::ZERO
        })?;
        // In `z = 1000 * y`, the holes of `z` would cost far more than they are worth.
        let most = if terms.len() > 2 { MOST_PAIRS } else { MOST_SINGLES };
        keep_only(y, ys, most, store)?;
        keep_only(z, zs, most, store)
    }

    /// For each value of one other variable, says that it had gone or else that its partner had.
    fn explain(&mut self, reason: &mut ReasonBuilder) {
        let (Sum { terms, constant, condition }, past) = (&self.sum, reason.past);
        let Some(goal) = reason.goal else { return reason.add_everything() };
        let own = terms.iter().find(|term| term.1 == goal.var).map_or(0, |term| term.0);
        let others = || terms.iter().copied().filter(|term| term.1 != goal.var);
        let size_and_min = |var| (past.size(var), past.min(var));
        let Some((mut rest, [(a, x), (mut b, mut y)])) =
            split(others(), constant + own * goal.value, size_and_min)
        else {
            return reason.add_everything();
        };
        // That a variable lacks one value is a weaker claim than that it has another.
        if let (VarId::ZERO, Some(last)) = (y, others().next_back()) {
            (b, y) = last;
            rest -= b * past.min(y);
        }
        reason.add(*condition);
        others()
            .filter(|term| term.1 != x && term.1 != y)
            .for_each(|term| reason.add_domain(term.1));
        if past.root().size(x) > MOST_SINGLES {
            reason.add_domain(x);
            return reason.add_domain(y);
        }
        for u in past.root().values(x) {
            match solve_for(b, rest + a * u) {
                Some(v) if past.contains(y, v) => reason.add(Atom::is_not(x, u)),
                Some(v) if past.contains(x, u) || !past.root().contains(y, v) => {
                    reason.add(Atom::is_not(y, v));
                }
                Some(_) => reason.add(Atom::is_not(x, u)),
                None => {}
            }
        }
    }

    fn cost(&self) -> Cost {
        if self.sum.terms.len() > 2 { Cost::Medium } else { Cost::Low }
    }

    fn is_idempotent(&self) -> bool {
        true
    }
}
