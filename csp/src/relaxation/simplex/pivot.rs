//! One iteration of the dual simplex method, with dual steepest-edge pricing (Forrest and Goldfarb,
//! 1992).

use super::factors::{TINY, dot, subtract};
use super::ratio::RatioTest;
use super::{BasicVariable, Entry, NONBASIC, PRIMAL_TOLERANCE, Simplex, Status};

const LEAST_WEIGHT: f64 = 1e-4;
/// The pivot is computed twice. A larger relative difference shows that the factors have decayed.
const MOST_ERROR: f64 = 1e-6;

#[derive(Default)]
pub(super) struct Scratch {
    /// These three are zero between uses.
    pub by_row: Vec<f64>,
    by_position: Vec<f64>,
    by_variable: Vec<f64>,
    pub solved: Vec<f64>,
    /// The leaving variable's row of the inverse, and 1 if it is above its bounds or -1 if below.
    pub inverse_row: Vec<f64>,
    pub direction: f64,
    /// The nonbasic entries of its row of the tableau, and the entering variable's column.
    pivot_row: Vec<Entry>,
    pivot_column: Vec<Entry>,
    ratio_test: RatioTest,
}

impl Scratch {
    pub fn resize(&mut self, rows: usize, variables: usize) {
        let Self { by_row, by_position, solved, inverse_row, .. } = self;
        [by_row, by_position, solved, inverse_row].into_iter().for_each(|it| it.resize(rows, 0.0));
        self.by_variable.resize(variables, 0.0);
    }
}

impl BasicVariable {
    #[inline]
    fn infeasibility(&self) -> f64 {
        (self.low - self.value).max(self.value - self.high)
    }
}

impl Simplex {
    /// Pivots once, unless there is a result.
    pub(super) fn iterate(&mut self, cutoff: f64) -> Option<Status> {
        if self.objective() > cutoff {
            return Some(Status::CutOff);
        }
        let Some(position) = self.choose_leaving() else { return Some(Status::Optimal) };
        self.compute_pivot_row(position);
        let Scratch { ratio_test, pivot_row, direction, .. } = &mut self.scratch;
        let slope = self.basis[position].infeasibility();
        let Some((entering, expected)) =
            ratio_test.run(pivot_row, *direction, slope, &self.variables)
        else {
            return Some(Status::Infeasible);
        };
        self.load_column(entering as usize, -1.0);
        let Scratch { by_row, solved, pivot_column, .. } = &mut self.scratch;
        self.factors.solve(by_row, solved);
        let pivot = solved[position];
        if (pivot - expected).abs() > MOST_ERROR * expected.abs() {
            self.has_new_rows = true;
            if self.factors.updates() > 0 || pivot * expected <= 0.0 {
                return None;
            }
        }
        pivot_column.clear();
        pivot_column.extend((0..).zip(solved.iter().copied()).filter(|it| it.1.abs() > TINY));
        self.update_weights(position, pivot);
        self.flip_bounds();
        self.exchange(position, entering as usize, pivot);
        None
    }

    fn choose_leaving(&mut self) -> Option<usize> {
        let (mut best, mut score) = (None, 0.0);
        for (position, basic) in self.basis.iter().enumerate() {
            let infeasibility = basic.infeasibility();
            let square = infeasibility * infeasibility;
            if infeasibility > PRIMAL_TOLERANCE && square > score * basic.weight {
                (best, score) = (Some(position), square / basic.weight);
            }
        }
        self.work += 200 + 7 * self.basis.len();
        best
    }

