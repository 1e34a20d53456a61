//! The flow network of a global cardinality constraint, and a feasible flow in it.
//!
//! Each item sends one unit to a value, and each value passes on to the sink between its least and
//! its greatest count. The residual graph is kept over the values and the sink alone: a value has
//! an arc to another if one of its items could move there.

use crate::constraints::bitset::{has, insert, ones};
use crate::store::bits;

const NONE: usize = usize::MAX;

pub(super) struct Network {
    /// The number of values, which is also the node of the sink.
    pub sink: usize,
    /// The words in a set of nodes, and the set of each item's values.
    pub width: usize,
    pub rows: Vec<u64>,
    /// The least and the greatest count of each value.
    pub limits: Vec<(usize, usize)>,
    /// The value of each item. Only a hint for the next flow, so it is not undone on backtracking.
    pub assigned: Vec<usize>,
    flows: Vec<usize>,
    /// The set of each node's successors in the residual graph.
    arcs: Vec<u64>,
    /// The nodes that the last search reached, as a set and in order, and where it came from.
    pub reached: Vec<u64>,
    queue: Vec<usize>,
    parents: Vec<usize>,
}

impl Network {
    pub fn new(items: usize, values: usize) -> Self {
        let width = (values + 1).div_ceil(64);
        Self {
            sink: values,
            width,
            rows: vec![0; items * width],
            limits: vec![(0, items); values],
            assigned: vec![NONE; items],
            flows: vec![0; values],
            arcs: vec![0; (values + 1) * width],
            reached: vec![0; width],
            queue: Vec::new(),
            parents: vec![NONE; values + 1],
        }
    }

    #[inline]
    pub fn row(&self, item: usize) -> &[u64] {
        &self.rows[item * self.width..][..self.width]
    }

    /// Repairs the last flow, and builds the residual graph. If there is no flow, no arc leaves the
    /// nodes `reached`, and too many items have only those values.
    pub fn find_flow(&mut self) -> bool {
        self.flows.fill(0);
        for item in 0..self.assigned.len() {
            let value = std::mem::replace(&mut self.assigned[item], NONE);
            if value != NONE && has(self.row(item), value) && self.has_room(value) {
                self.assign(item, value);
            }
        }
        for item in 0..self.assigned.len() {
            if self.assigned[item] == NONE && !self.place(item) {
                return false;
            }
        }
        self.build_arcs();
        for value in 0..self.sink {
            while self.flows[value] < self.limits[value].0 {
                self.search_from(self.sink);
                if !has(&self.reached, value) {
                    return false;
                }
                self.augment(value);
                self.build_arcs();
            }
        }
        true
    }

    fn has_room(&self, value: usize) -> bool {
        self.flows[value] < self.limits[value].1
    }

    fn assign(&mut self, item: usize, value: usize) {
        if let Some(flow) = self.flows.get_mut(self.assigned[item]) {
            *flow -= 1;
        }
        self.assigned[item] = value;
        self.flows[value] += 1;
    }

    /// Gives `item` a value, moving other items aside if it must.
    fn place(&mut self, item: usize) -> bool {
        let values = || ones(self.row(item).iter().copied());
        let short = values().find(|&value| self.flows[value] < self.limits[value].0);
        if let Some(value) = short.or_else(|| values().find(|&value| self.has_room(value))) {
            self.assign(item, value);
            return true;
        }
        self.build_arcs();
        self.queue.clear();
        self.queue.extend(ones(self.rows[item * self.width..][..self.width].iter().copied()));
        self.search();
        if !has(&self.reached, self.sink) {
            return false;
        }
        let vacated = self.augment(self.parents[self.sink]);
        self.assign(item, vacated);
        true
    }

    fn build_arcs(&mut self) {
        let (width, sink) = (self.width, self.sink);
        self.arcs.fill(0);
        for (&value, row) in self.assigned.iter().zip(self.rows.chunks_exact(width)) {
            if value != NONE {
                self.arcs[value * width..].iter_mut().zip(row).for_each(|(to, own)| *to |= own);
            }
        }
        for (value, (&flow, &(least, most))) in self.flows.iter().zip(&self.limits).enumerate() {
            if flow < most {
                insert(&mut self.arcs[value * width..], sink);
            }
            if flow > least {
                insert(&mut self.arcs[sink * width..], value);
            }
        }
    }

    /// Finds the nodes that `node` reaches in the residual graph.
    pub fn search_from(&mut self, node: usize) {
        self.queue.clear();
        self.queue.push(node);
        self.search();
    }

    /// Breadth-first search from the nodes in the queue.
    fn search(&mut self) {
        self.reached.fill(0);
        for &node in &self.queue {
            insert(&mut self.reached, node);
            self.parents[node] = NONE;
        }
        let mut next = 0;
        while let Some(&node) = self.queue.get(next) {
            next += 1;
            let arcs = &self.arcs[node * self.width..];
            for (at, (reached, arcs)) in self.reached.iter_mut().zip(arcs).enumerate() {
                for other in bits(arcs & !*reached).map(|bit| 64 * at + bit) {
                    self.parents[other] = node;
                    self.queue.push(other);
                }
                *reached |= arcs;
            }
        }
    }

    /// Moves an item along each arc of the path that the search took to `value`. Returns the value
    /// at its start.
    fn augment(&mut self, mut value: usize) -> usize {
        while self.parents[value] < self.sink {
            let from = self.parents[value];
            let can_move =
                |&item: &usize| self.assigned[item] == from && has(self.row(item), value);
            let item = (0..self.assigned.len()).find(can_move).expect("an arc has an item");
            self.assign(item, value);
            value = from;
        }
        value
    }
}
