//! The bipartite variable-value graph, as rows of bits, and its maximum matching.
//!
//! A Hall set of `k` views has no domain larger than `k`, so only small domains enter the graph,
//! and wide ranges cost nothing. The memory is kept from one use to the next.

use super::reader::DomainReader;
use crate::constraints::bitset::{flip, ones};
use crate::store::{View, bits};

/// Values that lie further apart than this are listed, and not counted from the least.
const WIDEST_RANGE: i64 = 1 << 12;
/// A larger graph is not built: in words, or in values where they are listed.
const LARGEST: usize = 1 << 21;
const NONE: usize = usize::MAX;

#[derive(Default)]
pub(super) struct ValueGraph {
    /// For each vertex, the index of its view.
    pub positions: Vec<usize>,
    /// For each vertex, the column that it is matched to.
    pub matched: Vec<usize>,
    /// The columns that are matched, and the vertex of each of those.
    pub taken: Vec<u64>,
    pub holders: Vec<usize>,
    /// The words in a row.
    pub width: usize,
    rows: Vec<u64>,
    /// The value of each column, or if that is empty, of the first.
    listed: Vec<i64>,
    base: i64,
    /// The vertices that the last search for a path came to, and the columns that they have.
    pub visited: Vec<usize>,
    pub wanted: Vec<u64>,
    wanted_by: Vec<usize>,
    /// How many views have each size.
    sizes: Vec<usize>,
}

#[inline]
pub(super) fn has(row: &[u64], column: usize) -> bool {
    row.get(column / 64).is_some_and(|word| word >> (column % 64) & 1 != 0)
}

pub(super) fn reset<T: Clone>(list: &mut Vec<T>, len: usize, value: T) {
    list.clear();
    list.resize(len, value);
}

impl ValueGraph {
    /// Takes in those `views`, among the ones at `positions`, that could be in a Hall set of up to
    /// `most`. Returns whether there are any, and not too many.
    pub fn load(
        &mut self,
        domains: impl DomainReader,
        views: &[View],
        positions: &[usize],
        most: usize,
    ) -> bool {
        let size = |pos: usize| domains.size(views[pos]).min(most as u64 + 1) as usize;
        reset(&mut self.sizes, most + 2, 0);
        positions.iter().for_each(|&pos| self.sizes[size(pos)] += 1);
        let (mut largest, mut so_far) = (0, 0);
        for (size, &count) in self.sizes[..=most].iter().enumerate() {
            so_far += count;
            largest = if so_far >= size { size } else { largest };
        }
        self.positions.clear();
        self.positions.extend(positions.iter().filter(|&&pos| size(pos) <= largest));

        let small = || self.positions.iter().map(|&pos| views[pos]);
        let bounds = small().map(|view| domains.bounds(view));
        let Some((min, max)) = bounds.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))) else {
            return false;
        };
        self.base = min;
        self.listed.clear();
        if max - min < WIDEST_RANGE {
            self.width = (max - min) as usize / 64 + 1;
        } else if self.positions.len().saturating_mul(largest) <= LARGEST {
            self.listed.extend(small().flat_map(|view| domains.values(view)));
            self.listed.sort_unstable();
            self.listed.dedup();
            self.width = self.listed.len().div_ceil(64);
        } else {
            return false;
        }
        if self.positions.len().saturating_mul(self.width) > LARGEST {
            return false;
        }
        reset(&mut self.rows, self.positions.len() * self.width, 0);
        for (view, row) in small().zip(self.rows.chunks_exact_mut(self.width)) {
            if self.listed.is_empty() {
                domains.write(view, min, row);
            } else {
                let column = |value| self.listed.partition_point(|&other| other < value);
                domains.values(view).for_each(|value| flip(row, column(value)));
            }
        }
        true
    }

    #[inline]
    pub fn row(&self, vertex: usize) -> &[u64] {
        &self.rows[vertex * self.width..][..self.width]
    }

    #[inline]
    pub fn value(&self, column: usize) -> i64 {
        self.listed.get(column).copied().unwrap_or(self.base + column as i64)
    }

    /// The column of `value`, or one past every row.
    #[inline]
    pub fn column(&self, value: i64) -> usize {
        if self.listed.is_empty() {
            usize::try_from(value - self.base).unwrap_or(NONE)
        } else {
            self.listed.binary_search(&value).unwrap_or(NONE)
        }
    }

    /// Takes `value` from every row.
    pub fn remove_value(&mut self, value: i64) {
        let column = self.column(value);
        let rows = self.rows.chunks_exact_mut(self.width);
        rows.filter(|row| has(row, column)).for_each(|row| flip(row, column));
    }

    /// Matches every vertex, to the `hint` for its index if it can. If this fails, those `visited`
    /// outnumber the columns `wanted`.
    pub fn match_all(&mut self, hint: impl Fn(usize) -> i64) -> bool {
        reset(&mut self.taken, self.width, 0);
        reset(&mut self.matched, self.positions.len(), NONE);
        self.holders.resize(64 * self.width, NONE);
        self.wanted_by.resize(self.positions.len(), NONE);
        for vertex in 0..self.positions.len() {
            let column = self.column(hint(self.positions[vertex]));
            if has(self.row(vertex), column) && !has(&self.taken, column) {
                flip(&mut self.taken, column);
                (self.matched[vertex], self.holders[column]) = (column, vertex);
            }
        }
        (0..self.positions.len()).all(|vertex| self.matched[vertex] != NONE || self.augment(vertex))
    }

    /// Matches `start` along a shortest alternating path.
    fn augment(&mut self, start: usize) -> bool {
        reset(&mut self.wanted, self.width, 0);
        reset(&mut self.visited, 1, start);
        let mut next = 0;
        while let Some(&vertex) = self.visited.get(next) {
            next += 1;
            let row = &self.rows[vertex * self.width..][..self.width];
            let free = ones(row.iter().zip(&self.taken).map(|(own, taken)| own & !taken)).next();
            if let Some(column) = free {
                self.shift(vertex, column);
                return true;
            }
            for (index, (own, wanted)) in row.iter().zip(&mut self.wanted).enumerate() {
                for holder in bits(own & !*wanted).map(|bit| self.holders[64 * index + bit]) {
                    self.wanted_by[holder] = vertex;
                    self.visited.push(holder);
                }
                *wanted |= own;
            }
        }
        false
    }

    /// Gives `vertex` a free `column`, its old one to the vertex that wanted that, and so on.
    fn shift(&mut self, mut vertex: usize, mut column: usize) {
        flip(&mut self.taken, column);
        while column != NONE {
            self.holders[column] = vertex;
            column = std::mem::replace(&mut self.matched[vertex], column);
            vertex = self.wanted_by[vertex];
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::{Holes, Store, VarId};

    #[test]
    fn a_graph_of_2_to_the_32_edges_is_not_loaded() {
        let (mut store, len) = (Store::default(), 1 << 16);
        store.add(1, len as i64, Holes::default());
        let views = vec![VarId::new(0).into(); len];
        assert!(!ValueGraph::default().load(&store, &views, &Vec::from_iter(0..len), len));
    }
}
