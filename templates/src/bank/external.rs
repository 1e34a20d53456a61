//! The built-in banks as files that the program loads, so that a web page need not wait for them.

use std::sync::OnceLock;

use csp_puzzles::sudoku::{Layout, Shape};

use super::Bank;

static LOADED: [OnceLock<Bank>; 3] = [const { OnceLock::new() }; 3];

/// A part of the built-in banks. Generating panics unless those that it may draw on are loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// The sections of `embedded.txt` for grids of up to 9x9.
    Small,
    /// Its other sections.
    Large,
    /// `rated.txt`.
    Rated,
}

impl Part {
    /// Every part.
    pub const ALL: [Self; 3] = [Self::Small, Self::Large, Self::Rated];

    /// The parts that are yet to be loaded for grids of `shape`, with or without a range of ratings.
    pub fn missing(shape: Shape, is_rated: bool) -> Vec<Self> {
        let needed = is_rated.then_some(Self::Rated).into_iter().chain([Self::of(shape)]);
        needed.filter(|&part| LOADED[part as usize].get().is_none()).collect()
    }

    /// The name of its file.
    pub fn file_name(self) -> &'static str {
        match self {
            Self::Small => "small.txt",
            Self::Large => "large.txt",
            Self::Rated => "rated.txt",
        }
    }

    /// Takes the `text` of its file, unchecked and for good.
    pub fn load(self, text: String) {
        LOADED[self as usize].get_or_init(|| Bank::trusted(text.leak()));
    }

    fn of(shape: Shape) -> Self {
        if shape.side() <= 9 { Self::Small } else { Self::Large }
    }

    fn bank(self) -> &'static Bank {
        LOADED[self as usize].get().expect("the bank has been loaded")
    }
}

impl Bank {
    pub(super) fn unrated(layout: &Layout) -> &'static Self {
        Part::of(layout.shape()).bank()
    }

    pub(super) fn rated() -> &'static Self {
        Part::Rated.bank()
    }
}
