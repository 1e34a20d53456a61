//! Simple and multi-colouring. A digit's conjugate pairs join into clusters. Colour a cluster so
//! that the ends of each pair differ: then one colour is true throughout, and the other false.

use std::sync::Arc;

use csp_puzzles::sudoku::{Candidate, Digit};

use super::single_digit::{ConjugatePair, Conjugates};
use crate::board::{Board, Cells};
use crate::{Findings, Flow, Reason, Role, Strength, Words};

/// A cluster, with one of its colours put first.
#[derive(Clone, Copy)]
struct Colour<const W: usize> {
    digit: Digit,
    cells: Cells<W>,
    opposite: Cells<W>,
    /// The places for the digit that see one of `cells`, and those that see one of `opposite`.
    seen: Cells<W>,
    seen_by_opposite: Cells<W>,
}

impl<const W: usize> Colour<W> {
    /// Colours the cluster of `seed`.
    fn of_cluster(board: &Board<W>, pairs: &[ConjugatePair], seed: ConjugatePair) -> Self {
        let mut colours = seed.ends.map(Cells::of);
        loop {
            let before = colours;
            for ConjugatePair { ends: [from, to], .. } in
                pairs.iter().flat_map(|pair| pair.both_ways())
            {
                if let Some(side) = colours.iter().position(|colour| colour.contains(from)) {
                    colours[1 - side].insert(to);
                }
            }
            if colours == before {
                break;
            }
        }
        let [seen, seen_by_opposite] = colours.map(|colour| {
            let peers = board.cells(colour).fold(Cells::EMPTY, |all, cell| all | board.peers(cell));
            peers & board.cells_with(seed.digit)
        });
        Self { digit: seed.digit, cells: colours[0], opposite: colours[1], seen, seen_by_opposite }
    }

    fn flipped(&self) -> Self {
        Self {
            digit: self.digit,
            cells: self.opposite,
            opposite: self.cells,
            seen: self.seen_by_opposite,
            seen_by_opposite: self.seen,
        }
    }

    fn cluster(&self) -> Cells<W> {
        self.cells | self.opposite
    }

    /// The places outside the cluster that see both its colours.
    fn trapped(&self) -> Cells<W> {
        (self.seen & self.seen_by_opposite) - self.cluster()
    }
}

/// Both colours of every cluster, by digit and then the smallest cluster first.
fn colours<const W: usize>(board: &Board<W>) -> Arc<Vec<Colour<W>>> {
    board.shared(|| {
        let (conjugates, mut colours) = (Conjugates::of(board), Vec::new());
        for digit in board.digits() {
            let (pairs, start, mut done) = (conjugates.on(digit), colours.len(), Cells::EMPTY);
            for &pair in pairs {
                if !done.contains(pair.ends[0]) {
                    let colour = Colour::of_cluster(board, pairs, pair);
                    done |= colour.cluster();
                    colours.extend([colour, colour.flipped()]);
                }
            }
            colours[start..].sort_by_key(|colour| colour.cluster().len());
        }
        colours
    })
}

pub(crate) fn trap<const W: usize>(board: &Board<W>, found: &mut Findings<'_>) -> Flow {
    for colour in colours(board).iter().step_by(2) {
        found.eliminate(board.candidates_in(colour.trapped(), colour.digit), |words| {
            let symbol = words.digit(colour.digit);
            let argument = format!("A cell that sees both colours sees {symbol} either way");
            explain(board, words, &[colour], &argument)
        })?;
    }
    Flow::Continue(())
}

pub(crate) fn wrap<const W: usize>(board: &Board<W>, found: &mut Findings<'_>) -> Flow {
    for colour in colours(board).iter().filter(|colour| colour.seen.intersects(colour.cells)) {
        found.eliminate(board.candidates_in(colour.cells, colour.digit), |words| {
            let weak_link = weak_link(board, colour.digit, colour.cells, colour.cells);
            let [a, b] = weak_link.map(|candidate| candidate.cell);
            let argument = format!("Colour A is false, as {a} and {b} see each other");
            explain(board, words, &[colour], &argument).link(
                Strength::Weak,
                [weak_link[0]],
                [weak_link[1]],
            )
        })?;
    }
    Flow::Continue(())
}

