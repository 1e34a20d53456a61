//! Colouring against brute force, and on graphs whose chromatic numbers are known.

use std::collections::BTreeSet;
use std::time::Duration;

use csp::{Limit, Method, Ordering, Pruning};
use csp_puzzles::colouring::{Answer, Options, Status, colour};
use petgraph::graph::{NodeIndex, UnGraph};
use petgraph::stable_graph::StableDiGraph;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

type Graph = UnGraph<(), ()>;

fn graph(len: usize, edges: impl IntoIterator<Item = (usize, usize)>) -> Graph {
    let mut graph = Graph::default();
    (0..len).for_each(|_| _ = graph.add_node(()));
    graph.extend_with_edges(edges.into_iter().map(|(a, b)| (a as u32, b as u32)));
    graph
}

fn where_pairs(len: usize, mut are_adjacent: impl FnMut(usize, usize) -> bool) -> Graph {
    let pairs = (0..len).flat_map(|a| (0..a).map(move |b| (a, b)));
    graph(len, pairs.filter(|&(a, b)| are_adjacent(a, b)))
}

/// Whether `colours`, those of the first vertices, extend to the whole graph within `k`.
fn extends(graph: &Graph, colours: &mut Vec<usize>, k: usize) -> bool {
    let vertex = NodeIndex::new(colours.len());
    let unused = colours.iter().max().map_or(0, |most| most + 1);
    colours.len() == graph.node_count()
        || (0..k.min(unused + 1)).any(|colour| {
            let fits = graph.neighbors(vertex).all(|v| colours.get(v.index()) != Some(&colour));
            colours.push(colour);
            let found = fits && extends(graph, colours, k);
            colours.pop();
            found
        })
}

/// The answer, once its colouring and its clique have been checked.
#[track_caller]
fn checked(graph: &Graph, options: &Options) -> Answer<NodeIndex> {
    let answer = colour(graph, options);
    for (position, &member) in answer.clique.iter().enumerate() {
        assert!(answer.clique[..position].iter().all(|&v| graph.contains_edge(v, member)));
    }
    if let Some(colours) = answer.colours {
        let paint = &answer.assignment;
        assert_eq!(paint.len(), graph.node_count());
        assert!(graph.raw_edges().iter().all(|e| paint[&e.source()] != paint[&e.target()]));
        assert_eq!(paint.values().copied().collect::<BTreeSet<_>>(), (0..colours).collect());
    }
    answer
}

#[track_caller]
fn assert_chromatic(graph: &Graph, options: Options, fewest: usize) {
    let answer = checked(graph, &options);
    assert_eq!((answer.status, answer.colours), (Status::Optimal, Some(fewest)), "{graph:?}");
    let answer = checked(graph, &options.clone().colours(fewest));
    assert_eq!((answer.status, answer.colours), (Status::Coloured, Some(fewest)), "{graph:?}");
    if fewest > 0 {
        let answer = checked(graph, &options.colours(fewest - 1));
        assert_eq!((answer.status, answer.colours), (Status::Impossible, None), "{graph:?}");
    }
}

#[test]
fn random_graphs_agree_with_brute_force() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let prunings =
        [Pruning::None, Pruning::ForwardChecking, Pruning::AcFc, Pruning::Ac3, Pruning::Full];
    let orderings = [Ordering::None, Ordering::Mrv, Ordering::DomWdeg];
    let mut searched = 0;
    for case in 0..900 {
        let (len, density) = (case % 23, random.random_range(0.1..0.8));
        // Every fourth graph falls into two parts.
        let parts = if case % 4 == 0 { 2 } else { 1 };
        let graph = where_pairs(len, |a, b| a % parts == b % parts && random.random_bool(density));
        let fewest = (0..).find(|&k| extends(&graph, &mut Vec::new(), k)).unwrap();
        let engine = csp::Options::new().pruning(prunings[case % 5]).ordering(orderings[case % 3]);
        searched +=
            usize::from(colour(&graph, &Options::new().engine(engine.clone())).stats.nodes > 0);
        assert_chromatic(&graph, Options::new().engine(engine), fewest);
        assert_chromatic(&graph, Options::new().seed(case as u64), fewest);
    }
    assert!(searched > 30, "only {searched} graphs reached the engine");
}

