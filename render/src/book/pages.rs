//! The pages of a book, with their heads and numbers.

use super::lettering::Lettering;
use super::slots::Slots;
use super::{Book, BookError};
use crate::Document;
use crate::board::Board;
use crate::drawing::{Anchor, Colour, Drawing, Pen, Point, TextStyle, at, line};
use crate::font::Font;

pub(super) const HEAD: TextStyle =
    TextStyle { font: Font::Bold, size: 13.0, colour: Colour::BLACK };
pub(super) const FOLIO: TextStyle = TextStyle { font: Font::Regular, size: 10.0, ..HEAD };
/// The heights that the head and the page number take from a page, and a heading from the first
/// page of its part.
const HEAD_HEIGHT: f32 = 30.0;
const FOLIO_HEIGHT: f32 = 24.0;
pub(super) const HEADING_HEIGHT: f32 = 36.0;
/// The least width that the head keeps for the name of a part, and the gap before that name.
const PART_WIDTH: f32 = 56.0;
const PART_GAP: f32 = 8.0;
pub(super) const LEADING: f32 = 1.2;
/// The smallest type that a label may shrink to.
const MIN_LABEL: f32 = 4.0;

pub(super) struct Pages<'b> {
    book: &'b Book,
    pub lettering: Lettering<'b>,
    pub title: Option<String>,
    /// The title as it heads a page.
    head: Option<(TextStyle, Vec<String>)>,
    part_width: f32,
    /// What is left within the margins and the gutter.
    pub inside: Point,
    pub pages: Vec<Drawing>,
}

/// A board with its number, and a label that may be empty.
pub(super) type Numbered<'e> = (u64, &'e Board, &'e str);

/// The sizes of type for the head of a page, each with the lines that it may take.
fn head_sizes(largest: u8) -> impl Iterator<Item = (u8, usize)> {
    (9..=largest).rev().map(|size| (size, 1)).chain((6..=8).rev().map(|size| (size, 2)))
}

impl<'b> Pages<'b> {
    /// No pages yet, of a book whose parts have these `names`.
    pub fn new(
        book: &'b Book,
        lettering: Lettering<'b>,
        names: &[String],
    ) -> Result<Self, BookError> {
        let Book { paper, margin, gutter, .. } = book;
        let inside = at(paper.width.0 - gutter.0, paper.height.0) - at(margin.0, margin.0) * 2.0;
        let is_valid =
            [paper.width, paper.height, *margin, *gutter].iter().all(|length| length.is_valid());
        if !is_valid || inside.x <= PART_WIDTH {
            return Err(BookError::NoRoom);
        }
        let widest = names.iter().map(|name| lettering.width(name, FOLIO)).fold(0.0, f32::max);
        let part_width = (widest + 2.0 * PART_GAP).min(0.4 * inside.x).max(PART_WIDTH);
        let title = Some(lettering.clean(&book.title)?).filter(|title| !title.is_empty());
        let fit =
            |title: &String| lettering.fit(title, HEAD, inside.x - part_width, head_sizes(13));
        let head = title.as_ref().map(fit).transpose()?;
        Ok(Self { book, lettering, title, head, part_width, inside, pages: Vec::new() })
    }

    /// The room between the head of a page and its number.
    pub fn area(&self) -> Point {
        self.inside - at(0.0, HEAD_HEIGHT + FOLIO_HEIGHT)
    }

    /// The number of the next page.
    pub fn next_number(&self) -> usize {
        self.pages.len() + 1
    }

    /// The next page, blank, and the corner of what is inside its margins.
    pub fn blank(&self) -> (Drawing, Point) {
        let Book { paper, margin, gutter, .. } = self.book;
        let is_odd = self.pages.len().is_multiple_of(2);
        let corner = at(margin.0 + if is_odd { gutter.0 } else { 0.0 }, margin.0);
        (Drawing::new(at(paper.width.0, paper.height.0)), corner)
    }

    /// The next page of the part with this `name`, and the corner of the room that is left on it.
    /// The name is in the head of the page, unless it is a heading.
    pub fn open(&self, name: &str, is_heading: bool) -> Result<(Drawing, Point), BookError> {
        let (mut page, corner) = self.blank();
        self.draw_head(&mut page, corner, if is_heading { "" } else { name })?;
        let corner = corner + at(0.0, HEAD_HEIGHT);
        if !is_heading {
            return Ok((page, corner));
        }
        let style = self.lettering.fitting(name, TextStyle { size: 20.0, ..HEAD }, self.inside.x);
        let baseline = corner + at(self.inside.x / 2.0, 22.0);
        self.lettering.set(&mut page, name, baseline, Anchor::Middle, style);
        Ok((page, corner + at(0.0, HEADING_HEIGHT)))
    }

