//! `csp sudoku print`.

use anyhow::ensure;
use clap::Args;
use csp_api::game::Play;
use csp_api::print::diagram;
use csp_api::{Deadline, explain};
use csp_puzzles::sudoku::{Puzzle, Record};
use rayon::prelude::*;

use super::args::InputArgs;
use super::ladder::LadderArgs;
use super::play::PlayArgs;
use super::why;
use crate::engine;
use crate::output::{self, Exit};
use crate::print::{self, Printer};

#[derive(Args)]
#[command(mut_arg("ladder", |arg| arg.requires("diagram")), mut_arg("strategies", |arg| arg.requires("diagram")))]
#[command(after_help = "\
Examples:
  csp sudoku generate --difficulty medium --count 40 | csp sudoku print --per-page 4 --out book.pdf
  csp sudoku print puzzles.txt --title 'Tea Time' --paper 6x9in --per-page 2 --out book.pdf
  csp sudoku print game.txt --candidates --out board.svg
  csp sudoku print game.txt --hint --out hint.svg
  csp sudoku print 1.....2..3.....4 r1c2=2 --notes r1c3=34 --out board.svg

Exit status: 0 done, 1 no single solution, 2 bad input or usage, 3 a limit was reached")]
pub struct PrintArgs {
    /// Show the pencil marks: those of the game, or else every candidate
    #[arg(long)]
    candidates: bool,

    /// Also print a puzzle that lacks exactly one solution, with a label that says so
    #[arg(long, conflicts_with = "diagram")]
    improper: bool,

    /// Draw the easiest next step of one puzzle, as a diagram
    #[arg(long, group = "diagram")]
    hint: bool,

    /// Draw step N of its explanation, counted from 1
    #[arg(long, value_name = "N", value_parser = engine::positive, group = "diagram")]
    step: Option<u64>,

    #[command(flatten)]
    ladder: LadderArgs,

    #[command(flatten)]
    print: print::PrinterArgs,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    play: PlayArgs,
}

impl PrintArgs {
    pub fn run(mut self) -> anyhow::Result<Exit> {
        let step = self.step.or(self.hint.then_some(1));
        ensure!(
            step.is_none() || !self.print.has_book_options(),
            "a diagram is not a book, so it takes no book options"
        );
        let inputs = self.play.inputs(&mut self.input, |it| it.inputs("print --out book.pdf"))?;
        let mut printer = self.print.printer(&inputs)?;
        let inputs = self.play.join(inputs, &mut self.input)?;
        printer.design.candidates = self.candidates || self.play.has_notes();
        printer.design.improper = self.improper;
        let reading = |record: Record| match record.puzzle {
            Ok(puzzle) => {
                let cells = puzzle.grid.shape().cell_count();
                (Ok((puzzle, cells)), record.line)
            }
            Err(error) => (Err(why::unreadable(&error.kind)), error.line),
        };
        let options = self.input.read_options().time_limit(self.print.timeout);
        let records = |source| options.read(source).map(|record| record.map(reading));
        let puzzles = printer.read(&inputs, records)?;
        if let Some((place, _)) = puzzles.iter().find(|(_, puzzle)| puzzle.alphabet_assumed) {
            output::note(format_args!("{place}: {}", why::ALPHABET_ASSUMED));
        }
        for (place, puzzle) in &puzzles {
            if let Some(drawings) = puzzle.drawings() {
                output::note(format_args!("{place}: {}", csp_api::why::drawn(&drawings)));
            }
        }
        if let Some(step) = step {
            return self.draw_step(printer, &puzzles, step);
        }
        let entry = |(place, puzzle): (String, Puzzle)| {
            let deadline = Deadline::after(self.print.timeout);
            (place, printer.design.entry(&puzzle.game(), puzzle.alphabet, &deadline))
        };
        let entries = puzzles.into_par_iter().map(entry).collect();
        printer.print(entries)
    }

    fn draw_step(
        &self,
        mut printer: Printer<'_>,
        puzzles: &[(String, Puzzle)],
        step: u64,
    ) -> anyhow::Result<Exit> {
        ensure!(puzzles.len() <= 1, "a diagram is of one puzzle, but there are {}", puzzles.len());
        let Some((place, puzzle)) = puzzles.first() else { return printer.write(None, "") };
        let request = explain::Request {
            game: Play { position: puzzle.position(), alphabet: puzzle.alphabet },
            choice: self.ladder.resolve()?,
            max_steps: Some(step),
            no_guess: self.hint,
            bare: false,
        };
        match diagram(request, &Deadline::after(self.print.timeout)) {
            Ok((diagram, strategy)) => printer.write(Some(diagram), strategy.name()),
            Err(error) => {
                printer.fail(
                    error.kind.exit(),
                    place,
                    why::advised(error.kind, &error, &puzzle.grid, 0),
                );
                printer.write(None, "")
            }
        }
    }
}
