//! The intersections, pairs and X-wings that appear under an assumption.

use crate::search::forcing::graph::{
    ANTI, Assignment, BOX, CELL, COLUMN, Constraint, Id, LinkGraph, MAIN, OFF_DIAGONAL, ROW,
};
use crate::search::forcing::proof::Lemma;

/// The kinds of base and cover: intersections, hidden pairs, naked pairs and X-wings.
#[rustfmt::skip]
const FAMILIES: [&[(usize, usize)]; 4] = [
    &[(BOX, COLUMN), (BOX, ROW), (COLUMN, BOX), (ROW, BOX), (BOX, MAIN), (BOX, ANTI), (MAIN, BOX), (ANTI, BOX)],
    &[(BOX, CELL), (COLUMN, CELL), (ROW, CELL), (MAIN, CELL), (ANTI, CELL)],
    &[(CELL, BOX), (CELL, COLUMN), (CELL, ROW), (CELL, MAIN), (CELL, ANTI)],
    &[(COLUMN, ROW), (ROW, COLUMN)],
];

/// Every pattern that eliminates something and `is_wanted`, of the first family that has one.
pub(super) fn find(
    graph: &LinkGraph,
    assignment: &Assignment,
    is_wanted: impl Fn(&Lemma) -> bool,
) -> Vec<Lemma> {
    let open: Vec<Id> = graph.open(assignment).collect();
    let mut lemmas = Vec::new();
    for (family, kinds) in FAMILIES.iter().enumerate() {
        for &(base, cover) in kinds.iter().filter(|kinds| kinds.0.max(kinds.1) < graph.kinds()) {
            let search = PatternSearch { graph, assignment, base, cover };
            if family == 0 {
                let start = lemmas.len();
                lemmas.extend(open.iter().filter_map(|&id| search.intersection(id)));
                lemmas[start..].sort_by_key(|lemma| {
                    lemma
                        .eliminated(graph)
                        .next()
                        .map(|eliminated| graph.candidate(eliminated).digit)
                });
            } else {
                lemmas.extend(open.iter().filter_map(|&id| search.pair(id)));
            }
        }
        lemmas.retain(&is_wanted);
        if !lemmas.is_empty() {
            break;
        }
    }
    lemmas
}

/// Looks for patterns with bases of one kind and covers of another, each from its first candidate.
struct PatternSearch<'s> {
    graph: &'s LinkGraph,
    assignment: &'s Assignment,
    base: usize,
    cover: usize,
}

impl PatternSearch<'_> {
    #[inline]
    fn intersection(&self, id: Id) -> Option<Lemma> {
        let Self { graph, assignment, .. } = *self;
        let (base, cover) = (graph.constraint(id, self.base), graph.constraint(id, self.cover));
        let is_found = cover != OFF_DIAGONAL
            && (2..assignment.count(cover)).contains(&assignment.count(base))
            && graph
                .options_in(assignment, base)
                .all(|o| o >= id && graph.constraint(o, self.cover) == cover);
        is_found.then(|| self.lemma(&[base], &[cover]))
    }

    #[inline]
    fn pair(&self, id: Id) -> Option<Lemma> {
        let Self { graph, assignment, .. } = *self;
        let base = graph.constraint(id, self.base);
        let conjugate = assignment.conjugate(base, id).filter(|&conjugate| conjugate > id)?;
        let covers = [id, conjugate].map(|end| graph.constraint(end, self.cover));
        let [first, second] = covers.map(|cover| assignment.count(cover));
        if covers[0] == covers[1] || covers.contains(&OFF_DIAGONAL) || first + second <= 4 {
            return None;
        }
        let second_base = graph.options_in(assignment, covers[0]).find_map(|other| {
            let second_base = graph.constraint(other, self.base);
            let far = assignment.conjugate(second_base, other).filter(|_| second_base > base)?;
            (graph.constraint(far, self.cover) == covers[1]).then_some(second_base)
        })?;
        Some(self.lemma(&[base, second_base], &covers))
    }

    fn lemma(&self, bases: &[Constraint], covers: &[Constraint]) -> Lemma {
        Lemma::of_pattern(self.graph, self.assignment, (self.base, bases), (self.cover, covers))
    }
}
