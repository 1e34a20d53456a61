//! The engine's options and statistics, as every puzzle's commands take and show them.

use std::fmt;
use std::num::IntErrorKind;
use std::thread;
use std::time::Duration;

use clap::{Args, ValueEnum};
use serde::Serialize;

use crate::output;

/// A grid up to this side is solved too soon to share, and so gives the same answer in every run.
pub const MOST_UNSHARED_SIDE: usize = 9;

#[derive(Args)]
#[command(next_help_heading = "Engine options")]
pub struct EngineArgs {
    /// How to search [default: auto, or backtracking with --pruning or --ordering]
    #[arg(long)]
    method: Option<Method>,

    /// How much to deduce after each choice [default: full]
    #[arg(long)]
    pruning: Option<Pruning>,

    /// Which variable to choose next [default: dom-wdeg, or for learning, activity]
    #[arg(long)]
    ordering: Option<Ordering>,

    /// Give up on a puzzle after N search nodes, or N steps of min-conflicts
    #[arg(long, value_name = "N", value_parser = positive)]
    pub node_limit: Option<u64>,

    /// The same seed gives the same random choices, such as those of min-conflicts
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
}

#[derive(Clone, Copy, ValueEnum)]
enum Method {
    /// Backtracking, joined by learning where that pays
    Auto,
    /// Depth-first search
    Backtracking,
    /// Search that learns a nogood from each conflict
    Learning,
    /// Local search, which may find a solution but proves nothing
    MinConflicts,
}

#[derive(Clone, Copy, ValueEnum)]
enum Pruning {
    /// Only check each choice against the earlier ones
    None,
    /// Strike values that conflict with each choice
    ForwardChecking,
    /// Forward checking, repeated from every variable left with one value
    AcFc,
    /// Arc consistency, with all-different taken as pairwise not-equal
    Ac3,
    /// Each constraint's strongest useful propagation
    Full,
}

#[derive(Clone, Copy, ValueEnum)]
enum Ordering {
    /// Declaration order
    None,
    /// Fewest values left
    #[value(alias = "fail-first")]
    Mrv,
    /// Fewest values left, weighted by past failures
    DomWdeg,
}

impl EngineArgs {
    /// Whether a way to search was named, and not only a limit or a seed.
    pub fn names_a_search(&self) -> bool {
        self.method.is_some() || self.pruning.is_some() || self.ordering.is_some()
    }

    /// The options, if any was given. A seed alone changes no search, so it does not count.
    pub fn options(&self) -> Option<csp::Options> {
        let Self { method, pruning, ordering, node_limit, seed } = *self;
        if !self.names_a_search() && node_limit.is_none() {
            return None;
        }
        let mut options = csp::Options::new().seed(seed);
        let implied = (pruning.is_some() || ordering.is_some()).then_some(Method::Backtracking);
        if let Some(method) = method.or(implied) {
            options = options.method(match method {
                Method::Auto => csp::Method::Auto,
                Method::Backtracking => csp::Method::Backtracking,
                Method::Learning => csp::Method::Learning,
                Method::MinConflicts => csp::Method::MinConflicts,
            });
        }
        if let Some(pruning) = pruning {
            options = options.pruning(match pruning {
                Pruning::None => csp::Pruning::None,
                Pruning::ForwardChecking => csp::Pruning::ForwardChecking,
                Pruning::AcFc => csp::Pruning::AcFc,
                Pruning::Ac3 => csp::Pruning::Ac3,
                Pruning::Full => csp::Pruning::Full,
            });
        }
        if let Some(ordering) = ordering {
            options = options.ordering(match ordering {
                Ordering::None => csp::Ordering::None,
                Ordering::Mrv => csp::Ordering::Mrv,
                Ordering::DomWdeg => csp::Ordering::DomWdeg,
            });
        }
        if let Some(nodes) = node_limit {
            options = options.node_limit(nodes);
        }
        Some(options)
    }

