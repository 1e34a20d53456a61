//! Chooses the cheapest propagator that does all there is to do for a comparison.

use super::bounds::Bounded;
use super::nonzero::Nonzero;
use super::precedence::Precedence;
use super::shift::Shift;
use super::sum::Sum;
use super::supports::Supports;
use super::{Comparison, Linear, Test};
use crate::model::{Bounds, Node, Operator, Structure};
use crate::propagation::Network;
use crate::store::{Atom, Conflict, Store, Term, VarId};

impl Operator for Linear {
    fn evaluate(&self, args: &[i64]) -> i64 {
        self.constant + self.coefficients.iter().zip(args).map(|(a, x)| a * x).sum::<i64>()
    }

    fn bounds(&self, args: &[Bounds]) -> Bounds {
        let start = (self.constant.into(), self.constant.into());
        self.coefficients.iter().zip(args).fold(start, |(low, high), (&a, &(min, max))| {
            let ends = [min, max].map(|end| i128::from(a) * end);
            (low + ends[0].min(ends[1]), high + ends[0].max(ends[1]))
        })
    }

    fn post(&self, node: &Node, network: &mut Network, store: &mut Store) -> Result<(), Conflict> {
        let mut equation = Sum::new(self, &node.args, Atom::TRUE);
        equation.terms.push((-1, node.result.var));
        equation.constant -= node.result.offset;
        equation.post_is_zero(network, store);
        Ok(())
    }

    fn structure(&self) -> Structure<'_> {
        Structure::Sum(self)
    }
}

impl Sum {
    fn post_is_zero(self, network: &mut Network, store: &mut Store) {
        if let Some(sides) = self.as_difference() {
            return Shift::post(sides, self.condition, network);
        }
        if self.terms.len() <= 2 {
            Supports::post(self.clone(), network);
        }
        Bounded::<true>::post(self, network, store);
    }

    fn post_is_not_zero(self, network: &mut Network, store: &Store) {
        match self.as_difference() {
            Some(sides) if store.truth(self.condition) == Some(true) => {
                network.add_difference(&sides)
            }
            _ => Nonzero::post(self, network),
        }
    }

    fn post_is_at_most_zero(self, network: &mut Network, store: &mut Store) {
        match self.as_difference() {
            Some(sides) => Precedence::post(sides, self.condition, network),
            None => Bounded::<false>::post(self, network, store),
        }
    }
}

impl Comparison {
    /// The same statement as an atom, if it has one variable at most.
    pub fn as_atom(&self, args: &[Term]) -> Option<Atom> {
        let constant = self.sum.constant;
        // Coefficients have no common factor, so a lone one is 1 or -1.
        Some(match (&*self.sum.coefficients, self.test) {
            ([], Test::IsZero) => Atom::is(VarId::ZERO, constant),
            ([], Test::AtMostZero) => Atom::at_least(VarId::ZERO, constant),
            ([a], Test::IsZero) => Atom::is(args[0], -a * constant),
            ([1], Test::AtMostZero) => Atom::at_most(args[0], -constant),
            ([_], Test::AtMostZero) => Atom::at_least(args[0], constant),
            _ => return None,
        })
    }

    /// The `sign` and `constant` of `y = sign * x + constant`, if this says that of `x` and `y`.
    pub fn solved_for_last(&self) -> Option<(i64, i64)> {
        let (Test::IsZero, &[a, b]) = (self.test, &*self.sum.coefficients) else { return None };
        (a.abs() == b.abs()).then(|| (-a * b, -b * self.sum.constant))
    }

    /// Makes the comparison have this `truth` wherever `condition` holds.
    pub fn post_if(
        &self,
        args: &[Term],
        truth: bool,
        condition: Atom,
        network: &mut Network,
        store: &mut Store,
    ) -> Result<(), Conflict> {
        if let Some(atom) = self.as_atom(args) {
            return network.add_clause([!condition, if truth { atom } else { !atom }], store);
        }
        let sum = Sum::new(&self.sum, args, condition);
        match (self.test, truth) {
            (Test::IsZero, true) => sum.post_is_zero(network, store),
            (Test::IsZero, false) => sum.post_is_not_zero(network, store),
            (Test::AtMostZero, true) => sum.post_is_at_most_zero(network, store),
            (Test::AtMostZero, false) => sum.opposite().post_is_at_most_zero(network, store),
        }
        Ok(())
    }

    /// Has a required equation prune value by value too. One of two variables always does.
    pub fn post_supports(&self, args: &[Term], network: &mut Network) {
        if self.test == Test::IsZero && args.len() > 2 {
            Supports::post(Sum::new(&self.sum, args, Atom::TRUE), network);
        }
    }
}
