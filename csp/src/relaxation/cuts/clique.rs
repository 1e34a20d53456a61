//! Clique inequalities: of some literals that conflict in pairs, at most one holds (Atamtürk,
//! Nemhauser and Savelsbergh, 2000).

use std::collections::HashMap;

use crate::relaxation::row::{Sum, reach};
use crate::relaxation::{Relaxation, is_fractional};

const MOST_COLUMNS: usize = 512;
const WORDS: usize = 2 * MOST_COLUMNS / 64;

/// A set of literals. Each is twice the index of a fractional column, plus 1 if it is at its low end.
type Literals = [u64; WORDS];

fn has(set: &Literals, literal: usize) -> bool {
    set[literal / 64] >> (literal % 64) & 1 != 0
}

impl Relaxation {
    pub(super) fn cut_cliques(&mut self, found: &mut Vec<Sum>) {
        let is_split = |&&it: &&u32| {
            self.root_bounds[it as usize] == (0, 1) && is_fractional(self.values[it as usize])
        };
        let columns = Vec::from_iter(self.live.iter().filter(is_split).copied().take(MOST_COLUMNS));
        let conflicts = self.conflicts(&columns);
        let value = |literal: usize| {
            (self.values[columns[literal / 2] as usize] - (literal % 2) as f64).abs()
        };
        let mut literals = Vec::from_iter(0..conflicts.len());
        literals.sort_by(|&a, &b| value(b).total_cmp(&value(a)));
        for &first in &literals {
            let (mut clique, mut allowed) = (vec![first], conflicts[first]);
            for &next in &literals {
                if has(&allowed, next) {
                    clique.push(next);
                    allowed
                        .iter_mut()
                        .zip(&conflicts[next])
                        .for_each(|(word, other)| *word &= other);
                }
            }
            if clique.iter().map(|&literal| value(literal)).sum::<f64>() > 1.02 {
                let terms = clique.iter().map(|&it| (columns[it / 2], 1 - 2 * (it % 2) as i128));
                let constant = clique.iter().map(|&it| (it % 2) as i128).sum::<i128>() - 1;
                found.push(Sum { terms: terms.collect(), constant });
            }
        }
        self.work += 2 * literals.len() * literals.len();
    }

    /// For each literal of `columns`, those that some row has no room for beside it.
    fn conflicts(&mut self, columns: &[u32]) -> Vec<Literals> {
        let indices: HashMap<u32, usize> = columns.iter().copied().zip(0..).collect();
        let rows = columns.iter().flat_map(|&column| &self.pool.by_column[column as usize]);
        let mut rows = Vec::from_iter(rows.map(|entry| entry.0));
        rows.sort_unstable();
        rows.dedup();
        let mut conflicts = vec![[0; WORDS]; 2 * columns.len()];
        for row in rows.into_iter().map(|index| &self.pool.rows[index as usize]) {
            let (least, most) = reach(&row.terms, &self.root_bounds);
            let split =
                row.terms.iter().filter_map(|(column, a)| Some((*indices.get(column)?, *a)));
            let split = Vec::from_iter(split);
            self.work += 20 * row.terms.len() + 2 * split.len() * split.len();
            for (sign, room) in [(1, row.high - least), (-1, most - row.low)] {
                let literal = |(index, a): (usize, i64)| 2 * index + usize::from(sign * a < 0);
                for &one in &split {
                    let others =
                        split.iter().filter(|it| it.0 != one.0 && it.1.abs() + one.1.abs() > room);
                    for other in others.map(|&other| literal(other)) {
                        conflicts[literal(one)][other / 64] |= 1 << (other % 64);
                    }
                }
            }
        }
        conflicts
    }
}
