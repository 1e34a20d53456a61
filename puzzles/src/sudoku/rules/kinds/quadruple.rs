//! Quadruples.

use crate::sudoku::rules::{Condition, Form, Kind, Look, Value};

/// The cells hold each digit at least as often as it is listed.
pub static QUADRUPLE: Kind = Kind {
    name: "quadruple",
    key: "quadruple",
    form: Form::Quadruple,
    value: Value::None,
    look: Look::Quadruple,
    rule: |_| "The digits in a circle on a corner are among the four cells around it.".into(),
    conditions: |clue, _| {
        let alike = clue.digits().chunk_by(|a, b| a == b);
        alike.map(|same| Condition::Contains(clue.cells().to_vec(), same[0], same.len())).collect()
    },
};
