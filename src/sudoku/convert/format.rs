//! The names and file endings of the formats that `convert` writes.

use std::path::Path;

use anyhow::Context;
use clap::ValueEnum;
use csp_puzzles::sudoku::Notation;

#[derive(Clone, Copy, ValueEnum)]
pub enum FormatName {
    /// One line for each puzzle (.txt)
    Line,
    /// One line for each row
    Matrix,
    /// Rows with lines around the boxes
    Grid,
    /// Numbers for a spreadsheet (.csv)
    Csv,
    /// One object on each line, which holds any game whole (.jsonl)
    Json,
    /// RateMySudoku's saved game, or the objects of json if that cannot hold it all (.json)
    SavedJson,
    /// RateMySudoku's binary saved game (.bin)
    Bin,
    /// The same, compressed (.zst)
    Zst,
    /// SadMan's puzzle, with entries (.sdk)
    Sdk,
    /// SadMan's collection (.sdm)
    Sdm,
    /// Simple Sudoku's puzzle (.ss)
    Ss,
    /// A grid of pencil marks, with entries
    Candidates,
    /// HoDoKu's one-line format, with entries and pencil marks
    Hodoku,
    /// OpenSudoku's collection, with entries and pencil marks (.opensudoku, .xml)
    Opensudoku,
    /// A game ID for Simon Tatham's solo
    Solo,
    /// A share link to the page of `csp serve`, which holds any game of up to 16x16 whole
    Link,
}

impl FormatName {
    pub fn of_file(path: &Path) -> anyhow::Result<Self> {
        let ending = |path: &Path| path.extension()?.to_str().map(str::to_lowercase);
        let by_ending = |ending: Option<String>| match ending?.as_str() {
            "txt" => Some(Self::Line),
            "json" => Some(Self::SavedJson),
            "jsonl" | "ndjson" => Some(Self::Json),
            "xml" => Some(Self::Opensudoku),
            other => Self::from_str(other, false).ok(),
        };
        // A name such as `all.txt.zst` promises packed lines, and not a saved game.
        let inner = by_ending(ending(&path.with_extension("")));
        let is_packed_text =
            |format: &Self| matches!(format, Self::Zst) && !matches!(inner, None | Some(Self::Bin));
        by_ending(ending(path)).filter(|format| !is_packed_text(format)).with_context(|| {
            format!(
                "the ending of {} names no format; use .txt, .csv, .json, .jsonl, .bin, .zst, .sdk, \
                 .sdm, .ss or .opensudoku, or give --format",
                path.display()
            )
        })
    }
}

impl From<FormatName> for Notation {
    fn from(name: FormatName) -> Self {
        let notation = name.to_possible_value().and_then(|it| it.get_name().parse().ok());
        notation.expect("a test converts to every format")
    }
}

#[test]
fn every_format_is_a_notation_of_its_own() {
    let all: Vec<Notation> = FormatName::value_variants().iter().map(|&it| it.into()).collect();
    assert!(all.iter().enumerate().all(|(index, one)| !all[..index].contains(one)));
}
