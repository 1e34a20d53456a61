//! A proof as links to draw and lines to read. Each assumption indents what rests on it.

use std::rc::Rc;

use csp_puzzles::sudoku::Candidate;

use super::graph::{Constraint, Id, LinkGraph, Literal};
use super::proof::{BaseCover, Basis, Cause, Conclusion, Form, Lemma, Proof, Step};
use crate::{Findings, Flow, Reason, Role, Strength, Words};

pub(super) fn explain(graph: &LinkGraph, proof: &Proof, words: &Words) -> Reason {
    let writer = ProofWriter { graph, words };
    let mut reason = Reason::new(writer.premise(proof));
    for steps in &proof.branches {
        reason = writer.draw(reason, steps);
    }
    if let Form::Cases(Some(constraint)) | Form::Emptied(constraint) = proof.form {
        reason = reason.houses(graph.house(constraint));
    }
    writer.write(reason, proof, 0)
}

/// Reports the literal `proved`. `prove` is called only if a reason is wanted.
pub(super) fn report(
    graph: &LinkGraph,
    found: &mut Findings<'_>,
    proved: Literal,
    prove: impl FnOnce() -> Proof,
) -> Flow {
    let (candidate, explain) =
        (graph.candidate(proved.id()), |words: &_| explain(graph, &prove(), words));
    if proved.is_on() {
        found.place(candidate, explain)
    } else {
        found.eliminate([candidate], explain)
    }
}

/// Adds the links and the lines of one branch to `reason`.
pub(crate) fn add_branch(
    reason: Reason,
    graph: &LinkGraph,
    steps: &[Step],
    words: &Words,
) -> Reason {
    let writer = ProofWriter { graph, words };
    writer.write_branch(writer.draw(reason, steps), steps, None, 0)
}

struct ProofWriter<'t> {
    graph: &'t LinkGraph,
    words: &'t Words,
}

