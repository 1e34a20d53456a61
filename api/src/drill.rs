//! Positions in which to practise a technique. `examples/drills` finds them.

use csp::Deadline;
use csp_puzzles::Random;
use csp_puzzles::sudoku::{self, Alphabet, Digit, Grid, Layout, Position, Shape, Variant};
use csp_strategies::json::Fields;
use csp_strategies::{Deduction, Error as Obstacle, Explainer, Ladder};
use csp_templates::Transform;
use serde::{Deserialize, Serialize};

use crate::game::{Game, Play};
use crate::hint::{Amount, Nudge};
use crate::{Error, deduction, why};

/// A line has a technique's name; the cells, with `a` to `i` for entries; and then the row, column
/// and digit of each struck candidate.
const POSITIONS: &str = include_str!("drills.txt");

/// A transform can change a technique, as from rows to columns, so several are tried.
const MOST_TRANSFORMS: usize = 16;

/// The technique to practise.
#[derive(Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
#[serde(deny_unknown_fields)]
pub struct Request {
    /// The name of a strategy that is tried by default.
    pub technique: String,
    /// The same seed gives the same drill, and the next seed one from another puzzle.
    pub seed: Option<u64>,
}

/// A position in which a technique applies, with every use of it there.
#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = Drill))]
pub struct Response {
    game: Game,
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<u32>))]
    solution: Vec<u8>,
    /// Each use of the technique in this position, the plainest first.
    instances: Vec<Instance>,
    seed: u64,
}

#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
struct Instance {
    deduction: deduction::Deduction,
    nudge: Nudge,
}

/// Picks a drill.
pub fn drill(request: Request, deadline: &Deadline) -> Result<Response, Error> {
    let lines = POSITIONS.lines().filter_map(|line| line.split_once(' '));
    let lines: Vec<_> = lines.filter(|(name, _)| *name == request.technique).collect();
    if lines.is_empty() {
        return Err(Error::invalid("the technique must be a strategy that is tried by default"));
    }
    let seed = request.seed.unwrap_or_else(Random::fresh_seed);
    let (name, line) = lines[(seed % lines.len() as u64) as usize];
    let stored = read(name, line).expect("the stored positions are well formed");
    let ladder = Ladder::default().into_iter().filter(|each| each.name() == name).collect();
    let (explainer, alphabet) =
        (Explainer::new().ladder(ladder).deadline(deadline), Alphabet::default());
    let blocked = |it| why::blocked(it, &Play { position: stored.position(), alphabet }, deadline);
    let (game, found) = disguise(&stored, &explainer, seed).map_err(blocked)?;
    let solution = explainer.steps(&game.position()).map_err(blocked)?.solution().values().to_vec();
    let instance = |step| Instance {
        nudge: Nudge::new(&step, Amount::Where, alphabet, Shape::NINE),
        deduction: deduction::Deduction { step, fields: Fields::ALL },
    };
    let instances = found.into_iter().map(instance).collect();
    Ok(Response { game: Game::from(&game), solution, instances, seed })
}

/// `stored` under a random transform that keeps its technique, and the deductions there.
fn disguise(
    stored: &sudoku::Game,
    explainer: &Explainer,
    seed: u64,
) -> Result<(sudoku::Game, Vec<Deduction>), Obstacle> {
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
