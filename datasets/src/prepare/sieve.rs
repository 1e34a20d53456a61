//! The checks that depend on the rows before: their size, and whether a puzzle is new.

use csp_puzzles::sudoku::{Grid, Shape};
use csp_templates::Seen;

use super::Prepare;
use super::pairs::stated_level;
use crate::pipeline::Feed;
use crate::rows::{Row, Rows};
use crate::{BadRow, Error, Fault, Shard};

/// Gives the rows of one shard that are not left out as equivalent.
pub(super) struct Sieve {
    rows: Rows,
    shard: Option<Shard>,
    by_level: bool,
    /// Whether the first input has ratings, and the shape of most of its first puzzles.
    has_ratings: Option<bool>,
    shape: Option<Shape>,
    seen: Option<Seen>,
    pub equivalent: u64,
}

impl Sieve {
    pub fn new(rows: Rows, job: &Prepare) -> Self {
        Self {
            rows,
            shard: job.shard,
            by_level: job.by_level,
            has_ratings: None,
            shape: None,
            seen: job.distinct.then(Seen::new),
            equivalent: 0,
        }
    }

    /// Whether `row` is new. A bad row does not keep out a good one that is equivalent.
    fn admit(&mut self, row: &Row) -> Result<bool, BadRow> {
        let puzzle = row.puzzle()?;
        let shape = puzzle.grid.shape();
        let usual = *self.shape.get_or_insert(row.origin.shape.unwrap_or(shape));
        if shape != usual {
            return Err(row.bad(
                Fault::Unreadable,
                format!("this puzzle is {shape}, but the others are {usual}"),
            ));
        }
        if self.seen.is_some() && !self.by_level && row.origin.has_ratings {
            stated_level(row)?;
        }
        if let Some(answer) = puzzle.stated_solution().filter(|answer| !answer.solves(&puzzle.grid))
        {
            return Err(row.bad(Fault::Wrong, why_wrong(&puzzle.grid, answer)));
        }
        Ok(self.seen.as_mut().is_none_or(|seen| seen.insert(&puzzle.grid)))
    }
}

impl Feed for Sieve {
    type Item = Result<Row, BadRow>;

    fn next(&mut self) -> Result<Option<Self::Item>, Error> {
        while let Some(row) = self.rows.next()? {
            let has_ratings = row.origin.has_ratings;
            if *self.has_ratings.get_or_insert(has_ratings) != has_ratings && !self.by_level {
                return Err(Error::MixedRatings(row.origin.name.to_string()));
            }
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

fn why_wrong(puzzle: &Grid, answer: &Grid) -> String {
    if answer.shape() != puzzle.shape() {
        return format!("the answer is {}, but the puzzle is {}", answer.shape(), puzzle.shape());
    }
    let empty = answer.layout().cells().iter().find(|&&cell| answer.get(cell).is_none());
    let changed = puzzle.filled().find(|&(cell, clue)| answer.get(cell) != Some(clue));
    match (empty, changed, answer.clash()) {
        (Some(cell), ..) => format!("the answer leaves {cell} empty"),
        (_, Some((cell, clue)), _) => {
            format!("the answer does not keep the {clue} that is given at {cell}")
        }
        (.., Some(clash)) => format!("the answer has {} twice in {}", clash.digit, clash.house),
        _ => "the answer does not solve the puzzle".into(),
    }
}
