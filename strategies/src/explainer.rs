//! Hints and whole solutions, for positions that are checked first.
//!
//! The solution is known here and nowhere below: it finds a player's mistakes, supplies guesses,
//! and checks each deduction before it is handed out.

use std::fmt;
use std::iter::FusedIterator;
use std::time::Duration;

use csp::Deadline;
use csp_puzzles::sudoku::{Alphabet, Candidate, Grid, Position, Solver, Status};

use crate::any_board::AnyBoard;
use crate::change::Change;
use crate::findings::Wanted;
use crate::ladder::run_strategies;
use crate::{Deduction, Error, Ladder, Reason, Strategy, Words};

/// What happens where no strategy on the ladder applies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum WhenStuck {
    /// A cell with the fewest candidates gets the solution's digit, as [`Strategy::GUESS`].
    #[default]
    Guess,
    /// The steps end.
    Stop,
}

/// How much a deduction carries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Detail {
    /// Its pattern and its sentence too.
    #[default]
    Full,
    /// Only its strategy and what it changes, which is several times faster.
    Bare,
}

/// Gives hints and step-by-step solutions.
///
/// The puzzle must have exactly one solution, and the position must be true to it.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Explainer {
    ladder: Ladder,
    alphabet: Alphabet,
    detail: Detail,
    when_stuck: WhenStuck,
    time_limit: Option<Duration>,
    deadline: Deadline,
}

impl Explainer {
    /// The default ladder, in full detail, with guesses and no time limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the strategies.
    pub fn ladder(self, ladder: Ladder) -> Self {
        Self { ladder, ..self }
    }

    /// Sets the symbols that sentences show digits with.
    pub fn alphabet(self, alphabet: Alphabet) -> Self {
        Self { alphabet, ..self }
    }

    /// Sets how much each deduction carries.
    pub fn detail(self, detail: Detail) -> Self {
        Self { detail, ..self }
    }

    /// Sets what happens where the strategies run out.
    pub fn when_stuck(self, when_stuck: WhenStuck) -> Self {
        Self { when_stuck, ..self }
    }

    /// Limits the time for each position, with all its steps.
    pub fn time_limit(self, time: Duration) -> Self {
        Self { time_limit: Some(time), ..self }
    }

    /// Ends all work once `deadline` has passed.
    pub fn deadline(self, deadline: &Deadline) -> Self {
        Self { deadline: deadline.clone(), ..self }
    }

    /// The steps from `position` to the solution, each the easiest there is. They are found lazily.
    pub fn steps(&self, position: &Position) -> Result<Steps, Error> {
        let deadline = self.deadline.within(self.time_limit);
        let solution = solve(position.givens(), &deadline)?;
        check_position(position, &solution)?;
        let words = Words { alphabet: self.alphabet, shape: solution.shape() };
        Ok(Steps {
            board: AnyBoard::new(position.clone()),
            solution,
            ladder: self.ladder.clone(),
            words: (self.detail == Detail::Full).then_some(words),
            when_stuck: self.when_stuck,
            deadline,
            ended: false,
        })
    }

    /// The easiest deduction, if the ladder has one. It is never a guess.
    pub fn hint(&self, position: &Position) -> Result<Option<Deduction>, Error> {
        Steps { when_stuck: WhenStuck::Stop, ..self.steps(position)? }.next().transpose()
    }

    /// Every deduction of every strategy on the ladder, easiest first. A strategy that has several
    /// ways to the same change gives one.
    pub fn all_hints(&self, position: &Position) -> Result<Vec<Deduction>, Error> {
        self.steps(position)?.found_by(self.ladder.strategies(), Wanted::All)?.collect()
    }
}

fn solve(puzzle: &Grid, deadline: &Deadline) -> Result<Grid, Error> {
    let answer = Solver::new().deadline(deadline).solve(puzzle);
    match (answer.status(), answer.solutions()) {
        (Status::Unique, [solution]) => Ok(solution.clone()),
        (_, [first, second]) => {
            Err(first.first_difference(second).map_or(Error::OutOfTime, Error::SeveralSolutions))
        }
        (Status::Unsolvable, _) => Err(puzzle.clash().map_or(Error::NoSolution, Error::Clash)),
        _ => Err(Error::OutOfTime),
    }
}

/// Finds a player's mistake. A wrong entry comes first, as it eliminates true candidates too.
fn check_position(position: &Position, solution: &Grid) -> Result<(), Error> {
    let entry = |cell| position.grid().get(cell);
    // `|` has no branch to mispredict.
    let is_kept =
        |&(cell, digit): &_| (entry(cell) == Some(digit)) | position.has(Candidate { cell, digit });
    let Some((lost, _)) = solution.filled().find(|truth| !is_kept(truth)) else { return Ok(()) };
    Err(match position.grid().filled().find(|&(cell, digit)| solution.get(cell) != Some(digit)) {
        Some((cell, digit)) => Error::WrongEntry(Candidate { cell, digit }),
        None => Error::WrongElimination(lost),
    })
}

