//! A book: numbered puzzles, so many to a page, and their answers at the back.

mod entry;
mod pages;
mod paper;
mod slots;
mod title;

pub use entry::{Entry, Unfit};
use pages::Pages;
pub use paper::{Length, Paper, ParseLengthError};
use slots::Slots;

use crate::Document;
use crate::board::Board;

/// In points: the least size of a cell or a pencil mark, of a cell to write in, and of one in an
/// answer.
const MIN_CELL: f32 = 6.0;
const WRITABLE_CELL: f32 = 20.0;
const ANSWER_CELL: f32 = 12.0;
/// The same for an answer in a book of one puzzle to a page, which is for large print.
const LARGE_ANSWER_CELL: f32 = 24.0;

/// How many puzzles share a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PerPage {
    /// Large print, in the answers too.
    One = 1,
    /// Two.
    Two = 2,
    /// Four.
    Four = 4,
    /// Six.
    Six = 6,
}

/// The design of a book. By default it is A4 with margins of 15 mm and a gutter of 5 mm, has up to
/// four puzzles to a page, and ends with the answers.
#[derive(Clone, Debug)]
#[must_use]
pub struct Book {
    paper: Paper,
    margin: Length,
    gutter: Length,
    per_page: Option<PerPage>,
    title: String,
    has_title_page: bool,
    has_answers: bool,
}

/// Why a book cannot be set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BookError {
    /// There is nothing to print.
    #[error("a book needs at least one puzzle")]
    Empty,
    /// The font lacks this character of the title.
    #[error("the font lacks {0:?} (U+{code:04X}), which is in the title", code = u32::from(*.0))]
    MissingCharacter(char),
    /// This character of the title is of a script that runs from right to left.
    #[error("the title has {0:?} (U+{code:04X}), and right-to-left scripts cannot be set", code = u32::from(*.0))]
    RightToLeft(char),
    /// The title does not fit across the page, even in small type.
    #[error("the title is too long for the width of the page")]
    TitleTooLong,
    /// The boards would be too small to read.
    #[error(
        "cells or pencil marks would be under 2 mm wide; use larger paper, smaller margins or fewer puzzles to a page"
    )]
    NoRoom,
}

impl Default for Book {
    fn default() -> Self {
        Self {
            paper: Paper::A4,
            margin: Length::mm(15.0),
            gutter: Length::mm(5.0),
            per_page: None,
            title: String::new(),
            has_title_page: false,
            has_answers: true,
        }
    }
}

impl Book {
    /// The default design.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the trim size.
    pub fn paper(self, paper: Paper) -> Self {
        Self { paper, ..self }
    }

    /// Sets the blank border. The title and the page numbers stand inside it too.
    pub fn margin(self, margin: Length) -> Self {
        Self { margin, ..self }
    }

    /// Sets what is added to the margin at the binding: the left of odd pages, the right of even.
    pub fn gutter(self, gutter: Length) -> Self {
        Self { gutter, ..self }
    }

    /// Sets how many puzzles share a page. Left alone, it is the most up to four that leave room to
    /// write.
    pub fn per_page(self, per_page: PerPage) -> Self {
        Self { per_page: Some(per_page), ..self }
    }

    /// Sets the title, which heads every page.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Starts with a page that has only the title, if there is one, and a blank page behind it.
    pub fn title_page(self) -> Self {
        Self { has_title_page: true, ..self }
    }

    /// Leaves out the answers.
    pub fn without_answers(self) -> Self {
        Self { has_answers: false, ..self }
    }

    /// Lays out `entries`, numbered from 1.
    pub fn typeset(&self, entries: &[Entry]) -> Result<Document, BookError> {
        let span = entries
            .iter()
            .map(|entry| entry.puzzle.span())
            .reduce(f32::max)
            .ok_or(BookError::Empty)?;
        let span_in_marks =
            entries.iter().map(|entry| entry.puzzle.span_in_marks()).fold(span, f32::max);
        let mut pages = Pages::new(self, title::clean(&self.title)?)?;
        let area = pages.area();
        let ruled = Board::one_of_each_key(entries.iter().map(|entry| &entry.puzzle));
        // The first of `counts` that leaves cells of this size.
        let densest = |counts: &[usize], cell: f32, ruled| {
            counts
                .iter()
                .copied()
                .find(|&count| Slots::new(count, area, ruled).board / span >= cell)
                .unwrap_or(1)
        };
        let count = match self.per_page {
            Some(count) => count as usize,
            None if entries.len() == 1 => 1,
            None => densest(&[4, 2], WRITABLE_CELL.max(MIN_CELL * span_in_marks / span), &ruled),
        };
        let slots = Slots::new(count, area, &ruled);
        if slots.board / span_in_marks < MIN_CELL {
            return Err(BookError::NoRoom);
        }

        if self.has_title_page {
            pages.add_title_page();
        }
        pages.add_boards(
            None,
            slots,
            (1..).zip(entries).map(|(number, entry)| (number, &entry.puzzle, Some(entry.label))),
        );
        if self.has_answers {
            let cell = if count == 1 { LARGE_ANSWER_CELL } else { ANSWER_CELL };
            let slots = Slots::new(densest(&[12, 6, 4, 2], cell, &[]).max(count), area, &[]);
            pages.add_boards(
                Some("Answers"),
                slots,
                (1..)
                    .zip(entries)
                    .filter_map(|(number, it)| Some((number, it.answer.as_ref()?, None))),
            );
        }
        Ok(pages.finish())
    }
}
