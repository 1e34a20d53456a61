//! `csp sudoku explain`.

use std::io::Write;
use std::time::Duration;

use clap::Args;
use csp_puzzles::sudoku::Position;
use csp_strategies::json::Fields;
use csp_strategies::json::Rules;
use csp_strategies::{Deduction, Detail, Error, Strategy};
use serde::Serialize;
use serde_json::json;

use super::args::LayoutArgs;
use super::grids;
use super::ladder::Choice;
use super::marks::Marks;
use super::page::{self, BOLD, Page};
use super::peak::Peak;
use super::play::PlayArgs;
use super::steps::StepArgs;
use super::study::{Case, Outcome, Refusal, Study, StudyArgs};
use crate::batch::Report;
use crate::engine;
use crate::input::Input;
use crate::output::{self, Exit, Format};

#[derive(Args)]
#[command(after_help = "\
Examples:
  csp sudoku explain                                  Explain a built-in sample
  csp sudoku explain --candidates --max-steps 5       Draw the pattern of each of its first steps
  csp sudoku explain --strategies singles --no-guess  See how far singles get
  csp sudoku explain --ladder se                      Follow Sudoku Explainer, with its ratings
  csp sudoku explain 1.....2..3.....4 r1c2=2          Go on from what you have entered
  csp sudoku explain --format json puzzles.txt        Every step of every puzzle, for a program

Exit status: 0 done, 1 no single solution or a mistake, 2 bad input or usage, 3 a limit was reached")]
pub struct ExplainArgs {
    #[command(flatten)]
    steps: StepArgs,

    /// Draw the candidates at each step, with the pattern marked; implies --format grid
    #[arg(long)]
    candidates: bool,

    #[command(flatten)]
    study: StudyArgs,

    #[command(flatten)]
    play: PlayArgs,
}

// The options of a command that picks the one puzzle to explain.
#[derive(Args)]
#[command(mut_arg("size", |arg| arg.help("The grid, such as 9x9 or 6x6. One number is the side of a box: 3 is 9x9, 6 is 36x36 [default: inferred]")))]
pub struct ExplainOneArgs {
    #[command(flatten)]
    steps: StepArgs,

    /// Draw the candidates at each step, with the pattern marked; implies --format grid
    #[arg(long)]
    candidates: bool,

    /// How to show the steps [default: grid on a terminal, line in a pipe]
    #[arg(long)]
    format: Option<Format>,

    /// Give up on the puzzle after this long
    #[arg(long, value_name = "SECONDS", value_parser = engine::seconds)]
    timeout: Option<Duration>,

    #[command(flatten)]
    pub layout: LayoutArgs,
}

impl ExplainOneArgs {
    pub fn run(self, input: Input) -> anyhow::Result<Exit> {
        let Self { steps, candidates, format, timeout, layout } = self;
        let study = StudyArgs::of_one(format, timeout, layout);
        let mut args = ExplainArgs { steps, candidates, study, play: PlayArgs::default() };
        let choice = args.resolve()?;
        args.explain(choice, &[input])
    }
}

impl ExplainArgs {
    pub fn run(mut self) -> anyhow::Result<Exit> {
        let choice = self.resolve()?;
        let inputs =
            self.play.inputs(&mut self.study.input, |it| it.inputs_or_sample("explain"))?;
        let inputs = self.play.join(inputs, &mut self.study.input)?;
        self.explain(choice, &inputs)
    }

    fn resolve(&mut self) -> anyhow::Result<Choice> {
        if self.candidates {
            self.study.must_draw("--candidates")?;
        }
        self.steps.ladder.resolve()
    }

    fn explain(&self, choice: Choice, inputs: &[Input]) -> anyhow::Result<Exit> {
        let fields = self.steps.fields(&choice);
        self.study.run(&Explain { args: self, fields, choice, page: Page::new() }, inputs)
    }
}

struct Explain<'a> {
    args: &'a ExplainArgs,
    fields: Fields,
    choice: Choice,
    page: Page,
}

/// Why the steps end.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ending {
    Solved,
    Stuck,
    Stopped,
    OutOfTime,
}

impl Ending {
    fn name(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Stuck => "stuck",
            Self::Stopped => "stopped",
            Self::OutOfTime => "unknown",
        }
    }
}

#[derive(Serialize)]
struct Json<'a, S> {
    puzzle: String,
    #[serde(flatten)]
    rules: Rules,
    status: &'static str,
    solved: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    position: Option<String>,
    #[serde(flatten)]
    peak: Option<Peak<'a>>,
    steps: S,
}

