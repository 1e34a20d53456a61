//! Whether a solution needs a strategy.

use csp::Deadline;
use csp_puzzles::sudoku::{Grid, Position, Variant};
use csp_strategies::{Detail, Difficulty, Explainer, Ladder, Strategy, WhenStuck};

/// Strategies, of which a solution must need one.
#[derive(Clone, Debug)]
pub(crate) struct Needs {
    wanted: Vec<Strategy>,
    /// The wanted strategies, and those of their ladder that are easier than the hardest of them.
    ladder: Ladder,
}

impl Needs {
    /// `None` if any puzzle will do: nothing is wanted, or a full house, which ends them all.
    pub fn any_of(wanted: Vec<Strategy>) -> Option<Self> {
        if wanted.iter().any(|strategy| strategy.name() == "full_house") {
            return None;
        }
        // On the default ladder, others would nearly always apply before Sudoku Explainer's own.
        if wanted.iter().all(|own| own.code().is_none() && own.se().is_some()) {
            return Self::on(Ladder::se().into_iter().collect(), wanted);
        }
        let usual = Ladder::default();
        let is_used = |it: &Strategy| wanted.contains(it) || usual.strategies().contains(it);
        let mut ladder: Vec<Strategy> = Strategy::all().filter(is_used).collect();
        let own = wanted.iter().filter(|&own| Strategy::all().all(|known| known != *own));
        ladder.extend(own.cloned());
        Self::on(ladder, wanted)
    }

    fn on(mut ladder: Vec<Strategy>, wanted: Vec<Strategy>) -> Option<Self> {
        ladder.truncate(ladder.iter().rposition(|strategy| wanted.contains(strategy))? + 1);
        Some(Self { wanted, ladder: ladder.into_iter().collect() })
    }

    /// The lowest difficulty of a puzzle that needs one of them.
    pub fn difficulty(&self) -> Difficulty {
        // Locked pairs and triples are not among the basics, but do nothing that the basics do not.
        let is_basic = |group| matches!(group, "basics" | "intersections" | "direct");
        let of = |strategy: &Strategy| match strategy.name() {
            "naked_single" => Difficulty::Easy,
            _ if strategy.groups().any(is_basic) => Difficulty::Medium,
            _ => Difficulty::Hard,
        };
        let usable = self.wanted.iter().filter(|strategy| strategy.serves(Variant::Classic));
        usable.map(of).min().unwrap_or(Difficulty::Easy)
    }

    /// Whether they all work in diagonals alone.
    pub fn take_diagonals(&self) -> bool {
        self.wanted.iter().all(|strategy| strategy.name() == "hidden_single_diagonal")
    }

    /// Whether they all serve variants alone.
    pub fn take_clues(&self) -> bool {
        self.wanted.iter().all(|strategy| !strategy.serves(Variant::Classic))
    }

    /// Whether the easiest way through `puzzle` takes one of them. Out of time, it is false.
    pub fn are_met(&self, puzzle: &Grid, deadline: &Deadline) -> bool {
        let explainer = Explainer::new().ladder(self.ladder.clone());
        let explainer = explainer.detail(Detail::Bare).when_stuck(WhenStuck::Stop);
        let explainer = explainer.deadline(deadline);
        let steps = explainer.steps(&Position::new(puzzle)).into_iter().flatten();
        steps.flatten().any(|step| self.wanted.contains(step.strategy()))
    }
}
