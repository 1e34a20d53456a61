//! A setter's words, in any script and direction.
//!
//! Latin, Greek and Cyrillic in the built-in font are plain text. Anything else is split into runs
//! of one direction, script and font, which are shaped and drawn as outlines under a transcript.

use std::ops::Range;

use rustybuzz::{Direction, Face, UnicodeBuffer};
use ttf_parser::GlyphId;
use unicode_bidi::ParagraphBidiInfo;
use unicode_normalization::UnicodeNormalization;
use unicode_script::{Script, UnicodeScript};

use super::{BookError, Typeface};
use crate::drawing::{Anchor, Drawing, Item, Point, TextStyle, at};
use crate::font::Font;
use crate::outline::outline;

/// The most characters of one title, name or label. Far fewer fit a page.
const MAX_LENGTH: usize = 1000;

pub(super) struct Lettering<'f> {
    own: Vec<Face<'f>>,
    built_in: [Face<'f>; 2],
}

/// A glyph of a line. Lengths are in ems.
struct Glyph<'l, 'f> {
    face: &'l Face<'f>,
    id: GlyphId,
    origin: Point,
    /// Where its characters start in the text.
    cluster: usize,
}

/// Whether `character` takes the script of its neighbours, as a space or an accent does.
fn is_neutral(character: char) -> bool {
    matches!(character.script(), Script::Common | Script::Inherited)
}

impl<'f> Lettering<'f> {
    /// Lettering in the first of `typefaces` that has each character, or else in the built-in font.
    pub fn new(typefaces: &'f [Typeface]) -> Self {
        let built_in = Font::ALL.map(|font| Face::from_face(font.face().clone()));
        Self { own: typefaces.iter().map(Typeface::face).collect(), built_in }
    }

    /// `text` with its accents composed and its spaces plain, if there is a glyph for all of it.
    pub fn clean(&self, text: &str) -> Result<String, BookError> {
        let text: String = Vec::from_iter(text.split_ascii_whitespace()).join(" ").nfc().collect();
        if text.chars().count() > MAX_LENGTH {
            return Err(BookError::too_long(&text));
        } else if self.is_plain(&text) {
            return Ok(text);
        }
        let unknown = self.shape(&text, Font::Regular).0.into_iter().find(|glyph| glyph.id.0 == 0);
        let missing = unknown.and_then(|glyph| {
            let mut cluster = text[glyph.cluster..].chars();
            let is_lacking = |&it: &char| glyph.face.glyph_index(it).is_none_or(|id| id.0 == 0);
            cluster.clone().find(is_lacking).or(cluster.next())
        });
        // XML has no way to hold these, whatever a font has for them.
        let is_illegal = |it: &char| it.is_control() || matches!(it, '\u{fffe}' | '\u{ffff}');
        match text.chars().find(is_illegal).or(missing) {
            Some(character) => Err(BookError::MissingCharacter(character)),
            None => Ok(text),
        }
    }

    fn is_plain(&self, text: &str) -> bool {
        let is_plain = |it: char| {
            let is_simple = matches!(it.script(), Script::Latin | Script::Greek | Script::Cyrillic);
            (is_simple || is_neutral(it)) && Font::ALL.iter().all(|font| font.glyph(it).is_some())
        };
        self.own.is_empty() && text.chars().all(is_plain)
    }

    pub fn width(&self, text: &str, style: TextStyle) -> f32 {
        match self.is_plain(text) {
            true => style.width(text),
            false => self.shape(text, style.font).1 * style.size,
        }
    }

    /// `style`, made smaller if `text` would be wider than `room`.
    pub fn fitting(&self, text: &str, style: TextStyle, room: f32) -> TextStyle {
        let shrink = (room / self.width(text, style).max(f32::EPSILON)).min(1.0);
        TextStyle { size: style.size * shrink, ..style }
    }

    /// Sets one line.
    pub fn set(
        &self,
        page: &mut Drawing,
        text: &str,
        place: Point,
        anchor: Anchor,
        style: TextStyle,
    ) {
        if self.is_plain(text) {
            return page.text(text, place, anchor, style);
        }
        let (glyphs, ems) = self.shape(text, style.font);
        let (size, width) = (style.size, ems * style.size);
        let place = place - at(anchor.before(width), 0.0);
        for Glyph { face, id, origin, .. } in glyphs {
            let unit = size / face.units_per_em() as f32;
            page.fill(outline(face, id, place + origin * size, unit), style.colour);
        }
        page.items.push(Item::Transcript { text: text.into(), place, width, size });
    }

    /// The first of the `choices` of a size and a most number of lines in which `text` fits `room`.
    pub fn fit(
        &self,
        text: &str,
        style: TextStyle,
        room: f32,
        choices: impl Iterator<Item = (u8, usize)>,
    ) -> Result<(TextStyle, Vec<String>), BookError> {
        let mut choices =
            choices.map(|(size, most)| (TextStyle { size: size.into(), ..style }, most));
        let fitted =
            choices.find_map(|(style, most)| Some((style, self.wrap(text, style, room, most)?)));
        fitted.ok_or_else(|| BookError::too_long(text))
    }

