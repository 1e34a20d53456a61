//! Aligned exclusion: two or three cells cannot take digits that would empty a cell that sees them
//! all. A candidate that is in no other combination is false.

use csp_puzzles::sudoku::{Candidate, Cell, DigitSet};
use smallvec::SmallVec;

use crate::board::{Board, Cells};
use crate::{Findings, Flow, Reason, Role, Words};

const NAME: &str = "aligned exclusion";

pub(crate) fn exclusion<const W: usize>(
    board: &Board<W>,
    found: &mut Findings<'_>,
    size: usize,
) -> Flow {
    let more = board.with_more_than::<4>();
    let small = more[1] - more[size];
    let changed = board.dirty((NAME, size)).cells & more[1];
    let (mut earlier, before) = (Cells::EMPTY, found.found.len());
    for second in board.cells(more[1]) {
        found.check_time()?;
        for first in board.cells(earlier) {
            let (pair, near) = (Cells::from_iter([first, second]), board.peers(first));
            let excluders = small & near & board.peers(second);
            if excluders.len() < 2 {
                continue;
            }
            let is_dirty = changed.intersects(pair | excluders);
            if size == 2 && is_dirty {
                report(board, found, &[first, second], excluders)?;
            }
            // The scale takes as a third only a small cell that sees one of the others.
            let thirds = (small & (near | board.peers(second))) - pair;
            let thirds = if is_dirty { thirds } else { thirds & changed };
            for third in board.cells(thirds).take_while(|_| size == 3) {
                let excluders = excluders & board.peers(third);
                if excluders.len() >= 2 && changed.intersects(pair | excluders | Cells::of(third)) {
                    report(board, found, &[first, second, third], excluders)?;
                }
            }
        }
        earlier.insert(second);
    }
    if found.found.len() == before {
        board.record_failure((NAME, size));
    }
    Flow::Continue(())
}

/// The base cells, and the candidates of their common excluders, the cells that see them all.
struct BaseCells<'g, const W: usize> {
    board: &'g Board<W>,
    cells: &'g [Cell],
    excluder_digits: SmallVec<[DigitSet; 8]>,
}

impl<const W: usize> BaseCells<'_, W> {
    /// The digits left for `cell` once the `taken` candidates are true.
    #[inline]
    fn left(&self, cell: Cell, taken: &[Candidate]) -> DigitSet {
        let (mut used, mut left) = (DigitSet::EMPTY, self.board.candidates(cell));
        for other in taken {
            used.insert(other.digit);
            if self.board.peers(cell).contains(other.cell) {
                left.remove(other.digit);
            }
        }
        for rest in self.excluder_digits.iter().map(|&digits| digits - used) {
            left -= if rest.len() == 1 { rest } else { DigitSet::EMPTY };
        }
        left
    }

    /// Whether the other cells have digits that go with `own`.
    fn allows(&self, own: Candidate) -> bool {
        let mut others = self.cells.iter().copied().filter(|&cell| cell != own.cell);
        let (Some(cell), last) = (others.next(), others.next()) else { return true };
        self.left(cell, &[own]).iter().any(|digit| {
            last.is_none_or(|last| !self.left(last, &[own, Candidate { cell, digit }]).is_empty())
        })
    }
}

fn report<const W: usize>(
    board: &Board<W>,
    found: &mut Findings<'_>,
    cells: &[Cell],
    excluders: Cells<W>,
) -> Flow {
    let excluder_digits = board.cells(excluders).map(|cell| board.candidates(cell)).collect();
    let base = BaseCells { board, cells, excluder_digits };
    let set = cells.iter().copied().collect();
    let eliminated = board.candidates_in(set, board.digits()).filter(|&own| !base.allows(own));
    found.eliminate(eliminated.clone(), |words| explain(board, words, set, excluders, eliminated))
}

/// The argument has a line for each way to fill the cells with an eliminated candidate among them.
fn explain<const W: usize>(
    board: &Board<W>,
    words: &Words,
    cells: Cells<W>,
    excluders: Cells<W>,
    eliminated: impl Iterator<Item = Candidate>,
) -> Reason {
    let (base, names) = (words.all(board.cells(cells)), words.all(board.cells(excluders)));
    let mut reason = Reason::new(format!(
        "The cells {base} each see {names}, and cannot take all the candidates of any of those"
    ));
    for own in eliminated {
        reason = reason.remark(0, format!("Suppose {}.", words.is(own)));
        let mut combinations = vec![vec![own]];
        for cell in board.cells(cells - Cells::of(own.cell)) {
            let extend = |combination: Vec<Candidate>| {
                let seen =
                    combination.iter().filter(|other| board.peers(cell).contains(other.cell));
                let left = board.candidates(cell) - seen.map(|other| other.digit).collect();
                left.iter()
                    .map(move |digit| [&combination[..], &[Candidate { cell, digit }]].concat())
            };
            combinations = combinations.into_iter().flat_map(extend).collect();
        }
        if combinations.is_empty() {
            reason = reason.remark(1, "The others cannot be filled without a clash.");
        }
        for combination in combinations {
            let used = combination.iter().map(|taken| taken.digit).collect();
            let emptied =
                board.cells(excluders).filter(|&cell| board.candidates(cell).is_subset(used));
            let case = words.all(combination[1..].iter().map(|&taken| words.is(taken)));
            reason =
                reason.remark(1, format!("If {case}, nothing is left for {}.", words.all(emptied)));
        }
    }
    reason
        .mark(Role::Set(0), board.candidates_in(cells, board.digits()))
        .mark(Role::Set(1), board.candidates_in(excluders, board.digits()))
}
