//! Chains as Sudoku Explainer draws and measures them, from one cycle up to nested forcing chains.
//!
//! A chain's rating grows with its *size*, the number of candidates that it takes to be true or
//! false. Each fact keeps the first reason that a breadth-first search meets, which is not always
//! the shortest, so the order of inferences here is part of the scale.

mod forcing;
mod net;
mod paths;
mod patterns;
mod proof;
mod rules;
mod trace;
mod web;
mod wording;

use std::ops::ControlFlow;

use proof::{Conclusion, Proof};
pub(crate) use rules::*;
use web::Web;

use crate::board::Board;
use crate::findings::Wanted;
use crate::{Findings, Flow};

/// The result of a search, unless it was stopped.
type Unstopped<T> = ControlFlow<(), T>;

/// Stops a search when time is up, or after so many assumptions.
struct Clock<'f, 's> {
    found: &'f mut Findings<'s>,
    left: usize,
}

impl Clock<'_, '_> {
    #[inline]
    fn tick(&mut self) -> Flow {
        self.left = self.left.saturating_sub(1);
        match self.left {
            0 => Flow::Break(()),
            left if left % 16 == 0 => self.found.check_time(),
            _ => Flow::Continue(()),
        }
    }
}

pub(crate) fn chain_or_cycle<const W: usize>(board: &Board<W>, found: &mut Findings<'_>) -> Flow {
    search(board, found, &|web, wanted, clock| paths::find(web, &web.ground, wanted, clock))
}

pub(crate) fn forcing_chains<const W: usize>(
    board: &Board<W>,
    found: &mut Findings<'_>,
    rules: &'static Rules,
) -> Flow {
    search(board, found, &|web, wanted, clock| match worth(web, rules, wanted, clock)? {
        Some(wanted) => forcing::find(web, &web.ground, rules, wanted, clock),
        None => Unstopped::Continue(Vec::new()),
    })
}

pub(crate) fn nested_net<const W: usize>(board: &Board<W>, found: &mut Findings<'_>) -> Flow {
    search(board, found, &|web, wanted, clock| {
        let proof = worth(web, &NET, wanted, clock)?.and_then(|_| net::find(web, clock));
        Unstopped::Continue(proof.into_iter().collect())
    })
}

/// How much to look for. Where shallower chains work, nested ones prove nearly everything, and
/// slowly. So a list of all hints then has just one, and only if it would otherwise be empty.
fn worth(
    web: &Web,
    rules: &Rules,
    wanted: Wanted,
    clock: &mut Clock<'_, '_>,
) -> Unstopped<Option<Wanted>> {
    Unstopped::Continue(match wanted == Wanted::All && forcing::is_needless(web, rules, clock)? {
        true => clock.found.found.is_empty().then_some(Wanted::First),
        false => Some(wanted),
    })
}

type Search<'a> = dyn Fn(&Web, Wanted, &mut Clock<'_, '_>) -> Unstopped<Vec<Proof>> + 'a;

fn search<const W: usize>(board: &Board<W>, found: &mut Findings<'_>, find: &Search<'_>) -> Flow {
    let web = board.shared(|| Web::new(board));
    let Some(web) = web.as_ref() else { return Flow::Continue(()) };
    let wanted = if found.wants_all() { Wanted::All } else { Wanted::First };
    for proof in find(web, wanted, &mut Clock { found, left: usize::MAX })? {
        found.surcharge(proof.surcharge);
        let explain = |words: &_| wording::explain(web, &proof, words);
        match &proof.conclusion {
            Conclusion::Place(placed) => found.place(web.candidate(*placed), explain)?,
            Conclusion::Strike(struck) => {
                found.eliminate(struck.iter().map(|&id| web.candidate(id)), explain)?;
            }
        }
    }
    Flow::Continue(())
}
