//! One puzzle's record.

use csp_puzzles::sudoku::{Alphabet, Grid, Position};
use csp_strategies::json::Rules;
use csp_strategies::{Deduction, Explainer, Strategy};
use serde::Serialize;

use super::sink::Encoder;
use super::{Trace, Traced, Uses};
use crate::rows::Row;
use crate::{BadRow, Event};

/// Its fields are those of the [schema](super::schema), in that order.
#[derive(Serialize)]
struct Record<'r, S> {
    index: u64,
    puzzle: Option<String>,
    #[serde(flatten)]
    rules: Option<Rules>,
    solution: Option<String>,
    rating: Option<&'r str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    minutes: Option<f64>,
    solved: bool,
    guesses: usize,
    steps: S,
    error: Option<&'r str>,
}

/// The counts of some records.
#[derive(Default)]
pub(super) struct Tally {
    records: u64,
    solved: u64,
    guessed: u64,
    strategies: Vec<(Strategy, Uses)>,
    bad: Vec<BadRow>,
}

impl Tally {
    fn count(&mut self, steps: &[Deduction]) {
        let mut uses = vec![0; self.strategies.len()];
        for strategy in steps.iter().map(Deduction::strategy) {
            let known = self.strategies.iter().position(|known| known.0 == *strategy);
            let place = known.unwrap_or_else(|| {
                self.strategies.push((strategy.clone(), Uses::default()));
                uses.push(0);
                uses.len() - 1
            });
            uses[place] += 1;
        }
        for ((_, total), steps) in self.strategies.iter_mut().zip(uses) {
            *total = Uses { steps: total.steps + steps, puzzles: total.puzzles + steps.min(1) };
        }
    }

    pub fn add_to(self, traced: &mut Traced, tell: &mut dyn FnMut(Event)) {
        traced.records += self.records;
        traced.solved += self.solved;
        traced.guessed += self.guessed;
        for (strategy, Uses { steps, puzzles }) in self.strategies {
            let total = traced.strategies.entry(strategy.name().into()).or_default();
            *total = Uses { steps: total.steps + steps, puzzles: total.puzzles + puzzles };
        }
        for bad in self.bad {
            traced.faults.count(bad.fault);
            tell(Event::BadRow(bad));
        }
    }
}

/// Gives `encoder` the records of `rows`. A bad row has one too, with no steps.
pub(super) fn write(
    rows: &[Row],
    explainer: &Explainer,
    job: &Trace,
    encoder: &mut Encoder,
) -> Tally {
    let mut tally = Tally::default();
    for row in rows {
        let explained = explain(row, explainer, job);
        let steps = explained.as_ref().map_or(&[][..], |explained| &explained.steps);
        let guesses = steps.iter().filter(|step| *step.strategy() == Strategy::GUESS).count();
        let solved = explained.as_ref().is_ok_and(|explained| explained.is_solved);
        let (puzzle, line) =
            (row.puzzle().ok(), |grid: &Grid| grid.line(Alphabet::default()).to_string());
        let record = Record {
            index: row.index,
            puzzle: puzzle.map(|puzzle| line(&puzzle.grid)),
            rules: puzzle.map(|puzzle| Rules::of(&puzzle.grid)),
            solution: explained.as_ref().ok().map(|explained| line(&explained.solution)),
            rating: row.rating(),
            minutes: explained.as_ref().ok().and_then(|explained| explained.minutes),
            solved,
            guesses,
            steps: Steps(puzzle.map(|puzzle| job.fields.steps(&puzzle.grid, steps))),
            error: explained.as_ref().err().map(|bad| &*bad.cause),
        };
        encoder.push(record);
        tally.records += 1;
        tally.count(steps);
        tally.solved += u64::from(solved);
        tally.guessed += u64::from(guesses > 0);
        tally.bad.extend(explained.err());
    }
    tally
}

/// A list that is empty if there is none.
struct Steps<S>(Option<S>);

impl<S: Serialize> Serialize for Steps<S> {
    fn serialize<To: serde::Serializer>(&self, serializer: To) -> Result<To::Ok, To::Error> {
        match &self.0 {
            Some(steps) => steps.serialize(serializer),
            None => [(); 0].serialize(serializer),
        }
    }
}

struct Explained {
    steps: Vec<Deduction>,
    solution: Grid,
    is_solved: bool,
    minutes: Option<f64>,
}

/// The steps start from the clues, so that a record can be replayed from its puzzle alone.
fn explain(row: &Row, explainer: &Explainer, job: &Trace) -> Result<Explained, BadRow> {
    let bad = |error: csp_strategies::Error| row.bad((&error).into(), error);
    let start = Position::new(&row.checked()?.grid);
    let mut rest = explainer.steps(&start).map_err(bad)?;
    let most = job.max_steps.and_then(|most| most.try_into().ok()).unwrap_or(usize::MAX);
    let steps = rest.by_ref().take(most).collect::<Result<_, _>>().map_err(bad)?;
    let minutes = job.minutes.then(|| row.minutes(job.time_limit)).transpose()?;
    Ok(Explained {
        steps,
        minutes,
        solution: rest.solution().clone(),
        is_solved: rest.position().is_full(),
    })
}
