//! The search for a base and a cover.
//!
//! Each base house is covered as soon as it is chosen, so a hopeless base is dropped early.

use csp_puzzles::sudoku::Digit;

use super::kind::Kind;
use super::pattern::Fish;
use crate::Flow;
use crate::board::{Board, Cells, Units};

/// The steps that one search may take, and all the searches of a strategy, times the words of a set
/// of cells.
const SEARCH_WORK: usize = 1 << 23;
const STRATEGY_WORK: usize = 1 << 26;

/// The work that a strategy has left.
pub(crate) struct Budget(usize);

impl Budget {
    pub const FULL: Self = Self(STRATEGY_WORK);
}

/// The fish to look for.
#[derive(Clone, Copy)]
pub(crate) struct FishShape<const W: usize> {
    pub digit: Digit,
    pub kind: Kind,
    pub size: usize,
    /// The cells that may be fins.
    pub allowed_fins: Cells<W>,
    /// With fins: the houses of the target. One is in the cover, beyond those that the base needs.
    pub target_houses: Option<Units>,
}

impl<const W: usize> FishShape<W> {
    /// Visits such fish until `visit` breaks or the work runs out. Each base house has two places
    /// or more, and each cover house holds a place of the base.
    pub fn search(
        &self,
        board: &Board<W>,
        budget: &mut Budget,
        mut visit: impl FnMut(&Fish<W>) -> Flow,
    ) {
        let digit_cells = board.cells_with(self.digit);
        let must_cover = digit_cells - self.allowed_fins;
        let needed_covers = self.size - usize::from(self.target_houses.is_some());
        // A line crosses each of its covers in one cell.
        let most = if self.kind.is_basic() { needed_covers } else { usize::MAX };
        let work = budget.0.min(SEARCH_WORK);
        let mut search = FishSearch {
            board,
            shape: self,
            digit_cells,
            must_cover,
            needed_covers,
            work,
            visit: &mut visit,
        };
        _ = self.kind.sides(board).try_for_each(|(bases, covers)| {
            let bases = bases.iter(board).filter(|unit| {
                let places = board.places(unit, self.digit);
                places & places.wrapping_sub(1) != 0 && (unit.set & must_cover).len() <= most
            });
            search.add_base(&PartialFish::new(bases.collect(), covers))
        });
        budget.0 -= work - search.work;
    }

    /// The first such fish that passes `accepts`.
    pub fn first(
        &self,
        board: &Board<W>,
        budget: &mut Budget,
        mut accepts: impl FnMut(&Fish<W>) -> bool,
    ) -> Option<Fish<W>> {
        let mut first = None;
        self.search(board, budget, |fish| {
            first = accepts(fish).then_some(*fish);
            if first.is_some() { Flow::Break(()) } else { Flow::Continue(()) }
        });
        first
    }
}

/// The houses chosen so far, and those that may still be.
#[derive(Clone, Copy)]
struct PartialFish<const W: usize> {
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

impl<const W: usize> PartialFish<W> {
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

struct FishSearch<'h, const W: usize> {
    board: &'h Board<W>,
    shape: &'h FishShape<W>,
    digit_cells: Cells<W>,
    /// The candidates that cannot be fins.
    must_cover: Cells<W>,
    /// How many cover houses may be spent on those.
    needed_covers: usize,
    work: usize,
    visit: &'h mut dyn FnMut(&Fish<W>) -> Flow,
}

impl<const W: usize> FishSearch<'_, W> {
    fn step(&mut self) -> Flow {
        self.work = self.work.saturating_sub(W);
        if self.work == 0 { Flow::Break(()) } else { Flow::Continue(()) }
    }

    fn add_base(&mut self, fish: &PartialFish<W>) -> Flow {
        let mut forbidden = fish.body & self.must_cover;
        if fish.cover_size == self.needed_covers {
            forbidden |= self.must_cover - fish.covered;
        }
        let usable =
            fish.free_bases.iter(self.board).filter(|unit| !unit.set.intersects(forbidden));
        let mut free_bases: Units = usable.collect();
        let choices = (free_bases.len() + 1).saturating_sub(self.shape.size - fish.base_size);
        for unit in free_bases.iter(self.board).take(choices) {
            free_bases = free_bases - Units::of(unit);
            self.add_cover(&PartialFish {
                base: fish.base | Units::of(unit),
                base_size: fish.base_size + 1,
                body: fish.body | unit.set & self.digit_cells,
                free_bases,
                free_covers: fish.free_covers - Units::of(unit),
                ..*fish
            })?;
        }
        Flow::Continue(())
    }

    /// Covers the first candidate of the base that needs it, in each way.
    fn add_cover(&mut self, fish: &PartialFish<W>) -> Flow {
        self.step()?;
        let board = self.board;
        let Some(cell) = board.cells((fish.body & self.must_cover) - fish.covered).next() else {
            if fish.base_size < self.shape.size {
                return self.add_base(fish);
            }
            let spare = fish.free_covers.iter(board).filter(|unit| unit.set.intersects(fish.body));
            return self.complete(fish.base, fish.cover, spare.collect());
        };
        if fish.cover_size < self.needed_covers {
            let mut free_covers = fish.free_covers;
            for unit in (Units::of_cell(board, cell) & free_covers).iter(board) {
                free_covers = free_covers - Units::of(unit);
                self.add_cover(&PartialFish {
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

    /// Fills up the cover from `spare`, with a house of the target first.
    fn complete(&mut self, base: Units, cover: Units, mut spare: Units) -> Flow {
        self.step()?;
        let FishShape { digit, kind, size, target_houses, .. } = *self.shape;
        if cover.len() == size {
            if kind.describes(self.board, base, cover) {
                (self.visit)(&Fish::new(self.board, digit, base, cover))?;
            }
            return Flow::Continue(());
        }
        let wanted = target_houses
            .filter(|&target_houses| (target_houses & cover).is_empty())
            .unwrap_or(spare);
        for unit in (spare & wanted).iter(self.board) {
            spare = spare - Units::of(unit);
            self.complete(base, cover | Units::of(unit), spare)?;
        }
        Flow::Continue(())
    }
}
