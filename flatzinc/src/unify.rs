//! Unifies variables that an equation makes aliases, such as `bool2int(b, i)` or `y = x + 1`.
//!
//! The engine takes `x + 1` wherever it takes `x`, so such a variable needs no domain and no
//! propagator of its own, and every value removed from one is removed from the other.

use crate::domain::Domain;
use crate::program::{Constraint, Kind, Program, Reification, VarType};
use crate::term::Term;

/// Larger offsets are left to the engine, so that no chain of them can overflow.
const MAX_OFFSET: i128 = 1 << 30;

struct Unifier<'p> {
    program: &'p mut Program,
    /// What each variable equals. A variable that was not replaced equals itself.
    parents: Vec<Term>,
    searched: Vec<bool>,
}

pub(crate) fn unify(program: &mut Program) {
    let mut constraints = std::mem::take(&mut program.constraints);
    let parents = (0..program.variables.len()).map(Term::variable).collect();
    let mut searched = vec![false; program.variables.len()];
    for term in program.annotations.iter().flat_map(|annotation| &annotation.terms) {
        searched[term.var()] = true;
    }
    let mut unifier = Unifier { program, parents, searched };
    constraints.retain(|constraint| !unifier.absorbs(constraint));
    let terms = unifier.finish();

    let replace = |term: Term| term.of(terms[term.var()]);
    constraints.retain_mut(|constraint| {
        constraint.args.iter_mut().for_each(|arg| *arg = replace(*arg));
        if let Reification::Half(term) | Reification::Full(term) = &mut constraint.reification {
            *term = replace(*term);
        }
        constraint
            .reification
            .simplified()
            .map(|reification| constraint.reification = reification)
            .is_some()
    });
    program.constraints = constraints;
    let searched = program.annotations.iter_mut().flat_map(|annotation| &mut annotation.terms);
    let objective = program.objective.iter_mut().map(|objective| &mut objective.term);
    let hinted = program.hint.iter_mut().map(|(term, _)| term);
    searched.chain(objective).chain(hinted).for_each(|term| *term = replace(*term));
    for output in &mut program.outputs {
        output.value = output.value.map_terms(&replace);
    }
}

impl Unifier<'_> {
    /// The same value, in terms of a variable that was not replaced.
    fn resolve(&mut self, mut term: Term) -> Term {
        loop {
            let parent = self.parents[term.var()];
            if parent.var() == term.var() {
                return term;
            }
            // Path halving, as in union-find.
            let grandparent = parent.of(self.parents[parent.var()]);
            self.parents[term.var()] = grandparent;
            term = term.of(grandparent);
        }
    }

    /// Makes `constraint` true by construction, if it is simple enough.
    fn absorbs(&mut self, constraint: &Constraint) -> bool {
        match (&constraint.kind, &constraint.args[..]) {
            _ if constraint.reification != Reification::Root => false,
            (Kind::Clause, &[literal]) => {
                let literal = self.resolve(literal);
                self.program.restrict(literal, &Domain::range(1, 1));
                true
            }
            (Kind::Linear(linear), &[a, b]) if linear.relation.is_equation() => {
                let [p @ (1 | -1), q @ (1 | -1)] = linear.coefficients[..] else { return false };
                let (a, b) = (self.resolve(a), self.resolve(b));
                let (p, q) = (i128::from(p), i128::from(q));
                let total = i128::from(linear.constant) - p * a.at(0) - q * b.at(0);
                // Now `p * x + q * y = total`, where `x` and `y` are the variables.
                let (mut x, mut y) = ((p * a.sign(), a.var()), (q * b.sign(), b.var()));
                if x.1 < y.1 {
                    (x, y) = (y, x);
                }
                x.1 != y.1 && (self.eliminates(x, y, total) || self.eliminates(y, x, total))
            }
            _ => false,
        }
    }

    /// Replaces `x` where `p * x + q * y = total`, unless something would be lost.
    fn eliminates(&mut self, (p, x): (i128, usize), (q, y): (i128, usize), total: i128) -> bool {
        if x == 0 || total.abs() > MAX_OFFSET {
            return false;
        }
        let mut term = Term::variable(y);
        (term.negated, term.offset) = (y != 0 && p == q, (p * total) as i64);
        let (is_same, variables) = (term == Term::variable(y), &self.program.variables);
        let fits = match (variables[x].var_type, variables[y].var_type) {
            (VarType::Bool, VarType::Bool) => is_same || !term == Term::variable(y),
            (VarType::Bool, VarType::Int) => y == 0 && matches!(term.offset, 0 | 1),
            (VarType::Int, VarType::Bool) => true,
            (VarType::Int, VarType::Int) => !term.negated,
        };
        // A search annotation refers to the variable's own values.
        if !fits || self.searched[x] && !is_same && y != 0 {
            return false;
        }
        self.program.restrict(term, &variables[x].domain.clone());
        self.program.variables[x].replaced = true;
        self.searched[y] |= self.searched[x];
        self.parents[x] = term;
        true
    }

    /// What stands for each variable. One that has a single small value becomes a constant.
    fn finish(mut self) -> Vec<Term> {
        for (variable, parent) in self.program.variables.iter_mut().zip(&mut self.parents) {
            let bounds = variable.domain.bounds;
            if !variable.replaced && bounds.min == bounds.max && bounds.magnitude() <= MAX_OFFSET {
                variable.replaced = true;
                *parent = Term::constant(bounds.min as i64);
            }
        }
        (0..self.parents.len()).map(|var| self.resolve(Term::variable(var))).collect()
    }
}
