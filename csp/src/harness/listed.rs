//! Tables, automata and lookups, on lists long enough to take several words.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::problem::{Definition, Problem};
use super::{assert_covered, assert_domain_consistent, audit, every_search, seeds, with_learning};
use crate::{Automaton, Constraint, Error, Expr, MAX_VALUE, Model, Pruning};
use crate::{element, lookup, regular, table_of};

/// A variable's place, unless it is a constant, and an offset.
#[derive(Clone, Copy, Debug)]
pub struct Item(pub Option<usize>, pub i64);

impl Item {
    pub fn expr(self, problem: &Problem) -> Expr {
        self.0.map_or(self.1.into(), |at| problem.vars[at] + self.1)
    }

    pub fn value(self, x: &[i64]) -> i64 {
        self.0.map_or(0, |at| x[at]) + self.1
    }
}

/// Adds `constraint` as it is, negated or as a condition on the last variable. `holds` gives
/// `None` where it has no meaning.
pub fn add_somehow(
    problem: &mut Problem,
    seed: u64,
    text: String,
    constraint: Constraint,
    holds: impl Fn(&[i64]) -> Option<bool> + 'static,
) {
    let (last, way) = (problem.vars.len() - 1, seed % 7);
    let least = problem.domains[last][0];
    let constraint = match way {
        0 => !constraint,
        1 => constraint.iff(problem.vars[last].eq(least)),
        2 => constraint | problem.vars[last].eq(least),
        _ => constraint,
    };
    let plain = move |x: &[i64]| {
        (way == 2 && x[last] == least)
            || holds(x).is_some_and(|holds| match way {
                0 => !holds,
                1 => holds == (x[last] == least),
                _ => holds,
            })
    };
    problem.add(format!("{text} in way {way}"), constraint, vec![Definition::new(&[], plain)]);
}

/// Holds `count` problems to brute force, and their explanations to their definitions.
pub fn assert_right(count: u64, make: impl Fn(u64) -> Problem) {
    let (mut satisfiable, mut checked) = (0, 0);
    for seed in seeds(count) {
        let problem = make(seed);
        let searches = every_search(seed).filter(|o| seed % 16 == 5 || o.pruning == Pruning::Full);
        satisfiable += u64::from(problem.assert_solved_by(searches) > 0);
        checked += audit::audited(|| {
            for options in with_learning(seed).into_iter().take(2) {
                problem.model.solver(options.node_limit(12)).count().unwrap();
            }
        });
    }
    assert_covered!(
        satisfiable > count / 4 && checked > count,
        "{satisfiable} and {checked} of {count}"
    );
}

/// Values in one word, in a few, and far apart.
fn pool(rng: &mut ChaCha8Rng) -> Vec<i64> {
    let (count, gap) = *[(3, 1), (6, 1), (6, 12), (6, 40), (5, MAX_VALUE / 4)].choose(rng).unwrap();
    (0..count).map(|at| (at - 2) * gap).collect()
}

fn some_of(pool: &[i64], rng: &mut ChaCha8Rng) -> Vec<i64> {
    let kept = *pool.choose(rng).unwrap();
    pool.iter().copied().filter(|&value| value == kept || rng.random_ratio(3, 4)).collect()
}

/// The first `count` variables, or if not `is_plain`, also repeats, offsets and constants.
fn items(count: usize, is_plain: bool, rng: &mut ChaCha8Rng) -> Vec<Item> {
    let item = |at| match rng.random_range(0..10) {
        0 if !is_plain => Item(None, 0),
        1 | 2 if !is_plain => Item(Some(rng.random_range(0..count)), rng.random_range(0..2)),
        _ => Item(Some(at), 0),
    };
    (0..count).map(item).collect()
}

/// Variables over a pool, or else two with a hundred values or so.
fn variables(most: usize, rng: &mut ChaCha8Rng) -> (Problem, Vec<i64>) {
    let (pool, count) = match rng.random_range(0..40) {
        0 => (Vec::from_iter((0..70).map(|at| at * 3)), 2),
        1 => (Vec::from_iter(0..70), 2),
        _ => (pool(rng), rng.random_range(1..=most)),
    };
    (Problem::new((0..count).map(|_| some_of(&pool, rng)).collect()), pool)
}

