//! Which puzzles of a difficulty are chosen, where nothing else says how hard they are to be.
//!
//! A difficulty names strategies, and says little of the time that a person takes. Dug to the end,
//! an easy puzzle is no quicker than many a medium one, and a medium one seldom needs a pair.

use csp::Deadline;
use csp_puzzles::Random;
use csp_puzzles::sudoku::{Grid, Position, Shape};
use csp_strategies::{Difficulty, Rater, Se};

use crate::{MinutesRange, Request, Source};

/// The SE ratings of pointing and of a naked pair.
const POINTING: Se = Se::from_tenths(26);
const NAKED_PAIR: Se = Se::from_tenths(30);
/// One in so many medium puzzles is kept of those below pointing, and of the rest below a pair.
const ODDS_BELOW_POINTING: usize = 16;
const ODDS_BELOW_PAIR: usize = 2;

/// What is asked of a puzzle beyond its difficulty. The default asks nothing.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Grade {
    /// The fewest clues.
    pub floor: usize,
    minutes: Option<MinutesRange>,
    /// Whether puzzles that need intersections and subsets are preferred.
    pub favours_subsets: bool,
}

impl Grade {
    /// The grade that `request` implies.
    pub fn of(request: &Request) -> Self {
        let Request { se, minutes, needs, clues, minimal, bank, source, .. } = request;
        let is_exact = se.is_some() || minutes.is_some() || needs.is_some() || clues.is_some();
        let Some(difficulty) =
            request.difficulty.filter(|_| !is_exact && !minimal && bank.is_none())
        else {
            return Self::default();
        };
        let shape = request.layout.shape();
        let floor = match difficulty {
            Difficulty::Easy if shape == Shape::NINE => 36,
            // The more digits there are, the fewer singles half a grid offers.
            Difficulty::Easy if shape.side() > 16 => shape.cell_count() * 3 / 5,
            Difficulty::Easy => shape.cell_count() / 2,
            Difficulty::Medium | Difficulty::Hard => 0,
        };
        // A run of templates may ask for them all, so none is refused, and no two 4x4 become one.
        if *source == Source::Template {
            return Self { floor: if shape.side() > 4 { floor } else { 0 }, ..Self::default() };
        }
        let minutes = (shape == Shape::NINE).then_some(match difficulty {
            Difficulty::Easy => MinutesRange::tenths(0, 50),
            Difficulty::Medium => MinutesRange::tenths(60, 150),
            Difficulty::Hard => MinutesRange::tenths(180, u32::MAX),
        });
        // At other sizes, such a puzzle within the backtrack range is too rare to wait for.
        let favours_subsets = difficulty == Difficulty::Medium && shape == Shape::NINE;
        Self { floor, minutes, favours_subsets }
    }

    /// Whether to keep `puzzle`, which is of the difficulty.
    pub fn keeps(self, puzzle: &Grid, random: &mut Random, deadline: &Deadline) -> bool {
        (!self.favours_subsets || wins_draw(puzzle, random, deadline))
            && self.minutes.is_none_or(|range| range.check(puzzle, deadline).is_ok())
    }
}

fn wins_draw(puzzle: &Grid, random: &mut Random, deadline: &Deadline) -> bool {
    let least = match random.below(ODDS_BELOW_POINTING) {
        0 => return true,
        draw if draw % ODDS_BELOW_PAIR == 0 => POINTING,
        _ => NAKED_PAIR,
    };
    let rating = Rater::new().deadline(deadline).se_up_to(&Position::new(puzzle), NAKED_PAIR);
    rating.is_ok_and(|rating| rating.se >= least)
}
