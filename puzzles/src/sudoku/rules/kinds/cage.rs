//! Killer cages.

use crate::sudoku::rules::{Condition, Form, Kind, Value};

/// No repeats, and the total if there is one.
pub static KILLER_CAGE: Kind = Kind {
    name: "killer cage",
    key: "killercage",
    form: Form::Group,
    value: Value::Optional,
    rule: "Digits in a dashed cage do not repeat, and add up to the number in its corner, if it has one.",
    conditions: |clue, _| {
        let terms = || clue.cells().iter().map(|&cell| (1, cell));
        let sum = clue.value().map(|total| Condition::sum(terms(), total.into()));
        [Condition::Distinct(clue.cells().to_vec())].into_iter().chain(sum).collect()
    },
};
