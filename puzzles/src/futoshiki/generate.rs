//! Makes puzzles by taking clues from a solved grid for as long as the grader can finish it.

use std::ops::RangeInclusive;

use super::grade::grade;
use super::puzzle::STEPS;
use super::{Difficulty, Inequality, Puzzle, Square};
use crate::random::Random;

/// How many grids to try for one puzzle, which bounds the time.
const ATTEMPTS: usize = 2000;

/// Makes puzzles that have one solution. A seed and an index always give the same puzzle.
///
/// ```
/// use csp_puzzles::futoshiki::{Difficulty, Generator, Solver};
///
/// let made = Generator::new(5)?.difficulty(Difficulty::Hard).seed(7).puzzle_at(0);
/// assert_eq!(Solver::new().solve(&made.puzzle).solutions(), [made.solution]);
/// # Ok::<(), csp_puzzles::futoshiki::SideError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Generator {
    blank: Puzzle,
    difficulty: Option<Difficulty>,
    seed: u64,
}

/// The side is not among [`Generator::SIDES`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("generated puzzles have a side of {} to {}", Generator::SIDES.start(), Generator::SIDES.end())]
#[non_exhaustive]
pub struct SideError;

/// A new puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    /// The clues.
    pub puzzle: Puzzle,
    /// Its only solution.
    pub solution: Square,
    /// The reasoning that it needs.
    pub difficulty: Difficulty,
}

impl Generator {
    /// The sides that can be generated.
    pub const SIDES: RangeInclusive<usize> = 4..=9;

    /// A generator of puzzles with this side and any difficulty, from seed 0.
    pub fn new(side: usize) -> Result<Self, SideError> {
        let blank = Puzzle::new(side).ok().filter(|_| Self::SIDES.contains(&side));
        Ok(Self { blank: blank.ok_or(SideError)?, difficulty: None, seed: 0 })
    }

    /// Makes puzzles that need this reasoning and no harder.
    pub fn difficulty(self, difficulty: Difficulty) -> Self {
        Self { difficulty: Some(difficulty), ..self }
    }

    /// Chooses the series of puzzles.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The puzzle at `index` in the series. Should thousands of tries all come out too easy, it is
    /// the hardest of those, with its true difficulty. Each is drawn on its own, so two indexes
    /// can give the same small puzzle.
    pub fn puzzle_at(&self, index: u64) -> Generated {
        let mut random = Random::new(self.seed, index);
        let any = [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard][random.below(3)];
        let wanted = self.difficulty.unwrap_or(any);
        let mut best = self.dig(wanted, &mut random);
        for _ in 1..ATTEMPTS {
            if best.difficulty == wanted {
                break;
            }
            best =
                std::cmp::max_by_key(best, self.dig(wanted, &mut random), |made| made.difficulty);
        }
        best
    }

    fn dig(&self, hardest: Difficulty, random: &mut Random) -> Generated {
        let solution = Square::random(self.blank.side(), random);
        let mut puzzle = self.blank.clone();
        puzzle.givens = solution.values.iter().copied().map(Some).collect();
        // Givens go first, so that the inequalities carry the puzzle. With all of those to begin
        // with, no given would be left, and the grid would be crowded with signs.
        let mut signs = random.shuffled(true_inequalities(&puzzle));
        signs.truncate(signs.len() / 2);
        puzzle.inequalities.extend(&signs);

        let mut difficulty = Difficulty::Easy;
        let mut is_fair = |dug: &Puzzle| grade(dug, hardest).map(|now| difficulty = now).is_some();
        for index in random.shuffled(0..puzzle.givens.len()) {
            let given = puzzle.givens[index].take();
            if !is_fair(&puzzle) {
                puzzle.givens[index] = given;
            }
        }
        for sign in signs {
            puzzle.inequalities.remove(&sign);
            if !is_fair(&puzzle) {
                puzzle.inequalities.insert(sign);
            }
        }
        Generated { puzzle, solution, difficulty }
    }
}

/// The inequality between each two neighbours of a full grid.
fn true_inequalities(full: &Puzzle) -> impl Iterator<Item = Inequality> {
    let pairs = full.cells().flat_map(|greater| {
        let neighbours = STEPS.map(|(_, step)| greater.neighbour(step, full.side()));
        neighbours.into_iter().flatten().map(move |less| Inequality { greater, less })
    });
    pairs.filter(|sign| full.given(sign.greater) > full.given(sign.less))
}
