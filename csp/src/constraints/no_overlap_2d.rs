//! Rectangles that do not overlap, also called diffn.
//!
//! Each pair has a clause, whose literals learning can branch on. Each axis is also a cumulative
//! resource, which sees what no pair can (Aggoun and Beldiceanu, 1993).

use crate::model::{Arguments, Bounds, Call, Notation, Parameter};
use crate::{Constraint, Interval, MAX_VALUE, all, any, cumulative_of};

/// The constraint that of any two `rectangles`, one is beside or above the other.
///
/// Each is an interval across and an interval up, and is absent if either is. No side may be
/// negative, and a rectangle with no area may not cut through another.
///
/// ```
/// use csp::{Model, no_overlap_2d};
///
/// // The ways to lay three dominoes, one of them upright, on a board of 3 by 2.
/// let mut model = Model::new();
/// let dominoes = [(1, 2), (2, 1), (2, 1)].map(|(width, height)| {
///     (model.interval("x", 0..3, width), model.interval("y", 0..2, height))
/// });
/// model.add(no_overlap_2d(dominoes));
/// assert_eq!(model.count()?, 4);
/// # Ok::<(), csp::Error>(())
/// ```
#[doc(alias = "diffn")]
pub fn no_overlap_2d(
    rectangles: impl IntoIterator<Item = (impl Into<Interval>, impl Into<Interval>)>,
) -> Constraint {
    let (across, up): (Vec<_>, Vec<_>) = rectangles.into_iter().unzip();
    let parameters = [across.len(); 2].map(Parameter::Intervals);
    let args = [Interval::trees(across), Interval::trees(up)].concat();
    Call::decomposed(Notation::new("no_overlap_2d", parameters), args, decompose)
}

/// One side of a rectangle, with its least start, its greatest end and the bounds of its length.
struct Side {
    interval: Interval,
    reach: Bounds,
    length: Bounds,
}

fn decompose(Arguments { trees, bounds, is_required }: Arguments<'_>) -> Constraint {
    let side = |(interval, &[start, length, _]): (_, &[Bounds; 3])| Side {
        interval,
        reach: (start.0, start.1 + length.1),
        length,
    };
    let sides =
        Vec::from_iter(Interval::of_trees(trees).into_iter().zip(bounds.as_chunks().0).map(side));
    let (across, up) = sides.split_at(sides.len() / 2);
    let signed = sides.iter().filter(|side| side.length.0 < 0);
    let mut parts = Vec::from_iter(signed.map(|side| side.interval.duration().ge(0)));
    for j in 0..across.len() {
        parts.extend((0..j).filter_map(|i| apart([[&across[i], &across[j]], [&up[i], &up[j]]])));
    }
    if is_required {
        parts.extend([projection(across, up), projection(up, across)].into_iter().flatten());
    }
    all(parts)
}

/// That two rectangles, given by their sides on each axis, do not overlap, unless they never can.
fn apart(axes: [[&Side; 2]; 2]) -> Option<Constraint> {
    let orders = axes.map(|[a, b]| [(a, b), (b, a)]);
    let orders = orders.as_flattened().iter();
    orders.clone().all(|(first, second)| first.reach.1 > second.reach.0).then(|| {
        let absences = axes.as_flattened().iter().flat_map(|side| side.interval.absence());
        let orders = orders.map(|(first, second)| first.interval.end().le(second.interval.start()));
        any(absences.chain(orders))
    })
}

/// That the rectangles over any point of one axis fit along the `other`, unless they always do.
fn projection(sides: &[Side], other: &[Side]) -> Option<Constraint> {
    let (low, high) =
        other.iter().map(|side| side.reach).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
    let (room, most) = (high - low, other.iter().map(|side| side.length.1).sum::<i128>());
    (sides.len() > 2 && room < most && room <= MAX_VALUE.into()).then(|| {
        let tasks = sides.iter().zip(other).map(|(side, other)| match &other.interval.presence {
            Some(presence) => side.interval.only_if(presence),
            None => side.interval.clone(),
        });
        cumulative_of(tasks, other.iter().map(|side| side.interval.duration()), room as i64)
    })
}
