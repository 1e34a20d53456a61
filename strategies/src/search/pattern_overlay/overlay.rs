//! Which cells the patterns of one digit use, found without listing the patterns.

use csp_puzzles::sudoku::{Cell, Digit};

use crate::board::{Board, Cells, Units};

/// The words of cell sets that one overlay may read. A 9x9 grid needs far fewer.
const WORK: usize = 1 << 22;
/// With more houses to fill than a 9x9 grid has, it pays to look for the tightest.
const FEW_HOUSES: usize = 29;

/// What is known of the cells that a digit may use. Any others are undecided, as the work ran out.
#[derive(Clone, Copy)]
pub(crate) struct Overlay<const W: usize> {
    /// Some pattern uses each of these.
    pub used: Cells<W>,
    /// No pattern uses any of these.
    pub unused: Cells<W>,
}

impl<const W: usize> Overlay<W> {
    /// Overlays the patterns of `digit` that lie in `allowed`.
    pub fn new(board: &Board<W>, digit: Digit, allowed: Cells<W>) -> Self {
        let mut overlay = Self { used: Cells::EMPTY, unused: Cells::EMPTY };
        let open = board.units.iter().filter(|unit| board.places(unit, digit) != 0).collect();
        let mut search = OverlaySearch { board, used: Cells::EMPTY, work: WORK };
        for cell in board.cells(allowed) {
            if !search.used.contains(cell) {
                match search.place(cell, allowed - overlay.unused, open) {
                    Some(true) => {}
                    Some(false) => overlay.unused.insert(cell),
                    None => break,
                }
            }
        }
        Self { used: search.used, ..overlay }
    }
}

struct OverlaySearch<'b, const W: usize> {
    board: &'b Board<W>,
    used: Cells<W>,
    work: usize,
}

impl<const W: usize> OverlaySearch<'_, W> {
    /// Whether `cell` and others of `free` can fill the `open` houses, unless the work runs out.
    fn place(&mut self, cell: Cell, free: Cells<W>, open: Units) -> Option<bool> {
        let board = self.board;
        let open = open - Units::of_cell(board, cell);
        let fits = self.fill(free - board.peers(cell) - Cells::of(cell), open)?;
        if fits {
            self.used.insert(cell);
        }
        Some(fits)
    }

    fn fill(&mut self, free: Cells<W>, open: Units) -> Option<bool> {
        let board = self.board;
        let scanned = if W > 2 && open.len() > FEW_HOUSES { open.len() } else { 1 };
        self.work = self.work.checked_sub(scanned * W)?;
        let mut choices = open.iter(board).map(|unit| unit.set & free);
        let choice = if scanned > 1 { choices.min_by_key(Cells::len) } else { choices.next() };
        let Some(choice) = choice else { return Some(true) };
        // Cells that no pattern has used yet go first, so that few patterns settle them all.
        for part in [choice - self.used, choice & self.used] {
            for cell in board.cells(part) {
                if self.place(cell, free, open)? {
                    return Some(true);
                }
            }
        }
        Some(false)
    }
}
