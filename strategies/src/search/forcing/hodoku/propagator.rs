//! Breadth-first propagation, which reaches each literal by its shortest chain.
//!
//! A candidate may become both on and off. The only contradiction is a constraint with no option
//! left, and chains go on even past that, as each of them stands alone.

use std::rc::Rc;

use super::basics::Basics;
use crate::search::forcing::graph::{
    ANTI, AdjacencyLists, BOX, CELL, COLUMN, Constraint, Id, LinkGraph, Literal, MAIN, ROW,
};
use crate::search::forcing::proof::Step;
use crate::search::forcing::trail::{Origin, START, Trail};

/// The most work for one search, in literals propagated. Past it, what has been found stands.
const MOST_WORK: usize = 4_000_000;

/// The kinds of constraint, in the order in which they are propagated.
const KINDS: [usize; 6] = [CELL, ROW, COLUMN, BOX, MAIN, ANTI];

/// Which inferences are drawn. Each kind includes those before it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Inferences {
    /// A chain: the position's own strong and weak links.
    Links,
    /// A net: the singles that appear as candidates are eliminated.
    Singles,
    /// Intersections and subsets, wherever singles run out.
    Basics,
}

pub(crate) struct BreadthFirst<'g> {
    /// The size of a node is the number of literals on the longest path to it.
    trail: Trail<'g>,
    is_net: bool,
    basics: Option<Basics>,
    /// The graph's weak links, with a candidate's peers in reading order.
    weak_links: AdjacencyLists<Id>,
    /// Every literal so far, with its node. The first `propagated` have been propagated.
    queue: Vec<(Literal, u16)>,
    propagated: usize,
    is_on: Vec<bool>,
    work: usize,
}

impl<'g> BreadthFirst<'g> {
    pub fn new(graph: &'g LinkGraph, inferences: Inferences) -> Self {
        let mut weak_links = AdjacencyLists::with_capacity(graph.len(), 10 * graph.len());
        let mut sorted = Vec::new();
        for id in 0..graph.len() as Id {
            graph.weak_links(id, false).clone_into(&mut sorted);
            sorted[graph.root.count(graph.constraint(id, CELL)) - 1..].sort_unstable();
            weak_links.extend(&sorted);
            weak_links.close();
        }
        Self {
            trail: Trail::new(graph, &graph.root),
            is_net: inferences != Inferences::Links,
            basics: (inferences == Inferences::Basics).then(|| Basics::new(graph)),
            weak_links,
            queue: Vec::with_capacity(256),
            propagated: 0,
            is_on: vec![false; graph.len()],
            work: 0,
        }
    }

    /// Every candidate, those of the tightest cells first, as a capped search gets most from them.
    pub fn candidates(&self) -> Vec<Id> {
        let graph = self.trail.graph;
        let mut all = Vec::from_iter(0..graph.len() as Id);
        all.sort_by_key(|&id| graph.root.count(graph.constraint(id, CELL)));
        all
    }

    /// All the effort spent, in literals propagated, for caps that ignore the clock.
    pub fn work(&self) -> usize {
        self.work
    }

    pub fn is_exhausted(&self) -> bool {
        self.work > MOST_WORK
    }

    /// Propagates `assumed` alone, up to the first constraint that it empties.
    pub fn contradiction(&mut self, assumed: Literal) -> Option<Constraint> {
        self.trail.clear(true);
        self.queue.clear();
        self.propagated = 0;
        self.is_on.fill(false);
        self.trail.add_node(Origin::Start, 0);
        if assumed.is_on() {
            self.push_on(assumed.id(), Origin::Assumed(assumed.id()), 1);
        } else {
            self.push_off(assumed.id(), START);
        }
        self.propagate()
    }

    /// Propagates `assumed` alone, as far as it goes. A net would prove anything from a
    /// contradiction, so it stops there.
    pub fn run(&mut self, assumed: Literal) {
        let mut emptied = self.contradiction(assumed);
        while emptied.is_some() && !self.is_net {
            emptied = self.propagate();
        }
    }

