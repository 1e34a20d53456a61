//! Which regions share a border: a stretch of line, not only a point.
//!
//! The two sides need not have the same vertices. A vertex that lies along the other side's
//! segment is seldom exactly on it once it has been rounded, hence a tolerance.

use std::collections::BTreeSet;

use rstar::{AABB, RTree, RTreeObject};

pub type Point = [f64; 2];

/// The default tolerance for coordinates that show no rounding: 20 cm, in degrees.
const FINE: f64 = 2e-6;

/// Two segments run together only if they overlap by this many times their distance apart.
const SLENDERNESS: f64 = 10.0;

/// A piece of one region's outline, with its lesser end first.
#[derive(Clone, Copy)]
pub struct Segment {
    ends: [Point; 2],
    region: usize,
}

impl Segment {
    /// The segment between two points, unless they are the same.
    pub fn new(a: Point, b: Point, region: usize) -> Option<Self> {
        (a != b).then_some(Self { ends: if a < b { [a, b] } else { [b, a] }, region })
    }

    fn length(&self) -> f64 {
        let [a, b] = self.ends;
        (b[0] - a[0]).hypot(b[1] - a[1])
    }

    /// Whether `other` runs along this segment for more than `tolerance`, and within it.
    fn runs_along(&self, other: &Self, tolerance: f64) -> bool {
        let ([a, b], length) = (self.ends, self.length());
        let (dx, dy) = ((b[0] - a[0]) / length, (b[1] - a[1]) / length);
        // Each end of `other`, as its distance along this segment and to the side of it.
        let [(s0, d0), (s1, d1)] = other.ends.map(|point| {
            let (x, y) = (point[0] - a[0], point[1] - a[1]);
            (x * dx + y * dy, y * dx - x * dy)
        });
        let (from, to) = (s0.min(s1).max(0.0), s0.max(s1).min(length));
        let aside = |s: f64| (d0 + (d1 - d0) * (s - s0) / (s1 - s0)).abs();
        to - from > tolerance
            && aside(from).max(aside(to)) <= tolerance.min((to - from) / SLENDERNESS)
    }
}

impl RTreeObject for Segment {
    type Envelope = AABB<Point>;

    fn envelope(&self) -> Self::Envelope {
        AABB::from_corners(self.ends[0], self.ends[1])
    }
}

/// The pairs of regions that share a border, each with the lesser first.
pub fn neighbours(segments: Vec<Segment>, tolerance: Option<f64>) -> BTreeSet<(usize, usize)> {
    let coordinates = segments.iter().flat_map(|segment| segment.ends.as_flattened());
    let noise = 16.0 * f64::EPSILON * coordinates.fold(0.0, |most, x| x.abs().max(most));
    let tolerance = tolerance.unwrap_or_else(|| default_tolerance(&segments)).max(noise);
    let tree = RTree::bulk_load(segments);
    let mut pairs = BTreeSet::new();
    for segment in &tree {
        let bounds = segment.envelope();
        let (lower, upper) = (bounds.lower(), bounds.upper());
        let near = AABB::from_corners(lower.map(|x| x - tolerance), upper.map(|x| x + tolerance));
        for other in tree.locate_in_envelope_intersecting(&near) {
            if segment.region < other.region
                && (segment.ends == other.ends || segment.runs_along(other, tolerance))
            {
                pairs.insert((segment.region, other.region));
            }
        }
    }
    pairs
}

/// As far as rounding can part a point from a line, but small beside the usual segment.
fn default_tolerance(segments: &[Segment]) -> f64 {
    let sample: Vec<_> = segments.iter().step_by(segments.len() / 10_000 + 1).collect();
    let coordinates = || sample.iter().flat_map(|segment| segment.ends.as_flattened());
    let fitting = |decimals| {
        let scale = 10f64.powi(decimals);
        coordinates().filter(|&&x| (x * scale).round() / scale == x).count()
    };
    // Rounded coordinates mostly need their last decimal, and drawn ones mostly do not.
    let all = coordinates().count();
    let rounded = (0..6).find(|&d| fitting(d) == all).filter(|&d| fitting(d - 1) * 4 < all);
    let rounding = rounded.map_or(FINE, |decimals| 1.5 * 10f64.powi(-decimals));
    let mut lengths: Vec<f64> = sample.iter().map(|segment| segment.length()).collect();
    lengths.sort_by(f64::total_cmp);
    lengths.get(lengths.len() / 2).map_or(FINE, |median| rounding.min(median / 100.0))
}
