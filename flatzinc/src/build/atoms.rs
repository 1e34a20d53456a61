//! Finds the booleans that only name a test of one variable, such as `x = 3`, for use in clauses.
//!
//! The engine's clauses take such tests directly, so these booleans need not exist.

use crate::program::{Control, Fact, Kind, Program, Sort};
use crate::term::Term;

#[derive(Clone, Copy, Default)]
struct Uses {
    /// The fact that ties it to a test.
    definition: Option<usize>,
    /// Whether clauses have it plain, and negated.
    in_clauses: [bool; 2],
    is_needed: bool,
}

/// For each variable, the position of the fact whose test can take its place.
pub(super) fn definitions(program: &Program) -> Vec<Option<usize>> {
    let mut uses = vec![Uses::default(); program.variables.len()];
    let mut need = |term: Term| uses[term.var()].is_needed = true;
    program.outputs.iter().for_each(|output| output.value.for_each_term(&mut need));
    program.stages.iter().flat_map(|stage| &stage.terms).for_each(|&term| need(term));
    program.objective.iter().for_each(|objective| need(objective.term));
    need(Term::FALSE);

    for (position, fact) in program.facts.iter().enumerate() {
        for arg in &fact.args {
            match (&fact.kind, fact.control) {
                (Kind::Clause, Control::Iff(_)) => uses[arg.var()].in_clauses = [true; 2],
                (Kind::Clause, _) => uses[arg.var()].in_clauses[usize::from(arg.negated)] = true,
                _ => uses[arg.var()].is_needed = true,
            }
        }
        if let Some(control) = fact.control.term() {
            let uses = &mut uses[control.var()];
            uses.is_needed |=
                uses.definition.replace(position).is_some() || !is_atom(program, fact);
        }
    }
    let definition = |uses: Uses| {
        let position = uses.definition.filter(|_| !uses.is_needed)?;
        match program.facts[position].control {
            // A boolean that only implies its test may be false though the test holds.
            Control::If(condition) if uses.in_clauses[usize::from(!condition.negated)] => None,
            _ => Some(position),
        }
    };
    uses.into_iter().map(definition).collect()
}

fn is_atom(program: &Program, fact: &Fact) -> bool {
    let mut variables = fact.args.iter().filter(|arg| arg.as_constant().is_none());
    matches!(fact.kind, Kind::Linear(_))
        && fact.args.len() <= 2
        && variables.next().is_some_and(|arg| program.variables[arg.var()].sort == Sort::Int)
        && variables.next().is_none()
}
