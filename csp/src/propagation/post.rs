//! Builds the network that gives rules the chosen level of pruning.

use std::sync::Arc;

use super::polarity::Poster;
use super::{Clauses, Differences, Halt, Listeners, Merit, Network, Queue, Revise, Weights};
use crate::Pruning;
use crate::budget::Budget;
use crate::model::{Node, Rule, inputs, needed_by};
use crate::store::{Atom, Cause, Conflict, Store, Term, VarId};

/// A longer all-different of expressions is not split into pairs.
const MOST_TO_PAIR: usize = 256;

impl Network {
    pub fn new(store: &mut Store, pruning: Pruning) -> Self {
        let variables = store.len();
        Self {
            differences: Differences::new(variables, pruning),
            clauses: Clauses::default(),
            by_value: false,
            propagators: Vec::new(),
            scopes: Vec::new(),
            facts_given: 0,
            atoms: Vec::new(),
            retired: Vec::new(),
            still_retired: store.new_counter(0),
            listeners: vec![Listeners::default(); variables],
            queue: Queue::default(),
            weights: Weights::new(variables),
        }
    }

    /// Adds a rule. A conflict means that it cannot hold.
    pub fn post(
        &mut self,
        rule: &Rule,
        pruning: Pruning,
        store: &mut Store,
    ) -> Result<(), Conflict> {
        self.begin_rule(rule.nodes(), store);
        self.by_value = rule.by_value;
        if pruning == Pruning::Full {
            return Poster::new(rule.definitions(), self, store).post(rule);
        }
        match rule.root().distinct_terms() {
            Some(terms) if rule.definitions().is_empty() => self.add_difference(&terms),
            Some(terms) if (3..=MOST_TO_PAIR).contains(&terms.len()) => {
                for (index, &later) in terms.iter().enumerate() {
                    for &earlier in &terms[..index] {
                        let pair = Node { args: Arc::new([earlier, later]), ..rule.root().clone() };
                        Revise::post_textbook(&needed_by(pair, rule.definitions()), pruning, self);
                    }
                }
            }
            _ => Revise::post_textbook(rule.nodes(), pruning, self),
        }
        Ok(())
    }

    /// Adds the `definitions` of `term`, as one rule.
    pub fn post_term(
        &mut self,
        term: Term,
        definitions: &[Node],
        store: &mut Store,
    ) -> Result<(), Conflict> {
        self.begin_rule(definitions, store);
        Poster::new(definitions, self, store).define(term.var)
    }

    fn begin_rule(&mut self, nodes: &[Node], store: &mut Store) {
        self.weights.add_rule(inputs(nodes));
        store.blame(Cause::Rule(self.weights.last_rule()));
    }

    /// Requires one of `atoms` to hold, as part of the rule being posted.
    pub fn add_clause(
        &mut self,
        atoms: impl IntoIterator<Item = Atom>,
        store: &mut Store,
    ) -> Result<(), Conflict> {
        self.add_clause_of(Some(self.weights.last_rule()), atoms, store)
    }

    /// Requires one of `atoms` to hold, for good. No level may be open.
    pub fn add_clause_of(
        &mut self,
        rule: Option<u32>,
        atoms: impl IntoIterator<Item = Atom>,
        store: &mut Store,
    ) -> Result<(), Conflict> {
        self.atoms.clear();
        for atom in atoms {
            match store.truth(atom) {
                Some(true) => return Ok(()),
                Some(false) => {}
                None => self.atoms.push(atom),
            }
        }
        if let [only] = self.atoms[..] {
            return store.apply(only);
        }
        let mut literals: Vec<_> = self.atoms.iter().map(|&atom| store.literal(atom)).collect();
        literals.sort_unstable();
        literals.dedup();
        match literals[..] {
            [] => return Err(Conflict),
            [only] => store.impose(store.meaning(only).atom),
            _ if literals.windows(2).any(|pair| pair[0] == !pair[1]) => {}
            _ => _ = self.clauses.add(&literals, rule, Merit::PERMANENT),
        }
        Ok(())
    }

    fn list_scopes(&mut self) {
        self.scopes = vec![Vec::new(); self.propagators.len()];
        for (var, Listeners { watches, .. }) in self.listeners.iter().enumerate() {
            watches
                .iter()
                .for_each(|watch| self.scopes[watch.propagator as usize].push(VarId::new(var)));
        }
    }

    /// Announces the variables that were declared with one value, as no change will.
    pub fn start(&mut self, store: &mut Store, budget: &mut Budget) -> Result<(), Halt> {
        if store.is_learning() {
            self.list_scopes();
        }
        for var in (0..store.len()).map(VarId::new) {
            if store.is_placed(var) {
                self.strike(var, store, budget)?;
            }
        }
        Ok(())
    }
}
