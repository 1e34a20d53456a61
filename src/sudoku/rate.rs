//! `csp sudoku rate`.

use std::io;
use std::sync::atomic::{AtomicU64, Ordering};

use clap::Args;
use csp_api::Error;
use csp_api::batch::Report;
use csp_api::play::SecondGrid;
use csp_api::rate::{Ratings, Request, Scale, rate};
use csp_api::text::histogram::Histogram;
use csp_api::text::ratings::Table;
use csp_api::text::{self, Format};
use csp_strategies::Se;
use serde::Serialize;

use super::each::{Case, Command, Refusal};
use super::play::PlayArgs;
use super::study::StudyArgs;
use crate::names::named;
use crate::output::{self, Exit};

#[derive(Args)]
#[command(after_help = "\
Minutes are what a practised player is predicted to take. Beyond ordinary 9x9 puzzles they are
extrapolated.
SE is the Sudoku Explainer rating, and the level is its whole part, up to 9. A + marks a lower bound.
The exact SE of the hardest puzzles takes minutes, so without --scale se or --timeout it stops at
9.5, or sooner on grids larger than 9x9.
Difficulty is easy if naked singles finish the puzzle, medium if the basics do, and otherwise hard.
Backtracks are those of a textbook search, which is stopped at 10000 and then shown as 10000+.

Examples:
  csp sudoku rate puzzles.txt                          Rate each puzzle on every scale
  csp sudoku rate --scale se --timeout 10 puzzles.txt  The exact SE, or the bound after 10 seconds
  csp sudoku rate --stats puzzles.txt                  Also count the puzzles at each level
  csp sudoku rate --scale minutes puzzles.txt          Only the time to solve each
  csp sudoku rate --scale score puzzles.txt            Only the score, which is quicker

Exit status: 0 done, 1 no single solution or a mistake, 2 bad input or usage, 3 a limit was reached")]
pub struct RateArgs {
    /// Compute this rating alone [default: all of them]
    #[arg(long, value_parser = named::<Scale>())]
    scale: Option<Scale>,

    /// Settle for a lower bound once the SE rating is known to reach this; 9 settles every level
    #[arg(long, value_name = "SE")]
    up_to: Option<Se>,

    /// At the end, draw how many puzzles are at each level, on standard error
    #[arg(long)]
    stats: bool,

    #[command(flatten)]
    study: StudyArgs,

    #[command(flatten)]
    play: PlayArgs,
}

impl RateArgs {
    pub fn run(mut self) -> anyhow::Result<Exit> {
        for (option, is_given) in [("--stats", self.stats), ("--up-to", self.up_to.is_some())] {
            anyhow::ensure!(
                !is_given || matches!(self.scale, None | Some(Scale::Se)),
                "{option} needs the SE rating, so use --scale se or leave --scale out"
            );
        }
        // A setter compares a puzzle with one that has more clues.
        self.play.second = SecondGrid::Puzzle;
        let inputs = self.play.inputs(&mut self.study.input, |it| it.inputs("rate"))?;
        let inputs = self.play.join(inputs, &mut self.study.input)?;
        let rate = Rate {
            args: &self,
            table: Table::new(output::page(), self.scale),
            histogram: self.stats.then(Histogram::default),
            cut_short: AtomicU64::new(0),
        };
        let exit = self.study.run(&rate, &inputs);
        if let Some(histogram) = rate.histogram {
            let window = terminal_size::terminal_size_of(io::stderr());
            output::notes(&histogram.draw(window.map_or(usize::MAX, |(width, _)| width.0.into())));
        }
        let cut_short = rate.cut_short.into_inner();
        if cut_short > 0 && self.up_to.is_none() {
            output::note(format_args!(
                "SE is a lower bound (+) for {}; --scale se gives the exact figure, which can take \
                 minutes",
                output::counted(cut_short, "puzzle")
            ));
        }
        Ok(exit)
    }
}

struct Rate<'a> {
    args: &'a RateArgs,
    table: Table,
    histogram: Option<Histogram>,
    /// How many puzzles stopped at the ceiling.
    cut_short: AtomicU64,
}

#[derive(Serialize)]
struct Rated<'a> {
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a str>,
    #[serde(flatten)]
    ratings: &'a Ratings,
}

impl Command for Rate<'_> {
    fn answer(&self, case: &Case<'_>, report: &mut Report) -> Result<&'static str, Error> {
        let RateArgs { scale, up_to, .. } = *self.args;
        let exact = self.args.study.timeout.is_some();
        let ratings = rate(Request { game: case.play(), scale, up_to, exact }, &case.deadline)?;
        let bound = ratings.se.as_ref().filter(|rating| rating.is_lower_bound);
        let error = bound.zip(ratings.shortfall.as_ref()).map(|(bound, cause)| {
            format!("{}; the SE rating is {} or more", case.advised(cause), bound.se)
        });
        if bound.is_some() && error.is_none() {
            self.cut_short.fetch_add(1, Ordering::Relaxed);
        }
        let status = if error.is_some() { "unknown" } else { "rated" };
        match case.format {
            Format::Json => {
                let rated = Rated { status, error: error.as_deref(), ratings: &ratings };
                report.answer(&case.puzzle.grid, case.puzzle.alphabet, rated);
            }
            Format::Line => text::line(&mut report.out, ratings.line(scale)),
            Format::Grid => self.table.ratings(&mut report.out, case.index, &ratings),
        }
        if let (Some(histogram), Some(rating)) = (&self.histogram, &ratings.se) {
            histogram.add(rating);
        }
        let Some(error) = error else {
            return Ok(ratings.difficulty.map_or(status, |difficulty| difficulty.name()));
        };
        report.fail(Exit::Limit, case.line, error);
        Ok(status)
    }

    fn refuse(&self, refusal: &Refusal<'_>, report: &mut Report) {
        if let Some(histogram) = &self.histogram {
            histogram.add_refusal(refusal.status);
        }
        match refusal.format {
            Format::Grid => self.table.row(&mut report.out, refusal.index, refusal.status),
            Format::Line | Format::Json => refusal.write((), report),
        }
    }
}
