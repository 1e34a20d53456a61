//! The intersections and subsets that appear under an assumption.

use std::ops::ControlFlow;

use csp_puzzles::sudoku::{Candidate, DigitSet, House};
use smallvec::SmallVec;

use super::{Cause, Implications, Literal};
use crate::board::{Board, Cells, Unit, for_each_choice, ones};
use crate::search::subsets;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// The digit's places lie in the cover, the unit with this index.
    Intersection(usize),
    Naked,
    Hidden,
}

/// Some digits and some slots of a unit, which confine each other.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pattern {
    pub kind: Kind,
    pub unit: usize,
    pub slots: u64,
    pub digits: DigitSet,
}

impl Pattern {
    pub fn cells<const W: usize>(&self, board: &Board<W>) -> Cells<W> {
        board.units[self.unit].cells_at(self.slots).collect()
    }

    pub fn house<const W: usize>(&self, board: &Board<W>) -> House {
        board.units[self.unit].house
    }

    /// The board's candidates that must be off for the pattern to stand.
    pub fn spoilers<const W: usize>(
        &self,
        board: &Board<W>,
    ) -> impl Iterator<Item = Candidate> + Clone {
        let cells = self.cells(board);
        match self.kind {
            Kind::Naked => board.candidates_in(cells, board.digits() - self.digits),
            _ => board.candidates_in(board.units[self.unit].set - cells, self.digits),
        }
    }

    /// The board's candidates that the pattern strikes.
    fn victims<const W: usize>(&self, board: &Board<W>) -> impl Iterator<Item = Candidate> {
        let (unit, cells) = (&board.units[self.unit], self.cells(board));
        match self.kind {
            Kind::Intersection(cover) => {
                board.candidates_in(board.units[cover].set - unit.set, self.digits)
            }
            Kind::Naked => board.candidates_in(unit.set - cells, self.digits),
            Kind::Hidden => board.candidates_in(cells, board.digits() - self.digits),
        }
    }

    /// The pattern's candidates that `victim` clashes with. One is true if no spoiler is.
    pub fn rivals<const W: usize>(
        &self,
        board: &Board<W>,
        victim: Candidate,
    ) -> impl Iterator<Item = Candidate> + Clone {
        match self.kind {
            Kind::Hidden => board.candidates_in(Cells::of(victim.cell), self.digits),
            _ => board.candidates_in(self.cells(board), DigitSet::from(victim.digit)),
        }
    }
}

/// Leaves out a single, which has been dealt with.
fn unsettled(set: u64) -> u64 {
    if set & set.wrapping_sub(1) == 0 { 0 } else { set }
}

impl<const W: usize> Implications<'_, W> {
    /// Applies the patterns of the plainest kind that strikes something, and tells if one does.
    pub(super) fn lean_on_patterns(&mut self) -> bool {
        let (board, before) = (self.board, self.trail.len());
        // A unit that has lost no candidate has no pattern that the assumption made.
        let is_touched = |unit: &&Unit<W>| self.places_in(unit) != board.all_places(unit);
        let touched: SmallVec<[&Unit<W>; 32]> = board.units.iter().filter(is_touched).collect();
        for size in 1..=subsets::LARGEST {
            for &unit in &touched {
                self.work += size * board.side;
                if size == 1 { self.intersections(unit) } else { self.subsets(unit, size) }
            }
            if self.trail.len() > before {
                return true;
            }
        }
        false
    }

    fn places_in(&self, unit: &Unit<W>) -> &[u64] {
        &self.places[unit.index * self.board.side..][..self.board.side]
    }

    fn intersections(&mut self, unit: &Unit<W>) {
        for digit in self.board.digits() {
            let slots = unsettled(self.places_in(unit)[digit.index()]);
            if slots == 0 {
                continue;
            }
            for overlap in unit.overlaps.iter().filter(|overlap| slots & !overlap.slots == 0) {
                if self.places_in(&self.board.units[overlap.other])[digit.index()]
                    & !overlap.other_slots
                    != 0
                {
                    let kind = Kind::Intersection(overlap.other);
                    self.apply(Pattern {
                        kind,
                        unit: unit.index,
                        slots: overlap.slots,
                        digits: digit.into(),
                    });
                }
            }
        }
    }

    fn subsets(&mut self, unit: &Unit<W>, size: usize) {
        let digits: SmallVec<[u64; 16]> =
            unit.cells.iter().map(|cell| unsettled(self.digits[cell.index()])).collect();
        // Past half of the open cells, a subset is the rest of a smaller one.
        if digits.iter().filter(|&&set| set != 0).count() < 2 * size {
            return;
        }
        let places: SmallVec<[u64; 16]> =
            self.places_in(unit).iter().copied().map(unsettled).collect();
        for (kind, sets, crossing) in
            [(Kind::Naked, &digits, &places), (Kind::Hidden, &places, &digits)]
        {
            _ = for_each_choice(sets, size, size, |chosen, union| {
                if ones(union).any(|index| crossing[index] & !chosen != 0) {
                    let (slots, digits) =
                        if kind == Kind::Naked { (chosen, union) } else { (union, chosen) };
                    self.apply(Pattern {
                        kind,
                        unit: unit.index,
                        slots,
                        digits: DigitSet::from_bits(digits),
                    });
                }
                ControlFlow::Continue(())
            });
        }
    }

    fn apply(&mut self, pattern: Pattern) {
        let board = self.board;
        let parents =
            pattern.spoilers(board).filter_map(|spoiler| self.find(Literal::Off(spoiler)));
        let depth = 1 + parents.map(|at| self.trail[at].depth).max().unwrap_or(0);
        let cause = Cause::Pattern(self.patterns.len() as u32);
        self.patterns.push(pattern);
        pattern.victims(board).for_each(|victim| self.add(Literal::Off(victim), cause, depth));
    }
}
