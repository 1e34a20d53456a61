//! X-sums.

use crate::sudoku::rules::condition::combinations;
use crate::sudoku::rules::{Automaton, Badge, Clue, Condition, Form, Kind, Look, Rules, Value};
use crate::sudoku::{DigitSet, Shape};

/// If the nearest digit is X, the nearest X digits have this total.
pub static X_SUM: Kind = Kind {
    name: "X-sum",
    key: "xsum",
    form: Form::Outside,
    value: Value::Required,
    look: Look::Outside(Badge::Circled),
    rule: |_| {
        "A circled number outside the grid is the total of the first X digits from there, where X is the first of them.".into()
    },
    conditions: x_sum,
};

/// Remembers how many digits are yet to be added, and what they must add up to.
fn x_sum(clue: &Clue, rules: &Rules) -> Vec<Condition> {
    let (side, total) = (rules.shape().side() as u16, clue.number());
    let automaton = Automaton::new(move |state, place, digit| {
        let [count, rest] = if place == 0 { [digit, u16::try_from(total).ok()?] } else { state };
        let Some(count) = count.checked_sub(1) else { return Some(state) };
        let least = count * (count + 1) / 2;
        let rest = rest.checked_sub(digit)?;
        (least..=count * (side + 1) - least).contains(&rest).then_some([count, rest])
    });
    let automaton = automaton.with_rows(rules.shape(), || rows(rules.shape(), total));
    vec![Condition::Sequence(clue.cells().to_vec(), automaton)]
}

/// A row for each set of digits with the total that has its own size as a member.
fn rows(shape: Shape, total: i64) -> impl Iterator<Item = Vec<DigitSet>> {
    combinations(shape, total).filter_map(move |set| {
        let first = DigitSet::from(set.iter().find(|digit| usize::from(digit.get()) == set.len())?);
        let mut row = vec![shape.digits() - set; shape.side()];
        row[..set.len()].fill(set - first);
        row[0] = first;
        Some(row)
    })
}
