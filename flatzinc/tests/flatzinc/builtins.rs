//! Every constraint, in every form, beside its plain definition.

use std::collections::BTreeSet;

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use crate::brute::{Case, Definition as D, V};

fn dot(v: &[V]) -> i64 {
    v[0].ns().iter().zip(v[1].ns()).map(|(a, x)| a * x).sum()
}

fn element(v: &[V]) -> bool {
    usize::try_from(v[0].n() - 1).is_ok_and(|index| v[1].items().get(index) == Some(&v[2]))
}

fn power(v: &[V]) -> bool {
    let power = v[0].n().pow(v[1].n().unsigned_abs() as u32);
    (if v[1].n() < 0 { 1_i64.checked_div(power) } else { Some(power) }) == Some(v[2].n())
}

fn set(v: &V) -> BTreeSet<i64> {
    v.ns().into_iter().collect()
}

const INTEGERS: &[D] = &[
    D("int_eq", "ii", |v| v[0] == v[1]),
    D("int_ne", "ii", |v| v[0] != v[1]),
    D("int_le", "ii", |v| v[0] <= v[1]),
    D("int_lt", "ii", |v| v[0] < v[1]),
    D("int_ge", "ii", |v| v[0] >= v[1]),
    D("int_gt", "ii", |v| v[0] > v[1]),
    D("int_lin_eq", "CIc", |v| dot(v) == v[2].n()),
    D("int_lin_ne", "CIc", |v| dot(v) != v[2].n()),
    D("int_lin_le", "CIc", |v| dot(v) <= v[2].n()),
    D("int_lin_lt", "CIc", |v| dot(v) < v[2].n()),
    D("int_lin_ge", "CIc", |v| dot(v) >= v[2].n()),
    D("int_lin_gt", "CIi", |v| dot(v) > v[2].n()),
    D("int_plus", "iii", |v| v[0].n() + v[1].n() == v[2].n()),
    D("int_minus", "iii", |v| v[0].n() - v[1].n() == v[2].n()),
    D("int_negate", "ii", |v| -v[0].n() == v[1].n()),
    D("int_abs", "ii", |v| v[0].n().abs() == v[1].n()),
    D("int_times", "iii", |v| v[0].n() * v[1].n() == v[2].n()),
    D("int_div", "iii", |v| v[0].n().checked_div(v[1].n()) == Some(v[2].n())),
    D("int_mod", "iii", |v| v[0].n().checked_rem(v[1].n()) == Some(v[2].n())),
    D("int_pow", "iii", power),
    D("int_pow_fixed", "ici", power),
    D("int_min", "iii", |v| v[..2].iter().min() == Some(&v[2])),
    D("int_max", "iii", |v| v[..2].iter().max() == Some(&v[2])),
    D("array_int_minimum", "iI", |v| v[1].items().iter().min() == Some(&v[0])),
    D("array_int_maximum", "iI", |v| v[1].items().iter().max() == Some(&v[0])),
    D("array_int_element", "iCi", element),
    D("array_var_int_element", "iIi", element),
    D("array_var_int_element_nonshifted", "iIi", element),
];

const BOOLEANS: &[D] = &[
    D("bool2int", "bi", |v| v[0] == v[1]),
    D("bool_eq", "bb", |v| v[0] == v[1]),
    D("bool_ne", "bb", |v| v[0] != v[1]),
    D("bool_not", "bb", |v| v[0] != v[1]),
    D("bool_le", "bb", |v| v[0] <= v[1]),
    D("bool_lt", "bb", |v| v[0] < v[1]),
    D("bool_ge", "bb", |v| v[0] >= v[1]),
    D("bool_gt", "bb", |v| v[0] > v[1]),
    D("bool_clause", "BB", |v| v[0].ns().contains(&1) || v[1].ns().contains(&0)),
    D("bool_lin_eq", "CBi", |v| dot(v) == v[2].n()),
    D("bool_lin_le", "CBc", |v| dot(v) <= v[2].n()),
    D("array_bool_element", "iBb", element),
    D("array_var_bool_element", "iBb", element),
    D("bool_and", "bb", |v| v[0].n() & v[1].n() == 1),
    D("bool_or", "bb", |v| v[0].n() | v[1].n() == 1),
    D("bool_xor", "bb", |v| v[0] != v[1]),
    D("array_bool_and", "B", |v| !v[0].ns().contains(&0)),
    D("array_bool_or", "B", |v| v[0].ns().contains(&1)),
    D("array_bool_xor", "B", |v| v[0].ns().iter().sum::<i64>() % 2 == 1),
];

