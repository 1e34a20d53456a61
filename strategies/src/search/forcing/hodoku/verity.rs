//! A verity is a conclusion that follows in every case: whichever candidate a cell takes, wherever
//! a digit goes in a house, or whether one candidate is true or false.

use smallvec::{SmallVec, smallvec};

use super::propagator::{BreadthFirst, Inferences};
use crate::search::forcing::graph::{Constraint, Id, LinkGraph, Literal};
use crate::search::forcing::proof::{Form, Proof};
use crate::search::forcing::writer::report;
use crate::{Findings, Flow};

/// Assumptions of which one must hold.
#[derive(Clone, Copy)]
enum Premises {
    Options(Constraint),
    OffOrOn(Id),
}

impl Premises {
    fn literals(self, graph: &LinkGraph) -> SmallVec<[Literal; 9]> {
        match self {
            Self::Options(constraint) => {
                graph.options(constraint).iter().map(|&id| Literal::on(id)).collect()
            }
            Self::OffOrOn(id) => smallvec![Literal::off(id), Literal::on(id)],
        }
    }

    fn form(self) -> Form {
        match self {
            Self::Options(constraint) => Form::Cases(Some(constraint)),
            Self::OffOrOn(_) => Form::Cases(None),
        }
    }
}

/// What a literal implies besides itself, and in how many inferences.
type Table = Vec<(Literal, u16)>;

pub(super) fn find(graph: &LinkGraph, found: &mut Findings<'_>, inferences: Inferences) -> Flow {
    let mut propagator = BreadthFirst::new(graph, inferences);
    let mut tables = vec![Table::new(); 2 * graph.len()];
    for assumed in
        propagator.candidates().into_iter().flat_map(|id| [Literal::on(id), Literal::off(id)])
    {
        found.check_time()?;
        if propagator.is_exhausted() {
            break;
        }
        propagator.run(assumed);
        tables[assumed.index()] = propagator.implied().collect();
    }
    for (_, proved, premises) in verities(graph, &tables) {
        found.check_time()?;
        report(graph, found, proved, || {
            let branches = premises.literals(graph).into_iter().map(|assumed| {
                propagator.run(assumed);
                propagator.argument(proved)
            });
            Proof::unrated(premises.form(), branches.collect(), proved)
        })?;
    }
    Flow::Continue(())
}

/// Each verity with its cheapest premises: placements first, and then by the number of inferences.
fn verities(graph: &LinkGraph, tables: &[Table]) -> Vec<(u32, Literal, Premises)> {
    // For each literal, how many of the premises imply it, and the sum of their depths.
    let mut totals = vec![(0, 0); tables.len()];
    let mut best: Vec<Option<(u32, Literal, Premises)>> = vec![None; tables.len()];
    let candidates = (0..graph.len() as Id).map(Premises::OffOrOn);
    for premises in graph.all_constraints().map(Premises::Options).chain(candidates) {
        let cases = premises.literals(graph);
        let [first, rest @ ..] = &cases[..] else { continue };
        if rest.is_empty() || cases.iter().any(|case| tables[case.index()].is_empty()) {
            continue;
        }
        for &(literal, depth) in &tables[first.index()] {
            totals[literal.index()] = (1, u32::from(depth));
        }
        for &(literal, depth) in rest.iter().flat_map(|case| &tables[case.index()]) {
            let (count, cost) = &mut totals[literal.index()];
            (*count, *cost) = (*count + usize::from(*count != 0), cost.wrapping_add(depth.into()));
        }
        for &(literal, _) in &tables[first.index()] {
            let (count, cost) = std::mem::take(&mut totals[literal.index()]);
            let best = &mut best[literal.index()];
            if count == cases.len() && best.is_none_or(|(least, ..)| cost < least) {
                *best = Some((cost, literal, premises));
            }
        }
    }
    let mut verities: Vec<_> = best.into_iter().flatten().collect();
    verities.sort_by_key(|&(cost, literal, _)| (!literal.is_on(), cost));
    verities
}
