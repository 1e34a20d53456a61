//! `csp sudoku explain`.

use std::time::Duration;

use clap::Args;
use csp_api::Error;
use csp_api::batch::Report;
use csp_api::explain::{Request, Response, explain};
use csp_api::ladder::Choice;
use csp_api::text::Format;
use csp_api::text::steps::Steps;
use csp_strategies::json::Fields;
use serde_json::json;

use super::args::LayoutArgs;
use super::each::{Case, Command, Refusal};
use super::play::PlayArgs;
use super::steps::StepArgs;
use super::study::StudyArgs;
use crate::engine;
use crate::input::Input;
use crate::names::named;
use crate::output::Exit;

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
    #[arg(long, value_parser = named::<Format>())]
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
        let text = self.study.steps(choice, self.candidates, inputs);
        Ok(self.study.run(&Explain { args: &self.steps, fields, text }, inputs))
    }
}

struct Explain<'a> {
    args: &'a StepArgs,
    fields: Fields,
    text: Steps,
}

impl Command for Explain<'_> {
    fn answer(&self, case: &Case<'_>, report: &mut Report) -> Result<&'static str, Error> {
        let StepArgs { max_steps, no_guess, .. } = *self.args;
        let bare = match case.format {
            Format::Json => !self.fields.pattern && !self.fields.sentence,
            format => format == Format::Line,
        };
        let choice = self.text.choice.clone();
        let request = Request { game: case.play(), choice, max_steps, no_guess, bare };
        let response = explain(request, &case.deadline)?;
        let (status, walk) = response.walk()?;
        self.text.heading(case.index, &mut report.out);
        self.text.explanation((status, walk), case.puzzle.alphabet, self.fields, report);
        if let Response::Unknown(_) = response {
            report.fail(Exit::Limit, case.line, case.advised(&Error::out_of_time()));
        }
        Ok(status)
    }

    fn refuse(&self, refusal: &Refusal<'_>, report: &mut Report) {
        refusal.write(json!({"solved": false, "steps": []}), report);
    }
}
