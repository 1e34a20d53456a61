//! The routes of existing clients, whose boards are maps from a cell's index to its digit.

use std::collections::BTreeMap;

use axum::Json;
use axum::extract::State;
use axum::response::Response;
use csp_api::names::Named;
use csp_api::{Error, game, generate, solve as solving};
use csp_puzzles::sudoku::{Grid, Layout, Variant};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Refusals;
use crate::extract::{Body, Path};
use crate::failure::Failure;
use crate::limits;
use crate::workers::Shared;

type Values = BTreeMap<usize, i64>;

/// A classic sudoku.
#[derive(Deserialize, Serialize, ToSchema)]
pub struct Board {
    /// Each cell's digit, by its index in reading order. A cell that is 0 or left out is empty.
    #[schema(value_type = BTreeMap<String, u8>, example = json!({"0": 5, "10": 3}))]
    values: Values,
    /// The box size: 3 is 9x9.
    #[schema(minimum = 2, maximum = 5, example = 3)]
    size: i64,
}

#[derive(Serialize, ToSchema)]
struct Solved {
    /// False if the givens clash.
    solved: bool,
    /// A solution, or else the values that were sent.
    #[schema(value_type = BTreeMap<String, u8>)]
    values: Values,
}

/// A new puzzle with one solution. Where a size has none that hard, it is the hardest there is.
#[utoipa::path(
    get,
    path = "/board/random/{size}/{difficulty}",
    params(
        ("size" = u8, Path, description = "The box size.", minimum = 2, maximum = 5),
        ("difficulty" = String, Path, description = "`easy`, `medium` or `hard`, in any case.", example = "hard"),
    ),
    responses((status = OK, description = "The puzzle.", body = Board), Refusals),
)]
pub async fn random(
    State(workers): Shared,
    Path((size, difficulty)): Path<(String, String)>,
) -> Result<Response, Failure> {
    let shape = limits::square_shape(size)?;
    let (size, difficulty) = (shape.box_height() as i64, Some(Named::named(&difficulty)?));
    let request = generate::Request { shape: Some(shape), difficulty, ..Default::default() };
    let answer = workers.run(move |deadline| {
        let givens = generate::generate(request, deadline)?.game.givens;
        Ok(Json(Board { values: givens.into_iter().enumerate().collect(), size }))
    });
    Ok(answer.await)
}

/// A solution, even if there are others. A puzzle that has none, though no givens clash, is a 400.
#[utoipa::path(
    post,
    path = "/board/solve",
    request_body = Board,
    responses((status = OK, description = "A solution, unless givens clash.", body = Solved), Refusals),
)]
pub async fn solve(State(workers): Shared, Body(board): Body<Board>) -> Result<Response, Failure> {
    let puzzle = board.grid()?;
    let answer = workers.run(move |deadline| {
        if puzzle.clash().is_some() {
            return Ok(Json(Solved { solved: false, values: board.values }));
        }
        let options = solving::Options { first: true, ..Default::default() };
        let answer = solving::solve(solving::Request { game: puzzle.into(), options }, deadline)?;
        match (answer.solution, answer.reason) {
            (Some(line), _) => Ok(Json(Solved { solved: true, values: values(&line.grid) })),
            (_, Some(reason)) => Err(Error::invalid(format_args!("the puzzle has {reason}"))),
            _ => Err(Error::out_of_time()),
        }
    });
    Ok(answer.await)
}

impl Board {
    fn grid(&self) -> Result<Grid, Failure> {
        let mut grid = Grid::empty(Layout::of(limits::square_shape(self.size)?, Variant::Classic));
        let shape = grid.shape();
        for (&index, &value) in &self.values {
            let last = shape.cell_count() - 1;
            let cell = shape.cell_at(index).ok_or_else(|| {
                Failure::invalid(format_args!("there is no cell {index}: the last is {last}"))
            })?;
            grid.set(cell, game::digit("values", value, cell, shape)?);
        }
        Ok(grid)
    }
}

fn values(grid: &Grid) -> Values {
    grid.values().iter().map(|&value| value.into()).enumerate().collect()
}
