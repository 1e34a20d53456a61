//! The part of a trail that one conclusion needs.

use csp_puzzles::sudoku::Candidate;
use smallvec::SmallVec;

use super::{Cause, Choice, Fact, Implications, Literal};

/// Some facts of a trail, with all that they rest on. One branch is finished before the next begins.
pub(crate) struct Argument<'i, 'b, const W: usize> {
    pub(super) source: &'i Implications<'b, W>,
    /// Places on the trail, each after its parents.
    pub(super) steps: Vec<usize>,
}

impl<'b, const W: usize> Implications<'b, W> {
    /// The argument for `literals`, which must be among the facts.
    pub fn argument(&self, literals: impl IntoIterator<Item = Literal>) -> Argument<'_, 'b, W> {
        enum Visit {
            Enter(usize),
            Leave(usize),
        }
        let mut stack: Vec<Visit> =
            literals.into_iter().map(|goal| Visit::Enter(self.place_of(goal))).collect();
        let (mut steps, mut is_met) = (Vec::with_capacity(32), vec![false; self.trail.len()]);
        stack.reverse();
        while let Some(visit) = stack.pop() {
            match visit {
                Visit::Enter(at) if !is_met[at] => {
                    is_met[at] = true;
                    stack.push(Visit::Leave(at));
                    stack.extend(self.parents(&self.trail[at]).into_iter().rev().map(Visit::Enter));
                }
                Visit::Enter(_) => {}
                Visit::Leave(at) => steps.push(at),
            }
        }
        Argument { source: self, steps }
    }

    /// The argument that `emptied` has lost every option.
    pub fn refutation(&self, emptied: Choice) -> Argument<'_, 'b, W> {
        self.argument(emptied.options(self.board).map(Literal::Off))
    }

    /// The places on the trail of the facts that `fact` follows from directly.
    pub fn parents(&self, fact: &Fact) -> SmallVec<[usize; 8]> {
        let off = |candidate: Candidate| self.place_of(Literal::Off(candidate));
        match fact.cause {
            Cause::Assumed => SmallVec::new(),
            Cause::Excluded(at) => smallvec::smallvec![at as usize],
            Cause::Last(choice) => {
                let is_other = |&option: &Candidate| option != fact.literal.candidate();
                choice.options(self.board).filter(is_other).map(off).collect()
            }
            Cause::Pattern(number) => {
                self.patterns[number as usize].spoilers(self.board).map(off).collect()
            }
        }
    }

    fn place_of(&self, literal: Literal) -> usize {
        self.find(literal).expect("an argument rests on known facts")
    }
}

impl<const W: usize> Argument<'_, '_, W> {
    /// How many facts it takes.
    pub fn len(&self) -> usize {
        self.steps.len()
    }

    /// Its facts, each with its place on the trail.
    pub fn facts(&self) -> impl Iterator<Item = (usize, &Fact)> + Clone {
        self.steps.iter().map(|&at| (at, &self.source.trail[at]))
    }
}
