//! Hints and explanations.

use axum::Json;
use axum::extract::State;
use axum::response::Response;
use csp_puzzles::sudoku::{Candidate, Cell, House, Position};
use csp_strategies::json::Fields;
use csp_strategies::{Deduction, Error, Explainer, Ladder};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::deduction::{self, Shown, schema};
use super::game::{self, Game, Marks, Place};
use super::{Refusals, words};
use crate::extract::{Body, Query};
use crate::failure::{Failure, sentence};
use crate::workers::Shared;

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct Choice {
    #[serde(default)]
    #[param(inline)]
    ladder: Order,
    /// Use only these names, groups or codes, with commas between them.
    strategies: Option<String>,
}

/// The order in which strategies are tried: HoDoKu's by default, or Sudoku Explainer's.
#[derive(Clone, Copy, Default, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum Order {
    #[default]
    Default,
    Se,
}

impl Choice {
    fn resolve(&self) -> Result<(Explainer, Fields), Failure> {
        let picked = self.strategies.as_deref().map(str::parse::<Ladder>);
        let ladder = match (self.ladder, picked.transpose().map_err(Failure::invalid)?) {
            (Order::Default, picked) => picked.unwrap_or_default(),
            (Order::Se, None) => Ladder::se(),
            (Order::Se, Some(picked)) => {
                Ladder::se().into_iter().filter(|rung| picked.strategies().contains(rung)).collect()
            }
        };
        if ladder.strategies().is_empty() {
            return Err(Failure::invalid("none of these strategies is on the SE ladder"));
        }
        let mut fields = Fields::ALL;
        fields.se = self.ladder == Order::Se;
        Ok((Explainer::new().ladder(ladder), fields))
    }
}

#[derive(Serialize, ToSchema)]
#[serde(tag = "status", rename_all = "lowercase")]
enum Hint {
    /// The easiest step.
    #[serde(rename = "hint")]
    Found {
        /// Each cell's candidates, before the step.
        #[schema(value_type = Vec<Vec<u32>>)]
        candidates: Marks,
        #[schema(value_type = Vec<schema::Deduction>)]
        deductions: [Shown; 1],
        nudge: Nudge,
    },
    /// The grid is full and right.
    Solved,
    /// No strategy applies.
    Stuck,
    Mistake {
        mistake: Mistake,
    },
}

/// Where to look, without giving the step away.
#[derive(Serialize, ToSchema)]
pub struct Nudge {
    #[serde(serialize_with = "deduction::houses")]
    #[schema(value_type = Vec<schema::House>)]
    houses: Vec<House>,
    sentence: String,
}

impl Nudge {
    pub fn towards(deduction: &Deduction, position: &Position) -> Self {
        let houses = deduction.where_to_look(position.layout().shape());
        let sentence = format!("Look at {}.", words::of(position).all(&houses));
        Self { houses, sentence }
    }
}

/// The first place where the play is not true to the solution.
#[derive(Serialize, ToSchema)]
struct Mistake {
    /// `entry` for a wrong digit, or `candidates` for a true one that has been struck.
    #[serde(rename = "type")]
    kind: &'static str,
    /// The row and the column.
    #[schema(value_type = Vec<u32>)]
    position: Place,
    sentence: String,
}

/// The player's mistake that `error` tells of. Any other error is a failure.
fn mistake(error: &Error, position: &Position) -> Result<Mistake, Failure> {
    let (kind, cell) = match *error {
        Error::WrongEntry(Candidate { cell, .. }) => ("entry", cell),
        Error::WrongElimination(cell) => ("candidates", cell),
        _ => return Err(words::failure(error, position)),
    };
    let sentence = sentence(words::cause(error, position));
    Ok(Mistake { kind, position: game::place(cell), sentence })
}

