//! Chooses the cheapest propagator for each linear constraint.

use super::bounds::LinearBounds;
use super::domain::LinearDomain;
use super::equal::Equal;
use super::not_equal::LinearNotEqual;
use super::precedence::Precedence;
use super::sum::Sum;
use crate::model::{Bounds, Comparison, Linear, Node, Operator, Structure, Test};
use crate::propagation::Engine;
use crate::relaxation::Linearizer;
use crate::store::{Atom, Conflict, Store, VarId, View};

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

    fn relax(&self, node: &Node, rows: &mut Linearizer) {
        let terms = self.coefficients.iter().copied().zip(node.args.iter().copied());
        rows.equal(terms.chain([(-1, node.result)]), -self.constant);
    }

    fn post(&self, node: &Node, engine: &mut Engine, store: &mut Store) -> Result<(), Conflict> {
        let mut equation = Sum::new(self, &node.args, Atom::TRUE);
        equation.terms.push((-1, node.result.var));
        equation.constant -= node.result.offset;
        equation.post_is_zero(engine, store);
        Ok(())
    }

    fn structure(&self) -> Structure<'_> {
        Structure::Sum(self)
    }
}

impl Operator for Comparison {
    fn evaluate(&self, args: &[i64]) -> i64 {
        (self.distance(self.sum.evaluate(args), 1) == 0).into()
    }

    fn relax(&self, node: &Node, rows: &mut Linearizer) {
        let terms = self.sum.coefficients.iter().copied().zip(node.args.iter().copied());
        match (self.test, node.result.offset == 1) {
            // A comparison of one variable is posted as a clause.
            _ if node.args.len() < 2 => {}
            (Test::IsZero, true) => rows.equal(terms, -self.sum.constant),
            (Test::IsZero, false) => relax_not_zero(&self.sum, node, rows),
            (Test::AtMostZero, true) => rows.at_most(terms, -self.sum.constant),
            (Test::AtMostZero, false) => rows.at_least(terms, 1 - self.sum.constant),
        }
    }

    fn structure(&self) -> Structure<'_> {
        Structure::Comparison(self)
    }
}

/// Two variables of two values each cannot have a pair of values that makes `sum` zero.
fn relax_not_zero(sum: &Linear, node: &Node, rows: &mut Linearizer) {
    let store = rows.store;
    let [x, y] = node.args[..] else { return };
    if store.size(x) <= 2 && store.size(y) <= 2 {
        let pairs = store.values(x).flat_map(|a| store.values(y).map(move |b| [a, b]));
        for [a, b] in pairs.filter(|pair| sum.evaluate(pair) == 0) {
            rows.at_most([(1, Atom::is(x, a)), (1, Atom::is(y, b))], 1);
        }
    }
}

impl Sum {
    fn post_is_zero(self, engine: &mut Engine, store: &mut Store) {
        if let Some(sides) = self.as_difference() {
            return Equal::post(sides, self.condition, engine);
        }
        if self.terms.len() <= 2 {
            LinearDomain::post(self.clone(), engine);
        }
        LinearBounds::<true>::post(self, engine, store);
    }

    fn post_is_not_zero(self, engine: &mut Engine, store: &Store) {
        match self.as_difference() {
            Some(sides) if store.truth(self.condition) == Some(true) => {
                engine.add_not_equal(&sides)
            }
            _ => LinearNotEqual::post(self, engine),
        }
    }

    fn post_is_at_most_zero(self, engine: &mut Engine, store: &mut Store) {
        match self.as_difference() {
            Some(sides) => Precedence::post(sides, self.condition, engine),
            None => LinearBounds::<false>::post(self, engine, store),
        }
    }
}

impl Comparison {
    /// The same statement as an atom, if it has one variable at most.
    pub fn as_atom(&self, args: &[View]) -> Option<Atom> {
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
        args: &[View],
        truth: bool,
        condition: Atom,
        engine: &mut Engine,
        store: &mut Store,
    ) -> Result<(), Conflict> {
        if let Some(atom) = self.as_atom(args) {
            return engine.add_clause([!condition, if truth { atom } else { !atom }], store);
        }
        let sum = Sum::new(&self.sum, args, condition);
        match (self.test, truth) {
            (Test::IsZero, true) => sum.post_is_zero(engine, store),
            (Test::IsZero, false) => sum.post_is_not_zero(engine, store),
            (Test::AtMostZero, true) => sum.post_is_at_most_zero(engine, store),
            (Test::AtMostZero, false) => sum.opposite().post_is_at_most_zero(engine, store),
        }
        Ok(())
    }

    /// Has a required equation prune value by value too. One of two variables always does.
    pub fn post_supports(&self, args: &[View], engine: &mut Engine) {
        if self.test == Test::IsZero && args.len() > 2 {
            LinearDomain::post(Sum::new(&self.sum, args, Atom::TRUE), engine);
        }
    }
}
