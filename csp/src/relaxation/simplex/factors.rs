//! The factors of the basis: a sparse LU (Markowitz, 1957), and then its updates in product form.
//!
//! A vector is indexed either by row, or by position in the basis.

use super::Entry;

/// A pivot is at least this share of the largest entry of its column.
const THRESHOLD: f64 = 0.1;
const LEAST_PIVOT: f64 = 1e-9;
/// Anything smaller is rounding error.
pub(super) const TINY: f64 = 1e-13;
const MOST_UPDATES: usize = 100;

/// Sparse vectors, one after another.
#[derive(Default)]
struct Lists {
    ends: Vec<u32>,
    entries: Vec<Entry>,
}

impl Lists {
    #[inline]
    fn get(&self, index: usize) -> &[Entry] {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.entries[start as usize..self.ends[index] as usize]
    }

    fn push(&mut self, entries: impl Iterator<Item = Entry>) {
        self.entries.extend(entries);
        self.ends.push(self.entries.len() as u32);
    }

    fn truncate(&mut self, len: usize) {
        self.ends.truncate(len);
        self.entries.truncate(self.ends.last().map_or(0, |&end| end as usize));
    }

    /// Becomes `len` lists, from entries that each follow the index of their list.
    fn refill(&mut self, len: usize, entries: impl Iterator<Item = (u32, Entry)> + Clone) {
        self.ends.clear();
        self.ends.resize(len, 0);
        entries.clone().for_each(|(list, _)| self.ends[list as usize] += 1);
        let mut total = 0;
        self.ends.iter_mut().for_each(|end| total += std::mem::replace(end, total));
        self.entries.resize(total as usize, (0, 0.0));
        for (list, entry) in entries {
            self.entries[self.ends[list as usize] as usize] = entry;
            self.ends[list as usize] += 1;
        }
    }
}

#[derive(Clone, Copy)]
struct Pivot {
    row: u32,
    position: u32,
    inverse: f64,
}

#[derive(Default)]
pub(super) struct Factors {
    pivots: Vec<Pivot>,
    /// The columns of L that are not empty, each with its pivot's row.
    lower: Lists,
    lower_rows: Vec<u32>,
    upper_by_row: Lists,
    upper_by_position: Lists,
    /// Each update's column, with its position and the inverse of its pivot.
    etas: Lists,
    eta_pivots: Vec<Entry>,
    active: ActiveMatrix,
    /// The arithmetic since this was last taken.
    pub work: usize,
}

/// The part of the basis that is yet to be eliminated.
#[derive(Default)]
struct ActiveMatrix {
    columns: Vec<Vec<Entry>>,
    /// Each row's positions, eliminated ones too, and the number of the others.
    patterns: Vec<Vec<u32>>,
    row_counts: Vec<u32>,
    is_eliminated: Vec<bool>,
    /// The positions by the length of their columns, and the rows of one entry. Both go stale.
    by_length: Vec<Vec<u32>>,
    singleton_rows: Vec<u32>,
    /// The entries of U so far, each after its row.
    upper: Vec<(u32, Entry)>,
    /// Scratch, by row.
    multipliers: Vec<f64>,
    is_present: Vec<bool>,
}

/// Longer columns count as this long.
const LONGEST: usize = 32;

fn clear_to<T>(lists: &mut Vec<Vec<T>>, len: usize) {
    lists.resize_with(len, Vec::new);
    lists.iter_mut().for_each(Vec::clear);
}

impl ActiveMatrix {
    fn reset(&mut self, len: usize) {
        clear_to(&mut self.columns, len);
        clear_to(&mut self.patterns, len);
        clear_to(&mut self.by_length, LONGEST + 1);
        self.is_eliminated = vec![false; len];
        self.multipliers.resize(len, 0.0);
        self.is_present.resize(len, false);
        self.upper.clear();
    }

    fn file(&mut self, position: u32) {
        self.by_length[self.columns[position as usize].len().min(LONGEST)].push(position);
    }

    fn take_of_length(&mut self, length: usize) -> Option<u32> {
        std::iter::from_fn(|| self.by_length[length].pop()).find(|&position| {
            !self.is_eliminated[position as usize]
                && self.columns[position as usize].len().min(LONGEST) == length
        })
    }

    /// The position of the next pivot: a singleton, or else the shortest column.
    fn next_position(&mut self) -> Option<u32> {
        if let Some(position) = self.take_of_length(1) {
            return Some(position);
        }
        while let Some(row) = self.singleton_rows.pop() {
            let mut open = self.patterns[row as usize].iter().copied();
            if self.row_counts[row as usize] == 1 {
                return open.find(|&position| !self.is_eliminated[position as usize]);
            }
        }
        (0..=LONGEST).find_map(|length| self.take_of_length(length))
    }

