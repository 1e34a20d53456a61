//! Requests that are refused before any search.

use csp_puzzles::sudoku::{Layout, Shape, Variant};
use csp_strategies::{Difficulty, Minutes, Se};

use crate::calibration::max_clues;
use crate::needs::Needs;
use crate::{MinutesRange, Request, SeRange, enumeration, variants};

/// The longest side at which each clue can be proved necessary in reasonable time.
const MAX_MINIMAL_SIDE: usize = 16;

/// Why a request is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Impossible {
    /// So few clues always leave several solutions.
    #[error("a {shape} puzzle needs at least {least} clues to have one solution")]
    TooFewClues {
        /// The grid's dimensions.
        shape: Shape,
        /// A proved lower bound.
        least: usize,
    },
    /// So many clues leave too little to solve.
    #[error("a generated {shape} puzzle has at most {most} clues")]
    TooManyClues {
        /// The grid's dimensions.
        shape: Shape,
        /// The most allowed.
        most: usize,
    },
    /// The symmetry's orbits do not add up to this many clues.
    #[error("no pattern of {0} clues has that symmetry")]
    NoSuchPattern(usize),
    /// A puzzle that needs the strategy is harder than the difficulty asked for.
    #[error("a puzzle that needs that strategy is at least {least}, so it cannot be {asked}")]
    StrategyTooHard {
        /// The difficulty asked for.
        asked: Difficulty,
        /// The lowest that goes with the strategy.
        least: Difficulty,
    },
    /// The strategy works in a diagonal, and the variant has none.
    #[error("only a diagonal puzzle can need that strategy")]
    NoDiagonals,
    /// The strategy works on the clues of variants.
    #[error("no classic or diagonal puzzle can need that strategy")]
    NoClues,
    /// The option is for classic and diagonal puzzles.
    #[error("only classic and diagonal puzzles can be asked for {0}")]
    NotForVariants(&'static str),
    /// Variants come in two sizes.
    #[error("variants are generated at 6x6 and 9x9, not {0}")]
    VariantSize(Shape),
    /// The variants do not go together.
    #[error(
        "two variants at most go together, and only one of diagonal, jigsaw, windoku and anti-knight"
    )]
    VariantMix,
    /// No step has a rating in the range.
    #[error("no step is rated {0} on the Sudoku Explainer scale, so no puzzle is")]
    NoSuchRating(SeRange),
    /// No puzzle of the difficulty asked for has a rating in the range.
    #[error("{difficulty} puzzles are rated {}, so none is rated {asked}", SeRange::of(*.difficulty))]
    RatingAgainstDifficulty {
        /// The ratings asked for.
        asked: SeRange,
        /// The difficulty asked for.
        difficulty: Difficulty,
    },
    /// A puzzle that needs the strategy is rated above the range.
    #[error("a puzzle that needs that strategy is rated at least {least}, so not {asked}")]
    RatingTooLowForStrategy {
        /// The ratings asked for.
        asked: SeRange,
        /// A proved lower bound.
        least: Se,
    },
    /// The grid is too small for a rating in the range.
    #[error("no {shape} puzzle is rated above {most}")]
    RatingTooHighForSize {
        /// The grid's dimensions.
        shape: Shape,
        /// A proved upper bound.
        most: Se,
    },
    /// Too many cells are empty for each to be the last of a house.
    #[error(
        "a puzzle rated 1.0 has at most {most} empty cells, and this one would have {least} or more"
    )]
    TooEmptyForFullHouses {
        /// A proved upper bound on the empty cells of such a puzzle.
        most: usize,
        /// The fewest that the request allows.
        least: usize,
    },
    /// Entering the digits takes longer than the range allows.
    #[error("only entering the digits takes {least} minutes, so no such puzzle takes {asked}")]
    TooQuick {
        /// The times asked for.
        asked: MinutesRange,
        /// A proved lower bound.
        least: Minutes,
    },
    /// Proofs of minimality are out of reach at this size.
    #[error("minimal puzzles are made up to 16x16, as the proofs take too long at {0}")]
    TooLargeForMinimal(Shape),
    /// Only this many inequivalent puzzles fit the request.
    #[error(
        "{} of that kind{}",
        only(*.0, "puzzle"),
        if *.0 > 0 { ", counting equivalent ones once" } else { "" }
    )]
    TooFewPuzzles(usize),
    /// Only this many of the bank's templates fit the request.
    #[error("{} of that kind in the bank", only(*.0, "template"))]
    TooFewTemplates(usize),
}

