//! Reads, works and writes at once, in input order and with flat memory.

use csp_api::batch;

use crate::{Error, Event};

/// This many results may wait for each thread, so that a slow chunk holds up little.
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
    let (mut rows, mut is_over) = (0, false);
    batch::ordered(
        rayon::current_num_threads(),
        |(items, share): &mut (Vec<F::Item>, Option<f64>)| {
            items.clear();
            while !is_over && items.len() < chunk {
                let item = feed.next()?;
                is_over = item.is_none();
                items.extend(item);
            }
            *share = feed.share();
            Ok(!items.is_empty())
        },
        |(items, share), done: &mut Option<_>| {
            *done = Some((work(items), items.len() as u64, *share));
            batch::ROOM / CHUNKS_PER_THREAD
        },
        |done| {
            let (result, count, share) = done.take().expect("each chunk has a result");
            write(result, tell)?;
            rows += count;
            tell(Event::Progress { rows, share });
            Ok(())
        },
    )
}
