//! The rules in words, under a board.

use super::frame::draw_figures;
use crate::drawing::{Anchor, Colour, Drawing, Point, TextStyle, at};
use crate::font::Font;
use crate::picture::Legend;

const LEADING: f32 = 1.3;
/// In sizes of the type: a cell of a sample, and the room before the words that go with one.
const SAMPLE_CELL: f32 = 1.8;
const INDENT: f32 = 3.0 * SAMPLE_CELL + 0.4;

/// Rules, set in lines of some width.
pub(crate) struct Key<'p> {
    style: TextStyle,
    paragraphs: Vec<(&'p Legend, Vec<String>)>,
}

impl<'p> Key<'p> {
    pub fn new(legends: &'p [Legend], width: f32) -> Self {
        let size = (width / 34.0).clamp(6.0, 11.5);
        let style = TextStyle { font: Font::Regular, size, colour: Colour::BLACK };
        // Rules with no sample run on, which saves room.
        let paragraphs = legends.chunk_by(|a, b| a.sample.is_empty() && b.sample.is_empty());
        let paragraphs = paragraphs.map(|run| {
            let text = Vec::from_iter(run.iter().map(|legend| legend.text.as_str())).join(" ");
            (&run[0], style.wrap(&text, width - indent(&run[0]) * size))
        });
        Self { style, paragraphs: paragraphs.collect() }
    }

    /// With the space above it.
    pub fn height(&self) -> f32 {
        let heights = self.paragraphs.iter().map(|(legend, lines)| height(legend, lines));
        heights.fold(0.0, |sum, height| sum + height) * self.style.size + self.space()
    }

    fn space(&self) -> f32 {
        if self.paragraphs.is_empty() { 0.0 } else { 0.4 * self.style.size }
    }

    pub fn draw(&self, drawing: &mut Drawing, corner: Point) {
        let (size, mut top) = (self.style.size, corner + at(0.0, self.space()));
        for (legend, lines) in &self.paragraphs {
            draw_figures(drawing, &legend.sample, top + at(0.0, 0.1 * size), SAMPLE_CELL * size);
            for (line, number) in lines.iter().zip(1_u16..) {
                let start = top + at(indent(legend), LEADING * f32::from(number)) * size;
                drawing.text(line, start, Anchor::Start, self.style);
            }
            top.y += height(legend, lines) * size;
        }
    }
}

fn height(legend: &Legend, lines: &[String]) -> f32 {
    let least = if legend.sample.is_empty() { 0.0 } else { SAMPLE_CELL };
    (lines.len() as f32 * LEADING + 0.3).max(least)
}

fn indent(legend: &Legend) -> f32 {
    if legend.sample.is_empty() { 0.0 } else { INDENT }
}
