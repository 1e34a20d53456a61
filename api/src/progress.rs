//! What the digits so far mean for a puzzle's clues. It solves nothing, and so gives nothing away.

use csp::Deadline;
use csp_puzzles::sudoku::rules::{Clue, Condition, kinds};
use csp_puzzles::sudoku::{Cell, Digit, DigitSet, Grid, Position};
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::game::{self, Place, Play};

/// The most combinations that are listed for a cage. No cage of a 9x9 has more than 12.
const MAX_COMBINATIONS: usize = 30;

/// A game in progress.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Request {
    /// The game.
    pub game: Play,
}

/// How a game stands.
#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = Progress))]
pub struct Response {
    /// Whether the grid is full, and keeps every rule.
    pub solved: bool,
    /// The clues that the digits break, other than by a repeat among peers.
    pub broken: Vec<Broken>,
    /// The killer cages that have a total.
    pub cages: Vec<Cage>,
}

/// A clue that does not hold.
#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Broken {
    /// The clue, in words.
    pub clue: String,
    /// The cells whose digits break it.
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<Vec<u32>>))]
    pub cells: Vec<Place>,
}

/// A cage, and what it may still hold.
#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Cage {
    /// Its cells.
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<Vec<u32>>))]
    pub cells: Vec<Place>,
    /// Their total.
    pub total: u32,
    /// The first 30 sets of digits that have the total, and that fit the cells' digits and
    /// candidates.
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<Vec<u32>>))]
    pub combinations: Vec<Vec<u8>>,
    /// Whether there are more.
    pub more: bool,
}

/// Says how a game stands.
pub fn progress(Request { game }: Request, deadline: &Deadline) -> Result<Response, Error> {
    let (position, grid) = (&game.position, game.position.grid());
    let broken = grid.layout().clues().filter_map(|(clue, all)| broken(clue, all, grid));
    let cages = grid.layout().rules().clues_of(&kinds::KILLER_CAGE).iter();
    let cages = cages.filter_map(|it| Some(cage(it.cells(), it.value()?, position, deadline)));
    let response = Response {
        solved: grid.solves(position.givens()),
        broken: broken.collect(),
        cages: cages.collect(),
    };
    Error::unless_in_time(deadline).map(|()| response)
}

fn broken(clue: &Clue, conditions: &[Condition], grid: &Grid) -> Option<Broken> {
    let repeats = |cells: &[Cell]| {
        let digits = cells.iter().filter_map(|&cell| grid.get(cell));
        DigitSet::from_iter(digits.clone()).len() < digits.count()
    };
    let failing = conditions.iter().filter(|it| !it.distinct_cells().is_some_and(repeats));
    let failing = failing.filter(|condition| condition.is_broken_by(grid));
    let mut cells = Vec::from_iter(failing.flat_map(Condition::cells).map(game::place));
    cells.sort_unstable();
    cells.dedup();
    (!cells.is_empty()).then(|| Broken { clue: clue.to_string(), cells })
}

fn cage(cells: &[Cell], total: u32, position: &Position, deadline: &Deadline) -> Cage {
    let options = |&cell| position.grid().get(cell).map_or(position.candidates(cell), Into::into);
    let options = Vec::from_iter(cells.iter().map(options));
    let digits = Vec::from_iter(options.iter().fold(DigitSet::EMPTY, |all, &it| all | it).iter());
    let mut search = Combinations { options, deadline, found: Vec::new() };
    search.extend(DigitSet::EMPTY, &digits, total);
    Cage {
        cells: cells.iter().copied().map(game::place).collect(),
        total,
        more: search.found.len() > MAX_COMBINATIONS,
        combinations: search.found.into_iter().take(MAX_COMBINATIONS).map(game::numbers).collect(),
    }
}

/// A search for the sets of digits that some cells can hold, one each.
struct Combinations<'d> {
    options: Vec<DigitSet>,
    deadline: &'d Deadline,
    found: Vec<DigitSet>,
}

impl Combinations<'_> {
    /// Adds to `chosen` in each way that takes `rest` from the ascending `digits`.
    fn extend(&mut self, chosen: DigitSet, digits: &[Digit], rest: u32) {
        let missing = self.options.len() - chosen.len();
        let sum = |digits: &[Digit]| digits.iter().map(|it| u32::from(it.get())).sum::<u32>();
        let Some(spare) = digits.len().checked_sub(missing) else { return };
        if !(sum(&digits[..missing])..=sum(&digits[spare..])).contains(&rest)
            || self.found.len() > MAX_COMBINATIONS
            || self.deadline.has_passed()
            || !self.has_cells_for(chosen)
        {
            return;
        } else if missing == 0 {
            return self.found.push(chosen);
        }
        self.extend(chosen | digits[0].into(), &digits[1..], rest - sum(&digits[..1]));
        self.extend(chosen, &digits[1..], rest);
    }

    /// Whether each of `digits` can have a cell of its own, by augmenting paths.
    fn has_cells_for(&self, digits: DigitSet) -> bool {
        let mut held = vec![None; self.options.len()];
        digits.iter().all(|digit| self.seat(digit, &mut held, &mut vec![false; self.options.len()]))
    }

    fn seat(&self, digit: Digit, held: &mut [Option<Digit>], seen: &mut [bool]) -> bool {
        for cell in (0..held.len()).filter(|&cell| self.options[cell].contains(digit)) {
            if !std::mem::replace(&mut seen[cell], true)
                && held[cell].is_none_or(|other| self.seat(other, held, seen))
            {
                held[cell] = Some(digit);
                return true;
            }
        }
        false
    }
}
