//! The model in which each given and each clue has a name, so that the engine can say which conflict.

use csp::{Model, Var, all, all_different};

use super::conditions::{constraint, number};
use crate::sudoku::{Candidate, Cell, Grid, Statement};

pub(in crate::sudoku) struct Named {
    pub model: Model,
    /// Each is named by its index.
    pub statements: Vec<Statement>,
}

/// The model of those statements of `puzzle` that are `wanted`.
pub(in crate::sudoku) fn named(puzzle: &Grid, wanted: impl Fn(&Statement) -> bool) -> Named {
    let (layout, shape) = (puzzle.layout(), puzzle.shape());
    let (mut model, mut statements) = (Model::new(), Vec::new());
    let vars: Vec<Var> = shape.cells().map(|_| model.int("", 1..=shape.side() as i64)).collect();
    let differ = |cells: &[Cell]| all_different(cells.iter().map(|cell| vars[cell.index()]));
    for (_, line) in layout.houses().take(2 * shape.side()) {
        model.add(differ(line));
    }
    let (whole, odd): (Vec<_>, Vec<_>) =
        layout.rules().regions().iter().enumerate().partition(|it| it.1.len() == shape.side());
    whole.into_iter().for_each(|(_, region)| model.add(differ(region)));

    let regions = odd.into_iter().map(|(index, region)| (Statement::Region(index), differ(region)));
    let givens = puzzle.filled().map(|(cell, digit)| {
        (Statement::Given(Candidate::new(cell, digit)), vars[cell.index()].eq(number(digit)))
    });
    let clues = layout.clues().map(|(clue, conditions)| {
        let parts = conditions.iter().map(|condition| constraint(condition, &vars, shape.digits()));
        (Statement::Clue(clue.clone()), all(parts))
    });
    for (statement, constraint) in regions.chain(givens).chain(clues).filter(|it| wanted(&it.0)) {
        model.add_named(statements.len().to_string(), constraint);
        statements.push(statement);
    }
    Named { model, statements }
}
