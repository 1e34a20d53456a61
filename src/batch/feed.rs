//! Cuts the inputs' records into numbered chunks, and never waits for input while it holds some.

use std::collections::VecDeque;
use std::io::{self, ErrorKind};
use std::sync::Arc;

use super::{CHUNK_WEIGHT, Job};
use crate::input::Input;

/// How messages refer to an input.
#[derive(Default)]
pub struct Origin {
    pub name: String,
    pub has_lines: bool,
}

/// Consecutive records of one input.
pub struct Chunk<R> {
    /// The place among the chunks, from 0.
    pub number: u64,
    pub origin: Arc<Origin>,
    pub records: Vec<R>,
    /// How many records of all the inputs came before these.
    pub preceding: u64,
    /// How many bytes of all the inputs have been used after these.
    pub offset: u64,
    /// Why the input gives nothing after these.
    pub failure: Option<io::Error>,
}

impl<R> Chunk<R> {
    pub fn new() -> Self {
        let (origin, records) = Default::default();
        Self { number: 0, origin, records, preceding: 0, offset: 0, failure: None }
    }
}

pub struct Feed<'a, J: Job> {
    job: &'a J,
    inputs: &'a [Input],
    origin: Arc<Origin>,
    /// `None` once the current input has ended.
    reader: Option<J::Reader>,
    /// Records read by [`Feed::has_backlog`], and what ended their input.
    ahead: VecDeque<J::Record>,
    failure: Option<io::Error>,
    /// The reader had nothing ready, so only [`Feed::wait`] may ask it again.
    is_dry: bool,
    input_has_records: bool,
    chunks: u64,
    records: u64,
    finished_bytes: u64,
}

impl<'a, J: Job> Feed<'a, J> {
    pub fn new(job: &'a J, inputs: &'a [Input]) -> Self {
        Self {
            job,
            inputs,
            origin: Arc::default(),
            reader: None,
            ahead: VecDeque::new(),
            failure: None,
            is_dry: false,
            input_has_records: false,
            chunks: 0,
            records: 0,
            finished_bytes: 0,
        }
    }

    /// Waits for a record, and says whether more work is ready behind it.
    pub fn has_backlog(&mut self) -> bool {
        self.wait();
        if self.ahead.len() == 1 {
            let second = self.read();
            self.ahead.extend(second);
        }
        self.ahead.len() > 1 || !self.inputs.is_empty()
    }

    /// Waits for work and puts up to `most` records in `chunk`, unless every input has ended.
    pub fn fill(&mut self, chunk: &mut Chunk<J::Record>, most: usize) -> bool {
        if !self.wait() {
            return false;
        }
        chunk.records.clear();
        let mut weight = 0usize;
        while chunk.records.len() < most && weight < CHUNK_WEIGHT {
            let Some(record) = self.ahead.pop_front().or_else(|| self.read()) else { break };
            weight = weight.saturating_add(self.job.weight(&record));
            chunk.records.push(record);
        }
        chunk.failure = self.failure.take_if(|_| self.ahead.is_empty());
        chunk.origin = Arc::clone(&self.origin);
        chunk.offset = self.finished_bytes + self.reader.as_ref().map_or(0, J::offset);
        (chunk.number, chunk.preceding) = (self.chunks, self.records);
        self.chunks += 1;
        self.records += chunk.records.len() as u64;
        true
    }

    /// Blocks until there is a record or a failure to hand out, unless every input has ended.
    fn wait(&mut self) -> bool {
        while self.ahead.is_empty() && self.failure.is_none() {
            self.is_dry = false;
            if self.reader.is_some() {
                let record = self.read();
                self.input_has_records |= record.is_some();
                self.ahead.extend(record);
                continue;
            }
            let Some(input) = self.inputs.split_off_first() else { return false };
            self.origin = Arc::new(Origin { name: input.name(), has_lines: input.has_lines() });
            self.input_has_records = false;
            match input.open() {
                Ok(source) => self.reader = Some(self.job.reader(source)),
                Err(error) => self.failure = Some(error),
            }
        }
        true
    }

    /// The current input's next record, unless it has ended or has none ready.
    #[inline]
    fn read(&mut self) -> Option<J::Record> {
        let reader = self.reader.as_mut().filter(|_| !self.is_dry)?;
        self.failure = match reader.next() {
            Some(Ok(record)) => return Some(record),
            Some(Err(error)) if error.kind() == ErrorKind::WouldBlock => {
                self.is_dry = true;
                return None;
            }
            Some(Err(error)) => Some(error),
            None => (!self.input_has_records).then(|| io::Error::other("no puzzle found")),
        };
        self.finished_bytes += J::offset(reader);
        self.reader = None;
        None
    }
}
