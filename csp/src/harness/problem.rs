//! A model side by side with its plain definition.

use std::fmt;
use std::rc::Rc;

use crate::{Constraint, Model, Options, Stats, Var};

type Test = dyn Fn(&[i64]) -> bool;

/// The plain definition of a constraint.
#[derive(Clone)]
pub struct Definition {
    pub scope: Vec<usize>,
    /// Takes the values of all the problem's variables.
    pub holds: Rc<Test>,
}

impl Definition {
    pub fn new(scope: &[usize], holds: impl Fn(&[i64]) -> bool + 'static) -> Self {
        let mut scope = scope.to_vec();
        scope.sort_unstable();
        scope.dedup();
        Self { scope, holds: Rc::new(holds) }
    }
}

pub struct Problem {
    pub model: Model,
    pub vars: Vec<Var>,
    pub domains: Vec<Vec<i64>>,
    pub definitions: Vec<Definition>,
    /// Each constraint as it was added, and its definitions.
    pub parts: Vec<(Constraint, Vec<Definition>)>,
    text: Vec<String>,
}

impl Problem {
    pub fn new(domains: Vec<Vec<i64>>) -> Self {
        let mut model = Model::new();
        let vars = domains.iter().map(|domain| model.var("x", domain.clone())).collect();
        Self { model, vars, domains, definitions: Vec::new(), parts: Vec::new(), text: Vec::new() }
    }

    pub fn add(&mut self, text: String, constraint: Constraint, definitions: Vec<Definition>) {
        self.parts.push((constraint.clone(), definitions.clone()));
        self.model.add_named(self.text.len().to_string(), constraint);
        self.text.push(text);
        self.definitions.extend(definitions);
    }

    /// Every solution, in lexicographic order.
    pub fn brute_force(&self) -> Vec<Vec<i64>> {
        let mut all = combinations(&self.domains);
        all.retain(|values| self.definitions.iter().all(|definition| (definition.holds)(values)));
        all
    }

    /// Checks that each search finds each solution once, and returns their number.
    pub fn assert_solved_by(&self, searches: impl Iterator<Item = Options>) -> usize {
        let expected = self.brute_force();
        for options in searches {
            let (mut found, _) = self.solutions(options.clone());
            found.sort();
            assert_eq!(found, expected, "{options:?} on {self:#?}");
        }
        expected.len()
    }

    pub fn solutions(&self, options: Options) -> (Vec<Vec<i64>>, Stats) {
        let mut search = self.model.solver(options).solutions().unwrap();
        let found = search.by_ref().map(|solution| solution.get(&self.vars).unwrap()).collect();
        assert_eq!(search.limit_reached(), None);
        (found, search.stats())
    }
}

impl fmt::Debug for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}\n{}", self.domains, self.text.join("\n"))
    }
}

pub fn combinations(domains: &[Vec<i64>]) -> Vec<Vec<i64>> {
    domains.iter().fold(vec![Vec::new()], |prefixes, domain| {
        let extend = |prefix: &Vec<i64>, value| [&prefix[..], &[value]].concat();
        prefixes.iter().flat_map(|prefix| domain.iter().map(move |&v| extend(prefix, v))).collect()
    })
}
