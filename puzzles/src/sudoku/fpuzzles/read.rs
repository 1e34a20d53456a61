//! An f-puzzles object to a game. Whatever may be a rule is either read or refused by name.

use std::fmt;

use serde::de::{Deserializer, Error as _, MapAccess, Visitor};
use serde_json::{Value, json};

use super::cosmetics::{self, COLOUR, FOG};
use super::value::{Object, digit, digits, flag, is_blank, list, number, object, shown, text};
use super::{MAX_JSON, clues, place, twins, write};
use crate::sudoku::rules::{Clue, Form, Kind, Rules, kinds};
use crate::sudoku::{Cell, Description, DigitSet, Game, Grid, Layout, Shape};

/// The members that are neither rules nor cosmetics.
const OTHERS: &str = "size grid title author ruleset solution metadata successMessage \
    highlightConflicts disabledlogic truecandidatesoptions";

const CELL_MEMBERS: &str = "value given region givenPencilMarks parity centerPencilMarks \
    cornerPencilMarks c cArray highlight highlightArray";

/// The game of an f-puzzles object, with its stated solution and its description.
pub(in crate::sudoku) fn read(json: &str) -> Result<(Game, Option<Grid>, Description), String> {
    let mut puzzle = parse(json)?;
    let side = number(&puzzle["size"]).map_err(within("size"))?.unwrap_or_default() as usize;
    let shape = Shape::latin(side).map_err(within("size"))?;
    let cells = cells(&puzzle["grid"], shape)?;
    let layout = Layout::new(rules(&puzzle, &cells, shape)?);
    let game = game(&cells, &layout)?;
    let colours = colours(&cells);

    adopt_metadata(&mut puzzle);
    let solution = solution(&puzzle["solution"], &layout).map_err(within("solution"))?;
    // Some files hold their answer as entries, which would leave nothing to play or explain.
    let (game, solution) = match solution {
        None if game.grid() != game.givens() && game.grid().solves(game.givens()) => {
            (Game::new(game.givens()), Some(game.grid().clone()))
        }
        stated => (game, stated),
    };
    puzzle[COLOUR] = colours;
    let is_twin = |item: &Value| twins::is_twin(item, &puzzle, layout.rules());
    let description = Description {
        title: text(&puzzle["title"]),
        author: text(&puzzle["author"]),
        // Our own words for the rules would be wrong once those change.
        ruleset: text(&puzzle["ruleset"]).filter(|it| *it != write::ruleset(layout.rules())),
        cosmetics: cosmetics::read(&puzzle, |item| !is_twin(item))?,
    };
    Ok((game, solution, description))
}

fn within<E: fmt::Display>(key: &str) -> impl Fn(E) -> String {
    move |cause| format!("\"{key}\": {cause}")
}

fn at(cell: Cell) -> impl Fn(String) -> String {
    move |cause| format!("{cell}: {cause}")
}

/// The object of `json`. A key that stands twice would hide the rules of one.
pub(super) fn parse(json: &str) -> Result<Value, String> {
    struct Members;

    impl<'de> Visitor<'de> for Members {
        type Value = Value;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("an f-puzzles object")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Value, A::Error> {
            let mut members = Object::new();
            while let Some((key, value)) = map.next_entry::<String, Value>()? {
                if members.get(&key).is_some_and(|earlier| *earlier != value) {
                    return Err(A::Error::custom(format_args!("\"{key:.40}\" is given twice")));
                }
                members.insert(key, value);
            }
            Ok(members.into())
        }
    }

    if json.len() > MAX_JSON {
        return Err(format!("an f-puzzles object is past the limit of {} MiB", MAX_JSON >> 20));
    }
    let mut parser = serde_json::Deserializer::from_str(json);
    let puzzle = parser.deserialize_map(Members).and_then(|it| parser.end().map(|()| it));
    puzzle.map_err(|error| format!("{:.200}", error.to_string()))
}

