//! Lays a map of the world out so that what meets at the 180th meridian meets in the plane.

use super::polygon::{Polygon, Ring};

/// The width of the world and the greatest `y`, in degrees and in Web Mercator's metres.
const WORLDS: [(f64, f64); 2] = [(360.0, 90.1), (40_075_016.685_578_49, f64::INFINITY)];

/// Makes whole the polygons that jump across the meridian, and copies those at the map's western
/// edge to beyond its eastern one. A map that does not reach round the world stays as it is.
pub fn join(polygons: &mut Vec<Polygon>) {
    let fits = |&(width, height): &(f64, f64)| {
        let mut corners = polygons.iter().flat_map(|p| [p.bounds.lower(), p.bounds.upper()]);
        corners.all(|[x, y]| (-0.51 * width..0.6 * width).contains(&x) && y.abs() <= height)
    };
    let Some((width, _)) = WORLDS.into_iter().find(fits) else { return };
    for polygon in polygons.iter_mut() {
        if let Some(whole) = unwrapped(polygon, width) {
            *polygon = whole;
        }
    }
    let east = polygons.iter().map(|p| p.bounds.upper()[0]).fold(f64::MIN, f64::max);
    let western = polygons.iter().filter(|p| p.bounds.lower()[0] + 0.99 * width <= east);
    let copy = |polygon: &Polygon| {
        let moved = |ring: &Ring| ring.iter().map(|&[x, y]| [x + width, y]).collect();
        Polygon::new(polygon.region, polygon.rings.iter().map(moved).collect())
    };
    let copies: Vec<_> = western.filter_map(copy).collect();
    polygons.extend(copies);
}

/// The polygon in one piece, if its sides jump across the meridian and back. A ring round a pole
/// jumps only once, and a band round the world would lose its area.
fn unwrapped(polygon: &Polygon, width: f64) -> Option<Polygon> {
    let is_jump = |from: f64, to: f64| (to - from).abs() > 0.8 * width;
    polygon.sides().find(|side| is_jump(side.from[0], side.to[0]))?;
    let mut rings = polygon.rings.clone();
    // Each ring goes east of the outer ring's western end.
    let mut edge = None;
    for ring in rings.iter_mut().filter(|ring| !ring.is_empty()) {
        let mut last = ring[0][0];
        for [x, _] in ring.iter_mut() {
            if is_jump(last, *x) {
                *x += width.copysign(last - *x);
            }
            last = *x;
        }
        if is_jump(last, ring[0][0]) {
            return None;
        }
        let west = ring.iter().map(|point| point[0]).fold(f64::MAX, f64::min);
        let shift = if west < edge.unwrap_or(-width / 2.0) { width } else { 0.0 };
        ring.iter_mut().for_each(|[x, _]| *x += shift);
        edge.get_or_insert(west + shift);
    }
    Polygon::new(polygon.region, rings).filter(|whole| whole.size > 0.0)
}
