//! The almost locked sets of a position, and the digits that link them.

use std::sync::Arc;

use csp_puzzles::sudoku::{Candidate, Digit, DigitSet, House};
use smallvec::SmallVec;

use crate::board::{Board, Cells, Unit, for_each_combination};
use crate::search::node::{Node, NodeList};
use crate::{Flow, Reason, Role, Words};

/// Only so many sets are listed, the smallest first. A 9x9 grid has a few hundred.
const MOST_SETS: usize = 2048;

/// The most cells in a set, which up to 10x10 is no limit.
fn most_cells(side: usize) -> usize {
    match side {
        ..=10 => side - 1,
        11..=16 => 5,
        _ => 3,
    }
}

/// Cells of one house with one more digit than cells. If they lack one digit, they hold the rest.
#[derive(Clone, Copy)]
pub(crate) struct Als<const W: usize> {
    pub house: House,
    pub cells: Cells<W>,
    pub size: usize,
    pub digits: DigitSet,
    /// Where its nodes start in [`AlsList::members`].
    start: usize,
}

pub(crate) struct AlsList<const W: usize> {
    /// The smallest first.
    pub all: Vec<Als<W>>,
    /// One digit's places in a set. Many sets have the same.
    pub nodes: Vec<Node<W>>,
    /// The nodes of one set after another, by digit.
    members: Vec<u16>,
    /// For each node, the sets that it belongs to.
    pub owners: Vec<SmallVec<[u16; 8]>>,
    /// For each node, those of its digit that it sees. Their sets cannot both hold that digit.
    pub weak_links: Vec<SmallVec<[u16; 16]>>,
}

impl<const W: usize> AlsList<W> {
    pub fn of(board: &Board<W>) -> Arc<Self> {
        board.shared(|| Self::new(board))
    }

    fn new(board: &Board<W>) -> Self {
        let (mut all, mut nodes, mut members) = (Vec::new(), NodeList::new(board), Vec::new());
        _ = for_each_set(board, |unit, slots, digits| {
            let (cells, size) = (unit.cells_at(slots).collect(), slots.count_ones() as usize);
            all.push(Als { house: unit.house, cells, size, digits, start: members.len() });
            let node = |digit| nodes.number(board, digit, cells & board.cells_with(digit)) as u16;
            members.extend(digits.iter().map(node));
            if all.len() == MOST_SETS || nodes.is_full() {
                Flow::Break(())
            } else {
                Flow::Continue(())
            }
        });
        let mut weak_links = vec![SmallVec::new(); nodes.all.len()];
        nodes.for_each_weak_link(|a, b| {
            weak_links[a].push(b as u16);
            weak_links[b].push(a as u16);
        });
        let mut owners = vec![SmallVec::new(); nodes.all.len()];
        for (number, set) in all.iter().enumerate() {
            for &node in &members[set.start..=set.start + set.size] {
                owners[usize::from(node)].push(number as u16);
            }
        }
        Self { all, nodes: nodes.all, members, owners, weak_links }
    }

    /// The numbers of a set's nodes.
    #[inline]
    pub fn members(&self, set: &Als<W>) -> impl DoubleEndedIterator<Item = usize> + use<'_, W> {
        self.members[set.start..][..=set.size].iter().map(|&node| node.into())
    }

    pub fn nodes_of(&self, set: &Als<W>) -> impl Iterator<Item = &Node<W>> + use<'_, W> {
        self.members(set).map(|node| &self.nodes[node])
    }

    /// The places in `set` of `digit`, which is one of its digits.
    #[inline]
    pub fn node(&self, set: &Als<W>, digit: Digit) -> &Node<W> {
        let lower = set.digits.bits() & (DigitSet::from(digit).bits() - 1);
        &self.nodes[usize::from(self.members[set.start + lower.count_ones() as usize])]
    }

    /// The candidates that are false if `set` holds all its digits but `spared`.
    pub fn locked_eliminations(
        &self,
        board: &Board<W>,
        set: &Als<W>,
        spared: DigitSet,
    ) -> impl Iterator<Item = Candidate> {
        let held = self.nodes_of(set).filter(move |node| !spared.contains(node.digit));
        held.flat_map(|node| board.candidates_in(node.seen, node.digit))
    }

    /// The candidates that are false if each of `digits` lies in `a` or in `b`.
    #[inline]
    pub fn common_eliminations(
        &self,
        board: &Board<W>,
        [a, b]: [&Als<W>; 2],
        digits: DigitSet,
    ) -> impl Iterator<Item = Candidate> {
        digits.iter().flat_map(move |digit| {
            let seen = self.node(a, digit).seen & self.node(b, digit).seen;
            board.cells(seen).map(move |cell| Candidate { cell, digit })
        })
    }
}

