//! The table (extensional) constraint, to domain consistency.

mod binary;
mod compact;
mod compressed;
mod explain;
mod rows;

use std::sync::Arc;

use binary::BinaryTable;
use compact::CompactTable;
pub(crate) use compressed::CompressedRow;
pub use compressed::compressed_table;
use rows::Rows;
pub(crate) use rows::Tables;

use crate::model::{Application, Call, Node, Notation, Operator, Parameter, Row, Structure, Tree};
use crate::propagation::{Engine, Revise};
use crate::relaxation::Linearizer;
use crate::store::{Conflict, Events, Store};
use crate::{Constraint, Error, Expr, Scope};

/// The linear relaxation has a column for each row of a table up to this long.
const MOST_TO_RELAX: usize = 1 << 10;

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
            return Constraint::new(Error::RaggedTable(written.len()).into());
        }
        written.push(row.0);
    }
    Constraint::new(Call::bound_later(notation(), Tree::variables(&scope), move |model, args| {
        let cells: Vec<i64> =
            written.iter().flatten().filter_map(|cell| model.code(cell)).collect();
        let rows = model.tables.share(Rows::new(&cells, written.len(), args.len()));
        Ok(Application::new(Table(rows), args))
    }))
}

/// The constraint that `items`, which may be any integer expressions, have the values of one of
/// `rows`. Tables with the same rows share their memory.
///
/// ```
/// use csp::{Model, table_of};
///
/// let mut model = Model::new();
/// let [x, y] = ["x", "y"].map(|name| model.int(name, 0..=9));
/// model.add(table_of([x + y, x - y], [[7, 2], [8, 2]]));
/// assert_eq!(model.solve()?.unwrap().get((x, y))?, (5, 3));
/// # Ok::<(), csp::Error>(())
/// ```
pub fn table_of(
    items: impl IntoIterator<Item = impl Into<Expr>>,
    rows: impl IntoIterator<Item = impl AsRef<[i64]>>,
) -> Constraint {
    let (items, mut cells, mut len) = (Expr::<i64>::trees(items), Vec::new(), 0);
    for row in rows {
        if row.as_ref().len() != items.len() {
            return Constraint::new(Error::RaggedTable(len).into());
        }
        cells.extend_from_slice(row.as_ref());
        len += 1;
    }
    Constraint::new(Call::bound_later(notation(), items, move |model, args| {
        let rows = model.tables.share(Rows::new(&cells, len, args.len()));
        Ok(Application::new(Table(rows), args))
    }))
}

fn notation() -> Notation {
    Notation::new("table", [Parameter::Rest, Parameter::Omitted])
}

struct Table(Arc<Rows>);

impl Operator for Table {
    fn evaluate(&self, args: &[i64]) -> i64 {
        self.0.contains(args).into()
    }

    fn structure(&self) -> Structure<'_> {
        Structure::Table
    }

    fn relax(&self, node: &Node, rows: &mut Linearizer) {
        if !rows.may_list(node) || self.0.len > MOST_TO_RELAX {
            return;
        }
        let store = rows.store;
        let is_left =
            |row: &&[i64]| node.args.iter().zip(*row).all(|(&arg, &it)| store.contains(arg, it));
        let choices = Vec::from_iter(self.0.iter().filter(is_left).map(|row| (row, rows.hidden())));
        for (place, &arg) in node.args.iter().enumerate() {
            rows.choose_value(arg, choices.iter().map(|&(row, term)| (row[place], term)).collect());
        }
    }

    fn post(&self, node: &Node, engine: &mut Engine, store: &mut Store) -> Result<(), Conflict> {
        if self.0.len == 0 || node.args.is_empty() {
            return store.assign(node.result, self.0.len as i64);
        }
        let index = self.0.index();
        if store.value(node.result) != Some(1) {
            Revise::post_default(node, engine);
            engine.add_half_reified(
                node,
                CompactTable::new(&node.args, index, store),
                Events::DOMAIN,
            );
        } else if let Some(pairs) = BinaryTable::new(&node.args, index) {
            pairs.tighten_bounds(store)?;
            engine.add(pairs, node.watches(Events::DOMAIN));
        } else {
            engine.add(CompactTable::new(&node.args, index, store), node.watches(Events::DOMAIN));
        }
        Ok(())
    }
}
