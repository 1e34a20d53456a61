//! Problems of clauses and not-equals, whose variables are native, against backtracking. They are
//! deep enough for probing, substitution, subsumption, vivification and sharing to have work.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{assert_covered, audit, seeds, tuned};
use crate::tuning::Tuning;
use crate::{Constraint, Method, Model, Options, ValueOrder, Var, all_different, any, sum};

/// A Latin square of order 4 and sixteen booleans, under random clauses on their atoms.
fn puzzle(seed: u64) -> (Model, Vec<Var>, Vec<Var<bool>>) {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let mut model = Model::new();
    let cells = Vec::from_iter((0..16).map(|_| model.int("", 0..4)));
    let flags = Vec::from_iter((0..16).map(|_| model.bool("")));
    for line in 0..4 {
        model.add(all_different((0..4).map(|at| cells[4 * line + at])));
        model.add(all_different((0..4).map(|at| cells[4 * at + line])));
    }
    let literal = |rng: &mut ChaCha8Rng| -> Constraint {
        let (cell, value) = (cells.choose(rng).unwrap(), rng.random_range(0..4));
        let atom = match rng.random_range(0..3) {
            0 if seed.is_multiple_of(4) && value == 1 => cell.le(value),
            0 => cell.eq(value),
            _ => flags.choose(rng).unwrap().into(),
        };
        if rng.random() { atom } else { !atom }
    };
    for _ in 0..rng.random_range(40..80) {
        let constraint = match rng.random_range(0..30) {
            0 => {
                let [a, b] = [literal(rng), literal(rng)];
                a.clone().implies(&b) & b.implies(a)
            }
            1 => sum((0..4).map(|_| literal(rng).indicator())).le(1 + rng.random_range(0..2)),
            2 => cells[rng.random_range(0..8)].ne(cells[rng.random_range(8..16)] + 1),
            kind => any((0..3 + kind % 3).map(|_| literal(rng))),
        };
        model.add(constraint);
    }
    (model, cells, flags)
}

#[test]
fn native_variables_and_inprocessing_keep_every_solution() {
    let (mut nogoods, mut solvable) = (0, 0);
    for seed in seeds(40) {
        let (model, cells, flags) = puzzle(seed);
        let cost = sum(flags[..6].iter().map(|flag| flag.indicator())) + 2 * cells[0];
        let mut answer = |options: Options| {
            let mut search = model.solver(options.clone().distinct_in(&cells)).solutions().unwrap();
            let mut squares =
                Vec::from_iter(search.by_ref().map(|found| found.get(&cells).unwrap()));
            squares.sort();
            nogoods += search.stats().nogoods;
            let count = model.solver(options.clone().solution_limit(500)).count().unwrap();
            let best = model.solver(options).minimise(&cost).unwrap().last();
            (squares, count.solutions, best.and_then(|best| best.objective()))
        };
        let expected = answer(Options::new().method(Method::Backtracking));
        solvable += u64::from(expected.1 > 0);
        let learning = tuned(seed).method(Method::Learning);
        let halving = learning.clone().value_order(ValueOrder::UpperHalf);
        for options in [learning.clone().threads(3), halving, tuned(seed).threads(2)] {
            assert_eq!(answer(options.clone()), expected, "{options:?} on seed {seed}");
        }
        audit::audited(|| _ = model.solver(learning.node_limit(30)).count());
    }
    assert_covered!(
        nogoods > 2000 && solvable > 10,
        "only {nogoods} nogoods, {solvable} with solutions"
    );
}

/// Both values of a flag would put the same number in the list, so a literal and its negation share
/// an at-most-one.
#[test]
fn a_group_with_a_literal_and_its_negation_keeps_every_solution() {
    for seed in seeds(4) {
        let (mut model, _, flags) = puzzle(seed);
        for flag in flags {
            let third = model.var("", [0_i64, 2]);
            model.add(all_different([flag.indicator(), flag.indicator() + 1, third.into()]));
        }
        let count = |options: Options| model.solver(options).count().unwrap().solutions;
        let options = Options { tuning: Tuning::STRESS, ..Options::new().solution_limit(2000) };
        let [expected, found] =
            [Method::Backtracking, Method::Learning].map(|it| count(options.clone().method(it)));
        assert_eq!(found, expected, "on seed {seed}");
    }
}
