//! Random small models, solved by trying every assignment.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::ops::RangeInclusive;

use rand::Rng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use crate::solve_with;
use csp_flatzinc::Options;

/// A value of any type. Booleans are 0 and 1, and a set is its sorted list.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum V {
    N(i64),
    L(Vec<V>),
}

impl V {
    pub fn n(&self) -> i64 {
        let Self::N(number) = self else { panic!("not a number") };
        *number
    }

    pub fn items(&self) -> &[V] {
        let Self::L(items) = self else { panic!("not a list") };
        items
    }

    pub fn ns(&self) -> Vec<i64> {
        self.items().iter().map(Self::n).collect()
    }
}

/// A constraint's name, the types of its arguments, and its plain definition.
///
/// The types are `i` (integer), `n` (one that is not negative), `b` (boolean), `s` (set), and `c`
/// and `k` (a fixed `i` and `n`). A capital is an array, and a constraint's arrays have one length.
#[derive(Clone, Copy)]
pub struct Definition(pub &'static str, pub &'static str, pub fn(&[V]) -> bool);

enum Arg {
    Fixed(char, V),
    Var(usize),
    Array(Vec<Arg>),
}

struct Variable {
    sort: char,
    declared: String,
    values: Vec<V>,
    is_output: bool,
}

struct Use {
    definition: Definition,
    suffix: &'static str,
    args: Vec<Arg>,
}

pub struct Case<'r> {
    rng: &'r mut ChaCha8Rng,
    variables: Vec<Variable>,
    uses: Vec<Use>,
    /// The chance that an argument is a variable that is already in use.
    sharing: f64,
}

fn show(sort: char, value: &V) -> String {
    match sort {
        'b' => (value.n() == 1).to_string(),
        's' => format!("{:?}", value.ns()).replace('[', "{").replace(']', "}"),
        _ => value.n().to_string(),
    }
}

impl<'r> Case<'r> {
    pub fn new(rng: &'r mut ChaCha8Rng, sharing: f64) -> Self {
        Self { rng, variables: Vec::new(), uses: Vec::new(), sharing }
    }

    pub fn add(&mut self, definition: Definition, suffix: &'static str) {
        let len = self.rng.random_range(0..=4);
        let sorts = definition.1.chars().chain((!suffix.is_empty()).then_some('b'));
        let args = sorts.map(|sort| match sort.to_ascii_lowercase() {
            item if item != sort => Arg::Array((0..len).map(|_| self.arg(item)).collect()),
            _ => self.arg(sort),
        });
        let args = args.collect();
        self.uses.push(Use { definition, suffix, args });
    }

    fn some_of(&mut self, range: RangeInclusive<i64>, chance: f64) -> Vec<V> {
        range.filter(|_| self.rng.random_bool(chance)).map(V::N).collect()
    }

    fn arg(&mut self, sort: char) -> Arg {
        let (declared, values) = match sort {
            'b' => ("bool".into(), vec![V::N(0), V::N(1)]),
            's' => {
                let elements = self.some_of(0..=3, 0.6);
                let subset = |bits: usize| {
                    let chosen = elements.iter().enumerate().filter(|(i, _)| bits >> i & 1 == 1);
                    V::L(chosen.map(|(_, element)| element.clone()).collect())
                };
                let subsets = (0..1 << elements.len()).map(subset).collect();
                (format!("set of {}", show('s', &V::L(elements))), subsets)
            }
            _ => {
                let least =
                    self.rng.random_range(if matches!(sort, 'n' | 'k') { 0..=1 } else { -3..=1 });
                let mut values = self.some_of(least..=least + 2, 0.8);
                values.push(V::N(least + 3));
                (show('s', &V::L(values.clone())), values)
            }
        };
        let alike = (0..self.variables.len()).filter(|&var| self.variables[var].sort == sort);
        let alike: Vec<usize> = alike.collect();
        let size: usize = self.variables.iter().map(|variable| variable.values.len()).product();
        let is_full = size * values.len() > 1500;
        if !alike.is_empty() && self.rng.random_bool(self.sharing) {
            Arg::Var(*alike.choose(self.rng).unwrap())
        } else if matches!(sort, 'c' | 'k') || is_full || self.rng.random_bool(0.25) {
            Arg::Fixed(sort, values.choose(self.rng).unwrap().clone())
        } else {
            let is_output = self.rng.random_bool(1.0 - self.sharing / 2.0);
            self.variables.push(Variable { sort, declared, values, is_output });
            Arg::Var(self.variables.len() - 1)
        }
    }

    fn text(&self) -> String {
        fn list(args: &[Arg]) -> String {
            let written = args.iter().map(|arg| match arg {
                Arg::Fixed(sort, value) => show(*sort, value),
                Arg::Var(var) => format!("v{var:02}"),
                Arg::Array(items) => format!("[{}]", list(items)),
            });
            written.collect::<Vec<_>>().join(", ")
        }
        let mut text = String::new();
        for (var, Variable { declared, is_output, .. }) in self.variables.iter().enumerate() {
            let annotation = if *is_output { " :: output_var" } else { "" };
            writeln!(text, "var {declared}: v{var:02}{annotation};").unwrap();
        }
        for Use { definition, suffix, args } in &self.uses {
            writeln!(text, "constraint {}{suffix}({});", definition.0, list(args)).unwrap();
        }
        text + "solve satisfy;\n"
    }

    fn holds(&self, assignment: &[&V]) -> bool {
        fn values(args: &[Arg], assignment: &[&V]) -> Vec<V> {
            let value = |arg: &Arg| match arg {
                Arg::Fixed(_, value) => value.clone(),
                Arg::Var(var) => assignment[*var].clone(),
                Arg::Array(items) => V::L(values(items, assignment)),
            };
            args.iter().map(value).collect()
        }
        self.uses.iter().all(|Use { definition, suffix, args }| {
            let mut values = values(args, assignment);
            let is_on = suffix.is_empty() || values.pop() == Some(V::N(1));
            if *suffix == "_imp" && !is_on { true } else { (definition.2)(&values) == is_on }
        })
    }

    /// Asserts that every solution is printed, once, and says how many there are.
    pub fn check(&self) -> usize {
        let mut expected = BTreeSet::new();
        for mut number in 0..self.variables.iter().map(|variable| variable.values.len()).product() {
            let assignment = self.variables.iter().map(|Variable { values, .. }| {
                let digit: usize = number % values.len();
                number /= values.len();
                &values[digit]
            });
            let assignment: Vec<&V> = assignment.collect();
            if self.holds(&assignment) {
                let shown = self.variables.iter().enumerate().filter(|(_, it)| it.is_output);
                let line = |(var, it): (usize, &Variable)| {
                    format!("v{var:02} = {};\n", show(it.sort, assignment[var]))
                };
                expected.insert(shown.map(line).collect::<String>());
            }
        }
        let text = self.text();
        let output = solve_with(&text, Options::new().all_solutions()).0;
        let mut found: Vec<&str> = output.split("----------\n").collect();
        let status = if expected.is_empty() { "=====UNSATISFIABLE=====\n" } else { "==========\n" };
        assert_eq!(found.pop(), Some(status), "{text}");
        found.sort_unstable();
        assert_eq!(found, Vec::from_iter(&expected), "{text}");
        found.len()
    }
}
