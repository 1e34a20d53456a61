//! Posts rules to the engine, at the chosen level of [`Pruning`].

use std::sync::Arc;

use super::polarity::HalfReifier;
use super::{ClauseDb, Engine, Halt, NotEquals, Queue, Revise, Subscribers, Weights};
use crate::Pruning;
use crate::budget::{Budget, Cost};
use crate::model::{Node, Rule, inputs, needed_by};
use crate::store::{Atom, Conflict, Reason, Store, VarId, View};

/// A longer all-different of expressions is not split into pairs.
const MOST_TO_PAIR: usize = 256;

impl Engine {
    pub fn new(store: &mut Store, pruning: Pruning) -> Self {
        Self {
            not_equals: NotEquals::new(pruning),
            clauses: ClauseDb::default(),
            bitwise: None,
            by_value: false,
            most_removals: u64::MAX,
            longest_run: u64::MAX,
            propagators: Vec::new(),
            scopes: Vec::new(),
            posted: None,
            listed: Vec::new(),
            listed_len: store.new_trailed(0),
            explanation_work: 0,
            atoms: Vec::new(),
            entailed: Vec::new(),
            entailed_len: store.new_trailed(0),
            subscribers: Vec::new(),
            queue: Queue::default(),
            weights: Weights::default(),
        }
    }

    /// Makes room for this many variables.
    pub fn grow(&mut self, variables: usize) {
        self.subscribers.resize_with(variables, Subscribers::default);
        self.not_equals.reserve(variables);
        self.weights.grow(variables);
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
        if self.bitwise.as_ref().is_some_and(|it| it.absorbs(self.weights.last_rule() as usize)) {
            return Ok(());
        }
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

    /// Adds a [logical](Rule::is_logical) rule, to hold only where `condition` does.
    pub fn post_if(
        &mut self,
        rule: &Rule,
        condition: Atom,
        store: &mut Store,
    ) -> Result<(), Conflict> {
        self.begin_rule(rule.nodes(), store);
        let (root, truth) = (rule.root(), rule.root().result.offset == 1);
        HalfReifier::new(rule.definitions(), self, store).require(root, truth, condition)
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

    fn list_scopes(&mut self) {
        self.scopes = vec![Vec::new(); self.propagators.len()];
        for (var, Subscribers { watches, .. }) in self.subscribers.iter().enumerate() {
            watches
                .iter()
                .for_each(|watch| self.scopes[watch.propagator as usize].push(VarId::new(var)));
        }
    }

    /// Propagates the not-equals of variables that had one value before their rules were posted,
    /// as no event will.
    pub fn start(&mut self, store: &mut Store, budget: &mut Budget) -> Result<(), Halt> {
        if store.is_learning() {
            self.list_scopes();
        }
        for var in (0..store.len()).map(VarId::new) {
            if store.is_instantiated(var) || store.is_learning() && store.is_fixed(var) {
                budget.spend(Cost::Low).map_err(Halt::Limit)?;
                self.propagate_not_equals(var, store)?;
            }
        }
        Ok(())
    }
}
