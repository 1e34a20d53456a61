//! The bounded dual simplex method (Koberstein, 2005), which restarts warm after bounds or rows
//! change.
//!
//! It minimises `c x` subject to `A x - s = 0`. Every column and every slack has two finite bounds,
//! so any basis is dual feasible once each nonbasic variable is at the right one. Its results are
//! only ever advice.

mod factors;
mod pivot;
mod ratio;
#[cfg(test)]
mod tests;

use factors::{Basic, Factors, dot, subtract};
use pivot::Scratch;

use crate::random::Random;

/// An index and its coefficient.
type Entry = (u32, f64);

const PRIMAL_TOLERANCE: f64 = 1e-6;
const DUAL_TOLERANCE: f64 = 1e-9;
/// The relative change to each cost, which keeps ties from stalling the method.
const PERTURBATION: f64 = 5e-7;
const NONBASIC: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Status {
    Optimal,
    /// The [ray](Simplex::ray) shows it.
    Infeasible,
    /// The objective has passed the cutoff.
    CutOff,
    Unfinished,
}

/// A column or a slack, after scaling.
#[derive(Clone, Copy)]
struct Variable {
    low: f64,
    high: f64,
    /// Stale while it is basic.
    value: f64,
    /// Its perturbed cost.
    cost: f64,
    reduced_cost: f64,
    /// Its place in the basis, or [`NONBASIC`].
    position: u32,
    /// Whether its reduced cost is kept up, which a column that is fixed and nonbasic can do without.
    is_priced: bool,
}

impl Variable {
    /// The bound that its reduced cost asks for, or else the nearer.
    fn resting_value(&self) -> f64 {
        let is_high = if self.reduced_cost.abs() > DUAL_TOLERANCE {
            self.reduced_cost < 0.0
        } else {
            self.high - self.value < self.value - self.low
        };
        if is_high { self.high } else { self.low }
    }
}

#[derive(Clone, Copy)]
struct BasicVariable {
    var: u32,
    value: f64,
    low: f64,
    high: f64,
    /// The squared norm of its row of the inverse (dual steepest edge).
    weight: f64,
}

pub(super) struct Simplex {
    columns: Vec<Vec<Entry>>,
    /// The same matrix, less the columns that are fixed for good.
    rows: Vec<Vec<Entry>>,
    /// The columns, and then each row's slack.
    variables: Vec<Variable>,
    /// What each variable's value is multiplied by to undo the scaling.
    scales: Vec<f64>,
    /// Each column's true cost, and what undoes the scaling of costs.
    costs: Vec<f64>,
    cost_scale: f64,
    /// The columns that are priced, and the number of their entries.
    priced: Vec<u32>,
    priced_entries: usize,
    basis: Vec<BasicVariable>,
    factors: Factors,
    /// Whether the factors, and the basic values, need computing.
    has_new_rows: bool,
    has_new_bounds: bool,
    objective: f64,
    scratch: Scratch,
    /// The arithmetic since it was last taken.
    work: usize,
}

/// The greatest power of two that is at most `positive`. Scaling by it rounds nothing.
fn power_of_two(positive: f64) -> f64 {
    f64::from_bits(positive.to_bits() & 0x7ff << 52)
}

impl Simplex {
    /// Takes each column's cost and bounds.
    pub fn new(costs: &[f64], bounds: &[(i64, i64)], random: &mut Random) -> Self {
        let scale = |&(low, high): &(i64, i64)| power_of_two(((high - low).max(1) as f64).sqrt());
        let scales: Vec<f64> = bounds.iter().map(scale).collect();
        let mut costs: Vec<f64> = costs.iter().zip(&scales).map(|(c, scale)| c * scale).collect();
        let mut sizes: Vec<f64> = costs.iter().map(|c| c.abs()).filter(|&c| c > 0.0).collect();
        sizes.sort_by(f64::total_cmp);
        let cost_scale = sizes.get(sizes.len() / 2).map_or(1.0, |&median| power_of_two(median));
        costs.iter_mut().for_each(|cost| *cost /= cost_scale);
        let variable = |((&cost, &(low, high)), scale): ((&f64, _), &f64)| {
            let noise = 1.0 + random.below(1 << 20) as f64 / f64::from(1 << 20);
            let cost = cost + (PERTURBATION * noise * (1.0 + cost.abs())).copysign(cost);
            let (low, high) = (low as f64 / scale, high as f64 / scale);
            Variable {
                low,
                high,
                value: low,
                cost,
                reduced_cost: cost,
                position: NONBASIC,
                is_priced: true,
            }
        };
        Self {
            columns: vec![Vec::new(); costs.len()],
            rows: Vec::new(),
            variables: costs.iter().zip(bounds).zip(&scales).map(variable).collect(),
            scales,
            costs,
            cost_scale,
            priced: Vec::new(),
            priced_entries: 0,
            basis: Vec::new(),
            factors: Factors::default(),
            has_new_rows: true,
            has_new_bounds: true,
            objective: 0.0,
            scratch: Scratch::default(),
            work: 0,
        }
    }

