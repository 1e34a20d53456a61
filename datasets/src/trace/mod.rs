//! From puzzles to the steps by which a person would solve them.

mod parquet;
mod record;
mod schema;
mod select;
mod sink;

use std::collections::BTreeMap;
use std::io;
use std::path::Path;
use std::time::Duration;

use csp_puzzles::sudoku::ReadOptions;
use csp_strategies::json::Fields;
use csp_strategies::{Detail, Explainer, Ladder, WhenStuck};
use select::Selection;
pub use select::Subsample;
use serde::{Deserialize, Serialize};
use sink::{Format, Sink};

use crate::atomic::{AtomicFile, hidden_beside};
use crate::marker::{DoneMarker, PreviousRun};
use crate::rows::Rows;
use crate::{Error, Event, Faults, Input, Shard, pipeline};

/// The puzzles in one piece of work.
const CHUNK: usize = 8;
/// The same for records of a few steps, where making an Arrow batch would outweigh filling it.
const SHORT_CHUNK: usize = 64;

/// Writes a record of steps for each puzzle, as JSON Lines or Parquet, in input order.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Trace {
    read: ReadOptions,
    ladder: Ladder,
    when_stuck: WhenStuck,
    max_steps: Option<u64>,
    fields: Fields,
    minutes: bool,
    time_limit: Option<Duration>,
    subsample: Option<Subsample>,
    shard: Option<Shard>,
}

/// The summary of a [`Trace`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Traced {
    /// How many records were written, those of bad rows included.
    pub records: u64,
    /// How many of them reach the solution.
    pub solved: u64,
    /// How many have a guess among their steps.
    pub guessed: u64,
    /// How many are of bad rows.
    pub faults: Faults,
    /// How often each strategy was used, by its name.
    pub strategies: BTreeMap<String, Uses>,
    /// Whether the records were thrown away, as all are bad and the output was there already.
    #[serde(skip)]
    pub is_discarded: bool,
}

/// How often a strategy was used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Uses {
    /// In how many steps.
    pub steps: u64,
    /// In how many puzzles.
    pub puzzles: u64,
}

impl Trace {
    /// Every step of every puzzle, by the default ladder and with every field.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets what is known of the input beforehand, such as its variant.
    pub fn read_options(self, read: ReadOptions) -> Self {
        Self { read, ..self }
    }

    /// Sets the strategies.
    pub fn ladder(self, ladder: Ladder) -> Self {
        Self { ladder, ..self }
    }

    /// Sets what happens where they run out.
    pub fn when_stuck(self, when_stuck: WhenStuck) -> Self {
        Self { when_stuck, ..self }
    }

    /// Stops each puzzle after this many steps.
    pub fn max_steps(self, steps: u64) -> Self {
        Self { max_steps: Some(steps), ..self }
    }

    /// Sets which fields the steps have.
    pub fn fields(self, fields: Fields) -> Self {
        Self { fields, ..self }
    }

    /// Gives each record the time that its puzzle is predicted to take a person.
    pub fn minutes(self) -> Self {
        Self { minutes: true, ..self }
    }

    /// Limits the time for each puzzle. One that takes longer is a bad row.
    pub fn time_limit(self, time: Duration) -> Self {
        Self { time_limit: Some(time), ..self }
    }

    /// Takes only some rows. They are chosen before they are shared out among shards.
    pub fn subsample(self, subsample: Subsample) -> Self {
        Self { subsample: Some(subsample), ..self }
    }

    /// Takes only the rows of `shard`, and does nothing if the output has them already.
    pub fn shard(self, shard: Shard) -> Self {
        Self { shard: Some(shard), ..self }
    }

    /// Writes the records of `inputs` to `out`, which ends in `.jsonl`, `.jsonl.zst` or `.parquet`.
    ///
    /// A file that is there is replaced, unless it is an input or every row is bad.
    pub fn run(
        &self,
        inputs: Vec<Input>,
        out: &Path,
        mut tell: impl FnMut(Event) + Send,
    ) -> Result<Traced, Error> {
        let format = Format::of(out, self.fields)?;
        if AtomicFile::paths(out).iter().any(|path| inputs.iter().any(|input| input.is_at(path))) {
            return Err(Error::writing(out)(io::Error::other("it is also an input")));
        }
        let is_random = matches!(self.subsample, Some(Subsample::Random { .. }));
        let again: Vec<_> =
            inputs.iter().filter(|_| is_random).map(Input::again).collect::<Result<_, _>>()?;
        let settings = format!("{:?}", Self { shard: None, ..self.clone() });
        let marker = DoneMarker::new(hidden_beside(out, ".done"), self.shard, &settings, &inputs);
        let rows = Rows::new(inputs, self.read)?;
        if let PreviousRun::Finished(traced) = marker.read(out)? {
            tell(Event::Skipped);
            return Ok(traced);
        }

        let output = AtomicFile::exclusive(out).map_err(Error::writing(out))?;
        tell(Event::Drafting(output.temporary_path().into()));
        let mut selection = Selection::new(rows, Rows::new(again, self.read)?, self)?;
        let mut sink = Sink::new(&format, output.file()).map_err(Error::writing(out))?;
        let (explainer, mut traced) = (self.explainer(), Traced::default());
        let work = |rows: &[_]| {
            let mut encoder = format.encoder(rows.len());
            let tally = record::write(rows, &explainer, self, &mut encoder);
            (encoder.finish(), tally)
        };
        let write = |(chunk, tally): (_, record::Tally), tell: &mut dyn FnMut(Event)| {
            tally.add_to(&mut traced, tell);
            sink.write(chunk).map_err(Error::writing(out))
        };
        let chunk = if matches!(self.max_steps, Some(..=8)) { SHORT_CHUNK } else { CHUNK };
        pipeline::run(&mut selection, chunk, work, write, &mut tell)?;
        sink.finish().map_err(Error::writing(out))?;
        if traced.records > 0 && traced.faults.total() == traced.records && out.exists() {
            return Ok(Traced { is_discarded: true, ..traced });
        }
        tell(Event::Placing);
        marker.remove()?;
        output.commit().map_err(Error::writing(out))?;
        marker.write(out.file_name().map(Into::into), &traced)?;
        Ok(traced)
    }

    fn explainer(&self) -> Explainer {
        let detail =
            if self.fields.pattern || self.fields.sentence { Detail::Full } else { Detail::Bare };
        let explainer = Explainer::new().ladder(self.ladder.clone()).when_stuck(self.when_stuck);
        match self.time_limit {
            Some(time) => explainer.detail(detail).time_limit(time),
            None => explainer.detail(detail),
        }
    }
}
