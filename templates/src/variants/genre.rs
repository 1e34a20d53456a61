//! The variants that can be generated, alone or in pairs.

use std::fmt;

use csp_puzzles::sudoku::rules::{Kind, kinds};

/// A variant that the generator knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Genre {
    /// Irregular regions in place of the boxes.
    Jigsaw,
    /// Extra regions of the shape of the boxes: four at 9x9, and two at 6x6.
    Windoku,
    /// Cells a knight's move apart differ.
    AntiKnight,
    /// Thermometers.
    Thermo,
    /// Arrows.
    Arrow,
    /// Cages with totals.
    Killer,
    /// White and black dots.
    Kropki,
}

impl Genre {
    /// Every genre.
    pub const ALL: [Self; 7] = [
        Self::Killer,
        Self::Jigsaw,
        Self::Windoku,
        Self::AntiKnight,
        Self::Thermo,
        Self::Arrow,
        Self::Kropki,
    ];

    /// Its name, such as `anti-knight`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Jigsaw => "jigsaw",
            Self::Windoku => "windoku",
            Self::AntiKnight => "anti-knight",
            Self::Thermo => "thermo",
            Self::Arrow => "arrow",
            Self::Killer => "killer",
            Self::Kropki => "kropki",
        }
    }

    /// Whether its rule comes before the solution. The clues of the others are read off that.
    pub(crate) fn shapes_grid(self) -> bool {
        self <= Self::AntiKnight
    }

    /// Whether clues of `kind` are its own.
    pub(super) fn has(self, kind: &Kind) -> bool {
        use kinds::*;
        let own: &[&Kind] = match self {
            Self::Jigsaw => &[],
            Self::Windoku => &[&EXTRA_REGION],
            Self::AntiKnight => &[&ANTI_KNIGHT],
            Self::Thermo => &[&THERMOMETER],
            Self::Arrow => &[&ARROW],
            Self::Killer => &[&KILLER_CAGE],
            Self::Kropki => &[&WHITE_DOT, &BLACK_DOT, &NON_CONSECUTIVE, &NEGATIVE_RATIO],
        };
        own.contains(&kind)
    }
}

impl fmt::Display for Genre {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
