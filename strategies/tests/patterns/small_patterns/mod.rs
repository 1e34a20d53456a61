//! The small patterns strike exactly what their plain definitions allow.

mod aligned;
mod colouring;
mod single_digit;
mod uniqueness;
mod wings;

use std::collections::BTreeSet;
use std::sync::LazyLock;

use csp_puzzles::sudoku::{Candidate, Cell, Digit, House, Layout, Position};
use csp_strategies::{Deduction, Link, Strength};

use crate::samples::{Sample, layouts, stuck};

type Struck = BTreeSet<Candidate>;

static SAMPLES: LazyLock<Vec<Sample>> = LazyLock::new(|| {
    // Singles seldom run out on a small grid, so its samples are slow to find.
    let count = |layout: &Layout| if layout.shape().side() < 8 { 20 } else { 120 };
    layouts().into_iter().flat_map(|layout| stuck(layout, count(layout))).collect()
});

/// Holds `strategy` to `definition` on every sample, and checks that it is found at all.
fn assert_defined(strategy: &str, definition: impl Fn(&Position) -> Struck) {
    assert_defined_on(&SAMPLES, strategy, definition);
}

fn assert_defined_on(samples: &[Sample], strategy: &str, definition: impl Fn(&Position) -> Struck) {
    let mut count = 0;
    for sample in samples {
        sample.assert_strikes(strategy, definition(&sample.position));
        for hint in sample.hints(strategy) {
            assert_true_to(sample, &hint);
            count += 1;
        }
    }
    assert!(count > 0, "{strategy} was never found");
}

/// The deduction spares the solution, and what it draws is really on the grid.
fn assert_true_to(Sample { position, solution }: &Sample, hint: &Deduction) {
    let pattern = hint.pattern().unwrap();
    assert!(hint.eliminations().iter().all(|c| solution.get(c.cell) != Some(c.digit)), "{hint:?}");
    assert!(pattern.candidates.iter().all(|&(marked, _)| position.has(marked)), "{hint:?}");
    assert!(pattern.links.iter().all(|link| holds(position, link)), "{hint:?}");
}

fn holds(position: &Position, link: &Link) -> bool {
    let ends = Struck::from_iter(link.from.iter().chain(&link.to).copied());
    let Candidate { cell, digit } = link.from[0];
    let exclude = |a: &Candidate, b: &Candidate| {
        a.digit == b.digit && position.layout().are_peers(a.cell, b.cell)
    };
    let is_all = |cells: &[Cell]| ends == with(digit, places(position, cells, digit)).collect();
    match link.strength {
        Strength::Weak => link.from.iter().all(|a| link.to.iter().all(|b| exclude(a, b))),
        Strength::Strong => {
            ends == position.candidates(cell).iter().map(|d| Candidate::new(cell, d)).collect()
                || position.layout().houses().any(|(_, cells)| is_all(cells))
        }
    }
}

fn with(digit: Digit, cells: impl IntoIterator<Item = Cell>) -> impl Iterator<Item = Candidate> {
    cells.into_iter().map(move |cell| Candidate { cell, digit })
}

fn places(position: &Position, cells: &[Cell], digit: Digit) -> Vec<Cell> {
    cells.iter().copied().filter(|&cell| position.has(Candidate { cell, digit })).collect()
}

fn sees(position: &Position, a: Cell, b: Cell) -> bool {
    position.layout().are_peers(a, b)
}

/// The cells that see all of `cells`.
fn seeing(position: &Position, cells: &[Cell]) -> Vec<Cell> {
    let sees_all = |&peer: &Cell| cells.iter().all(|&cell| sees(position, peer, cell));
    position.layout().peers(cells[0]).filter(sees_all).collect()
}

/// The houses with two places for `digit`, with those places in each order.
fn pairs(position: &Position, digit: Digit) -> Vec<(House, Cell, Cell)> {
    let in_house = |(house, cells)| match places(position, cells, digit)[..] {
        [a, b] => vec![(house, a, b), (house, b, a)],
        _ => Vec::new(),
    };
    position.layout().houses().flat_map(in_house).collect()
}

fn with_size(position: &Position, size: usize) -> Vec<Cell> {
    let cells = position.layout().cells().iter().copied();
    cells.filter(|&cell| position.candidates(cell).len() == size).collect()
}
