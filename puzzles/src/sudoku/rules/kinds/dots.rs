//! Marks between two cells, and the negative rules for the neighbours that have none.

use std::collections::{BTreeSet, HashSet};

use crate::sudoku::Cell;
use crate::sudoku::rules::{Clue, Condition, Form, Kind, Look, Relation, Rules, Value};

/// The digits differ by the value, which is 1 by default.
pub static WHITE_DOT: Kind = Kind {
    name: "white dot",
    key: "difference",
    form: Form::Pair,
    value: Value::Default(|_| 1),
    look: Look::WhiteDot,
    rule: |rules| {
        let difference = rules.number_words(&WHITE_DOT, "dot");
        format!("Digits with a white dot between them differ by {difference}.")
    },
    conditions: |clue, rules| mark(clue, rules, |a, b| (a - b).abs() == clue.number()),
};

/// One digit is the value times the other, which is 2 by default.
pub static BLACK_DOT: Kind = Kind {
    name: "black dot",
    key: "ratio",
    form: Form::Pair,
    value: Value::Default(|_| 2),
    look: Look::BlackDot,
    rule: |rules| {
        format!(
            "Of two digits with a black dot between them, one is {} the other.",
            times(&rules.number_words(&BLACK_DOT, "dot"))
        )
    },
    conditions: |clue, rules| mark(clue, rules, |a, b| is_ratio(a, b, clue.number())),
};

/// The digits add up to the value, which is 10 for an X and 5 for a V.
pub static XV: Kind = Kind {
    name: "XV sum",
    key: "xv",
    form: Form::Pair,
    value: Value::Required,
    look: Look::Numeral,
    rule: |_| "Digits with an X between them add up to 10, and with a V, to 5.".into(),
    conditions: |clue, rules| mark(clue, rules, |a, b| a + b == clue.number()),
};

/// Neighbours without a dot of either colour do not differ by 1.
pub static NON_CONSECUTIVE: Kind = Kind {
    name: "non-consecutive rule",
    key: "nonconsecutive",
    form: Form::Grid,
    value: Value::None,
    look: Look::Unmarked,
    rule: |rules| format!("Digits that share an edge{} never differ by 1.", undotted(rules)),
    conditions: |_, rules| unmarked(rules, &DOTS, |a, b| (a - b).abs() != 1),
};

/// Neighbours without a dot of either colour are in no ratio that a black dot has, or with no black
/// dot, not in ratio 2.
pub static NEGATIVE_RATIO: Kind = Kind {
    name: "negative ratio rule",
    key: "negativeratio",
    form: Form::Negative,
    value: Value::None,
    look: Look::Unmarked,
    rule: |rules| {
        let ratios = Vec::from_iter(ratios(rules).into_iter().map(|ratio| ratio.to_string()));
        let (pair, ratios) = (undotted(rules), times(&ratios.join(" or ")));
        format!("Of two digits that share an edge{pair}, neither is {ratios} the other.")
    },
    conditions: |_, rules| {
        let ratios = ratios(rules);
        unmarked(rules, &DOTS, |a, b| !ratios.iter().any(|&ratio| is_ratio(a, b, ratio)))
    },
};

/// Neighbours without an X or a V add up to neither 5 nor 10.
pub static NEGATIVE_XV: Kind = Kind {
    name: "negative XV rule",
    key: "negativexv",
    form: Form::Negative,
    value: Value::None,
    look: Look::Unmarked,
    rule: |_| "Digits that share an edge with no X or V never add up to 10 or 5.".into(),
    conditions: |_, rules| unmarked(rules, &[&XV], |a, b| a + b != 5 && a + b != 10),
};

static DOTS: [&Kind; 2] = [&WHITE_DOT, &BLACK_DOT];

/// Those of the black dots, or else 2.
fn ratios(rules: &Rules) -> BTreeSet<i64> {
    let ratios = rules.clues_of(&BLACK_DOT).iter().map(Clue::number);
    ratios.chain((!rules.has(&BLACK_DOT)).then_some(2)).collect()
}

fn times(ratio: &str) -> String {
    match ratio {
        "2" => "twice".into(),
        ratio => format!("{ratio} times"),
    }
}

fn undotted(rules: &Rules) -> &'static str {
    if DOTS.iter().any(|dot| rules.has(dot)) { " with no dot" } else { "" }
}

fn is_ratio(a: i64, b: i64, ratio: i64) -> bool {
    a.min(b) * ratio == a.max(b)
}

fn mark(clue: &Clue, rules: &Rules, holds: impl Fn(i64, i64) -> bool) -> Vec<Condition> {
    Relation::new(rules.shape(), holds).along(clue.cells(), 1).collect()
}

/// The relation on each two neighbours that have none of `marks` between them.
fn unmarked(rules: &Rules, marks: &[&Kind], holds: impl Fn(i64, i64) -> bool) -> Vec<Condition> {
    let marked: HashSet<&[Cell]> =
        marks.iter().flat_map(|kind| rules.clues_of(kind)).map(Clue::cells).collect();
    let relation = Relation::new(rules.shape(), holds);
    let pairs = rules.shape().pairs(&[[0, 1], [1, 0]]).filter(|pair| !marked.contains(&pair[..]));
    pairs.map(|[a, b]| relation.on(a, b)).collect()
}
