//! Each technique as a strategy of its own.

use csp_puzzles::sudoku::rules::{Kind, kinds};
use csp_puzzles::sudoku::{Candidate, DigitSet};

use super::account::Account;
use super::candidates::Candidates;
use super::inference::{Inference, Memo, lost};
use super::network::Source;
use super::technique::Technique;
use super::writer::{Writer, each};
use crate::board::Board;
use crate::{Findings, Flow};

/// The clues that a strategy looks at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Clues {
    Cages,
    Thermometers,
    Arrows,
    Dots,
    Unmarked,
    Whispers,
    Renban,
    EqualSums,
    Copies,
    Quadruples,
    LittleKillers,
    Sandwiches,
    Indexers,
    /// Any kind that has no strategy of its own.
    Others,
}

impl Clues {
    fn of(kind: &Kind) -> Self {
        use kinds::*;
        let named: [(&[&Kind], Self); 13] = [
            (&[&KILLER_CAGE], Self::Cages),
            (&[&THERMOMETER, &SLOW_THERMOMETER], Self::Thermometers),
            (&[&ARROW, &DOUBLE_ARROW], Self::Arrows),
            (&[&WHITE_DOT, &BLACK_DOT, &XV], Self::Dots),
            (&[&NON_CONSECUTIVE, &NEGATIVE_RATIO, &NEGATIVE_XV], Self::Unmarked),
            (&[&WHISPERS], Self::Whispers),
            (&[&RENBAN, &NABNER], Self::Renban),
            (&[&REGION_SUM_LINE, &ZIPPER_LINE], Self::EqualSums),
            (&[&CLONE, &PALINDROME], Self::Copies),
            (&[&QUADRUPLE], Self::Quadruples),
            (&[&LITTLE_KILLER], Self::LittleKillers),
            (&[&SANDWICH], Self::Sandwiches),
            (&[&ROW_INDEXER, &COLUMN_INDEXER, &BOX_INDEXER], Self::Indexers),
        ];
        named.iter().find(|row| row.0.contains(&kind)).map_or(Self::Others, |row| row.1)
    }
}

/// What one of these `clues` allows.
pub(crate) fn clue<const W: usize>(
    board: &Board<W>,
    found: &mut Findings<'_>,
    clues: Clues,
) -> Flow {
    let network = board.network();
    let parts = (0..network.parts.len()).filter(|&part| {
        network.parts[part].cells.intersects(board.empty())
            && Clues::of(network.clue(part).kind()) == clues
    });
    let inferences = Vec::from_iter(parts.map(|part| Inference::Filter(Source::Part(part))));
    if inferences.is_empty() {
        return Flow::Continue(());
    }
    report(board, found, &Candidates::of(board.position()), &inferences)
}

pub(crate) fn technique<const W: usize>(
    board: &Board<W>,
    found: &mut Findings<'_>,
    technique: Technique,
) -> Flow {
    let (candidates, mut inferences) = (Candidates::of(board.position()), Vec::new());
    technique.list(board.network(), &candidates, board.all, &mut inferences);
    report(board, found, &candidates, &inferences)
}

/// Reports those of `inferences` that have an effect, first the one that leaves the least open.
fn report<const W: usize>(
    board: &Board<W>,
    found: &mut Findings<'_>,
    candidates: &Candidates<W>,
    inferences: &[Inference],
) -> Flow {
    let (network, mut useful) = (board.network(), Vec::new());
    for &inference in inferences {
        found.check_time()?;
        let effect = inference.effect(network, candidates, &mut Memo::default());
        if let Some(struck) = effect.filter(|struck| !struck.is_empty()) {
            let left = |cell| {
                let own = struck.iter().filter(|struck| struck.0 == cell);
                own.fold(candidates.get(cell), |left, struck| left - struck.1).len()
            };
            let scope = board.cells(inference.scope(network) & candidates.open());
            useful.push((scope.map(left).sum::<usize>(), inference, struck));
        }
    }
    useful.sort_by_key(|useful| useful.0);
    useful.into_iter().try_for_each(|(_, inference, mut struck)| {
        let mut placed = None;
        if let Inference::Filter(source) = inference {
            // One step strikes only what one sentence accounts for.
            let constraint = network.constraint(source);
            let before = candidates.domains(&constraint.cells);
            let is_enough = |after: &[DigitSet]| *after != before[..];
            let (_, after) = Account::of(constraint, board.layout.shape(), &before, is_enough);
            struck = lost(&constraint.cells, &before, &after);
            if let [(cell, gone)] = struck[..] {
                placed = (candidates.get(cell) - gone).single().map(|it| Candidate::new(cell, it));
            }
        }
        let explain = |words: &_| Writer { network, candidates, words }.reason(inference, &struck);
        match placed {
            Some(placed) => found.place(placed, explain),
            None => found.eliminate(each(&struck), explain),
        }
    })
}
