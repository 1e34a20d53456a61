//! What a setter asks of a puzzle: what is still open, what would close it, what is not needed, and
//! what is wrong.

use std::collections::HashSet;

use csp::{Deadline, Diagnosis, Limit, Options};

use super::model::{self, Named};
use super::rules::Clue;
use super::{Answer, Candidate, DigitSet, Grid, Layout, Solver, Status};

/// So many solutions are listed first, which settles most candidates at little cost.
const LISTED: usize = 200;

/// One thing that a puzzle states.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Statement {
    /// A given digit.
    Given(Candidate),
    /// A clue or a rule of a variant.
    Clue(Clue),
    /// The region with this index, which has more cells than there are digits, or fewer.
    Region(usize),
}

/// What a setter needs to know, which depends on how many solutions there are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Analysis {
    /// There is none.
    Unsolvable {
        /// Givens and clues that cannot all hold, although they can without any one of them. The
        /// rows, the columns and the whole regions are taken for granted.
        conflict: Vec<Statement>,
    },
    /// There is one.
    Unique {
        /// That one.
        solution: Grid,
        /// The givens and clues without any one of which it is still the only solution.
        redundant: Vec<Statement>,
    },
    /// There are several.
    Multiple {
        /// For each cell, its true candidates: the digits that it has in some solution.
        candidates: Vec<DigitSet>,
        /// The digits of which any one, as a given, would leave just one solution.
        additions: Vec<Candidate>,
    },
}

impl Analysis {
    /// Analyses `puzzle`, unless a limit comes first.
    ///
    /// ```
    /// use csp_puzzles::sudoku::{Analysis, ReadOptions};
    ///
    /// let puzzle = ReadOptions::new().read(&b"..3434....4343.."[..]).next().unwrap()?.puzzle?;
    /// let Ok(Analysis::Multiple { candidates, .. }) = Analysis::of(&puzzle.grid, &csp::Deadline::NEVER) else {
    ///     panic!("1 and 2 can change places");
    /// };
    /// assert_eq!(format!("{:?}", candidates[0]), "{1, 2}");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn of(puzzle: &Grid, deadline: &Deadline) -> Result<Self, Limit> {
        let solver = Solver::new().deadline(deadline);
        let answer = finished(solver.solve(puzzle))?;
        Ok(match answer.solutions() {
            [] => Self::Unsolvable { conflict: conflict(puzzle, deadline)? },
            [solution] => {
                let redundant = redundant(puzzle, solution, &solver)?;
                Self::Unique { solution: solution.clone(), redundant }
            }
            _ => Census::take(puzzle, &solver)?.analysis(puzzle),
        })
    }

    /// How many solutions there are.
    pub fn status(&self) -> Status {
        match self {
            Self::Unsolvable { .. } => Status::Unsolvable,
            Self::Unique { .. } => Status::Unique,
            Self::Multiple { .. } => Status::Multiple,
        }
    }
}

fn finished(answer: Answer) -> Result<Answer, Limit> {
    answer.limit_reached().map_or(Ok(answer), Err)
}

fn conflict(puzzle: &Grid, deadline: &Deadline) -> Result<Vec<Statement>, Limit> {
    let given = |cell| Some(Statement::Given(Candidate::new(cell, puzzle.get(cell)?)));
    // What is plainly broken is the smallest conflict, and the engine might settle on another.
    let broken = puzzle.layout().clues().find_map(|(clue, conditions)| {
        let cells = conditions.iter().find(|condition| condition.is_broken_by(puzzle))?.cells();
        Some(Vec::from_iter(
            cells.into_iter().filter_map(given).chain([Statement::Clue(clue.clone())]),
        ))
    });
    if let Some(clash) = puzzle.clash().filter(|_| broken.is_none()) {
        return Ok(clash.cells.into_iter().filter_map(given).collect());
    }
    let is_suspect =
        |statement: &Statement| broken.as_ref().is_none_or(|it| it.contains(statement));
    let Named { model, statements } = model::named(puzzle, is_suspect);
    match model.solver(Options::new().deadline(deadline)).why_not() {
        Ok(Diagnosis::Conflict(names)) => {
            let named =
                |name: &String| name.parse().ok().and_then(|index: usize| statements.get(index));
            Ok(names.iter().filter_map(named).cloned().collect())
        }
        Ok(Diagnosis::Unknown(limit)) => Err(limit),
        Ok(Diagnosis::Satisfiable(_)) => unreachable!("both models have the same solutions"),
        Err(_) => Err(Limit::Memory),
    }
}

/// Takes each away as a setter would, so that a dot's going bans its pair under a negative rule.
fn redundant(puzzle: &Grid, solution: &Grid, solver: &Solver) -> Result<Vec<Statement>, Limit> {
    let without_given = puzzle.filled().map(|(cell, digit)| {
        let mut rest = puzzle.clone();
        rest.set(cell, None);
        (Statement::Given(Candidate::new(cell, digit)), rest)
    });
    let rules = puzzle.layout().rules();
    let without_clue = rules.clues().iter().filter_map(|clue| {
        let mut rest = rules.clone();
        rest.retain(|other| other != clue);
        Some((
            Statement::Clue(clue.clone()),
            Grid::from_values(&Layout::new(rest), puzzle.values()).ok()?,
        ))
    });
    let mut found = Vec::new();
    for (statement, rest) in without_given.chain(without_clue) {
        if matches!(finished(solver.solve(&rest))?.solutions(), [only] if only.values() == solution.values())
        {
            found.push(statement);
        }
    }
    Ok(found)
}

/// The digits that each cell has in one solution or more, and in two or more, of those seen.
struct Census {
    seen: HashSet<Box<[u8]>>,
    once: Vec<DigitSet>,
    twice: Vec<DigitSet>,
}

impl Census {
    fn take(puzzle: &Grid, solver: &Solver) -> Result<Self, Limit> {
        let none = vec![DigitSet::EMPTY; puzzle.values().len()];
        let mut census = Self { seen: HashSet::new(), once: none.clone(), twice: none };
        let listing = solver.clone().solution_limit(LISTED as u64).keep(LISTED);
        if census.add(&finished(listing.solve(puzzle))?) < LISTED {
            return Ok(census);
        }
        for &cell in puzzle.layout().cells() {
            for digit in puzzle.candidates(cell) {
                if !census.twice[cell.index()].contains(digit) {
                    let mut supposed = puzzle.clone();
                    supposed.set(cell, Some(digit));
                    census.add(&finished(solver.solve(&supposed))?);
                }
            }
        }
        Ok(census)
    }

    /// Counts the solutions of `answer` that are new, and returns how many it has in all.
    fn add(&mut self, answer: &Answer) -> usize {
        for solution in answer.solutions().iter().filter(|it| self.seen.insert(it.values().into()))
        {
            for (cell, digit) in solution.filled() {
                self.twice[cell.index()] |= self.once[cell.index()] & digit.into();
                self.once[cell.index()].insert(digit);
            }
        }
        answer.solutions().len()
    }

    fn analysis(self, puzzle: &Grid) -> Analysis {
        let additions = puzzle.layout().cells().iter().flat_map(|&cell| {
            let lone = self.once[cell.index()] - self.twice[cell.index()];
            lone.iter().map(move |digit| Candidate::new(cell, digit))
        });
        Analysis::Multiple { additions: additions.collect(), candidates: self.once }
    }
}
