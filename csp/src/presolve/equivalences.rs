//! Equivalent variables: a union-find whose edges are affine views.
//!
//! A representative has no value that those that it stands for lack. So a propagator that is given
//! it in their place meets no value that it was not made for, and cannot overflow.

use super::Affine;
use crate::model::{Bounds, Variables};
use crate::store::{Conflict, VarId};

/// Variables with larger values are not scaled or shifted, so that no chain of views can overflow.
const MOST_TO_SCALE: i128 = 1 << 30;
/// Nor is one with more listed values replaced, as a chain of them would each copy the list.
const MOST_TO_COPY: usize = 1 << 10;

pub(super) struct Equivalences {
    /// Their domains shrink as presolve goes on.
    pub variables: Variables,
    /// What each variable equals. A representative equals itself.
    parents: Vec<Affine>,
}

impl Equivalences {
    pub fn new(variables: Variables) -> Self {
        Self { parents: variables.ids().map(Affine::from).collect(), variables }
    }

    pub fn auxiliary(&mut self, (min, max): Bounds) -> VarId {
        let var = self.variables.auxiliary(min as i64, max as i64);
        self.parents.push(var.into());
        var
    }

    /// The same value as a constant, or else in terms of a representative that is not fixed.
    pub fn resolve(&mut self, value: impl Into<Affine>) -> Affine {
        let mut value = value.into();
        loop {
            let parent = self.parents[value.var.index()];
            if parent.var == value.var {
                let (min, max) = value.bounds(&self.variables);
                return if min == max { Affine::constant(min as i64) } else { value };
            }
            // Path halving.
            let grandparent = parent.of(self.parents[parent.var.index()]);
            self.parents[value.var.index()] = grandparent;
            value = value.of(grandparent);
        }
    }

    /// Keeps `value` within these bounds.
    pub fn narrow(&mut self, value: Affine, (min, max): Bounds) -> Result<(), Conflict> {
        let (scale, offset) = (i128::from(value.scale), i128::from(value.offset));
        let (low, high) =
            if scale > 0 { (min - offset, max - offset) } else { (offset - max, offset - min) };
        let bounds = (-(-low).div_euclid(scale.abs()), high.div_euclid(scale.abs()));
        self.variables.narrow(value.var, bounds)
    }

    pub fn is_small(&self, var: VarId) -> bool {
        let (min, max) = self.variables.bounds(var.into());
        max.max(-min) <= MOST_TO_SCALE
    }

    /// Takes it that `var` equals `value`, and says whether `value` stands for it from now on.
    /// Both are resolved.
    pub fn replace(&mut self, var: VarId, value: Affine) -> Result<bool, Conflict> {
        self.narrow(var.into(), value.bounds(&self.variables))?;
        self.narrow(value, self.variables.bounds(var.into()))?;
        let value = self.resolve(value);
        let is_safe = value == value.var.into()
            || value.as_constant().is_some()
            || self.is_small(var) && self.is_small(value.var);
        let listed = self.variables.listed(var).map(|it| Vec::from_iter(it.take(MOST_TO_COPY + 1)));
        if !is_safe || listed.as_ref().is_some_and(|listed| listed.len() > MOST_TO_COPY) {
            return Ok(false);
        }
        if let Some(listed) = listed {
            let kept = listed.into_iter().filter_map(|own| value.solved_for(own)).collect();
            self.variables.keep_only(value.var, kept)?;
        }
        self.parents[var.index()] = value;
        Ok(true)
    }
}
