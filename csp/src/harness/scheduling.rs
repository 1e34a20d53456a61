//! Cumulative, disjunctive, circuit and the orders on lists, beside their plain definitions.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::problem::{Definition, Problem};
use super::values::assert_evaluates;
use super::{assert_covered, assert_domain_consistent, audit, every_search, seeds, with_learning};
use crate::tuning::Tuning;
use crate::{
    Constraint, Error, Expr, MAX_VALUE, Method, Model, Options, Ordering, Pruning, ValueOrder,
    circuit, cumulative, disjunctive, lex_less, lex_less_eq, value_precede_chain,
};

/// A variable or none, and an offset.
pub type Arg = (Option<usize>, i64);

/// The variables of a problem in the making.
pub struct Draft {
    pub rng: ChaCha8Rng,
    domains: Vec<Vec<i64>>,
    /// Whether arguments may share variables and stray from what is meaningful.
    pub is_odd: bool,
    scale: i64,
    /// The most assignments that its variables may have.
    pub room: usize,
}

impl Draft {
    pub fn new(seed: u64) -> Self {
        let rng = ChaCha8Rng::seed_from_u64(seed);
        Self { rng, domains: Vec::new(), is_odd: seed.is_multiple_of(3), scale: 1, room: 4000 }
    }

    /// An argument with up to `most` values from `low` to `high`, while brute force can bear it.
    pub fn arg(&mut self, low: i64, high: i64, most: usize) -> Arg {
        if self.is_odd && !self.domains.is_empty() && self.rng.random_ratio(1, 8) {
            let var = self.rng.random_range(0..self.domains.len());
            return (Some(var), self.rng.random_range(-1..=1));
        }
        let low = low - i64::from(self.is_odd && self.rng.random_ratio(1, 6));
        let room = self.room / self.domains.iter().map(Vec::len).product::<usize>();
        let size = self.rng.random_range(most.div_ceil(2)..=most).min(room);
        let pool: Vec<i64> = (low..=high).map(|value| value * self.scale).collect();
        let mut values: Vec<i64> = pool.choose_multiple(&mut self.rng, size).copied().collect();
        values.sort_unstable();
        if let [only] = values[..] {
            return (None, only);
        }
        let offset = self.rng.random_range(-1..=1);
        self.domains.push(values.iter().map(|value| value - offset).collect());
        (Some(self.domains.len() - 1), offset)
    }

    /// Starts and durations.
    pub fn tasks(&mut self, horizon: i64) -> [Vec<Arg>; 2] {
        let count = self.rng.random_range(0..=12_i64).min(3 + self.rng.random_range(0..=2));
        self.scale = *[1, 1, 1, 1, 100, MAX_VALUE / 20].choose(&mut self.rng).unwrap();
        let (shortest, most) = (self.rng.random_range(0..=1), self.rng.random_range(1..=2));
        let durations = (0..count).map(|_| self.arg(shortest, 4, most)).collect();
        let start = |_| {
            let low = self.rng.random_range(0..horizon / 2);
            let high = self.rng.random_range(low + 1..=horizon);
            self.arg(low, high, 6)
        };
        [(0..count).map(start).collect(), durations]
    }

    /// A problem in which the constraint is required, forbidden, or equated with a variable.
    pub fn finish<const N: usize>(
        mut self,
        lists: [Vec<Arg>; N],
        build: impl Fn([Vec<Expr>; N]) -> Constraint,
        holds: impl Fn([Vec<i64>; N]) -> bool + 'static,
    ) -> Problem {
        let truths = [&[1][..], &[1], &[1], &[1], &[0, 1], &[0, 1], &[0]];
        let (truths, last) = (truths.choose(&mut self.rng).unwrap().to_vec(), self.domains.len());
        self.domains.push(truths.clone());
        let mut problem = Problem::new(self.domains);
        let expr = |&(var, offset): &Arg| var.map_or(offset.into(), |v| problem.vars[v] + offset);
        let built = build(lists.each_ref().map(|list| list.iter().map(expr).collect()));
        let built = match truths[..] {
            [1] => built,
            [0] => !built,
            _ => built.iff(problem.vars[last].eq(1)),
        };
        let text = format!("{lists:?}");
        let plain = move |x: &[i64]| {
            let value = |&(var, offset): &Arg| var.map_or(0, |var| x[var]) + offset;
            x[last] == holds(lists.each_ref().map(|list| list.iter().map(value).collect())).into()
        };
        problem.add(text, built, vec![Definition::new(&[], plain)]);
        problem
    }
}

fn random_cumulative(seed: u64) -> Problem {
    let mut draft = Draft::new(seed);
    let [starts, durations] = draft.tasks(7);
    let most = draft.rng.random_range(1..=2);
    let demands = starts.iter().map(|_| draft.arg(2 - most as i64, 3, most)).collect();
    let lists = [starts, durations, demands, vec![draft.arg(2, 5, 2)]];
    finish_cumulative(draft, lists)
}

