//! The rows outside the simplex method. Each goes in only while solutions would violate it.

use std::collections::VecDeque;

use super::row::{Bounds, Row};

/// A row is violated if the solution is this far from it.
pub(super) const LEAST_EFFICACY: f64 = 1e-5;
/// The cuts that have left the simplex method are kept up to this many terms.
const MOST_SPARE_TERMS: usize = 30_000;

/// A row in the simplex method.
pub(super) struct ActiveRow {
    pub row: Row,
    /// Its index in the pool, unless it is a cut.
    pub origin: Option<usize>,
    /// For how many solutions in a row it has been loose.
    pub age: u32,
}

pub(super) struct Pool {
    pub rows: Vec<Row>,
    /// Each column's rows and coefficients.
    pub by_column: Vec<Vec<(u32, i64)>>,
    is_active: Vec<bool>,
    /// Each row's activity at `values`, kept up as those change.
    activities: Vec<f64>,
    values: Vec<f64>,
    /// The rows that may be violated.
    suspects: Vec<u32>,
    is_suspect: Vec<bool>,
    spare_cuts: VecDeque<Row>,
    spare_terms: usize,
    /// The arithmetic since this was last taken.
    pub work: usize,
}

impl Pool {
    pub fn new(rows: Vec<Row>, columns: usize) -> Self {
        let mut by_column = vec![Vec::new(); columns];
        for (index, row) in (0..).zip(&rows) {
            row.terms.iter().for_each(|&(column, a)| by_column[column as usize].push((index, a)));
        }
        Self {
            by_column,
            is_active: vec![false; rows.len()],
            activities: vec![0.0; rows.len()],
            values: vec![0.0; columns],
            suspects: (0..rows.len() as u32).collect(),
            is_suspect: vec![true; rows.len()],
            rows,
            spare_cuts: VecDeque::new(),
            spare_terms: 0,
            work: 0,
        }
    }

    pub fn take(&mut self, index: usize) -> ActiveRow {
        self.is_active[index] = true;
        ActiveRow { row: self.rows[index].clone(), origin: Some(index), age: 0 }
    }

    pub fn put_back(&mut self, ActiveRow { row, origin, .. }: ActiveRow) {
        if let Some(index) = origin {
            self.is_active[index] = false;
            return;
        }
        self.spare_terms += row.terms.len();
        self.spare_cuts.push_back(row);
        while self.spare_terms > MOST_SPARE_TERMS {
            self.spare_terms -= self.spare_cuts.pop_front().map_or(0, |cut| cut.terms.len());
        }
    }

    /// Takes out up to `most` of the rows that `values` violate, the worst first, or else some cuts.
    pub fn separate(&mut self, values: &[f64], most: usize) -> Vec<ActiveRow> {
        for (column, (&new, old)) in values.iter().zip(&mut self.values).enumerate() {
            if (new - *old).abs() > 1e-9 {
                let change = new - std::mem::replace(old, new);
                self.work += 6 * self.by_column[column].len();
                for &(row, a) in &self.by_column[column] {
                    self.activities[row as usize] += change * a as f64;
                    if !std::mem::replace(&mut self.is_suspect[row as usize], true) {
                        self.suspects.push(row);
                    }
                }
            }
        }
        self.work += values.len() + 6 * self.suspects.len();
        let mut violated = Vec::new();
        self.suspects.retain(|&index| {
            let (index, row) = (index as usize, &self.rows[index as usize]);
            let violation = row.violation(self.activities[index]);
            self.is_suspect[index] = !self.is_active[index] && violation > LEAST_EFFICACY;
            if self.is_suspect[index] {
                self.work += 30 + 2 * row.terms.len();
                self.activities[index] = row.activity(values);
                violated.push((row.violation(self.activities[index]) / row.norm(), index));
            }
            self.is_suspect[index]
        });
        violated.retain(|row| row.0 > LEAST_EFFICACY);
        if violated.is_empty() {
            return self.separate_cuts(values, most);
        }
        violated.sort_by(|a, b| b.0.total_cmp(&a.0));
        violated.into_iter().take(most).map(|(_, index)| self.take(index)).collect()
    }

    fn separate_cuts(&mut self, values: &[f64], most: usize) -> Vec<ActiveRow> {
        let mut violated = Vec::new();
        self.work += self.spare_terms;
        for row in std::mem::take(&mut self.spare_cuts) {
            let violation = row.violation(row.activity(values));
            if violation > 0.0
                && violated.len() < most
                && violation > 100.0 * LEAST_EFFICACY * row.norm()
            {
                self.spare_terms -= row.terms.len();
                violated.push(ActiveRow { row, origin: None, age: 0 });
            } else {
                self.spare_cuts.push_back(row);
            }
        }
        violated
    }
}

impl ActiveRow {
    pub fn simplified(mut self, bounds: &[Bounds]) -> Self {
        self.row.drop_fixed(bounds);
        self
    }
}
