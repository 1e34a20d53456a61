//! A constraint as it is written, and its arguments with their types checked.

use crate::error::{Diagnostic, Parsed, quoted};
use crate::program::Reification;
use crate::term::Term;
use crate::value::{SetTerm, Value};

pub(crate) struct Call<'c> {
    pub name: &'c [u8],
    /// Each with its place in the text.
    pub args: &'c [(usize, Value)],
    /// Whether it is marked `::domain`.
    pub by_value: bool,
    pub at: usize,
}

/// The ending of a constraint's name, which says what its last argument does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Plain,
    Reified,
    HalfReified,
}

impl Call<'_> {
    /// Checks for `arity` arguments, and a boolean after them if the form has one.
    pub(super) fn reification(&self, form: Form, arity: usize) -> Parsed<Reification> {
        let (wanted, given) = (arity + usize::from(form != Form::Plain), self.args.len());
        if wanted != given {
            let plural = if wanted == 1 { "" } else { "s" };
            return Err(self.error(&format!("takes {wanted} argument{plural}, not {given}")));
        }
        Ok(match form {
            Form::Plain => Reification::Root,
            Form::Reified => Reification::Full(self.bool(arity)?),
            Form::HalfReified => Reification::Half(self.bool(arity)?),
        })
    }

    /// As [`Self::reification`], for a connective, which may be reified without saying so.
    pub(super) fn result(&self, form: Form, arity: usize) -> Parsed<Reification> {
        let has_result = form == Form::Plain && self.args.len() > arity;
        self.reification(if has_result { Form::Reified } else { form }, arity)
    }

    pub(super) fn error(&self, problem: &str) -> Diagnostic {
        Diagnostic::new(self.at, format!("{} {problem}", quoted(self.name)))
    }

    pub(super) fn unknown(&self) -> Diagnostic {
        Diagnostic::new(self.at, format!("unknown constraint {}", quoted(self.name)))
    }

    pub(super) fn same_length(&self, first: usize, second: usize) -> Parsed<()> {
        if first == second {
            return Ok(());
        }
        Err(self.error(&format!("needs arrays of one length, not of {first} and {second}")))
    }

    fn get<T>(&self, i: usize, wanted: &str, cast: impl Fn(&Value) -> Option<T>) -> Parsed<T> {
        let (at, value) = &self.args[i];
        cast(value).ok_or_else(|| {
            Diagnostic::new(
                *at,
                format!("argument {} of {} must be {wanted}", i + 1, quoted(self.name)),
            )
        })
    }

    pub(super) fn int(&self, i: usize) -> Parsed<Term> {
        self.get(i, "an integer", Value::int)
    }

    pub(super) fn constant(&self, i: usize) -> Parsed<i64> {
        self.get(i, "a fixed integer", Value::constant)
    }

    pub(super) fn bool(&self, i: usize) -> Parsed<Term> {
        self.get(i, "a boolean", Value::bool)
    }

    pub(super) fn set(&self, i: usize) -> Parsed<SetTerm> {
        self.get(i, "a set", Value::set)
    }

    pub(super) fn ints(&self, i: usize) -> Parsed<Vec<Term>> {
        self.get(i, "an array of integers", |value| value.list(Value::int))
    }

    pub(super) fn constants(&self, i: usize) -> Parsed<Vec<i64>> {
        self.get(i, "an array of fixed integers", |value| value.list(Value::constant))
    }

    pub(super) fn bools(&self, i: usize) -> Parsed<Vec<Term>> {
        self.get(i, "an array of booleans", |value| value.list(Value::bool))
    }

    pub(super) fn sets(&self, i: usize) -> Parsed<Vec<SetTerm>> {
        self.get(i, "an array of sets", |value| value.list(Value::set))
    }
}
