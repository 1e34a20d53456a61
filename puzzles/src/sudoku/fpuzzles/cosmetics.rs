//! What an f-puzzles object has that is no rule: drawings, fog and messages.

use serde_json::{Value, json};

use super::value::{Object, list};
use crate::sudoku::description::Cosmetic;

/// The key of a cell's colour. Its items here are `{"cell": NAME, "c": COLOUR}`.
pub(super) const COLOUR: &str = "c";

/// Each list, with what an item of it draws.
pub(super) const LISTS: [(&str, Option<&str>); 10] = [
    ("line", Some("line")),
    ("rectangle", Some("rectangle")),
    ("circle", Some("circle")),
    ("text", Some("text")),
    ("cage", Some("cage")),
    (COLOUR, Some("coloured cell")),
    ("fogofwar", None),
    ("foglight", None),
    ("triggereffect", None),
    ("negative", None),
];

/// The one item of `negative` that is no rule.
pub(super) const FOG: &str = "foglight";

/// The name and the text of a cage such as `title: Orbit`, which SudokuPad does not draw.
pub(super) fn metadata(cage: &Value) -> Option<(&str, &str)> {
    let (name, text) = cage["value"].as_str()?.split_once(':')?;
    Some((name.trim(), text.trim()))
}

/// The items in the lists of `puzzle` that are `wanted`.
pub(super) fn read(
    puzzle: &Value,
    wanted: impl Fn(&Value) -> bool,
) -> Result<Vec<Cosmetic>, String> {
    let mut cosmetics = Vec::new();
    for (key, noun) in LISTS {
        let items = list(&puzzle[key]).map_err(|cause| format!("\"{key}\": {cause}"))?;
        for item in items.iter().filter(|&item| key != "negative" || item == FOG) {
            let value = item["value"].as_str().filter(|_| key == "cage").unwrap_or_default();
            let is_root = |(_, rest): (_, &str)| rest.starts_with(|c: char| c.is_ascii_digit());
            if metadata(item).is_none() && value.split_once("DR").is_some_and(is_root) {
                return Err(format!(
                    "the rule \"{value:.40}\", a cage's digital root, is not known"
                ));
            }
            let is_effect = matches!(value, "FOW" | "FOGLIGHT") || value.starts_with("msg");
            if wanted(item) {
                let noun = noun.filter(|_| !is_effect);
                cosmetics.push(Cosmetic { key, json: item.to_string(), noun });
            }
        }
    }
    Ok(cosmetics)
}

/// The items in an object that has only such lists.
pub(in crate::sudoku) fn parse(json: &str) -> Result<Vec<Cosmetic>, String> {
    read(&super::read::parse(json)?, |_| true)
}

/// The lists of `cosmetics`, as [`parse`] takes them.
pub(in crate::sudoku) fn write(cosmetics: &[Cosmetic]) -> Object {
    let mut lists = Object::new();
    for Cosmetic { key, json, .. } in cosmetics {
        push(&mut lists, key, serde_json::from_str(json).unwrap_or_default());
    }
    lists
}

pub(super) fn push(lists: &mut Object, key: &str, item: Value) {
    if let Value::Array(items) = lists.entry(key).or_insert(json!([])) {
        items.push(item);
    }
}
