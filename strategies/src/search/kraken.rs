//! Kraken fish: finned fish whose fins reach the target by chains, not by sight.
//!
//! Links hold in both directions, so the candidates that refute a target are those that the
//! target refutes. They are the cells that the fish search may use as fins.

use std::collections::HashSet;

use csp_puzzles::sudoku::{Candidate, Digit};

use super::fish::{Budget, Fish, Kind, Quarry, Units};
use super::implications::{Implications, Literal, Rules};
use crate::board::{Board, Cells, Unit};
use crate::{Findings, Flow, Reason, Words};

const LARGEST: usize = 4;
/// Each fin takes a chain to explain.
const MOST_FINS: usize = 3;
/// Caps that only grids past 16x16 reach: the leads to follow, and the facts followed to list them.
const MOST_LEADS: usize = 20_000;
const MOST_WORK: usize = 4_000_000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Type {
    /// The fish strikes the target itself.
    One,
    /// Each of the fish's places in one cover house leads to that too.
    Two,
}

/// The target is false if any of `refuters` is `digit`.
struct Lead<const W: usize> {
    target: Candidate,
    digit: Digit,
    refuters: Cells<W>,
}

pub(crate) fn type1<const W: usize>(board: &Board<W>, found: &mut Findings<'_>) -> Flow {
    find(board, found, Type::One)
}

pub(crate) fn type2<const W: usize>(board: &Board<W>, found: &mut Findings<'_>) -> Flow {
    find(board, found, Type::Two)
}

fn find<const W: usize>(board: &Board<W>, found: &mut Findings<'_>, sort: Type) -> Flow {
    let mut implications = Implications::new(board, Rules::Links);
    let leads = leads(board, &mut implications, sort);
    let (mut budget, mut struck) = (Budget::FULL, HashSet::new());
    for (size, kind) in (2..=LARGEST).flat_map(|size| [(size, Kind::Basic), (size, Kind::Franken)])
    {
        for lead in &leads {
            found.check_time()?;
            if struck.contains(&lead.target) {
                continue;
            }
            let anchors = Some(match sort {
                Type::One => Units::of_cell(board, lead.target.cell),
                Type::Two => Units::run(&board.units),
            });
            let quarry = Quarry { digit: lead.digit, kind, size, excused: lead.refuters, anchors };
            if let Some(fish) =
                quarry.first(board, &mut budget, |fish| lead.suits(board, fish, sort))
            {
                struck.insert(lead.target);
                found.eliminate([lead.target], |words| {
                    lead.explain(board, &mut implications, &fish, sort, words)
                })?;
            }
        }
    }
    Flow::Continue(())
}

fn leads<const W: usize>(
    board: &Board<W>,
    implications: &mut Implications<'_, W>,
    sort: Type,
) -> Vec<Lead<W>> {
    let mut leads = Vec::new();
    for target in board.candidates_in(board.empty(), board.digits()) {
        if leads.len() > MOST_LEADS || implications.work() > MOST_WORK {
            break;
        }
        let mut by_digit = vec![Cells::EMPTY; board.side];
        for fact in implications.consequences(Literal::On(target)) {
            match fact.literal {
                Literal::Off(other) if other != target => {
                    by_digit[other.digit.index()].insert(other.cell)
                }
                _ => {}
            }
        }
        let all = board.digits().iter().zip(by_digit);
        leads.extend(all.map(|(digit, refuters)| Lead { target, digit, refuters }).filter(
            |lead| {
                (sort == Type::Two || lead.digit == target.digit)
                    && lead.needs_a_chain(board, lead.refuters)
            },
        ));
    }
    leads
}

impl<const W: usize> Lead<W> {
    /// Whether any of `cells` is too far from the target to refute it directly.
    fn needs_a_chain(&self, board: &Board<W>, cells: Cells<W>) -> bool {
        let Candidate { cell, digit } = self.target;
        !cells.is_subset(if digit == self.digit { board.peers(cell) } else { Cells::of(cell) })
    }

    /// A cover house whose places in the fish all refute the target.
    fn refuting_cover<'b>(&self, board: &'b Board<W>, fish: &Fish<W>) -> Option<&'b Unit<W>> {
        fish.cover.iter(board).find(|unit| {
            let places = unit.set & fish.body;
            !places.is_empty()
                && places.is_subset(self.refuters)
                && self.needs_a_chain(board, places | fish.fins)
        })
    }

    fn suits(&self, board: &Board<W>, fish: &Fish<W>, sort: Type) -> bool {
        (1..=MOST_FINS).contains(&fish.fins.len())
            && match sort {
                Type::One => {
                    (fish.prey - fish.body).contains(self.target.cell)
                        && self.needs_a_chain(board, fish.fins)
                }
                Type::Two => self.refuting_cover(board, fish).is_some(),
            }
    }

    fn explain(
        &self,
        board: &Board<W>,
        implications: &mut Implications<'_, W>,
        fish: &Fish<W>,
        sort: Type,
        words: &Words,
    ) -> Reason {
        let digit = words.digit(self.digit);
        let (finless, cases) = match self.refuting_cover(board, fish).filter(|_| sort == Type::Two)
        {
            None => (fish.claim(board, words), fish.fins),
            Some(unit) => {
                let places = unit.set & fish.body;
                let cells = words.any(board.cells(places));
                (format!("the {digit} of {} is in {cells}", unit.house), fish.fins | places)
            }
        };
        let (premise, either) = (fish.premise(board, words), fish.either_a_fin(words));
        let sentence = format!("{premise}. {either} {finless}. Every case has the same outcome");
        board.candidates_in(cases, self.digit).fold(fish.drawn(board, sentence), |reason, case| {
            implications.consequences(Literal::On(case));
            implications.argument([Literal::Off(self.target)]).add_to(reason, words, 0)
        })
    }
}