/// Each cell with its object.
fn cells(grid: &Value, shape: Shape) -> Result<Vec<(Cell, &Value)>, String> {
    let side = shape.side();
    fn full(items: &Value, side: usize) -> Option<&Vec<Value>> {
        items.as_array().filter(|items| items.len() == side)
    }
    let rows: Option<Vec<_>> =
        full(grid, side).and_then(|rows| rows.iter().map(|row| full(row, side)).collect());
    let rows = rows.ok_or_else(|| format!("\"grid\" must be {side} rows of {side} cells"))?;
    let cells = Vec::from_iter(shape.cells().zip(rows.into_iter().flatten()));
    for &(cell, members) in &cells {
        for (key, value) in object(members).map_err(at(cell))? {
            if !CELL_MEMBERS.split(' ').any(|known| known == key) && !is_blank(value) {
                return Err(format!("{cell}: the rule \"{key:.40}\" is not known"));
            }
        }
    }
    Ok(cells)
}

fn rules(puzzle: &Value, cells: &[(Cell, &Value)], shape: Shape) -> Result<Rules, String> {
    let boxes = place::default_boxes(shape);
    let region = |&(cell, members): &(Cell, &Value)| match members.get("region") {
        Some(region) => number(region).map_err(at(cell)),
        None => Ok(Some(boxes.box_of(cell) as u32)),
    };
    let regions = cells.iter().map(region).collect::<Result<Vec<_>, _>>()?;
    let mut rules = Rules::irregular(shape, |cell| regions[cell.index()]);
    let mut add = |clues: Vec<Clue>| {
        clues.into_iter().try_for_each(|clue| rules.add(clue)).map_err(|error| error.to_string())
    };
    for &(cell, members) in cells {
        add(clues_in(cell, members, shape).map_err(at(cell))?)?;
    }
    for (key, value) in object(puzzle)?.iter().filter(|(_, value)| !is_blank(value)) {
        let is_cosmetic = key != COLOUR && cosmetics::LISTS.iter().any(|list| list.0 == key);
        match Kind::with_key(key).map(|kind| (kind, kind.form)) {
            Some((kind, Form::Grid)) => {
                flag(value).map_err(within(key))?;
                add(vec![Clue::new(kind, [])])?;
            }
            Some((kind, form)) if !matches!(form, Form::Negative | Form::Candidates) => {
                for item in list(value).map_err(within(key))? {
                    add(clues::read(kind, item, shape).map_err(within(key))?)?;
                }
            }
            _ if key == "negative" => add(negatives(list(value).map_err(within(key))?)?)?,
            _ if is_cosmetic || OTHERS.split(' ').any(|other| other == key) => {}
            _ => return Err(format!("the rule \"{key:.40}\" is not known")),
        }
    }
    Ok(rules)
}

fn negatives(names: &[Value]) -> Result<Vec<Clue>, String> {
    let clue = |name: &Value| {
        let kind = Kind::with_key(&format!("negative{}", name.as_str().unwrap_or_default()));
        let unknown = || format!("the negative rule {} is not known", shown(name));
        kind.map(|kind| Clue::new(kind, [])).ok_or_else(unknown)
    };
    names.iter().filter(|&name| name != FOG).map(clue).collect()
}

/// The clues that a cell's own object has.
fn clues_in(cell: Cell, members: &Value, shape: Shape) -> Result<Vec<Clue>, String> {
    let marks = DigitSet::from_iter(digits(&members[kinds::PENCIL_MARKS.key], shape)?);
    let marks = (!marks.is_empty() && marks != shape.digits())
        .then(|| Clue::new(&kinds::PENCIL_MARKS, [cell]).with_digits(marks));
    let parity = match &members["parity"] {
        name if is_blank(name) => None,
        name if name == "Odd" => Some(&kinds::ODD),
        name if name == "Even" => Some(&kinds::EVEN),
        name => return Err(format!("the parity {} is not \"Odd\" or \"Even\"", shown(name))),
    };
    Ok(marks.into_iter().chain(parity.map(|kind| Clue::new(kind, [cell]))).collect())
}

