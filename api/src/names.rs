//! The names by which users pick the libraries' enums. Options, records and schemas all read these
//! tables.

use std::fmt::Display;
use std::str::FromStr;

use csp::{Method, Ordering, Pruning};
use csp_puzzles::futoshiki;
use csp_puzzles::sudoku::{self, Alphabet, Case, Notation, Variant};
use csp_render::PerPage;
use csp_strategies::Difficulty;
use csp_templates::{Source, Symmetry};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serializer};

use crate::Error;

/// A type whose values are picked by name.
pub trait Named: Copy + PartialEq + Send + Sync + 'static {
    /// Each value, with its name and then any aliases, and what it means.
    const NAMES: &[(Self, &[&str], &str)];

    /// The value that has `name`, in any case.
    fn named(name: &str) -> Result<Self, Error> {
        let is_name = |known: &&str| known.eq_ignore_ascii_case(name);
        let found = Self::NAMES.iter().find(|(_, names, _)| names.iter().any(is_name));
        found.map(|&(value, ..)| value).ok_or_else(|| {
            let mut names: Vec<_> = Self::NAMES.iter().map(|(_, names, _)| names[0]).collect();
            let last = names.pop().unwrap_or_default();
            Error::invalid(format_args!("expected {} or {last}", names.join(", ")))
        })
    }
}

/// Implements [`Named`] from rows of `value, "name" | "alias", "meaning";`.
macro_rules! names {
    ($type:ty: $($value:expr, $($name:literal)|+, $meaning:literal;)+) => {
        impl $crate::names::Named for $type {
            const NAMES: &[(Self, &[&str], &str)] = &[$(($value, &[$($name),+], $meaning)),+];
        }
    };
}
pub(crate) use names;

pub(crate) fn serialize<T: Named, S: Serializer>(value: &T, to: S) -> Result<S::Ok, S::Error> {
    let row = T::NAMES.iter().find(|(known, ..)| known == value);
    to.serialize_str(row.ok_or_else(|| serde::ser::Error::custom("a value has no name"))?.1[0])
}

pub(crate) fn deserialize<'de, T: Named, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    T::named(&String::deserialize(from)?).map_err(D::Error::custom)
}

pub(crate) fn optional<'de, T: Named, D: Deserializer<'de>>(
    from: D,
) -> Result<Option<T>, D::Error> {
    let name = Option::<String>::deserialize(from)?;
    name.map(|name| T::named(&name)).transpose().map_err(D::Error::custom)
}

/// Reads an optional field that has a syntax of its own, such as a list of strategies.
pub(crate) fn parsed<'de, T: FromStr<Err: Display>, D: Deserializer<'de>>(
    from: D,
) -> Result<Option<T>, D::Error> {
    let text = Option::<String>::deserialize(from)?;
    text.map(|text| text.parse()).transpose().map_err(D::Error::custom)
}

#[cfg(feature = "openapi")]
pub(crate) type Schema = utoipa::openapi::RefOr<utoipa::openapi::Schema>;

#[cfg(feature = "openapi")]
pub(crate) fn schema<T: Named>() -> utoipa::openapi::Object {
    let meanings =
        T::NAMES.iter().map(|(_, names, meaning)| format!("- `{}`: {meaning}\n", names[0]));
    utoipa::openapi::ObjectBuilder::new()
        .schema_type(utoipa::openapi::Type::String)
        .enum_values(Some(T::NAMES.iter().map(|(_, names, _)| names[0])))
        .description(Some(meanings.collect::<String>()))
        .build()
}

names! { Method:
    Method::Auto, "auto", "Backtracking, joined by learning where that pays";
    Method::Backtracking, "backtracking", "Depth-first search";
    Method::Learning, "learning", "Search that learns a nogood from each conflict";
    Method::MinConflicts, "min-conflicts", "Local search, which may find a solution but proves nothing";
}

names! { Pruning:
    Pruning::None, "none", "Only check each choice against the earlier ones";
    Pruning::ForwardChecking, "forward-checking", "Strike values that conflict with each choice";
    Pruning::AcFc, "ac-fc", "Forward checking, repeated from every variable left with one value";
    Pruning::Ac3, "ac3", "Arc consistency, with all-different taken as pairwise not-equal";
    Pruning::Full, "full", "Each constraint's strongest useful propagation";
}

names! { Ordering:
    Ordering::None, "none", "Declaration order";
    Ordering::Mrv, "mrv" | "fail-first", "Fewest values left";
    Ordering::DomWdeg, "dom-wdeg", "Fewest values left, weighted by past failures";
}

impl Named for Variant {
    const NAMES: &[(Self, &[&str], &str)] = &[
        (Self::Classic, &[Self::Classic.name()], "Rows, columns and boxes"),
        (Self::Diagonal, &[Self::Diagonal.name()], "Both long diagonals too"),
    ];
}

