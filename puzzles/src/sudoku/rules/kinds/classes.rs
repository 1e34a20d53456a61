//! Lines on which three classes of digits take turns.

use crate::sudoku::rules::{Clue, Condition, Form, Kind, Relation, Rules, Value};

/// The classes are the low, the middle and the high digits.
pub static ENTROPIC_LINE: Kind = Kind {
    name: "entropic line",
    key: "entropicline",
    form: Form::Line,
    value: Value::None,
    rule: "Any three cells in a row along an entropic line hold a low, a middle and a high digit.",
    conditions: |clue, rules| {
        let side = rules.shape().side() as i64;
        let outer = (side + 1) / 3;
        take_turns(clue, rules, |digit| i64::from(digit > outer) + i64::from(digit > side - outer))
    },
};

/// The classes are the remainders modulo 3.
pub static MODULAR_LINE: Kind = Kind {
    name: "modular line",
    key: "modularline",
    form: Form::Line,
    value: Value::None,
    rule: "Any three cells in a row along a modular line leave different remainders when divided by 3.",
    conditions: |clue, rules| take_turns(clue, rules, |digit| digit % 3),
};

fn take_turns(clue: &Clue, rules: &Rules, class: impl Fn(i64) -> i64) -> Vec<Condition> {
    let differ = Relation::new(rules.shape(), |a, b| class(a) != class(b));
    // This follows from the rest, but not by looking at two cells at a time.
    let agree = Relation::new(rules.shape(), |a, b| class(a) == class(b));
    let line = clue.cells();
    differ.along(line, 1).chain(differ.along(line, 2)).chain(agree.along(line, 3)).collect()
}
