//! The routes that each put one question to `csp_api`.

use axum::Json;
use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use csp_api::convert::File;
use csp_api::game::{Candidates, Game, Play};
use csp_api::{self as api, Kind, ladder};
use serde::Serialize;
use utoipa::ToSchema;

use super::Refusals;
use crate::extract::{Body, Query, Raw, Served};
use crate::failure::Failure;
use crate::limits::{self, MAX_BODY, MAX_EVENTS, MAX_GAMES};
use crate::workers::Shared;

type Answer = Result<Response, Failure>;

/// A new puzzle with one solution.
#[utoipa::path(
    get,
    path = "/game/new",
    params(api::generate::Request),
    responses(
        (status = OK, description = "The puzzle.", body = api::generate::Response),
        (status = 422, description = "No puzzle is of that kind.", body = Failure),
        Refusals,
    ),
)]
pub async fn new(State(workers): Shared, Query(request): Query<api::generate::Request>) -> Answer {
    limits::shape(Some(request.grid_shape()?))?;
    Ok(workers.run(|deadline| api::generate::generate(request, deadline).map(Json)).await)
}

/// The first 100 puzzles in a text or a file of any format that `csp sudoku` reads.
#[utoipa::path(
    post,
    path = "/game/read",
    params(api::read::Options),
    request_body(content(("text/plain"), ("application/octet-stream"))),
    responses((status = OK, description = "At least one record.", body = api::read::Response), Refusals),
)]
pub async fn read(
    State(workers): Shared,
    Query(options): Query<api::read::Options>,
    Raw(bytes): Raw,
) -> Answer {
    limits::shape(options.shape)?;
    let (max_records, max_bytes) = (Some(MAX_GAMES), Some(MAX_BODY as u64));
    let request = api::read::Request { bytes: bytes.into(), options, max_records, max_bytes };
    let answer = workers.run(|deadline| match api::read::read(request, deadline) {
        Ok(mut response) => {
            response.records.iter_mut().for_each(limits::record);
            Ok(Json(response))
        }
        Err(error) => Err(if error.kind == Kind::TooLarge { limits::too_large() } else { error }),
    });
    Ok(answer.await)
}

/// A game as a file.
#[utoipa::path(
    post,
    path = "/game/convert",
    params(api::convert::Options),
    request_body = Game,
    responses(
        (status = OK, description = "The file.", content(("text/plain"), ("application/octet-stream"))),
        (status = 409, description = "The format would lose part of the game.", body = Failure),
        Refusals,
    ),
)]
pub async fn convert(
    State(workers): Shared,
    Query(options): Query<api::convert::Options>,
    Served(game): Served,
) -> Response {
    let request = api::convert::Request { game, options };
    workers.run(|deadline| api::convert::convert(request, deadline).map(download)).await
}

/// Whether a puzzle has exactly one solution, and where the play differs from it.
#[utoipa::path(
    post,
    path = "/game/check",
    request_body = Game,
    responses((status = OK, description = "The verdict.", body = api::check::Response), Refusals),
)]
pub async fn check(State(workers): Shared, Served(game): Served) -> Answer {
    let request = api::check::Request { game: game.try_into()? };
    Ok(workers.run(|deadline| api::check::check(request, deadline).map(Json)).await)
}

#[derive(Serialize, ToSchema)]
#[schema(as = Candidates)]
pub struct Marks {
    /// For each cell, its digits. A filled cell has none.
    #[schema(value_type = Vec<Vec<u32>>)]
    candidates: Candidates,
}

/// The digits that each cell's filled peers and its own marks allow.
#[utoipa::path(
    post,
    path = "/game/candidates",
    request_body = Game,
    responses((status = OK, description = "The candidates.", body = Marks), Refusals),
)]
pub async fn candidates(Served(game): Served) -> Result<Json<Marks>, Failure> {
    Ok(Json(Marks { candidates: Candidates(Play::try_from(game)?.position) }))
}

/// The houses, peers, drawings and words that follow from a puzzle's rules.
#[utoipa::path(
    post,
    path = "/game/layout",
    request_body = Game,
    responses((status = OK, description = "The layout.", body = api::layout::Response), Refusals),
)]
pub async fn layout(State(workers): Shared, Served(game): Served) -> Answer {
    let request = api::layout::Request { game: game.try_into()? };
    // Without clues there is little to draw, so the page opens however busy the workers are.
    if request.game.grid.layout().plain().is_some() {
        return Ok(Json(api::layout::layout(request)).into_response());
    }
    Ok(workers.run(|_| Ok(Json(api::layout::layout(request)))).await)
}

