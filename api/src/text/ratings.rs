//! The ratings of a batch as lines, or as a table a row at a time.

use csp_strategies::{SeRating, Strategy};

use super::page::{self, BOLD, Page};
use crate::rate::{Ratings, Scale};

/// One value of a line or of a table's row.
#[derive(Clone, Copy)]
enum Column {
    Minutes,
    Difficulty,
    Backtracks,
    Effort,
    Score,
    Hardest,
    Se,
    Level,
    SeHardest,
}

impl Ratings {
    /// The value in `column`, or `-` if there is none. `call` gives a strategy its name.
    fn text(&self, column: Column, call: fn(&Strategy) -> &str) -> String {
        let plus = |is_bound| if is_bound { "+" } else { "" };
        let (score, se) = (self.score.as_ref(), self.se.as_ref());
        let named = |strategy: &Option<Strategy>| strategy.as_ref().map(call).map(String::from);
        let text = match column {
            Column::Minutes => self.minutes.map(|minutes| minutes.to_string()),
            Column::Difficulty => self.difficulty.map(|difficulty| difficulty.name().into()),
            Column::Backtracks => {
                self.backtracks.map(|count| format!("{}{}", count.get(), plus(count.is_capped())))
            }
            Column::Effort => self.effort.map(|effort| format!("{effort:.2}")),
            Column::Score => score.map(|score| score.total.to_string()),
            Column::Hardest => score.and_then(|score| named(&score.hardest)),
            Column::Se => se.map(|rating| format!("{}{}", rating.se, plus(rating.is_lower_bound))),
            Column::Level => se.and_then(SeRating::level).map(|level| level.to_string()),
            Column::SeHardest => se.and_then(|rating| named(&rating.hardest)),
        };
        text.unwrap_or_else(|| "-".into())
    }

    /// The values of `scale`, or of every scale but minutes, with spaces between them.
    pub fn line(&self, scale: Option<Scale>) -> String {
        use Column::{Backtracks, Difficulty, Effort, Hardest, Level, Score, Se, SeHardest};
        let columns: &[Column] = match scale {
            None => &[Difficulty, Backtracks, Effort, Score, Hardest, Se, Level],
            Some(Scale::Minutes) => &[Column::Minutes],
            Some(Scale::Effort) => &[Effort],
            Some(Scale::Score) => &[Score],
            Some(Scale::Se) => &[Se, Level, SeHardest],
        };
        let values = columns.iter().map(|&column| self.text(column, Strategy::name));
        values.collect::<Vec<_>>().join(" ")
    }
}

/// A table with a row for each puzzle.
pub struct Table {
    page: Page,
    columns: &'static [Column],
}

/// The heading of `column`, which is as wide as its values.
fn heading(column: Column) -> &'static str {
    match column {
        Column::Minutes => "Minutes",
        Column::Difficulty => "Difficulty",
        Column::Backtracks => "Backtracks",
        Column::Effort => "Effort",
        Column::Score => " Score",
        Column::Hardest => "Hardest by score",
        Column::Se => "  SE ",
        Column::Level => "Level",
        Column::SeHardest => "Hardest technique",
    }
}

impl Table {
    /// A table of `scale`, or of every scale.
    pub fn new(page: Page, scale: Option<Scale>) -> Self {
        use Column::{Backtracks, Difficulty, Effort, Hardest, Level, Score, Se, SeHardest};
        let columns: &[Column] = match scale {
            None => &[Column::Minutes, Se, Level, Difficulty, Backtracks, Effort, Score, Hardest],
            Some(Scale::Minutes) => &[Column::Minutes],
            Some(Scale::Effort) => &[Effort],
            Some(Scale::Score) => &[Score, Hardest],
            Some(Scale::Se) => &[Se, Level, SeHardest],
        };
        Self { page, columns }
    }

    /// Adds the row of the puzzle at `index`.
    pub fn ratings(&self, out: &mut Vec<u8>, index: u64, ratings: &Ratings) {
        let cells = self.columns.iter().map(|&column| {
            let (value, width) = (ratings.text(column, Strategy::title), heading(column).len());
            match column {
                Column::Difficulty | Column::Hardest | Column::SeHardest => {
                    format!("{value:width$}")
                }
                // The points line up, with or without a plus sign.
                Column::Se if !value.ends_with('+') => format!("{:>width$}", value + " "),
                _ => format!("{value:>width$}"),
            }
        });
        self.row(out, index, &cells.collect::<Vec<_>>().join("  "));
    }

    /// Adds a row, and the headings before the first.
    pub fn row(&self, out: &mut Vec<u8>, index: u64, cells: &str) {
        if index == 0 {
            let headings: Vec<_> = self.columns.iter().copied().map(heading).collect();
            page::line(out, self.page.paint(BOLD, format!("Puzzle  {}", headings.join("  "))));
        }
        page::line(out, format_args!("{:>6}  {}", index + 1, cells.trim_end()));
    }
}
