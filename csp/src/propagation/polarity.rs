//! Half reification: posts each node of a rule only in the polarity that the rule needs.
//!
//! A condition inside a disjunction need only be implied by its auxiliary variable, not equal to
//! it (Feydy, Somogyi and Stuckey, "Half reification and flattening", 2011). One that compares a
//! single variable is an atom and needs no auxiliary variable, nor does a function that is equated
//! with a variable.

use super::Engine;
use crate::model::{Comparison, Node, Rule, Structure, position_of};
use crate::store::{Atom, Conflict, Store, VarId, View};

pub(super) struct HalfReifier<'p> {
    /// In the order of their results.
    definitions: &'p [Node],
    is_posted: Vec<bool>,
    engine: &'p mut Engine,
    store: &'p mut Store,
}

/// The logical form of a node.
enum Form<'n> {
    /// The truth that is wanted of each argument.
    Clause(&'n [bool]),
    Comparison(&'n Comparison),
    Other,
}

fn form(node: &Node) -> Form<'_> {
    match (node.operator.as_clause(), node.operator.structure()) {
        (Some(wanted), _) => Form::Clause(wanted),
        (None, Structure::Comparison(comparison)) => Form::Comparison(comparison),
        _ => Form::Other,
    }
}

impl<'p> HalfReifier<'p> {
    pub fn new(definitions: &'p [Node], engine: &'p mut Engine, store: &'p mut Store) -> Self {
        Self { definitions, is_posted: vec![false; definitions.len()], engine, store }
    }

    pub fn post(mut self, rule: &Rule) -> Result<(), Conflict> {
        let (root, truth) = (rule.root(), rule.root().result.offset == 1);
        if root.result.var != VarId::ZERO && !matches!(form(root), Form::Other) {
            let mut truths = [false, true].into_iter().filter(|&it| rule.polarity[usize::from(it)]);
            return truths.try_for_each(|it| self.require(root, it, Atom::bit(root.result, it)));
        }
        if let (Form::Comparison(comparison), true) = (form(root), truth) {
            if self.posts_as_definition(comparison, root)? {
                return Ok(());
            }
            if rule.by_value {
                comparison.post_supports(&root.args, self.engine);
            }
        }
        self.require(root, truth, Atom::TRUE)
    }

    fn position(&self, var: VarId) -> Option<usize> {
        position_of(var, self.definitions)
    }

