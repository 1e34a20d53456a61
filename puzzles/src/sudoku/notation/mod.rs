//! Games to files, in the notations of other programs and in one of our own that holds them all.

mod apps;
mod json;
mod link;
mod loss;
mod solo;
#[cfg(test)]
mod tests;
mod text;

pub use loss::Loss;

use super::{Alphabet, Description, Game, Puzzle, Shape, fpuzzles};
use crate::text::MAX_LINK;

/// A way to write a game. [`ReadOptions`](super::ReadOptions) reads each of them back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// The givens on one line.
    Line,
    /// The givens on one line, and then any rules that they do not show.
    LineWithRules,
    /// The givens, a row on each line.
    Matrix,
    /// The givens, with lines around the boxes, under a comment with any rules.
    Boxed,
    /// The givens as numbers with commas between them, and 0 for an empty cell.
    Csv,
    /// Our own versioned JSON, an object on each line. It holds every game whole.
    Json,
    /// One JSON document: RateMySudoku's saved game if that holds the game whole, or else an
    /// object of [`Self::Json`], or a list of those for several games.
    SavedJson,
    /// RateMySudoku's 450 bytes.
    SavedBinary,
    /// RateMySudoku's 450 bytes, packed with zstd.
    SavedZstd,
    /// SadMan's `.sdk`, which keeps entries apart from givens.
    Sdk,
    /// SadMan's `.sdm`: 81 digits on each line.
    Sdm,
    /// Simple Sudoku's `.ss`.
    SimpleSudoku,
    /// A grid with the entries, and each empty cell's pencil marks.
    Candidates,
    /// HoDoKu's library line, with entries and pencil marks.
    Hodoku,
    /// OpenSudoku's XML, version 2, with entries and pencil marks.
    OpenSudoku,
    /// A game ID for Simon Tatham's solo: classic, diagonal, jigsaw or killer.
    Solo,
    /// A share link to the page of `csp serve`. It holds every game of up to 16x16 whole.
    Link,
    /// f-puzzles' JSON, an object on each line, with the rules, entries and notes.
    FPuzzles,
    /// The same as a link to f-puzzles.
    FPuzzlesLink,
    /// The same as a link to SudokuPad.
    SudokuPad,
}

/// Why a game cannot be written at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The notation is for other sizes.
    #[error("this format cannot hold a {0} grid")]
    Size(Shape),
    /// The notation holds one game, which has been written.
    #[error("this format holds only one puzzle")]
    Full,
    /// What would be written is past the reader's limit.
    #[error("this puzzle has too much for this format")]
    TooLong,
}

/// Writes games one after another, as one file.
///
/// ```
/// use csp_puzzles::sudoku::{Notation, ReadOptions, Writer};
///
/// let puzzle = ReadOptions::new().read(&b"1..4.4....2.3..."[..]).next().unwrap()?.puzzle?;
/// let (mut writer, mut file) = (Writer::new(Notation::Solo), Vec::new());
/// assert_eq!(Notation::Solo.losses(&puzzle.game(), puzzle.alphabet), []);
/// writer.write(&puzzle.game(), puzzle.alphabet, &mut file)?;
/// writer.finish(&mut file);
/// assert_eq!(file, b"2x2:1b4a4d2a3c\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Writer {
    notation: Notation,
    count: u64,
    /// The first game of a JSON document, as an item of a list and as the whole document.
    first: Option<(Vec<u8>, Vec<u8>)>,
}

impl Writer {
    /// A writer at the start of a file.
    pub fn new(notation: Notation) -> Self {
        Self { notation, count: 0, first: None }
    }

    /// Adds `game` to `out`, without what [`Notation::losses`] names. An error adds nothing.
    pub fn write(
        &mut self,
        game: &Game,
        alphabet: Alphabet,
        out: &mut Vec<u8>,
    ) -> Result<(), WriteError> {
        self.add(game, None, alphabet, out)
    }

    /// Like [`Self::write`], for a game of `source`. What that states beside the game is kept if
    /// [`Notation::holds_stated`] or [`Notation::holds_description`].
    pub fn write_from(
        &mut self,
        game: &Game,
        source: &Puzzle,
        out: &mut Vec<u8>,
    ) -> Result<(), WriteError> {
        self.add(game, Some(source), source.alphabet, out)
    }

    fn add(
        &mut self,
        game: &Game,
        source: Option<&Puzzle>,
        alphabet: Alphabet,
        out: &mut Vec<u8>,
    ) -> Result<(), WriteError> {
        use Notation::*;
        let (notation, is_first) = (self.notation, self.count == 0);
        if !is_first && matches!(notation, SavedBinary | SavedZstd | Sdk | SimpleSudoku) {
            return Err(WriteError::Full);
        }
        let plain = notation.without_rules(game);
        let game = plain.as_ref().unwrap_or(game);
        let bytes = notation.record(game, source, alphabet)?;
        self.count += 1;
        match notation {
            SavedJson if is_first => {
                let is_saved = source.and_then(Puzzle::stated_solution).is_none()
                    && source.and_then(Puzzle::stated_rating).is_none()
                    && source.and_then(Puzzle::description).is_none()
                    && matches!(alphabet, Alphabet::FromOne(_) | Alphabet::Numbers)
                    && SavedBinary.is_exact(game);
                let alone =
                    if is_saved { json::saved(game).into() } else { [&bytes[..], b"\n"].concat() };
                self.first = Some((bytes, alone));
                return Ok(());
            }
            SavedJson => {
                if let Some((item, _)) = self.first.take() {
                    out.extend(b"[\n".iter().chain(&item));
                }
                out.extend(b",\n");
            }
            OpenSudoku if is_first => out.extend(apps::OPEN_SUDOKU_HEAD.bytes()),
            Matrix | Boxed | Csv | Candidates if !is_first => out.push(b'\n'),
            _ => {}
        }
        out.extend(bytes);
        Ok(())
    }

