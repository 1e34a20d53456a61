//! Which rows a trace takes.

use csp_puzzles::Random;

use super::Trace;
use crate::pipeline::Feed;
use crate::rows::{Row, Rows};
use crate::{Error, Shard};

/// Some of the rows, or all of them if there are no more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Subsample {
    /// So many from the start.
    First(u64),
    /// A uniform sample, in input order. The input is read twice, first to count it.
    Random {
        /// How many.
        count: u64,
        /// It fixes the sample on every machine.
        seed: u64,
    },
}

pub(super) struct Selection {
    rows: Rows,
    shard: Option<Shard>,
    /// How many rows are wanted and how many have been chosen, for all shards together.
    wanted: u64,
    chosen: u64,
    /// For a random sample, its generator and the number of rows.
    sampling: Option<(Random, u64)>,
}

impl Selection {
    /// `again` has the same rows, if the sample is random.
    pub fn new(rows: Rows, mut again: Rows, job: &Trace) -> Result<Self, Error> {
        let (wanted, sampling) = match job.subsample {
            None => (u64::MAX, None),
            Some(Subsample::First(count)) => (count, None),
            Some(Subsample::Random { count, seed }) => {
                let mut total = 0;
                while again.next()?.is_some() {
                    total += 1;
                }
                (count, Some((Random::new(seed, 0), total)))
            }
        };
        Ok(Self { rows, shard: job.shard, wanted, chosen: 0, sampling })
    }
}

impl Feed for Selection {
    type Item = Row;

    fn next(&mut self) -> Result<Option<Row>, Error> {
        while self.chosen < self.wanted
            && let Some(row) = self.rows.next()?
        {
            // Knuth's selection sampling: each row has the chance that is left for those to come.
            let is_chosen = self.sampling.as_mut().is_none_or(|(random, total)| {
                let left = total.saturating_sub(row.index).max(1);
                (random.below(left as usize) as u64) < self.wanted - self.chosen
            });
            self.chosen += u64::from(is_chosen);
            if is_chosen && Shard::takes(self.shard, self.chosen - 1) {
                return Ok(Some(row));
            }
        }
        Ok(None)
    }

    fn share(&self) -> Option<f64> {
        let of_wanted = self.chosen as f64 / self.wanted.max(1) as f64;
        self.rows.share().map(|of_input| of_input.max(of_wanted))
    }
}
