//! The drawn twins of clues. Only a userscript shows some kinds in f-puzzles, and SudokuPad shows
//! none of those, so each is also written as a drawing that is marked `fromConstraint`.

use serde_json::{Value, json};

use super::place::{self, Place, name, names};
use super::value::is_blank;
use crate::sudoku::rules::{Clue, Form, Kind, Rules, kinds};
use crate::sudoku::{Cell, Shape};

/// The userscript knows a twin by this name, and players know a line by its colour.
const STYLES: [(&Kind, &str, &str); 13] = [
    (&kinds::RENBAN, "Renban", "#F067F0"),
    (&kinds::NABNER, "Nabner", "#D9B83B"),
    (&kinds::ENTROPIC_LINE, "Entropic Line", "#FFC099"),
    (&kinds::MODULAR_LINE, "Modular Line", "#2FB5B5"),
    (&kinds::REGION_SUM_LINE, "Region Sum Line", "#3DBFFF"),
    (&kinds::ZIPPER_LINE, "Zipper Line", "#C5A8EA"),
    (&kinds::DOUBLE_ARROW, "Double Arrow", "#C2558F"),
    (&kinds::SLOW_THERMOMETER, "Slow Thermometer", "#8FB4F2"),
    (&kinds::ROW_INDEXER, "Row Indexer", "#4FA84F"),
    (&kinds::COLUMN_INDEXER, "Column Indexer", "#C75C5C"),
    (&kinds::BOX_INDEXER, "Box Indexer", "#6464C7"),
    (&kinds::X_SUM, "X Sum", BLACK),
    (&kinds::SKYSCRAPER, "Skyscraper", BLACK),
];

const BLACK: &str = "#000000";

fn has_twin(kind: &Kind) -> bool {
    let native = [&kinds::THERMOMETER, &kinds::PALINDROME, &kinds::BETWEEN_LINE, &kinds::SANDWICH];
    matches!(kind.form, Form::Line | Form::Indexer | Form::Outside) && !native.contains(&kind)
}

fn style(clue: &Clue, shape: Shape) -> (&'static str, &'static str) {
    let (kind, half) = (clue.kind(), shape.side().div_ceil(2) as u32);
    match (STYLES.iter().find(|style| style.0 == kind), clue.value()) {
        (Some(&(_, name, colour)), _) => (name, colour),
        (_, Some(gap)) if kind == &kinds::WHISPERS && gap == half => ("German Whispers", "#67F067"),
        (_, Some(gap)) if kind == &kinds::WHISPERS && gap == half - 1 => {
            ("Dutch Whispers", "#FF9A00")
        }
        _ => (kind.key, "#A0A0A0"),
    }
}

/// The twins of `clues`, which are all of `kind`, each with the key of its list.
pub(super) fn write(kind: &Kind, clues: &[Clue], shape: Shape) -> Vec<(&'static str, Value)> {
    let mut twins = Vec::new();
    let shares_twin = |_: &Clue, _: &Clue| kind.form == Form::Indexer;
    for clues in clues.chunk_by(shares_twin).filter(|_| has_twin(kind)) {
        let (clue, cells) = (&clues[0], clues[0].cells());
        let (style, colour) = style(clue, shape);
        let mut draw = |key, mut twin: Value| {
            twin["fromConstraint"] = style.into();
            twins.push((key, twin));
        };
        let text = |at: String, value: String, size: f64| json!({"cells": [at], "value": value, "fontC": BLACK, "size": size});
        let number = clue.value().unwrap_or_default().to_string();
        match kind.form {
            Form::Indexer => {
                let cells = Vec::from_iter(clues.iter().map(|it| name(it.cells()[0])));
                draw("cage", json!({"cells": cells, "outlineC": colour, "fontC": BLACK}));
            }
            Form::Outside => {
                let place = Place::before(cells, shape).0.to_string();
                let frame = if kind == &kinds::X_SUM { "◯" } else { "▯" };
                draw("text", text(place.clone(), frame.into(), 1.2));
                draw("text", text(place, number, 0.7));
            }
            _ => {
                draw("line", json!({"lines": [names(cells)], "outlineC": colour, "width": 0.25}));
                let ends = [cells[0], cells[cells.len() - 1]];
                let (ends, fill) = match kind {
                    _ if kind == &kinds::DOUBLE_ARROW => (&ends[..], "#FFFFFF"),
                    _ if kind == &kinds::SLOW_THERMOMETER => (&ends[..1], colour),
                    _ => (&[][..], colour),
                };
                for &end in ends {
                    let mut circle = json!({"cells": [name(end)], "width": 0.8, "height": 0.8});
                    (circle["baseC"], circle["outlineC"]) = (fill.into(), colour.into());
                    draw("circle", circle);
                }
                // No colour tells the number of this line.
                if clue.value().is_some() && style == kind.key {
                    draw("text", text(name(cells[0]), number, 0.3));
                }
            }
        }
    }
    twins
}

/// Whether `drawing` only shows a clue that `puzzle` has as one of its `rules`.
pub(super) fn is_twin(drawing: &Value, puzzle: &Value, rules: &Rules) -> bool {
    let mark = drawing["fromConstraint"].as_str().unwrap_or_default();
    let mark = mark.to_lowercase().replace(' ', "");
    let named = kinds::ALL.into_iter().find(|kind| has_twin(kind) && mark.ends_with(kind.key));
    match drawing["lines"].as_array() {
        // Older files mark a line in other ways or not at all, and a mark may outlast its clue.
        Some(lines) => lines.iter().all(|line| traces_clue(line, named, rules)),
        None => named.is_some_and(|kind| !is_blank(&puzzle[kind.key])),
    }
}

fn traces_clue(line: &Value, named: Option<&Kind>, rules: &Rules) -> bool {
    let cells = line.as_array().into_iter().flatten().map(|it| place::cell(it, rules.shape()));
    let Ok(cells) = cells.collect::<Result<Vec<Cell>, _>>() else { return false };
    let traces = |clue: &&Clue| clue.cells() == cells || clue.cells().iter().rev().eq(&cells);
    let mut traced = rules.clues().iter().filter(traces).map(Clue::kind);
    cells.is_empty()
        || traced.any(|kind| {
            kind.form == Form::Line && has_twin(kind) && named.is_none_or(|it| it == kind)
        })
}
