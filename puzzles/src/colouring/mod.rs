//! Graph colouring: give each vertex a colour that none of its neighbours has.
//!
//! ```
//! use csp_puzzles::colouring::petgraph::graph::{NodeIndex, UnGraph};
//! use csp_puzzles::colouring::{Options, Status, colour};
//!
//! let ring = UnGraph::<(), ()>::from_edges([(0, 1), (1, 2), (2, 3), (3, 4), (4, 0)]);
//! let answer = colour(&ring, &Options::new());
//! assert_eq!((answer.status, answer.colours), (Status::Optimal, Some(3)));
//! assert_ne!(answer.assignment[&NodeIndex::new(0)], answer.assignment[&NodeIndex::new(4)]);
//!
//! assert_eq!(colour(&ring, &Options::new().colours(2)).status, Status::Impossible);
//! ```

mod read;
mod search;

use std::collections::HashMap;
use std::hash::Hash;
use std::time::{Duration, Instant};

use csp::{Deadline, Limit, Stats};
pub use petgraph;
use petgraph::visit::{EdgeRef, IntoEdgeReferences, IntoNodeIdentifiers, NodeIndexable};
pub use read::{Document, Map, ReadError, ReadOptions, Warning};
use search::{Graph, Search};

/// What to look for, and for how long. The default is the fewest colours, with no limit.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Options {
    colours: Option<usize>,
    time_limit: Option<Duration>,
    deadline: Option<Deadline>,
    node_limit: Option<u64>,
    engine: Option<csp::Options>,
    seed: u64,
    threads: Option<usize>,
}

impl Options {
    /// The default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks for any colouring with at most this many colours, not for the fewest.
    pub fn colours(self, colours: usize) -> Self {
        Self { colours: Some(colours), ..self }
    }

    /// Stops this long after the start, with the best colouring so far.
    pub fn time_limit(self, time: Duration) -> Self {
        Self { time_limit: Some(time), ..self }
    }

    /// Stops once `deadline` has passed, with the best colouring so far.
    pub fn deadline(self, deadline: &Deadline) -> Self {
        Self { deadline: Some(deadline.clone()), ..self }
    }

    /// Stops after this many nodes over all of the engine's searches, with the best colouring so
    /// far. It takes the place of a node limit among the [engine's options](Self::engine).
    pub fn node_limit(self, nodes: u64) -> Self {
        Self { node_limit: Some(nodes), ..self }
    }

    /// Leaves all that greedy colouring, cliques and reductions cannot settle to the engine alone,
    /// with these options. Their limits hold for each of its searches, of which there may be many.
    pub fn engine(self, options: csp::Options) -> Self {
        Self { engine: Some(options), ..self }
    }

    /// Lets the engine's long searches use this many [threads](csp::Options::threads). With more
    /// than one, the work and which colouring is found can differ between runs.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Seeds the local searches that take turns with the engine.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }
}

/// What is known at the end of a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// No colouring has fewer colours than the one found.
    Optimal,
    /// The colouring is within [`Options::colours`], or the best found before a limit was reached.
    Coloured,
    /// [`Options::colours`] are too few, or a vertex is its own neighbour.
    Impossible,
    /// A limit was reached before it was known whether [`Options::colours`] are enough.
    Unknown,
}

/// The result of [`colour`], for a graph whose vertices are known by `N`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answer<N> {
    /// What is known.
    pub status: Status,
    /// How many colours the colouring uses, if one was found.
    pub colours: Option<usize>,
    /// Each vertex's colour, numbered from 0 in order of first use. Empty if none was found.
    pub assignment: HashMap<N, usize>,
    /// No colouring has fewer colours than this.
    pub lower_bound: usize,
    /// The largest set of mutual neighbours found, each of which needs its own colour.
    pub clique: Vec<N>,
    /// The limit that cut the search short, if one did.
    pub limit_reached: Option<Limit>,
    /// The engine's work over all its searches, and the time for the whole answer.
    pub stats: Stats,
}

/// Colours a reference to any petgraph graph. The direction of edges and their repeats are ignored.
pub fn colour<G>(graph: G, options: &Options) -> Answer<G::NodeId>
where
    G: IntoNodeIdentifiers + IntoEdgeReferences + NodeIndexable,
    G::NodeId: Eq + Hash,
{
    let start = Instant::now();
    let mut search = Search::new(options);
    let nodes: Vec<G::NodeId> = graph.node_identifiers().collect();
    // A graph that has lost vertices has gaps among its indexes.
    let mut positions = vec![0; graph.node_bound()];
    for (position, &node) in (0..).zip(&nodes) {
        positions[graph.to_index(node)] = position;
    }
    let position = |node| positions[graph.to_index(node)];
    let edges = || graph.edge_references().map(|e| (position(e.source()), position(e.target())));

    let status = if edges().any(|(a, b)| a == b) {
        Status::Impossible
    } else {
        search.run(&Graph::new(nodes.len(), edges))
    };
    let found = matches!(status, Status::Optimal | Status::Coloured);
    let mut numbers = HashMap::new();
    let colours = search.best.iter().filter(|_| found).map(|colour| {
        let next = numbers.len();
        *numbers.entry(colour).or_insert(next)
    });
    let assignment = nodes.iter().copied().zip(colours).collect();
    search.stats.elapsed = start.elapsed();
    Answer {
        status,
        colours: found.then_some(numbers.len()),
        assignment,
        lower_bound: search.lower_bound,
        clique: search.clique.iter().map(|&vertex| nodes[vertex]).collect(),
        limit_reached: search.limit_reached,
        stats: search.stats,
    }
}
