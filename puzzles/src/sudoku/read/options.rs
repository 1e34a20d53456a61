//! What a caller states about the input.

use std::time::Duration;

use super::format::Format;
use crate::sudoku::rules::kinds;
use crate::sudoku::{Alphabet, Layout, Shape, Variant};

/// What is known of the puzzles beforehand. The rest is inferred from each record.
#[derive(Clone, Copy, Debug, Default)]
pub struct ReadOptions {
    pub(super) shape: Option<Shape>,
    pub(super) variant: Variant,
    /// Whether the variant holds whatever the input says.
    pub(super) is_variant_set: bool,
    pub(super) alphabet: Option<Alphabet>,
    pub(super) is_board: bool,
    pub(super) format: Format,
    pub(super) max_bytes: Option<u64>,
    pub(super) time_limit: Option<Duration>,
}

impl ReadOptions {
    /// Puzzles of any shape and alphabet, which are classic unless the input says otherwise.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes only puzzles of `shape`.
    pub fn shape(self, shape: Shape) -> Self {
        Self { shape: Some(shape), ..self }
    }

    /// Gives the puzzles the houses of `variant`, even if the input names another. A puzzle with
    /// [custom](Variant::Custom) rules is refused, as it would lose them.
    pub fn variant(self, variant: Variant) -> Self {
        Self { variant, is_variant_set: true, ..self }
    }

    /// These options, for a record that says that it is of `variant`.
    pub(super) fn stating(self, variant: Variant) -> Self {
        if self.is_variant_set { self } else { Self { variant, ..self } }
    }

    /// Takes only the symbols of `alphabet`, in either case.
    pub fn alphabet(self, alphabet: Alphabet) -> Self {
        Self { alphabet: Some(alphabet), ..self }
    }

    /// Takes pencil marks for a player's, as on the board of a known puzzle, and never for a sukaku.
    pub fn board(self) -> Self {
        Self { is_board: true, ..self }
    }

    /// Reads the input as `format`, whatever it looks like.
    pub fn format(self, format: Format) -> Self {
        Self { format, ..self }
    }

    /// Ends the input with [`FileTooLarge`](std::io::ErrorKind::FileTooLarge) if it is longer
    /// than this once unpacked.
    pub fn max_bytes(self, max_bytes: u64) -> Self {
        Self { max_bytes: Some(max_bytes), ..self }
    }

    /// Ends the input with [`QuotaExceeded`](std::io::ErrorKind::QuotaExceeded) if it goes on for
    /// this long, and for a second at least, without a record. A source that is only idle does not
    /// use up the time.
    pub fn time_limit(self, time_limit: impl Into<Option<Duration>>) -> Self {
        Self { time_limit: time_limit.into(), ..self }
    }

    /// What these options make of the `layout` of a record that states all its rules.
    pub(super) fn admit(self, layout: &Layout) -> Result<Layout, String> {
        let shape = layout.shape();
        if self.shape.is_some_and(|asked| asked != shape) {
            let (height, width) = (shape.box_height(), shape.box_width());
            return Err(match shape.has_boxes() {
                true => format!("the boxes are {height}x{width}, not as asked"),
                false => format!("this {shape} puzzle has no boxes, so give no size for them"),
            });
        }
        let diagonals = [&kinds::MAIN_DIAGONAL, &kinds::ANTI_DIAGONAL];
        let has_diagonals = || diagonals.iter().all(|it| !layout.rules().clues_of(it).is_empty());
        match (layout.variant(), self.variant) {
            _ if !self.is_variant_set => Ok(layout.clone()),
            (_, Variant::Custom) => Ok(layout.clone()),
            (Variant::Custom, Variant::Diagonal) if has_diagonals() => Ok(layout.clone()),
            (Variant::Custom, asked) => Err(format!(
                "this puzzle has rules of its own, which it would lose as a {} one: give no variant",
                asked.name()
            )),
            (_, asked) => Ok(Layout::of(shape, asked).clone()),
        }
    }

    /// The layout of plain 9x9 lines, unless these options rule them out.
    pub(super) fn plain_layout(self) -> Option<&'static Layout> {
        let is_plain = self.shape.is_none_or(|shape| shape == Shape::NINE)
            && self.alphabet.is_none_or(|alphabet| alphabet == Alphabet::default());
        is_plain.then(|| Layout::of(Shape::NINE, self.variant))
    }
}
