//! Posts rules to the engine, at the chosen level of [`Pruning`].

use std::sync::Arc;

use super::polarity::HalfReifier;
use super::{ClauseDb, ClauseMeta, Engine, Halt, NotEquals, Queue, Revise, Subscribers, Weights};
use crate::Pruning;
use crate::budget::Budget;
use crate::model::{Node, Rule, inputs, needed_by};
use crate::store::{Atom, Conflict, Reason, Store, VarId, View};

/// A longer all-different of expressions is not split into pairs.
const MOST_TO_PAIR: usize = 256;

impl Engine {
    pub fn new(store: &mut Store, pruning: Pruning) -> Self {
        let variables = store.len();
        Self {
            not_equals: NotEquals::new(pruning),
            clauses: ClauseDb::default(),
            by_value: false,
            most_removals: u64::MAX,
            longest_run: u64::MAX,
            propagators: Vec::new(),
            scopes: Vec::new(),
            explanation_work: 0,
            atoms: Vec::new(),
            entailed: Vec::new(),
            entailed_len: store.new_trailed(0),
            subscribers: vec![Subscribers::default(); variables],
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
            return HalfReifier::new(rule.definitions(), self, store).post(rule);
        }
        match rule.root().distinct_views() {
            Some(views) if rule.definitions().is_empty() => self.add_not_equal(&views),
            Some(views) if (3..=MOST_TO_PAIR).contains(&views.len()) => {
                for (index, &later) in views.iter().enumerate() {
                    for &earlier in &views[..index] {
                        let pair = Node { args: Arc::new([earlier, later]), ..rule.root().clone() };
                        Revise::post_textbook(&needed_by(pair, rule.definitions()), pruning, self);
                    }
                }
            }
            _ => Revise::post_textbook(rule.nodes(), pruning, self),
        }
        Ok(())
    }

    /// Adds the `definitions` of `view`, as one rule.
    pub fn post_objective(
        &mut self,
        view: View,
        definitions: &[Node],
        store: &mut Store,
    ) -> Result<(), Conflict> {
        self.begin_rule(definitions, store);
        HalfReifier::new(definitions, self, store).define(view.var)
    }

    fn begin_rule(&mut self, nodes: &[Node], store: &mut Store) {
        self.weights.add_rule(inputs(nodes));
        store.set_reason(Reason::Rule(self.weights.last_rule()));
    }

    /// Requires one of `atoms` to hold, as part of the rule being posted.
    pub fn add_clause(
        &mut self,
        atoms: impl IntoIterator<Item = Atom>,
        store: &mut Store,
    ) -> Result<(), Conflict> {
        self.add_clause_of(Some(self.weights.last_rule()), atoms, store)
    }

    /// Adds the permanent clause of `atoms`, at decision level 0.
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
            [only] => store.apply_unchecked(store.fact_of(only).atom),
            _ if literals.windows(2).any(|pair| pair[0] == !pair[1]) => {}
            _ => _ = self.clauses.add(&literals, rule, ClauseMeta::PERMANENT),
        }
        Ok(())
    }

    fn list_scopes(&mut self) {
        self.scopes = vec![Vec::new(); self.propagators.len()];
        for (var, Subscribers { watches, .. }) in self.subscribers.iter().enumerate() {
            watches
                .iter()
                .for_each(|watch| self.scopes[watch.propagator as usize].push(VarId::new(var)));
        }
    }

    /// Propagates the not-equals of variables declared with one value, as no event will.
    pub fn start(&mut self, store: &mut Store, budget: &mut Budget) -> Result<(), Halt> {
        if store.is_learning() {
            self.list_scopes();
        }
        for var in (0..store.len()).map(VarId::new) {
            if store.is_instantiated(var) {
                self.propagate_not_equals(var, store, budget)?;
            }
        }
        Ok(())
    }
}
