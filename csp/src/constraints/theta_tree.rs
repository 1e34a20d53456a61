//! Θ-trees and Θ-Λ-trees (Vilím, "Global constraints in scheduling", 2007), which maintain the
//! earliest completion time of a changing set of tasks.
//!
//! The leaves are the tasks in order of their earliest start times.

/// Earlier than any end, even with the lengths of all the tasks added.
const NEVER: i64 = i64::MIN;

/// What a subtree knows of its tasks.
pub(super) trait Summary: Copy {
    const EMPTY: Self;

    fn join(earlier: Self, later: Self) -> Self;
}

/// The total processing time of a set Θ, and its earliest completion time.
#[derive(Clone, Copy)]
pub(super) struct Theta {
    pub length: i64,
    pub ect: i64,
}

impl Summary for Theta {
    const EMPTY: Self = Self { length: 0, ect: NEVER };

    #[inline]
    fn join(earlier: Self, later: Self) -> Self {
        let ect = later.ect.max(earlier.ect + later.length);
        Self { length: earlier.length + later.length, ect }
    }
}

/// The same for Θ, and the greatest of each when one gray task, from Λ, is added.
#[derive(Clone, Copy)]
pub(super) struct ThetaLambda {
    pub set: Theta,
    pub extended: Theta,
}

impl Summary for ThetaLambda {
    const EMPTY: Self = Self { set: Theta::EMPTY, extended: Theta::EMPTY };

    #[inline]
    fn join(earlier: Self, later: Self) -> Self {
        let a = Theta::join(earlier.extended, later.set);
        let b = Theta::join(earlier.set, later.extended);
        let extended = Theta { length: a.length.max(b.length), ect: a.ect.max(b.ect) };
        Self { set: Theta::join(earlier.set, later.set), extended }
    }
}

/// A complete binary tree, with its root at 1.
pub(super) struct ThetaTree<S> {
    nodes: Vec<S>,
    first_leaf: usize,
}

impl<S: Summary> ThetaTree<S> {
    pub fn new() -> Self {
        Self { nodes: Vec::new(), first_leaf: 0 }
    }

    /// Makes it a tree of `len` empty leaves.
    pub fn clear(&mut self, len: usize) {
        self.first_leaf = len.next_power_of_two();
        self.nodes.clear();
        self.nodes.resize(2 * self.first_leaf, S::EMPTY);
    }

    pub fn fill(&mut self, leaves: impl ExactSizeIterator<Item = S>) {
        self.clear(leaves.len());
        self.nodes[self.first_leaf..].iter_mut().zip(leaves).for_each(|(node, leaf)| *node = leaf);
        for node in (1..self.first_leaf).rev() {
            self.nodes[node] = S::join(self.nodes[2 * node], self.nodes[2 * node + 1]);
        }
    }

    #[inline]
    pub fn root(&self) -> S {
        self.nodes[1]
    }

    #[inline]
    pub fn set(&mut self, leaf: usize, summary: S) {
        let (nodes, mut node) = (&mut self.nodes[..], self.first_leaf + leaf);
        nodes[node] = summary;
        while node > 1 {
            node /= 2;
            nodes[node] = S::join(nodes[2 * node], nodes[2 * node + 1]);
        }
    }

    /// What the root would be if `leaf` were empty.
    #[inline]
    pub fn without(&self, leaf: usize) -> S {
        let (mut node, mut summary) = (self.first_leaf + leaf, S::EMPTY);
        while node > 1 {
            let sibling = self.nodes[node ^ 1];
            summary =
                if node % 2 == 0 { S::join(summary, sibling) } else { S::join(sibling, summary) };
            node /= 2;
        }
        summary
    }
}

impl ThetaTree<ThetaLambda> {
    /// The gray task responsible for the extended completion time. There must be one that delays
    /// it.
    pub fn responsible_gray(&self) -> usize {
        let (mut node, mut seeks_length) = (1, false);
        while node < self.first_leaf {
            let (whole, earlier, later) =
                (self.nodes[node].extended, self.nodes[2 * node], self.nodes[2 * node + 1]);
            let is_later = if seeks_length {
                whole.length == earlier.set.length + later.extended.length
            } else if whole.ect == later.extended.ect {
                true
            } else {
                seeks_length = whole.ect == earlier.set.ect + later.extended.length;
                seeks_length
            };
            node = 2 * node + usize::from(is_later);
        }
        node - self.first_leaf
    }
}
