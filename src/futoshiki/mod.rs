//! The `csp futoshiki` commands.

mod generate;
mod solve;

use clap::Subcommand;

use crate::output::Exit;

#[derive(Subcommand)]
pub enum Command {
    /// Solve puzzles, and prove that each solution is the only one
    Solve(solve::SolveArgs),
    /// Make puzzles that have one solution, graded by the reasoning they need
    Generate(generate::GenerateArgs),
}

impl Command {
    pub fn run(self) -> anyhow::Result<Exit> {
        match self {
            Self::Solve(args) => args.run(),
            Self::Generate(args) => args.run(),
        }
    }
}
