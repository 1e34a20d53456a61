//! The objective taken apart: a weighted sum of variables, and what each value of a variable costs.

use std::collections::{BTreeMap, HashMap, VecDeque};

use super::{Objective, Problem};
use crate::model::{Comparison, Node, Structure, Test, Variables, position_of};
use crate::store::{Atom, Store, VarId, View};

/// A total is not taken apart if that would give a larger weight.
const MOST_WEIGHT: i128 = 1 << 40;
/// The values of a wider variable are not priced one by one, nor any past this many in all.
const MOST_VALUES: i64 = 1 << 12;
const MOST_PRICES: usize = 1 << 21;
const LONGEST_CHAIN: usize = 4;

#[derive(Default)]
pub(crate) struct Costs {
    /// The cost is the constant plus each variable times its weight.
    pub terms: Vec<(i64, VarId)>,
    pub constant: i128,
    preferences: HashMap<VarId, Preference>,
}

enum Preference {
    /// The cheapest first.
    Values(Vec<i64>),
    High,
}

type Unary<'p> = Box<dyn FnMut(i64) -> i64 + 'p>;

/// `constant` plus the `terms` is 0.
struct Equation {
    terms: Vec<(i64, VarId)>,
    constant: i128,
}

/// What the rules say of how each variable follows from others.
#[derive(Default)]
struct Definitions<'p> {
    equations: Vec<Equation>,
    /// The equations of which each variable may be the total.
    totals: HashMap<VarId, Vec<usize>>,
    /// A built-in function that is no sum, and what to add to it to get the variable.
    functions: HashMap<VarId, (&'p Node, i64)>,
}

impl<'p> Definitions<'p> {
    fn of(problem: &'p Problem, objective: &'p Objective) -> Self {
        let mut all = Self::default();
        objective.definitions.iter().for_each(|node| all.define(node, node.result));
        for rule in problem.rules.iter() {
            let results = rule.nodes().iter().filter(|node| node.result.var != VarId::ZERO);
            results.for_each(|node| all.define(node, node.result));
            let (root, definitions) = (rule.root(), rule.definitions());
            let Structure::Comparison(it) = root.operator.structure() else { continue };
            if it.test != Test::IsZero || root.result != View::constant(1) {
                continue;
            }
            // The engine posts `x = f(..)` without the auxiliary variable of `f`.
            let named = it.solved_for_last().filter(|solved| solved.0 == 1);
            match named
                .and_then(|(_, offset)| Some((position_of(root.args[1].var, definitions)?, offset)))
            {
                Some((at, offset)) => {
                    all.define(&definitions[at], View { var: root.args[0].var, offset })
                }
                None => all.equate(it, root, objective.view.var, &problem.variables),
            }
        }
        all
    }

    fn define(&mut self, node: &'p Node, result: View) {
        let Structure::Sum(sum) = node.operator.structure() else {
            // Pricing tries the holes of a domain too, which the user's code must never be given.
            let is_comparison = matches!(node.operator.structure(), Structure::Comparison(_));
            if is_comparison || node.operator.function().is_some() {
                self.functions.entry(result.var).or_insert((node, -result.offset));
            }
            return;
        };
        let terms = sum.coefficients.iter().zip(&*node.args).map(|(&a, arg)| (a, arg.var));
        self.totals.entry(result.var).or_default().push(self.equations.len());
        let constant = i128::from(sum.constant) - i128::from(result.offset);
        self.equations
            .push(Equation { terms: terms.chain([(-1, result.var)]).collect(), constant });
    }

    /// The total of an equation is its widest term, or the objective.
    fn equate(
        &mut self,
        Comparison { sum, .. }: &Comparison,
        node: &Node,
        objective: VarId,
        variables: &Variables,
    ) {
        let terms =
            Vec::from_iter(sum.coefficients.iter().zip(&*node.args).map(|(&a, arg)| (a, arg.var)));
        let width = |&(a, var): &(i64, VarId)| a.abs() * (variables[var].max - variables[var].min);
        let widest = terms.iter().map(width).max().unwrap_or(0).max(2);
        for term in
            terms.iter().filter(|it| it.0.abs() == 1 && (width(it) == widest || it.1 == objective))
        {
            self.totals.entry(term.1).or_default().push(self.equations.len());
        }
        self.equations.push(Equation { terms, constant: sum.constant.into() });
    }

