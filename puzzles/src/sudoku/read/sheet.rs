//! Tables, as spreadsheets save them.

use super::{ReadOptions, Record};
use crate::text::Line;

pub(super) struct Sheet;

impl Sheet {
    pub fn new(_: ReadOptions) -> Self {
        Self
    }

    /// Whether no table is under way, so that a plain line of 81 cells need not be offered.
    #[inline]
    pub fn is_idle(&self) -> bool {
        true
    }

    /// Whether `line` belongs to a table. Records made before a refusal come before that line's.
    pub fn offer(&mut self, _: &Line<'_>) -> bool {
        false
    }

    /// The source has gone quiet, so its writer may be waiting for an answer.
    pub fn pause(&mut self) {}

    /// The source has ended.
    pub fn close(&mut self) {}

    /// The next finished record.
    pub fn pop(&mut self) -> Option<Record> {
        None
    }
}