fn finish_cumulative(draft: Draft, lists: [Vec<Arg>; 4]) -> Problem {
    let holds = |[s, d, r, capacity]: [Vec<i64>; 4]| {
        let tasks = 0..s.len();
        let load = |time| {
            let running = tasks.clone().filter(|&j| s[j] <= time && time < s[j] + d[j]);
            running.map(|j| r[j]).sum::<i64>().max(0)
        };
        tasks.clone().all(|i| d[i] >= 0 && r[i] >= 0 && load(s[i]) <= capacity[0])
    };
    draft.finish(lists, |[s, d, r, capacity]| cumulative(s, d, r, &capacity[0]), holds)
}

/// Many small tasks that all but fill a short time.
fn crowded_cumulative(seed: u64) -> Problem {
    let mut draft = Draft::new(seed);
    let capacity = draft.rng.random_range(2..=3);
    let mut constants = |high| (0..6).map(|_| draft.arg(1, high, 1)).collect();
    let (durations, demands) = (constants(2), constants(capacity - 1));
    let start = |task: i64| draft.arg(task % 2, 6 - capacity + task % 2, 4);
    let starts = (0..6).map(start).collect();
    finish_cumulative(draft, [starts, durations, demands, vec![(None, capacity)]])
}

fn random_disjunctive(seed: u64) -> Problem {
    let mut draft = Draft::new(seed);
    let lists = draft.tasks(11);
    let holds = |[s, d]: [Vec<i64>; 2]| {
        let apart = |i: usize, j: usize| s[i] + d[i] <= s[j] || s[j] + d[j] <= s[i];
        (0..s.len()).all(|i| d[i] >= 0 && (0..i).all(|j| apart(i, j)))
    };
    // Compound starts are not paired, which leaves the rules about sets to do all the work.
    let wrap = |start: Expr| if seed % 4 == 1 { crate::max([start]) } else { start };
    draft.finish(lists, |[s, d]| disjunctive(s.into_iter().map(wrap), d), holds)
}

fn random_circuit(seed: u64) -> Problem {
    let mut draft = Draft::new(seed);
    let count = draft.rng.random_range(0..=20).min(draft.rng.random_range(5..=7));
    let high = count - i64::from(!draft.is_odd);
    let lists = [(0..count).map(|_| draft.arg(0, high, 5)).collect()];
    let holds = |[next]: [Vec<i64>; 1]| {
        let (mut node, mut seen) = (0, vec![false; next.len()]);
        while seen.get(node as usize) == Some(&false) {
            seen[node as usize] = true;
            node = next[node as usize];
        }
        node == 0 && next.len() != 1 && !seen.contains(&false)
    };
    draft.finish(lists, |[next]| circuit(next), holds)
}

fn random_lex(seed: u64) -> Problem {
    let mut draft = Draft::new(seed);
    let (len, high) = (draft.rng.random_range(0..=4), draft.rng.random_range(1..=3));
    let lists = [(); 2].map(|_| {
        let len = len + usize::from(draft.rng.random_ratio(1, 8));
        (0..len).map(|_| draft.arg(0, high, 3)).collect()
    });
    if seed.is_multiple_of(2) {
        draft.finish(lists, |[a, b]| lex_less(a, b), |[a, b]| a < b)
    } else {
        draft.finish(lists, |[a, b]| lex_less_eq(a, b), |[a, b]| a <= b)
    }
}

fn random_precedence(seed: u64) -> Problem {
    let mut draft = Draft::new(seed);
    let chains: [&[i64]; 8] = [
        &[0, 1, 2, 3],
        &[1, 2, 3],
        &[0, 1, 2],
        &[3, 0, 2, 1],
        &[2, 0],
        &[0, 1, 2, 1, 3],
        &[1, i64::MAX, 2],
        &[],
    ];
    let chain = chains[seed as usize % chains.len()];
    let item = |pos: i64| {
        let low = draft.rng.random_range(0..=pos / 2);
        draft.arg(low, 3, 4)
    };
    let lists = [(0..6).map(item).collect()];
    let holds = move |[items]: [Vec<i64>; 1]| {
        let first = |value: i64| items.iter().position(|&item| item == value);
        let precedes = |s, t| first(t).is_none_or(|t| first(s).is_some_and(|s| s < t));
        chain.windows(2).all(|pair| precedes(pair[0], pair[1]))
    };
    draft.finish(lists, |[items]| value_precede_chain(chain.iter().copied(), items), holds)
}

fn random_extremum(seed: u64) -> Problem {
    let mut draft = Draft::new(seed);
    let lists = [3, 1].map(|len| (0..len).map(|_| draft.arg(0, 6, 4)).collect());
    if seed.is_multiple_of(2) {
        draft.finish(lists, |[a, b]| crate::min(a).eq(&b[0]), |[a, b]| a.iter().min() == b.first())
    } else {
        draft.finish(lists, |[a, b]| crate::max(a).eq(&b[0]), |[a, b]| a.iter().max() == b.first())
    }
}

