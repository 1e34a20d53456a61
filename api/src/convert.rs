//! Games as files. One that the format cannot hold whole is refused, unless a loss is allowed.

use std::time::Duration;

use csp::Deadline;
use csp_puzzles::sudoku::{Game, Loss, Notation, Puzzle, Solver, Status, WriteError, Writer};
use serde::Deserialize;

use crate::names::{self, Named};
use crate::{Error, Kind, game};

/// How long a stated solution is given to prove the only one.
const PROOF_TIME: Duration = Duration::from_secs(10);

/// A game to write.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Request {
    /// The game.
    pub game: game::Game,
    /// How to write it.
    pub options: Options,
}

/// How to write games.
#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
#[serde(deny_unknown_fields)]
pub struct Options {
    /// A format of `csp sudoku convert`, such as `saved-json`, `bin`, `zst`, `line` or `link`.
    #[serde(with = "names")]
    #[cfg_attr(feature = "openapi", param(value_type = String, example = "saved-json"))]
    pub format: Notation,
    /// Leave out what the format cannot hold.
    #[serde(default)]
    pub lossy: bool,
}

/// A file.
#[derive(serde::Serialize)]
pub struct File {
    /// Its media type.
    pub media_type: &'static str,
    /// What it holds.
    pub bytes: Vec<u8>,
}

/// Writes one game. A [`Converter`] writes a stream of puzzles.
pub fn convert(Request { game, options }: Request, deadline: &Deadline) -> Result<File, Error> {
    Error::unless_in_time(deadline)?;
    let (mut converter, mut bytes) = (Converter::new(options), Vec::new());
    converter.add(&game.puzzle()?, &mut bytes)?;
    converter.finish(&mut bytes);
    let media_type =
        if options.is_binary() { "application/octet-stream" } else { "text/plain; charset=utf-8" };
    Ok(File { media_type, bytes })
}

impl Options {
    /// Whether the format is not text.
    pub fn is_binary(&self) -> bool {
        matches!(self.format, Notation::SavedBinary | Notation::SavedZstd)
    }

    /// The parts of `puzzle` that are left out only if a loss is allowed.
    fn losses(&self, puzzle: &Puzzle, game: &Game) -> Vec<String> {
        let losses = self.format.losses(game, puzzle.alphabet);
        let mut lost = Vec::from_iter(losses.iter().map(Loss::to_string));
        if self.format.holds_description() {
            return lost;
        }
        lost.extend(puzzle.drawings().map(|_| "the drawings, which may stand for rules".into()));
        // A solver need not be waited for once the puzzle is refused.
        if (lost.is_empty() || self.lossy) && !solution_follows(puzzle) {
            lost.push("the stated solution, which the clues do not settle".into());
        }
        lost
    }

    fn allow(&self, lost: &[String]) -> Result<(), Error> {
        if self.lossy || lost.is_empty() {
            return Ok(());
        }
        Err(Error::new(Kind::Lossy, format_args!("this format cannot hold {}", lost.join(", or "))))
    }
}

fn unwritable(error: WriteError) -> Error {
    let is_full = matches!(error, WriteError::Full);
    Error::new(if is_full { Kind::TooLarge } else { Kind::Invalid }, error)
}

/// Writes puzzles one after another.
pub struct Converter {
    options: Options,
    writer: Writer,
    /// What has been said to be left out.
    noted: Vec<String>,
}

impl Converter {
    /// A converter that has written nothing.
    pub fn new(options: Options) -> Self {
        Self { options, writer: Writer::new(options.format), noted: Vec::new() }
    }

    /// Adds `puzzle` to `out`, and names what is left out for the first time.
    pub fn add(&mut self, puzzle: &Puzzle, out: &mut Vec<u8>) -> Result<&[String], Error> {
        let (game, format) = (puzzle.game(), self.options.format);
        let mut lost = self.options.losses(puzzle, &game);
        self.options.allow(&lost)?;
        self.writer.write_from(&game, puzzle, out).map_err(unwritable)?;
        // A rating is no part of the game, so it is no reason to refuse one.
        if !format.holds_stated() && puzzle.stated_rating().is_some() && !puzzle.is_rating_own() {
            lost.push("the stated rating, which .json keeps".into());
        }
        if let Some(description) = puzzle.description().filter(|_| !format.holds_description()) {
            let parts = [
                (description.has_words(), "the title, author and ruleset, which .json keeps"),
                (description.has_effects(), "the fog and messages, which .json keeps"),
            ];
            lost.extend(parts.iter().filter(|part| part.0).map(|part| part.1.to_owned()));
        }
        lost.retain(|part| !self.noted.contains(part));
        let known = self.noted.len();
        self.noted.extend(lost);
        Ok(&self.noted[known..])
    }

    /// Where each record has a line, gives one to a record that is not written.
    pub fn keep_place(&self, cause: &str, out: &mut Vec<u8>) {
        use Notation::*;
        match self.options.format {
            Line | LineWithRules | Boxed | Sdm | Hodoku | Solo | Link | FPuzzlesLink
            | SudokuPad => out.extend(b"invalid\n"),
            Json | FPuzzles => {
                let record =
                    serde_json::json!({"puzzle": null, "status": "invalid", "error": cause});
                crate::text::line(out, record);
            }
            _ => {}
        }
    }

    /// Adds what ends the file to `out`.
    pub fn finish(&mut self, out: &mut Vec<u8>) {
        std::mem::replace(&mut self.writer, Writer::new(self.options.format)).finish(out);
    }
}

/// Whether solving would give back any solution that `puzzle` states.
fn solution_follows(puzzle: &Puzzle) -> bool {
    puzzle.stated_solution().is_none_or(|solution| {
        solution.solves(&puzzle.grid)
            && Solver::new().time_limit(PROOF_TIME).solve(&puzzle.grid).status() == Status::Unique
    })
}

/// The format that the ending of a file's `name` promises.
pub fn format_of(name: &str) -> Option<Notation> {
    let by_ending = |name: &str| match &*name.rsplit_once('.')?.1.to_lowercase() {
        "txt" => Some(Notation::Line),
        "json" => Some(Notation::SavedJson),
        "jsonl" | "ndjson" => Some(Notation::Json),
        "xml" => Some(Notation::OpenSudoku),
        other => Notation::named(other).ok(),
    };
    // A name such as `all.txt.zst` promises packed lines, and not a saved game.
    let holds_text =
        by_ending(name.rsplit_once('.')?.0).is_some_and(|it| it != Notation::SavedBinary);
    by_ending(name).filter(|&format| format != Notation::SavedZstd || !holds_text)
}
