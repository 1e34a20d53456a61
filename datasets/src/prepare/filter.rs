//! The checks that depend on the rows before: their size, their rules, and whether a puzzle is new.

use csp_puzzles::sudoku::Layout;
use csp_templates::Seen;

use super::Prepare;
use super::pairs::stated_bucket;
use crate::pipeline::Feed;
use crate::rows::{Row, Rows};
use crate::{BadRow, Error, Fault, Shard};

/// Gives the rows of one shard that are not left out as equivalent.
pub(super) struct RowFilter {
    rows: Rows,
    shard: Option<Shard>,
    by_level: bool,
    /// Whether the first input has ratings, and the side of most of its first puzzles.
    has_ratings: Option<bool>,
    side: Option<usize>,
    /// That of the first puzzle with that side.
    layout: Option<&'static Layout>,
    seen: Option<Seen>,
    pub equivalent: u64,
}

impl RowFilter {
    pub fn new(rows: Rows, job: &Prepare) -> Self {
        Self {
            rows,
            shard: job.shard,
            by_level: job.by_level,
            has_ratings: None,
            side: None,
            layout: None,
            seen: job.distinct.then(Seen::new),
            equivalent: 0,
        }
    }

    /// Stops the job at a row that belongs in other arrays. Neither kind can be called the bad one.
    fn check_kind(&mut self, row: &Row) -> Result<(), Error> {
        let has_ratings = row.origin.has_ratings;
        if *self.has_ratings.get_or_insert(has_ratings) != has_ratings && !self.by_level {
            return Err(Error::MixedRatings(row.origin.name.to_string()));
        }
        if !has_ratings && !self.by_level && row.bucket().is_some() {
            return Err(Error::LateRating(row.place()));
        }
        let Ok(puzzle) = row.puzzle() else { return Ok(()) };
        let Some(layout) = puzzle.grid.layout().plain() else { return Ok(()) };
        let shape = layout.shape();
        // A row of another size is more often damaged than meant, and so is only a bad row.
        if *self.side.get_or_insert(row.origin.shape.unwrap_or(shape).side()) == shape.side()
            && let usual = *self.layout.get_or_insert(layout)
            && usual != layout
        {
            let (found, usual) = (rules(layout), rules(usual));
            return Err(Error::MixedRules { place: row.place(), found, usual });
        }
        Ok(())
    }

    /// Whether `row` is new. A bad row does not keep out a good one that is equivalent.
    fn admit(&mut self, row: &Row) -> Result<bool, BadRow> {
        let shape = row.puzzle()?.grid.shape();
        if let Some(side) = self.side.filter(|&side| side != shape.side()) {
            let cause = format!("this puzzle is {shape}, but the others are {side}x{side}");
            return Err(row.bad(Fault::Unreadable, cause));
        }
        if self.seen.is_some() && !self.by_level && row.origin.has_ratings {
            stated_bucket(row)?;
        }
        let puzzle = row.checked()?;
        Ok(self.seen.as_mut().is_none_or(|seen| seen.insert(&puzzle.grid)))
    }
}

impl Feed for RowFilter {
    type Item = Result<Row, BadRow>;

    fn next(&mut self) -> Result<Option<Self::Item>, Error> {
        while let Some(row) = self.rows.next()? {
            self.check_kind(&row)?;
            match (self.admit(&row), Shard::takes(self.shard, row.index)) {
                (_, false) => {}
                (Ok(false), true) => self.equivalent += 1,
                (admitted, true) => return Ok(Some(admitted.map(|_| row))),
            }
        }
        Ok(None)
    }

    fn share(&self) -> Option<f64> {
        self.rows.share()
    }
}

fn rules(layout: &Layout) -> String {
    let variant = layout.variant().name();
    format!("{variant} with {}x{} boxes", layout.shape().box_height(), layout.shape().box_width())
}
