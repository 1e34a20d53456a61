//! One page as PNG.

use png::{ColorType, Encoder, PixelDimensions, Unit};
use tiny_skia::{
    Color, FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, Stroke, StrokeDash, Transform,
};

use crate::drawing::{Colour, Drawing, Item, Pen, Segment, at};
use crate::outline::outline;

/// 300 dots to the inch, which a press asks for.
const PIXELS_PER_POINT: f32 = 300.0 / 72.0;
const POINTS_PER_METRE: f32 = 72.0 / 0.0254;
/// A larger page has fewer dots to the inch.
const MAX_PIXELS_ACROSS: f32 = 4096.0;

pub(crate) fn write(page: &Drawing) -> Vec<u8> {
    let scale = PIXELS_PER_POINT.min(MAX_PIXELS_ACROSS / page.size.x.max(page.size.y));
    let [width, height] = [page.size.x, page.size.y].map(|it| (it * scale).round().max(1.0) as u32);
    let mut pixels = Pixmap::new(width, height).expect("its size is bounded");
    pixels.fill(Color::WHITE);
    let mut canvas = Canvas { pixels, transform: Transform::from_scale(scale, scale) };
    for item in &page.items {
        match item {
            Item::Shape { path, fill, pen } => canvas.shape(path, *fill, *pen),
            Item::Text { text, place, anchor, style } => {
                let mut origin = *place - at(anchor.before(style.width(text)), 0.0);
                for character in text.chars() {
                    let (font, unit) = (style.font, style.font.ems(style.size));
                    let glyph = font.glyph(character).unwrap_or_default();
                    canvas.shape(
                        &outline(font.face(), glyph, origin, unit),
                        Some(style.colour),
                        None,
                    );
                    origin.x += font.advance(character) * style.size;
                }
            }
            Item::Transcript { .. } => {}
        }
    }

    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, width, height);
    let density = (scale * POINTS_PER_METRE).round() as u32;
    encoder.set_pixel_dims(Some(PixelDimensions {
        xppu: density,
        yppu: density,
        unit: Unit::Meter,
    }));
    // The page is opaque, so its premultiplied colours are the plain ones.
    encoder.set_color(ColorType::Rgba);
    let written =
        encoder.write_header().and_then(|mut it| it.write_image_data(canvas.pixels.data()));
    written.expect("memory takes any write");
    bytes
}

struct Canvas {
    pixels: Pixmap,
    transform: Transform,
}

impl Canvas {
    fn shape(&mut self, path: &[Segment], fill: Option<Colour>, pen: Option<Pen>) {
        let mut builder = PathBuilder::new();
        for &segment in path {
            match segment {
                Segment::Move(to) => builder.move_to(to.x, to.y),
                Segment::Line(to) => builder.line_to(to.x, to.y),
                Segment::Curve([a, b, to]) => builder.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y),
                Segment::Close => builder.close(),
            }
        }
        let Some(path) = builder.finish() else { return };
        if let Some(colour) = fill {
            self.pixels.fill_path(&path, &paint(colour), FillRule::Winding, self.transform, None);
        }
        if let Some(pen) = pen {
            let dash = pen.dashes.and_then(|lengths| StrokeDash::new(lengths.into(), 0.0));
            let (line_cap, line_join) = match pen.is_round {
                true => (LineCap::Round, LineJoin::Round),
                false => (LineCap::Butt, LineJoin::Miter),
            };
            let stroke =
                Stroke { width: pen.width, dash, line_cap, line_join, ..Stroke::default() };
            self.pixels.stroke_path(&path, &paint(pen.colour), &stroke, self.transform, None);
        }
    }
}

fn paint(Colour([red, green, blue]): Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, u8::MAX);
    paint
}
