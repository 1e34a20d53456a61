//! What the commands that solve puzzles share: their options, and the words for the outcome.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal};
use std::time::Duration;

use clap::Args;
use csp_api::batch::{Job, Report};
use csp_api::solve;
use csp_api::text::Format;

use crate::batch::BatchArgs;
use crate::engine::{self, EngineArgs};
use crate::input::Input;
use crate::names::named;
use crate::output::{self, Exit};

#[derive(Args)]
pub struct GoalArgs {
    /// Stop at the first solution, without proving that it is the only one
    #[arg(long, conflicts_with_all = ["require_unique", "max_solutions"])]
    first: bool,

    /// Exit with status 1 if a puzzle has several solutions
    #[arg(long)]
    require_unique: bool,

    /// List up to N solutions of each puzzle
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    max_solutions: Option<u32>,
}

impl GoalArgs {
    pub fn resolve(&self, engine: &EngineArgs, stats: bool) -> anyhow::Result<solve::Options> {
        if self.require_unique {
            engine.must_be_complete("--require-unique")?;
        }
        if self.max_solutions.is_some() {
            engine.must_be_complete("--max-solutions")?;
        }
        let Self { first, max_solutions, .. } = *self;
        Ok(solve::Options { first, max_solutions, stats, engine: engine.get() })
    }

    /// The status for a puzzle with several solutions.
    pub fn several(&self) -> Exit {
        if self.require_unique { Exit::No } else { Exit::Done }
    }
}

#[derive(Args)]
pub struct RunArgs {
    /// How to show the results [default: grid on a terminal, lines in a pipe or for a long file]
    #[arg(long, value_parser = named::<Format>())]
    pub format: Option<Format>,

    /// Give up on a puzzle after this long
    #[arg(long, value_name = "SECONDS", value_parser = engine::seconds)]
    pub timeout: Option<Duration>,

    /// Show the nodes, backtracks and time of each search, and what it learnt
    #[arg(long)]
    pub stats: bool,

    #[command(flatten)]
    pub batch: BatchArgs,
}

impl RunArgs {
    /// Whether a person is likely to read the notes, and so to want a summary.
    pub fn is_summarised(&self, format: Format) -> bool {
        format == Format::Grid || self.stats || io::stderr().is_terminal()
    }

    /// Runs `job`, which writes in `format`, on the threads of `batch`.
    pub fn run(&self, batch: &BatchArgs, job: &impl Job, inputs: &[Input], format: Format) -> Exit {
        let summary = batch.run(job, inputs);
        if self.is_summarised(format) && summary.records > 0 {
            output::note(&summary);
        }
        summary.exit
    }
}

/// Says that `limit` stopped a search that had found `count` solutions.
pub fn gave_up(limit: Option<csp::Limit>, count: u64) -> String {
    let limit = engine::limit_name(limit);
    match count {
        0 => format!("reached {limit} before finding a solution or ruling one out"),
        count => format!("reached {limit} after finding {}", output::counted(count, "solution")),
    }
}

/// Writes and counts the result of a record that could not be read. Its `answer` field is null.
pub fn invalid(error: &impl ToString, answer: &'static str, format: Format, report: &mut Report) {
    report.refuse(format, None, ("invalid", &error.to_string()), BTreeMap::from([(answer, ())]));
    report.count("invalid");
}
