//! Between lines.

use crate::sudoku::rules::{
    Automaton, Clue, Condition, Ends, Form, Hue, Kind, Look, Rules, Stroke, Value,
};

/// The inner digits lie strictly between those of the ends.
pub static BETWEEN_LINE: Kind = Kind {
    name: "between line",
    key: "betweenline",
    form: Form::Line,
    value: Value::None,
    look: Look::Line(Stroke::Thin, Ends::Circles, Hue::Blue),
    rule: |_| "Digits along a between line lie strictly between those in its two circles.".into(),
    conditions: between,
};

/// Reads both ends first, and remembers them in order.
fn between(clue: &Clue, _: &Rules) -> Vec<Condition> {
    let [first, inner @ .., last] = clue.cells() else { return Vec::new() };
    let automaton = Automaton::new(|[low, high], place, digit| match place {
        0 => Some([digit, digit]),
        1 => Some([low.min(digit), high.max(digit)]),
        _ => (low < digit && digit < high).then_some([low, high]),
    });
    vec![Condition::Sequence([&[*first, *last], inner].concat(), automaton)]
}