/// Whether a game is solved, which clues its digits break, and what its cages may still hold.
#[utoipa::path(
    post,
    path = "/game/progress",
    request_body = Game,
    responses((status = OK, description = "How it stands.", body = api::progress::Response), Refusals),
)]
pub async fn progress(State(workers): Shared, Served(game): Served) -> Answer {
    let request = api::progress::Request { game: game.try_into()? };
    Ok(workers.run(|deadline| api::progress::progress(request, deadline).map(Json)).await)
}

/// How hard the rest of a game is.
#[utoipa::path(
    post,
    path = "/game/rate",
    request_body = Game,
    responses(
        (status = OK, description = "The ratings.", body = api::rate::Ratings),
        (status = 422, description = "There is no single solution, or the play has a mistake.", body = Failure),
        Refusals,
    ),
)]
pub async fn rate(State(workers): Shared, Served(game): Served) -> Answer {
    let request =
        api::rate::Request { game: game.try_into()?, scale: None, up_to: None, exact: false };
    Ok(workers.run(|deadline| api::rate::rate(request, deadline).map(Json)).await)
}

/// The easiest next step of a game, or its first mistake.
#[utoipa::path(
    post,
    path = "/game/hint",
    params(ladder::Options),
    request_body = Game,
    responses(
        (status = OK, description = "The hint, or why there is none.", body = api::hint::Response),
        (status = 422, description = "The puzzle has no solution, or several.", body = Failure),
        Refusals,
    ),
)]
pub async fn hint(
    State(workers): Shared,
    Query(options): Query<ladder::Options>,
    Served(game): Served,
) -> Answer {
    let request =
        api::hint::Request { choice: options.try_into()?, game: game.try_into()?, all: false };
    Ok(workers.run(|deadline| api::hint::hint(request, deadline).map(Json)).await)
}

/// Every step from a game to its solution. Where no strategy applies, a step is a `guess`.
#[utoipa::path(
    post,
    path = "/game/explain",
    params(ladder::Options),
    request_body = Game,
    responses(
        (status = OK, description = "The steps, or the player's mistake.", body = api::explain::Response),
        (status = 422, description = "The puzzle has no solution, or several.", body = Failure),
        Refusals,
    ),
)]
pub async fn explain(
    State(workers): Shared,
    Query(options): Query<ladder::Options>,
    Served(game): Served,
) -> Answer {
    let (choice, game) = (options.try_into()?, game.try_into()?);
    Ok(workers.run(|deadline| api::explain::every_step(game, choice, deadline).map(Json)).await)
}

/// A position in which a technique applies, with every use of it there.
#[utoipa::path(
    get,
    path = "/game/drill",
    params(api::drill::Request),
    responses((status = OK, description = "The drill.", body = api::drill::Response), Refusals),
)]
pub async fn drill(State(workers): Shared, Query(request): Query<api::drill::Request>) -> Response {
    workers.run(|deadline| api::drill::drill(request, deadline).map(Json)).await
}

/// Every strategy, easiest first, and then `guess`.
#[utoipa::path(get, path = "/strategies", responses((status = OK, description = "The list.", body = api::strategies::Response)))]
pub async fn strategies() -> Json<api::strategies::Response> {
    Json(api::strategies::Response::all())
}

/// A page of the search for a first solution of the givens.
#[utoipa::path(
    post,
    path = "/game/search",
    params(api::watch::Options),
    request_body = Game,
    responses((status = OK, description = "The events.", body = api::watch::Trace), Refusals),
)]
pub async fn search(
    State(workers): Shared,
    Query(options): Query<api::watch::Options>,
    Served(game): Served,
) -> Answer {
    options.limit.map_or(Ok(()), |limit| limits::count("the limit", limit, MAX_EVENTS))?;
    let request = api::watch::Request { game: game.try_into()?, options };
    Ok(workers.run(|deadline| api::watch::watch(request, deadline).map(Json)).await)
}

/// From 1 to 100 games, as PDF or SVG.
#[utoipa::path(
    post,
    path = "/game/print",
    params(api::print::Design),
    request_body = Vec<Game>,
    responses(
        (status = OK, description = "The file.", content(("application/pdf"), ("image/svg+xml"), ("image/png"))),
        (status = 422, description = "A puzzle has no solution, or several, and `improper` is not set.", body = Failure),
        Refusals,
    ),
)]
pub async fn print(
    State(workers): Shared,
    Query(design): Query<api::print::Design>,
    Body(games): Body<Vec<Game>>,
) -> Answer {
    limits::count("the number of games", games.len(), MAX_GAMES)?;
    for (number, game) in (1..).zip(&games) {
        limits::game(game).map_err(|error| error.at(format_args!("puzzle {number}")))?;
    }
    let request = api::print::Request { games, design };
    Ok(workers.run(|deadline| api::print::print(request, deadline).map(download)).await)
}

fn download(file: File) -> impl IntoResponse {
    ([(CONTENT_TYPE, file.media_type)], file.bytes)
}
