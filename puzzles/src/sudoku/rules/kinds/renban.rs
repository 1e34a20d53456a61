//! Lines whose digits are all consecutive, or none.

use crate::sudoku::rules::condition::digits;
use crate::sudoku::rules::{
    Clue, Condition, Ends, Form, Hue, Kind, Look, Relation, Rules, Stroke, Value,
};
use crate::sudoku::{Cell, DigitSet};

/// The digits are a run, in any order.
pub static RENBAN: Kind = Kind {
    name: "renban line",
    key: "renban",
    form: Form::Line,
    value: Value::None,
    look: Look::Line(Stroke::Tube, Ends::Bare, Hue::Purple),
    rule: |_| "Digits on a renban line are consecutive, in any order, and do not repeat.".into(),
    conditions: renban,
};

/// Any two digits differ by 2 or more.
pub static NABNER: Kind = Kind {
    name: "nabner line",
    key: "nabner",
    form: Form::Line,
    value: Value::None,
    look: Look::Line(Stroke::Dashed, Ends::Bare, Hue::Yellow),
    rule: |_| "No two digits on a nabner line are equal or consecutive.".into(),
    conditions: nabner,
};

/// The combinations of a nabner are listed only up to this side, where there are 495 at most.
const LARGEST_LISTED: usize = 16;

fn renban(clue: &Clue, rules: &Rules) -> Vec<Condition> {
    let (cells, shape) = (visited(clue), rules.shape());
    let (len, side) = (cells.len() as i64, shape.side() as i64);
    let runs = (1..=side + 1 - len).map(|low| digits(shape, |it| (low..low + len).contains(&it)));
    vec![Condition::Combination(cells, runs.collect())]
}

fn nabner(clue: &Clue, rules: &Rules) -> Vec<Condition> {
    let (cells, shape) = (visited(clue), rules.shape());
    if shape.side() <= LARGEST_LISTED || 2 * cells.len() > shape.side() + 1 {
        let sets = spaced(shape.digits(), cells.len());
        return vec![Condition::Combination(cells, sets)];
    }
    let relation = Relation::new(shape, |a, b| (a - b).abs() > 1);
    (1..cells.len()).flat_map(|apart| relation.along(&cells, apart)).collect()
}

/// The sets of `len` digits from `within` that have no two consecutive.
fn spaced(within: DigitSet, len: usize) -> Vec<DigitSet> {
    match within.first() {
        _ if len == 0 => vec![DigitSet::EMPTY],
        Some(least) if 2 * len <= within.len() + 1 => {
            let (least, rest) = (DigitSet::from(least), within - least.into());
            let with = spaced(rest - DigitSet::from_bits(least.bits() << 1), len - 1);
            with.into_iter().map(|set| set | least).chain(spaced(rest, len)).collect()
        }
        _ => Vec::new(),
    }
}

/// Each cell once, as a loop lists its first cell again.
fn visited(clue: &Clue) -> Vec<Cell> {
    let mut cells = clue.cells().to_vec();
    cells.sort_unstable();
    cells.dedup();
    cells
}
