//! Merges variables that an equation ties together, such as `bool2int(b, i)` or `y = x + 1`.
//!
//! The engine takes `x + 1` wherever it takes `x`, so such a variable needs no domain and no
//! propagator of its own, and every value struck from one is struck from the other.

use crate::domain::Domain;
use crate::program::{Control, Fact, Kind, Program, Sort};
use crate::term::Term;

/// Larger offsets are left to the engine, so that no chain of them can overflow.
const MAX_OFFSET: i128 = 1 << 30;

struct Merger<'p> {
    program: &'p mut Program,
    /// What each variable equals. A variable that was not replaced equals itself.
    parents: Vec<Term>,
    searched: Vec<bool>,
}

pub(crate) fn merge(program: &mut Program) {
    let mut facts = std::mem::take(&mut program.facts);
    let parents = (0..program.variables.len()).map(Term::variable).collect();
    let mut searched = vec![false; program.variables.len()];
    for term in program.stages.iter().flat_map(|stage| &stage.terms) {
        searched[term.var()] = true;
    }
    let mut merger = Merger { program, parents, searched };
    facts.retain(|fact| !merger.absorbs(fact));
    let terms = merger.finish();

    let replace = |term: Term| term.of(terms[term.var()]);
    facts.retain_mut(|fact| {
        fact.args.iter_mut().for_each(|arg| *arg = replace(*arg));
        if let Control::If(term) | Control::Iff(term) = &mut fact.control {
            *term = replace(*term);
        }
        fact.control.simplified().map(|control| fact.control = control).is_some()
    });
    program.facts = facts;
    let searched = program.stages.iter_mut().flat_map(|stage| &mut stage.terms);
    let objective = program.objective.iter_mut().map(|objective| &mut objective.term);
    searched.chain(objective).for_each(|term| *term = replace(*term));
    for output in &mut program.outputs {
        output.value = output.value.map_terms(&replace);
    }
}

impl Merger<'_> {
    /// The same value, in terms of a variable that was not replaced.
    fn resolve(&mut self, mut term: Term) -> Term {
        loop {
            let parent = self.parents[term.var()];
            if parent.var() == term.var() {
                return term;
            }
            // Skipping a step each time keeps the chains short.
            let grandparent = parent.of(self.parents[parent.var()]);
            self.parents[term.var()] = grandparent;
            term = term.of(grandparent);
        }
    }

    /// Makes `fact` true by construction, if it is simple enough.
    fn absorbs(&mut self, fact: &Fact) -> bool {
        match (&fact.kind, &fact.args[..]) {
            _ if fact.control != Control::Always => false,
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
        let fits = match (variables[x].sort, variables[y].sort) {
            (Sort::Bool, Sort::Bool) => is_same || !term == Term::variable(y),
            (Sort::Bool, Sort::Int) => y == 0 && matches!(term.offset, 0 | 1),
            (Sort::Int, Sort::Bool) => true,
            (Sort::Int, Sort::Int) => !term.negated,
        };
        // A search annotation speaks of the variable's own values.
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
