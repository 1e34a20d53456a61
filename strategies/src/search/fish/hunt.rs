//! The search for a base and a cover.
//!
//! Each base house is covered as soon as it is chosen, so a hopeless base is dropped early.

use csp_puzzles::sudoku::Digit;

use super::{Fish, Kind, Units};
use crate::Flow;
use crate::board::{Board, Cells};

/// The steps that one hunt may take, and all the hunts of a strategy, times the words of a set of
/// cells.
const HUNT_WORK: usize = 1 << 23;
const STRATEGY_WORK: usize = 1 << 26;

/// The work that a strategy has left.
pub(crate) struct Budget(usize);

impl Budget {
    pub const FULL: Self = Self(STRATEGY_WORK);
}

/// The fish to look for.
#[derive(Clone, Copy)]
pub(crate) struct Quarry<const W: usize> {
    pub digit: Digit,
    pub kind: Kind,
    pub size: usize,
    /// The cells that may be fins.
    pub excused: Cells<W>,
    /// With fins: some cover house must be one of these, and is not needed for unexcused cells.
    pub anchors: Option<Units>,
}

impl<const W: usize> Quarry<W> {
    /// Visits such fish until `visit` breaks or the work runs out. Each base house has two places
    /// or more, and each cover house holds a place of the base.
    pub fn hunt(
        &self,
        board: &Board<W>,
        budget: &mut Budget,
        mut visit: impl FnMut(&Fish<W>) -> Flow,
    ) {
        let holders = board.holders(self.digit);
        let bound = holders - self.excused;
        let needed_covers = self.size - usize::from(self.anchors.is_some());
        // A line crosses each of its covers in one cell.
        let most = if self.kind.is_basic() { needed_covers } else { usize::MAX };
        let work = budget.0.min(HUNT_WORK);
        let mut hunt =
            Hunt { board, quarry: self, holders, bound, needed_covers, work, visit: &mut visit };
        _ = self.kind.sides(board).try_for_each(|(bases, covers)| {
            let bases = bases.iter(board).filter(|unit| {
                let places = board.places(unit, self.digit);
                places & places.wrapping_sub(1) != 0 && (unit.set & bound).len() <= most
            });
            hunt.add_base(&Partial::new(bases.collect(), covers))
        });
        budget.0 -= work - hunt.work;
    }

    /// The first such fish that `suits`.
    pub fn first(
        &self,
        board: &Board<W>,
        budget: &mut Budget,
        mut suits: impl FnMut(&Fish<W>) -> bool,
    ) -> Option<Fish<W>> {
        let mut caught = None;
        self.hunt(board, budget, |fish| {
            caught = suits(fish).then_some(*fish);
            if caught.is_some() { Flow::Break(()) } else { Flow::Continue(()) }
        });
        caught
    }
}

/// The houses chosen so far, and those that may still be.
#[derive(Clone, Copy)]
struct Partial<const W: usize> {
    base: Units,
    cover: Units,
    base_size: usize,
    cover_size: usize,
    /// The candidates in the base.
    body: Cells<W>,
    covered: Cells<W>,
    free_bases: Units,
    free_covers: Units,
}

impl<const W: usize> Partial<W> {
    fn new(free_bases: Units, free_covers: Units) -> Self {
        Self {
            base: Units::NONE,
            cover: Units::NONE,
            base_size: 0,
            cover_size: 0,
            body: Cells::EMPTY,
            covered: Cells::EMPTY,
            free_bases,
            free_covers,
        }
    }
}

struct Hunt<'h, const W: usize> {
    board: &'h Board<W>,
    quarry: &'h Quarry<W>,
    holders: Cells<W>,
    /// The candidates that cannot be fins.
    bound: Cells<W>,
    /// How many cover houses may be spent on those.
    needed_covers: usize,
    work: usize,
    visit: &'h mut dyn FnMut(&Fish<W>) -> Flow,
}

impl<const W: usize> Hunt<'_, W> {
    fn step(&mut self) -> Flow {
        self.work = self.work.saturating_sub(W);
        if self.work == 0 { Flow::Break(()) } else { Flow::Continue(()) }
    }

    fn add_base(&mut self, fish: &Partial<W>) -> Flow {
        let mut barred = fish.body & self.bound;
        if fish.cover_size == self.needed_covers {
            barred |= self.bound - fish.covered;
        }
        let usable = fish.free_bases.iter(self.board).filter(|unit| !unit.set.intersects(barred));
        let mut free_bases: Units = usable.collect();
        let choices = (free_bases.len() + 1).saturating_sub(self.quarry.size - fish.base_size);
        for unit in free_bases.iter(self.board).take(choices) {
            free_bases = free_bases - Units::of(unit);
            self.add_cover(&Partial {
                base: fish.base | Units::of(unit),
                base_size: fish.base_size + 1,
                body: fish.body | unit.set & self.holders,
                free_bases,
                free_covers: fish.free_covers - Units::of(unit),
                ..*fish
            })?;
        }
        Flow::Continue(())
    }

    /// Covers the first candidate of the base that needs it, in each way.
    fn add_cover(&mut self, fish: &Partial<W>) -> Flow {
        self.step()?;
        let board = self.board;
        let Some(cell) = board.cells((fish.body & self.bound) - fish.covered).next() else {
            if fish.base_size < self.quarry.size {
                return self.add_base(fish);
            }
            let spare = fish.free_covers.iter(board).filter(|unit| unit.set.intersects(fish.body));
            return self.complete(fish.base, fish.cover, spare.collect());
        };
        if fish.cover_size < self.needed_covers {
            let mut free_covers = fish.free_covers;
            for unit in (Units::of_cell(board, cell) & free_covers).iter(board) {
                free_covers = free_covers - Units::of(unit);
                self.add_cover(&Partial {
                    cover: fish.cover | Units::of(unit),
                    cover_size: fish.cover_size + 1,
                    covered: fish.covered | unit.set,
                    free_bases: fish.free_bases - Units::of(unit),
                    free_covers,
                    ..*fish
                })?;
            }
        }
        Flow::Continue(())
    }

    /// Fills up the cover from `spare`, with an anchor first.
    fn complete(&mut self, base: Units, cover: Units, mut spare: Units) -> Flow {
        self.step()?;
        let Quarry { digit, kind, size, anchors, .. } = *self.quarry;
        if cover.len() == size {
            if kind.describes(self.board, base, cover) {
                (self.visit)(&Fish::new(self.board, digit, base, cover))?;
            }
            return Flow::Continue(());
        }
        let wanted = anchors.filter(|&anchors| (anchors & cover).is_empty()).unwrap_or(spare);
        for unit in (spare & wanted).iter(self.board) {
            spare = spare - Units::of(unit);
            self.complete(base, cover | Units::of(unit), spare)?;
        }
        Flow::Continue(())
    }
}
