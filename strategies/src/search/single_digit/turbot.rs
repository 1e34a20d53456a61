//! Turbot fish, skyscrapers and two-string kites: two conjugate pairs whose inner ends see each
//! other, so that one of the outer ends is true.

use csp_puzzles::sudoku::{Cell, House};

use super::conjugates::{ConjugatePair, Conjugates};
use crate::board::{Board, Cells, Unit};
use crate::{Findings, Flow, Reason, Strength, Words};

pub(crate) fn skyscraper<const W: usize>(board: &Board<W>, found: &mut Findings<'_>) -> Flow {
    find(board, found, |first, second| {
        let along = match (first.house, second.house) {
            (House::Row(_), House::Row(_)) => Cell::column,
            (House::Column(_), House::Column(_)) => Cell::row,
            _ => return false,
        };
        let ([left, left_base], [right_base, right]) = (first.ends, second.ends);
        // With both ends level it is an X-wing.
        along(left_base) == along(right_base) && along(left) != along(right)
    })
}

pub(crate) fn two_string_kite<const W: usize>(board: &Board<W>, found: &mut Findings<'_>) -> Flow {
    let share_box = |ends: [Cell; 2]| board.units_holding(Cells::from_iter(ends)).any(Unit::is_box);
    find(board, found, |first, second| {
        matches!((first.house, second.house), (House::Row(_), House::Column(_)))
            && share_box([first.ends[1], second.ends[0]])
    })
}

pub(crate) fn turbot_fish<const W: usize>(board: &Board<W>, found: &mut Findings<'_>) -> Flow {
    find(board, found, |_, _| true)
}

/// Reports the chains that `fits` accepts.
fn find<const W: usize>(
    board: &Board<W>,
    found: &mut Findings<'_>,
    fits: impl Fn(ConjugatePair, ConjugatePair) -> bool,
) -> Flow {
    let turbots = board.shared(|| turbots(board));
    for &Turbot(first, second) in turbots.iter().filter(|turbot| fits(turbot.0, turbot.1)) {
        let targets = exposed(board, first) & exposed(board, second.both_ways()[1]);
        let eliminated = board.candidates_in(targets, first.digit);
        found.eliminate(eliminated, |words| explain(words, first, second))?;
    }
    Flow::Continue(())
}

/// A chain that runs through the ends of its two pairs in order.
struct Turbot(ConjugatePair, ConjugatePair);

/// The places outside `pair` that see its first end.
#[inline]
fn exposed<const W: usize>(board: &Board<W>, pair: ConjugatePair) -> Cells<W> {
    (board.peers(pair.ends[0]) & board.cells_with(pair.digit)) - Cells::of(pair.ends[1])
}

/// Every chain that eliminates something. One search serves the three strategies.
fn turbots<const W: usize>(board: &Board<W>) -> Vec<Turbot> {
    let (conjugates, mut turbots) = (Conjugates::of(board), Vec::new());
    // Each pair in each direction, as a chain's second, with what its far end sees.
    let mut tails = Vec::with_capacity(32);
    for digit in board.digits() {
        tails.clear();
        for pair in conjugates.on(digit) {
            let [forth, back] = pair.both_ways();
            tails.extend([(forth, exposed(board, back)), (back, exposed(board, forth))]);
        }
        for (index, &(first, _)) in tails.iter().enumerate() {
            let seen = tails[index ^ 1].1;
            if seen.is_empty() {
                continue;
            }
            let reach = board.peers(first.ends[1]) - Cells::of(first.ends[0]);
            for (second, also_seen) in &tails[(index | 1) + 1..] {
                if seen.intersects(*also_seen) & reach.contains(second.ends[0])
                    && !first.ends.contains(&second.ends[1])
                {
                    turbots.push(Turbot(first, *second));
                }
            }
        }
    }
    turbots
}

fn explain(words: &Words, first: ConjugatePair, second: ConjugatePair) -> Reason {
    let ([a, b], [c, d], symbol) = (first.ends, second.ends, words.digit(first.digit));
    let reason = Reason::new(format!(
        "The {symbol} of {} is in {a} or {b}, and that of {} is in {c} or {d}. \
         As {b} and {c} see each other, {a} or {d} is {symbol}",
        first.house, second.house
    ));
    let (from, to) = (first.candidates()[1], second.candidates()[0]);
    second.draw(first.draw(reason).link(Strength::Weak, [from], [to]))
}
