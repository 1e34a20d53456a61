//! Sandwich sums.

use crate::sudoku::rules::condition::{combinations, digits};
use crate::sudoku::rules::{Automaton, Badge, Clue, Condition, Form, Kind, Look, Rules, Value};
use crate::sudoku::{DigitSet, Shape};

/// The digits between 1 and the greatest have this total.
pub static SANDWICH: Kind = Kind {
    name: "sandwich sum",
    key: "sandwichsum",
    form: Form::Outside,
    value: Value::Required,
    look: Look::Outside(Badge::Plain),
    rule: |rules| {
        let side = rules.shape().side();
        format!(
            "A plain number outside the grid is the total of the digits between the 1 and the {side} of its row or column."
        )
    },
    conditions: sandwich,
};

/// Remembers how many crusts it has passed, and the total between them so far.
fn sandwich(clue: &Clue, rules: &Rules) -> Vec<Condition> {
    let (side, total) = (rules.shape().side(), clue.number());
    let automaton = Automaton::new(move |[crusts, sum], place, digit| {
        let next = match (crusts, digit == 1 || usize::from(digit) == side) {
            (0, true) => [1, 0],
            (1, true) if i64::from(sum) == total => [2, 0],
            (1, false) if i64::from(sum + digit) <= total => [1, sum + digit],
            (0 | 2, false) => [crusts, 0],
            _ => return None,
        };
        (place + 1 < side || next[0] == 2).then_some(next)
    });
    let automaton = automaton.with_rows(rules.shape(), || rows(rules.shape(), total));
    vec![Condition::Sequence(clue.cells().to_vec(), automaton)]
}

/// A row for each filling, and each place where its first crust can be.
fn rows(shape: Shape, total: i64) -> impl Iterator<Item = Vec<DigitSet>> {
    let side = shape.side();
    let crusts = digits(shape, |digit| digit == 1 || digit == side as i64);
    combinations(shape, total).filter(move |&set| (set & crusts).is_empty()).flat_map(
        move |filling| {
            (0..side - 1 - filling.len()).map(move |first| {
                let (mut row, last) =
                    (vec![shape.digits() - crusts - filling; side], first + filling.len() + 1);
                row[first..last].fill(filling);
                (row[first], row[last]) = (crusts, crusts);
                row
            })
        },
    )
}
