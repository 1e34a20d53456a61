//! What each strategy is.

use csp_strategies::{Ladder, Strategy};
use serde::Serialize;

/// Every strategy, easiest first, and then `guess`.
#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = Strategies))]
pub struct Response {
    strategies: Vec<About>,
}

impl Response {
    /// The list.
    pub fn all() -> Self {
        Self { strategies: strategies(Strategy::all().chain([Strategy::GUESS])) }
    }
}

/// A strategy's names, ratings and summary.
#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = Strategy))]
pub struct About {
    /// A deduction's `type`.
    pub name: String,
    /// Its name for people.
    pub title: String,
    /// The narrowest group that picks it, if any.
    pub group: &'static str,
    /// Every group that picks it.
    pub groups: Vec<&'static str>,
    /// HoDoKu's score for one use.
    pub score: u32,
    /// The least Sudoku Explainer rating of one use, or null if it is not on that ladder.
    pub se: Option<f64>,
    /// HoDoKu's code for it.
    pub code: Option<&'static str>,
    /// Whether it is tried when no strategies are named.
    pub default: bool,
    /// What it looks for.
    pub summary: String,
}

/// Describes each of `listed`.
pub fn strategies(listed: impl IntoIterator<Item = Strategy>) -> Vec<About> {
    let usual = Ladder::default();
    let about = |strategy: Strategy| {
        let groups: Vec<_> = strategy.groups().filter(|&group| group != "default").collect();
        About {
            name: strategy.name().into(),
            title: strategy.title().into(),
            group: groups.first().copied().unwrap_or_default(),
            groups,
            score: strategy.score(),
            se: strategy.se().map(f64::from),
            code: strategy.code(),
            default: usual.strategies().contains(&strategy),
            summary: strategy.summary().into(),
        }
    };
    listed.into_iter().map(about).collect()
}
