//! Violation-guided local search on the linear rows: feasibility jump (Luteberget and Sartor, 2023).
//!
//! It moves one column to the value at which the weighted violation is least, and raises the weights of
//! the violated rows when no move helps. The cost is one more row. The rows may say less than the
//! constraints, so what it finds is only a plan for a complete search to follow.

use super::row::Row;
use super::{Relaxation, WORK_PER_UNIT};
use crate::random::Random;
use crate::search::Space;
use crate::store::Atom;

/// Each step looks at so many columns of one violated row.
const SAMPLE: usize = 24;
/// A column may not move again for this many steps, plus as many at random.
const TENURE: u64 = 3;

#[derive(Clone, Copy)]
struct Tally {
    activity: i64,
    low: i64,
    high: i64,
    /// What a unit of violation costs, and what that rises by.
    weight: f64,
    increment: f64,
    /// Its place among the violated rows.
    place: Option<u32>,
}

impl Tally {
    #[inline]
    fn violation(&self, change: i64) -> i64 {
        (self.low - self.activity - change).max(self.activity + change - self.high).max(0)
    }
}

pub(crate) struct FeasibilityJump {
    /// The pool's rows, and then the cost.
    tallies: Vec<Tally>,
    cost: Row,
    costs: Vec<i64>,
    cost_constant: i64,
    /// For each column, a row that has it among columns of which exactly one is 1.
    choices: Vec<Option<u32>>,
    /// For each such row, the column that was last made 1.
    holders: Vec<u32>,
    values: Vec<i64>,
    violated: Vec<u32>,
    /// The step from which each column may move.
    free_from: Vec<u64>,
    step: u64,
    work: usize,
}

impl FeasibilityJump {
    pub fn new(relaxation: &Relaxation) -> Self {
        let (rows, len) = (&relaxation.pool.rows, relaxation.columns.len());
        let terms = relaxation.cost.iter().flat_map(|cost| &cost.terms);
        let terms = terms.map(|&(column, a)| (column, a as i64)).collect();
        let cost = Row { terms, low: i64::MIN / 2, high: i64::MAX / 2 };
        let tally = |row: &Row| {
            let increment = (row.terms.len() as f64).sqrt() / row.norm().max(1.0);
            Tally {
                activity: 0,
                low: row.low,
                high: row.high,
                weight: increment,
                increment,
                place: None,
            }
        };
        let (mut costs, mut choices) = (vec![0; len], vec![None; len]);
        cost.terms.iter().for_each(|&(column, a)| costs[column as usize] = a);
        for (index, row) in (0..).zip(rows).filter(|(_, row)| (row.low, row.high) == (1, 1)) {
            let is_free = |&(column, a): &(u32, i64)| {
                let (low, high) = relaxation.root_bounds[column as usize];
                a == 1 && low >= 0 && high <= 1 && choices[column as usize].is_none()
            };
            if row.terms.iter().all(is_free) {
                row.terms.iter().for_each(|term| choices[term.0 as usize] = Some(index));
            }
        }
        let mut jump = Self {
            tallies: rows.iter().chain([&cost]).map(tally).collect(),
            cost_constant: relaxation.cost.as_ref().map_or(0, |cost| cost.constant as i64),
            cost,
            costs,
            choices,
            holders: rows.iter().map(|row| row.terms.first().map_or(0, |term| term.0)).collect(),
            values: vec![0; len],
            violated: Vec::new(),
            free_from: vec![0; len],
            step: 0,
            work: 0,
        };
        (0..jump.tallies.len()).for_each(|row| jump.shift(row, 0));
        jump
    }

    /// Goes on from the solution `values`, as far as that gives the columns values.
    pub fn move_to(&mut self, values: &[i64], relaxation: &Relaxation) {
        for (index, column) in relaxation.columns.iter().enumerate() {
            if let Some((_, value)) = column.value_in(values) {
                let (low, high) = relaxation.root_bounds[index];
                self.set(index, value.clamp(low, high), relaxation);
            }
        }
    }

    /// Searches for about `units` of work. If it satisfies every row, it returns
    /// the decisions that say how, with the first last.
    pub fn run(
        &mut self,
        relaxation: &Relaxation,
        space: &mut Space,
        units: u64,
        random: &mut Random,
    ) -> Option<Vec<Atom>> {
        for (column, &(low, high)) in relaxation.root_bounds.iter().enumerate() {
            self.set(column, self.values[column].clamp(low, high), relaxation);
        }
        let cost = self.tallies.len() - 1;
        self.tallies[cost].high =
            relaxation.most_cost(space).min(i64::MAX / 2) - self.cost_constant;
        self.shift(cost, 0);
        while !self.violated.is_empty() && self.work < units as usize * WORK_PER_UNIT {
            self.step(relaxation, random);
        }
        let work = std::mem::take(&mut self.work) + 4 * self.values.len();
        space.budget.charge((work / WORK_PER_UNIT) as u64);
        self.violated.is_empty().then(|| relaxation.assignment(|it| self.values[it], &space.store))
    }

