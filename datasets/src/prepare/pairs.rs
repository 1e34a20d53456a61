//! From a row to its bucket, and its puzzle and solution with their copies.

use csp_puzzles::Random;
use csp_puzzles::sudoku::{Answer, Grid, Layout, Position, Puzzle, Solver, Status};
use csp_strategies::{Rater, Se};
use csp_templates::Transform;

use super::Prepare;
use crate::rows::Row;
use crate::{BadRow, Fault};

const TOP_LEVEL: Se = Se::from_tenths(90);
/// A rating becomes part of a file's name.
const MAX_RATING_LENGTH: usize = 32;

pub(super) struct Pairs {
    pub bucket: String,
    pub layout: &'static Layout,
    /// The bytes for each of the bucket's [arrays](crate::part::Part::ARRAYS).
    pub arrays: Vec<Vec<u8>>,
    /// Whether the solution was computed, and the level.
    pub is_solved: bool,
    pub is_rated: bool,
}

pub(super) fn make(rows: &[Result<Row, BadRow>], job: &Prepare) -> Vec<Result<Pairs, BadRow>> {
    // A stated answer is known to solve its puzzle, but only a search shows that no other does.
    let is_trusted = |puzzle: &Puzzle| job.trusts_answers && puzzle.stated_solution().is_some();
    let puzzles = rows.iter().flatten().flat_map(Row::puzzle).filter(|puzzle| !is_trusted(puzzle));
    let solver = job.time_limit.map_or_else(Solver::new, |time| Solver::new().time_limit(time));
    let answers = solver.solve_batch(&Vec::from_iter(puzzles.map(|puzzle| puzzle.grid.clone())));
    let mut answers = answers.iter();
    let make = |row: &Result<Row, BadRow>| {
        let row = row.as_ref().map_err(BadRow::clone)?;
        let puzzle = row.puzzle()?;
        let solution = match puzzle.stated_solution().filter(|_| is_trusted(puzzle)) {
            Some(stated) => stated,
            None => only_solution(row, &puzzle.grid, answers.next().expect("each was solved"))?,
        };
        let is_rated = job.by_level || !row.origin.has_ratings;
        let (bucket, rating) = if is_rated {
            let se = computed_se(row, &puzzle.grid, job)?;
            (se.level().to_string(), se.into())
        } else {
            let bucket = stated_bucket(row)?;
            let number = bucket.parse().ok().filter(|number: &f64| number.is_finite());
            (bucket, number.unwrap_or(f64::NAN))
        };
        let minutes = job.minutes.then(|| row.minutes(job.time_limit)).transpose()?;

        let mut grids = [&puzzle.grid, solution].map(|grid| grid.values().to_vec());
        let mut random = None;
        for _ in 0..job.copies {
            let random = random.get_or_insert_with(|| Random::new(job.seed, row.index));
            let transform = Transform::random(solution.layout(), random);
            grids[0].extend(transform.apply(&puzzle.grid).values());
            grids[1].extend(transform.apply(solution).values());
        }
        let layout = solution.layout().plain().expect("a row with other rules is a bad one");
        let is_solved = puzzle.stated_solution().is_none();
        let numbers = [row.index.to_le_bytes(), rating.to_le_bytes()];
        let numbers = numbers.into_iter().chain(minutes.map(f64::to_le_bytes));
        let columns = numbers.map(|number| number.repeat(usize::from(job.copies) + 1));
        let arrays = grids.into_iter().chain(columns).collect();
        Ok(Pairs { bucket, layout, arrays, is_solved, is_rated })
    };
    rows.iter().map(make).collect()
}

fn only_solution<'a>(row: &Row, puzzle: &Grid, answer: &'a Answer) -> Result<&'a Grid, BadRow> {
    use csp_strategies::Error;
    let error = match (answer.status(), answer.solutions()) {
        (Status::Unique, [solution]) => return Ok(solution),
        (_, [first, second]) => {
            first.first_difference(second).map_or(Error::OutOfTime, Error::SeveralSolutions)
        }
        (Status::Unsolvable, _) => puzzle.clash().map_or(Error::NoSolution, Error::Clash),
        _ => Error::OutOfTime,
    };
    Err(row.bad((&error).into(), error))
}

fn computed_se(row: &Row, puzzle: &Grid, job: &Prepare) -> Result<Se, BadRow> {
    let rater = job.time_limit.map_or_else(Rater::new, |time| Rater::new().time_limit(time));
    let ceiling = job.up_to.unwrap_or(Se::quick_ceiling(puzzle.shape())).max(TOP_LEVEL);
    match rater.se_up_to(&Position::new(puzzle), ceiling) {
        Ok(rating) if !rating.is_lower_bound || rating.se >= TOP_LEVEL => Ok(rating.se),
        Ok(rating) => Err(row
            .bad(Fault::Unknown, format!("its rating is only known to be {} or more", rating.se))),
        Err(error) => Err(row.bad((&error).into(), error)),
    }
}

/// The rating in one spelling, so that `5`, `05` and `5.0` share a bucket, as do `Hard` and `hard`.
pub(super) fn stated_bucket(row: &Row) -> Result<String, BadRow> {
    let Some(rating) = row.bucket() else {
        return Err(row.bad(Fault::Unreadable, "this row has no rating, though others have"));
    };
    // Before three digits, a comma may mark thousands, and so is refused.
    let is_decimal = rating.rsplit_once(',').is_some_and(|(_, after)| after.len() != 3);
    let rating = rating.replacen(',', ".", is_decimal.into());
    let is_plain = |c: char| c.is_ascii_alphanumeric() || " .+-_".contains(c);
    if rating.len() > MAX_RATING_LENGTH || !rating.chars().all(is_plain) {
        let cause =
            format!("a rating must be a number, or up to {MAX_RATING_LENGTH} letters and digits");
        return Err(row.bad(Fault::Unreadable, cause));
    }
    Ok(match rating.parse::<f64>() {
        Ok(number) if number.abs() < 1e15 && !rating.contains(['e', 'E']) => {
            (number + 0.0).to_string()
        }
        _ => rating.to_lowercase().replace(' ', "_"),
    })
}
