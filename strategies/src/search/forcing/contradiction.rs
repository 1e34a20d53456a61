//! An assumption that leaves a cell with no candidate, or a digit with no place in a house.

use super::{MOST_WORK, candidates, report};
use crate::board::Board;
use crate::search::implications::{Implications, Literal, Rules};
use crate::{Findings, Flow, Reason, Words};

/// The work after which a search that has an argument stops looking for a shorter one.
const ENOUGH_WORK: usize = 50_000;

pub(super) fn find<const W: usize>(
    board: &Board<W>,
    found: &mut Findings<'_>,
    rules: Rules,
) -> Flow {
    let (mut implications, candidates) = (Implications::new(board, rules), candidates(board));
    // A placement comes before any elimination, as it saves many steps.
    for assume in [Literal::Off, Literal::On] {
        let mut refuted = Vec::new();
        for assumption in candidates.iter().copied().map(assume) {
            found.check_time()?;
            let is_content = !refuted.is_empty() && !found.wants_all();
            if implications.work() > if is_content { ENOUGH_WORK } else { MOST_WORK } {
                break;
            }
            implications.start(assumption);
            if let Some(emptied) = implications.propagate() {
                refuted.push((implications.refutation(emptied).len(), assumption));
            }
        }
        refuted.sort_by_key(|&(length, _)| length);
        for (_, assumption) in refuted {
            report(found, !assumption, |words| {
                explain(board, &mut implications, assumption, words)
            })?;
        }
    }
    Flow::Continue(())
}

fn explain<const W: usize>(
    board: &Board<W>,
    implications: &mut Implications<'_, W>,
    assumption: Literal,
    words: &Words,
) -> Reason {
    implications.start(assumption);
    let emptied = implications.propagate().expect("the same assumption fails again");
    let (house, option) = (emptied.house(board), emptied.options(board).next());
    let outcome = words.emptied(house, option.expect("it had options to lose"));
    let premise = format!("Supposing that {} leaves {outcome}", assumption.text(words));
    let reason = implications.refutation(emptied).add_to(Reason::new(premise), words, 0);
    reason.houses(house).remark(1, format!("That leaves {outcome}."))
}
