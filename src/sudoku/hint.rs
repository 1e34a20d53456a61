//! `csp sudoku hint`.

use clap::Args;
use csp_api::Error;
use csp_api::batch::Report;
use csp_api::hint::{Amount, Request, hint};
use csp_api::play::SecondGrid;
use csp_api::text::steps::Steps;
use serde_json::json;

use super::each::{Case, Command, Refusal};
use super::ladder::LadderArgs;
use super::play::PlayArgs;
use super::study::StudyArgs;
use crate::names::named;
use crate::output::Exit;

#[derive(Args)]
#[command(after_help = "\
After the puzzle, give what you have done: r2c5=7 is a 7 in row 2, column 5, r1c3=159 is three
notes, and r3c4-7 strikes a candidate. A saved game will do too. A mistake is told first.

Examples:
  csp sudoku hint puzzles.txt                  The easiest step of each puzzle
  csp sudoku hint --nudge where puzzles.txt    Only where to look
  csp sudoku hint --ladder se puzzles.txt      The step that Sudoku Explainer rates lowest
  csp sudoku hint --all --strategies subsets puzzles.txt
  csp sudoku hint 1.....2..3.....4 r1c2=2      A 4x4 with 2 entered at r1c2
  csp sudoku hint 1.....2..3.....4 12....2..3.....4   The same, with the board as it stands
  csp sudoku hint 1.....2..3.....4 --entries r1c2=2,r4c1=2 --notes r1c3=34

Exit status: 0 done, 1 no single solution or a mistake, 2 bad input or usage, 3 a limit was reached")]
pub struct HintArgs {
    /// How much to give away
    #[arg(long, value_name = "AMOUNT", default_value = "step", value_parser = named::<Amount>())]
    nudge: Amount,

    /// Give every deduction that the position allows, easiest first
    #[arg(long)]
    all: bool,

    #[command(flatten)]
    ladder: LadderArgs,

    /// Draw the candidates, with the step's pattern marked; implies --format grid
    #[arg(long)]
    candidates: bool,

    #[command(flatten)]
    study: StudyArgs,

    #[command(flatten)]
    play: PlayArgs,
}

impl HintArgs {
    pub fn run(mut self) -> anyhow::Result<Exit> {
        if self.candidates {
            self.study.must_draw("--candidates")?;
        }
        self.play.second = SecondGrid::Board;
        let inputs = self.play.inputs(&mut self.study.input, |it| it.inputs("hint"))?;
        let inputs = self.play.join(inputs, &mut self.study.input)?;
        let text = self.study.steps(self.ladder.resolve()?, self.candidates, &inputs);
        Ok(self.study.run(&Hint { amount: self.nudge, all: self.all, text }, &inputs))
    }
}

struct Hint {
    amount: Amount,
    all: bool,
    text: Steps,
}

impl Command for Hint {
    fn answer(&self, case: &Case<'_>, report: &mut Report) -> Result<&'static str, Error> {
        let game = case.play();
        let request =
            Request { game: game.clone(), choice: self.text.choice.clone(), all: self.all };
        let (status, found) = hint(request, &case.deadline)?.deductions()?;
        self.text.heading(case.index, &mut report.out);
        self.text.hints(&game, (status, &found), (self.amount, self.all), report);
        Ok(status)
    }

    fn refuse(&self, refusal: &Refusal<'_>, report: &mut Report) {
        refusal.write(json!({"deductions": []}), report);
    }
}
