//! `csp sudoku hint`.

use clap::{Args, ValueEnum};
use csp_puzzles::sudoku::House;
use csp_strategies::json::Rules;
use csp_strategies::json::{self, Fields};
use csp_strategies::{Deduction, Words};
use serde::Serialize;
use serde_json::json;

use super::ladder::{Choice, LadderArgs};
use super::marks::Marks;
use super::page::{self, BOLD, Page};
use super::play::{PlayArgs, SecondGrid};
use super::study::{Case, Outcome, Refusal, Study, StudyArgs};
use crate::batch::Report;
use crate::output::{Exit, Format};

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
    #[arg(long, value_name = "AMOUNT", default_value = "step")]
    nudge: Nudge,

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

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Nudge {
    /// Where to look
    #[value(alias = "1")]
    Where,
    /// Also which technique to look for
    #[value(alias = "2")]
    Technique,
    /// The step and its reason
    #[value(alias = "3")]
    Step,
}

impl HintArgs {
    pub fn run(mut self) -> anyhow::Result<Exit> {
        if self.candidates {
            self.study.must_draw("--candidates")?;
        }
        self.play.second = SecondGrid::Board;
        let inputs = self.play.inputs(&mut self.study.input, |it| it.inputs("hint"))?;
        let inputs = self.play.join(inputs, &mut self.study.input)?;
        let hint = Hint { args: &self, choice: self.ladder.resolve()?, page: Page::new() };
        self.study.run(&hint, &inputs)
    }
}

struct Hint<'a> {
    args: &'a HintArgs,
    choice: Choice,
    page: Page,
}

#[derive(Serialize)]
struct Json<D> {
    puzzle: String,
    #[serde(flatten)]
    rules: Rules,
    status: &'static str,
    deductions: D,
}

/// As much of a deduction as a nudge gives away.
#[derive(PartialEq, Serialize)]
struct Pointer<'a> {
    #[serde(rename = "type", skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    #[serde(serialize_with = "houses")]
    houses: Vec<House>,
    sentence: String,
}

fn houses<S: serde::Serializer>(houses: &[House], serializer: S) -> Result<S::Ok, S::Error> {
    json::houses(houses).serialize(serializer)
}

impl Study for Hint<'_> {
    fn answer(&self, case: &Case, format: Format, report: &mut Report) -> Outcome {
        let (explainer, is_se) = (case.explainer(&self.choice.ladder), self.choice.is_se);
        let found = match self.args.all {
            true => explainer.all_hints(&case.position)?,
            false => explainer.hint(&case.position)?.into_iter().collect(),
        };
        let status = match found.is_empty() {
            false => "hint",
            true if case.position.is_full() => "solved",
            true => "stuck",
        };
        let is_nudge = self.args.nudge != Nudge::Step;
        let (puzzle, rules) = (case.puzzle(), Rules::of(case.position.givens()));
        let out = &mut report.out;
        match format {
            Format::Json if is_nudge => {
                report.json(&Json {
                    puzzle,
                    rules,
                    status,
                    deductions: self.pointers(case, &found),
                });
            }
            Format::Json => {
                let mut fields = Fields::ALL;
                fields.se = is_se;
                report.json(&Json { puzzle, rules, status, deductions: fields.deductions(&found) });
            }
            Format::Line if found.is_empty() => page::line(out, status),
            Format::Line if is_nudge => {
                let pointers = self.pointers(case, &found).into_iter();
                page::line(out, pointers.map(|one| one.sentence).collect::<Vec<_>>().join(" "));
            }
            Format::Line => {
                let word = |one| page::word(one, &case.position, case.alphabet, is_se).to_string();
                page::line(out, found.iter().map(word).collect::<Vec<_>>().join(" "));
            }
            Format::Grid => self.write(out, case, &found),
        }
        Ok(status)
    }

    fn refuse(&self, refusal: &Refusal, format: Format, report: &mut Report) {
        refusal.write(json!({"deductions": []}), format, report);
    }
}

impl Hint<'_> {
    /// The different nudges towards `found`.
    fn pointers<'a>(&self, case: &Case, found: &'a [Deduction]) -> Vec<Pointer<'a>> {
        let mut pointers = Vec::new();
        for deduction in found {
            let shape = case.position.grid().shape();
            let houses = deduction.where_to_look(shape);
            let place = Words::new(case.alphabet, shape).all(&houses);
            let strategy = Some(deduction.strategy()).filter(|_| self.args.nudge != Nudge::Where);
            let sentence = match strategy {
                Some(strategy) => format!("{}: look at {place}.", strategy.title()),
                None => format!("Look at {place}."),
            };
            let pointer = Pointer { name: strategy.map(|one| one.name()), houses, sentence };
            if !pointers.contains(&pointer) {
                pointers.push(pointer);
            }
        }
        pointers
    }

    fn write(&self, out: &mut Vec<u8>, case: &Case, found: &[Deduction]) {
        let Self { args, page, .. } = *self;
        if case.index > 0 {
            let heading = format!("Puzzle {}", case.index + 1);
            page::line(out, format_args!("\n{}", page.paint(BOLD, heading)));
        }
        let marks = || Marks::new(page, &case.position, case.alphabet);
        let shows_steps = args.nudge == Nudge::Step && !found.is_empty();
        match args.candidates {
            false => page.grid(out, &case.position, case.alphabet),
            true if shows_steps => {}
            true => marks().write(out),
        }
        if shows_steps {
            let width = found.len().to_string().len();
            for (number, deduction) in (1..).zip(found) {
                if args.candidates && number > 1 {
                    out.push(b'\n');
                }
                let label = if args.all { format!("{number:>width$}. ") } else { String::new() };
                page.deduction(out, &label, deduction, self.choice.is_se);
                if args.candidates {
                    marks().showing(deduction).write(out);
                }
            }
        } else if case.position.is_full() {
            page::line(out, "The puzzle is solved, and every entry is right.");
        } else if let [first, ..] = found {
            self.pointers(case, found).iter().for_each(|one| page.wrap(out, 0, 2, &one.sentence));
            if args.nudge == Nudge::Technique && !args.all {
                page.wrap(out, 0, 0, &format!("{}.", first.strategy().summary()));
            }
        } else {
            page::line(out, "There is no mistake so far, but no enabled strategy applies.");
        }
    }
}
