//! New puzzles.

use std::time::Duration;

use csp::Deadline;
use csp_puzzles::Random;
use csp_puzzles::sudoku::{self, Layout, Shape};
use csp_strategies::{Difficulty, Ladder};
use csp_templates::{Bank, Boards, MinutesRange, SeRange, Source, Stopped, Symmetry};
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use crate::game::{self, Game};
use crate::variants::Variants;
use crate::{Error, Kind, names};

/// The kind of puzzle to make.
#[derive(Clone, Default, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
#[serde(default, deny_unknown_fields)]
pub struct Request {
    /// The box size. The default is 3, which is 9x9.
    #[serde(rename = "size", deserialize_with = "game::square_boxes")]
    #[cfg_attr(feature = "openapi", param(value_type = Option<i64>, minimum = 2, maximum = 5))]
    pub shape: Option<Shape>,
    /// In place of a box size, the number of rows: 6 is 6x6.
    #[cfg_attr(feature = "openapi", param(minimum = 4, maximum = 25))]
    pub side: Option<usize>,
    /// `classic`, `diagonal`, `killer`, `jigsaw`, `windoku`, `anti-knight`, `thermo`, `arrow` or
    /// `kropki`, or two with a comma between them. The default is classic.
    #[serde(deserialize_with = "names::parsed")]
    #[cfg_attr(feature = "openapi", param(value_type = Option<String>))]
    pub variant: Option<Variants>,
    /// What a person needs.
    #[serde(deserialize_with = "names::optional")]
    #[cfg_attr(feature = "openapi", param(schema_with = names::schema::<Difficulty>))]
    pub difficulty: Option<Difficulty>,
    /// The whole part of the Sudoku Explainer rating.
    #[cfg_attr(feature = "openapi", param(minimum = 1, maximum = 9))]
    pub level: Option<u8>,
    /// In place of a level, the Sudoku Explainer rating: 7.2, or a range as 7.0-7.4.
    #[serde(deserialize_with = "names::parsed")]
    #[cfg_attr(feature = "openapi", param(value_type = Option<String>))]
    pub se: Option<SeRange>,
    /// The minutes that a practised player is predicted to take: 6, or a range as 5-8.
    #[serde(deserialize_with = "names::parsed")]
    #[cfg_attr(feature = "openapi", param(value_type = Option<String>))]
    pub minutes: Option<MinutesRange>,
    /// Strategies or groups, with commas between them, one of which the solution must need.
    #[serde(deserialize_with = "names::parsed")]
    #[cfg_attr(feature = "openapi", param(value_type = Option<String>))]
    pub needs: Option<Ladder>,
    /// The symmetry of the pattern of clues.
    #[serde(with = "names")]
    #[cfg_attr(feature = "openapi", param(schema_with = names::schema::<Symmetry>))]
    pub symmetry: Symmetry,
    /// No clue can be removed without a second solution appearing.
    pub minimal: bool,
    /// Exactly this many clues.
    pub clues: Option<usize>,
    /// Where the puzzles come from.
    #[serde(deserialize_with = "names::optional")]
    #[cfg_attr(feature = "openapi", param(schema_with = names::schema::<Source>))]
    pub source: Option<Source>,
    /// Templates to take in place of the built-in ones.
    #[serde(skip)]
    pub bank: Option<Bank>,
    /// The puzzle of this day, as YYYY-MM-DD.
    #[serde(deserialize_with = "names::parsed")]
    #[cfg_attr(feature = "openapi", param(value_type = Option<String>, format = Date))]
    pub daily: Option<Day>,
    /// The same seed gives the same puzzle, here and in `csp sudoku generate`.
    pub seed: Option<u64>,
}

/// A day of the calendar, which is parsed from YYYY-MM-DD alone.
#[derive(Clone, Copy)]
pub struct Day(pub Date);

/// A new puzzle with one solution.
#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = NewGame))]
pub struct Response {
    /// The puzzle.
    pub game: Game,
    /// What a person needs. It is less than was asked for where the size has no puzzle that hard.
    pub difficulty: &'static str,
    /// The seed, unless it is a daily puzzle.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
}

