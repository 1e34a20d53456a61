//! `csp sudoku strategies`.

use clap::Args;
use csp_api::ladder::{Options, Order};
use csp_api::strategies::strategies;
use csp_api::text::{self, Format};
use csp_strategies::{Ladder, Strategy};

use super::ladder;
use crate::names::named;
use crate::output::{self, Exit};

#[derive(Args)]
#[command(after_help = "\
A house is a row, a column or a box, or in diagonal sudoku a long diagonal.

Examples:
  csp sudoku strategies               List them all, by group
  csp sudoku strategies basics,wings  List those that `--strategies basics,wings` picks
  csp sudoku strategies --ladder se   List Sudoku Explainer's, in the order that it tries them

Exit status: 0 done, 2 bad usage")]
pub struct StrategiesArgs {
    /// List only these names, groups or codes, with commas between them [default: all]
    #[arg(value_name = "LIST")]
    picked: Option<Ladder>,

    /// The order to list them in; se lists only Sudoku Explainer's
    #[arg(long, value_name = "NAME", default_value = "default", value_parser = named::<Order>())]
    ladder: Order,

    /// How to show the list [default: grid on a terminal, line in a pipe]
    #[arg(long, value_parser = named::<Format>())]
    format: Option<Format>,
}

impl StrategiesArgs {
    pub fn run(self) -> anyhow::Result<Exit> {
        let all = || (self.ladder == Order::Default).then(|| Strategy::all().collect());
        let choice =
            ladder::resolve(Options { ladder: self.ladder, strategies: self.picked.or_else(all) })?;
        let (format, rows) = (output::format(self.format, &[]), strategies(choice.ladder));
        output::results(&text::strategies::list(output::page(), format, &rows, choice.is_se));
        Ok(Exit::Done)
    }
}
