//! The engine's constraints for each kind of [`Condition`].

use std::collections::HashMap;

use csp::{Constraint, Var, all, all_different, compressed_table, regular, sum, table_of};

use crate::sudoku::rules::{Automaton, Condition, State};
use crate::sudoku::{Cell, Digit, DigitSet};

pub(super) fn number(digit: Digit) -> i64 {
    digit.get().into()
}

/// What `condition` says of `vars`, the variables of the cells, which take `digits`.
pub(super) fn constraint(condition: &Condition, vars: &[Var], digits: DigitSet) -> Constraint {
    let var = |cell: &Cell| vars[cell.index()];
    let table = |cells: &[Cell], rows: Vec<Vec<DigitSet>>| {
        let numbers = |set: DigitSet| set.iter().map(number);
        compressed_table(
            cells.iter().map(var),
            rows.into_iter().map(|row| row.into_iter().map(numbers)),
        )
    };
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
            let rows = sets.iter().map(|&set| vec![set; cells.len()]);
            all_different(cells.iter().map(var)) & table(cells, rows.collect())
        }
        Condition::Contains(cells, digit, times) => {
            // A row for each choice of the cells that have the digit.
            let choices = (0_u32..1 << cells.len()).filter(|it| it.count_ones() as usize == *times);
            let set = |choice: u32, at: usize| {
                if choice >> at & 1 == 1 { (*digit).into() } else { digits }
            };
            table(
                cells,
                choices
                    .map(|choice| (0..cells.len()).map(|at| set(choice, at)).collect())
                    .collect(),
            )
        }
        Condition::Sequence(cells, automaton) => match automaton.rows() {
            Some(rows) => table(cells, rows.to_vec()),
            None => regular(cells.iter().map(var), &unroll(automaton, cells.len(), digits)),
        },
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
