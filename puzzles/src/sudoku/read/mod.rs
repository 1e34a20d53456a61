//! Text to puzzles. Every record gives exactly one puzzle or one error, in input order.
//!
//! The layers are `text` (bytes to lines), `row` (a line to symbols), `group` (lines to records)
//! and `decode` (a record's symbols to a grid). `library` reads a game in progress.

mod decode;
mod document;
mod error;
mod format;
mod group;
mod library;
mod link;
mod marks;
mod matrix;
mod moves;
mod outline;
mod passage;
mod prose;
mod row;
mod rules;
mod section;
mod sequel;
pub(super) mod share;
mod sheet;
#[cfg(test)]
mod tests;
mod words;

use std::fmt;
use std::io::{self, ErrorKind, Read};
use std::time::Duration;

pub use error::{ReadError, ReadErrorKind};
pub use format::Format;
pub use sheet::SheetError;

use self::document::Document;
#[cfg(feature = "formats")]
pub(super) use self::document::{FORMAT, VERSION};
use self::group::Grouper;
use self::prose::Prose;
use self::rules::Rules;
use self::sheet::Sheet;
use super::{Alphabet, Game, Grid, Layout, Position, Shape, Variant};
use crate::text::{Line, Lines};

/// The names of a rating, as a column or as a JSON member. The best comes first.
const RATING: &str = "rating se difficulty level grade score";

/// A grid, and how it was written.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    /// The clues.
    pub grid: Grid,
    /// The symbols that showed them.
    pub alphabet: Alphabet,
    /// No clue is `0` or the last symbol, so the clues fit [`Alphabet::FromZero`] as well.
    pub alphabet_assumed: bool,
    /// Boxed, to keep a record within the 128 bytes that are copied without a call.
    extras: Option<Box<Extras>>,
}

/// What an input may give beside the clues.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Extras {
    progress: Option<Game>,
    solution: Option<Grid>,
    rating: Option<Box<str>>,
    is_rating_own: bool,
}

impl Puzzle {
    #[inline]
    fn new(grid: Grid, alphabet: Alphabet) -> Self {
        Self { grid, alphabet, alphabet_assumed: false, extras: None }
    }

    /// Leaves no empty box behind, so that puzzles which say the same are equal.
    fn edit(&mut self, change: impl FnOnce(&mut Extras)) {
        let mut extras = self.extras.take().map(|extras| *extras).unwrap_or_default();
        change(&mut extras);
        self.extras = (extras != Extras::default()).then(|| Box::new(extras));
    }

    fn with_game(mut self, game: Game) -> Self {
        self.set_game(game);
        self
    }

    /// `game` has this puzzle's clues.
    fn set_game(&mut self, game: Game) {
        let progress = (game != Game::new(&self.grid)).then_some(game);
        self.edit(|extras| extras.progress = progress);
    }

    /// The solution that the input gives beside the clues. It may be wrong.
    pub fn stated_solution(&self) -> Option<&Grid> {
        self.extras.as_ref()?.solution.as_ref()
    }

    /// The rating that a table or a JSON object gives beside the clues, as it is written there.
    pub fn stated_rating(&self) -> Option<&str> {
        self.extras.as_ref()?.rating.as_deref()
    }

    /// Whether the stated rating is from `csp`'s own JSON, and so can be computed again.
    pub fn is_rating_own(&self) -> bool {
        self.extras.as_ref().is_some_and(|extras| extras.is_rating_own)
    }

    /// The game as the input shows it: the clues, with any entries and pencil marks.
    pub fn game(&self) -> Game {
        self.progress().map_or_else(|| Game::new(&self.grid), Game::clone)
    }

    /// What a solver may take as known of [`Self::game`].
    pub fn position(&self) -> Position {
        self.progress().map_or_else(|| Position::new(&self.grid), Game::position)
    }

    /// The game so far, if the input shows more than a grid.
    pub fn progress(&self) -> Option<&Game> {
        self.extras.as_ref()?.progress.as_ref()
    }
}