    /// Adds the end of the file to `out`.
    pub fn finish(self, out: &mut Vec<u8>) {
        match (self.notation, self.first) {
            (_, Some((_, alone))) => out.extend(alone),
            (Notation::SavedJson, _) if self.count > 0 => out.extend(b"\n]\n"),
            (Notation::OpenSudoku, _) if self.count > 0 => {
                out.extend(apps::OPEN_SUDOKU_FOOT.bytes())
            }
            _ => {}
        }
    }
}

impl Notation {
    /// Whether a solution and a rating can stand beside their puzzle.
    pub fn holds_stated(self) -> bool {
        matches!(self, Self::Json | Self::SavedJson)
    }

    /// Whether a solution and a [`Description`] can stand beside their puzzle.
    pub fn holds_description(self) -> bool {
        self.holds_stated() || self.is_fpuzzles()
    }

    fn is_fpuzzles(self) -> bool {
        matches!(self, Self::FPuzzles | Self::FPuzzlesLink | Self::SudokuPad)
    }

    fn is_nine_only(self) -> bool {
        use Notation::*;
        matches!(self, SavedBinary | SavedZstd | Sdk | Sdm | SimpleSudoku | OpenSudoku)
    }

    /// One game, without what stands around it in a file.
    fn record(
        self,
        game: &Game,
        source: Option<&Puzzle>,
        alphabet: Alphabet,
    ) -> Result<Vec<u8>, WriteError> {
        let (givens, shape) = (game.givens(), game.grid().shape());
        let too_large = WriteError::Size(shape);
        if self.is_nine_only() && shape != Shape::NINE {
            return Err(too_large);
        }
        let rules = game.layout().rule_words();
        let fpuzzles = || {
            let (solution, none) =
                (source.and_then(Puzzle::stated_solution), Description::default());
            let description = source.and_then(Puzzle::description).unwrap_or(&none);
            let json = Some(fpuzzles::json(game, solution, description));
            json.filter(|json| json.len() <= fpuzzles::MAX_JSON).ok_or(WriteError::TooLong)
        };
        let text = match self {
            Self::LineWithRules if rules.is_some() => {
                format!("{} {}\n", givens.line(alphabet), rules.unwrap_or_default())
            }
            Self::Line | Self::LineWithRules => format!("{}\n", givens.line(alphabet)),
            Self::Matrix => text::matrix(givens, alphabet),
            Self::Boxed => {
                let comment = rules.map(|rules| format!("# {rules}\n")).unwrap_or_default();
                format!("{comment}{}", givens.boxed(alphabet))
            }
            Self::Csv => text::csv(givens),
            Self::Json => json::own(game, source, alphabet) + "\n",
            Self::SavedJson => json::own(game, source, alphabet),
            Self::SavedBinary => return Ok(apps::saved_binary(game)),
            Self::SavedZstd => return Ok(apps::saved_zstd(game)),
            Self::Sdk => apps::sdk(game),
            Self::Sdm => apps::digits(givens) + "\n",
            Self::SimpleSudoku => apps::simple_sudoku(givens),
            // Runs of letters would be read as words.
            Self::Candidates if shape.side() <= 9 => text::pencil_marks(game, Alphabet::default()),
            Self::Candidates => {
                text::pencil_marks(game, characters(alphabet, shape).ok_or(too_large)?)
            }
            Self::Hodoku => {
                let line = characters(alphabet, shape).and_then(|it| game.library_line(it));
                line.ok_or(too_large)? + "\n"
            }
            Self::OpenSudoku => apps::open_sudoku(game),
            Self::Solo => solo::id(givens).ok_or(too_large)? + "\n",
            Self::Link => link::link(game).ok_or(too_large)? + "\n",
            Self::FPuzzles => fpuzzles()? + "\n",
            Self::FPuzzlesLink => fpuzzles::link::to_fpuzzles(&fpuzzles()?) + "\n",
            Self::SudokuPad => fpuzzles::link::to_sudokupad(&fpuzzles()?) + "\n",
        };
        if matches!(self, Self::Link | Self::FPuzzlesLink | Self::SudokuPad)
            && text.len() > MAX_LINK
        {
            return Err(WriteError::TooLong);
        }
        Ok(text.into_bytes())
    }
}

/// `game` with every candidate marked, unless it has marks already.
fn marked(game: &Game) -> Game {
    let mut game = game.clone();
    if !game.has_own_marks() {
        game.fill_marks();
    }
    game
}

/// `alphabet`, or else the default, if it has one character for each digit.
fn characters(alphabet: Alphabet, shape: Shape) -> Option<Alphabet> {
    [alphabet, Alphabet::default()].into_iter().find(|it| it.characters(shape).is_some())
}
