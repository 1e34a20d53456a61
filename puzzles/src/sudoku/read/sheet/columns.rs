//! Which columns of a table hold the puzzle, its solution and its rating.

use std::ops::Range;

use super::SheetError;
use super::fields::{Fields, GridField, NOTHING, cell, rounded_length};
use crate::sudoku::Shape;
use crate::sudoku::read::RATING;
use crate::sudoku::read::row::shape_with_cells;
use crate::sudoku::read::symbol::Symbol;

const PUZZLE: &str = "puzzle puzzles quiz quizzes question questions sudoku sudokus grid board \
    givens problem mission unsolved input inputs";
const SOLUTION: &str = "solution solutions answer answers solved target output outputs";
/// Words that make a heading speak about a grid, as in `puzzle_id`.
const ABOUT: &str = "id name no num number count size time date type source url";

/// What the names in a header say.
#[derive(Default)]
pub(super) struct Header {
    pub line: u64,
    puzzle: Option<Range<usize>>,
    solution: Option<Range<usize>>,
    rating: Option<usize>,
    /// The columns that state a rule, with its name.
    pub rules: Vec<(usize, &'static str)>,
    names: Vec<String>,
}

impl Header {
    pub fn of(line: u64, fields: &Fields) -> Self {
        let names: Vec<String> =
            fields.iter().map(|name| String::from_utf8_lossy(name).to_lowercase()).collect();
        let has = |name: &str, list: &str| {
            name.split(|c: char| !c.is_alphanumeric()).any(|word| is_among(word, list))
        };
        let find = |list: &str, unless: &str| {
            // More words are a sentence.
            let is_short = |name: &str| name.split_whitespace().count() <= 4;
            let fits = |name: &String| {
                is_short(name) && has(name, list) && !has(name, unless) && !has(name, ABOUT)
            };
            let exact = names.iter().position(|name| is_among(name, list));
            exact.or_else(|| names.iter().position(fits)).map(|column| column..column + 1)
        };
        let mut runs = numbered_runs(&names).into_iter();
        let (puzzle, solution) = match (runs.next(), runs.next()) {
            (Some(first), Some(second)) if has(&stem(&names[first.start]), SOLUTION) => {
                (Some(second), Some(first))
            }
            (None, _) => (find(PUZZLE, SOLUTION), find(SOLUTION, "")),
            runs => runs,
        };
        let rating = RATING.split(' ').find_map(|word| names.iter().position(|n| has(n, word)));
        let column = |rule| Some((names.iter().position(|name| name == rule)?, rule));
        let rules = ["variant", "box"].into_iter().filter_map(column).collect();
        Self { line, puzzle, solution, rating, rules, names }
    }

    /// Whether `text` is the header of a table with one column.
    pub fn is_lone_name(text: &[u8]) -> bool {
        str::from_utf8(text).is_ok_and(|text| is_among(&text.to_ascii_lowercase(), PUZZLE))
    }

    /// Whether this is surely the header of a table of puzzles, and no title.
    pub fn is_sure(&self) -> bool {
        self.puzzle.is_some() && self.names.iter().filter(|name| !name.is_empty()).count() > 1
    }

    /// Whether it names more than the puzzle, so that a bad row under it is no reason to drop it.
    pub fn is_firm(&self) -> bool {
        self.is_sure() && !self.is_wide() && (self.solution.is_some() || self.rating.is_some())
    }

    /// Whether this starts a table, or repeats the header `before` as in files that were joined.
    pub fn starts_table(&self, before: Option<&Self>) -> bool {
        self.is_exact() || before.is_some_and(|before| before.names == self.names)
    }

    /// Whether this is a header even among rows, whose names and notes may have its words too.
    pub fn is_exact(&self) -> bool {
        let is_name = |name: &String| name.is_empty() || name.contains(char::is_alphabetic);
        let is_exact = |columns: &Range<usize>| {
            let name = self.names[columns.start].trim_start_matches(['#', ' ']);
            is_among(name, PUZZLE) && self.names.iter().skip(1).all(is_name)
        };
        let has_gap = self.names.iter().skip(1).rev().skip(1).any(String::is_empty);
        let is_named = self.solution.is_some() || self.puzzle.as_ref().is_some_and(is_exact);
        self.is_sure() && (self.is_wide() || (is_named && !has_gap))
    }

    pub fn len(&self) -> usize {
        self.names.len()
    }

    /// Whether this has values in two columns or more, and so is no title, but no name in `column`.
    pub fn lacks(&self, column: usize) -> bool {
        let is_damaged = |name: &String| !name.contains(char::is_alphabetic) && name.len() > 3;
        let filled = self.names.iter().filter(|name| !name.is_empty()).count();
        let name = self.names.get(column).filter(|_| !self.is_wide());
        filled > 1 && name.is_some_and(|name| name.is_empty() || is_damaged(name))
    }