    /// The arithmetic since the last call.
    pub fn take_work(&mut self) -> usize {
        std::mem::take(&mut self.work) + std::mem::take(&mut self.factors.work)
    }

    pub fn set_bounds(&mut self, column: usize, (low, high): (i64, i64)) {
        let (variable, scale) = (&mut self.variables[column], self.scales[column]);
        (variable.low, variable.high) = (low as f64 / scale, high as f64 / scale);
        self.has_new_bounds = true;
    }

    /// Adds a row, with its slack in the basis.
    pub fn add_row(&mut self, terms: &[(u32, i64)], (low, high): (i64, i64)) {
        let scaled =
            terms.iter().map(|&(column, a)| (column, a as f64 * self.scales[column as usize]));
        let mut row: Vec<Entry> = scaled.collect();
        let scale = power_of_two(row.iter().fold(1.0, |largest, entry| entry.1.abs().max(largest)));
        for (column, value) in &mut row {
            *value /= scale;
            self.columns[*column as usize].push((self.rows.len() as u32, *value));
        }
        let (low, high, value) = (low as f64 / scale, high as f64 / scale, 0.0);
        let (var, position) = (self.variables.len() as u32, self.basis.len() as u32);
        let (cost, reduced_cost, is_priced) = (0.0, 0.0, true);
        self.variables.push(Variable { low, high, value, cost, reduced_cost, position, is_priced });
        self.basis.push(BasicVariable { var, value, low, high, weight: 1.0 });
        self.scales.push(scale);
        self.rows.push(row);
        self.has_new_rows = true;
    }

    /// Whether the slack of `row` is basic, so that the row could go.
    pub fn is_loose(&self, row: usize) -> bool {
        self.is_basic(self.columns.len() + row)
    }

    pub fn is_basic(&self, column: usize) -> bool {
        self.variables[column].position != NONBASIC
    }

    /// Drops the rows that are not kept, which must be [loose](Self::is_loose).
    pub fn retain_rows(&mut self, is_kept: &[bool]) {
        let first = self.columns.len();
        let mut count = 0;
        let renumber = |&is_kept: &bool| is_kept.then(|| (count, count += 1).0);
        let numbers: Vec<Option<u32>> = is_kept.iter().map(renumber).collect();
        for column in &mut self.columns {
            self.work += 2 + column.len();
            column.retain_mut(|entry| numbers[entry.0 as usize].map(|new| entry.0 = new).is_some());
        }
        self.basis.retain_mut(|basic| {
            let Some(row) = (basic.var as usize).checked_sub(first) else { return true };
            numbers[row].map(|new| basic.var = first as u32 + new).is_some()
        });
        retain_after(&mut self.rows, 0, is_kept);
        retain_after(&mut self.variables, first, is_kept);
        retain_after(&mut self.scales, first, is_kept);
        for (position, basic) in (0..).zip(&self.basis) {
            self.variables[basic.var as usize].position = position;
        }
        self.has_new_rows = true;
    }

    /// Stops pricing the columns that are fixed now, as they will stay so.
    pub fn forget_fixed_columns(&mut self) {
        let is_open = |variable: &Variable| variable.low < variable.high;
        for row in &mut self.rows {
            self.work += row.len();
            row.retain(|entry| is_open(&self.variables[entry.0 as usize]));
        }
    }

    /// Pivots until there is a result, or it has done this much `work` since that was taken.
    pub fn solve(&mut self, cutoff: f64, work: usize) -> Status {
        loop {
            if self.has_new_rows || self.factors.is_due() {
                self.refactorise();
            }
            if self.has_new_bounds {
                self.choose_priced();
                self.compute_values();
            }
            if let Some(status) = self.iterate(cutoff) {
                return status;
            }
            if self.work + self.factors.work >= work {
                return Status::Unfinished;
            }
        }
    }

    /// The objective after a few pivots with `column` within `bounds` (strong branching), or infinity
    /// if there is no solution. It starts from an optimal basis, and goes back to it.
    pub fn probe(&mut self, column: usize, bounds: (i64, i64), pivots: usize, cutoff: f64) -> f64 {
        let (variables, basis) = (self.variables.clone(), self.basis.clone());
        let (objective, updates) = (self.objective, self.factors.updates());
        self.work += 3 * variables.len();
        self.set_bounds(column, bounds);
        let Variable { low, high, position, .. } = self.variables[column];
        if let Some(basic) = self.basis.get_mut(position as usize) {
            (basic.low, basic.high) = (low, high);
        }
        let status = (0..pivots).find_map(|_| self.iterate(cutoff));
        let reached =
            if status == Some(Status::Infeasible) { f64::INFINITY } else { self.objective() };
        (self.variables, self.basis, self.objective) = (variables, basis, objective);
        self.factors.undo_updates(updates);
        (self.has_new_rows, self.has_new_bounds) = (false, false);
        reached
    }

