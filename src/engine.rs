//! The engine's options, and the numbers that commands take.

use std::num::IntErrorKind;
use std::time::Duration;

use clap::Args;
use csp::{Method, Ordering, Pruning};
use csp_api::engine::Engine;
pub use csp_api::engine::Stats;

use crate::names::named;

#[derive(Args)]
#[command(next_help_heading = "Engine options")]
pub struct EngineArgs {
    /// How to search [default: auto, or backtracking with --pruning or --ordering]
    #[arg(long, value_parser = named::<Method>())]
    method: Option<Method>,

    /// How much to deduce after each choice [default: full]
    #[arg(long, value_parser = named::<Pruning>())]
    pruning: Option<Pruning>,

    /// Which variable to choose next [default: dom-wdeg, or for learning, activity]
    #[arg(long, value_parser = named::<Ordering>())]
    ordering: Option<Ordering>,

    /// Give up on a puzzle after N search nodes, or N steps of min-conflicts
    #[arg(long, value_name = "N", value_parser = positive)]
    pub node_limit: Option<u64>,

    /// The same seed gives the same random choices, such as those of min-conflicts
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
}

impl EngineArgs {
    pub fn get(&self) -> Engine {
        let Self { method, pruning, ordering, node_limit, seed } = *self;
        Engine { method, pruning, ordering, node_limit, seed }
    }

    /// Fails if the method cannot look everywhere, as `question` needs.
    pub fn must_be_complete(&self, question: &str) -> anyhow::Result<()> {
        let outcome = self.get().must_be_complete(question);
        outcome.map_err(|error| anyhow::anyhow!("{error}; use --method backtracking"))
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
