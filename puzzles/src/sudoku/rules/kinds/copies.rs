//! Clues that make cells equal.

use crate::sudoku::Cell;
use crate::sudoku::rules::{
    Condition, Ends, Form, Hue, Kind, Look, Relation, Rules, Stroke, Value,
};

/// Each cell equals the one in its place among the others.
pub static CLONE: Kind = Kind {
    name: "clone",
    key: "clone",
    form: Form::Clone,
    value: Value::None,
    look: Look::Shaded(Hue::Teal),
    rule: |_| {
        "Shaded areas with the same letter are clones: they hold the same digits in the same places.".into()
    },
    conditions: |clue, rules| equal(clue.cells().iter().zip(clue.others()), rules),
};

/// The line reads the same from either end.
pub static PALINDROME: Kind = Kind {
    name: "palindrome",
    key: "palindrome",
    form: Form::Line,
    value: Value::None,
    look: Look::Line(Stroke::Band, Ends::Bare, Hue::Grey),
    rule: |_| "Digits along a palindrome line read the same from either end.".into(),
    conditions: |clue, rules| {
        let cells = clue.cells();
        equal(cells.iter().zip(cells.iter().rev()).take(cells.len() / 2), rules)
    },
};

fn equal<'c>(pairs: impl Iterator<Item = (&'c Cell, &'c Cell)>, rules: &Rules) -> Vec<Condition> {
    let relation = Relation::new(rules.shape(), |a, b| a == b);
    pairs.map(|(&a, &b)| relation.on(a, b)).collect()
}
