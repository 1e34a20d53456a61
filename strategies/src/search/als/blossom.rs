//! Death blossom: a stem cell, each of whose candidates takes its digit from a set, the petal.
//! Whichever is true, one petal holds all its other digits.

use csp_puzzles::sudoku::{Candidate, Cell, Digit};

use super::sets::{Als, AlsList, holds_somewhere, name, name_sets, takes_from};
use crate::board::{Board, Cells};
use crate::search::simplest::Simplest;
use crate::{Findings, Flow, Reason, Role, Strength, Words};

pub(crate) fn death_blossom<const W: usize>(board: &Board<W>, found: &mut Findings<'_>) -> Flow {
    let sets = AlsList::of(board);
    let mut simplest = Simplest::new(found);
    for stem in board.cells(board.empty()).filter(|&stem| board.candidates(stem).len() > 1) {
        found.check_time()?;
        let petals_for = |link| {
            let is_petal = |set: &&Als<W>| {
                set.digits.contains(link) && sets.node(set, link).seen.contains(stem)
            };
            Vec::from_iter(sets.all.iter().filter(is_petal))
        };
        let choices = Vec::from_iter(board.candidates(stem).iter().map(petals_for));
        for digit in board.digits() - board.candidates(stem) {
            let seen = |set: &Als<W>| {
                if set.digits.contains(digit) { sets.node(set, digit).seen } else { Cells::EMPTY }
            };
            let seen_by_any =
                |petals: &[&Als<W>]| petals.iter().fold(Cells::EMPTY, |any, set| any | seen(set));
            let targets = choices.iter().fold(board.all, |all, petals| all & seen_by_any(petals));
            for target in board.cells(targets) {
                let smallest = choices.iter().filter_map(|petals| {
                    petals.iter().copied().find(|set| seen(set).contains(target))
                });
                let petals = Vec::from_iter(smallest);
                let eliminated = petals.iter().fold(board.all, |all, set| all & seen(set));
                let cost = petals.iter().map(|set| set.size).sum();
                let eliminated = board.candidates_in(eliminated, digit).collect();
                simplest.offer(cost, eliminated, || (stem, petals, digit));
            }
        }
    }
    simplest.finish().into_iter().try_for_each(|(eliminated, (stem, petals, digit))| {
        found.eliminate(eliminated, |words| explain(board, words, stem, &petals, digit))
    })
}

fn explain<const W: usize>(
    board: &Board<W>,
    words: &Words,
    stem: Cell,
    petals: &[&Als<W>],
    held: Digit,
) -> Reason {
    let links = || board.candidates(stem).iter().map(|digit| Candidate::new(stem, digit));
    let premise = format!(
        "Whatever {stem} is, it takes a digit from one of the sets {}, which must then hold {}. In \
         every case, {}",
        words.all((0..petals.len()).map(name)),
        words.digit(held),
        holds_somewhere(board, words, petals, held.into())
    );
    let mut reason = name_sets(board, words, petals, premise).mark(Role::Key, links());
    for (place, (link, &petal)) in links().zip(petals).enumerate() {
        let lacks = takes_from(board, words, (&name(place), petal), link.digit);
        let holds = holds_somewhere(board, words, &[petal], held.into());
        reason = reason.remark(0, format!("Suppose {}.", words.is(link)));
        reason = reason.remark(1, format!("{lacks}, and {holds}."));
    }
    links().zip(petals).fold(reason, |reason, (link, petal)| {
        let places = |digit: Digit| board.candidates_in(petal.cells, digit);
        let reason = reason.link(Strength::Weak, [link], places(link.digit));
        reason.link(Strength::Strong, places(link.digit), places(held))
    })
}
