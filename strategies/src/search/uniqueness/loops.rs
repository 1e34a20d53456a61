//! Unique rectangles and unique loops: cells that can all hold two digits, with two or none of
//! them in each house. If they held nothing else, the digits could swap all the way round.

use csp_puzzles::sudoku::{Candidate, Cell, DigitSet, House};
use smallvec::SmallVec;

use crate::board::{Board, Cells, Unit, for_each_combination, ones};
use crate::{Findings, Flow, Reason, Role, Words};

/// The most cells in a subset of type 3, with the roof as one.
const LARGEST_SUBSET: usize = 7;
/// A search from one cell takes at most this many steps, which a 9x9 grid does not come near.
const MOST_STEPS: usize = 100_000;

#[derive(Clone, Copy)]
struct Loop<const W: usize> {
    pair: DigitSet,
    /// The cells that would take one digit, and those that would take the other.
    sides: [Cells<W>; 2],
    /// The cells that have other candidates, and those candidates.
    roof: Cells<W>,
    extras: DigitSet,
}

/// How the roof keeps a loop from being deadly: Sudoku Explainer's types 1 to 4.
#[derive(Clone, Copy)]
enum LoopType<const W: usize> {
    /// The roof is one cell.
    One,
    /// The roof has one extra digit.
    Two,
    ThreeNaked(House, Cells<W>, DigitSet),
    ThreeHidden(House, Cells<W>, DigitSet),
    /// The house has this digit of the pair nowhere else.
    Four(House, DigitSet),
}

struct LoopHint<const W: usize> {
    increment: u8,
    cycle: Loop<W>,
    loop_type: LoopType<W>,
    eliminated: SmallVec<[Candidate; 4]>,
}

pub(crate) fn unique_loop<const W: usize>(board: &Board<W>, found: &mut Findings<'_>) -> Flow {
    let (mut hints, mut passed) = (Vec::new(), Cells::EMPTY);
    for start in board.cells(board.bivalue()) {
        found.check_time()?;
        let pair = board.candidates(start);
        let room =
            pair.iter().fold(board.all - passed, |room, digit| room & board.cells_with(digit));
        passed.insert(start);
        if room.len() >= 4 {
            let (roof, extras) = (Cells::EMPTY, DigitSet::EMPTY);
            let cycle = Loop { pair, sides: [Cells::of(start), Cells::EMPTY], roof, extras };
            cycle.grow(board, room, &mut { MOST_STEPS }, &mut |cycle| {
                cycle.eliminations(board, &mut hints)
            });
        }
    }
    hints.sort_by_key(|hint| (hint.increment, hint.loop_type.number()));
    for hint in hints {
        found.increment(hint.increment);
        found.eliminate(hint.eliminated.iter().copied(), |words| hint.explain(board, words))?;
    }
    Flow::Continue(())
}

impl<const W: usize> Loop<W> {
    fn cells(&self) -> Cells<W> {
        self.sides[0] | self.sides[1]
    }

    /// Visits each way to complete the loop with cells of `room`.
    fn grow(
        self,
        board: &Board<W>,
        room: Cells<W>,
        steps: &mut usize,
        visit: &mut dyn FnMut(Self),
    ) {
        let open = self.sides.map(|side| {
            board.cells(side).fold(room - self.cells(), |open, cell| open - board.peers(cell))
        });
        let mut tightest: Option<(usize, Cells<W>)> = None;
        for side in [0, 1] {
            let units = board.cells(self.sides[1 - side]).flat_map(|cell| board.units_of(cell));
            for (unit, _) in units.filter(|(unit, _)| !unit.set.intersects(self.sides[side])) {
                let options = unit.set & open[side];
                if options.is_empty() {
                    return;
                } else if tightest.is_none_or(|(_, fewest)| options.len() < fewest.len()) {
                    tightest = Some((side, options));
                }
            }
        }
        let Some((side, options)) = tightest else { return visit(self) };
        for cell in board.cells(options) {
            let (mut next, extras) = (self, board.candidates(cell) - self.pair);
            next.sides[side].insert(cell);
            next.roof.insert_if(cell, !extras.is_empty());
            next.extras |= extras;
            if *steps > 0 && (next.roof.len() <= 2 || next.extras.len() == 1) {
                *steps -= 1;
                next.grow(board, room, steps, visit);
            }
        }
    }

    fn eliminations(self, board: &Board<W>, hints: &mut Vec<LoopHint<W>>) {
        let Self { pair, roof, extras, .. } = self;
        let for_length = match self.cells().len() {
            ..6 => 0,
            6..8 => 1,
            8..10 => 2,
            _ => 5,
        };
        let mut keep = |for_subset: usize, loop_type, cells, digits| {
            let eliminated: SmallVec<_> = board.candidates_in(cells, digits).collect();
            if !eliminated.is_empty() {
                let increment = for_length + for_subset as u8;
                hints.push(LoopHint { increment, cycle: self, loop_type, eliminated });
            }
        };
        if roof.len() < 2 {
            return keep(0, LoopType::One, roof, pair);
        }
        if extras.len() == 1 {
            keep(0, LoopType::Two, board.common_peers(roof), extras);
        }
        for unit in board.units_holding(roof).filter(|_| roof.len() == 2) {
            let is_locked = |&digit: &_| board.places(unit, digit).count_ones() == 2;
            if let Some(locked) = pair.iter().find(is_locked).map(DigitSet::from) {
                keep(0, LoopType::Four(unit.house, locked), roof, pair - locked);
            }
            if extras.len() > 1 {
                self.subsets(board, unit, &mut keep);
            }
        }
    }

