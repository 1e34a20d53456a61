//! A puzzle or a game in disguise.

use csp::Deadline;
use csp_puzzles::Random;
use csp_puzzles::sudoku::{self, Grid};
use csp_templates::{Move, Symmetry, Transform};
use serde::{Deserialize, Serialize};

use crate::game::{self, Game, Line};
use crate::text::grids;
use crate::{Error, names};

/// A game to transform.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Request {
    /// The game.
    pub game: Game,
    /// Which transform to use.
    pub options: Options,
}

/// Named moves, or else a random transform.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// Make these moves in order.
    pub apply: Vec<NamedMove>,
    /// In place of moves, the seed of a random transform.
    pub seed: Option<u64>,
    /// Keep this symmetry of the pattern of clues.
    #[serde(with = "names")]
    pub symmetry: Symmetry,
}

/// A move, which is parsed from a name such as `rotate` or `rows:1-2`.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub struct NamedMove(Move);

/// A game after a transform.
#[derive(Serialize)]
pub struct Response {
    /// Its clues.
    pub transformed: Line,
    /// The whole game, if it has entries or marks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position: Option<String>,
    /// The seed, if the transform was random.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
}

/// Transforms a game.
pub fn transform(
    Request { game, options }: Request,
    deadline: &Deadline,
) -> Result<Response, Error> {
    Error::unless_in_time(deadline)?;
    let game = game.checked()?;
    options.apply(game.givens(), Some(&game), sudoku::Alphabet::default(), 0)
}

impl Options {
    /// Transforms `grid` and any `game` on it, as the copy at `index` of a batch.
    pub fn apply(
        &self,
        grid: &Grid,
        game: Option<&sudoku::Game>,
        alphabet: sudoku::Alphabet,
        index: u64,
    ) -> Result<Response, Error> {
        game::must_be_plain(grid, "a transform")?;
        let transform = self.transform(grid, index)?;
        let position = game.filter(|game| !game.is_bare()).map(|game| {
            if game.is_draft() {
                return Err("the clues of this game are still being typed");
            }
            let line = grids::library_line(&transform.apply_to_game(game), alphabet);
            line.ok_or("HoDoKu's one-line format cannot hold a game of this size")
        });
        let position = position.transpose().map_err(Error::invalid)?;
        let transformed = Line { grid: transform.apply(grid), alphabet };
        Ok(Response { transformed, position, seed: self.seed })
    }

    fn transform(&self, grid: &Grid, index: u64) -> Result<Transform, Error> {
        let (layout, symmetry) = (grid.layout(), self.symmetry);
        match self.seed {
            None => {
                let moves = Vec::from_iter(self.apply.iter().map(|named| named.0));
                Transform::of(layout, &moves).map_err(Error::invalid)
            }
            Some(_) if !self.apply.is_empty() => {
                Err(Error::invalid("give moves or a seed, not both"))
            }
            Some(seed) if symmetry == Symmetry::None || symmetry.holds(grid) => {
                Ok(Transform::random_keeping(layout, symmetry, &mut Random::new(seed, index)))
            }
            Some(_) => Err(Error::invalid("the clues do not have the symmetry that is to be kept")),
        }
    }
}

impl TryFrom<String> for NamedMove {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        named_move(&text).map(Self)
    }
}

fn named_move(text: &str) -> Result<Move, String> {
    let text = text.trim().to_ascii_lowercase();
    let (name, numbers) = text.split_once(':').unwrap_or((&text, ""));
    let swap = |make: fn(usize, usize) -> Move| {
        let number = |text: &str| text.parse().ok().filter(|&number: &usize| number > 0);
        let pair = numbers.split_once('-').and_then(|(a, b)| number(a).zip(number(b)));
        let (a, b) = pair.ok_or(format!("expected two numbers from 1, as in {name}:1-2"))?;
        Ok(make(a, b))
    };
    let plain = |step| match text.contains(':') {
        true => Err(format!("{name} takes no numbers")),
        false => Ok(step),
    };
    match name {
        "transpose" => plain(Move::Transpose),
        "anti-transpose" => plain(Move::AntiTranspose),
        "rotate" => plain(Move::Rotate),
        "half-turn" => plain(Move::HalfTurn),
        "rotate-back" => plain(Move::RotateBack),
        "mirror" => plain(Move::Mirror),
        "flip" => plain(Move::Flip),
        "rows" => swap(|a, b| Move::SwapRows(a - 1, b - 1)),
        "columns" => swap(|a, b| Move::SwapColumns(a - 1, b - 1)),
        "bands" => swap(|a, b| Move::SwapBands(a - 1, b - 1)),
        "stacks" => swap(|a, b| Move::SwapStacks(a - 1, b - 1)),
        "digits" => swap(Move::SwapDigits),
        _ => Err("expected a move such as rotate or rows:1-2".into()),
    }
}
