//! The arguments that say what kind of puzzle to make.

use std::path::PathBuf;

use anyhow::anyhow;
use clap::Args;
use csp_api::generate::{Day, Request};
use csp_api::variants::Variants;
use csp_puzzles::sudoku::{Layout, ReadOptions, Shape};
use csp_strategies::{Difficulty, Ladder};
use csp_templates::{Bank, BankError, MinutesRange, SeRange, Source, Symmetry};
use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;

use crate::input::Input;
use crate::names::named;
use crate::sudoku::args::ShapeArgs;

/// How hard the puzzles are to be, on any of the scales.
#[derive(Clone, Copy)]
pub struct Hardness {
    pub difficulty: Option<Difficulty>,
    pub se: Option<SeRange>,
    pub minutes: Option<MinutesRange>,
}

impl Hardness {
    pub fn is_given(&self) -> bool {
        self.difficulty.is_some() || self.se.is_some() || self.minutes.is_some()
    }
}

// The grid, and how hard it is to be.
#[derive(Args)]
pub struct KindArgs {
    #[command(flatten)]
    pub shape: ShapeArgs,

    /// The rules: classic, diagonal, killer, jigsaw, windoku, anti-knight, thermo, arrow or kropki,
    /// or two such as killer+jigsaw
    #[arg(long, default_value = "classic")]
    pub variant: Variants,

    /// The reasoning that each puzzle needs [default: any]
    #[arg(long, ignore_case = true, value_parser = named::<Difficulty>())]
    difficulty: Option<Difficulty>,

    /// The whole part of the Sudoku Explainer rating, from 1 to 9; 9 takes in all above
    #[arg(long, value_name = "N", value_parser = level)]
    level: Option<SeRange>,

    /// The Sudoku Explainer rating: 7.2, a range as 7.0-7.4, or an open one as 8.5- or -3.0
    #[arg(long, value_name = "RANGE", allow_hyphen_values = true, conflicts_with = "level")]
    se: Option<SeRange>,

    /// The time that a practised player takes: 6, a range as 5-8, or an open one as 20- or -3.5
    #[arg(long, value_name = "RANGE", allow_hyphen_values = true)]
    minutes: Option<MinutesRange>,
}

impl KindArgs {
    /// The grid before any genre is added. Without a size, it has `shape`, or else is 9x9.
    pub fn layout(&self, shape: Option<Shape>) -> &'static Layout {
        Layout::of(self.shape.shape().or(shape).unwrap_or(Shape::NINE), self.variant.base)
    }

    pub fn hardness(&self) -> Hardness {
        Hardness { difficulty: self.difficulty, se: self.level.or(self.se), minutes: self.minutes }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Options for setters")]
pub struct SetterArgs {
    /// The symmetry of the pattern of clues
    #[arg(long, default_value = "none", ignore_case = true, value_parser = named::<Symmetry>())]
    symmetry: Symmetry,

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
    #[arg(long, value_parser = named::<Source>())]
    source: Option<Source>,

    /// Take templates from this file of puzzles, or one that `csp sudoku bank` made
    /// [default: the built-in templates]
    #[arg(long, value_name = "FILE")]
    bank: Option<PathBuf>,
}

impl SetterArgs {
    /// A request for `layout`, `variants` and `hardness`, with these options.
    pub fn request(
        &self,
        layout: &Layout,
        variants: &Variants,
        hardness: Hardness,
    ) -> anyhow::Result<Request> {
        let Hardness { difficulty, se, minutes } = hardness;
        let Self { symmetry, minimal, clues, source, .. } = *self;
        let (shape, variant, needs) =
            (Some(layout.shape()), Some(variants.clone()), self.needs.clone());
        let mut request = Request {
            shape,
            variant,
            difficulty,
            se,
            minutes,
            symmetry,
            minimal,
            clues,
            needs,
            source,
            ..Request::default()
        };
        if let Some(path) = &self.bank {
            let is_used = self.source != Some(Source::Fresh);
            anyhow::ensure!(is_used, "--source fresh takes nothing from a --bank file");
            let input = if path == "-" { Input::Stdin } else { Input::File(path.clone()) };
            request.bank = Some(read_bank(&input, layout)?);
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
pub fn date(text: &str) -> Result<Date, csp_api::Error> {
    if text == "today" {
        return Ok(TimeZone::UTC.to_datetime(Timestamp::now()).date());
    }
    text.parse().map(|Day(date)| date)
}
