use std::collections::BTreeSet;

use csp_puzzles::sudoku::{Cell, Digit, Position};

use super::{Struck, assert_defined, pairs, places, sees, with};

type Colour = BTreeSet<Cell>;

/// Each colour with its opposite: the cells an even and an odd number of pairs from some cell.
fn colours(position: &Position, digit: Digit) -> BTreeSet<[Colour; 2]> {
    let pairs = pairs(position, digit);
    let spread = |start| {
        let (mut colours, mut stack) = ([Colour::new(), Colour::new()], vec![(start, 0)]);
        while let Some((cell, side)) = stack.pop() {
            if colours[side].insert(cell) {
                stack.extend(pairs.iter().filter(|p| p.1 == cell).map(|p| (p.2, 1 - side)));
            }
        }
        colours
    };
    pairs.iter().map(|pair| spread(pair.1)).collect()
}

/// Holds `strategy` to `is_false`, which judges a cell by two clusters, not always different.
fn assert_rule(strategy: &str, is_false: fn(&Position, Cell, &[Colour; 2], &[Colour; 2]) -> bool) {
    assert_defined(strategy, |position| {
        let mut struck = Struck::new();
        for digit in position.layout().shape().digits() {
            let colours = colours(position, digit);
            let mut cells = places(position, position.layout().cells(), digit);
            cells.retain(|&cell| {
                colours.iter().any(|a| colours.iter().any(|b| is_false(position, cell, a, b)))
            });
            struck.extend(with(digit, cells));
        }
        struck
    });
}

fn meets(position: &Position, cell: Cell, colour: &Colour) -> bool {
    colour.iter().any(|&other| sees(position, cell, other))
}

fn clash(position: &Position, a: &Colour, b: &Colour) -> bool {
    a.iter().any(|&cell| meets(position, cell, b))
}

#[test]
fn simple_colouring_uses_one_cluster() {
    assert_rule("simple_colouring_trap", |position, cell, colours, _| {
        colours.iter().all(|colour| !colour.contains(&cell) && meets(position, cell, colour))
    });
    assert_rule("simple_colouring_wrap", |position, cell, [a, _], _| {
        a.contains(&cell) && clash(position, a, a)
    });
}

#[test]
fn multi_colouring_uses_two() {
    assert_rule("multi_colouring_1", |position, cell, [a, b], [c, d]| {
        meets(position, cell, b)
            && meets(position, cell, d)
            && a != c
            && a != d
            && clash(position, a, c)
    });
    assert_rule("multi_colouring_2", |position, cell, [a, _], [c, d]| {
        a.contains(&cell) && a != c && a != d && clash(position, a, c) && clash(position, a, d)
    });
}
