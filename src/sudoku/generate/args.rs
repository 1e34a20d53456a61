//! The arguments that say what kind of puzzle to make.

use std::path::PathBuf;

use anyhow::anyhow;
use clap::{Args, ValueEnum};
use csp_puzzles::sudoku::{Layout, ReadOptions};
use csp_strategies::{Difficulty, Ladder};
use csp_templates::{Bank, BankError, Request, SeRange, Source};
use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;

use crate::input::Input;
use crate::sudoku::transform::SymmetryName;

/// How hard the puzzles are to be, on either scale or both.
#[derive(Clone, Copy)]
pub struct Hardness {
    pub difficulty: Option<Difficulty>,
    pub se: Option<SeRange>,
}

impl Hardness {
    pub fn is_given(&self) -> bool {
        self.difficulty.is_some() || self.se.is_some()
    }
}

#[derive(Args)]
#[command(next_help_heading = "Options for setters")]
pub struct SetterArgs {
    /// The symmetry of the pattern of clues
    #[arg(long, default_value = "none", ignore_case = true)]
    symmetry: SymmetryName,

    /// No clue can be removed without a second solution appearing
    #[arg(long)]
    minimal: bool,

    /// Exactly this many clues
    #[arg(long, value_name = "N")]
    clues: Option<usize>,

    /// The solution must need this strategy, or one of a list or group; `csp sudoku strategies`
    /// names them
    #[arg(long, value_name = "LIST")]
    needs: Option<Ladder>,

    /// Where the puzzles come from [default: auto]
    #[arg(long, conflicts_with = "daily")]
    source: Option<SourceName>,

    /// Take templates from this file of puzzles, or one that `csp sudoku bank` made
    /// [default: the built-in templates]
    #[arg(long, value_name = "FILE", conflicts_with = "daily")]
    bank: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum DifficultyName {
    /// Naked singles (cells with one candidate left) are enough
    Easy,
    /// It also needs hidden singles, intersections or subsets
    Medium,
    /// It needs more than singles, intersections and subsets
    Hard,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum SourceName {
    /// A template for one puzzle, and fresh puzzles for several; a --bank file is used up first
    Auto,
    /// Stored puzzles (templates), each in a random disguise; two runs may share some
    Template,
    /// Random solutions with clues removed
    Fresh,
}

impl From<DifficultyName> for Difficulty {
    fn from(name: DifficultyName) -> Self {
        match name {
            DifficultyName::Easy => Self::Easy,
            DifficultyName::Medium => Self::Medium,
            DifficultyName::Hard => Self::Hard,
        }
    }
}

impl SetterArgs {
    /// `request`, for `layout` and with these options.
    pub fn apply(&self, request: Request, layout: &'static Layout) -> anyhow::Result<Request> {
        let mut request = request.layout(layout).symmetry(self.symmetry.into());
        if self.minimal {
            request = request.minimal();
        }
        if let Some(clues) = self.clues {
            request = request.clues(clues);
        }
        if let Some(needs) = &self.needs {
            request = request.needs(needs.strategies().iter().cloned());
        }
        if let Some(source) = self.source {
            request = request.source(match source {
                SourceName::Auto => Source::Auto,
                SourceName::Template => Source::Template,
                SourceName::Fresh => Source::Fresh,
            });
        }
        if let Some(path) = &self.bank {
            let is_used = self.source != Some(SourceName::Fresh);
            anyhow::ensure!(is_used, "--source fresh takes nothing from a --bank file");
            let input = if path == "-" { Input::Stdin } else { Input::File(path.clone()) };
            request = request.bank(read_bank(&input, layout)?);
        }
        Ok(request)
    }

    /// Whether `--bank` was given.
    pub fn has_bank(&self) -> bool {
        self.bank.is_some()
    }
}

fn read_bank(input: &Input, layout: &Layout) -> anyhow::Result<Bank> {
    let options = ReadOptions::new().shape(layout.shape()).variant(layout.variant());
    let source = input.open().map_err(BankError::from);
    source.and_then(|source| Bank::read(source, options)).map_err(|error| match error {
        BankError::Entry { line, cause, .. } => anyhow!("{}:{line}: {cause}", input.name()),
        _ => anyhow!("{}: {error}", input.name()),
    })
}

/// Parses a level, as the ratings that it stands for.
pub fn level(text: &str) -> Result<SeRange, &'static str> {
    text.parse().ok().and_then(SeRange::level).ok_or("expected a level from 1 to 9")
}

/// Parses `today`, which is in UTC, or a day of the calendar as YYYY-MM-DD.
pub fn date(text: &str) -> Result<Date, String> {
    if text == "today" {
        return Ok(TimeZone::UTC.to_datetime(Timestamp::now()).date());
    }
    // The library would also take a time and a zone, and drop them.
    let pattern = text.chars().map(|c| if c.is_ascii_digit() { '0' } else { c });
    if !pattern.eq("0000-00-00".chars()) {
        return Err("expected a date as YYYY-MM-DD, such as 2026-03-01".into());
    }
    text.parse().map_err(|_| "the calendar has no such day".into())
}
