//! The link graph: a position's candidates, and the exact cover constraints that link them.

use std::ops::{Not, Range};
use std::sync::Arc;

use csp_puzzles::sudoku::{Candidate, House};

use crate::board::Board;

/// A literal must fit in 16 bits.
const MOST_CANDIDATES: usize = 30_000;

/// A candidate's number, in reading order.
pub(crate) type Id = u16;
/// The number of a *constraint*: a cell's candidates, or a digit's places in a house. Exactly one
/// of these *options* is true.
pub(crate) type Constraint = u16;

/// The kinds of constraint, in the order in which Sudoku Explainer propagates them.
pub(super) const CELL: usize = 0;
pub(super) const BOX: usize = 1;
pub(super) const ROW: usize = 2;
pub(super) const COLUMN: usize = 3;
pub(super) const MAIN: usize = 4;
pub(super) const ANTI: usize = 5;
/// The constraint on a diagonal of a candidate that is not on it. It has no options and never runs
/// low.
pub(super) const OFF_DIAGONAL: Constraint = 0;

/// A candidate that is on (true) or off (false): twice its number, plus 1 if off.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Literal(pub u16);

impl Literal {
    pub fn on(id: Id) -> Self {
        Self(2 * id)
    }

    pub fn off(id: Id) -> Self {
        Self(2 * id + 1)
    }

