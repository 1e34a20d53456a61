//! RateMySudoku's scale: the mean effort of eliminating a candidate.

use std::sync::LazyLock;

use csp_puzzles::sudoku::{Candidate, Position};

use crate::{Error, Ladder, Steps, Strategy};

/// The scale's own techniques, cheapest first.
const OWN: [&str; 10] = [
    "full_house",
    "naked_single",
    "hidden_single",
    "locked_pointing",
    "locked_claiming",
    "naked_pair",
    "hidden_pair",
    "naked_triple",
    "skyscraper",
    "x_wing",
];

/// The scale's own techniques, and then the rest of HoDoKu's ladder.
pub(super) fn ladder() -> Ladder {
    static LADDER: LazyLock<Ladder> = LazyLock::new(|| {
        let own: Vec<Strategy> = OWN.into_iter().flat_map(Ladder::named).collect();
        let rest = Ladder::hodoku().into_iter().filter(|strategy| !own.contains(strategy));
        own.iter().cloned().chain(rest).collect()
    });
    LADDER.clone()
}

/// The one price that is not HoDoKu's score.
fn price(strategy: &Strategy) -> u32 {
    if strategy.name() == "naked_single" { 5 } else { strategy.score() }
}

/// The mean price of `steps`, each weighed by the candidates that it removes, plus 1 if it places.
pub(super) fn mean(steps: Steps) -> Result<f64, Error> {
    let mut position = steps.position().clone();
    let (mut total, mut weights) = (0, 0);
    for step in steps {
        let step = step?;
        let mut weight = step.eliminations().len();
        step.eliminations().iter().for_each(|&eliminated| position.eliminate(eliminated));
        if let Some(placed) = step.placement() {
            weight += removed_by(placed, &position) + 1;
            position.place(placed);
        }
        total += u64::from(price(step.strategy())) * weight as u64;
        weights += weight;
    }
    Ok(total as f64 / weights.max(1) as f64)
}

fn removed_by(Candidate { cell, digit }: Candidate, position: &Position) -> usize {
    let holds = |&peer: &_| position.candidates(peer).contains(digit);
    position.candidates(cell).len() + position.layout().peers(cell).filter(holds).count()
}
