//! `csp sudoku generate`.

mod args;
mod interactive;
mod progress;

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use clap::Args;
use csp_api::Deadline;
use csp_api::generate::{Day, Request};
use csp_api::text::Format;
use csp_api::text::generated::{Output, Show};
use csp_api::text::grids::LineEnd;
use csp_puzzles::Random;
use csp_puzzles::sudoku::{Grid, Layout, Solver, Status};
use csp_strategies::Difficulty;
use csp_templates::{Boards, Source, Stopped};
use jiff::civil::Date;

use self::args::Hardness;
pub use self::args::{KindArgs, SetterArgs, date};
pub use self::progress::Progress;
use crate::batch::BatchArgs;
use crate::engine;
use crate::names::named;
use crate::output::{self, Exit};

/// How long `--interactive` spends on timing the solver.
const SOLVING_TIME: Duration = Duration::from_secs(10);

#[derive(Args)]
#[command(after_help = "\
Examples:
  csp sudoku generate --difficulty hard             Make a hard 9x9 puzzle
  csp sudoku generate --minutes 5-8                 One that takes a practised player that long
  csp sudoku generate --level 7                     One that Sudoku Explainer rates 7.0 to 7.9
  csp sudoku generate --se 4.2-4.4                  One in a narrower range of ratings
  csp sudoku generate --size 4 --solution           Make a 16x16 puzzle, and show its solution
  csp sudoku generate --count 100 --format json     No two are the same puzzle in disguise
  csp sudoku generate --variant killer > k.json     A killer, to print, explain or open in the page
  csp sudoku generate --daily                       Today's puzzle, the same for everyone
  csp sudoku generate --symmetry rotational --needs xy_wing

Exit status: 0 done, 1 no such puzzles exist, 2 bad input or usage, 3 a limit was reached")]
pub struct GenerateArgs {
    #[command(flatten)]
    kind: KindArgs,

    /// How many different puzzles to make
    #[arg(long, value_name = "N", default_value = "1", value_parser = engine::positive)]
    count: u64,

    /// The same seed gives the same puzzles [default: a random one, which is shown]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// The puzzle of a date, the same for everyone [default: today, in UTC]
    #[arg(long, value_name = "YYYY-MM-DD", value_parser = args::date)]
    #[arg(conflicts_with_all = ["seed", "source", "bank"])]
    #[arg(num_args = 0..=1, default_missing_value = "today")]
    daily: Option<Date>,

    /// Show each puzzle's solution too; on a line, it follows a comma
    #[arg(long)]
    solution: bool,

    /// Ask for the size and the difficulty or level, then show a puzzle, its solution and the time
    /// to solve it
    #[arg(long, conflicts_with = "count")]
    interactive: bool,

    /// How to show the puzzles [default: grid on a terminal, lines in a pipe, or there fpuzzles for
    /// a variant with clues]
    #[arg(long, value_parser = named::<Output>())]
    format: Option<Output>,

    /// Stop after this long, keeping the puzzles found so far
    #[arg(long, value_name = "SECONDS", value_parser = engine::seconds)]
    timeout: Option<Duration>,

    /// Say how many puzzles of each difficulty were made, and in what time
    #[arg(long)]
    stats: bool,

    #[command(flatten)]
    batch: BatchArgs,

    #[command(flatten)]
    setter: SetterArgs,
}

impl GenerateArgs {
    pub fn run(self) -> anyhow::Result<Exit> {
        let Some((layout, hardness)) = self.kind()? else {
            return Ok(Exit::Done);
        };
        let show = self.show();
        anyhow::ensure!(
            show.format != Output::Usual(Format::Line) || self.kind.variant.genres.is_empty(),
            "a line cannot hold that variant's rules; use --format fpuzzles or json"
        );
        let (daily, seed) = (self.daily.map(Day), self.daily.is_none().then_some(show.seed));
        let request =
            Request { daily, seed, ..self.setter.request(layout, &self.kind.variant, hardness)? };
        let count = self.count.try_into().unwrap_or(usize::MAX);

        self.batch.pool()?.install(|| {
            let boards = match request.boards(count, self.timeout, &Deadline::NEVER) {
                Ok(boards) => boards,
                Err(reason) => {
                    output::note(format_args!("cannot generate: {reason}"));
                    return Ok(Exit::No);
                }
            };
            if let Some((asked, given)) = hardness.difficulty.zip(boards.substitute()) {
                let shape = layout.shape();
                output::note(match self.kind.variant.genres[..] {
                    [genre] => format!("no {asked} {shape} {genre} is known: these are {given}"),
                    _ => format!("no {shape} puzzle is {asked}: the hardest are {given}"),
                });
            }
            if show.format == Output::Usual(Format::Grid) && !self.kind.variant.genres.is_empty() {
                output::note(
                    "text cannot show all of a variant; pipe this into csp sudoku print --out puzzle.pdf",
                );
            }
            if boards.may_repeat_other_runs() {
                output::note(
                    "there are few puzzles of this size, so another seed may repeat some in disguise",
                );
            }
            // The other formats hold the seed.
            if self.seed.is_none() && self.daily.is_none() && matches!(show.format, Output::Usual(Format::Line) | Output::FPuzzles) {
                output::note(format_args!("seed {}", show.seed));
            }
            Ok(Progress::during(Some(self.count), |progress| self.stream(boards, &show, progress)))
        })
    }

