//! Finds the booleans that only name a test of one variable, such as `x = 3`, for use in clauses.
//!
//! The engine's clauses take such tests directly, so these booleans need not exist.

use crate::program::{Constraint, Kind, Program, Reification, VarType};
use crate::term::Term;

#[derive(Clone, Copy, Default)]
struct Uses {
    /// The constraint that ties it to a test.
    definition: Option<usize>,
    /// Whether clauses have it plain, and negated.
    in_clauses: [bool; 2],
    is_needed: bool,
}

/// For each variable, the position of the constraint whose test can take its place.
pub(super) fn definitions(program: &Program) -> Vec<Option<usize>> {
    let mut uses = vec![Uses::default(); program.variables.len()];
    let mut need = |term: Term| uses[term.var()].is_needed = true;
    program.outputs.iter().for_each(|output| output.value.for_each_term(&mut need));
    program
        .annotations
        .iter()
        .flat_map(|annotation| &annotation.terms)
        .for_each(|&term| need(term));
    program.hint.iter().for_each(|&(term, _)| need(term));
    if let Some(objective) = program.objective {
        need(objective.term);
    }
    need(Term::FALSE);

    for (position, constraint) in program.constraints.iter().enumerate() {
        for arg in &constraint.args {
            match (&constraint.kind, constraint.reification) {
                (Kind::Clause, Reification::Full(_)) => uses[arg.var()].in_clauses = [true; 2],
                (Kind::Clause, _) => uses[arg.var()].in_clauses[usize::from(arg.negated)] = true,
                _ => uses[arg.var()].is_needed = true,
            }
        }
        if let Some(reification) = constraint.reification.term() {
            let uses = &mut uses[reification.var()];
            uses.is_needed |=
                uses.definition.replace(position).is_some() || !is_atom(program, constraint);
        }
    }
    let definition = |uses: Uses| {
        let position = uses.definition.filter(|_| !uses.is_needed)?;
        match program.constraints[position].reification {
            // A boolean that only implies its test may be false though the test holds.
            Reification::Half(condition) if uses.in_clauses[usize::from(!condition.negated)] => {
                None
            }
            _ => Some(position),
        }
    };
    uses.into_iter().map(definition).collect()
}

fn is_atom(program: &Program, constraint: &Constraint) -> bool {
    let mut variables = constraint.args.iter().filter(|arg| arg.as_constant().is_none());
    matches!(constraint.kind, Kind::Linear(_))
        && constraint.args.len() <= 2
        && variables.next().is_some_and(|arg| program.variables[arg.var()].var_type == VarType::Int)
        && variables.next().is_none()
}