    fn compute_pivot_row(&mut self, position: usize) {
        let Scratch { by_position, by_variable, inverse_row, pivot_row, .. } = &mut self.scratch;
        by_position[position] = 1.0;
        self.factors.solve_transposed(by_position, inverse_row);
        pivot_row.clear();
        let used = || inverse_row.iter().enumerate().filter(|it| it.1.abs() > TINY);
        let row_entries: usize = used().map(|(row, _)| self.rows[row].len()).sum();
        let is_wanted = |var: u32| self.variables[var as usize].position == NONBASIC;
        if self.priced_entries < 5 * row_entries {
            let columns = self.priced.iter().copied().filter(|&column| is_wanted(column));
            let entries =
                columns.map(|column| (column, dot(inverse_row, &self.columns[column as usize])));
            pivot_row.extend(entries.filter(|entry| entry.1.abs() > TINY));
        } else {
            for (row, &factor) in used() {
                for &(column, value) in &self.rows[row] {
                    let total = &mut by_variable[column as usize];
                    if *total == 0.0 {
                        pivot_row.push((column, 0.0));
                    }
                    *total += factor * value;
                }
            }
            // A repeated index finds that its total has been taken.
            pivot_row.retain_mut(|(var, value)| {
                *value = std::mem::take(&mut by_variable[*var as usize]);
                value.abs() > TINY && is_wanted(*var) && self.variables[*var as usize].is_priced
            });
        }
        let slacks = used().map(|(row, &factor)| ((self.columns.len() + row) as u32, -factor));
        pivot_row.extend(slacks.filter(|slack| is_wanted(slack.0)));
        self.work += self.priced_entries.min(5 * row_entries) + 12 * pivot_row.len();
        let leaving = &self.basis[position];
        self.scratch.direction = if leaving.value > leaving.high { 1.0 } else { -1.0 };
    }

    /// Takes `factor` times the column of `var` from the scratch vector.
    fn load_column(&mut self, var: usize, factor: f64) {
        match self.columns.get(var) {
            Some(column) => self.work += subtract(&mut self.scratch.by_row, factor, column),
            None => self.scratch.by_row[var - self.columns.len()] += factor,
        }
    }

    fn update_weights(&mut self, position: usize, pivot: f64) {
        let Scratch { by_row, solved, inverse_row, pivot_column, .. } = &mut self.scratch;
        let weight: f64 = inverse_row.iter().map(|value| value * value).sum();
        by_row.copy_from_slice(inverse_row);
        self.factors.solve(by_row, solved);
        for &(other, value) in &*pivot_column {
            let (ratio, own) = (value / pivot, &mut self.basis[other as usize].weight);
            *own = LEAST_WEIGHT.max(*own + ratio * (ratio * weight - 2.0 * solved[other as usize]));
        }
        self.basis[position].weight = LEAST_WEIGHT.max(weight / (pivot * pivot));
        self.work += 6 * pivot_column.len();
    }

    /// Moves the variables that the ratio test passed to their other bounds.
    fn flip_bounds(&mut self) {
        if self.scratch.ratio_test.passed.is_empty() {
            return;
        }
        while let Some(passed) = self.scratch.ratio_test.passed.pop() {
            let variable = &mut self.variables[passed.var as usize];
            let other = if variable.value == variable.low { variable.high } else { variable.low };
            let change = other - std::mem::replace(&mut variable.value, other);
            self.objective += variable.reduced_cost * change;
            self.load_column(passed.var as usize, change);
        }
        let Scratch { by_row, solved, .. } = &mut self.scratch;
        self.factors.solve(by_row, solved);
        self.basis.iter_mut().zip(&*solved).for_each(|(basic, change)| basic.value += change);
    }

    fn exchange(&mut self, position: usize, entering: usize, pivot: f64) {
        let Scratch { pivot_row, pivot_column, direction, .. } = &self.scratch;
        let leaving = self.basis[position];
        let bound = if *direction > 0.0 { leaving.high } else { leaving.low };
        let primal_step = (leaving.value - bound) / pivot;
        for &(other, value) in pivot_column {
            self.basis[other as usize].value -= primal_step * value;
        }

        let variable = &mut self.variables[entering];
        // Shifting a cost that is slightly wrong keeps the objective from falling.
        if variable.reduced_cost * pivot * direction < 0.0 {
            variable.cost -= std::mem::take(&mut variable.reduced_cost);
        }
        let dual_step = variable.reduced_cost / pivot;
        self.objective += variable.reduced_cost * primal_step;
        variable.position = position as u32;
        let (value, low, high) = (variable.value + primal_step, variable.low, variable.high);
        self.basis[position] = BasicVariable { var: entering as u32, value, low, high, ..leaving };
        for &(var, value) in pivot_row {
            self.variables[var as usize].reduced_cost -= dual_step * value;
        }
        let variable = &mut self.variables[leaving.var as usize];
        (variable.position, variable.value, variable.reduced_cost) = (NONBASIC, bound, -dual_step);
        self.factors.update(position as u32, pivot_column, pivot);
    }
}