    /// The subsets of `unit` in which the roof stands as one cell. None fills over half the house.
    fn subsets(
        &self,
        board: &Board<W>,
        unit: &Unit<W>,
        keep: &mut dyn FnMut(usize, LoopType<W>, Cells<W>, DigitSet),
    ) {
        let Self { pair, roof, extras, .. } = *self;
        let open = board.open(unit).count_ones() as usize;
        let in_both = board.cells(roof).fold(extras, |both, cell| both & board.candidates(cell));
        let off_roof = ones(board.open(unit)).filter(|&slot| !roof.contains(unit.cells[slot]));
        let off_roof = off_roof.fold(0, |slots, slot| slots | 1 << slot);
        let candidates =
            |(slot, &cell): (usize, &Cell)| board.candidates(cell).bits() * (off_roof >> slot & 1);
        let candidates: SmallVec<[u64; 16]> =
            unit.cells.iter().enumerate().map(candidates).collect();
        let places =
            |digit| if (pair | extras).contains(digit) { 0 } else { board.places(unit, digit) };
        let places: SmallVec<[u64; 16]> = board.digits().iter().map(places).collect();
        let pair_places =
            pair.iter().fold(0, |all, digit| all | board.places(unit, digit)) & off_roof;

        for size in 2..=LARGEST_SUBSET.min(open / 2) {
            _ = for_each_combination(&candidates, size - 1, size, |slots, digits| {
                let (cells, digits) =
                    (unit.cells_at(slots).collect(), DigitSet::from_bits(digits) | in_both);
                if digits.len() == size && extras.is_subset(digits) {
                    keep(
                        size - 1,
                        LoopType::ThreeNaked(unit.house, cells, digits),
                        unit.set - cells - roof,
                        digits,
                    );
                }
                Flow::Continue(())
            });
            _ = for_each_combination(&places, size - 2, size - 1, |digits, slots| {
                let (slots, digits) = (slots | pair_places, DigitSet::from_bits(digits) | pair);
                if slots.count_ones() as usize == size - 1 && 2 * size < open {
                    let cells = unit.cells_at(slots).collect();
                    keep(
                        size - 2,
                        LoopType::ThreeHidden(unit.house, cells, digits),
                        cells,
                        board.digits() - digits,
                    );
                }
                Flow::Continue(())
            });
        }
    }
}

impl<const W: usize> LoopType<W> {
    fn number(&self) -> u8 {
        match self {
            Self::One => 1,
            Self::Two => 2,
            Self::ThreeNaked(..) | Self::ThreeHidden(..) => 3,
            Self::Four(..) => 4,
        }
    }
}

impl<const W: usize> LoopHint<W> {
    fn explain(&self, board: &Board<W>, words: &Words) -> Reason {
        let Loop { pair, roof, extras, .. } = self.cycle;
        let (cells, which) = (self.cycle.cells(), words.any(board.cells(roof)));
        let some_extra = format!("{which} is {}", words.any_digit(extras));
        let (rest, house, subset) = match self.loop_type {
            LoopType::One | LoopType::Two => (some_extra, None, None),
            LoopType::ThreeNaked(house, others, digits) => {
                let (with, all) = (words.all(board.cells(others)), words.digits(digits));
                let rest = format!("{some_extra}, and with {with} uses up {all} in {house}");
                (rest, Some(house), Some((others, digits)))
            }
            LoopType::ThreeHidden(house, others, digits) => {
                let (need, all) = (words.all(board.cells(others)), words.digits(digits));
                let rest = format!(
                    "{some_extra}. In {house}, {all} then fit only in the other and {need}"
                );
                (rest, Some(house), Some((others, digits)))
            }
            LoopType::Four(house, digit) => {
                let rest = format!(
                    "{some_extra}, and the other has the {} of {house}",
                    words.digits(digit)
                );
                (rest, Some(house), None)
            }
        };
        let premise = format!(
            "If {} held only {}, those digits could swap, and the puzzle has one solution. Thus {rest}",
            words.all(board.cells(cells)),
            words.digits(pair)
        );
        let subset =
            subset.into_iter().flat_map(|(cells, digits)| board.candidates_in(cells, digits));
        Reason::new(premise)
            .houses(house)
            .mark(Role::Key, board.candidates_in(cells, pair))
            .mark(Role::Extra, board.candidates_in(roof, extras))
            .mark(Role::Set(0), subset)
    }
}
