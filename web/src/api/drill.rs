//! Positions in which to practise a technique. `examples/drills.rs` finds them.

use axum::Json;
use axum::extract::State;
use axum::response::Response;
use csp_puzzles::Random;
use csp_puzzles::sudoku::{self, Digit, Grid, Layout, Position, Shape, Variant};
use csp_strategies::json::Fields;
use csp_strategies::{Deduction, Error, Explainer, Ladder};
use csp_templates::Transform;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::deduction::{Shown, schema};
use super::game::Game;
use super::learn::Nudge;
use super::{Refusals, words};
use crate::extract::Query;
use crate::failure::Failure;
use crate::workers::Shared;

/// A line has a technique's name; the cells, with `a` to `i` for entries; and then the row, column
/// and digit of each struck candidate.
const POSITIONS: &str = include_str!("drills.txt");

/// A transform can change a technique, as from rows to columns, so several are tried.
const MOST_TRANSFORMS: usize = 16;

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct Wish {
    /// The name of a strategy that is tried by default.
    technique: String,
    /// The same seed gives the same drill, and the next seed one from another puzzle.
    seed: Option<u64>,
}

#[derive(Serialize, ToSchema)]
struct Drill {
    game: Game,
    #[schema(value_type = Vec<u32>)]
    solution: Vec<u8>,
    /// Each use of the technique in this position, the plainest first.
    instances: Vec<Instance>,
    seed: u64,
}

#[derive(Serialize, ToSchema)]
struct Instance {
    #[schema(value_type = schema::Deduction)]
    deduction: Shown,
    nudge: Nudge,
}

/// A position in which a technique applies, with every use of it there.
#[utoipa::path(
    get,
    path = "/game/drill",
    params(Wish),
    responses((status = OK, description = "The drill.", body = Drill), Refusals),
)]
pub async fn drill(State(workers): Shared, Query(wish): Query<Wish>) -> Result<Response, Failure> {
    let lines = POSITIONS.lines().filter_map(|line| line.split_once(' '));
    let lines: Vec<_> = lines.filter(|(name, _)| *name == wish.technique).collect();
    if lines.is_empty() {
        return Err(Failure::invalid("the technique must be a strategy that is tried by default"));
    }
    let seed = wish.seed.unwrap_or_else(Random::fresh_seed);
    let (name, line) = lines[(seed % lines.len() as u64) as usize];
    let stored = read(name, line).expect("the stored positions are well formed");
    let ladder = Ladder::default().into_iter().filter(|each| each.name() == name).collect();
    let answer = workers.run(move |deadline| {
        let explainer = Explainer::new().ladder(ladder).deadline(deadline);
        let failure = |error| words::failure(&error, &stored.position());
        let (game, found) = disguise(&stored, &explainer, seed).map_err(failure)?;
        let position = game.position();
        let solution = explainer.steps(&position).map_err(failure)?.solution().values().to_vec();
        let instance = |deduction| Instance {
            nudge: Nudge::towards(&deduction, &position),
            deduction: Shown(deduction, Fields::ALL),
        };
        let instances = found.into_iter().map(instance).collect();
        Ok(Json(Drill { game: Game::from(&game), solution, instances, seed }))
    });
    Ok(answer.await)
}

/// `stored` under a random transform that keeps its technique, and the deductions there.
fn disguise(
    stored: &sudoku::Game,
    explainer: &Explainer,
    seed: u64,
) -> Result<(sudoku::Game, Vec<Deduction>), Error> {
    let mut random = Random::new(seed, 0);
    for _ in 0..MOST_TRANSFORMS {
        let game = Transform::random(stored.layout(), &mut random).apply_to_game(stored);
        let found = explainer.all_hints(&game.position())?;
        if found.iter().any(shows_its_technique) {
            return Ok((game, found));
        }
    }
    Ok((stored.clone(), explainer.all_hints(&stored.position())?))
}

/// The search for a nested net gives a plain one where it comes on a shorter.
fn shows_its_technique(deduction: &Deduction) -> bool {
    deduction.strategy().name() != "nested_forcing_net"
        || deduction.argument().iter().any(|remark| remark.depth > 1)
}

fn read(technique: &str, line: &str) -> Option<sudoku::Game> {
    let is_diagonal = technique.ends_with("_diagonal");
    let variant = if is_diagonal { Variant::Diagonal } else { Variant::Classic };
    let layout = Layout::of(Shape::new(3, 3).ok()?, variant);
    let mut fields = line.split_whitespace().map(str::as_bytes);
    let cells = fields.next()?;
    let written_from = |one: u8| {
        let value =
            |symbol: &u8| if (one..one + 9).contains(symbol) { symbol - one + 1 } else { 0 };
        Grid::from_values(layout, &Vec::from_iter(cells.iter().map(value))).ok()
    };
    let givens = written_from(b'1')?;
    let (mut game, start) = (sudoku::Game::new(&givens), Position::new(&givens));
    // Marks lie under the entries too, so that erasing one leaves them complete.
    layout.cells().iter().for_each(|&cell| game.set_marks(cell, start.candidates(cell)));
    game.set_marks_complete(true);
    written_from(b'a')?.filled().for_each(|(cell, digit)| game.enter(cell, Some(digit)));
    for struck in fields {
        let &[row, column, digit] = struck else { return None };
        let cell = *layout.cells().get(usize::from((row - b'1') * 9 + column - b'1'))?;
        game.set_marks(cell, game.marks(cell) - Digit::new(digit - b'0')?.into());
    }
    Some(game)
}
