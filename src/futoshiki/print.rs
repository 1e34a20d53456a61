//! `csp futoshiki print`.

use std::ffi::OsString;

use clap::Args;
use csp::Deadline;
use csp_puzzles::futoshiki::{Reader, Record};
use rayon::prelude::*;

use super::solve::inputs;
use crate::output::Exit;
use crate::print;

#[derive(Args)]
#[command(after_help = "\
Examples:
  csp futoshiki generate --count 12 | csp futoshiki print --per-page 6 --out book.pdf

Exit status: 0 done, 1 no single solution, 2 bad input or usage, 3 a limit was reached")]
pub struct PrintArgs {
    /// A game ID, a file of puzzles, or - for standard input [default: what is piped in]
    #[arg(value_name = "INPUT")]
    inputs: Vec<OsString>,

    #[command(flatten)]
    print: print::PrinterArgs,
}

impl PrintArgs {
    pub fn run(self) -> anyhow::Result<Exit> {
        let inputs = inputs(&self.inputs)?;
        let mut printer = self.print.printer(&inputs)?;
        let reading = |record: Record| match record.puzzle {
            Ok(puzzle) => {
                let cells = puzzle.side().pow(2);
                (Ok((puzzle, cells)), record.line)
            }
            Err(error) => (Err(error.reason().to_string()), error.line),
        };
        let records = |source| {
            Reader::new(source).time_limit(self.print.timeout).map(|record| record.map(reading))
        };
        let puzzles = printer.read(&inputs, records)?.into_par_iter();
        let design = printer.design.clone();
        printer.print(
            puzzles
                .map(|(place, puzzle)| {
                    let deadline = Deadline::after(self.print.timeout);
                    (place, design.futoshiki_entry(puzzle, &deadline))
                })
                .collect(),
        )
    }
}
