//! A graph as it was read, with its warnings.

use std::fmt;

use petgraph::graph::{NodeIndex, UnGraph};

use super::error::quote;
use super::map::Map;

pub(super) const MAX_VERTICES: usize = 5_000_000;

/// A graph as it was read.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Document {
    /// The vertices with their names, all different, in input order. It has no self-loops.
    pub graph: UnGraph<String, ()>,
    /// What was skipped, or may not be what was meant.
    pub warnings: Vec<Warning>,
    /// The map, if the input was GeoJSON. Its features are the vertices.
    pub map: Option<Map>,
}

/// Something that was skipped, or may not be what was meant. It displays with its place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    kind: WarningKind,
    first: String,
    others: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum WarningKind {
    SelfLoop,
    Weight,
    LoneName,
    NoName,
    Header,
    Title,
    NoArea,
    SameName,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.others {
            0 => f.write_str(&self.first),
            others => write!(f, "{} (and {others} more like it)", self.first),
        }
    }
}

impl Document {
    /// Adds a warning, or counts it if there is one of its kind.
    pub(super) fn warn(&mut self, kind: WarningKind, message: impl FnOnce() -> String) {
        match self.warnings.iter_mut().find(|warning| warning.kind == kind) {
            Some(warning) => warning.others += 1,
            None => self.warnings.push(Warning { kind, first: message(), others: 0 }),
        }
    }

    pub(super) fn add_edge(&mut self, line: u64, a: NodeIndex, b: NodeIndex) {
        if a == b {
            let name = quote(&self.graph[a]);
            self.warn(WarningKind::SelfLoop, || {
                format!("line {line}: skipped a self-loop on {name}")
            });
        } else {
            self.graph.add_edge(a, b, ());
        }
    }
}
