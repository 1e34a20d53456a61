//! Lines on which three classes of digits take turns.

use crate::sudoku::rules::{
    Clue, Condition, Ends, Form, Hue, Kind, Look, Relation, Rules, Stroke, Value,
};

/// The classes are the low, the middle and the high digits.
pub static ENTROPIC_LINE: Kind = Kind {
    name: "entropic line",
    key: "entropicline",
    form: Form::Line,
    value: Value::None,
    look: Look::Line(Stroke::Dotted, Ends::Bare, Hue::Orange),
    rule: |rules| rule("an entropic", rules, band(rules)),
    conditions: |clue, rules| take_turns(clue, rules, band(rules)),
};

/// The classes are the remainders modulo 3.
pub static MODULAR_LINE: Kind = Kind {
    name: "modular line",
    key: "modularline",
    form: Form::Line,
    value: Value::None,
    look: Look::Line(Stroke::DashDot, Ends::Bare, Hue::Teal),
    rule: |rules| rule("a modular", rules, remainder),
    conditions: |clue, rules| take_turns(clue, rules, remainder),
};

fn band(rules: &Rules) -> impl Fn(i64) -> i64 {
    let side = rules.shape().side() as i64;
    let outer = (side + 1) / 3;
    move |digit| i64::from(digit > outer) + i64::from(digit > side - outer)
}

fn remainder(digit: i64) -> i64 {
    (digit - 1) % 3
}

fn rule(name: &str, rules: &Rules, class: impl Fn(i64) -> i64) -> String {
    let [first, second, third] = [0, 1, 2].map(|wanted| {
        let digits = (1..=rules.shape().side() as i64).filter(|&digit| class(digit) == wanted);
        Vec::from_iter(digits.map(|digit| digit.to_string())).join(", ")
    });
    format!(
        "Any three cells in a row along {name} line hold one digit from each of ({first}), \
         ({second}) and ({third})."
    )
}

fn take_turns(clue: &Clue, rules: &Rules, class: impl Fn(i64) -> i64) -> Vec<Condition> {
    let differ = Relation::new(rules.shape(), |a, b| class(a) != class(b));
    // This follows from the rest, but not by looking at two cells at a time.
    let agree = Relation::new(rules.shape(), |a, b| class(a) == class(b));
    let line = clue.cells();
    differ.along(line, 1).chain(differ.along(line, 2)).chain(agree.along(line, 3)).collect()
}
