//! Digs one puzzle of any size, by proofs of rising cost: naked singles, all singles, the engine.

use csp::{Deadline, Method, Options};
use csp_puzzles::Random;
use csp_puzzles::sudoku::{Backtracks, Cell, Grid, Solver, Status};
use csp_strategies::{Difficulty, Se};

use super::singles::{Houses, Singles};
use super::{Generator, can_remove, clear, restore};
use crate::backtrack_range;
use crate::board::clue_count;
use crate::calibration::has_backtracks_of;

/// The engine's nodes for a proof that digging can do without: if it fails, the clue stays.
const QUICK_NODES: u64 = 16;
/// Its nodes for a proof that minimality rests on.
pub(super) const THOROUGH_NODES: u64 = 200_000;
/// The longest side at which digging goes on after the puzzle is what was asked for.
const MAX_EAGER_SIDE: usize = 16;
/// The highest rating of a hidden single. Digging by singles seldom gives more.
const HIDDEN_SINGLE: Se = Se::from_tenths(15);

/// What the engine finds out about `puzzle` within `nodes`.
pub(super) fn prove(puzzle: &Grid, nodes: u64, deadline: &Deadline) -> Status {
    // These proofs are too short for nogoods to repay their cost. And as the verdict can depend on
    // the nodes, another method would change what a seed gives.
    let options = Options::new().method(Method::Backtracking).node_limit(nodes);
    let solver = Solver::new().keep(0).engine(options);
    solver.deadline(deadline).solve(puzzle).status()
}

/// Whether an orbit that was tentatively removed stays out.
enum Verdict {
    Remove,
    Keep,
    /// Digging is done.
    RemoveAndStop,
    /// A necessary proof reached its limit.
    Abandon,
}

impl Verdict {
    fn remove_if(is_redundant: bool) -> Self {
        if is_redundant { Self::Remove } else { Self::Keep }
    }
}

pub(super) struct Digger<'a> {
    generator: &'a Generator<'a>,
    solution: &'a Grid,
    puzzle: Grid,
    order: Vec<&'a Vec<Cell>>,
}

impl<'a> Digger<'a> {
    pub fn new(generator: &'a Generator<'a>, solution: &'a Grid, random: &mut Random) -> Self {
        Self {
            generator,
            solution,
            puzzle: solution.clone(),
            order: random.shuffled(&generator.orbits),
        }
    }

    /// A puzzle with one solution, dug towards the request. `None` if a limit was reached.
    pub fn dig(mut self) -> Option<Grid> {
        let (request, deadline) = (self.generator.request, self.generator.deadline);
        let houses = Houses::new(request.layout);
        let by = |singles, puzzle: &Grid, orbit: &[Cell]| houses.refill(puzzle, orbit, singles);
        let is_eager = request.layout.shape().side() <= MAX_EAGER_SIDE;
        let has_few_enough = |puzzle: &Grid| request.clues.is_none_or(|n| clue_count(puzzle) <= n);

        if matches!(request.difficulty, Some(Difficulty::Easy | Difficulty::Medium)) {
            self.pass(|puzzle, orbit| Verdict::remove_if(by(Singles::Naked, puzzle, orbit)))?;
        }
        match request.difficulty {
            Some(Difficulty::Easy) => {}
            Some(Difficulty::Medium) => self.pass(|puzzle, orbit| {
                let most = *backtrack_range(Difficulty::Medium).end();
                let is_proved = by(Singles::NakedAndHidden, puzzle, orbit);
                Verdict::remove_if(is_proved && !Backtracks::of(puzzle, most).is_capped())
            })?,
            Some(Difficulty::Hard) | None => self.pass(|puzzle, orbit| {
                Verdict::remove_if(by(Singles::NakedAndHidden, puzzle, orbit))
            })?,
        }

        let is_past_singles = request.se.is_some_and(|range| range.least > HIDDEN_SINGLE)
            || request.minutes.is_some_and(|range| !range.is_reached_by(&self.puzzle, deadline));
        let wants_more = self.generator.target() > Some(Difficulty::Easy)
            || is_past_singles
            || !has_few_enough(&self.puzzle);
        if request.minimal {
            self.pass(|puzzle, _| match prove(puzzle, THOROUGH_NODES, deadline) {
                Status::Unique => Verdict::Remove,
                Status::Multiple => Verdict::Keep,
                _ => Verdict::Abandon,
            })?;
        } else if request.difficulty == Some(Difficulty::Medium)
            && (request.needs.is_some() || is_past_singles || request.grade.favours_subsets)
        {
            self.pass(|puzzle, _| Verdict::remove_if(Difficulty::of(puzzle) < Difficulty::Hard))?;
        } else if wants_more && request.difficulty.is_none_or(|it| it == Difficulty::Hard) {
            let is_done = |puzzle: &Grid| {
                has_few_enough(puzzle)
                    && request.difficulty.is_none_or(|asked| has_backtracks_of(puzzle, asked))
                    && self.generator.is_hard_enough(puzzle)
            };
            self.pass(|puzzle, _| match prove(puzzle, QUICK_NODES, deadline) {
                Status::Unique if !is_eager && is_done(puzzle) => Verdict::RemoveAndStop,
                status => Verdict::remove_if(status == Status::Unique),
            })?;
        }
        Some(self.puzzle)
    }

    /// Takes out each remaining orbit in turn, for `judge` to decide on.
    fn pass(&mut self, judge: impl Fn(&Grid, &[Cell]) -> Verdict) -> Option<()> {
        let floor = self.generator.floor();
        for orbit in &self.order {
            if self.generator.deadline.has_passed() {
                return None;
            } else if self.puzzle.get(orbit[0]).is_none() || !can_remove(&self.puzzle, orbit, floor)
            {
                continue;
            }
            clear(&mut self.puzzle, orbit);
            match judge(&self.puzzle, orbit) {
                Verdict::Remove => {}
                Verdict::Keep => restore(&mut self.puzzle, orbit, self.solution),
                Verdict::RemoveAndStop => break,
                Verdict::Abandon => return None,
            }
        }
        Some(())
    }
}
