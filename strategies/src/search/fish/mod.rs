//! Fish: `n` base houses hold a digit `n` times. If all their places for it lie in `n` cover
//! houses, the cover has no room for it elsewhere. Places that spoil this are fins, and then only
//! what sees every fin is struck.
//!
//! No fish strikes a candidate that a template uses, so most digits need no search. A finned fish
//! is sought for one candidate at a time, whose peers are the only cells that may be fins.

mod anatomy;
mod hunt;
mod units;

pub(crate) use anatomy::Fish;
pub(crate) use hunt::{Budget, Quarry};
use smallvec::SmallVec;
pub(crate) use units::Units;

use super::templates;
use crate::board::{Board, Cells, for_each_choice, those_that};
use crate::{Findings, Flow};

/// The houses that a fish is made of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Rows covered by columns.
    Rows,
    /// Columns covered by rows.
    Columns,
    /// Either of those.
    Basic,
    /// Either, with boxes or diagonals among them.
    Franken,
    /// Any other mix.
    Mutant,
}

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

impl Kind {
    fn is_basic(self) -> bool {
        matches!(self, Self::Rows | Self::Columns | Self::Basic)
    }

    /// The houses to draw a base from, each time with those to draw its cover from.
    fn sides<const W: usize>(self, board: &Board<W>) -> impl Iterator<Item = (Units, Units)> {
        let [rows, columns, all] = [board.rows(), board.columns(), &board.units].map(Units::run);
        let (first, second) = match self {
            Self::Rows | Self::Basic => (rows, columns),
            Self::Columns => (columns, rows),
            Self::Franken => (all - columns, all - rows),
            Self::Mutant => (all, all),
        };
        let ways = if matches!(self, Self::Basic | Self::Franken) { 2 } else { 1 };
        [(first, second), (second, first)].into_iter().take(ways)
    }

    /// Whether a fish drawn from this kind's sides is of no plainer kind.
    fn describes<const W: usize>(self, board: &Board<W>, base: Units, cover: Units) -> bool {
        let plainer = match self {
            Self::Rows | Self::Columns | Self::Basic => return true,
            Self::Franken => Self::Basic,
            Self::Mutant => Self::Franken,
        };
        !plainer.sides(board).any(|(bases, covers)| ((base - bases) | (cover - covers)).is_empty())
    }
}

pub(crate) fn find<const W: usize>(
    board: &Board<W>,
    found: &mut Findings<'_>,
    kind: Kind,
    fins: Fins,
    size: usize,
) -> Flow {
    let mut budget = Budget::FULL;
    for digit in board.digits().iter().filter(|&digit| board.holders(digit).len() > size) {
        let quarry = Quarry { digit, kind, size, excused: Cells::EMPTY, anchors: None };
        if fins == Fins::None {
            without_fins(board, found, quarry, &mut budget)?;
        } else {
            with_fins(board, found, quarry, fins, &mut budget)?;
        }
    }
    Flow::Continue(())
}

fn without_fins<const W: usize>(
    board: &Board<W>,
    found: &mut Findings<'_>,
    quarry: Quarry<W>,
    budget: &mut Budget,
) -> Flow {
    // A basic fish is quicker to rule out than the templates are to survey.
    let mut targets = board.holders(quarry.digit);
    if !quarry.kind.is_basic() {
        found.check_time()?;
        targets = templates::doubtful(board, quarry.digit);
    } else if !may_be_basic(board, &quarry) {
        return Flow::Continue(());
    }
    let mut flow = Flow::Continue(());
    if !targets.is_empty() {
        quarry.hunt(board, budget, |fish| {
            if fish.prey.intersects(targets) {
                targets -= fish.prey;
                flow = report(board, found, fish);
            }
            if targets.is_empty() { Flow::Break(()) } else { flow }
        });
    }
    flow
}

/// Seen by one digit, a basic fish is a subset of lines. That is much quicker to rule out.
/// Only the sizes up to 4 have a kind for each direction, so the choices of lines stay few.
fn may_be_basic<const W: usize>(board: &Board<W>, quarry: &Quarry<W>) -> bool {
    let lines = match quarry.kind {
        Kind::Rows => board.rows(),
        Kind::Columns => board.columns(),
        _ => return true,
    };
    let places: SmallVec<[u64; 16]> =
        lines.iter().map(|line| board.places(line, quarry.digit)).collect();
    let search = for_each_choice(&places, quarry.size, quarry.size, |base, cover| {
        let crossed = those_that(&places, |line| line & cover != 0);
        if crossed == base { Flow::Continue(()) } else { Flow::Break(()) }
    });
    search.is_break()
}

fn with_fins<const W: usize>(
    board: &Board<W>,
    found: &mut Findings<'_>,
    quarry: Quarry<W>,
    fins: Fins,
    budget: &mut Budget,
) -> Flow {
    let mut targets = templates::doubtful(board, quarry.digit);
    while let Some(target) = board.cells(targets).next() {
        found.check_time()?;
        targets.remove(target);
        let (excused, anchors) = (board.peers(target), Some(Units::of_cell(board, target)));
        let mut twin = None;
        let caught = Quarry { excused, anchors, ..quarry }.first(board, budget, |fish| {
            if fish.fins.is_empty() || !fish.prey.contains(target) {
                return false;
            }
            match (fins, fish.is_sashimi(board)) {
                // A siamese pair is named for its finned half, which alone is the plainer step.
                (Fins::Finned, true) if found.wants_all() => {
                    twin = fish.finned_twin(board);
                    twin.is_some()
                }
                (Fins::Finned, true) | (Fins::Sashimi, false) => false,
                _ => true,
            }
        });
        let Some(fish) = caught else { continue };
        targets -= fish.struck(board);
        match twin {
            None => report(board, found, &fish)?,
            Some(twin) => {
                let struck =
                    board.candidates_in(fish.struck(board) | twin.struck(board), fish.digit);
                found.eliminate(struck, |words| twin.siamese_reason(&fish, board, words))?;
            }
        }
    }
    Flow::Continue(())
}

fn report<const W: usize>(board: &Board<W>, found: &mut Findings<'_>, fish: &Fish<W>) -> Flow {
    let struck = board.candidates_in(fish.struck(board), fish.digit);
    found.eliminate(struck, |words| fish.reason(board, words))
}