pub fn assert_sound(count: u64, make: fn(u64) -> Problem) {
    let (mut satisfiable, mut checked) = (0, 0);
    for seed in seeds(count) {
        let problem = make(seed);
        let searches = every_search(seed).filter(|o| seed < 5 || o.pruning == Pruning::Full);
        satisfiable += u64::from(problem.assert_solved_by(searches) > 0);
        assert_evaluates(&problem, seed);
        checked += audit::audited(|| {
            // Lists count as long in one of the two.
            for (options, most_removals) in with_learning(seed).into_iter().zip([u64::MAX, 8]) {
                let options =
                    Options { tuning: Tuning { most_removals, ..options.tuning }, ..options };
                let _ = problem.model.solver(options.node_limit(12)).count().unwrap();
            }
        });
    }
    assert_covered!(satisfiable > count / 4, "only {satisfiable} models have solutions");
    assert_covered!(checked > count, "only {checked} explanations were checked");
}

#[test]
fn cumulative_is_sound() {
    assert_sound(150, random_cumulative);
    assert_sound(40, crowded_cumulative);
}

#[test]
fn disjunctive_is_sound() {
    assert_sound(100, random_disjunctive);
}

#[test]
fn circuit_is_sound() {
    assert_sound(75, random_circuit);
}

#[test]
fn lex_is_sound() {
    assert_sound(150, random_lex);
}

#[test]
fn value_precedence_is_sound() {
    assert_sound(160, random_precedence);
}

#[test]
fn value_precedence_is_domain_consistent() {
    for seed in seeds(400).filter(|seed| !seed.is_multiple_of(3)) {
        let problem = random_precedence(seed);
        if problem.domains.last().unwrap() == &[1] {
            assert_domain_consistent(&problem);
        }
    }
}

#[test]
fn extremum_is_sound() {
    assert_sound(200, random_extremum);
}

#[test]
fn lex_is_domain_consistent() {
    for seed in seeds(300).filter(|seed| !seed.is_multiple_of(3)) {
        let problem = random_lex(seed);
        if problem.domains.last().unwrap().len() == 1 {
            assert_domain_consistent(&problem);
        }
    }
}

pub fn assert_refuted_without_search(model: &Model) {
    for method in [Method::Backtracking, Method::Learning] {
        let mut search = model.solver(Options::new().method(method)).solutions().unwrap();
        assert!(search.next().is_none());
        assert_eq!(search.stats().nodes, 0);
    }
}

#[test]
fn an_overloaded_machine_needs_no_search() {
    for (length, is_shared) in [(3, false), (3, true), (MAX_VALUE / 20, false), (MAX_VALUE, true)] {
        let mut model = Model::new();
        let latest = length.saturating_mul(19).min(MAX_VALUE) - 1;
        let starts = [(); 20].map(|_| model.int("start", 0..=latest));
        let constraint = if is_shared {
            cumulative(starts, [length; 20], [2; 20], model.int("crew", 2..=3))
        } else {
            disjunctive(starts, [length; 20])
        };
        model.add(constraint);
        assert_refuted_without_search(&model);
    }
}

#[test]
fn too_much_work_for_a_resource_needs_no_search() {
    let mut model = Model::new();
    let starts = [(); 21].map(|_| model.int("start", 0..=8));
    model.add(cumulative(starts, [2; 21], [1; 21], 4));
    assert_refuted_without_search(&model);
}

#[test]
fn edge_finding_keeps_a_task_out_of_a_full_window() {
    // No task has a compulsory part, and the four short ones fill the time from 0 until 4.
    for (range, order, expected) in
        [(0..=20, ValueOrder::Ascending, 4), (-20..=1, ValueOrder::Descending, -3)]
    {
        let mut model = Model::new();
        let long = model.int("long", range);
        let [a, b, c, d] = [(); 4].map(|()| model.int("short", 0..=2));
        model.add(cumulative([long, a, b, c, d], [3, 2, 2, 2, 2], [1; 5], 2));
        let options = Options::new().ordering(Ordering::None).value_order(order);
        let mut search = model.solver(options).solutions().unwrap();
        assert_eq!(search.next().unwrap().get(long), Ok(expected));
        assert_eq!(search.stats().conflicts, 0);
    }
}

#[test]
fn a_graph_in_two_parts_needs_no_search() {
    let mut model = Model::new();
    let next: Vec<_> = (0..20).map(|node| model.int("next", node / 10 * 10..20)).collect();
    model.add(circuit(next));
    assert_refuted_without_search(&model);
}

#[test]
fn lists_of_unequal_length_are_refused() {
    let mistakes = [
        ("disjunctive", disjunctive([0, 1], [1])),
        ("cumulative", cumulative([0], [1], [1, 1], 1)),
    ];
    for (name, constraint) in mistakes {
        let mut model = Model::new();
        model.add(constraint);
        assert_eq!(model.validate().unwrap_err().kind(), &Error::UnequalLengths(name));
    }
}
