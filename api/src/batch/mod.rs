//! Streams records through a [`Job`] on many threads, in input order and with flat memory.
//!
//! Each thread in turn takes a chunk of records, runs the job on it, and hands over a [`Report`].
//! The bytes written do not depend on where chunks end or on who ran them.

mod feed;
mod incoming;
mod ordered;
mod report;

use std::convert::Infallible;
use std::io::{self, Read};
use std::thread;
use std::time::Duration;

use web_time::Instant;

use self::feed::{Chunk, Feed};
pub use self::incoming::Incoming;
pub use self::ordered::{ROOM, ordered};
pub(crate) use self::report::Record;
pub use self::report::{Report, Summary};

/// The weight of a full chunk. See [`Job::add`].
pub const CHUNK_WEIGHT: usize = 2048;

/// Chunks that take longer get smaller, so that results show and slow records are shared out.
const CHUNK_TIME: Duration = Duration::from_millis(40);

/// The bytes of an opened [`Input`].
pub type Source = Box<dyn Read + Send>;

/// What a source calls before it waits for its writer.
pub type BeforeWait = Box<dyn FnMut() + Send>;

/// An opened [`Input`], by whether a read may have to wait for a writer.
pub enum Opened {
    /// It never waits.
    Stored(Source),
    /// It may.
    Piped(Box<dyn FnOnce(BeforeWait) -> Source>),
}

/// Where records come from.
pub trait Input: Sync {
    /// What messages call it.
    fn name(&self) -> String;

    /// Whether a line number helps to find a place in it.
    fn has_lines(&self) -> bool;

    /// Its bytes.
    fn opened(&self) -> io::Result<Opened>;
}

/// What is done with each record of a batch.
pub trait Job: Sync {
    /// One record.
    type Record: Send;
    /// The records of a chunk, laid out as [`Job::run`] wants them. Its memory is reused.
    type Records: Default;
    /// What cuts an input into records.
    type Reader: Iterator<Item = io::Result<Self::Record>> + Send + 'static;

    /// A reader of `source`.
    fn reader(&self, source: Source) -> Self::Reader;

    /// How many bytes of its source `reader` has used.
    fn offset(reader: &Self::Reader) -> u64;

    /// Adds `record` to `records` and gives its weight: a rough bound on its time and memory,
    /// where 1 is a 9x9 on the kernel.
    fn add(&self, records: &mut Self::Records, record: Self::Record) -> usize;

    /// Adds the results of `records`, in order, to `report`, and leaves `records` empty.
    fn run(&self, records: &mut Self::Records, report: &mut Report);

    /// As [`Job::run`], when no other record is waiting, and so the other threads are free.
    fn run_alone(&self, records: &mut Self::Records, report: &mut Report) {
        self.run(records, report);
    }
}

/// Runs `job` on every record of `inputs`, on so many `threads` or one for each core. `write` gets
/// each report in order, with the summary up to its end.
pub fn run<J: Job>(
    job: &J,
    inputs: &[impl Input],
    threads: Option<usize>,
    mut write: impl FnMut(&Report, &Summary) + Send,
) -> Summary {
    let (start, mut summary) = (Instant::now(), Summary::default());
    let mut write = |report: &mut Report| {
        summary.add(report, start.elapsed());
        write(report, &summary);
    };
    let (mut feed, mut chunk, mut report) =
        (Feed::new(job, inputs), Chunk::default(), Report::default());
    // Threads are started only once two records are waiting, which one puzzle never makes.
    while !feed.has_backlog() {
        if !feed.fill(&mut chunk) {
            return summary;
        }
        work(&mut chunk, &mut report, |records, report| job.run_alone(records, report));
        write(&mut report);
    }
    let Ok(()) = ordered::<_, _, Infallible>(
        threads.unwrap_or_else(|| thread::available_parallelism().map_or(1, usize::from)),
        |chunk| Ok(feed.fill(chunk)),
        |chunk, report| work(chunk, report, |records, report| job.run(records, report)),
        |report| {
            write(report);
            Ok(())
        },
    );
    summary
}

/// Makes the `report` of `chunk` with `run`, and gives its size.
fn work<R>(chunk: &mut Chunk<R>, report: &mut Report, run: impl Fn(&mut R, &mut Report)) -> usize {
    let start = Instant::now();
    report.begin(chunk);
    run(&mut chunk.records, report);
    if let Some(failure) = chunk.failure.take() {
        report.input_failed(&failure);
    }
    let in_time = chunk.len as f64 * CHUNK_TIME.div_duration_f64(start.elapsed());
    chunk.capacity = (in_time as usize).min(CHUNK_WEIGHT).min(chunk.capacity.max(1) * 4);
    report.size()
}