/// Makes one puzzle. [`Request::boards`] makes a stream of them.
pub fn generate(mut request: Request, deadline: &Deadline) -> Result<Response, Error> {
    let seed = request.settle_seed();
    match request.boards(1, None, deadline)?.next() {
        Some(Ok(board)) => Ok(Response {
            game: Game::from(&sudoku::Game::new(board.puzzle())),
            difficulty: board.difficulty().name(),
            seed,
        }),
        Some(Err(Stopped::OutOfTime)) | None => Err(Error::out_of_time()),
        Some(Err(reason)) => Err(Error::new(Kind::GaveUp, reason)),
    }
}

impl Request {
    /// Draws a seed if there is neither one nor a day, and gives the seed.
    pub fn settle_seed(&mut self) -> Option<u64> {
        if self.daily.is_none() {
            self.seed.get_or_insert_with(Random::fresh_seed);
        }
        self.seed
    }

    /// The shape that is asked for, either way.
    pub fn grid_shape(&self) -> Result<Shape, Error> {
        match (self.shape, self.side) {
            (Some(_), Some(_)) => Err(Error::invalid("give size or side, not both")),
            (None, Some(side)) => Shape::with_side(side).map_err(Error::invalid),
            (shape, None) => Ok(shape.unwrap_or(Shape::NINE)),
        }
    }

    /// A stream of `count` puzzles, no two of them equivalent. With a `time_limit`, the search for
    /// a rare kind goes on for as long as that allows.
    pub fn boards(
        mut self,
        count: usize,
        time_limit: Option<Duration>,
        deadline: &Deadline,
    ) -> Result<Boards, Error> {
        if self.daily.is_some() && (self.source.is_some() || self.bank.is_some()) {
            return Err(Error::invalid("a daily puzzle takes no source"));
        }
        let mut request = match (self.daily, self.settle_seed()) {
            (Some(_), Some(_)) => return Err(Error::invalid("a daily puzzle takes no seed")),
            (Some(Day(day)), None) => {
                csp_templates::Request::daily(day.year() as u16, day.month() as u8, day.day() as u8)
            }
            (None, seed) => csp_templates::Request::new().seed(seed.unwrap_or_default()),
        };
        let layout = Layout::of(self.grid_shape()?, self.variant.clone().unwrap_or_default().base);
        request = request.genres(self.variant.into_iter().flat_map(|variants| variants.genres));
        request = request.layout(layout).symmetry(self.symmetry).deadline(deadline);
        request = match (self.level.map(SeRange::level), self.se) {
            (Some(_), Some(_)) => return Err(Error::invalid("give level or se, not both")),
            (Some(None), _) => return Err(Error::invalid("the levels are 1 to 9")),
            (Some(Some(range)), _) | (_, Some(range)) => request.se(range),
            (None, None) => request,
        };
        if let Some(difficulty) = self.difficulty {
            request = request.difficulty(difficulty);
        }
        if let Some(range) = self.minutes {
            request = request.minutes(range);
        }
        if self.minimal {
            request = request.minimal();
        }
        if let Some(clues) = self.clues {
            request = request.clues(clues);
        }
        if let Some(needs) = self.needs {
            request = request.needs(needs);
        }
        if let Some(source) = self.source {
            request = request.source(source);
        }
        if let Some(bank) = self.bank {
            request = request.bank(bank);
        }
        if let Some(time) = time_limit {
            request = request.time_limit(time);
        }
        request.generate(count).map_err(|reason| Error::new(Kind::Impossible, reason))
    }
}

impl std::str::FromStr for Day {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        // The library would also take a time and a zone, and drop them.
        let pattern = text.chars().map(|c| if c.is_ascii_digit() { '0' } else { c });
        if !pattern.eq("0000-00-00".chars()) {
            return Err(Error::invalid("expected a date as YYYY-MM-DD, such as 2026-03-01"));
        }
        text.parse().map(Self).map_err(|_| Error::invalid("the calendar has no such day"))
    }
}
