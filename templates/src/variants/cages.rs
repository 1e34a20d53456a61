//! Killer cages. They are cut at random, and cut again wherever deduction gets stuck. If
//! the puzzle is then too easy, some are joined.

use std::ops::RangeInclusive;

use csp_puzzles::Random;
use csp_puzzles::sudoku::rules::{Clue, kinds};
use csp_puzzles::sudoku::{Digit, Grid, Position};
use csp_strategies::{Difficulty, Grader};

use super::Draft;
use super::area::{Area, Plane, any_member, members, only, size};

const SIZES: RangeInclusive<usize> = 2..=5;
/// The sets of cages that are graded before a solution is given up.
const MOST_TRIES: usize = 40;

/// Cuts a solution into cages.
pub(super) struct Cutter {
    plane: Plane,
    /// For each cell, its digit, and the cells that have the same.
    digits: Vec<(u32, Area)>,
    /// The sizes that are aimed at, each as often as it stands here.
    sizes: &'static [usize],
    /// How many cages are grown, of which the one with the most telling total is kept.
    choices: usize,
}

impl Cutter {
    pub fn new(solution: &Grid, difficulty: Difficulty) -> Self {
        let holding =
            |digit| solution.filled().filter(|it| it.1 == digit).map(|it| only(it.0)).sum();
        let holders: Vec<Area> = solution.shape().digits().iter().map(holding).collect();
        let entry = |(_, digit): (_, Digit)| (digit.get().into(), holders[digit.index()]);
        let (sizes, choices): (&[_], _) = match difficulty {
            Difficulty::Easy => (&[2, 2, 2, 3, 3, 4], 4),
            Difficulty::Medium => (&[2, 2, 3, 3, 3, 4], 2),
            Difficulty::Hard => (&[2, 2, 2, 3, 3], 1),
        };
        let digits = solution.filled().map(entry).collect();
        Self { plane: Plane::new(solution.shape()), digits, sizes, choices }
    }

    fn digits(&self, cage: Area) -> impl Iterator<Item = (u32, Area)> {
        members(cage).map(|cell| self.digits[cell.trailing_zeros() as usize])
    }

    fn total(&self, cage: Area) -> u32 {
        self.digits(cage).map(|digit| digit.0).sum()
    }

    pub fn clue(&self, cage: Area) -> Clue {
        Clue::new(&kinds::KILLER_CAGE, self.plane.cells(cage)).with_value(self.total(cage))
    }

    /// The cells that `cage` can take in without repeating a digit.
    fn fitting(&self, cage: Area) -> Area {
        self.digits(cage).fold(self.plane.around(cage), |fitting, digit| fitting & !digit.1)
    }

    /// How far the total is from the least or the greatest. The nearer, the fewer combinations.
    fn slack(&self, cage: Area) -> u32 {
        let (count, side) = (size(cage) as u32, self.plane.shape.side() as u32);
        let above_least = self.total(cage) - count * (count + 1) / 2;
        above_least.min(count * (side - count) - above_least)
    }

    /// A cage within `free` that has `seed`. It is too small if it could not grow.
    pub fn grow(&self, seed: Area, free: Area, random: &mut Random) -> Area {
        let one = |_| {
            let wanted = self.sizes[random.below(self.sizes.len())];
            (1..wanted).fold(seed, |cage, _| cage | any_member(self.fitting(cage) & free, random))
        };
        (0..self.choices).map(one).min_by_key(|&cage| self.slack(cage)).unwrap_or(seed)
    }

    /// Cages that cover `area`, unless a cell is left over.
    fn cut(&self, area: Area, random: &mut Random) -> Option<Vec<Area>> {
        let (mut cages, mut free) = (Vec::<Area>::new(), area);
        // The cell that is most hemmed in goes first, so that few are left over.
        while let Some(seed) = members(free).min_by_key(|&it| size(self.plane.around(it) & free)) {
            let cage = self.grow(seed, free, random);
            free -= cage;
            if SIZES.contains(&size(cage)) {
                cages.push(cage);
            } else {
                let hosts = cages.iter_mut().filter(|host| size(**host) < *SIZES.end());
                let hosts = hosts.filter(|host| self.fitting(**host) & cage != 0);
                *hosts.min_by_key(|host| size(**host))? |= cage;
            }
        }
        Some(cages)
    }

    /// Each cage that two of `cages` can make together.
    fn joins(&self, cages: &[Area]) -> Vec<Area> {
        let pairs =
            cages.iter().enumerate().flat_map(|(at, &a)| cages[..at].iter().map(move |&b| (a, b)));
        let fit = pairs.filter(|&(a, b)| {
            SIZES.contains(&size(a | b))
                && self.plane.around(a) & b != 0
                && self.digits(a).all(|digit| digit.1 & b == 0)
        });
        fit.map(|(a, b)| a | b).collect()
    }

    /// `cages` with those at and beside `cell` cut anew.
    fn recut(&self, cages: &[Area], cell: Area, random: &mut Random) -> Option<Vec<Area>> {
        let near = cell | self.plane.around(cell);
        let (old, mut kept): (Vec<Area>, _) = cages.iter().partition(|&cage| cage & near != 0);
        let new = (0..10).find_map(|_| {
            self.cut(old.iter().sum(), random).filter(|new| new.iter().any(|it| !old.contains(it)))
        })?;
        kept.extend(new);
        Some(kept)
    }
}

/// A puzzle of the draft's difficulty whose cages cover the grid, with no given digit.
pub(super) fn killer(draft: &Draft<'_>, random: &mut Random) -> Option<Grid> {
    let cutter = Cutter::new(&draft.solution, draft.difficulty);
    let grade = |cages: &[Area], hardest| {
        let puzzle = Grid::empty(&draft.layout(cages.iter().map(|&cage| cutter.clue(cage)))?);
        let grade =
            Grader::new(puzzle.layout()).grade(&Position::new(&puzzle), hardest, draft.deadline);
        Some(grade.map(|difficulty| (puzzle, difficulty)))
    };
    let all = cutter.plane.all;
    let mut cages = (0..20).find_map(|_| cutter.cut(all, random))?;
    // The cages that came nearest, the cells that they left open, and the candidates there.
    let (mut best, mut tries) = ((Vec::new(), all, usize::MAX), 0..MOST_TRIES);
    let mut finished = loop {
        tries.next()?;
        // Contradictions are slow to rule out in a grid that is wide open.
        let left = match grade(&cages, draft.difficulty.min(Difficulty::Medium))? {
            Ok(finished) => break finished,
            Err(left) => left,
        };
        let count = left.iter().map(|digits| digits.len()).sum();
        let open = members(all).zip(left).filter(|(_, digits)| digits.len() > 1);
        if count <= best.2 {
            best = (cages, open.map(|(cell, _)| cell).sum(), count);
        }
        cages = (0..10).find_map(|_| cutter.recut(&best.0, any_member(best.1, random), random))?;
    };
    // Two cages tell more than one that joins them.
    let mut joins = random.shuffled(cutter.joins(&cages));
    while finished.1 < draft.difficulty {
        let joined = joins.pop()?;
        let mut fewer = cages.clone();
        fewer.retain(|cage| cage & joined == 0);
        fewer.push(joined);
        if let Ok(harder) = grade(&fewer, draft.difficulty)? {
            (finished, cages) = (harder, fewer);
            joins.retain(|other| other & joined == 0);
        }
    }
    Some(finished.0)
}
