//! Graphs as DIMACS, edge lists and GeoJSON.

#![no_main]

use std::collections::HashSet;

use csp_puzzles::colouring::petgraph::visit::EdgeRef;
use csp_puzzles::colouring::{Document, ReadOptions};
use libfuzzer_sys::{Corpus, fuzz_target};

/// One line of DIMACS can declare millions, and a corpus of those would slow the whole run.
const MANY_VERTICES: usize = 2000;

fn names(document: &Document) -> Vec<&String> {
    document.graph.node_weights().collect()
}

fn edges(document: &Document) -> Vec<(usize, usize)> {
    let edges = document.graph.edge_references();
    edges.map(|edge| (edge.source().index(), edge.target().index())).collect()
}

fuzz_target!(|data: &[u8]| -> Corpus {
    let plain = ReadOptions::new();
    let options = if data.len().is_multiple_of(4) { plain.tolerance(0.1) } else { plain };
    let Ok(document) = options.read(data) else { return Corpus::Keep };
    let count = document.graph.node_count();
    if count > MANY_VERTICES {
        return Corpus::Reject;
    }
    assert_eq!(HashSet::<_>::from_iter(names(&document)).len(), count, "a name is repeated");
    assert!(edges(&document).iter().all(|(a, b)| a != b), "a self-loop was kept");

    if let Some(map) = &document.map {
        let text = map.with_property("colour", |vertex| vertex.index());
        let again = options.read(text.as_bytes()).expect(&text);
        assert_eq!((names(&again), edges(&again)), (names(&document), edges(&document)));
        assert!(!again.map.expect(&text).has_other_use_for("colour"), "{text}");
    }
    Corpus::Keep
});
