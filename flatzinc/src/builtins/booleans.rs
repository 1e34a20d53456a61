//! Connectives, as clauses.

use super::integers::weighted_sum;
use super::{Call, Form};
use crate::error::Parsed;
use crate::program::{Kind, Program, Reification};
use crate::term::Term;

pub(super) fn add(program: &mut Program, call: &Call, base: &[u8], form: Form) -> Parsed<()> {
    if let Some(test) = base.strip_prefix(b"bool_lin_") {
        return weighted_sum(program, call, test, form, Call::bools);
    }
    match base {
        b"bool_clause" => {
            let reification = call.reification(form, 2)?;
            let mut literals = call.bools(0)?;
            literals.extend(negated(call.bools(1)?));
            program.clause(literals, reification);
        }
        b"bool2int" => {
            let reification = call.reification(form, 2)?;
            program.equate(vec![1, -1], vec![call.bool(0)?, call.int(1)?], 0, reification);
        }
        b"array_bool_or" | b"array_bool_and" | b"array_bool_xor" => {
            let reification = call.result(form, 1)?;
            match base {
                b"array_bool_or" => program.clause(call.bools(0)?, reification),
                b"array_bool_and" => program.all(call.bools(0)?, reification),
                _ => program.odd(&call.bools(0)?, reification),
            }
        }
        b"array_bool_element" | b"array_var_bool_element" => {
            let reification = call.reification(form, 3)?;
            program.element(call.int(0)?, call.bools(1)?, call.bool(2)?, reification);
        }
        _ => {
            let connective = connective(base).ok_or_else(|| call.unknown())?;
            let reification = match base {
                b"bool_and" | b"bool_or" | b"bool_xor" => call.result(form, 2)?,
                _ => call.reification(form, 2)?,
            };
            connective(program, call.bool(0)?, call.bool(1)?, reification);
        }
    }
    Ok(())
}

fn connective(name: &[u8]) -> Option<fn(&mut Program, Term, Term, Reification)> {
    Some(match name {
        b"bool_and" => |program, a, b, reification| program.all(vec![a, b], reification),
        b"bool_or" => |program, a, b, reification| program.clause(vec![a, b], reification),
        b"bool_xor" | b"bool_ne" | b"bool_not" => Program::differ,
        b"bool_eq" => |program, a, b, reification| program.differ(a, !b, reification),
        b"bool_le" => |program, a, b, reification| program.clause(vec![!a, b], reification),
        b"bool_ge" => |program, a, b, reification| program.clause(vec![a, !b], reification),
        b"bool_lt" => |program, a, b, reification| program.all(vec![!a, b], reification),
        b"bool_gt" => |program, a, b, reification| program.all(vec![a, !b], reification),
        _ => return None,
    })
}

fn negated(literals: Vec<Term>) -> Vec<Term> {
    literals.into_iter().map(|literal| !literal).collect()
}

impl Program {
    /// Some literal is true.
    pub(super) fn clause(&mut self, mut literals: Vec<Term>, reification: Reification) {
        match reification {
            Reification::Root | Reification::Full(Term::TRUE) => {}
            Reification::Half(condition) => literals.push(!condition),
            Reification::Full(Term::FALSE) => {
                return self.all(negated(literals), Reification::Root);
            }
            Reification::Full(_) => return self.add(Kind::Clause, literals, reification),
        }
        if !literals.contains(&Term::TRUE) {
            literals.retain(|&literal| literal != Term::FALSE);
            self.add(Kind::Clause, literals, Reification::Root);
        }
    }

    /// Every literal is true.
    pub(super) fn all(&mut self, literals: Vec<Term>, reification: Reification) {
        if let Reification::Full(result) = reification {
            return self.clause(negated(literals), Reification::Full(!result));
        }
        let condition = reification.term().unwrap_or(Term::TRUE);
        if condition != Term::FALSE {
            for literal in literals {
                self.clause(vec![!condition, literal], Reification::Root);
            }
        }
    }

    /// A boolean that says whether some literal is true.
    pub(super) fn any_of(&mut self, mut literals: Vec<Term>) -> Term {
        literals.retain(|&literal| literal != Term::FALSE);
        match literals[..] {
            [] => Term::FALSE,
            [only] => only,
            _ if literals.contains(&Term::TRUE) => Term::TRUE,
            _ => {
                let result = self.boolean();
                self.clause(literals, Reification::Full(result));
                result
            }
        }
    }

    /// Every one of the clauses holds.
    pub(super) fn clauses(
        &mut self,
        clauses: impl Iterator<Item = Vec<Term>>,
        reification: Reification,
    ) {
        if let Some(Reification::Full(_)) = reification.simplified() {
            let parts = clauses.map(|clause| self.any_of(clause)).collect();
            self.all(parts, reification);
        } else if let Some(reification) = reification.simplified() {
            clauses.for_each(|clause| self.clause(clause, reification));
        }
    }

    pub(super) fn differ(&mut self, a: Term, b: Term, reification: Reification) {
        match reification.simplified() {
            None => {}
            // As an equation, this unifies the two variables.
            Some(Reification::Root) => self.equate(vec![1, 1], vec![a, b], 1, Reification::Root),
            Some(Reification::Half(condition)) => {
                self.clause(vec![!condition, a, b], Reification::Root);
                self.clause(vec![!condition, !a, !b], Reification::Root);
            }
            Some(Reification::Full(result)) => {
                self.differ(a, b, Reification::Half(result));
                self.differ(a, !b, Reification::Half(!result));
            }
        }
    }

    /// An odd number of the literals are true.
    fn odd(&mut self, literals: &[Term], reification: Reification) {
        let [first, middle @ .., last] = literals else {
            return self.clause(literals.to_vec(), reification);
        };
        let parity = middle.iter().fold(*first, |parity, &literal| {
            let next = self.boolean();
            self.differ(parity, literal, Reification::Full(next));
            next
        });
        self.differ(parity, *last, reification);
    }
}
