//! The `csp futoshiki` commands.

mod generate;
mod print;
mod solve;

use clap::Subcommand;
pub use generate::KindArgs;

use crate::output::Exit;

#[derive(Subcommand)]
#[command(defer = true)]
#[command(after_help = "\
Examples:
  csp futoshiki solve futoshiki.txt                      Solve every puzzle in a file
  csp futoshiki generate --size 6 | csp futoshiki solve  Make a puzzle, and solve it")]
pub enum Command {
    /// Solve puzzles, and prove that each solution is the only one
    Solve(solve::SolveArgs),
    /// Make puzzles that have one solution, graded by the reasoning they need
    Generate(generate::GenerateArgs),
    /// Make a book of puzzles or a board, as PDF or SVG
    Print(print::PrintArgs),
}

impl Command {
    pub fn run(self) -> anyhow::Result<Exit> {
        match self {
            Self::Solve(args) => args.run(),
            Self::Generate(args) => args.run(),
            Self::Print(args) => args.run(),
        }
    }
}
