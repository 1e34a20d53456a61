//! Which regions of a map are neighbours: those that share a border, or overlap.
//!
//! The two sides of a border are often rounded or simplified apart, which leaves slivers between
//! them. A sliver is told from a strait and from a corner by its proportions, so the map's units
//! do not matter.

use std::collections::BTreeSet;

use rstar::primitives::{GeomWithData, Line, Rectangle};
use rstar::{AABB, Envelope, RTree};

use super::polygon::{Point, Polygon, distance};

// These four are shares of the smaller polygon's size.
/// A gap this narrow cannot be seen, however fine the outlines are.
const HAIRLINE: f64 = 0.001;
/// A wider gap is a strait, however coarse they are.
const WIDEST: f64 = 0.015;
/// Outlines that run together for this long are a border, and no corner that is slightly off.
const LONG: f64 = 0.05;
/// This long is enough on a map whose borders match exactly.
const SHORT: f64 = 0.002;

/// Simplifying moves an outline by up to this share of the sides that it leaves.
const SIMPLIFIED: f64 = 0.1;
/// A sliver is at least this many times as long as it is wide.
const SLENDERNESS: f64 = 7.0;

/// A corner may be off by this many times the usual gap in a map's borders.
const CORNER: f64 = 10.0;
/// On a map whose usual gap can be seen, gaps may be this many times as wide.
const LOOSENESS: f64 = 3.0;

type Pairs = BTreeSet<(usize, usize)>;
type Boxes = RTree<GeomWithData<Rectangle<Point>, usize>>;

/// The pairs of neighbouring regions, each with the lesser first. A `tolerance` is the widest gap
/// in a border.
pub fn neighbours(mut polygons: Vec<Polygon>, tolerance: Option<f64>) -> Pairs {
    let mut pairs = with_a_common_side(&polygons);
    super::antimeridian::join(&mut polygons);
    polygons.retain(|polygon| polygon.size > 0.0);
    polygons.sort_by(|a, b| a.size.total_cmp(&b.size));
    let boxes = polygons.iter().map(|polygon| Rectangle::from_aabb(polygon.bounds));
    let boxes = RTree::bulk_load(boxes.zip(0..).map(|(b, i)| GeomWithData::new(b, i)).collect());
    let map = PolygonIndex { polygons: &polygons, boxes, tolerance };

    // The long borders show how loosely the map is drawn: nine in ten are within the usual gap.
    let mut gaps = vec![0.0; pairs.len()];
    gaps.extend(map.add_borders(&mut pairs, Fit { shortest: LONG, looseness: 1.0 }));
    gaps.sort_by(|a, b| b.total_cmp(a));
    let usual = gaps.get((gaps.len() / 10).max(2)).copied().unwrap_or(0.0);
    let looseness = if usual > HAIRLINE { LOOSENESS } else { 1.0 };
    map.add_borders(&mut pairs, Fit { shortest: (CORNER * usual).clamp(SHORT, LONG), looseness });
    pairs
}

/// The pairs of regions that have a side with the same two ends. On most maps that is all of them.
fn with_a_common_side(polygons: &[Polygon]) -> Pairs {
    let mut sides = Vec::new();
    for polygon in polygons {
        sides.extend(polygon.sides().map(|Line { from, to }| {
            // Adding zero turns -0 into 0.
            let [a, b] = [from, to].map(|point| point.map(|x| (x + 0.0).to_bits()));
            ([a.min(b), a.max(b)], polygon.region)
        }));
    }
    sides.sort_unstable();
    sides.dedup();
    let mut pairs = BTreeSet::new();
    for same in sides.chunk_by(|a, b| a.0 == b.0) {
        for (index, &(_, a)) in same.iter().enumerate() {
            pairs.extend(same[index + 1..].iter().map(|&(_, b)| (a, b)));
        }
    }
    pairs
}

struct PolygonIndex<'p> {
    polygons: &'p [Polygon],
    boxes: Boxes,
    tolerance: Option<f64>,
}

/// How well two outlines must fit together to be a border.
#[derive(Clone, Copy)]
struct Fit {
    /// The least length, as a share of the smaller polygon's size.
    shortest: f64,
    /// A factor on the widest gap.
    looseness: f64,
}

