//! The pages of a book, with their heads and numbers.

use super::slots::Slots;
use super::{Book, BookError, title};
use crate::Document;
use crate::board::Board;
use crate::drawing::{Anchor, Colour, Drawing, Pen, Point, TextStyle, at, line};
use crate::font::Font;

const HEAD: TextStyle = TextStyle { font: Font::Bold, size: 13.0, colour: Colour::BLACK };
const FOLIO: TextStyle = TextStyle { font: Font::Regular, size: 10.0, colour: Colour::BLACK };
/// The heights that the head and the page number take from the page.
const HEAD_HEIGHT: f32 = 30.0;
const FOLIO_HEIGHT: f32 = 24.0;
/// The width that the head keeps for the name of a part.
const PART_WIDTH: f32 = 56.0;
const LEADING: f32 = 1.2;

pub(super) struct Pages<'b> {
    book: &'b Book,
    title: Option<String>,
    /// The title as it heads a page.
    head: Option<(TextStyle, Vec<String>)>,
    /// What is left within the margins and the gutter.
    inside: Point,
    pages: Vec<Drawing>,
}

impl<'b> Pages<'b> {
    pub fn new(book: &'b Book, title: Option<String>) -> Result<Self, BookError> {
        let Book { paper, margin, gutter, .. } = book;
        let inside = at(paper.width.0 - gutter.0, paper.height.0) - at(margin.0, margin.0) * 2.0;
        let is_valid =
            [paper.width, paper.height, *margin, *gutter].iter().all(|length| length.is_valid());
        if !is_valid || inside.x <= PART_WIDTH {
            return Err(BookError::NoRoom);
        }
        let head = title.as_ref().map(|title| {
            let choices =
                (9..=13).rev().map(|size| (size, 1)).chain((6..=8).rev().map(|size| (size, 2)));
            title::fit(title, HEAD, inside.x - PART_WIDTH, choices).ok_or(BookError::TitleTooLong)
        });
        Ok(Self { book, head: head.transpose()?, title, inside, pages: Vec::new() })
    }

    /// The room for boards on a page.
    pub fn area(&self) -> Point {
        self.inside - at(0.0, HEAD_HEIGHT + FOLIO_HEIGHT)
    }

    /// The next page, blank, and the corner of what is inside its margins.
    fn blank(&self) -> (Drawing, Point) {
        let Book { paper, margin, gutter, .. } = self.book;
        let is_odd = self.pages.len().is_multiple_of(2);
        let corner = at(margin.0 + if is_odd { gutter.0 } else { 0.0 }, margin.0);
        (Drawing::new(at(paper.width.0, paper.height.0)), corner)
    }

    pub fn add_title_page(&mut self) {
        let choices = (6..=32).rev().map(|size| (size, 5));
        let fitted =
            self.title.as_ref().and_then(|title| title::fit(title, HEAD, self.inside.x, choices));
        let Some((style, lines)) = fitted else { return };
        let (mut page, corner) = self.blank();
        let (step, middle) =
            (LEADING * style.size, corner + at(0.5 * self.inside.x, 0.4 * self.inside.y));
        for (number, line) in lines.iter().enumerate() {
            page.centred(
                line,
                middle + at(0.0, step * (number as f32 - lines.len() as f32 / 2.0)),
                style,
            );
        }
        self.pages.push(page);
        self.pages.push(self.blank().0);
    }

    /// Adds the pages of one `part`, whose boards have numbers and may have labels.
    pub fn add_boards<'e>(
        &mut self,
        part: Option<&str>,
        slots: Slots,
        boards: impl Iterator<Item = (u32, &'e Board, Option<&'e str>)>,
    ) {
        let numbered: Vec<_> = boards.collect();
        for boards in numbered.chunks(slots.count) {
            let (mut page, corner) = self.blank();
            self.draw_head(&mut page, corner, part);
            for (slot, &(number, board, label)) in boards.iter().enumerate() {
                let corner = corner + at(0.0, HEAD_HEIGHT) + slots.corner(slot);
                let (baseline, number) =
                    (corner - at(0.0, 0.5 * slots.label), u32::to_string(&number));
                let style = TextStyle { size: slots.label, ..HEAD }
                    .fitting(&format!("{number}  {}", label.unwrap_or("")), slots.board);
                page.text(number, baseline, Anchor::Start, style);
                if let Some(label) = label {
                    page.text(
                        label,
                        baseline + at(slots.board, 0.0),
                        Anchor::End,
                        TextStyle { font: Font::Regular, ..style },
                    );
                }
                board.draw(&mut page, corner, slots.board);
                if slots.has_rules {
                    board.key(slots.board).draw(&mut page, corner + at(0.0, slots.board));
                }
            }
            let foot = corner + at(self.inside.x / 2.0, self.inside.y - 0.25 * FOLIO.size);
            page.text((self.pages.len() + 1).to_string(), foot, Anchor::Middle, FOLIO);
            self.pages.push(page);
        }
    }

    fn draw_head(&self, page: &mut Drawing, corner: Point, part: Option<&str>) {
        let (start, across) = (corner + at(0.0, HEAD_HEIGHT - 13.0), at(self.inside.x, 0.0));
        match (&self.head, part) {
            (None, None) => return,
            (None, Some(part)) => page.text(part, start, Anchor::Start, HEAD),
            (Some((style, lines)), _) => {
                for (line, above) in lines.iter().zip((0..lines.len()).rev()) {
                    page.text(
                        line,
                        start - at(0.0, LEADING * style.size * above as f32),
                        Anchor::Start,
                        *style,
                    );
                }
                part.into_iter()
                    .for_each(|part| page.text(part, start + across, Anchor::End, FOLIO));
            }
        }
        page.stroke(
            line([start, start + across].map(|end| end + at(0.0, 6.0))),
            Pen::new(Colour::BLACK, 0.5),
        );
    }

    pub fn finish(self) -> Document {
        Document { title: self.title, pages: self.pages }
    }
}
