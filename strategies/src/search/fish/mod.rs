//! Fish: `n` base houses hold a digit `n` times. If all their places for it lie in `n` cover
//! houses, the cover has no room for it elsewhere. Places that break this are fins, and then only
//! what sees every fin is eliminated.
//!
//! No fish eliminates a candidate that the pattern overlay method supports, so most digits need no
//! search. A finned fish is sought for one candidate at a time, whose peers are the only cells that
//! may be fins.

mod kind;
mod pattern;
mod search;

pub(crate) use kind::Kind;
pub(crate) use pattern::Fish;
pub(crate) use search::{Budget, FishShape};
use smallvec::SmallVec;

use super::pattern_overlay;
use crate::board::{Board, Cells, Units, for_each_combination, mask_where};
use crate::{Findings, Flow};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fins {
    None,
    /// Fins, with two other places in each base house.
    Finned,
    /// Fins, without that.
    Sashimi,
    /// Either of those.
    Any,
}

pub(crate) fn find<const W: usize>(
    board: &Board<W>,
    found: &mut Findings<'_>,
    kind: Kind,
    fins: Fins,
    size: usize,
) -> Flow {
    let mut budget = Budget::FULL;
    for digit in board.digits().iter().filter(|&digit| board.cells_with(digit).len() > size) {
        let shape =
            FishShape { digit, kind, size, allowed_fins: Cells::EMPTY, target_houses: None };
        if fins == Fins::None {
            without_fins(board, found, shape, &mut budget)?;
        } else {
            with_fins(board, found, shape, fins, &mut budget)?;
        }
    }
    Flow::Continue(())
}

fn without_fins<const W: usize>(
    board: &Board<W>,
    found: &mut Findings<'_>,
    shape: FishShape<W>,
    budget: &mut Budget,
) -> Flow {
    // A basic fish is quicker to rule out than the overlay is to compute.
    let mut targets = board.cells_with(shape.digit);
    if !shape.kind.is_basic() {
        found.check_time()?;
        targets = pattern_overlay::unsupported(board, shape.digit);
    } else if !may_be_basic(board, &shape) {
        return Flow::Continue(());
    }
    let mut flow = Flow::Continue(());
    if !targets.is_empty() {
        shape.search(board, budget, |fish| {
            if fish.possible_eliminations.intersects(targets) {
                targets -= fish.possible_eliminations;
                flow = report(board, found, fish);
            }
            if targets.is_empty() { Flow::Break(()) } else { flow }
        });
    }
    flow
}

/// Seen by one digit, a basic fish is a subset of lines. That is much quicker to rule out.
/// Only the sizes up to 4 have a kind for each direction, so the choices of lines stay few.
fn may_be_basic<const W: usize>(board: &Board<W>, shape: &FishShape<W>) -> bool {
    let lines = match shape.kind {
        Kind::Rows => board.rows(),
        Kind::Columns => board.columns(),
        _ => return true,
    };
    let places: SmallVec<[u64; 16]> =
        lines.iter().map(|line| board.places(line, shape.digit)).collect();
    let search = for_each_combination(&places, shape.size, shape.size, |base, cover| {
        let crossed = mask_where(&places, |line| line & cover != 0);
        if crossed == base { Flow::Continue(()) } else { Flow::Break(()) }
    });
    search.is_break()
}

fn with_fins<const W: usize>(
    board: &Board<W>,
    found: &mut Findings<'_>,
    shape: FishShape<W>,
    fins: Fins,
    budget: &mut Budget,
) -> Flow {
    let mut targets = pattern_overlay::unsupported(board, shape.digit);
    while let Some(target) = board.cells(targets).next() {
        found.check_time()?;
        targets.remove(target);
        let (allowed_fins, target_houses) =
            (board.peers(target), Some(Units::of_cell(board, target)));
        let mut siamese = None;
        let first =
            FishShape { allowed_fins, target_houses, ..shape }.first(board, budget, |fish| {
                if fish.fins.is_empty() || !fish.possible_eliminations.contains(target) {
                    return false;
                }
                match (fins, fish.is_sashimi(board)) {
                    // A siamese pair is named for its finned half, which alone is the simpler step.
                    (Fins::Finned, true) if found.wants_all() => {
                        siamese = fish.finned_siamese(board);
                        siamese.is_some()
                    }
                    (Fins::Finned, true) | (Fins::Sashimi, false) => false,
                    _ => true,
                }
            });
        let Some(fish) = first else { continue };
        targets -= fish.eliminations(board);
        match siamese {
            None => report(board, found, &fish)?,
            Some(siamese) => {
                let eliminated = board.candidates_in(
                    fish.eliminations(board) | siamese.eliminations(board),
                    fish.digit,
                );
                found.eliminate(eliminated, |words| siamese.siamese_reason(&fish, board, words))?;
            }
        }
    }
    Flow::Continue(())
}

fn report<const W: usize>(board: &Board<W>, found: &mut Findings<'_>, fish: &Fish<W>) -> Flow {
    let eliminated = board.candidates_in(fish.eliminations(board), fish.digit);
    found.eliminate(eliminated, |words| fish.reason(board, words))
}
