//! Killer cages.

use crate::sudoku::rules::{Condition, Form, Kind, Look, Value};

/// No repeats, and the total if there is one.
pub static KILLER_CAGE: Kind = Kind {
    name: "killer cage",
    key: "killercage",
    form: Form::Group,
    value: Value::Optional,
    look: Look::Cage,
    rule: |rules| {
        let cages = rules.clues_of(&KILLER_CAGE);
        let total = match cages.iter().filter(|cage| cage.value().is_some()).count() {
            0 => "",
            count if count == cages.len() => ", and add up to the number in its corner",
            _ => ", and add up to the number in its corner, if it has one",
        };
        format!("Digits in a dashed cage do not repeat{total}.")
    },
    conditions: |clue, _| {
        let terms = || clue.cells().iter().map(|&cell| (1, cell));
        let sum = clue.value().map(|total| Condition::sum(terms(), total.into()));
        [Condition::Distinct(clue.cells().to_vec())].into_iter().chain(sum).collect()
    },
};
