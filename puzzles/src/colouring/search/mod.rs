//! Closes the gap between the clique bound and a greedy colouring, to find the chromatic number.
//!
//! Each step asks whether `k` colours are enough. Reductions shrink the graph and split it into
//! components. On each, local search (Kempe chains, then tabu) and the engine take turns, for
//! longer each round: local search finds colourings sooner, and only the engine can refute `k`.

mod budget;
mod clique;
mod cover;
mod graph;
mod greedy;
mod kempe;
mod model;
mod reduce;
mod tabu;

use budget::{Budget, heuristic_steps};
use csp::{Deadline, Limit, Stats};
pub(super) use graph::Graph;
use graph::{Colour, UNCOLOURED, Vertex};

use super::options::{Options, Status};
use crate::random::Random;

/// The engine's nodes in the first round, and how many times longer each round is than the last.
const FIRST_ROUND: u64 = 1000;
const GROWTH: u64 = 4;
/// Shorter rounds keep to one thread, so that an easy graph always gets the same colouring.
const SHARED_ROUND: u64 = 16_000;

/// Set cover gets one try, with this many nodes.
const COVER_NODES: u64 = 256_000;

/// The round after which that is. It seldom pays on a sparse graph, so there it waits until the
/// rounds are as long as it is.
fn cover_round(graph: &Graph) -> u64 {
    let is_dense = graph.size() as u64 >= (graph.len() as u64).pow(2) * 2 / 5;
    if is_dense { COVER_NODES / GROWTH.pow(2) } else { COVER_NODES }
}

/// The number of colours in a colouring that leaves none out.
fn count(colours: &[Colour]) -> usize {
    colours.iter().max().map_or(0, |&most| most as usize + 1)
}

/// The steps of local search that take about half as long as `nodes` of the engine's.
fn steps_to_match(nodes: u64, graph: &Graph) -> u64 {
    nodes.saturating_mul((2 * graph.len().min(1000) + graph.size() / 64) as u64)
}

/// Whether some number of colours is enough.
enum Colourability {
    Colourable(Vec<Colour>),
    Uncolourable,
    Unknown(Limit),
}

/// The best colouring and the lower bound so far.
pub(super) struct ChromaticSearch<'o> {
    options: &'o Options,
    deadline: Deadline,
    random: Random,
    pub best: Vec<Colour>,
    pub clique: Vec<Vertex>,
    pub lower_bound: usize,
    pub limit_reached: Option<Limit>,
    pub stats: Stats,
}

impl<'o> ChromaticSearch<'o> {
    pub fn new(options: &'o Options) -> Self {
        Self {
            options,
            deadline: options.deadline.clone().unwrap_or_default().within(options.time_limit),
            random: Random::new(options.seed, 0),
            best: Vec::new(),
            clique: Vec::new(),
            lower_bound: 0,
            limit_reached: None,
            stats: Stats::default(),
        }
    }

    pub fn run(&mut self, graph: &Graph) -> Status {
        self.bound(graph);
        let mut nodes = FIRST_ROUND;
        loop {
            let upper = count(&self.best);
            let (k, unfinished) = match self.options.colours {
                Some(k) if k >= upper => return Status::Coloured,
                Some(k) if k < self.lower_bound => return Status::Impossible,
                Some(k) => (k, Status::Unknown),
                None if upper == self.lower_bound => return Status::Optimal,
                None => (upper - 1, Status::Coloured),
            };
            let Err(limit) = self.step(graph, k, nodes) else { continue };
            if limit != Limit::Nodes
                || self.options.engine.is_some()
                || self.nodes_left() == Some(0)
            {
                self.limit_reached = Some(limit);
                return unfinished;
            }
            if nodes == cover_round(graph) {
                self.try_cover(graph);
            }
            // Fewer colours leave fewer choices, so the question can be easier at the lower bound.
            while self.lower_bound < k.min(count(&self.best))
                && self.step(graph, self.lower_bound, nodes / GROWTH).is_ok()
            {}
            nodes = nodes.saturating_mul(GROWTH);
        }
    }

    /// Finds the clique bound and a greedy colouring. There is one however little time is left.
    fn bound(&mut self, graph: &Graph) {
        let order = graph.smallest_last();
        self.best = vec![UNCOLOURED; graph.len()];
        greedy::first_fit(graph, order.iter().copied(), &mut self.best);
        let enough = count(&self.best);
        self.clique = clique::largest(
            graph,
            &order,
            enough,
            Budget::new(heuristic_steps(graph), &self.deadline),
        );
        self.clique.sort_unstable();
        self.lower_bound = self.clique.len();
        if enough > self.options.colours.unwrap_or(self.lower_bound)
            && let Some(colours) = greedy::dsatur(graph, &mut Budget::new(u64::MAX, &self.deadline))
        {
            if count(&colours) < enough {
                self.best = colours;
            }
            // DSATUR would have found a colouring with two.
            self.lower_bound = self.lower_bound.max(count(&self.best).min(3));
        }
    }

