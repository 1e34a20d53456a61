//! Fish, kraken fish and templates, against their definitions.

use std::collections::BTreeSet;

use csp_puzzles::sudoku::{Candidate, Cell, Digit, House, Position};
use csp_strategies::{Deduction, Role, Strength};

use crate::samples::{Sample, layouts, stuck};

const SIZES: [&str; 6] = ["x_wing", "swordfish", "jellyfish", "squirmbag", "whale", "leviathan"];

/// A house, with its places for some digit as bits.
type Places = (House, u128);

fn bits(cells: impl IntoIterator<Item = Cell>) -> u128 {
    cells.into_iter().fold(0, |bits, cell| bits | 1 << cell.index())
}

fn places(position: &Position, digit: Digit) -> Vec<Places> {
    let has = |cell: &Cell| position.has(Candidate::new(*cell, digit));
    let houses = position.layout().houses();
    let places = houses.map(|(house, cells)| (house, bits(cells.iter().copied().filter(has))));
    places.filter(|places| places.1 != 0).collect()
}

fn candidates(position: &Position, digit: Digit, cells: u128) -> impl Iterator<Item = Candidate> {
    let listed =
        position.layout().cells().iter().filter(move |cell| cells >> cell.index() & 1 != 0);
    listed.map(move |&cell| Candidate::new(cell, digit))
}

fn choices(from: &[Places], size: usize) -> Vec<Vec<Places>> {
    let ending_at = |last| {
        choices(&from[..last], size - 1).into_iter().map(move |mut chosen| {
            chosen.push(from[last]);
            chosen
        })
    };
    if size == 0 { vec![vec![]] } else { (0..from.len()).flat_map(ending_at).collect() }
}

/// The places in one or more of `houses`, and those in two or more.
fn tally(houses: &[Places]) -> (u128, u128) {
    houses.iter().fold((0, 0), |(once, twice), (_, set)| (once | set, twice | once & set))
}

/// A fish's fins, and what is false if they all are.
fn fins_and_eliminable(base: &[Places], cover: &[Places]) -> (u128, u128) {
    let ((based, endo), (covered, doubly)) = (tally(base), tally(cover));
    let fins = based & !covered | endo;
    (fins, (covered & !based | doubly) & !fins)
}

fn struck(position: &Position, digit: Digit, base: &[Places], cover: &[Places]) -> u128 {
    let (fins, eliminable) = fins_and_eliminable(base, cover);
    let peers = |fin: Candidate| bits(position.layout().peers(fin.cell));
    candidates(position, digit, fins).fold(eliminable, |struck, fin| struck & peers(fin))
}

fn name(base: &[Places], cover: &[Places]) -> String {
    let rows = |houses: &[Places]| houses.iter().filter(|h| matches!(h.0, House::Row(_))).count();
    let columns =
        |houses: &[Places]| houses.iter().filter(|h| matches!(h.0, House::Column(_))).count();
    let (across, down) = (rows(base) + columns(cover), columns(base) + rows(cover));
    let kind = match (across.min(down), across.max(down) == 2 * base.len()) {
        (0, true) => "",
        (0, false) => "franken_",
        _ => "mutant_",
    };
    let fins = fins_and_eliminable(base, cover).0;
    let is_thin = base.iter().any(|(_, set)| (set & !fins).count_ones() < 2);
    let fins = match fins {
        0 => "",
        _ if is_thin && kind.is_empty() => "sashimi_",
        _ => "finned_",
    };
    format!("{fins}{kind}{}", SIZES[base.len() - 2])
}

/// The digit, the base and the cover that a deduction shows.
fn shown(position: &Position, hint: &Deduction) -> (Digit, Vec<Places>, Vec<Places>) {
    let pattern = hint.pattern().unwrap();
    let digit = pattern.candidates[0].0.digit;
    let all = places(position, digit);
    let find = |house: &House| *all.iter().find(|places| places.0 == *house).unwrap();
    (digit, pattern.houses.iter().map(find).collect(), pattern.covers.iter().map(find).collect())
}

fn marked(hint: &Deduction, role: Role) -> u128 {
    let marks = hint.pattern().unwrap().candidates.iter();
    bits(marks.filter(|mark| mark.1 == role).map(|mark| mark.0.cell))
}

#[test]
fn every_fish_is_what_its_name_says() {
    let mut met = BTreeSet::new();
    for sample in layouts().into_iter().flat_map(|layout| stuck(layout, 30).into_iter().step_by(6))
    {
        for hint in sample.hints("fish,large_fish,finned_fish,franken_fish,mutant_fish") {
            let (digit, base, mut cover) = shown(&sample.position, &hint);
            let strikes = |cover: &[Places]| struck(&sample.position, digit, &base, cover);
            let reported = bits(hint.eliminations().iter().map(|struck| struck.cell));
            if hint.sentence().contains("siamese") {
                let twins = choices(&cover, base.len());
                cover.pop();
                assert!(twins.iter().any(|twin| strikes(twin) | strikes(&cover) == reported));
            } else {
                assert_eq!(strikes(&cover), reported, "{hint:?}");
            }
            let name = name(&base, &cover);
            assert_eq!(base.len(), cover.len(), "{hint:?}");
            assert!(hint.strategy().name().starts_with(&name), "{name}: {hint:?}");
            assert_eq!(
                marked(&hint, Role::Extra),
                fins_and_eliminable(&base, &cover).0,
                "{hint:?}"
            );
            met.insert(name);
        }
    }
    for kind in ["", "finned_", "sashimi_", "franken_", "finned_franken_", "finned_mutant_"] {
        for size in &SIZES[..3] {
            assert!(met.contains(&format!("{kind}{size}")), "no {kind}{size} in {met:?}");
        }
    }
    assert!(met.contains("mutant_swordfish") && met.contains("finned_mutant_leviathan"), "{met:?}");
}

