//! The engine's search events, in terms of cells and digits.

use csp::{Event, Relation, Step, Var};

use super::{Alphabet, Candidate, Cell, Digit, DigitSet, Grid, Shape};

/// Something that a search did. [`Solver::watch`](super::Solver::watch) reports each one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SearchEvent {
    /// The search chose to try this.
    Try(Candidate),
    /// Learning chose to try something short of a digit.
    Suppose(Supposition),
    /// This was ruled out: by a house, by a nogood, by a supposition or because it has been tried.
    Eliminate(Candidate),
    /// This is the last candidate of its cell.
    Deduce(Candidate),
    /// The choices so far leave no solution.
    Conflict,
    /// This try was taken back, with all that followed from it. Its cell is left empty.
    Backtrack(Candidate),
    /// This supposition was taken back, with all that followed from it.
    Withdraw(Supposition),
    /// The choices just taken back, this many and at least two, were all for one conflict.
    Backjump(usize),
    /// The choices just taken back were to start afresh.
    Restart,
    /// Min-conflicts put a digit in an empty cell, or in place of another.
    Move(Candidate),
    /// The grid is a solution.
    Solution,
}

impl SearchEvent {
    /// The event in a few words, such as `try r1c2 = 5`, for a grid of `shape`.
    pub fn describe(self, alphabet: Alphabet, shape: Shape) -> String {
        let compared = |verb, Supposition { cell, relation, digit }| {
            format!("{verb} {cell} {relation} {}", alphabet.symbol(digit, shape))
        };
        let said = |verb, relation, Candidate { cell, digit }| {
            compared(verb, Supposition { cell, relation, digit })
        };
        match self {
            Self::Try(tried) => said("try", Relation::Eq, tried),
            Self::Suppose(supposed) => compared("suppose", supposed),
            Self::Eliminate(struck) => said("deduce", Relation::Ne, struck),
            Self::Deduce(forced) => said("deduce", Relation::Eq, forced),
            Self::Conflict => "dead end".into(),
            Self::Backtrack(tried) => said("take back", Relation::Eq, tried),
            Self::Withdraw(supposed) => compared("take back", supposed),
            Self::Backjump(choices) => format!("jumped back over {choices} choices"),
            Self::Restart => "restart".into(),
            Self::Move(moved) => said("move", Relation::Eq, moved),
            Self::Solution => "solution".into(),
        }
    }
}

/// A choice that narrows a cell without naming its digit, such as "r1c1 is at most 4".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Supposition {
    /// The cell that is narrowed.
    pub cell: Cell,
    /// How its digit compares with `digit`.
    pub relation: Relation,
    /// What it is compared with.
    pub digit: Digit,
}

/// A choice that stands.
#[derive(Clone, Debug)]
struct Level {
    /// Where its changes start on the trail.
    start: usize,
    /// The event for taking it back, unless it is about no cell.
    undoing: Option<SearchEvent>,
    /// Whether its cell had no other candidate. Only the textbook searches make such choices.
    is_forced: bool,
}

/// Where a search stands, after a [`SearchEvent`].
#[derive(Clone, Debug)]
pub struct SearchState {
    grid: Grid,
    domains: Vec<DigitSet>,
    tries: Vec<Candidate>,
    /// What each cell held before each change.
    trail: Vec<(Cell, DigitSet, Option<Digit>)>,
    levels: Vec<Level>,
    /// While the search goes back from a conflict, how many choices it has left that were not forced.
    abandoned: Option<usize>,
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
            abandoned: None,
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

    /// How many choices stand: tries and suppositions.
    pub fn depth(&self) -> usize {
        self.levels.len()
    }

    /// The cell of the latest choice that stands.
    pub fn last_chosen(&self) -> Option<Cell> {
        match self.levels.last()?.undoing? {
            SearchEvent::Backtrack(tried) => Some(tried.cell),
            SearchEvent::Withdraw(supposed) => Some(supposed.cell),
            _ => None,
        }
    }

