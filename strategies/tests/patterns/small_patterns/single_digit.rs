use csp_puzzles::sudoku::{Cell, House, Position};

use super::{Struck, assert_defined, pairs, places, seeing, sees, with};

fn turbots(position: &Position, fits: impl Fn([House; 2], [Cell; 4]) -> bool) -> Struck {
    let mut struck = Struck::new();
    for digit in position.layout().shape().digits() {
        let pairs = pairs(position, digit);
        for &(first, a, b) in &pairs {
            for &(second, c, d) in &pairs {
                let distinct = a != c && a != d && b != d;
                if distinct && sees(position, b, c) && fits([first, second], [a, b, c, d]) {
                    let targets = seeing(position, &[a, d]).into_iter();
                    struck.extend(with(digit, targets.filter(|&cell| cell != b && cell != c)));
                }
            }
        }
    }
    struck
}

#[test]
fn turbot_fish_are_two_pairs_that_see_each_other() {
    assert_defined("turbot_fish", |position| turbots(position, |_, _| true));
}

#[test]
fn skyscrapers_stand_on_one_line() {
    assert_defined("skyscraper", |position| {
        turbots(position, |houses, [a, b, c, d]| match houses {
            [House::Row(_), House::Row(_)] => b.column() == c.column() && a.column() != d.column(),
            [House::Column(_), House::Column(_)] => b.row() == c.row() && a.row() != d.row(),
            _ => false,
        })
    });
}

#[test]
fn the_strings_of_a_kite_meet_in_a_box() {
    assert_defined("two_string_kite", |position| {
        let shape = position.layout().shape();
        turbots(position, |houses, [_, b, c, _]| {
            matches!(houses, [House::Row(_), House::Column(_)])
                && shape.box_of(b) == shape.box_of(c)
        })
    });
}

#[test]
fn empty_rectangles_turn_a_corner_in_a_box() {
    assert_defined("empty_rectangle", |position| {
        let (layout, mut struck) = (position.layout(), Struck::new());
        let is_box = |house| matches!(house, House::Box(_));
        let (boxes, lines): (Vec<_>, Vec<_>) = layout.houses().partition(|house| is_box(house.0));
        for digit in layout.shape().digits() {
            let pairs = pairs(position, digit);
            for &(_, inside) in &boxes {
                let spots = places(position, inside, digit);
                let arms = Vec::from_iter(lines.iter().map(|line| line.1).filter(|line| {
                    inside.iter().filter(|cell| line.contains(cell)).count() > 1
                        && !spots.iter().all(|cell| line.contains(cell))
                }));
                for (entry, exit) in arms.iter().flat_map(|a| arms.iter().map(move |b| (a, b))) {
                    if !spots.iter().all(|cell| entry.contains(cell) || exit.contains(cell))
                        || !inside.iter().any(|cell| entry.contains(cell) && exit.contains(cell))
                    {
                        continue;
                    }
                    for &(_, near, far) in pairs.iter().filter(|pair| !is_box(pair.0)) {
                        if entry.contains(&near)
                            && !inside.contains(&near)
                            && !inside.contains(&far)
                        {
                            let beyond = exit.iter().copied().filter(|cell| !inside.contains(cell));
                            struck.extend(with(digit, beyond.filter(|&c| sees(position, c, far))));
                        }
                    }
                }
            }
        }
        struck
    });
}
