//! The routes under `/api/v1`, each beside its OpenAPI description.

mod board;
mod game;

use std::sync::Arc;

use axum::routing::get;
use axum::{Json, Router};
use serde::Serialize;
use utoipa::{OpenApi, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::failure::Failure;
use crate::workers::Workers;

#[derive(OpenApi)]
#[openapi(info(
    title = "csp",
    description = "Solves, explains, rates, generates and prints sudoku. Cells are listed in \
        reading order, rows and columns count from 0, digits count from 1, and 0 is empty. \
        The largest grid is 25x25."
))]
struct Description;

/// The ways in which any work can be refused.
#[derive(utoipa::IntoResponses)]
#[expect(dead_code, reason = "it only describes")]
enum Refusals {
    /// The request is not valid.
    #[response(status = 400)]
    Invalid(Failure),
    /// The request came from a page of an origin that is not allowed.
    #[response(status = 403)]
    Foreign(Failure),
    /// Time ran out before the answer was known. With `Prefer: timeout-status=504`, which keeps
    /// a browser from sending the request again, the status is 504.
    #[response(status = 408)]
    OutOfTime(Failure),
    /// The body is over 1 MiB.
    #[response(status = 413)]
    TooLarge(Failure),
    /// Every worker is busy, or the server is shutting down.
    #[response(status = 503)]
    Busy(Failure),
}

pub fn router() -> Router<Arc<Workers>> {
    let routes = OpenApiRouter::new()
        .routes(routes!(health))
        .routes(routes!(board::random))
        .routes(routes!(board::solve))
        .routes(routes!(game::new))
        .routes(routes!(game::read))
        .routes(routes!(game::convert))
        .routes(routes!(game::check))
        .routes(routes!(game::candidates))
        .routes(routes!(game::layout))
        .routes(routes!(game::progress))
        .routes(routes!(game::rate))
        .routes(routes!(game::hint))
        .routes(routes!(game::explain))
        .routes(routes!(game::drill))
        .routes(routes!(game::strategies))
        .routes(routes!(game::search))
        .routes(routes!(game::print));
    let api = OpenApiRouter::with_openapi(Description::openapi()).nest("/api/v1", routes);
    let (router, description) = api.split_for_parts();
    router.route("/api/v1/openapi.json", get(Json(description)))
}

#[derive(Serialize, ToSchema)]
struct Health {
    #[schema(example = "ok")]
    status: &'static str,
}

/// Answers at once, however busy the workers are.
#[utoipa::path(get, path = "/health", responses((status = OK, description = "It is up.", body = Health)))]
async fn health() -> Json<Health> {
    Json(Health { status: "ok" })
}
