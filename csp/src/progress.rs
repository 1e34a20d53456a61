//! How far an optimisation has come: its best solution, its bound, and the gap between them.

use std::fmt;
use std::sync::Arc;

use crate::Stats;

/// What [`Options::on_progress`](crate::Options::on_progress) is told. It displays as a line of a log.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The objective of the best solution, if there is one yet.
    pub objective: Option<i64>,
    /// No solution has a better objective than this.
    pub bound: i64,
    /// The search that has just improved one of them, in words for people to read.
    pub source: &'static str,
    /// The work so far.
    pub stats: Stats,
}

impl Progress {
    /// See [`Solution::gap`](crate::Solution::gap).
    pub fn gap(&self) -> Option<f64> {
        self.objective.map(|objective| gap(objective, self.bound))
    }
}

pub(crate) fn gap(objective: i64, bound: i64) -> f64 {
    objective.abs_diff(bound) as f64 / objective.unsigned_abs().max(1) as f64
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { objective, bound, source, stats } = self;
        let best = objective.map_or("-".into(), |objective| objective.to_string());
        // Rounding up keeps an open gap from showing as none.
        let gap =
            self.gap().map_or("-".into(), |gap| format!("{:.2}%", (gap * 1e4).ceil() / 100.0));
        let seconds = stats.elapsed.as_secs_f64();
        write!(f, "{seconds:7.2} s  best {best:<9} bound {bound:<9} gap {gap:<8} {source}")
    }
}

#[derive(Clone)]
pub(crate) struct Callback(pub Arc<dyn Fn(Progress) + Send + Sync>);

impl fmt::Debug for Callback {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Callback")
    }
}
