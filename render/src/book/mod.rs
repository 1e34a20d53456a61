//! A book: numbered puzzles, so many to a page, and their answers at the back.

mod entry;
mod front;
mod label;
mod lettering;
mod pages;
mod paper;
mod rules;
mod slots;
mod typeface;

pub use entry::{Entry, Unfit};
use front::Listing;
pub use label::{Label, ParseLabelError};
use lettering::Lettering;
use pages::Pages;
pub use paper::{Length, Paper, ParseLengthError};
pub use typeface::{NotAFont, Typeface};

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

/// Puzzles that stand together under a heading.
#[derive(Clone, Debug)]
pub struct Section {
    /// The heading.
    pub name: String,
    /// The puzzles, in order.
    pub entries: Vec<Entry>,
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
    has_contents: bool,
    has_rules: bool,
    has_answers: bool,
    first_number: u32,
    typefaces: Vec<Typeface>,
}

/// Why a book cannot be set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BookError {
    /// There is nothing to print.
    #[error("a book needs at least one puzzle")]
    Empty,
    /// No font has this character of the title, a name or a label.
    #[error("the font lacks {0:?} (U+{code:04X}); give a font that has it", code = u32::from(*.0))]
    MissingCharacter(char),
    /// The title, name or label that starts so does not fit, even in small type.
    #[error("{0:?} is too long for its place on the page")]
    TooLong(String),
    /// The boards would be too small to read.
    #[error(
        "cells or pencil marks would be under 2 mm wide; use larger paper, smaller margins or fewer puzzles to a page"
    )]
    NoRoom,
}

impl BookError {
    fn too_long(text: &str) -> Self {
        let more = text.chars().nth(30).map(|_| '…');
        Self::TooLong(text.chars().take(30).chain(more).collect())
    }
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
            has_contents: false,
            has_rules: false,
            has_answers: true,
            first_number: 1,
            typefaces: Vec::new(),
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

    /// Lists the sections, the rules and the answers, with their pages.
    pub fn contents(self) -> Self {
        Self { has_contents: true, ..self }
    }

    /// States the rules of each kind of puzzle, before the first.
    pub fn rules(self) -> Self {
        Self { has_rules: true, ..self }
    }

    /// Sets the number of the first puzzle. The default is 1.
    pub fn first_number(self, first_number: u32) -> Self {
        Self { first_number, ..self }
    }

    /// Adds a font for the title, the names of sections and the labels. Each character is set in
    /// the first that has it, or else in the built-in one.
    pub fn typeface(mut self, typeface: Typeface) -> Self {
        self.typefaces.push(typeface);
        self
    }

