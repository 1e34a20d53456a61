//! The strong and weak links of a position.

use csp_puzzles::sudoku::{Digit, House};
use smallvec::SmallVec;

use crate::board::{Board, Cells, Unit};
use crate::search::als::AlsList;
use crate::search::node::{Node, NodeList};

/// Why one of two nodes must be true.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LinkKind {
    /// They are a cell's only candidates.
    Cell,
    /// They are a digit's only places in this house.
    House(House),
    /// They are two digits of the almost locked set with this number in [`AlsList`].
    Als(u16),
}

#[derive(Clone, Copy)]
pub(super) struct StrongLink {
    pub to: u16,
    pub kind: LinkKind,
    /// Whether it involves a group or a set.
    pub is_grouped: bool,
}

/// Collects strong links. A node with none can be no part of a chain, and is left out.
pub(super) struct GraphBuilder<'b, const W: usize> {
    board: &'b Board<W>,
    nodes: NodeList<W>,
    strong: Vec<SmallVec<[StrongLink; 4]>>,
}

impl<'b, const W: usize> GraphBuilder<'b, W> {
    pub fn new(board: &'b Board<W>) -> Self {
        Self { board, nodes: NodeList::new(board), strong: Vec::with_capacity(128) }
    }

    /// Links the two candidates of each of `cells`.
    pub fn in_cells(mut self, cells: Cells<W>) -> Self {
        for cell in self.board.cells(cells) {
            let mut ends = self.board.candidates(cell).iter().map(|digit| (digit, Cells::of(cell)));
            if let (Some(a), Some(b)) = (ends.next(), ends.next()) {
                self.add(a, b, LinkKind::Cell);
            }
        }
        self
    }

    /// Links a digit's two places in a house.
    pub fn in_houses(mut self) -> Self {
        for unit in &self.board.units {
            for (digit, &places) in self.board.digits().iter().zip(self.board.all_places(unit)) {
                let rest = places & places.wrapping_sub(1);
                if rest.is_power_of_two() {
                    self.split(unit, digit, places - rest, rest);
                }
            }
        }
        self
    }

    /// Links a digit's places in a house where they fall into two groups, or a group and a cell.
    /// A group lies where two houses meet.
    pub fn between_groups(mut self) -> Self {
        for unit in &self.board.units {
            for (digit, &places) in self.board.digits().iter().zip(self.board.all_places(unit)) {
                if places.count_ones() < 3 {
                    continue;
                }
                for overlap in &unit.overlaps {
                    let (group, rest) = (places & overlap.slots, places & !overlap.slots);
                    if group & group.wrapping_sub(1) != 0
                        && rest != 0
                        && (rest.is_power_of_two()
                            || unit.overlaps.iter().any(|other| rest & !other.slots == 0))
                    {
                        self.split(unit, digit, group, rest);
                    }
                }
            }
        }
        self
    }

    /// Links each two digits of an almost locked set.
    pub fn in_sets(mut self) -> Self {
        let sets = AlsList::of(self.board);
        for (number, set) in sets.all.iter().enumerate().filter(|(_, set)| set.size > 1) {
            let ends = || sets.nodes_of(set).map(|node| (node.digit, node.cells));
            for (place, a) in ends().enumerate() {
                ends().take(place).for_each(|b| self.add(a, b, LinkKind::Als(number as u16)));
            }
        }
        self
    }

    fn split(&mut self, unit: &Unit<W>, digit: Digit, these: u64, those: u64) {
        let [a, b] = [these, those].map(|slots| (digit, unit.cells_at(slots).collect()));
        self.add(a, b, LinkKind::House(unit.house));
    }

    fn add(&mut self, a: (Digit, Cells<W>), b: (Digit, Cells<W>), kind: LinkKind) {
        if self.nodes.is_full() {
            return;
        }
        let [a, b] = [a, b].map(|(digit, cells)| self.nodes.number(self.board, digit, cells));
        self.strong.resize_with(self.nodes.all.len(), SmallVec::new);
        if self.strong[a].iter().all(|link| usize::from(link.to) != b) {
            let is_group = |node: usize| self.nodes.all[node].cell.is_none();
            let is_grouped = is_group(a) || is_group(b) || matches!(kind, LinkKind::Als(_));
            self.strong[a].push(StrongLink { to: b as u16, kind, is_grouped });
            self.strong[b].push(StrongLink { to: a as u16, kind, is_grouped });
        }
    }

    /// The graph whose weak links join those nodes of one digit that see each other and are `fit`.
    pub fn joined_by_digit(self, fit: impl Fn(&Node<W>, &Node<W>) -> bool) -> Graph<W> {
        let Self { nodes, strong, .. } = self;
        let width = nodes.all.len().div_ceil(64);
        let mut weak = WeakLinks { width, rows: vec![0; width * nodes.all.len()] };
        nodes.for_each_weak_link(|a, b| {
            if fit(&nodes.all[a], &nodes.all[b]) {
                weak.join(a, b);
            }
        });
        Graph { nodes: nodes.all, strong, weak }
    }

    /// The graph with every weak link, those within a cell too.
    pub fn joined(self) -> Graph<W> {
        let mut latest = vec![None; self.board.layout.cells().len()];
        let mut graph = self.joined_by_digit(|_, _| true);
        // For each node, the one before it in its cell.
        let mut earlier = Vec::with_capacity(graph.nodes.len());
        for (a, node) in graph.nodes.iter().enumerate() {
            earlier.push(node.cell.and_then(|cell| latest[cell.index()].replace(a)));
            std::iter::successors(earlier[a], |&b| earlier[b]).for_each(|b| graph.weak.join(a, b));
        }
        graph
    }
}

pub(super) struct Graph<const W: usize> {
    pub nodes: Vec<Node<W>>,
    pub strong: Vec<SmallVec<[StrongLink; 4]>>,
    pub weak: WeakLinks,
}

/// For each node, a row of bits for the nodes that it excludes.
pub(super) struct WeakLinks {
    /// The words in a row.
    pub width: usize,
    rows: Vec<u64>,
}

impl WeakLinks {
    #[inline]
    pub fn of(&self, node: usize) -> &[u64] {
        &self.rows[node * self.width..][..self.width]
    }

    #[inline]
    fn join(&mut self, a: usize, b: usize) {
        self.rows[a * self.width + b / 64] |= 1 << (b % 64);
        self.rows[b * self.width + a / 64] |= 1 << (a % 64);
    }
}
