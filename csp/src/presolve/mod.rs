//! Presolve: rewrites a problem into one with the same solutions, on which nogoods say more.
//!
//! Each variable keeps its number and its meaning, and new auxiliary ones come last. A variable of
//! the user's that gives way to another stays linked to it by a rule, so it can still be branched
//! on, assumed and read. Each rule is rewritten once, so the work is near linear.

mod affine;
mod at_most_one;
mod emit;
mod equivalences;
mod require;
mod share;
mod simplify;
mod totals;

use std::collections::HashMap;
use std::sync::Arc;

use affine::Affine;
use equivalences::Equivalences;
use share::{Definitions, Key};

use crate::budget::Budget;
use crate::model::{Clause, Comparison, Node, Recent, Rule, Structure};
use crate::search::Problem;
use crate::store::{Conflict, VarId, View};
use crate::{Error, Limit, Options, Pruning};

/// Why presolve ended early.
enum Stop {
    Unsatisfiable,
    /// Time ran out, or a rewritten sum could overflow.
    Unfinished,
}

impl From<Conflict> for Stop {
    fn from(_: Conflict) -> Self {
        Self::Unsatisfiable
    }
}

impl From<Error> for Stop {
    fn from(_: Error) -> Self {
        Self::Unfinished
    }
}

impl From<Limit> for Stop {
    fn from(_: Limit) -> Self {
        Self::Unfinished
    }
}

/// A rewritten root, and the position of the rule that it came from.
struct Root {
    origin: usize,
    node: Node,
}

struct Presolver {
    equivalences: Equivalences,
    definitions: Definitions,
    /// The value of each application so far.
    known: HashMap<Key, Affine>,
    /// For each variable that names an atom, its value in terms of the atom's auxiliary variable.
    atom_names: HashMap<VarId, Affine>,
    /// The auxiliary variable of each affine view that is no offset view, where one is needed.
    scaled: HashMap<Affine, VarId>,
    roots: Vec<Root>,
    /// The position of the rule being rewritten.
    origin: usize,
    comparisons: Recent<Comparison>,
    clauses: Recent<Clause>,
    least_to_split: usize,
}

/// The problem for the searches that learn. The textbook prunings take it as it was written.
pub(crate) fn presolve(problem: &Problem, options: &Options, budget: &Budget) -> Problem {
    if options.pruning != Pruning::Full {
        return problem.clone();
    }
    let presolver = Presolver {
        equivalences: Equivalences::new(problem.variables.clone()),
        definitions: Definitions::default(),
        known: HashMap::new(),
        atom_names: HashMap::new(),
        scaled: HashMap::new(),
        roots: Vec::new(),
        origin: 0,
        comparisons: Recent::default(),
        clauses: Recent::default(),
        least_to_split: options.tuning.least_to_split,
    };
    match presolver.rewrite(problem, budget.clone()) {
        Ok(presolved) => presolved,
        Err(Stop::Unfinished) => problem.clone(),
        Err(Stop::Unsatisfiable) => {
            let (operator, args) = (Arc::new(Clause::new([])), Arc::default());
            let never = Node { operator, args, result: View::constant(1) };
            Problem { rules: Arc::new(vec![Rule::new(None, Vec::new(), never)]), ..problem.clone() }
        }
    }
}

impl Presolver {
    fn rewrite(mut self, problem: &Problem, mut budget: Budget) -> Result<Problem, Stop> {
        let mut order = Vec::from_iter(0..problem.rules.len());
        order.sort_by_cached_key(|&origin| Stage::of(&problem.rules[origin]));
        for origin in order {
            let rule = &problem.rules[origin];
            self.origin = origin;
            self.define_all(rule.definitions(), &mut budget)?;
            budget.spend_units(1 + rule.root().args.len())?;
            self.require(rule.root(), rule.by_value)?;
        }
        let mut objective = problem.objective.clone();
        if let Some(objective) = &mut objective {
            let definitions = std::mem::take(&mut objective.definitions);
            self.define_all(&definitions, &mut budget)?;
            // Searches of the problem as it was written read the objective from the same variable.
            self.keep(objective.view.var);
        }
        let Self { equivalences, definitions, roots, known, .. } = self;
        drop(known);
        let kept = objective.as_ref().map(|objective| objective.view.var);
        let rules = emit::rules(roots, &definitions, kept, &problem.rules, &mut budget)?;
        Ok(Problem { variables: equivalences.variables, rules: Arc::new(rules), objective })
    }

    fn define_all(&mut self, definitions: &[Node], budget: &mut Budget) -> Result<(), Stop> {
        definitions.iter().try_for_each(|node| {
            budget.spend_units(1 + node.args.len())?;
            self.define(node)
        })
    }
}

/// Rules are rewritten in this order, so that each gains from what the earlier kinds establish.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Unary,
    Equivalence,
    /// `b <-> x = 3`
    AtomName,
    /// `z = x * y`
    Name,
    Other,
}

impl Stage {
    fn of(rule: &Rule) -> Self {
        let root = rule.root();
        let is_equation = root.result.offset == 1
            && matches!(root.operator.structure(), Structure::Comparison(it) if it.is_binary_equation());
        match rule.definitions() {
            [] if root.args.len() == 1 => Self::Unary,
            _ if !is_equation => Self::Other,
            [] => Self::Equivalence,
            [only] if only.as_atom().is_some() => Self::AtomName,
            _ => Self::Name,
        }
    }
}
