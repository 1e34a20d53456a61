//! Explanations for a table: each row that contradicts the goal had lost a value, and a greedy set
//! cover picks few such values.

use super::rows::Index;
use crate::constraints::bitset::{full, has, insert, ones};
use crate::constraints::value_index::{DomainTracker, MOST_ABSENT, add_absent};
use crate::propagation::ReasonBuilder;
use crate::store::Relation;

/// What is known of one column's ids.
#[derive(Default)]
struct ColumnIds {
    /// Those that the view had.
    present: Vec<u64>,
    /// Those whose absence is in the reason, or holds at the root.
    in_reason: Vec<u64>,
    /// How many are in the reason.
    count: usize,
}

/// Scratch for a greedy set cover.
#[derive(Default)]
pub(super) struct Cover {
    columns: Vec<ColumnIds>,
    /// The rows that may not be accounted for yet.
    open: Vec<u64>,
}

impl Cover {
    pub fn explain(
        &mut self,
        index: &Index,
        trackers: &[DomainTracker],
        reason: &mut ReasonBuilder,
    ) {
        let (column, view) =
            (&index.columns[reason.data as usize], trackers[reason.data as usize].view);
        if let Some(goal) = reason.goal.filter(|goal| goal.relation == Relation::Ne) {
            let id = column.value_index.id(goal.value + view.offset);
            let rows = id.map_or(&[][..], |id| column.rows_with(id));
            let ids = index.columns.iter().map(|column| column.value_index.len());
            if rows.len() * trackers.len() < ids.filter(|&ids| ids > 64).sum() {
                return explain_rows(rows, index, trackers, reason);
            }
        }
        self.begin(index, trackers, reason);
        for at in 0..self.open.len() {
            while self.open[at] != 0 {
                let row = 64 * at + self.open[at].trailing_zeros() as usize;
                self.open[at] &= self.open[at] - 1;
                self.cover(row, index, trackers, reason);
            }
        }
        for (ids, DomainTracker { view, value_index, .. }) in self.columns.iter().zip(trackers) {
            if ids.count > 0 {
                let in_reason = ones(ids.in_reason.iter().copied());
                add_absent(reason, *view, in_reason.map(|id| value_index.value(id)));
            }
        }
    }

    fn begin(&mut self, index: &Index, trackers: &[DomainTracker], reason: &ReasonBuilder) {
        self.columns.resize_with(trackers.len(), ColumnIds::default);
        for (ids, DomainTracker { view, value_index, .. }) in self.columns.iter_mut().zip(trackers)
        {
            ids.present.clear();
            ids.in_reason.clear();
            ids.count = 0;
            for (at, all) in full(value_index.len()).enumerate() {
                let possible = value_index.present(reason.past.root(), *view, at, all);
                ids.present.push(value_index.present(reason.past, *view, at, possible));
                ids.in_reason.push(all & !possible);
            }
        }
        self.open.clear();
        let Some(goal) = reason.goal else { return self.open.extend(full(index.len)) };
        self.open.resize(index.len.div_ceil(64), 0);
        let (column, view) =
            (&index.columns[reason.data as usize], trackers[reason.data as usize].view);
        if column.has_supports() {
            let against = (0..column.value_index.words())
                .map(|at| column.value_index.ruled_out(goal, view, at));
            for id in ones(against) {
                self.open.iter_mut().zip(column.support(id)).for_each(|(open, rows)| *open |= rows);
            }
        } else {
            for (row, &id) in column.ids.iter().enumerate() {
                if !goal.allows(column.value_index.value(id as usize) - view.offset) {
                    insert(&mut self.open, row);
                }
            }
        }
    }

    /// Accounts for `row`, by the lost id that does so for most of the next rows too.
    fn cover(
        &mut self,
        row: usize,
        index: &Index,
        trackers: &[DomainTracker],
        reason: &ReasonBuilder,
    ) {
        const LOOKAHEAD: usize = 16;
        let id = |column: usize| index.columns[column].ids[row] as usize;
        let gain = |&column: &usize| {
            let indexed = Some(&index.columns[column]).filter(|column| column.has_supports())?;
            let ahead = self.open[row / 64..].iter().zip(&indexed.support(id(column))[row / 64..]);
            Some(ahead.take(LOOKAHEAD).map(|(open, rows)| (open & rows).count_ones()).sum::<u32>())
        };
        let columns = 0..trackers.len();
        let free = columns.clone().find(|&c| has(&self.columns[c].in_reason, id(c)));
        let lost = columns.filter(|&c| !has(&self.columns[c].present, id(c)));
        let column = free.or_else(|| lost.max_by_key(gain)).expect("the row was not possible");
        let ids = &mut self.columns[column];
        if free.is_none() {
            insert(&mut ids.in_reason, id(column));
            ids.count += 1;
            if ids.count == MOST_ABSENT + 1 && reason.past.size(trackers[column].view) == 1 {
                // The reason will give the view's value, which accounts for all its other ids.
                let all = full(trackers[column].value_index.len()).zip(&ids.present);
                ids.in_reason.iter_mut().zip(all).for_each(|(b, (all, kept))| *b = all & !kept);
            }
        }
        if index.columns[column].has_supports() {
            let rows = &index.columns[column].support(id(column))[row / 64..];
            self.open[row / 64..].iter_mut().zip(rows).for_each(|(open, rows)| *open &= !rows);
        }
    }
}

/// Accounts for a few `rows` without reading whole domains, each by the lost value of the column
/// that has the fewest.
fn explain_rows(
    rows: &[u32],
    index: &Index,
    trackers: &[DomainTracker],
    reason: &mut ReasonBuilder,
) {
    let value = |column: usize, row: u32| {
        trackers[column].value_index.value(index.columns[column].ids[row as usize] as usize)
    };
    let mut columns = Vec::from_iter(0..trackers.len());
    columns.sort_by_key(|&column| reason.past.root().size(trackers[column].view));
    let cause = |&row: &u32| {
        let mut cells = columns.iter().map(|&column| (column, value(column, row)));
        let lost =
            cells.find(|&(column, value)| !reason.past.contains(trackers[column].view, value));
        lost.expect("the row was not possible")
    };
    let mut causes = Vec::from_iter(rows.iter().map(cause));
    causes.sort_unstable();
    causes.dedup();
    for run in causes.chunk_by(|a, b| a.0 == b.0) {
        add_absent(reason, trackers[run[0].0].view, run.iter().map(|&(_, value)| value));
    }
}
