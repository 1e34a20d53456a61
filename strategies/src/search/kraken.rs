//! Kraken fish: finned fish whose fins reach the target by chains, not by sight.
//!
//! Links hold in both directions, so the candidates that refute a target are those that the
//! target refutes. They are the cells that the fish search may use as fins.

use std::collections::HashSet;

use csp_puzzles::sudoku::{Candidate, Digit};

use super::fish::{Budget, Fish, FishShape, Kind};
use super::forcing::graph::{Id, LinkGraph, Literal};
use super::forcing::hodoku::{BreadthFirst, Inferences};
use super::forcing::writer::add_branch;
use crate::board::{Board, Cells, Unit, Units};
use crate::{Findings, Flow, Reason, Words};

const LARGEST: usize = 4;
/// Each fin takes a chain to explain.
const MOST_FINS: usize = 3;
/// Only grids past 16x16 have more targets than this.
const MOST_TARGETS: usize = 20_000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Type {
    /// The fish eliminates the target itself.
    One,
    /// Each of the fish's places in one cover house leads to that too.
    Two,
}

/// The target is false if any of `refuters` is `digit`.
struct KrakenTarget<const W: usize> {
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

fn find<const W: usize>(board: &Board<W>, found: &mut Findings<'_>, kraken_type: Type) -> Flow {
    let Some(graph) = &LinkGraph::of(board) else { return Flow::Continue(()) };
    let mut propagator = BreadthFirst::new(graph, Inferences::Links);
    let targets = targets(board, graph, &mut propagator, kraken_type);
    let (mut budget, mut eliminated) = (Budget::FULL, HashSet::new());
    for (size, kind) in (2..=LARGEST).flat_map(|size| [(size, Kind::Basic), (size, Kind::Franken)])
    {
        for kraken in &targets {
            found.check_time()?;
            if eliminated.contains(&kraken.target) {
                continue;
            }
            let target_houses = Some(match kraken_type {
                Type::One => Units::of_cell(board, kraken.target.cell),
                Type::Two => Units::run(&board.units),
            });
            let shape = FishShape {
                digit: kraken.digit,
                kind,
                size,
                allowed_fins: kraken.refuters,
                target_houses,
            };
            if let Some(fish) =
                shape.first(board, &mut budget, |fish| kraken.accepts(board, fish, kraken_type))
            {
                eliminated.insert(kraken.target);
                found.eliminate([kraken.target], |words| {
                    kraken.explain(board, graph, &mut propagator, &fish, kraken_type, words)
                })?;
            }
        }
    }
    Flow::Continue(())
}

fn targets<const W: usize>(
    board: &Board<W>,
    graph: &LinkGraph,
    propagator: &mut BreadthFirst<'_>,
    kraken_type: Type,
) -> Vec<KrakenTarget<W>> {
    let mut targets = Vec::new();
    for id in 0..graph.len() as Id {
        if targets.len() > MOST_TARGETS || propagator.is_exhausted() {
            break;
        }
        let mut by_digit = vec![Cells::EMPTY; board.side];
        propagator.run(Literal::on(id));
        for (literal, _) in propagator.implied() {
            if !literal.is_on() && literal.id() != id {
                let Candidate { cell, digit } = graph.candidate(literal.id());
                by_digit[digit.index()].insert(cell);
            }
        }
        let target = graph.candidate(id);
        let all = board.digits().iter().zip(by_digit);
        targets.extend(
            all.map(|(digit, refuters)| KrakenTarget { target, digit, refuters }).filter(
                |kraken| {
                    (kraken_type == Type::Two || kraken.digit == target.digit)
                        && kraken.needs_a_chain(board, kraken.refuters)
                },
            ),
        );
    }
    targets
}

impl<const W: usize> KrakenTarget<W> {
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

    fn accepts(&self, board: &Board<W>, fish: &Fish<W>, kraken_type: Type) -> bool {
        (1..=MOST_FINS).contains(&fish.fins.len())
            && match kraken_type {
                Type::One => {
                    (fish.possible_eliminations - fish.body).contains(self.target.cell)
                        && self.needs_a_chain(board, fish.fins)
                }
                Type::Two => self.refuting_cover(board, fish).is_some(),
            }
    }

    fn explain(
        &self,
        board: &Board<W>,
        graph: &LinkGraph,
        propagator: &mut BreadthFirst<'_>,
        fish: &Fish<W>,
        kraken_type: Type,
        words: &Words,
    ) -> Reason {
        let digit = words.digit(self.digit);
        let (finless, cases) =
            match self.refuting_cover(board, fish).filter(|_| kraken_type == Type::Two) {
                None => (fish.conclusion(board, words), fish.fins),
                Some(unit) => {
                    let places = unit.set & fish.body;
                    let cells = words.any(board.cells(places));
                    (format!("the {digit} of {} is in {cells}", unit.house), fish.fins | places)
                }
            };
        let (premise, either) = (fish.premise(board, words), fish.either_a_fin(words));
        let sentence = format!("{premise}. {either} {finless}. Every case has the same outcome");
        let mut reason = fish.draw(board, sentence);
        for case in board.candidates_in(cases, self.digit) {
            propagator.run(Literal::on(graph.id(case)));
            let steps = propagator.argument(Literal::off(graph.id(self.target)));
            reason = add_branch(reason, graph, &steps, words);
        }
        reason
    }
}