fn add_table(problem: &mut Problem, seed: u64, items: Vec<Item>, rows: Vec<Vec<i64>>) {
    let (text, constraint) =
        (format!("{items:?} in {rows:?}"), table_of(items.iter().map(|i| i.expr(problem)), &rows));
    let rows = std::collections::HashSet::<Vec<i64>>::from_iter(rows);
    add_somehow(problem, seed, text, constraint, move |x| {
        Some(rows.contains(&Vec::from_iter(items.iter().map(|item| item.value(x)))))
    });
}

fn tabled(seed: u64, is_plain: bool) -> Problem {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let (mut problem, pool) = variables(4, rng);
    for _ in 0..if is_plain { 1 } else { 2 } {
        let items = items(problem.vars.len(), is_plain, rng);
        let len = rng.random_range(0..pool.len().pow(items.len() as u32).min(400));
        let row = |_| items.iter().map(|_| *pool.choose(rng).unwrap()).collect();
        let rows = (0..len).map(row).collect();
        add_table(&mut problem, if is_plain { 3 } else { seed }, items, rows);
    }
    problem
}

fn automated(seed: u64, is_plain: bool) -> Problem {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let (mut problem, pool) = variables(5, rng);
    let items = items(problem.vars.len(), is_plain, rng);
    let states = *[2, 4, 7, 80].choose(rng).unwrap();
    let mut transitions = Vec::new();
    for (from, &value) in (0..states).flat_map(|from| pool.iter().map(move |v| (from, v))) {
        for _ in 0..*[0, 0, 1, 1, 1, 2].choose(rng).unwrap() {
            transitions.push((3 * from, value, 3 * rng.random_range(0..states)));
        }
    }
    let ends: Vec<usize> = (0..3 * states).filter(|_| rng.random_ratio(1, 3)).collect();
    let automaton = Automaton::new(0, ends.clone(), transitions.clone());
    let constraint = regular(items.iter().map(|item| item.expr(&problem)), &automaton);
    let text = format!("{items:?} by {transitions:?} to {ends:?}");
    add_somehow(&mut problem, if is_plain { 3 } else { seed }, text, constraint, move |x| {
        let reached = items.iter().fold(vec![0], |states, item| {
            let first =
                |state| transitions.partition_point(|t| (t.0, t.1) < (state, item.value(x)));
            let reads = |state| {
                transitions[first(state)..]
                    .iter()
                    .take_while(move |t| (t.0, t.1) == (state, item.value(x)))
            };
            states.into_iter().flat_map(reads).map(|t| t.2).collect()
        });
        Some(reached.iter().any(|state| ends.contains(state)))
    });
    problem
}

/// The first variable is the index, the second the result, and the others may be in the list.
fn looked_up(seed: u64, is_plain: bool) -> Problem {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let (len, is_constant) = (*[3, 3, 5, 70, 150].choose(rng).unwrap(), rng.random_ratio(2, 5));
    let len = if is_plain && !is_constant { 3 } else { len };
    let pool = match rng.random_range(0..6) {
        _ if is_plain => Vec::from_iter((0..6).map(|at| at * if is_constant { 30 } else { 9 })),
        0 if is_constant => Vec::from_iter(0..if len < 9 { 400 } else { 90 }),
        _ => pool(rng),
    };
    let mut index = some_of(&Vec::from_iter(-1..=len), rng);
    index.retain(|_| len < 9 || !seed.is_multiple_of(3) && is_constant || rng.random_ratio(1, 8));
    index.push(len + 1);
    let count = if is_constant {
        1
    } else if len < 9 {
        4
    } else {
        3
    };
    let domains = [index].into_iter().chain((0..count).map(|_| some_of(&pool, rng)));
    let mut problem = Problem::new(domains.collect());
    let item = |at| match rng.random_range(0..12) {
        _ if is_plain && !is_constant => Item(Some(2 + at as usize), 0),
        kind if is_constant || kind < 3 => Item(None, *pool.choose(rng).unwrap()),
        3 => Item(Some(0), 0),
        _ => Item(Some(rng.random_range(2..=count)), rng.random_range(0..2)),
    };
    let list: Vec<Item> = (0..len).map(item).collect();
    let found: Expr = lookup(list.iter().map(|item| item.expr(&problem)), problem.vars[0]);
    let (text, constraint) = (format!("x1 = {list:?}[x0]"), found.eq(problem.vars[1]));
    add_somehow(&mut problem, if is_plain { 3 } else { seed }, text, constraint, move |x| {
        Some(list.get(usize::try_from(x[0]).ok()?)?.value(x) == x[1])
    });
    problem
}

