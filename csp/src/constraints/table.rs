//! A list of allowed rows, to domain consistency by simple tabular reduction (Ullmann, 2007).

use std::sync::Arc;

use super::all_different::has_repeat;
use crate::model::{Application, Call, Node, Operator, Row, Tree};
use crate::propagation::{Cost, Network, Propagate, Revise};
use crate::store::{Conflict, Counter, Events, Store, Term};
use crate::{Constraint, Error, Scope};

/// The constraint that the variables in `scope` have the values of one of `rows`.
///
/// Negate it with `!` to forbid the rows.
///
/// ```
/// use csp::{Model, table};
///
/// let mut model = Model::new();
/// let (room, seats) = (model.var("room", ["attic", "hall"]), model.int("seats", 30..=500));
/// model.add(table((room, seats), [("attic", 12), ("hall", 200)]));
/// assert_eq!(model.solve()?.unwrap().get((room, seats))?, ("hall", 200));
/// # Ok::<(), csp::Error>(())
/// ```
pub fn table<S: Scope>(scope: S, rows: impl IntoIterator<Item = S::Values>) -> Constraint {
    let mut written = Vec::new();
    for values in rows {
        let mut row = Row::default();
        if !scope.write(values, &mut row) {
            return Constraint::new(Tree::Mistake(Error::RaggedTable(written.len())));
        }
        written.push(row.0);
    }
    Constraint::new(Call::bound_later(Tree::variables(&scope), move |model, args| {
        let encode = |row: &Vec<Tree>| row.iter().filter_map(|value| model.code(value)).collect();
        let mut rows: Vec<Vec<i64>> = written.iter().map(encode).collect();
        rows.sort_unstable();
        rows.dedup();
        Ok(Application::new(Table { rows: rows.into() }, args))
    }))
}

struct Table {
    /// Sorted.
    rows: Arc<[Vec<i64>]>,
}

impl Operator for Table {
    fn evaluate(&self, args: &[i64]) -> i64 {
        self.rows.binary_search_by(|row| row[..].cmp(args)).is_ok().into()
    }

    fn post(&self, node: &Node, network: &mut Network, store: &mut Store) -> Result<(), Conflict> {
        let has_repeats = has_repeat(&node.args);
        if store.value(node.result) != Some(1) {
            Revise::post_default(node, network);
        }
        let columns = node.args.iter().enumerate().map(|(column, &term)| {
            let mut values: Vec<i64> = self.rows.iter().map(|row| row[column]).collect();
            values.sort_unstable();
            values.dedup();
            Column { term, supported: vec![false; values.len()], values }
        });
        let columns: Vec<Column> = columns.collect();
        let number = |row: &Vec<i64>| {
            let cells = columns.iter().zip(row);
            cells.map(|(column, value)| column.values.partition_point(|v| v < value)).collect()
        };
        let rows = self.rows.iter().map(number).collect();
        let live = store.new_counter(self.rows.len());
        network.add_when_true(node, Reduction { columns, rows, live, has_repeats }, Events::DOMAIN);
        Ok(())
    }
}

struct Column {
    term: Term,
    /// The values that the table has here, upward.
    values: Vec<i64>,
    /// Scratch: whether a live row has each.
    supported: Vec<bool>,
}

struct Reduction {
    columns: Vec<Column>,
    /// Places in the columns' values. The first `live` rows are those still possible.
    rows: Vec<Box<[usize]>>,
    live: Counter,
    /// Whether pruning one column can kill rows in another, as they are the same variable.
    has_repeats: bool,
}

impl Propagate for Reduction {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        self.columns.iter_mut().for_each(|column| column.supported.fill(false));
        let mut live = store.counter(self.live);
        for index in (0..live).rev() {
            let row = &self.rows[index];
            let mut cells = self.columns.iter().zip(row);
            if cells.all(|(column, &place)| store.contains(column.term, column.values[place])) {
                self.columns.iter_mut().zip(row).for_each(|(c, &place)| c.supported[place] = true);
            } else {
                live -= 1;
                self.rows.swap(index, live);
            }
        }
        store.set_counter(self.live, live);
        if live == 0 {
            return Err(Conflict);
        }
        for Column { term, values, supported } in &self.columns {
            let kept = || values.iter().zip(supported).filter(|(_, kept)| **kept).map(|(v, _)| *v);
            store.confine(
                *term,
                kept().next().ok_or(Conflict)?,
                kept().next_back().ok_or(Conflict)?,
            )?;
            let mut kept = kept().peekable();
            store.retain(*term, |_, value| {
                while kept.next_if(|&other| other < value).is_some() {}
                kept.peek() == Some(&value)
            })?;
        }
        Ok(())
    }

    fn cost(&self) -> Cost {
        if self.rows.len() < 1000 { Cost::Medium } else { Cost::High }
    }

    fn is_idempotent(&self) -> bool {
        !self.has_repeats
    }
}