    /// Numbers `page`, and adds it.
    pub fn close(&mut self, mut page: Drawing) {
        let foot = self.blank().1 + at(self.inside.x / 2.0, self.inside.y - 0.25 * FOLIO.size);
        page.text(self.next_number().to_string(), foot, Anchor::Middle, FOLIO);
        self.pages.push(page);
    }

    /// The places for `count` boards on a page, with room for the rules of any of `ruled`.
    pub fn slots(&self, count: usize, has_heading: bool, ruled: &[&Board]) -> Slots {
        let area = self.area() - at(0.0, if has_heading { HEADING_HEIGHT } else { 0.0 });
        Slots::new(count, area, ruled)
    }

    /// Adds the pages of the part with this `name`, each with `count` of its `boards`.
    pub fn add_boards(
        &mut self,
        name: &str,
        has_heading: bool,
        count: usize,
        boards: &[Numbered<'_>],
        ruled: &[&Board],
    ) -> Result<(), BookError> {
        for (index, boards) in boards.chunks(count).enumerate() {
            let is_heading = has_heading && index == 0;
            let ((mut page, corner), slots) =
                (self.open(name, is_heading)?, self.slots(count, is_heading, ruled));
            for (slot, &(number, board, label)) in boards.iter().enumerate() {
                let corner = corner + slots.corner(slot);
                self.draw_label(&mut page, corner, slots, number, label)?;
                board.draw(&mut page, corner, slots.board);
                if slots.has_rules {
                    board.key(slots.board).draw(&mut page, corner + at(0.0, slots.board));
                }
            }
            self.close(page);
        }
        Ok(())
    }

    fn draw_label(
        &self,
        page: &mut Drawing,
        corner: Point,
        slots: Slots,
        number: u64,
        label: &str,
    ) -> Result<(), BookError> {
        let (baseline, number) = (corner - at(0.0, 0.5 * slots.label), number.to_string());
        let label = self.lettering.clean(label)?;
        let style = TextStyle { size: slots.label, ..HEAD }.fitting(&number, slots.board / 2.0);
        let room = slots.board - style.width(&number) - 0.5 * style.size;
        page.text(number, baseline, Anchor::Start, style);
        if !label.is_empty() {
            let fitted =
                self.lettering.fitting(&label, TextStyle { font: Font::Regular, ..style }, room);
            if fitted.size < MIN_LABEL.min(style.size / 2.0) {
                return Err(BookError::too_long(&label));
            }
            self.lettering.set(page, &label, baseline + at(slots.board, 0.0), Anchor::End, fitted);
        }
        Ok(())
    }

    fn draw_head(&self, page: &mut Drawing, corner: Point, part: &str) -> Result<(), BookError> {
        let (start, across) = (corner + at(0.0, HEAD_HEIGHT - 13.0), at(self.inside.x, 0.0));
        let mut set = |(style, lines): &(TextStyle, Vec<String>), place: Point, anchor| {
            for (line, above) in lines.iter().zip((0..lines.len()).rev()) {
                let place = place - at(0.0, LEADING * style.size * above as f32);
                self.lettering.set(page, line, place, anchor, *style);
            }
        };
        match &self.head {
            None if part.is_empty() => return Ok(()),
            None => {
                let name = self.lettering.fit(part, HEAD, across.x, head_sizes(13))?;
                set(&name, start, Anchor::Start);
            }
            Some(title) if part.is_empty() => set(title, start, Anchor::Start),
            Some(title) => {
                let room = self.part_width - PART_GAP;
                set(title, start, Anchor::Start);
                set(
                    &self.lettering.fit(part, FOLIO, room, head_sizes(10))?,
                    start + across,
                    Anchor::End,
                );
            }
        }
        page.stroke(
            line([start, start + across].map(|end| end + at(0.0, 6.0))),
            Pen::new(Colour::BLACK, 0.5),
        );
        Ok(())
    }

    pub fn finish(self) -> Document {
        Document { title: self.title, pages: self.pages }
    }
}
