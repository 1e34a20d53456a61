//! Pruning by the relaxation, derived again in integers (Neumaier and Shcherbina, 2004).
//!
//! The floats only suggest multipliers. Those are rounded, the rows are added up exactly, and the one
//! row that results is propagated and explained like any sum. So a numerical error costs time, and
//! never an answer.

use super::Relaxation;
use super::row::Column;
use crate::search::Space;
use crate::store::{Atom, Conflict};

/// No multiplier is larger than this once it is an integer.
const MOST_MULTIPLIER: f64 = (1_u64 << 50) as f64;
/// A pruning keeps this share of a unit of cost in hand, so that its reason can omit tiny terms.
const MARGIN_SHIFT: u32 = 8;

/// `terms <= bound`, which every solution satisfies.
struct Aggregate {
    terms: Vec<(u32, i128)>,
    /// How far the least that the terms can now add up to is below the bound.
    slack: i128,
}

impl Relaxation {
    /// Subtracts each row times `scale` times its multiplier from `cost_weight` times the cost, given
    /// that the cost is at most `most_cost`.
    fn aggregate(
        &mut self,
        multipliers: &[f64],
        scale: f64,
        cost_weight: i128,
        most_cost: i64,
    ) -> Aggregate {
        let (totals, mut slack) = (&mut self.totals, 0);
        if let Some(cost) = self.cost.as_ref().filter(|_| cost_weight > 0) {
            cost.terms.iter().for_each(|&(column, a)| totals[column as usize] = cost_weight * a);
            slack = cost_weight * (i128::from(most_cost) - cost.constant);
        }
        for (active, &multiplier) in self.active.iter().zip(multipliers) {
            let (row, factor) = (&active.row, i128::from((multiplier * scale).round() as i64));
            if factor != 0 {
                row.terms
                    .iter()
                    .for_each(|&(column, a)| totals[column as usize] -= factor * i128::from(a));
                slack -= factor * i128::from(if factor > 0 { row.low } else { row.high });
                self.work += 3 * row.terms.len();
            }
        }
        let mut terms = Vec::new();
        for (column, total) in (0..).zip(totals).filter(|it| *it.1 != 0) {
            let (a, (low, high)) = (std::mem::take(total), self.bounds[column as usize]);
            slack -= a * i128::from(if a > 0 { low } else { high });
            terms.push((column, a));
        }
        self.work += 2 * self.columns.len() + 10 * terms.len();
        Aggregate { terms, slack }
    }

    /// The bounds that raise the least of the `terms`, less some that raise it by `spare` in all.
    fn reason(&mut self, terms: &[(u32, i128)], mut spare: i128) -> Vec<Atom> {
        let mut raising = Vec::new();
        for &(column, a) in terms {
            let (now, root) = (self.bounds[column as usize], self.root_bounds[column as usize]);
            let steps = if a > 0 { now.0 - root.0 } else { root.1 - now.1 };
            raising.extend((steps > 0).then(|| (a.abs() * i128::from(steps), column, a)));
        }
        raising.sort_unstable();
        self.work += 4 * terms.len() + 40 * raising.len();
        let atoms = raising.into_iter().filter_map(|(gain, column, a)| {
            if gain <= spare {
                spare -= gain;
                return None;
            }
            let steps = if spare < a.abs() { 0 } else { spare / a.abs() };
            spare -= steps * a.abs();
            let (column, (low, high)) =
                (self.columns[column as usize], self.bounds[column as usize]);
            Some(if a > 0 {
                column.at_least(low - steps as i64)
            } else {
                column.at_most(high + steps as i64)
            })
        });
        atoms.collect()
    }

    /// Fails if the simplex method's ray proves that the rows cannot hold.
    pub(super) fn refute(&mut self, space: &mut Space) -> Result<(), Conflict> {
        let ray = self.simplex.ray();
        let Aggregate { terms, slack } =
            self.aggregate(&ray, scale_for(&ray, f64::MIN_POSITIVE), 0, 0);
        if slack >= 0 {
            return Ok(());
        }
        space.engine.set_listed_reason(self.reason(&terms, -slack - 1), &mut space.store);
        Err(Conflict)
    }

    /// Fails if the duals prove that the cost is too high, and otherwise prunes by reduced costs.
    /// Says whether that changed anything.
    pub(super) fn prune(&mut self, space: &mut Space) -> Result<bool, Conflict> {
        let Some(objective) = space.problem.objective.as_ref().filter(|_| self.cost.is_some())
        else {
            return Ok(false);
        };
        let (duals, most_cost) = (self.simplex.duals(), objective.cost_bounds(&space.store).1);
        let scale = scale_for(&duals, 1.0).floor();
        let unit = i128::from(scale as i64);
        if unit == 0 {
            return Ok(false);
        }
        let Aggregate { terms, slack } = self.aggregate(&duals, scale, unit, most_cost);
        let Space { store, engine, .. } = space;
        if slack < 0 {
            let mut reason = self.reason(&terms, -slack - 1);
            reason.push(objective.costing_at_most(most_cost));
            engine.set_listed_reason(reason, store);
            return Err(Conflict);
        }

        let (mut pruned, mut spare) = (Vec::new(), i128::MAX);
        let allowed = slack + (unit >> MARGIN_SHIFT);
        for &(column, a) in &terms {
            let (column, (low, high)) =
                (self.columns[column as usize], self.bounds[column as usize]);
            if a.abs() * i128::from(high - low) > allowed && column != Column::Hidden {
                let steps = if high - low == 1 { 0 } else { allowed / a.abs() };
                spare = spare.min((steps + 1) * a.abs() - slack - 1);
                let steps = steps as i64;
                pruned.push(if a > 0 {
                    column.at_most(low + steps)
                } else {
                    column.at_least(high - steps)
                });
            }
        }
        if store.decision_level() == 0 {
            let least_cost =
                i64::try_from(i128::from(most_cost) - slack / unit).unwrap_or(i64::MIN);
            let is_better = least_cost > objective.cost_bounds(store).0;
            pruned.extend(is_better.then(|| !objective.costing_at_most(least_cost - 1)));
        }
        if pruned.is_empty() {
            return Ok(false);
        }
        let mut reason = self.reason(&terms, spare);
        reason.push(objective.costing_at_most(most_cost));
        let reason = engine.set_listed_reason(reason, store);
        // One that is false by now leaves a conflict to the next solution of the rows.
        for atom in pruned {
            if store.status(atom).is_none() {
                store.enqueue_atom(atom, reason);
            }
        }
        Ok(true)
    }
}

/// What makes the largest of `multipliers`, or `least`, as large as a multiplier may be. It is 0 if
/// they are not all finite.
fn scale_for(multipliers: &[f64], least: f64) -> f64 {
    let largest = multipliers.iter().fold(least, |largest, it| it.abs().max(largest));
    let scale = MOST_MULTIPLIER / largest;
    if scale.is_finite() { scale } else { 0.0 }
}
