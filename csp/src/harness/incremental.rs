//! Assumptions, cores and a growing model against brute force.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::problem::combinations;
use super::{assert_covered, random, seeds, tuned};
use crate::{Assumed, Model, Optimum, Options};

#[test]
fn each_answer_under_assumptions_is_right() {
    let (mut cores, mut solved, mut optima) = (0, 0, 0);
    for seed in seeds(600) {
        let (problem, objective) = random::general(seed, 8);
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut bare = Model::clone(&problem.model);
        bare.rules = Default::default();
        // A node limit stops some solves, which must do the later ones no harm.
        let options = if seed % 3 == 0 { tuned(seed).node_limit(1) } else { tuned(seed) };
        let mut solver = bare.solver(options).incremental().unwrap();
        let (mut possible, mut optional) = (combinations(&problem.domains), Vec::new());
        for (constraint, definitions) in &problem.parts {
            let holds = move |x: &[i64]| definitions.iter().all(|part| (part.holds)(x));
            if rng.random_ratio(1, 4) {
                solver.add(constraint);
                possible.retain(|x| holds(x));
            } else {
                optional.push((solver.assumption(constraint), holds));
            }
            let chosen = Vec::from_iter(optional.iter().filter(|_| rng.random_ratio(1, 3)));
            let fitting = possible.iter().filter(|x| chosen.iter().all(|pair| pair.1(x)));
            let assumptions = Vec::from_iter(chosen.iter().map(|pair| pair.0));
            let (goal, values) = if rng.random() {
                (
                    objective.built.clone(),
                    Vec::from_iter(fitting.map(|x| ((objective.value)(x), x))),
                )
            } else {
                (problem.vars[0].into(), fitting.map(|x| (x[0], x)).collect())
            };
            let (optimum, best) = if rng.random() {
                (solver.minimise(goal, &assumptions), values.iter().min())
            } else {
                (solver.maximise(goal, &assumptions), values.iter().max())
            };
            match optimum.unwrap() {
                Optimum::Proved(found) => {
                    let (value, x) =
                        (found.objective().unwrap(), found.get(&problem.vars).unwrap());
                    assert!(values.contains(&(value, &x)), "{problem:#?}");
                    assert_eq!(Some(value), best.map(|best| best.0), "{problem:#?}");
                    optima += 1;
                }
                Optimum::Unsatisfiable => assert_eq!(best, None, "{problem:#?}"),
                Optimum::BestFound(..) | Optimum::Unknown(_) => assert_eq!(seed % 3, 0),
            }
            for _ in 0..3 {
                let count = rng.random_range(0..=optional.len());
                let chosen = Vec::from_iter(optional.choose_multiple(rng, count));
                match solver.solve(&Vec::from_iter(chosen.iter().map(|pair| pair.0))).unwrap() {
                    Assumed::Solved(found) => {
                        let x = found.get(&problem.vars).unwrap();
                        let is_right = chosen.iter().all(|pair| pair.1(&x));
                        assert!(is_right && possible.contains(&x), "{problem:#?}");
                        solved += 1;
                    }
                    Assumed::Unsatisfiable(core) => {
                        let failed = || chosen.iter().filter(|pair| core.contains(&pair.0));
                        assert_eq!(failed().count(), core.len());
                        let fits = |x: &Vec<i64>| failed().all(|pair| pair.1(x));
                        assert!(!possible.iter().any(fits), "{core:?} on {problem:#?}");
                        cores += usize::from((1..chosen.len()).contains(&core.len()));
                    }
                    Assumed::Unknown(_) => assert_eq!(seed % 3, 0),
                }
            }
        }
    }
    assert_covered!(cores > 100 && solved > 1000, "{cores} proper cores, {solved} solutions");
    assert_covered!(optima > 500, "{optima} optima");
}

#[test]
fn a_second_proof_reuses_the_first() {
    let mut model = Model::new();
    let (pigeons, holes) = ([(); 7].map(|()| model.int("hole", 1..=9)), model.int("holes", 1..=9));
    for (number, pigeon) in pigeons.iter().enumerate() {
        model.add(pigeon.le(holes) & crate::all(pigeons[..number].iter().map(|it| it.ne(pigeon))));
    }
    let mut solver = model.solver(Options::new()).incremental().unwrap();
    let [first, both] = [1, 2].map(|hole| {
        solver.add(pigeons[0].ne(hole));
        let Ok(Optimum::Proved(best)) = solver.minimise(holes, &[]) else { panic!("no limit") };
        assert_eq!(best.objective(), Some(7));
        solver.stats().conflicts
    });
    assert!(first > 50 && both - first < 10, "{first} conflicts, and {both} with the second");
}
