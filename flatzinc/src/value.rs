//! The value of a FlatZinc expression.

use std::sync::Arc;

use crate::domain::Domain;
use crate::term::Term;

#[derive(Clone)]
pub(crate) enum Value {
    Int(Term),
    Bool(Term),
    Set(SetTerm),
    /// Its items are not arrays.
    Array(Arc<[Value]>),
}

/// A set, or a set variable.
#[derive(Clone)]
pub(crate) enum SetTerm {
    Par(Arc<Domain>),
    /// Each possible element, ascending, with the boolean that says whether it is in.
    Var(Arc<[(i64, Term)]>),
}

impl Value {
    pub fn int(&self) -> Option<Term> {
        if let Self::Int(term) = self { Some(*term) } else { None }
    }

    pub fn constant(&self) -> Option<i64> {
        self.int()?.as_constant()
    }

    pub fn bool(&self) -> Option<Term> {
        if let Self::Bool(term) = self { Some(*term) } else { None }
    }

    /// An integer or a boolean.
    pub fn scalar(&self) -> Option<Term> {
        self.int().or(self.bool())
    }

    pub fn set(&self) -> Option<SetTerm> {
        if let Self::Set(set) = self { Some(set.clone()) } else { None }
    }

    /// The items of an array, if `item` takes every one.
    pub fn list<T>(&self, item: impl Fn(&Self) -> Option<T>) -> Option<Vec<T>> {
        let Self::Array(values) = self else { return None };
        // Most constraints append an argument or two.
        let mut items = Vec::with_capacity(values.len() + 1);
        for value in values.iter() {
            items.push(item(value)?);
        }
        Some(items)
    }

    /// Calls `visit` with each term inside.
    pub fn for_each_term(&self, visit: &mut impl FnMut(Term)) {
        match self {
            Self::Int(term) | Self::Bool(term) => visit(*term),
            Self::Set(SetTerm::Par(_)) => {}
            Self::Set(SetTerm::Var(members)) => members.iter().for_each(|member| visit(member.1)),
            Self::Array(items) => items.iter().for_each(|item| item.for_each_term(visit)),
        }
    }

    pub fn map_terms(&self, map: &impl Fn(Term) -> Term) -> Self {
        match self {
            Self::Int(term) => Self::Int(map(*term)),
            Self::Bool(term) => Self::Bool(map(*term)),
            Self::Set(SetTerm::Par(_)) => self.clone(),
            Self::Set(SetTerm::Var(members)) => {
                Self::Set(SetTerm::Var(members.iter().map(|&(e, term)| (e, map(term))).collect()))
            }
            Self::Array(items) => Self::Array(items.iter().map(|v| v.map_terms(map)).collect()),
        }
    }
}