/// What the fish of `size` strike, each with the fish's name.
fn all_fish(position: &Position, size: usize) -> BTreeSet<(String, Candidate)> {
    let mut all = BTreeSet::new();
    for digit in position.layout().shape().digits() {
        let mut houses = places(position, digit);
        let covers = choices(&houses, size);
        houses.retain(|house| house.1.count_ones() > 1);
        for base in choices(&houses, size) {
            let body = tally(&base).0;
            let suits = |house: &Places| house.1 & body != 0 && !base.contains(house);
            for cover in covers.iter().filter(|cover| cover.iter().all(suits)) {
                let struck = candidates(position, digit, struck(position, digit, &base, cover));
                all.extend(struck.map(|struck| (name(&base, cover), struck)));
            }
        }
    }
    all
}

#[test]
fn no_small_fish_is_missed() {
    for layout in layouts() {
        let size = if layout.shape().side() == 6 { 3 } else { 2 };
        for sample in stuck(layout, 2) {
            let all = all_fish(&sample.position, size);
            for kind in ["", "sashimi_", "franken_", "finned_franken_", "mutant_", "finned_mutant_"]
            {
                let name = format!("{kind}{}", SIZES[size - 2]);
                let expected = all.iter().filter(|fish| fish.0 == name).map(|fish| fish.1);
                sample.assert_strikes(&name, expected.collect());
            }
            // Siamese twins may add to what the finned fish strike.
            let name = format!("finned_{}", SIZES[size - 2]);
            let hints = sample.hints(&name);
            for (_, struck) in all.iter().filter(|fish| fish.0 == name) {
                assert!(hints.iter().any(|hint| hint.eliminations().contains(struck)));
            }
        }
    }
}

/// Whether the links of `hint` lead from `start`, taken as true, to its target being false.
fn refutes(hint: &Deduction, start: Candidate) -> bool {
    let links = &hint.pattern().unwrap().links;
    let mut known = BTreeSet::from([(start, true)]);
    for link in links.iter().cycle().take(links.len().pow(2)) {
        let is_weak = link.strength == Strength::Weak;
        if known.contains(&(link.from[0], is_weak)) {
            known.insert((link.to[0], !is_weak));
        }
    }
    known.contains(&(hint.eliminations()[0], false))
}

#[test]
fn a_kraken_has_a_chain_for_every_case() {
    let mut met = BTreeSet::new();
    for sample in layouts().into_iter().flat_map(|layout| stuck(layout, 2)) {
        for hint in sample.hints("kraken_fish") {
            let (digit, base, cover) = shown(&sample.position, &hint);
            let (fins, eliminable) = fins_and_eliminable(&base, &cover);
            let all_refute =
                |cells| candidates(&sample.position, digit, cells).all(|case| refutes(&hint, case));
            assert!(base.len() == cover.len() && fins != 0 && all_refute(fins), "{hint:?}");
            let (target, body) = (hint.eliminations()[0], tally(&base).0);
            if hint.strategy().name() == "kraken_fish_1" {
                assert!(target.digit == digit && eliminable & bits([target.cell]) != 0, "{hint:?}");
            } else {
                assert!(cover.iter().any(|house| all_refute(house.1 & body)), "{hint:?}");
            }
            met.insert(hint.strategy().name().to_owned());
        }
    }
    assert_eq!(met.len(), 2);
}

/// Every set of cells that has one in each of `houses`.
fn templates(houses: &[Places]) -> Vec<u128> {
    let rows = houses.iter().filter(|house| matches!(house.0, House::Row(_)));
    let mut all = rows.fold(vec![0], |partial: Vec<u128>, (_, row)| {
        let cells = (0..128).map(|bit| 1 << bit).filter(|cell| row & cell != 0);
        let longer = cells.flat_map(|cell| partial.iter().map(move |set| set | cell));
        longer.filter(|set| houses.iter().all(|house| (house.1 & set).count_ones() < 2)).collect()
    });
    all.retain(|set| houses.iter().all(|house| house.1 & set != 0));
    all
}

#[test]
fn templates_agree_with_a_full_list() {
    let (mut placed, mut deleted) = (0, 0);
    for sample in layouts().into_iter().flat_map(|layout| stuck(layout, 8)) {
        let Sample { position, .. } = &sample;
        let digits = position.layout().shape().digits();
        let mut lists: Vec<_> = digits.iter().map(|d| templates(&places(position, d))).collect();
        let common = |list: &[u128]| list.iter().fold(!0, |all, set| all & set);
        for _ in position.layout().cells() {
            let needed = lists.iter().fold(0, |all, list| all | common(list));
            for list in &mut lists {
                let taken = needed & !common(list);
                list.retain(|set| set & taken == 0);
            }
        }
        let (mut needed, mut unused) = (BTreeSet::new(), BTreeSet::new());
        for (digit, list) in digits.iter().zip(&lists) {
            needed.extend(candidates(position, digit, common(list)));
            unused.extend(candidates(position, digit, list.iter().fold(!0, |all, set| all & !set)));
        }
        let hints = sample.hints("template_set");
        assert_eq!(BTreeSet::from_iter(hints.iter().filter_map(Deduction::placement)), needed);
        sample.assert_strikes("template_delete", unused);
        placed += hints.len();
        deleted += sample.hints("template_delete").len();
    }
    assert!(placed > 0 && deleted > 0);
}
