//! Skyscrapers.

use crate::sudoku::rules::{Automaton, Badge, Clue, Condition, Form, Kind, Look, Rules, Value};

/// So many digits are greater than all those before them.
pub static SKYSCRAPER: Kind = Kind {
    name: "skyscraper clue",
    key: "skyscraper",
    form: Form::Outside,
    value: Value::Required,
    look: Look::Outside(Badge::Boxed),
    rule: |_| {
        "A boxed number outside the grid counts the digits that are greater than all before them, as seen from there.".into()
    },
    conditions: skyscraper,
};

/// Remembers the tallest so far, and how many have been seen.
fn skyscraper(clue: &Clue, rules: &Rules) -> Vec<Condition> {
    let (side, visible) = (rules.shape().side(), clue.number());
    let automaton = Automaton::new(move |[tallest, seen], place, digit| {
        let next = if digit > tallest { [digit, seen + 1] } else { [tallest, seen] };
        // The digits differ, so the tallest of several is at least their number.
        let differs = digit != tallest && usize::from(next[0]) > place;
        let is_done = usize::from(next[0]) == side;
        let is_on_course =
            if is_done { i64::from(next[1]) == visible } else { i64::from(next[1]) < visible };
        (differs && is_on_course).then_some(next)
    });
    vec![Condition::Sequence(clue.cells().to_vec(), automaton)]
}
