//! The key and the words under a diagram.

use csp_strategies::Deduction;

use super::Legend;
use crate::drawing::{Anchor, Colour, Drawing, Point, TextStyle, at};
use crate::font::Font;

const BODY: TextStyle = TextStyle { font: Font::Regular, size: 11.5, colour: Colour::BLACK };
const SMALL: TextStyle = TextStyle { size: 9.5, colour: Colour::grey(64), ..BODY };
const LEADING: f32 = 1.4;
/// A longer argument is for reading in the terminal.
const MAX_LINES: usize = 60;

/// Draws them in the `width` under `corner`, and returns where they end.
pub(super) fn draw(
    drawing: &mut Drawing,
    corner: Point,
    width: f32,
    deduction: &Deduction,
    used: &Legend,
) -> f32 {
    let mut column = Column { drawing, left: corner.x, width, bottom: corner.y };
    column.key(used);
    column.bottom += 12.0;
    column.paragraph(
        deduction.strategy().title(),
        0.0,
        TextStyle { font: Font::Bold, size: 13.0, ..BODY },
    );
    column.bottom += 2.0;
    column.paragraph(deduction.sentence(), 0.0, BODY);
    let argument = deduction.argument();
    column.bottom += 4.0;
    for line in argument.iter().take(MAX_LINES) {
        column.paragraph(&line.text, 14.0 * line.depth as f32, SMALL);
    }
    if argument.len() > MAX_LINES {
        column.paragraph(
            &format!("The argument goes on for {} more lines.", argument.len() - MAX_LINES),
            0.0,
            SMALL,
        );
    }
    column.bottom
}

struct Column<'d> {
    drawing: &'d mut Drawing,
    left: f32,
    width: f32,
    /// The last baseline.
    bottom: f32,
}

impl Column<'_> {
    fn key(&mut self, used: &Legend) {
        const SAMPLE: f32 = 23.0;
        let mut across = self.width;
        for mark in used {
            let width = SAMPLE + SMALL.width(mark.meaning());
            if across + width > self.width {
                (across, self.bottom) = (0.0, self.bottom + 21.0);
            }
            let start = at(self.left + across, self.bottom);
            mark.draw(self.drawing, start + at(10.0, -SMALL.height() / 2.0), 6.0);
            self.drawing.text(mark.meaning(), start + at(SAMPLE, 0.0), Anchor::Start, SMALL);
            across += width + 14.0;
        }
    }

    fn paragraph(&mut self, text: &str, indent: f32, style: TextStyle) {
        for line in style.wrap(text, self.width - indent) {
            self.bottom += LEADING * style.size;
            self.drawing.text(line, at(self.left + indent, self.bottom), Anchor::Start, style);
        }
    }
}
