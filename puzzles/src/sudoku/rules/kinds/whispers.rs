//! Whisper lines.

use crate::sudoku::rules::{Ends, Form, Hue, Kind, Look, Relation, Stroke, Value};

/// Neighbours on the line differ by the value or more. By default that is half the side, rounded up.
pub static WHISPERS: Kind = Kind {
    name: "whisper line",
    key: "whispers",
    form: Form::Line,
    value: Value::Default(|side| side.div_ceil(2) as u32),
    look: Look::Line(Stroke::Zigzag, Ends::Bare, Hue::Green),
    rule: |rules| {
        let least = rules.number_words(&WHISPERS, "line");
        format!("Neighbours along a whisper line differ by at least {least}.")
    },
    conditions: |clue, rules| {
        let relation = Relation::new(rules.shape(), |a, b| (a - b).abs() >= clue.number());
        relation.along(clue.cells(), 1).collect()
    },
};
