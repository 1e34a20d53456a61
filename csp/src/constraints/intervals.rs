//! Bounds propagation by interval arithmetic, explained by the same rules.
//!
//! A reason starts from all the bounds of the past, and gives up as much of each as the rule can
//! spare while it still reaches the goal.

use crate::model::{Bounds, Node};
use crate::propagation::{Engine, Propagate, ReasonBuilder};
use crate::store::{Atom, Conflict, Events, Store, View};

/// A least and a greatest value. It is empty if they are the wrong way round.
pub(super) type Interval = (i64, i64);

pub(super) const EMPTY: Interval = (i64::MAX, i64::MIN);

pub(super) fn hull(a: Interval, b: Interval) -> Interval {
    (a.0.min(b.0), a.1.max(b.1))
}

#[inline]
pub(super) fn meet(a: Interval, b: Interval) -> Interval {
    (a.0.max(b.0), a.1.min(b.1))
}

#[inline]
pub(super) fn is_empty((min, max): Interval) -> bool {
    min > max
}

/// The least and greatest of `f` at the four corners of a rectangle.
#[inline]
pub(super) fn corners<T: Copy + Ord>(a: (T, T), b: (T, T), f: impl Fn(T, T) -> T) -> (T, T) {
    let [p, q, r, s] = [f(a.0, b.0), f(a.0, b.1), f(a.1, b.0), f(a.1, b.1)];
    (p.min(q).min(r).min(s), p.max(q).max(r).max(s))
}

/// The bounds on the absolute value.
#[inline]
pub(super) fn magnitude((min, max): Interval) -> Interval {
    (min.max(-max).max(0), max.max(-min))
}

/// Bounds on the part of `signed` that is from `least` to `most` away from zero.
#[inline]
pub(super) fn with_magnitude(signed: Interval, (least, most): Interval) -> Interval {
    let (min, max) = meet(signed, (-most, most));
    (
        if min > -least { min.max(least) } else { min },
        if max < least { max.min(-least) } else { max },
    )
}

/// The value nearest to `far` that passes `test`, as `near` does and all between them do.
fn furthest(mut near: i64, far: i64, mut test: impl FnMut(i64) -> bool) -> i64 {
    let (direction, mut room, mut stride) = ((far - near).signum(), (far - near).abs(), 1);
    while room > 0 {
        let step = stride.min(room);
        if test(near + direction * step) {
            (near, room, stride) = (near + direction * step, room - step, 2 * step);
        } else {
            (room, stride) = (step - 1, (step / 2).max(1));
        }
    }
    near
}

/// A relation between `N` integers.
pub(super) trait Narrow<const N: usize>: Send + 'static {
    /// Bounds on the integer at `target`, given those of all. They need not lie within its own.
    fn narrow(&self, target: usize, bounds: [Interval; N]) -> Interval;
}

/// A function of two integers, as bounds on its result that are exact where both are fixed.
#[derive(Clone, Copy)]
pub(super) struct Image(pub fn(Interval, Interval) -> Interval);

impl Image {
    /// The same for an operator's arguments.
    pub fn bounds(self, args: &[Bounds]) -> Bounds {
        let [a, b] = [args[0], args[1]].map(|(min, max)| (min as i64, max as i64));
        let (min, max) = self.0(a, b);
        (min.into(), max.into())
    }
}

impl Narrow<3> for Image {
    /// An argument loses the stretch at each end whose image misses the result.
    fn narrow(&self, target: usize, [a, b, result]: [Interval; 3]) -> Interval {
        let misses = |part: Interval| {
            is_empty(meet(result, if target == 0 { self.0(part, b) } else { self.0(a, part) }))
        };
        let Some(&(mut min, mut max)) = [a, b].get(target) else { return self.0(a, b) };
        if misses((min, min)) {
            min = furthest(min, max, |end| misses((min, end))) + 1;
        }
        if min <= max && misses((max, max)) {
            max = furthest(max, min, |start| misses((start, max))) - 1;
        }
        (min, max)
    }
}

/// Prunes by `rule`. Its reason data is below `N`.
pub(super) struct Intervals<R, const N: usize> {
    pub rule: R,
    pub views: [View; N],
}

impl<R: Narrow<3>> Intervals<R, 3> {
    /// Adds `rule` for the two arguments of `node`, and its result.
    pub fn post(rule: R, node: &Node, engine: &mut Engine) {
        let views = [node.args[0], node.args[1], node.result];
        engine.add(Self { rule, views }, node.watches(Events::BOUNDS));
    }
}

impl<R: Narrow<N>, const N: usize> Propagate for Intervals<R, N> {
    #[inline]
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let mut bounds = self.views.map(|view| store.bounds(view));
        for target in (0..N).rev() {
            let narrowed = meet(bounds[target], self.rule.narrow(target, bounds));
            if narrowed != bounds[target] {
                store.set_reason_data(target as u32);
                if is_empty(narrowed) {
                    return Err(Conflict);
                }
                store.tighten_bounds(self.views[target], narrowed.0, narrowed.1)?;
                bounds[target] = narrowed;
            }
        }
        Ok(())
    }

    fn explain(&mut self, reason: &mut ReasonBuilder) {
        let (target, goal, past) = (reason.data as usize, reason.goal, reason.past);
        let offset = self.views[target].offset;
        let suffices = |bounds: [Interval; N]| {
            let (min, max) = meet(bounds[target], self.rule.narrow(target, bounds));
            min > max || goal.is_some_and(|g| g.allows(min - offset) && g.allows(max - offset))
        };
        let root = self.views.map(|view| past.root().bounds(view));
        let mut bounds = self.views.map(|view| past.bounds(view));
        // Whole bounds go first, or one that is weakened could make another needed.
        for is_whole in [true, false] {
            for (at, is_min) in (0..N).flat_map(|at| [(at, true), (at, false)]) {
                let end = |(min, max): Interval| if is_min { min } else { max };
                let with = |value| {
                    let mut weaker = bounds;
                    *(if is_min { &mut weaker[at].0 } else { &mut weaker[at].1 }) = value;
                    weaker
                };
                let (near, far) = (end(bounds[at]), end(root[at]));
                if !is_whole {
                    bounds = with(furthest(near, far, |value| suffices(with(value))));
                } else if near != far && suffices(with(far)) {
                    bounds = with(far);
                }
            }
        }
        for (view, (min, max)) in self.views.into_iter().zip(bounds) {
            reason.add(Atom::at_least(view, min));
            reason.add(Atom::at_most(view, max));
        }
    }
}
