//! Connectives, as clauses.

use super::integers::weighted_sum;
use super::{Call, Form};
use crate::error::Parsed;
use crate::program::{Control, Kind, Program};
use crate::term::Term;

pub(super) fn add(program: &mut Program, call: &Call, base: &[u8], form: Form) -> Parsed<()> {
    if let Some(test) = base.strip_prefix(b"bool_lin_") {
        return weighted_sum(program, call, test, form, Call::bools);
    }
    match base {
        b"bool_clause" => {
            let control = call.control(form, 2)?;
            let mut literals = call.bools(0)?;
            literals.extend(negated(call.bools(1)?));
            program.clause(literals, control);
        }
        b"bool2int" => {
            let control = call.control(form, 2)?;
            program.equate(vec![1, -1], vec![call.bool(0)?, call.int(1)?], 0, control);
        }
        b"array_bool_or" | b"array_bool_and" | b"array_bool_xor" => {
            let control = call.result(form, 1)?;
            match base {
                b"array_bool_or" => program.clause(call.bools(0)?, control),
                b"array_bool_and" => program.all(call.bools(0)?, control),
                _ => program.odd(&call.bools(0)?, control),
            }
        }
        b"array_bool_element" | b"array_var_bool_element" => {
            let control = call.control(form, 3)?;
            program.element(call.int(0)?, call.bools(1)?, call.bool(2)?, control);
        }
        _ => {
            let connective = connective(base).ok_or_else(|| call.unknown())?;
            let control = match base {
                b"bool_and" | b"bool_or" | b"bool_xor" => call.result(form, 2)?,
                _ => call.control(form, 2)?,
            };
            connective(program, call.bool(0)?, call.bool(1)?, control);
        }
    }
    Ok(())
}

fn connective(name: &[u8]) -> Option<fn(&mut Program, Term, Term, Control)> {
    Some(match name {
        b"bool_and" => |program, a, b, control| program.all(vec![a, b], control),
        b"bool_or" => |program, a, b, control| program.clause(vec![a, b], control),
        b"bool_xor" | b"bool_ne" | b"bool_not" => Program::differ,
        b"bool_eq" => |program, a, b, control| program.differ(a, !b, control),
        b"bool_le" => |program, a, b, control| program.clause(vec![!a, b], control),
        b"bool_ge" => |program, a, b, control| program.clause(vec![a, !b], control),
        b"bool_lt" => |program, a, b, control| program.all(vec![!a, b], control),
        b"bool_gt" => |program, a, b, control| program.all(vec![a, !b], control),
        _ => return None,
    })
}

fn negated(literals: Vec<Term>) -> Vec<Term> {
    literals.into_iter().map(|literal| !literal).collect()
}

impl Program {
    /// Some literal is true.
    pub(super) fn clause(&mut self, mut literals: Vec<Term>, control: Control) {
        match control {
            Control::Always | Control::Iff(Term::TRUE) => {}
            Control::If(condition) => literals.push(!condition),
            Control::Iff(Term::FALSE) => return self.all(negated(literals), Control::Always),
            Control::Iff(_) => return self.add(Kind::Clause, literals, control),
        }
        if !literals.contains(&Term::TRUE) {
            literals.retain(|&literal| literal != Term::FALSE);
            self.add(Kind::Clause, literals, Control::Always);
        }
    }

    /// Every literal is true.
    pub(super) fn all(&mut self, literals: Vec<Term>, control: Control) {
        if let Control::Iff(result) = control {
            return self.clause(negated(literals), Control::Iff(!result));
        }
        let condition = control.term().unwrap_or(Term::TRUE);
        if condition != Term::FALSE {
            for literal in literals {
                self.clause(vec![!condition, literal], Control::Always);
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
                self.clause(literals, Control::Iff(result));
                result
            }
        }
    }

    /// Every one of the clauses holds.
    pub(super) fn clauses(&mut self, clauses: impl Iterator<Item = Vec<Term>>, control: Control) {
        if let Some(Control::Iff(_)) = control.simplified() {
            let parts = clauses.map(|clause| self.any_of(clause)).collect();
            self.all(parts, control);
        } else if let Some(control) = control.simplified() {
            clauses.for_each(|clause| self.clause(clause, control));
        }
    }

    pub(super) fn differ(&mut self, a: Term, b: Term, control: Control) {
        match control.simplified() {
            None => {}
            // As an equation, this merges the two variables.
            Some(Control::Always) => self.equate(vec![1, 1], vec![a, b], 1, Control::Always),
            Some(Control::If(condition)) => {
                self.clause(vec![!condition, a, b], Control::Always);
                self.clause(vec![!condition, !a, !b], Control::Always);
            }
            Some(Control::Iff(result)) => {
                self.differ(a, b, Control::If(result));
                self.differ(a, !b, Control::If(!result));
            }
        }
    }

    /// An odd number of the literals are true.
    fn odd(&mut self, literals: &[Term], control: Control) {
        let [first, middle @ .., last] = literals else {
            return self.clause(literals.to_vec(), control);
        };
        let parity = middle.iter().fold(*first, |parity, &literal| {
            let next = self.boolean();
            self.differ(parity, literal, Control::Iff(next));
            next
        });
        self.differ(parity, *last, control);
    }
}