/// These have a result without an ending that says so, and no other forms.
const CONNECTIVES: &[D] = &[
    D("bool_and", "bbb", |v| v[0].n() & v[1].n() == v[2].n()),
    D("bool_or", "bbb", |v| v[0].n() | v[1].n() == v[2].n()),
    D("bool_xor", "bbb", |v| v[0].n() ^ v[1].n() == v[2].n()),
    D("array_bool_and", "Bb", |v| v[0].ns().contains(&0) == (v[1].n() == 0)),
    D("array_bool_or", "Bb", |v| v[0].ns().contains(&1) == (v[1].n() == 1)),
];

const SETS: &[D] = &[
    D("set_in", "is", |v| v[1].items().contains(&v[0])),
    D("set_card", "si", |v| v[0].items().len() as i64 == v[1].n()),
    D("set_eq", "ss", |v| v[0] == v[1]),
    D("set_ne", "ss", |v| v[0] != v[1]),
    D("set_le", "ss", |v| v[0] <= v[1]),
    D("set_lt", "ss", |v| v[0] < v[1]),
    D("set_ge", "ss", |v| v[0] >= v[1]),
    D("set_gt", "ss", |v| v[0] > v[1]),
    D("set_subset", "ss", |v| set(&v[0]).is_subset(&set(&v[1]))),
    D("set_superset", "ss", |v| set(&v[0]).is_superset(&set(&v[1]))),
    D("set_union", "sss", |v| &set(&v[0]) | &set(&v[1]) == set(&v[2])),
    D("set_intersect", "sss", |v| &set(&v[0]) & &set(&v[1]) == set(&v[2])),
    D("set_diff", "sss", |v| &set(&v[0]) - &set(&v[1]) == set(&v[2])),
    D("set_symdiff", "sss", |v| &set(&v[0]) ^ &set(&v[1]) == set(&v[2])),
    D("array_set_element", "iSs", element),
    D("array_var_set_element", "iSs", element),
];

const GLOBALS: &[D] = &[
    D("fzn_all_different_int", "I", |v| set(&v[0]).len() == v[0].items().len()),
    D("csp_lex_less_int", "II", |v| v[0] < v[1]),
    D("csp_lex_lesseq_int", "II", |v| v[0] <= v[1]),
    D("csp_inverse", "NN", |v| undoes(&v[0], &v[1]) && undoes(&v[1], &v[0])),
    D("csp_circuit", "N", circuit),
    D("csp_disjunctive_strict", "IN", |v| {
        let tasks: Vec<_> = v[0].ns().into_iter().zip(v[1].ns()).collect();
        let apart = |a: (i64, i64), b: (i64, i64)| a.0 + a.1 <= b.0 || b.0 + b.1 <= a.0;
        (0..tasks.len()).all(|i| (0..i).all(|j| apart(tasks[i], tasks[j])))
    }),
    D("csp_cumulative", "INNn", |v| {
        let tasks = || v[0].ns().into_iter().zip(v[1].ns()).zip(v[2].ns());
        let load = |time| tasks().filter(move |&((s, d), _)| s <= time && time < s + d);
        (-3..9).all(|time| load(time).map(|task| task.1).sum::<i64>() <= v[3].n())
    }),
    D("csp_disjunctive_strict_opt", "INB", |v| {
        let [s, d, present] = [0, 1, 2].map(|list| v[list].ns());
        let apart = |i: usize, j: usize| s[i] + d[i] <= s[j] || s[j] + d[j] <= s[i];
        (0..s.len()).all(|i| (0..i).all(|j| present[i] * present[j] == 0 || apart(i, j)))
    }),
    D("csp_cumulative_opt", "INNBn", |v| {
        let [s, d, r, present] = [0, 1, 2, 3].map(|list| v[list].ns());
        (-3..9).all(|time| {
            let running = (0..s.len()).filter(|&i| s[i] <= time && time < s[i] + d[i]);
            running.map(|i| r[i] * present[i]).sum::<i64>() <= v[4].n()
        })
    }),
    D("csp_diffn", "IINN", |v| diffn(v, 0)),
    D("csp_diffn_nonstrict", "IINN", |v| diffn(v, 1)),
    D("csp_bin_packing_capa", "KNK", |v| {
        loads(v).is_some_and(|loads| loads.into_iter().zip(v[0].ns()).all(|(load, c)| load <= c))
    }),
    D("csp_bin_packing_load", "NNK", |v| loads(v) == Some(v[0].ns())),
    D("csp_subcircuit", "N", |v| {
        let nodes = 1..=v[0].items().len() as i64;
        let on_tour: BTreeSet<_> = nodes.filter(|&node| at(&v[0], node) != Some(node)).collect();
        on_tour.iter().all(|&node| {
            let walk = std::iter::successors(at(&v[0], node), |&node| at(&v[0], node));
            on_tour == walk.take(on_tour.len()).collect()
        })
    }),
    D("csp_value_precede_chain_int", "CI", |v| {
        let first = |value: i64| v[1].ns().iter().position(|&item| item == value);
        let precedes = |s, t| first(t).is_none_or(|t| first(s).is_some_and(|s| s < t));
        v[0].ns().windows(2).all(|pair| precedes(pair[0], pair[1]))
    }),
    D("csp_global_cardinality", "ICN", |v| {
        let count = |value| v[0].items().iter().filter(|&item| item == value).count() as i64;
        v[1].items().iter().map(count).eq(v[2].ns())
    }),
];

