//! The groups against their plain definitions.

use std::collections::HashSet;

use super::*;

const SYMMETRIES: [Symmetry; 8] = [
    Symmetry::None,
    Symmetry::Rotational,
    Symmetry::QuarterTurn,
    Symmetry::Mirror,
    Symmetry::Flip,
    Symmetry::Diagonal,
    Symmetry::AntiDiagonal,
    Symmetry::Dihedral,
];

pub(crate) const VARIANTS: [Variant; 2] = [Variant::Classic, Variant::Diagonal];

pub(crate) fn layout(height: usize, width: usize, variant: Variant) -> &'static Layout {
    Layout::of(Shape::new(height, width).unwrap(), variant)
}

/// How many series of choices `pick` has.
fn order(layout: &Layout, symmetry: Symmetry) -> usize {
    let mut order = 1;
    pick(layout, symmetry, |bound| {
        order *= bound;
        0
    });
    order
}

/// The arrangement of each series of choices.
pub(crate) fn group(layout: &Layout, symmetry: Symmetry) -> impl Iterator<Item = Arrangement> {
    (0..order(layout, symmetry)).map(move |mut number| {
        pick(layout, symmetry, |bound| {
            let choice = number % bound;
            number /= bound;
            choice
        })
    })
}

/// Every order of `side` lines that keeps blocks of each of `lens` together.
fn orders(side: usize, lens: &[usize]) -> Vec<Order> {
    let mut orders = vec![identity()];
    for place in 0..side {
        let keeps = |order: &Order, len: usize| {
            let block = |place: usize| usize::from(order[place]) / len;
            (0..place).all(|other| (other / len == place / len) == (block(other) == block(place)))
        };
        let swapped = |mut order: Order, other| {
            order.swap(place, other);
            order
        };
        let longer = orders.iter().flat_map(|&it| (place..side).map(move |at| swapped(it, at)));
        orders = longer.filter(|order| lens.iter().all(|&len| keeps(order, len))).collect();
    }
    orders
}

/// Whether `arrangement` takes each of `sets` to one of them.
fn permutes(arrangement: &Arrangement, side: usize, sets: &[Vec<Cell>]) -> bool {
    let sources: Vec<usize> = arrangement.sources(side).collect();
    sets.iter().all(|set| {
        let mut image: Vec<usize> = set.iter().map(|cell| sources[cell.index()]).collect();
        image.sort_unstable();
        sets.iter().any(|other| other.iter().map(|cell| cell.index()).eq(image.iter().copied()))
    })
}

fn houses(layout: &Layout) -> Vec<Vec<Cell>> {
    layout.houses().map(|(_, cells)| cells.to_vec()).collect()
}

#[test]
fn the_groups_have_their_known_orders() {
    let order = |height, width, variant| order(layout(height, width, variant), Symmetry::None);
    assert_eq!(order(3, 3, Variant::Classic), 3_359_232);
    assert_eq!(order(3, 3, Variant::Diagonal), 96);
    assert_eq!(order(2, 2, Variant::Classic), 128);
    assert_eq!(order(2, 3, Variant::Classic), 3456);
}

#[test]
fn each_arrangement_that_keeps_the_houses_and_the_symmetry_is_picked_in_one_way() {
    for (height, width) in [(2, 2), (2, 3), (3, 2)] {
        let side = height * width;
        let mut all = Vec::new();
        for rows in [height, width].into_iter().flat_map(|len| orders(side, &[len])) {
            for columns in [height, width].into_iter().flat_map(|len| orders(side, &[len])) {
                all.extend([false, true].map(|transposed| Arrangement {
                    transposed,
                    rows,
                    columns,
                }));
            }
        }
        for layout in VARIANTS.map(|variant| layout(height, width, variant)) {
            let houses = houses(layout);
            all.retain(|arrangement| {
                let keeps = permutes(arrangement, side, &houses);
                assert_eq!(arrangement.check(layout).is_ok(), keeps);
                keeps
            });
            for symmetry in SYMMETRIES {
                let orbits = symmetry.orbits(layout);
                let expected = all.iter().filter(|it| permutes(it, side, &orbits));
                let expected: HashSet<Arrangement> = expected.copied().collect();
                assert_eq!(order(layout, symmetry), expected.len(), "{layout:?} {symmetry:?}");
                assert_eq!(group(layout, symmetry).collect::<HashSet<_>>(), expected);
            }
        }
    }
}

#[test]
fn orders_for_rows_and_columns_alike_keep_bands_and_stacks() {
    for (height, width) in [(2, 4), (3, 3), (2, 5), (3, 4), (4, 3), (3, 5), (2, 7)] {
        let (shape, side) = (Shape::new(height, width).unwrap(), height * width);
        let mut expected = orders(side, &[height, width]);
        expected.sort_unstable();
        for pairing in [Pairing::Free, Pairing::Mirrored] {
            let mut all = Lines::both(shape, pairing).all();
            all.sort_unstable();
            assert_eq!(all, expected, "{height}x{width}");
            expected.retain(|it| (0..side).all(|at| it[at] + it[side - 1 - at] + 1 == side as u8));
        }
    }
}

#[test]
fn random_transforms_keep_houses_and_symmetries_at_every_shape() {
    let mut random = Random::new(1, 0);
    for (height, width) in [(3, 3), (2, 6), (4, 4), (4, 6), (5, 5), (6, 4)] {
        for layout in VARIANTS.map(|variant| layout(height, width, variant)) {
            for symmetry in SYMMETRIES {
                let transform = Transform::random_keeping(layout, symmetry, &mut random);
                assert!(permutes(&transform.arrangement, height * width, &houses(layout)));
                let mut grid = Grid::empty(layout);
                for orbit in symmetry.orbits(layout).iter().filter(|_| random.below(2) == 0) {
                    orbit.iter().for_each(|&cell| grid.set(cell, Digit::new(1)));
                }
                assert!(symmetry.holds(&transform.apply(&grid)), "{layout:?} {symmetry:?}");
                let cell = layout.cells()[1];
                grid.set(cell, grid.get(cell).xor(Digit::new(1)));
                assert_eq!(symmetry.holds(&grid), symmetry == Symmetry::None);
            }
        }
    }
}

#[test]
fn moves_compose_in_order() {
    use Move::*;
    let of = |moves: &[Move]| Transform::of(layout(3, 3, Variant::Classic), moves).unwrap();
    assert_eq!(of(&[Rotate]), of(&[Transpose, Mirror]));
    assert_eq!(of(&[Rotate, Rotate]), of(&[HalfTurn]));
    assert_eq!(of(&[HalfTurn, Rotate]), of(&[RotateBack]));
    assert_eq!(of(&[Rotate, Flip]), of(&[AntiTranspose]));
    assert_eq!(of(&[SwapRows(0, 1), Transpose]), of(&[Transpose, SwapColumns(0, 1)]));
    assert_eq!(of(&[SwapBands(0, 1)]), of(&[SwapRows(0, 3), SwapRows(1, 4), SwapRows(2, 5)]));
    assert_eq!(of(&[SwapDigits(1, 2), SwapDigits(2, 3)]).values[..4], [0, 3, 1, 2]);
}
