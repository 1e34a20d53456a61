//! How generated puzzles are written.

use csp_puzzles::sudoku::rules::Form;
use csp_puzzles::sudoku::{Alphabet, Cell, Emphasis, Layout, Variant};
use csp_templates::Board;
use jiff::civil::Date;
use serde::Serialize;

use super::Format;
use super::grids::LineEnd;
use crate::batch::Record;

/// A format for new puzzles.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Output {
    /// One that every command has.
    Usual(Format),
    /// f-puzzles' JSON.
    FPuzzles,
}

crate::names::names! { Output:
    Output::Usual(Format::Grid), "grid", "For people to read";
    Output::Usual(Format::Line), "line", "Plain lines, for scripts, with only the cells";
    Output::Usual(Format::Json), "json", "One JSON object on each line";
    Output::FPuzzles, "fpuzzles", "f-puzzles' JSON on each line, with the rules and the solution";
}

/// How the puzzles of a run are written.
pub struct Show {
    /// The format.
    pub format: Output,
    /// What ends a line.
    pub line_end: LineEnd,
    /// How the solution sets the clues apart, if it is wanted.
    pub solution: Option<Emphasis>,
    /// The run's seed.
    pub seed: u64,
    /// Its day, if it is of daily puzzles.
    pub date: Option<Date>,
    /// Whether a time was asked for, and so is shown.
    pub minutes: bool,
    /// Whether the run makes more than one puzzle.
    pub numbered: bool,
}

#[derive(Serialize)]
struct Made {
    solution: String,
    difficulty: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    backtracks: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    backtracks_capped: Option<bool>,
    #[serde(flatten)]
    rating: Option<Rating>,
    #[serde(skip_serializing_if = "Option::is_none")]
    minutes: Option<f64>,
    clues: usize,
    seed: u64,
    source: &'static str,
    index: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    date: Option<String>,
}

#[derive(Serialize)]
struct Rating {
    se: f64,
    level: u8,
    se_capped: bool,
}

impl Show {
    /// Adds `board`, which has `index` boards before it, to `out`.
    pub fn append(&self, board: &Board, index: usize, out: &mut Vec<u8>) {
        let alphabet = Alphabet::default();
        match self.format {
            Output::FPuzzles => {
                out.extend(board.puzzle().fpuzzles(board.solution()).bytes().chain(*b"\n"));
            }
            Output::Usual(Format::Line) => {
                board.puzzle().line(alphabet).append_to(out);
                if self.solution.is_some() {
                    out.push(b',');
                    board.solution().line(alphabet).append_to(out);
                }
                self.line_end.write(board.puzzle(), out);
            }
            Output::Usual(Format::Grid) => {
                let (title, puzzle) = (self.title(board, index), board.puzzle());
                out.extend(format!("# {title}\n{}", puzzle.boxed(alphabet)).bytes());
                out.extend(clue_lines(puzzle.layout()).bytes());
                if let Some(emphasis) = self.solution {
                    let solution = board.solution().boxed(alphabet).givens(puzzle, emphasis);
                    out.extend(format!("# Solution\n{solution}").bytes());
                }
            }
            Output::Usual(Format::Json) => {
                let is_plain = board.puzzle().layout().variant() != Variant::Custom;
                let backtracks = is_plain.then(|| board.backtracks());
                let made = Made {
                    solution: board.solution().line(alphabet).to_string(),
                    difficulty: board.difficulty().name(),
                    backtracks: backtracks.map(|count| count.get()),
                    backtracks_capped: backtracks.map(|count| count.is_capped()),
                    rating: board.se().map(|rating| Rating {
                        se: rating.se.into(),
                        level: rating.se.level(),
                        se_capped: rating.is_lower_bound,
                    }),
                    minutes: self.minutes.then(|| board.minutes().into()),
                    clues: board.clues(),
                    seed: self.seed,
                    source: board.source().name(),
                    index,
                    date: self.date.map(|date| date.to_string()),
                };
                let record = Record::new(Some((board.puzzle(), alphabet)), made);
                serde_json::to_writer(&mut *out, &record).expect("a record is plain data");
                out.push(b'\n');
            }
        }
    }

    fn title(&self, board: &Board, index: usize) -> String {
        let number = if self.numbered { format!(" {}", index + 1) } else { String::new() };
        let origin = self.date.map_or_else(|| format!("seed {}", self.seed), |it| it.to_string());
        let rating = board.se().map_or_else(String::new, |rating| {
            let more = if rating.is_lower_bound { " or more" } else { "" };
            format!(", level {} (SE {}{more})", rating.se.level(), rating.se)
        });
        let time = if self.minutes { format!(", {} minutes", board.minutes()) } else { "".into() };
        let rules = board.puzzle().layout().rule_words();
        let rules = rules.map_or_else(String::new, |words| format!(", {words}"));
        let (difficulty, clues) = (board.difficulty(), board.clues());
        format!("Puzzle{number} of {origin}: {difficulty}{rating}{time}, {clues} clues{rules}")
    }
}

/// What a grid of digits does not show of a variant: a comment for each region and each clue.
fn clue_lines(layout: &Layout) -> String {
    if layout.variant() != Variant::Custom {
        return String::new();
    }
    let names = |cells: &[Cell]| String::from_iter(cells.iter().map(|cell| format!(" {cell}")));
    let rules = layout.rules();
    let regions = rules.regions().iter().filter(|_| !rules.shape().has_boxes());
    let regions = regions.map(|cells| format!("# region:{}\n", names(cells)));
    let clues = rules.clues().iter().map(|clue| match [clue.cells(), clue.others()].concat()[..] {
        [] | [_, _] if clue.kind().form != Form::Group => format!("# {clue}\n"),
        ref cells => format!("# {clue}:{}\n", names(cells)),
    });
    regions.chain(clues).collect()
}