impl Study for Explain<'_> {
    fn answer(&self, case: &Case, format: Format, report: &mut Report) -> Outcome {
        let Self { args, fields, choice: Choice { ref ladder, is_se }, .. } = *self;
        let detail = match format {
            Format::Grid => Detail::Full,
            Format::Json if fields.pattern || fields.sentence => Detail::Full,
            Format::Json | Format::Line => Detail::Bare,
        };
        let when_stuck = args.steps.when_stuck();
        let explainer = case.explainer(ladder).detail(detail).when_stuck(when_stuck);
        let mut walk = explainer.steps(&case.position)?;
        let mut steps = Vec::new();
        let ending = loop {
            if args.steps.max_steps == Some(steps.len() as u64) && !walk.position().is_full() {
                break Ending::Stopped;
            }
            match walk.next() {
                Some(Ok(step)) => steps.push(step),
                Some(Err(Error::OutOfTime)) => break Ending::OutOfTime,
                Some(Err(error)) => return Err(error),
                None if walk.position().is_full() => break Ending::Solved,
                None => break Ending::Stuck,
            }
        };

        let (status, solved) = (ending.name(), ending == Ending::Solved);
        let peak = is_se.then(|| Peak::of(&steps, ladder, solved)).flatten();
        match format {
            Format::Json => report.json(&Json {
                puzzle: case.puzzle(),
                rules: Rules::of(case.position.givens()),
                status,
                solved,
                position: (!solved)
                    .then(|| grids::library_line(&walk.position().into(), case.alphabet))
                    .flatten(),
                peak,
                steps: fields.steps(case.position.grid(), &steps),
            }),
            Format::Line => {
                report.out.extend(status.bytes());
                for step in &steps {
                    let word = page::word(step, &case.position, case.alphabet, is_se);
                    _ = write!(report.out, " {word}");
                }
                report.out.push(b'\n');
            }
            Format::Grid => {
                self.write_steps(&mut report.out, case, &steps);
                self.write_end(&mut report.out, case, walk.position(), ending);
                self.write_summary(&mut report.out, &steps, ending);
                if let Some(peak) = peak {
                    page::line(&mut report.out, self.page.paint(BOLD, peak));
                }
            }
        }
        if ending == Ending::OutOfTime {
            let Refusal { exit, error, .. } = case.refusal(Error::OutOfTime);
            report.fail(exit, case.line, error);
        }
        Ok(status)
    }

    fn refuse(&self, refusal: &Refusal, format: Format, report: &mut Report) {
        refusal.write(json!({"solved": false, "steps": []}), format, report);
    }
}

impl Explain<'_> {
    fn write_steps(&self, out: &mut Vec<u8>, case: &Case, steps: &[Deduction]) {
        if case.index > 0 {
            let heading = format!("Puzzle {}", case.index + 1);
            page::line(out, format_args!("\n{}", self.page.paint(BOLD, heading)));
        }
        self.page.grid(out, &case.position, case.alphabet);
        let width = steps.len().to_string().len();
        let mut position = case.position.clone();
        for (number, step) in (1..).zip(steps) {
            if number == 1 || self.args.candidates {
                out.push(b'\n');
            }
            self.page.deduction(out, &format!("{number:>width$}. "), step, self.choice.is_se);
            if self.args.candidates {
                Marks::new(self.page, &position, case.alphabet).showing(step).write(out);
                step.eliminations().iter().for_each(|&struck| position.eliminate(struck));
                step.placement().into_iter().for_each(|placed| position.place(placed));
            }
        }
        out.push(b'\n');
    }

    fn write_end(&self, out: &mut Vec<u8>, case: &Case, end: &Position, ending: Ending) {
        if ending == Ending::Solved {
            return self.page.grid(out, end, case.alphabet);
        }
        Marks::new(self.page, end, case.alphabet).write(out);
        if let Some(line) = grids::library_line(&end.into(), case.alphabet) {
            page::line(out, format_args!("To go on from here, pass this position:\n'{line}'\n"));
        }
    }

    fn write_summary(&self, out: &mut Vec<u8>, steps: &[Deduction], ending: Ending) {
        let count = output::counted(steps.len() as u64, "step");
        let verdict = match ending {
            Ending::Solved => format!("Solved in {count}"),
            Ending::Stuck => format!("No enabled strategy applies after {count}"),
            Ending::Stopped => format!("Stopped after {count}"),
            Ending::OutOfTime => format!("Out of time after {count}"),
        };
        page::line(out, self.page.paint(BOLD, verdict));
        let width = steps.len().to_string().len() + 2;
        for strategy in self.choice.ladder.strategies().iter().chain([&Strategy::GUESS]) {
            let uses = steps.iter().filter(|step| step.strategy() == strategy).count();
            if uses > 0 {
                page::line(out, format_args!("{uses:>width$}  {}", strategy.title()));
            }
        }
    }
}
