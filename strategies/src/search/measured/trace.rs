//! What follows from one assumption, and how large the argument for each fact is.
//!
//! A true candidate or a lemma is a *node*. It knows the set of candidates that it rests on, and
//! the candidates that it strikes rest on those and on themselves.

use std::rc::Rc;

use super::proof::{Basis, Cause, Lemma, Proof, Step};
use super::rules::Rules;
use super::web::{Choice, Claim, Ground, Id, Sign, Web};
use super::{Clock, Unstopped, forcing, paths, patterns};
use crate::board::ones;
use crate::findings::Wanted;

/// The node that an assumption rests on, which is nothing.
const START: u16 = 0;

#[derive(Clone, Copy)]
enum Origin {
    Start,
    Assumed(Id),
    Last(Id, Choice),
    Lemma(u16),
}

#[derive(Clone, Copy)]
struct Node {
    origin: Origin,
    /// How many candidates it rests on, without those of nested chains.
    flat: u16,
}

/// A candidate that is made true by one node and false by another.
#[derive(Clone, Copy)]
pub(super) struct Clash {
    pub id: Id,
    on: u16,
    off: u16,
}

pub(super) struct Trace<'t> {
    web: &'t Web,
    ground: &'t Ground,
    rules: &'static Rules,
    /// The tallies lag behind the signs by the candidates in `offs` that are yet to be followed.
    now: Ground,
    /// The first `struck` of these are the false candidates, in order.
    offs: Vec<Id>,
    struck: usize,
    /// For each true candidate its node, and for each false one the node that struck it.
    sources: Vec<u16>,
    nodes: Vec<Node>,
    /// For each node of a dynamic chain, `words` words of the candidates that it rests on.
    supports: Vec<u64>,
    words: usize,
    lemmas: Vec<Rc<Lemma>>,
}

impl<'t> Trace<'t> {
    pub fn new(web: &'t Web, ground: &'t Ground, rules: &'static Rules) -> Self {
        Self {
            web,
            ground,
            rules,
            now: ground.clone(),
            offs: vec![0; web.len() + 1],
            struck: 0,
            sources: vec![START; web.len()],
            nodes: Vec::with_capacity(64),
            supports: Vec::new(),
            words: if rules.is_dynamic { web.len().div_ceil(64) } else { 0 },
            lemmas: Vec::new(),
        }
    }

    /// Forgets everything, and follows `assumed` to its end or to the first clash.
    pub fn run(&mut self, assumed: Claim, clock: &mut Clock<'_, '_>) -> Unstopped<Option<Clash>> {
        clock.tick()?;
        self.now.signs.copy_from_slice(&self.ground.signs);
        if self.rules.is_dynamic {
            self.now.tallies.copy_from_slice(&self.ground.tallies);
        }
        self.struck = 0;
        self.nodes.clear();
        self.lemmas.clear();
        self.add_node(Origin::Start, &[]);

        let id = assumed.id();
        if assumed.is_on() {
            let node = self.add_node(Origin::Assumed(id), &[]);
            self.settle(id, node);
        } else {
            self.strike(id, START);
        }
        let (mut next_node, mut next_off) = (0, 0);
        loop {
            if let Err(clash) = self.follow(&mut next_node, &mut next_off) {
                return Unstopped::Continue(Some(clash));
            }
            if !self.rules.has_patterns || !self.lean_on_lemmas(clock)? {
                return Unstopped::Continue(None);
            }
        }
    }

    /// Draws the inferences of singles. True candidates are followed before any false one.
    #[inline]
    fn follow(&mut self, next_node: &mut usize, next_off: &mut usize) -> Result<(), Clash> {
        loop {
            while let Some(&Node { origin, .. }) = self.nodes.get(*next_node) {
                if let Origin::Assumed(id) | Origin::Last(id, _) = origin {
                    self.follow_on(id, *next_node as u16)?;
                }
                *next_node += 1;
            }
            while *next_node == self.nodes.len() {
                if *next_off == self.struck {
                    return Ok(());
                }
                self.follow_off(self.offs[*next_off])?;
                *next_off += 1;
            }
        }
    }

    #[inline]
    fn follow_on(&mut self, id: Id, node: u16) -> Result<(), Clash> {
        for &rival in self.web.rivals(id, self.rules.is_one_digit) {
            if self.now.signs[usize::from(rival)] == Sign::On {
                return Err(Clash { id: rival, on: self.sources[usize::from(rival)], off: node });
            }
            self.strike(rival, node);
        }
        Ok(())
    }

