//! An assumption that leaves a cell with no candidate, or a digit with no place in a house.

use super::propagator::{BreadthFirst, Inferences};
use crate::search::forcing::graph::{LinkGraph, Literal};
use crate::search::forcing::proof::{Form, Proof};
use crate::search::forcing::writer::report;
use crate::{Findings, Flow};

/// The work after which a search that has a proof stops looking for a shorter one.
const ENOUGH_WORK: usize = 50_000;

pub(super) fn find(graph: &LinkGraph, found: &mut Findings<'_>, inferences: Inferences) -> Flow {
    let mut propagator = BreadthFirst::new(graph, inferences);
    let candidates = propagator.candidates();
    // A placement comes before any elimination, as it saves many steps.
    for assume in [Literal::off, Literal::on] {
        let mut refuted = Vec::new();
        for assumed in candidates.iter().copied().map(assume) {
            found.check_time()?;
            let has_enough = !refuted.is_empty() && !found.wants_all();
            if has_enough && propagator.work() > ENOUGH_WORK || propagator.is_exhausted() {
                break;
            }
            if let Some(emptied) = propagator.contradiction(assumed) {
                refuted.push((propagator.refutation(emptied).len(), assumed));
            }
        }
        refuted.sort_by_key(|&(length, _)| length);
        for (_, assumed) in refuted {
            report(graph, found, !assumed, || {
                let emptied = propagator.contradiction(assumed).expect("it fails again");
                Proof::unrated(
                    Form::Emptied(emptied),
                    vec![propagator.refutation(emptied)],
                    !assumed,
                )
            })?;
        }
    }
    Flow::Continue(())
}
