//! What can be said of a game without a step: its solution, candidates and ratings.

use axum::Json;
use axum::extract::State;
use axum::response::Response;
use csp_puzzles::sudoku::{Grid, Position, Solver, Status};
use csp_strategies::{Error, Rater, Rating, Se, Strategy};
use serde::Serialize;
use utoipa::ToSchema;

use super::game::{self, Game, Marks, Place};
use super::{Refusals, words};
use crate::extract::Body;
use crate::failure::{Failure, sentence};
use crate::workers::Shared;

#[derive(Default, Serialize, ToSchema)]
struct Verdict {
    /// `unique`, `multiple` or `unsolvable`, going by the givens alone.
    status: &'static str,
    /// The same as a sentence, with the cause.
    detail: String,
    /// The solution, or one of them.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<u32>>)]
    solution: Option<Vec<u8>>,
    /// The cells whose entry is not the only solution's.
    #[schema(value_type = Vec<Vec<u32>>)]
    wrong_entries: Vec<Place>,
    /// The empty cells whose true digit has been struck, other than by a wrong entry.
    #[schema(value_type = Vec<Vec<u32>>)]
    wrong_candidates: Vec<Place>,
}

/// Whether a puzzle has exactly one solution, and where the play differs from it.
#[utoipa::path(
    post,
    path = "/game/check",
    request_body = Game,
    responses((status = OK, description = "The verdict.", body = Verdict), Refusals),
)]
pub async fn check(State(workers): Shared, Body(game): Body<Game>) -> Result<Response, Failure> {
    let position = game.position()?;
    let answer = workers.run(move |deadline| {
        let answer = Solver::new().deadline(deadline).solve(position.givens());
        let (status, error) = match (answer.status(), answer.solutions()) {
            (Status::Unique, [solution]) => return Ok(Json(against(solution, &position))),
            (_, [one, other]) if let Some(cell) = one.first_difference(other) => {
                ("multiple", Error::SeveralSolutions(cell))
            }
            (Status::Unsolvable, _) => {
                ("unsolvable", position.givens().clash().map_or(Error::NoSolution, Error::Clash))
            }
            _ => return Err(Failure::out_of_time()),
        };
        let detail = sentence(words::cause(&error, &position));
        let solution = answer.solutions().first().map(|first| first.values().to_vec());
        Ok(Json(Verdict { status, detail, solution, ..Verdict::default() }))
    });
    Ok(answer.await)
}

fn against(solution: &Grid, position: &Position) -> Verdict {
    let (mut wrong_entries, mut wrong_candidates) = (Vec::new(), Vec::new());
    for (cell, digit) in solution.filled() {
        let struck = || position.grid().candidates(cell) - position.candidates(cell);
        match position.grid().get(cell) {
            Some(entry) if entry != digit => wrong_entries.push(game::place(cell)),
            None if struck().contains(digit) => wrong_candidates.push(game::place(cell)),
            _ => {}
        }
    }
    Verdict {
        status: "unique",
        detail: "The puzzle has exactly one solution.".into(),
        solution: Some(solution.values().to_vec()),
        wrong_entries,
        wrong_candidates,
    }
}

#[derive(Serialize, ToSchema)]
struct Candidates {
    /// For each cell, its digits. A filled cell has none.
    #[schema(value_type = Vec<Vec<u32>>)]
    candidates: Marks,
}

/// The digits that each cell's filled peers and its own marks allow.
#[utoipa::path(
    post,
    path = "/game/candidates",
    request_body = Game,
    responses((status = OK, description = "The candidates.", body = Candidates), Refusals),
)]
pub async fn candidates(Body(game): Body<Game>) -> Result<Json<impl Serialize>, Failure> {
    Ok(Json(Candidates { candidates: game::marks(&game.position()?) }))
}

/// The fields of `csp sudoku rate --format json`.
#[derive(Serialize, ToSchema)]
struct Ratings {
    /// `easy`, `medium` or `hard`.
    difficulty: &'static str,
    /// The engine's backtracks under forward checking and MRV.
    backtracks: u64,
    /// Whether `backtracks` is a lower bound.
    backtracks_capped: bool,
    /// RateMySudoku's mean effort.
    effort: f64,
    /// HoDoKu's sum of step scores.
    score: u64,
    /// The strategy with the highest score.
    #[serde(skip_serializing_if = "Option::is_none")]
    hardest: Option<String>,
    /// The Sudoku Explainer rating.
    se: f64,
    /// Whether `se` is a lower bound.
    se_capped: bool,
    /// The whole part of `se`, up to 9, or null if a bound leaves it open.
    level: Option<u8>,
    /// The strategy of the step that gives `se`.
    #[serde(skip_serializing_if = "Option::is_none")]
    se_hardest: Option<String>,
}

/// How hard the rest of a game is.
#[utoipa::path(
    post,
    path = "/game/rate",
    request_body = Game,
    responses(
        (status = OK, description = "The ratings.", body = Ratings),
        (status = 422, description = "There is no single solution, or the play has a mistake.", body = Failure),
        Refusals,
    ),
)]
pub async fn rate(State(workers): Shared, Body(game): Body<Game>) -> Result<Response, Failure> {
    let position = game.position()?;
    let answer = workers.run(move |deadline| {
        let ceiling = Se::quick_ceiling(position.layout().shape());
        let rating = Rater::new().deadline(deadline).rate_up_to(&position, ceiling);
        let Rating { difficulty, backtracks, effort, score, se, .. } =
            rating.map_err(|error| words::failure(&error, &position))?;
        let name = |strategy: Strategy| strategy.name().to_owned();
        Ok(Json(Ratings {
            difficulty: difficulty.name(),
            backtracks: backtracks.get(),
            backtracks_capped: backtracks.is_capped(),
            effort,
            score: score.total,
            hardest: score.hardest.map(name),
            se: se.se.into(),
            se_capped: se.is_lower_bound,
            level: se.level(),
            se_hardest: se.hardest.map(name),
        }))
    });
    Ok(answer.await)
}
