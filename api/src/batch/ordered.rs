//! Works on chunks in parallel, and writes their results in order.
//!
//! A result that is early waits. Once the room for those is taken, its thread waits too, which
//! keeps memory flat behind a slow chunk or a slow consumer.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::{mem, thread};

/// How many bytes of early results may wait, for each thread.
pub const ROOM: usize = 2 << 20;

struct Queue<R, E> {
    /// The number of the chunk to write next.
    next: u64,
    /// Results and their sizes, by the numbers of their chunks.
    early: BTreeMap<u64, (R, usize)>,
    early_bytes: usize,
    is_stopped: bool,
    error: Option<E>,
}

/// Has each of `threads` in turn `fill` a chunk, until that gives false, and `work` on it, which
/// gives the size of the result in bytes. Each thread reuses its chunk and its result. The first
/// error in the order of the chunks ends the run.
pub fn ordered<C: Default, R: Default + Send, E: Send>(
    threads: usize,
    fill: impl FnMut(&mut C) -> Result<bool, E> + Send,
    work: impl Fn(&mut C, &mut R) -> usize + Sync,
    write: impl FnMut(&mut R) -> Result<(), E> + Send,
) -> Result<(), E> {
    let queue =
        Queue { next: 0, early: BTreeMap::new(), early_bytes: 0, is_stopped: false, error: None };
    let (feed, write) = (Mutex::new((fill, 0, None)), Mutex::new(write));
    let (queue, written) = (Mutex::new(queue), Condvar::new());
    let stop = |error: Option<E>| {
        let mut queue = lock(&queue);
        (queue.is_stopped, queue.error) = (true, queue.error.take().or(error));
        written.notify_all();
    };
    let step = |chunk: &mut C, result: &mut R| {
        let number = {
            let (fill, filled, failure) = &mut *lock(&feed);
            if failure.is_some() || lock(&queue).is_stopped {
                return Ok(false);
            }
            match fill(chunk) {
                Ok(true) => mem::replace(filled, *filled + 1),
                // The chunks before it are still written, as they would be on one thread.
                end => {
                    *failure = end.err();
                    return Ok(false);
                }
            }
        };
        let size = work(chunk, result);
        let must_wait = |queue: &mut Queue<R, E>| {
            !queue.is_stopped && queue.next != number && queue.early_bytes + size > threads * ROOM
        };
        let state = written.wait_while(lock(&queue), must_wait);
        let mut state = state.unwrap_or_else(PoisonError::into_inner);
        if state.is_stopped {
            return Ok(false);
        }
        if state.next != number {
            state.early_bytes += size;
            state.early.insert(number, (mem::take(result), size));
            return Ok(true);
        }
        // Until `next` moves on, no other thread writes, and the others can queue their results.
        loop {
            drop(state);
            lock(&write)(result)?;
            state = lock(&queue);
            state.next += 1;
            written.notify_all();
            let next = state.next;
            let Some((early, size)) = state.early.remove(&next) else { return Ok(true) };
            (*result, state.early_bytes) = (early, state.early_bytes - size);
        }
    };
    let worker = || {
        let _guard = OnPanic(|| stop(None));
        let (mut chunk, mut result) = Default::default();
        while step(&mut chunk, &mut result).map_err(|error| stop(Some(error))) == Ok(true) {}
    };
    thread::scope(|scope| {
        for _ in 1..threads {
            // With fewer threads, the results are the same.
            _ = thread::Builder::new().spawn_scoped(scope, worker);
        }
        worker();
    });
    let (.., failure) = &mut *lock(&feed);
    lock(&queue).error.take().or(failure.take()).map_or(Ok(()), Err)
}

/// A panic is passed on when the threads are joined.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs its closure if the thread panics.
struct OnPanic<F: Fn()>(F);

impl<F: Fn()> Drop for OnPanic<F> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Squares the numbers up to 999, failing to write the square of `bad`.
    fn squares(threads: usize, size: usize, bad: u64) -> (Vec<u64>, Result<(), u64>) {
        let (mut numbers, mut written) = (0..1000, Vec::new());
        let fill = |chunk: &mut u64| Ok(numbers.next().map(|number| *chunk = number).is_some());
        let work = |chunk: &mut u64, result: &mut u64| {
            assert_ne!(*chunk + 2000, bad);
            thread::yield_now();
            *result = chunk.pow(2);
            size
        };
        let write = |&mut square: &mut u64| {
            written.push(square);
            if square == bad * bad { Err(bad) } else { Ok(()) }
        };
        let outcome = ordered(threads, fill, work, write);
        (written, outcome)
    }

    #[test]
    fn results_keep_their_order_until_an_error() {
        let up_to = |end| Vec::from_iter((0..end).map(|number: u64| number * number));
        for (threads, size) in [(1, 1), (4, 1), (4, ROOM), (4, 9 * ROOM)] {
            assert_eq!(squares(threads, size, 1000), (up_to(1000), Ok(())));
            assert_eq!(squares(threads, size, 500), (up_to(501), Err(500)));
        }
    }

    #[test]
    fn nothing_is_read_after_an_error_and_all_before_it_is_written() {
        for _ in 0..100 {
            let (mut read, mut written) = (0, 0);
            let fill = |_: &mut ()| {
                read += 1;
                if read > 20 { Err(read) } else { Ok(true) }
            };
            let work = |_: &mut (), _: &mut ()| {
                thread::yield_now();
                1
            };
            let write = |_: &mut ()| {
                written += 1;
                Ok(())
            };
            assert_eq!(ordered(4, fill, work, write), Err(21));
            assert_eq!((read, written), (21, 20));
        }
    }

    #[test]
    #[should_panic]
    fn a_panic_leaves_no_thread_waiting() {
        _ = squares(4, 9 * ROOM, 2100);
    }
}
