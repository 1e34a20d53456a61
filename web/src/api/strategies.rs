//! The list of strategies.

use axum::Json;
use csp_strategies::{Ladder, Strategy};
use serde::Serialize;
use utoipa::ToSchema;

#[derive(Serialize, ToSchema)]
pub struct Strategies {
    strategies: Vec<About>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Strategy)]
struct About {
    /// A deduction's `type`.
    name: String,
    /// Its name for people.
    title: String,
    /// The narrowest group that picks it, if any.
    group: &'static str,
    summary: String,
    /// HoDoKu's score for one use.
    score: u32,
    /// The least Sudoku Explainer rating of one use, or null if it is not on that ladder.
    se: Option<f64>,
    /// Whether it is tried when no strategies are named.
    default: bool,
}

/// Every strategy, easiest first, and then `guess`.
#[utoipa::path(get, path = "/strategies", responses((status = OK, description = "The list.", body = Strategies)))]
pub async fn strategies() -> Json<Strategies> {
    let usual = Ladder::default();
    let about = |strategy: Strategy| About {
        name: strategy.name().into(),
        title: strategy.title().into(),
        group: strategy.groups().find(|&group| group != "default").unwrap_or_default(),
        summary: strategy.summary().into(),
        score: strategy.score(),
        se: strategy.se().map(f64::from),
        default: usual.strategies().contains(&strategy),
    };
    Json(Strategies { strategies: Strategy::all().chain([Strategy::GUESS]).map(about).collect() })
}