    /// Makes `id` false if it is open. There is no branch, as that is hard to predict.
    #[inline]
    fn strike(&mut self, id: Id, node: u16) {
        let was = std::mem::replace(&mut self.now.signs[usize::from(id)], Sign::Off);
        let source = &mut self.sources[usize::from(id)];
        *source = std::hint::select_unpredictable(was == Sign::Open, node, *source);
        self.offs[self.struck] = id;
        self.struck += usize::from(was == Sign::Open);
    }

    #[inline]
    fn follow_off(&mut self, id: Id) -> Result<(), Clash> {
        let Rules { is_one_digit, is_dynamic, .. } = *self.rules;
        for &choice in &self.web.homes(id)[usize::from(is_one_digit)..] {
            let tally = &mut self.now.tallies[usize::from(choice)];
            let (count, last) = (tally.count - 1, tally.mix ^ id);
            if is_dynamic {
                (tally.count, tally.mix) = (count, last);
            }
            // A choice that has its true option stands for no candidate, which spares a branch.
            let sign = self.now.signs.get(usize::from(last)).copied();
            if (count == 1) & (sign != Some(Sign::On)) {
                self.take_last(last, choice, id)?;
            }
        }
        Ok(())
    }

    /// Makes `id` true, as `choice` has just lost its one other option, `lost`.
    fn take_last(&mut self, id: Id, choice: Choice, lost: Id) -> Result<(), Clash> {
        let parents = if self.rules.is_dynamic { self.web.options(choice) } else { &[lost][..] };
        let node = self.add_node(Origin::Last(id, choice), parents);
        if self.now.signs[usize::from(id)] == Sign::Off {
            return Err(Clash { id, on: node, off: self.sources[usize::from(id)] });
        }
        self.settle(id, node);
        Ok(())
    }

    fn settle(&mut self, id: Id, node: u16) {
        self.now.signs[usize::from(id)] = Sign::On;
        self.sources[usize::from(id)] = node;
    }

    /// Adds a node that rests on those of `parents` that this trace has struck.
    #[inline]
    fn add_node(&mut self, origin: Origin, parents: &[Id]) -> u16 {
        let (node, words) = (self.nodes.len(), self.words);
        let own = match origin {
            Origin::Assumed(id) | Origin::Last(id, _) => Some(id),
            Origin::Start | Origin::Lemma(_) => None,
        };
        let flat = if self.rules.is_dynamic {
            if self.supports.len() < (node + 1) * words {
                self.supports.resize(2 * (node + 1) * words, 0);
            }
            let (earlier, rest) = self.supports.split_at_mut(node * words);
            let support = &mut rest[..words];
            support.fill(0);
            for &parent in parents.iter().filter(|&&id| Some(id) != own && self.ground.has(id)) {
                let source = usize::from(self.sources[usize::from(parent)]);
                support.iter_mut().zip(&earlier[source * words..]).for_each(|(a, b)| *a |= b);
                support[usize::from(parent) / 64] |= 1 << (parent % 64);
            }
            support.iter().map(|word| word.count_ones() as u16).sum::<u16>()
                + own.map_or(0, |id| {
                    support[usize::from(id) / 64] |= 1 << (id % 64);
                    1
                })
        } else {
            let above = |&lost: &Id| self.nodes[usize::from(self.sources[usize::from(lost)])].flat;
            parents.first().map_or(u16::from(own.is_some()), |lost| above(lost) + 2)
        };
        self.nodes.push(Node { origin, flat });
        node as u16
    }

    /// Strikes what the simplest kind of lemma that applies does, and says whether there was any.
    fn lean_on_lemmas(&mut self, clock: &mut Clock<'_, '_>) -> Unstopped<bool> {
        let (web, now) = (self.web, &self.now);
        // One that needs nothing of the assumption is a simpler strategy's to report.
        let is_new = |lemma: &Lemma| lemma.needs.iter().any(|&id| self.ground.has(id));
        let lemmas_of = |proofs: Vec<Proof>| {
            Vec::from_iter(
                proofs.into_iter().map(|proof| Lemma::of(proof, web, now)).filter(is_new),
            )
        };
        let mut lemmas = patterns::find(web, now, is_new);
        if lemmas.is_empty() && self.rules.has_paths {
            lemmas = lemmas_of(paths::find(web, now, Wanted::All, clock)?);
        }
        if let Some(rules) = self.rules.nested.filter(|_| lemmas.is_empty()) {
            lemmas = lemmas_of(forcing::find(web, now, rules, Wanted::All, clock)?);
        }
        let before = self.struck;
        for lemma in lemmas {
            if lemma.struck(web).any(|id| self.now.has(id)) {
                let node = self.add_node(Origin::Lemma(self.lemmas.len() as u16), &lemma.needs);
                lemma.struck(web).for_each(|id| self.strike(id, node));
                self.lemmas.push(Rc::new(lemma));
            }
        }
        Unstopped::Continue(self.struck > before)
    }