    /// What the assumption implies besides itself, and in how many inferences.
    pub fn implied(&self) -> impl Iterator<Item = (Literal, u16)> {
        let depth = |literal: Literal, node| self.trail.size(node) - u16::from(literal.is_on());
        self.queue[1..].iter().map(move |&(literal, node)| (literal, depth(literal, node)))
    }

    /// The proof of a literal that the assumption implies.
    pub fn argument(&self, literal: Literal) -> Vec<Step> {
        let goal = self.queue.iter().find(|entry| entry.0 == literal);
        self.proof([*goal.expect("the literal is implied")])
    }

    /// The proof that `emptied` has lost every option.
    pub fn refutation(&self, emptied: Constraint) -> Vec<Step> {
        let options = self.trail.graph.options(emptied).iter();
        self.proof(options.map(|&id| (Literal::off(id), self.trail.source(id))))
    }

    /// The assumption is put first, as a pattern that the position already has does not rest on it.
    fn proof(&self, goals: impl IntoIterator<Item = (Literal, u16)>) -> Vec<Step> {
        self.trail.steps(&Vec::from_iter([self.queue[0]].into_iter().chain(goals)))
    }

    fn propagate(&mut self) -> Option<Constraint> {
        loop {
            while let Some(&(literal, node)) = self.queue.get(self.propagated) {
                self.propagated += 1;
                self.work += 1;
                if literal.is_on() {
                    self.propagate_on(literal.id(), node);
                } else if let Some(emptied) = self.propagate_off(literal.id(), node) {
                    return Some(emptied);
                }
            }
            if !self.apply_basics() {
                return None;
            }
        }
    }

    #[inline]
    fn push_on(&mut self, id: Id, origin: Origin, size: u16) {
        if !std::mem::replace(&mut self.is_on[usize::from(id)], true) {
            self.queue.push((Literal::on(id), self.trail.add_node(origin, size)));
        }
    }

    #[inline]
    fn push_off(&mut self, id: Id, node: u16) {
        if self.trail.current.has(id) {
            self.trail.assign_off(id, node);
            self.queue.push((Literal::off(id), node));
        }
    }

    #[inline]
    fn propagate_on(&mut self, id: Id, node: u16) {
        for index in 0..self.weak_links.get(id).len() {
            self.push_off(self.weak_links.get(id)[index], node);
        }
    }

    /// Returns the first constraint that loses its last option with `id`.
    #[inline]
    fn propagate_off(&mut self, id: Id, node: u16) -> Option<Constraint> {
        let (graph, mut emptied) = (self.trail.graph, None);
        for &kind in &KINDS[..graph.kinds()] {
            let constraint = graph.constraint(id, kind);
            let counts = if self.is_net { &self.trail.current } else { &graph.root };
            let last = counts.conjugate(constraint, id);
            let remaining = &mut self.trail.current.remaining[usize::from(constraint)];
            remaining.count -= 1;
            remaining.xor ^= id;
            if remaining.count == 0 {
                emptied = emptied.or(Some(constraint));
            }
            if let Some(last) = last {
                self.push_on(last, Origin::Last(last, constraint), self.trail.size(node) + 2);
            }
        }
        emptied
    }

    /// Applies the simplest kind of pattern that eliminates something, and says whether there is
    /// one.
    fn apply_basics(&mut self) -> bool {
        let Some(basics) = &mut self.basics else { return false };
        let (graph, before) = (self.trail.graph, self.queue.len());
        for lemma in basics.find(&self.trail, &mut self.work) {
            let sizes = lemma.antecedents.iter().map(|&id| self.trail.size(self.trail.source(id)));
            let size = 1 + sizes.max().unwrap_or(0);
            if lemma.eliminated(graph).any(|id| self.trail.current.has(id)) {
                let node = self.trail.add_node(Origin::Lemma(self.trail.lemmas.len() as u16), size);
                lemma.eliminated(graph).for_each(|id| self.push_off(id, node));
                self.trail.lemmas.push(Rc::new(lemma));
            }
        }
        self.queue.len() > before
    }
}
