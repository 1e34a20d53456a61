//! An argument that has been found, with only the facts that it needs.

use std::rc::Rc;

use super::patterns::Pattern;
use super::web::{CELL, Choice, Claim, Ground, Id, Web};

pub(super) struct Proof {
    pub form: Form,
    /// Each starts with an assumption, and has every fact after those that it rests on.
    pub branches: Vec<Vec<Step>>,
    pub conclusion: Conclusion,
    pub size: usize,
    /// The tenths that it adds to its strategy's rating.
    pub surcharge: u8,
}

#[derive(Clone, Copy)]
pub(super) enum Form {
    /// The one branch makes this candidate both true and false.
    Contradiction(Id),
    /// The one branch leads back to its assumption, so it holds throughout or fails throughout.
    Cycle,
    /// A branch for each option of a choice, or for one candidate true and false, and all agree.
    Cases(Option<Choice>),
}

pub(super) enum Conclusion {
    Place(Id),
    Strike(Vec<Id>),
}

impl From<Claim> for Conclusion {
    fn from(claim: Claim) -> Self {
        if claim.is_on() { Self::Place(claim.id()) } else { Self::Strike(vec![claim.id()]) }
    }
}

pub(super) struct Step {
    pub claim: Claim,
    pub cause: Cause,
}

#[derive(Clone)]
pub(super) enum Cause {
    Assumed,
    /// This true candidate excludes it.
    Excluded(Id),
    /// Every other option is off.
    Last(Choice),
    Lemma(Rc<Lemma>),
}

/// Something that strikes candidates where singles have run out.
pub(super) struct Lemma {
    pub basis: Basis,
    /// The candidates that have to be off for it to hold.
    pub needs: Vec<Id>,
}

pub(super) enum Basis {
    Pattern(Pattern),
    Proof(Proof),
}

impl Lemma {
    /// The lemma of a `proof` that was found on `ground`.
    pub fn of(proof: Proof, web: &Web, ground: &Ground) -> Self {
        let mut needs = Vec::new();
        if let Form::Cases(Some(choice)) = proof.form {
            needs.extend(web.options(choice));
        }
        for step in proof.branches.iter().flatten() {
            match &step.cause {
                Cause::Last(choice) => needs.extend(web.options(*choice)),
                Cause::Lemma(lemma) => needs.extend(&lemma.needs),
                Cause::Assumed | Cause::Excluded(_) => {}
            }
        }
        needs.retain(|&id| !ground.has(id));
        needs.sort_unstable();
        needs.dedup();
        Self { basis: Basis::Proof(proof), needs }
    }

    /// What it adds to the size of an argument that uses it.
    pub fn weight(&self) -> usize {
        match &self.basis {
            Basis::Pattern(_) => 0,
            Basis::Proof(proof) => proof.size,
        }
    }

    /// What it strikes. Some of those may be off already.
    pub fn struck<'l>(&'l self, web: &'l Web) -> impl Iterator<Item = Id> {
        let (ids, spared) = match &self.basis {
            Basis::Pattern(pattern) => (&pattern.struck[..], None),
            Basis::Proof(Proof { conclusion: Conclusion::Strike(ids), .. }) => (&ids[..], None),
            &Basis::Proof(Proof { conclusion: Conclusion::Place(id), .. }) => {
                (web.options(web.home(id, CELL)), Some(id))
            }
        };
        ids.iter().copied().filter(move |&id| Some(id) != spared)
    }
}

/// The tenths that a chain of this `size` adds: one for each of 4, 6, 8, 12, 16, 24 and so on that
/// its size less 2 exceeds.
pub(super) fn surcharge(size: usize) -> u8 {
    let marks = (0..).map(|step| (4 + 2 * (step % 2)) << (step / 2));
    marks.take_while(|mark| size > mark + 2).count() as u8
}
