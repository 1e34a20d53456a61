//! Lines along which the digits rise.

use crate::sudoku::rules::{Ends, Form, Hue, Kind, Look, Relation, Stroke, Value};

/// Each digit is greater than the one before.
pub static THERMOMETER: Kind = Kind {
    name: "thermometer",
    key: "thermometer",
    form: Form::Line,
    value: Value::None,
    look: Look::Line(Stroke::Band, Ends::Bulb, Hue::Grey),
    rule: |_| "Digits rise along a thermometer, from its bulb.".into(),
    conditions: |clue, rules| {
        Relation::new(rules.shape(), |a, b| a < b).along(clue.cells(), 1).collect()
    },
};

/// No digit is less than the one before.
pub static SLOW_THERMOMETER: Kind = Kind {
    name: "slow thermometer",
    key: "slowthermometer",
    form: Form::Line,
    value: Value::None,
    look: Look::Line(Stroke::Tube, Ends::Bulb, Hue::Grey),
    rule: |_| "Digits rise or stay the same along a slow thermometer, from its bulb.".into(),
    conditions: |clue, rules| {
        Relation::new(rules.shape(), |a, b| a <= b).along(clue.cells(), 1).collect()
    },
};
