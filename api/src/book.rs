//! A graded book, made and printed at once.

use std::collections::HashSet;
use std::time::Duration;

use csp::Deadline;
use csp_puzzles::Random;
use csp_puzzles::futoshiki::{Difficulty, Puzzle};
use csp_puzzles::sudoku::{Alphabet, Game, Grid, Position, Shape};
use csp_render::{Document, Entry, Label};
use csp_strategies::Rater;
use csp_templates::{Seen, Stopped};
use rayon::prelude::*;
use serde::Deserialize;

use crate::print::{Design, Format, MOST_CELLS, not_one_page};
use crate::{Error, futoshiki, generate, names};

/// A book to make.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Request {
    /// With none, there are twelve easy 9x9 sudoku, twelve medium and twelve hard.
    #[serde(default)]
    pub sections: Vec<Section>,
    /// The same seed gives the same book.
    pub seed: u64,
    /// How it is to look.
    #[serde(default)]
    pub design: Design,
    /// With this, the search for a rare kind of puzzle goes on for as long as it allows.
    #[serde(skip)]
    pub time_limit: Option<Duration>,
}

/// Puzzles of one kind, in order of difficulty. Neighbours with one name are printed as one section.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Section {
    /// Its heading.
    pub name: String,
    /// How many puzzles it has.
    pub count: usize,
    /// What they are.
    pub kind: Kind,
    /// Their label, in place of the design's.
    #[serde(default, deserialize_with = "names::parsed")]
    pub label: Option<Label>,
}

/// A kind of puzzle.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "lowercase")]
pub enum Kind {
    /// Sudoku. The seed is the book's.
    Sudoku(Box<generate::Request>),
    /// Futoshiki.
    Futoshiki {
        /// The side of the grid.
        size: usize,
        /// The reasoning that each needs.
        #[serde(default, deserialize_with = "names::optional")]
        difficulty: Option<Difficulty>,
    },
}

/// A finished book.
pub struct Response {
    /// Its pages.
    pub document: Document,
    /// How many puzzles it has.
    pub puzzles: usize,
    /// Where they are easier than was asked for.
    pub notes: Vec<String>,
}

impl Section {
    /// How many puzzles a section has by default.
    pub const USUAL_COUNT: usize = 12;

    fn usual() -> Vec<Self> {
        let section = |(name, difficulty): (&str, _)| {
            let request = generate::Request { difficulty: Some(difficulty), ..Default::default() };
            let kind = Kind::Sudoku(Box::new(request));
            Self { name: name.into(), count: Self::USUAL_COUNT, kind, label: None }
        };
        ["Easy", "Medium", "Hard"]
            .into_iter()
            .zip(csp_strategies::Difficulty::ALL)
            .map(section)
            .collect()
    }

    fn place(&self) -> String {
        format!("section {:?}", self.name)
    }

    /// Fails if its label cannot be printed, or its options ask for what cannot be.
    fn check(&self, design: &Design, deadline: &Deadline) -> Result<(), Error> {
        if let Some(label) = self.label.as_ref().or(design.label.as_ref()) {
            design
                .book()
                .check_label(label)
                .map_err(|error| Error::invalid(error).at(self.place()))?;
        }
        if let Kind::Sudoku(request) = &self.kind {
            drop(
                request
                    .clone()
                    .boards(self.count, None, deadline)
                    .map_err(|error| error.at(self.place()))?,
            );
        }
        Ok(())
    }

    fn cells(&self) -> usize {
        let side = match &self.kind {
            Kind::Sudoku(request) => request.grid_shape().map_or(0, Shape::side),
            Kind::Futoshiki { size, .. } => *size,
        };
        self.count.saturating_mul(side.saturating_mul(side))
    }
}

