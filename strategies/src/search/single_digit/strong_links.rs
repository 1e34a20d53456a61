//! A given number of strong links on one digit, each with an end in a house with one of the next.
//!
//! An end is one cell, or a group where two houses meet. One of the two outer ends is true. If
//! those share a house as well, the links form a ring, and one end of every weak link is true.

use std::cmp::Reverse;
use std::sync::OnceLock;

use csp_puzzles::sudoku::{Digit, House};
use smallvec::SmallVec;

use crate::board::{Board, Cells, Unit, ones};
use crate::{Findings, Flow, Reason, Role, Strength, Words};

const NAME: &str = "strong links";

/// One end of a link. Ends `2n` and `2n + 1` belong together, and one of them is true.
struct End<const W: usize> {
    cells: Cells<W>,
    /// The digit's places that see all of `cells`.
    seen: Cells<W>,
    house: House,
    is_grouped: bool,
}

struct StrongLinks<const W: usize> {
    digit: Digit,
    ends: Vec<End<W>>,
    /// For each end, the set of those that share a house with it, in as many words as that takes.
    weak_links: Vec<u64>,
}

/// For each link in turn, the end at which the chain enters it.
type Entries = SmallVec<[usize; 4]>;

pub(crate) fn strong_links<const W: usize>(
    board: &Board<W>,
    found: &mut Findings<'_>,
    count: usize,
) -> Flow {
    let all = board.shared(|| Vec::from_iter(board.digits().iter().map(|_| OnceLock::new())));
    let mut chains = Vec::new();
    for digit in board.dirty((NAME, count)).digits {
        let links: &StrongLinks<W> =
            all[digit.index()].get_or_init(|| StrongLinks::new(board, digit));
        for first in (0..links.ends.len()).filter(|_| links.ends.len() >= 2 * count) {
            found.check_time()?;
            let path = &mut Entries::from_slice(&[first]);
            links.extend(path, links.cells(first), count, &mut |path, eliminated| {
                chains.push((links.increment(path), eliminated, links, path.clone()));
            });
        }
    }
    if chains.is_empty() {
        board.record_failure((NAME, count));
    }
    chains.sort_by_key(|&(increment, eliminated, ..)| (increment, Reverse(eliminated.len())));
    for (increment, eliminated, links, path) in chains {
        found.increment(increment);
        let eliminated = board.candidates_in(eliminated, links.digit);
        found.eliminate(eliminated, |words| links.explain(board, &path, words))?;
    }
    Flow::Continue(())
}

/// The ways to split the `places` of `unit` into two ends, as slots.
fn splits<const W: usize>(unit: &Unit<W>, places: u64) -> SmallVec<[[u64; 2]; 2]> {
    let mut splits = SmallVec::new();
    let mut parts = unit.overlaps.iter().map(|overlap| places & overlap.slots);
    let is_confined = parts.clone().any(|part| part == places);
    if places.count_ones() == 2 && !(is_confined && unit.is_box()) {
        let first = places & places.wrapping_neg();
        splits.push([first, places - first]);
    }
    while let Some(a) = parts.next().filter(|_| places.count_ones() > 2 && !is_confined) {
        for b in parts.clone().filter(|b| a | b == places) {
            // A cell where the two meet goes with both, unless that spares one end being a group.
            let split = match (a & !b, b & !a) {
                (_, lone) if lone.is_power_of_two() => [a, lone],
                (lone, _) if lone.is_power_of_two() => [b, lone],
                _ => [a, b],
            };
            if !splits.contains(&split) {
                splits.push(split);
            }
        }
    }
    splits
}

impl<const W: usize> StrongLinks<W> {
    fn new(board: &Board<W>, digit: Digit) -> Self {
        let (mut ends, digit_cells) = (Vec::with_capacity(64), board.cells_with(digit));
        for unit in &board.units {
            let places = board.places(unit, digit);
            if places & places.wrapping_sub(1) == 0 {
                continue;
            }
            for slots in splits(unit, places).into_iter().flatten() {
                let cells = unit.cells_at(slots).collect();
                let (seen, is_grouped) =
                    (board.common_peers(cells) & digit_cells, places.count_ones() > 2);
                ends.push(End { cells, seen, house: unit.house, is_grouped });
            }
        }
        let mut weak_links = Vec::with_capacity(ends.len());
        for End { seen, .. } in &ends {
            let is_joined =
                |all: u64, other: &End<W>| all << 1 | u64::from(other.cells.is_subset(*seen));
            weak_links.extend(ends.chunks(64).map(|word| word.iter().rev().fold(0, is_joined)));
        }
        Self { digit, ends, weak_links }
    }

