//! A forcing chain that has been found, with only the inferences that it needs.

use std::rc::Rc;

use smallvec::SmallVec;

use super::graph::{Assignment, CELL, Constraint, Id, LinkGraph, Literal};

pub(crate) struct Proof {
    pub form: Form,
    /// Each starts with an assumption, and has every fact after those that it rests on.
    pub branches: Vec<Vec<Step>>,
    pub conclusion: Conclusion,
    /// What Sudoku Explainer calls its complexity. HoDoKu has no such measure, and leaves it 0.
    pub size: usize,
    /// The tenths that it adds to its strategy's rating.
    pub increment: u8,
}

#[derive(Clone, Copy)]
pub(crate) enum Form {
    /// The one branch makes this candidate both true and false.
    Contradiction(Id),
    /// The one branch turns off every option of this constraint.
    Emptied(Constraint),
    /// The one branch leads back to its assumption, so it holds throughout or fails throughout.
    Cycle,
    /// A branch for each option of a constraint, or for one candidate true and false, and all
    /// agree.
    Cases(Option<Constraint>),
}

pub(crate) enum Conclusion {
    Place(Id),
    Eliminate(Vec<Id>),
}

impl From<Literal> for Conclusion {
    fn from(literal: Literal) -> Self {
        if literal.is_on() {
            Self::Place(literal.id())
        } else {
            Self::Eliminate(vec![literal.id()])
        }
    }
}

pub(crate) struct Step {
    pub literal: Literal,
    pub cause: Cause,
}

#[derive(Clone)]
pub(crate) enum Cause {
    Assumed,
    /// This true candidate excludes it.
    Excluded(Id),
    /// Every other option is off.
    Last(Constraint),
    Lemma(Rc<Lemma>),
}

/// A pattern or a nested chain, which eliminates candidates where singles have run out.
pub(crate) struct Lemma {
    pub basis: Basis,
    /// The candidates that have to be off for it to hold.
    pub antecedents: Vec<Id>,
}

pub(crate) enum Basis {
    Pattern(BaseCover),
    Proof(Proof),
}

/// An intersection, subset or fish: `n` constraints, the bases, whose options all lie in `n`
/// others, the covers. The other options of the covers are false.
pub(crate) struct BaseCover {
    pub bases: SmallVec<[Constraint; 4]>,
    pub covers: SmallVec<[Constraint; 4]>,
    pub eliminated: Vec<Id>,
}

impl Proof {
    /// A proof that has no rating on the Sudoku Explainer scale.
    pub fn unrated(form: Form, branches: Vec<Vec<Step>>, proved: Literal) -> Self {
        Self { form, branches, conclusion: proved.into(), size: 0, increment: 0 }
    }
}

impl Lemma {
    /// The lemma of a pattern that holds under `assignment`. Each side comes with its kind of
    /// constraint.
    pub fn of_pattern(
        graph: &LinkGraph,
        assignment: &Assignment,
        (base_kind, bases): (usize, &[Constraint]),
        (cover_kind, covers): (usize, &[Constraint]),
    ) -> Self {
        let outside = |these: &[Constraint], kind, those: &[Constraint]| -> Vec<Id> {
            let options = these.iter().flat_map(|&constraint| graph.options(constraint)).copied();
            options.filter(|&id| !those.contains(&graph.constraint(id, kind))).collect()
        };
        let mut eliminated = outside(covers, base_kind, bases);
        eliminated.retain(|&id| assignment.has(id));
        let pattern = BaseCover { bases: bases.into(), covers: covers.into(), eliminated };
        Self { basis: Basis::Pattern(pattern), antecedents: outside(bases, cover_kind, covers) }
    }

    /// The lemma of a `proof` that was found on `assignment`.
    pub fn of_proof(proof: Proof, graph: &LinkGraph, assignment: &Assignment) -> Self {
        let mut antecedents = Vec::new();
        if let Form::Cases(Some(constraint)) = proof.form {
            antecedents.extend(graph.options(constraint));
        }
        for step in proof.branches.iter().flatten() {
            match &step.cause {
                Cause::Last(constraint) => antecedents.extend(graph.options(*constraint)),
                Cause::Lemma(lemma) => antecedents.extend(&lemma.antecedents),
                Cause::Assumed | Cause::Excluded(_) => {}
            }
        }
        antecedents.retain(|&id| !assignment.has(id));
        antecedents.sort_unstable();
        antecedents.dedup();
        Self { basis: Basis::Proof(proof), antecedents }
    }

    /// What it adds to the size of an argument that uses it.
    pub fn nested_size(&self) -> usize {
        match &self.basis {
            Basis::Pattern(_) => 0,
            Basis::Proof(proof) => proof.size,
        }
    }

    /// What it eliminates. Some of those may be off already.
    pub fn eliminated<'l>(&'l self, graph: &'l LinkGraph) -> impl Iterator<Item = Id> {
        let (ids, spared) = match &self.basis {
            Basis::Pattern(pattern) => (&pattern.eliminated[..], None),
            Basis::Proof(Proof { conclusion: Conclusion::Eliminate(ids), .. }) => (&ids[..], None),
            &Basis::Proof(Proof { conclusion: Conclusion::Place(id), .. }) => {
                (graph.options(graph.constraint(id, CELL)), Some(id))
            }
        };
        ids.iter().copied().filter(move |&id| Some(id) != spared)
    }
}
