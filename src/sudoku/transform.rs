//! `csp sudoku transform`.

use clap::{Args, ValueEnum};
use csp_puzzles::Random;
use csp_strategies::json::Rules;
use csp_templates::{Move, Symmetry, Transform};
use serde::Serialize;

use super::grids::{self, LineEnd};
use super::rewrite::{Case, Rewrite, RewriteArgs};
use super::why;
use crate::batch::Report;
use crate::output::{self, Exit, Format};
use crate::{engine, solving};

#[derive(Args)]
#[command(after_help = "\
Moves, with everything counted from 1:
  transpose, anti-transpose       Reflect in the diagonal from the top left, or the top right
  rotate, half-turn, rotate-back  Turn clockwise by one, two or three quarters
  mirror, flip                    Exchange left and right, or top and bottom
  rows:A-B, columns:A-B           Exchange two rows, or two columns
  bands:A-B, stacks:A-B           Exchange two rows of boxes, or two columns of boxes
  digits:A-B                      Exchange two digits

Examples:
  csp sudoku transform puzzles.txt                       Disguise each puzzle at random
  csp sudoku transform puzzles.txt --count 10 --seed 1   Make ten copies of each
  csp sudoku transform puzzles.txt --apply mirror,rows:1-2,digits:1-4

Exit status: 0 done, 2 bad input or usage, or moves that the grid does not allow")]
pub struct TransformArgs {
    /// Make these moves in order, with commas between them [default: a random transform]
    #[arg(long, value_name = "MOVES", value_delimiter = ',', value_parser = named_move)]
    #[arg(conflicts_with_all = ["seed", "count", "symmetry"])]
    apply: Vec<Move>,

    /// How many random copies of each puzzle to make
    #[arg(long, value_name = "N", default_value = "1", value_parser = engine::positive)]
    count: u64,

    /// The same seed gives the same transforms [default: a random one, which is shown]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Keep this symmetry of the pattern of clues
    #[arg(long, default_value = "none", ignore_case = true)]
    symmetry: SymmetryName,

    /// How to show the results [default: grid on a terminal, lines in a pipe or for a long file]
    #[arg(long)]
    format: Option<Format>,

    #[command(flatten)]
    rewrite: RewriteArgs,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum SymmetryName {
    /// Any pattern
    None,
    /// The same after a half turn
    Rotational,
    /// The same after a quarter turn
    QuarterTurn,
    /// The left half mirrors the right
    Mirror,
    /// The top half mirrors the bottom
    Flip,
    /// Mirrored in the diagonal from the top left
    Diagonal,
    /// Mirrored in the diagonal from the top right
    AntiDiagonal,
    /// The same after every turn and reflection
    Dihedral,
}

impl From<SymmetryName> for Symmetry {
    fn from(name: SymmetryName) -> Self {
        match name {
            SymmetryName::None => Self::None,
            SymmetryName::Rotational => Self::Rotational,
            SymmetryName::QuarterTurn => Self::QuarterTurn,
            SymmetryName::Mirror => Self::Mirror,
            SymmetryName::Flip => Self::Flip,
            SymmetryName::Diagonal => Self::Diagonal,
            SymmetryName::AntiDiagonal => Self::AntiDiagonal,
            SymmetryName::Dihedral => Self::Dihedral,
        }
    }
}

#[derive(Serialize)]
struct Json {
    puzzle: String,
    #[serde(flatten)]
    rules: Rules,
    transformed: String,
    /// The transformed game, if the input shows one.
    #[serde(skip_serializing_if = "Option::is_none")]
    position: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
}

impl TransformArgs {
    pub fn run(mut self) -> anyhow::Result<Exit> {
        let inputs = self.rewrite.input.inputs("transform")?;
        if self.apply.is_empty() && self.seed.is_none() {
            let seed = *self.seed.insert(Random::fresh_seed());
            output::note(format_args!("seed {seed}"));
        }
        let format = self.format.unwrap_or_else(|| solving::default_format(&inputs));
        self.rewrite.run(&self, &inputs, self.count, format)
    }

