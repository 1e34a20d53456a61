//! Unique rectangles of types 1 to 6, and hidden rectangles.

use csp_puzzles::sudoku::{Digit, DigitSet};
use smallvec::SmallVec;

use super::rectangle::Rectangle;
use crate::board::{Board, Cells, Unit, for_each_combination};
use crate::{Findings, Flow, Role, Strength};

/// The most cells that join the roof in type 3. No 9x9 house has room for more.
const MOST_PARTNERS: usize = 6;

/// Where the corners with other candidates lie.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Roof {
    Corner,
    SideInBox,
    SideAcrossBoxes,
    Opposite,
    Three,
}

const SIDES: &[Roof] = &[Roof::SideInBox, Roof::SideAcrossBoxes];

impl Roof {
    fn of<const W: usize>(board: &Board<W>, roof: Cells<W>) -> Option<Self> {
        Some(match roof.len() {
            1 => Self::Corner,
            2 => match board.units_holding(roof).map(Unit::is_box).max() {
                Some(true) => Self::SideInBox,
                Some(false) => Self::SideAcrossBoxes,
                None => Self::Opposite,
            },
            3 => Self::Three,
            _ => return None,
        })
    }
}

fn for_each<const W: usize>(
    board: &Board<W>,
    roofs: &[Roof],
    visit: impl FnMut(&Rectangle<W>) -> Flow,
) -> Flow {
    let fits = |roof| Roof::of(board, roof).is_some_and(|roof| roofs.contains(&roof));
    Rectangle::all(board).iter().filter(|rectangle| fits(rectangle.roof)).try_for_each(visit)
}

pub(crate) fn type1<const W: usize>(board: &Board<W>, found: &mut Findings<'_>) -> Flow {
    for_each(board, &[Roof::Corner], |rectangle| {
        found.eliminate(board.candidates_in(rectangle.roof, rectangle.digits), |words| {
            let corner = words.all(board.cells(rectangle.roof));
            rectangle.explain(board, words, &format!("Only {corner} can hold anything else"))
        })
    })
}

pub(crate) fn type2<const W: usize>(board: &Board<W>, found: &mut Findings<'_>) -> Flow {
    one_extra(board, found, &[Roof::SideInBox])
}

pub(crate) fn type2b<const W: usize>(board: &Board<W>, found: &mut Findings<'_>) -> Flow {
    one_extra(board, found, &[Roof::SideAcrossBoxes])
}

pub(crate) fn type5<const W: usize>(board: &Board<W>, found: &mut Findings<'_>) -> Flow {
    one_extra(board, found, &[Roof::Opposite, Roof::Three])
}

/// A roof with only one other digit must hold it.
fn one_extra<const W: usize>(board: &Board<W>, found: &mut Findings<'_>, roofs: &[Roof]) -> Flow {
    for_each(board, roofs, |rectangle| {
        let Some(extra) = rectangle.extras.single() else { return Flow::Continue(()) };
        found.eliminate(board.candidates_in(board.common_peers(rectangle.roof), extra), |words| {
            let (symbol, roof) = (words.digit(extra), words.any(board.cells(rectangle.roof)));
            rectangle.explain(board, words, &format!("The only way out is {symbol} in {roof}"))
        })
    })
}

/// The roof holds one of its other digits, so it counts as one cell of a naked subset.
pub(crate) fn type3<const W: usize>(board: &Board<W>, found: &mut Findings<'_>) -> Flow {
    for_each(board, SIDES, |rectangle| {
        found.check_time()?;
        // With one other digit it is type 2.
        if rectangle.extras.len() < 2 {
            return Flow::Continue(());
        }
        for unit in board.units_holding(rectangle.roof) {
            let with_extras = |&cell| {
                let own = board.candidates(cell);
                let may_join = !own.is_empty() && (own & rectangle.digits).is_empty();
                if may_join { (own | rectangle.extras).bits() } else { 0 }
            };
            let sets: SmallVec<[u64; 16]> = unit.cells.iter().map(with_extras).collect();
            let most = sets.iter().filter(|&&set| set != 0).count().min(MOST_PARTNERS);
            for size in rectangle.extras.len() - 1..=most {
                for_each_combination(&sets, size, size + 1, |slots, digits| {
                    let partners = unit.cells_at(slots).collect();
                    report_subset(board, found, rectangle, partners, DigitSet::from_bits(digits))
                })?;
            }
        }
        Flow::Continue(())
    })
}