/// Makes a book in which no two puzzles are the same. `found` is called for each.
pub fn book(request: Request, deadline: &Deadline, found: &dyn Fn()) -> Result<Response, Error> {
    let Request { sections, seed, design, time_limit } = request;
    let sections = if sections.is_empty() { Section::usual() } else { sections };
    if sections.iter().map(Section::cells).fold(0, usize::saturating_add) > MOST_CELLS {
        return Err(Error::invalid(format_args!("a book holds at most {MOST_CELLS} cells")));
    } else if design.format == Format::Png {
        return Err(not_one_page());
    }
    // Making the puzzles can take long, so a word that cannot be printed is found first.
    design.book().check(sections.iter().map(|it| &*it.name)).map_err(Error::invalid)?;
    sections.iter().try_for_each(|section| section.check(&design, deadline))?;

    let deadline = &deadline.within(time_limit);
    let (sudoku, futoshiki) = (Seen::new(), HashSet::new());
    let mut maker = Maker { sudoku, futoshiki, note: None, time_limit, deadline, found };
    let (mut printed, mut notes) = (Vec::<csp_render::Section>::new(), Vec::new());
    for (index, section) in (0..).zip(sections) {
        let seed = Random::new(seed, index).below(u32::MAX as usize) as u64;
        let place = section.place();
        let entries = maker.entries(&section, seed, &design).map_err(|error| error.at(&place))?;
        notes.extend(maker.note.take().map(|note| format!("{place}: {note}")));
        match printed.last_mut() {
            Some(last) if last.name == section.name => last.entries.extend(entries),
            _ => printed.push(csp_render::Section { name: section.name, entries }),
        }
    }
    let document = design.book().typeset_sections(&printed).map_err(Error::invalid)?;
    Ok(Response { document, puzzles: printed.iter().map(|it| it.entries.len()).sum(), notes })
}

struct Maker<'a> {
    /// The puzzles so far.
    sudoku: Seen,
    futoshiki: HashSet<Puzzle>,
    /// What there is to say of the last section.
    note: Option<String>,
    time_limit: Option<Duration>,
    deadline: &'a Deadline,
    found: &'a dyn Fn(),
}

impl Maker<'_> {
    fn entries(
        &mut self,
        section: &Section,
        seed: u64,
        design: &Design,
    ) -> Result<Vec<Entry>, Error> {
        let (count, deadline) = (section.count, self.deadline);
        let design =
            Design { label: section.label.clone().or(design.label.clone()), ..design.clone() };
        match section.kind {
            Kind::Sudoku(ref request) => {
                let request = generate::Request { seed: Some(seed), ..*request.clone() };
                let rater = Rater::new().deadline(deadline);
                let timed = |puzzle: Grid| {
                    let entry = design.entry(&Game::new(&puzzle), Alphabet::default(), deadline)?;
                    let minutes = rater.minutes(&Position::new(&puzzle));
                    Ok((minutes.map_err(|_| Error::out_of_time())?, entry))
                };
                let puzzles = self.sudoku(&request, count)?.into_par_iter();
                puzzles.map(timed).collect::<Result<_, _>>().map(in_order)
            }
            Kind::Futoshiki { size, difficulty } => {
                let request = futoshiki::generate::Request { size, difficulty, seed, count: 0 };
                let puzzles = in_order(self.futoshiki(request, count)?).into_par_iter();
                puzzles.map(|puzzle| design.futoshiki_entry(puzzle, deadline)).collect()
            }
        }
    }

    /// `count` new puzzles. Where some are in the book already, a longer run makes up for them.
    fn sudoku(&mut self, request: &generate::Request, count: usize) -> Result<Vec<Grid>, Error> {
        let (mut puzzles, mut asked) = (Vec::new(), 0);
        while puzzles.len() < count {
            asked += count - puzzles.len();
            let mut boards = request.clone().boards(asked, self.time_limit, self.deadline)?;
            self.note =
                boards.substitute().map(|given| format!("the hardest of this size are {given}"));
            while puzzles.len() < count
                && let Some(board) = boards.next()
            {
                let board = board.map_err(|reason| match reason {
                    Stopped::OutOfTime => Error::out_of_time(),
                    _ => Error::new(crate::Kind::GaveUp, reason),
                })?;
                if self.sudoku.insert(board.puzzle()) {
                    puzzles.push(board.puzzle().clone());
                    (self.found)();
                }
            }
        }
        Ok(puzzles)
    }

    /// The same for futoshiki, each with its difficulty.
    fn futoshiki(
        &mut self,
        mut request: futoshiki::generate::Request,
        count: usize,
    ) -> Result<Vec<(Difficulty, Puzzle)>, Error> {
        let mut puzzles = Vec::new();
        while puzzles.len() < count {
            request.count += (count - puzzles.len()) as u64;
            request.stream(self.deadline, |made, _| {
                if self.futoshiki.insert(made.puzzle.clone()) {
                    puzzles.push((made.difficulty, made.puzzle.clone()));
                    (self.found)();
                }
            })?;
        }
        let missed = request.difficulty.filter(|&asked| puzzles.iter().any(|it| it.0 != asked));
        self.note = missed.map(|asked| format!("too few {asked} puzzles were found"));
        Ok(puzzles)
    }
}

fn in_order<K: Ord + Copy, T>(mut graded: Vec<(K, T)>) -> Vec<T> {
    graded.sort_by_key(|&(grade, _)| grade);
    graded.into_iter().map(|(_, item)| item).collect()
}