    /// Fails if the title and these `names` of sections cannot be set, whatever the puzzles.
    pub fn check<'n>(&self, names: impl IntoIterator<Item = &'n str>) -> Result<(), BookError> {
        let (pages, names) = self.start(names)?;
        names.iter().try_for_each(|name| pages.open(name, false).map(drop))
    }

    /// Fails if no font has some character of `label`.
    pub fn check_label(&self, label: &Label) -> Result<(), BookError> {
        let words = label.fill(|_| Some(String::new())).unwrap_or_default();
        Lettering::new(&self.typefaces).clean(&words).map(drop)
    }

    /// Lays out `entries`, with no sections.
    pub fn typeset(&self, entries: &[Entry]) -> Result<Document, BookError> {
        self.lay_out(&[("", entries)])
    }

    /// Lays out `sections`, each from a new page. Their puzzles are numbered straight through.
    pub fn typeset_sections(&self, sections: &[Section]) -> Result<Document, BookError> {
        let filled = sections.iter().filter(|section| !section.entries.is_empty());
        self.lay_out(&Vec::from_iter(filled.map(|section| (&*section.name, &*section.entries))))
    }

    /// No pages yet, and the `names` of sections as they are set.
    fn start<'n>(
        &self,
        names: impl IntoIterator<Item = &'n str>,
    ) -> Result<(Pages<'_>, Vec<String>), BookError> {
        let lettering = Lettering::new(&self.typefaces);
        let names: Vec<_> =
            names.into_iter().map(|it| lettering.clean(it)).collect::<Result<_, _>>()?;
        Ok((Pages::new(self, lettering, &names)?, names))
    }

    fn lay_out(&self, sections: &[(&str, &[Entry])]) -> Result<Document, BookError> {
        let first = u64::from(self.first_number);
        let numbered = Vec::from_iter((first..).zip(sections.iter().flat_map(|section| section.1)));
        let last = numbered.last().ok_or(BookError::Empty)?.0;
        let answers = numbered.iter().filter(|_| self.has_answers);
        let answers =
            Vec::from_iter(answers.filter_map(|&(n, it)| Some((n, it.answer.as_ref()?, ""))));
        let (mut pages, names) = self.start(sections.iter().map(|section| section.0))?;

        if self.has_title_page {
            pages.add_title_page()?;
        }
        let rows = usize::from(self.has_rules) + names.len() + usize::from(!answers.is_empty());
        let reserved = self.has_contents.then(|| pages.reserve_contents(rows)).transpose()?;
        let mut contents = Vec::new();
        if self.has_rules {
            contents.push(Listing {
                name: "Rules".into(),
                puzzles: None,
                page: pages.next_number(),
            });
            let rules = rules::of(numbered.iter().map(|&(number, entry)| (number, &entry.puzzle)));
            pages.add_rules(&rules, &(first..=last))?;
        }
        let (mut next, mut fewest) = (first, usize::MAX);
        for (name, (_, entries)) in names.into_iter().zip(sections) {
            let ruled = Board::one_of_each_key(entries.iter().map(|entry| &entry.puzzle));
            let count = self.puzzles_per_page(&pages, entries, !name.is_empty(), &ruled)?;
            let numbers = next..=next + entries.len() as u64 - 1;
            let boards = numbers.clone().zip(*entries).map(|(n, it)| (n, &it.puzzle, &*it.label));
            let page = pages.next_number();
            pages.add_boards(&name, !name.is_empty(), count, &Vec::from_iter(boards), &ruled)?;
            (next, fewest) = (numbers.end() + 1, fewest.min(count));
            contents.push(Listing { name, puzzles: Some(numbers), page });
        }
        if !answers.is_empty() {
            contents.push(Listing {
                name: "Answers".into(),
                puzzles: None,
                page: pages.next_number(),
            });
            let is_large = self.per_page.map_or(fewest == 1, |count| count == PerPage::One);
            let cell = if is_large { LARGE_ANSWER_CELL } else { ANSWER_CELL };
            let span = answers.iter().map(|(_, board, _)| board.span()).fold(0.0, f32::max);
            let count = densest(&pages, &[12, 6, 4, 2], cell * span, &[]).max(fewest);
            pages.add_boards("Answers", false, count, &answers, &[])?;
        }
        reserved.map_or(Ok(()), |reserved| pages.fill_contents(reserved, &contents))?;
        Ok(pages.finish())
    }

    fn puzzles_per_page(
        &self,
        pages: &Pages<'_>,
        entries: &[Entry],
        has_heading: bool,
        ruled: &[&Board],
    ) -> Result<usize, BookError> {
        let span = entries.iter().map(|entry| entry.puzzle.span()).fold(0.0, f32::max);
        let marks = entries.iter().map(|entry| entry.puzzle.span_in_marks()).fold(span, f32::max);
        let count = match self.per_page {
            Some(count) => count as usize,
            None if entries.len() == 1 && !has_heading => 1,
            None => densest(pages, &[4, 2], (WRITABLE_CELL * span).max(MIN_CELL * marks), ruled),
        };
        let has_room = pages.slots(count, has_heading, ruled).board / marks >= MIN_CELL;
        if has_room { Ok(count) } else { Err(BookError::NoRoom) }
    }
}

/// The first of `counts` of boards to a page that leaves each this `wide`, or else 1.
fn densest(pages: &Pages<'_>, counts: &[usize], wide: f32, ruled: &[&Board]) -> usize {
    counts
        .iter()
        .copied()
        .find(|&count| pages.slots(count, false, ruled).board >= wide)
        .unwrap_or(1)
}
