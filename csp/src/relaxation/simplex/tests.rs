//! Checks each result by its certificate: feasible values with duals of the same cost, or a ray.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Simplex, Status};
use crate::random::Random;

type Bounds = (i64, i64);
type Row = (Vec<(u32, i64)>, Bounds);

fn least(factor: f64, (low, high): Bounds) -> f64 {
    (factor * low as f64).min(factor * high as f64)
}

/// The lower bound on the `costs` that the `multipliers` prove.
fn lagrangian(mut costs: Vec<f64>, multipliers: &[f64], rows: &[Row], bounds: &[Bounds]) -> f64 {
    let mut bound = 0.0;
    for ((terms, range), &multiplier) in rows.iter().zip(multipliers) {
        terms.iter().for_each(|&(column, a)| costs[column as usize] -= multiplier * a as f64);
        bound += least(multiplier, *range);
    }
    bound + costs.iter().zip(bounds).map(|(&cost, &range)| least(cost, range)).sum::<f64>()
}

#[test]
fn every_warm_restart_ends_with_a_certificate() {
    let mut results = [0, 0];
    for seed in 0..150 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let (len, widest) = (rng.random_range(1..60), [1, 1, 40][seed as usize % 3]);
        let root = Vec::from_iter(
            (0..len).map(|_| (-rng.random_range(0..2), rng.random_range(1..=widest))),
        );
        let point = Vec::from_iter(root.iter().map(|&(low, high)| rng.random_range(low..=high)));
        let costs = Vec::from_iter((0..len).map(|_| f64::from(rng.random_range(-3..9))));
        let mut simplex = Simplex::new(&costs, &root, &mut Random::new(seed));
        let (mut rows, mut bounds) = (Vec::<Row>::new(), root.clone());
        for _ in 0..25 {
            for _ in 0..rng.random_range(0..6) {
                let mut terms =
                    Vec::from_iter((0..len as u32).map(|at| (at, rng.random_range(-4..=4))));
                terms.retain(|term| term.1 != 0 && rng.random_ratio(1, 4));
                let middle: i64 = terms.iter().map(|&(at, a)| a * point[at as usize]).sum();
                let range = (middle - rng.random_range(0..3), middle + rng.random_range(0..2) * 50);
                simplex.add_row(&terms, range);
                rows.push((terms, range));
            }
            for _ in 0..3 {
                let column = rng.random_range(0..len);
                let value = rng.random_range(root[column].0..=root[column].1);
                bounds[column] = if rng.random_ratio(1, 4) { (value, value) } else { root[column] };
                simplex.set_bounds(column, bounds[column]);
            }
            if simplex.solve(f64::INFINITY, usize::MAX) == Status::Infeasible {
                assert!(lagrangian(vec![0.0; len], &simplex.ray(), &rows, &bounds) > 0.0, "{seed}");
                results[0] += 1;
                continue;
            }
            results[1] += 1;
            let objective = simplex.objective();
            let probed = simplex.probe(0, (bounds[0].0, bounds[0].0), 5, f64::INFINITY);
            assert!(probed > objective - 0.01, "{seed}");
            let within =
                |x: f64, (low, high): Bounds| x > low as f64 - 1e-3 && x < high as f64 + 1e-3;
            assert!((0..len).all(|column| within(simplex.value(column), bounds[column])), "{seed}");
            for (terms, range) in &rows {
                let sum = terms.iter().map(|&(at, a)| a as f64 * simplex.value(at as usize)).sum();
                assert!(within(sum, *range), "{seed}");
            }
            let cost: f64 = (0..len).map(|column| costs[column] * simplex.value(column)).sum();
            let bound = lagrangian(costs.clone(), &simplex.duals(), &rows, &bounds);
            assert!(
                (cost - bound).abs() < 0.01 && (cost - objective).abs() < 0.1,
                "{seed}: {cost} {bound} {objective}"
            );

            let keeps = |row| !simplex.is_loose(row) || rng.random_ratio(9, 10);
            let is_kept = Vec::from_iter((0..rows.len()).map(keeps));
            simplex.retain_rows(&is_kept);
            super::retain_after(&mut rows, 0, &is_kept);
        }
    }
    assert!(results.iter().all(|&count| count > 500), "{results:?}");
}
