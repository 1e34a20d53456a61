//! Intersections and subsets strike exactly what their definitions allow.

use std::collections::BTreeSet;

use csp_puzzles::sudoku::{Candidate, Cell, DigitSet, Position};

use crate::samples::{layouts, stuck};

fn digits_in(position: &Position, cells: &[Cell]) -> DigitSet {
    cells.iter().flat_map(|&cell| position.candidates(cell)).collect()
}

fn all(cells: &[Cell], digits: DigitSet) -> impl Iterator<Item = Candidate> {
    cells.iter().flat_map(move |&cell| digits.iter().map(move |digit| Candidate { cell, digit }))
}

#[test]
fn intersections_hold_between_any_two_houses() {
    for sample in layouts().into_iter().flat_map(|layout| stuck(layout, 30)) {
        let (position, mut expected) = (&sample.position, BTreeSet::new());
        for (_, base) in position.layout().houses() {
            for (_, cover) in position.layout().houses() {
                let (inside, outside): (Vec<Cell>, Vec<Cell>) =
                    base.iter().partition(|cell| cover.contains(cell));
                let rest =
                    Vec::from_iter(cover.iter().copied().filter(|cell| !base.contains(cell)));
                expected.extend(all(
                    &rest,
                    digits_in(position, &inside) - digits_in(position, &outside),
                ));
            }
        }
        sample.assert_strikes("locked_pointing,locked_claiming", expected);
    }
}

#[test]
fn subsets_are_every_split_of_a_house() {
    for sample in layouts().into_iter().flat_map(|layout| stuck(layout, 30)) {
        let position = &sample.position;
        let (mut naked, mut hidden) = (BTreeSet::new(), BTreeSet::new());
        for (_, cells) in position.layout().houses() {
            let open = Vec::from_iter(
                cells.iter().copied().filter(|&cell| position.grid().get(cell).is_none()),
            );
            for choice in
                (0..1_u32 << open.len()).filter(|choice| (2..=4).contains(&choice.count_ones()))
            {
                let is_chosen = |cell: &&Cell| choice >> open.binary_search(cell).unwrap() & 1 == 1;
                let (chosen, rest): (Vec<Cell>, Vec<Cell>) = open.iter().partition(is_chosen);
                let (own, others) = (digits_in(position, &chosen), digits_in(position, &rest));
                if own.len() == chosen.len() {
                    naked.extend(all(&rest, own));
                }
                if (own - others).len() == chosen.len() {
                    hidden.extend(all(&chosen, others));
                }
            }
        }
        sample.assert_strikes("naked_subsets", naked);
        sample.assert_strikes("hidden_subsets", hidden);
    }
}
