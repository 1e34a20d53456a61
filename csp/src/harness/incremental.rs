//! Assumptions, cores and a growing model against brute force.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::problem::combinations;
use super::{random, seeds, tuned};
use crate::{Assumed, Model};

#[test]
fn each_answer_under_assumptions_is_right() {
    let (mut cores, mut solved) = (0, 0);
    for seed in seeds(600) {
        let (problem, _) = random::general(seed, 8);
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
    assert!(cores > 100 && solved > 1000, "{cores} proper cores, {solved} solutions");
}
