//! Two conjugate pairs whose inner ends see each other, so that one of the outer ends is true.

use csp_puzzles::sudoku::{Cell, House};

use super::{Conjugates, Pair};
use crate::board::{Board, Cells};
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
    let shape = board.layout.shape();
    find(board, found, |first, second| {
        matches!((first.house, second.house), (House::Row(_), House::Column(_)))
            && shape.box_of(first.ends[1]) == shape.box_of(second.ends[0])
    })
}

pub(crate) fn turbot_fish<const W: usize>(board: &Board<W>, found: &mut Findings<'_>) -> Flow {
    find(board, found, |_, _| true)
}

/// Reports the chains that `fits` accepts. Each runs through the ends of its two pairs in order.
fn find<const W: usize>(
    board: &Board<W>,
    found: &mut Findings<'_>,
    fits: impl Fn(Pair, Pair) -> bool,
) -> Flow {
    let conjugates = Conjugates::of(board);
    for digit in board.digits() {
        let pairs = conjugates.on(digit);
        let ends: Cells<W> = pairs.iter().flat_map(|pair| pair.ends).collect();
        for (index, pair) in pairs.iter().enumerate() {
            for first in pair.both_ways() {
                let [start, inner] = first.ends;
                let mut reach = board.peers(inner);
                reach.remove(start);
                let mut exposed = board.peers(start) & board.holders(digit);
                exposed.remove(inner);
                if exposed.is_empty() | !reach.intersects(ends) {
                    continue;
                }
                for later in &pairs[index + 1..] {
                    for second in later.both_ways() {
                        let [next, end] = second.ends;
                        let targets = (exposed & board.peers(end)) - Cells::of(next);
                        if reach.contains(next) & !targets.is_empty()
                            && !first.ends.contains(&end)
                            && fits(first, second)
                        {
                            let struck = board.candidates_in(targets, digit);
                            found.eliminate(struck, |words| explain(words, first, second))?;
                        }
                    }
                }
            }
        }
    }
    Flow::Continue(())
}

fn explain(words: &Words, first: Pair, second: Pair) -> Reason {
    let ([a, b], [c, d], symbol) = (first.ends, second.ends, words.digit(first.digit));
    let reason = Reason::new(format!(
        "The {symbol} of {} is in {a} or {b}, and that of {} is in {c} or {d}. \
         As {b} and {c} see each other, {a} or {d} is {symbol}",
        first.house, second.house
    ));
    let (from, to) = (first.candidates()[1], second.candidates()[0]);
    second.draw(first.draw(reason).link(Strength::Weak, [from], [to]))
}
