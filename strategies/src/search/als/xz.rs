//! ALS-XZ: two sets with a restricted common digit, or with two.

use csp_puzzles::sudoku::DigitSet;

use super::sets::{Als, AlsList, holds_somewhere, name_sets, places};
use crate::board::Board;
use crate::search::simplest::{Simplest, Targets};
use crate::{Findings, Flow, Reason, Strength, Words};

pub(crate) fn xz<const W: usize>(board: &Board<W>, found: &mut Findings<'_>) -> Flow {
    let sets = AlsList::of(board);
    let mut simplest = Simplest::new(found);
    // The sets after the one in hand that are linked to it, and by which digits.
    let (mut partners, mut links) = (Vec::new(), vec![DigitSet::default(); sets.all.len()]);
    for (number, a) in sets.all.iter().enumerate() {
        found.check_time()?;
        if !simplest.admits(2 * a.size) {
            break;
        }
        for node in sets.members(a) {
            for &other in &sets.weak_links[node] {
                let owners = sets.owners[usize::from(other)].iter().map(|&set| usize::from(set));
                for partner in owners.rev().take_while(|&partner| partner > number) {
                    if links[partner].is_empty() {
                        partners.push(partner);
                    }
                    links[partner].insert(sets.nodes[node].digit);
                }
            }
        }
        for partner in partners.drain(..) {
            let (b, linked) = (&sets.all[partner], std::mem::take(&mut links[partner]));
            let (common, is_single) = ((a.digits & b.digits) - linked, linked.single().is_some());
            let eliminations =
                |digit| sets.node(a, digit).seen.intersects(sets.node(b, digit).seen);
            if is_single && !common.iter().any(eliminations) || !simplest.admits(a.size + b.size) {
                continue;
            }
            let eliminated: Targets = if is_single {
                sets.common_eliminations(board, [a, b], common).collect()
            } else {
                sets.common_eliminations(board, [a, b], linked)
                    .chain(sets.locked_eliminations(board, a, linked))
                    .chain(sets.locked_eliminations(board, b, linked))
                    .collect()
            };
            simplest.offer(a.size + b.size, eliminated, || ([a, b], linked));
        }
    }
    simplest.finish().into_iter().try_for_each(|(eliminated, (pair, linked))| {
        let digits = eliminated.iter().map(|candidate| candidate.digit).collect();
        found.eliminate(eliminated, |words| explain(board, words, pair, linked, digits))
    })
}

fn explain<const W: usize>(
    board: &Board<W>,
    words: &Words,
    pair: [&Als<W>; 2],
    linked: DigitSet,
    eliminated: DigitSet,
) -> Reason {
    let [a, b] = pair.map(|set| words.all(board.cells(set.cells)));
    let opening = format!("The sets A ({a}) and B ({b})");
    let clash = |reason: Reason, digit| {
        let [a, b] = pair.map(|set| places(board, words, &[set], digit));
        let digit = words.digit(digit);
        let line = format!(
            "A {digit} in A ({a}) would see a {digit} in B ({b}), so only one set can hold it."
        );
        reason.remark(0, line)
    };
    let reason = match linked.single() {
        Some(link) => {
            let (symbol, held) = (words.digit(link), words.digits(eliminated));
            let premise = format!(
                "{opening} cannot both hold {symbol}, and the one that lacks it must hold {held}. \
                 Either way, {}",
                holds_somewhere(board, words, &pair, eliminated)
            );
            let reason = clash(name_sets(board, words, &pair, premise), link);
            pair.iter().zip(["A", "B"]).fold(reason, |reason, (set, name)| {
                let held = holds_somewhere(board, words, &[set], eliminated);
                reason.remark(0, format!("If {name} lacks {symbol}, then {held}."))
            })
        }
        None => {
            let links = words.digits(linked);
            let premise = format!(
                "{opening} must share out {links}, one to each. Each set then holds all its other \
                 digits too"
            );
            let reason = linked.iter().fold(name_sets(board, words, &pair, premise), clash).remark(
                0,
                format!("Neither set can lack both {links}, so one takes each, and has no more to spare."),
            );
            eliminated.iter().fold(reason, |reason, digit| {
                let holders: &[&[&Als<W>]] =
                    if linked.contains(digit) { &[&pair] } else { &[&pair[..1], &pair[1..]] };
                let holders = holders.iter().filter(|sets| sets[0].digits.contains(digit));
                let facts = holders.map(|sets| holds_somewhere(board, words, sets, digit.into()));
                reason.remark(0, format!("So {}.", words.list_clauses(facts)))
            })
        }
    };
    linked.iter().fold(reason, |reason, digit| {
        let [from, to] = pair.map(|set| board.candidates_in(set.cells, digit));
        reason.link(Strength::Weak, from, to)
    })
}
