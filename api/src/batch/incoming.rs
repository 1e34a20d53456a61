//! The records of an input, for a caller that must not wait while it holds unanswered ones.
//!
//! A file never makes its reader wait. A pipe is read by a thread of its own, which hands over what
//! it has before each wait.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;
use std::sync::mpsc::{self, Receiver, SyncSender, TryRecvError};
use std::thread::{self, JoinHandle};
use std::{io, mem, panic, vec};

use super::{Input, Opened, Source};

/// The most records that are handed over at a time.
const BATCH: usize = 1024;

/// How many batches the thread may be ahead.
const QUEUE: usize = 2;

thread_local! {
    /// What a pipe's thread does before it waits. The source cannot own that, as it is `Send`,
    /// and the outbox would then take a lock for each record.
    static BEFORE_WAIT: OnceCell<Box<dyn Fn()>> = const { OnceCell::new() };
}

/// The records of an opened input.
pub enum Incoming<R: Iterator> {
    /// They are read on demand.
    Stored(R),
    /// They are read by a thread.
    Piped(Piped<R::Item>),
}

pub struct Piped<T> {
    batch: vec::IntoIter<T>,
    /// Whether the pipe was empty after `batch`. If not, the next is worth waiting for.
    is_dry: bool,
    batches: Receiver<(Vec<T>, bool)>,
    thread: Option<JoinHandle<()>>,
}

/// The thread's end of the channel.
struct Outbox<T> {
    batch: Vec<T>,
    batches: SyncSender<(Vec<T>, bool)>,
    /// Whether the last batch said that the pipe was empty.
    is_dry: bool,
}

impl<R: Iterator<Item: Send> + Send + 'static> Incoming<R> {
    /// Opens `input`, and gives its bytes to `reader`.
    pub fn open(input: &impl Input, reader: impl FnOnce(Source) -> R) -> io::Result<Self> {
        let pipe = match input.opened()? {
            Opened::Stored(source) => return Ok(Self::Stored(reader(source))),
            Opened::Piped(pipe) => pipe,
        };
        let (sender, batches) = mpsc::sync_channel(QUEUE);
        let before_wait = || BEFORE_WAIT.with(|action| action.get().map_or((), |action| action()));
        let mut records = reader(pipe(Box::new(before_wait)));
        let thread = thread::Builder::new().spawn(move || {
            let outbox = Outbox { batch: Vec::new(), batches: sender, is_dry: true };
            let outbox = Rc::new(RefCell::new(outbox));
            // It is weak so that the channel closes with this closure, also in a panic.
            let shared = Rc::downgrade(&outbox);
            let flush = move || _ = shared.upgrade().map(|outbox| outbox.borrow_mut().send(true));
            BEFORE_WAIT.with(|action| _ = action.set(Box::new(flush)));
            if records.all(|record| outbox.borrow_mut().push(record)) {
                outbox.borrow_mut().send(false);
            }
        })?;
        let batch = vec::IntoIter::default();
        Ok(Self::Piped(Piped { batch, is_dry: true, batches, thread: Some(thread) }))
    }

    /// Whether the next record, or the end, comes without a wait for the writer.
    #[inline]
    pub fn is_ready(&mut self) -> bool {
        match self {
            Self::Stored(_) => true,
            Self::Piped(piped) => piped.batch.len() > 0 || piped.receive(false),
        }
    }
}

impl<R: Iterator> Iterator for Incoming<R> {
    type Item = R::Item;

    #[inline(always)]
    fn next(&mut self) -> Option<R::Item> {
        match self {
            Self::Stored(reader) => reader.next(),
            Self::Piped(piped) => {
                if piped.batch.len() == 0 {
                    piped.receive(true);
                }
                piped.batch.next()
            }
        }
    }
}

impl<T> Piped<T> {
    /// Takes the next records or meets the end, unless that is a wait for the writer and it may
    /// not wait.
    #[cold]
    fn receive(&mut self, may_wait: bool) -> bool {
        while self.batch.len() == 0 {
            let received = match self.is_dry && !may_wait {
                true => self.batches.try_recv(),
                false => self.batches.recv().map_err(TryRecvError::from),
            };
            match received {
                Ok((batch, is_dry)) => (self.batch, self.is_dry) = (batch.into_iter(), is_dry),
                Err(TryRecvError::Empty) => return false,
                Err(TryRecvError::Disconnected) => {
                    // A panic must not pass for the end of the input.
                    if let Some(Err(cause)) = self.thread.take().map(JoinHandle::join) {
                        panic::resume_unwind(cause);
                    }
                    break;
                }
            }
        }
        true
    }
}

impl<T> Outbox<T> {
    /// Says whether records are still wanted, as does [`Self::send`].
    #[inline]
    fn push(&mut self, record: T) -> bool {
        self.batch.push(record);
        self.batch.len() < BATCH || self.send(false)
    }

    fn send(&mut self, is_dry: bool) -> bool {
        let is_news = mem::replace(&mut self.is_dry, is_dry) != is_dry || !self.batch.is_empty();
        // A batch that grew from nothing would copy its records again and again.
        let next = Vec::with_capacity(if self.batch.len() > 1 { BATCH } else { 0 });
        !is_news || self.batches.send((mem::replace(&mut self.batch, next), is_dry)).is_ok()
    }
}
