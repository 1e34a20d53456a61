//! Houses beside the rows, columns and regions.

use crate::sudoku::rules::{Clue, Condition, Form, Hue, Kind, Look, Rules, Value};
use crate::sudoku::{Cell, House, Shape};

/// No repeats from top left to bottom right.
pub static MAIN_DIAGONAL: Kind = Kind {
    name: "main diagonal",
    key: "diagonal-",
    form: Form::Grid,
    value: Value::None,
    look: Look::Diagonal,
    rule: diagonal_rule,
    conditions: |_, rules| {
        diagonal(House::MainDiagonal, rules.shape(), |cell| cell.row() == cell.column())
    },
};

/// No repeats from top right to bottom left.
pub static ANTI_DIAGONAL: Kind = Kind {
    name: "anti-diagonal",
    key: "diagonal+",
    form: Form::Grid,
    value: Value::None,
    look: Look::Diagonal,
    rule: diagonal_rule,
    conditions: |_, rules| {
        let shape = rules.shape();
        diagonal(House::AntiDiagonal, shape, |cell| cell.row() + cell.column() + 1 == shape.side())
    },
};

/// No repeats among the `k`-th cells of the regions, in reading order.
pub static DISJOINT_GROUPS: Kind = Kind {
    name: "disjoint groups rule",
    key: "disjointgroups",
    form: Form::Grid,
    value: Value::None,
    look: Look::Unmarked,
    rule: |rules| {
        match rules.shape().has_boxes() {
        true => "Cells in the same position within their boxes hold different digits.".into(),
        false => "The regions' first cells in reading order all differ, as do their second cells, and so on.".into(),
    }
    },
    conditions: disjoint_groups,
};

/// No repeats. Windoku has four.
pub static EXTRA_REGION: Kind = Kind {
    name: "extra region",
    key: "extraregion",
    form: Form::Group,
    value: Value::None,
    look: Look::Shaded(Hue::Grey),
    rule: |_| "No digit repeats in a shaded region.".into(),
    conditions: |clue, rules| {
        let number = rules.clues_of(&EXTRA_REGION).partition_point(|other| other < clue);
        vec![group(House::ExtraRegion(number as u16), clue.cells().to_vec(), rules.shape())]
    },
};

fn diagonal_rule(rules: &Rules) -> String {
    let which =
        if rules.has(&MAIN_DIAGONAL) && rules.has(&ANTI_DIAGONAL) { "either" } else { "the" };
    format!("No digit repeats on {which} marked diagonal.")
}

fn diagonal(house: House, shape: Shape, is_on: impl Fn(&Cell) -> bool) -> Vec<Condition> {
    vec![Condition::House(house, shape.cells().filter(is_on).collect())]
}

fn disjoint_groups(_: &Clue, rules: &Rules) -> Vec<Condition> {
    let at_place = |place: usize| {
        let mut cells =
            Vec::from_iter(rules.regions().iter().filter_map(|it| it.get(place).copied()));
        cells.sort_unstable();
        group(House::DisjointGroup(place as u8), cells, rules.shape())
    };
    (0..rules.shape().side()).map(at_place).collect()
}

/// Cells that differ, which are `house` if there are as many as digits.
fn group(house: House, cells: Vec<Cell>, shape: Shape) -> Condition {
    if cells.len() == shape.side() {
        Condition::House(house, cells)
    } else {
        Condition::Distinct(cells)
    }
}
