//! Finds the sums that say that at most one of some atoms holds, which the engine propagates
//! without their auxiliary variables.

use super::{Presolver, Stop};
use crate::model::{Application, Comparison, Node, Operator, Test};
use crate::propagation::Engine;
use crate::store::{Atom, Conflict, Store, View};

/// Its arguments are the atoms' variables. It is only ever required to hold.
struct AtMostOne(Vec<Atom>);

impl Operator for AtMostOne {
    fn evaluate(&self, args: &[i64]) -> i64 {
        (self.0.iter().zip(args).filter(|&(atom, &arg)| atom.allows(arg)).count() <= 1).into()
    }

    fn post(&self, _: &Node, engine: &mut Engine, store: &mut Store) -> Result<(), Conflict> {
        engine.add_at_most_one(self.0.iter().copied(), store)
    }
}

impl Presolver {
    /// Rewrites a comparison that says that at most one, or exactly one, of some literals holds.
    pub(super) fn absorbs_at_most_one(
        &mut self,
        Comparison { sum, test }: &Comparison,
        args: &[View],
        truth: bool,
    ) -> Result<bool, Stop> {
        let Some(raising) = self.raising_literals(sum, args) else { return Ok(false) };
        let (low, high) = self.bounds(sum, args);
        // How far the sum may rise from its least, or else fall from its greatest.
        let (slack, rises) = match (test, truth) {
            (Test::AtMostZero, true) => (-low, true),
            (Test::AtMostZero, false) => (high - 1, false),
            (Test::IsZero, true) => (high.min(-low), -low < high),
            (Test::IsZero, false) => return Ok(false),
        };
        let is_exact = *test == Test::IsZero;
        let takes_most =
            |step: i128| step == slack || !is_exact && (slack / 2 + 1..slack).contains(&step);
        if !sum.terms(args).all(|(a, _)| takes_most(a.abs())) {
            return Ok(false);
        }
        let literals = Vec::from_iter(raising.iter().map(|literal| literal.with_truth(rises)));
        let atoms = literals.iter().map(|&literal| {
            let (bit, truth) = self.unnamed(literal).as_bit();
            let atom = self.definitions.get(bit.var).and_then(Node::as_atom);
            atom.map_or(Atom::bit(bit, truth), |atom| if truth { atom } else { !atom })
        });
        let atoms: Vec<Atom> = atoms.collect();
        let args = Vec::from_iter(atoms.iter().map(|atom| View::from(atom.var)));
        self.add_root(Application::new(AtMostOne(atoms), args), true);
        if is_exact {
            let some = self.clause(literals);
            self.require_simplified(some, true)?;
        }
        Ok(true)
    }
}
