//! Subcircuits and routes, beside their plain definitions.

use rand::Rng;

use super::problem::Problem;
use super::scheduling::{Draft, assert_refuted_without_search, assert_sound};
use crate::{Model, routes, subcircuit};

fn random_subcircuit(seed: u64) -> Problem {
    let mut draft = Draft::new(seed);
    let count = draft.rng.random_range(0..=20).min(draft.rng.random_range(4..=6));
    let high = count - i64::from(!draft.is_odd);
    let lists = [(0..count).map(|_| draft.arg(0, high, 5)).collect()];
    let holds = |[next]: [Vec<i64>; 1]| {
        let mut is_left = Vec::from_iter((0..).zip(&next).map(|(node, &next)| node != next));
        let Some(start) = is_left.iter().position(|&is_left| is_left) else { return true };
        let mut node = start;
        while is_left.get(node) == Some(&true) {
            is_left[node] = false;
            node = next[node] as usize;
        }
        node == start && !is_left.contains(&true)
    };
    draft.finish(lists, |[next]| subcircuit(next), holds)
}

fn random_routes(seed: u64) -> Problem {
    let mut draft = Draft::new(seed);
    let stops = draft.rng.random_range(0..=16).min(draft.rng.random_range(3..=5));
    let (vehicles, high) = ([1, 2, 2, 3, 0][seed as usize % 5], stops + i64::from(draft.is_odd));
    let lists = [vehicles, stops].map(|len| (0..len).map(|_| draft.arg(0, high, 5)).collect());
    let holds = |[firsts, next]: [Vec<i64>; 2]| {
        let mut visits = vec![0; next.len()];
        for mut node in firsts {
            while node != 0 {
                let stop = (node - 1) as usize;
                if visits.get(stop) != Some(&0) {
                    return false;
                }
                visits[stop] += 1;
                node = next[stop];
            }
        }
        !visits.contains(&0)
    };
    draft.finish(lists, |[firsts, next]| routes(firsts, next), holds)
}

#[test]
fn subcircuit_is_sound() {
    assert_sound(120, random_subcircuit);
}

#[test]
fn routes_are_sound() {
    assert_sound(120, random_routes);
}

#[test]
fn nodes_out_of_reach_need_no_search() {
    let mut model = Model::new();
    let next = Vec::from_iter((0..20).map(|node| model.int("next", node / 10 * 10..20)));
    let mut other = model.clone();
    model.add(subcircuit(&next) & next[0].ne(0) & next[19].ne(19));
    assert_refuted_without_search(&model);
    other.add(routes(&next[..1], &next[1..]));
    assert_refuted_without_search(&other);
}