fn report_subset<const W: usize>(
    board: &Board<W>,
    found: &mut Findings<'_>,
    rectangle: &Rectangle<W>,
    partners: Cells<W>,
    digits: DigitSet,
) -> Flow {
    let subset = partners | rectangle.roof;
    let units = board.units_holding(subset);
    let eliminated = units.clone().flat_map(|unit| board.candidates_in(unit.set - subset, digits));
    found.eliminate(eliminated, |words| {
        let houses = units.map(|unit| unit.house);
        let argument = format!(
            "One of {} must be {}, and together with {} it uses up the {} of {}",
            words.all(board.cells(rectangle.roof)),
            words.any_digit(rectangle.extras),
            words.all(board.cells(partners)),
            words.digits(digits),
            words.all(houses.clone())
        );
        let reason = rectangle.explain(board, words, &argument);
        reason.houses(houses).mark(Role::Set(0), board.candidates_in(partners, digits))
    })
}

/// One digit must be in the roof, so the other cannot be.
pub(crate) fn type4<const W: usize>(board: &Board<W>, found: &mut Findings<'_>) -> Flow {
    for_each(board, SIDES, |rectangle| {
        for (kept, other) in rectangle.each_digit() {
            for unit in board.units_holding(rectangle.roof) {
                report_confined(board, found, rectangle, [unit], kept, rectangle.roof, other)?;
            }
        }
        Flow::Continue(())
    })
}

/// One digit is an X-wing on the corners, so it takes both of the roof's or neither.
pub(crate) fn type6<const W: usize>(board: &Board<W>, found: &mut Findings<'_>) -> Flow {
    for_each(board, &[Roof::Opposite], |rectangle| {
        for digit in rectangle.digits {
            for lines in [board.rows(), board.columns()] {
                let sides = lines.iter().filter(|line| line.set.intersects(rectangle.roof));
                report_confined(board, found, rectangle, sides, digit, rectangle.roof, digit)?;
            }
        }
        Flow::Continue(())
    })
}

/// One digit is confined to the corners in both lines through the corner opposite a floor cell.
pub(crate) fn hidden<const W: usize>(board: &Board<W>, found: &mut Findings<'_>) -> Flow {
    for_each(
        board,
        &[Roof::SideInBox, Roof::SideAcrossBoxes, Roof::Opposite, Roof::Three],
        |rectangle| {
            for floor in board.cells(rectangle.floor) {
                for corner in
                    board.cells(rectangle.corners() - board.peers(floor) - Cells::of(floor))
                {
                    let lines = [&board.rows()[corner.row()], &board.columns()[corner.column()]];
                    for (kept, other) in rectangle.each_digit() {
                        report_confined(
                            board,
                            found,
                            rectangle,
                            lines,
                            kept,
                            Cells::of(corner),
                            other,
                        )?;
                    }
                }
            }
            Flow::Continue(())
        },
    )
}

/// Removes the digit `eliminated` from `cells` if `units` have `kept` only in the rectangle.
fn report_confined<'b, const W: usize>(
    board: &Board<W>,
    found: &mut Findings<'_>,
    rectangle: &Rectangle<W>,
    units: impl IntoIterator<Item = &'b Unit<W>> + Clone,
    kept: Digit,
    cells: Cells<W>,
    eliminated: Digit,
) -> Flow {
    let elsewhere = board.cells_with(kept) - rectangle.corners();
    if units.clone().into_iter().any(|unit| unit.set.intersects(elsewhere)) {
        return Flow::Continue(());
    }
    found.eliminate(board.candidates_in(cells, eliminated), |words| {
        let houses = || units.clone().into_iter().map(|unit| unit.house);
        let argument = format!(
            "In {}, every place for {} is a corner, and then {} in {} would force that pattern",
            words.houses(houses()),
            words.digit(kept),
            words.digit(eliminated),
            words.any(board.cells(cells & board.cells_with(eliminated)))
        );
        let reason = rectangle.explain(board, words, &argument).houses(houses());
        units.clone().into_iter().fold(reason, |reason, unit| {
            match Vec::from_iter(board.candidates_in(unit.set, kept))[..] {
                [from, to] => reason.link(Strength::Strong, [from], [to]),
                _ => reason,
            }
        })
    })
}
