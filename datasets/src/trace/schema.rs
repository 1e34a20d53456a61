//! The Arrow schema of a record, which has the nesting of its JSON. Any field may be null.

use std::sync::Arc;

use arrow_schema::DataType::{self, Boolean, Float64, Int32, Int64, UInt8, Utf8};
use arrow_schema::{Field, Schema, SchemaRef};
use csp_strategies::json::Fields;

fn list(item: DataType) -> DataType {
    DataType::List(Arc::new(Field::new("element", item, false)))
}

fn nullable((name, kind): (&str, DataType)) -> Field {
    Field::new(name, kind, true)
}

fn object<'n>(fields: impl IntoIterator<Item = (&'n str, DataType)>) -> DataType {
    DataType::Struct(fields.into_iter().map(nullable).collect())
}

pub(super) fn record(fields: Fields) -> SchemaRef {
    let mut step = vec![("step", Int32)];
    if fields.grid_state {
        step.push(("grid_state", list(UInt8)));
    }
    step.push(("deductions", list(deduction(fields))));
    let record = [
        ("index", Int64),
        ("puzzle", Utf8),
        ("box", list(UInt8)),
        ("variant", Utf8),
        ("solution", Utf8),
        ("rating", Utf8),
        ("minutes", Float64),
        ("solved", Boolean),
        ("guesses", Int32),
        ("steps", list(object(step))),
        ("error", Utf8),
    ];
    Arc::new(Schema::new(record.map(nullable).to_vec()))
}

fn deduction(fields: Fields) -> DataType {
    let mut deduction = vec![
        ("type", Utf8),
        ("position", list(UInt8)),
        ("value", UInt8),
        ("eliminations", list(list(list(UInt8)))),
    ];
    if fields.se {
        deduction.push(("se", Float64));
    }
    if fields.pattern {
        deduction.push(("pattern", pattern()));
    }
    if fields.sentence {
        deduction.push(("sentence", Utf8));
        deduction.push(("argument", list(object([("depth", Int32), ("text", Utf8)]))));
    }
    object(deduction)
}

fn pattern() -> DataType {
    let houses = || list(object([("type", Utf8), ("index", UInt8)]));
    let node = || list(object([("position", list(UInt8)), ("value", UInt8)]));
    let candidate = [("position", list(UInt8)), ("value", UInt8), ("role", Utf8), ("set", UInt8)];
    object([
        ("cells", list(list(UInt8))),
        ("houses", houses()),
        ("covers", houses()),
        ("candidates", list(object(candidate))),
        ("links", list(object([("from", node()), ("to", node()), ("strength", Utf8)]))),
    ])
}
