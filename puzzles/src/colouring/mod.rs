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

mod options;
mod read;
mod search;

use std::collections::HashMap;
use std::hash::Hash;

use csp::{Limit, Stats};
pub use options::{Options, Status};
pub use petgraph;
use petgraph::visit::{EdgeRef, IntoEdgeReferences, IntoNodeIdentifiers, NodeIndexable};
pub use read::{Document, Map, ReadError, ReadOptions, Warning};
use search::{ChromaticSearch, Graph};
use web_time::Instant;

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
    let mut search = ChromaticSearch::new(options);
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
