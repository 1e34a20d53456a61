//! The lines between two puzzles, which are judged together.
//!
//! Beside a one-line puzzle each is a bad record, so that output stays aligned with input. Beside
//! a grid, words are its caption. Anything more shows a layout that is not read, and is one error.

use super::{ReadError, ReadErrorKind, Record};

/// How many lines of words are held. More of them change nothing.
const MAX_LINES: usize = 100;

/// The most labels, such as a number and a date, that a grid's caption has.
const MAX_LABELS: usize = 2;

/// What text that gives no puzzle may be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Doubt {
    /// Words, which may be a title.
    Words,
    /// Unlike any puzzle, so that above a grid it is a caption.
    Label,
    /// Cells that are far from making a puzzle.
    Fragment,
    /// A puzzle with a slip in it.
    Damaged,
    /// A sure sign of another layout or other rules.
    Foreign,
}

/// What stands on one side of a passage.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Neighbour {
    #[default]
    Nothing,
    Line,
    Grid,
    BadGrid,
}

pub(super) enum Judgement {
    /// The bad records, of which captions leave none.
    Records(Vec<Record>),
    /// One error, for the passage and the grids around it.
    Unread(Record),
}

#[derive(Default)]
pub(super) struct Passage {
    lines: Vec<(Doubt, Record)>,
    /// The input opened with a title, so words are to be expected.
    pub is_titled: bool,
}

impl Passage {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// Whether it must be judged now. Words alone never fill it.
    pub fn is_full(&self) -> bool {
        self.lines.len() >= 2 * MAX_LINES
    }

    pub fn push(&mut self, doubt: Doubt, record: Record) {
        if doubt != Doubt::Words || self.count(Doubt::Words) < MAX_LINES {
            self.lines.push((doubt, record));
        }
    }

    /// Empties the passage.
    pub fn judge(&mut self, before: Neighbour, after: Neighbour) -> Judgement {
        let is_grid = |side| matches!(side, Neighbour::Grid | Neighbour::BadGrid);
        let by_grid = is_grid(before) || is_grid(after);
        let has_overflowed = self.count(Doubt::Words) == MAX_LINES;
        let has_words = !by_grid && self.count(Doubt::Words) > 0;
        if by_grid || self.is_titled {
            self.lines.retain(|(doubt, _)| *doubt != Doubt::Words);
        }
        if is_grid(after) && self.count(Doubt::Label) <= MAX_LABELS {
            self.lines.retain(|(doubt, _)| *doubt != Doubt::Label);
        }
        let count = self.lines.len();
        let is_unread = if before == Neighbour::Line || after == Neighbour::Line {
            has_overflowed && count > 1
        } else {
            let is_part_of_more = count > 1
                || (has_words && self.is_titled)
                || [before, after].contains(&Neighbour::BadGrid);
            self.count(Doubt::Foreign) > 0
                || (is_part_of_more && self.count(Doubt::Damaged) < count)
        };
        let mut lines = std::mem::take(&mut self.lines);
        if !is_unread {
            return Judgement::Records(lines.into_iter().map(|(_, record)| record).collect());
        }
        Judgement::Unread(match lines.iter().position(|(doubt, _)| *doubt == Doubt::Foreign) {
            Some(index) => lines.swap_remove(index).1,
            None => Record::refused(lines[0].1.line, ReadErrorKind::UnknownLayout),
        })
    }

    fn count(&self, wanted: Doubt) -> usize {
        self.lines.iter().filter(|(doubt, _)| *doubt == wanted).count()
    }
}

impl Record {
    pub(super) fn refused(line: u64, kind: ReadErrorKind) -> Self {
        Self { line, puzzle: Err(ReadError { line, kind }) }
    }
}