    /// The entry in the shortest row, of those that are large enough.
    fn choose_pivot(&self, column: &[Entry]) -> Option<Entry> {
        let largest = column.iter().fold(0.0, |largest, entry| entry.1.abs().max(largest));
        let least = LEAST_PIVOT.max(THRESHOLD * largest);
        let stable = column.iter().copied().filter(|entry| entry.1.abs() >= least);
        stable.min_by_key(|entry| self.row_counts[entry.0 as usize])
    }

    /// Moves `row` to U, and subtracts it from the others by the `multipliers`. Returns the work.
    fn eliminate(&mut self, row: u32, multipliers: &[Entry]) -> usize {
        multipliers.iter().for_each(|&(other, factor)| self.multipliers[other as usize] = factor);
        let (pattern, mut work) = (std::mem::take(&mut self.patterns[row as usize]), 0);
        for &position in &pattern {
            let column = &mut self.columns[position as usize];
            let Some(at) = column.iter().position(|entry| entry.0 == row) else { continue };
            let value = column.swap_remove(at).1;
            self.upper.push((row, (position, value)));
            work += 8 + 2 * (column.len() + multipliers.len());
            if !multipliers.is_empty() {
                for (other, entry) in column.iter_mut() {
                    let factor = self.multipliers[*other as usize];
                    *entry -= factor * value;
                    self.is_present[*other as usize] = factor != 0.0;
                }
            }
            for &(other, factor) in multipliers {
                if !std::mem::take(&mut self.is_present[other as usize]) {
                    column.push((other, -factor * value));
                    self.patterns[other as usize].push(position);
                    self.row_counts[other as usize] += 1;
                }
            }
            self.file(position);
        }
        multipliers.iter().for_each(|&(other, _)| self.multipliers[other as usize] = 0.0);
        (self.patterns[row as usize], self.row_counts[row as usize]) = (pattern, 0);
        work
    }
}

/// A column of the basis.
pub(super) enum Basic<'c> {
    /// -1 in this row.
    Slack(usize),
    Structural(&'c [Entry]),
}

