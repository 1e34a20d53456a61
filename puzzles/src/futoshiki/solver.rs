//! Futoshiki on the engine: a variable for each cell, and an all-different for each line.

use std::time::Duration;

use csp::{Deadline, Limit, Model, Options, Stats, Var, all_different};

use super::puzzle::lines;
use super::{Puzzle, Square, Status};

/// Solves futoshiki. By default it proves each solution unique or finds a second.
#[derive(Clone, Debug)]
#[must_use]
pub struct Solver {
    solution_limit: u64,
    time_limit: Option<Duration>,
    deadline: Option<Deadline>,
    options: Options,
}

impl Default for Solver {
    fn default() -> Self {
        Self { solution_limit: 2, time_limit: None, deadline: None, options: Options::new() }
    }
}

impl Solver {
    /// The solver that stops at two solutions.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops at this many solutions.
    pub fn solution_limit(self, solution_limit: u64) -> Self {
        Self { solution_limit, ..self }
    }

    /// Gives up on a puzzle after this long.
    pub fn time_limit(self, time: Duration) -> Self {
        Self { time_limit: Some(time), ..self }
    }

    /// Gives up on every puzzle once `deadline` has passed.
    pub fn deadline(self, deadline: &Deadline) -> Self {
        Self { deadline: Some(deadline.clone()), ..self }
    }

    /// Searches with these options, and within their limits on time and nodes.
    pub fn engine(self, options: Options) -> Self {
        Self { options, ..self }
    }

    /// Solves one puzzle. One with a [contradiction](Puzzle::contradiction) needs no search.
    pub fn solve(&self, puzzle: &Puzzle) -> Answer {
        const SOUND: &str = "the model has only its own variables, with values from 1 to the side";
        if puzzle.contradiction().is_some() {
            return Answer::default();
        }
        let (model, cells) = model(puzzle);
        let mut options = self.options.clone().solution_limit(self.solution_limit);
        if let Some(time) = self.time_limit {
            options = options.time_limit(time);
        }
        if let Some(deadline) = &self.deadline {
            options = options.deadline(deadline);
        }
        let mut search = model.solver(options).solutions().expect(SOUND);
        let square = |solution: csp::Solution| Square {
            side: puzzle.side(),
            values: cells.iter().map(|cell| solution.get(cell).expect(SOUND) as u8).collect(),
        };
        let solutions = search.by_ref().map(square).collect();
        Answer { solutions, stopped: search.limit_reached(), stats: search.stats() }
    }
}

/// The model of `puzzle`, and its variables in reading order.
fn model(puzzle: &Puzzle) -> (Model, Vec<Var>) {
    let (mut model, side) = (Model::new(), puzzle.side());
    let values = |given: Option<u8>| given.map_or(1..=side as i64, |v| v.into()..=v.into());
    let cells = Vec::from_iter(puzzle.givens.iter().map(|&given| model.int("", values(given))));
    for line in lines(side) {
        model.add(all_different(line.map(|index| cells[index])));
    }
    for sign in puzzle.inequalities() {
        model.add(cells[sign.greater.index(side)].gt(cells[sign.less.index(side)]));
    }
    (model, cells)
}

/// The solutions found for one puzzle, and why the search ended.
#[derive(Clone, Debug, Default)]
pub struct Answer {
    solutions: Vec<Square>,
    stopped: Option<Limit>,
    stats: Stats,
}

impl Answer {
    /// What is known of the number of solutions.
    pub fn status(&self) -> Status {
        Status::of(self.solutions.len() as u64, self.stopped)
    }

    /// The solutions, in the order that they were found.
    pub fn solutions(&self) -> &[Square] {
        &self.solutions
    }

    /// The limit that stopped the search before it had found all the solutions asked for.
    pub fn limit_reached(&self) -> Option<Limit> {
        self.stopped.filter(|&limit| limit != Limit::Solutions)
    }

    /// The work that it took.
    pub fn stats(&self) -> Stats {
        self.stats
    }
}