/// Visits each set once, the smallest first, as slots of a house.
fn for_each_set<const W: usize>(
    board: &Board<W>,
    mut visit: impl FnMut(&Unit<W>, u64, DigitSet) -> Flow,
) -> Flow {
    for cell in board.cells(board.bivalue()) {
        let mut home = board.units_of(cell).take(1);
        home.try_for_each(|(unit, slot)| visit(unit, 1 << slot, board.candidates(cell)))?;
    }
    let cells = board.units.iter().flat_map(|unit| &unit.cells);
    let candidates = Vec::from_iter(cells.map(|&cell| board.candidates(cell).bits()));
    for size in 2..=most_cells(board.side) {
        for (unit, candidates) in board.units.iter().zip(candidates.chunks(board.side)) {
            if board.open(unit).count_ones() as usize <= size {
                continue;
            }
            for_each_combination(candidates, size, size + 1, |slots, digits| {
                let mut earlier = unit.overlaps.iter().filter(|overlap| overlap.other < unit.index);
                if digits.count_ones() as usize > size
                    && earlier.all(|overlap| slots & !overlap.slots != 0)
                {
                    visit(unit, slots, DigitSet::from_bits(digits))?;
                }
                Flow::Continue(())
            })?;
        }
    }
    Flow::Continue(())
}

/// The name of the set at `place` in an argument.
pub(super) fn name(place: usize) -> String {
    let letter = ('A'..='Z').nth(place);
    letter.map_or_else(|| format!("set {}", place + 1), String::from)
}

/// "r1c1 or r1c2", the places in `sets` of `digit`.
pub(super) fn places<const W: usize>(
    board: &Board<W>,
    words: &Words,
    sets: &[&Als<W>],
    digit: Digit,
) -> String {
    let cells = sets.iter().fold(Cells::EMPTY, |all, set| all | set.cells);
    words.any(board.cells(cells & board.cells_with(digit)))
}

/// "r1c1 or r2c2 is 5": that each of `digits` is in one of `sets`.
pub(super) fn holds_somewhere<const W: usize>(
    board: &Board<W>,
    words: &Words,
    sets: &[&Als<W>],
    digits: DigitSet,
) -> String {
    let each = |digit| format!("{} is {}", places(board, words, sets, digit), words.digit(digit));
    words.list_clauses(digits.iter().map(each))
}

/// A reason that marks `sets`, and opens its argument by naming them.
pub(super) fn name_sets<const W: usize>(
    board: &Board<W>,
    words: &Words,
    sets: &[&Als<W>],
    premise: String,
) -> Reason {
    let reason = sets.iter().zip(0..).fold(Reason::new(premise), |reason, (set, number)| {
        let (name, cells) = (name(number.into()), words.all(board.cells(set.cells)));
        let line = match set.size {
            1 => format!("{name} is {cells} alone, which is {}.", words.any_digit(set.digits)),
            size => format!(
                "{name} is {cells}, in {}: {size} cells for the {} digits {}.",
                set.house,
                size + 1,
                words.digits(set.digits)
            ),
        };
        reason
            .remark(0, line)
            .houses((set.size > 1).then_some(set.house))
            .mark(Role::Set(number), board.candidates_in(set.cells, set.digits))
    });
    reason.remark(0, "Each set has one digit to spare: if it lacks one, it holds all the others.")
}

/// The line that takes `digit` from the set with this `name`.
pub(super) fn takes_from<const W: usize>(
    board: &Board<W>,
    words: &Words,
    (name, set): (&str, &Als<W>),
    digit: Digit,
) -> String {
    let cells = words.all(board.cells(set.cells & board.cells_with(digit)));
    format!("That strikes {} from {cells}, so {name} lacks it", words.digit(digit))
}