    /// Whether this names a column for each cell.
    pub fn is_wide(&self) -> bool {
        self.puzzle.as_ref().is_some_and(|columns| columns.len() > 1)
    }
}

fn is_among(word: &str, list: &str) -> bool {
    !word.is_empty() && list.split(' ').any(|known| known == word)
}

/// What stands before the number of a name.
fn stem(name: &str) -> String {
    name.chars().take_while(|c| !c.is_ascii_digit()).collect()
}

/// The stretches of names such as `r1c1`, `A1` or `cell_0` that have one for each cell of a grid.
fn numbered_runs(names: &[String]) -> Vec<Range<usize>> {
    let family = |name: &String| {
        let is_numbered = name.ends_with(|c: char| c.is_ascii_digit());
        is_numbered.then(|| Some(stem(name)).filter(|stem| stem.len() > 1))
    };
    // Bare numbers that do not count upward are cells.
    let follows = |a: &String, b: &String| match (a.parse::<f64>(), b.parse::<f64>()) {
        (Ok(a), Ok(b)) => a + 1.0 == b,
        _ => family(a).is_some() && family(a) == family(b),
    };
    let (mut runs, mut start) = (Vec::new(), 0);
    for run in names.chunk_by(follows) {
        runs.extend(grids_in(start..start + run.len()));
        start += run.len();
    }
    runs
}

/// The one or two grids that have exactly a cell in each of `columns`.
fn grids_in(columns: Range<usize>) -> Vec<Range<usize>> {
    let middle = columns.start + columns.len() / 2;
    match (shape_with_cells(columns.len()), shape_with_cells(columns.len() / 2)) {
        (Some(_), _) => vec![columns],
        (_, Some(_)) if columns.len().is_multiple_of(2) => {
            vec![columns.start..middle, middle..columns.end]
        }
        _ => Vec::new(),
    }
}

/// A grid takes one column, or one for each of its cells.
#[derive(Clone)]
pub(super) struct Columns {
    pub puzzle: Range<usize>,
    pub solution: Option<Range<usize>>,
    pub rating: Option<usize>,
}

impl Columns {
    /// The columns that `header` names, if it is sure of them.
    pub fn named(header: &Header) -> Option<Self> {
        let puzzle = header.puzzle.clone().filter(|_| header.is_sure())?;
        Some(Self { puzzle, solution: header.solution.clone(), rating: header.rating })
    }

    /// The columns of a row that has a whole grid in a field.
    pub fn of_row(fields: &Fields, header: &Header) -> Option<Result<Self, SheetError>> {
        let is = |named: &Option<Range<usize>>, column: usize| *named == Some(column..column + 1);
        let texts = fields.iter().enumerate();
        let mut grids: Vec<_> =
            texts.filter_map(|(at, text)| Some((at, GridField::of(text)?))).collect();
        let named = grids.iter().find(|(at, _)| is(&header.puzzle, *at)).copied();
        let cells = named.or(grids.iter().copied().max_by_key(|(_, grid)| grid.cells))?.1.cells;
        grids.retain(|(at, grid)| {
            4 * grid.cells.abs_diff(cells) <= cells
                && !(header.puzzle.is_some() && is(&header.solution, *at))
        });
        let is_rounded = |at: usize| rounded_length(fields.get(at)).is_some();
        let mut open = grids.iter().filter(|(_, grid)| !grid.is_full).map(|(at, _)| *at);
        let puzzle = match (named.filter(|_| header.is_sure()), open.next(), open.next()) {
            (Some((at, _)), ..) | (_, Some(at), None) => at,
            (_, Some(first), Some(second)) if is_rounded(second) => first,
            (_, Some(first), Some(second)) if is_rounded(first) => second,
            (_, Some(first), Some(second)) => {
                return Some(Err(SheetError::TwoPuzzles { columns: [first, second] }));
            }
            (_, None, _) => grids.first()?.0,
        };
        let full = grids.iter().find(|(at, grid)| *at != puzzle && grid.is_full);
        let solution = full.map(|&(at, _)| at..at + 1).or(header.solution.clone());
        let solution = solution.filter(|columns| columns.start != puzzle);
        Some(Ok(Self { puzzle: puzzle..puzzle + 1, solution, rating: header.rating }))
    }

    /// The columns of a row that has a field for each cell of a puzzle, and so is no row of a grid.
    pub fn of_cells(fields: &Fields, header: &Header, shape: Option<Shape>) -> Option<Self> {
        let cells: Vec<Option<Symbol>> = fields.iter().map(cell).collect();
        let run = cells.split(Option::is_none).max_by_key(|run| run.len())?;
        let start = cells.windows(run.len().max(1)).position(|window| window == run)?;
        let mut clues: Vec<_> = run.iter().flatten().filter(|symbol| symbol.is_clue()).collect();
        let all = clues.len();
        clues.sort_unstable();
        clues.dedup();
        let used = run.iter().rposition(|symbol| *symbol != Some(NOTHING))? + 1;
        let fits =
            clues.last().is_none_or(|&&last| last <= Symbol::Number(run.len().isqrt() as u32));
        let is_puzzle = match shape {
            Some(shape) => run.len() >= shape.cell_count() && used > shape.side() + 2,
            None => used > Shape::MAX_SIDE + 2 || (run.len() >= 16 && fits && all > clues.len()),
        };
        if !is_puzzle {
            return None;
        }
        if header.is_wide() {
            return Self::named(header);
        }
        // A row may end with a delimiter. One that starts with an empty cell cannot be told apart.
        let mut grids = grids_in(start..start + run.len());
        if grids.is_empty() && used < run.len() {
            grids = grids_in(start..start + run.len() - 1);
        }
        let has_gaps = |grid: &Range<usize>| {
            cells[grid.clone()].iter().flatten().any(|symbol| !symbol.is_clue())
        };
        grids.sort_by_key(|grid| !has_gaps(grid));
        let mut grids = grids.into_iter();
        let puzzle = grids.next().unwrap_or(start..start + run.len());
        Some(Self { puzzle, solution: grids.next(), rating: header.rating })
    }
}
