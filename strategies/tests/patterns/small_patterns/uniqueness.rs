use std::sync::LazyLock;

use csp_puzzles::sudoku::{Candidate, Cell, Digit, DigitSet, Position};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{SAMPLES, Struck, assert_defined_on, places, seeing, sees, with, with_size};
use crate::samples::Sample;

/// The samples with false candidates struck and true ones entered at random, which makes rare
/// patterns common.
static THINNED: LazyLock<Vec<Sample>> = LazyLock::new(|| {
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let thin = |(index, Sample { position, solution }): (usize, &Sample)| {
        let mut position = position.clone();
        for (cell, digit) in solution.filled() {
            if position.has(Candidate { cell, digit }) && rng.random_ratio(index as u32 % 2, 5) {
                position.place(Candidate { cell, digit });
            }
            for digit in position.candidates(cell) - digit.into() {
                if position.candidates(cell).len() > 2 && rng.random_ratio(index as u32 % 3, 4) {
                    position.eliminate(Candidate { cell, digit });
                }
            }
        }
        Sample { position, solution: solution.clone() }
    };
    let samples = SAMPLES.iter().enumerate().map(thin);
    samples.filter(|sample| !sample.position.is_full()).collect()
});

/// The rectangles, with corners in order round them, that no given or house keeps from swapping.
fn swappable(position: &Position) -> Vec<[Cell; 4]> {
    let layout = position.layout();
    let is_free = |cell: &Cell| position.givens().get(*cell).is_none();
    let free = Vec::from_iter(layout.cells().iter().copied().filter(is_free));
    let mut rectangles = Vec::new();
    for &a in &free {
        for &c in free.iter().filter(|c| c.row() > a.row() && c.column() > a.column()) {
            let at = |row: Cell, column: Cell| layout.shape().cell(row.row(), column.column());
            let corners = [a, at(a, c).unwrap(), c, at(c, a).unwrap()];
            let holds_one_side = |house| {
                let [a, b, c, d] = corners.map(|cell| layout.houses_of(cell).contains(house));
                a != c && b != d
            };
            if corners.iter().all(is_free)
                && corners.iter().flat_map(|&cell| layout.houses_of(cell)).all(holds_one_side)
            {
                rectangles.push(corners);
            }
        }
    }
    rectangles
}

struct Rectangle<'p> {
    position: &'p Position,
    corners: [Cell; 4],
    digits: [Digit; 2],
    roof: Vec<Cell>,
    extras: DigitSet,
}

impl Rectangle<'_> {
    fn pair(&self) -> DigitSet {
        DigitSet::from_iter(self.digits)
    }

    /// The houses that hold a roof of two cells.
    fn roof_houses(&self) -> impl Iterator<Item = &[Cell]> {
        let houses = self.position.layout().houses().map(|house| house.1);
        houses.filter(|house| self.roof.len() == 2 && self.roof.iter().all(|c| house.contains(c)))
    }

    /// Whether `digit` has no place outside the corners in the line that `line` gives for `cell`.
    fn confines(&self, digit: Digit, cell: Cell, line: fn(Cell) -> usize) -> bool {
        let all = places(self.position, self.position.layout().cells(), digit);
        all.iter().all(|&place| line(place) != line(cell) || self.corners.contains(&place))
    }
}