    /// Moves one of the bounds to `k`, or names the limit that kept it from doing so.
    fn step(&mut self, graph: &Graph, k: usize, nodes: u64) -> Result<(), Limit> {
        self.check_time()?;
        let reduction =
            reduce::reduce(graph, k, Budget::new(heuristic_steps(graph), &self.deadline));
        let (mut colours, mut open) = (vec![UNCOLOURED; graph.len()], None);
        for component in &reduction.components {
            self.check_time()?;
            let start = component.iter().map(|&vertex| self.best[vertex]).collect();
            match self.decide(&graph.induced(component), start, k, nodes) {
                Colourability::Colourable(found) => {
                    component.iter().zip(found).for_each(|(&v, c)| colours[v] = c)
                }
                Colourability::Uncolourable => {
                    self.lower_bound = k + 1;
                    return Ok(());
                }
                // A later component may yet settle the question.
                Colourability::Unknown(limit) => open = Some(limit),
            }
        }
        if let Some(limit) = open {
            return Err(limit);
        }
        greedy::first_fit(graph, reduction.set_aside.into_iter().rev(), &mut colours);
        self.accept(graph, &colours);
        Ok(())
    }

    fn accept(&mut self, graph: &Graph, colours: &[Colour]) {
        // First-fit by colour classes needs no more colours, and leaves none out.
        let mut order: Vec<_> = graph.vertices().collect();
        order.sort_by_key(|&vertex| colours[vertex]);
        self.best.fill(UNCOLOURED);
        greedy::first_fit(graph, order.into_iter(), &mut self.best);
    }

    fn try_cover(&mut self, graph: &Graph) {
        let engine = self.engine_options(COVER_NODES).deadline(&self.deadline);
        let budget = Budget::new(heuristic_steps(graph), &self.deadline);
        if let Some(cover) = cover::solve(graph, count(&self.best), budget, engine) {
            self.lower_bound = self.lower_bound.max(cover.lower_bound);
            self.stats += cover.stats;
            cover.colouring.inspect(|colours| self.accept(graph, colours));
        }
    }

    fn nodes_left(&self) -> Option<u64> {
        self.options.node_limit.map(|limit| limit.saturating_sub(self.stats.nodes))
    }

    fn check_time(&self) -> Result<(), Limit> {
        self.deadline.limit_reached().map_or(Ok(()), Err)
    }

    /// Whether `k` colours are enough for a `component`, which `start` colours with more.
    fn decide(
        &mut self,
        component: &Graph,
        start: Vec<Colour>,
        k: usize,
        nodes: u64,
    ) -> Colourability {
        if count(&start) <= k {
            return Colourability::Colourable(start);
        }
        let order = component.smallest_last();
        let engine = match &self.options.engine {
            Some(engine) => {
                let mut engine = engine.clone();
                if let Some(threads) = self.options.threads {
                    engine = engine.threads(threads);
                }
                if let Some(nodes) = self.nodes_left() {
                    engine = engine.node_limit(nodes);
                }
                engine
            }
            None => {
                let steps = steps_to_match(nodes, component);
                let (budget, random) =
                    (|steps| Budget::new(steps, &self.deadline), &mut self.random);
                let found =
                    kempe::colour(component, &order, k as Colour, random, budget(steps / 2))
                        .or_else(|| tabu::colour(component, start, k, random, budget(steps)));
                if let Some(colours) = found {
                    return Colourability::Colourable(colours);
                }
                self.engine_options(nodes)
            }
        };
        let enough = self.clique.len();
        let clique = clique::largest(
            component,
            &order,
            enough,
            Budget::new(heuristic_steps(component), &self.deadline),
        );
        if clique.len() > k {
            return Colourability::Uncolourable;
        }
        self.ask_engine(component, &clique, k, engine)
    }

    /// The options for the engine's turn in a round of `nodes`.
    fn engine_options(&self, nodes: u64) -> csp::Options {
        let threads = self.options.threads.filter(|_| nodes >= SHARED_ROUND).unwrap_or(1);
        // The threads draw on one limit, and each must get as far as it would alone.
        let nodes = nodes.saturating_mul(threads.max(1) as u64);
        let nodes = self.nodes_left().map_or(nodes, |left| left.min(nodes));
        csp::Options::new().threads(threads).node_limit(nodes)
    }

    fn ask_engine(
        &mut self,
        component: &Graph,
        clique: &[Vertex],
        k: usize,
        mut engine: csp::Options,
    ) -> Colourability {
        const SOUND: &str = "the model has only its own variables, each with a colour to take";
        let Some((model, vars)) = model::model(component, clique, k, &self.deadline) else {
            return Colourability::Unknown(self.deadline.limit_reached().unwrap_or(Limit::Time));
        };
        if self.options.time_limit.is_some() || self.options.deadline.is_some() {
            engine = engine.deadline(&self.deadline);
        }
        let mut solutions = model.solver(engine).solutions().expect(SOUND);
        let found = solutions.next();
        self.stats += solutions.stats();
        match (found, solutions.limit_reached()) {
            (Some(solution), _) => Colourability::Colourable(
                vars.iter().map(|var| solution.get(var).expect(SOUND) as Colour).collect(),
            ),
            (None, Some(limit)) => Colourability::Unknown(limit),
            (None, None) => Colourability::Uncolourable,
        }
    }
}
