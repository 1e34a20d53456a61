//! The arguments that say which sudoku to read, and how.

use std::ffi::OsString;

use anyhow::Context;
use clap::Args;
use csp_api::read;
use csp_puzzles::sudoku::{Alphabet, Format, Layout, ReadOptions, Shape, Variant};

use crate::input::Input;
use crate::names::named;
use crate::output;

const SAMPLE: &str = include_str!("../../data/sudoku/sample.txt");

#[derive(Args)]
#[command(next_help_heading = "Input options")]
pub struct InputArgs {
    /// A puzzle, a link to one, a file of puzzles, or - for standard input [default: what is piped in]
    #[arg(value_name = "INPUT", help_heading = None)]
    inputs: Vec<OsString>,

    /// The grid, such as 9x9 or 6x6. One number is the side of a box: 3 is 9x9, 6 is 36x36 [default: inferred]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    size: Option<Shape>,

    /// Boxes R cells tall and C wide: 2x3 is a 6x6 grid [default: inferred, with R <= C]
    #[arg(long = "box", value_name = "RxC", value_parser = Shape::with_boxes, conflicts_with = "size")]
    boxes: Option<Shape>,

    /// Where each digit must appear once. Other variants come as f-puzzles JSON or links [default: what the file says, or else classic]
    #[arg(long, value_parser = named::<Variant>())]
    variant: Option<Variant>,

    /// The symbols of the digits [default: inferred]
    #[arg(long, value_parser = named::<Alphabet>())]
    alphabet: Option<Alphabet>,

    /// How the input is laid out [default: detected]
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = named::<Format>())]
    input_format: Option<Format>,
}

// The size of a grid that is not read.
#[derive(Args, Clone, Copy)]
pub struct ShapeArgs {
    /// The grid, such as 9x9 or 6x6. One number is the side of a box: 3 is 9x9, 6 is 36x36 [default: 9x9]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    size: Option<Shape>,

    /// Boxes R cells tall and C wide: 2x3 is a 6x6 grid
    #[arg(long = "box", value_name = "RxC", value_parser = Shape::with_boxes, conflicts_with = "size")]
    boxes: Option<Shape>,
}

impl ShapeArgs {
    /// The shape, if it was given.
    pub fn shape(&self) -> Option<Shape> {
        self.size.or(self.boxes)
    }
}

// The grid of a command that reads none.
#[derive(Args, Clone, Copy)]
pub struct LayoutArgs {
    #[command(flatten)]
    shape: ShapeArgs,

    /// Where each digit must appear once [default: classic]
    #[arg(long, value_parser = named::<Variant>())]
    variant: Option<Variant>,
}

impl LayoutArgs {
    /// The shape, if it was given.
    pub fn shape(&self) -> Option<Shape> {
        self.shape.shape()
    }

    /// Whether any of these options was given.
    pub fn is_given(&self) -> bool {
        self.shape().is_some() || self.variant.is_some()
    }

    /// The layout that was given. Without a size, it has `shape`, or else is 9x9.
    pub fn layout(&self, shape: Option<Shape>) -> &'static Layout {
        let variant = self.variant.unwrap_or_default();
        Layout::of(self.shape().or(shape).unwrap_or(Shape::NINE), variant)
    }
}

/// For a puzzle that the program has written out itself.
impl From<LayoutArgs> for InputArgs {
    fn from(LayoutArgs { shape: ShapeArgs { size, boxes }, variant }: LayoutArgs) -> Self {
        Self { inputs: Vec::new(), size, boxes, variant, alphabet: None, input_format: None }
    }
}

impl InputArgs {
    /// The shape, if it was given.
    fn shape(&self) -> Option<Shape> {
        self.size.or(self.boxes)
    }

    pub fn read_options(&self) -> ReadOptions {
        let options = read::Options { variant: self.variant, shape: self.shape() }.read_options();
        let options = options.format(self.input_format.unwrap_or_default());
        self.alphabet.map_or(options, |alphabet| options.alphabet(alphabet))
    }

    pub fn add_inputs(&mut self, inputs: impl Iterator<Item = String>) {
        self.inputs.extend(inputs.map(OsString::from));
    }

    /// Removes the arguments that `is_other` picks, and gives them.
    pub fn take_inputs(&mut self, is_other: fn(&str) -> bool) -> Vec<String> {
        let others = self.inputs.extract_if(.., |input| input.to_str().is_some_and(is_other));
        others.filter_map(|other| other.into_string().ok()).collect()
    }

