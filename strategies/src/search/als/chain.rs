//! Sets in a row, each with a restricted common digit to the next. If the first lacks a digit, it
//! holds its link, so the second lacks that and holds the next link, and so on to the last.
//!
//! Such rows are too many to try. Instead, many candidates are supposed true at once, one to a bit,
//! and followed through one set after another. Only for a candidate that comes back to strike
//! itself is the row traced.

use std::ops::RangeInclusive;

use csp_puzzles::sudoku::{Candidate, DigitSet};

use super::sets::{Sets, introduce, name};
use crate::board::{Board, ones};
use crate::search::chains::{Plainest, Settled};
use crate::{Findings, Flow, Reason, Strength, Words};

/// The most sets in a chain.
const MOST_SETS: usize = 8;
/// The most sets tried in tracing one candidate, which may have only rows that repeat a set.
const MOST_TRIES: usize = 500;
/// The words of [`Suspects`], enough for most 9x9 positions in one batch.
const WORDS: usize = 4;

/// Some of a batch of candidates, as bits.
type Suspects = [u64; WORDS];

#[inline]
fn add(these: &mut Suspects, those: &Suspects) {
    these.iter_mut().zip(those).for_each(|(this, that)| *this |= that);
}

#[inline]
fn has(suspects: &Suspects, suspect: usize) -> bool {
    suspects[suspect / 64] >> (suspect % 64) & 1 != 0
}

/// A set of a chain, by number. If it lacks the node `lacks`, it holds the node `holds`.
#[derive(Clone, Copy)]
struct Stage {
    set: usize,
    lacks: usize,
    holds: usize,
}

pub(crate) fn xy_wing<const W: usize>(board: &Board<W>, found: &mut Findings<'_>) -> Flow {
    find(board, found, 3..=3)
}

pub(crate) fn chain<const W: usize>(board: &Board<W>, found: &mut Findings<'_>) -> Flow {
    find(board, found, 4..=MOST_SETS)
}

fn find<const W: usize>(
    board: &Board<W>,
    found: &mut Findings<'_>,
    lengths: RangeInclusive<usize>,
) -> Flow {
    let sets = Sets::of(board);
    let mut plainest = Plainest::new(found);
    let candidates = Vec::from_iter(board.candidates_in(board.empty(), board.digits()));
    // Fewer sets come first, and then fewer cells.
    let base_cost = |length: usize| length * MOST_SETS * board.side;
    for batch in candidates.chunks(64 * WORDS) {
        let mut spread = Spread::new(board, &sets, batch);
        for length in 1..=*lengths.end() {
            found.check_time()?;
            if !plainest.admits(base_cost(length)) {
                break;
            }
            spread.advance();
            if !lengths.contains(&length) {
                continue;
            }
            for suspect in spread.refuted() {
                if plainest.improves(base_cost(length), batch[suspect])
                    && let Some(stages) = spread.trace(suspect)
                {
                    let cells: usize = stages.iter().map(|stage| sets.all[stage.set].size).sum();
                    let struck = victims(board, &sets, &stages);
                    plainest.offer(base_cost(length) + cells, struck, || stages);
                }
            }
        }
    }
    plainest.finish().into_iter().try_for_each(|(struck, stages)| {
        let digits = struck.iter().map(|candidate| candidate.digit).collect();
        found.eliminate(struck, |words| explain(board, words, &sets, &stages, digits))
    })
}

/// What follows from each of a batch of candidates. Both tables go by the number of sets passed
/// before, and then by node.
struct Spread<'s, const W: usize> {
    sets: &'s Sets<W>,
    /// The candidates that make the node false.
    off: Vec<Vec<Suspects>>,
    /// The candidates that make it true.
    on: Vec<Vec<Suspects>>,
}

impl<'s, const W: usize> Spread<'s, W> {
    fn new(board: &Board<W>, sets: &'s Sets<W>, batch: &[Candidate]) -> Self {
        let mut bits = vec![None; board.layout.cells().len() * board.side];
        for (bit, Candidate { cell, digit }) in batch.iter().enumerate() {
            bits[cell.index() * board.side + digit.index()] = Some(bit as u8);
        }
        let mut off = vec![Suspects::default(); sets.nodes.len()];
        for (node, off) in sets.nodes.iter().zip(&mut off) {
            let bit = |cell| bits[cell * board.side + node.digit.index()];
            for bit in node.seen.indexes().filter_map(bit) {
                off[usize::from(bit / 64)] |= 1 << (bit % 64);
            }
        }
        Self { sets, off: vec![off], on: Vec::new() }
    }

