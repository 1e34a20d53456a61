//! The orders that a grid's rows, or its columns, may be put in.
//!
//! Such a group is a product of stages, from the outside in: bands, then the rows of each. Each
//! order comes from exactly one series of choices, so fair choices give a uniform order.

use std::array;

use csp_puzzles::sudoku::Shape;

/// For each place, the line that comes to stand there. Places past the side hold themselves.
pub(crate) type Order = [u8; Shape::MAX_SIDE];

pub(crate) fn identity() -> Order {
    array::from_fn(|place| place as u8)
}

/// `order` from its last place to its first.
pub(crate) fn reversed(mut order: Order, side: usize) -> Order {
    order[..side].reverse();
    order
}

/// Whether lines equally far from the two edges must stay so.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pairing {
    Free,
    Mirrored,
}

/// The orders that keep blocks of `small` lines together, and blocks of `large` lines too. The
/// two differ where one order serves both the rows and the columns of oblong boxes.
#[derive(Clone, Copy)]
pub(crate) struct Lines {
    side: usize,
    small: usize,
    large: usize,
    pairing: Pairing,
}

#[derive(Clone, Copy)]
enum Stage {
    /// `count` adjacent runs of `len` lines go in any order.
    Permute { start: usize, len: usize, count: usize },
    /// The run of `len` lines at `start` may trade places with the one at `other`, back to front.
    /// If they are one run, it is reversed.
    Reflect { start: usize, len: usize, other: usize },
}

impl Lines {
    pub fn rows(shape: Shape, pairing: Pairing) -> Self {
        Self { side: shape.side(), small: shape.box_height(), large: shape.box_height(), pairing }
    }

    pub fn columns(shape: Shape, pairing: Pairing) -> Self {
        Self { side: shape.side(), small: shape.box_width(), large: shape.box_width(), pairing }
    }

    /// The orders that suit rows and columns alike.
    pub fn both(shape: Shape, pairing: Pairing) -> Self {
        let (height, width) = (shape.box_height(), shape.box_width());
        Self { side: shape.side(), small: height.min(width), large: height.max(width), pairing }
    }

    /// The order that `choose` picks, by giving a number below each bound that it is asked with.
    pub fn pick(self, choose: impl FnMut(usize) -> usize) -> Order {
        self.pick_among(identity(), |_| true, choose)
    }

    /// Like [`Self::pick`], but no line crosses the centre.
    pub fn pick_in_halves(self, choose: impl FnMut(usize) -> usize) -> Order {
        self.pick_among(identity(), |stage| !self.crosses(stage), choose)
    }

    /// `order` after the lines that `choose` picks trade places with their mirror images.
    pub fn pick_crossings(self, order: Order, choose: impl FnMut(usize) -> usize) -> Order {
        self.pick_among(order, |stage| self.crosses(stage), choose)
    }

    fn crosses(self, stage: Stage) -> bool {
        matches!(stage, Stage::Reflect { start, len, other } if start + other + len == self.side)
    }

    fn pick_among(
        self,
        mut order: Order,
        is_wanted: impl Fn(Stage) -> bool,
        mut choose: impl FnMut(usize) -> usize,
    ) -> Order {
        self.stages(|stage| match stage {
            _ if !is_wanted(stage) => {}
            Stage::Permute { start, len, count } => {
                for last in (1..count).rev() {
                    self.swap(&mut order, start + last * len, start + choose(last + 1) * len, len);
                }
            }
            Stage::Reflect { start, len, other } => {
                if choose(2) == 1 {
                    self.reflect(&mut order, start, len, other);
                }
            }
        });
        order
    }

    /// Every order of a group that is small enough to list.
    pub fn all(self) -> Vec<Order> {
        let mut count = 1;
        self.pick(|bound| {
            count *= bound;
            0
        });
        let numbered = |mut number: usize| {
            self.pick(|bound| {
                let choice = number % bound;
                number /= bound;
                choice
            })
        };
        (0..count).map(numbered).collect()
    }