    fn refactorise(&mut self) {
        let first = self.columns.len();
        loop {
            let basis = self.basis.iter().map(|basic| match self.columns.get(basic.var as usize) {
                Some(column) => Basic::Structural(column),
                None => Basic::Slack(basic.var as usize - first),
            });
            let repairs = self.factors.factorise(basis);
            if repairs.is_empty() {
                break;
            }
            for (position, row) in repairs {
                let basic = &mut self.basis[position];
                self.variables[basic.var as usize].position = NONBASIC;
                self.variables[first + row].position = position as u32;
                (basic.var, basic.weight) = ((first + row) as u32, 1.0);
            }
        }
        self.scratch.resize(self.basis.len(), self.variables.len());
        let duals = self.duals_for(|simplex, var| simplex.variables[var].cost);
        let (columns, slacks) = self.variables.split_at_mut(first);
        slacks
            .iter_mut()
            .zip(duals)
            .for_each(|(slack, dual)| slack.reduced_cost = slack.cost + dual);
        columns.iter_mut().for_each(|column| column.is_priced = false);
        (self.has_new_rows, self.has_new_bounds) = (false, true);
    }

    /// Lists the columns to price, and computes the reduced costs that were not kept up.
    fn choose_priced(&mut self) {
        let (variables, slacks) = self.variables.split_at_mut(self.columns.len());
        let duals = Vec::from_iter(slacks.iter().map(|slack| slack.reduced_cost - slack.cost));
        self.priced.clear();
        self.priced_entries = 0;
        for ((variable, column), index) in variables.iter_mut().zip(&self.columns).zip(0..) {
            let is_priced = variable.low < variable.high || variable.position != NONBASIC;
            if !std::mem::replace(&mut variable.is_priced, is_priced) && is_priced {
                variable.reduced_cost = variable.cost - dot(&duals, column);
                self.work += 4 + column.len();
            }
            if is_priced {
                self.priced.push(index);
                self.priced_entries += 3 + column.len();
            }
        }
    }

    fn duals_for(&mut self, cost: impl Fn(&Self, usize) -> f64) -> Vec<f64> {
        let mut costs =
            Vec::from_iter(self.basis.iter().map(|basic| cost(self, basic.var as usize)));
        let mut duals = vec![0.0; costs.len()];
        self.factors.solve_transposed(&mut costs, &mut duals);
        duals
    }

    /// Puts each nonbasic variable at a bound, and solves for the others.
    fn compute_values(&mut self) {
        let Scratch { by_row, solved, .. } = &mut self.scratch;
        self.objective = 0.0;
        for (var, variable) in self.variables.iter_mut().enumerate() {
            if variable.position != NONBASIC {
                continue;
            }
            variable.value = variable.resting_value();
            match self.columns.get(var) {
                _ if variable.value == 0.0 => {}
                Some(column) => {
                    self.work += subtract(by_row, variable.value, column);
                    self.objective += self.costs[var] * variable.value;
                }
                None => by_row[var - self.columns.len()] += variable.value,
            }
        }
        self.factors.solve(by_row, solved);
        for (basic, &value) in self.basis.iter_mut().zip(&*solved) {
            let Variable { low, high, .. } = self.variables[basic.var as usize];
            *basic = BasicVariable { value, low, high, ..*basic };
            self.objective += self.costs.get(basic.var as usize).map_or(0.0, |cost| cost * value);
        }
        self.work += 6 * self.variables.len();
        self.has_new_bounds = false;
    }

    /// The cost of the basic solution, which no feasible one is below.
    pub fn objective(&self) -> f64 {
        self.objective * self.cost_scale
    }

    pub fn value(&self, column: usize) -> f64 {
        let Variable { value, position, .. } = self.variables[column];
        self.basis.get(position as usize).map_or(value, |basic| basic.value) * self.scales[column]
    }

    /// Undoes the scaling of a multiplier for each row.
    fn unscaled(&self, mut multipliers: Vec<f64>, factor: f64) -> Vec<f64> {
        let scales = &self.scales[self.columns.len()..];
        multipliers.iter_mut().zip(scales).for_each(|(it, scale)| *it *= factor / scale);
        multipliers
    }

    /// Each row's dual value, for the costs without their perturbation.
    pub fn duals(&mut self) -> Vec<f64> {
        let duals = self.duals_for(|simplex, var| simplex.costs.get(var).copied().unwrap_or(0.0));
        self.unscaled(duals, self.cost_scale)
    }

    /// After [`Status::Infeasible`], a direction in which the duals improve for ever (Farkas).
    pub fn ray(&self) -> Vec<f64> {
        self.unscaled(self.scratch.inverse_row.clone(), self.scratch.direction)
    }

    /// The multipliers of the rows whose sum has 1 for the basic `column`, and 0 for the others.
    pub fn tableau_row(&mut self, column: usize) -> Vec<f64> {
        let multipliers = self.duals_for(|_, var| f64::from(var == column));
        self.unscaled(multipliers, self.scales[column])
    }
}

/// Keeps the `first` items, and those of the rest that are flagged.
fn retain_after<T>(items: &mut Vec<T>, first: usize, is_kept: &[bool]) {
    let mut flags = std::iter::repeat_n(&true, first).chain(is_kept);
    items.retain(|_| flags.next() == Some(&true));
}