    pub fn id(self) -> Id {
        self.0 / 2
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn is_on(self) -> bool {
        self.0 & 1 == 0
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Value {
    Unassigned,
    Off,
    On,
}

/// How many options a constraint has left, and the exclusive or of their numbers, which names the
/// last.
#[derive(Clone, Copy)]
pub(crate) struct Remaining {
    pub count: u16,
    pub xor: Id,
}

/// The value of each candidate, and what that leaves of each constraint.
#[derive(Clone)]
pub(crate) struct Assignment {
    pub values: Vec<Value>,
    pub remaining: Vec<Remaining>,
}

impl Assignment {
    #[inline]
    pub fn has(&self, id: Id) -> bool {
        self.values[usize::from(id)] != Value::Off
    }

    #[inline]
    pub fn count(&self, constraint: Constraint) -> usize {
        self.remaining[usize::from(constraint)].count.into()
    }

    /// The option besides `id`, if `constraint` has just the two.
    #[inline]
    pub fn conjugate(&self, constraint: Constraint, id: Id) -> Option<Id> {
        let Remaining { count, xor } = self.remaining[usize::from(constraint)];
        (count == 2).then_some(xor ^ id)
    }
}

/// Lists that are built one after another and then only read.
pub(crate) struct AdjacencyLists<T> {
    items: Vec<T>,
    starts: Vec<u32>,
}

impl<T: Copy> AdjacencyLists<T> {
    pub fn with_capacity(lists: usize, items: usize) -> Self {
        let mut starts = Vec::with_capacity(lists + 1);
        starts.push(0);
        Self { items: Vec::with_capacity(items), starts }
    }

    #[inline]
    pub fn push(&mut self, item: T) {
        self.items.push(item);
    }

    #[inline]
    pub fn extend(&mut self, items: &[T]) {
        self.items.extend(items.iter().copied());
    }

    /// Ends the list that is being built.
    #[inline]
    pub fn close(&mut self) {
        self.starts.push(self.items.len() as u32);
    }

    #[inline]
    pub fn get(&self, list: u16) -> &[T] {
        let list = usize::from(list);
        &self.items[self.starts[list] as usize..self.starts[list + 1] as usize]
    }
}

pub(crate) struct LinkGraph {
    candidates: Vec<Candidate>,
    /// For each candidate, its constraint of each kind.
    constraints: Vec<[Constraint; 6]>,
    pub has_diagonals: bool,
    /// For each constraint, its house unless it is a cell, and its options.
    houses: Vec<Option<House>>,
    options: AdjacencyLists<Id>,
    /// For each candidate, those that it excludes, by kind of constraint.
    weak_links: AdjacencyLists<Id>,
    /// The position itself, with nothing assumed.
    pub root: Assignment,
    /// The number of digits.
    pub side: usize,
}

impl LinkGraph {
    /// The graph of `board`, which is built once for each position, unless it is too large.
    pub fn of<const W: usize>(board: &Board<W>) -> Option<Arc<Self>> {
        Option::clone(&board.shared(|| Self::new(board).map(Arc::new)))
    }

    fn new<const W: usize>(board: &Board<W>) -> Option<Self> {
        let candidates: Vec<_> = board.candidates_in(board.empty(), board.digits()).collect();
        let count = Some(candidates.len()).filter(|&count| count <= MOST_CANDIDATES)?;
        let mut graph = Self {
            candidates,
            constraints: vec![[OFF_DIAGONAL; 6]; count],
            has_diagonals: !board.diagonals().is_empty(),
            houses: Vec::with_capacity(2 * count),
            options: AdjacencyLists::with_capacity(2 * count, 4 * count),
            weak_links: AdjacencyLists::with_capacity(count, 10 * count),
            side: board.side,
            root: Assignment {
                values: vec![Value::Unassigned; count],
                remaining: Vec::with_capacity(2 * count),
            },
        };
        graph.add_constraint(MAIN, None, 0..0);
        graph.root.remaining[usize::from(OFF_DIAGONAL)].count = u16::MAX;

        let (mut firsts, mut next) = (vec![0; board.layout.cells().len()], 0);
        for cell in board.cells(board.empty()) {
            let first = next;
            (firsts[cell.index()], next) = (first, first + board.candidates(cell).len() as Id);
            graph.add_constraint(CELL, None, first..next);
        }
        for unit in &board.units {
            let kind = match unit.house {
                House::Box(_) => BOX,
                House::Row(_) => ROW,
                House::Column(_) => COLUMN,
                House::MainDiagonal => MAIN,
                _ => ANTI,
            };
            for (digit, &places) in board.all_places(unit).iter().enumerate() {
                let below =
                    |cell| (board.candidates(cell).bits() & ((1 << digit) - 1)).count_ones();
                let ids =
                    unit.cells_at(places).map(|cell| firsts[cell.index()] + below(cell) as Id);
                if places != 0 {
                    graph.add_constraint(kind, Some(unit.house), ids);
                }
            }
        }
        graph.list_weak_links();
        Some(graph)
    }

    #[inline]
    fn add_constraint(&mut self, kind: usize, house: Option<House>, ids: impl Iterator<Item = Id>) {
        let mut remaining = Remaining { count: 0, xor: 0 };
        for id in ids {
            self.constraints[usize::from(id)][kind] = self.houses.len() as Constraint;
            self.options.push(id);
            remaining = Remaining { count: remaining.count + 1, xor: remaining.xor ^ id };
        }
        self.options.close();
        self.houses.push(house);
        self.root.remaining.push(remaining);
    }

    fn list_weak_links(&mut self) {
        let kinds = self.kinds();
        for (constraints, id) in self.constraints.iter().zip(0..) {
            for (kind, &constraint) in constraints[..kinds].iter().enumerate() {
                for &other in self.options.get(constraint) {
                    let is_listed =
                        kind > BOX && self.constraints[usize::from(other)][BOX] == constraints[BOX];
                    if other != id && !is_listed {
                        self.weak_links.push(other);
                    }
                }
            }
            self.weak_links.close();
        }
    }

    pub fn len(&self) -> usize {
        self.candidates.len()
    }

    /// How many kinds of constraint there are.
    #[inline]
    pub fn kinds(&self) -> usize {
        if self.has_diagonals { ANTI + 1 } else { COLUMN + 1 }
    }

    /// The candidates of `assignment` whose cells have others too.
    pub fn open(&self, assignment: &Assignment) -> impl Iterator<Item = Id> + Clone {
        (0..self.len() as Id)
            .filter(|&id| assignment.has(id) && assignment.count(self.constraint(id, CELL)) > 1)
    }

    /// The number of `candidate`, which the position must have.
    pub fn id(&self, candidate: Candidate) -> Id {
        self.candidates.partition_point(|&other| other < candidate) as Id
    }

    /// Every constraint: those of cells, and then those of each house, by digit.
    pub fn all_constraints(&self) -> Range<Constraint> {
        OFF_DIAGONAL + 1..self.houses.len() as Constraint
    }

    #[inline]
    pub fn candidate(&self, id: Id) -> Candidate {
        self.candidates[usize::from(id)]
    }

    #[inline]
    pub fn constraint(&self, id: Id, kind: usize) -> Constraint {
        self.constraints[usize::from(id)][kind]
    }

    #[inline]
    pub fn constraints(&self, id: Id) -> &[Constraint] {
        &self.constraints[usize::from(id)][..self.kinds()]
    }

    pub fn house(&self, constraint: Constraint) -> Option<House> {
        self.houses[usize::from(constraint)]
    }

    /// The options of `constraint` in the position itself.
    #[inline]
    pub fn options(&self, constraint: Constraint) -> &[Id] {
        self.options.get(constraint)
    }

    /// Those of them that `assignment` has.
    #[inline]
    pub fn options_in(
        &self,
        assignment: &Assignment,
        constraint: Constraint,
    ) -> impl Iterator<Item = Id> + Clone {
        self.options(constraint).iter().copied().filter(|&id| assignment.has(id))
    }

    /// The candidates that `id` excludes, without those of its cell if only its digit matters.
    #[inline]
    pub fn weak_links(&self, id: Id, is_nishio: bool) -> &[Id] {
        let skipped = if is_nishio { self.root.count(self.constraint(id, CELL)) - 1 } else { 0 };
        &self.weak_links.get(id)[skipped..]
    }
}
