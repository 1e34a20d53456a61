//! The store against a stack of plain sets.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const RELATIONS: [Relation; 6] =
    [Relation::Ne, Relation::Ne, Relation::Ne, Relation::Ne, Relation::Le, Relation::Ge];

fn holds(atom: Atom, value: i64) -> bool {
    match atom.relation {
        Relation::Eq => value == atom.value,
        Relation::Ne => value != atom.value,
        Relation::Le => value <= atom.value,
        Relation::Ge => value >= atom.value,
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn domains_behave_as_sets(
        initial in prop::collection::btree_set(-90..90_i64, 1..170),
        steps in prop::collection::vec((0..9_usize, -95..95_i64), 0..80),
    ) {
        let sorted: Vec<i64> = initial.iter().copied().collect();
        let (dummy, var) = (VarId::new(0), VarId::new(1));
        let mut store = Store::default();
        store.add(0, 0, Holes::default());
        store.add(sorted[0], sorted[sorted.len() - 1], Holes::among(&sorted));
        let (mut set, mut saved): (BTreeSet<i64>, Vec<_>) = (initial, Vec::new());

        for (action, value) in steps {
            if let Some(&relation) = RELATIONS.get(action) {
                let atom = Atom { var, relation, value };
                let after: BTreeSet<i64> = set.iter().copied().filter(|&v| holds(atom, v)).collect();
                prop_assert_eq!(store.apply(atom).is_err(), after.is_empty());
                if !after.is_empty() {
                    set = after;
                }
            } else if action == 6 {
                store.place(dummy, 0);
                saved.push(set.clone());
            } else if store.backtrack().is_some() {
                set = saved.pop().unwrap();
            }
            prop_assert!(store.values(var).eq(set.iter().copied()));
            prop_assert!((-99..99).all(|v| store.contains(var, v) == set.contains(&v)));
            prop_assert_eq!(store.size(var), set.len() as u64);
            prop_assert_eq!(store.max(var), *set.last().unwrap());
        }
    }
}
