//! Every chain is made of true links, has the shape that its name says, and none is missed.

use std::collections::BTreeSet;

use csp_puzzles::sudoku::{Candidate, Cell, DigitSet, Position};
use csp_strategies::{Deduction, Link, Strength};

use crate::samples::{Sample, layouts, stuck};

pub fn candidates(position: &Position) -> Vec<Candidate> {
    let in_cell =
        |&cell| position.candidates(cell).iter().map(move |digit| Candidate { cell, digit });
    position.layout().cells().iter().flat_map(in_cell).collect()
}

pub fn sees(position: &Position, a: Cell, b: Cell) -> bool {
    position.layout().peers(a).any(|peer| peer == b)
}

/// Whether no candidate of `these` can be true with one of `those`.
pub fn excludes(position: &Position, these: &[Candidate], those: &[Candidate]) -> bool {
    let clash = |a: &Candidate, b: &Candidate| {
        if a.digit == b.digit { sees(position, a.cell, b.cell) } else { a.cell == b.cell }
    };
    these.iter().all(|a| those.iter().all(|b| clash(a, b)))
}

/// The candidates of each cell, and the places of each digit in each house.
fn choices(position: &Position) -> Vec<BTreeSet<Candidate>> {
    let (all, layout) = (candidates(position), position.layout());
    let mut choices = Vec::from_iter(
        all.chunk_by(|a, b| a.cell == b.cell).map(|cell| BTreeSet::from_iter(cell.iter().copied())),
    );
    for (_, cells) in layout.houses() {
        for digit in layout.shape().digits() {
            let places = cells.iter().map(|&cell| Candidate { cell, digit });
            choices.push(places.filter(|&place| position.has(place)).collect());
        }
    }
    choices
}

/// Whether the ends of `link` are all the places of two digits in an almost locked set of `cells`.
fn crosses_a_set(position: &Position, cells: &[Cell], link: &Link) -> bool {
    let ends = [&link.from[..], &link.to].concat();
    let linked = DigitSet::from_iter(ends.iter().map(|end| end.digit));
    let fits = |&cell: &Cell| {
        let mut digits = (position.candidates(cell) & linked).iter();
        cells.contains(&cell) && digits.all(|digit| ends.contains(&Candidate { cell, digit }))
    };
    position.layout().houses().any(|(_, house)| {
        let usable = Vec::from_iter(house.iter().copied().filter(fits));
        subsets(&usable).any(|set| {
            ends.iter().all(|end| set.contains(&end.cell))
                && digits_in(position, &set).len() == set.len() + 1
        })
    }) && linked.len() == 2
}

pub fn subsets(cells: &[Cell]) -> impl Iterator<Item = Vec<Cell>> {
    let chosen = |bits: u32| (0..cells.len()).filter(move |place| bits >> place & 1 == 1);
    (1..1 << cells.len()).map(move |bits| chosen(bits).map(|place| cells[place]).collect())
}

pub fn digits_in(position: &Position, cells: &[Cell]) -> DigitSet {
    cells.iter().flat_map(|&cell| position.candidates(cell)).collect()
}

