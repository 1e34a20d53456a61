//! A graph in the fewest colours, or in at most so many. Colours count from 1.

use std::collections::HashMap;

use csp::{Deadline, Limit};
use csp_puzzles::colouring::petgraph::graph::{NodeIndex, UnGraph};
use csp_puzzles::colouring::{self, Status};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::engine::{Engine, Stats};
use crate::{Error, Exit};

/// A graph to colour.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Request {
    /// It is read as pairs of a vertex's name and its neighbours' names.
    #[serde(deserialize_with = "adjacency")]
    pub graph: UnGraph<String, ()>,
    /// Use at most this many colours, and not the fewest.
    pub colours: Option<usize>,
    /// How many threads may share a long search. The default is one for each core.
    pub threads: Option<usize>,
    /// How to search.
    #[serde(default)]
    pub engine: Engine,
    /// Whether to give the work of the search.
    #[serde(default)]
    pub stats: bool,
}

/// What is known of a graph's colours.
#[derive(Serialize)]
pub struct Response {
    /// `optimal`, `coloured`, `impossible` or `unknown`.
    #[serde(serialize_with = "status")]
    pub status: Status,
    /// How many colours the colouring has, if one was found.
    pub colours: Option<usize>,
    /// No colouring has fewer.
    pub lower_bound: usize,
    /// Each vertex's name and colour, in the graph's order.
    #[serde(serialize_with = "assignment")]
    pub assignment: Option<Vec<(String, usize)>>,
    /// The largest set of mutual neighbours that was found.
    #[serde(skip)]
    pub clique: Vec<String>,
    /// The limit that cut the search short, if one did.
    #[serde(skip)]
    pub limit_reached: Option<Limit>,
    /// The work of the search, if it was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stats: Option<Stats>,
}

/// Colours a graph. At the deadline it gives the best colouring so far.
pub fn colour(request: Request, deadline: &Deadline) -> Result<Response, Error> {
    let Request { graph, colours, threads, engine, stats } = request;
    let options = colouring::Options::new().seed(engine.seed).threads(engine.threads(threads));
    let mut options = options.deadline(deadline);
    if let Some(colours) = colours {
        options = options.colours(colours);
    }
    if let Some(nodes) = engine.node_limit {
        options = options.node_limit(nodes);
    }
    if let Some(search) = engine.options().filter(|_| engine.names_a_search()) {
        options = options.engine(search);
    }
    let answer = colouring::colour(&graph, &options);
    let clique = answer.clique.iter().map(|&vertex| graph[vertex].clone()).collect();
    let names = graph.into_nodes_edges().0.into_iter().map(|node| node.weight);
    let colours = (0..).map(|vertex| answer.assignment[&NodeIndex::new(vertex)] + 1);
    Ok(Response {
        status: answer.status,
        colours: answer.colours,
        lower_bound: answer.lower_bound,
        assignment: answer.colours.map(|_| names.zip(colours).collect()),
        clique,
        limit_reached: answer.limit_reached,
        stats: stats.then(|| engine.stats(answer.stats)),
    })
}

impl Response {
    /// The answer for a graph that was not read in time.
    pub const UNREAD: Self = Self {
        status: Status::Unknown,
        colours: None,
        lower_bound: 0,
        assignment: None,
        clique: Vec::new(),
        limit_reached: Some(Limit::Time),
        stats: None,
    };

    /// The exit status of a run that ends so.
    pub fn exit(&self) -> Exit {
        match self.status {
            _ if self.limit_reached.is_some() => Exit::Limit,
            Status::Impossible => Exit::No,
            _ => Exit::Done,
        }
    }
}

pub(crate) fn status_name(status: Status) -> &'static str {
    match status {
        Status::Optimal => "optimal",
        Status::Coloured => "coloured",
        Status::Impossible => "impossible",
        _ => "unknown",
    }
}

fn status<S: Serializer>(status: &Status, to: S) -> Result<S::Ok, S::Error> {
    to.serialize_str(status_name(*status))
}

fn assignment<S: Serializer>(
    pairs: &Option<Vec<(String, usize)>>,
    to: S,
) -> Result<S::Ok, S::Error> {
    match pairs {
        Some(pairs) => to.collect_map(pairs.iter().map(|(name, colour)| (name, colour))),
        None => to.serialize_none(),
    }
}

fn adjacency<'de, D: Deserializer<'de>>(from: D) -> Result<UnGraph<String, ()>, D::Error> {
    let lists = Vec::<(String, Vec<String>)>::deserialize(from)?;
    let (mut graph, mut vertices) = (UnGraph::default(), HashMap::new());
    for name in lists.iter().map(|list| &list.0).chain(lists.iter().flat_map(|list| &list.1)) {
        vertices.entry(name).or_insert_with(|| graph.add_node(name.clone()));
    }
    for (name, neighbours) in &lists {
        graph.extend_with_edges(neighbours.iter().map(|other| (vertices[name], vertices[other])));
    }
    Ok(graph)
}