impl ProofWriter<'_> {
    fn literal(&self, literal: Literal) -> String {
        let candidate = self.graph.candidate(literal.id());
        if literal.is_on() { self.words.is(candidate) } else { self.words.is_not(candidate) }
    }

    /// Any one of the options of `constraint`, for its cell or its digit.
    fn sample(&self, constraint: Constraint) -> Candidate {
        self.graph.candidate(self.graph.options(constraint)[0])
    }

    fn premise(&self, proof: &Proof) -> String {
        let assumed = proof.branches[0][0].literal;
        match proof.form {
            Form::Contradiction(id) => {
                let outcome = match emptied(&proof.branches[0], id) {
                    Some(constraint) => format!("leaves {}", self.empty(constraint)),
                    None => "leads to a contradiction".into(),
                };
                format!("Supposing that {} {outcome}", self.literal(assumed))
            }
            Form::Emptied(constraint) => {
                format!(
                    "Supposing that {} leaves {}",
                    self.literal(assumed),
                    self.empty(constraint)
                )
            }
            Form::Cycle => format!(
                "Supposing that {} leads round a cycle, and so does the opposite, backwards. \
                 Either way, {}",
                self.literal(assumed),
                self.links_of_cycle(proof)
            ),
            Form::Cases(constraint) => {
                format!("{}, the same follows", self.cases(constraint, assumed))
            }
        }
    }

    /// "r1c1 or r1c5 is 3": for what a cycle eliminates, a true and a false candidate that it sees.
    fn links_of_cycle(&self, proof: &Proof) -> String {
        let Conclusion::Eliminate(eliminated) = &proof.conclusion else { return String::new() };
        let mut links = Vec::new();
        for &id in eliminated {
            let seen = |is_on| {
                let literals = proof.branches[0].iter().map(|step| step.literal);
                let mut ids = literals.filter(|literal| literal.is_on() == is_on).map(Literal::id);
                ids.find(|own| self.graph.weak_links(id, true).contains(own))
            };
            let cells =
                [true, false].into_iter().filter_map(seen).map(|id| self.graph.candidate(id).cell);
            let link = format!(
                "{} is {}",
                self.words.any(cells),
                self.words.digit(self.graph.candidate(id).digit)
            );
            if !links.contains(&link) {
                links.push(link);
            }
        }
        links.join(", and ")
    }

    fn cases(&self, constraint: Option<Constraint>, first: Literal) -> String {
        let Candidate { cell, digit } = self.graph.candidate(first.id());
        match constraint.map(|constraint| self.graph.house(constraint)) {
            None => format!("Whether or not {}", self.literal(Literal::on(first.id()))),
            Some(None) => format!("Whichever digit {cell} takes"),
            Some(Some(house)) => {
                format!("Wherever the {} of {house} goes", self.words.digit(digit))
            }
        }
    }

    fn empty(&self, constraint: Constraint) -> String {
        let Candidate { cell, digit } = self.sample(constraint);
        match self.graph.house(constraint) {
            None => format!("{cell} with no candidate"),
            Some(house) => format!("{house} with no place for {}", self.words.digit(digit)),
        }
    }

    /// The line for a naked or hidden single, the last option of `constraint`.
    fn single(&self, constraint: Constraint, id: Id) -> String {
        let Candidate { cell, digit } = self.graph.candidate(id);
        match (self.graph.house(constraint), self.words.digit(digit)) {
            (None, digit) => format!("Now {cell} can only be {digit}"),
            (Some(house), digit) => format!("Now the {digit} of {house} can only go in {cell}"),
        }
    }

    /// Marks the facts of one branch, and links each to what it rests on.
    fn draw(&self, mut reason: Reason, steps: &[Step]) -> Reason {
        for Step { literal, cause } in steps {
            let own = [self.graph.candidate(literal.id())];
            reason = reason.mark(if literal.is_on() { Role::On } else { Role::Off }, own);
            reason = match *cause {
                Cause::Excluded(id) => reason.link(Strength::Weak, [self.graph.candidate(id)], own),
                Cause::Last(constraint) => {
                    let others =
                        self.graph.options(constraint).iter().filter(|&&id| id != literal.id());
                    reason.link(Strength::Strong, others.map(|&id| self.graph.candidate(id)), own)
                }
                Cause::Lemma(ref lemma) => self.draw_lemma(reason, lemma, literal.id()),
                Cause::Assumed => reason,
            };
        }
        reason
    }

    /// Links a pattern's antecedents to its candidates that exclude `target`, and those to
    /// `target`.
    fn draw_lemma(&self, mut reason: Reason, lemma: &Lemma, target: Id) -> Reason {
        let Basis::Pattern(BaseCover { bases, covers, .. }) = &lemma.basis else { return reason };
        let graph = self.graph;
        let is_in =
            |id: Id, set: &[Constraint]| graph.constraints(id).iter().any(|c| set.contains(c));
        let covers = graph.constraints(target).iter().filter(|cover| covers.contains(cover));
        let options = covers.flat_map(|&cover| graph.options(cover));
        let group = options.filter(|&&id| is_in(id, bases)).map(|&id| graph.candidate(id));
        if !lemma.antecedents.is_empty() {
            let antecedents = lemma.antecedents.iter().map(|&id| graph.candidate(id));
            reason = reason.link(Strength::Strong, antecedents, group.clone());
        }
        reason.link(Strength::Weak, group, [graph.candidate(target)])
    }

    /// Adds the lines of `proof`, whose assumptions stand at `depth`.
    fn write(&self, mut reason: Reason, proof: &Proof, depth: usize) -> Reason {
        for steps in &proof.branches {
            let emptied = match proof.form {
                Form::Contradiction(id) => emptied(steps, id).map(|constraint| (id, constraint)),
                _ => None,
            };
            let omitted = emptied.map(|(id, _)| Literal::on(id));
            reason = self.write_branch(reason, steps, omitted, depth);
            let ending = match (proof.form, emptied) {
                (_, Some((_, constraint))) | (Form::Emptied(constraint), _) => {
                    format!("That leaves {}.", self.empty(constraint))
                }
                (Form::Contradiction(id), None) => {
                    let Candidate { cell, digit } = self.graph.candidate(id);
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

    fn write_branch(
        &self,
        mut reason: Reason,
        steps: &[Step],
        omitted: Option<Literal>,
        depth: usize,
    ) -> Reason {
        let mut written: Vec<&Rc<Lemma>> = Vec::new();
        let eliminated_by = |is_cause: &dyn Fn(&Cause) -> bool| {
            let eliminated = steps.iter().filter(|step| is_cause(&step.cause));
            self.words.eliminations(eliminated.map(|step| self.graph.candidate(step.literal.id())))
        };
        for (place, &Step { literal, ref cause }) in steps.iter().enumerate() {
            let excludes =
                |cause: &Cause| matches!(*cause, Cause::Excluded(id) if id == literal.id());
            let (opening, eliminated) = match cause {
                Cause::Assumed => {
                    let also = if depth > 0 { " also that" } else { "" };
                    reason =
                        reason.remark(depth, format!("Suppose{also} {}.", self.literal(literal)));
                    if let Some(eliminated) = eliminated_by(&excludes).filter(|_| literal.is_on()) {
                        reason = reason.remark(depth + 1, format!("That strikes {eliminated}."));
                    }
                    continue;
                }
                &Cause::Last(constraint) if Some(literal) != omitted => {
                    let single = self.single(constraint, literal.id());
                    let is_repeat = place > 0 && literal == steps[0].literal;
                    (single, eliminated_by(&excludes).filter(|_| !is_repeat))
                }
                Cause::Lemma(lemma)
                    if !written.iter().any(|written| Rc::ptr_eq(written, lemma)) =>
                {
                    written.push(lemma);
                    let eliminated = eliminated_by(
                        &|cause| matches!(cause, Cause::Lemma(its) if Rc::ptr_eq(its, lemma)),
                    );
                    match &lemma.basis {
                        Basis::Pattern(pattern) => (self.pattern(pattern), eliminated),
                        Basis::Proof(proof) => {
                            reason = self.write(reason, proof, depth + 1);
                            self.nested_conclusion(proof, eliminated)
                        }
                    }
                }
                _ => continue,
            };
            let line = match eliminated {
                Some(eliminated) => format!("{opening}, which strikes {eliminated}."),
                None => format!("{opening}."),
            };
            reason = reason.remark(depth + 1, line);
        }
        reason
    }

    /// What a nested proof shows, and what that eliminates if it is not plain.
    fn nested_conclusion(
        &self,
        proof: &Proof,
        eliminated: Option<String>,
    ) -> (String, Option<String>) {
        let opening = match proof.form {
            Form::Contradiction(_) | Form::Emptied(_) => "So".into(),
            Form::Cycle => {
                return (
                    format!("So either way round, {}", self.links_of_cycle(proof)),
                    eliminated,
                );
            }
            Form::Cases(constraint) => self.cases(constraint, proof.branches[0][0].literal) + ",",
        };
        match &proof.conclusion {
            &Conclusion::Place(id) => {
                (format!("{opening} {}", self.literal(Literal::on(id))), eliminated)
            }
            Conclusion::Eliminate(ids) => {
                (format!("{opening} {}", self.literal(Literal::off(ids[0]))), None)
            }
        }
    }

    fn pattern(&self, BaseCover { bases, covers, .. }: &BaseCover) -> String {
        let (words, house) = (self.words, |constraint| self.graph.house(constraint));
        let cells = |constraints: &[Constraint]| {
            words.all(constraints.iter().map(|&constraint| self.sample(constraint).cell))
        };
        let digits = |constraints: &[Constraint]| {
            words.digits(constraints.iter().map(|&c| self.sample(c).digit).collect())
        };
        let houses = |constraints: &[Constraint]| {
            let mut houses: Vec<_> = constraints.iter().copied().filter_map(house).collect();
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

/// The constraint that a conflict at `id` leaves with no option, if the conflict can be worded so.
fn emptied(steps: &[Step], id: Id) -> Option<Constraint> {
    let is_followed =
        steps.iter().any(|step| matches!(step.cause, Cause::Excluded(by) if by == id));
    match steps.iter().find(|step| step.literal == Literal::on(id))?.cause {
        Cause::Last(constraint) if !is_followed => Some(constraint),
        _ => None,
    }
}
