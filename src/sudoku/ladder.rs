//! The options that pick the strategies, and their order.

use anyhow::anyhow;
use clap::Args;
use csp_api::ladder::{Choice, Options, Order};
use csp_strategies::Ladder;

use crate::names::named;
use crate::output;

#[derive(Args)]
pub struct LadderArgs {
    /// Which list of strategies to try, from the easiest up
    #[arg(long, value_name = "NAME", default_value = "default", value_parser = named::<Order>())]
    ladder: Order,

    /// Use only these names, groups or codes, with commas between them; `csp sudoku strategies`
    /// lists them
    #[arg(long, value_name = "LIST")]
    strategies: Option<Ladder>,
}

impl LadderArgs {
    pub fn resolve(&self) -> anyhow::Result<Choice> {
        resolve(Options { ladder: self.ladder, strategies: self.strategies.clone() })
    }
}

/// The strategies that `options` pick, with a note on any that are left out.
pub fn resolve(options: Options) -> anyhow::Result<Choice> {
    let left_out = options.left_out();
    let choice = Choice::try_from(options)
        .map_err(|error| anyhow!("{error}; see `csp sudoku strategies --ladder se`"))?;
    if let Some(names) = left_out {
        output::note(format_args!(
            "Not among Sudoku Explainer's strategies, and so left out: {names}"
        ));
    }
    Ok(choice)
}
