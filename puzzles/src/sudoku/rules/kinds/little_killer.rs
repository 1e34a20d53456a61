//! Little killers.

use crate::sudoku::rules::{Badge, Condition, Form, Kind, Look, Value};

/// The diagonal has this total.
pub static LITTLE_KILLER: Kind = Kind {
    name: "little killer",
    key: "littlekillersum",
    form: Form::Diagonal,
    value: Value::Required,
    look: Look::Outside(Badge::Arrow),
    rule: |_| {
        "A number with a small arrow is the total of the diagonal that it points along. Digits may repeat there.".into()
    },
    conditions: |clue, _| {
        vec![Condition::sum(clue.cells().iter().map(|&cell| (1, cell)), clue.number())]
    },
};
