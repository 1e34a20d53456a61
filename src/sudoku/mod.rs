//! The `csp sudoku` commands.

mod analyse;
mod args;
mod bank;
mod canonical;
mod convert;
mod count;
mod each;
mod explain;
mod generate;
mod hint;
mod ladder;
mod play;
mod print;
mod rate;
mod search;
mod solve;
mod steps;
mod strategies;
mod study;
mod transform;
mod watch;
mod why;

pub use args::InputArgs;
use clap::Subcommand;
pub use explain::ExplainOneArgs;
pub use generate::{KindArgs, Progress, SetterArgs, date};
pub use steps::StepArgs;

use crate::output::Exit;

#[derive(Subcommand)]
#[command(defer = true)]
#[command(after_help = "\
Examples:
  csp sudoku solve puzzles.txt                                Solve every puzzle in a file
  csp sudoku generate --difficulty hard | csp sudoku explain  Make a puzzle, and see how it is done")]
pub enum Command {
    /// Solve puzzles, and prove that each solution is the only one
    Solve(solve::SolveArgs),
    /// Count the solutions of puzzles
    Count(count::CountArgs),
    /// Give a setter the true candidates, the redundant clues, or the clues that conflict
    #[command(alias = "analyze")]
    Analyse(analyse::AnalyseArgs),
    /// Make puzzles that have one solution and are as hard as they say
    Generate(generate::GenerateArgs),
    /// Solve puzzles step by step as a person would, with the reason for each step
    Explain(explain::ExplainArgs),
    /// Give the easiest next step of a game in progress, or point out a mistake
    Hint(hint::HintArgs),
    /// Say how hard puzzles are
    Rate(rate::RateArgs),
    /// List the strategies that explain, hint and rate know
    Strategies(strategies::StrategiesArgs),
    /// Write puzzles in another format, or save a game in progress
    Convert(convert::ConvertArgs),
    /// Make a book of puzzles, a board or a diagram of a step, as PDF, SVG or PNG
    Print(print::PrintArgs),
    /// Turn puzzles into equivalent ones, at random or by named moves
    Transform(transform::TransformArgs),
    /// Give each puzzle a line that only equivalent puzzles share
    Canonical(canonical::CanonicalArgs),
    /// Make a file of stored puzzles for generate to draw on
    Bank(bank::BankArgs),
}

impl Command {
    pub fn run(self) -> anyhow::Result<Exit> {
        match self {
            Self::Solve(args) => args.run(),
            Self::Count(args) => args.run(),
            Self::Analyse(args) => args.run(),
            Self::Generate(args) => args.run(),
            Self::Bank(args) => args.run(),
            Self::Explain(args) => args.run(),
            Self::Hint(args) => args.run(),
            Self::Rate(args) => args.run(),
            Self::Strategies(args) => args.run(),
            Self::Convert(args) => args.run(),
            Self::Print(args) => args.run(),
            Self::Transform(args) => args.run(),
            Self::Canonical(args) => args.run(),
        }
    }
}