    fn definition(&self, var: VarId) -> Option<&'p Node> {
        self.position(var).map(|position| &self.definitions[position])
    }

    /// Posts `x = f(..)` with `x` as the result of `f`, if `equation` has that shape.
    fn posts_as_definition(
        &mut self,
        equation: &Comparison,
        root: &Node,
    ) -> Result<bool, Conflict> {
        let [View { var, .. }, result] = root.args[..] else { return Ok(false) };
        let (Some((sign, constant)), Some(node)) =
            (equation.solved_for_last(), self.definition(result.var))
        else {
            return Ok(false);
        };
        // A propagator may count on its result being none of its arguments.
        if node.args.iter().any(|arg| arg.var == var) {
            return Ok(false);
        }
        let (other, (min, max)) =
            (View { var, offset: sign * constant }, self.store.bounds(result));
        match (form(node), sign) {
            (Form::Other, 1) => {
                self.store.tighten_bounds(other, min, max)?;
                self.define(var)?;
                self.post_as(node, other)?;
            }
            (Form::Other, _) => return Ok(false),
            _ => {
                // The condition holds where `other` is `sign`, and fails where it is 0.
                self.store.tighten_bounds(other, sign.min(0), sign.max(0))?;
                self.define(var)?;
                let holds =
                    if sign > 0 { Atom::at_least(other, 1) } else { Atom::at_most(other, -1) };
                self.equate(node, holds)?;
                if let Some(atom) = node.as_atom().filter(|atom| self.position(atom.var).is_none())
                {
                    self.engine.weights().redirect(var, atom.var);
                }
            }
        }
        Ok(true)
    }

    /// Posts the definition of `var`, if it is an auxiliary variable.
    pub fn define(&mut self, var: VarId) -> Result<(), Conflict> {
        let Some(position) = self.position(var) else { return Ok(()) };
        if std::mem::replace(&mut self.is_posted[position], true) {
            return Ok(());
        }
        let node = &self.definitions[position];
        match form(node) {
            Form::Other => self.post_as(node, node.result),
            _ => self.equate(node, Atom::bit(node.result, true)),
        }
    }

    fn define_args(&mut self, node: &Node) -> Result<(), Conflict> {
        node.args.iter().try_for_each(|arg| self.define(arg.var))
    }

    fn post_as(&mut self, node: &Node, result: View) -> Result<(), Conflict> {
        // What is required is known at the root, so pruning starts there.
        node.operator.post(&Node { result, ..node.clone() }, self.engine, self.store)?;
        self.record(node, result, Atom::TRUE);
        self.define_args(node)
    }

    fn record(&mut self, node: &Node, result: View, condition: Atom) {
        if let Some(posted) = &mut self.engine.posted {
            posted.nodes.push((Node { result, ..node.clone() }, condition));
        }
    }

    fn equate(&mut self, node: &'p Node, atom: Atom) -> Result<(), Conflict> {
        self.require(node, true, atom)?;
        self.require(node, false, !atom)
    }

    /// Makes `node`, which is a relation, have this `truth` wherever `condition` holds.
    pub fn require(&mut self, node: &Node, truth: bool, condition: Atom) -> Result<(), Conflict> {
        if self.store.truth(condition) == Some(false) {
            return Ok(());
        }
        match form(node) {
            Form::Clause(wanted) if truth => self.require_any(&node.args, wanted, condition),
            Form::Clause(wanted) => {
                let mut parts = node.args.iter().zip(wanted);
                parts.try_for_each(|(&arg, &wanted)| self.require_bit(arg, !wanted, condition))
            }
            Form::Comparison(comparison) => {
                comparison.post_if(&node.args, truth, condition, self.engine, self.store)?;
                self.record(node, View::constant(truth.into()), condition);
                self.define_args(node)
            }
            // Only a root comes here, and its result is its truth.
            Form::Other => self.post_as(node, node.result),
        }
    }

    fn require_bit(&mut self, bit: View, truth: bool, condition: Atom) -> Result<(), Conflict> {
        match self.relation(bit) {
            Some(node) => self.require(node, truth, condition),
            None => {
                self.define(bit.var)?;
                self.engine.add_clause([!condition, Atom::bit(bit, truth)], self.store)
            }
        }
    }

    fn require_any(
        &mut self,
        args: &[View],
        wanted: &[bool],
        condition: Atom,
    ) -> Result<(), Conflict> {
        let (mut atoms, mut compounds) = (Vec::with_capacity(args.len() + 1), Vec::new());
        atoms.extend((self.store.truth(condition) != Some(true)).then_some(!condition));
        for (&arg, &truth) in args.iter().zip(wanted) {
            match self.relation(arg).map(|node| (node, node.as_atom())) {
                Some((node, Some(atom))) => {
                    self.define_args(node)?;
                    atoms.push(if truth { atom } else { !atom });
                }
                Some((node, None)) => compounds.push((node, truth)),
                None => {
                    self.define(arg.var)?;
                    atoms.push(Atom::bit(arg, truth));
                }
            }
        }
        if let (&[(node, truth)], 0 | 1) = (&compounds[..], atoms.len()) {
            return self.require(node, truth, atoms.first().map_or(Atom::TRUE, |&atom| !atom));
        }
        for (node, truth) in compounds {
            atoms.push(Atom::bit(node.result, truth));
            self.require(node, truth, Atom::bit(node.result, truth))?;
        }
        self.engine.add_clause(atoms, self.store)
    }

    /// The clause or comparison whose truth `bit` is.
    fn relation(&self, bit: View) -> Option<&'p Node> {
        self.definition(bit.var)
            .filter(|node| bit.offset == 0 && !matches!(form(node), Form::Other))
    }
}
