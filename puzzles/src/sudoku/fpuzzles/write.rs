//! A game as an f-puzzles object.

use serde::Serialize;
use serde_json::{Value, json};

use super::cosmetics::{self, COLOUR, push};
use super::value::Object;
use super::{clues, place, twins};
use crate::sudoku::rules::{Form, Rules, kinds};
use crate::sudoku::{Cell, Description, Digit, DigitSet, Game, Grid};

#[derive(Serialize)]
struct Written<'a> {
    size: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    author: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ruleset: Option<String>,
    grid: Vec<&'a [Object]>,
    #[serde(flatten)]
    lists: Object,
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<&'a [u8]>,
}

/// `game` as one line of JSON, without its ending. A variant whose description has no ruleset gets
/// its rules in words. [`Notation::losses`](crate::sudoku::Notation::losses) names what is left out.
pub fn json(game: &Game, solution: Option<&Grid>, description: &Description) -> String {
    let (rules, shape) = (game.layout().rules(), game.layout().shape());
    let mut cells = cells(game);
    let mut lists = cosmetics::write(&description.cosmetics);
    for colour in lists.remove(COLOUR).iter().filter_map(Value::as_array).flatten() {
        let Ok(cell) = place::cell(&colour["cell"], shape) else { continue };
        for key in [COLOUR, "cArray"].into_iter().filter(|key| !colour[key].is_null()) {
            cells[cell.index()].insert(key.into(), colour[key].clone());
        }
    }
    for clues in rules.clues().chunk_by(|a, b| a.kind() == b.kind()) {
        let kind = clues[0].kind();
        let items = match kind.form {
            Form::Candidates => continue,
            Form::Grid => true.into(),
            Form::Negative => {
                push(&mut lists, "negative", kind.key.trim_start_matches("negative").into());
                continue;
            }
            _ => clues::write(kind, clues, shape).into(),
        };
        lists.insert(kind.key.into(), items);
        for (key, twin) in twins::write(kind, clues, shape) {
            push(&mut lists, key, twin);
        }
    }
    let is_variant = !rules.clues().is_empty() || !shape.has_boxes();
    let written = Written {
        size: shape.side(),
        title: description.title.as_deref(),
        author: description.author.as_deref(),
        ruleset: description.ruleset.clone().or_else(|| is_variant.then(|| ruleset(rules))),
        grid: cells.chunks(shape.side()).collect(),
        lists,
        solution: solution.map(Grid::values),
    };
    serde_json::to_string(&written).expect("a game is plain data")
}

/// Whether what [`json`] writes of `rules` has their meaning.
pub(in crate::sudoku) fn holds(rules: &Rules) -> bool {
    !given_marks(rules).contains(&DigitSet::EMPTY)
        && rules.clues().iter().all(|clue| {
            (clue.value() != Some(0) || clues::takes_zero(clue.kind()))
                && !clues::is_unclear_pill(clue, rules.shape())
        })
}

/// `rules` in words, for a player.
pub(super) fn ruleset(rules: &Rules) -> String {
    let houses = match rules.shape().has_boxes() {
        true => "row, column or box",
        false if rules.regions().is_empty() => "row or column",
        false => "row, column or region",
    };
    let side = rules.shape().side();
    let first = format!("Fill the grid with 1 to {side}, so that no digit repeats in a {houses}.");
    let kinds = rules.clues().chunk_by(|a, b| a.kind() == b.kind()).map(|clues| clues[0].kind());
    kinds.fold(first, |text, kind| text + "\n" + &(kind.rule)(rules))
}

/// What the given pencil marks allow in each cell.
fn given_marks(rules: &Rules) -> Vec<DigitSet> {
    let mut marks = vec![rules.shape().digits(); rules.shape().cell_count()];
    for clue in rules.clues_of(&kinds::PENCIL_MARKS) {
        marks[clue.cells()[0].index()] &= DigitSet::from_iter(clue.digits().iter().copied());
    }
    marks
}

fn cells(game: &Game) -> Vec<Object> {
    let (rules, shape) = (game.layout().rules(), game.layout().shape());
    let (boxes, allowed) = (place::default_boxes(shape), given_marks(rules));
    // Marks that strike nothing would come back as notes.
    let has_marks = game.has_own_marks();
    let listed = |digits: DigitSet| digits.iter().map(Digit::get).collect::<Value>();
    let members = |cell: Cell| {
        let (digit, region) = (game.grid().get(cell), rules.region_of(cell));
        let (allowed, marks, corners) =
            (allowed[cell.index()], game.marks(cell), game.corners(cell));
        let members = [
            ("value", digit.map(|digit| digit.get().into())),
            ("given", game.givens().get(cell).map(|_| true.into())),
            ("region", (region != Some(boxes.box_of(cell))).then(|| json!(region))),
            (kinds::PENCIL_MARKS.key, (allowed != shape.digits()).then(|| listed(allowed))),
            ("centerPencilMarks", (!marks.is_empty() && has_marks).then(|| listed(marks))),
            ("cornerPencilMarks", (!corners.is_empty()).then(|| listed(corners))),
        ];
        members.into_iter().filter_map(|(key, value)| Some((key.into(), value?))).collect()
    };
    shape.cells().map(members).collect()
}

impl Grid {
    /// This puzzle with its `solution`, as one line of f-puzzles' JSON, without its ending.
    pub fn fpuzzles(&self, solution: &Self) -> String {
        json(&Game::new(self), Some(solution), &Description::default())
    }
}