/// One puzzle's worth of input.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The line where it starts, from 1.
    pub line: u64,
    /// The puzzle, or why it cannot be read.
    pub puzzle: Result<Puzzle, ReadError>,
}

/// What is known of the puzzles beforehand. The rest is inferred from each record.
#[derive(Clone, Copy, Debug, Default)]
pub struct ReadOptions {
    shape: Option<Shape>,
    variant: Variant,
    /// Whether the variant holds whatever the input says.
    is_variant_set: bool,
    alphabet: Option<Alphabet>,
    format: Format,
    max_bytes: Option<u64>,
    time_limit: Option<Duration>,
}

impl ReadOptions {
    /// Puzzles of any shape and alphabet, which are classic unless the input says otherwise.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes only puzzles of `shape`.
    pub fn shape(self, shape: Shape) -> Self {
        Self { shape: Some(shape), ..self }
    }

    /// Gives the puzzles the houses of `variant`, even if the input names another.
    pub fn variant(self, variant: Variant) -> Self {
        Self { variant, is_variant_set: true, ..self }
    }

    /// These options, for a record that says that it is of `variant`.
    fn stating(self, variant: Variant) -> Self {
        if self.is_variant_set { self } else { Self { variant, ..self } }
    }

    /// Takes only the symbols of `alphabet`, in either case.
    pub fn alphabet(self, alphabet: Alphabet) -> Self {
        Self { alphabet: Some(alphabet), ..self }
    }

    /// Reads the input as `format`, whatever it looks like.
    pub fn format(self, format: Format) -> Self {
        Self { format, ..self }
    }

    /// Ends the input with [`ErrorKind::FileTooLarge`] if it is longer than this once unpacked.
    pub fn max_bytes(self, max_bytes: u64) -> Self {
        Self { max_bytes: Some(max_bytes), ..self }
    }

    /// Ends the input with [`ErrorKind::QuotaExceeded`] if it goes on for this long, and for a
    /// second at least, without a record. A source that is only idle does not use up the time.
    pub fn time_limit(self, time_limit: impl Into<Option<Duration>>) -> Self {
        Self { time_limit: time_limit.into(), ..self }
    }

    /// The records of `source`, which needs no buffer of its own.
    pub fn read<R: Read>(self, source: R) -> Reader<R> {
        let plain = self.shape.is_none_or(|shape| shape == Shape::NINE)
            && self.alphabet.is_none_or(|alphabet| alphabet == Alphabet::default())
            && matches!(self.format, Format::Auto | Format::Line);
        Reader {
            lines: Lines::new(source).up_to(self.max_bytes).within(self.time_limit),
            stage: Stage::Start(self),
            sheet: Sheet::new(self),
            grouper: Grouper::new(self),
            prose: Prose::default(),
            plain: plain.then(|| Layout::of(Shape::NINE, self.variant)),
        }
    }
}

/// The records of a source that holds puzzles, each a line, a matrix or a HoDoKu library line.
///
/// ```
/// use csp_puzzles::sudoku::ReadOptions;
///
/// let text = "1 . . 4 \n . 4 . . \n . . 2 . \n 3 . . .";
/// let record = ReadOptions::new().read(text.as_bytes()).next().unwrap()?;
/// let puzzle = record.puzzle?;
/// assert_eq!(puzzle.grid.line(puzzle.alphabet).to_string(), "1..4.4....2.3...");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// An error of the source is passed on, and ends the input. A source that waits for
/// answers can say [`ErrorKind::TimedOut`] when it has been quiet for a while. That one is not
/// passed on: it releases the lines held back in case they were the first rows of a larger grid.
pub struct Reader<R> {
    lines: Lines<R>,
    stage: Stage,
    sheet: Sheet,
    grouper: Grouper,
    prose: Prose,
    /// The layout of plain 9x9 lines, unless the options rule them out.
    plain: Option<&'static Layout>,
}

enum Stage {
    Start(ReadOptions),
    Document(Box<Document>),
    Lines,
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").finish_non_exhaustive()
    }
}

impl<R: Read> Reader<R> {
    /// How many bytes of the source have been used, for showing progress.
    pub fn offset(&self) -> u64 {
        self.lines.offset()
    }

