//! Cuts the inputs' records into numbered chunks, and never waits for input while it holds some.

use std::collections::VecDeque;
use std::sync::Arc;
use std::{io, iter};

use super::{CHUNK_WEIGHT, Incoming, Input, Job};

/// How messages refer to an input.
#[derive(Default)]
pub struct Origin {
    pub name: String,
    pub has_lines: bool,
}

/// Consecutive records of one input.
#[derive(Default)]
pub struct Chunk<R> {
    /// The most records to take, which follows the time that the last ones took.
    pub capacity: usize,
    pub origin: Arc<Origin>,
    pub records: R,
    pub len: usize,
    /// How many records of all the inputs came before these.
    pub preceding: u64,
    /// How many bytes of all the inputs have been used after these.
    pub offset: u64,
    /// Why the input gives nothing after these.
    pub failure: Option<io::Error>,
}

pub struct Feed<'a, J: Job, I> {
    job: &'a J,
    inputs: &'a [I],
    origin: Arc<Origin>,
    /// `None` once the current input has ended.
    reader: Option<Incoming<J::Reader>>,
    /// Records read by [`Feed::has_backlog`], and what ended their input.
    ahead: VecDeque<J::Record>,
    failure: Option<io::Error>,
    input_has_records: bool,
    records: u64,
    finished_bytes: u64,
}

impl<'a, J: Job, I: Input> Feed<'a, J, I> {
    pub fn new(job: &'a J, inputs: &'a [I]) -> Self {
        Self {
            job,
            inputs,
            origin: Arc::default(),
            reader: None,
            ahead: VecDeque::new(),
            failure: None,
            input_has_records: false,
            records: 0,
            finished_bytes: 0,
        }
    }

    /// Waits for a record, and says whether more work is ready behind it.
    pub fn has_backlog(&mut self) -> bool {
        self.wait();
        if self.ahead.len() == 1 {
            self.read_ahead(false);
        }
        self.ahead.len() > 1 || !self.inputs.is_empty()
    }

    /// Waits for work and puts records in `chunk`, unless every input has ended.
    pub fn fill(&mut self, chunk: &mut Chunk<J::Records>) -> bool {
        if !self.wait() {
            return false;
        }
        let (job, most, mut len, mut weight) = (self.job, chunk.capacity, 0, 0);
        let mut has_room_after = |added: usize| {
            len += 1;
            weight += added;
            len < most && weight < CHUNK_WEIGHT
        };
        // Two closures, as one that is called twice is not inlined and copies every record.
        let mut ahead = iter::from_fn(|| self.ahead.pop_front());
        if ahead.all(|record| has_room_after(job.add(&mut chunk.records, record))) {
            self.read_while(false, |record| has_room_after(job.add(&mut chunk.records, record)));
        }
        chunk.len = len;
        chunk.failure = self.failure.take_if(|_| self.ahead.is_empty());
        chunk.origin = Arc::clone(&self.origin);
        chunk.offset = self.finished_bytes + self.reader.as_ref().map_or(0, Self::offset);
        chunk.preceding = self.records;
        self.records += len as u64;
        true
    }

    /// Blocks until there is a record or a failure to hand out, unless every input has ended.
    fn wait(&mut self) -> bool {
        while self.ahead.is_empty() && self.failure.is_none() {
            if self.reader.is_some() {
                self.read_ahead(true);
                self.input_has_records |= !self.ahead.is_empty();
                continue;
            }
            let Some(input) = self.inputs.split_off_first() else { return false };
            self.origin = Arc::new(Origin { name: input.name(), has_lines: input.has_lines() });
            self.input_has_records = false;
            match Incoming::open(input, |source| self.job.reader(source)) {
                Ok(reader) => self.reader = Some(reader),
                Err(error) => self.failure = Some(error),
            }
        }
        true
    }

    fn read_ahead(&mut self, may_wait: bool) {
        let mut next = None;
        self.read_while(may_wait, |record| {
            next = Some(record);
            false
        });
        self.ahead.extend(next);
    }

    /// Gives `take` the records that the current input has ready or `may_wait` for, while it wants more.
    #[inline]
    fn read_while(&mut self, may_wait: bool, mut take: impl FnMut(J::Record) -> bool) {
        let Some(reader) = &mut self.reader else { return };
        self.failure = loop {
            if !may_wait && !reader.is_ready() {
                return;
            }
            match reader.next() {
                Some(Ok(record)) => {
                    if !take(record) {
                        return;
                    }
                }
                Some(Err(error)) => break Some(error),
                None => {
                    break (!self.input_has_records).then(|| io::Error::other("no puzzle found"));
                }
            }
        };
        self.finished_bytes += Self::offset(reader);
        self.reader = None;
    }

    /// A pipe has no size, so no progress is shown in its bytes.
    fn offset(reader: &Incoming<J::Reader>) -> u64 {
        if let Incoming::Stored(reader) = reader { J::offset(reader) } else { 0 }
    }
}
