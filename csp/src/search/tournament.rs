//! A tournament tree, which finds the best of many variables again in logarithmic time per change.

use crate::store::{Store, VarId};

/// A binary tree with a leaf for each variable. Each node holds the winner of its two children.
pub(super) struct Tournament {
    /// The root is at 1, and the second half are the leaves.
    winners: Vec<Option<VarId>>,
    /// The variable of each change on the store's trail, when the last match was played.
    trail: Vec<VarId>,
    /// The variables whose matches must be played again.
    stale: Vec<VarId>,
}

impl Tournament {
    pub fn new(store: &Store) -> Self {
        Self {
            winners: vec![None; 2 * store.len().next_power_of_two()],
            trail: store.trail().iter().map(|change| change.atom.var).collect(),
            stale: (0..store.len()).map(VarId::new).collect(),
        }
    }

    /// Marks as stale every variable whose domain has changed, and the `reweighed` ones.
    pub fn catch_up(&mut self, store: &mut Store, reweighed: impl Iterator<Item = VarId>) {
        let (kept, changes) = store.changes_since_last_asked();
        self.stale.extend(self.trail.drain(kept..));
        self.trail.extend(changes.iter().map(|change| change.atom.var));
        self.stale.extend(self.trail[kept..].iter().copied().chain(reweighed));
    }

    /// The first of the variables that `compete` that no other `beats`.
    pub fn winner(
        &mut self,
        competes: impl Fn(VarId) -> bool,
        beats: impl Fn(VarId, VarId) -> bool,
    ) -> Option<VarId> {
        let leaves = self.winners.len() / 2;
        let play = |winners: &mut [Option<VarId>], node: usize| {
            winners[node] = match (winners[2 * node], winners[2 * node + 1]) {
                (Some(left), Some(right)) if beats(right, left) => Some(right),
                (left, right) => left.or(right),
            };
        };
        let replay_all = self.stale.len() * leaves.ilog2() as usize > leaves;
        for var in self.stale.drain(..) {
            let mut node = leaves + var.index();
            self.winners[node] = competes(var).then_some(var);
            while node > 1 && !replay_all {
                node /= 2;
                play(&mut self.winners, node);
            }
        }
        if replay_all {
            (1..leaves).rev().for_each(|node| play(&mut self.winners, node));
        }
        self.winners[1]
    }
}