#[test]
fn tables_are_right() {
    assert_right(150, |seed| tabled(seed, false));
    seeds(300).for_each(|seed| assert_domain_consistent(&tabled(seed, true)));
}

#[test]
fn automata_are_right() {
    assert_right(150, |seed| automated(seed, false));
    seeds(300).for_each(|seed| assert_domain_consistent(&automated(seed, true)));
}

#[test]
fn lookups_are_right() {
    assert_right(120, |seed| looked_up(seed, false));
    seeds(300).for_each(|seed| assert_domain_consistent(&looked_up(seed, true)));
}

#[test]
fn a_wide_column_is_cut_at_its_bounds() {
    assert_right(8, |seed| {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut problem = Problem::new(vec![vec![0, 1, 2], Vec::from_iter(0..90), vec![0, 1]]);
        // The first column goes roughly with the second.
        let row = |at: i64| vec![(at + rng.random_range(0..9)) / 33, at, rng.random_range(0..2)];
        let rows: Vec<Vec<i64>> = (0..90).map(row).collect();
        if seed % 2 == 0 {
            add_table(&mut problem, 3, items(3, true, rng), rows);
            return problem;
        }
        let path = |row: &Vec<i64>| {
            let [first, second] = [1 + row[0] as usize, 4 + row[2] as usize];
            [(0, row[0], first), (first, row[1], second), (second, row[2], 6)]
        };
        let constraint =
            regular(&problem.vars, &Automaton::new(0, [6], rows.iter().flat_map(path)));
        add_somehow(&mut problem, 3, format!("{rows:?}"), constraint, move |x| {
            Some(rows[x[1] as usize] == x)
        });
        problem
    });
}

#[test]
fn a_column_of_many_letters_is_read_by_rows() {
    assert_right(2, |seed| {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let ids = (0..3000).filter(|_| rng.random_ratio(1, 30)).collect();
        let mut problem = Problem::new(vec![Vec::from_iter(0..5), ids, Vec::from_iter(0..5)]);
        let row = |id| vec![rng.random_range(0..5), id, rng.random_range(0..5)];
        let rows = (0..3000).map(row).collect();
        add_table(&mut problem, 3, (0..3).map(|at| Item(Some(at), 0)).collect(), rows);
        problem
    });
}

#[test]
fn far_apart_values_of_unbounded_variables_are_found() {
    let values = [-MAX_VALUE, 7, MAX_VALUE];
    let rows = [[-MAX_VALUE, 7], [7, MAX_VALUE], [MAX_VALUE, -MAX_VALUE], [i64::MIN, i64::MAX]];
    let steps = rows.iter().enumerate().flat_map(|(at, r)| [(9, r[0], at), (at, r[1], usize::MAX)]);
    let automaton = Automaton::new(9, [usize::MAX], steps);
    for kind in 0..3 {
        let mut model = Model::new();
        let [x, y] = ["x", "y"].map(|name| model.int(name, ..));
        model.add(match kind {
            0 => table_of([x, y], rows),
            1 => regular([x, y], &automaton),
            _ => lookup(values, x).eq(y),
        });
        for options in every_search(0).filter(|options| options.pruning == Pruning::Full) {
            assert_eq!(model.solver(options).count().unwrap().solutions, 3);
        }
    }
}

#[test]
fn empty_and_ragged_lists_mean_what_they_say() {
    let count = |constraint: Constraint| {
        let mut model = Model::new();
        model.add(constraint);
        model.count().map_err(|error| error.kind().clone())
    };
    let none: [i64; 0] = [];
    assert_eq!(count(table_of(none, [none])), Ok(1));
    assert_eq!(count(table_of(none, [none; 0])), Ok(0));
    assert_eq!(count(table_of([1], [&[1][..], &[1, 2]])), Err(Error::RaggedTable(1)));
    assert_eq!(count(regular(none, &Automaton::new(4, [4], []))), Ok(1));
    assert_eq!(count(regular([0], &Automaton::new(4, [4], []))), Ok(0));
    assert_eq!(count(lookup::<i64>(none, 0).eq(0)), Err(Error::NoItems("lookup")));
    assert_eq!(count(lookup([5], 1).ne(4)), Ok(0));
    assert_eq!(count(element([5], 1).ne(4)), Err(Error::IndexOutOfRange { index: 1, len: 1 }));
}
