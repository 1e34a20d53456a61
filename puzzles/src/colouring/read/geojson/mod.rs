//! GeoJSON: each feature is a vertex, and features that share a border are neighbours.
//!
//! Colours are spliced into the text as it was read, so that every other byte is kept.

mod antimeridian;
mod borders;
mod polygon;

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use petgraph::graph::NodeIndex;
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use self::polygon::{Polygon, Ring};
use super::{Document, Doubt, MAX_VERTICES, ReadError, ReadOptions, at, is_padding, quote};

/// Far past any map's coordinates, and small enough for their products not to overflow.
const MAX_COORDINATE: f64 = 1e15;

/// How deep geometry collections may lie within one another.
const MAX_NESTING: usize = 8;

/// A JSON object, whose values are still the slices of text that hold them.
type Object<'t> = BTreeMap<String, &'t RawValue>;

/// The text of a GeoJSON document, ready to take colours.
#[derive(Clone, Debug)]
pub struct Map {
    text: String,
    features: Vec<Range<usize>>,
}

impl Map {
    /// The document with `property` set in each feature to what `value` gives for its vertex.
    pub fn with_property(&self, property: &str, value: impl Fn(NodeIndex) -> usize) -> String {
        let (key, mut result, mut copied) = (Value::from(property), String::new(), 0);
        for (index, (text, feature)) in self.features().enumerate() {
            let value = value(NodeIndex::new(index));
            let (old, new) = match feature.get("properties").map(|raw| raw.get()) {
                None => (end_of(text), format!(", \"properties\": {{{key}: {value}}}")),
                Some(text) => match parse::<Object>(text).unwrap_or_default() {
                    members if members.is_empty() => (text, format!("{{{key}: {value}}}")),
                    members => match members.get(property) {
                        Some(old) => (old.get(), value.to_string()),
                        None => (end_of(text), format!(", {key}: {value}")),
                    },
                },
            };
            let place = span(&self.text, old);
            result.extend([&self.text[copied..place.start], &new]);
            copied = place.end;
        }
        result + &self.text[copied..]
    }

    /// Whether some feature has `property` with a value other than a whole number or null.
    pub fn has_other_use_for(&self, property: &str) -> bool {
        self.features().any(|(_, feature)| {
            let properties = member::<Object>(&feature, "properties").ok().flatten();
            member::<usize>(&properties.unwrap_or_default(), property).is_err()
        })
    }

    fn features(&self) -> impl Iterator<Item = (&str, Object<'_>)> {
        let texts = self.features.iter().map(|place| &self.text[place.clone()]);
        texts.map(|text| (text, parse(text).expect("it was parsed when it was read")))
    }
}

/// The empty slice just after the last member of an object.
fn end_of(object: &str) -> &str {
    let end = object[..object.len() - 1].trim_end().len();
    &object[end..end]
}

/// Where `part`, a slice of `whole`, lies in it.
fn span(whole: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - whole.as_ptr().addr();
    start..start + part.len()
}

fn parse<'t, T: Deserialize<'t>>(text: &'t str) -> Option<T> {
    serde_json::from_str(text).ok()
}

/// The value of `key`, unless it is missing or null.
fn member<'t, T: Deserialize<'t>>(object: &Object<'t>, key: &str) -> Result<Option<T>, String> {
    let value = object.get(key).map_or(Some(None), |raw| parse(raw.get()));
    value.ok_or_else(|| format!("\"{key}\" does not have the form that GeoJSON gives it"))
}

fn required<'t, T: Deserialize<'t>>(object: &Object<'t>, key: &str) -> Result<T, String> {
    member(object, key)?.ok_or_else(|| format!("\"{key}\" is missing"))
}

pub fn read(bytes: Vec<u8>, options: &ReadOptions) -> Result<Document, ReadError> {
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
            document.warn(Doubt::NoArea, || format!("feature {number} has no area, so no borders"));
        }
        let mut name = name.unwrap_or_else(|| format!("feature {number}"));
        while !names.insert(name.clone()) {
            name = format!("{name} (feature {number})");
            document.warn(Doubt::SameName, || format!("a name is repeated: see {}", quote(&name)));
        }
        document.graph.add_node(name);
    }
    for (a, b) in borders::neighbours(polygons, options.tolerance) {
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
