//! Predicts how long a practised player takes, by simulating one.
//!
//! What slows a person is finding the next step. So each placement that needs no pencil marks has a
//! *weight*, for how easy it is to see, and the search for one takes as long as there are empty
//! cells for each unit of weight on offer. The player's attention goes to the placements in
//! proportion to their weights, and the first to have had enough of it is entered. Where there is
//! none, the player works through the ladder, at a price that grows with the strategy's score.
//!
//! Nothing is random, and ties are entered together, so the order of the cells does not matter. The
//! constants are fitted to people's times on classic 9x9 puzzles, as `docs/explain.md` tells.

use std::sync::LazyLock;

use csp_puzzles::sudoku::{Candidate, Cell};

use super::Minutes;
use crate::change::Change;
use crate::findings::Wanted;
use crate::{Error, Ladder, Steps, Strategy};

/// The weights of a hidden single in a box, of one that cross-hatching other boxes uncovers, of one
/// in any other house, and of a naked single.
const IN_BOX: u64 = 100;
const A_BOX_AHEAD: u64 = 40;
const IN_LINE: u64 = 40;
const NAKED: u64 = 9;
/// The weight of all other ways on, which bounds the search for a lone, obscure single.
const OTHER_WAYS: u64 = 16;

/// The seconds to enter a digit.
const ENTRY: f64 = 3.17;
/// The seconds for each empty cell to find a placement, if the weight on offer is 1.
const SEARCH: f64 = 74.3;
/// The seconds for each empty cell to use a strategy whose score is 1. They grow with its root.
const STRATEGY: f64 = 0.202;

/// The attention that a placement needs. Only the rounding depends on it.
const ATTENTION: u64 = 1 << 32;
/// From this score up, which is that of a grouped chain, a player finds one deduction at a time,
/// and not all that there are.
const CHAINS: u32 = 300;
/// The score of a nested strategy.
const NESTED: u32 = 2000;

/// The strategies that a player sees without pencil marks.
static AT_SIGHT: LazyLock<Ladder> = LazyLock::new(|| {
    // A full house is a hidden single too.
    let singles = Ladder::named("singles").filter(|single| single.name() != "full_house");
    singles.chain([Strategy::CROSS_HATCHING]).collect()
});

/// The rest of the default ladder, but for nested strategies, which take minutes to find.
static WITH_MARKS: LazyLock<Ladder> = LazyLock::new(|| {
    let is_used = |it: &Strategy| it.score() < NESTED && it.groups().all(|it| it != "singles");
    Ladder::default().into_iter().filter(is_used).collect()
});

fn weight(strategy: &Strategy) -> u64 {
    match strategy.name() {
        "hidden_single_box" => IN_BOX,
        "cross_hatching" => A_BOX_AHEAD,
        "naked_single" => NAKED,
        _ => IN_LINE,
    }
}

impl Minutes {
    /// The time that entering so many digits takes, which no puzzle with so many empty cells beats.
    pub fn to_enter(digits: usize) -> Self {
        Self::from_seconds(ENTRY * digits as f64)
    }
}

/// The time from where `steps` are to the solution, or a lower bound once that is above `ceiling`.
pub(super) fn predict(steps: Steps, ceiling: Minutes) -> Result<Minutes, Error> {
    let cells = steps.position().layout().cells().len();
    let mut player = Player { steps, attention: vec![0; cells], offer: Vec::new() };
    let mut seconds = ENTRY * player.empty_cells();
    while !player.steps.is_solved() && Minutes::from_seconds(seconds) <= ceiling {
        let empty = player.empty_cells();
        let offered = player.look()?;
        seconds += empty
            * match offered {
                0 => STRATEGY * f64::from(player.use_strategy()?).sqrt(),
                _ => SEARCH * player.enter() as f64 / (offered + OTHER_WAYS) as f64,
            };
    }
    Ok(Minutes::from_seconds(seconds))
}

struct Player {
    steps: Steps,
    /// What each cell has had so far.
    attention: Vec<u64>,
    /// The placements in sight, each with the sum of its weights.
    offer: Vec<(Candidate, u64)>,
}

impl Player {
    fn empty_cells(&self) -> f64 {
        self.steps.position().grid().values().iter().filter(|&&value| value == 0).count() as f64
    }

    /// Finds the placements in sight, and gives their weight.
    fn look(&mut self) -> Result<u64, Error> {
        self.offer.clear();
        for step in self.steps.found_by(AT_SIGHT.strategies(), Wanted::All)? {
            let step = step?;
            self.offer.extend(step.placement().map(|placed| (placed, weight(step.strategy()))));
        }
        self.offer.sort_unstable_by_key(|(placed, _)| placed.cell);
        self.offer.dedup_by(|next, first| {
            let is_same = next.0 == first.0;
            first.1 += if is_same { next.1 } else { 0 };
            is_same
        });
        Ok(self.offer.iter().map(|(_, weight)| weight).sum())
    }

    /// Enters the placements that are the first to have had enough attention, and counts them.
    fn enter(&mut self) -> usize {
        let lacking = |cell: Cell| ATTENTION - self.attention[cell.index()];
        let waits =
            self.offer.iter().map(|&(placed, weight)| lacking(placed.cell).div_ceil(weight));
        let (wait, mut entered) = (waits.min().unwrap_or(0), 0);
        for &(placed, weight) in &self.offer {
            let attention = &mut self.attention[placed.cell.index()];
            *attention += wait * weight;
            if *attention >= ATTENTION {
                self.steps.apply(&Change::Place(placed));
                entered += 1;
            }
        }
        entered
    }

    /// Uses the easiest strategy that applies, or else guesses, and gives its score.
    fn use_strategy(&mut self) -> Result<u32, Error> {
        // Strategies of one score go together, such as a fish in rows and in columns.
        for alike in WITH_MARKS.strategies().chunk_by(|a, b| a.score() == b.score()) {
            let score = alike[0].score();
            let wanted = if score < CHAINS { Wanted::All } else { Wanted::First };
            let found: Vec<_> = self.steps.found_by(alike, wanted)?.collect::<Result<_, _>>()?;
            found.iter().for_each(|step| self.steps.apply(&step.change));
            if !found.is_empty() {
                return Ok(score);
            }
        }
        if let Some(guess) = self.steps.guess() {
            self.steps.apply(&guess.change);
        }
        Ok(Strategy::GUESS.score())
    }
}
