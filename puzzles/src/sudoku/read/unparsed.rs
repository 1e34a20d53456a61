//! The lines between two puzzles that give none. They are reported together.
//!
//! Beside a one-line puzzle each is a bad record, so that output stays aligned with input. Beside
//! a grid, words are its caption. Anything more shows a layout that is not read, and is one error.

use super::{ReadErrorKind, Record};

/// How many lines of words are held. More of them change nothing.
const MAX_LINES: usize = 100;

/// The most labels, such as a number and a date, that a grid's caption has.
const MAX_LABELS: usize = 2;

/// The kind of a line that gives no puzzle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LineClass {
    /// Words, which may be a title.
    Words,
    /// Unlike any puzzle, so that above a grid it is a caption.
    Label,
    /// Cells that are far from making a puzzle.
    Fragment,
    /// A puzzle with a typo in it.
    Damaged,
    /// A sure sign of another layout or other rules.
    Foreign,
}

/// What stands on one side of the unparsed lines.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Neighbour {
    #[default]
    Nothing,
    Line,
    Grid,
    BadGrid,
}

pub(super) enum Errors {
    /// The bad records, of which captions leave none.
    PerLine(Vec<Record>),
    /// One error, for the lines and the grids around it.
    UnknownLayout(Record),
}

#[derive(Default)]
pub(super) struct Unparsed {
    lines: Vec<(LineClass, Record)>,
    /// The input opened with a title, so words are to be expected.
    pub is_titled: bool,
}

impl Unparsed {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// Whether the lines must be reported now. Words alone never fill the buffer.
    pub fn is_full(&self) -> bool {
        self.lines.len() >= 2 * MAX_LINES
    }

    pub fn push(&mut self, class: LineClass, record: Record) {
        if class != LineClass::Words || self.count(LineClass::Words) < MAX_LINES {
            self.lines.push((class, record));
        }
    }

    /// Takes out the lines, as the errors that they make between `before` and `after`.
    pub fn report(&mut self, before: Neighbour, after: Neighbour) -> Errors {
        let is_grid = |side| matches!(side, Neighbour::Grid | Neighbour::BadGrid);
        let by_grid = is_grid(before) || is_grid(after);
        let has_overflowed = self.count(LineClass::Words) == MAX_LINES;
        let has_words = !by_grid && self.count(LineClass::Words) > 0;
        if by_grid || self.is_titled {
            self.lines.retain(|(class, _)| *class != LineClass::Words);
        }
        if is_grid(after) && self.count(LineClass::Label) <= MAX_LABELS {
            self.lines.retain(|(class, _)| *class != LineClass::Label);
        }
        let count = self.lines.len();
        let is_unknown_layout = if before == Neighbour::Line || after == Neighbour::Line {
            has_overflowed && count > 1
        } else {
            let is_part_of_more = count > 1
                || (has_words && self.is_titled)
                || [before, after].contains(&Neighbour::BadGrid);
            self.count(LineClass::Foreign) > 0
                || (is_part_of_more && self.count(LineClass::Damaged) < count)
        };
        let mut lines = std::mem::take(&mut self.lines);
        if !is_unknown_layout {
            return Errors::PerLine(lines.into_iter().map(|(_, record)| record).collect());
        }
        Errors::UnknownLayout(
            match lines.iter().position(|(class, _)| *class == LineClass::Foreign) {
                Some(index) => lines.swap_remove(index).1,
                None => Record::refused(lines[0].1.line, ReadErrorKind::UnknownLayout),
            },
        )
    }

    fn count(&self, wanted: LineClass) -> usize {
        self.lines.iter().filter(|(class, _)| *class == wanted).count()
    }
}
