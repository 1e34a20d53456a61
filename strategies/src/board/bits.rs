//! Small sets in one word.

use std::ops::ControlFlow;

/// The positions of the ones in `word`, upward.
#[inline]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let position = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(position)
    })
}

/// Which of `sets` pass `test`, as bits. It has no branch to mispredict, as a filter would.
#[inline]
pub(crate) fn mask_where(sets: &[u64], test: impl Fn(u64) -> bool) -> u64 {
    sets.iter().rev().fold(0, |all, &set| all << 1 | u64::from(test(set)))
}

/// Visits each combination of `size` of `sets` whose union has at most `most` members. It passes
/// the combination, as bits that index `sets`, and the union. Empty sets are never chosen.
#[inline]
pub(crate) fn for_each_combination(
    sets: &[u64],
    size: usize,
    most: usize,
    mut visit: impl FnMut(u64, u64) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let usable = mask_where(sets, |set| (set.count_ones() as usize).wrapping_sub(1) < most);
    extend_combination(sets, usable, size, most, (0, 0), &mut visit)
}

fn extend_combination(
    sets: &[u64],
    mut usable: u64,
    left: usize,
    most: usize,
    (chosen, union): (u64, u64),
    visit: &mut impl FnMut(u64, u64) -> ControlFlow<()>,
) -> ControlFlow<()> {
    if left == 0 {
        return visit(chosen, union);
    }
    while usable.count_ones() as usize >= left {
        let next = usable.trailing_zeros() as usize;
        usable &= usable - 1;
        let union = union | sets[next];
        if union.count_ones() as usize <= most {
            extend_combination(sets, usable, left - 1, most, (chosen | 1 << next, union), visit)?;
        }
    }
    ControlFlow::Continue(())
}
