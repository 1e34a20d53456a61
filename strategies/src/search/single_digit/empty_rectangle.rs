//! Empty rectangle: a box whose places for a digit lie on two lines that cross in it. A conjugate
//! pair with one end on the first line either pushes the digit onto the second, or has it at its
//! other end.

use csp_puzzles::sudoku::{Digit, House};

use super::conjugates::{ConjugatePair, Conjugates};
use crate::board::{Board, Unit};
use crate::{Findings, Flow, Reason, Role, Strength, Words};

pub(crate) fn empty_rectangle<const W: usize>(board: &Board<W>, found: &mut Findings<'_>) -> Flow {
    let conjugates = Conjugates::of(board);
    for digit in board.digits() {
        let pairs = conjugates.on(digit);
        for unit in board.boxes() {
            for cross in crosses(board, unit, digit) {
                let outside = board.cells_with(digit) - unit.set;
                let in_lines = pairs
                    .iter()
                    .filter(|pair| !matches!(pair.house, House::Box(_) | House::Region(_)));
                for pair in in_lines.flat_map(|pair| pair.both_ways()) {
                    let [far, near] = pair.ends;
                    if (cross.entry.set & outside).contains(near) && outside.contains(far) {
                        let targets = cross.exit.set & outside & board.peers(far);
                        let eliminated = board.candidates_in(targets, digit);
                        found.eliminate(eliminated, |words| cross.explain(board, words, pair))?;
                    }
                }
            }
        }
    }
    Flow::Continue(())
}

struct Cross<'b, const W: usize> {
    unit: &'b Unit<W>,
    /// The line that leads from the pair into the box.
    entry: &'b Unit<W>,
    /// The line that leads on to the cells eliminated.
    exit: &'b Unit<W>,
}

/// The ways in which two lines, and neither alone, hold the places for `digit` in the box `unit`.
fn crosses<'b, const W: usize>(
    board: &'b Board<W>,
    unit: &'b Unit<W>,
    digit: Digit,
) -> impl Iterator<Item = Cross<'b, W>> {
    let places = board.places(unit, digit);
    let lines = unit.overlaps.iter();
    let arms = lines.filter(move |line| places & line.slots != 0 && places & !line.slots != 0);
    arms.clone().flat_map(move |entry| {
        arms.clone()
            .filter(move |exit| places & !(entry.slots | exit.slots) == 0)
            .filter(move |exit| entry.slots & exit.slots != 0)
            .map(move |exit| Cross {
                unit,
                entry: &board.units[entry.other],
                exit: &board.units[exit.other],
            })
    })
}

impl<const W: usize> Cross<'_, W> {
    fn explain(&self, board: &Board<W>, words: &Words, pair: ConjugatePair) -> Reason {
        let (house, entry, exit) = (self.unit.house, self.entry.house, self.exit.house);
        let ([far, near], symbol) = (pair.ends, words.digit(pair.digit));
        let on_entry = board.candidates_in(self.unit.set & self.entry.set, pair.digit);
        let rest = board.candidates_in(self.unit.set - self.entry.set, pair.digit);
        let reason = Reason::new(format!(
            "In {house}, every place for {symbol} lies in {entry} or {exit}. The {symbol} of {} is \
             either in {far}, or in {near}, which pushes that of {house} into {exit}",
            pair.house
        ));
        pair.draw(reason)
            .houses([house])
            .covers([entry, exit])
            .mark(Role::Key, board.candidates_in(self.unit.set, pair.digit))
            .link(Strength::Weak, [pair.candidates()[1]], on_entry.clone())
            .link(Strength::Strong, on_entry, rest)
    }
}
