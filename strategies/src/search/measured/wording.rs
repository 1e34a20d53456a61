//! A proof as links to draw and lines to read. Each assumption indents what rests on it.

use std::rc::Rc;

use csp_puzzles::sudoku::Candidate;

use super::patterns::Pattern;
use super::proof::{Basis, Cause, Conclusion, Form, Lemma, Proof, Step};
use super::web::{Choice, Claim, Id, Web};
use crate::{Reason, Role, Strength, Words};

pub(super) fn explain(web: &Web, proof: &Proof, words: &Words) -> Reason {
    let teller = Teller { web, words };
    let reason = Reason::new(teller.premise(proof));
    let reason = proof.branches.iter().fold(reason, |reason, steps| teller.draw(reason, steps));
    let house = if let Form::Cases(Some(choice)) = proof.form { web.house(choice) } else { None };
    teller.tell(reason.houses(house), proof, 0)
}

struct Teller<'t> {
    web: &'t Web,
    words: &'t Words,
}

impl Teller<'_> {
    fn claim(&self, claim: Claim) -> String {
        let candidate = self.web.candidate(claim.id());
        if claim.is_on() { self.words.is(candidate) } else { self.words.is_not(candidate) }
    }

    /// Any one of the options of `choice`, for its cell or its digit.
    fn sample(&self, choice: Choice) -> Candidate {
        self.web.candidate(self.web.options(choice)[0])
    }

    fn premise(&self, proof: &Proof) -> String {
        let assumed = proof.branches[0][0].claim;
        match proof.form {
            Form::Contradiction(id) => {
                let outcome = match emptied(&proof.branches[0], id) {
                    Some(choice) => format!("leaves {}", self.empty(choice)),
                    None => "leads to a contradiction".into(),
                };
                format!("Supposing that {} {outcome}", self.claim(assumed))
            }
            Form::Cycle => format!(
                "Supposing that {} leads round a cycle, and so does the opposite, backwards. \
                 Either way, {}",
                self.claim(assumed),
                self.links_of_cycle(proof)
            ),
            Form::Cases(choice) => format!("{}, the same follows", self.cases(choice, assumed)),
        }
    }

    /// "r1c1 or r1c5 is 3": for what a cycle strikes, a true and a false candidate that it sees.
    fn links_of_cycle(&self, proof: &Proof) -> String {
        let Conclusion::Strike(struck) = &proof.conclusion else { return String::new() };
        let mut links = Vec::new();
        for &id in struck {
            let seen = |is_on| {
                let claims = proof.branches[0].iter().map(|step| step.claim);
                let mut ids = claims.filter(|claim| claim.is_on() == is_on).map(Claim::id);
                ids.find(|own| self.web.rivals(id, true).contains(own))
            };
            let cells =
                [true, false].into_iter().filter_map(seen).map(|id| self.web.candidate(id).cell);
            let link = format!(
                "{} is {}",
                self.words.any(cells),
                self.words.digit(self.web.candidate(id).digit)
            );
            if !links.contains(&link) {
                links.push(link);
            }
        }
        links.join(", and ")
    }

    fn cases(&self, choice: Option<Choice>, first: Claim) -> String {
        let Candidate { cell, digit } = self.web.candidate(first.id());
        match choice.map(|choice| self.web.house(choice)) {
            None => format!("Whether or not {}", self.claim(first)),
            Some(None) => format!("Whichever digit {cell} takes"),
            Some(Some(house)) => {
                format!("Wherever the {} of {house} goes", self.words.digit(digit))
            }
        }
    }

    fn empty(&self, choice: Choice) -> String {
        self.words.emptied(self.web.house(choice), self.sample(choice))
    }

    /// Marks the facts of one branch, and links each single to what it rests on.
    fn draw(&self, mut reason: Reason, steps: &[Step]) -> Reason {
        for Step { claim, cause } in steps {
            let own = [self.web.candidate(claim.id())];
            reason = reason.mark(if claim.is_on() { Role::On } else { Role::Off }, own);
            reason = match *cause {
                Cause::Excluded(id) => reason.link(Strength::Weak, [self.web.candidate(id)], own),
                Cause::Last(choice) => {
                    let others = self.web.options(choice).iter().filter(|&&id| id != claim.id());
                    reason.link(Strength::Strong, others.map(|&id| self.web.candidate(id)), own)
                }
                Cause::Assumed | Cause::Lemma(_) => reason,
            };
        }
        reason
    }

    /// Adds the lines of `proof`, whose assumptions stand at `depth`.
    fn tell(&self, mut reason: Reason, proof: &Proof, depth: usize) -> Reason {
        for steps in &proof.branches {
            let emptied = match proof.form {
                Form::Contradiction(id) => emptied(steps, id).map(|choice| (id, choice)),
                _ => None,
            };
            let untold = emptied.map(|(id, _)| Claim::on(id));
            reason = self.tell_branch(reason, steps, untold, depth);
            let ending = match (proof.form, emptied) {
                (_, Some((_, choice))) => format!("That leaves {}.", self.empty(choice)),
                (Form::Contradiction(id), None) => {
                    let Candidate { cell, digit } = self.web.candidate(id);
                    format!("So {cell} both is and is not {}.", self.words.digit(digit))
                }
                (Form::Cycle, _) => {
                    "That closes the cycle, which can also be read backwards.".into()
                }
                (Form::Cases(_), _) => continue,
            };
            reason = reason.remark(depth + 1, ending);
        }
        reason
    }

    fn tell_branch(
        &self,
        mut reason: Reason,
        steps: &[Step],
        untold: Option<Claim>,
        depth: usize,
    ) -> Reason {
        let mut told: Vec<&Rc<Lemma>> = Vec::new();
        let struck_by = |is_cause: &dyn Fn(&Cause) -> bool| {
            let struck = steps.iter().filter(|step| is_cause(&step.cause));
            self.words.strikes(struck.map(|step| self.web.candidate(step.claim.id())))
        };
        for (place, &Step { claim, ref cause }) in steps.iter().enumerate() {
            let excludes =
                |cause: &Cause| matches!(*cause, Cause::Excluded(id) if id == claim.id());
            let (opening, struck) = match cause {
                Cause::Assumed => {
                    let also = if depth > 0 { " also that" } else { "" };
                    reason = reason.remark(depth, format!("Suppose{also} {}.", self.claim(claim)));
                    if let Some(struck) = struck_by(&excludes).filter(|_| claim.is_on()) {
                        reason = reason.remark(depth + 1, format!("That strikes {struck}."));
                    }
                    continue;
                }
                &Cause::Last(choice) if Some(claim) != untold => {
                    let single =
                        self.words.single(self.web.house(choice), self.web.candidate(claim.id()));
                    let is_repeat = place > 0 && claim == steps[0].claim;
                    (single, struck_by(&excludes).filter(|_| !is_repeat))
                }
                Cause::Lemma(lemma) if !told.iter().any(|told| Rc::ptr_eq(told, lemma)) => {
                    told.push(lemma);
                    let struck = struck_by(
                        &|cause| matches!(cause, Cause::Lemma(its) if Rc::ptr_eq(its, lemma)),
                    );
                    match &lemma.basis {
                        Basis::Pattern(pattern) => (self.pattern(pattern), struck),
                        Basis::Proof(proof) => {
                            reason = self.tell(reason, proof, depth + 1);
                            self.upshot(proof, struck)
                        }
                    }
                }
                _ => continue,
            };
            reason = reason.remark(depth + 1, self.words.line(&opening, struck));
        }
        reason
    }

    /// What a nested proof shows, and what that strikes if it is not plain.
    fn upshot(&self, proof: &Proof, struck: Option<String>) -> (String, Option<String>) {
        let lead = match proof.form {
            Form::Contradiction(_) => "So".into(),
            Form::Cycle => {
                return (format!("So either way round, {}", self.links_of_cycle(proof)), struck);
            }
            Form::Cases(choice) => self.cases(choice, proof.branches[0][0].claim) + ",",
        };
        match &proof.conclusion {
            &Conclusion::Place(id) => (format!("{lead} {}", self.claim(Claim::on(id))), struck),
            Conclusion::Strike(ids) => (format!("{lead} {}", self.claim(Claim::off(ids[0]))), None),
        }
    }

    fn pattern(&self, &Pattern { bases, covers, .. }: &Pattern) -> String {
        let (words, house) = (self.words, |choice| self.web.house(choice));
        let cells =
            |choices: [Choice; 2]| words.all(choices.map(|choice| self.sample(choice).cell));
        let digits = |choices: [Choice; 2]| {
            words.digits(choices.map(|c| self.sample(c).digit).into_iter().collect())
        };
        let houses = |choices: [Choice; 2]| {
            let mut houses: Vec<_> = choices.into_iter().filter_map(house).collect();
            houses.sort_unstable();
            houses.dedup();
            words.houses(houses)
        };
        match (house(bases[0]), house(covers[0])) {
            (None, _) => {
                format!(
                    "In {}, {} have only {} left among them",
                    houses(covers),
                    cells(bases),
                    digits(covers)
                )
            }
            (_, None) => {
                format!(
                    "In {}, the digits {} now fit only in {}",
                    houses(bases),
                    digits(bases),
                    cells(covers)
                )
            }
            _ => format!(
                "In {}, every place left for {} lies in {}",
                houses(bases),
                digits(bases),
                houses(covers)
            ),
        }
    }
}

/// The choice that a clash at `id` leaves with no option, if the clash can be told so.
fn emptied(steps: &[Step], id: Id) -> Option<Choice> {
    let is_followed =
        steps.iter().any(|step| matches!(step.cause, Cause::Excluded(by) if by == id));
    match steps.iter().find(|step| step.claim == Claim::on(id))?.cause {
        Cause::Last(choice) if !is_followed => Some(choice),
        _ => None,
    }
}