    /// Replaces totals by their terms, and uses no equation twice.
    fn expand(&self, objective: &Objective) -> (Vec<(i64, VarId)>, i128) {
        let sign = i128::from(objective.sign());
        let (mut weights, mut constant) =
            (BTreeMap::new(), sign * i128::from(objective.view.offset));
        let mut is_used = vec![false; self.equations.len()];
        let mut waiting = VecDeque::from([(sign, objective.view.var)]);
        while let Some((weight, var)) = waiting.pop_front() {
            let fits = |&&index: &&usize| {
                let Equation { terms, constant } = &self.equations[index];
                let is_small =
                    |term: &(i64, VarId)| (weight * i128::from(term.0)).abs() <= MOST_WEIGHT;
                !is_used[index] && terms.iter().all(is_small) && constant.abs() <= MOST_WEIGHT
            };
            let Some(&index) = self.totals.get(&var).and_then(|all| all.iter().find(fits)) else {
                *weights.entry(var).or_insert(0) += weight as i64;
                continue;
            };
            is_used[index] = true;
            let equation = &self.equations[index];
            // A total can be among its own terms too, and then it comes last.
            let mut others = equation.terms.clone();
            let own = others.iter().rposition(|it| it.1 == var).expect("it is the total");
            let factor = -weight * i128::from(others.remove(own).0);
            constant += factor * equation.constant;
            waiting.extend(others.into_iter().map(|(a, other)| (factor * i128::from(a), other)));
        }
        (
            weights.into_iter().filter(|it| it.1 != 0).map(|(var, weight)| (weight, var)).collect(),
            constant,
        )
    }

    /// The one variable that `var` follows from, and how.
    fn unary(&self, var: VarId, variables: &Variables) -> Option<(VarId, Unary<'p>)> {
        if let Some(&(node, offset)) = self.functions.get(&var) {
            let is_open =
                |at: &usize| variables[node.args[*at].var].min < variables[node.args[*at].var].max;
            let [at] = Vec::from_iter((0..node.args.len()).filter(is_open).take(2))[..] else {
                return None;
            };
            let mut args =
                Vec::from_iter(node.args.iter().map(|&arg| variables.bounds(arg).0 as i64));
            let (arg, (min, max)) = (node.args[at], variables.bounds(node.args[at]));
            let apply = move |value: i64| {
                args[at] = (value + arg.offset).clamp(min as i64, max as i64);
                node.operator.evaluate(&args) + offset
            };
            return Some((arg.var, Box::new(apply)));
        }
        let equation = &self.equations[*self.totals.get(&var)?.first()?];
        let [first, second] = equation.terms[..] else { return None };
        let ((own, _), (a, other)) = if first.1 == var { (first, second) } else { (second, first) };
        let (constant, (min, max)) = (equation.constant, variables.bounds(var.into()));
        let apply = move |value: i64| {
            (-i128::from(own) * (i128::from(a) * i128::from(value) + constant)).clamp(min, max)
                as i64
        };
        (a.abs() > 1).then(|| (other, Box::new(apply) as _))
    }
}

impl Costs {
    pub fn new(problem: &Problem, objective: &Objective) -> Self {
        let (definitions, variables) = (Definitions::of(problem, objective), &problem.variables);
        let (terms, constant) = definitions.expand(objective);
        let (mut prices, mut preferences, mut priced) = (HashMap::new(), HashMap::new(), 0);
        for &(weight, var) in &terms {
            preferences.extend((weight < 0).then_some((var, Preference::High)));
            let (mut source, mut chain) = (var, Vec::new());
            while chain.len() < LONGEST_CHAIN
                && let Some((inner, apply)) = definitions.unary(source, variables)
            {
                source = inner;
                chain.push(apply);
            }
            let (min, max) = (variables[source].min, variables[source].max);
            if chain.is_empty() || max - min >= MOST_VALUES || priced > MOST_PRICES {
                continue;
            }
            let own = prices
                .entry(source)
                .or_insert_with(|| Vec::from_iter((min..=max).map(|it| (0, it))));
            priced += own.len();
            for (price, value) in own {
                let result = chain.iter_mut().rev().fold(*value, |value, apply| apply(value));
                *price += i128::from(weight) * i128::from(result);
            }
        }
        for (var, mut values) in prices {
            values.sort_unstable();
            preferences
                .insert(var, Preference::Values(values.into_iter().map(|it| it.1).collect()));
        }
        Self { terms, constant, preferences }
    }

    /// The cheapest branch on `var`, unless that is its least value.
    pub fn decision(&self, var: VarId, store: &Store) -> Option<Atom> {
        let is_left = |&value: &i64| store.contains(var, value) && !store.is_taken(var, value);
        let (min, max) = store.bounds(var);
        match self.preferences.get(&var)? {
            Preference::Values(values) => {
                values.iter().copied().find(is_left).map(|it| Atom::is(var, it))
            }
            Preference::High if max - min < MOST_VALUES => {
                is_left(&max).then(|| Atom::is(var, max))
            }
            Preference::High => Some(Atom::at_least(var, max - (max - min) / 2)),
        }
    }
}
