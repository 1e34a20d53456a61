//! The status and statistics of a search.

use std::time::Duration;

use csp::Stats;

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// As many solutions were printed as were asked for. There may be others.
    Satisfied,
    /// Every solution was printed, or the last one printed is optimal.
    Complete,
    /// There is no solution.
    Unsatisfiable,
    /// There are solutions, and the objective can be improved without end.
    Unbounded,
    /// The search was cut short after it had found a solution.
    Unfinished,
    /// The search was cut short before it had found a solution.
    Unknown,
}

impl Status {
    /// The line with which FlatZinc's output says so, or nothing where it has none.
    pub fn line(self) -> &'static str {
        match self {
            Self::Satisfied | Self::Unfinished => "",
            Self::Complete => "==========\n",
            Self::Unsatisfiable => "=====UNSATISFIABLE=====\n",
            Self::Unbounded => "=====UNBOUNDED=====\n",
            Self::Unknown => "=====UNKNOWN=====\n",
        }
    }
}

/// The outcome of [`Problem::solve`](crate::Problem::solve).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// How the search ended.
    pub status: Status,
    /// Whether it was cut short because variables without bounds could take values beyond those
    /// that the engine holds.
    pub out_of_range: bool,
    /// Whether it was cut short for want of memory.
    pub out_of_memory: bool,
    /// How many solutions were found, printed or not.
    pub solutions: u64,
    /// The objective of the best solution.
    pub objective: Option<i64>,
    /// No solution has a better objective than this.
    pub bound: Option<i64>,
    /// The engine's work.
    pub stats: Stats,
}

impl Report {
    pub(crate) fn empty() -> Self {
        let (status, stats) = (Status::Unknown, Stats::default());
        Self {
            status,
            out_of_range: false,
            out_of_memory: false,
            solutions: 0,
            objective: None,
            bound: None,
            stats,
        }
    }

    /// The `%%%mzn-stat` lines, for a run that took `total` with its reading.
    pub fn statistics(&self, total: Duration) -> String {
        let seconds = |time: Duration| format!("{:.6}", time.as_secs_f64());
        let figures = [
            ("initTime", Some(seconds(total.saturating_sub(self.stats.elapsed)))),
            ("solveTime", Some(seconds(self.stats.elapsed))),
            ("solutions", Some(self.solutions.to_string())),
            ("objective", self.objective.map(|objective| objective.to_string())),
            ("objectiveBound", self.bound.map(|bound| bound.to_string())),
            ("nodes", Some(self.stats.nodes.to_string())),
            ("failures", Some(self.stats.conflicts.to_string())),
            ("backtracks", Some(self.stats.backtracks.to_string())),
            ("nogoods", Some(self.stats.nogoods.to_string())),
            ("restarts", Some(self.stats.restarts.to_string())),
        ];
        let line =
            |(name, figure): (_, Option<_>)| Some(format!("%%%mzn-stat: {name}={}\n", figure?));
        figures.into_iter().filter_map(line).collect::<String>() + "%%%mzn-stat-end\n"
    }
}