fn at(list: &V, index: i64) -> Option<i64> {
    list.items().get(usize::try_from(index - 1).ok()?).map(V::n)
}

/// Whether the rectangles that have at least this `area` are apart.
fn diffn(v: &[V], area: i64) -> bool {
    let [x, y, dx, dy] = [0, 1, 2, 3].map(|list| v[list].ns());
    let before = |i: usize, j: usize| x[i] + dx[i] <= x[j] || y[i] + dy[i] <= y[j];
    let kept = || (0..x.len()).filter(|&i| dx[i] * dy[i] >= area);
    kept().all(|i| kept().all(|j| i == j || before(i, j) || before(j, i)))
}

/// The load of each bin, if each item is in one.
fn loads(v: &[V]) -> Option<Vec<i64>> {
    let mut loads = vec![0; v[0].items().len()];
    for (bin, size) in v[1].ns().into_iter().zip(v[2].ns()) {
        *loads.get_mut(usize::try_from(bin - 1).ok()?)? += size;
    }
    Some(loads)
}

fn undoes(f: &V, g: &V) -> bool {
    f.ns().into_iter().zip(1..).all(|(image, i)| at(g, image) == Some(i))
}

fn circuit(v: &[V]) -> bool {
    let len = v[0].items().len();
    let mut walk = std::iter::successors(at(&v[0], 1), |&node| at(&v[0], node)).take(len);
    len == 0 || len > 1 && walk.position(|node| node == 1) == Some(len - 1)
}

const FORMS: [&str; 3] = ["", "_reif", "_imp"];

fn check_each(definitions: &[D], forms: &[&'static str]) {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for (&definition, &form) in definitions.iter().flat_map(|d| forms.iter().map(move |f| (d, f))) {
        let solutions = (0..60).map(|_| {
            let mut case = Case::new(&mut rng, 0.1);
            case.add(definition, form);
            case.check()
        });
        assert!(solutions.sum::<usize>() > 0, "{}{form} never held", definition.0);
    }
}

#[test]
fn integers() {
    check_each(INTEGERS, &FORMS);
}

#[test]
fn booleans() {
    check_each(BOOLEANS, &FORMS);
    check_each(CONNECTIVES, &[""]);
}

#[test]
fn sets() {
    check_each(SETS, &FORMS);
}

#[test]
fn globals() {
    check_each(GLOBALS, &FORMS);
    let pair = "array [1..2] of var int: x :: output_array([1..2]); constraint";
    for constraint in
        ["csp_table_int(x, [1, 2, 2, 1])", "csp_regular(x, 4, 2, [2, 3, 0, 4, 4, 0, 0, 0], 1, {4})"]
    {
        let found = crate::solve_all(&format!("{pair} {constraint}; solve satisfy;"));
        assert_eq!(found, "x=array1d(1..2, [1, 2]) | x=array1d(1..2, [2, 1]) | ==========");
    }
}

/// Variables are merged, and booleans dropped, only where several constraints meet.
#[test]
fn mixtures() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    let simple = [&INTEGERS[..7], &BOOLEANS[..9]].concat();
    let every = [INTEGERS, BOOLEANS, SETS, GLOBALS].concat();
    let solvable = (0..6000).filter(|round| {
        let pool = if round % 3 == 0 { &every } else { &simple };
        let uses: Vec<_> = (0..2 + round % 4)
            .map(|_| (*pool.choose(&mut rng).unwrap(), *FORMS.choose(&mut rng).unwrap()))
            .collect();
        let mut case = Case::new(&mut rng, 0.5);
        uses.into_iter().for_each(|(definition, form)| case.add(definition, form));
        case.check() > 0
    });
    assert!(solvable.count() > 1500);
}
