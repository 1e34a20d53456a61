//! One clue of a variant, or one rule of the whole grid.

use std::fmt;

use super::{Condition, Form, Kind, RuleError, Rules, Value, kinds};
use crate::sudoku::{Cell, Digit, Shape};

/// The most digits of a pill. No shaft could add up to more.
const LONGEST_PILL: usize = 4;

/// A cage, a line, a dot, a number outside the grid, or a rule such as anti-knight.
///
/// The [form](Kind::form) of its kind says which parts it has. [`Rules::add`] checks that.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[must_use]
pub struct Clue {
    kind: &'static Kind,
    cells: Vec<Cell>,
    others: Vec<Cell>,
    value: Option<u32>,
    digits: Vec<Digit>,
}

impl Clue {
    /// A clue of `kind` on `cells`.
    pub fn new(kind: &'static Kind, cells: impl IntoIterator<Item = Cell>) -> Self {
        let cells = Vec::from_iter(cells);
        Self { kind, cells, others: Vec::new(), value: None, digits: Vec::new() }
    }

    /// The same with a number, such as a cage's total.
    pub fn with_value(self, value: impl Into<Option<u32>>) -> Self {
        Self { value: value.into(), ..self }
    }

    /// The same with an arrow's shaft, or with the cells that a clone copies.
    pub fn with_others(self, others: impl IntoIterator<Item = Cell>) -> Self {
        Self { others: Vec::from_iter(others), ..self }
    }

    /// The same with a quadruple's digits, or with a cell's pencil marks.
    pub fn with_digits(self, digits: impl IntoIterator<Item = Digit>) -> Self {
        Self { digits: Vec::from_iter(digits), ..self }
    }

