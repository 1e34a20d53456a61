//! An argument as links to draw and lines to read.
//!
//! A line places a digit or spots a pattern, and lists what that strikes, so that a reader can
//! check it by crossing off candidates in turn.

use super::patterns::{Kind, Pattern};
use super::{Argument, Cause, Fact, Literal};
use crate::board::Board;
use crate::{Reason, Role, Strength, Words};

impl Literal {
    /// "r1c1 is 5" or "r1c1 is not 5"
    pub fn text(self, words: &Words) -> String {
        match self {
            Self::On(candidate) => words.is(candidate),
            Self::Off(candidate) => words.is_not(candidate),
        }
    }
}

impl<const W: usize> Argument<'_, '_, W> {
    /// Adds the argument to `reason`. Its assumptions stand at `depth`, and the rest under them.
    pub fn add_to(&self, mut reason: Reason, words: &Words, depth: usize) -> Reason {
        let mut told = Vec::new();
        for (at, fact) in self.facts() {
            reason = self.draw(reason, fact);
            let (opening, strikes) = match fact.cause {
                Cause::Assumed => {
                    reason = reason.remark(depth, format!("Suppose {}.", fact.literal.text(words)));
                    if let Some(struck) = self.struck_by(Cause::Excluded(at as u32), words) {
                        reason = reason.remark(depth + 1, format!("That strikes {struck}."));
                    }
                    continue;
                }
                Cause::Last(choice) => (
                    words.single(choice.house(self.source.board), fact.literal.candidate()),
                    Cause::Excluded(at as u32),
                ),
                Cause::Pattern(number) if !told.contains(&number) => {
                    told.push(number);
                    (
                        self.source.patterns[number as usize].text(self.source.board, words),
                        fact.cause,
                    )
                }
                Cause::Pattern(_) | Cause::Excluded(_) => continue,
            };
            reason = reason.remark(depth + 1, words.line(&opening, self.struck_by(strikes, words)));
        }
        reason
    }

    /// Marks `fact`, and links it to its parents.
    fn draw(&self, reason: Reason, fact: &Fact) -> Reason {
        let (source, own) = (self.source, fact.literal.candidate());
        let parents = source.parents(fact);
        let parents = parents.iter().map(|&at| source.trail[at].literal.candidate());
        let reason = reason.mark(if fact.literal.is_on() { Role::On } else { Role::Off }, [own]);
        match fact.cause {
            Cause::Assumed => reason,
            Cause::Excluded(_) => reason.link(Strength::Weak, parents, [own]),
            Cause::Last(_) => reason.link(Strength::Strong, parents, [own]),
            Cause::Pattern(number) => {
                let rivals = source.patterns[number as usize].rivals(source.board, own);
                let reason = match parents.len() {
                    0 => reason,
                    _ => reason.link(Strength::Strong, parents, rivals.clone()),
                };
                reason.link(Strength::Weak, rivals, [own])
            }
        }
    }

    /// What the argument needs of all that `cause` strikes, if anything.
    fn struck_by(&self, cause: Cause, words: &Words) -> Option<String> {
        let facts = self.facts().filter(|(_, fact)| fact.cause == cause);
        words.strikes(facts.map(|(_, fact)| fact.literal.candidate()))
    }
}

impl Pattern {
    fn text<const W: usize>(&self, board: &Board<W>, words: &Words) -> String {
        let (house, digits) = (self.house(board), words.digits(self.digits));
        let cells = words.all(board.cells(self.cells(board)));
        match self.kind {
            Kind::Intersection(cover) => {
                format!(
                    "In {house}, every place left for {digits} lies in {}",
                    board.units[cover].house
                )
            }
            Kind::Naked => format!("In {house}, {cells} have only {digits} left among them"),
            Kind::Hidden => format!("In {house}, the digits {digits} now fit only in {cells}"),
        }
    }
}
