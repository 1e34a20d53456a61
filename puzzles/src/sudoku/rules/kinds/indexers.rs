//! Cells whose digit says where another digit is.

use crate::sudoku::Cell;
use crate::sudoku::rules::{Clue, Condition, Form, Kind, Relation, Rules, Value};

/// A digit `v` in row `r` puts `r` in row `v` of its column.
pub static ROW_INDEXER: Kind = Kind {
    name: "row indexer",
    key: "rowindexer",
    form: Form::Indexer,
    value: Value::None,
    rule: "A row indexer's digit names the row where its own row's number stands in its column.",
    conditions: |clue, rules| index(clue, rules, |cell| cell.column() == clue.cells()[0].column()),
};

/// A digit `v` in column `c` puts `c` in column `v` of its row.
pub static COLUMN_INDEXER: Kind = Kind {
    name: "column indexer",
    key: "columnindexer",
    form: Form::Indexer,
    value: Value::None,
    rule: "A column indexer's digit names the column where its own column's number stands in its row.",
    conditions: |clue, rules| index(clue, rules, |cell| cell.row() == clue.cells()[0].row()),
};

/// A digit `v` at position `p` of its region puts `p` at position `v`.
pub static BOX_INDEXER: Kind = Kind {
    name: "box indexer",
    key: "boxindexer",
    form: Form::Indexer,
    value: Value::None,
    rule: "A box indexer's digit names the position where its own position's number stands in its box.",
    conditions: |clue, rules| {
        let own = rules.region_of(clue.cells()[0]);
        index(clue, rules, |&cell| rules.region_of(cell) == own)
    },
};

/// A house has each digit once, so the implication holds both ways.
fn index(clue: &Clue, rules: &Rules, is_in_house: impl Fn(&Cell) -> bool) -> Vec<Condition> {
    let (shape, own) = (rules.shape(), clue.cells()[0]);
    let house = Vec::from_iter(shape.cells().filter(is_in_house));
    let own_place = 1 + house.partition_point(|&cell| cell < own) as i64;
    let others = house.iter().zip(1..).filter(|&(&cell, _)| cell != own);
    let relation = |place| Relation::new(shape, |a, b| (a == place) == (b == own_place));
    others.map(|(&cell, place)| relation(place).on(own, cell)).collect()
}
