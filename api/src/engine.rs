//! The engine's options and statistics, which every puzzle shares.

use std::time::Duration;
use std::{fmt, thread};

use csp::{Method, Ordering, Pruning};
use serde::{Deserialize, Serialize};

use crate::words::{counted, time};
use crate::{Error, names};

/// A grid up to this side is solved too soon to share, and so gives the same answer in every run.
pub const MOST_UNSHARED_SIDE: usize = 9;

/// How to search. With none of these but the seed, each puzzle gets its fastest solver.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Engine {
    /// By default it is automatic, or backtracking if a pruning or an ordering is named.
    #[serde(deserialize_with = "names::optional")]
    pub method: Option<Method>,
    /// How much to deduce after each choice.
    #[serde(deserialize_with = "names::optional")]
    pub pruning: Option<Pruning>,
    /// Which variable to choose next.
    #[serde(deserialize_with = "names::optional")]
    pub ordering: Option<Ordering>,
    /// Give up after this many nodes.
    pub node_limit: Option<u64>,
    /// The same seed gives the same random choices.
    pub seed: u64,
}

impl Engine {
    /// Whether a way to search was named, and not only a limit or a seed.
    pub fn names_a_search(&self) -> bool {
        self.method.is_some() || self.pruning.is_some() || self.ordering.is_some()
    }

    /// The options, if any was given. A seed alone changes no search, so it does not count.
    pub fn options(&self) -> Option<csp::Options> {
        if !self.names_a_search() && self.node_limit.is_none() {
            return None;
        }
        let mut options = csp::Options::new().seed(self.seed);
        if self.names_a_search() {
            options = options.method(self.method.unwrap_or(Method::Backtracking));
        }
        if let Some(pruning) = self.pruning {
            options = options.pruning(pruning);
        }
        if let Some(ordering) = self.ordering {
            options = options.ordering(ordering);
        }
        if let Some(nodes) = self.node_limit {
            options = options.node_limit(nodes);
        }
        Some(options)
    }

    /// The threads for a search that has the machine to itself, when so many are `asked` for.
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
        let csp::Stats { backtracks, nodes, conflicts, nogoods, restarts, elapsed, .. } = work;
        let has_learnt = self.method == Some(Method::Learning) || nogoods > 0;
        let learning = has_learnt.then_some(Learning { conflicts, nogoods, restarts });
        Stats { backtracks, nodes, learning, seconds: elapsed.as_secs_f64() }
    }

    /// Fails if the method cannot look everywhere, as `question` needs.
    pub fn must_be_complete(&self, question: &str) -> Result<(), Error> {
        if self.method == Some(Method::MinConflicts) {
            return Err(Error::invalid(format_args!(
                "{question} needs a complete search, but min-conflicts stops at one solution and \
                 proves nothing"
            )));
        }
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

impl From<csp::Stats> for Stats {
    fn from(work: csp::Stats) -> Self {
        Engine::default().stats(work)
    }
}

impl fmt::Display for Stats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {}, ", counted(self.nodes, "node"), counted(self.backtracks, "backtrack"))?;
        if let Some(Learning { conflicts, nogoods, restarts }) = self.learning {
            let (conflicts, nogoods) = (counted(conflicts, "conflict"), counted(nogoods, "nogood"));
            write!(f, "{conflicts}, {nogoods}, {}, ", counted(restarts, "restart"))?;
        }
        f.write_str(&time(Duration::from_secs_f64(self.seconds)))
    }
}
