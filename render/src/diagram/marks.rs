//! The marks of a diagram. No two that appear together differ in colour alone.

use csp_strategies::{Role, Strength};

use crate::drawing::{
    Colour, Drawing, Pen, Point, Segment, at, circle, line, polygon, rectangle, square,
};

const BLUE: Colour = Colour([24, 80, 170]);
const GREEN: Colour = Colour([16, 104, 56]);
const ORANGE: Colour = Colour([190, 96, 0]);
const PURPLE: Colour = Colour([120, 48, 160]);
const RED: Colour = Colour([204, 24, 32]);
/// How many sets have marks of their own. Further ones take them again in turn.
const SETS: u8 = 4;

/// In the order in which they are drawn and listed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Mark {
    House,
    Cover,
    Group,
    Strong,
    Weak,
    Key,
    Extra,
    Set(u8),
    Off,
    On,
    Placed,
    Eliminated,
}

impl Mark {
    pub fn of_role(role: Role) -> Self {
        match role {
            Role::Extra => Self::Extra,
            Role::On => Self::On,
            Role::Off => Self::Off,
            Role::Set(number) => Self::Set(number % SETS),
            _ => Self::Key,
        }
    }

    pub fn of_link(strength: Strength) -> Self {
        if strength == Strength::Strong { Self::Strong } else { Self::Weak }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::House => "rests on",
            Self::Cover => "clears",
            Self::Group => "group",
            Self::Strong => "strong link",
            Self::Weak => "weak link",
            Self::Key => "pattern",
            Self::Extra => "extra",
            Self::Set(number) => ["A", "B", "C", "D"][usize::from(number)],
            Self::Off => "taken as false",
            Self::On => "taken as true",
            Self::Placed => "placed",
            Self::Eliminated => "struck",
        }
    }

    pub fn pen(self) -> Pen {
        match self {
            Self::House => Pen::new(BLUE, 1.8),
            Self::Cover => Pen::new(ORANGE, 1.4).dashed(),
            Self::Group => Pen::new(Colour::grey(196), 5.0),
            Self::Strong => Pen::new(PURPLE, 1.4),
            Self::Weak => Pen::new(PURPLE, 1.0).dashed(),
            Self::Key | Self::Off => Pen::new(BLUE, 1.1),
            Self::Extra => Pen::new(ORANGE, 1.1),
            Self::Set(number) => Pen::new([GREEN, PURPLE, BLUE, ORANGE][usize::from(number)], 1.1),
            Self::On | Self::Placed => Pen::new(GREEN, 1.1),
            Self::Eliminated => Pen::new(RED, 1.6),
        }
    }

    /// The colour of the digit that it marks.
    pub fn digit(self) -> Colour {
        match self {
            Self::On | Self::Placed => Colour::WHITE,
            Self::Eliminated => RED,
            _ => Colour::BLACK,
        }
    }

    /// Draws it within about `radius` of `centre`: behind a digit, or as a sample in the key.
    pub fn draw(self, drawing: &mut Drawing, centre: Point, radius: f32) {
        let pen = self.pen();
        let place = |x: f32, y: f32| centre + at(x, y) * radius;
        let through = |corners: &[(f32, f32)]| polygon(corners.iter().map(|&(x, y)| place(x, y)));
        let outline = match self {
            Self::House | Self::Cover => {
                return drawing.stroke(rectangle(place(-1.6, -0.7), place(1.6, 0.7)), pen);
            }
            Self::Group | Self::Strong | Self::Weak => {
                return drawing.stroke(line([place(-1.2, 0.0), place(1.2, 0.0)]), pen);
            }
            Self::Eliminated => {
                return drawing.stroke(line([place(-1.25, -1.0), place(1.25, 1.0)]), pen);
            }
            Self::Placed => {
                drawing.shape(circle(centre, 1.25 * radius), Some(Colour::WHITE), Some(pen));
                return drawing.fill(circle(centre, radius), GREEN);
            }
            Self::On => return drawing.fill(circle(centre, radius), GREEN),
            Self::Key => circle(centre, radius),
            Self::Off => square(centre, 0.9 * radius),
            Self::Set(1) => through(&[(-0.6, -0.9), (1.15, -0.9), (0.6, 0.9), (-1.15, 0.9)]),
            Self::Extra => through(&[(0.0, -1.2), (1.1, 0.0), (0.0, 1.2), (-1.1, 0.0)]),
            Self::Set(0) => through(&[
                (-0.55, -0.95),
                (0.55, -0.95),
                (1.05, 0.0),
                (0.55, 0.95),
                (-0.55, 0.95),
                (-1.05, 0.0),
            ]),
            Self::Set(2) => {
                through(&[(0.0, -1.15), (0.95, -0.45), (0.95, 0.9), (-0.95, 0.9), (-0.95, -0.45)])
            }
            Self::Set(_) => through(&[(-1.05, -0.9), (1.05, -0.9), (0.6, 0.95), (-0.6, 0.95)]),
        };
        drawing.shape(outline, Some(Colour::WHITE), Some(pen));
    }
}

/// An arrow between the rims of two marks. It bends towards `middle`, so as to miss the marks in
/// line with them and the edge of the board.
pub(super) fn arrow(
    drawing: &mut Drawing,
    [from, to]: [Point; 2],
    middle: Point,
    radius: f32,
    pen: Pen,
) {
    const HEAD: f32 = 5.5;
    let (span, halfway) = (to - from, (from + to) * 0.5);
    let aside = span.unit().across() * (2.2 * radius + (0.07 * span.length()).min(radius));
    let [one, other] = [halfway + aside, halfway - aside];
    let bend = if (one - middle).length() <= (other - middle).length() { one } else { other };
    let (start, heading) = (from + (bend - from).unit() * radius, (to - bend).unit());
    let tip = to - heading * radius;
    let neck = tip - heading * HEAD;
    let towards_bend = |end: Point| end + (bend - end) * (2.0 / 3.0);
    drawing.stroke(
        vec![Segment::Move(start), Segment::Curve([towards_bend(start), towards_bend(neck), neck])],
        pen,
    );
    let barb = heading.across() * (0.45 * HEAD);
    drawing.fill(polygon([tip, neck + barb, neck - barb]), pen.colour);
}