    /// The order that sorts each stage's runs by the sum of their lines' `keys`. If those sums
    /// differ, the lines come out the same whichever of the group's orders they began in.
    pub fn sorted(self, keys: &[u64]) -> Order {
        let sum = |order: &Order, start: usize, len: usize| {
            let keys = order[start..][..len].iter().map(|&line| keys[usize::from(line)]);
            keys.fold(0, u64::wrapping_add)
        };
        let mut order = identity();
        self.stages(|stage| match stage {
            Stage::Permute { start, len, count } => {
                let runs = (start..start + count * len).step_by(len);
                for (done, place) in runs.clone().enumerate() {
                    let least = runs.clone().skip(done).min_by_key(|&run| sum(&order, run, len));
                    self.swap(&mut order, place, least.unwrap_or(place), len);
                }
            }
            Stage::Reflect { start, len, other } => {
                let is_greater = if start == other {
                    let pieces = self.pieces(start, len);
                    let sums = pieces.iter().map(|&(start, len)| sum(&order, start, len));
                    sums.clone().gt(sums.rev())
                } else {
                    sum(&order, start, len) > sum(&order, other, len)
                };
                if is_greater {
                    self.reflect(&mut order, start, len, other);
                }
            }
        });
        order
    }

    /// The start and length of each stretch of a chain that later stages keep in its place.
    fn pieces(self, start: usize, len: usize) -> Vec<(usize, usize)> {
        let pieces = (start..start + len).step_by(self.large).flat_map(|block| {
            let (first, end) = (block.next_multiple_of(self.small), block + self.large);
            let last = end - end % self.small;
            [(block, first - block), (first, last - first), (last, end - last)]
        });
        pieces.collect()
    }

    /// Visits the stages from the outside in. Under mirrored pairing, the far half has none of
    /// its own, as it follows the near half.
    fn stages(self, mut visit: impl FnMut(Stage)) {
        let Self { side, small, large, pairing } = self;
        let is_led = |start, len| pairing == Pairing::Free || 2 * start + len <= side;
        let permute = |visit: &mut dyn FnMut(Stage), start: usize, len: usize, count: usize| {
            if pairing == Pairing::Mirrored && 2 * start + len * count == side {
                for start in (0..count / 2).map(|run| start + run * len) {
                    visit(Stage::Reflect { start, len, other: side - start - len });
                }
                visit(Stage::Permute { start, len, count: count / 2 });
            } else if is_led(start, len * count) {
                visit(Stage::Permute { start, len, count });
            }
        };

        // Small blocks that straddle large ones link them in a chain, which can only turn round.
        let chain = (large..side).step_by(large).find(|len| len % small == 0).unwrap_or(side);
        permute(&mut visit, 0, chain, side / chain);
        for start in (0..side).step_by(chain).filter(|&at| chain > large && is_led(at, chain)) {
            visit(Stage::Reflect { start, len: chain, other: start });
        }
        for block in (0..side).step_by(large) {
            let (first, end) = (block.next_multiple_of(small), block + large);
            let whole = (end - first) / small;
            permute(&mut visit, first, small, whole);
            permute(&mut visit, block, 1, first - block);
            for start in (first..end).step_by(small) {
                permute(&mut visit, start, 1, small.min(end - start));
            }
        }
    }

    fn swap(self, order: &mut Order, a: usize, b: usize, len: usize) {
        (0..len).for_each(|offset| self.swap_lines(order, a + offset, b + offset));
    }

    fn reflect(self, order: &mut Order, start: usize, len: usize, other: usize) {
        let pairs = if start == other { len / 2 } else { len };
        (0..pairs).for_each(|at| self.swap_lines(order, start + at, other + len - 1 - at));
    }

    fn swap_lines(self, order: &mut Order, a: usize, b: usize) {
        let last = self.side - 1;
        order.swap(a, b);
        if self.pairing == Pairing::Mirrored && a + b != last {
            order.swap(last - a, last - b);
        }
    }
}
