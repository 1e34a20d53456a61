//! Between lines.

use crate::sudoku::Digit;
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
fn between(clue: &Clue, rules: &Rules) -> Vec<Condition> {
    let [first, inner @ .., last] = clue.cells() else { return Vec::new() };
    let automaton = Automaton::new(|[low, high], place, digit| match place {
        0 => Some([digit, digit]),
        1 => Some([low.min(digit), high.max(digit)]),
        _ => (low < digit && digit < high).then_some([low, high]),
    });
    let shape = rules.shape();
    let row = move |a: Digit, b: Digit| {
        let between = shape.digits().iter().filter(|&digit| a.min(b) < digit && digit < a.max(b));
        [a.into(), b.into()].into_iter().chain(vec![between.collect(); inner.len()]).collect()
    };
    let rows = || shape.digits().iter().flat_map(|a| shape.digits().iter().map(move |b| row(a, b)));
    let automaton = automaton.with_rows(shape, rows);
    vec![Condition::Sequence([&[*first, *last], inner].concat(), automaton)]
}
