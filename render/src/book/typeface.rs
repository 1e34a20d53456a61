//! A setter's own font.

use std::fmt;
use std::sync::Arc;

use rustybuzz::Face;

/// A font for titles, names of sections and labels. It is cheap to clone.
#[derive(Clone, PartialEq, Eq)]
pub struct Typeface(Arc<[u8]>);

/// Bytes that are not a font with outlines.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "expected a TrueType or OpenType font with plain outlines, not colour (.ttf, .otf or .ttc)"
)]
#[non_exhaustive]
pub struct NotAFont;

impl Typeface {
    /// The font in a TrueType or OpenType file, or the first of a collection.
    pub fn new(bytes: impl Into<Arc<[u8]>>) -> Result<Self, NotAFont> {
        let bytes = bytes.into();
        let has_outlines = Face::from_slice(&bytes, 0).is_some_and(|face| {
            let tables = face.tables();
            // A colour font's own outlines may be empty, and would print as gaps.
            let is_colour = tables.colr.is_some()
                || tables.sbix.is_some()
                || tables.cbdt.is_some()
                || tables.svg.is_some();
            !is_colour && (tables.glyf.is_some() || tables.cff.is_some() || tables.cff2.is_some())
        });
        if has_outlines { Ok(Self(bytes)) } else { Err(NotAFont) }
    }

    pub(super) fn face(&self) -> Face<'_> {
        Face::from_slice(&self.0, 0).expect("it was parsed before")
    }
}

impl fmt::Debug for Typeface {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Typeface({} bytes)", self.0.len())
    }
}
