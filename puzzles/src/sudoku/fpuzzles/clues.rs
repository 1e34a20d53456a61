//! The items of f-puzzles' lists, to clues and back, by the form of their kind.

use serde_json::{Value, json};

use super::place::{self, DIRECTIONS, Place, name, names};
use super::value::{digits, is_blank, list, number, object, shown};
use crate::sudoku::rules::{self, Clue, Form, Kind, kinds};
use crate::sudoku::{Cell, Shape};

/// The members of an item that only say how it looks.
const LOOKS: &str = "outlineC fontC baseC color width height size angle opacity fromConstraint";

/// The members of an item that bear on its meaning, beside `value`. The first must be there.
fn parts(form: Form) -> &'static [&'static str] {
    match form {
        Form::Cell => &["cell"],
        Form::Outside => &["cell", "cells"],
        Form::Diagonal => &["cell", "cells", "direction"],
        Form::Line => &["lines"],
        Form::Arrow => &["cells", "lines"],
        Form::Clone => &["cells", "cloneCells"],
        Form::Quadruple => &["cells", "values"],
        _ => &["cells"],
    }
}

/// The clues of one item in the list of `kind`. One that says nothing has none.
pub(super) fn read(kind: &'static Kind, item: &Value, shape: Shape) -> Result<Vec<Clue>, String> {
    let (members, parts) = (object(item)?, parts(kind.form));
    let is_known =
        |key: &str| key == "value" || parts.contains(&key) || LOOKS.split(' ').any(|it| it == key);
    if let Some((key, _)) = members.iter().find(|(key, it)| !is_known(key) && !is_blank(it)) {
        return Err(format!("the member \"{key:.40}\" is not known"));
    } else if !members.contains_key(parts[0]) {
        return Err(format!("an item has no \"{}\"", parts[0]));
    }
    let value = value(kind, &item["value"])?;
    if value.is_none() && matches!(kind.value, rules::Value::Required) {
        return Ok(Vec::new());
    }
    let cells = |names: &Value| -> Result<Vec<Cell>, String> {
        list(names)?.iter().map(|name| place::cell(name, shape)).collect()
    };
    let lines = || list(&item["lines"])?.iter().map(cells).collect::<Result<Vec<_>, _>>();
    let clue = |cells: Vec<Cell>| Clue::new(kind, cells).with_value(value);
    let mut clues = match kind.form {
        Form::Cell => vec![clue(vec![place::cell(&item["cell"], shape)?])],
        Form::Outside | Form::Diagonal => vec![clue(ray(kind.form, item, shape)?)],
        Form::Indexer => cells(&item["cells"])?.into_iter().map(|it| clue(vec![it])).collect(),
        Form::Line => lines()?.into_iter().map(clue).collect(),
        Form::Arrow => {
            let bulb = clue(cells(&item["cells"])?);
            let shafts = lines()?.into_iter().filter(|line| line.len() > 1);
            shafts.map(|line| bulb.clone().with_others(line[1..].iter().copied())).collect()
        }
        Form::Clone => vec![clue(cells(&item["cells"])?).with_others(cells(&item["cloneCells"])?)],
        Form::Quadruple if is_blank(&item["values"]) => Vec::new(),
        Form::Quadruple => {
            vec![clue(cells(&item["cells"])?).with_digits(digits(&item["values"], shape)?)]
        }
        _ => vec![clue(cells(&item["cells"])?)],
    };
    clues.retain(|it| it.cells().len() + it.others().len() + it.digits().len() > 0);
    if clues.iter().any(|clue| is_unclear_pill(clue, shape)) {
        return Err(format!("programs differ on the number in a pill of a {shape} grid"));
    }
    Ok(clues)
}

/// Some programs join the digits 1 and 12 to 112, and others weigh them as 22.
pub(super) fn is_unclear_pill(clue: &Clue, shape: Shape) -> bool {
    clue.kind().form == Form::Arrow && clue.cells().len() > 1 && shape.side() > 9
}

