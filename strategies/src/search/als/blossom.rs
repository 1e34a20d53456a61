//! A stem cell, each of whose candidates takes its digit from a set, the petal. Whichever is true,
//! one petal holds all its other digits.

use csp_puzzles::sudoku::{Candidate, Cell, Digit};

use super::sets::{Set, Sets, introduce, name};
use crate::board::{Board, Cells};
use crate::search::chains::Plainest;
use crate::{Findings, Flow, Reason, Role, Strength, Words};

pub(crate) fn death_blossom<const W: usize>(board: &Board<W>, found: &mut Findings<'_>) -> Flow {
    let sets = Sets::of(board);
    let mut plainest = Plainest::new(found);
    for stem in board.cells(board.empty()).filter(|&stem| board.candidates(stem).len() > 1) {
        found.check_time()?;
        let petals_for = |link| {
            let is_petal = |set: &&Set<W>| {
                set.digits.contains(link) && sets.node(set, link).seen.contains(stem)
            };
            Vec::from_iter(sets.all.iter().filter(is_petal))
        };
        let choices = Vec::from_iter(board.candidates(stem).iter().map(petals_for));
        for digit in board.digits() - board.candidates(stem) {
            let seen = |set: &Set<W>| {
                if set.digits.contains(digit) { sets.node(set, digit).seen } else { Cells::EMPTY }
            };
            let seen_by_any =
                |petals: &[&Set<W>]| petals.iter().fold(Cells::EMPTY, |any, set| any | seen(set));
            let doomed = choices.iter().fold(board.all, |all, petals| all & seen_by_any(petals));
            for victim in board.cells(doomed) {
                let smallest = choices.iter().filter_map(|petals| {
                    petals.iter().copied().find(|set| seen(set).contains(victim))
                });
                let petals = Vec::from_iter(smallest);
                let struck = petals.iter().fold(board.all, |all, set| all & seen(set));
                let cost = petals.iter().map(|set| set.size).sum();
                let struck = board.candidates_in(struck, digit).collect();
                plainest.offer(cost, struck, || (stem, petals, digit));
            }
        }
    }
    plainest.finish().into_iter().try_for_each(|(struck, (stem, petals, digit))| {
        found.eliminate(struck, |words| explain(board, words, stem, &petals, digit))
    })
}

fn explain<const W: usize>(
    board: &Board<W>,
    words: &Words,
    stem: Cell,
    petals: &[&Set<W>],
    held: Digit,
) -> Reason {
    let links = || board.candidates(stem).iter().map(|digit| Candidate::new(stem, digit));
    let takes = |(place, link): (usize, Candidate)| {
        format!("{} from {}", words.digit(link.digit), name(place))
    };
    let argument = format!(
        "Whatever {stem} is, it takes a digit from one of them ({}), which then holds {}",
        words.any(links().enumerate().map(takes)),
        words.digit(held)
    );
    let reason = introduce(board, words, petals, &argument).mark(Role::Key, links());
    links().zip(petals).fold(reason, |reason, (link, petal)| {
        let places = |digit: Digit| board.candidates_in(petal.cells, digit);
        let reason = reason.link(Strength::Weak, [link], places(link.digit));
        reason.link(Strength::Strong, places(link.digit), places(held))
    })
}
