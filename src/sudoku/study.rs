//! What `explain`, `hint` and `rate` share: their options.

use std::io::{self, IsTerminal};
use std::time::Duration;

use clap::Args;
use csp_api::ladder::Choice;
use csp_api::text::Format;
use csp_api::text::steps::Steps;

use super::args::{InputArgs, LayoutArgs};
use super::each::{Command, Each};
use crate::batch::BatchArgs;
use crate::engine;
use crate::input::Input;
use crate::names::named;
use crate::output::{self, Exit};

#[derive(Args)]
pub struct StudyArgs {
    /// How to show the results [default: grid on a terminal, line in a pipe or for a long file]
    #[arg(long, value_parser = named::<Format>())]
    format: Option<Format>,

    /// Give up on a puzzle after this long
    #[arg(long, value_name = "SECONDS", value_parser = engine::seconds)]
    pub timeout: Option<Duration>,

    #[command(flatten)]
    batch: BatchArgs,

    #[command(flatten)]
    pub input: InputArgs,
}

impl StudyArgs {
    /// The options for one puzzle, which was not named as an input.
    pub fn of_one(format: Option<Format>, timeout: Option<Duration>, layout: LayoutArgs) -> Self {
        Self { format, timeout, batch: BatchArgs::ONE_THREAD, input: layout.into() }
    }

    /// Makes the format `grid`, as `option` needs, unless another was asked for.
    pub fn must_draw(&mut self, option: &str) -> anyhow::Result<()> {
        let format = *self.format.get_or_insert(Format::Grid);
        anyhow::ensure!(format == Format::Grid, "{option} draws grids, so it needs --format grid");
        Ok(())
    }

    /// How the steps of `inputs` are to be written.
    pub fn steps(&self, choice: Choice, candidates: bool, inputs: &[Input]) -> Steps {
        Steps {
            page: output::page(),
            format: output::format(self.format, inputs),
            choice,
            candidates,
        }
    }

    pub fn run(&self, command: &impl Command, inputs: &[Input]) -> Exit {
        let (read, format) = (self.input.read_options(), output::format(self.format, inputs));
        let job = Each { command, read, copies: 1, format, timeout: self.timeout };
        let summary = self.batch.run(&job, inputs);
        if summary.records > 1 && (format == Format::Grid || io::stderr().is_terminal()) {
            output::note(&summary);
        }
        summary.exit
    }
}
