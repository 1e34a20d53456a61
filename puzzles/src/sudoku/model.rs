//! Sudoku as an engine model: a variable for each cell and an all-different for each house.

use csp::{Model, Options, Var, all_different};

use super::{Answer, Grid};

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
    (model, cells)
}

/// Solves `puzzle` on the engine until `options` stop it, and keeps the first `keep` solutions.
pub(super) fn solve(puzzle: &Grid, options: Options, keep: usize) -> Answer {
    const SOUND: &str = "the model has only its own variables, with the grid's digits as values";
    // Min-conflicts would spend its whole budget on these, and still not know.
    if puzzle.clash().is_some() {
        return Answer::default();
    }
    let (model, cells) = model(puzzle);
    let mut search = model.solver(options).solutions().expect(SOUND);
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