    /// Forgets `--input-format` and `--variant`, for an input that the program has written out itself.
    pub fn detect_format(&mut self) {
        (self.input_format, self.variant) = (None, None);
    }

    /// The inputs, for a command that is usually given files.
    pub fn named(&self) -> anyhow::Result<Vec<Input>> {
        Input::resolve(&self.inputs, may_be_puzzle)
            .context("no puzzle given. Pass a file, or pipe one in")
    }

    /// The inputs of `command`, which must be given some.
    pub fn inputs(&self, command: &str) -> anyhow::Result<Vec<Input>> {
        Input::resolve(&self.inputs, may_be_puzzle)
            .with_context(|| format!("no puzzle given. {}", how_to_pass(command)))
    }

    /// The inputs of `command`, or else the built-in sample if the options allow it.
    pub fn inputs_or_sample(&self, command: &str) -> anyhow::Result<Vec<Input>> {
        let fits = self.shape().is_none_or(|shape| shape == Shape::NINE)
            && matches!(self.variant, None | Some(Variant::Classic))
            && matches!(self.alphabet, None | Some(Alphabet::FromOne(_)));
        self.inputs(command).or_else(|error| {
            anyhow::ensure!(fits, error);
            output::note(format_args!("This is a built-in sample. {}", how_to_pass(command)));
            Ok(vec![Input::Text { name: "sample".into(), text: SAMPLE.into() }])
        })
    }
}

fn how_to_pass(command: &str) -> String {
    format!(
        "Pass a file, or a puzzle with . for each empty cell:\n  \
         csp sudoku {command} puzzles.txt\n  csp sudoku {command} {}",
        SAMPLE.trim_end()
    )
}

/// Whether an argument that names no file is more like a puzzle than like a mistyped name.
pub fn may_be_puzzle(text: &str) -> bool {
    let is_cell = |c: &char| c.is_ascii_digit() || c.is_whitespace() || ".-_*Xx|+".contains(*c);
    let mostly_cells = 4 * text.chars().filter(is_cell).count() >= 3 * text.chars().count();
    let has_ending = text.rsplit_once('.').is_some_and(|(_, ending)| {
        (3..=4).contains(&ending.len()) && ending.bytes().all(|byte| byte.is_ascii_lowercase())
    });
    let is_path = text.contains(['/', '\\']) || has_ending;
    let like_cells = text.matches('.').count() > 2 || (mostly_cells && text.len() >= 16);
    let parts = ["://", "#v=", "f-puzzles.com/", "sudokupad.app/", "sudokumaker.app/"];
    let starts = ["www.", "fpuzN4", "fpuzzlesN4", "sclN4", "ctcN4", "N4Ig", "{\""];
    let is_link = parts.iter().any(|part| text.contains(part))
        || starts.iter().any(|start| text.starts_with(start));
    let is_game_id = text.starts_with(|c: char| c.is_ascii_digit()) && text.contains([':', '#']);
    if is_link || (is_game_id && !is_path) {
        return true;
    }
    // Letters may be digits in a puzzle longer than most names.
    text.contains('\n') || text.len() > 255 || (!is_path && (like_cells || text.len() >= 80))
}

/// A whole grid, such as `6x6`, or the side of a square box.
fn size(text: &str) -> Result<Shape, String> {
    const EXPECTED: &str = "expected a grid such as 9x9, or the side of a box such as 3";
    let number = |text: &str| text.parse().map_err(|_| EXPECTED);
    if let Some((rows, columns)) = text.split_once(['x', 'X', '×']) {
        let (rows, columns) = (number(rows)?, number(columns)?);
        if rows != columns {
            return Err(format!("a grid is square; for such boxes use --box {rows}x{columns}"));
        }
        return Shape::with_side(rows).map_err(|error| match rows {
            2 | 3 => format!("{error}; for such boxes use --box {rows}x{rows}"),
            _ => error.to_string(),
        });
    }
    let side = number(text)?;
    let advice = Shape::with_side(side).map(|grid| format!("for {grid} use --size {grid}"));
    match (Shape::new(side, side), advice) {
        // 4 is the usual way to ask for 16x16.
        (Ok(shape), Ok(advice)) if side > 4 => {
            output::note(format_args!("--size {side} means a {shape} grid; {advice}"));
            Ok(shape)
        }
        (Err(_), Ok(advice)) => Err(format!("one number is the side of a box; {advice}")),
        (shape, _) => shape.map_err(|error| error.to_string()),
    }
}