    /// What kind of clue it is.
    pub fn kind(&self) -> &'static Kind {
        self.kind
    }

    /// Where it is.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// An arrow's shaft, without the bulb, or the cells that a clone copies.
    pub fn others(&self) -> &[Cell] {
        &self.others
    }

    /// Its number. In a puzzle's rules, a default has been filled in.
    pub fn value(&self) -> Option<u32> {
        self.value
    }

    /// A quadruple's digits, or a cell's pencil marks.
    pub fn digits(&self) -> &[Digit] {
        &self.digits
    }

    /// The number of a clue that has one.
    pub(super) fn number(&self) -> i64 {
        self.value.unwrap_or_default().into()
    }

    pub(in crate::sudoku) fn conditions(&self, rules: &Rules) -> Vec<Condition> {
        (self.kind.conditions)(self, rules)
    }

    /// The clue in its one spelling, if it fits its kind and the grid.
    pub(super) fn checked(mut self, rules: &Rules) -> Result<Self, RuleError> {
        let (shape, form) = (rules.shape(), self.kind.form);
        let has_automaton = form == Form::Outside || self.kind == &kinds::BETWEEN_LINE;
        let longest = if has_automaton { Rules::MAX_SIDE_FOR_AUTOMATA } else { Rules::MAX_SIDE };
        if !self.cells.is_empty() && shape.side() > longest {
            return Err(RuleError::TooLarge(self.kind.name, longest));
        }
        if let Value::Default(default) = self.kind.value {
            self.value.get_or_insert(default(shape.side()));
        }
        if matches!(form, Form::Pair | Form::Group | Form::Quadruple) {
            self.cells.sort_unstable();
        }
        self.digits.sort_unstable();
        if form == Form::Candidates {
            self.digits.dedup();
        }
        match self.fault_of_cells(rules).or_else(|| self.fault_of_numbers(shape)) {
            Some(fault) => Err(RuleError::Malformed { clue: self.to_string(), fault }),
            None => Ok(self),
        }
    }

    fn fault_of_cells(&self, rules: &Rules) -> Option<String> {
        let Self { kind, cells, others, .. } = self;
        let (shape, len) = (rules.shape(), cells.len());
        let is_foreign = |&&cell: &&Cell| shape.cell(cell.row(), cell.column()) != Some(cell);
        if let Some(cell) = cells.iter().chain(others).find(is_foreign) {
            return Some(format!("has {cell} of a grid that is not {shape}"));
        }
        if len.max(others.len()) > 2 * shape.cell_count() {
            return Some("is longer than two visits to each cell".into());
        }
        let (fits, wanted) = match kind.form {
            Form::Grid | Form::Negative => (len == 0, "no cells"),
            Form::Cell | Form::Indexer | Form::Candidates => (len == 1, "one cell"),
            Form::Pair => (len == 2, "two cells"),
            Form::Quadruple => ((1..=4).contains(&len), "one to four cells"),
            Form::Group | Form::Line => (len > 0, "a cell"),
            Form::Arrow => (
                (1..=LONGEST_PILL).contains(&len) && !others.is_empty(),
                "a bulb of one to four cells, and a shaft",
            ),
            Form::Clone => (len > 0 && len == others.len(), "as many cells as its copy"),
            Form::Outside => (crosses(shape, cells, &SIDEWAYS), "a whole row or column"),
            Form::Diagonal => (crosses(shape, cells, &SLANTING), "a diagonal from edge to edge"),
        };
        if !fits {
            return Some(format!("must have {wanted}"));
        }
        if !others.is_empty() && !matches!(kind.form, Form::Arrow | Form::Clone) {
            return Some("takes one list of cells".into());
        }
        let is_set = matches!(kind.form, Form::Pair | Form::Group | Form::Quadruple);
        if let Some(twice) = cells.windows(2).find(|pair| is_set && pair[0] == pair[1]) {
            return Some(format!("has {} twice", twice[0]));
        }
        let is_whole = |region: usize| rules.regions()[region].len() == shape.side();
        (*kind == &kinds::BOX_INDEXER && !rules.region_of(cells[0]).is_some_and(is_whole))
            .then(|| format!("must be in a region of {} cells", shape.side()))
    }

    fn fault_of_numbers(&self, shape: Shape) -> Option<String> {
        let has_digits = matches!(self.kind.form, Form::Candidates | Form::Quadruple);
        let too_large = self.digits.iter().find(|&&digit| !shape.digits().contains(digit));
        match (self.kind.value, self.value) {
            (Value::None, Some(_)) => Some("takes no number".into()),
            (Value::Required, None) => Some("must have a number".into()),
            _ if self.kind == &kinds::XV && !matches!(self.value, Some(5 | 10)) => {
                Some("must be an X or a V".into())
            }
            _ if has_digits && self.digits.is_empty() => Some("must have a digit".into()),
            _ if !has_digits && !self.digits.is_empty() => Some("takes no digits".into()),
            _ => too_large.map(|digit| format!("has {digit}, too large for a {shape} grid")),
        }
    }
}

const SIDEWAYS: [[isize; 2]; 4] = [[0, 1], [1, 0], [0, -1], [-1, 0]];
const SLANTING: [[isize; 2]; 4] = [[1, 1], [1, -1], [-1, 1], [-1, -1]];

/// Whether `cells` go from edge to edge by one of `steps`.
fn crosses(shape: Shape, cells: &[Cell], steps: &[[isize; 2]]) -> bool {
    let Some(&first) = cells.first() else { return false };
    steps.iter().any(|&[down, right]| {
        shape.step(first, [-down, -right]).is_none()
            && shape.ray(first, [down, right]).eq(cells.iter().copied())
    })
}

/// Names the clue so that a player can find it, as in `killer cage of 10 at r1c1`.
impl fmt::Display for Clue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Kind { name, form, value, .. } = self.kind;
        f.write_str(name)?;
        if let (Value::Optional | Value::Required, Some(number)) = (value, self.value) {
            write!(f, " of {number}")?;
        }
        match (form, &self.cells[..], self.others.last()) {
            (_, [], _) => Ok(()),
            (Form::Pair, [a, b], _) => write!(f, " between {a} and {b}"),
            (Form::Arrow, [bulb, ..], Some(tip)) => write!(f, " from {bulb} to {tip}"),
            (Form::Line | Form::Outside | Form::Diagonal, [first, .., last], _) => {
                write!(f, " from {first} to {last}")
            }
            (_, [first, ..], _) => write!(f, " at {first}"),
        }
    }
}
