//! Subtour elimination (Dantzig, Fulkerson and Johnson, 1954): a tour leaves each set of nodes that it
//! has only part of. The sets come from connected components, and then from minimum cuts.

use crate::relaxation::program::Graph;
use crate::relaxation::row::Sum;

const TOLERANCE: f64 = 1e-3;
/// The search for minimum cuts is cubic in the nodes that are left after shrinking.
const MOST_TO_CUT: usize = 300;
const MOST_SETS: usize = 50;

/// An arc that the solution uses, with its value.
type Support = (usize, usize, f64);

/// Adds sums that are at most 0 in every solution, and returns the work.
pub(super) fn separate(graph: &Graph, values: &[f64], found: &mut Vec<Sum>) -> usize {
    let mut loops = vec![0.0; graph.nodes];
    let mut support = Vec::new();
    for arc in &graph.arcs {
        match arc.sum.value(values) {
            value if arc.from == arc.to => loops[arc.from] += value,
            value if value > 1e-6 => support.push((arc.from, arc.to, value)),
            _ => {}
        }
    }
    let is_visited = |node: &usize| loops[*node] < 1.0 - TOLERANCE;
    let mut sets = components(graph.nodes, support.iter());
    sets.retain(|set| set.iter().any(is_visited));
    let mut work = 6 * graph.arcs.len() + 50 * support.len();
    if sets.len() == 1 {
        // An arc that is wholly taken need cross no cut (Padberg and Rinaldi, 1990).
        let is_whole =
            |arc: &&Support| arc.2 > 1.0 - TOLERANCE && !(graph.has_depot && arc.0.min(arc.1) == 0);
        let mut groups = components(graph.nodes, support.iter().filter(is_whole));
        groups.retain(|group| group.iter().any(is_visited));
        work += groups.len().min(MOST_TO_CUT).pow(3);
        sets = if groups.len() <= MOST_TO_CUT {
            light_cuts(groups, &support, graph.nodes)
        } else {
            Vec::new()
        };
    }
    for set in sets.into_iter().take(MOST_SETS) {
        work += 3 * graph.arcs.len();
        found.extend(cut(graph, &set, &loops));
    }
    work
}

fn components<'a>(nodes: usize, arcs: impl Iterator<Item = &'a Support>) -> Vec<Vec<usize>> {
    let mut labels = Vec::from_iter(0..nodes);
    let mut members = Vec::from_iter((0..nodes).map(|node| vec![node]));
    for &(from, to, _) in arcs {
        let mut ends = [labels[from], labels[to]];
        ends.sort_by_key(|&label| members[label].len());
        if ends[0] != ends[1] {
            let moved = std::mem::take(&mut members[ends[0]]);
            moved.iter().for_each(|&node| labels[node] = ends[1]);
            members[ends[1]].extend(moved);
        }
    }
    members.retain(|component| !component.is_empty());
    members
}

/// The unions of `groups` that less than one tour enters and leaves (Stoer and Wagner, 1997).
fn light_cuts(mut groups: Vec<Vec<usize>>, support: &[Support], nodes: usize) -> Vec<Vec<usize>> {
    let (len, mut labels) = (groups.len(), vec![None; nodes]);
    (0..len).for_each(|label| groups[label].iter().for_each(|&node| labels[node] = Some(label)));
    let mut weights = vec![vec![0.0; len]; len];
    for &(from, to, value) in support {
        if let Some((a, b)) = labels[from].zip(labels[to]) {
            weights[a][b] += value;
            weights[b][a] += value;
        }
    }
    let (mut left, mut sets) = (Vec::from_iter(0..len), Vec::new());
    while left.len() > 1 {
        let mut waiting = Vec::from_iter(left.iter().map(|&group| (0.0_f64, group)));
        let (mut before, mut last) = (0, (0.0, 0));
        while let Some(next) =
            (0..waiting.len()).max_by(|&a, &b| waiting[a].0.total_cmp(&waiting[b].0))
        {
            (before, last) = (last.1, waiting.swap_remove(next));
            waiting.iter_mut().for_each(|(weight, group)| *weight += weights[last.1][*group]);
        }
        let (weight, last) = last;
        let merged = std::mem::take(&mut groups[last]);
        sets.extend((weight < 2.0 - 10.0 * TOLERANCE).then(|| merged.clone()));
        groups[before].extend(merged);
        left.retain(|&group| group != last);
        for &group in &left {
            weights[before][group] += weights[last][group];
            weights[group][before] = weights[before][group];
        }
    }
    sets
}

/// That some arc leaves one side of `set`, unless a node on each side is off the tour.
fn cut(graph: &Graph, set: &[usize], loops: &[f64]) -> Option<Sum> {
    let is_turned = if graph.has_depot { set.contains(&0) } else { 2 * set.len() > graph.nodes };
    let mut is_inside = vec![is_turned; graph.nodes];
    set.iter().for_each(|&node| is_inside[node] = !is_turned);
    let side = |is_wanted| {
        (0..graph.nodes).zip(&is_inside).filter(move |it| *it.1 == is_wanted).map(|it| it.0)
    };
    let most_visited = |is_wanted| side(is_wanted).min_by(|&a, &b| loops[a].total_cmp(&loops[b]));
    let (inner, outer) = (most_visited(true)?, most_visited(false)?);
    let mut sum = Sum::constant(1 - side(true).count() as i128);
    for arc in &graph.arcs {
        if arc.from == arc.to && arc.from == outer && !graph.has_depot {
            sum.add(-1, &arc.sum);
        } else if is_inside[arc.from] && is_inside[arc.to] && (arc.from, arc.to) != (inner, inner) {
            sum.add(1, &arc.sum);
        }
    }
    Some(sum)
}
