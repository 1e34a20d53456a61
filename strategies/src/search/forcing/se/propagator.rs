//! Propagation in Sudoku Explainer's order, and the size of the proof of each inference.
//!
//! Each node of a dynamic chain has a *support*, the set of candidates that it rests on.

use std::rc::Rc;

use super::limits::{Interruptible, Limits};
use super::rules::Rules;
use super::{cycles, patterns};
use crate::board::ones;
use crate::findings::Wanted;
use crate::search::forcing::graph::{Assignment, Constraint, Id, LinkGraph, Literal, Value};
use crate::search::forcing::proof::{Basis, Lemma, Proof, Step};
use crate::search::forcing::trail::{Node, Origin, START, Trail};

/// A candidate that is made true by one node and false by another.
#[derive(Clone, Copy)]
pub(super) struct Conflict {
    pub id: Id,
    on: u16,
    off: u16,
}

/// The search for nested forcing chains. It is passed in, as it uses a propagator itself.
pub(super) type NestedSearch = fn(
    &LinkGraph,
    &Assignment,
    &'static Rules,
    Wanted,
    &mut Limits<'_, '_>,
) -> Interruptible<Vec<Proof>>;

pub(super) struct Propagator<'t> {
    trail: Trail<'t>,
    rules: &'static Rules,
    find_nested: NestedSearch,
    /// For each node of a dynamic chain, its support in `words` words.
    supports: Vec<u64>,
    words: usize,
}

impl<'t> Propagator<'t> {
    pub fn new(
        graph: &'t LinkGraph,
        root: &'t Assignment,
        rules: &'static Rules,
        find_nested: NestedSearch,
    ) -> Self {
        let words = if rules.is_dynamic { graph.len().div_ceil(64) } else { 0 };
        Self { trail: Trail::new(graph, root), rules, find_nested, supports: Vec::new(), words }
    }

    /// Forgets everything, and follows `assumed` to its end or to the first conflict.
    pub fn run(
        &mut self,
        assumed: Literal,
        limits: &mut Limits<'_, '_>,
    ) -> Interruptible<Option<Conflict>> {
        limits.tick()?;
        self.trail.clear(self.rules.is_dynamic);
        self.add_node(Origin::Start, &[]);

        let id = assumed.id();
        if assumed.is_on() {
            let node = self.add_node(Origin::Assumed(id), &[]);
            self.assign_on(id, node);
        } else {
            self.trail.assign_off(id, START);
        }
        let (mut next_node, mut next_off) = (0, 0);
        loop {
            if let Err(conflict) = self.propagate_singles(&mut next_node, &mut next_off) {
                return Interruptible::Continue(Some(conflict));
            }
            if !self.rules.has_patterns || !self.apply_lemmas(limits)? {
                return Interruptible::Continue(None);
            }
        }
    }

    /// Draws the inferences of singles. True candidates are followed before any false one.
    #[inline]
    fn propagate_singles(
        &mut self,
        next_node: &mut usize,
        next_off: &mut usize,
    ) -> Result<(), Conflict> {
        loop {
            while let Some(&Node { origin, .. }) = self.trail.nodes.get(*next_node) {
                if let Origin::Assumed(id) | Origin::Last(id, _) = origin {
                    self.propagate_on(id, *next_node as u16)?;
                }
                *next_node += 1;
            }
            while *next_node == self.trail.nodes.len() {
                if *next_off == self.trail.off_count {
                    return Ok(());
                }
                self.propagate_off(self.trail.offs[*next_off])?;
                *next_off += 1;
            }
        }
    }

    #[inline]
    fn propagate_on(&mut self, id: Id, node: u16) -> Result<(), Conflict> {
        for &other in self.trail.graph.weak_links(id, self.rules.is_nishio) {
            if self.trail.current.values[usize::from(other)] == Value::On {
                return Err(Conflict { id: other, on: self.trail.source(other), off: node });
            }
            self.trail.assign_off(other, node);
        }
        Ok(())
    }

