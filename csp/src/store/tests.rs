//! The store against a stack of plain sets.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const RELATIONS: [Relation; 6] =
    [Relation::Ne, Relation::Ne, Relation::Ne, Relation::Ne, Relation::Le, Relation::Ge];

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn domains_behave_as_sets(
        initial in prop::collection::btree_set(-90..90_i64, 1..170),
        far in prop::option::of(prop::sample::select(vec![500, 100_000_i64])),
        steps in prop::collection::vec((0..10_usize, -95..95_i64), 0..80),
    ) {
        let initial: BTreeSet<i64> = initial.into_iter().chain(far).collect();
        let sorted: Vec<i64> = initial.iter().copied().collect();
        let var = VarId::new(0);
        let mut store = Store::default();
        store.add(sorted[0], sorted[sorted.len() - 1], Holes::among(&sorted));
        let (mut set, mut saved): (BTreeSet<i64>, Vec<_>) = (initial, Vec::new());

        for (action, value) in steps {
            if let Some(&relation) = RELATIONS.get(action) {
                let atom = Atom { var, relation, value };
                let after: BTreeSet<i64> = set.iter().copied().filter(|&v| atom.allows(v)).collect();
                prop_assert_eq!(store.apply(atom).is_err(), after.is_empty());
                if !after.is_empty() {
                    set = after;
                }
            } else if action == 6 {
                store.new_decision_level();
                saved.push(set.clone());
            } else if action == 7 {
                store.skip_changes();
                store.compact();
            } else if let Some(earlier) = saved.pop() {
                store.backtrack();
                set = earlier;
            }
            prop_assert!(store.values(var).eq(set.iter().copied()));
            prop_assert!((-99..99).all(|v| store.contains(var, v) == set.contains(&v)));
            let window = bits(store.window(var.into(), value)).map(|bit| value + bit as i64);
            prop_assert!(window.eq(set.range(value..value + 64).copied()));
            prop_assert_eq!(store.size(var), set.len() as u64);
            prop_assert_eq!(store.max(var), *set.last().unwrap());
        }
    }
}