/// The givens, with the player's entries, centre marks as notes, and corner notes.
fn game(cells: &[(Cell, &Value)], layout: &Layout) -> Result<Game, String> {
    let shape = layout.shape();
    let (mut givens, mut entries) = (Grid::empty(layout), Grid::empty(layout));
    for &(cell, members) in cells {
        let grid =
            if flag(&members["given"]).map_err(at(cell))? { &mut givens } else { &mut entries };
        grid.set(cell, digit(&members["value"], shape).map_err(at(cell))?);
    }
    let mut game = Game::new(&givens);
    game.enter_all(&entries);
    let mut corners = Vec::new();
    for &(cell, members) in cells {
        let marks = |key: &str| digits(&members[key], shape).map_err(at(cell));
        game.set_marks(cell, marks("centerPencilMarks")?.into_iter().collect());
        corners.push(marks("cornerPencilMarks")?.into_iter().collect());
    }
    game.set_corners(corners);
    Ok(game)
}

/// The colours that the setter gave cells. Highlights are the player's.
fn colours(cells: &[(Cell, &Value)]) -> Value {
    let item = |&(cell, members): &(Cell, &Value)| {
        let is_white =
            |it: &Value| it.as_str().is_some_and(|it| it.eq_ignore_ascii_case("#FFFFFF"));
        let shows = |key: &&str| !is_blank(&members[key]) && !is_white(&members[key]);
        let mut item = json!({"cell": place::name(cell)});
        let keys = Vec::from_iter([COLOUR, "cArray"].into_iter().filter(shows));
        keys.iter().for_each(|&key| item[key] = members[key].clone());
        (!keys.is_empty()).then_some(item)
    };
    cells.iter().filter_map(item).collect()
}

/// Moves what SudokuPad's cages and `metadata` say to the members that f-puzzles has for it.
fn adopt_metadata(puzzle: &mut Value) {
    let names =
        [("title", "title"), ("author", "author"), ("rules", "ruleset"), ("solution", "solution")];
    for (name, key) in names {
        let is_named = |cage: &mut Value| cosmetics::metadata(cage).is_some_and(|it| it.0 == name);
        let cages = puzzle["cage"].as_array_mut();
        let cages = Vec::from_iter(cages.into_iter().flat_map(|it| it.extract_if(.., is_named)));
        let texts = Vec::from_iter(cages.iter().filter_map(|it| Some(cosmetics::metadata(it)?.1)));
        let found = [puzzle[key].take(), puzzle["metadata"][name].clone(), texts.join("\n").into()];
        puzzle[key] = found.into_iter().find(|value| !is_blank(value)).unwrap_or_default();
    }
}

/// The stated solution, unless it leaves cells open, as one for a checker of some cells does.
fn solution(stated: &Value, layout: &Layout) -> Result<Option<Grid>, String> {
    let shape = layout.shape();
    let items: Vec<Value> = match stated.as_str().map(str::trim) {
        Some(text) if text.contains([',', ' ']) => {
            text.split([',', ' ']).filter(|word| !word.is_empty()).map(Value::from).collect()
        }
        Some(text) => text.chars().map(|symbol| json!(symbol.to_digit(36))).collect(),
        None => list(stated)?.to_vec(),
    };
    let is_open =
        |item: &Value| is_blank(item) || item == "." || item == "?" || number(item) == Ok(Some(0));
    // Past 9x9, digits without a gap between them can be cut in many ways.
    let is_run_on = stated.is_string() && shape.side() > 9 && items.len() > shape.cell_count();
    if items.is_empty() || is_run_on || items.iter().any(is_open) {
        return Ok(None);
    }
    let values = Vec::from_iter(digits(&items.into(), shape)?.iter().map(|digit| digit.get()));
    Grid::from_values(layout, &values).map(Some).map_err(|error| error.to_string())
}
