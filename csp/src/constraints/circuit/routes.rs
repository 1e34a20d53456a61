//! Several tours that share a depot, also called a multiple circuit.

use super::graph::{Chain, Graph};
use crate::constraints::trailed_vec::TrailedVec;
use crate::model::{Call, Node, Notation, Operator, Parameter};
use crate::propagation::{Cost, Engine, Propagate, ReasonBuilder, Revise};
use crate::relaxation::Linearizer;
use crate::store::{Conflict, Events, Store, View};
use crate::{Constraint, Expr, all, global_cardinality};

const DEPOT: usize = 0;

/// The constraint that vehicles, which leave a depot and come back to it, visit each stop once.
///
/// The depot is node 0, and the stops are numbered from 1. Each vehicle has an item of `firsts`: the
/// node that it goes to from the depot, which is 0 if it stays there. Each stop, in order, has an
/// item of `successors`: the node that comes after it.
///
/// ```
/// use csp::{Model, routes};
///
/// let mut model = Model::new();
/// let firsts = ["van", "bike"].map(|name| model.int(name, 0..=2));
/// let successors = ["after 1", "after 2"].map(|name| model.int(name, 0..=2));
/// model.add(routes(firsts, successors));
/// assert_eq!(model.count()?, 2 + 2 * 2); // They take a stop each, or one takes both in some order.
/// # Ok::<(), csp::Error>(())
/// ```
#[doc(alias = "multiple_circuit")]
pub fn routes(
    firsts: impl IntoIterator<Item = impl Into<Expr>>,
    successors: impl IntoIterator<Item = impl Into<Expr>>,
) -> Constraint {
    let mut args = Expr::trees(firsts);
    let vehicles = args.len();
    args.extend(Expr::trees(successors));
    let notation = move || Notation::new("routes", [Parameter::List(vehicles), Parameter::Rest]);
    Call::decomposed(notation(), args, move |args| {
        let tours = Constraint::new(Call::of(notation(), Routes { vehicles }, args.trees.to_vec()));
        let stops = (1..=(args.trees.len() - vehicles) as i64).map(|stop| (stop, 1));
        let arrivals = stops.chain([(DEPOT as i64, vehicles as i64)]);
        all([tours, global_cardinality(args.trees.iter().cloned().map(Expr::<i64>::new), arrivals)])
    })
}

/// Its arguments are each vehicle's first node, and then the successor of each stop.
#[derive(Clone)]
struct Routes {
    vehicles: usize,
}

impl Operator for Routes {
    fn evaluate(&self, args: &[i64]) -> i64 {
        let (firsts, successors) = args.split_at(self.vehicles);
        let mut unvisited: Vec<_> = successors.iter().copied().map(Some).collect();
        let mut visit = |stop: i64| unvisited.get_mut(usize::try_from(stop - 1).ok()?)?.take();
        let all_return = firsts.iter().all(|&first| {
            std::iter::successors(Some(first), |&node| visit(node)).last() == Some(DEPOT as i64)
        });
        (all_return && unvisited.iter().all(Option::is_none)).into()
    }

    fn relax(&self, node: &Node, rows: &mut Linearizer) {
        if rows.may_list(node) {
            let nodes = std::iter::repeat_n(DEPOT, self.vehicles).chain(1..);
            rows.forbid_subtours(nodes.zip(node.args.iter().copied()).collect(), true);
        }
    }

    fn post(&self, node: &Node, engine: &mut Engine, store: &mut Store) -> Result<(), Conflict> {
        let (firsts, successors) = node.args.split_at(self.vehicles);
        // The graph has only the way back, so the depot leads nowhere.
        let graph = Graph::new([&[View::constant(DEPOT as i64)], successors].concat().into());
        if store.value(node.result) == Some(1) {
            let last = successors.len() as i64;
            firsts.iter().try_for_each(|&first| store.tighten_bounds(first, 0, last))?;
            graph.keep_to_nodes(store)?;
            Revise::post_check(node, engine);
        } else {
            Revise::post_default(node, engine);
        }
        engine.add_half_reified(
            node,
            NoSubtour { graph, rules: TrailedVec::new(store) },
            Events::DOMAIN,
        );
        Ok(())
    }
}

/// The rule behind a pruning or a conflict.
#[derive(Clone, Copy)]
enum RouteRule {
    /// A stop's successor is another node.
    Range,
    /// The chain may not close.
    Prevent(Chain),
    /// This stop has no path to the depot.
    Stranded(usize),
}

struct NoSubtour {
    graph: Graph,
    rules: TrailedVec<RouteRule>,
}

impl NoSubtour {
    fn find_stranded(&mut self, store: &Store) -> Option<usize> {
        if !self.graph.is_search_due(store) {
            return None;
        }
        self.graph.search_backward(DEPOT, store);
        let stranded = self.graph.is_reached.iter().position(|&is_reached| !is_reached);
        self.graph.record(stranded.is_some(), store);
        stranded
    }
}

impl Propagate for NoSubtour {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        self.rules.push_reason_data(RouteRule::Range, store);
        self.graph.keep_to_nodes(store)?;
        (1..self.graph.len()).try_for_each(|stop| store.apply(!self.graph.arc(stop, stop)))?;
        if let Some(stop) = self.graph.find_chains(store).or_else(|| self.find_stranded(store)) {
            self.rules.push_reason_data(RouteRule::Stranded(stop), store);
            return Err(Conflict);
        }
        for &chain in &self.graph.chains {
            let closing = self.graph.arc(chain.last, chain.first);
            if store.truth(closing) != Some(false) {
                self.rules.push_reason_data(RouteRule::Prevent(chain), store);
                store.apply(!closing)?;
            }
        }
        Ok(())
    }

    fn explain(&mut self, reason: &mut ReasonBuilder) {
        match self.rules[reason.data as usize] {
            RouteRule::Range => {}
            RouteRule::Prevent(chain) => self.graph.explain_chain(chain, reason),
            RouteRule::Stranded(stop) => self.graph.explain_closed(stop, reason),
        }
    }

    fn cost(&self) -> Cost {
        if self.graph.len() < 100 { Cost::Medium } else { Cost::High }
    }
}