/// Whether a value of 0 is taken at its word. Elsewhere it stands for none, or for the default.
pub(super) fn takes_zero(kind: &Kind) -> bool {
    kind.form == Form::Outside
}

fn value(kind: &Kind, value: &Value) -> Result<Option<u32>, String> {
    match value.as_str().map(str::trim) {
        Some("X" | "x") if kind == &kinds::XV => Ok(Some(10)),
        Some("V" | "v") if kind == &kinds::XV => Ok(Some(5)),
        _ if kind == &kinds::XV && !is_blank(value) => {
            Err(format!("{} is neither \"X\" nor \"V\"", shown(value)))
        }
        _ => Ok(number(value)?.filter(|&number| number != 0 || takes_zero(kind))),
    }
}

/// The cells that a clue outside the grid looks along.
fn ray(form: Form, item: &Value, shape: Shape) -> Result<Vec<Cell>, String> {
    let (place, direction) = (Place::named(&item["cell"])?, &item["direction"]);
    let step = match DIRECTIONS.iter().find(|(name, _)| direction == name) {
        _ if form == Form::Outside => place.inward(shape),
        Some(&(_, step)) => Some(step),
        None => return Err(format!("the direction {} is not UL, UR, DL or DR", shown(direction))),
    };
    let step = step.filter(|_| place.cell(shape).is_none());
    let cells =
        step.and_then(|step| Some(shape.ray(place.after(step).cell(shape)?, step).collect()));
    cells.ok_or_else(|| format!("the clue at {place} does not look into the grid from outside"))
}

/// The items for `clues`, which are all of `kind`.
pub(super) fn write(kind: &Kind, clues: &[Clue], shape: Shape) -> Vec<Value> {
    let shares_item = |a: &Clue, b: &Clue| {
        kind.form == Form::Indexer || (kind.form == Form::Arrow && a.cells() == b.cells())
    };
    clues.chunk_by(shares_item).map(|clues| item(clues, shape)).collect()
}

fn item(clues: &[Clue], shape: Shape) -> Value {
    let (clue, kind) = (&clues[0], clues[0].kind());
    let cells = names(clue.cells());
    let mut item = match kind.form {
        Form::Cell => json!({"cell": cells[0]}),
        Form::Outside => json!({"cell": Place::before(clue.cells(), shape).0.to_string()}),
        Form::Diagonal => {
            let (place, step) = Place::before(clue.cells(), shape);
            let direction = DIRECTIONS.iter().find(|it| it.1 == step).map(|it| it.0);
            json!({"cell": place.to_string(), "cells": cells, "direction": direction})
        }
        Form::Indexer => {
            json!({"cells": Vec::from_iter(clues.iter().map(|it| name(it.cells()[0])))})
        }
        Form::Line => json!({"lines": [cells]}),
        Form::Arrow => json!({"cells": cells, "lines": Vec::from_iter(clues.iter().map(shaft))}),
        Form::Clone => json!({"cells": cells, "cloneCells": names(clue.others())}),
        Form::Quadruple => {
            json!({"cells": cells, "values": Vec::from_iter(clue.digits().iter().map(|it| it.get()))})
        }
        _ => json!({"cells": cells}),
    };
    match (clue.value(), kind.value) {
        (Some(total), _) if kind == &kinds::XV => {
            item["value"] = if total == 10 { "X" } else { "V" }.into();
        }
        // A dot shows any number that it has.
        (Some(value), rules::Value::Default(default))
            if kind.form == Form::Pair && value == default(shape.side()) => {}
        (Some(value), _) => item["value"] = value.to_string().into(),
        (None, _) => {}
    }
    item
}

/// An arrow's line, from the cell of its bulb that is nearest.
fn shaft(arrow: &Clue) -> Vec<String> {
    let first = arrow.others()[0];
    let distance = |cell: &&Cell| {
        cell.row().abs_diff(first.row()).pow(2) + cell.column().abs_diff(first.column()).pow(2)
    };
    let start = arrow.cells().iter().min_by_key(distance);
    start.into_iter().chain(arrow.others()).copied().map(name).collect()
}
