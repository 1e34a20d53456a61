//! The `csp` command: arguments and I/O over the library crates.

mod batch;
mod book;
mod colour;
mod completions;
mod dataset;
mod engine;
mod flatzinc;
mod futoshiki;
mod input;
mod interrupt;
mod man;
mod memory;
mod minizinc;
mod names;
mod output;
mod pipe;
mod print;
mod save;
mod serve;
mod solving;
mod sudoku;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Parser, Subcommand};

use crate::output::Exit;

/// Solve sudoku and other constraint puzzles
#[derive(Parser)]
#[command(name = "csp", version, max_term_width = 100)]
#[command(after_help = "\
Examples:
  csp sudoku solve                Solve a built-in sample
  csp sudoku solve puzzles.txt    Solve every puzzle in a file
  csp serve                       Play in a browser

Exit status: 0 done, 1 the answer is no, 2 bad input or usage, 3 a limit was reached")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

// Declaring the options of every command would take longer than solving a typed puzzle.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Solve, explain, rate, generate, convert and print sudoku of any size
    #[command(subcommand)]
    Sudoku(sudoku::Command),
    /// Solve, generate or print futoshiki
    #[command(subcommand)]
    Futoshiki(futoshiki::Command),
    /// Make and print a book of puzzles that climb in difficulty
    Book(book::Command),
    /// Colour a graph or a map so that neighbours differ, with the fewest colours
    #[command(visible_alias = "color")]
    Colour(colour::Command),
    /// Turn sudoku data sets into training data
    #[command(subcommand)]
    Dataset(dataset::Command),
    /// Solve a FlatZinc model
    Flatzinc(flatzinc::Command),
    /// Use this program as a solver for MiniZinc
    #[command(subcommand)]
    Minizinc(minizinc::Command),
    /// Play, learn and watch sudoku in a browser, and serve the HTTP API
    Serve(serve::Command),
    /// Print a script that completes commands and options in a shell
    Completions(completions::Command),
    /// Print the manual page, which covers every command
    Man(man::Command),
}

/// Runs the command on `args`, the first of which is its name, and gives the exit status. `program`
/// is the file that starts it, for MiniZinc to call.
///
/// It takes over the signals and may end the process, so nothing should follow it.
pub fn main(args: &[OsString], program: io::Result<PathBuf>) -> u8 {
    interrupt::survive_file_limit();
    let outcome = match Cli::try_parse_from(args.iter().cloned().map(input::shield_puzzle)) {
        Ok(cli) => run(cli.command, program),
        Err(usage) if usage.use_stderr() => point_to_sudoku(usage, args).exit(),
        Err(help) => {
            output::written(help.print().and_then(|()| io::stdout().flush()));
            Ok(Exit::Done)
        }
    };
    interrupt::check();
    let exit = outcome.unwrap_or_else(|error| {
        output::note(format_args!("error: {error:#}"));
        match error.downcast_ref() {
            Some(csp_datasets::Error::Read { cause, .. }) => Exit::of_reading(cause),
            _ => error.downcast_ref().map_or(Exit::Invalid, Exit::of_reading),
        }
    });
    exit as u8
}

/// Adds a tip to the error for a sudoku command that was typed without `sudoku`.
fn point_to_sudoku(mut usage: clap::Error, args: &[OsString]) -> clap::Error {
    if usage.kind() == ErrorKind::InvalidSubcommand
        && let Some(word) = args.iter().skip(1).find(|&word| word != "help")
        && let Some(name) = word.to_str().filter(|name| sudoku::Command::has_subcommand(name))
    {
        let tip = format!("for a sudoku, try 'csp sudoku {name}'");
        usage.remove(ContextKind::SuggestedSubcommand);
        usage.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    usage
}

fn run(command: Command, program: io::Result<PathBuf>) -> anyhow::Result<Exit> {
    // These two have answers of their own to a signal.
    if !matches!(command, Command::Flatzinc(_) | Command::Serve(_)) {
        interrupt::watch();
    }
    match command {
        Command::Sudoku(command) => command.run(),
        Command::Futoshiki(command) => command.run(),
        Command::Book(command) => command.run(),
        Command::Colour(command) => command.run(),
        Command::Dataset(command) => command.run(),
        Command::Flatzinc(command) => command.run(),
        Command::Minizinc(command) => command.run(program),
        Command::Serve(command) => command.run(),
        Command::Completions(command) => command.run(),
        Command::Man(command) => command.run(),
    }
}
