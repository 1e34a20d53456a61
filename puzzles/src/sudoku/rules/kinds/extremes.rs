//! Cells that are less or greater than their neighbours.

use crate::sudoku::Cell;
use crate::sudoku::rules::{Clue, Condition, Form, Kind, Look, Relation, Rules, Value};

/// The digit is less than that of each neighbour which is no minimum.
pub static MINIMUM: Kind = Kind {
    name: "minimum cell",
    key: "minimum",
    form: Form::Cell,
    value: Value::None,
    look: Look::Inward,
    rule: |_| "A shaded cell is less than each neighbour from which an arrowhead points in.".into(),
    conditions: |clue, rules| around(clue, rules, |own, other| own < other),
};

/// The digit is greater than that of each neighbour which is no maximum.
pub static MAXIMUM: Kind = Kind {
    name: "maximum cell",
    key: "maximum",
    form: Form::Cell,
    value: Value::None,
    look: Look::Outward,
    rule: |_| {
        "A shaded cell is greater than each neighbour at which an arrowhead points out.".into()
    },
    conditions: |clue, rules| around(clue, rules, |own, other| own > other),
};

fn around(clue: &Clue, rules: &Rules, holds: fn(i64, i64) -> bool) -> Vec<Condition> {
    let (shape, own) = (rules.shape(), clue.cells()[0]);
    let relation = Relation::new(shape, holds);
    let is_alike = |cell: Cell| rules.clues_of(clue.kind()).iter().any(|it| it.cells() == [cell]);
    let others = shape.neighbours(own).filter(|&cell| !is_alike(cell));
    others.map(|other| relation.on(own, other)).collect()
}