    /// The cells of the link that `end` belongs to.
    fn cells(&self, end: usize) -> Cells<W> {
        self.ends[end].cells | self.ends[end ^ 1].cells
    }

    /// Visits each way to make `path`, whose cells are `used`, `count` links long that eliminates
    /// something.
    fn extend(
        &self,
        path: &mut Entries,
        used: Cells<W>,
        count: usize,
        visit: &mut dyn FnMut(&Entries, Cells<W>),
    ) {
        let (words, exit) = (self.ends.len().div_ceil(64), path[path.len() - 1] ^ 1);
        let (first, is_last) = (&self.ends[path[0]], path.len() + 1 == count);
        for (word, &weak_links) in self.weak_links[exit * words..][..words].iter().enumerate() {
            for next in ones(weak_links).map(|bit| 64 * word + bit) {
                let (cells, far) = (self.cells(next), &self.ends[next ^ 1]);
                let eliminates_nothing = (first.seen & far.seen).is_subset(used | cells)
                    & !first.cells.is_subset(far.seen);
                // Each chain would otherwise be met from both its ends.
                if cells.intersects(used) | is_last & (eliminates_nothing | (next < path[0])) {
                    continue;
                }
                path.push(next);
                if !is_last {
                    self.extend(path, used | cells, count, visit);
                } else if let eliminated = self.seen_by_both_sides(path) - used - cells
                    && !eliminated.is_empty()
                {
                    visit(path, eliminated);
                }
                path.pop();
            }
        }
    }

    /// The places that see both outer ends of `path`, or in a ring, both ends of any weak link.
    fn seen_by_both_sides(&self, path: &Entries) -> Cells<W> {
        let both = |before: usize, after: usize| self.ends[before ^ 1].seen & self.ends[after].seen;
        let weak_links = path.windows(2).filter(|_| self.is_ring(path));
        weak_links.fold(both(path[path.len() - 1], path[0]), |all, two| all | both(two[0], two[1]))
    }

    fn is_ring(&self, path: &Entries) -> bool {
        self.ends[path[0]].cells.is_subset(self.ends[path[path.len() - 1] ^ 1].seen)
    }

    /// Parallel lines are the easiest to see, and groups the hardest.
    fn increment(&self, path: &Entries) -> u8 {
        let has = |test: fn(&End<W>) -> bool| path.iter().any(|&end| test(&self.ends[end]));
        let rows = has(|end| matches!(end.house, House::Row(_)));
        let columns = has(|end| matches!(end.house, House::Column(_)));
        let boxes = has(|end| matches!(end.house, House::Box(_)));
        if has(|end| {
            end.is_grouped || matches!(end.house, House::MainDiagonal | House::AntiDiagonal)
        }) {
            3
        } else {
            u8::from(rows && columns) + u8::from(boxes)
        }
    }

    fn explain(&self, board: &Board<W>, path: &Entries, words: &Words) -> Reason {
        let options = |end: usize| board.candidates_in(self.ends[end].cells, self.digit);
        let name = |end: usize| words.any(board.cells(self.ends[end].cells));
        let (first, last) = (path[0], path[path.len() - 1] ^ 1);
        let steps =
            path.iter().map(|&end| format!("{} has it in {}", self.ends[end].house, name(end ^ 1)));
        let ending = if self.is_ring(path) {
            "That closes a ring, with the digit on one side of each joint"
        } else {
            "It is at one end or the other"
        };
        let premise = format!(
            "If {} is not in {}, then {}. {ending}",
            words.digit(self.digit),
            name(first),
            Vec::from_iter(steps).join(", and then ")
        );
        let mut reason = Reason::new(premise).houses(path.iter().map(|&end| self.ends[end].house));
        for (place, &end) in path.iter().enumerate() {
            if place > 0 {
                reason = reason.link(Strength::Weak, options(path[place - 1] ^ 1), options(end));
            }
            reason = reason.mark(Role::Off, options(end)).mark(Role::On, options(end ^ 1));
            reason = reason.link(Strength::Strong, options(end), options(end ^ 1));
        }
        if self.is_ring(path) {
            reason.link(Strength::Weak, options(last), options(first))
        } else {
            reason
        }
    }
}
