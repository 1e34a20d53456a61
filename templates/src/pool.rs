//! The templates that a run has yet to use.

use csp::Deadline;
use csp_puzzles::Random;
use csp_strategies::Difficulty;
use rayon::prelude::*;

use crate::board::clue_count;
use crate::calibration::{calibrated, max_clues};
use crate::fresh::{is_minimal, restore};
use crate::{Bank, Board, Request, SeRange, Source, Template, Transform};

/// The random streams of templates count down from here, so as to miss those of fresh attempts.
const STREAMS: u64 = u64::MAX;
/// How often a template is calibrated before it is passed over. A large medium one needs many.
const ROUNDS: usize = 32;
/// How many transforms a template gets to show the rating that it is listed with.
const RATED_ROUNDS: usize = 4;

/// Templates in a random order, each of which is used once.
pub(crate) struct TemplatePool(Vec<Template>);

impl TemplatePool {
    /// The templates that may fit `request`.
    pub fn new(request: &Request) -> Self {
        let built_in = || Bank::built_in(request.layout, request.se.is_some());
        let bank = request.bank.as_ref().unwrap_or_else(|| built_in());
        let is_asked = |&difficulty: &Difficulty| {
            request.source != Source::Fresh
                && request.difficulty.is_none_or(|it| it == difficulty)
                && request.se.is_none_or(|range| range.meet(SeRange::of(difficulty)).is_some())
        };
        let sections = Difficulty::ALL.into_iter().filter(is_asked);
        let templates = sections.flat_map(|difficulty| bank.templates(request.layout, difficulty));
        let fits = |template: &&Template| {
            let clues = clue_count(template.puzzle());
            clues <= max_clues(request.layout.shape())
                && request.clues.is_none_or(|asked| asked == clues)
                && request.se.zip(template.se()).is_none_or(|(range, se)| range.contains(se))
                && request.symmetry.holds(template.puzzle())
        };
        Self(Random::new(request.seed, STREAMS).shuffled(templates.filter(fits).cloned()))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Uses up `count` templates, and gives a board for each that fits `request`. When time runs
    /// out, the rest are dropped.
    pub fn take(&mut self, count: usize, request: &Request, deadline: &Deadline) -> Vec<Board> {
        let kept = self.0.len().saturating_sub(count);
        let board = |index: usize| {
            let mut random = Random::new(request.seed, STREAMS - 1 - index as u64);
            let board = instantiate(&self.0[index], request, &mut random, deadline);
            (!deadline.has_passed()).then_some(board)
        };
        let boards: Vec<_> = (kept..self.0.len()).into_par_iter().rev().map(board).collect();
        self.0.truncate(if boards.iter().all(Option::is_some) { kept } else { 0 });
        boards.into_iter().map_while(|board| board).flatten().collect()
    }
}

/// `template` under a random transform, if it then fits `request`.
fn instantiate(
    template: &Template,
    request: &Request,
    random: &mut Random,
    deadline: &Deadline,
) -> Option<Board> {
    if request.minimal && !is_minimal(template.puzzle(), deadline) {
        return None;
    }
    let template = &filled(template, request, random);
    if !request.grade.keeps(template.puzzle(), random, deadline) {
        return None;
    }
    let rounds = if request.se.is_some() && template.se().is_some() { RATED_ROUNDS } else { 1 };
    (0..rounds).find_map(|_| {
        request.admit(transformed(template, request, random, deadline)?, deadline).ok()
    })
}

/// `template` with the clues that its grade asks for. Only an easy one gets any, and it stays easy.
fn filled(template: &Template, request: &Request, random: &mut Random) -> Template {
    let (mut puzzle, solution) = (template.puzzle().clone(), template.solution());
    let lacks_clues = |puzzle: &_| clue_count(puzzle) < request.grade.floor;
    if !lacks_clues(&puzzle) {
        return template.clone();
    }
    for orbit in random.shuffled(request.symmetry.orbits(request.layout)) {
        if lacks_clues(&puzzle) {
            restore(&mut puzzle, &orbit, solution);
        }
    }
    Template::new(puzzle, solution.clone(), template.difficulty())
}

/// `template` under a random transform that leaves it in its backtrack range, if it then needs what
/// is asked.
fn transformed(
    template: &Template,
    request: &Request,
    random: &mut Random,
    deadline: &Deadline,
) -> Option<Board> {
    // A rating in place of a difficulty says nothing of backtracks.
    let needs_calibration = request.difficulty.is_some() || !request.has_range();
    let board = (0..ROUNDS).take_while(|_| !deadline.has_passed()).find_map(|_| {
        let transform = Transform::random_keeping(request.layout, request.symmetry, random);
        let [puzzle, solution] =
            [template.puzzle(), template.solution()].map(|it| transform.apply(it));
        let board = Board::new(puzzle, solution, Source::Template).rated(template.difficulty());
        if needs_calibration {
            calibrated(board, template.difficulty(), request.symmetry, random)
        } else {
            Some(board)
        }
    })?;
    request
        .needs
        .as_ref()
        .is_none_or(|needs| needs.are_met(&board.puzzle, deadline))
        .then_some(board)
}
