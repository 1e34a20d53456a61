use csp_puzzles::sudoku::{DigitSet, Position};

use super::{Struck, assert_defined, pairs, seeing, sees, with, with_size};

fn pivoted(position: &Position, size: usize) -> Struck {
    let (bivalue, mut struck) = (with_size(position, 2), Struck::new());
    for pivot in with_size(position, size) {
        let digits = position.candidates(pivot);
        let pincers = |x, z| {
            let fits = move |cell| position.candidates(cell) == DigitSet::from_iter([x, z]);
            bivalue.iter().copied().filter(move |&cell| sees(position, pivot, cell) && fits(cell))
        };
        for z in position.layout().shape().digits() {
            let [x, y] = Vec::from_iter(digits - z.into())[..] else { continue };
            for (left, right) in pincers(x, z).flat_map(|a| pincers(y, z).map(move |b| (a, b))) {
                struck.extend(with(z, seeing(position, &[left, right, pivot][..size])));
            }
        }
    }
    struck
}

#[test]
fn xy_and_xyz_wings_are_a_pivot_and_two_pincers() {
    assert_defined("xy_wing", |position| pivoted(position, 2));
    assert_defined("xyz_wing", |position| pivoted(position, 3));
}

#[test]
fn w_wings_are_twins_joined_by_a_pair() {
    assert_defined("w_wing", |position| {
        let (bivalue, mut struck) = (with_size(position, 2), Struck::new());
        for x in position.layout().shape().digits() {
            for (_, from, to) in pairs(position, x) {
                for &left in bivalue.iter().filter(|&&cell| sees(position, cell, from)) {
                    let digits = position.candidates(left);
                    let Some(z) = (digits - x.into()).single() else { continue };
                    for &right in bivalue.iter().filter(|&&cell| sees(position, cell, to)) {
                        let apart = left != right && !sees(position, left, right);
                        if apart && position.candidates(right) == digits {
                            struck.extend(with(z, seeing(position, &[left, right])));
                        }
                    }
                }
            }
        }
        struck
    });
}
