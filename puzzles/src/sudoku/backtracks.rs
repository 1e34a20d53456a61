//! The backtrack count that calibrates difficulty.
//!
//! The engine defines it, with forward checking and the fewest candidates first. This is the same
//! search on sets of cells. Each cell's number of candidates is sliced by bit, so that one
//! subtraction serves all the peers of a cell, and a few masks find the least.

use std::array::from_fn;
use std::fmt;

use super::Grid;

/// How many values a plain search places and takes back before its first solution.
///
/// The search takes the empty cell with the fewest candidates, the first in reading order on a
/// tie, and tries its candidates upward. Each placement strikes its digit from the cell's peers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Backtracks {
    /// The search ended after this many.
    Exactly(u64),
    /// The search was stopped at this cap.
    MoreThan(u64),
}

impl Backtracks {
    /// Where the count stops for calibration.
    pub const CAP: u64 = 10_000;

    /// Counts for `puzzle`, up to `cap`. Without a solution, the whole search is counted.
    pub fn of(puzzle: &Grid, cap: u64) -> Self {
        if puzzle.clash().is_some() {
            return Self::Exactly(0);
        }
        match puzzle.shape().side() {
            ..=11 => ForwardChecking::<2, 4>::new(puzzle).count(cap),
            12..=16 => ForwardChecking::<4, 5>::new(puzzle).count(cap),
            17..=25 => ForwardChecking::<10, 5>::new(puzzle).count(cap),
            _ => ForwardChecking::<64, 7>::new(puzzle).count(cap),
        }
    }

    /// The count, or the cap that it passed.
    pub fn get(self) -> u64 {
        let (Self::Exactly(count) | Self::MoreThan(count)) = self;
        count
    }

    /// Whether the search was stopped at its cap.
    pub fn is_capped(self) -> bool {
        matches!(self, Self::MoreThan(_))
    }
}

impl fmt::Display for Backtracks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.is_capped() { "more than " } else { "" }, self.get())
    }
}

type Cells<const W: usize> = [u64; W];

/// Sets of cells take `W` words, and a number of candidates takes `B` bits.
struct ForwardChecking<const W: usize, const B: usize> {
    peers: Vec<Cells<W>>,
    /// For each digit, the cells that no filled peer bars it from.
    allowed: Vec<Cells<W>>,
    empty: Cells<W>,
    /// For each bit, the cells whose number of candidates has it.
    sizes: [Cells<W>; B],
}

struct Placement<const W: usize> {
    cell: usize,
    digit: usize,
    /// The peers that lost the digit.
    struck: Cells<W>,
}

impl<const W: usize, const B: usize> ForwardChecking<W, B> {
    fn new(puzzle: &Grid) -> Self {
        let (values, side) = (puzzle.values(), puzzle.shape().side());
        let mut peers = vec![[0; W]; values.len()];
        for (_, cells) in puzzle.layout().houses() {
            let mut house = [0; W];
            cells.iter().for_each(|cell| flip(&mut house, cell.index()));
            for cell in cells {
                let seen = &mut peers[cell.index()];
                *seen = from_fn(|word| seen[word] | house[word]);
            }
        }
        let mut all = [0; W];
        (0..values.len()).for_each(|cell| flip(&mut all, cell));
        let sizes = from_fn(|bit| if side >> bit & 1 != 0 { all } else { [0; W] });
        let mut search = Self { peers, allowed: vec![all; side], empty: all, sizes };
        for (cell, digit) in puzzle.filled() {
            search.place(cell.index(), digit.index());
        }
        search
    }

    fn count(mut self, cap: u64) -> Backtracks {
        let mut path: Vec<Placement<W>> = Vec::with_capacity(self.peers.len());
        let mut count = 0;
        while let Some(mut cell) = self.tightest() {
            let mut untried = self.candidates(cell);
            while untried == 0 {
                let Some(last) = path.pop() else { return Backtracks::Exactly(count) };
                if count == cap {
                    return Backtracks::MoreThan(cap);
                }
                count += 1;
                self.take_back(&last);
                cell = last.cell;
                untried = self.candidates(cell) & !1 << last.digit;
            }
            path.push(self.place(cell, untried.trailing_zeros() as usize));
        }
        Backtracks::Exactly(count)
    }

    /// The first of the empty cells with the fewest candidates.
    fn tightest(&self) -> Option<usize> {
        let least = self.sizes.iter().rev().fold(self.empty, |least, ones| {
            let zeros: Cells<W> = from_fn(|word| least[word] & !ones[word]);
            if zeros == [0; W] { least } else { zeros }
        });
        let word = least.iter().position(|&word| word != 0)?;
        Some(64 * word + least[word].trailing_zeros() as usize)
    }

    fn candidates(&self, cell: usize) -> u64 {
        let has = |cells: &Cells<W>| cells[cell / 64 % W] >> (cell % 64) & 1;
        self.allowed.iter().rev().fold(0, |digits, cells| digits << 1 | has(cells))
    }

    fn place(&mut self, cell: usize, digit: usize) -> Placement<W> {
        flip(&mut self.empty, cell);
        let (peers, allowed) = (&self.peers[cell], &mut self.allowed[digit]);
        let struck: Cells<W> = from_fn(|word| peers[word] & allowed[word] & self.empty[word]);
        for (word, mut borrow) in struck.into_iter().enumerate() {
            allowed[word] ^= borrow;
            for ones in &mut self.sizes {
                ones[word] ^= borrow;
                borrow &= ones[word];
            }
        }
        Placement { cell, digit, struck }
    }

    fn take_back(&mut self, placement: &Placement<W>) {
        flip(&mut self.empty, placement.cell);
        for (word, mut carry) in placement.struck.into_iter().enumerate() {
            self.allowed[placement.digit][word] ^= carry;
            for ones in &mut self.sizes {
                ones[word] ^= carry;
                carry &= !ones[word];
            }
        }
    }
}

fn flip<const W: usize>(cells: &mut Cells<W>, cell: usize) {
    cells[cell / 64 % W] ^= 1 << (cell % 64);
}
