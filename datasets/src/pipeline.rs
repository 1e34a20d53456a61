//! Reads, works and writes at once, in input order and with at most three batches in memory.

use rayon::prelude::*;

use crate::{Error, Event};

/// A batch has this many chunks for each thread, so that a slow one holds up little.
const CHUNKS_PER_THREAD: usize = 16;

/// The items of a job, in order.
pub(crate) trait Feed: Send {
    type Item: Send + Sync;

    fn next(&mut self) -> Result<Option<Self::Item>, Error>;

    /// The share of them that has been given out, if that is known.
    fn share(&self) -> Option<f64>;
}

/// Has `work` done on each `chunk` items of `feed`, and passes the results to `write`.
pub(crate) fn run<F: Feed, T: Send>(
    feed: &mut F,
    chunk: usize,
    work: impl Fn(&[F::Item]) -> T + Sync,
    mut write: impl FnMut(T, &mut dyn FnMut(Event)) -> Result<(), Error> + Send,
    tell: &mut (dyn FnMut(Event) + Send),
) -> Result<(), Error> {
    let size = chunk * CHUNKS_PER_THREAD * rayon::current_num_threads();
    let (mut batch, mut done, mut rows, mut is_over) = (Vec::new(), Vec::new(), 0, false);
    while !(is_over && batch.is_empty() && done.is_empty()) {
        let (mut next, share) = (Vec::new(), feed.share());
        let serial = || {
            done.drain(..).try_for_each(|result| write(result, tell))?;
            while !is_over && next.len() < size {
                let item = feed.next()?;
                is_over = item.is_none();
                next.extend(item);
            }
            Ok(())
        };
        let (outcome, results) =
            rayon::join(serial, || batch.par_chunks(chunk).map(&work).collect());
        outcome?;
        rows += batch.len() as u64;
        tell(Event::Progress { rows, share });
        (batch, done) = (next, results);
    }
    Ok(())
}
