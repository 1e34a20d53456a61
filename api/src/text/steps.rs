//! Hints and explanations.

use std::io::Write;

use csp_puzzles::sudoku::{Alphabet, Position};
use csp_strategies::Strategy;
use csp_strategies::json::Fields;
use serde::Serialize;

use super::marks::Marks;
use super::page::{self, BOLD, Page};
use super::{Format, grids};
use crate::batch::Report;
use crate::deduction::Deduction;
use crate::explain::{self, Hardest, Walk};
use crate::game::Play;
use crate::hint::{Amount, Nudge};
use crate::ladder::Choice;
use crate::words::counted;

/// How the steps of a batch are written.
pub struct Steps {
    /// Where they go.
    pub page: Page,
    /// The format.
    pub format: Format,
    /// The strategies that were tried.
    pub choice: Choice,
    /// Whether each step is drawn on the candidates.
    pub candidates: bool,
}

#[derive(Serialize)]
struct Hints<D> {
    status: &'static str,
    deductions: D,
}

#[derive(Serialize)]
struct Explanation<S> {
    status: &'static str,
    solved: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    position: Option<String>,
    #[serde(flatten)]
    hardest: Option<Hardest>,
    steps: S,
}

impl Steps {
    /// Sets the puzzle at `index` apart from those before it.
    pub fn heading(&self, index: u64, out: &mut Vec<u8>) {
        if index > 0 && self.format == Format::Grid {
            let heading = format!("Puzzle {}", index + 1);
            page::line(out, format_args!("\n{}", self.page.paint(BOLD, heading)));
        }
    }

