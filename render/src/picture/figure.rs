//! The plain shapes that a picture is made of.

use std::fmt;

use csp_puzzles::sudoku::rules::Hue;

use crate::drawing::{Path, Point, polygon};
use crate::svg;

/// An area, a line or a text, in one colour.
#[derive(Clone, Debug)]
pub struct Figure {
    /// What it is, and where.
    pub geometry: Geometry,
    /// How dark it is.
    pub tone: Tone,
    /// Its colour on a screen.
    pub hue: Hue,
}

/// What a figure is, and where.
#[derive(Clone, Debug)]
pub enum Geometry {
    /// The inside of a path.
    Area(Outline),
    /// A path, as a pen draws it.
    Line(Outline, Nib),
    /// Digits or capitals.
    Text {
        /// What it says.
        text: String,
        /// Its middle, across and down.
        centre: [f32; 2],
        /// The height of a digit.
        height: f32,
    },
}

/// A path. It shows as SVG's path data, in absolute coordinates.
#[derive(Clone, Debug)]
pub struct Outline(pub(crate) Path);

/// The tip of a pen.
#[derive(Clone, Copy, Debug)]
pub struct Nib {
    /// The width of its line.
    pub width: f32,
    /// The lengths of a dash and a gap.
    pub dashes: Option<[f32; 2]>,
    /// Whether ends and corners are round.
    pub is_round: bool,
}

/// How dark a figure is. A dark theme reverses all but white and black.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    /// The background.
    Paper,
    /// A shading.
    Pale,
    /// The darkest that a digit can be written on.
    Light,
    /// For thin lines.
    Mid,
    /// As dark as the digits.
    Ink,
    /// A white dot, or the number on a black one.
    White,
    /// A black dot, or the number on a white one.
    Black,
}

impl Nib {
    pub(super) const fn round(width: f32) -> Self {
        Self { width, dashes: None, is_round: true }
    }

    pub(super) const fn square(width: f32) -> Self {
        Self { width, dashes: None, is_round: false }
    }

    pub(super) const fn dashed(self, dash: f32, gap: f32) -> Self {
        Self { dashes: Some([dash, gap]), ..self }
    }
}

impl Figure {
    pub(super) fn area(path: Path, tone: Tone) -> Self {
        Self { geometry: Geometry::Area(Outline(path)), tone, hue: Hue::Grey }
    }

    pub(super) fn line(path: Path, tone: Tone, nib: Nib) -> Self {
        Self { geometry: Geometry::Line(Outline(path), nib), tone, hue: Hue::Grey }
    }

    pub(super) fn text(text: impl Into<String>, centre: Point, height: f32, tone: Tone) -> Self {
        let geometry = Geometry::Text { text: text.into(), centre: [centre.x, centre.y], height };
        Self { geometry, tone, hue: Hue::Grey }
    }

    /// An area with a line of this `width` round it.
    pub(super) fn rimmed(path: Path, fill: Tone, rim: Tone, width: f32) -> [Self; 2] {
        [Self::area(path.clone(), fill), Self::line(path, rim, Nib::square(width))]
    }

    pub(super) fn hue(self, hue: Hue) -> Self {
        Self { hue, ..self }
    }
}

/// About how wide `text` is in any plain type whose digits have this `height`.
pub(super) fn text_width(text: &str, height: f32) -> f32 {
    0.88 * height * text.len() as f32
}

/// The height, up to `most`, at which `text` fits in `room`.
pub(super) fn fitting(text: &str, most: f32, room: f32) -> f32 {
    most.min(room / text_width(text, 1.0))
}

pub(super) fn polygons(loops: Vec<Vec<Point>>) -> Path {
    loops.into_iter().flat_map(polygon).collect()
}

impl fmt::Display for Outline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        svg::write_path(&self.0, f)
    }
}
