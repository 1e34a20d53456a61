//! A nested contradiction that is found quickly and helps much, if it is not the smallest.

use super::proof::{Form, Proof};
use super::rules::{DEEP_NET, NET, Rules};
use super::trace::Trace;
use super::web::{Claim, Id, Web};
use super::{Clock, Unstopped};

/// After this many assumptions, nested ones included, the best argument so far is taken.
const ENOUGH_WORK: usize = 40_000;
/// After this many on a 9x9 grid, and fewer on a larger one, the search gives up.
const MOST_WORK: usize = 20_000_000;
const CANDIDATES_IN_9X9: usize = 300;

pub(super) fn find(web: &Web, clock: &mut Clock<'_, '_>) -> Option<Proof> {
    let scale = web.len().div_ceil(CANDIDATES_IN_9X9).max(1);
    clock.left = MOST_WORK / scale.pow(2);
    // Striking one of two options places a digit, so the tightest choices come first.
    let others = |id: Id| web.homes(id).iter().map(|&home| web.ground.count(home) - 1).min();
    let mut order: Vec<_> = web.open(&web.ground).map(|id| (others(id).unwrap_or(1), id)).collect();
    order.sort_unstable();
    let mut best = None;
    for rules in [&NET, &DEEP_NET] {
        if refute(web, rules, &order, &mut best, clock).is_break() || best.is_some() {
            break;
        }
    }
    best.map(|best| best.1).filter(|_| !clock.found.out_of_time)
}

/// Keeps the `best` refutation with its cost, which is its size times the options that it leaves.
fn refute(
    web: &Web,
    rules: &'static Rules,
    order: &[(usize, Id)],
    best: &mut Option<(usize, Proof)>,
    clock: &mut Clock<'_, '_>,
) -> Unstopped<()> {
    let (mut trace, start) = (Trace::new(web, &web.ground, rules), clock.left);
    for &(others, id) in order {
        if best.is_some() && start - clock.left > ENOUGH_WORK {
            break;
        }
        let Some(clash) = trace.run(Claim::on(id), clock)? else { continue };
        let size = trace.size_of(clash);
        if best.as_ref().is_none_or(|best| size * others < best.0) {
            let (form, branches) = (Form::Contradiction(clash.id), vec![trace.refutation(clash)]);
            let conclusion = Claim::off(id).into();
            *best = Some((size * others, Proof { form, branches, conclusion, size, surcharge: 0 }));
        }
    }
    Unstopped::Continue(())
}