/// Two colours that see each other are not both true, so one of their opposites is.
pub(crate) fn multi1<const W: usize>(board: &Board<W>, found: &mut Findings<'_>) -> Flow {
    for_each_weak_link(board, |first, second| {
        let targets = first.seen_by_opposite & second.seen_by_opposite;
        found.eliminate(board.candidates_in(targets, first.digit), |words| {
            let [a, c] = weak_link(board, first.digit, first.cells, second.cells);
            let argument = format!(
                "As {} (A) sees {} (C), B or D is true. A cell that sees both of those sees {} either way",
                a.cell,
                c.cell,
                words.digit(first.digit)
            );
            explain(board, words, &[first, second], &argument).link(Strength::Weak, [a], [c])
        })
    })
}

/// A colour that sees both colours of another cluster is false.
pub(crate) fn multi2<const W: usize>(board: &Board<W>, found: &mut Findings<'_>) -> Flow {
    for_each_weak_link(board, |first, second| {
        if !first.seen.intersects(second.opposite) {
            return Flow::Continue(());
        }
        found.eliminate(board.candidates_in(first.cells, first.digit), |words| {
            let [[a, c], [also_a, d]] = [second.cells, second.opposite]
                .map(|other| weak_link(board, first.digit, first.cells, other));
            let argument = format!(
                "Colour A is false either way, as {} sees {} (C) and {} sees {} (D)",
                a.cell, c.cell, also_a.cell, d.cell
            );
            explain(board, words, &[first, second], &argument).link(Strength::Weak, [a], [c]).link(
                Strength::Weak,
                [also_a],
                [d],
            )
        })
    })
}

/// Visits each two colours of different clusters that see each other, in both orders.
fn for_each_weak_link<const W: usize>(
    board: &Board<W>,
    mut visit: impl FnMut(&Colour<W>, &Colour<W>) -> Flow,
) -> Flow {
    for of_digit in colours(board).chunk_by(|a, b| a.digit == b.digit) {
        for first in of_digit {
            let others = first.seen - first.cluster();
            let mut linked = of_digit.iter().filter(|second| others.intersects(second.cells));
            linked.try_for_each(|second| visit(first, second))?;
        }
    }
    Flow::Continue(())
}

/// A place in each of two colours that are known to see each other.
fn weak_link<const W: usize>(
    board: &Board<W>,
    digit: Digit,
    first: Cells<W>,
    second: Cells<W>,
) -> [Candidate; 2] {
    let with_peer = |own: Candidate| {
        Some([own, board.candidates_in(second & board.peers(own.cell), digit).next()?])
    };
    board.candidates_in(first, digit).find_map(with_peer).expect("the colours see each other")
}

/// Introduces the clusters, with the colours A and B and then C and D, before `argument`.
fn explain<const W: usize>(
    board: &Board<W>,
    words: &Words,
    clusters: &[&Colour<W>],
    argument: &str,
) -> Reason {
    let digit = clusters[0].digit;
    let colours = (0..).zip(clusters.iter().flat_map(|colour| [colour.cells, colour.opposite]));
    let names = Vec::from_iter(colours.clone().map(|(number, cells)| {
        format!("colour {} ({})", char::from(b'A' + number), words.all(board.cells(cells)))
    }));
    let choices = Vec::from_iter(names.chunks(2).map(|two| format!("either {}", words.any(two))));
    let symbol = words.digit(digit);
    let mut reason = Reason::new(format!(
        "Where a house has just two places for {symbol}, colour them differently. Then {symbol} \
         fills {}. {argument}",
        choices.join(", and ")
    ));
    for (number, cells) in colours {
        reason = reason.mark(Role::Set(number), board.candidates_in(cells, digit));
    }
    let mut drawn = Vec::new();
    for pair in Conjugates::of(board).on(digit) {
        let is_coloured = clusters.iter().any(|colour| colour.cluster().contains(pair.ends[0]));
        if is_coloured && !drawn.contains(&pair.ends) {
            drawn.push(pair.ends);
            let [from, to] = pair.candidates();
            reason = reason.link(Strength::Strong, [from], [to]);
        }
    }
    reason
}