impl Factors {
    /// Factorises the basis. If it is singular, returns positions, each with the row whose slack
    /// must take its place.
    pub fn factorise<'c>(
        &mut self,
        basis: impl ExactSizeIterator<Item = Basic<'c>> + Clone,
    ) -> Vec<(usize, usize)> {
        let len = basis.len();
        let mut is_pivoted = self.load(basis);
        let mut dependent = Vec::new();
        while let Some(position) = self.active.next_position() {
            let active = &mut self.active;
            let mut column = std::mem::take(&mut active.columns[position as usize]);
            let pivot = active.choose_pivot(&column);
            active.is_eliminated[position as usize] = true;
            for &(row, _) in &column {
                active.row_counts[row as usize] -= 1;
                if active.row_counts[row as usize] == 1 {
                    active.singleton_rows.push(row);
                }
            }
            if let Some((row, value)) = pivot {
                column.retain(|entry| entry.0 != row && entry.1.abs() > TINY);
                column.iter_mut().for_each(|entry| entry.1 /= value);
                self.work += 30 + active.eliminate(row, &column);
                self.pivots.push(Pivot { row, position, inverse: 1.0 / value });
                is_pivoted[row as usize] = true;
                if !column.is_empty() {
                    self.lower.push(column.iter().copied());
                    self.lower_rows.push(row);
                }
            } else {
                dependent.push(position as usize);
            }
            column.clear();
            active.columns[position as usize] = column;
        }
        let upper = self.active.upper.iter().copied().filter(|(_, entry)| entry.1.abs() > TINY);
        self.upper_by_row.refill(len, upper.clone());
        self.upper_by_position.refill(len, upper.map(|(row, (at, value))| (at, (row, value))));
        self.work += 20 * len + 10 * self.active.upper.len();
        dependent.into_iter().zip((0..len).filter(|&row| !is_pivoted[row])).collect()
    }

    /// Pivots on the slacks, and makes the rest active. Returns which rows have a pivot.
    fn load<'c>(&mut self, basis: impl ExactSizeIterator<Item = Basic<'c>> + Clone) -> Vec<bool> {
        self.undo_updates(0);
        self.lower.truncate(0);
        self.lower_rows.clear();
        self.pivots.clear();
        let (active, mut is_pivoted) = (&mut self.active, vec![false; basis.len()]);
        active.reset(basis.len());
        for (position, basic) in (0..).zip(basis.clone()) {
            if let Basic::Slack(row) = basic {
                self.pivots.push(Pivot { row: row as u32, position, inverse: -1.0 });
                is_pivoted[row] = true;
            }
        }
        for (position, basic) in (0..).zip(basis) {
            let Basic::Structural(column) = basic else { continue };
            for &(row, value) in column {
                if is_pivoted[row as usize] {
                    active.upper.push((row, (position, value)));
                } else {
                    active.columns[position as usize].push((row, value));
                    active.patterns[row as usize].push(position);
                }
            }
            active.file(position);
        }
        active.row_counts = active.patterns.iter().map(|pattern| pattern.len() as u32).collect();
        let counts = (0..).zip(&active.row_counts);
        active.singleton_rows = counts.filter(|count| *count.1 == 1).map(|count| count.0).collect();
        is_pivoted
    }

    /// Solves `B x = b` (FTRAN). `b` is by row and is left zero, and `x` is by position.
    pub fn solve(&mut self, b: &mut [f64], x: &mut [f64]) {
        let mut work = 2 * self.pivots.len() + self.lower_rows.len();
        for (index, &row) in self.lower_rows.iter().enumerate() {
            let value = b[row as usize];
            if value.abs() > TINY {
                work += subtract(b, value, self.lower.get(index));
            }
        }
        for &Pivot { row, position, inverse } in self.pivots.iter().rev() {
            let value = std::mem::take(&mut b[row as usize]);
            x[position as usize] = 0.0;
            if value.abs() > TINY {
                x[position as usize] = value * inverse;
                work += subtract(b, value * inverse, self.upper_by_position.get(position as usize));
            }
        }
        for (index, &(position, inverse)) in self.eta_pivots.iter().enumerate() {
            let value = x[position as usize] * inverse;
            x[position as usize] = value;
            if value.abs() > TINY {
                work += subtract(x, value, self.etas.get(index));
            }
        }
        self.work += work;
    }

    /// Solves `y B = c` (BTRAN). `c` is by position and is left zero, and `y` is by row.
    pub fn solve_transposed(&mut self, c: &mut [f64], y: &mut [f64]) {
        let mut work = 2 * self.pivots.len() + self.etas.entries.len() + self.lower.entries.len();
        for (index, &(position, inverse)) in self.eta_pivots.iter().enumerate().rev() {
            c[position as usize] = (c[position as usize] - dot(c, self.etas.get(index))) * inverse;
        }
        for &Pivot { row, position, inverse } in &self.pivots {
            let value = std::mem::take(&mut c[position as usize]);
            y[row as usize] = 0.0;
            if value.abs() > TINY {
                y[row as usize] = value * inverse;
                work += subtract(c, value * inverse, self.upper_by_row.get(row as usize));
            }
        }
        for (index, &row) in self.lower_rows.iter().enumerate().rev() {
            y[row as usize] -= dot(y, self.lower.get(index));
        }
        self.work += work;
    }

    /// Replaces the column at `position` by the one for which [`Self::solve`] gave `solved`.
    pub fn update(&mut self, position: u32, solved: &[Entry], pivot: f64) {
        self.etas.push(solved.iter().copied().filter(|entry| entry.0 != position));
        self.eta_pivots.push((position, 1.0 / pivot));
    }

    pub fn updates(&self) -> usize {
        self.eta_pivots.len()
    }

    pub fn undo_updates(&mut self, kept: usize) {
        self.etas.truncate(kept);
        self.eta_pivots.truncate(kept);
    }

    /// Whether the updates have cost about as much as factorising again would.
    pub fn is_due(&self) -> bool {
        let size = self.pivots.len() + self.lower.entries.len() + self.upper_by_row.entries.len();
        self.updates() >= MOST_UPDATES
            || self.etas.entries.len() * self.updates() > 80 * size + 2000
    }
}

/// Takes `factor` times `sparse` from `dense`, and returns the work.
#[inline]
pub(super) fn subtract(dense: &mut [f64], factor: f64, sparse: &[Entry]) -> usize {
    sparse.iter().for_each(|&(index, value)| dense[index as usize] -= factor * value);
    4 + sparse.len()
}

#[inline]
pub(super) fn dot(dense: &[f64], sparse: &[Entry]) -> f64 {
    sparse.iter().map(|&(index, value)| dense[index as usize] * value).sum()
}