fn only(count: usize, thing: &str) -> String {
    match count {
        0 => format!("there is no {thing}"),
        1 => format!("there is only one {thing}"),
        _ => format!("there are only {count} {thing}s"),
    }
}

impl Impossible {
    /// Finds what is wrong with `request` whatever the count.
    pub(crate) fn check(request: &Request) -> Result<(), Self> {
        if !request.genres.is_empty() {
            return variants::check(request);
        } else if request.needs.as_ref().is_some_and(Needs::take_clues) {
            return Err(Self::NoClues);
        }
        let shape = request.layout.shape();
        if let Some(clues) = request.clues {
            let (least, most) = (min_clues(request.layout), max_clues(shape));
            if clues < least {
                return Err(Self::TooFewClues { shape, least });
            } else if clues > most {
                return Err(Self::TooManyClues { shape, most });
            } else if !has_pattern(request, clues) {
                return Err(Self::NoSuchPattern(clues));
            }
        }
        if let (Some(asked), Some(needs)) = (request.difficulty, &request.needs)
            && needs.difficulty() > asked
        {
            return Err(Self::StrategyTooHard { asked, least: needs.difficulty() });
        }
        let is_classic = request.layout.variant() == Variant::Classic;
        if is_classic && request.needs.as_ref().is_some_and(Needs::take_diagonals) {
            return Err(Self::NoDiagonals);
        }
        if request.minimal && shape.side() > MAX_MINIMAL_SIDE {
            return Err(Self::TooLargeForMinimal(shape));
        }
        let least =
            Minutes::to_enter(shape.cell_count() - request.clues.unwrap_or(max_clues(shape)));
        if let Some(asked) = request.minutes.filter(|asked| asked.most < least) {
            return Err(Self::TooQuick { asked, least });
        }
        request.se.map_or(Ok(()), |asked| Self::check_rating(request, asked))
    }

    fn check_rating(request: &Request, asked: SeRange) -> Result<(), Self> {
        let (shape, variant) = (request.layout.shape(), request.layout.variant());
        if !asked.has_step() {
            return Err(Self::NoSuchRating(asked));
        }
        if let Some(difficulty) = request.difficulty
            && asked.meet(SeRange::of(difficulty)).is_none()
        {
            return Err(Self::RatingAgainstDifficulty { asked, difficulty });
        }
        if let Some(needs) = &request.needs {
            let least = SeRange::of(needs.difficulty()).least;
            if asked.most < least {
                return Err(Self::RatingTooLowForStrategy { asked, least });
            }
        }
        let most = enumeration::max_se(variant);
        if shape.side() == 4 && asked.least > most {
            return Err(Self::RatingTooHighForSize { shape, most });
        }
        // Each full house completes a house, and the last completes three.
        let most = 3 * shape.side() + if variant == Variant::Diagonal { 2 } else { 0 } - 2;
        let least = shape.cell_count() - request.clues.unwrap_or(max_clues(shape));
        if asked.most < SeRange::of(Difficulty::Medium).least && least > most {
            return Err(Self::TooEmptyForFullHouses { most, least });
        }
        Ok(())
    }
}

/// The classic figures are from exhaustive searches. Elsewhere, two digits that are both missing
/// from the clues could change places.
fn min_clues(layout: &Layout) -> usize {
    match (layout.variant(), layout.shape().side()) {
        (Variant::Classic, 4) => 4,
        (Variant::Classic, 6) => 8,
        (Variant::Classic, 9) => 17,
        (_, side) => side - 1,
    }
}

/// Whether some of the symmetry's orbits have `clues` cells between them.
fn has_pattern(request: &Request, clues: usize) -> bool {
    let mut is_sum = vec![false; clues + 1];
    is_sum[0] = true;
    for orbit in request.symmetry.orbits(request.layout) {
        for sum in (orbit.len()..=clues).rev() {
            is_sum[sum] |= is_sum[sum - orbit.len()];
        }
    }
    is_sum[clues]
}
