//! The linear relaxation of `regular`: one unit of flow through the layered graph (Côté, Gendron and
//! Rousseau, 2007).

use std::collections::{BTreeMap, BTreeSet};

use super::automaton::Graph;
use crate::constraints::bitset::has;
use crate::relaxation::{Linearizer, Term};
use crate::store::View;

/// A graph that could have more arcs is left out.
const MOST_ARCS: usize = 1 << 13;

pub(super) fn relax(graph: &Graph, items: &[View], rows: &mut Linearizer) {
    let (mut layers, mut states, mut total) = (Vec::new(), BTreeSet::from([graph.start]), 0);
    for &item in items {
        let mut arcs = Vec::new();
        for value in rows.store.values(item) {
            let Some(id) = graph.value_index.id(value) else { continue };
            for &from in &states {
                let edges = graph.outgoing.of(from).iter().filter(|edge| edge.reads(id));
                arcs.extend(edges.map(|edge| (from, value, edge.other as usize)));
            }
            if total + arcs.len() > MOST_ARCS {
                return;
            }
        }
        total += arcs.len();
        states = arcs.iter().map(|arc| arc.2).collect();
        layers.push(arcs);
    }

    // From the last layer back, the arcs that leave each state which can still be accepted.
    let accepting = states.into_iter().filter(|&state| has(&graph.accepting, state));
    let mut later: BTreeMap<usize, Vec<(i64, Term)>> =
        accepting.map(|it| (it, Vec::new())).collect();
    for (index, arcs) in layers.into_iter().enumerate().rev() {
        let (mut earlier, mut choices) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
        for (from, value, to) in arcs {
            let Some(balance) = later.get_mut(&to) else { continue };
            let flow = rows.hidden();
            balance.push((1, flow));
            earlier.entry(from).or_default().push((-1, flow));
            choices.push((value, flow));
        }
        rows.choose_value(items[index], choices);
        for balance in std::mem::replace(&mut later, earlier).into_values() {
            if index + 1 < items.len() {
                rows.equal(balance, 0);
            }
        }
    }
}
