//! Lengths and sizes of paper, as people write them.

use std::str::FromStr;

const POINTS_PER_INCH: f32 = 72.0;
const POINTS_PER_MM: f32 = POINTS_PER_INCH / 25.4;
/// The longest side that a PDF page may have.
const MAX_LENGTH: f32 = 200.0 * POINTS_PER_INCH;

/// A length on paper. It parses from a number with its unit: `15mm`, `1.5cm`, `0.5in` or `36pt`.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Length(pub(super) f32);

/// Text that is not a length, or not a size of paper.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {0}")]
pub struct ParseLengthError(&'static str);

impl Length {
    /// So many millimetres.
    pub const fn mm(millimetres: f32) -> Self {
        Self(millimetres * POINTS_PER_MM)
    }

    /// So many inches.
    pub const fn inches(inches: f32) -> Self {
        Self(inches * POINTS_PER_INCH)
    }

    pub(super) fn is_valid(self) -> bool {
        (0.0..=MAX_LENGTH).contains(&self.0)
    }
}

/// The number, and the unit after it.
fn split(text: &str) -> (&str, &str) {
    let number = text.trim().trim_end_matches(char::is_alphabetic);
    (number.trim(), &text.trim()[number.len()..])
}

fn length(number: &str, unit: &str) -> Option<Length> {
    let points = match &*unit.to_lowercase() {
        "mm" => POINTS_PER_MM,
        "cm" => 10.0 * POINTS_PER_MM,
        "in" => POINTS_PER_INCH,
        "pt" => 1.0,
        "" if number == "0" => 0.0,
        _ => return None,
    };
    Some(Length(number.parse::<f32>().ok()? * points)).filter(|length| length.is_valid())
}

impl FromStr for Length {
    type Err = ParseLengthError;

    fn from_str(text: &str) -> Result<Self, ParseLengthError> {
        let (number, unit) = split(text);
        length(number, unit)
            .ok_or(ParseLengthError("a length with its unit, such as 15mm or 0.5in, up to 200in"))
    }
}

/// A trim size. It parses from `a4`, `a5`, `letter`, or a width and a height such as `6x9in`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paper {
    pub(super) width: Length,
    pub(super) height: Length,
}

impl Paper {
    /// 210 by 297 mm.
    pub const A4: Self = Self::new(Length::mm(210.0), Length::mm(297.0));
    /// 148 by 210 mm.
    pub const A5: Self = Self::new(Length::mm(148.0), Length::mm(210.0));
    /// 8.5 by 11 inches.
    pub const LETTER: Self = Self::new(Length::inches(8.5), Length::inches(11.0));

    /// Any other size.
    pub const fn new(width: Length, height: Length) -> Self {
        Self { width, height }
    }
}

impl FromStr for Paper {
    type Err = ParseLengthError;

    fn from_str(text: &str) -> Result<Self, ParseLengthError> {
        let custom = |text: &str| {
            let ((width, own), (height, unit)) =
                text.split_once(['x', '×']).map(|(a, b)| (split(a), split(b)))?;
            Some(Self::new(
                length(width, if own.is_empty() { unit } else { own })?,
                length(height, unit)?,
            ))
        };
        match &*text.to_lowercase() {
            "a4" => Ok(Self::A4),
            "a5" => Ok(Self::A5),
            "letter" => Ok(Self::LETTER),
            other => custom(other).ok_or(ParseLengthError(
                "a4, a5, letter, or a size with its unit, such as 6x9in or 170x240mm",
            )),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_read_as_people_write_them() {
        for text in ["Letter", "8.5x11in", "8.5 X 11 IN", "612pt×11in", "8.5inx792pt"] {
            assert_eq!(text.parse(), Ok(Paper::LETTER), "{text}");
        }
        assert_eq!(("0".parse(), "1in".parse()), (Ok(Length(0.0)), Ok(Length(72.0))));
        for bad in ["", "15", "mm", "-1mm", "NaNmm", "1e9in", "15 miles"] {
            assert!(
                bad.parse::<Length>().is_err() && format!("{bad}x{bad}").parse::<Paper>().is_err(),
                "{bad}"
            );
        }
    }
}
