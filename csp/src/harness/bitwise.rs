//! Bitwise propagation and impacts, on puzzles of distinct values, and compressed tables.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::problem::{Definition, Problem};
use super::{
    assert_covered, assert_domain_consistent, audit, every_search, seeds, tuned, with_learning,
};
use crate::bitwise::Bitwise;
use crate::{Constraint, Method, all_different, compressed_table, sum, table_of};

struct Puzzle {
    rng: ChaCha8Rng,
    problem: Problem,
    values: Vec<i64>,
    /// Most constraints allow these values, so that most puzzles have solutions.
    planted: Vec<i64>,
    groups: Vec<Vec<usize>>,
}

impl Puzzle {
    /// A Latin square of `side`, or else that many variables in a few groups that differ.
    fn new(seed: u64) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let (low, is_square) =
            (*[-3, 0, 1, 1000].choose(&mut rng).unwrap(), seed.is_multiple_of(3));
        let side =
            if is_square { rng.random_range(4..=5) } else { *[6, 9, 16].choose(&mut rng).unwrap() };
        let mut values = Vec::from_iter(low..low + side as i64);
        values.shuffle(&mut rng);
        let (planted, groups): (Vec<i64>, Vec<Vec<usize>>) = if is_square {
            let line = |start: usize, step: usize| (0..side).map(|at| start + at * step).collect();
            let planted = (0..side * side).map(|at| values[(at / side + at) % side]);
            (
                planted.collect(),
                (0..side).flat_map(|at| [line(at * side, 1), line(at, side)]).collect(),
            )
        } else {
            let window = |start: usize| Vec::from_iter((start..8).take(rng.random_range(2..=6)));
            ((0..8).map(|at| values[at % 6]).collect(), [0, 2, 4, 6].map(window).into())
        };
        let domain = |&own: &i64| {
            let others = values.choose_multiple(&mut rng, if is_square { 3 } else { 4 }).copied();
            Vec::from_iter(std::collections::BTreeSet::from_iter(others.chain([own])))
        };
        let problem = Problem::new(planted.iter().map(domain).collect());
        let mut puzzle = Self { rng, problem, values, planted, groups };
        for group in puzzle.groups.clone() {
            let constraint = all_different(puzzle.vars(&group));
            puzzle.add("distinct", &group, constraint, |x| {
                (1..x.len()).all(|at| !x[..at].contains(&x[at]))
            });
        }
        puzzle
    }

    fn vars(&self, scope: &[usize]) -> Vec<crate::Var> {
        scope.iter().map(|&var| self.problem.vars[var]).collect()
    }

    /// `holds` takes the values of `scope`.
    fn add(
        &mut self,
        text: &str,
        scope: &[usize],
        constraint: Constraint,
        holds: impl Fn(&[i64]) -> bool + 'static,
    ) {
        let own = scope.to_vec();
        let plain =
            Definition::new(scope, move |x| holds(&Vec::from_iter(own.iter().map(|&var| x[var]))));
        self.problem.add(format!("{text} on {scope:?}"), constraint, vec![plain]);
    }

    /// Part of a group, or any variables.
    fn scope(&mut self, least: usize) -> Vec<usize> {
        let group = self.groups.choose(&mut self.rng).unwrap().clone();
        let pool = if group.len() >= least && self.rng.random() {
            group
        } else {
            (0..self.planted.len()).collect()
        };
        let len = if self.rng.random_ratio(1, 10) { 25 } else { self.rng.random_range(least..=7) };
        pool.choose_multiple(&mut self.rng, len).copied().collect()
    }

    fn add_sum(&mut self) {
        let (scope, rng) = (self.scope(2), &mut self.rng);
        let pool: &[i64] =
            [&[1][..], &[-1], &[1, 1, -1], &[1, 1, 1, 2], &[1, 1, -10], &[-3, -3, 2]]
                .choose(rng)
                .unwrap();
        let signs = Vec::from_iter(scope.iter().map(|_| *pool.choose(rng).unwrap()));
        let exact: i64 = signs.iter().zip(&scope).map(|(a, &var)| a * self.planted[var]).sum();
        let total = exact + i64::from(rng.random_ratio(1, 12));
        let constraint =
            sum(signs.iter().zip(self.vars(&scope)).map(|(&a, var)| a * var)).eq(total);
        self.add(&format!("{signs:?} = {total}"), &scope, constraint, move |x| {
            signs.iter().zip(x).map(|(a, x)| a * x).sum::<i64>() == total
        });
    }

    fn add_pair(&mut self) {
        let (scope, rng) = (self.scope(2)[..2].to_vec(), &mut self.rng);
        let (values, density) = (&self.values, rng.random_range(0.2..0.9));
        let mut rows =
            Vec::from_iter(values.iter().flat_map(|&a| values.iter().map(move |&b| [a, b])));
        let may_agree = rng.random::<bool>();
        rows.retain(|[a, b]| (may_agree || a != b) && rng.random_bool(density));
        rows.push([0, 1].map(|at| self.planted[scope[at]]));
        let constraint = table_of(self.vars(&scope), rows.clone());
        self.add(&format!("{rows:?}"), &scope, constraint, move |x| rows.contains(&[x[0], x[1]]));
    }

    fn add_rows(&mut self) {
        let (scope, rng) = (self.scope(1), &mut self.rng);
        let mut row = |is_planted: bool| {
            let own = Vec::from_iter(scope.iter().map(|&var| self.planted[var]));
            let drawn = Vec::from_iter(self.values.choose_multiple(rng, scope.len()).copied());
            let (set, is_uniform) = (if is_planted { own } else { drawn }, rng.random::<bool>());
            Vec::from_iter((0..scope.len()).map(|at| {
                let len = rng.random_range(0..3);
                let more = self.values.choose_multiple(rng, len).copied();
                if is_uniform { set.clone() } else { more.chain(set.get(at).copied()).collect() }
            }))
        };
        let count = [1, 3, 20][scope.iter().sum::<usize>() % 3];
        let rows = Vec::from_iter((0..count).map(|index| row(index == count - 1)));
        let constraint = compressed_table(self.vars(&scope), rows.clone());
        self.add(&format!("{rows:?}"), &scope, constraint, move |x| {
            rows.iter().any(|row| row.iter().zip(x).all(|(set, value)| set.contains(value)))
        });
    }

    fn with_clues(mut self) -> Problem {
        for _ in 0..self.rng.random_range(1..=4) {
            match self.rng.random_range(0..4) {
                0 => self.add_pair(),
                1 => self.add_rows(),
                _ => self.add_sum(),
            }
        }
        self.problem
    }
}