    #[inline]
    fn propagate_off(&mut self, id: Id) -> Result<(), Conflict> {
        let Rules { is_nishio, is_dynamic, .. } = *self.rules;
        for &constraint in &self.trail.graph.constraints(id)[usize::from(is_nishio)..] {
            let remaining = &mut self.trail.current.remaining[usize::from(constraint)];
            let (count, last) = (remaining.count - 1, remaining.xor ^ id);
            if is_dynamic {
                (remaining.count, remaining.xor) = (count, last);
            }
            // A constraint that has its true option stands for no candidate, which spares a branch.
            let value = self.trail.current.values.get(usize::from(last)).copied();
            if (count == 1) & (value != Some(Value::On)) {
                self.assign_single(last, constraint, id)?;
            }
        }
        Ok(())
    }

    /// Makes `id` true, as `constraint` has just lost its one other option, `lost`.
    fn assign_single(&mut self, id: Id, constraint: Constraint, lost: Id) -> Result<(), Conflict> {
        let parents =
            if self.rules.is_dynamic { self.trail.graph.options(constraint) } else { &[lost][..] };
        let node = self.add_node(Origin::Last(id, constraint), parents);
        if self.trail.current.values[usize::from(id)] == Value::Off {
            return Err(Conflict { id, on: node, off: self.trail.source(id) });
        }
        self.assign_on(id, node);
        Ok(())
    }

    fn assign_on(&mut self, id: Id, node: u16) {
        self.trail.current.values[usize::from(id)] = Value::On;
        self.trail.sources[usize::from(id)] = node;
    }

    /// Adds a node that rests on those of `parents` that this propagation has eliminated.
    #[inline]
    fn add_node(&mut self, origin: Origin, parents: &[Id]) -> u16 {
        let (node, words) = (self.trail.nodes.len(), self.words);
        let own = match origin {
            Origin::Assumed(id) | Origin::Last(id, _) => Some(id),
            Origin::Start | Origin::Lemma(_) => None,
        };
        let size = if self.rules.is_dynamic {
            if self.supports.len() < (node + 1) * words {
                self.supports.resize(2 * (node + 1) * words, 0);
            }
            let (earlier, rest) = self.supports.split_at_mut(node * words);
            let support = &mut rest[..words];
            support.fill(0);
            for &parent in parents.iter().filter(|&&id| Some(id) != own && self.trail.root.has(id))
            {
                let source = usize::from(self.trail.source(parent));
                support.iter_mut().zip(&earlier[source * words..]).for_each(|(a, b)| *a |= b);
                support[usize::from(parent) / 64] |= 1 << (parent % 64);
            }
            support.iter().map(|word| word.count_ones() as u16).sum::<u16>()
                + own.map_or(0, |id| {
                    support[usize::from(id) / 64] |= 1 << (id % 64);
                    1
                })
        } else {
            let above = |&lost: &Id| self.trail.size(self.trail.source(lost));
            parents.first().map_or(u16::from(own.is_some()), |lost| above(lost) + 2)
        };
        self.trail.add_node(origin, size)
    }

