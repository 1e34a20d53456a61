//! A document as SVG. Each glyph is defined once as a path, so that no font is needed.

use std::collections::BTreeSet;
use std::fmt::{self, Display, Formatter};

use quick_xml::escape::escape;

use crate::drawing::{Anchor, Colour, Drawing, Item, Point, Segment, TextStyle, at, rounded};
use crate::font::Font;
use crate::outline::outline;

/// The space between two pages.
const GAP: f32 = 12.0;

pub(crate) struct Image<'a> {
    pub title: Option<&'a str>,
    pub pages: &'a [Drawing],
}

/// A part of a drawing, shown as SVG.
struct Svg<'a, T>(&'a T);

impl Display for Image<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { title, pages } = *self;
        let width = rounded(pages.iter().map(|page| page.size.x).fold(0.0, f32::max));
        let height = rounded(pages.iter().map(|page| page.size.y + GAP).sum::<f32>() - GAP);
        writeln!(
            f,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
             width=\"{width}pt\" height=\"{height}pt\" \
             viewBox=\"0 0 {width} {height}\" font-family=\"'DejaVu Sans', Verdana, sans-serif\">"
        )?;
        if let Some(title) = title {
            writeln!(f, "<title>{}</title>", escape(title))?;
        }
        define_glyphs(pages, f)?;
        let mut top = 0.0;
        for page in pages {
            let [width, height] = [page.size.x, page.size.y].map(rounded);
            writeln!(f, r#"<g transform="translate(0 {})">"#, rounded(top))?;
            writeln!(f, r#"<rect width="{width}" height="{height}" fill="white"/>"#)?;
            page.items.iter().try_for_each(|item| writeln!(f, "{}", Svg(item)))?;
            writeln!(f, "</g>")?;
            top += page.size.y + GAP;
        }
        writeln!(f, "</svg>")
    }
}

fn define_glyphs(pages: &[Drawing], f: &mut Formatter<'_>) -> fmt::Result {
    let mut used = BTreeSet::new();
    for item in pages.iter().flat_map(|page| &page.items) {
        if let Item::Text { text, style, .. } = item {
            used.extend(text.chars().filter(|&it| it != ' ').map(|it| (style.font as usize, it)));
        }
    }
    f.write_str("<defs>")?;
    for (font, character) in used.into_iter().map(|(font, it)| (Font::ALL[font], it)) {
        let glyph = font.glyph(character).unwrap_or_default();
        write!(f, r#"<path id="{}" d=""#, Svg(&(font, character)))?;
        let path = outline(font.face(), glyph, at(0.0, 0.0), 1.0);
        path.iter().try_for_each(|segment| Svg(segment).fmt(f))?;
        f.write_str("\"/>")?;
    }
    writeln!(f, "</defs>")
}

/// Draws `text` from `start`, in the font's own units.
fn use_glyphs(text: &str, start: Point, style: TextStyle, f: &mut Formatter<'_>) -> fmt::Result {
    let TextStyle { font, size, colour } = style;
    let (fill, start, scale) = (Svg(&colour), Svg(&start), font.ems(rounded(size)));
    write!(f, r#"<g fill="{fill}" transform="translate({start}) scale({scale})">"#)?;
    let mut across = 0.0;
    for character in text.chars() {
        if character != ' ' {
            write!(f, r##"<use xlink:href="#{}" x="{across}"/>"##, Svg(&(font, character)))?;
        }
        across += font.advance(character) / font.ems(1.0_f32);
    }
    writeln!(f, "</g>")
}

/// The name of a glyph. It is the same in every image, so several can stand in one page of HTML.
impl Display for Svg<'_, (Font, char)> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (font, character) = *self.0;
        write!(f, "csp-{}{:x}", ["r", "b"][font as usize], u32::from(character))
    }
}

impl Display for Svg<'_, Item> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.0 {
            Item::Shape { path, fill, pen } => {
                f.write_str("<path d=\"")?;
                write_path(path, f)?;
                match fill {
                    Some(colour) => write!(f, r#"" fill="{}""#, Svg(colour))?,
                    None => f.write_str(r#"" fill="none""#)?,
                }
                if let Some(pen) = pen {
                    write!(
                        f,
                        r#" stroke="{}" stroke-width="{}""#,
                        Svg(&pen.colour),
                        rounded(pen.width)
                    )?;
                }
                if let Some([dash, gap]) = pen.and_then(|pen| pen.dashes) {
                    write!(f, r#" stroke-dasharray="{} {}""#, rounded(dash), rounded(gap))?;
                }
                if pen.is_some_and(|pen| pen.is_round) {
                    f.write_str(r#" stroke-linecap="round" stroke-linejoin="round""#)?;
                }
                f.write_str("/>")
            }
            Item::Text { text, place, anchor, style: style @ TextStyle { font, size, .. } } => {
                use_glyphs(text, *place - at(anchor.before(style.width(text)), 0.0), *style, f)?;
                let [x, y, size] = [place.x, place.y, *size].map(rounded);
                let weight = if *font == Font::Bold { r#" font-weight="bold""# } else { "" };
                let anchor = match anchor {
                    Anchor::Start => "",
                    Anchor::Middle => r#" text-anchor="middle""#,
                    Anchor::End => r#" text-anchor="end""#,
                };
                let text = escape(text);
                write!(
                    f,
                    r#"<text x="{x}" y="{y}" font-size="{size}" fill-opacity="0"{weight}{anchor}>{text}</text>"#
                )
            }
            Item::Transcript { text, place, width, size } => {
                let ([x, y, width, size], text) =
                    ([place.x, place.y, *width, *size].map(rounded), escape(text));
                write!(
                    f,
                    r#"<text x="{x}" y="{y}" font-size="{size}" fill-opacity="0" textLength="{width}">{text}</text>"#
                )
            }
        }
    }
}

pub(crate) fn write_path(path: &[Segment], f: &mut Formatter<'_>) -> fmt::Result {
    path.iter().try_for_each(|segment| Svg(segment).fmt(f))
}

impl Display for Svg<'_, Segment> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.0 {
            Segment::Move(to) => write!(f, "M{}", Svg(to)),
            Segment::Line(to) => write!(f, "L{}", Svg(to)),
            Segment::Curve([a, b, to]) => write!(f, "C{} {} {}", Svg(a), Svg(b), Svg(to)),
            Segment::Close => f.write_str("Z"),
        }
    }
}

impl Display for Svg<'_, Point> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", rounded(self.0.x), rounded(self.0.y))
    }
}

impl Display for Svg<'_, Colour> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}
