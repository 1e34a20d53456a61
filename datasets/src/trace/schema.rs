//! The shape of a record, which in Parquet is just that of its JSON. Any field may be null.

use std::ops::Range;

use csp_strategies::json::Fields;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Leaf {
    Bool,
    Byte,
    Int,
    Long,
    Double,
    Text,
}

#[derive(Clone)]
pub(super) enum Shape {
    Leaf(Leaf),
    List(Box<Node>),
    Group(Vec<(&'static str, Node)>),
}

#[derive(Clone)]
pub(super) struct Node {
    pub shape: Shape,
    /// The leaves at and below it, by their numbers in depth-first order.
    pub columns: Range<usize>,
}

impl From<Shape> for Node {
    fn from(shape: Shape) -> Self {
        Self { shape, columns: 0..0 }
    }
}

impl From<Leaf> for Node {
    fn from(leaf: Leaf) -> Self {
        Shape::Leaf(leaf).into()
    }
}

fn list(item: impl Into<Node>) -> Node {
    Shape::List(Box::new(item.into())).into()
}

/// A group of the fields that are kept.
macro_rules! group {
    ($($name:literal $(if $is_kept:expr)? => $node:expr),* $(,)?) => {{
        let fields = [$((true $(&& $is_kept)?).then(|| ($name, Node::from($node)))),*];
        Node::from(Shape::Group(fields.into_iter().flatten().collect()))
    }};
}

impl Node {
    pub fn record(fields: Fields) -> Self {
        use Leaf::*;
        let houses = || list(group! { "type" => Text, "index" => Byte });
        let end = || list(group! { "position" => list(Byte), "value" => Byte });
        let marked =
            group! { "position" => list(Byte), "value" => Byte, "role" => Text, "set" => Byte };
        let pattern = group! {
            "cells" => list(list(Byte)),
            "houses" => houses(),
            "covers" => houses(),
            "candidates" => list(marked),
            "links" => list(group! { "from" => end(), "to" => end(), "strength" => Text }),
        };
        let deduction = group! {
            "type" => Text,
            "position" => list(Byte),
            "value" => Byte,
            "eliminations" => list(list(list(Byte))),
            "se" if fields.se => Double,
            "pattern" if fields.pattern => pattern,
            "sentence" if fields.sentence => Text,
            "argument" if fields.sentence => list(group! { "depth" => Int, "text" => Text }),
        };
        let step = group! { "step" => Int, "grid_state" if fields.grid_state => list(Byte), "deductions" => list(deduction) };
        let mut record = group! {
            "index" => Long,
            "puzzle" => Text,
            "box" => list(Byte),
            "variant" => Text,
            "solution" => Text,
            "rating" => Text,
            "solved" => Bool,
            "guesses" => Int,
            "steps" => list(step),
            "error" => Text,
        };
        record.number(0);
        record
    }

    /// Numbers its leaves from `first`, and returns the next number.
    fn number(&mut self, first: usize) -> usize {
        let end = match &mut self.shape {
            Shape::Leaf(_) => first + 1,
            Shape::List(item) => item.number(first),
            Shape::Group(fields) => {
                fields.iter_mut().fold(first, |next, field| field.1.number(next))
            }
        };
        self.columns = first..end;
        end
    }

    /// The fields of a group, in Parquet's schema language.
    pub fn fields_in_parquet(&self) -> String {
        let Shape::Group(fields) = &self.shape else { return String::new() };
        fields.iter().map(|(name, node)| node.in_parquet("optional", name)).collect()
    }

    fn in_parquet(&self, presence: &str, name: &str) -> String {
        let plain = |kind: &str, meaning: &str| format!("{presence} {kind} {name} {meaning};");
        match &self.shape {
            Shape::Leaf(Leaf::Bool) => plain("boolean", ""),
            Shape::Leaf(Leaf::Byte) => plain("int32", "(INTEGER(8, false))"),
            Shape::Leaf(Leaf::Int) => plain("int32", ""),
            Shape::Leaf(Leaf::Long) => plain("int64", ""),
            Shape::Leaf(Leaf::Double) => plain("double", ""),
            Shape::Leaf(Leaf::Text) => plain("binary", "(STRING)"),
            Shape::List(item) => {
                let item = item.in_parquet("required", "element");
                format!("{presence} group {name} (LIST) {{ repeated group list {{ {item} }} }}")
            }
            Shape::Group(_) => {
                format!("{presence} group {name} {{ {} }}", self.fields_in_parquet())
            }
        }
    }
}
