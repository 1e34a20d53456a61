//! Games on paper.

use csp::Deadline;
use csp_puzzles::futoshiki;
use csp_puzzles::sudoku::{self, Alphabet, Solver};
use csp_render::{Book, Document, Entry, Label, Length, Paper, PerPage, Sudoku, Typeface, Unfit};
use csp_strategies::Strategy;
use serde::Deserialize;

use crate::convert::File;
use crate::game::Game;
use crate::words::counted;
use crate::{Error, Kind, explain, names, why};

/// A book is laid out in memory.
pub const MOST_CELLS: usize = 2_000_000;

/// Games to print.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Request {
    /// At least one.
    pub games: Vec<Game>,
    /// How they are to look.
    #[serde(default)]
    pub design: Design,
}

/// A kind of file.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Format {
    /// A book.
    #[default]
    Pdf,
    /// A book, or the board alone if there is one game and no title.
    Svg,
    /// The board of one game.
    Png,
}

names::names! { Format:
    Format::Pdf, "pdf", "A book";
    Format::Svg, "svg", "A book, or the board alone if there is one game and no title";
    Format::Png, "png", "The board of one game";
}

/// How games are to look.
#[derive(Clone, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
#[serde(default, deny_unknown_fields)]
pub struct Design {
    /// The kind of file.
    #[serde(with = "names")]
    #[cfg_attr(feature = "openapi", param(schema_with = names::schema::<Format>))]
    pub format: Format,
    /// `a4`, which is the default, `a5`, `letter`, or a trim size such as `6x9in`.
    #[serde(deserialize_with = "names::parsed")]
    #[cfg_attr(feature = "openapi", param(value_type = Option<String>))]
    pub paper: Option<Paper>,
    /// The blank border of each page, such as `15mm`.
    #[serde(deserialize_with = "names::parsed")]
    #[cfg_attr(feature = "openapi", param(value_type = Option<String>))]
    pub margin: Option<Length>,
    /// What is added to the margin at the binding.
    #[serde(deserialize_with = "names::parsed")]
    #[cfg_attr(feature = "openapi", param(value_type = Option<String>))]
    pub gutter: Option<Length>,
    /// Puzzles to a page.
    #[serde(deserialize_with = "names::optional")]
    #[cfg_attr(feature = "openapi", param(schema_with = names::schema::<PerPage>))]
    pub per_page: Option<PerPage>,
    /// Heads every page.
    pub title: Option<String>,
    /// Start with a page that has only the title.
    pub title_page: bool,
    /// State the rules of each kind of puzzle, before the first.
    pub rules: bool,
    /// List the parts of the book, with their pages.
    #[serde(skip)]
    pub contents: bool,
    /// The number of the first puzzle. The default is 1.
    pub first_number: Option<u32>,
    /// What stands above each puzzle. `{difficulty}`, `{minutes}`, `{se}`, `{level}` and `{clues}`
    /// are filled in.
    #[serde(deserialize_with = "names::parsed")]
    #[cfg_attr(feature = "openapi", param(value_type = Option<String>))]
    pub label: Option<Label>,
    /// Fonts for the title, the names of sections and the labels.
    #[serde(skip)]
    pub fonts: Vec<Typeface>,
    /// Show the game's pencil marks, or every candidate if it has none.
    pub candidates: bool,
    /// Whether the answers follow, as they do by default.
    pub answers: Option<bool>,
    /// Print a puzzle that lacks exactly one solution too. Its label says so, and it has no answer.
    pub improper: bool,
}

/// Prints games.
pub fn print(Request { games, design }: Request, deadline: &Deadline) -> Result<File, Error> {
    if games.is_empty() {
        return Err(Error::invalid("there is no game to print"));
    }
    let entry = |(number, game): (usize, &Game)| {
        let entry = game.checked().and_then(|it| design.entry(&it, Alphabet::default(), deadline));
        entry.map_err(|error| error.at(format_args!("puzzle {number}")))
    };
    let entries: Vec<Entry> = (1..).zip(&games).map(entry).collect::<Result<_, _>>()?;
    let has_words = design.title.is_some() || design.label.is_some() || design.rules;
    design.format.file(&design.typeset(&entries, has_words || design.first_number.is_some())?)
}

