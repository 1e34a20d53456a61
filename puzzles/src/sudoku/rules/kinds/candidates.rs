//! Clues that limit the digits of one cell.

use crate::sudoku::rules::condition::digits;
use crate::sudoku::rules::{Clue, Condition, Form, Kind, Look, Rules, Value};

/// The cell has one of the digits. A puzzle of these alone is a sukaku.
pub static PENCIL_MARKS: Kind = Kind {
    name: "set of pencil marks",
    key: "givenPencilMarks",
    form: Form::Candidates,
    value: Value::None,
    look: Look::PencilMarks,
    rule: |_| "A cell that starts with small digits holds one of them.".into(),
    conditions: |clue, _| {
        vec![Condition::Within(clue.cells()[0], clue.digits().iter().copied().collect())]
    },
};

/// The digit is odd.
pub static ODD: Kind = Kind {
    name: "odd cell",
    key: "odd",
    form: Form::Cell,
    value: Value::None,
    look: Look::Circle,
    rule: |_| "A cell with a grey circle holds an odd digit.".into(),
    conditions: |clue, rules| parity(clue, rules, 1),
};

/// The digit is even.
pub static EVEN: Kind = Kind {
    name: "even cell",
    key: "even",
    form: Form::Cell,
    value: Value::None,
    look: Look::Square,
    rule: |_| "A cell with a grey square holds an even digit.".into(),
    conditions: |clue, rules| parity(clue, rules, 0),
};

fn parity(clue: &Clue, rules: &Rules, remainder: i64) -> Vec<Condition> {
    vec![Condition::Within(clue.cells()[0], digits(rules.shape(), |it| it % 2 == remainder))]
}
