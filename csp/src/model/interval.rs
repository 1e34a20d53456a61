//! A stretch of time or space, which may be optional.

use std::fmt;
use std::ops::Range;

use super::{Constraint, Expr, Model, Tree};

/// A task or one side of a rectangle: a start, a duration, and perhaps a condition for being there.
///
/// It is what [`no_overlap`](crate::no_overlap), [`cumulative_of`](crate::cumulative_of) and
/// [`no_overlap_2d`](crate::no_overlap_2d) keep apart, and requires nothing by itself. Intervals may
/// share a start, as the ways to do one task do.
///
/// ```
/// use csp::{Interval, Model, no_overlap};
///
/// let mut model = Model::new();
/// let meeting = Interval::new(10, 2);
/// let walk = model.interval("walk", 9..14, 2);
/// let is_dry = model.bool("is dry");
/// model.add(no_overlap([meeting, walk.only_if(is_dry)]));
/// model.add(is_dry);
/// assert_eq!(model.solve()?.unwrap().value(walk.end())?, 14);
/// # Ok::<(), csp::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Interval {
    start: Expr,
    duration: Expr,
    /// `None` if it is always present.
    pub(crate) presence: Option<Constraint>,
}

impl Interval {
    /// The interval from `start` until just before `start + duration`.
    pub fn new(start: impl Into<Expr>, duration: impl Into<Expr>) -> Self {
        Self { start: start.into(), duration: duration.into(), presence: None }
    }

    /// The same interval, which is absent unless `condition` holds. An absent one takes no room.
    pub fn only_if(&self, condition: impl Into<Constraint>) -> Self {
        let presence = match &self.presence {
            Some(presence) => presence & condition,
            None => condition.into(),
        };
        Self { presence: Some(presence), ..self.clone() }
    }

    /// Where it starts.
    pub fn start(&self) -> Expr {
        self.start.clone()
    }

    /// How long it is.
    pub fn duration(&self) -> Expr {
        self.duration.clone()
    }

    /// Its start plus its duration.
    pub fn end(&self) -> Expr {
        &self.start + &self.duration
    }

    /// The constraint that it is present.
    pub fn is_present(&self) -> Constraint {
        self.presence.clone().unwrap_or_else(|| Expr::<bool>::from(true).into())
    }

    /// The constraint that it ends by the time that `other` starts, or that one of them is absent.
    pub fn before(&self, other: &Self) -> Constraint {
        let in_order = self.end().le(&other.start);
        self.absence().chain(other.absence()).fold(in_order, |either, absent| absent | either)
    }

    /// That it is absent, if it can be.
    pub(crate) fn absence(&self) -> impl Iterator<Item = Constraint> {
        self.presence.iter().map(|presence| !presence)
    }

    /// The start, the duration and the presence of each, as the arguments of a call.
    pub(crate) fn trees(intervals: impl IntoIterator<Item = impl Into<Self>>) -> Vec<Tree> {
        let trees = |Self { start, duration, presence }| {
            [start.tree, duration.tree, presence.map_or(Tree::Constant(1), Constraint::truth)]
        };
        intervals.into_iter().map(Into::into).flat_map(trees).collect()
    }

    /// The intervals whose [`trees`](Self::trees) these are.
    pub(crate) fn of_trees(trees: &[Tree]) -> Vec<Self> {
        let interval = |[start, duration, presence]: &[Tree; 3]| Self {
            start: Expr::new(start.clone()),
            duration: Expr::new(duration.clone()),
            presence: (presence.as_constant() != Some(1)).then(|| Constraint::of_truth(presence)),
        };
        trees.as_chunks().0.iter().map(interval).collect()
    }
}

impl Model {
    /// Declares the start of an interval of this `duration`, which lies within `window`.
    ///
    /// For a duration that varies, declare the variables and use [`Interval::new`].
    pub fn interval(
        &mut self,
        name: impl Into<String>,
        window: Range<i64>,
        duration: i64,
    ) -> Interval {
        Interval::new(self.int(name, window.start..=window.end.saturating_sub(duration)), duration)
    }
}

impl From<&Self> for Interval {
    fn from(interval: &Self) -> Self {
        interval.clone()
    }
}

impl fmt::Debug for Interval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Interval").finish_non_exhaustive()
    }
}
