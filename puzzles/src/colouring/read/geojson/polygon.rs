//! One connected part of a region, with the distance and containment of points.

use std::cell::OnceCell;

use rstar::primitives::Line;
use rstar::{AABB, Envelope, RTree};

pub type Point = [f64; 2];
pub type Ring = Vec<Point>;

pub struct Polygon {
    pub region: usize,
    /// The outer ring, then the holes.
    pub rings: Vec<Ring>,
    pub bounds: AABB<Point>,
    /// The square root of the outer ring's area.
    pub size: f64,
    pub perimeter: f64,
    /// Built on first use, as common sides settle most pairs without it.
    index: OnceCell<RTree<Line<Point>>>,
}

impl Polygon {
    /// The polygon with these rings, unless they have no sides.
    pub fn new(region: usize, rings: Vec<Ring>) -> Option<Self> {
        let lengths = rings.iter().flat_map(|ring| sides(ring)).map(|s| distance(s.from, s.to));
        let perimeter: f64 = lengths.sum();
        (perimeter > 0.0).then(|| Self {
            region,
            bounds: AABB::from_points(rings.iter().flatten()),
            size: rings.iter().map(|ring| area(ring)).fold(0.0, f64::max).sqrt(),
            perimeter,
            rings,
            index: OnceCell::new(),
        })
    }

    pub fn sides(&self) -> impl Iterator<Item = Line<Point>> {
        self.rings.iter().flat_map(|ring| sides(ring))
    }

    /// The point of the outline that is nearest to `point`, and the side that it is on.
    pub fn nearest(&self, point: Point) -> (Point, &Line<Point>) {
        let side = self.index().nearest_neighbor(&point).expect("a polygon has sides");
        (side.nearest_point(&point), side)
    }

    /// Whether a ray from `point` crosses the outline an odd number of times.
    pub fn contains(&self, point @ [x, y]: Point) -> bool {
        let crosses = |&&Line { from, to }: &&Line<Point>| {
            (from[1] > y) != (to[1] > y)
                && x < from[0] + (y - from[1]) / (to[1] - from[1]) * (to[0] - from[0])
        };
        let ray = AABB::from_corners(point, [self.bounds.upper()[0], y]);
        self.bounds.contains_point(&point)
            && self.index().locate_in_envelope_intersecting(&ray).filter(crosses).count() % 2 == 1
    }

    fn index(&self) -> &RTree<Line<Point>> {
        self.index.get_or_init(|| RTree::bulk_load(self.sides().collect()))
    }
}

pub fn distance(a: Point, b: Point) -> f64 {
    Line::new(a, b).length_2().sqrt()
}

/// A ring should repeat its first point, and is closed here in case it does not.
fn sides(ring: &[Point]) -> impl Iterator<Item = Line<Point>> {
    let ends = ring.iter().zip(ring.iter().cycle().skip(1));
    ends.map(|(&from, &to)| Line::new(from, to)).filter(|side| side.length_2() > 0.0)
}

fn area(ring: &[Point]) -> f64 {
    let strip = |Line { from, to }: Line<Point>| {
        (to[0] - from[0]) * ((from[1] - ring[0][1]) + (to[1] - ring[0][1]))
    };
    sides(ring).map(strip).sum::<f64>().abs() / 2.0
}