    /// How many choices or moves have been made.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// How many choices have been taken back.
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
        // A restart also leaves many choices, but only a jump ends in a pruning.
        if !matches!(event, Event::Backtrack)
            && let Some(choices @ 2..) = self.abandoned.take()
            && matches!(event, Event::Pruning { .. })
        {
            tell(SearchEvent::Backjump(choices), self);
        }
        let told = match event {
            Event::Decision(step) => match placed(step) {
                Some(tried) if step.relation() == Relation::Eq => Some(self.attempt(tried)),
                Some(Candidate { cell, digit }) => {
                    self.suppose(Supposition { cell, relation: step.relation(), digit }, tell)
                }
                None => self.open_unseen(),
            },
            Event::Supposition | Event::ObjectiveProbe(_) => self.open_unseen(),
            Event::Move(step) => placed(step).and_then(|moved| self.make_move(moved)),
            Event::Pruning { step, .. } => about(step).and_then(|(cell, value)| {
                let struck = self.narrow(cell, step.relation(), value);
                self.conclude(cell, struck, tell)
            }),
            Event::Backtrack => self.close(),
            Event::Conflict => {
                self.abandoned = Some(0);
                Some(SearchEvent::Conflict)
            }
            Event::Restart => Some(SearchEvent::Restart),
            Event::Solution => Some(SearchEvent::Solution),
            _ => None,
        };
        if let Some(event) = told {
            tell(event, self);
        }
    }

    fn save(&mut self, cell: Cell) {
        self.trail.push((cell, self.candidates(cell), self.grid.get(cell)));
    }

    fn open(&mut self, undoing: Option<SearchEvent>, is_forced: bool) {
        self.nodes += 1;
        self.levels.push(Level { start: self.trail.len(), undoing, is_forced });
    }

    /// A choice about no cell has no event, but its backtrack must not undo another's changes.
    fn open_unseen(&mut self) -> Option<SearchEvent> {
        self.open(None, false);
        None
    }

    fn suppose(
        &mut self,
        supposed: Supposition,
        tell: &mut impl FnMut(SearchEvent, &Self),
    ) -> Option<SearchEvent> {
        self.open(Some(SearchEvent::Withdraw(supposed)), false);
        let struck = self.narrow(supposed.cell, supposed.relation, supposed.digit.get().into());
        tell(SearchEvent::Suppose(supposed), self);
        self.conclude(supposed.cell, struck, tell)
    }

    /// The engine also places the givens, and may draw the digit that a cell has. Neither is a move.
    fn make_move(&mut self, moved: Candidate) -> Option<SearchEvent> {
        if self.grid.get(moved.cell) == Some(moved.digit) {
            return None;
        }
        self.nodes += 1;
        self.grid.set(moved.cell, Some(moved.digit));
        Some(SearchEvent::Move(moved))
    }

    fn attempt(&mut self, tried: Candidate) -> SearchEvent {
        let is_forced = self.candidates(tried.cell).single().is_some();
        self.open(Some(SearchEvent::Backtrack(tried)), is_forced);
        self.tries.push(tried);
        self.save(tried.cell);
        self.domains[tried.cell.index()] = tried.digit.into();
        self.grid.set(tried.cell, Some(tried.digit));
        SearchEvent::Try(tried)
    }

    fn close(&mut self) -> Option<SearchEvent> {
        let Level { start, undoing, is_forced } = self.levels.pop()?;
        self.abandoned = self.abandoned.map(|choices| choices + usize::from(!is_forced));
        for (cell, domain, digit) in self.trail.drain(start..).rev() {
            self.domains[cell.index()] = domain;
            self.grid.set(cell, digit);
        }
        self.backtracks += 1;
        if let Some(SearchEvent::Backtrack(tried)) = undoing {
            // The textbook searches also try digits that were deduced, which the trail brings back.
            self.grid.set(tried.cell, None);
            self.tries.pop();
        }
        undoing
    }

    /// Keeps the candidates that stand in `relation` to `value`, and gives the others.
    fn narrow(&mut self, cell: Cell, relation: Relation, value: i64) -> DigitSet {
        self.save(cell);
        let mut struck = self.candidates(cell);
        for digit in self.candidates(cell) {
            let own = i64::from(digit.get());
            let stays = match relation {
                Relation::Eq => own == value,
                Relation::Ne => own != value,
                Relation::Le => own <= value,
                Relation::Ge => own >= value,
            };
            if stays {
                struck.remove(digit);
            } else {
                self.domains[cell.index()].remove(digit);
            }
        }
        struck
    }

    /// Tells of each digit that was struck, and gives the event for the one left, if one is.
    fn conclude(
        &mut self,
        cell: Cell,
        struck: DigitSet,
        tell: &mut impl FnMut(SearchEvent, &Self),
    ) -> Option<SearchEvent> {
        for digit in struck {
            tell(SearchEvent::Eliminate(Candidate::new(cell, digit)), self);
        }
        let digit = self.candidates(cell).single().filter(|_| self.grid.get(cell).is_none())?;
        self.grid.set(cell, Some(digit));
        Some(SearchEvent::Deduce(Candidate::new(cell, digit)))
    }
}