/// Holds `strategy` to `rule`, which sees each rectangle with its digits in both orders.
fn assert_rule(strategy: &str, rule: impl Fn(&Rectangle<'_>) -> Vec<Candidate>) {
    assert_defined_on(&THINNED, strategy, |position| {
        let (grid, mut struck) = (position.grid(), Struck::new());
        for corners in swappable(position) {
            for pair in corners.map(|cell| position.candidates(cell)) {
                let [a, b] = Vec::from_iter(pair)[..] else { continue };
                let can_fill = |digits: [Digit; 4]| {
                    corners.iter().zip(digits).all(|(&c, d)| position.candidates(c).contains(d))
                };
                if !(can_fill([a, b, a, b]) || can_fill([b, a, b, a]))
                    || !corners.iter().all(|&cell| pair.is_subset(grid.candidates(cell)))
                {
                    continue;
                }
                let extras_of = |cell| position.candidates(cell) - pair;
                let extras = corners.into_iter().flat_map(extras_of).collect();
                for digits in [[a, b], [b, a]] {
                    let roof = corners.into_iter().filter(|&c| !extras_of(c).is_empty()).collect();
                    struck.extend(rule(&Rectangle { position, corners, digits, roof, extras }));
                }
            }
        }
        struck
    });
}

fn only_if(condition: bool, struck: impl Iterator<Item = Candidate>) -> Vec<Candidate> {
    struck.filter(|_| condition).collect()
}

#[test]
fn type_1_has_one_corner_with_extras() {
    assert_rule("ur_type1", |r| only_if(r.roof.len() == 1, with(r.digits[0], r.roof.clone())));
}

#[test]
fn types_2_and_5_have_one_extra_digit() {
    // A side in one box lies in two houses, one across boxes in one, and any other roof in none.
    for (strategy, houses) in [("ur_type2", 2), ("ur_type2b", 1), ("ur_type5", 0)] {
        assert_rule(strategy, |r| match r.extras.single() {
            Some(extra) if r.roof.len() > 1 && r.roof_houses().count() == houses => {
                with(extra, seeing(r.position, &r.roof)).collect()
            }
            _ => Vec::new(),
        });
    }
}

#[test]
fn type_3_makes_a_naked_subset() {
    assert_rule("ur_type3", |r| {
        let mut struck = Vec::new();
        for house in r.roof_houses().filter(|_| r.extras.len() > 1) {
            let others = house.iter().copied().filter(|cell| !r.roof.contains(cell));
            let open = Vec::from_iter(others.filter(|&cell| r.position.grid().get(cell).is_none()));
            for choice in 1..1_u32 << open.len() {
                let is_chosen = |cell: &&Cell| choice >> open.binary_search(cell).unwrap() & 1 == 1;
                let (chosen, rest): (Vec<Cell>, Vec<Cell>) = open.iter().partition(is_chosen);
                let digits = chosen.iter().fold(r.extras, |all, &c| all | r.position.candidates(c));
                if digits.len() == chosen.len() + 1 && (digits & r.pair()).is_empty() {
                    struck.extend(digits.iter().flat_map(|digit| with(digit, rest.clone())));
                }
            }
        }
        struck
    });
}

#[test]
fn types_4_and_6_and_hidden_rectangles_confine_a_digit() {
    assert_rule("ur_type4", |r| {
        let in_roof =
            |house| places(r.position, house, r.digits[0]).iter().all(|c| r.roof.contains(c));
        only_if(r.roof_houses().any(in_roof), with(r.digits[1], r.roof.clone()))
    });
    assert_rule("ur_type6", |r| {
        let [a, b] = r.roof[..] else { return Vec::new() };
        let is_x_wing = |line| r.confines(r.digits[0], a, line) && r.confines(r.digits[0], b, line);
        let fits = !sees(r.position, a, b) && (is_x_wing(Cell::row) || is_x_wing(Cell::column));
        only_if(fits, with(r.digits[0], [a, b]))
    });
    assert_rule("hidden_rectangle", |r| {
        let facing_floor = (0..4).filter(|at| !r.roof.contains(&r.corners[(at + 2) % 4]));
        let confined = facing_floor.map(|at| r.corners[at]).filter(|&cell| {
            r.confines(r.digits[0], cell, Cell::row) && r.confines(r.digits[0], cell, Cell::column)
        });
        only_if(r.roof.len() > 1, with(r.digits[1], confined))
    });
}

/// Each swappable rectangle, starting from each of its corners.
fn turned(position: &Position) -> impl Iterator<Item = [Cell; 4]> {
    let turns = |[a, b, c, d]: [Cell; 4]| [[a, b, c, d], [b, c, d, a], [c, d, a, b], [d, a, b, c]];
    swappable(position).into_iter().flat_map(turns)
}

#[test]
fn avoidable_rectangles_have_entries_for_corners() {
    assert_defined_on(&THINNED, "avoidable_rectangle_1", |position| {
        let completion = |corners: [Cell; 4]| match corners.map(|cell| position.grid().get(cell)) {
            [None, Some(b), Some(a), Some(d)] if b == d => Some(Candidate::new(corners[0], a)),
            _ => None,
        };
        turned(position).filter_map(completion).collect()
    });
    assert_defined_on(&THINNED, "avoidable_rectangle_2", |position| {
        let mut struck = Struck::new();
        for corners @ [.., c, d] in turned(position) {
            let [Some(a), Some(b), ..] = corners.map(|c| position.grid().get(c)) else { continue };
            for extra in position.candidates(c) - a.into() {
                if [c, d].map(|cell| position.candidates(cell))
                    == [a, b].map(|digit| DigitSet::from_iter([digit, extra]))
                {
                    struck.extend(with(extra, seeing(position, &[c, d])));
                }
            }
        }
        struck
    });
}

fn is_grave(position: &Position) -> bool {
    let layout = position.layout();
    let is_paired = |cells, digit| matches!(places(position, cells, digit).len(), 0 | 2);
    layout.cells().iter().all(|&cell| matches!(position.candidates(cell).len(), 0 | 2))
        && layout
            .houses()
            .all(|(_, cells)| layout.shape().digits().iter().all(|d| is_paired(cells, d)))
}

#[test]
fn one_candidate_keeps_the_grid_from_the_grave() {
    assert_defined_on(&THINNED, "bug", |position| {
        let mut struck = Struck::new();
        for cell in with_size(position, 3) {
            for digit in position.candidates(cell) {
                let mut without = position.clone();
                without.eliminate(Candidate { cell, digit });
                let mut houses = position.layout().houses().filter(|house| house.1.contains(&cell));
                let is_single = |(_, cells)| places(position, cells, digit).len() == 1;
                if is_grave(&without) && !houses.any(is_single) {
                    struck.extend(without.candidates(cell).iter().map(|d| Candidate::new(cell, d)));
                }
            }
        }
        struck
    });
}
