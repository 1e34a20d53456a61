//! JSON values as f-puzzles has them: a number may be a string, and what is unused may be empty.

use serde_json::{Map, Value};

use crate::sudoku::{Digit, Shape};

pub(super) type Object = Map<String, Value>;

/// The start of `value`, for a message.
pub(super) fn shown(value: &Value) -> String {
    format!("{:.40}", value.to_string())
}

/// Whether `value` says nothing.
pub(super) fn is_blank(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => true,
        Value::String(text) => text.trim().is_empty(),
        Value::Array(items) => items.is_empty(),
        Value::Object(members) => members.is_empty(),
        Value::Bool(true) | Value::Number(_) => false,
    }
}

pub(super) fn flag(value: &Value) -> Result<bool, String> {
    let fault = || format!("{} is neither true nor false", shown(value));
    if is_blank(value) { Ok(false) } else { value.as_bool().ok_or_else(fault) }
}

pub(super) fn list(value: &Value) -> Result<&[Value], String> {
    match value {
        Value::Array(items) => Ok(items),
        _ if is_blank(value) => Ok(&[]),
        _ => Err(format!("{} is not a list", shown(value))),
    }
}

pub(super) fn object(value: &Value) -> Result<&Object, String> {
    value.as_object().ok_or_else(|| format!("{} is not an object", shown(value)))
}

pub(super) fn number(value: &Value) -> Result<Option<u32>, String> {
    if is_blank(value) {
        return Ok(None);
    }
    let text = value.as_str().map_or_else(|| value.to_string(), |text| text.trim().into());
    let number = text.strip_suffix(".0").unwrap_or(&text).parse();
    number.map(Some).map_err(|_| format!("{} is not a whole number", shown(value)))
}

/// The digit that `value` is, unless it is blank or 0.
pub(super) fn digit(value: &Value, shape: Shape) -> Result<Option<Digit>, String> {
    match number(value)? {
        Some(number) if number as usize > shape.side() => {
            Err(format!("{number} is too large for a {shape} grid"))
        }
        number => Ok(number.and_then(|number| Digit::new(number as u8))),
    }
}

pub(super) fn digits(value: &Value, shape: Shape) -> Result<Vec<Digit>, String> {
    let fault = |item| format!("{} is not a digit", shown(item));
    list(value)?.iter().map(|item| digit(item, shape)?.ok_or_else(|| fault(item))).collect()
}

pub(super) fn text(value: &Value) -> Option<String> {
    value.as_str().filter(|_| !is_blank(value)).map(String::from)
}