    /// Passes one more set.
    fn advance(&mut self) {
        let sets = self.sets;
        if let Some(on) = self.on.last() {
            let gather = |rivals: &[u16]| {
                let mut off = Suspects::default();
                rivals.iter().for_each(|&rival| add(&mut off, &on[usize::from(rival)]));
                off
            };
            self.off.push(sets.rivals.iter().map(|rivals| gather(rivals)).collect());
        }
        let (off, mut on) = (&self.off[self.on.len()], vec![Suspects::default(); sets.nodes.len()]);
        for set in &sets.all {
            // A node is true if another of its set is false: one before it, or one after.
            let (mut before, mut after) = (Suspects::default(), Suspects::default());
            for (early, late) in sets.members(set).zip(sets.members(set).rev()) {
                add(&mut on[early], &before);
                add(&mut before, &off[early]);
                add(&mut on[late], &after);
                add(&mut after, &off[late]);
            }
        }
        self.on.push(on);
    }

    /// The candidates that make true a node that they exclude.
    fn refuted(&self) -> impl Iterator<Item = usize> + use<W> {
        let mut refuted = Suspects::default();
        for (off, on) in self.off[0].iter().zip(&self.on[self.on.len() - 1]) {
            add(&mut refuted, &std::array::from_fn(|word| off[word] & on[word]));
        }
        (0..WORDS).flat_map(move |word| ones(refuted[word]).map(move |bit| 64 * word + bit))
    }

    /// A row of different sets that refutes `suspect`.
    fn trace(&self, suspect: usize) -> Option<Vec<Stage>> {
        let (mut stages, mut tries) = (Vec::new(), MOST_TRIES);
        let mut ends = (0..self.sets.nodes.len()).filter(|&end| has(&self.off[0][end], suspect));
        ends.any(|end| self.trace_back(suspect, end, &mut stages, &mut tries)).then(|| {
            stages.reverse();
            stages
        })
    }

    /// Extends `stages`, which run backwards, by sets through which `suspect` makes `holds` true.
    fn trace_back(
        &self,
        suspect: usize,
        holds: usize,
        stages: &mut Vec<Stage>,
        tries: &mut usize,
    ) -> bool {
        let (sets, before) = (self.sets, self.on.len() - 1 - stages.len());
        if !has(&self.on[before][holds], suspect) {
            return false;
        }
        for set in sets.owners[holds].iter().map(|&set| usize::from(set)) {
            if stages.iter().any(|stage| stage.set == set) {
                continue;
            }
            for lacks in sets.members(&sets.all[set]) {
                if lacks == holds || !has(&self.off[before][lacks], suspect) || *tries == 0 {
                    continue;
                }
                *tries -= 1;
                stages.push(Stage { set, lacks, holds });
                let mut rivals = sets.rivals[lacks].iter();
                if before == 0
                    || rivals.any(|&rival| self.trace_back(suspect, rival.into(), stages, tries))
                {
                    return true;
                }
                stages.pop();
            }
        }
        false
    }
}

/// One end or the other holds each digit that they share, but for their links.
fn victims<const W: usize>(board: &Board<W>, sets: &Sets<W>, stages: &[Stage]) -> Settled {
    let (first, last) = (stages[0], stages[stages.len() - 1]);
    let links = DigitSet::from_iter([first.holds, last.lacks].map(|node| sets.nodes[node].digit));
    let (first, last) = (&sets.all[first.set], &sets.all[last.set]);
    sets.common_victims(board, [first, last], (first.digits & last.digits) - links).collect()
}

fn explain<const W: usize>(
    board: &Board<W>,
    words: &Words,
    sets: &Sets<W>,
    stages: &[Stage],
    struck: DigitSet,
) -> Reason {
    let last = stages.len() - 1;
    let step = |(place, stage): (usize, &Stage)| {
        let [lacks, holds] = [stage.lacks, stage.holds].map(|node| sets.nodes[node].digit);
        let (set, [lacks, holds]) = (name(place), [lacks, holds].map(|digit| words.digit(digit)));
        match place {
            0 => format!("If {set} lacks {}, it holds {holds}", words.any_digit(struck)),
            _ if place == last => format!("{set} lacks {lacks} and holds {}", words.digits(struck)),
            _ => format!("{set} lacks {lacks} and holds {holds}"),
        }
    };
    let walk = Vec::from_iter(stages.iter().enumerate().map(step)).join(", then ");
    let argument = format!("{walk}; either A or {} holds {}", name(last), words.digits(struck));
    let members = Vec::from_iter(stages.iter().map(|stage| &sets.all[stage.set]));
    let nodes = Vec::from_iter(
        stages.iter().flat_map(|stage| [stage.lacks, stage.holds]).map(|node| &sets.nodes[node]),
    );
    let links = nodes.windows(2).zip([Strength::Strong, Strength::Weak].into_iter().cycle());
    links.fold(introduce(board, words, &members, &argument), |reason, (ends, strength)| {
        reason.link(strength, ends[0].candidates(board), ends[1].candidates(board))
    })
}