/// A lazy iterator over the steps of a solution. It ends after an error.
#[must_use]
pub struct Steps {
    board: AnyBoard,
    solution: Grid,
    ladder: Ladder,
    words: Option<Words>,
    when_stuck: WhenStuck,
    deadline: Deadline,
    ended: bool,
}

impl Steps {
    /// The position after the steps so far.
    pub fn position(&self) -> &Position {
        self.board.position()
    }

    /// The puzzle's solution.
    pub fn solution(&self) -> &Grid {
        &self.solution
    }

    pub(crate) fn deadline(&self) -> &Deadline {
        &self.deadline
    }

    /// Takes every naked single, and those that follow, at once. Returns how many.
    pub(crate) fn skip_naked_singles(&mut self) -> usize {
        self.board.place_naked_singles()
    }

    /// Takes a step by `strategy`, whatever the ladder, if it has one.
    pub(crate) fn step_with(&mut self, strategy: &Strategy) -> Result<Option<Deduction>, Error> {
        let Self { board, words, deadline, .. } = self;
        let mut found =
            run_strategies(std::slice::from_ref(strategy), board, Wanted::First, *words, deadline)?;
        let step = found.next().map(|step| self.checked(step)).transpose()?;
        if let Some(step) = &step {
            self.board.apply(&step.change);
        }
        Ok(step)
    }

    /// What `strategies` find here, whatever the ladder. No step is taken.
    pub(crate) fn found_by(
        &self,
        strategies: &[Strategy],
        wanted: Wanted,
    ) -> Result<impl Iterator<Item = Result<Deduction, Error>>, Error> {
        let found = run_strategies(strategies, &self.board, wanted, self.words, &self.deadline)?;
        Ok(found.map(|deduction| self.checked(deduction)))
    }

    /// Makes a change that was [found](Self::found_by), unless it fills a cell that is full by now.
    pub(crate) fn apply(&mut self, change: &Change) {
        if !matches!(change, Change::Place(placed) if !self.board.position().has(*placed)) {
            self.board.apply(change);
        }
    }

    pub(crate) fn is_solved(&self) -> bool {
        self.board.is_full()
    }

    /// The steps from here by another ladder, within the same deadline.
    pub(crate) fn on(&self, ladder: Ladder) -> Self {
        let board = AnyBoard::new(self.position().clone());
        Self {
            board,
            solution: self.solution.clone(),
            ladder,
            deadline: self.deadline.clone(),
            ..*self
        }
    }

    fn easiest(&self) -> Result<Option<Deduction>, Error> {
        match self.ladder.first(&self.board, self.words, &self.deadline)? {
            Some(deduction) => self.checked(deduction).map(Some),
            None if self.when_stuck == WhenStuck::Guess => Ok(self.guess()),
            None => Ok(None),
        }
    }

    fn checked(&self, deduction: Deduction) -> Result<Deduction, Error> {
        let is_true =
            |candidate: &Candidate| self.solution.get(candidate.cell) == Some(candidate.digit);
        if deduction.placement().iter().all(is_true)
            && !deduction.eliminations().iter().any(is_true)
        {
            Ok(deduction)
        } else {
            Err(Error::Unsound(deduction.strategy.name().into()))
        }
    }

    pub(crate) fn guess(&self) -> Option<Deduction> {
        let position = self.position();
        let open = self.solution.filled().filter(|&(cell, _)| position.grid().get(cell).is_none());
        let (cell, digit) = open.min_by_key(|&(cell, _)| position.candidates(cell).len())?;
        let change = Change::Place(Candidate { cell, digit });
        let reason = self.words.map(|words| {
            let reason =
                Reason::new("No strategy applies, and the digit is taken from the solution");
            Box::new(reason.cells([cell]).concluded(&words.conclusion(&change)))
        });
        Some(Deduction { strategy: Strategy::GUESS, increment: 0, change, reason })
    }
}

impl Iterator for Steps {
    type Item = Result<Deduction, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ended || self.board.is_full() {
            return None;
        }
        let step = self.easiest().transpose();
        match &step {
            Some(Ok(deduction)) => self.board.apply(&deduction.change),
            _ => self.ended = true,
        }
        step
    }
}

impl FusedIterator for Steps {}

impl fmt::Debug for Steps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Steps").field("position", self.position()).finish_non_exhaustive()
    }
}
