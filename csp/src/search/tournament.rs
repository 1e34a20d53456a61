//! Tournament trees, which find the best of many variables again in logarithmic time per change.

use crate::store::{Store, VarId};

/// A binary tree with a leaf for each entrant. Each node holds the winner of its two children.
struct Tree {
    entrants: Vec<VarId>,
    /// The root is at 1, and the second half are the leaves.
    winners: Vec<Option<VarId>>,
    /// The entrants whose matches must be played again, as a list and as flags.
    stale: Vec<u32>,
    is_stale: Vec<bool>,
}

/// The number of a tree, and that of one of its entrants.
type Seat = Option<(u32, u32)>;

#[derive(Default)]
pub(super) struct Tournaments {
    trees: Vec<Tree>,
    /// Indexed by variable: its seat outside the search phases, and its seat in them.
    seats: [Vec<Seat>; 2],
    /// The variable of each change on the store's trail, at the last catching up.
    trail: Vec<VarId>,
}

impl Tournaments {
    /// Adds a tree, and returns its number. A variable enters only the first phase that it is in,
    /// as it is decided by the time of any other.
    pub fn add(&mut self, choices: &[VarId], is_phase: bool, store: &Store) -> usize {
        let (seats, mut entrants) = (&mut self.seats[usize::from(is_phase)], Vec::new());
        seats.resize(store.len(), None);
        for &var in choices {
            seats[var.index()].get_or_insert_with(|| {
                entrants.push(var);
                (self.trees.len() as u32, entrants.len() as u32 - 1)
            });
        }
        if self.trees.is_empty() {
            self.trail.extend(store.trail().iter().map(|change| change.atom.var));
        }
        self.trees.push(Tree {
            winners: vec![None; 2 * entrants.len().next_power_of_two()],
            stale: (0..entrants.len() as u32).collect(),
            is_stale: vec![true; entrants.len()],
            entrants,
        });
        self.trees.len() - 1
    }

    /// Marks as stale every variable whose domain has changed, and the `reweighed` ones.
    pub fn catch_up(&mut self, store: &mut Store, reweighed: impl Iterator<Item = VarId>) {
        let (kept, changes) = store.changes_since_last_asked();
        let changed = changes.iter().map(|change| change.atom.var);
        for var in self.trail.drain(kept..).chain(changed.clone()).chain(reweighed) {
            for (tree, entrant) in self.seats.iter().filter_map(|seats| *seats.get(var.index())?) {
                let Tree { stale, is_stale, .. } = &mut self.trees[tree as usize];
                if !std::mem::replace(&mut is_stale[entrant as usize], true) {
                    stale.push(entrant);
                }
            }
        }
        self.trail.extend(changed);
    }

    /// The first of the entrants of `tree` that `compete` that no other `beats`.
    pub fn winner(
        &mut self,
        tree: usize,
        competes: impl Fn(VarId) -> bool,
        beats: impl Fn(VarId, VarId) -> bool,
    ) -> Option<VarId> {
        let Tree { entrants, winners, stale, is_stale } = &mut self.trees[tree];
        let leaves = winners.len() / 2;
        let play = |winners: &mut [Option<VarId>], node: usize| {
            winners[node] = match (winners[2 * node], winners[2 * node + 1]) {
                (Some(left), Some(right)) if beats(right, left) => Some(right),
                (left, right) => left.or(right),
            };
        };
        let replay_all = stale.len() * leaves.ilog2() as usize > leaves;
        for entrant in stale.drain(..).map(|entrant| entrant as usize) {
            is_stale[entrant] = false;
            let mut node = leaves + entrant;
            winners[node] = Some(entrants[entrant]).filter(|&var| competes(var));
            while node > 1 && !replay_all {
                node /= 2;
                play(winners, node);
            }
        }
        if replay_all {
            (1..leaves).rev().for_each(|node| play(winners, node));
        }
        winners[1]
    }
}