names! { Alphabet:
    Alphabet::FromOne(Case::Upper), "from-one", "1-9, A-Z, then @";
    Alphabet::FromZero(Case::Upper), "from-zero", "0-9, then A-Z";
    Alphabet::Letters(Case::Upper), "letters", "A-Z";
    Alphabet::Numbers, "numbers", "Numbers from 1, with spaces between them";
}

names! { sudoku::Format:
    sudoku::Format::Line, "line", "A puzzle on each line";
    sudoku::Format::Grid, "grid", "A row of a grid on each line";
    sudoku::Format::Candidates, "candidates", "Pencil marks, as a grid or as a line with a character for each candidate";
    sudoku::Format::Csv, "csv", "A table with commas, semicolons or tabs";
    sudoku::Format::Json, "json", "JSON, such as that of f-puzzles";
    sudoku::Format::OpenSudoku, "opensudoku", "OpenSudoku's XML";
    sudoku::Format::SavedBinary, "bin", "RateMySudoku's binary saved game";
}

names! { Notation:
    Notation::Line, "line", "One line for each puzzle (.txt)";
    Notation::Matrix, "matrix", "One line for each row";
    Notation::Boxed, "grid", "Rows with lines around the boxes";
    Notation::Csv, "csv", "Numbers for a spreadsheet (.csv)";
    Notation::Json, "json", "One object on each line, which holds any game whole (.jsonl)";
    Notation::SavedJson, "saved-json", "RateMySudoku's saved game, or the objects of json if that cannot hold it all (.json)";
    Notation::SavedBinary, "bin", "RateMySudoku's binary saved game (.bin)";
    Notation::SavedZstd, "zst", "The same, compressed (.zst)";
    Notation::Sdk, "sdk", "SadMan's puzzle, with entries (.sdk)";
    Notation::Sdm, "sdm", "SadMan's collection (.sdm)";
    Notation::SimpleSudoku, "ss", "Simple Sudoku's puzzle (.ss)";
    Notation::Candidates, "candidates", "A grid of pencil marks, with entries, or a sukaku";
    Notation::Hodoku, "hodoku", "HoDoKu's one-line format, with entries and pencil marks";
    Notation::OpenSudoku, "opensudoku", "OpenSudoku's collection, with entries and pencil marks (.opensudoku, .xml)";
    Notation::Solo, "solo", "A game ID for Simon Tatham's solo: classic, diagonal, jigsaw or killer";
    Notation::Link, "link", "A share link to the page of `csp serve`, which holds any game of up to 16x16 whole";
    Notation::FPuzzles, "fpuzzles", "f-puzzles' JSON, one object on each line, with any variant's rules";
    Notation::FPuzzlesLink, "fpuzzles-link", "A link that opens the puzzle in f-puzzles";
    Notation::SudokuPad, "sudokupad" | "sudokupad-link", "A link that opens the puzzle in SudokuPad";
}

names! { Difficulty:
    Difficulty::Easy, "easy", "Naked singles (cells with one candidate left) are enough";
    Difficulty::Medium, "medium", "It also needs hidden singles, intersections or subsets";
    Difficulty::Hard, "hard", "It needs more than singles, intersections and subsets";
}

names! { futoshiki::Difficulty:
    futoshiki::Difficulty::Easy, "easy", "Singles, and the bounds that each inequality sets";
    futoshiki::Difficulty::Medium, "medium", "Also pairs, triples and quads, or two inequalities at once";
    futoshiki::Difficulty::Hard, "hard", "Also supposing a value and following it to a dead end";
}

names! { Source:
    Source::Auto, "auto", "A template for one puzzle, and fresh puzzles for several; a file of templates is used up first";
    Source::Template, "template", "Stored puzzles (templates), each in a random disguise; two runs may share some";
    Source::Fresh, "fresh", "Random solutions with clues removed";
}

names! { Symmetry:
    Symmetry::None, "none", "Any pattern";
    Symmetry::Rotational, "rotational", "The same after a half turn";
    Symmetry::QuarterTurn, "quarter-turn", "The same after a quarter turn";
    Symmetry::Mirror, "mirror", "The left half mirrors the right";
    Symmetry::Flip, "flip", "The top half mirrors the bottom";
    Symmetry::Diagonal, "diagonal", "Mirrored in the diagonal from the top left";
    Symmetry::AntiDiagonal, "anti-diagonal", "Mirrored in the diagonal from the top right";
    Symmetry::Dihedral, "dihedral", "The same after every turn and reflection";
}

names! { PerPage:
    PerPage::One, "1", "";
    PerPage::Two, "2", "";
    PerPage::Four, "4", "";
    PerPage::Six, "6", "";
}
