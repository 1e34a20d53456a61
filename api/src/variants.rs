//! The rules that a new puzzle is to have.

use std::str::FromStr;

use csp_puzzles::sudoku::Variant;
use csp_templates::Genre;

use crate::Error;

/// One variant or several, parsed from names such as `killer` or `killer+jigsaw`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Variants {
    /// Classic or diagonal.
    pub base: Variant,
    /// What is added to that.
    pub genres: Vec<Genre>,
}

impl FromStr for Variants {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut variants = Self::default();
        // In a URL, a plus sign stands for a space.
        for name in text.split(['+', ',', ' ']) {
            let genre = Genre::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(name));
            match (Variant::with_name(name), genre) {
                (Some(Variant::Classic), _) => {}
                (Some(base), _) => variants.base = base,
                (None, Some(genre)) => variants.genres.push(genre),
                (None, None) => {
                    let genres = Genre::ALL.map(Genre::name).join(", ");
                    return Err(Error::invalid(format_args!(
                        "expected classic or diagonal, or {genres}, or two such as killer+jigsaw"
                    )));
                }
            }
        }
        Ok(variants)
    }
}
