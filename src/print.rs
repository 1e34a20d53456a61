//! What the `print` commands share: the design of a book, and writing it whole or not at all.

use std::fmt::Display;
use std::io;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use clap::{Args, ValueEnum};
use csp_render::{Book, Document, Entry, Length, Paper, PerPage, Unfit};

use crate::engine;
use crate::input::{Input, Source};
use crate::output::{self, Exit};
use crate::save::Destination;

/// A book is laid out in memory.
const MOST_CELLS: usize = 2_000_000;

#[derive(Args)]
pub struct PrinterArgs {
    /// The file to write, which ends in .pdf or .svg
    #[arg(long, value_name = "FILE")]
    out: PathBuf,

    /// Give up on a puzzle after this long
    #[arg(long, value_name = "SECONDS", value_parser = engine::seconds)]
    pub timeout: Option<Duration>,

    #[command(flatten)]
    book: BookArgs,
}

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Book options")]
struct BookArgs {
    /// The title, which heads every page
    #[arg(long, allow_hyphen_values = true)]
    title: Option<String>,

    /// Start with a page that has only the title
    #[arg(long, requires = "title")]
    title_page: bool,

    /// Puzzles to a page; 1 gives large print [default: 4, or fewer for large grids]
    #[arg(long, value_name = "N")]
    per_page: Option<Count>,

    /// a4, a5, letter, or a trim size such as 6x9in or 170x240mm [default: a4]
    #[arg(long, value_name = "SIZE")]
    paper: Option<Paper>,

    /// The blank border of each page [default: 15mm]
    #[arg(long, value_name = "LENGTH")]
    margin: Option<Length>,

    /// What is added to the margin at the binding [default: 5mm]
    #[arg(long, value_name = "LENGTH")]
    gutter: Option<Length>,

    /// Leave out the answers at the back
    #[arg(long)]
    no_answers: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Count {
    #[value(name = "1")]
    One,
    #[value(name = "2")]
    Two,
    #[value(name = "4")]
    Four,
    #[value(name = "6")]
    Six,
}

impl BookArgs {
    fn book(&self) -> Book {
        let mut book = self.title.iter().fold(Book::new(), Book::title);
        book = self.paper.into_iter().fold(book, Book::paper);
        book = self.margin.into_iter().fold(book, Book::margin);
        book = self.gutter.into_iter().fold(book, Book::gutter);
        book = match self.per_page {
            Some(Count::One) => book.per_page(PerPage::One),
            Some(Count::Two) => book.per_page(PerPage::Two),
            Some(Count::Four) => book.per_page(PerPage::Four),
            Some(Count::Six) => book.per_page(PerPage::Six),
            None => book,
        };
        book = if self.title_page { book.title_page() } else { book };
        if self.no_answers { book.without_answers() } else { book }
    }
}

/// A puzzle that was read, with its number of cells, or else why it could not be; and its line.
pub type Reading<T> = (Result<(T, usize), String>, u64);

/// A run that has checked its output, and has written nothing yet.
pub struct Printer<'a> {
    args: &'a PrinterArgs,
    destination: Destination,
    is_svg: bool,
    exit: Exit,
}

impl PrinterArgs {
    pub fn has_book_options(&self) -> bool {
        self.book != BookArgs::default()
    }

    pub fn printer(&self, inputs: &[Input]) -> anyhow::Result<Printer<'_>> {
        let ending = self.out.extension().map(|ending| ending.to_string_lossy().to_lowercase());
        let is_svg = match ending.as_deref() {
            Some("svg") => true,
            Some("pdf") => false,
            _ => bail!("{} must end in .pdf or .svg", self.out.display()),
        };
        Ok(Printer {
            args: self,
            destination: Destination::new(&self.out, inputs)?,
            is_svg,
            exit: Exit::Done,
        })
    }
}

impl Printer<'_> {
    /// Every readable puzzle of `inputs`, each with words that name it.
    pub fn read<T, R: Iterator<Item = io::Result<Reading<T>>>>(
        &mut self,
        inputs: &[Input],
        reader: impl Fn(Source) -> R,
    ) -> anyhow::Result<Vec<(String, T)>> {
        let (mut puzzles, mut number, mut cells) = (Vec::new(), 0, 0);
        for input in inputs {
            let (name, before) = (input.name(), number);
            for reading in reader(input.open().with_context(|| name.clone())?) {
                let (puzzle, line) = reading.with_context(|| name.clone())?;
                number += 1;
                let place = if input.has_lines() { format!("{name}:{line}") } else { name.clone() };
                let place = format!("{place}: puzzle {number}");
                match puzzle {
                    Ok((puzzle, size)) => {
                        cells += size;
                        ensure!(
                            cells <= MOST_CELLS,
                            "{place}: a book holds at most {MOST_CELLS} cells; split the input"
                        );
                        puzzles.push((place, puzzle));
                    }
                    Err(cause) => self.fail(Exit::Invalid, &place, cause),
                }
            }
            ensure!(number > before, "{name}: no puzzle found");
        }
        Ok(puzzles)
    }

    pub fn fail(&mut self, exit: Exit, place: &str, cause: impl Display) {
        output::note(format_args!("{place}: {cause}"));
        self.exit = self.exit.max(exit);
    }

    /// Makes a book of `entries`, or a bare board of a lone one in SVG. Any that is unfit stops it.
    pub fn print(mut self, entries: Vec<(String, Result<Entry, Unfit>)>) -> anyhow::Result<Exit> {
        let mut fit = Vec::new();
        for (place, entry) in entries {
            match entry {
                Ok(entry) => {
                    if entry.has_mistake() {
                        output::note(format_args!(
                            "{place}: the game has a mistake, which is printed as it is"
                        ));
                    }
                    fit.push(entry);
                }
                Err(cause @ Unfit::OutOfTime) => self.fail(Exit::Limit, &place, cause),
                Err(cause) => self.fail(Exit::No, &place, cause),
            }
        }
        let document = match &fit[..] {
            _ if self.exit != Exit::Done => None,
            [entry] if self.is_svg && !self.args.has_book_options() => Some(entry.document()),
            entries => Some(self.args.book.book().typeset(entries)?),
        };
        self.write(document, &output::counted(fit.len() as u64, "puzzle"))
    }

    /// Writes the `document`, which shows `what`, unless anything has failed.
    pub fn write(self, document: Option<Document>, what: &str) -> anyhow::Result<Exit> {
        let out = self.args.out.display();
        let Some(document) = document.filter(|_| self.exit == Exit::Done) else {
            output::note(format_args!("{out} was not written"));
            return Ok(self.exit);
        };
        self.destination.write(&if self.is_svg {
            document.svg().into()
        } else {
            document.pdf()
        })?;
        let pages = output::counted(document.page_count() as u64, "page");
        output::note(format_args!("{out}: {what} on {pages}"));
        Ok(Exit::Done)
    }
}
