//! Random constraints on strings and booleans, whose codes in the model are not their values.

use crate::{Constraint, Model, Var, all_different, any, count, element, predicate, table};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::problem::combinations;
use super::{every_search, seeds};

/// The last is in no domain, and is never compared with a variable.
const WORDS: [&str; 5] = ["ash", "elm", "fir", "oak", "yew"];

type Words = [&'static str; 3];
type Test = Box<dyn Fn(Words, [bool; 2]) -> bool>;

fn constraint(
    rng: &mut ChaCha8Rng,
    depth: u32,
    words: [Var<&'static str>; 3],
    flags: [Var<bool>; 2],
    domains: &[Vec<i64>],
) -> (Constraint, Test) {
    let [i, j, k] = [3, 3, 2].map(|count| rng.random_range(0..count));
    let [word, other] = [0; 2].map(|_| *WORDS.choose(rng).unwrap());
    let (a, b, flag) = (words[i], words[j], flags[k]);
    let own = WORDS[*domains[i].choose(rng).unwrap() as usize];
    match rng.random_range(0..if depth == 0 { 10 } else { 20 }) {
        0 => (a.eq(own), Box::new(move |w, _| w[i] == own)),
        1 => (a.ne(b), Box::new(move |w, _| w[i] != w[j])),
        2 => (flag.into(), Box::new(move |_, f| f[k])),
        3 => (flags[0].eq(flag), Box::new(move |_, f| f[0] == f[k])),
        4 => (
            all_different([a.into(), b.into(), crate::Expr::<&str>::from(word)]),
            Box::new(move |w, _| w[i] != w[j] && w[i] != word && w[j] != word),
        ),
        5 => (
            count(words, own).eq(count(flags, true)),
            Box::new(move |w, f| {
                w.iter().filter(|&&w| w == own).count() == f.iter().filter(|&&f| f).count()
            }),
        ),
        6 => (
            table((a, flag), [(word, true), (other, false)]),
            Box::new(move |w, f| w[i] == if f[k] { word } else { other }),
        ),
        7 => (
            element([a, b], flag.indicator()).eq(word),
            Box::new(move |w, f| [w[i], w[j]][usize::from(f[k])] == word),
        ),
        8 => (
            element(flags, a.eq(own).indicator()).into(),
            Box::new(move |w, f| f[usize::from(w[i] == own)]),
        ),
        9 => (
            predicate((a, b, flag), |(a, b, flag)| (a < b) == flag),
            Box::new(move |w, f| (w[i] < w[j]) == f[k]),
        ),
        kind => {
            let [(p, first), (q, second)] =
                [0; 2].map(|_| constraint(rng, depth - 1, words, flags, domains));
            match kind % 3 {
                0 => (p.iff(!q), Box::new(move |w, f| first(w, f) != second(w, f))),
                1 => (p & !q, Box::new(move |w, f| first(w, f) && !second(w, f))),
                _ => (any([p, q]), Box::new(move |w, f| first(w, f) || second(w, f))),
            }
        }
    }
}

#[test]
fn strings_and_booleans_are_held_to_brute_force() {
    for seed in seeds(500) {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut model = Model::new();
        let mut domains = vec![vec![0, 1]; 5];
        let words = [0, 1, 2].map(|index| {
            let size = rng.random_range(1..=4);
            domains[index] = [0, 1, 2, 3].choose_multiple(rng, size).copied().collect();
            model.var("word", domains[index].iter().map(|&word| WORDS[word as usize]))
        });
        let flags = [0; 2].map(|_| model.bool("flag"));
        let read = |x: &Vec<i64>| ([0, 1, 2].map(|i| WORDS[x[i] as usize]), [x[3] == 1, x[4] == 1]);
        let mut expected: Vec<_> = combinations(&domains).iter().map(read).collect();
        for _ in 0..rng.random_range(1..=2) {
            let (built, holds) = constraint(rng, 2, words, flags, &domains);
            model.add(built);
            expected.retain(|&(words, flags)| holds(words, flags));
        }
        expected.sort_unstable();
        for options in every_search(seed) {
            let solutions = model.solver(options.clone()).solutions().unwrap();
            let mut found: Vec<_> = solutions.map(|s| s.get((words, flags)).unwrap()).collect();
            found.sort_unstable();
            assert_eq!(found, expected, "{options:?}");
        }
    }
}
