//! Solutions as FlatZinc prints them.

use std::io::Write;

use crate::term::Term;
use crate::value::{SetTerm, Value};

/// A name that is marked for output.
pub(crate) struct Output {
    /// All that comes before the value, such as `xs = array1d(1..3, `.
    pub prefix: Vec<u8>,
    pub value: Value,
}

impl Output {
    /// `shape` has the index ranges of an array.
    pub fn new(name: &[u8], shape: &[(i64, i64)], value: Value) -> Self {
        let mut prefix = [name, b" = "].concat();
        if !shape.is_empty() {
            let ranges: String = shape.iter().map(|(min, max)| format!("{min}..{max}, ")).collect();
            _ = write!(prefix, "array{}d({ranges}", shape.len());
        }
        Self { prefix, value }
    }
}

/// Appends a solution and the line that ends it. `read` gives the value of a term.
pub(crate) fn solution(text: &mut Vec<u8>, outputs: &[Output], read: &impl Fn(Term) -> i64) {
    for output in outputs {
        text.extend_from_slice(&output.prefix);
        value(text, &output.value, read);
        text.extend_from_slice(b";\n");
    }
    text.extend_from_slice(b"----------\n");
}

fn value(text: &mut Vec<u8>, shown: &Value, read: &impl Fn(Term) -> i64) {
    match shown {
        Value::Int(term) => integer(text, read(*term)),
        Value::Bool(term) if read(*term) == 1 => text.extend_from_slice(b"true"),
        Value::Bool(_) => text.extend_from_slice(b"false"),
        Value::Set(SetTerm::Par(set)) if !set.has_gaps() && set.len() > 1 => {
            _ = write!(text, "{}..{}", set.bounds.min, set.bounds.max);
        }
        Value::Set(SetTerm::Par(set)) => list(text, "{", set.values(), integer, "}"),
        Value::Set(SetTerm::Var(members)) => {
            let elements = members.iter().filter(|member| read(member.1) == 1);
            list(text, "{", elements.map(|member| member.0), integer, "}");
        }
        Value::Array(items) => {
            list(text, "[", items.iter(), |text, item| value(text, item, read), "])");
        }
    }
}

fn integer(text: &mut Vec<u8>, value: i64) {
    text.extend_from_slice(itoa::Buffer::new().format(value).as_bytes());
}

fn list<T>(
    text: &mut Vec<u8>,
    open: &str,
    items: impl Iterator<Item = T>,
    write: impl Fn(&mut Vec<u8>, T),
    close: &str,
) {
    text.extend_from_slice(open.as_bytes());
    for (position, item) in items.enumerate() {
        if position > 0 {
            text.extend_from_slice(b", ");
        }
        write(text, item);
    }
    text.extend_from_slice(close.as_bytes());
}