fn queens(side: usize) -> Graph {
    where_pairs(side * side, |a, b| {
        let (rows, columns) = ((a / side).abs_diff(b / side), (a % side).abs_diff(b % side));
        rows == 0 || columns == 0 || rows == columns
    })
}

/// Mycielski's graph with no triangle that needs `k` colours.
fn mycielski(k: usize) -> Graph {
    let (mut len, mut edges) = (2, vec![(0, 1)]);
    for _ in 2..k {
        edges = edges.iter().flat_map(|&(a, b)| [(a, b), (a + len, b), (a, b + len)]).collect();
        edges.extend((len..2 * len).map(|shadow| (shadow, 2 * len)));
        len = 2 * len + 1;
    }
    graph(len, edges)
}

#[test]
fn graphs_that_need_more_colours_than_their_cliques() {
    assert_chromatic(&mycielski(5), Options::new(), 5);
    // Disjoint pairs out of seven, Kneser's graph, need two colours more than a clique has.
    let pairs: Vec<u8> = (0..128u8).filter(|set| set.count_ones() == 2).collect();
    assert_chromatic(&where_pairs(21, |a, b| pairs[a] & pairs[b] == 0), Options::new(), 5);
    assert_chromatic(&queens(6), Options::new(), 7);
    assert_chromatic(&queens(7), Options::new(), 7);
}

#[test]
fn a_large_map_takes_four_colours() {
    let (side, mut random) = (100, ChaCha8Rng::seed_from_u64(2));
    let corners = (0..side * (side - 1)).filter(|v| v % side < side - 1);
    let edges = corners.flat_map(|v| {
        let diagonal = if random.random() { (v, v + side + 1) } else { (v + 1, v + side) };
        [(v, v + 1), (v, v + side), diagonal]
    });
    let answer = checked(&graph(side * side, edges), &Options::new());
    assert_eq!((answer.status, answer.colours), (Status::Optimal, Some(4)));
}

#[test]
fn a_limit_leaves_the_best_colouring_and_proves_nothing() {
    let graph = mycielski(8);
    let time = |milliseconds| Options::new().time_limit(Duration::from_millis(milliseconds));
    let nodes = Options::new().engine(csp::Options::new().node_limit(10));
    let signal = csp::Cancel::new();
    signal.cancel();
    let cancelled = Options::new().deadline(&csp::Deadline::NEVER.cancel_on(&signal));
    for (options, limit) in [
        (time(0), Limit::Time),
        (time(30), Limit::Time),
        (nodes, Limit::Nodes),
        (cancelled, Limit::Cancelled),
    ] {
        let answer = checked(&graph, &options);
        assert_eq!((answer.status, answer.limit_reached), (Status::Coloured, Some(limit)));
        let answer = checked(&graph, &options.colours(7));
        assert_eq!((answer.status, answer.limit_reached), (Status::Unknown, Some(limit)));
    }
}

#[test]
fn the_node_limit_holds_over_all_searches() {
    let engine = Options::new().engine(csp::Options::new());
    for (options, nodes) in [(Options::new(), 0), (Options::new(), 3000), (engine, 3000)] {
        let answer = checked(&queens(9), &options.node_limit(nodes));
        assert_eq!((answer.status, answer.limit_reached), (Status::Coloured, Some(Limit::Nodes)));
        assert_eq!(answer.stats.nodes, nodes);
    }
}

#[test]
fn min_conflicts_colours_and_refutes_nothing() {
    let engine = csp::Options::new().method(Method::MinConflicts).node_limit(20_000);
    let options = Options::new().engine(engine);
    let answer = checked(&queens(7), &options.clone().colours(9));
    assert!(answer.status == Status::Coloured && answer.stats.nodes > 0, "{answer:?}");
    assert_eq!(checked(&mycielski(5), &options.colours(4)).status, Status::Unknown);
}

#[test]
fn any_petgraph_graph_will_do() {
    let mut graph = StableDiGraph::<(), ()>::from_edges([(0, 1), (1, 2), (2, 1), (2, 3), (3, 1)]);
    graph.remove_node(0.into());
    let answer = colour(&graph, &Options::new());
    assert_eq!(answer.colours, Some(3));
    assert_eq!(
        answer.assignment.into_keys().collect::<BTreeSet<_>>(),
        graph.node_indices().collect()
    );

    graph.add_edge(2.into(), 2.into(), ());
    assert_eq!(colour(&graph, &Options::new()).status, Status::Impossible);
}
