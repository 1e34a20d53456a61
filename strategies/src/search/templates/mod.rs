//! A template is one way to place a digit once in every house. The solution is among them.

mod survey;

use std::sync::OnceLock;

use csp_puzzles::sudoku::{Candidate, Digit};
use survey::Survey;

use crate::board::{Board, Cells};
use crate::{Findings, Flow, Reason, Role, Words};

/// The candidates for `digit` that no template is known to use. An argument about that digit
/// alone can strike no others.
pub(crate) fn doubtful<const W: usize>(board: &Board<W>, digit: Digit) -> Cells<W> {
    board.holders(digit) - survey(board, digit).used
}

fn survey<const W: usize>(board: &Board<W>, digit: Digit) -> Survey<W> {
    let surveys = board.shared(|| vec![OnceLock::<Survey<W>>::new(); board.side]);
    *surveys[digit.index()].get_or_init(|| Survey::new(board, digit, board.holders(digit)))
}

pub(crate) fn set<const W: usize>(board: &Board<W>, found: &mut Findings<'_>) -> Flow {
    for_each_verdict(board, found, |found, verdict| {
        board.cells(verdict.needed).try_for_each(|cell| {
            found.place(Candidate::new(cell, verdict.digit), |words| {
                verdict.reason(board, words, &format!("one goes in {cell}"))
            })
        })
    })
}

pub(crate) fn delete<const W: usize>(board: &Board<W>, found: &mut Findings<'_>) -> Flow {
    for_each_verdict(board, found, |found, verdict| {
        let unused = board.holders(verdict.digit) - verdict.possible;
        found.eliminate(board.candidates_in(unused, verdict.digit), |words| {
            verdict.reason(board, words, "some of its places are never used")
        })
    })
}

/// What the templates of a digit say, once they leave room for other digits.
struct Verdict<'v, const W: usize> {
    digit: Digit,
    possible: Cells<W>,
    needed: Cells<W>,
    /// The cells that digits were found to need before, in that order.
    claims: &'v [(Digit, Cells<W>)],
}

/// Judges each digit alone, and then again whenever another turns out to need one of its cells.
fn for_each_verdict<const W: usize>(
    board: &Board<W>,
    found: &mut Findings<'_>,
    mut visit: impl FnMut(&mut Findings<'_>, &Verdict<'_, W>) -> Flow,
) -> Flow {
    let mut possible = vec![None; board.side];
    let mut claims: Vec<(Digit, Cells<W>)> = Vec::new();
    loop {
        let known = claims.len();
        for digit in board.digits() {
            found.check_time()?;
            let (own, taken) = claimed(&claims[..known], digit);
            let left = match possible[digit.index()] {
                None => board.holders(digit) - survey(board, digit).unused,
                Some(left) if taken.intersects(left) => {
                    left - taken - Survey::new(board, digit, left - taken).unused
                }
                Some(_) => continue,
            };
            possible[digit.index()] = Some(left);
            let in_rows = board.rows().iter().map(|row| row.set & left);
            let needed = in_rows.filter(|row| row.len() == 1).fold(Cells::EMPTY, |a, b| a | b);
            visit(found, &Verdict { digit, possible: left, needed, claims: &claims[..known] })?;
            if needed != own {
                claims.push((digit, needed - own));
            }
        }
        if claims.len() == known {
            return Flow::Continue(());
        }
    }
}

/// The cells claimed by `digit`, and those claimed by others.
fn claimed<const W: usize>(claims: &[(Digit, Cells<W>)], digit: Digit) -> (Cells<W>, Cells<W>) {
    claims.iter().fold(Default::default(), |(own, taken), &(by, cells)| {
        if by == digit { (own | cells, taken) } else { (own, taken | cells) }
    })
}

impl<const W: usize> Verdict<'_, W> {
    fn reason(&self, board: &Board<W>, words: &Words, claim: &str) -> Reason {
        let digit = words.digit(self.digit);
        let taken = claimed(self.claims, self.digit).1 & board.holders(self.digit);
        let proviso = if taken.is_empty() { "" } else { ", around the cells that others need" };
        let sentence = format!("However {digit} is put once in each house{proviso}, {claim}");
        let reason =
            Reason::new(sentence).mark(Role::Key, board.candidates_in(self.possible, self.digit));
        self.claims.iter().fold(reason, |reason, &(digit, cells)| {
            let (symbol, which) = (words.digit(digit), words.all(board.cells(cells)));
            reason
                .remark(0, format!("Every way left to place {symbol} uses {which}."))
                .mark(Role::On, board.candidates_in(cells, digit))
        })
    }
}
