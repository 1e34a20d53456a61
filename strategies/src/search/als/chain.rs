//! ALS chains: sets, each with a restricted common digit to the next. If the first lacks a digit,
//! it holds its link, so the second lacks that and holds the next link, and so on to the last.
//!
//! Such chains are too many to try. Instead, many candidates are assumed true at once, one to a
//! bit, and followed through one set after another. Only for a candidate that comes back to
//! eliminate itself is the chain traced.

use std::ops::RangeInclusive;

use csp_puzzles::sudoku::{Candidate, DigitSet};

use super::sets::{AlsList, holds_somewhere, name, name_sets, takes_from};
use crate::board::{Board, ones};
use crate::search::simplest::{Simplest, Targets};
use crate::{Findings, Flow, Reason, Strength, Words};

/// The most sets in a chain.
const MOST_SETS: usize = 8;
/// The most sets tried in tracing one candidate, which may have only chains that repeat a set.
const MOST_TRIES: usize = 500;
/// The words of [`Assumptions`], enough for most 9x9 positions in one batch.
const WORDS: usize = 4;

/// Some of a batch of candidates, as bits.
type Assumptions = [u64; WORDS];

#[inline]
fn add(these: &mut Assumptions, those: &Assumptions) {
    these.iter_mut().zip(those).for_each(|(this, that)| *this |= that);
}

#[inline]
fn has(assumptions: &Assumptions, assumption: usize) -> bool {
    assumptions[assumption / 64] >> (assumption % 64) & 1 != 0
}

/// A set of a chain, by number. If it lacks the node `lacks`, it holds the node `holds`.
#[derive(Clone, Copy)]
struct ChainLink {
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
    let sets = AlsList::of(board);
    let mut simplest = Simplest::new(found);
    let candidates = Vec::from_iter(board.candidates_in(board.empty(), board.digits()));
    // Fewer sets come first, and then fewer cells.
    let base_cost = |length: usize| length * MOST_SETS * board.side;
    for batch in candidates.chunks(64 * WORDS) {
        let mut implications = Implications::new(board, &sets, batch);
        for length in 1..=*lengths.end() {
            found.check_time()?;
            if !simplest.admits(base_cost(length)) {
                break;
            }
            implications.advance();
            if !lengths.contains(&length) {
                continue;
            }
            for assumption in implications.refuted() {
                if simplest.improves(base_cost(length), batch[assumption])
                    && let Some(chain_links) = implications.trace(assumption)
                {
                    let cells: usize = chain_links.iter().map(|link| sets.all[link.set].size).sum();
                    let eliminated = eliminations(board, &sets, &chain_links);
                    simplest.offer(base_cost(length) + cells, eliminated, || chain_links);
                }
            }
        }
    }
    simplest.finish().into_iter().try_for_each(|(eliminated, chain_links)| {
        let digits = eliminated.iter().map(|candidate| candidate.digit).collect();
        found.eliminate(eliminated, |words| explain(board, words, &sets, &chain_links, digits))
    })
}

/// What follows from each of a batch of candidates. Both tables go by the number of sets passed
/// before, and then by node.
struct Implications<'s, const W: usize> {
    sets: &'s AlsList<W>,
    /// The candidates that make the node false.
    off: Vec<Vec<Assumptions>>,
    /// The candidates that make it true.
    on: Vec<Vec<Assumptions>>,
}

impl<'s, const W: usize> Implications<'s, W> {
    fn new(board: &Board<W>, sets: &'s AlsList<W>, batch: &[Candidate]) -> Self {
        let mut bits = vec![None; board.layout.cells().len() * board.side];
        for (bit, Candidate { cell, digit }) in batch.iter().enumerate() {
            bits[cell.index() * board.side + digit.index()] = Some(bit as u8);
        }
        let mut off = vec![Assumptions::default(); sets.nodes.len()];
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
            let gather = |weak_links: &[u16]| {
                let mut off = Assumptions::default();
                weak_links.iter().for_each(|&other| add(&mut off, &on[usize::from(other)]));
                off
            };
            self.off.push(sets.weak_links.iter().map(|weak_links| gather(weak_links)).collect());
        }
        let (off, mut on) =
            (&self.off[self.on.len()], vec![Assumptions::default(); sets.nodes.len()]);
        for set in &sets.all {
            // A node is true if another of its set is false: one before it, or one after.
            let (mut before, mut after) = (Assumptions::default(), Assumptions::default());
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
        let mut refuted = Assumptions::default();
        for (off, on) in self.off[0].iter().zip(&self.on[self.on.len() - 1]) {
            add(&mut refuted, &std::array::from_fn(|word| off[word] & on[word]));
        }
        (0..WORDS).flat_map(move |word| ones(refuted[word]).map(move |bit| 64 * word + bit))
    }