    fn transform(&self, case: &Case<'_>) -> Result<Transform, String> {
        let (grid, symmetry) = (&case.puzzle.grid, Symmetry::from(self.symmetry));
        match self.seed {
            None => Transform::of(grid.layout(), &self.apply).map_err(|error| error.to_string()),
            Some(seed) if symmetry == Symmetry::None || symmetry.holds(grid) => {
                let mut random = Random::new(seed, case.index);
                Ok(Transform::random_keeping(grid.layout(), symmetry, &mut random))
            }
            Some(_) => Err("the clues do not have the symmetry that --symmetry names".into()),
        }
    }
}

impl Rewrite for TransformArgs {
    fn write(&self, case: &Case<'_>, format: Format, report: &mut Report) -> Result<(), String> {
        let (puzzle, alphabet) = (case.puzzle, case.puzzle.alphabet);
        let transform = self.transform(case)?;
        let grid = transform.apply(&puzzle.grid);
        let game = puzzle.progress().filter(|game| !game.is_bare());
        if game.is_some_and(|game| game.is_draft()) {
            return Err("the clues of this game are still being typed".into());
        }
        let game = game.map(|game| {
            let line = grids::library_line(&transform.apply_to_game(game), alphabet);
            line.ok_or("HoDoKu's one-line format cannot hold a game of this size")
        });
        match (format, game.transpose()?) {
            (Format::Json, position) => report.json(&Json {
                puzzle: puzzle.grid.line(alphabet).to_string(),
                rules: Rules::of(&grid),
                transformed: grid.line(alphabet).to_string(),
                position,
                seed: self.seed,
            }),
            (_, Some(line)) => report.out.extend(line.bytes().chain([b'\n'])),
            (Format::Grid, None) => grids::draw(&grid, grid.boxed(alphabet), &mut report.out),
            (Format::Line, None) => {
                grid.line(alphabet).append_to(&mut report.out);
                LineEnd::of(self.format).write(&grid, &mut report.out);
            }
        }
        if puzzle.alphabet_assumed && case.is_first {
            report.note(case.line, why::ALPHABET_ASSUMED);
        }
        Ok(())
    }
}

fn named_move(text: &str) -> Result<Move, String> {
    let text = text.trim().to_ascii_lowercase();
    let (name, numbers) = text.split_once(':').unwrap_or((&text, ""));
    let swap = |make: fn(usize, usize) -> Move| {
        let number = |text: &str| text.parse().ok().filter(|&number: &usize| number > 0);
        let pair = numbers.split_once('-').and_then(|(a, b)| number(a).zip(number(b)));
        let (a, b) = pair.ok_or(format!("expected two numbers from 1, as in {name}:1-2"))?;
        Ok(make(a, b))
    };
    let plain = |step| match text.contains(':') {
        true => Err(format!("{name} takes no numbers")),
        false => Ok(step),
    };
    match name {
        "transpose" => plain(Move::Transpose),
        "anti-transpose" => plain(Move::AntiTranspose),
        "rotate" => plain(Move::Rotate),
        "half-turn" => plain(Move::HalfTurn),
        "rotate-back" => plain(Move::RotateBack),
        "mirror" => plain(Move::Mirror),
        "flip" => plain(Move::Flip),
        "rows" => swap(|a, b| Move::SwapRows(a - 1, b - 1)),
        "columns" => swap(|a, b| Move::SwapColumns(a - 1, b - 1)),
        "bands" => swap(|a, b| Move::SwapBands(a - 1, b - 1)),
        "stacks" => swap(|a, b| Move::SwapStacks(a - 1, b - 1)),
        "digits" => swap(Move::SwapDigits),
        _ => Err("expected a move such as rotate or rows:1-2; --help lists them".into()),
    }
}
