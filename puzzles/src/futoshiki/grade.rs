//! Grades a puzzle by solving it as a person would, always with the easiest reasoning that helps.
//!
//! Every step strikes only candidates that are in no solution, so a puzzle that these steps finish
//! has exactly one.

use std::fmt;

use super::Puzzle;
use super::puzzle::lines;

/// The hardest reasoning that a puzzle needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Difficulty {
    /// Naked and hidden singles finish it, with the bounds that each inequality sets.
    Easy,
    /// It also needs naked or hidden subsets of up to four cells, or the rule that a cell which is
    /// above, or below, both its neighbours in a line must leave room for two values.
    Medium,
    /// It also needs trials: suppose a value, and strike it when easy steps refute it.
    Hard,
}

impl Difficulty {
    /// The difficulty of a puzzle that is known to have one solution. Nothing is checked.
    pub fn of(puzzle: &Puzzle) -> Self {
        grade(puzzle, Self::Medium).unwrap_or(Self::Hard)
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        })
    }
}

const LARGEST_SUBSET: u32 = 4;

/// Values, or places in a line, as bits from 0.
type Set = u32;

/// The reasoning that finishes `puzzle`, unless it takes more than `hardest`, or more trials than
/// the puzzle has rows.
pub(super) fn grade(puzzle: &Puzzle, hardest: Difficulty) -> Option<Difficulty> {
    let (constraints, side) = (Constraints::of(puzzle), puzzle.side());
    let candidates = |given: &Option<u8>| given.map_or(constraints.all, |value| 1 << (value - 1));
    let mut cells = Vec::from_iter(puzzle.givens.iter().map(candidates));
    let (mut needed, mut trials) = (Difficulty::Easy, 0);
    while constraints.propagate(&mut cells) {
        if cells.iter().all(|cell| cell.is_power_of_two()) {
            return Some(needed);
        }
        if hardest >= Difficulty::Medium
            && (constraints.forks(&mut cells) || constraints.subsets(&mut cells))
        {
            needed = needed.max(Difficulty::Medium);
        } else if hardest >= Difficulty::Hard && trials < side && constraints.trial(&mut cells) {
            (needed, trials) = (Difficulty::Hard, trials + 1);
        } else {
            break;
        }
    }
    None
}

/// A puzzle's constraints, over places in reading order.
struct Constraints {
    all: Set,
    lines: Vec<Vec<usize>>,
    /// The greater cell and the lesser.
    signs: Vec<(usize, usize)>,
    /// A cell, and its two neighbours in a line, both less than it.
    peaks: Vec<(usize, [usize; 2])>,
    /// The same, with both greater.
    troughs: Vec<(usize, [usize; 2])>,
}

impl Constraints {
    fn of(puzzle: &Puzzle) -> Self {
        let side = puzzle.side();
        let (mut signs, mut peaks, mut troughs) = (Vec::new(), Vec::new(), Vec::new());
        let inequalities = Vec::from_iter(puzzle.inequalities());
        for (count, a) in inequalities.iter().enumerate() {
            let (greater, less) = (a.greater.index(side), a.less.index(side));
            signs.push((greater, less));
            for b in &inequalities[..count] {
                if a.greater == b.greater && a.less.shares_a_line_with(b.less) {
                    peaks.push((greater, [less, b.less.index(side)]));
                } else if a.less == b.less && a.greater.shares_a_line_with(b.greater) {
                    troughs.push((less, [greater, b.greater.index(side)]));
                }
            }
        }
        let lines = lines(side).map(Vec::from_iter).collect();
        Self { all: Set::MAX >> (Set::BITS as usize - side), lines, signs, peaks, troughs }
    }

    /// Applies bounds and singles to a fixpoint. False means a contradiction.
    fn propagate(&self, cells: &mut [Set]) -> bool {
        loop {
            let mut changed = false;
            for &(greater, less) in &self.signs {
                changed |= keep(cells, greater, above_lowest(cells[less]));
                changed |= keep(cells, less, below_highest(cells[greater]));
            }
            for line in &self.lines {
                let Some(progress) = self.singles(line, cells) else { return false };
                changed |= progress;
            }
            if !changed {
                return true;
            }
        }
    }

