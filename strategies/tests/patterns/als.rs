//! Almost locked sets and Sue de Coq, beside their plain definitions.

use std::collections::BTreeSet;

use csp_puzzles::sudoku::{Candidate, Cell, Digit, DigitSet, Position};
use csp_strategies::{Deduction, Role};

use crate::chains::{candidates, digits_in, excludes, subsets};
use crate::samples::{Sample, layouts, stuck};

fn samples(each: usize) -> impl Iterator<Item = Sample> {
    layouts().into_iter().flat_map(move |layout| stuck(layout, 3 * each).into_iter().step_by(3))
}

fn places(position: &Position, set: &[Cell], digit: Digit) -> Vec<Candidate> {
    set.iter().map(|&cell| Candidate { cell, digit }).filter(|&c| position.has(c)).collect()
}

fn restricted_commons(position: &Position, a: &[Cell], b: &[Cell]) -> DigitSet {
    let common = (digits_in(position, a) & digits_in(position, b)).iter();
    common
        .filter(|&x| excludes(position, &places(position, a, x), &places(position, b, x)))
        .collect()
}

/// Whether `victim` sees every place of its digit in `set`, which has some.
fn is_seen(position: &Position, victim: Candidate, set: &[Cell]) -> bool {
    let places = places(position, set, victim.digit);
    !places.is_empty() && excludes(position, &[victim], &places)
}

fn open(position: &Position, cells: &[Cell]) -> Vec<Cell> {
    cells.iter().copied().filter(|&cell| position.grid().get(cell).is_none()).collect()
}

fn almost_locked_sets(position: &Position) -> BTreeSet<Vec<Cell>> {
    let houses = position.layout().houses();
    let all = houses.flat_map(|(_, cells)| Vec::from_iter(subsets(&open(position, cells))));
    all.filter(|set| digits_in(position, set).len() == set.len() + 1).collect()
}

fn marked_sets(hint: &Deduction) -> Vec<Vec<Cell>> {
    let marks = &hint.pattern().unwrap().candidates;
    let set = |number| {
        let members = marks.iter().filter(|(_, role)| *role == Role::Set(number));
        Vec::from_iter(BTreeSet::from_iter(members.map(|(candidate, _)| candidate.cell)))
    };
    (0..).map(set).take_while(|set| !set.is_empty()).collect()
}

#[test]
fn xz_strikes_what_any_two_linked_sets_allow() {
    for sample in samples(1) {
        let (position, mut expected) = (&sample.position, BTreeSet::new());
        let (sets, all) = (almost_locked_sets(position), candidates(position));
        for (a, b) in sets.iter().flat_map(|a| sets.range(..a.clone()).map(move |b| (a, b))) {
            let links = restricted_commons(position, a, b);
            expected.extend(all.iter().filter(|&&victim| {
                let seen = || [a, b].map(|set| is_seen(position, victim, set));
                match (links.len(), links.contains(victim.digit)) {
                    (0, _) | (1, true) => false,
                    (1, false) | (_, true) => seen() == [true; 2],
                    (_, false) => seen().contains(&true),
                }
            }));
        }
        sample.assert_strikes("als_xz", expected);
    }
}

#[test]
fn sets_in_a_row_pass_one_digit_on_after_another() {
    let mut lengths = BTreeSet::new();
    for sample in samples(3) {
        let (position, known) = (&sample.position, almost_locked_sets(&sample.position));
        for hint in sample.hints("als_xy_wing,als_chain") {
            let sets = marked_sets(&hint);
            assert!(sets.iter().all(|set| known.contains(set)), "{hint:?}");
            assert_eq!(BTreeSet::from_iter(&sets).len(), sets.len(), "{hint:?}");
            assert_eq!(sets.len() == 3, hint.strategy().name() == "als_xy_wing", "{hint:?}");
            for &victim in hint.eliminations() {
                // A set that lacks one digit holds every other, and so passes those links on.
                let pass_on = |lacked: DigitSet, links: DigitSet| match lacked.len() {
                    0 => lacked,
                    1 => links - lacked,
                    _ => links,
                };
                let links =
                    sets.windows(2).map(|two| restricted_commons(position, &two[0], &two[1]));
                let lacked = links.fold(victim.digit.into(), pass_on);
                assert!(!pass_on(lacked, victim.digit.into()).is_empty(), "{hint:?}");
                assert!(
                    [0, sets.len() - 1].iter().all(|&end| is_seen(position, victim, &sets[end]))
                );
            }
            lengths.insert(sets.len());
        }
    }
    assert!(lengths.is_superset(&BTreeSet::from([3, 4, 5, 6])), "{lengths:?}");
}

#[test]
fn a_blossom_is_found_wherever_each_digit_of_a_stem_has_a_petal() {
    let mut blossoms = 0;
    for sample in samples(3) {
        let position = &sample.position;
        let (sets, all) = (almost_locked_sets(position), candidates(position));
        let is_struck = |&victim: &Candidate| {
            let petals = Vec::from_iter(sets.iter().filter(|set| is_seen(position, victim, set)));
            let has_petal = |link: &Candidate| {
                link.digit != victim.digit && petals.iter().any(|set| is_seen(position, *link, set))
            };
            all.chunk_by(|a, b| a.cell == b.cell)
                .any(|stem| stem.len() > 1 && stem.iter().all(has_petal))
        };
        let expected = BTreeSet::from_iter(all.iter().copied().filter(is_struck));
        blossoms += expected.len();
        sample.assert_strikes("death_blossom", expected);
    }
    assert!(blossoms > 0);
}

#[test]
fn a_sue_de_coq_has_just_enough_digits_for_its_cells() {
    let mut sizes = BTreeSet::new();
    for sample in samples(4).chain(stuck(layouts()[0], 100)) {
        let position = &sample.position;
        for hint in sample.hints("sue_de_coq") {
            let [core, a, b] = <[_; 3]>::try_from(marked_sets(&hint)).unwrap();
            let [of_core, of_a, of_b] = [&core, &a, &b].map(|set| digits_in(position, set));
            let cells = hint.pattern().unwrap().cells.len();
            assert_eq!(cells, core.len() + a.len() + b.len(), "{hint:?}");
            assert_eq!(cells, (of_core | of_a | of_b).len() + (of_a & of_b).len(), "{hint:?}");
            assert!(of_core.len() >= core.len() + 2 && (of_core & of_a & of_b).is_empty());
            for (wing, named) in [&a, &b].into_iter().zip(&hint.pattern().unwrap().houses) {
                let (_, house) =
                    position.layout().houses().find(|(house, _)| house == named).unwrap();
                assert!(core.iter().chain(wing).all(|cell| house.contains(cell)), "{hint:?}");
            }
            sizes.insert(cells);
        }
    }
    assert!(sizes.contains(&4) && sizes.len() > 2, "{sizes:?}");
}