    /// Writes so much of the hints that were `found` in `game`, and numbers them if they are `all`.
    pub fn hints(
        &self,
        game: &Play,
        (status, found): (&'static str, &[Deduction]),
        (amount, all): (Amount, bool),
        report: &mut Report,
    ) {
        let (&Play { ref position, alphabet }, out) = (game, &mut report.out);
        let nudges = || Nudge::all(found, amount, game);
        match (self.format, amount) {
            (Format::Json, Amount::Step) => {
                report.answer(position.givens(), alphabet, Hints { status, deductions: found });
            }
            (Format::Json, _) => {
                report.answer(position.givens(), alphabet, Hints { status, deductions: nudges() });
            }
            (Format::Line, _) if found.is_empty() => page::line(out, status),
            (Format::Line, Amount::Step) => {
                let word = |it: &Deduction| {
                    page::word(&it.step, position, alphabet, self.choice.is_se).to_string()
                };
                page::line(out, Vec::from_iter(found.iter().map(word)).join(" "));
            }
            (Format::Line, _) => {
                page::line(
                    out,
                    Vec::from_iter(nudges().into_iter().map(|it| it.sentence)).join(" "),
                );
            }
            (Format::Grid, _) => self.draw_hints(out, game, found, amount, all),
        }
    }

    fn draw_hints(
        &self,
        out: &mut Vec<u8>,
        game: &Play,
        found: &[Deduction],
        amount: Amount,
        all: bool,
    ) {
        let page = self.page;
        let marks = || Marks::new(page, &game.position, game.alphabet);
        let shows_steps = amount == Amount::Step && !found.is_empty();
        match self.candidates {
            false => page.grid(out, &game.position, game.alphabet),
            true if shows_steps => {}
            true => marks().write(out),
        }
        if shows_steps {
            let width = found.len().to_string().len();
            for (number, Deduction { step, .. }) in (1..).zip(found) {
                if self.candidates && number > 1 {
                    out.push(b'\n');
                }
                let label = if all { format!("{number:>width$}. ") } else { String::new() };
                page.deduction(out, &label, step, self.choice.is_se);
                if self.candidates {
                    marks().showing(step).write(out);
                }
            }
        } else if game.position.is_full() {
            page::line(out, "The puzzle is solved, and every entry is right.");
        } else if let [first, ..] = found {
            for nudge in Nudge::all(found, amount, game) {
                page.wrap(out, 0, 2, &nudge.sentence);
            }
            if amount == Amount::Technique && !all {
                page.wrap(out, 0, 0, &format!("{}.", first.step.strategy().summary()));
            }
        } else {
            page::line(out, "There is no mistake so far, but no enabled strategy applies.");
        }
    }

    /// Writes `walk`, with these `fields` if it is in JSON.
    pub fn explanation(
        &self,
        (status, walk): (&'static str, &Walk),
        alphabet: Alphabet,
        fields: Fields,
        report: &mut Report,
    ) {
        let (solved, out) = (walk.end.is_full(), &mut report.out);
        match self.format {
            Format::Json => {
                let position = (!solved).then(|| saved(&walk.end, alphabet)).flatten();
                let (hardest, steps) = (walk.hardest, fields.steps(walk.start.grid(), &walk.steps));
                let record = Explanation { status, solved, position, hardest, steps };
                report.answer(walk.start.givens(), alphabet, record);
            }
            Format::Line => {
                out.extend(status.bytes());
                for step in &walk.steps {
                    _ = write!(
                        out,
                        " {}",
                        page::word(step, &walk.start, alphabet, self.choice.is_se)
                    );
                }
                out.push(b'\n');
            }
            Format::Grid => {
                self.draw_walk(out, walk, alphabet);
                self.summary(out, status, walk);
            }
        }
    }

    fn draw_walk(&self, out: &mut Vec<u8>, walk: &Walk, alphabet: Alphabet) {
        self.page.grid(out, &walk.start, alphabet);
        let width = walk.steps.len().to_string().len();
        let mut position = walk.start.clone();
        for (number, step) in (1..).zip(&walk.steps) {
            if number == 1 || self.candidates {
                out.push(b'\n');
            }
            self.page.deduction(out, &format!("{number:>width$}. "), step, self.choice.is_se);
            if self.candidates {
                Marks::new(self.page, &position, alphabet).showing(step).write(out);
                explain::apply(step, &mut position);
            }
        }
        out.push(b'\n');
        if walk.end.is_full() {
            return self.page.grid(out, &walk.end, alphabet);
        }
        Marks::new(self.page, &walk.end, alphabet).write(out);
        if let Some(line) = saved(&walk.end, alphabet) {
            page::line(out, format_args!("To go on from here, pass this position:\n'{line}'\n"));
        }
    }

    fn summary(&self, out: &mut Vec<u8>, status: &str, walk: &Walk) {
        let verdict = match status {
            "solved" => "Solved in",
            "stuck" => "No enabled strategy applies after",
            "stopped" => "Stopped after",
            _ => "Out of time after",
        };
        let count = counted(walk.steps.len() as u64, "step");
        page::line(out, self.page.paint(BOLD, format_args!("{verdict} {count}")));
        let width = walk.steps.len().to_string().len() + 2;
        for strategy in self.choice.ladder.strategies().iter().chain([&Strategy::GUESS]) {
            let uses = walk.steps.iter().filter(|step| step.strategy() == strategy).count();
            if uses > 0 {
                page::line(out, format_args!("{uses:>width$}  {}", strategy.title()));
            }
        }
        if let Some(Hardest { rating: se, se_capped, se_step, .. }) = walk.hardest {
            let (number, title) = (se_step + 1, walk.steps[se_step].strategy().title());
            let words = match se_capped {
                Some(false) => format!("SE {se}, from step {number}"),
                Some(true) => format!("SE {se} or more, from step {number}"),
                None => format!("With only these strategies, step {number} is hardest, at {se}"),
            };
            page::line(out, self.page.paint(BOLD, format_args!("{words}: {title}")));
        }
    }
}

/// `position` as a line that can be read again.
fn saved(position: &Position, alphabet: Alphabet) -> Option<String> {
    grids::library_line(&position.into(), alphabet)
}
