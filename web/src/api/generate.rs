//! New puzzles.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::Response;
use csp::Deadline;
use csp_puzzles::Random;
use csp_puzzles::sudoku;
use csp_strategies::{Difficulty, Ladder};
use csp_templates::{Board, Request, SeRange, Stopped};
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::Refusals;
use super::game::{self, Game, Variant};
use crate::extract::Query;
use crate::failure::Failure;
use crate::workers::Shared;

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct Wish {
    /// The box size. The default is 3, which is 9x9.
    #[param(minimum = 2, maximum = 5)]
    size: Option<i64>,
    #[serde(default)]
    #[param(inline)]
    variant: Variant,
    /// `easy`, `medium` or `hard`.
    difficulty: Option<String>,
    /// The whole part of the Sudoku Explainer rating.
    #[param(minimum = 1, maximum = 9)]
    level: Option<u8>,
    /// Strategies or groups, with commas between them, one of which the solution must need.
    needs: Option<String>,
    /// The puzzle of this day, as YYYY-MM-DD.
    #[param(format = Date)]
    daily: Option<String>,
    /// The same seed gives the same puzzle, here and in `csp sudoku generate`.
    seed: Option<u64>,
}

#[derive(Serialize, ToSchema)]
struct NewGame {
    game: Game,
    /// What a person needs. It is less than was asked for where the size has no puzzle that hard.
    difficulty: &'static str,
    /// The seed, unless it is a daily puzzle.
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
}

/// A new puzzle with one solution.
#[utoipa::path(
    get,
    path = "/game/new",
    params(Wish),
    responses(
        (status = OK, description = "The puzzle.", body = NewGame),
        (status = 422, description = "No puzzle is of that kind.", body = Failure),
        Refusals,
    ),
)]
pub async fn new(State(workers): Shared, Query(wish): Query<Wish>) -> Result<Response, Failure> {
    let (request, seed) = wish.request()?;
    let answer = workers.run(move |deadline| {
        let board = one(request, deadline)?;
        let game = Game::from(&sudoku::Game::new(board.puzzle()));
        Ok(Json(NewGame { game, difficulty: board.difficulty().name(), seed }))
    });
    Ok(answer.await)
}

impl Wish {
    /// The request, and its seed if it has no date.
    fn request(self) -> Result<(Request, Option<u64>), Failure> {
        let (mut request, seed) = match (self.daily, self.seed) {
            (Some(_), Some(_)) => return Err(Failure::invalid("a daily puzzle takes no seed")),
            (Some(date), None) => (daily(&date)?, None),
            (None, seed) => {
                let seed = seed.unwrap_or_else(Random::fresh_seed);
                (Request::new().seed(seed), Some(seed))
            }
        };
        request = request.layout(game::square_layout(self.size.unwrap_or(3), self.variant)?);
        if let Some(name) = self.difficulty {
            request = request.difficulty(difficulty(&name)?);
        }
        if let Some(level) = self.level {
            let range = SeRange::level(level);
            request = request.se(range.ok_or_else(|| Failure::invalid("the levels are 1 to 9"))?);
        }
        if let Some(list) = self.needs {
            request = request.needs(list.parse::<Ladder>().map_err(Failure::invalid)?);
        }
        Ok((request, seed))
    }
}

fn daily(text: &str) -> Result<Request, Failure> {
    // The library would also take a time and a zone, and drop them.
    let date =
        text.parse::<Date>().ok().filter(|date| date.year() >= 0 && date.to_string() == text);
    let date = date.ok_or_else(|| Failure::invalid("the date must be a day, as YYYY-MM-DD"))?;
    Ok(Request::daily(date.year() as u16, date.month() as u8, date.day() as u8))
}

pub fn difficulty(name: &str) -> Result<Difficulty, Failure> {
    let named = Difficulty::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(name));
    named.ok_or_else(|| Failure::invalid("the difficulty must be easy, medium or hard"))
}

/// The first board of `request`.
pub fn one(request: Request, deadline: &Deadline) -> Result<Board, Failure> {
    match request.deadline(deadline).generate(1).map_err(Failure::unfit)?.next() {
        Some(Ok(board)) => Ok(board),
        Some(Err(gave_up @ Stopped::Fruitless)) => {
            Err(Failure::new(StatusCode::REQUEST_TIMEOUT, gave_up))
        }
        _ => Err(Failure::out_of_time()),
    }
}
