//! Cells whose digit says where another digit is.

use crate::sudoku::Cell;
use crate::sudoku::rules::{Clue, Condition, Form, Hue, Kind, Look, Relation, Rules, Value};

/// A digit `v` in row `r` puts `r` in row `v` of its column.
pub static ROW_INDEXER: Kind = Kind {
    name: "row indexer",
    key: "rowindexer",
    form: Form::Indexer,
    value: Value::None,
    look: Look::Letter('R', Hue::Blue),
    rule: |_| {
        "A cell marked R says in which row its own row's number is: a 3 in row 1 puts the 1 of that column in row 3.".into()
    },
    conditions: |clue, rules| index(clue, rules, |cell| cell.column() == clue.cells()[0].column()),
};

/// A digit `v` in column `c` puts `c` in column `v` of its row.
pub static COLUMN_INDEXER: Kind = Kind {
    name: "column indexer",
    key: "columnindexer",
    form: Form::Indexer,
    value: Value::None,
    look: Look::Letter('C', Hue::Red),
    rule: |_| {
        "A cell marked C says in which column its own column's number is: a 3 in column 1 puts the 1 of that row in column 3.".into()
    },
    conditions: |clue, rules| index(clue, rules, |cell| cell.row() == clue.cells()[0].row()),
};

/// A digit `v` at position `p` of its region puts `p` at position `v`.
pub static BOX_INDEXER: Kind = Kind {
    name: "box indexer",
    key: "boxindexer",
    form: Form::Indexer,
    value: Value::None,
    look: Look::Letter('B', Hue::Green),
    rule: |_| {
        "A cell marked B says where in its box its own position's number is: a 3 in the first cell puts the 1 in the third, in reading order.".into()
    },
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
