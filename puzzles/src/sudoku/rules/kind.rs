//! What all the clues of one kind have in common.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

use super::{Clue, Condition, Look, Rules, kinds};

/// A kind of clue, such as the killer cage. Each is a constant in [`kinds`].
pub struct Kind {
    /// What players call one, such as `killer cage`.
    pub name: &'static str,
    /// Its key in f-puzzles' JSON, and its name in ours.
    pub key: &'static str,
    /// What a clue is made of.
    pub form: Form,
    /// Whether a clue has a number.
    pub value: Value,
    /// How a clue is drawn.
    pub look: Look,
    /// The rule in words, for a player who sees this puzzle drawn.
    pub rule: fn(&Rules) -> String,
    /// The meaning of a clue among the puzzle's others.
    pub(super) conditions: fn(&Clue, &Rules) -> Vec<Condition>,
}

/// What the [cells](Clue::cells) of a clue are, and what else it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// None: it is a rule of the whole grid.
    Grid,
    /// None: it is a rule for the neighbours that have no mark between them.
    Negative,
    /// One cell.
    Cell,
    /// One cell, which f-puzzles lists together with others.
    Indexer,
    /// One cell, with [digits](Clue::digits).
    Candidates,
    /// Two cells, with a mark between them.
    Pair,
    /// Any cells, in reading order.
    Group,
    /// Up to four cells around a corner, with [digits](Clue::digits).
    Quadruple,
    /// A path. It may visit a cell again.
    Line,
    /// The bulb, most significant digit first. The [others](Clue::others) are the shaft.
    Arrow,
    /// Any cells, with as many [others](Clue::others).
    Clone,
    /// A whole row or column, from the end where the clue stands.
    Outside,
    /// A diagonal from edge to edge, from the end where the clue stands.
    Diagonal,
}

/// Whether the clues of a kind have a number.
#[derive(Clone, Copy, Debug)]
pub enum Value {
    /// None has.
    None,
    /// Each may have.
    Optional,
    /// Each has.
    Required,
    /// Each has, but it is not written if it is what this gives for the grid's side.
    Default(fn(usize) -> u32),
}

impl Kind {
    /// The kind that has `key`.
    pub fn with_key(key: &str) -> Option<&'static Self> {
        kinds::ALL.into_iter().find(|kind| kind.key == key)
    }

    fn rank(&self) -> Option<usize> {
        kinds::ALL.iter().position(|&kind| kind == self)
    }
}

impl PartialEq for Kind {
    fn eq(&self, other: &Self) -> bool {
        // Only `kinds` can make one, and each is a static.
        std::ptr::eq(self, other)
    }
}

impl Eq for Kind {}

impl Ord for Kind {
    fn cmp(&self, other: &Self) -> Ordering {
        if self == other { Ordering::Equal } else { self.rank().cmp(&other.rank()) }
    }
}

impl PartialOrd for Kind {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Kind {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key.hash(state);
    }
}

impl fmt::Debug for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.key)
    }
}
