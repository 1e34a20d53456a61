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
#[command(mut_arg("size", |arg| arg.help("The grid, such as 9x9 or 6x6. One number is the side of a box: 3 is 9x9, 6 is 36x36")))]
#[command(after_help = "\
A template is a stored puzzle that generate disguises, which is quicker than making a new one.
A bank is a file of them. With no size or variant, this makes every kind that is built in.

Examples:
  csp sudoku bank --size 9x9 --seed 7 --out bank.txt    Make templates for generate --bank

Exit status: 0 done, 2 bad usage")]
pub struct BankArgs {
    #[command(flatten)]
    layout: LayoutArgs,

    /// Make classic 9x9 templates of every level, in place of every difficulty; it takes a minute
    #[arg(long)]
    rated: bool,

    /// The same seed gives the same templates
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
