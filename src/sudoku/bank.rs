//! `csp sudoku bank`.

use std::path::PathBuf;

use clap::Args;
use csp_templates::Bank;

use super::args::LayoutArgs;
use super::generate::Progress;
use crate::batch::BatchArgs;
use crate::output::{self, Exit};
use crate::save::{self, Destination};

#[derive(Args)]
#[command(mut_arg("size", |arg| arg.help("The box size: 3 is a 9x9 grid, 4 is 16x16")))]
#[command(after_help = "\
With no size or variant, it makes every kind that the built-in bank has.

Examples:
  csp sudoku bank --size 3 --seed 7 --out bank.txt    Make templates for generate --bank

Exit status: 0 done, 2 bad usage")]
pub struct BankArgs {
    #[command(flatten)]
    layout: LayoutArgs,

    /// Make classic 9x9 templates of every level, in place of every difficulty; it takes a minute
    #[arg(long)]
    rated: bool,

    /// The same seed gives the same bank
    #[arg(long, value_name = "N", default_value = "0")]
    seed: u64,

    /// The file to write, whole or not at all [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    #[command(flatten)]
    batch: BatchArgs,
}

impl BankArgs {
    pub fn run(self) -> anyhow::Result<Exit> {
        anyhow::ensure!(
            !(self.rated && self.layout.is_given()),
            "--rated takes no size or variant"
        );
        let file = save::file(self.out.as_deref());
        let destination = file.map(|path| Destination::new(path, &[])).transpose()?;
        let layouts = match self.layout.is_given() {
            true => vec![self.layout.layout(None)],
            false => Bank::usual_layouts().collect(),
        };
        let pool = self.batch.pool()?;
        let bank = Progress::during(None, |progress| {
            pool.install(|| match self.rated {
                true => Bank::build_rated(self.seed, |_| progress.advance()),
                false => Bank::build(self.seed, layouts, |_| progress.advance()),
            })
        });
        let text = bank.to_string();
        match destination {
            Some(destination) => destination.write(text.as_bytes())?,
            None => output::results(text.as_bytes()),
        }
        output::note(output::counted(bank.iter().count() as u64, "template"));
        Ok(Exit::Done)
    }
}