    /// The layout and hardness, unless the input ends before the questions are answered.
    fn kind(&self) -> anyhow::Result<Option<(&'static Layout, Hardness)>> {
        let (mut shape, mut hardness) = (self.kind.shape.shape(), self.kind.hardness());
        if self.interactive && shape.is_none() {
            let Some(answer) = interactive::shape()? else { return Ok(None) };
            shape = Some(answer);
        }
        if self.interactive && !hardness.is_given() {
            let Some(answer) = interactive::hardness(self.kind.layout(shape))? else {
                return Ok(None);
            };
            hardness = answer;
        }
        Ok(Some((self.kind.layout(shape), hardness)))
    }

    fn show(&self) -> Show {
        let of_date = |date: Date| date.strftime("%Y%m%d").to_string().parse().ok();
        let usual = match output::format(self.interactive.then_some(Format::Grid), &[]) {
            Format::Line if !self.kind.variant.genres.is_empty() => Output::FPuzzles,
            format => Output::Usual(format),
        };
        Show {
            format: self.format.unwrap_or(usual),
            line_end: if self.format.is_some() { LineEnd::Bare } else { LineEnd::Rules },
            solution: (self.solution || self.interactive).then(|| output::page().emphasis()),
            seed: self.seed.or(self.daily.and_then(of_date)).unwrap_or_else(Random::fresh_seed),
            date: self.daily,
            minutes: self.kind.hardness().minutes.is_some(),
            numbered: self.count > 1,
        }
    }

    /// Writes each board as soon as it is found, in one piece, so an interrupt loses nothing.
    fn stream(&self, boards: Boards, show: &Show, progress: &Progress) -> Exit {
        let (start, shares_screen) = (Instant::now(), io::stdout().is_terminal());
        let (mut text, mut tally, mut exit) = (Vec::new(), [0; Difficulty::ALL.len()], Exit::Done);
        let mut expects_templates = self.setter.has_bank();
        for (index, board) in boards.enumerate() {
            let board = match board {
                Ok(board) => board,
                Err(reason) => {
                    let asked = output::counted(self.count, "puzzle");
                    progress.note(format_args!("found {index} of {asked}: {reason}"));
                    if reason == Stopped::Fruitless {
                        progress
                            .note("with --timeout, the search goes on for as long as that allows");
                    }
                    exit = Exit::Limit;
                    break;
                }
            };
            if expects_templates && board.source() == Source::Fresh {
                expects_templates = false;
                let number = index + 1;
                progress.note(format_args!(
                    "no unused template (stored puzzle) fits, so puzzles are fresh from number \
                     {number} on"
                ));
            }
            text.clear();
            show.append(&board, index, &mut text);
            match shares_screen {
                true => progress.aside(|| output::results(&text)),
                false => output::results(&text),
            }
            progress.advance();
            if self.stats {
                tally[board.difficulty() as usize] += 1;
            }
            if self.interactive {
                progress.note(time_to_solve(board.puzzle()));
            }
        }
        if self.stats {
            progress.note(summary(tally, start.elapsed()));
        }
        exit
    }
}

fn time_to_solve(puzzle: &Grid) -> String {
    let start = Instant::now();
    let answer = Solver::new().solution_limit(1).time_limit(SOLVING_TIME).solve(puzzle);
    let time = output::time(start.elapsed());
    match answer.status() {
        Status::Unknown => format!("The solver had not finished after {time}."),
        _ => format!("Solved in {time}."),
    }
}

/// Says how many puzzles there were of each difficulty, and how long they took.
fn summary(tally: [u64; Difficulty::ALL.len()], elapsed: Duration) -> String {
    let parts = tally.iter().zip(Difficulty::ALL).map(|(count, name)| format!("{count} {name}"));
    let (puzzles, time) = (output::counted(tally.iter().sum(), "puzzle"), output::time(elapsed));
    format!("{puzzles} in {time}: {}", Vec::from_iter(parts).join(", "))
}
