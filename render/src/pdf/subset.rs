//! The glyphs that a document uses of one font, embedded with a ToUnicode map.

use std::collections::BTreeMap;

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Finish, Name, Pdf, Rect, Ref, Str};
use subsetter::GlyphRemapper;

use super::deflated;
use crate::font::Font;

const IDENTITY: SystemInfo<'static> =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

pub(super) struct Subset {
    pub font: Font,
    numbers: GlyphRemapper,
    /// The character of each glyph, by its number in the subset.
    characters: BTreeMap<u16, char>,
}

impl Subset {
    pub fn new(font: Font) -> Self {
        Self { font, numbers: GlyphRemapper::new(), characters: BTreeMap::new() }
    }

    pub fn is_used(&self) -> bool {
        !self.characters.is_empty()
    }

    /// Takes in the glyphs of `text`, and gives their numbers.
    pub fn encode(&mut self, text: &str) -> Vec<u8> {
        let number = |character| {
            let number = self.numbers.remap(self.font.glyph(character).unwrap_or_default().0);
            self.characters.entry(number).or_insert(character);
            number.to_be_bytes()
        };
        text.chars().flat_map(number).collect()
    }

    /// Writes the font's objects, and gives the one that pages refer to.
    pub fn embed(&self, pdf: &mut Pdf, next: &mut Ref) -> Ref {
        let [font, glyphs, descriptor, program, to_text] = [(); 5].map(|()| next.bump());
        let name = self.name();
        let name = Name(name.as_bytes());
        pdf.type0_font(font)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(glyphs)
            .to_unicode(to_text);

        let mut cid = pdf.cid_font(glyphs);
        cid.subtype(CidFontType::Type2).base_font(name).system_info(IDENTITY);
        cid.font_descriptor(descriptor).cid_to_gid_map_predefined(Name(b"Identity"));
        let (mut widths, mut map) = (cid.widths(), UnicodeCmap::new(Name(b"Custom"), IDENTITY));
        for (&number, &character) in &self.characters {
            widths.consecutive(number, [1000.0 * self.font.advance(character)]);
            map.pair(number, character);
        }
        widths.finish();
        cid.finish();
        pdf.stream(to_text, &deflated(&map.finish())).filter(Filter::FlateDecode);

        let (face, mille) =
            (self.font.face(), |units: i16| (1000.0 * self.font.ems(units)).round());
        let edges = face.global_bounding_box();
        pdf.font_descriptor(descriptor)
            .name(name)
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(
                mille(edges.x_min),
                mille(edges.y_min),
                mille(edges.x_max),
                mille(edges.y_max),
            ))
            .italic_angle(0.0)
            .ascent(mille(face.ascender()))
            .descent(mille(face.descender()))
            .cap_height((1000.0 * self.font.cap_height()).round())
            .stem_v(if self.font == Font::Bold { 170.0 } else { 90.0 })
            .font_file2(program);
        let data = subsetter::subset(self.font.data(), 0, &self.numbers)
            .expect("the embedded font is sound");
        pdf.stream(program, &deflated(&data))
            .filter(Filter::FlateDecode)
            .pair(Name(b"Length1"), data.len() as i32);
        font
    }

    /// Six capitals tell subsets apart, so that two books can be merged.
    fn name(&self) -> String {
        let mut crc = flate2::Crc::new();
        self.numbers.remapped_gids().for_each(|glyph| crc.update(&glyph.to_be_bytes()));
        let tag = (0..6).map(|place| char::from(b'A' + (crc.sum() / 26_u32.pow(place) % 26) as u8));
        format!("{}+{}", String::from_iter(tag), self.font.name())
    }
}
