//! The candidates that some word of an automaton uses, found layer by layer.

use csp_puzzles::sudoku::rules::{Automaton, State};
use csp_puzzles::sudoku::{Digit, DigitSet};

use super::prune::union;

/// The most digits whose use is remembered. Each one more doubles the states.
const MOST_REMEMBERED: usize = 10;

/// The automaton's state, and the digits that are used up.
type Node = (State, u64);

/// Narrows `domains` to the digits of accepted words, and returns whether there are any.
pub(super) fn filter(automaton: &Automaton, is_distinct: bool, domains: &mut [DigitSet]) -> bool {
    let remembers = is_distinct && union(domains).len() <= MOST_REMEMBERED;
    let step = |(state, used): Node, place: usize, digit: Digit| {
        let bit = if remembers { DigitSet::from(digit).bits() } else { 0 };
        Some((automaton.step(state, place, digit)?, used | bit))
    };
    let unused = |domain: DigitSet, node: Node| domain - DigitSet::from_bits(node.1);
    let mut layers = vec![vec![Node::default()]];
    for (place, &domain) in domains.iter().enumerate() {
        let mut next = Vec::new();
        for &node in &layers[place] {
            next.extend(unused(domain, node).iter().filter_map(|digit| step(node, place, digit)));
        }
        next.sort_unstable();
        next.dedup();
        layers.push(next);
    }
    let mut alive = layers.pop().unwrap_or_default();
    for (place, mut layer) in layers.into_iter().enumerate().rev() {
        let mut supported = DigitSet::EMPTY;
        layer.retain(|&node| {
            let leads_on = |&digit: &Digit| {
                step(node, place, digit).is_some_and(|next| alive.binary_search(&next).is_ok())
            };
            let digits: DigitSet = unused(domains[place], node).iter().filter(leads_on).collect();
            supported |= digits;
            !digits.is_empty()
        });
        (domains[place], alive) = (supported, layer);
    }
    !alive.is_empty()
}
