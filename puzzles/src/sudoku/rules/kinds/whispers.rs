//! Whisper lines.

use crate::sudoku::rules::{Form, Kind, Relation, Value};

/// Neighbours on the line differ by the value or more. By default that is half the side, rounded up.
pub static WHISPERS: Kind = Kind {
    name: "whisper line",
    key: "whispers",
    form: Form::Line,
    value: Value::Default(|side| side.div_ceil(2) as u32),
    rule: "Neighbours along a whisper line differ by at least half the number of digits, or by the number on the line.",
    conditions: |clue, rules| {
        let relation = Relation::new(rules.shape(), |a, b| (a - b).abs() >= clue.number());
        relation.along(clue.cells(), 1).collect()
    },
};
