//! Inputs that are one document and not lines: JSON, XML and saved games.

use std::io::{self, Read};

use super::{ReadOptions, Record};
use crate::text::Lines;

pub(super) enum Document {}

impl Document {
    /// The document that the source starts with, if any. After an error it is asked again.
    pub fn detect<R: Read>(_: &mut Lines<R>, _: ReadOptions) -> io::Result<Option<Self>> {
        Ok(None)
    }

    /// The next record, or `None` at the end of the source.
    pub fn next<R: Read>(&mut self, _: &mut Lines<R>) -> io::Result<Option<Record>> {
        match *self {}
    }
}
