//! The ratings of a batch as a table, a row at a time.

use csp_strategies::Strategy;

use super::Scale;
use super::ratings::{Column, Ratings};
use crate::sudoku::page::{self, BOLD, Page};
use crate::sudoku::study::Refusal;

pub struct Table {
    page: Page,
    columns: &'static [Column],
}

/// The heading of `column`, which is as wide as its values.
fn heading(column: Column) -> &'static str {
    match column {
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
    pub fn new(page: Page, scale: Option<Scale>) -> Self {
        use Column::{Backtracks, Difficulty, Effort, Hardest, Level, Score, Se, SeHardest};
        let columns: &[Column] = match scale {
            None => &[Se, Level, Difficulty, Backtracks, Effort, Score, Hardest],
            Some(Scale::Effort) => &[Effort],
            Some(Scale::Score) => &[Score, Hardest],
            Some(Scale::Se) => &[Se, Level, SeHardest],
        };
        Self { page, columns }
    }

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

    pub fn refusal(&self, out: &mut Vec<u8>, refusal: &Refusal) {
        self.row(out, refusal.index, refusal.status);
    }

    /// Adds a row, and the headings before the first.
    fn row(&self, out: &mut Vec<u8>, index: u64, cells: &str) {
        if index == 0 {
            let headings: Vec<_> = self.columns.iter().copied().map(heading).collect();
            page::line(out, self.page.paint(BOLD, format!("Puzzle  {}", headings.join("  "))));
        }
        page::line(out, format_args!("{:>6}  {}", index + 1, cells.trim_end()));
    }
}
