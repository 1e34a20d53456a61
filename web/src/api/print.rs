//! Games on paper.

use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::response::Response;
use csp::Deadline;
use csp_puzzles::sudoku;
use csp_render::{Book, Document, Entry, Sudoku, Unfit};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

use super::Refusals;
use super::game::Game;
use crate::extract::{Body, Query};
use crate::failure::Failure;
use crate::workers::Shared;

const MAX_GAMES: usize = 100;

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct Design {
    #[serde(default)]
    #[param(inline)]
    format: Format,
    #[serde(default)]
    #[param(inline)]
    paper: Paper,
    /// Heads every page.
    title: Option<String>,
    /// Show the game's pencil marks, or every candidate if it has none.
    #[serde(default)]
    candidates: bool,
    /// Whether the answers follow, as they do by default.
    answers: Option<bool>,
    /// Print a puzzle that lacks exactly one solution too. Its label says so, and it has no answer.
    #[serde(default)]
    improper: bool,
}

/// An SVG of one game with no title is the board alone. Anything else is a book.
#[derive(Clone, Copy, Default, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum Format {
    #[default]
    Pdf,
    Svg,
}

#[derive(Clone, Copy, Default, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum Paper {
    #[default]
    A4,
    Letter,
}

/// From 1 to 100 games, as PDF or SVG.
#[utoipa::path(
    post,
    path = "/game/print",
    params(Design),
    request_body = Vec<Game>,
    responses(
        (status = OK, description = "The file.", content(("application/pdf"), ("image/svg+xml"))),
        (status = 422, description = "A puzzle has no solution, or several, and `improper` is not set.", body = Failure),
        Refusals,
    ),
)]
pub async fn print(
    State(workers): Shared,
    Query(design): Query<Design>,
    Body(games): Body<Vec<Game>>,
) -> Result<Response, Failure> {
    if !(1..=MAX_GAMES).contains(&games.len()) {
        return Err(Failure::invalid(format_args!("from 1 to {MAX_GAMES} games can be printed")));
    }
    let answer = workers.run(move |deadline| {
        let entry = |(number, game): (usize, &Game)| {
            let entry = game.checked().and_then(|game| design.entry(&game, deadline));
            entry.map_err(|failure| failure.at(format_args!("puzzle {number}")))
        };
        let entries: Vec<Entry> = (1..).zip(&games).map(entry).collect::<Result<_, _>>()?;
        let document = design.typeset(&entries)?;
        Ok(match design.format {
            Format::Pdf => ([(CONTENT_TYPE, "application/pdf")], document.pdf()),
            Format::Svg => ([(CONTENT_TYPE, "image/svg+xml")], document.svg().into()),
        })
    });
    Ok(answer.await)
}

impl Design {
    fn entry(&self, game: &sudoku::Game, deadline: &Deadline) -> Result<Entry, Failure> {
        let board = Sudoku::of_game(game);
        let board = if self.candidates { board.candidates() } else { board };
        if self.improper {
            return Ok(Entry::any_sudoku(board, deadline));
        }
        Entry::sudoku(board, deadline).map_err(|unfit| match unfit {
            Unfit::OutOfTime => Failure::out_of_time(),
            _ => Failure::unfit(unfit),
        })
    }

    fn typeset(&self, entries: &[Entry]) -> Result<Document, Failure> {
        if let ([entry], Format::Svg, None) = (entries, self.format, &self.title) {
            return Ok(entry.document());
        }
        let book = Book::new().paper(match self.paper {
            Paper::A4 => csp_render::Paper::A4,
            Paper::Letter => csp_render::Paper::LETTER,
        });
        let book = self.title.iter().fold(book, Book::title);
        let book = if self.answers == Some(false) { book.without_answers() } else { book };
        book.typeset(entries).map_err(Failure::invalid)
    }
}