/// Every solution in order, by trying each value and checking each definition once it can be.
fn extend(problem: &Problem, values: &mut Vec<i64>, found: &mut Vec<Vec<i64>>) {
    let Some(domain) = problem.domains.get(values.len()) else { return found.push(values.clone()) };
    for &value in domain {
        values.push(value);
        let mut due =
            problem.definitions.iter().filter(|it| it.scope.last() == Some(&(values.len() - 1)));
        if due.all(|definition| (definition.holds)(values)) {
            extend(problem, values, found);
        }
        values.pop();
    }
}

#[test]
fn bitwise_propagation_and_impacts_lose_no_solution() {
    let (mut bitwise, mut restarted, mut solvable) = (0, 0, 0);
    for seed in seeds(100) {
        let (problem, mut expected) = (Puzzle::new(seed).with_clues(), Vec::new());
        extend(&problem, &mut Vec::new(), &mut expected);
        let backtracking = tuned(seed).method(Method::Backtracking);
        for options in [
            tuned(seed),
            backtracking.clone().value_order(crate::ValueOrder::Random),
            backtracking.clone(),
        ] {
            let (mut found, stats) = problem.solutions(options.clone());
            found.sort();
            assert_eq!(found, expected, "{options:?} on {problem:#?}");
            restarted += u64::from(options.method == Method::Backtracking && stats.restarts > 0);
        }
        let count = problem.model.solver(backtracking.threads(2)).count().unwrap();
        assert_eq!(count.solutions, expected.len() as u64, "{problem:#?}");
        let mut store = problem.model.variables.store();
        bitwise += u64::from(Bitwise::new(&problem.model.rules, &mut store).is_some());
        solvable += u64::from(!expected.is_empty());
    }
    assert_covered!(
        bitwise > 50 && solvable > 50 && restarted > 0,
        "{bitwise}, {solvable} and {restarted}"
    );
}

/// A lone table on `len` variables, which may be listed twice.
fn lone_table(seed: u64, has_repeats: bool) -> (Problem, Constraint, Definition) {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let pool = [-100, 0, 1, 2, 70];
    let problem =
        Problem::new(vec![pool[..4].to_vec(), pool[1..].to_vec(), pool.to_vec(), vec![0, 1]]);
    let scope = Vec::from_iter(
        (0..rng.random_range(0..=3))
            .map(|at| if has_repeats { rng.random_range(0..3) } else { at }),
    );
    let count = rng.random_range(0..5);
    let mut set = |_| Vec::from_iter(pool.into_iter().filter(|_| rng.random()));
    let rows = Vec::from_iter((0..count).map(|_| Vec::from_iter(scope.iter().map(&mut set))));
    let constraint = compressed_table(scope.iter().map(|&var| problem.vars[var]), rows.clone());
    let holds = move |x: &[i64]| {
        rows.iter().any(|row| row.iter().zip(&scope).all(|(set, &var)| set.contains(&x[var])))
    };
    (problem, constraint, Definition::new(&[], holds))
}

#[test]
fn compressed_tables_are_right() {
    let checked = audit::audited(|| {
        for seed in seeds(150) {
            let (mut problem, constraint, plain) = lone_table(seed, seed % 2 == 0);
            if seed % 3 == 0 {
                let holds = move |x: &[i64]| (plain.holds)(x) == (x[3] == 1);
                let constraint = constraint.iff(problem.vars[3].eq(1));
                problem.add(format!("{seed}"), constraint, vec![Definition::new(&[], holds)]);
            } else {
                problem.add(format!("{seed}"), constraint, vec![plain]);
            }
            problem.assert_solved_by(every_search(seed).step_by(3).chain(with_learning(seed)));
        }
    });
    assert_covered!(checked > 100, "only {checked} explanations were checked");
}

#[test]
fn a_compressed_table_is_domain_consistent() {
    for seed in seeds(200) {
        let (mut problem, constraint, plain) = lone_table(seed, false);
        problem.add(format!("{seed}"), constraint, vec![plain]);
        assert_domain_consistent(&problem);
    }
}