    /// Whether singles strike anything in `line`, or `None` at a contradiction.
    fn singles(&self, line: &[usize], cells: &mut [Set]) -> Option<bool> {
        let (mut seen, mut repeated, mut placed) = (0, 0, 0);
        for candidates in line.iter().map(|&cell| cells[cell]) {
            if candidates.count_ones() < 2 {
                if candidates & !placed == 0 {
                    return None;
                }
                placed |= candidates;
            }
            repeated |= seen & candidates;
            seen |= candidates;
        }
        let mut changed = false;
        for &cell in line {
            match cells[cell] & !repeated {
                _ if cells[cell].is_power_of_two() => {}
                0 => changed |= keep(cells, cell, !placed),
                hidden if hidden.is_power_of_two() => changed |= keep(cells, cell, hidden),
                _ => return None,
            }
        }
        (seen == self.all).then_some(changed)
    }

    /// Two neighbours in one line differ, so a cell must clear two of their candidates.
    fn forks(&self, cells: &mut [Set]) -> bool {
        self.peaks.iter().any(|&(peak, [a, b])| {
            let both = cells[a] | cells[b];
            keep(cells, peak, above_lowest(both & above_lowest(both)))
        }) || self.troughs.iter().any(|&(trough, [a, b])| {
            let both = cells[a] | cells[b];
            keep(cells, trough, below_highest(both & below_highest(both)))
        })
    }

    /// A hidden subset is a naked one with the roles of cells and values swapped.
    fn subsets(&self, cells: &mut [Set]) -> bool {
        self.lines.iter().any(|line| {
            let values = Vec::from_iter(line.iter().map(|&cell| cells[cell]));
            let hidden = || Some(transposed(&without_subset(&transposed(&values), 0, 0, 0)?));
            let Some(left) = without_subset(&values, 0, 0, 0).or_else(hidden) else { return false };
            line.iter().zip(left).for_each(|(&cell, candidates)| cells[cell] = candidates);
            true
        })
    }

    /// Strikes one candidate that leads to a contradiction, trying the cells with the fewest first.
    fn trial(&self, cells: &mut [Set]) -> bool {
        let mut open = Vec::from_iter((0..cells.len()).filter(|&c| !cells[c].is_power_of_two()));
        open.sort_by_key(|&cell| cells[cell].count_ones());
        let mut supposed = cells.to_vec();
        for cell in open {
            for value in (0..Set::BITS).map(|bit| 1 << bit).filter(|v| cells[cell] & v != 0) {
                supposed.copy_from_slice(cells);
                supposed[cell] = value;
                if !self.propagate(&mut supposed) {
                    return keep(cells, cell, !value);
                }
            }
        }
        false
    }
}

/// Strikes from `cell` what is not `allowed`, and says whether there was any such.
fn keep(cells: &mut [Set], cell: usize, allowed: Set) -> bool {
    let before = cells[cell];
    cells[cell] &= allowed;
    cells[cell] != before
}

fn above_lowest(set: Set) -> Set {
    !(set ^ set.wrapping_sub(1))
}

fn below_highest(set: Set) -> Set {
    set.checked_ilog2().map_or(0, |highest| (1 << highest) - 1)
}

fn transposed(sets: &[Set]) -> Vec<Set> {
    let holders = |bit| sets.iter().rev().fold(0, |holders, set| holders << 1 | (set >> bit) & 1);
    (0..sets.len()).map(holders).collect()
}

/// Finds k sets with k members in all, and strikes those from the other sets, if that changes any.
/// The k are the `chosen`, whose members are `union`, and any from `next` on.
fn without_subset(sets: &[Set], next: usize, chosen: Set, union: Set) -> Option<Vec<Set>> {
    if union.count_ones() > LARGEST_SUBSET {
        return None;
    }
    if chosen != 0 && chosen.count_ones() == union.count_ones() {
        let strike =
            |(n, &set): (usize, &Set)| if chosen >> n & 1 == 1 { set } else { set & !union };
        return Some(Vec::from_iter(sets.iter().enumerate().map(strike)))
            .filter(|left| left != sets);
    }
    let mut open = (next..sets.len()).filter(|&n| !sets[n].is_power_of_two());
    open.find_map(|n| without_subset(sets, n + 1, chosen | 1 << n, union | sets[n]))
}
