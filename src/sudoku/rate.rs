//! `csp sudoku rate`.

use std::fmt::{self, Display};

use clap::{Args, ValueEnum};
use csp_puzzles::sudoku::{Backtracks, Position};
use csp_strategies::{Error, Rater, Rating, Score, Strategy};
use serde::Serialize;

use super::page::{self, BOLD, Page};
use super::study::{Case, Outcome, Refusal, Study, StudyArgs};
use crate::batch::Report;
use crate::output::{Exit, Format};

#[derive(Args)]
#[command(after_help = "\
Difficulty is easy if naked singles finish the puzzle, medium if the basics do, and otherwise hard.
Backtracks are those of a textbook search, which is stopped at 10000 and then shown as 10000+.

Examples:
  csp sudoku rate puzzles.txt                Rate each puzzle on every scale
  csp sudoku rate --scale score puzzles.txt  Only the score, which is quicker

Exit status: 0 rated, 1 no solution, several, or a mistake, 2 bad input or usage, 3 out of time")]
pub struct RateArgs {
    /// Compute this rating alone [default: all of them]
    #[arg(long)]
    scale: Option<Scale>,

    #[command(flatten)]
    study: StudyArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Scale {
    /// The mean effort for each candidate removed, as RateMySudoku defines it
    Effort,
    /// The sum of the steps' scores, as in HoDoKu
    Score,
}

impl RateArgs {
    pub fn run(self) -> anyhow::Result<Exit> {
        let rater = self.study.timeout.into_iter().fold(Rater::new(), Rater::time_limit);
        let rate = Rate { rater, scale: self.scale, page: Page::new() };
        self.study.run(&rate, &self.study.input.inputs("rate")?)
    }
}

struct Rate {
    rater: Rater,
    scale: Option<Scale>,
    page: Page,
}

/// The ratings that were asked for.
#[derive(Default, Serialize)]
struct Ratings {
    #[serde(skip_serializing_if = "Option::is_none")]
    difficulty: Option<&'static str>,
    #[serde(flatten)]
    backtracks: Option<Count>,
    #[serde(skip_serializing_if = "Option::is_none")]
    effort: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<u64>,
    #[serde(skip)]
    hardest: Option<Strategy>,
}

/// A backtrack count, and whether the search was stopped at it.
#[derive(Clone, Copy, Serialize)]
struct Count {
    backtracks: u64,
    backtracks_capped: bool,
}

impl From<Backtracks> for Count {
    fn from(count: Backtracks) -> Self {
        Self { backtracks: count.get(), backtracks_capped: count.is_capped() }
    }
}

impl Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.backtracks, if self.backtracks_capped { "+" } else { "" })
    }
}

#[derive(Serialize)]
struct Json<'a> {
    puzzle: String,
    status: &'static str,
    #[serde(flatten)]
    ratings: &'a Ratings,
    #[serde(skip_serializing_if = "Option::is_none")]
    hardest: Option<&'a str>,
}

impl From<Score> for Ratings {
    fn from(Score { total, hardest, .. }: Score) -> Self {
        Self { score: Some(total), hardest, ..Self::default() }
    }
}

impl Study for Rate {
    fn answer(&self, case: &Case, format: Format, report: &mut Report) -> Outcome {
        let ratings = self.rate(&case.position)?;
        let (status, hardest) = ("rated", ratings.hardest.as_ref().map(Strategy::name));
        let values = [
            ratings.difficulty.map(String::from),
            ratings.backtracks.map(|count| count.to_string()),
            ratings.effort.map(|effort| format!("{effort:.2}")),
            ratings.score.map(|score| score.to_string()),
        ];
        let values = values.into_iter().flatten();
        match format {
            Format::Json => {
                report.json(&Json { puzzle: case.puzzle(), status, ratings: &ratings, hardest });
            }
            Format::Line => {
                let hardest = self.scale.is_none().then(|| hardest.unwrap_or("-").into());
                page::line(&mut report.out, values.chain(hardest).collect::<Vec<_>>().join(" "));
            }
            Format::Grid => {
                let hardest = ratings.hardest.as_ref().map(|strategy| strategy.title().into());
                self.write_row(&mut report.out, case.index, values.chain(hardest));
            }
        }
        Ok(ratings.difficulty.unwrap_or(status))
    }

    fn refuse(&self, refusal: &Refusal, format: Format, report: &mut Report) {
        match format {
            Format::Grid => self.write_row(&mut report.out, refusal.index, [refusal.status]),
            Format::Line | Format::Json => refusal.write(Ratings::default(), format, report),
        }
    }
}

impl Rate {
    fn rate(&self, position: &Position) -> Result<Ratings, Error> {
        Ok(match self.scale {
            Some(Scale::Score) => self.rater.score(position)?.into(),
            Some(Scale::Effort) => {
                Ratings { effort: Some(self.rater.effort(position)?), ..Ratings::default() }
            }
            None => {
                let Rating { difficulty, backtracks, effort, score, .. } =
                    self.rater.rate(position)?;
                Ratings {
                    difficulty: Some(difficulty.name()),
                    backtracks: Some(backtracks.into()),
                    effort: Some(effort),
                    ..score.into()
                }
            }
        })
    }

    /// Adds a row to the table, and the headings before the first.
    fn write_row(&self, out: &mut Vec<u8>, index: u64, row: impl IntoIterator<Item: Display>) {
        const HARDEST: &str = "Hardest technique";
        let headings: &[&str] = match self.scale {
            None => &["Difficulty", "Backtracks", "Effort", " Score", HARDEST],
            Some(Scale::Effort) => &["Effort"],
            Some(Scale::Score) => &[" Score", HARDEST],
        };
        if index == 0 {
            page::line(out, self.page.paint(BOLD, format!("Puzzle  {}", headings.join("  "))));
        }
        let mut text = format!("{:>6}", index + 1);
        for (value, &heading) in row.into_iter().zip(headings) {
            let width = heading.len();
            text += &match heading {
                "Difficulty" | HARDEST => format!("  {value:width$}"),
                _ => format!("  {value:>width$}"),
            };
        }
        page::line(out, text.trim_end());
    }
}