    /// The threads for a search that has the machine to itself, when `--threads` is `asked`.
    pub fn threads(&self, asked: Option<usize>) -> usize {
        // A node limit is there to be repeatable, and threads would race for the nodes.
        if self.node_limit.is_some() {
            return 1;
        }
        // Each thread has its own copy of the model, so any beyond the cores only slow the rest.
        let cores = thread::available_parallelism().map_or(1, usize::from);
        asked.map_or(cores, |asked| asked.min(cores))
    }

    /// The `work` of a search with these options, as it is shown.
    pub fn stats(&self, work: csp::Stats) -> Stats {
        Stats::new(work, matches!(self.method, Some(Method::Learning)))
    }

    /// Fails if the method cannot look everywhere, as `question` needs.
    pub fn must_be_complete(&self, question: &str) -> anyhow::Result<()> {
        anyhow::ensure!(
            !matches!(self.method, Some(Method::MinConflicts)),
            "{question} needs a complete search, but --method min-conflicts stops at one solution \
             and proves nothing; use --method backtracking"
        );
        Ok(())
    }
}

/// The work of one search, as a JSON object or a note.
#[derive(Clone, Copy, Serialize)]
pub struct Stats {
    backtracks: u64,
    nodes: u64,
    #[serde(flatten)]
    learning: Option<Learning>,
    seconds: f64,
}

/// What is shown too if learning took part.
#[derive(Clone, Copy, Serialize)]
struct Learning {
    conflicts: u64,
    nogoods: u64,
    restarts: u64,
}

impl Stats {
    fn new(work: csp::Stats, is_learning: bool) -> Self {
        let csp::Stats { backtracks, nodes, conflicts, nogoods, restarts, elapsed, .. } = work;
        let learning = Some(Learning { conflicts, nogoods, restarts });
        let learning = learning.filter(|_| is_learning || nogoods > 0);
        Self { backtracks, nodes, learning, seconds: elapsed.as_secs_f64() }
    }
}

impl From<csp::Stats> for Stats {
    fn from(work: csp::Stats) -> Self {
        Self::new(work, false)
    }
}

impl fmt::Display for Stats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let nodes = output::counted(self.nodes, "node");
        let backtracks = output::counted(self.backtracks, "backtrack");
        write!(f, "{nodes}, {backtracks}, ")?;
        if let Some(Learning { conflicts, nogoods, restarts }) = self.learning {
            for (count, noun) in
                [(conflicts, "conflict"), (nogoods, "nogood"), (restarts, "restart")]
            {
                write!(f, "{}, ", output::counted(count, noun))?;
            }
        }
        write!(f, "{}", output::time(Duration::from_secs_f64(self.seconds)))
    }
}

/// The limit's name, with the option that sets it.
pub fn limit_name(limit: Option<csp::Limit>) -> &'static str {
    match limit {
        Some(csp::Limit::Time) => "the time limit (--timeout)",
        Some(csp::Limit::Nodes) => "the node limit (--node-limit)",
        _ => "a limit",
    }
}

/// Parses a count of at least 1.
pub fn positive(text: &str) -> Result<u64, &'static str> {
    match text.parse::<u64>() {
        Ok(count @ 1..) => Ok(count),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => Err("this number is too large"),
        _ => Err("expected a whole number, 1 or more"),
    }
}

/// Parses a number of threads.
pub fn threads(text: &str) -> Result<u16, &'static str> {
    let threads = text.parse().ok().filter(|threads| (1..=1024).contains(threads));
    threads.ok_or("expected a whole number from 1 to 1024")
}

/// Parses a time limit. One past thirty years is as good as that, which any clock can add.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0);
    let seconds = seconds.map(|seconds| seconds.clamp(1e-9, 1e9));
    seconds.map(Duration::from_secs_f64).ok_or("expected seconds above 0, such as 10 or 0.5")
}