    /// The next record, if the source is a document. Otherwise the stage becomes that of lines.
    #[cold]
    fn next_of_document(&mut self) -> io::Result<Option<Record>> {
        loop {
            let step = match &mut self.stage {
                Stage::Start(options) => Document::detect(&mut self.lines, *options),
                Stage::Document(document) => match document.next(&mut self.lines) {
                    Err(error) if error.kind() == ErrorKind::TimedOut => continue,
                    record => return record,
                },
                Stage::Lines => return Ok(None),
            };
            match step {
                Ok(found) => self.stage = found.map(Box::new).map_or(Stage::Lines, Stage::Document),
                Err(error) if error.kind() == ErrorKind::TimedOut => {}
                Err(error) => return Err(error),
            }
        }
    }

    fn take_line(sheet: &mut Sheet, grouper: &mut Grouper, line: &Line<'_>) {
        if grouper.takes_section(line) {
            return;
        }
        // A share link has its own rules, and commas in the words around it make no spreadsheet.
        if line.text.is_some_and(share::is_in) {
            sheet.end_table();
            Self::collect_sheet(sheet, grouper);
            return grouper.push(line, false);
        }
        let stated = line.text.and_then(|text| Rules::split(line.number, text));
        if let Some((rules, rest)) = &stated {
            sheet.make_way(rest.as_bytes());
            Self::collect_sheet(sheet, grouper);
            grouper.state(rules.clone());
            sheet.state(grouper.unused_rules());
        }
        let text = stated.as_ref().map(|(_, rest)| rest.as_bytes()).or(line.text);
        let line = Line { number: line.number, text };
        let taken = sheet.offer(&line);
        Self::collect_sheet(sheet, grouper);
        if !taken {
            grouper.push(&line, stated.is_some());
            sheet.state(grouper.unused_rules());
        }
    }

    /// The next record of lines that is ready.
    #[inline]
    fn pop(&mut self) -> Option<Record> {
        let mut record = self.grouper.pop()?;
        while !self.prose.admits(&mut record) {
            record = self.grouper.pop()?;
        }
        // What else is wrong with a line follows from its bytes that are not text.
        if let Err(error) = &mut record.puzzle
            && self.lines.is_garbled(error.line)
        {
            error.kind = ReadErrorKind::NotUtf8;
        }
        Some(record)
    }

    fn collect_sheet(sheet: &mut Sheet, grouper: &mut Grouper) {
        std::iter::from_fn(|| sheet.pop()).for_each(|record| grouper.add(record));
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = io::Result<Record>;

    // A record is large, and copying it out of a call costs as much as parsing it.
    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        self.lines.seek_record();
        if !matches!(self.stage, Stage::Lines) {
            let record = self.next_of_document().transpose();
            if !matches!(self.stage, Stage::Lines) {
                return record;
            }
        }
        loop {
            if let Some(record) = self.pop() {
                return Some(Ok(record));
            }
            match self.lines.next() {
                Ok(Some(line)) => {
                    if let (Some(layout), Some(text)) = (self.plain, line.text)
                        && self.grouper.holds_nothing()
                        && self.sheet.is_idle()
                        && let Some(puzzle) = decode::plain_line(layout, text)
                    {
                        self.grouper.note_line(&puzzle.grid);
                        self.prose.note_puzzle();
                        return Some(Ok(Record { line: line.number, puzzle: Ok(puzzle) }));
                    }
                    self.prose.note_line(line.text.unwrap_or_default());
                    Self::take_line(&mut self.sheet, &mut self.grouper, &line);
                }
                Ok(None) => {
                    self.sheet.close();
                    Self::collect_sheet(&mut self.sheet, &mut self.grouper);
                    self.grouper.close();
                    return self.pop().map(Ok);
                }
                Err(error) if error.kind() == ErrorKind::TimedOut => {
                    self.sheet.pause();
                    Self::collect_sheet(&mut self.sheet, &mut self.grouper);
                    self.grouper.pause();
                }
                Err(error) => return Some(Err(error)),
            }
        }
    }
}
