//! Sudoku as an engine model: a variable for each cell, an all-different for each house, and a
//! constraint for each condition of a clue.

mod conditions;
mod implied;
mod named;

use csp::{Event, Model, Options, Solutions, Var};

use super::rules::Condition;
use super::{Answer, Cell, Grid, Layout, SearchEvent, SearchState};
use conditions::{constraint, number};
pub(super) use named::{Named, named};

const SOUND: &str = "the model has only its own variables, with the grid's digits as values";

/// The model of `puzzle`, and its variables in reading order.
fn model(puzzle: &Grid) -> (Model, Vec<Var>) {
    let (mut model, layout) = (Model::new(), puzzle.layout());
    let digits = layout.shape().digits();
    // Nobody sees these variables, so they go without names.
    let declare = |&cell: &Cell| match (puzzle.get(cell).map(number), layout.allowed(cell)) {
        (Some(given), _) => model.int("", given..=given),
        (None, allowed) if allowed == digits || allowed.is_empty() => {
            model.int("", 1..=digits.len() as i64)
        }
        (None, allowed) => model.var("", allowed.iter().map(number)),
    };
    let cells: Vec<Var> = layout.cells().iter().map(declare).collect();
    for group in groups(layout) {
        model.add(csp::all_different(group.iter().map(|cell| cells[cell.index()])));
    }
    let is_enforced = |condition: &Condition| match *condition {
        Condition::House(..) => true,
        Condition::Within(cell, _) => {
            puzzle.get(cell).is_none() && !layout.allowed(cell).is_empty()
        }
        _ => false,
    };
    let stated = layout.clues().flat_map(|clue| clue.1).filter(|it| !is_enforced(it));
    for condition in stated.chain(&implied::sums(layout)) {
        model.add(constraint(condition, &cells, digits));
    }
    (model, cells)
}

/// The houses, and the regions that are none, as they have too few cells or too many.
fn groups(layout: &Layout) -> impl Iterator<Item = &[Cell]> {
    let houses = || layout.houses().map(|house| house.1);
    let regions = layout.rules().regions().iter().map(Vec::as_slice);
    houses().chain(regions.filter(move |&region| houses().all(|house| house != region)))
}

/// Solves `puzzle` on the engine until `options` stop it, and keeps the first `keep` solutions.
pub(super) fn solve(puzzle: &Grid, options: Options, keep: usize) -> Answer {
    // Min-conflicts would spend its whole budget on these, and still not know.
    if puzzle.clash().is_some() {
        return Answer::default();
    }
    let (model, cells) = model(puzzle);
    answer(puzzle, &cells, model.solver(options).solutions().expect(SOUND), keep)
}

/// Counts the solutions of a puzzle whose clues do not clash, and lets threads split the tree.
pub(super) fn count(puzzle: &Grid, options: Options) -> Answer {
    let count = model(puzzle).0.solver(options).count().expect(SOUND);
    let (stopped, stats) = (count.limit_reached, count.stats);
    Answer { count: count.solutions, stopped, stats, ..Answer::default() }
}

/// As [`solve`], and tells `watcher` what the search does.
pub(super) fn watch(
    puzzle: &Grid,
    options: Options,
    keep: usize,
    mut watcher: impl FnMut(SearchEvent, &SearchState),
) -> Answer {
    if puzzle.clash().is_some() {
        return Answer::default();
    }
    let (model, cells) = model(puzzle);
    let mut state = SearchState::new(puzzle);
    let solver = model.solver(options).observe(|event| state.follow(event, &cells, &mut watcher));
    answer(puzzle, &cells, solver.solutions().expect(SOUND), keep)
}

fn answer(
    puzzle: &Grid,
    cells: &[Var],
    mut search: Solutions<impl FnMut(Event<'_>)>,
    keep: usize,
) -> Answer {
    let mut answer = Answer::default();
    for solution in &mut search {
        answer.count += 1;
        if answer.solutions.len() < keep {
            let values: Vec<u8> =
                cells.iter().map(|cell| solution.get(cell).expect(SOUND) as u8).collect();
            answer.solutions.push(Grid::from_values(puzzle.layout(), &values).expect(SOUND));
        }
    }
    Answer { stopped: search.limit_reached(), stats: search.stats(), ..answer }
}