impl Design {
    /// `game` as it goes in a book.
    pub fn entry(
        &self,
        game: &sudoku::Game,
        alphabet: Alphabet,
        deadline: &Deadline,
    ) -> Result<Entry, Error> {
        let board = Sudoku::of_game(game).alphabet(alphabet);
        let board = if self.candidates { board.candidates() } else { board };
        if self.improper {
            return self.labelled(Entry::any_sudoku(board, deadline), deadline);
        }
        let entry = Entry::sudoku(board, deadline).map_err(|unfit| {
            let answer = Solver::new().deadline(deadline).solve(game.givens());
            why::improper(game.givens(), alphabet, &answer).unwrap_or_else(|| unfit.into())
        })?;
        self.labelled(entry, deadline)
    }

    /// `puzzle` as it goes in a book.
    pub fn futoshiki_entry(
        &self,
        puzzle: futoshiki::Puzzle,
        deadline: &Deadline,
    ) -> Result<Entry, Error> {
        self.labelled(Entry::futoshiki(puzzle, deadline)?, deadline)
    }

    fn labelled(&self, entry: Entry, deadline: &Deadline) -> Result<Entry, Error> {
        let Some(label) = &self.label else { return Ok(entry) };
        Ok(entry.labelled(label, deadline)?)
    }

    /// A book of `entries`. A lone one in SVG or PNG is a bare board, unless it `must_be_book`.
    pub fn typeset(&self, entries: &[Entry], must_be_book: bool) -> Result<Document, Error> {
        match (entries, self.format, must_be_book) {
            ([entry], Format::Svg | Format::Png, false) => Ok(entry.document()),
            (_, Format::Png, _) => Err(not_one_page()),
            _ => self.book().typeset(entries).map_err(Error::invalid),
        }
    }

    pub(crate) fn book(&self) -> Book {
        let mut book = self.fonts.iter().cloned().fold(Book::new(), Book::typeface);
        if let Some(number) = self.first_number {
            book = book.first_number(number);
        }
        if let Some(title) = &self.title {
            book = book.title(title);
        }
        if let Some(paper) = self.paper {
            book = book.paper(paper);
        }
        if let Some(margin) = self.margin {
            book = book.margin(margin);
        }
        if let Some(gutter) = self.gutter {
            book = book.gutter(gutter);
        }
        if let Some(per_page) = self.per_page {
            book = book.per_page(per_page);
        }
        book = if self.title_page { book.title_page() } else { book };
        book = if self.contents { book.contents() } else { book };
        book = if self.rules { book.rules() } else { book };
        if self.answers == Some(false) { book.without_answers() } else { book }
    }
}

pub(crate) fn not_one_page() -> Error {
    Error::invalid("a PNG is one board or diagram, so write a book as PDF or SVG")
}

impl Format {
    /// `document` in this format.
    pub fn file(self, document: &Document) -> Result<File, Error> {
        Ok(match self {
            Self::Pdf => File { media_type: "application/pdf", bytes: document.pdf() },
            Self::Svg => File { media_type: "image/svg+xml", bytes: document.svg().into() },
            Self::Png => {
                File { media_type: "image/png", bytes: document.png().ok_or_else(not_one_page)? }
            }
        })
    }
}

/// A diagram of the last step that `request` allows, and that step's strategy.
pub fn diagram(
    request: explain::Request,
    deadline: &Deadline,
) -> Result<(Document, Strategy), Error> {
    let (wanted, alphabet) = (request.max_steps, request.game.alphabet);
    let response = explain::explain(request, deadline)?;
    if let explain::Response::Unknown(_) = response {
        return Err(Error::out_of_time());
    }
    let (_, walk) = response.walk()?;
    let (last, earlier) = (walk.steps.split_last())
        .ok_or_else(|| Error::new(Kind::Impossible, "there is no step to draw"))?;
    let count = walk.steps.len() as u64;
    if wanted > Some(count) {
        let steps = counted(count, "step");
        return Err(Error::invalid(format_args!("its explanation has only {steps}")));
    }
    let mut position = walk.start.clone();
    for step in earlier {
        explain::apply(step, &mut position);
    }
    Ok((Sudoku::new(position).alphabet(alphabet).diagram(last), last.strategy().clone()))
}

impl From<Unfit> for Error {
    fn from(unfit: Unfit) -> Self {
        let kind = match unfit {
            Unfit::OutOfTime => return Self::out_of_time(),
            Unfit::SeveralSolutions(_) => Kind::Multiple,
            _ => Kind::Unsolvable,
        };
        Self::new(kind, unfit)
    }
}
