//! The `csp sudoku` commands.

mod args;
mod count;
mod search;
mod solve;
mod why;

use clap::Subcommand;

use crate::output::Exit;

#[derive(Subcommand)]
pub enum Command {
    /// Solve puzzles, and prove that each solution is the only one
    Solve(solve::SolveArgs),
    /// Count the solutions of puzzles
    Count(count::CountArgs),
}

impl Command {
    pub fn run(self) -> anyhow::Result<Exit> {
        match self {
            Self::Solve(args) => args.run(),
            Self::Count(args) => args.run(),
        }
    }
}
