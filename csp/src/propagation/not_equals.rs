//! Not-equal, and all-different taken as pairwise not-equal.
//!
//! `x != y` can prune only once one side has a value, so this is both forward checking and arc
//! consistency, according to when it runs. It is the commonest work by far, and bypasses the queue.

use std::ops::Range;

use smallvec::SmallVec;

use crate::Pruning;
use crate::store::{Events, Reason, Store, VarId, View, bits, mask_of};

/// A variable's membership of a clique of views that must all differ.
#[derive(Clone)]
struct CliqueMember {
    rule: u32,
    members: Range<u32>,
    own: u32,
}

/// The other side of a binary not-equal, offset so that the variable itself must differ from it.
#[derive(Clone, Copy)]
struct Binary {
    var: VarId,
    rule: u32,
    offset: i64,
}

#[derive(Clone, Default)]
struct Neighbours {
    binaries: Vec<Binary>,
    cliques: SmallVec<[CliqueMember; 3]>,
}

pub(super) struct NotEquals {
    pruning: Pruning,
    /// The cliques of three or more, one after another.
    views: Vec<View>,
    /// Indexed by variable, as far as the last that has any.
    neighbours: Vec<Neighbours>,
}

impl NotEquals {
    pub fn new(pruning: Pruning) -> Self {
        Self { pruning, views: Vec::new(), neighbours: Vec::new() }
    }

    /// Makes room for a small problem of this many variables.
    pub fn reserve(&mut self, variables: usize) {
        self.neighbours.reserve(variables.min(1024).saturating_sub(self.neighbours.len()));
    }

    pub fn add(&mut self, views: &[View], rule: u32) {
        let needed =
            views.iter().fold(self.neighbours.len(), |n, view| n.max(view.var.index() + 1));
        self.neighbours.resize_with(needed, Neighbours::default);
        if let [a, b] = *views {
            for (own, View { var, offset }) in [(a, b), (b, a)] {
                let binary = Binary { var, rule, offset: offset - own.offset };
                self.neighbours[own.var.index()].binaries.push(binary);
            }
            return;
        }
        let members = self.views.len() as u32..(self.views.len() + views.len()) as u32;
        for (own, view) in members.clone().zip(views) {
            let membership = CliqueMember { rule, members: members.clone(), own };
            self.neighbours[view.var.index()].cliques.push(membership);
        }
        self.views.extend(views);
    }

    /// Whether `var` must differ from any other.
    pub fn has(&self, var: VarId) -> bool {
        let own = self.neighbours.get(var.index());
        own.is_some_and(|own| !own.binaries.is_empty() || !own.cliques.is_empty())
    }

    /// The number of values, added up over each variable of each not-equal and clique.
    pub fn values(&self, store: &Store) -> u64 {
        let of_var = |(var, own): (usize, &Neighbours)| {
            (own.binaries.len() + own.cliques.len()) as u64 * store.size(VarId::new(var)).min(64)
        };
        self.neighbours.iter().enumerate().map(of_var).sum()
    }

    /// Clears the flag of each variable that a chain of not-equals joins to one without it.
    pub fn spread_false(&self, flags: &mut [bool]) {
        let mut stack: Vec<usize> = (0..self.neighbours.len()).filter(|&var| !flags[var]).collect();
        let mut is_visited = vec![false; self.views.len()];
        while let Some(var) = stack.pop() {
            let Neighbours { binaries, cliques } = &self.neighbours[var];
            let is_new = |clique: &&CliqueMember| {
                !std::mem::replace(&mut is_visited[clique.members.start as usize], true)
            };
            let members = cliques.iter().filter(is_new).flat_map(|clique| self.members(clique));
            for other in members.map(|view| view.var).chain(binaries.iter().map(|b| b.var)) {
                if std::mem::take(&mut flags[other.index()]) {
                    stack.push(other.index());
                }
            }
        }
    }

    fn members(&self, CliqueMember { members, .. }: &CliqueMember) -> &[View] {
        &self.views[members.start as usize..members.end as usize]
    }

    /// Takes out the not-equals and cliques among the variables that are `wanted`, each with its
    /// rule. None may join such a variable to another.
    pub fn extract(&mut self, wanted: impl Fn(VarId) -> bool) -> Vec<(Vec<View>, u32)> {
        let mut found = Vec::new();
        for own in (0..self.neighbours.len()).map(VarId::new).filter(|&var| wanted(var)) {
            let Neighbours { binaries, cliques } =
                std::mem::take(&mut self.neighbours[own.index()]);
            for Binary { var, rule, offset } in binaries.into_iter().filter(|b| own < b.var) {
                found.push((vec![own.into(), View { var, offset }], rule));
            }
            for clique in cliques.iter().filter(|clique| clique.own == clique.members.start) {
                found.push((self.members(clique).to_vec(), clique.rule));
            }
        }
        found
    }

    /// Removes from every clique the variables that are not `kept`.
    pub fn retain(&mut self, kept: impl Fn(VarId) -> bool) {
        let mut groups = Vec::new();
        for (own, Neighbours { binaries, cliques }) in self.neighbours.iter_mut().enumerate() {
            binaries.retain(|binary| kept(binary.var) && kept(VarId::new(own)));
            groups.extend(cliques.drain(..).filter(|member| member.own == member.members.start));
        }
        let views = std::mem::take(&mut self.views);
        for CliqueMember { rule, members, .. } in groups {
            let group = views[members.start as usize..members.end as usize].iter().copied();
            let group = Vec::from_iter(group.filter(|view| kept(view.var)));
            if group.len() > 1 {
                self.add(&group, rule);
            }
        }
    }

    /// When a variable's value is to be removed from the others.
    #[inline]
    pub fn trigger(&self) -> Events {
        match self.pruning {
            Pruning::None | Pruning::ForwardChecking => Events::INSTANTIATED,
            Pruning::AcFc | Pruning::Ac3 | Pruning::Full => Events::FIXED,
        }
    }

    /// Removes the value of `var` from its neighbours, or returns one that has no other value. The
    /// reason data is the index of `var`.
    #[inline]
    pub fn propagate(&self, var: VarId, store: &mut Store) -> Result<(), VarId> {
        // Removing from an instantiated variable can only fail, so it is a plain consistency check.
        let only_check = self.pruning == Pruning::None;
        store.set_reason_data(var.index() as u32);
        let Some(Neighbours { binaries, cliques }) = self.neighbours.get(var.index()) else {
            return Ok(());
        };
        let value = store.min(var);
        for &Binary { var, rule, offset } in binaries {
            if store.contains(View { var, offset }, value) {
                remove(View { var, offset }, value, rule, only_check, store)?;
            }
        }
        for CliqueMember { rule, members, own } in cliques {
            let value = value + self.views[*own as usize].offset;
            for group in self.views[members.start as usize..members.end as usize].chunks(64) {
                let mut holders = mask_of(group, |&other| store.contains(other, value));
                let index = group.element_offset(&self.views[*own as usize]);
                holders &= !index.map_or(0, |index| 1 << index);
                for index in bits(holders) {
                    remove(group[index], value, *rule, only_check, store)?;
                }
            }
        }
        Ok(())
    }
}

#[inline(always)]
fn remove(
    view: View,
    value: i64,
    rule: u32,
    only_check: bool,
    store: &mut Store,
) -> Result<(), VarId> {
    if only_check && !store.is_instantiated(view.var) {
        return Ok(());
    }
    store.context.reason = Reason::NotEqual(rule);
    store.remove_inline(view, value).map_err(|_| view.var)
}
