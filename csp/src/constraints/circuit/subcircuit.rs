//! One tour through some of the nodes. Its rules are those of a circuit, but each needs an *evidence
//! node*, which is known to be on the tour (Francis and Stuckey, 2014).

use super::graph::{Chain, Graph};
use crate::constraints::trailed_vec::TrailedVec;
use crate::model::{Call, Node, Notation, Operator};
use crate::propagation::{Cost, Engine, Propagate, ReasonBuilder, Revise};
use crate::relaxation::Linearizer;
use crate::store::{Conflict, Events, Store};
use crate::{Constraint, Expr, all, all_different};

/// The constraint that the nodes which are not their own successors make one tour, if there are any.
///
/// Nodes are numbered from 0.
///
/// ```
/// use csp::{Model, subcircuit};
///
/// let mut model = Model::new();
/// let next: Vec<_> = (0..3).map(|town| model.int(format!("after {town}"), 0..3)).collect();
/// model.add(subcircuit(&next));
/// assert_eq!(model.count()?, 1 + 3 + 2); // No towns, two of them, or all three.
/// # Ok::<(), csp::Error>(())
/// ```
pub fn subcircuit(successors: impl IntoIterator<Item = impl Into<Expr>>) -> Constraint {
    let notation = || Notation::list("subcircuit");
    Call::decomposed(notation(), Expr::trees(successors), move |args| {
        let tour = Constraint::new(Call::of(notation(), Subcircuit, args.trees.to_vec()));
        all([tour, all_different::<i64>(args.trees.iter().cloned().map(Expr::<i64>::new))])
    })
}

/// Its arguments are the successors.
#[derive(Clone)]
struct Subcircuit;

impl Operator for Subcircuit {
    fn evaluate(&self, args: &[i64]) -> i64 {
        let mut visited = (0..).zip(args).filter(|(node, next)| node != *next);
        let Some((start, _)) = visited.next() else { return 1 };
        let (len, next) =
            (1 + visited.count(), |&node: &i64| args.get(usize::try_from(node).ok()?).copied());
        let mut walk = std::iter::successors(next(&start), next).take(len);
        (walk.position(|node| node == start) == Some(len - 1)).into()
    }

    fn relax(&self, node: &Node, rows: &mut Linearizer) {
        if rows.may_list(node) {
            rows.forbid_subtours(node.args.iter().copied().enumerate().collect(), false);
        }
    }

    fn post(&self, node: &Node, engine: &mut Engine, store: &mut Store) -> Result<(), Conflict> {
        let graph = Graph::new(node.args.clone());
        if store.value(node.result) == Some(1) {
            graph.keep_to_nodes(store)?;
            Revise::post_check(node, engine);
        } else {
            Revise::post_default(node, engine);
        }
        engine.add_half_reified(
            node,
            OneTour { graph, rules: TrailedVec::new(store) },
            Events::DOMAIN,
        );
        Ok(())
    }
}

/// The rule behind a pruning. The last number is the evidence node.
#[derive(Clone, Copy)]
enum TourRule {
    /// A successor is a node.
    Range,
    /// The chain may not close, as the evidence node is not on it.
    Prevent(Chain, usize),
    /// The tour lies either among the nodes that this one can reach, or outside them.
    Closed(usize, usize),
}

struct OneTour {
    graph: Graph,
    rules: TrailedVec<TourRule>,
}

impl OneTour {
    /// Leaves out the nodes that are not `kept`, and says whether any might have been in.
    fn leave_out(
        &mut self,
        kept: impl Fn(&Graph, usize) -> bool,
        rule: impl Fn(usize) -> TourRule,
        store: &mut Store,
    ) -> Result<bool, Conflict> {
        let mut has_pruned = false;
        for node in (0..self.graph.len()).filter(|&node| !kept(&self.graph, node)) {
            let self_loop = self.graph.arc(node, node);
            if store.truth(self_loop) != Some(true) {
                has_pruned = true;
                self.rules.push_reason_data(rule(node), store);
                store.apply(self_loop)?;
            }
        }
        Ok(has_pruned)
    }

    /// Leaves out the nodes that have no path from `root`, or none to it.
    fn connect(&mut self, root: usize, store: &mut Store) -> Result<bool, Conflict> {
        let is_reached = |graph: &Graph, node: usize| graph.is_reached[node];
        self.graph.search_forward(root, store);
        let has_pruned = self.leave_out(is_reached, |_| TourRule::Closed(root, root), store)?;
        self.graph.search_backward(root, store);
        Ok(self.leave_out(is_reached, |node| TourRule::Closed(node, root), store)? || has_pruned)
    }
}

impl Propagate for OneTour {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        self.rules.push_reason_data(TourRule::Range, store);
        self.graph.keep_to_nodes(store)?;
        if let Some(cycle) = self.graph.find_chains(store) {
            let is_on_it = |graph: &Graph, node: usize| graph.heads[node] == Some(cycle);
            return self.leave_out(is_on_it, |_| TourRule::Closed(cycle, cycle), store).map(drop);
        }
        let Self { graph, rules } = self;
        let mut on_tour =
            (0..graph.len()).filter(|&it| store.truth(graph.arc(it, it)) == Some(false));
        let Some(root) = on_tour.next() else { return Ok(()) };
        let elsewhere = on_tour.find(|&node| graph.heads[node] != graph.heads[root]);
        for &chain in &graph.chains {
            let evidence =
                if graph.heads[root] == Some(chain.first) { elsewhere } else { Some(root) };
            let closing = graph.arc(chain.last, chain.first);
            if let Some(evidence) = evidence.filter(|_| store.truth(closing) != Some(false)) {
                rules.push_reason_data(TourRule::Prevent(chain, evidence), store);
                store.apply(!closing)?;
            }
        }
        if !self.graph.is_search_due(store) {
            return Ok(());
        }
        let outcome = self.connect(root, store);
        self.graph.record(outcome != Ok(false), store);
        outcome.map(drop)
    }

    fn explain(&mut self, reason: &mut ReasonBuilder) {
        let evidence = match self.rules[reason.data as usize] {
            TourRule::Range => return,
            TourRule::Prevent(chain, evidence) => {
                self.graph.explain_chain(chain, reason);
                evidence
            }
            TourRule::Closed(source, evidence) => {
                self.graph.explain_closed(source, reason);
                evidence
            }
        };
        reason.add(!self.graph.arc(evidence, evidence));
    }

    fn cost(&self) -> Cost {
        if self.graph.len() < 100 { Cost::Medium } else { Cost::High }
    }
}
