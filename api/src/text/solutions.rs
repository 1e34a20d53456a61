//! Solutions of sudoku and futoshiki.

use csp_puzzles::futoshiki;
use csp_puzzles::sudoku::{Alphabet, Answer, Emphasis, Grid, Status};

use super::grids::{self, LineEnd};
use super::{Format, line};
use crate::batch::Report;
use crate::solve::{Options, status_name};

/// How the solutions of a batch are written.
pub struct Solutions {
    /// What was asked of each puzzle.
    pub options: Options,
    /// The format.
    pub format: Format,
    /// What ends a sudoku's line.
    pub line_end: LineEnd,
    /// How a grid sets its givens apart.
    pub emphasis: Emphasis,
}

impl Solutions {
    /// Writes the `answer` to a sudoku. A line costs no allocation.
    #[inline]
    pub fn sudoku(&self, puzzle: &Grid, alphabet: Alphabet, answer: &Answer, report: &mut Report) {
        let (status, shown) = (answer.status(), self.options.shown(answer.solutions()));
        let out = &mut report.out;
        match self.format {
            Format::Json => {
                report.answer(puzzle, alphabet, self.options.response(alphabet, answer))
            }
            _ if has_none(status) => line(out, status_name(status)),
            Format::Line => {
                for solution in shown {
                    solution.line(alphabet).append_to(out);
                    if status == Status::Multiple {
                        out.extend(b" multiple");
                    }
                    self.line_end.write_solved(solution, out);
                }
            }
            Format::Grid => {
                for solution in shown {
                    grids::draw(
                        solution,
                        solution.boxed(alphabet).givens(puzzle, self.emphasis),
                        out,
                    );
                }
            }
        }
    }

    /// Writes the `answer` to a futoshiki.
    pub fn futoshiki(
        &self,
        puzzle: &futoshiki::Puzzle,
        answer: &futoshiki::Answer,
        report: &mut Report,
    ) {
        let status = answer.status();
        if self.format == Format::Json {
            return report
                .answer_to(puzzle, crate::futoshiki::solve::response(&self.options, answer));
        }
        if has_none(status) {
            return line(&mut report.out, status_name(status));
        }
        for solution in self.options.shown(answer.solutions()) {
            let text = match (self.format, status) {
                (Format::Grid, _) => puzzle.drawing().solved(solution, self.emphasis).to_string(),
                (_, Status::Multiple) => format!("{solution} multiple\n"),
                _ => format!("{solution}\n"),
            };
            report.out.extend(text.as_bytes());
        }
    }
}

#[inline]
fn has_none(status: Status) -> bool {
    matches!(status, Status::Unsolvable | Status::Unknown)
}
