//! Streams records through a [`Job`] on many threads, in input order and with flat memory.
//!
//! Each thread in turn takes a chunk from the `feed`, runs the job on it, and hands the [`Report`]
//! to the `sink`. The bytes written do not depend on where chunks end or on who ran them.

mod feed;
mod report;
mod sink;

use std::io;
use std::sync::{Mutex, MutexGuard};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Context;
use clap::Args;

use self::feed::{Chunk, Feed};
pub use self::report::Report;
use self::report::Tally;
pub use self::sink::LONG_RUN;
use self::sink::Sink;
use crate::engine;
use crate::input::{Input, Source};
use crate::output::{self, Exit};

/// The weight of a full chunk. See [`Job::add`].
pub const CHUNK_WEIGHT: usize = 2048;

/// Chunks that take longer get smaller, so that results show and slow records are shared out.
const CHUNK_TIME: Duration = Duration::from_millis(40);

/// What a command does with each record of its input.
pub trait Job: Sync {
    type Record: Send;
    /// The records of a chunk, laid out as [`Job::run`] wants them. Its memory is reused.
    type Records: Default;
    type Reader: Iterator<Item = io::Result<Self::Record>> + Send + 'static;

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

#[derive(Args)]
pub struct BatchArgs {
    /// How many threads share the puzzles [default: one for each core]
    #[arg(long, value_name = "N", value_parser = engine::threads)]
    threads: Option<u16>,
}

/// What a batch came to.
pub struct Summary {
    pub exit: Exit,
    records: u64,
    tally: Tally,
    elapsed: Duration,
}

impl Summary {
    pub fn records(&self) -> u64 {
        self.records
    }

    /// Says how many puzzles there were, how long they took and how they came out.
    pub fn show(&self) {
        let (puzzles, time) = (output::counted(self.records, "puzzle"), output::time(self.elapsed));
        if self.records > 0 {
            output::note(format_args!("{puzzles} in {time}: {}", self.tally));
        }
    }
}

impl BatchArgs {
    pub const ONE_THREAD: Self = Self { threads: Some(1) };

    /// The number of threads, if one was asked for.
    pub fn threads(&self) -> Option<usize> {
        self.threads.map(usize::from)
    }

    /// A pool of these threads, for work that has no input.
    pub fn pool(&self) -> anyhow::Result<rayon::ThreadPool> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, usize::from));
        pool.build().context("cannot start threads; try --threads 1")
    }

    /// Runs `job` on every record of `inputs`, and writes the results.
    pub fn run<J: Job>(&self, job: &J, inputs: &[Input]) -> anyhow::Result<Summary> {
        let batch =
            Batch { job, feed: Mutex::new(Feed::new(job, inputs)), sink: Sink::new(inputs) };
        let mut worker = Worker::new();
        // Threads are started only once two records are waiting, which one puzzle never makes.
        while !batch.feed().has_backlog() {
            if !worker.step(&batch, J::run_alone) {
                return Ok(batch.sink.finish());
            }
        }
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        let threads = self.threads.map_or_else(cores, usize::from);
        if threads == 1 {
            worker.drain(&batch);
        } else {
            batch.sink.make_room_for(threads);
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads - 1).build();
            pool.context("cannot start threads; try --threads 1")?.in_place_scope(|scope| {
                scope.spawn_broadcast(|_, _| Worker::new().drain(&batch));
                worker.drain(&batch);
            });
        }
        Ok(batch.sink.finish())
    }
}

struct Batch<'a, J: Job> {
    job: &'a J,
    feed: Mutex<Feed<'a, J>>,
    sink: Sink,
}

impl<'a, J: Job> Batch<'a, J> {
    fn feed(&self) -> MutexGuard<'_, Feed<'a, J>> {
        self.feed.lock().expect("no thread panicked")
    }
}

/// One thread's buffers, and the number of records that it can do in [`CHUNK_TIME`].
struct Worker<R> {
    chunk: Chunk<R>,
    report: Report,
    appetite: usize,
}

impl<R: Default> Worker<R> {
    fn new() -> Self {
        Self { chunk: Chunk::default(), report: Report::default(), appetite: 1 }
    }

    fn drain<J: Job<Records = R>>(&mut self, batch: &Batch<'_, J>) {
        let _watch = batch.sink.watch_for_panic();
        while self.step(batch, J::run) {}
    }

    /// Does one chunk with `run`, unless the input has ended.
    fn step<J: Job<Records = R>>(
        &mut self,
        batch: &Batch<'_, J>,
        run: impl Fn(&J, &mut R, &mut Report),
    ) -> bool {
        let Self { chunk, report, appetite } = self;
        if !batch.feed().fill(chunk, *appetite) {
            return false;
        }
        let start = Instant::now();
        report.begin(chunk);
        run(batch.job, &mut chunk.records, report);
        if let Some(failure) = chunk.failure.take() {
            report.input_failed(&failure);
        }
        let in_time = chunk.len as f64 * CHUNK_TIME.div_duration_f64(start.elapsed());
        *appetite = (in_time as usize).clamp(1, CHUNK_WEIGHT.min(*appetite * 4));
        batch.sink.accept(chunk.number, report);
        true
    }
}
