//! The engine's constraints for each kind of [`Condition`].

use std::collections::HashMap;

use csp::{Constraint, Var, all, all_different, any, count, regular, sum, table_of};

use crate::sudoku::rules::{Automaton, Condition, State};
use crate::sudoku::{Cell, Digit, DigitSet};

pub(super) fn number(digit: Digit) -> i64 {
    digit.get().into()
}

/// What `condition` says of `vars`, the variables of the cells, which take `digits`.
pub(super) fn constraint(condition: &Condition, vars: &[Var], digits: DigitSet) -> Constraint {
    let var = |cell: &Cell| vars[cell.index()];
    match condition {
        Condition::Within(cell, allowed) => {
            all((digits - *allowed).iter().map(|digit| var(cell).ne(number(digit))))
        }
        Condition::House(_, cells) | Condition::Distinct(cells) => {
            all_different(cells.iter().map(var))
        }
        Condition::Pair(cells, relation) => {
            let rows = |own| relation.partners(own).iter().map(move |it| [own, it].map(number));
            table_of(cells.iter().map(var), digits.iter().flat_map(rows))
        }
        Condition::Sum(terms, total) => {
            sum(terms.iter().map(|(a, cell)| *a * var(cell))).eq(*total)
        }
        Condition::Combination(cells, sets) => {
            let lacks = |digit| cells.iter().map(move |cell| var(cell).ne(number(digit)));
            let is = |&set: &DigitSet| all((digits - set).iter().flat_map(lacks));
            all_different(cells.iter().map(var)) & any(sets.iter().map(is))
        }
        Condition::Contains(cells, digit, times) => {
            count(cells.iter().map(var), number(*digit)).ge(*times as i64)
        }
        Condition::Sequence(cells, automaton) => {
            regular(cells.iter().map(var), &unroll(automaton, cells.len(), digits))
        }
    }
}

/// The engine's automaton for `len` digits, which has a state for each place and state of ours.
fn unroll(automaton: &Automaton, len: usize, digits: DigitSet) -> csp::Automaton {
    let (mut layer, mut first, mut transitions) = (vec![State::default()], 0, Vec::new());
    for place in 0..len {
        let (mut next, mut numbers) = (Vec::new(), HashMap::new());
        for (&state, from) in layer.iter().zip(first..) {
            for digit in digits {
                let Some(state) = automaton.step(state, place, digit) else { continue };
                let to = *numbers.entry(state).or_insert_with(|| {
                    next.push(state);
                    first + layer.len() + next.len() - 1
                });
                transitions.push((from, number(digit), to));
            }
        }
        (first, layer) = (first + layer.len(), next);
    }
    csp::Automaton::new(0, first..first + layer.len(), transitions)
}
