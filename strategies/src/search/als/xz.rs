//! ALS-XZ: two sets with a restricted common digit, or with two.

use csp_puzzles::sudoku::DigitSet;

use super::sets::{Als, AlsList, name_sets};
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
    let argument = match linked.single() {
        Some(link) => format!(
            "Every {0} of A sees every {0} of B; one set therefore lacks {0} and holds {1}",
            words.digit(link),
            words.digits(eliminated)
        ),
        None => format!(
            "They cannot both hold {}, whose places see each other; each set therefore takes one \
             of those and holds all its other digits",
            words.any_digit(linked)
        ),
    };
    linked.iter().fold(name_sets(board, words, &pair, &argument), |reason, digit| {
        let [from, to] = pair.map(|set| board.candidates_in(set.cells, digit));
        reason.link(Strength::Weak, from, to)
    })
}
