//! Sudoku as an engine model: a variable for each cell and an all-different for each house.

mod conditions;

use csp::{Event, Model, Options, Solutions, Var, all_different};

use super::{Answer, Grid, SearchEvent, SearchState};

const SOUND: &str = "the model has only its own variables, with the grid's digits as values";

/// The model of `puzzle`, and its variables in reading order.
fn model(puzzle: &Grid) -> (Model, Vec<Var>) {
    let mut model = Model::new();
    let side = puzzle.shape().side() as i64;
    let values = |&given| if given == 0 { 1..=side } else { i64::from(given)..=i64::from(given) };
    // Nobody sees these variables, so they go without names.
    let cells: Vec<Var> =
        puzzle.values().iter().map(|given| model.int("", values(given))).collect();
    for (_, house) in puzzle.layout().houses() {
        model.add(all_different(house.iter().map(|cell| cells[cell.index()])));
    }
    let layout = puzzle.layout();
    for region in layout.rules().regions().iter().filter(|it| it.len() as i64 != side) {
        model.add(all_different(region.iter().map(|cell| cells[cell.index()])));
    }
    for condition in layout.clues().flat_map(|clue| clue.1) {
        if !matches!(condition, super::rules::Condition::House(..)) {
            model.add(conditions::constraint(condition, &cells, layout.shape().digits()));
        }
    }
    (model, cells)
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