    /// `text` in lines no wider than `room`, if it takes no more than `most`.
    fn wrap(&self, text: &str, style: TextStyle, room: f32, most: usize) -> Option<Vec<String>> {
        let fits = |line: &str| self.width(line.trim_end(), style) <= room;
        let (mut lines, mut start, mut end) = (Vec::new(), 0, 0);
        for (next, _) in unicode_linebreak::linebreaks(text) {
            if !fits(&text[start..next]) {
                lines.push(text[start..end].trim_end().into());
                start = end;
                if lines.len() == most || !fits(&text[start..next]) {
                    return None;
                }
            }
            end = next;
        }
        lines.push(text[start..].into());
        Some(lines)
    }

    /// The glyphs of one line from left to right, and its width.
    fn shape(&self, text: &str, font: Font) -> (Vec<Glyph<'_, 'f>>, f32) {
        let (mut glyphs, mut across) = (Vec::new(), 0.0);
        if text.is_empty() {
            return (glyphs, across);
        }
        let (levels, directed) = ParagraphBidiInfo::new(text, None).visual_runs(0..text.len());
        for range in directed {
            let is_backward = levels[range.start].is_rtl();
            let mut runs = self.runs(text, range, font);
            if is_backward {
                runs.reverse();
            }
            for (range, face) in runs {
                let mut buffer = UnicodeBuffer::new();
                buffer.push_str(&text[range.clone()]);
                buffer.set_direction(match is_backward {
                    true => Direction::RightToLeft,
                    false => Direction::LeftToRight,
                });
                let shaped = rustybuzz::shape(face, &[], buffer);
                let ems = |units: i32| units as f32 / face.units_per_em() as f32;
                for (info, position) in shaped.glyph_infos().iter().zip(shaped.glyph_positions()) {
                    let origin = at(across + ems(position.x_offset), -ems(position.y_offset));
                    let (id, cluster) = (GlyphId(info.glyph_id as u16), info.cluster as usize);
                    glyphs.push(Glyph { face, id, origin, cluster: range.start + cluster });
                    across += ems(position.x_advance);
                }
            }
        }
        (glyphs, across)
    }

    /// The `range` of `text`, cut wherever the script or the font changes.
    fn runs(&self, text: &str, range: Range<usize>, font: Font) -> Vec<(Range<usize>, &Face<'f>)> {
        let preferred = &self.built_in[font as usize];
        let faces = self.own.iter().chain([preferred]).chain(&self.built_in);
        let (mut runs, mut script) = (Vec::<(Range<usize>, &Face<'f>)>::new(), None);
        for (offset, character) in text[range.clone()].char_indices() {
            let has = |face: &&Face<'_>| face.glyph_index(character).is_some_and(|id| id.0 != 0);
            let current = runs.last().map(|run| run.1);
            // A joiner or a variation selector acts on its neighbours, and needs no glyph.
            let is_joiner = matches!(character, '\u{200c}' | '\u{200d}' | '\u{fe00}'..='\u{fe0f}');
            let kept = current.filter(|face| is_joiner || is_neutral(character) && has(face));
            let face = kept.or_else(|| faces.clone().find(has)).or(current).unwrap_or(preferred);
            let is_new_script = !is_neutral(character)
                && script
                    .replace(character.script())
                    .is_some_and(|last| last != character.script());
            let start = range.start + offset;
            let end = start + character.len_utf8();
            match runs.last_mut() {
                Some((run, last)) if std::ptr::eq(*last, face) && !is_new_script => run.end = end,
                _ => runs.push((start..end, face)),
            }
        }
        runs
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The characters that the glyphs stand for, from left to right.
    fn order(text: &str) -> String {
        let lettering = Lettering::new(&[]);
        let glyphs = lettering.shape(text, Font::Regular).0;
        glyphs.iter().filter_map(|glyph| text[glyph.cluster..].chars().next()).collect()
    }

    #[test]
    fn a_right_to_left_line_keeps_its_numbers_and_latin_in_order() {
        assert_eq!(order("\u{5d0}\u{5d1} 12 \u{5d2} ab"), "ab \u{5d2} 12 \u{5d1}\u{5d0}");
    }

    #[test]
    fn arabic_letters_join() {
        let lettering = Lettering::new(&[]);
        let glyphs = lettering.shape("\u{628}\u{628}\u{628}", Font::Regular).0;
        let forms = ['\u{fe90}', '\u{fe92}', '\u{fe91}'].map(|form| Font::Regular.glyph(form));
        assert!(glyphs.iter().map(|glyph| Some(glyph.id)).eq(forms));
    }

    #[test]
    fn a_setters_font_comes_first_and_the_built_in_one_fills_its_gaps() {
        let own = [Typeface::new(dejavu::serif::regular()).unwrap()];
        let lettering = Lettering::new(&own);
        let glyphs = lettering.shape("a\u{5d0}", Font::Regular).0;
        let is_own = |glyph: &Glyph| std::ptr::eq(glyph.face, &lettering.own[0]);
        assert_eq!(Vec::from_iter(glyphs.iter().map(is_own)), [true, false]);
        assert_eq!(lettering.clean("a数"), Err(BookError::MissingCharacter('数')));
        assert!(Typeface::new(&dejavu::serif::regular()[..100]).is_err());
    }
}
