//! What the `print` commands share: the design of a book, and writing it whole or not at all.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, ensure};
use clap::Args;
use csp_api::Error;
use csp_api::batch::Source;
use csp_api::names::Named;
use csp_api::print::{Design, Format, MOST_CELLS};
use csp_render::{Document, Entry, Label, Length, Paper, PerPage, Typeface};

use crate::engine;
use crate::input::Input;
use crate::names::named;
use crate::output::{self, Exit};
use crate::save::Destination;

/// The largest fonts, of all the Chinese characters in several styles, have about half of this.
const MOST_FONT_BYTES: u64 = 256 << 20;

#[derive(Args)]
pub struct PrinterArgs {
    /// The file to write, which ends in .pdf or .svg, or for one board or diagram, .png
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

    /// State the rules of each kind of puzzle, before the first
    #[arg(long)]
    rules: bool,

    /// The number of the first puzzle [default: 1]
    #[arg(long, value_name = "N")]
    first_number: Option<u32>,

    /// What stands above each puzzle; {difficulty}, {minutes}, {se}, {level} and {clues} are filled
    /// in [default: {difficulty}]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    label: Option<Label>,

    /// A TrueType or OpenType font for the title, headings and labels; repeat it for more scripts
    /// [default: DejaVu Sans]
    #[arg(long, value_name = "FILE")]
    font: Vec<PathBuf>,

    /// Puzzles to a page; 1 gives large print [default: 4, or fewer for large grids]
    #[arg(long, value_name = "N", value_parser = named::<PerPage>())]
    per_page: Option<PerPage>,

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

/// A puzzle that was read, with its number of cells, or else why it could not be; and its line.
pub type Reading<T> = (Result<(T, usize), String>, u64);

/// A run that has checked its output, and has written nothing yet.
pub struct Printer<'a> {
    args: &'a PrinterArgs,
    destination: Destination,
    pub design: Design,
    exit: Exit,
}

impl PrinterArgs {
    pub fn has_book_options(&self) -> bool {
        self.book != BookArgs::default()
    }

    pub fn printer(&self, inputs: &[Input]) -> anyhow::Result<Printer<'_>> {
        let format = Format::named(&self.out.extension().unwrap_or_default().to_string_lossy());
        let format = format
            .ok()
            .with_context(|| format!("{} must end in .pdf, .svg or .png", self.out.display()))?;
        let BookArgs { ref title, title_page, per_page, paper, margin, gutter, no_answers, .. } =
            self.book;
        let font = |path: &PathBuf| read_font(path).with_context(|| path.display().to_string());
        let (title, answers) = (title.clone(), Some(!no_answers));
        let design = Design {
            format,
            paper,
            margin,
            gutter,
            per_page,
            title,
            title_page,
            answers,
            rules: self.book.rules,
            first_number: self.book.first_number,
            label: self.book.label.clone(),
            fonts: self.book.font.iter().map(font).collect::<Result<_, _>>()?,
            ..Design::default()
        };
        let destination = Destination::new(&self.out, inputs)?;
        Ok(Printer { args: self, destination, design, exit: Exit::Done })
    }
}

fn read_font(path: &Path) -> anyhow::Result<Typeface> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MOST_FONT_BYTES).read_to_end(&mut bytes)?;
    Ok(Typeface::new(bytes)?)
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
                let place = format!("{}: puzzle {number}", input.place(line));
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

    /// Makes a book of `entries`, or a bare board of a lone one in SVG or PNG. Any that is unfit stops it.
    pub fn print(mut self, entries: Vec<(String, Result<Entry, Error>)>) -> anyhow::Result<Exit> {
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
                Err(error) => self.fail(error.kind.exit(), &place, error),
            }
        }
        let typeset = || self.design.typeset(&fit, self.args.has_book_options());
        let document = (self.exit == Exit::Done).then(typeset).transpose()?;
        self.write(document, &output::counted(fit.len() as u64, "puzzle"))
    }

    /// Writes the `document`, which shows `what`, unless anything has failed.
    pub fn write(self, document: Option<Document>, what: &str) -> anyhow::Result<Exit> {
        let out = self.args.out.display();
        let Some(document) = document.filter(|_| self.exit == Exit::Done) else {
            output::note(format_args!("{out} was not written"));
            return Ok(self.exit);
        };
        self.destination.write(&self.design.format.file(&document)?.bytes)?;
        let pages = output::counted(document.page_count() as u64, "page");
        output::note(format_args!("{out}: {what} on {pages}"));
        Ok(Exit::Done)
    }
}
