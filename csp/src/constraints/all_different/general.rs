//! Hall sets over any values.
//!
//! A view has an edge to the holder of each of its values. A strongly connected component that
//! reaches no unmatched value keeps its values from all other views. The components come from
//! Tarjan's algorithm with sets in place of low links, so that it takes 64 edges at a step.

use super::graph::{ValueGraph, has, reset};
use super::hall::Matching;
use crate::constraints::bitset::{flip, ones};
use crate::store::{Conflict, Store, View, bits};

#[derive(Default)]
pub(super) struct GeneralMatching {
    views: Vec<View>,
    /// The value each view was last matched to. Only a hint, so it is not undone on backtracking.
    hints: Vec<i64>,
    /// The indices of the views that are not fixed.
    open: Vec<usize>,
    graph: ValueGraph,
    /// Sets of columns. The unmatched ones count as stacked from the start, so that no vertex that
    /// reaches one is ever closed off in a component.
    unvisited: Vec<u64>,
    stacked: Vec<u64>,
    closed: Vec<u64>,
    stack: Vec<usize>,
    /// The vertices being explored. For each there are two rows in `sets`: what was stacked before
    /// it, and what it and those explored from it have.
    path: Vec<usize>,
    sets: Vec<u64>,
}

impl GeneralMatching {
    pub fn new(views: Vec<View>) -> Self {
        Self { hints: vec![0; views.len()], views, ..Self::default() }
    }

    fn enter(&mut self, vertex: usize) {
        self.sets.extend(&self.stacked);
        self.sets.extend(self.graph.row(vertex));
        flip(&mut self.unvisited, self.graph.matched[vertex]);
        flip(&mut self.stacked, self.graph.matched[vertex]);
        self.stack.push(vertex);
        self.path.push(vertex);
    }

    fn explore(&mut self, start: usize, store: &mut Store) -> Result<(), Conflict> {
        let width = self.graph.width;
        self.enter(start);
        while let Some(&vertex) = self.path.last() {
            let row = self.graph.row(vertex).iter();
            let next = ones(row.zip(&self.unvisited).map(|(own, new)| own & new)).next();
            if let Some(column) = next {
                self.enter(self.graph.holders[column]);
                continue;
            }
            self.path.pop();
            let (outer, own) = self.sets.split_at_mut(2 * width * self.path.len());
            let (earlier, reach) = own.split_at(width);
            if earlier.iter().zip(reach).all(|(earlier, reach)| earlier & reach == 0) {
                self.close(vertex, store)?;
            } else {
                let outer_reach = outer.iter_mut().rev();
                outer_reach.zip(reach.iter().rev()).for_each(|(outer, own)| *outer |= own);
            }
            self.sets.truncate(2 * width * self.path.len());
        }
        Ok(())
    }

    /// Takes the component of `root` off the stack. It loses the values of those before it.
    fn close(&mut self, root: usize, store: &mut Store) -> Result<(), Conflict> {
        let start = self.stack.iter().rposition(|&vertex| vertex == root).unwrap_or(0);
        self.stack[start..].iter().try_for_each(|&vertex| self.prune_closed(vertex, store))?;
        for vertex in self.stack.drain(start..) {
            flip(&mut self.stacked, self.graph.matched[vertex]);
            flip(&mut self.closed, self.graph.matched[vertex]);
        }
        Ok(())
    }

    fn prune_closed(&self, vertex: usize, store: &mut Store) -> Result<(), Conflict> {
        for (index, (own, closed)) in self.graph.row(vertex).iter().zip(&self.closed).enumerate() {
            for bit in bits(own & closed) {
                self.remove(self.graph.positions[vertex], 64 * index + bit, store)?;
            }
        }
        Ok(())
    }

    fn remove(&self, pos: usize, column: usize, store: &mut Store) -> Result<(), Conflict> {
        store.set_reason_data(pos as u32);
        store.remove(self.views[pos], self.graph.value(column))
    }
}

impl Matching for GeneralMatching {
    fn prune(&mut self, store: &mut Store) -> Result<(), Conflict> {
        self.open.clear();
        self.open.extend((0..self.views.len()).filter(|&pos| !store.is_fixed(self.views[pos])));
        // A Hall set of all the open views leaves none to prune.
        let most = self.open.len().saturating_sub(1);
        if !self.graph.load(&*store, &self.views, &self.open, most) {
            return Ok(());
        }
        if !self.graph.match_all(|pos| self.hints[pos]) {
            return Err(Conflict);
        }
        for (&pos, &column) in self.graph.positions.iter().zip(&self.graph.matched) {
            self.hints[pos] = self.graph.value(column);
        }

        self.unvisited.clone_from(&self.graph.taken);
        self.stacked.clear();
        self.stacked.extend(self.graph.taken.iter().map(|taken| !taken));
        reset(&mut self.closed, self.graph.width, 0);
        self.stack.clear();
        self.path.clear();
        self.sets.clear();
        for vertex in 0..self.graph.positions.len() {
            if has(&self.unvisited, self.graph.matched[vertex]) {
                self.explore(vertex, store)?;
            }
        }

        self.stack.iter().try_for_each(|&vertex| self.prune_closed(vertex, store))?;
        let mut small = self.graph.positions.iter().peekable();
        for &pos in self.open.iter().filter(|pos| small.next_if_eq(pos).is_none()) {
            ones(self.closed.iter().copied()).try_for_each(|c| self.remove(pos, c, store))?;
        }
        Ok(())
    }

    fn hint(&self, pos: usize) -> i64 {
        self.hints[pos]
    }
}