    /// A chain of different sets that refutes `assumption`.
    fn trace(&self, assumption: usize) -> Option<Vec<ChainLink>> {
        let (mut chain_links, mut tries) = (Vec::new(), MOST_TRIES);
        let mut ends = (0..self.sets.nodes.len()).filter(|&end| has(&self.off[0][end], assumption));
        ends.any(|end| self.trace_back(assumption, end, &mut chain_links, &mut tries)).then(|| {
            chain_links.reverse();
            chain_links
        })
    }

    /// Extends `chain_links`, which run backwards, by sets through which `assumption` makes `holds`
    /// true.
    fn trace_back(
        &self,
        assumption: usize,
        holds: usize,
        chain_links: &mut Vec<ChainLink>,
        tries: &mut usize,
    ) -> bool {
        let (sets, before) = (self.sets, self.on.len() - 1 - chain_links.len());
        if !has(&self.on[before][holds], assumption) {
            return false;
        }
        for set in sets.owners[holds].iter().map(|&set| usize::from(set)) {
            if chain_links.iter().any(|link| link.set == set) {
                continue;
            }
            for lacks in sets.members(&sets.all[set]) {
                if lacks == holds || !has(&self.off[before][lacks], assumption) || *tries == 0 {
                    continue;
                }
                *tries -= 1;
                chain_links.push(ChainLink { set, lacks, holds });
                let mut weak_links = sets.weak_links[lacks].iter();
                if before == 0
                    || weak_links
                        .any(|&other| self.trace_back(assumption, other.into(), chain_links, tries))
                {
                    return true;
                }
                chain_links.pop();
            }
        }
        false
    }
}

/// One end or the other holds each digit that they share, but for their links.
fn eliminations<const W: usize>(
    board: &Board<W>,
    sets: &AlsList<W>,
    chain_links: &[ChainLink],
) -> Targets {
    let (first, last) = (chain_links[0], chain_links[chain_links.len() - 1]);
    let links = DigitSet::from_iter([first.holds, last.lacks].map(|node| sets.nodes[node].digit));
    let (first, last) = (&sets.all[first.set], &sets.all[last.set]);
    sets.common_eliminations(board, [first, last], (first.digits & last.digits) - links).collect()
}

fn explain<const W: usize>(
    board: &Board<W>,
    words: &Words,
    sets: &AlsList<W>,
    chain_links: &[ChainLink],
    eliminated: DigitSet,
) -> Reason {
    let members = Vec::from_iter(chain_links.iter().map(|link| &sets.all[link.set]));
    let last = members.len() - 1;
    let premise = format!(
        "If the set A ({}) lacks {}, that passes through {} to {} ({}), which must hold it. Either \
         way, {}",
        words.all(board.cells(members[0].cells)),
        words.any_digit(eliminated),
        words.all((1..last).map(name)),
        name(last),
        words.all(board.cells(members[last].cells)),
        holds_somewhere(board, words, &[members[0], members[last]], eliminated)
    );
    let mut reason = name_sets(board, words, &members, premise)
        .remark(0, format!("Suppose A lacks {}.", words.any_digit(eliminated)));
    for (place, (link, &set)) in chain_links.iter().zip(&members).enumerate() {
        let held = if place == last { eliminated } else { sets.nodes[link.holds].digit.into() };
        let held = holds_somewhere(board, words, &[set], held);
        let lacks = takes_from(board, words, (&name(place), set), sets.nodes[link.lacks].digit);
        let line =
            if place == 0 { format!("Then {held}.") } else { format!("{lacks}, and {held}.") };
        reason = reason.remark(1, line);
    }
    let nodes = Vec::from_iter(
        chain_links.iter().flat_map(|link| [link.lacks, link.holds]).map(|node| &sets.nodes[node]),
    );
    let links = nodes.windows(2).zip([Strength::Strong, Strength::Weak].into_iter().cycle());
    links.fold(reason, |reason, (ends, strength)| {
        reason.link(strength, ends[0].candidates(board), ends[1].candidates(board))
    })
}
