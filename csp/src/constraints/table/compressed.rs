//! A table of compressed tuples, whose entries are sets (Katsirelos and Walsh, 2007).

use std::sync::Arc;

use crate::model::{Call, Node, Operator, Structure};
use crate::propagation::{Cost, Engine, Propagate, ReasonBuilder, Revise};
use crate::store::{Atom, Conflict, Events, Store, View};
use crate::{Constraint, Error, Expr, MAX_VALUE};

/// A sorted set of values for each item.
pub(crate) type CompressedRow = Box<[Box<[i64]>]>;

/// The constraint that, for one of `rows`, each of `items` has one of the values that the row lists
/// for it.
///
/// One such row can stand for very many of a [plain table](crate::table_of). Where the items must
/// also [differ](crate::all_different), the search makes use of both at once.
///
/// ```
/// use csp::{Model, all_different, compressed_table};
///
/// let mut model = Model::new();
/// let dice = ["red", "green", "blue"].map(|die| model.int(die, 1..=6));
/// model.add(all_different(dice));
/// model.add(compressed_table(dice, (1..=4).map(|low| vec![low..low + 3; 3])));
/// assert_eq!(model.count()?, 24);
/// # Ok::<(), csp::Error>(())
/// ```
pub fn compressed_table<Set: IntoIterator<Item = i64>>(
    items: impl IntoIterator<Item = impl Into<Expr>>,
    rows: impl IntoIterator<Item = impl IntoIterator<Item = Set>>,
) -> Constraint {
    let sorted = |set: Set| {
        let mut set = Vec::from_iter(set);
        set.retain(|value| (-MAX_VALUE..=MAX_VALUE).contains(value));
        set.sort_unstable();
        set.dedup();
        set.into_boxed_slice()
    };
    let items = Expr::<i64>::trees(items);
    let rows: Arc<[CompressedRow]> =
        rows.into_iter().map(|row| row.into_iter().map(sorted).collect()).collect();
    match rows.iter().position(|row| row.len() != items.len()) {
        Some(ragged) => Constraint::new(Error::RaggedTable(ragged).into()),
        None => Constraint::new(Call::of(super::notation(), CompressedTable(rows), items)),
    }
}

#[derive(Clone)]
struct CompressedTable(Arc<[CompressedRow]>);

impl Operator for CompressedTable {
    fn evaluate(&self, args: &[i64]) -> i64 {
        let fits = |row: &CompressedRow| {
            row.iter().zip(args).all(|(set, arg)| set.binary_search(arg).is_ok())
        };
        self.0.iter().any(fits).into()
    }

    fn post(&self, node: &Node, engine: &mut Engine, store: &mut Store) -> Result<(), Conflict> {
        if store.value(node.result) != Some(1) {
            Revise::post_default(node, engine);
            return Ok(());
        }
        for (place, &view) in node.args.iter().enumerate() {
            let values = || self.0.iter().flat_map(|row| row[place].iter().copied());
            let (min, max) = values().min().zip(values().max()).ok_or(Conflict)?;
            store.tighten_bounds(view, min, max)?;
        }
        let (views, rows, alive, kept) =
            (node.args.clone(), self.0.clone(), Vec::new(), Vec::new());
        engine.add(Scan { views, rows, alive, kept }, node.watches(Events::DOMAIN));
        Ok(())
    }

    fn structure(&self) -> Structure<'_> {
        Structure::CompressedTable(&self.0)
    }
}

/// Keeps the values of the rows in which each view still has one.
struct Scan {
    views: Arc<[View]>,
    rows: Arc<[CompressedRow]>,
    /// Scratch: the indices of those rows, and their values for one view.
    alive: Vec<usize>,
    kept: Vec<i64>,
}

/// The place of a view that has none of its values in `row`.
fn obstacle(row: &CompressedRow, views: &[View], has: impl Fn(View, i64) -> bool) -> Option<usize> {
    views.iter().zip(row).position(|(&view, set)| !set.iter().any(|&value| has(view, value)))
}

impl Propagate for Scan {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let Self { views, rows, alive, kept } = self;
        let is_alive = |&row: &usize| {
            obstacle(&rows[row], views, |view, it| store.contains(view, it)).is_none()
        };
        alive.clear();
        alive.extend((0..rows.len()).filter(is_alive));
        if alive.is_empty() {
            return Err(Conflict);
        }
        for (place, &view) in views.iter().enumerate() {
            kept.clear();
            kept.extend(alive.iter().flat_map(|&row| &rows[row][place]));
            kept.sort_unstable();
            store.set_reason_data(place as u32);
            store.retain(view, |_, value| kept.binary_search(&value).is_ok())?;
        }
        Ok(())
    }

    /// Names an obstacle to each row, or to each that has the value which was removed.
    fn explain(&mut self, reason: &mut ReasonBuilder) {
        let (past, own) = (reason.past, reason.data as usize);
        let removed = reason.goal.map(|goal| goal.value + self.views[own].offset);
        for row in self.rows.iter().filter(|row| removed.is_none_or(|it| row[own].contains(&it))) {
            let Some(place) = obstacle(row, &self.views, |view, it| past.contains(view, it)) else {
                return reason.add_everything();
            };
            row[place].iter().for_each(|&value| reason.add(Atom::is_not(self.views[place], value)));
        }
    }

    fn cost(&self) -> Cost {
        if self.rows.len() <= 64 { Cost::Medium } else { Cost::High }
    }
}
