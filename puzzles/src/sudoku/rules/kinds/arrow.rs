//! Arrows, with a bulb at one end or at both.

use crate::sudoku::rules::{Condition, Ends, Form, Hue, Kind, Look, Stroke, Value};

/// The shaft adds up to the bulb, which is read as a decimal number.
pub static ARROW: Kind = Kind {
    name: "arrow",
    key: "arrow",
    form: Form::Arrow,
    value: Value::None,
    look: Look::Arrow,
    rule: |rules| {
        let has_pill = rules.clues_of(&ARROW).iter().any(|clue| clue.cells().len() > 1);
        let bulb = if has_pill { "circle, or the number read across its pill" } else { "circle" };
        format!("Digits along an arrow add up to the digit in its {bulb}. They may repeat.")
    },
    conditions: |clue, _| {
        let bulb = (0..).map(|place| -10_i64.pow(place));
        let bulb = clue.cells().iter().rev().zip(bulb).map(|(&cell, weight)| (weight, cell));
        vec![Condition::sum(clue.others().iter().map(|&cell| (1, cell)).chain(bulb), 0)]
    },
};

/// The inner cells add up to the two ends.
pub static DOUBLE_ARROW: Kind = Kind {
    name: "double arrow",
    key: "doublearrow",
    form: Form::Line,
    value: Value::None,
    look: Look::Line(Stroke::Double, Ends::Circles, Hue::Red),
    rule: |_| "Digits along a double arrow have the same total as its two circles.".into(),
    conditions: |clue, _| match clue.cells() {
        [first, inner @ .., last] => vec![Condition::equal_sums(inner, &[*first, *last])],
        _ => Vec::new(),
    },
};