    /// Makes the best of some moves that help one violated row, or else raises the weights.
    fn step(&mut self, relaxation: &Relaxation, random: &mut Random) {
        self.step += 1;
        self.work += 60;
        let row = self.violated[random.index(self.violated.len())] as usize;
        let Tally { activity, low, high, .. } = self.tallies[row];
        let needed = activity.clamp(low, high) - activity;
        let len = relaxation.pool.rows.get(row).unwrap_or(&self.cost).terms.len();
        let (start, mut best, mut tried) = (random.index(len.max(1)), (0.0, None), 0);
        for index in (start..len).chain(0..start).take(16 * SAMPLE) {
            let (column, a) = relaxation.pool.rows.get(row).unwrap_or(&self.cost).terms[index];
            self.work += 6;
            let Some((column, value)) = self.jump(column as usize, a, needed, relaxation, random)
            else {
                continue;
            };
            let gain = self.gain(column, value, relaxation);
            if gain > best.0 {
                best = (gain, Some((column, value)));
            }
            tried += 1;
            if tried == SAMPLE {
                break;
            }
        }
        if let Some((column, value)) = best.1 {
            for (column, value) in
                self.displaced(column).map(|it| (it, 0)).into_iter().chain([(column, value)])
            {
                self.set(column, value, relaxation);
                self.free_from[column] = self.step + TENURE + random.below(TENURE);
            }
        } else {
            let tally = &mut self.tallies[row];
            tally.weight += tally.increment;
        }
    }

    /// A move that changes a row by `needed`, or as near as it can, where `column` has `a` in it.
    fn jump(
        &self,
        column: usize,
        a: i64,
        needed: i64,
        relaxation: &Relaxation,
        random: &mut Random,
    ) -> Option<(usize, i64)> {
        let ((low, high), now) = (relaxation.root_bounds[column], self.values[column]);
        let sign = needed.signum() * a.signum();
        if now == if sign > 0 { high } else { low } {
            return None;
        }
        let steps = needed.unsigned_abs().div_ceil(a.unsigned_abs()) as i64;
        let (mut column, mut value) = (column, (now + sign * steps).clamp(low, high));
        if let Some(choice) = self.choices[column].filter(|_| value == 0) {
            let others = &relaxation.pool.rows[choice as usize].terms;
            (column, value) = (others[random.index(others.len())].0 as usize, 1);
        }
        let is_open = value <= relaxation.root_bounds[column].1 && value != self.values[column];
        (is_open && self.free_from[column] <= self.step).then_some((column, value))
    }

    /// The column that goes to 0 when `column` goes to 1.
    fn displaced(&self, column: usize) -> Option<usize> {
        let holder = self.holders[self.choices[column]? as usize] as usize;
        (holder != column && self.values[holder] == 1).then_some(holder)
    }

    /// The rows that `column` is in, with its coefficients.
    fn entries<'r>(
        &self,
        column: usize,
        relaxation: &'r Relaxation,
    ) -> impl Iterator<Item = (usize, i64)> + use<'r> {
        let cost =
            (self.costs[column] != 0).then_some((self.tallies.len() - 1, self.costs[column]));
        relaxation.pool.by_column[column].iter().map(|&(row, a)| (row as usize, a)).chain(cost)
    }

    /// How much the weighted violation would fall.
    fn gain(&mut self, column: usize, value: i64, relaxation: &Relaxation) -> f64 {
        let displaced = self.displaced(column);
        let mut gain = 0.0;
        for (column, change) in
            displaced.map(|it| (it, -1)).into_iter().chain([(column, value - self.values[column])])
        {
            self.work += 10 + 4 * relaxation.pool.by_column[column].len();
            for (row, a) in self.entries(column, relaxation) {
                let tally = &mut self.tallies[row];
                gain += tally.weight * (tally.violation(0) - tally.violation(a * change)) as f64;
                tally.activity -= if Some(column) == displaced { a } else { 0 };
            }
        }
        for (row, a) in
            displaced.map(|column| self.entries(column, relaxation)).into_iter().flatten()
        {
            self.tallies[row].activity += a;
        }
        gain
    }

    fn set(&mut self, column: usize, value: i64, relaxation: &Relaxation) {
        let change = value - std::mem::replace(&mut self.values[column], value);
        if change == 0 {
            return;
        }
        if let Some(choice) = self.choices[column].filter(|_| value == 1) {
            self.holders[choice as usize] = column as u32;
        }
        self.work += 6 * relaxation.pool.by_column[column].len();
        self.entries(column, relaxation).for_each(|(row, a)| self.shift(row, a * change));
    }

    fn shift(&mut self, row: usize, change: i64) {
        let tally = &mut self.tallies[row];
        tally.activity += change;
        match (tally.violation(0) > 0, tally.place) {
            (true, None) => {
                tally.place = Some(self.violated.len() as u32);
                self.violated.push(row as u32);
            }
            (false, Some(place)) => {
                tally.place = None;
                self.violated.swap_remove(place as usize);
                if let Some(&moved) = self.violated.get(place as usize) {
                    self.tallies[moved as usize].place = Some(place);
                }
            }
            _ => {}
        }
    }
}
