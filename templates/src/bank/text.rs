//! The text form of a bank: a version, then headings with a puzzle on each line below them.

use std::fmt;

use csp_puzzles::sudoku::{Alphabet, Grid, Layout, ReadOptions, Record, Shape, Variant};
use csp_strategies::{Difficulty, Se};

use super::limits::FIRST_LINE;
use super::{Bank, BankError, EntryError};

const MAGIC: &str = "csp-bank";

/// A puzzle that is yet to be checked, and what the text says of it.
pub(super) struct Entry {
    pub line: u64,
    pub puzzle: Grid,
    pub solution: Option<Grid>,
    pub difficulty: Option<Difficulty>,
}

/// A heading and the lines below it.
pub(super) struct TextSection<'a> {
    pub layout: &'static Layout,
    pub difficulty: Difficulty,
    pub lines: Vec<Line<'a>>,
}

/// A line that holds more than a comment.
#[derive(Debug)]
pub(super) struct Line<'a> {
    number: u64,
    text: &'a str,
    comment: &'a str,
}

impl Line<'_> {
    /// The rating that its comment gives.
    pub fn se(&self) -> Option<Se> {
        self.comment.strip_prefix(" SE ")?.parse().ok()
    }

    pub fn entry(&self, layout: &Layout, difficulty: Difficulty) -> Result<Entry, BankError> {
        let grid = |text| grid(text, layout).map_err(|cause| cause.at(self.number));
        let (puzzle, solution) = match self.text.split_once('=') {
            Some((puzzle, solution)) => (grid(puzzle)?, Some(grid(solution)?)),
            None => (grid(self.text)?, None),
        };
        Ok(Entry { line: self.number, puzzle, solution, difficulty: Some(difficulty) })
    }
}

/// The entries of the text form, or else of a file of puzzles.
pub(super) fn entries(bytes: &[u8], options: ReadOptions) -> Result<Vec<Entry>, BankError> {
    let text = String::from_utf8_lossy(bytes).replace("\r\n", "\n");
    if !lines(&text).next().is_some_and(|line| line.text.starts_with(MAGIC)) {
        return options.read(bytes).map(|record| plain_entry(record?)).collect();
    }
    let mut entries = Vec::new();
    for section in sections(&text)? {
        for line in &section.lines {
            entries.push(line.entry(section.layout, section.difficulty)?);
        }
    }
    Ok(entries)
}

fn plain_entry(Record { line, puzzle, .. }: Record) -> Result<Entry, BankError> {
    let puzzle = puzzle.map_err(|error| EntryError::Unreadable(error.kind).at(error.line))?;
    Ok(Entry { line, puzzle: puzzle.grid, solution: None, difficulty: None })
}

pub(super) fn sections(text: &str) -> Result<Vec<TextSection<'_>>, BankError> {
    let mut sections: Vec<TextSection<'_>> = Vec::new();
    for line in lines(text) {
        // Banks that were joined keep their first lines.
        if line.text.starts_with(MAGIC) {
            if !line.text.split_whitespace().eq(FIRST_LINE.split(' ')) {
                return Err(EntryError::Version.at(line.number));
            }
        } else if line.text.starts_with('[') {
            sections.push(heading(line.text).ok_or(EntryError::Heading.at(line.number))?);
        } else {
            sections.last_mut().ok_or(EntryError::NoHeading.at(line.number))?.lines.push(line);
        }
    }
    Ok(sections)
}

fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    (1..).zip(text.split(['\n', '\r'])).filter_map(|(number, line)| {
        let (text, comment) = line.split_once('#').unwrap_or((line, ""));
        let text = text.trim_start_matches('\u{feff}').trim();
        (!text.is_empty()).then_some(Line { number, text, comment })
    })
}

fn heading(text: &str) -> Option<TextSection<'static>> {
    let words = text.strip_prefix('[')?.strip_suffix(']')?.to_ascii_lowercase();
    let [boxes, variant, difficulty] = Vec::from_iter(words.split_whitespace())[..] else {
        return None;
    };
    let (shape, variant) = (Shape::with_boxes(boxes).ok()?, Variant::with_name(variant)?);
    let difficulty = Difficulty::ALL.into_iter().find(|known| known.name() == difficulty)?;
    Some(TextSection { layout: Layout::of(shape, variant), difficulty, lines: Vec::new() })
}

fn grid(text: &str, layout: &Layout) -> Result<Grid, EntryError> {
    let options = ReadOptions::new().shape(layout.shape()).variant(layout.variant());
    let record = options.read(text.trim().as_bytes()).next().and_then(Result::ok);
    let puzzle = record.ok_or(EntryError::NoGrid)?.puzzle;
    Ok(puzzle.map_err(|error| EntryError::Unreadable(error.kind))?.grid)
}

impl fmt::Display for Bank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{FIRST_LINE}")?;
        for section in self.sections.iter() {
            let shape = section.layout.shape();
            let (height, width) = (shape.box_height(), shape.box_width());
            let variant = section.layout.variant().name();
            writeln!(f, "\n[{height}x{width} {variant} {}]", section.difficulty)?;
            for template in section.templates() {
                let grids = [template.puzzle(), template.solution()];
                let [puzzle, solution] = grids.map(|grid| grid.line(Alphabet::default()));
                match template.se() {
                    Some(se) => writeln!(f, "{puzzle} = {solution} # SE {se}")?,
                    None => writeln!(f, "{puzzle} = {solution}")?,
                }
            }
        }
        Ok(())
    }
}