    /// The sizes of the nested chains that `nodes` rest on, each counted once.
    fn nested_size(&self, nodes: &[u16]) -> usize {
        if !self.rules.has_paths && self.rules.nested.is_none() {
            return 0;
        }
        let mut is_used = vec![false; self.lemmas.len()];
        for &node in nodes {
            let support = &self.supports[usize::from(node) * self.words..][..self.words];
            let ids =
                (0..).zip(support).flat_map(|(at, &word)| ones(word).map(move |i| 64 * at + i));
            for source in ids.map(|id| self.sources[id]).chain([node]) {
                if let Origin::Lemma(number) = self.nodes[usize::from(source)].origin {
                    is_used[usize::from(number)] = true;
                }
            }
        }
        self.lemmas.iter().zip(is_used).filter(|used| used.1).map(|used| used.0.weight()).sum()
    }

    /// The size of the argument for `clash`. A fact that both its sides need counts twice.
    pub fn size_of(&self, Clash { on, off, .. }: Clash) -> usize {
        let flat = |node: u16| usize::from(self.nodes[usize::from(node)].flat);
        flat(on) + flat(off) + 1 + self.nested_size(&[on, off])
    }

    /// Writes the size of each fact's argument into `sizes`, which is indexed by claim.
    pub fn write_sizes(&self, sizes: &mut [u16]) {
        let nested: Vec<u16> = match self.lemmas.iter().any(|l| matches!(l.basis, Basis::Proof(_)))
        {
            true => {
                (0..self.nodes.len() as u16).map(|node| capped(self.nested_size(&[node]))).collect()
            }
            false => Vec::new(),
        };
        let size = |node: usize| self.nodes[node].flat + nested.get(node).unwrap_or(&0);
        for (node, &Node { origin, .. }) in self.nodes.iter().enumerate() {
            if let Origin::Assumed(id) | Origin::Last(id, _) = origin
                && self.now.signs[usize::from(id)] == Sign::On
            {
                sizes[usize::from(Claim::on(id).0)] = size(node);
            }
        }
        for &id in &self.offs[..self.struck] {
            sizes[usize::from(Claim::off(id).0)] = size(self.sources[usize::from(id)].into()) + 1;
        }
    }

    /// The argument for a fact.
    pub fn argument(&self, claim: Claim) -> Vec<Step> {
        self.steps(&[(claim, self.sources[usize::from(claim.id())])])
    }

    /// The argument for both sides of `clash`.
    pub fn refutation(&self, Clash { id, on, off }: Clash) -> Vec<Step> {
        let mut goals = [(Claim::on(id), on), (Claim::off(id), off)];
        goals.sort_by_key(|goal| goal.1);
        self.steps(&goals)
    }

    /// Each of `goals`, with its node, after all that it rests on. A branch is finished before the
    /// next begins.
    fn steps(&self, goals: &[(Claim, u16)]) -> Vec<Step> {
        let mut stack: Vec<_> = goals.iter().rev().map(|&goal| (goal, false)).collect();
        let (mut steps, mut is_met) = (Vec::with_capacity(32), vec![false; 2 * self.web.len()]);
        while let Some(((claim, node), is_ready)) = stack.pop() {
            let cause = match (self.nodes[usize::from(node)].origin, claim.is_on()) {
                (Origin::Start, _) | (Origin::Assumed(_), true) => Cause::Assumed,
                (Origin::Last(_, choice), true) => Cause::Last(choice),
                (Origin::Assumed(id) | Origin::Last(id, _), false) => Cause::Excluded(id),
                (Origin::Lemma(number), _) => {
                    Cause::Lemma(self.lemmas[usize::from(number)].clone())
                }
            };
            if is_ready {
                steps.push(Step { claim, cause });
            } else if !std::mem::replace(&mut is_met[usize::from(claim.0)], true) {
                stack.push(((claim, node), true));
                let parents = match &cause {
                    Cause::Assumed => &[][..],
                    &Cause::Excluded(id) => {
                        stack.push(((Claim::on(id), node), false));
                        continue;
                    }
                    &Cause::Last(choice) => self.web.options(choice),
                    Cause::Lemma(lemma) => &lemma.needs,
                };
                let struck =
                    parents.iter().rev().filter(|&&id| id != claim.id() && self.ground.has(id));
                stack.extend(
                    struck.map(|&id| ((Claim::off(id), self.sources[usize::from(id)]), false)),
                );
            }
        }
        steps
    }
}

/// A size that leaves room to add a flat one. Sums of sizes saturate.
pub(super) fn capped(size: usize) -> u16 {
    size.min(1 << 14) as u16
}
