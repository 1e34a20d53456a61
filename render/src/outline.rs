//! A glyph as a path.

use ttf_parser::{Face, GlyphId, OutlineBuilder};

use crate::drawing::{Path, Point, Segment, at};

/// The outline of `glyph`, with its origin at `origin` and each unit of the font `scale` long.
pub(crate) fn outline(face: &Face<'_>, glyph: GlyphId, origin: Point, scale: f32) -> Path {
    let mut tracer = Tracer { origin, scale, last: origin, path: Vec::new() };
    face.outline_glyph(glyph, &mut tracer);
    tracer.path
}

struct Tracer {
    origin: Point,
    scale: f32,
    last: Point,
    path: Path,
}

impl Tracer {
    /// A font's `y` runs up.
    fn point(&mut self, x: f32, y: f32) -> Point {
        self.last = self.origin + at(x, -y) * self.scale;
        self.last
    }
}

impl OutlineBuilder for Tracer {
    fn move_to(&mut self, x: f32, y: f32) {
        let to = self.point(x, y);
        self.path.push(Segment::Move(to));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let to = self.point(x, y);
        self.path.push(Segment::Line(to));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let (from, control, to) = (self.last, self.point(x1, y1), self.point(x, y));
        let [first, second] = [from, to].map(|end| end + (control - end) * (2.0 / 3.0));
        self.path.push(Segment::Curve([first, second, to]));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let points = [self.point(x1, y1), self.point(x2, y2), self.point(x, y)];
        self.path.push(Segment::Curve(points));
    }

    fn close(&mut self) {
        self.path.push(Segment::Close);
    }
}
