//! `csp sudoku rate`.

mod histogram;
mod ratings;
mod table;

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use clap::{Args, ValueEnum};
use csp_puzzles::sudoku::{Position, Shape};
use csp_strategies::json::Rules;
use csp_strategies::{Error, Rater, Rating, Se, SeRating};
use serde::Serialize;

use self::histogram::Histogram;
use self::ratings::Ratings;
use self::table::Table;
use super::page::{self, Page};
use super::play::{PlayArgs, SecondGrid};
use super::study::{Case, Outcome, Refusal, Study, StudyArgs};
use crate::batch::Report;
use crate::output::{self, Exit, Format};

#[derive(Args)]
#[command(after_help = "\
SE is the Sudoku Explainer rating, and the level is its whole part, up to 9. A + marks a lower bound.
The exact SE of the hardest puzzles takes minutes, so without --scale se or --timeout it stops at
9.5, or sooner on grids larger than 9x9.
Difficulty is easy if naked singles finish the puzzle, medium if the basics do, and otherwise hard.
Backtracks are those of a textbook search, which is stopped at 10000 and then shown as 10000+.

Examples:
  csp sudoku rate puzzles.txt                          Rate each puzzle on every scale
  csp sudoku rate --scale se --timeout 10 puzzles.txt  The exact SE, or the bound after 10 seconds
  csp sudoku rate --stats puzzles.txt                  Also count the puzzles at each level
  csp sudoku rate --scale score puzzles.txt            Only the score, which is quicker

Exit status: 0 done, 1 no single solution or a mistake, 2 bad input or usage, 3 a limit was reached")]
pub struct RateArgs {
    /// Compute this rating alone [default: all of them]
    #[arg(long)]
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

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Scale {
    /// The mean effort for each candidate removed, as RateMySudoku defines it
    Effort,
    /// The sum of the steps' scores, as in HoDoKu
    Score,
    /// The Sudoku Explainer rating, its level, and the technique behind it
    Se,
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
            table: Table::new(Page::new(), self.scale),
            histogram: self.stats.then(Histogram::default),
            cut_short: AtomicU64::new(0),
        };
        let exit = self.study.run(&rate, &inputs)?;
        if let Some(histogram) = rate.histogram {
            output::notes(&histogram.draw());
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

    /// The SE rating at which to stop, if any.
    fn ceiling(&self, shape: Shape) -> Option<Se> {
        let is_plain = self.scale.is_none() && self.study.timeout.is_none();
        self.up_to.or(is_plain.then(|| Se::quick_ceiling(shape)))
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
struct Json<'a> {
    puzzle: String,
    #[serde(flatten)]
    rules: Rules,
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a str>,
    #[serde(flatten)]
    ratings: &'a Ratings,
}

impl Study for Rate<'_> {
    fn answer(&self, case: &Case, format: Format, report: &mut Report) -> Outcome {
        let (start, ceiling) = (Instant::now(), self.args.ceiling(case.position.grid().shape()));
        let ratings = self.rate(&case.position, ceiling)?;
        let error = match ratings.se.as_ref().filter(|rating| rating.is_lower_bound) {
            None => None,
            Some(bound) if ceiling.is_some_and(|ceiling| bound.se >= ceiling) => {
                self.cut_short.fetch_add(1, Ordering::Relaxed);
                None
            }
            Some(SeRating { se, .. }) => {
                let cause = match self.args.study.timeout {
                    Some(time) if start.elapsed() >= time => case.refusal(Error::OutOfTime).error,
                    _ => "none of Sudoku Explainer's techniques applies".into(),
                };
                Some(format!("{cause}; the SE rating is {se} or more"))
            }
        };
        let status = if error.is_some() { "unknown" } else { "rated" };
        match format {
            Format::Json => {
                let error = error.as_deref();
                report.json(&Json {
                    puzzle: case.puzzle(),
                    rules: Rules::of(case.position.givens()),
                    status,
                    error,
                    ratings: &ratings,
                });
            }
            Format::Line => page::line(&mut report.out, ratings.line(self.args.scale)),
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

    fn refuse(&self, refusal: &Refusal, format: Format, report: &mut Report) {
        if let Some(histogram) = &self.histogram {
            histogram.add_refusal(refusal.status);
        }
        match format {
            Format::Grid => self.table.refusal(&mut report.out, refusal),
            Format::Line | Format::Json => refusal.write(Ratings::default(), format, report),
        }
    }
}

impl Rate<'_> {
    fn rate(&self, position: &Position, ceiling: Option<Se>) -> Result<Ratings, Error> {
        let rater = self.args.study.timeout.into_iter().fold(Rater::new(), Rater::time_limit);
        let mut ratings = Ratings::default();
        match (self.args.scale, ceiling) {
            (Some(Scale::Effort), _) => ratings.effort = Some(rater.effort(position)?),
            (Some(Scale::Score), _) => ratings.score = Some(rater.score(position)?),
            (Some(Scale::Se), None) => ratings.se = Some(rater.se(position)?),
            (Some(Scale::Se), Some(top)) => ratings.se = Some(rater.se_up_to(position, top)?),
            (None, _) => {
                let Rating { difficulty, backtracks, effort, score, se, .. } = match ceiling {
                    Some(top) => rater.rate_up_to(position, top)?,
                    None => rater.rate(position)?,
                };
                (ratings.difficulty, ratings.backtracks) = (Some(difficulty), Some(backtracks));
                (ratings.effort, ratings.score, ratings.se) = (Some(effort), Some(score), Some(se));
            }
        }
        Ok(ratings)
    }
}