    /// Applies the lemmas of the simplest kind that has any, and says whether there were any.
    fn apply_lemmas(&mut self, limits: &mut Limits<'_, '_>) -> Interruptible<bool> {
        let (graph, current) = (self.trail.graph, &self.trail.current);
        // One that needs nothing of the assumption is a simpler strategy's to report.
        let is_new = |lemma: &Lemma| lemma.antecedents.iter().any(|&id| self.trail.root.has(id));
        let lemmas_of = |proofs: Vec<Proof>| {
            Vec::from_iter(
                proofs
                    .into_iter()
                    .map(|proof| Lemma::of_proof(proof, graph, current))
                    .filter(is_new),
            )
        };
        let mut lemmas = patterns::find(graph, current, is_new);
        if lemmas.is_empty() && self.rules.has_cycles {
            lemmas = lemmas_of(cycles::find(graph, current, Wanted::All, limits)?);
        }
        if let Some(rules) = self.rules.nested.filter(|_| lemmas.is_empty()) {
            lemmas = lemmas_of((self.find_nested)(graph, current, rules, Wanted::All, limits)?);
        }
        let before = self.trail.off_count;
        for lemma in lemmas {
            if lemma.eliminated(graph).any(|id| self.trail.current.has(id)) {
                let node = self
                    .add_node(Origin::Lemma(self.trail.lemmas.len() as u16), &lemma.antecedents);
                lemma.eliminated(graph).for_each(|id| self.trail.assign_off(id, node));
                self.trail.lemmas.push(Rc::new(lemma));
            }
        }
        Interruptible::Continue(self.trail.off_count > before)
    }

    /// The sizes of the nested chains that `nodes` rest on, each counted once.
    fn nested_size(&self, nodes: &[u16]) -> usize {
        if !self.rules.has_cycles && self.rules.nested.is_none() {
            return 0;
        }
        let mut is_used = vec![false; self.trail.lemmas.len()];
        for &node in nodes {
            let support = &self.supports[usize::from(node) * self.words..][..self.words];
            let ids =
                (0..).zip(support).flat_map(|(at, &word)| ones(word).map(move |i| 64 * at + i));
            for source in ids.map(|id| self.trail.sources[id]).chain([node]) {
                if let Origin::Lemma(number) = self.trail.nodes[usize::from(source)].origin {
                    is_used[usize::from(number)] = true;
                }
            }
        }
        self.trail
            .lemmas
            .iter()
            .zip(is_used)
            .filter(|used| used.1)
            .map(|used| used.0.nested_size())
            .sum()
    }

    /// The size of the argument for `conflict`. A fact that both its sides need counts twice.
    pub fn size_of(&self, Conflict { on, off, .. }: Conflict) -> usize {
        let size = |node: u16| usize::from(self.trail.size(node));
        size(on) + size(off) + 1 + self.nested_size(&[on, off])
    }

    /// Writes the size of each fact's argument into `sizes`, which is indexed by literal.
    pub fn write_sizes(&self, sizes: &mut [u16]) {
        let nested: Vec<u16> =
            match self.trail.lemmas.iter().any(|l| matches!(l.basis, Basis::Proof(_))) {
                true => (0..self.trail.nodes.len() as u16)
                    .map(|node| capped(self.nested_size(&[node])))
                    .collect(),
                false => Vec::new(),
            };
        let size = |node: usize| self.trail.nodes[node].size + nested.get(node).unwrap_or(&0);
        for (node, &Node { origin, .. }) in self.trail.nodes.iter().enumerate() {
            if let Origin::Assumed(id) | Origin::Last(id, _) = origin
                && self.trail.current.values[usize::from(id)] == Value::On
            {
                sizes[Literal::on(id).index()] = size(node);
            }
        }
        for &id in &self.trail.offs[..self.trail.off_count] {
            sizes[Literal::off(id).index()] = size(self.trail.source(id).into()) + 1;
        }
    }

    /// The argument for a fact.
    pub fn argument(&self, literal: Literal) -> Vec<Step> {
        self.trail.steps(&[(literal, self.trail.source(literal.id()))])
    }

    /// The argument for both sides of `conflict`.
    pub fn refutation(&self, Conflict { id, on, off }: Conflict) -> Vec<Step> {
        let mut goals = [(Literal::on(id), on), (Literal::off(id), off)];
        goals.sort_by_key(|goal| goal.1);
        self.trail.steps(&goals)
    }
}

/// A size that leaves room to add that of a node. Sums of sizes saturate.
pub(super) fn capped(size: usize) -> u16 {
    size.min(1 << 14) as u16
}
