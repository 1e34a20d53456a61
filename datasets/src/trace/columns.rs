//! Shreds lines of JSON into columns with repetition and definition levels, as Dremel does
//! (Melnik and others, 2010).

use std::fmt;

use parquet::data_type::ByteArray;
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

use super::schema::{Leaf, Node, Shape};

/// One leaf's entries. Only the list of values that suits its type is used.
#[derive(Default)]
pub(super) struct Column {
    pub repetitions: Vec<i16>,
    pub definitions: Vec<i16>,
    pub bools: Vec<bool>,
    pub ints: Vec<i32>,
    pub longs: Vec<i64>,
    pub doubles: Vec<f64>,
    pub texts: Vec<ByteArray>,
}

pub(super) fn shred(lines: &[u8], schema: &Node) -> Vec<Column> {
    let mut columns: Vec<Column> = schema.columns.clone().map(|_| Column::default()).collect();
    let mut json = serde_json::Deserializer::from_str(str::from_utf8(lines).expect("JSON is text"));
    while json.end().is_err() {
        let record =
            Place { node: schema, columns: &mut columns, repetition: 0, definition: 0, lists: 0 };
        record.deserialize(&mut json).expect("the schema is that of a record");
    }
    columns
}

/// Where a value goes.
struct Place<'p> {
    node: &'p Node,
    columns: &'p mut [Column],
    /// The levels that it has if it is there, and how many lists it is in.
    repetition: i16,
    definition: i16,
    lists: i16,
}

impl Place<'_> {
    /// Notes in each column of `node` that the record goes no deeper than `definition`.
    fn leave_out(&mut self, node: &Node, definition: i16) {
        for column in &mut self.columns[node.columns.clone()] {
            column.repetitions.push(self.repetition);
            column.definitions.push(definition);
        }
    }

    #[inline]
    fn column(&mut self) -> &mut Column {
        let column = &mut self.columns[self.node.columns.start];
        column.repetitions.push(self.repetition);
        column.definitions.push(self.definition);
        column
    }

    #[inline]
    fn inner<'i>(&'i mut self, node: &'i Node, repetition: i16, lists: i16) -> Place<'i> {
        Place { node, columns: self.columns, repetition, definition: self.definition + 1, lists }
    }
}

impl<'de> DeserializeSeed<'de> for Place<'_> {
    type Value = ();

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Place<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a part of a record")
    }

    fn visit_unit<E>(mut self) -> Result<(), E> {
        self.leave_out(self.node, self.definition - 1);
        Ok(())
    }

    fn visit_bool<E>(mut self, value: bool) -> Result<(), E> {
        self.column().bools.push(value);
        Ok(())
    }

    #[inline]
    fn visit_u64<E>(mut self, value: u64) -> Result<(), E> {
        match self.node.shape {
            Shape::Leaf(Leaf::Long) => self.column().longs.push(value as i64),
            _ => self.column().ints.push(value as i32),
        }
        Ok(())
    }

    fn visit_f64<E>(mut self, value: f64) -> Result<(), E> {
        self.column().doubles.push(value);
        Ok(())
    }

    fn visit_str<E>(mut self, value: &str) -> Result<(), E> {
        self.column().texts.push(value.into());
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<(), A::Error> {
        let Shape::List(item) = &self.node.shape else { return Err(Error::custom("no list")) };
        let lists = self.lists + 1;
        if items.next_element_seed(self.inner(item, self.repetition, lists))?.is_none() {
            self.leave_out(item, self.definition);
            return Ok(());
        }
        while items.next_element_seed(self.inner(item, lists, lists))?.is_some() {}
        Ok(())
    }

    /// The keys come in the schema's order, but some may be missing.
    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<(), A::Error> {
        let Shape::Group(fields) = &self.node.shape else { return Err(Error::custom("no group")) };
        let mut key: Option<&str> = entries.next_key()?;
        for (name, node) in fields {
            if key == Some(name) {
                entries.next_value_seed(self.inner(node, self.repetition, self.lists))?;
                key = entries.next_key()?;
            } else {
                self.leave_out(node, self.definition);
            }
        }
        key.map_or(Ok(()), |key| Err(Error::unknown_field(key, &[])))
    }
}
