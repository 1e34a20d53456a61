//! Rewrites the root of a rule, and learns from it: bounds, equivalences and names.

use super::simplify::Simplified;
use super::{Affine, Key, Presolver, Root, Stop};
use crate::MAX_VALUE;
use crate::model::{Application, Comparison, Node, Structure, Test};
use crate::store::{Atom, Relation, VarId, View};

impl Presolver {
    pub(super) fn require(&mut self, root: &Node, by_value: bool) -> Result<(), Stop> {
        match self.simplify(root)? {
            // It prunes more than a duplicate would, and only as it stands.
            Simplified::Applied(relation) if by_value && relation.args.len() > 2 => {
                self.add_root(relation, root.result.offset == 1);
                Ok(())
            }
            simplified => self.require_simplified(simplified, root.result.offset == 1),
        }
    }

    pub(super) fn require_simplified(
        &mut self,
        simplified: Simplified,
        truth: bool,
    ) -> Result<(), Stop> {
        match simplified {
            Simplified::Value(literal) if self.definitions.is_auxiliary(literal.var) => {
                let unit = self.clause_as_given(&[literal]);
                self.add_root(unit, truth);
                Ok(())
            }
            Simplified::Value(literal) => {
                Ok(self.equivalences.narrow(literal, (truth.into(), truth.into()))?)
            }
            Simplified::Applied(relation) => self.require_relation(relation, truth),
            Simplified::Negated(relation) => self.require_relation(relation, !truth),
        }
    }

    fn require_relation(&mut self, relation: Application, truth: bool) -> Result<(), Stop> {
        if let Some((key, is_same)) = Key::of(&relation) {
            let value = Affine::constant((truth == is_same).into());
            if self.known.insert(key, value) == Some(value) {
                return Ok(());
            }
        }
        if let (None, Structure::Comparison(comparison)) =
            (relation.operator.as_clause(), relation.operator.structure())
        {
            let args = &relation.args[..];
            let is_absorbed = match comparison.as_atom(args) {
                Some(atom) => self.absorbs_atom(if truth { atom } else { !atom })?,
                None if truth && comparison.is_binary_equation() => {
                    self.absorbs_equation(comparison, args)?
                }
                None => self.absorbs_at_most_one(comparison, args, truth)?,
            };
            if is_absorbed {
                return Ok(());
            }
            // A sum that is only to differ from a value has no bounds to speak of.
            if comparison.test == Test::IsZero && !truth {
                self.add_root(relation, truth);
                return Ok(());
            }
        }
        let relation = self.with_partial_totals(relation)?;
        self.add_root(relation, truth);
        Ok(())
    }

    pub(super) fn add_root(&mut self, Application { operator, args }: Application, truth: bool) {
        let node = Node { operator, args, result: View::constant(truth.into()) };
        self.roots.push(Root { origin: self.origin, node });
    }

    /// Makes `atom` part of its variable's declaration, if it can be.
    fn absorbs_atom(&mut self, Atom { var, relation, value }: Atom) -> Result<bool, Stop> {
        let (min, max) = match relation {
            _ if self.definitions.is_auxiliary(var) => return Ok(false),
            Relation::Ne => return Ok(false),
            Relation::Eq => (value, value),
            Relation::Le => (-MAX_VALUE, value),
            Relation::Ge => (value, MAX_VALUE),
        };
        self.equivalences.narrow(var.into(), (min.into(), max.into()))?;
        Ok(true)
    }

    /// Has one side of `equation` stand for the other. Says whether clauses now link the two.
    fn absorbs_equation(&mut self, equation: &Comparison, args: &[View]) -> Result<bool, Stop> {
        let solved_for = |own: usize| {
            let (a, b) = (equation.sum.coefficients[own], equation.sum.coefficients[1 - own]);
            let (var, constant) = (args[1 - own].var, equation.sum.constant);
            (a.abs() == 1).then(|| Affine { scale: -a * b, var, offset: -a * constant })
        };
        // The later variable is most often the one that was introduced for the other.
        let Some((own, value)) = [1, 0].into_iter().find_map(|own| Some((own, solved_for(own)?)))
        else {
            return Ok(false);
        };
        let var = args[own].var;
        match [var, value.var].map(|var| self.definitions.is_auxiliary(var)) {
            [false, false] => {
                let literals = self.raising_literals(&equation.sum, args);
                let bounds = self.bounds(&equation.sum, args);
                self.equivalences.replace(var, value)?;
                if let (Some(&[a, b]), (-1, 1)) = (literals.as_deref(), bounds) {
                    for pair in [[a, b], [!a, !b]] {
                        let clause = self.clause_as_given(&pair);
                        self.add_root(clause, true);
                    }
                    return Ok(true);
                }
            }
            [true, false] => self.name(var, value, solved_for(1 - own))?,
            _ => {}
        }
        Ok(false)
    }

    /// Has `name` stand for later applications like that which defines `result`. The `inverse`
    /// gives the variable of `name` in terms of `result`.
    fn name(&mut self, result: VarId, name: Affine, inverse: Option<Affine>) -> Result<(), Stop> {
        let Some(node) = self.definitions.get(result) else { return Ok(()) };
        self.equivalences.narrow(name, self.equivalences.variables.bounds(result.into()))?;
        if !self.equivalences.is_small(name.var) || !self.equivalences.is_small(result) {
            return Ok(());
        }
        if let (Some(_), Some(inverse)) = (node.as_atom(), inverse) {
            self.atom_names.insert(name.var, inverse);
        }
        let application = Application { operator: node.operator.clone(), args: node.args.clone() };
        if let Some((key, is_same)) = Key::of(&application) {
            self.known.insert(key, name.with_truth(is_same));
        }
        Ok(())
    }
}
