//! XY-, XYZ- and W-wings: two cells with two candidates each, the pincers, of which one must take
//! the digit they share.

use csp_puzzles::sudoku::{Candidate, Cell, Digit};

use super::single_digit::{ConjugatePair, Conjugates};
use crate::board::{Board, Cells};
use crate::{Findings, Flow, Reason, Role, Strength, Words};

pub(crate) fn xy<const W: usize>(board: &Board<W>, found: &mut Findings<'_>) -> Flow {
    pivoted(board, found, 2)
}

pub(crate) fn xyz<const W: usize>(board: &Board<W>, found: &mut Findings<'_>) -> Flow {
    pivoted(board, found, 3)
}

/// Pincers xz and yz that see a pivot of `size` candidates, which are xy or xyz.
fn pivoted<const W: usize>(board: &Board<W>, found: &mut Findings<'_>, size: usize) -> Flow {
    let more = board.with_more_than::<4>();
    let bivalue = more[1] - more[2];
    for pivot in board.cells(more[size - 1] - more[size]) {
        let digits = board.candidates(pivot);
        // A pincer has one digit outside a pivot xy, and none outside a pivot xyz.
        let inside = bivalue - board.cells_with_any(board.digits() - digits);
        let fit =
            if size == 3 { inside } else { (bivalue - inside) & board.cells_with_any(digits) };
        let mut pincers = fit & board.peers(pivot);
        for left in board.cells(pincers) {
            pincers.remove(left);
            for right in board.cells(pincers) {
                let (xz, yz) = (board.candidates(left), board.candidates(right));
                let Some(z) = (xz & yz).single().filter(|&z| xz | yz == digits | z.into()) else {
                    continue;
                };
                let wing = Cells::from_iter([pivot, left, right]);
                let eliminated =
                    board.candidates_in(board.common_peers(wing & board.cells_with(z)), z);
                found.eliminate(eliminated, |words| {
                    explain_pivoted(board, words, pivot, [left, right], z)
                })?;
            }
        }
    }
    Flow::Continue(())
}

fn explain_pivoted<const W: usize>(
    board: &Board<W>,
    words: &Words,
    pivot: Cell,
    pincers: [Cell; 2],
    z: Digit,
) -> Reason {
    let wing = Cells::from_iter(pincers) | Cells::of(pivot);
    let (digits, symbol) = (board.candidates(pivot), words.digit(z));
    let forks = pincers.map(|cell| {
        let other = (board.candidates(cell) - z.into()).first();
        Candidate::new(cell, other.expect("a pincer has two candidates"))
    });
    let [first, second] = forks
        .map(|fork| format!("if it is {}, {} is {symbol}", words.digit(fork.digit), fork.cell));
    let reason = Reason::new(format!(
        "The pivot {pivot} is {}: {first}, and {second}. In every case {} is {symbol}",
        words.any_digit(digits),
        words.any(board.cells(wing & board.cells_with(z)))
    ))
    .mark(Role::Key, board.candidates_in(wing, board.digits() - z.into()))
    .mark(Role::Extra, board.candidates_in(wing, z));
    forks.into_iter().fold(reason, |reason, fork| {
        let in_pivot = Candidate::new(pivot, fork.digit);
        let shared = Candidate::new(fork.cell, z);
        reason.link(Strength::Weak, [in_pivot], [fork]).link(Strength::Strong, [fork], [shared])
    })
}

/// Pincers that are both xz, and that each see one end of a conjugate pair on x.
pub(crate) fn w<const W: usize>(board: &Board<W>, found: &mut Findings<'_>) -> Flow {
    let (conjugates, mut later) = (Conjugates::of(board), board.bivalue());
    for left in board.cells(later) {
        later.remove(left);
        let digits = board.candidates(left);
        // Two such cells that see each other are a naked pair.
        let apart = later - board.peers(left);
        for right in board.cells(digits.iter().fold(apart, |all, x| all & board.cells_with(x))) {
            for z in digits {
                let targets = board.peers(left) & board.peers(right) & board.cells_with(z);
                let other = (digits - z.into()).first();
                let Some(x) = other.filter(|_| !targets.is_empty()) else { continue };
                let joins = |ConjugatePair { ends: [from, to], .. }: &ConjugatePair| {
                    board.peers(left).contains(*from) && board.peers(right).contains(*to)
                };
                if let Some(pair) = conjugates.on(x).iter().flat_map(|p| p.both_ways()).find(joins)
                {
                    let eliminated = board.candidates_in(targets, z);
                    found
                        .eliminate(eliminated, |words| explain_w(words, [left, right], pair, z))?;
                }
            }
        }
    }
    Flow::Continue(())
}

fn explain_w(words: &Words, pincers: [Cell; 2], pair: ConjugatePair, z: Digit) -> Reason {
    let ([left, right], [from, to]) = (pincers, pair.candidates());
    let [[left_x, right_x], [left_z, right_z]] =
        [pair.digit, z].map(|digit| pincers.map(|cell| Candidate { cell, digit }));
    let (x, z) = (words.digit(pair.digit), words.digit(z));
    let reason = Reason::new(format!(
        "Both {left} and {right} are {x} or {z}. The {x} of {} is in {}, which leaves {z} for \
         {left}, or in {}, which leaves {z} for {right}",
        pair.house, from.cell, to.cell
    ))
    .mark(Role::Key, [left_x, right_x])
    .mark(Role::Extra, [left_z, right_z])
    .link(Strength::Strong, [left_z], [left_x])
    .link(Strength::Weak, [left_x], [from]);
    pair.draw(reason).link(Strength::Weak, [to], [right_x]).link(
        Strength::Strong,
        [right_x],
        [right_z],
    )
}
