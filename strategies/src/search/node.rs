//! What chains are made of: statements that a digit lies in one of some cells.

use csp_puzzles::sudoku::{Candidate, Cell, Digit, DigitSet};

use crate::Words;
use crate::board::{Board, Cells};

/// A graph takes no more links once it has this many nodes, which only a very large grid reaches.
const MOST_NODES: usize = 2048;

/// True if `digit` lies in one of `cells`, which share a house.
#[derive(Clone, Copy)]
pub(crate) struct Node<const W: usize> {
    pub digit: Digit,
    pub cells: Cells<W>,
    /// The cell, unless this is a group.
    pub cell: Option<Cell>,
    /// The other cells that lose `digit` if this is true.
    pub seen: Cells<W>,
}

impl<const W: usize> Node<W> {
    pub fn new(board: &Board<W>, digit: Digit, cells: Cells<W>) -> Self {
        let mut members = board.cells(cells);
        let cell = members.next().filter(|_| members.next().is_none());
        Self { digit, cells, cell, seen: board.common_peers(cells) & board.cells_with(digit) }
    }

    pub fn candidates(&self, board: &Board<W>) -> impl Iterator<Item = Candidate> + use<W> {
        let digit = self.digit;
        board.cells(self.cells).map(move |cell| Candidate { cell, digit })
    }

    /// Whether the two cannot both be true.
    #[inline]
    pub fn excludes(&self, other: &Self) -> bool {
        if self.digit == other.digit {
            other.cells.is_subset(self.seen)
        } else {
            self.cell.is_some() && self.cell == other.cell
        }
    }

    /// Whether there are any [`eliminations`](Self::eliminations), at less cost.
    #[inline]
    pub fn has_eliminations(&self, other: &Self, board: &Board<W>) -> bool {
        if self.digit == other.digit {
            return self.seen.intersects(other.seen);
        }
        other.cell.is_some_and(|cell| self.seen.contains(cell))
            || self.cell.is_some_and(|cell| {
                other.seen.contains(cell)
                    || other.cell == Some(cell) && board.candidates(cell).len() > 2
            })
    }

    /// The candidates that are false whichever of the two is true.
    pub fn eliminations(&self, other: &Self, board: &Board<W>) -> impl Iterator<Item = Candidate> {
        let alone = |node: &Self| node.cell.map_or(Cells::EMPTY, Cells::of);
        let (ours, theirs) = if self.digit == other.digit {
            (self.seen & other.seen, Cells::EMPTY)
        } else {
            (self.seen & alone(other), other.seen & alone(self))
        };
        let rest = board.digits() - DigitSet::from_iter([self.digit, other.digit]);
        let shared = if self.digit == other.digit { Cells::EMPTY } else { alone(self) };
        board
            .candidates_in(ours, self.digit)
            .chain(board.candidates_in(theirs, other.digit))
            .chain(board.candidates_in(shared & alone(other), rest))
    }

    /// "r1c1 is 5", or "r1c1 or r1c2 is 5"
    pub fn is_true(&self, board: &Board<W>, words: &Words) -> String {
        format!("{} is {}", words.any(board.cells(self.cells)), words.digit(self.digit))
    }

    /// "r1c1 is 5 or 6", or "r1c1 or r1c2 is 5", of two nodes that exclude each other.
    pub fn either_is_true(&self, other: &Self, board: &Board<W>, words: &Words) -> String {
        let digits = DigitSet::from_iter([self.digit, other.digit]);
        let cells = words.any(board.cells(self.cells | other.cells));
        format!("{cells} is {}", words.any_digit(digits))
    }

    /// "r1c1 is not 5", or "r1c1 and r1c2 are not 5"
    pub fn is_false(&self, board: &Board<W>, words: &Words) -> String {
        let verb = if self.cell.is_some() { "is" } else { "are" };
        format!("{} {verb} not {}", words.all(board.cells(self.cells)), words.digit(self.digit))
    }
}

/// Nodes, each with one number.
pub(crate) struct NodeList<const W: usize> {
    pub all: Vec<Node<W>>,
    by_digit: Vec<Vec<(Cells<W>, usize)>>,
}

impl<const W: usize> NodeList<W> {
    pub fn new(board: &Board<W>) -> Self {
        Self { all: Vec::with_capacity(128), by_digit: vec![Vec::new(); board.side] }
    }

    pub fn is_full(&self) -> bool {
        self.all.len() >= MOST_NODES
    }

    /// The number of this node, which is added if it is new.
    pub fn number(&mut self, board: &Board<W>, digit: Digit, cells: Cells<W>) -> usize {
        let known = &mut self.by_digit[digit.index()];
        if let Some(&(_, number)) = known.iter().find(|node| node.0 == cells) {
            return number;
        }
        known.push((cells, self.all.len()));
        self.all.push(Node::new(board, digit, cells));
        self.all.len() - 1
    }

    /// Visits, once, each two nodes of one digit that see each other.
    pub fn for_each_weak_link(&self, mut visit: impl FnMut(usize, usize)) {
        for nodes in &self.by_digit {
            for (place, &(_, a)) in nodes.iter().enumerate() {
                let seen = self.all[a].seen;
                let weak_links = nodes[..place].iter().filter(|(cells, _)| cells.is_subset(seen));
                weak_links.for_each(|&(_, b)| visit(a, b));
            }
        }
    }
}
