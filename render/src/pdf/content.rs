//! A drawing as the operators of a page, whose `y` runs up from the bottom.

use pdf_writer::types::{LineCapStyle, LineJoinStyle, TextRenderingMode};
use pdf_writer::{Content, Name, Str, TextStr};

use super::resource_name;
use super::subset::Subset;
use crate::drawing::{Colour, Drawing, Item, Pen, Point, Segment, at, rounded};
use crate::font::Font;

pub(super) fn write(drawing: &Drawing, subsets: &mut [Subset; 2]) -> Vec<u8> {
    let mut page = Page { content: Content::new(), height: drawing.size.y, fill: Colour::BLACK };
    for item in &drawing.items {
        match item {
            Item::Shape { path, fill, pen } => page.shape(path, *fill, *pen),
            Item::Text { text, place, anchor, style } => {
                let [x, y] = page.place(*place - at(anchor.before(style.width(text)), 0.0));
                page.fill_with(style.colour);
                let glyphs = subsets[style.font as usize].encode(text);
                page.content.begin_text().set_font(resource_name(style.font), rounded(style.size));
                page.content.next_line(x, y).show(Str(&glyphs)).end_text();
            }
            Item::Transcript { text, place, width, size } => {
                page.transcript(
                    text,
                    *place,
                    at(*width, *size),
                    &mut subsets[Font::Regular as usize],
                );
            }
        }
    }
    page.content.finish().into_vec()
}

struct Page {
    content: Content,
    height: f32,
    fill: Colour,
}

/// A grey is kept as one, so that a press prints it with black ink alone.
enum DeviceColour {
    Grey(f32),
    Rgb([f32; 3]),
}

impl From<Colour> for DeviceColour {
    fn from(Colour(channels): Colour) -> Self {
        let shares = channels.map(|channel| rounded(f32::from(channel) / 255.0));
        if channels == [channels[0]; 3] { Self::Grey(shares[0]) } else { Self::Rgb(shares) }
    }
}

impl Page {
    fn place(&self, point: Point) -> [f32; 2] {
        [point.x, self.height - point.y].map(rounded)
    }

    fn fill_with(&mut self, colour: Colour) {
        if std::mem::replace(&mut self.fill, colour) != colour {
            match colour.into() {
                DeviceColour::Grey(grey) => self.content.set_fill_gray(grey),
                DeviceColour::Rgb([red, green, blue]) => {
                    self.content.set_fill_rgb(red, green, blue)
                }
            };
        }
    }

    /// Gives `text` as the meaning of an invisible dash, which is stretched to this `size`.
    fn transcript(&mut self, text: &str, place: Point, size: Point, subset: &mut Subset) {
        let ([x, y], across) = (self.place(place), size.x / subset.font.advance('-'));
        let content = self.content.save_state();
        content.begin_text().set_font(resource_name(subset.font), 1.0);
        content.set_text_rendering_mode(TextRenderingMode::Invisible);
        content.set_text_matrix([rounded(across), 0.0, 0.0, rounded(size.y), x, y]);
        let mut span = content.begin_marked_content_with_properties(Name(b"Span"));
        span.properties().actual_text(TextStr(text));
        drop(span);
        content.show(Str(&subset.encode("-"))).end_marked_content().end_text().restore_state();
    }

    fn shape(&mut self, path: &[Segment], fill: Option<Colour>, pen: Option<Pen>) {
        if let Some(colour) = fill {
            self.fill_with(colour);
        }
        if let Some(pen) = pen {
            match pen.colour.into() {
                DeviceColour::Grey(grey) => self.content.set_stroke_gray(grey),
                DeviceColour::Rgb([red, green, blue]) => {
                    self.content.set_stroke_rgb(red, green, blue)
                }
            };
            let dashes = pen.dashes.into_iter().flatten().map(rounded);
            self.content.set_line_width(rounded(pen.width)).set_dash_pattern(dashes, 0.0);
            let (cap, join) = match pen.is_round {
                true => (LineCapStyle::RoundCap, LineJoinStyle::RoundJoin),
                false => (LineCapStyle::ButtCap, LineJoinStyle::MiterJoin),
            };
            self.content.set_line_cap(cap).set_line_join(join);
        }
        for &segment in path {
            match segment {
                Segment::Move(to) => {
                    let [x, y] = self.place(to);
                    self.content.move_to(x, y)
                }
                Segment::Line(to) => {
                    let [x, y] = self.place(to);
                    self.content.line_to(x, y)
                }
                Segment::Curve(points) => {
                    let [[x1, y1], [x2, y2], [x, y]] = points.map(|point| self.place(point));
                    self.content.cubic_to(x1, y1, x2, y2, x, y)
                }
                Segment::Close => self.content.close_path(),
            };
        }
        match (fill, pen) {
            (Some(_), Some(_)) => self.content.fill_nonzero_and_stroke(),
            (Some(_), None) => self.content.fill_nonzero(),
            (None, _) => self.content.stroke(),
        };
    }
}
