//! The words that carry a record's rules: `variant=diagonal` and `box=3x2`.

use super::{Puzzle, ReadError, ReadErrorKind, ReadOptions};
use crate::sudoku::{Shape, Variant};

/// What the input states about one record.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Rules {
    pub shape: Option<Shape>,
    pub variant: Option<Variant>,
    /// The first statement that cannot be followed.
    fault: Option<ReadError>,
}

impl Rules {
    /// The rule words of a line and the rest of it, if it has any.
    #[inline]
    pub fn split(line: u64, text: &[u8]) -> Option<(Self, String)> {
        memchr::memchr(b'=', text)?;
        let is_break = |c: char| c.is_whitespace() || ",;#()\"".contains(c);
        let (mut rules, mut rest) = (Self::default(), String::new());
        for part in String::from_utf8_lossy(text).split_inclusive(is_break) {
            let word = part.trim_end_matches(is_break);
            let is_rule = word
                .split_once('=')
                .is_some_and(|(name, value)| rules.state(line, name, value.trim_end_matches('.')));
            rest += &part[if is_rule { word.len() } else { 0 }..];
        }
        (!rules.is_empty()).then(|| (rules, rest.trim_end_matches(' ').into()))
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.shape.is_none() && self.variant.is_none() && self.fault.is_none()
    }

    /// Whether these state something that `options` do not.
    pub fn changes(&self, options: ReadOptions) -> bool {
        (self.shape.is_some() && options.shape.is_none())
            || (self.variant == Some(Variant::Diagonal) && !options.is_variant_set)
    }

    /// Takes `value` for the rule `name`, if there is such a rule.
    pub fn state(&mut self, line: u64, name: &str, value: &str) -> bool {
        let stated = match name.to_lowercase().as_str() {
            "variant" => variant(value).and_then(|variant| set(&mut self.variant, variant)),
            "box" => shape(value).and_then(|shape| set(&mut self.shape, shape)),
            _ => return false,
        };
        if let Err(cause) = stated {
            self.fault.get_or_insert(fault(line, &format!("{name}={value}"), cause));
        }
        true
    }

    /// Adds what a later line states about the same record.
    pub fn extend(&mut self, later: Self) {
        self.shape = later.shape.or(self.shape);
        self.variant = later.variant.or(self.variant);
        self.fault = self.fault.take().or(later.fault);
    }

    /// What `decode` gives under these rules. Those of `options` come first.
    pub fn apply(
        self,
        options: ReadOptions,
        decode: impl FnOnce(ReadOptions) -> Result<Puzzle, ReadError>,
    ) -> Result<Puzzle, ReadError> {
        if let Some(error) = self.fault {
            return Err(error);
        }
        let options = self.variant.map_or(options, |variant| options.stating(variant));
        let Some(shape) = self.shape.filter(|_| options.shape.is_none()) else {
            return decode(options);
        };
        decode(options.shape(shape)).map_err(|error| match error.kind {
            ReadErrorKind::WrongLength { .. } | ReadErrorKind::WrongRowLength { .. } => {
                let word = format!("box={}x{}", shape.box_height(), shape.box_width());
                fault(error.line, &word, error.kind.to_string())
            }
            _ => error,
        })
    }
}

fn variant(value: &str) -> Result<Variant, String> {
    Variant::with_name(value).ok_or_else(|| {
        "cells alone hold only a classic or diagonal sudoku; give any other as JSON or a link"
            .into()
    })
}

fn shape(value: &str) -> Result<Shape, String> {
    Shape::with_boxes(value).map_err(|error| error.to_string())
}

fn set<T: Copy + PartialEq>(rule: &mut Option<T>, value: T) -> Result<(), String> {
    let agrees = *rule.get_or_insert(value) == value;
    agrees.then_some(()).ok_or_else(|| "another value is given before it".into())
}

fn fault(line: u64, word: &str, cause: String) -> ReadError {
    let cause = format!("{word:.40}: {cause}");
    ReadError { line, kind: ReadErrorKind::Rule { cause } }
}