/// The easiest next step of a game, or its first mistake.
#[utoipa::path(
    post,
    path = "/game/hint",
    params(Choice),
    request_body = Game,
    responses(
        (status = OK, description = "The hint, or why there is none.", body = Hint),
        (status = 422, description = "The puzzle has no solution, or several.", body = Failure),
        Refusals,
    ),
)]
pub async fn hint(
    State(workers): Shared,
    Query(choice): Query<Choice>,
    Body(game): Body<Game>,
) -> Result<Response, Failure> {
    let ((explainer, fields), position) = (choice.resolve()?, game.position()?);
    let answer = workers.run(move |deadline| {
        Ok(Json(match explainer.deadline(deadline).hint(&position) {
            Ok(Some(found)) => {
                let (candidates, nudge) =
                    (game::marks(&position), Nudge::towards(&found, &position));
                Hint::Found { candidates, deductions: [Shown(found, fields)], nudge }
            }
            Ok(None) if position.is_full() => Hint::Solved,
            Ok(None) => Hint::Stuck,
            Err(error) => Hint::Mistake { mistake: mistake(&error, &position)? },
        }))
    });
    Ok(answer.await)
}

#[derive(Serialize, ToSchema)]
#[serde(tag = "status", rename_all = "lowercase")]
enum Explanation {
    Solved(Walk),
    /// Time ran out after these steps.
    Unknown(Walk),
    Mistake {
        mistake: Mistake,
    },
}

#[derive(Serialize, ToSchema)]
struct Walk {
    solved: bool,
    /// Each cell's candidates, before the first step.
    #[schema(value_type = Vec<Vec<u32>>)]
    candidates: Marks,
    steps: Vec<Step>,
}

#[derive(Serialize, ToSchema)]
struct Step {
    /// Its number, from 0.
    step: usize,
    /// Every cell after it.
    #[schema(value_type = Vec<u32>)]
    grid_state: Vec<u8>,
    #[schema(value_type = Vec<schema::Deduction>)]
    deductions: [Shown; 1],
    /// Every candidate that leaves the grid, also those that a placement takes with it.
    #[schema(value_type = Vec<schema::Struck>)]
    struck: Vec<(Place, Vec<u8>)>,
}

/// Every step from a game to its solution. Where no strategy applies, a step is a `guess`.
#[utoipa::path(
    post,
    path = "/game/explain",
    params(Choice),
    request_body = Game,
    responses(
        (status = OK, description = "The steps, or the player's mistake.", body = Explanation),
        (status = 422, description = "The puzzle has no solution, or several.", body = Failure),
        Refusals,
    ),
)]
pub async fn explain(
    State(workers): Shared,
    Query(choice): Query<Choice>,
    Body(game): Body<Game>,
) -> Result<Response, Failure> {
    let ((explainer, fields), start) = (choice.resolve()?, game.position()?);
    let answer = workers.run(move |deadline| {
        Ok(Json(match walk(&explainer.deadline(deadline), &start, fields) {
            Ok(walk) if walk.solved => Explanation::Solved(walk),
            Ok(walk) => Explanation::Unknown(walk),
            Err(error) => Explanation::Mistake { mistake: mistake(&error, &start)? },
        }))
    });
    Ok(answer.await)
}

fn walk(explainer: &Explainer, start: &Position, fields: Fields) -> Result<Walk, Error> {
    let (mut found, mut before, mut steps) = (explainer.steps(start)?, start.clone(), Vec::new());
    while let Some(deduction) = found.next() {
        let deduction = match deduction {
            Err(Error::OutOfTime) if !steps.is_empty() => break,
            other => other?,
        };
        let after = found.position();
        let struck = |&cell: &Cell| {
            let gone = before.candidates(cell) - after.candidates(cell);
            (!gone.is_empty()).then(|| (game::place(cell), game::numbers(gone)))
        };
        steps.push(Step {
            step: steps.len(),
            grid_state: after.grid().values().to_vec(),
            deductions: [Shown(deduction, fields)],
            struck: after.layout().cells().iter().filter_map(struck).collect(),
        });
        before.clone_from(after);
    }
    Ok(Walk { solved: before.is_full(), candidates: game::marks(start), steps })
}
