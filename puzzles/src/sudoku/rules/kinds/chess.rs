//! Rules that keep equal digits a chess move apart.

use crate::sudoku::Shape;
use crate::sudoku::rules::{Condition, Form, Kind, Look, Value};

/// Cells a knight's move apart differ.
pub static ANTI_KNIGHT: Kind = Kind {
    name: "anti-knight rule",
    key: "antiknight",
    form: Form::Grid,
    value: Value::None,
    look: Look::Unmarked,
    rule: |_| "Cells a chess knight's move apart hold different digits.".into(),
    conditions: |_, rules| differ(rules.shape(), &[[1, -2], [1, 2], [2, -1], [2, 1]]),
};

/// Cells a king's move apart differ.
pub static ANTI_KING: Kind = Kind {
    name: "anti-king rule",
    key: "antiking",
    form: Form::Grid,
    value: Value::None,
    look: Look::Unmarked,
    rule: |_| "Cells that touch at a corner hold different digits.".into(),
    conditions: |_, rules| differ(rules.shape(), &[[1, -1], [1, 1]]),
};

fn differ(shape: Shape, moves: &[[isize; 2]]) -> Vec<Condition> {
    shape.pairs(moves).map(|pair| Condition::Distinct(pair.to_vec())).collect()
}
