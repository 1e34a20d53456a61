//! Generates variants.
//!
//! The rules of the grid come first, then a solution, then the clues that are read off it. No
//! search proves a puzzle unique: a [`Grader`] finishes it by deduction, which also rates it.

mod area;
mod cages;
mod clues;
mod dig;
mod fill;
mod genre;
mod lines;
mod need;
mod regions;

use csp::Deadline;
use csp_puzzles::Random;
use csp_puzzles::sudoku::rules::{Clue, Rules, kinds};
use csp_puzzles::sudoku::{DigitSet, Grid, Layout, Position, Variant};
use csp_strategies::{Difficulty, Grader};
pub use genre::Genre;

use crate::{Board, Impossible, Request, Source, Symmetry};

/// The solutions that one attempt tries.
const DRAFTS: usize = 50;

/// A solution, and what its puzzle is to be like.
struct Draft<'d> {
    /// Its layout has the rules of the grid alone.
    solution: Grid,
    difficulty: Difficulty,
    deadline: &'d Deadline,
}

/// Refuses what cannot be asked of a variant.
pub(crate) fn check(request: &Request) -> Result<(), Impossible> {
    let Request { genres, layout, .. } = request;
    let has_diagonals = usize::from(layout.variant() == Variant::Diagonal);
    let unsupported = [
        (request.se.is_some(), "an SE rating or level"),
        (request.minimal, "minimal givens"),
        (request.clues.is_some(), "a number of givens"),
        (request.needs.is_some(), "a strategy to need"),
        (request.source == Source::Template || request.bank.is_some(), "templates"),
    ];
    if let Some((_, option)) = unsupported.into_iter().find(|option| option.0) {
        Err(Impossible::NotForVariants(option))
    } else if !matches!(layout.shape().side(), 6 | 9) || !layout.shape().has_boxes() {
        Err(Impossible::VariantSize(layout.shape()))
    } else if genres.len() + has_diagonals > 2
        || genres.iter().filter(|genre| genre.shapes_grid()).count() + has_diagonals > 1
    {
        Err(Impossible::VariantMix)
    } else {
        Ok(())
    }
}

/// The hardest that a board for `request` is known to come. The 6x6 anti-knight has only 16
/// solutions, but for the names of the digits, and the basics finished each minimal puzzle tried.
pub(crate) fn hardest(request: &Request) -> Difficulty {
    match (&request.genres[..], request.layout.shape().side()) {
        ([Genre::AntiKnight], 6) => Difficulty::Medium,
        _ => Difficulty::Hard,
    }
}

/// A board for a `request` that has been [checked](check), if one of a few solutions gives one.
pub(crate) fn attempt(
    request: &Request,
    random: &mut Random,
    deadline: &Deadline,
) -> Option<Board> {
    let difficulty = request.difficulty.unwrap_or_else(|| Difficulty::ALL[random.below(3)]);
    // With one seed, another kind of puzzle must not have the same solution.
    let kind = request.genres.iter().fold(difficulty as u64, |all, &it| all << 8 | (it as u64 + 1));
    let seed = (0..4).fold(0, |seed, _| seed << 16 | random.below(1 << 16) as u64);
    let random = &mut Random::new(seed, kind);
    (0..DRAFTS).take_while(|_| !deadline.has_passed()).find_map(|_| {
        let solution = fill::fill(&Layout::new(grid_rules(request, random)?), random)?;
        let draft = Draft { solution, difficulty, deadline };
        let puzzle = draft.puzzle(request, random)?;
        let solution = Grid::from_values(puzzle.layout(), draft.solution.values()).ok()?;
        let is_needed = |&genre: &Genre| need::needs(&puzzle, &solution, genre, deadline);
        let is_fit = request.genres.iter().all(is_needed);
        let board =
            is_fit.then(|| Board::new(puzzle, solution, Source::Fresh).rated(difficulty))?;
        request.admit(board, deadline).ok()
    })
}

fn grid_rules(request: &Request, random: &mut Random) -> Option<Rules> {
    let (mut rules, shape) = (request.layout.rules().clone(), request.layout.shape());
    match request.genres.first() {
        Some(Genre::Jigsaw) => rules = regions::jigsaw(shape, random),
        Some(Genre::Windoku) => regions::windows(shape).try_for_each(|it| rules.add(it)).ok()?,
        Some(Genre::AntiKnight) => rules.add(Clue::new(&kinds::ANTI_KNIGHT, [])).ok()?,
        _ => {}
    }
    Some(rules)
}

impl Draft<'_> {
    /// A puzzle of the right difficulty, if this try gives one.
    fn puzzle(&self, request: &Request, random: &mut Random) -> Option<Grid> {
        let drawn = &request.genres[request.genres.partition_point(|genre| genre.shapes_grid())..];
        let count = self.solution.shape().cell_count();
        let is_small_and_hard =
            self.difficulty == Difficulty::Hard && self.solution.shape().side() < 9;
        let (puzzle, difficulty) = match drawn {
            // Cages that cover a small grid nearly always give way to the rule of 45.
            [Genre::Killer] if !is_small_and_hard => return cages::killer(self, random),
            [] => {
                let symmetry = match request.symmetry {
                    Symmetry::None if !is_small_and_hard => Symmetry::Rotational,
                    asked => asked,
                };
                let fewest = if self.difficulty == Difficulty::Easy { count / 4 } else { 0 };
                dig::givens(self, self.solution.layout(), symmetry, [count / 4, fewest], random)?
            }
            _ => {
                let mut clues = clues::read_off(self, drawn, random);
                // By custom every dot is given. That leaves too little to do in a hard puzzle, or
                // for a second rule.
                let is_complete =
                    request.genres == [Genre::Kropki] && self.difficulty != Difficulty::Hard;
                if is_complete {
                    let negative = [&kinds::NON_CONSECUTIVE, &kinds::NEGATIVE_RATIO];
                    clues.extend(negative.map(|kind| Clue::new(kind, [])));
                }
                let layout = self.layout(clues.iter().cloned())?;
                let dug = dig::givens(self, &layout, request.symmetry, [0, 0], random)?;
                let is_spare = |clue: &Clue| {
                    !is_complete
                        && [Genre::Killer, Genre::Kropki].iter().any(|it| it.has(clue.kind()))
                };
                dig::clues(self, dug, clues, is_spare, random)?
            }
        };
        (difficulty == self.difficulty).then_some(puzzle)
    }

    /// The rules of the grid, with `clues`.
    fn layout(&self, clues: impl IntoIterator<Item = Clue>) -> Option<Layout> {
        let mut rules = self.solution.layout().rules().clone();
        clues.into_iter().try_for_each(|clue| rules.add(clue)).ok()?;
        Some(Layout::new(rules))
    }

    fn grade(&self, grader: &Grader, puzzle: &Grid) -> Result<Difficulty, Vec<DigitSet>> {
        grader.grade(&Position::new(puzzle), self.difficulty, self.deadline)
    }
}
