//! GeoJSON: each feature is a vertex, and features that share a border are neighbours.

mod antimeridian;
mod borders;
mod polygon;

use std::collections::HashSet;

use petgraph::graph::NodeIndex;
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use self::polygon::{Polygon, Ring};
use super::document::{Document, MAX_VERTICES, WarningKind};
use super::error::{ReadError, at, quote};
use super::lines::is_padding;
use super::map::{Map, Object, member, parse, span};

/// Far past any map's coordinates, and small enough for their products not to overflow.
const MAX_COORDINATE: f64 = 1e15;

/// How deep geometry collections may lie within one another.
const MAX_NESTING: usize = 8;

fn required<'t, T: Deserialize<'t>>(object: &Object<'t>, key: &str) -> Result<T, String> {
    member(object, key)?.ok_or_else(|| format!("\"{key}\" is missing"))
}

pub fn read(bytes: Vec<u8>, tolerance: Option<f64>) -> Result<Document, ReadError> {
    let text = String::from_utf8(bytes).map_err(|error| {
        let before = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        let line = 1 + memchr::memchr_iter(b'\n', before).count() as u64;
        at(line, "this is not UTF-8, as GeoJSON must be")
    })?;
    let features = features(&text).map_err(ReadError::Invalid)?;
    let (mut document, mut polygons, mut names) = (Document::default(), Vec::new(), HashSet::new());
    for (region, feature) in features.iter().enumerate() {
        let (number, before) = (region + 1, polygons.len());
        let name = read_feature(feature, region, &mut polygons)
            .map_err(|cause| ReadError::Invalid(format!("feature {number}: {cause}")))?;
        if polygons.len() == before {
            document.warn(WarningKind::NoArea, || {
                format!("feature {number} has no area, so no borders")
            });
        }
        let mut name = name.unwrap_or_else(|| format!("feature {number}"));
        while !names.insert(name.clone()) {
            name = format!("{name} (feature {number})");
            document.warn(WarningKind::SameName, || {
                format!("a name is repeated: see {}", quote(&name))
            });
        }
        document.graph.add_node(name);
    }
    for (a, b) in borders::neighbours(polygons, tolerance) {
        document.graph.add_edge(NodeIndex::new(a), NodeIndex::new(b), ());
    }
    let features = features.iter().map(|feature| span(&text, feature)).collect();
    Ok(Document { map: Some(Map { text, features }), ..document })
}

/// The text of each feature.
fn features(text: &str) -> Result<Vec<&str>, String> {
    const EXPECTED: &str = "expected a GeoJSON FeatureCollection";
    let text = text.trim_start_matches('\u{feff}').trim_end_matches(is_padding);
    let root: Object = serde_json::from_str(text).map_err(|e| format!("{EXPECTED}: {e}"))?;
    let features: Vec<&RawValue> = match member::<String>(&root, "type")?.as_deref() {
        Some("FeatureCollection") => required(&root, "features")?,
        Some("Feature") => return Ok(vec![text.trim_start()]),
        Some(other) => return Err(format!("{EXPECTED}, not the type {}", quote(other))),
        None => return Err(format!("{EXPECTED}, but \"type\" is missing")),
    };
    if features.len() > MAX_VERTICES {
        return Err(format!("the limit is {MAX_VERTICES} features"));
    }
    Ok(features.into_iter().map(RawValue::get).collect())
}

/// Adds a feature's parts to `polygons`, and gives its name if it has one.
fn read_feature(
    text: &str,
    region: usize,
    polygons: &mut Vec<Polygon>,
) -> Result<Option<String>, String> {
    let feature: Object = parse(text).ok_or("expected an object")?;
    if required::<String>(&feature, "type")? != "Feature" {
        return Err("expected the type \"Feature\"".into());
    }
    if let Some(geometry) = member(&feature, "geometry")? {
        for rings in parts(&geometry, 0)? {
            let rings = rings.iter().map(|positions| ring(positions)).collect::<Result<_, _>>()?;
            polygons.extend(Polygon::new(region, rings));
        }
    }
    let properties: Object = member(&feature, "properties")?.unwrap_or_default();
    let names = ["name", "NAME", "Name"].iter().map(|key| properties.get(*key));
    let mut names = names.chain([feature.get("id"), properties.get("id")]).flatten();
    Ok(names.find_map(|raw| match parse(raw.get())? {
        Value::String(name) if !name.is_empty() => Some(name),
        Value::Number(_) => Some(raw.get().to_owned()),
        _ => None,
    }))
}

type Position = Vec<f64>;

fn ring(positions: &[Position]) -> Result<Ring, String> {
    let points = positions.iter().map(|position| match position[..] {
        [x, y, ..] if x.abs().max(y.abs()) <= MAX_COORDINATE => Ok([x, y]),
        _ => Err(format!("a position needs two numbers, within {MAX_COORDINATE:e}")),
    });
    points.collect()
}

/// The rings of each polygon in `geometry`.
fn parts(geometry: &Object, depth: usize) -> Result<Vec<Vec<Vec<Position>>>, String> {
    match required::<String>(geometry, "type")?.as_str() {
        "Polygon" => Ok(vec![required(geometry, "coordinates")?]),
        "MultiPolygon" => required(geometry, "coordinates"),
        "GeometryCollection" if depth == MAX_NESTING => {
            Err(format!("geometry collections are nested more than {MAX_NESTING} deep"))
        }
        "GeometryCollection" => {
            let mut all = Vec::new();
            for member in required::<Vec<Object>>(geometry, "geometries")? {
                all.extend(parts(&member, depth + 1)?);
            }
            Ok(all)
        }
        "Point" | "MultiPoint" | "LineString" | "MultiLineString" => Ok(Vec::new()),
        other => Err(format!("{} is not a type of geometry", quote(other))),
    }
}
