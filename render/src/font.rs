//! The two faces of DejaVu Sans, and their measures in ems.

use std::sync::LazyLock;

use ttf_parser::{Face, GlyphId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Font {
    Regular,
    Bold,
}

impl Font {
    pub const ALL: [Self; 2] = [Self::Regular, Self::Bold];

    pub fn name(self) -> &'static str {
        ["DejaVuSans", "DejaVuSans-Bold"][self as usize]
    }

    pub fn data(self) -> &'static [u8] {
        match self {
            Self::Regular => dejavu::sans::regular(),
            Self::Bold => dejavu::sans::bold(),
        }
    }

    pub fn face(self) -> &'static Face<'static> {
        static FACES: LazyLock<[Face<'static>; 2]> = LazyLock::new(|| {
            Font::ALL.map(|font| Face::parse(font.data(), 0).expect("the embedded font is sound"))
        });
        &FACES[self as usize]
    }

    pub fn glyph(self, character: char) -> Option<GlyphId> {
        self.face().glyph_index(character).filter(|glyph| glyph.0 != 0 && !character.is_control())
    }

    pub fn ems(self, units: impl Into<f32>) -> f32 {
        units.into() / f32::from(self.face().units_per_em())
    }

    pub fn advance(self, character: char) -> f32 {
        self.ems(
            self.face().glyph_hor_advance(self.glyph(character).unwrap_or_default()).unwrap_or(0),
        )
    }

    pub fn width(self, text: &str) -> f32 {
        text.chars().map(|character| self.advance(character)).sum()
    }

    pub fn cap_height(self) -> f32 {
        static HEIGHTS: LazyLock<[f32; 2]> = LazyLock::new(|| {
            Font::ALL.map(|font| {
                let outline =
                    font.glyph('H').and_then(|glyph| font.face().glyph_bounding_box(glyph));
                font.ems(outline.expect("the font has an H").y_max)
            })
        });
        HEIGHTS[self as usize]
    }
}