impl PolygonIndex<'_> {
    /// Adds the neighbours that `pairs` lacks, and gives the gap in each new border.
    fn add_borders(&self, pairs: &mut Pairs, fit: Fit) -> Vec<f64> {
        let mut gaps = Vec::new();
        for (index, small) in self.polygons.iter().enumerate() {
            let reach = self.tolerance.unwrap_or(fit.looseness * WIDEST * small.size);
            let reach = reach + HAIRLINE * small.size;
            let (lower, upper) = (small.bounds.lower(), small.bounds.upper());
            let near = AABB::from_corners(lower.map(|x| x - reach), upper.map(|x| x + reach));
            for other in
                self.boxes.locate_in_envelope_intersecting(&near).filter(|b| b.data > index)
            {
                let large = &self.polygons[other.data];
                let pair = (small.region.min(large.region), small.region.max(large.region));
                if pair.0 != pair.1
                    && !pairs.contains(&pair)
                    && let Some(gap) = self.border(small, large, fit)
                {
                    pairs.insert(pair);
                    gaps.push(gap / small.size);
                }
            }
        }
        gaps
    }

    /// The mean gap between two polygons, if they are neighbours. It walks round `small` in steps
    /// as long as the gap, which cannot pass over a border, and measures how much of the way is
    /// beside or inside `large`.
    fn border(&self, small: &Polygon, large: &Polygon, fit: Fit) -> Option<f64> {
        // The second term bounds the number of steps round a polygon that has almost no area.
        let finest = (fit.shortest / SLENDERNESS * small.size).max(small.perimeter * 1e-6);
        let (noise, mut gaps, mut steps) = (1e-6 * small.size, 0.0, 0.0);
        let (mut beside, mut inside, mut along) = (Sliver::new(finest), 0.0, 0.0);
        for side in small.sides() {
            let length = distance(side.from, side.to);
            let heading = [0, 1].map(|axis| (side.to[axis] - side.from[axis]) / length);
            while along < length {
                let here = [0, 1].map(|axis| side.from[axis] + heading[axis] * along);
                let (there, other) = large.nearest(here);
                let gap = distance(here, there);
                let step = gap.max(finest);
                along += step;

                if gap > noise && large.contains(here) {
                    inside += step;
                }
                let coarseness = SIMPLIFIED * length.max(distance(other.from, other.to));
                let widest = coarseness.clamp(HAIRLINE * small.size, WIDEST * small.size);
                let ahead = (there[0] - here[0]) * heading[0] + (there[1] - here[1]) * heading[1];
                // Near a corner, the other polygon is ahead or behind and not to the side.
                let is_beside = gap <= self.tolerance.unwrap_or(fit.looseness * widest) + noise
                    && ahead.abs() <= gap / 2.0 + noise
                    && !self.is_parted(here, there, [small.region, large.region]);
                if is_beside {
                    (gaps, steps) = (gaps + gap, steps + 1.0);
                }
                if (is_beside && beside.extend(step)) || inside >= LONG * small.size {
                    return Some(gaps / f64::max(steps, 1.0));
                }
            }
            along -= length;
        }
        None
    }

    /// Whether a strip of a third region lies between two points.
    fn is_parted(&self, a: Point, b: Point, regions: [usize; 2]) -> bool {
        let middle = AABB::from_corners(a, b).center();
        let near = self.boxes.locate_all_at_point(&middle).map(|b| &self.polygons[b.data]);
        near.filter(|third| !regions.contains(&third.region)).any(|third| {
            distance(middle, third.nearest(middle).0) < distance(a, b) && third.contains(middle)
        })
    }
}

/// How far two outlines run within each of a series of widths.
struct Sliver {
    finest: f64,
    lengths: [f64; 40],
}

impl Sliver {
    fn new(finest: f64) -> Self {
        Self { finest, lengths: [0.0; 40] }
    }

    /// Adds a stretch as long as it is wide, and tells whether the whole is now slender enough.
    fn extend(&mut self, step: f64) -> bool {
        let mut width = self.finest;
        self.lengths.iter_mut().any(|length| {
            *length += if step <= width { step } else { 0.0 };
            let is_slender = *length >= SLENDERNESS * width;
            width *= std::f64::consts::SQRT_2;
            is_slender
        })
    }
}
