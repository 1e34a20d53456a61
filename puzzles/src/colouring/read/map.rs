//! A GeoJSON document that takes colours. They are spliced in, so every other byte is kept.

use std::collections::BTreeMap;
use std::ops::Range;

use petgraph::graph::NodeIndex;
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

/// A JSON object, whose values are still the slices of text that hold them.
pub(super) type Object<'t> = BTreeMap<String, &'t RawValue>;

/// The text of a GeoJSON document, ready to take colours.
#[derive(Clone, Debug)]
pub struct Map {
    pub(super) text: String,
    pub(super) features: Vec<Range<usize>>,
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
pub(super) fn span(whole: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - whole.as_ptr().addr();
    start..start + part.len()
}

pub(super) fn parse<'t, T: Deserialize<'t>>(text: &'t str) -> Option<T> {
    serde_json::from_str(text).ok()
}

/// The value of `key`, unless it is missing or null.
pub(super) fn member<'t, T: Deserialize<'t>>(
    object: &Object<'t>,
    key: &str,
) -> Result<Option<T>, String> {
    let value = object.get(key).map_or(Some(None), |raw| parse(raw.get()));
    value.ok_or_else(|| format!("\"{key}\" does not have the form that GeoJSON gives it"))
}
