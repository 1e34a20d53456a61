//! A conclusion that follows in every case: whichever candidate a cell takes, wherever a digit
//! goes in a house, or whether one candidate is true or false.

use std::ops::Range;

use csp_puzzles::sudoku::Candidate;
use smallvec::{SmallVec, smallvec};

use super::{MOST_WORK, candidates, report};
use crate::board::Board;
use crate::search::implications::{Choice, Implications, Literal, Rules};
use crate::{Findings, Flow, Reason, Words};

/// A way to split the position into cases.
#[derive(Clone, Copy)]
enum Split {
    Choice(Choice),
    OnOrOff(Candidate),
}

impl Split {
    fn all<const W: usize>(board: &Board<W>) -> impl Iterator<Item = Self> {
        let cells = board.cells(board.empty()).map(Choice::Cell);
        let places = board.units.iter().flat_map(|unit| {
            board.digits().iter().map(|digit| Choice::Places(unit.index as u8, digit))
        });
        let candidates = board.candidates_in(board.empty(), board.digits());
        cells.chain(places).map(Self::Choice).chain(candidates.map(Self::OnOrOff))
    }

    fn cases<const W: usize>(self, board: &Board<W>) -> SmallVec<[Literal; 9]> {
        match self {
            Self::Choice(choice) => choice.options(board).map(Literal::On).collect(),
            Self::OnOrOff(candidate) => smallvec![Literal::Off(candidate), Literal::On(candidate)],
        }
    }
}

/// What each assumption implies besides itself, and in how many inferences.
struct Table {
    side: usize,
    rows: Vec<Range<u32>>,
    entries: Vec<(Literal, u32)>,
}

impl Table {
    fn row(&self, assumption: Literal) -> &[(Literal, u32)] {
        let row = &self.rows[assumption.index(self.side)];
        &self.entries[row.start as usize..row.end as usize]
    }
}

pub(super) fn find<const W: usize>(
    board: &Board<W>,
    found: &mut Findings<'_>,
    rules: Rules,
) -> Flow {
    let (mut implications, side) = (Implications::new(board, rules), board.side);
    let mut table = Table { side, rows: vec![0..0; Literal::count(side)], entries: Vec::new() };
    for assumption in candidates(board).into_iter().flat_map(|c| [Literal::On(c), Literal::Off(c)])
    {
        found.check_time()?;
        if implications.work() > MOST_WORK {
            break;
        }
        let start = table.entries.len() as u32;
        let facts = &implications.consequences(assumption)[1..];
        table.entries.extend(facts.iter().map(|fact| (fact.literal, fact.depth)));
        table.rows[assumption.index(side)] = start..table.entries.len() as u32;
    }
    for (_, proved, split) in verities(board, &table) {
        found.check_time()?;
        report(found, proved, |words| explain(board, &mut implications, split, proved, words))?;
    }
    Flow::Continue(())
}

/// Each conclusion with its cheapest split: placements first, and then by the number of inferences.
fn verities<const W: usize>(board: &Board<W>, table: &Table) -> Vec<(u32, Literal, Split)> {
    let side = board.side;
    // For each literal, the cases that imply it and the sum of their depths.
    let mut tally = vec![(0, 0); Literal::count(side)];
    let mut best: Vec<Option<(u32, Literal, Split)>> = vec![None; tally.len()];
    for split in Split::all(board) {
        let cases = split.cases(board);
        let [first, rest @ ..] = &cases[..] else { continue };
        if rest.is_empty() || cases.iter().any(|&case| table.row(case).is_empty()) {
            continue;
        }
        table
            .row(*first)
            .iter()
            .for_each(|&(literal, depth)| tally[literal.index(side)] = (1, depth));
        for &(literal, depth) in rest.iter().flat_map(|&case| table.row(case)) {
            let (count, cost) = &mut tally[literal.index(side)];
            (*count, *cost) = (*count + usize::from(*count != 0), cost.wrapping_add(depth));
        }
        for &(literal, _) in table.row(*first) {
            let (count, cost) = std::mem::take(&mut tally[literal.index(side)]);
            let best = &mut best[literal.index(side)];
            if count == cases.len() && best.is_none_or(|(least, ..)| cost < least) {
                *best = Some((cost, literal, split));
            }
        }
    }
    let mut verities: Vec<_> = best.into_iter().flatten().collect();
    verities.sort_by_key(|&(cost, literal, _)| (!literal.is_on(), cost));
    verities
}

fn explain<const W: usize>(
    board: &Board<W>,
    implications: &mut Implications<'_, W>,
    split: Split,
    proved: Literal,
    words: &Words,
) -> Reason {
    let cases = split.cases(board);
    let options = cases.iter().map(|case| case.candidate());
    let (question, house) = match split {
        Split::OnOrOff(candidate) => (format!("Whether or not {}", words.is(candidate)), None),
        Split::Choice(Choice::Cell(cell)) => {
            (format!("Whether {cell} is {}", words.any_digit(board.candidates(cell))), None)
        }
        Split::Choice(Choice::Places(unit, digit)) => {
            let (house, digit) = (board.units[usize::from(unit)].house, words.digit(digit));
            let cells = words.any(options.map(|option| option.cell));
            (format!("Whether the {digit} of {house} is in {cells}"), Some(house))
        }
    };
    let mut reason = Reason::new(format!("{question}, the outcome is the same")).houses(house);
    for case in cases {
        implications.consequences(case);
        reason = implications.argument([proved]).add_to(reason, words, 0);
    }
    reason
}
