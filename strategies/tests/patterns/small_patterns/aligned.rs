//! Aligned exclusion and the large wings, by trying every way to fill their cells.

use csp_puzzles::sudoku::{Candidate, Cell, DigitSet, Position};

use super::{SAMPLES, Struck, assert_defined_on, with_size};

/// Every way to fill `cells` in which no two peers are alike.
fn fillings(position: &Position, cells: &[Cell]) -> Vec<Vec<Candidate>> {
    cells.iter().fold(vec![Vec::new()], |fillings, &cell| {
        let extend = |filling: Vec<Candidate>| {
            let options = position.candidates(cell).iter().map(|digit| Candidate { cell, digit });
            let free =
                options.filter(|&option| !filling.iter().any(|&own| clash(position, own, option)));
            Vec::from_iter(free.map(|option| [&filling[..], &[option]].concat()))
        };
        fillings.into_iter().flat_map(extend).collect()
    })
}

fn clash(position: &Position, a: Candidate, b: Candidate) -> bool {
    a.digit == b.digit && position.layout().are_peers(a.cell, b.cell)
}

fn candidates(position: &Position, cells: impl IntoIterator<Item = Cell>) -> Struck {
    let of_cell =
        |cell| position.candidates(cell).iter().map(move |digit| Candidate { cell, digit });
    cells.into_iter().flat_map(of_cell).collect()
}

#[test]
fn aligned_pairs_strike_what_no_filling_uses() {
    assert_defined_on(&SAMPLES[..160], "aligned_pair_exclusion", |position| {
        let open = Vec::from_iter((2..=9).flat_map(|size| with_size(position, size)));
        let mut struck = Struck::new();
        for pair in
            open.iter().flat_map(|&a| open.iter().filter(move |&&b| a < b).map(move |&b| [a, b]))
        {
            let sees_both =
                |&cell: &Cell| pair.iter().all(|&own| position.layout().are_peers(own, cell));
            let watchers = Vec::from_iter(with_size(position, 2).into_iter().filter(sees_both));
            let spares_all = |filling: &Vec<Candidate>| {
                let used: DigitSet = filling.iter().map(|own| own.digit).collect();
                watchers.iter().all(|&cell| !position.candidates(cell).is_subset(used))
            };
            if watchers.len() >= 2 {
                let used =
                    fillings(position, &pair).into_iter().filter(spares_all).flatten().collect();
                struck.extend(&candidates(position, pair) - &used);
            }
        }
        struck
    });
}

#[test]
fn what_a_large_wing_strikes_clashes_with_every_filling() {
    let mut sizes = Vec::new();
    for sample in SAMPLES.iter().step_by(4) {
        for hint in sample.hints("large_wings") {
            let cells = &hint.pattern().unwrap().cells;
            let fillings = fillings(&sample.position, cells);
            for &struck in hint.eliminations() {
                let clashes = |filling: &Vec<Candidate>| {
                    filling.iter().any(|&own| clash(&sample.position, own, struck))
                };
                assert!(fillings.iter().all(clashes), "{hint:?}");
            }
            assert_eq!(cells.len(), hint.strategy().name().len() - "_wing".len());
            sizes.push(cells.len());
        }
    }
    assert!((4..=7).all(|size| sizes.contains(&size)));
}
