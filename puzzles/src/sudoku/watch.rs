//! The engine's search, told in cells and digits.

use csp::{Event, Relation, Step, Var};

use super::{Candidate, Cell, Digit, DigitSet, Grid};

/// Something that a search did. [`Solver::watch`](super::Solver::watch) reports each one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SearchEvent {
    /// The search chose to try this.
    Try(Candidate),
    /// This was ruled out, by a house or because it has been tried.
    Eliminate(Candidate),
    /// This is the last candidate of its cell.
    Force(Candidate),
    /// The tries so far leave no solution.
    Conflict,
    /// This try was taken back, with all that followed from it.
    Backtrack(Candidate),
    /// The backtracks just made were to start afresh.
    Restart,
    /// Min-conflicts put a digit in a cell, in place of any that was there.
    Move(Candidate),
    /// The grid is a solution.
    Solution,
}

/// Where a search stands, after a [`SearchEvent`].
#[derive(Clone, Debug)]
pub struct SearchState {
    grid: Grid,
    domains: Vec<DigitSet>,
    tries: Vec<Candidate>,
    /// What each cell held before each change, and where each try's changes start.
    trail: Vec<(Cell, DigitSet, Option<Digit>)>,
    levels: Vec<usize>,
    nodes: u64,
    backtracks: u64,
}

impl SearchState {
    pub(super) fn new(puzzle: &Grid) -> Self {
        let domain = |cell| puzzle.get(cell).map_or(puzzle.shape().digits(), DigitSet::from);
        Self {
            grid: puzzle.clone(),
            domains: puzzle.shape().cells().map(domain).collect(),
            tries: Vec::new(),
            trail: Vec::new(),
            levels: Vec::new(),
            nodes: 0,
            backtracks: 0,
        }
    }

    /// The givens, and the digits that have been tried, forced or moved. They may clash.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The digits that the search has not ruled out for `cell`.
    pub fn candidates(&self, cell: Cell) -> DigitSet {
        self.domains[cell.index()]
    }

    /// The tries that stand, oldest first.
    pub fn tries(&self) -> &[Candidate] {
        &self.tries
    }

    /// How many tries or moves have been made.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// How many tries have been taken back.
    pub fn backtracks(&self) -> u64 {
        self.backtracks
    }

    /// Takes in an event of the model whose variables are `cells`, and tells what it comes to.
    pub(super) fn follow(
        &mut self,
        event: Event<'_>,
        cells: &[Var],
        tell: &mut impl FnMut(SearchEvent, &Self),
    ) {
        let shape = self.grid.shape();
        let about = |step: Step<'_>| {
            let cell = shape.cell_at(step.position())?;
            Some((cell, step.value(cells[cell.index()])?))
        };
        let placed = |step| {
            let (cell, value) = about(step)?;
            Some(Candidate::new(cell, Digit::new(value.try_into().ok()?)?))
        };
        let told = match event {
            Event::Decision(step) => placed(step).map(|tried| self.open(tried)),
            Event::Move(step) => placed(step).map(|moved| {
                self.nodes += 1;
                self.grid.set(moved.cell, Some(moved.digit));
                SearchEvent::Move(moved)
            }),
            Event::Pruning { step, .. } => {
                about(step).and_then(|(cell, value)| self.prune(cell, step.relation(), value, tell))
            }
            Event::Backtrack => self.close(),
            Event::Conflict => Some(SearchEvent::Conflict),
            Event::Restart => Some(SearchEvent::Restart),
            Event::Solution => Some(SearchEvent::Solution),
            _ => None,
        };
        told.into_iter().for_each(|event| tell(event, self));
    }

    fn save(&mut self, cell: Cell) {
        self.trail.push((cell, self.candidates(cell), self.grid.get(cell)));
    }

    fn open(&mut self, tried: Candidate) -> SearchEvent {
        self.nodes += 1;
        self.tries.push(tried);
        self.levels.push(self.trail.len());
        self.save(tried.cell);
        self.domains[tried.cell.index()] = tried.digit.into();
        self.grid.set(tried.cell, Some(tried.digit));
        SearchEvent::Try(tried)
    }

    fn close(&mut self) -> Option<SearchEvent> {
        for (cell, domain, digit) in self.trail.drain(self.levels.pop()?..).rev() {
            self.domains[cell.index()] = domain;
            self.grid.set(cell, digit);
        }
        self.backtracks += 1;
        self.tries.pop().map(SearchEvent::Backtrack)
    }

    /// Tells of each digit that is ruled out, and gives the event for the one left, if one is.
    fn prune(
        &mut self,
        cell: Cell,
        relation: Relation,
        value: i64,
        tell: &mut impl FnMut(SearchEvent, &Self),
    ) -> Option<SearchEvent> {
        self.save(cell);
        for digit in self.candidates(cell) {
            let own = i64::from(digit.get());
            let stays = match relation {
                Relation::Eq => own == value,
                Relation::Ne => own != value,
                Relation::Le => own <= value,
                Relation::Ge => own >= value,
            };
            if !stays {
                self.domains[cell.index()].remove(digit);
                tell(SearchEvent::Eliminate(Candidate::new(cell, digit)), self);
            }
        }
        let digit = self.candidates(cell).single().filter(|_| self.grid.get(cell).is_none())?;
        self.grid.set(cell, Some(digit));
        Some(SearchEvent::Force(Candidate::new(cell, digit)))
    }
}
