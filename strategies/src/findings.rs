//! Where a strategy reports what it finds.

use std::collections::HashSet;
use std::fmt;
use std::ops::ControlFlow;

use csp::Deadline;
use csp_puzzles::sudoku::{Candidate, Position};
use smallvec::SmallVec;

use crate::change::Change;
use crate::{Reason, Words};

/// Whether a strategy should go on looking. Pass it up with `?`.
pub type Flow = ControlFlow<()>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wanted {
    First,
    All,
}

/// A deduction, with its strategy as an index.
#[derive(Debug)]
pub(crate) struct Finding {
    pub strategy: usize,
    pub increment: u8,
    pub change: Change,
    pub reason: Option<Box<Reason>>,
}

/// Takes a strategy's deductions, and tells it when to stop.
///
/// Where only one is wanted, the first is taken, so a strategy should report its simplest first.
pub struct Findings<'s> {
    /// The index of the strategy that is running, among those being tried.
    strategy: usize,
    position: &'s Position,
    wanted: Wanted,
    /// Present if reasons are wanted.
    words: Option<Words>,
    deadline: &'s Deadline,
    pub(crate) out_of_time: bool,
    increment: u8,
    pub(crate) found: SmallVec<[Finding; 1]>,
    /// What each strategy has reported, once all its deductions are wanted.
    seen: Option<HashSet<Change>>,
}

impl<'s> Findings<'s> {
    pub(crate) fn new(
        position: &'s Position,
        wanted: Wanted,
        words: Option<Words>,
        deadline: &'s Deadline,
    ) -> Self {
        Self {
            strategy: 0,
            position,
            wanted,
            words,
            deadline,
            out_of_time: false,
            increment: 0,
            found: SmallVec::new(),
            seen: None,
        }
    }

    /// Goes on to the findings of another strategy.
    pub(crate) fn start_strategy(&mut self, strategy: usize) {
        (self.strategy, self.seen, self.increment) = (strategy, None, 0);
    }

    /// Rates the deductions that follow this many tenths above their strategy's [least](crate::Strategy::se).
    pub(crate) fn increment(&mut self, tenths: u8) {
        self.increment = tenths;
    }

    pub(crate) fn deadline(&self) -> &'s Deadline {
        self.deadline
    }

    /// Whether every deduction is wanted, and not only the first.
    pub fn wants_all(&self) -> bool {
        self.wanted == Wanted::All
    }

    /// Stops the strategy if time is up. A long search should call this now and then.
    pub fn check_time(&mut self) -> Flow {
        self.out_of_time = self.deadline.has_passed();
        if self.out_of_time { Flow::Break(()) } else { Flow::Continue(()) }
    }

    /// Reports that a candidate is true. `explain` is called only if a reason is wanted.
    pub fn place(&mut self, placed: Candidate, explain: impl FnOnce(&Words) -> Reason) -> Flow {
        if self.position.has(placed) {
            self.report(Change::Place(placed), &mut once(explain))
        } else {
            Flow::Continue(())
        }
    }

    /// Reports that candidates are false. Those already gone are ignored, and so is a report that
    /// eliminates nothing, or the same as an earlier one.
    #[inline]
    pub fn eliminate(
        &mut self,
        eliminated: impl IntoIterator<Item = Candidate>,
        explain: impl FnOnce(&Words) -> Reason,
    ) -> Flow {
        let mut present = SmallVec::new();
        eliminated.into_iter().for_each(|candidate| {
            if self.position.has(candidate) {
                present.push(candidate);
            }
        });
        if present.is_empty() {
            return Flow::Continue(());
        }
        self.report(Change::Eliminate(present), &mut once(explain))
    }

    /// Not generic, as every search calls it and is compiled for each width of board.
    fn report(&mut self, mut change: Change, explain: &mut dyn FnMut(&Words) -> Reason) -> Flow {
        if let Change::Eliminate(eliminated) = &mut change {
            eliminated.sort_unstable();
            eliminated.dedup();
        }
        if self.wants_all() && !self.seen.get_or_insert_default().insert(change.clone()) {
            return Flow::Continue(());
        }
        let reason =
            self.words.map(|words| Box::new(explain(&words).concluded(&words.conclusion(&change))));
        let (strategy, increment) = (self.strategy, self.increment);
        self.found.push(Finding { strategy, increment, change, reason });
        if self.wants_all() { Flow::Continue(()) } else { Flow::Break(()) }
    }
}

fn once(explain: impl FnOnce(&Words) -> Reason) -> impl FnMut(&Words) -> Reason {
    let mut explain = Some(explain);
    move |words| explain.take().map_or_else(Reason::default, |explain| explain(words))
}

impl fmt::Debug for Findings<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(&self.found).finish()
    }
}