fn assert_is_what_it_says(position: &Position, choices: &[BTreeSet<Candidate>], hint: &Deduction) {
    let (name, pattern) = (hint.strategy().name(), hint.pattern().unwrap());
    let links = &pattern.links;
    let mut is_grouped = links.iter().any(|link| link.from.len() > 1 || link.to.len() > 1);
    for link in links {
        if link.strength == Strength::Weak {
            assert!(excludes(position, &link.from, &link.to), "{hint:?}");
        } else if !choices.contains(&link.from.iter().chain(&link.to).copied().collect()) {
            assert!(crosses_a_set(position, &pattern.cells, link), "{hint:?}");
            is_grouped = true;
        }
    }
    assert_eq!(is_grouped, name.starts_with("grouped"), "{hint:?}");
    assert!(links.windows(2).all(|two| two[0].to == two[1].from), "{hint:?}");
    assert!(links.windows(2).all(|two| two[0].strength != two[1].strength), "{hint:?}");
    assert_eq!(BTreeSet::from_iter(links.iter().map(|link| &link.from)).len(), links.len());

    let (first, last) = (&links[0], &links[links.len() - 1]);
    let is_closed = first.from == last.to;
    assert_eq!(is_closed, name.ends_with("loop"), "{hint:?}");
    let pairs = BTreeSet::from_iter(pattern.cells.iter().map(|&c| position.candidates(c).bits()));
    let holds = match name.trim_start_matches("grouped_") {
        "continuous_nice_loop" => first.strength != last.strength,
        "discontinuous_nice_loop" => {
            let placed = Vec::from_iter(hint.placement());
            let settled =
                if first.strength == Strength::Weak { hint.eliminations() } else { &placed };
            first.strength == last.strength && settled == first.from
        }
        "remote_pair" => pairs.len() == 1 && links.len() % 4 == 3 && links.len() >= 7,
        open => {
            let ends = [&first.from[..], &last.to].concat();
            excludes(position, hint.eliminations(), &ends)
                && [first.strength, last.strength] == [Strength::Strong; 2]
                && match open {
                    "x_chain" => links.iter().all(|link| link.from[0].digit == link.to[0].digit),
                    "xy_chain" => pairs.iter().all(|pair| pair.count_ones() == 2),
                    _ => hint.eliminations().len() > 1,
                }
        }
    };
    assert!(holds, "{hint:?}");
}

#[test]
fn every_chain_is_what_its_name_says() {
    let mut names = BTreeSet::new();
    // Remote pairs are rare, so one layout is searched further.
    for (layout, count) in layouts().into_iter().zip([100, 25, 1, 13, 13]) {
        for (index, sample) in stuck(layout, count).iter().enumerate() {
            let choices = choices(&sample.position);
            for hint in sample.hints(if index % 12 == 0 { "chains" } else { "remote_pair" }) {
                assert_is_what_it_says(&sample.position, &choices, &hint);
                names.insert(hint.strategy().name().to_owned());
            }
        }
    }
    assert_eq!(names.len(), 9, "{names:?}");
}

/// The candidates that, supposed true, strike themselves by way of `strong` links.
fn self_defeating(position: &Position, strong: &[[Candidate; 2]]) -> BTreeSet<Candidate> {
    let defeats_itself = |&start: &Candidate| {
        let (mut on, mut next) = (vec![start], 0);
        while let Some(&known) = on.get(next) {
            for &[off, forced] in strong {
                if !on.contains(&forced) && excludes(position, &[known], &[off]) {
                    on.push(forced);
                }
            }
            next += 1;
        }
        on.iter().any(|&forced| excludes(position, &[forced], &[start]))
    };
    candidates(position).into_iter().filter(defeats_itself).collect()
}

#[test]
fn a_loop_is_found_wherever_a_candidate_strikes_itself() {
    let mut with_loops = 0;
    for sample in layouts().into_iter().flat_map(|layout| stuck(layout, 6)) {
        let Sample { position, .. } = &sample;
        let pairs = choices(position).into_iter().filter(|choice| choice.len() == 2);
        let pairs = pairs.map(Vec::from_iter).flat_map(|two| [[two[0], two[1]], [two[1], two[0]]]);
        let expected = self_defeating(position, &Vec::from_iter(pairs));
        let hints = sample.hints("discontinuous_nice_loop,locked_pointing,locked_claiming");
        let loops = hints.iter().filter(|hint| hint.strategy().name().ends_with("loop"));
        assert!(loops.flat_map(Deduction::eliminations).all(|struck| expected.contains(struck)));
        // One strong link alone makes an intersection, and no loop.
        assert!(expected.is_empty() || !hints.is_empty(), "{position:?}");
        with_loops += usize::from(!expected.is_empty());
    }
    assert!(with_loops > 10);
}
