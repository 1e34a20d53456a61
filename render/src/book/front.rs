//! The pages before the puzzles: the title, the contents and the rules.

use std::ops::{Range, RangeInclusive};

use super::BookError;
use super::pages::{FOLIO, HEAD, HEADING_HEIGHT, LEADING, Pages};
use super::rules::{Rule, span};
use crate::drawing::{Anchor, Drawing, Point, TextStyle, at};

const BODY: TextStyle = TextStyle { size: 11.0, ..FOLIO };
const SUBHEADING: TextStyle = TextStyle { size: 11.0, ..HEAD };
/// The height of a line of the rules, and of a row of the contents.
const LINE: f32 = 16.0;
const ROW: f32 = 24.0;

/// A row of the contents.
pub(super) struct Listing {
    pub name: String,
    pub puzzles: Option<RangeInclusive<u64>>,
    pub page: usize,
}

impl Pages<'_> {
    /// Adds a page that has only the title, if there is one, and a blank page behind it.
    pub fn add_title_page(&mut self) -> Result<(), BookError> {
        let Some(title) = &self.title else { return Ok(()) };
        let choices = (6..=32).rev().map(|size| (size, 5));
        let (style, lines) = self.lettering.fit(title, HEAD, self.inside.x, choices)?;
        let (mut page, corner) = self.blank();
        let middle = corner + at(0.5 * self.inside.x, 0.4 * self.inside.y + style.height() / 2.0);
        for (number, line) in lines.iter().enumerate() {
            let down = LEADING * style.size * (number as f32 - lines.len() as f32 / 2.0);
            self.lettering.set(&mut page, line, middle + at(0.0, down), Anchor::Middle, style);
        }
        self.pages.push(page);
        self.pages.push(self.blank().0);
        Ok(())
    }

    /// Adds the pages for so many `rows` of contents, to be [filled](Self::fill_contents) once
    /// their page numbers are known.
    pub fn reserve_contents(&mut self, rows: usize) -> Result<Range<usize>, BookError> {
        let start = self.pages.len();
        self.add_lines("Contents", &vec![(); rows], ROW, |_, _, _, _| {})?;
        Ok(start..self.pages.len())
    }

    pub fn fill_contents(
        &mut self,
        pages: Range<usize>,
        rows: &[Listing],
    ) -> Result<(), BookError> {
        let rest = self.pages.split_off(pages.end);
        self.pages.truncate(pages.start);
        self.add_lines("Contents", rows, ROW, |pages, page, start, row| {
            let (width, lettering) = (pages.inside.x, &pages.lettering);
            let style = lettering.fitting(&row.name, SUBHEADING, 0.55 * width);
            lettering.set(page, &row.name, start, Anchor::Start, style);
            if let Some(puzzles) = &row.puzzles {
                let plural = if puzzles.start() == puzzles.end() { "" } else { "s" };
                let text = format!("Puzzle{plural} {}", span(puzzles));
                let style = BODY.fitting(&text, 0.3 * width);
                page.text(text, start + at(0.58 * width, 0.0), Anchor::Start, style);
            }
            page.text(row.page.to_string(), start + at(width, 0.0), Anchor::End, BODY);
        })?;
        self.pages.extend(rest);
        Ok(())
    }

    /// Adds the `rules` of a book that has `all` these puzzles.
    pub fn add_rules(
        &mut self,
        rules: &[Rule],
        all: &RangeInclusive<u64>,
    ) -> Result<(), BookError> {
        let mut lines = Vec::new();
        for rule in rules {
            for (text, style) in [(rule.heading(all), SUBHEADING), (rule.sentences.join(" "), BODY)]
            {
                lines
                    .extend(style.wrap(&text, self.inside.x).into_iter().map(|line| (line, style)));
            }
            lines.push((String::new(), BODY));
        }
        lines.pop();
        self.add_lines("Rules", &lines, LINE, |_, page, start, (line, style)| {
            if !line.is_empty() {
                page.text(line, start, Anchor::Start, *style);
            }
        })
    }

    /// Adds a part of `lines`, each of which is to be `set` from the start of its baseline.
    fn add_lines<L>(
        &mut self,
        name: &str,
        lines: &[L],
        height: f32,
        set: impl Fn(&Self, &mut Drawing, Point, &L),
    ) -> Result<(), BookError> {
        let per_page = ((self.area().y - HEADING_HEIGHT) / height).max(1.0) as usize;
        for (index, lines) in lines.chunks(per_page).enumerate() {
            let (mut page, corner) = self.open(name, index == 0)?;
            for (number, line) in lines.iter().enumerate() {
                set(self, &mut page, corner + at(0.0, height * (number as f32 + 0.75)), line);
            }
            self.close(page);
        }
        Ok(())
    }
}
