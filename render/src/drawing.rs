//! One page as shapes and text. Lengths are in points, and `y` runs down from the top.

use std::ops::{Add, Mul, Sub};

use crate::font::Font;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Point {
    pub x: f32,
    pub y: f32,
}

pub(crate) const fn at(x: f32, y: f32) -> Point {
    Point { x, y }
}

impl Point {
    /// By `sqrt`, which unlike `hypot` gives the same bits on every platform.
    pub fn length(self) -> f32 {
        (self.x * self.x + self.y * self.y).sqrt()
    }

    /// The same direction, at length 1.
    pub fn unit(self) -> Self {
        self * (1.0 / self.length().max(f32::EPSILON))
    }

    /// A quarter turn.
    pub fn across(self) -> Self {
        at(self.y, -self.x)
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        at(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        at(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        at(self.x * factor, self.y * factor)
    }
}

/// Red, green and blue.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Colour(pub [u8; 3]);

impl Colour {
    pub const BLACK: Self = Self::grey(0);
    pub const WHITE: Self = Self::grey(255);

    pub const fn grey(value: u8) -> Self {
        Self([value; 3])
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Pen {
    pub colour: Colour,
    pub width: f32,
    /// The lengths of a dash and a gap.
    pub dashes: Option<[f32; 2]>,
    /// Whether its ends and corners are round, and not square.
    pub is_round: bool,
}

impl Pen {
    pub const fn new(colour: Colour, width: f32) -> Self {
        Self { colour, width, dashes: None, is_round: false }
    }

    pub const fn dashed(self) -> Self {
        Self { dashes: Some([3.0 * self.width, 2.0 * self.width]), ..self }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Segment {
    Move(Point),
    Line(Point),
    /// Two control points, and the end.
    Curve([Point; 3]),
    Close,
}

impl Segment {
    pub fn map(self, place: impl Fn(Point) -> Point) -> Self {
        match self {
            Self::Move(to) => Self::Move(place(to)),
            Self::Line(to) => Self::Line(place(to)),
            Self::Curve(points) => Self::Curve(points.map(place)),
            Self::Close => Self::Close,
        }
    }
}

pub(crate) type Path = Vec<Segment>;

pub(crate) fn line(points: impl IntoIterator<Item = Point>) -> Path {
    let segment =
        |(place, point)| if place == 0 { Segment::Move(point) } else { Segment::Line(point) };
    points.into_iter().enumerate().map(segment).collect()
}

pub(crate) fn polygon(corners: impl IntoIterator<Item = Point>) -> Path {
    line(corners).into_iter().chain([Segment::Close]).collect()
}

pub(crate) fn rectangle(first: Point, last: Point) -> Path {
    polygon([first, at(last.x, first.y), last, at(first.x, last.y)])
}

pub(crate) fn square(centre: Point, radius: f32) -> Path {
    rectangle(centre - at(radius, radius), centre + at(radius, radius))
}

pub(crate) fn circle(centre: Point, radius: f32) -> Path {
    capsule(centre, centre, radius)
}

/// All that is within `radius` of the line between two points.
pub(crate) fn capsule(first: Point, last: Point, radius: f32) -> Path {
    /// How far the control points of a quarter circle lie along its tangents.
    const KAPPA: f32 = 0.552_285;
    let mut spoke =
        if first == last { at(1.0, 0.0) } else { (last - first).unit().across() } * radius;
    let mut path = vec![Segment::Move(first + spoke)];
    for (quarter, centre) in [first, first, last, last].into_iter().enumerate() {
        if quarter == 2 && first != last {
            path.push(Segment::Line(last + spoke));
        }
        let next = spoke.across();
        path.push(Segment::Curve(
            [spoke + next * KAPPA, next + spoke * KAPPA, next].map(|p| centre + p),
        ));
        spoke = next;
    }
    path.push(Segment::Close);
    path
}

/// Which point of a text's baseline is given.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Anchor {
    Start,
    Middle,
    End,
}

impl Anchor {
    /// How much of a text of this `width` lies before it.
    pub fn before(self, width: f32) -> f32 {
        match self {
            Self::Start => 0.0,
            Self::Middle => width / 2.0,
            Self::End => width,
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct TextStyle {
    pub font: Font,
    pub size: f32,
    pub colour: Colour,
}

impl TextStyle {
    pub fn width(self, text: &str) -> f32 {
        self.font.width(text) * self.size
    }

    /// The height of its digits and capitals.
    pub fn height(self) -> f32 {
        self.font.cap_height() * self.size
    }

    /// `text` in lines of at most `room`, but for any word that is wider.
    pub fn wrap(self, text: &str, room: f32) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split(' ') {
            match lines.last_mut() {
                Some(line) if self.width(line) + self.width(" ") + self.width(word) <= room => {
                    line.extend([" ", word])
                }
                _ => lines.push(word.into()),
            }
        }
        lines
    }

    /// The same, made smaller if `text` would be wider than `room`.
    pub fn fitting(self, text: &str, room: f32) -> Self {
        Self { size: self.size.min(room / self.font.width(text).max(f32::EPSILON)), ..self }
    }
}

#[derive(Clone)]
pub(crate) enum Item {
    Shape {
        path: Path,
        fill: Option<Colour>,
        pen: Option<Pen>,
    },
    Text {
        text: String,
        place: Point,
        anchor: Anchor,
        style: TextStyle,
    },
    /// The words that some outlines show, from the start of their baseline. It is not seen.
    Transcript {
        text: String,
        place: Point,
        width: f32,
        size: f32,
    },
}

/// Later items lie over earlier ones.
#[derive(Clone)]
pub(crate) struct Drawing {
    pub size: Point,
    pub items: Vec<Item>,
}

impl Drawing {
    pub fn new(size: Point) -> Self {
        Self { size, items: Vec::new() }
    }

    pub fn shape(&mut self, path: Path, fill: Option<Colour>, pen: Option<Pen>) {
        if !path.is_empty() {
            self.items.push(Item::Shape { path, fill, pen });
        }
    }

    pub fn stroke(&mut self, path: Path, pen: Pen) {
        self.shape(path, None, Some(pen));
    }

    pub fn fill(&mut self, path: Path, colour: Colour) {
        self.shape(path, Some(colour), None);
    }

    pub fn text(
        &mut self,
        text: impl Into<String>,
        place: Point,
        anchor: Anchor,
        style: TextStyle,
    ) {
        self.items.push(Item::Text { text: text.into(), place, anchor, style });
    }

    /// Sets digits or capitals with their middle at `centre`.
    pub fn centred(&mut self, text: impl Into<String>, centre: Point, style: TextStyle) {
        self.text(text, centre + at(0.0, style.height() / 2.0), Anchor::Middle, style);
    }
}

/// A length as it is written: to a hundredth of a point, which no press can show.
pub(crate) fn rounded(length: f32) -> f32 {
    (length * 100.0).round() / 100.0 + 0.0
}
