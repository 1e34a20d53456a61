//! Little killers.

use crate::sudoku::rules::{Condition, Form, Kind, Value};

/// The diagonal has this total.
pub static LITTLE_KILLER: Kind = Kind {
    name: "little killer",
    key: "littlekillersum",
    form: Form::Diagonal,
    value: Value::Required,
    rule: "A number with a small arrow is the total of the diagonal that it points along. Digits may repeat there.",
    conditions: |clue, _| {
        vec![Condition::sum(clue.cells().iter().map(|&cell| (1, cell)), clue.number())]
    },
};
