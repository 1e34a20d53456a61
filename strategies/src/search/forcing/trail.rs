//! The inferences that follow from one assumption, each with its reason.
//!
//! A true candidate or a lemma is a *node* of the implication graph. A false candidate points to
//! the node that eliminated it.

use std::rc::Rc;

use super::graph::{Assignment, Constraint, Id, LinkGraph, Literal, Value};
use super::proof::{Cause, Lemma, Step};

/// The first node, which eliminates a candidate that is assumed false.
pub(super) const START: u16 = 0;

#[derive(Clone, Copy)]
pub(super) enum Origin {
    Start,
    Assumed(Id),
    /// The last option of this constraint.
    Last(Id, Constraint),
    Lemma(u16),
}

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub origin: Origin,
    /// How many literals its proof has, as the propagator counts them, without nested chains.
    pub size: u16,
}

pub(super) struct Trail<'t> {
    pub graph: &'t LinkGraph,
    /// What holds before the assumption: the position, or what outer assumptions imply.
    pub root: &'t Assignment,
    /// Its counts lag behind its values by the candidates in `offs` that are yet to be propagated.
    pub current: Assignment,
    /// The first `off_count` of these are the false candidates, in order.
    pub offs: Vec<Id>,
    pub off_count: usize,
    /// For each candidate that has a value, the node that gave it.
    pub sources: Vec<u16>,
    pub nodes: Vec<Node>,
    pub lemmas: Vec<Rc<Lemma>>,
}

impl<'t> Trail<'t> {
    pub fn new(graph: &'t LinkGraph, root: &'t Assignment) -> Self {
        Self {
            graph,
            root,
            current: root.clone(),
            offs: vec![0; graph.len() + 1],
            off_count: 0,
            sources: vec![START; graph.len()],
            nodes: Vec::with_capacity(64),
            lemmas: Vec::new(),
        }
    }

    /// Undoes everything. The counts need restoring only if the propagator changes them.
    #[inline]
    pub fn clear(&mut self, restores_counts: bool) {
        self.current.values.copy_from_slice(&self.root.values);
        if restores_counts {
            self.current.remaining.copy_from_slice(&self.root.remaining);
        }
        self.off_count = 0;
        self.nodes.clear();
        self.lemmas.clear();
    }

    #[inline]
    pub fn add_node(&mut self, origin: Origin, size: u16) -> u16 {
        self.nodes.push(Node { origin, size });
        self.nodes.len() as u16 - 1
    }

    /// The node that gave `id` its value.
    #[inline]
    pub fn source(&self, id: Id) -> u16 {
        self.sources[usize::from(id)]
    }

    #[inline]
    pub fn size(&self, node: u16) -> u16 {
        self.nodes[usize::from(node)].size
    }

    /// Makes `id` false if it is open. There is no branch, as that is hard to predict.
    #[inline]
    pub fn assign_off(&mut self, id: Id, node: u16) {
        let was = std::mem::replace(&mut self.current.values[usize::from(id)], Value::Off);
        let source = &mut self.sources[usize::from(id)];
        *source = std::hint::select_unpredictable(was == Value::Unassigned, node, *source);
        self.offs[self.off_count] = id;
        self.off_count += usize::from(was == Value::Unassigned);
    }

    /// Each of `goals`, with its node, after all that it rests on. A branch is finished before the
    /// next begins.
    pub fn steps(&self, goals: &[(Literal, u16)]) -> Vec<Step> {
        let mut stack: Vec<_> = goals.iter().rev().map(|&goal| (goal, false)).collect();
        let (mut steps, mut is_met) = (Vec::with_capacity(32), vec![false; 2 * self.graph.len()]);
        while let Some(((literal, node), is_ready)) = stack.pop() {
            let cause = match (self.nodes[usize::from(node)].origin, literal.is_on()) {
                (Origin::Start, _) | (Origin::Assumed(_), true) => Cause::Assumed,
                (Origin::Last(_, constraint), true) => Cause::Last(constraint),
                (Origin::Assumed(id) | Origin::Last(id, _), false) => Cause::Excluded(id),
                (Origin::Lemma(number), _) => {
                    Cause::Lemma(self.lemmas[usize::from(number)].clone())
                }
            };
            if is_ready {
                steps.push(Step { literal, cause });
            } else if !std::mem::replace(&mut is_met[literal.index()], true) {
                stack.push(((literal, node), true));
                let parents = match &cause {
                    Cause::Assumed => &[][..],
                    &Cause::Excluded(id) => {
                        stack.push(((Literal::on(id), node), false));
                        continue;
                    }
                    &Cause::Last(constraint) => self.graph.options(constraint),
                    Cause::Lemma(lemma) => &lemma.antecedents,
                };
                let eliminated =
                    parents.iter().rev().filter(|&&id| id != literal.id() && self.root.has(id));
                stack.extend(
                    eliminated
                        .map(|&id| ((Literal::off(id), self.sources[usize::from(id)]), false)),
                );
            }
        }
        steps
    }
}
