//! Variables that fit one of some rows of sets, such as the combinations of a killer cage.
//!
//! Each row has a lane of a vector, in which naked and hidden singles show whether the variables can
//! fit it, and how.

use std::array;

use super::{Slots, Word, Words, is_single};
use crate::store::Conflict;

const LANES: usize = 16;
pub(super) const MOST_COLUMNS: usize = 16;

type Lanes = [Word; LANES];

pub(super) struct Rows {
    pub slots: Slots,
    /// All ones if the slots differ.
    differ: Word,
    /// For each vector of rows: the values that some slot must have, and then the sets of each slot.
    /// Empty sets fill the last.
    vectors: Vec<Lanes>,
}

/// All ones if `word` is empty, so that the lanes need no branches.
#[inline(always)]
fn if_empty(word: Word) -> Word {
    Word::from(word == 0).wrapping_neg()
}

#[inline(always)]
fn if_single(word: Word) -> Word {
    if_empty(word & word.wrapping_sub(1))
}

#[inline(always)]
fn lanes(lane: impl FnMut(usize) -> Word) -> Lanes {
    array::from_fn(lane)
}

#[inline(always)]
fn union(lanes: Lanes) -> Word {
    lanes.into_iter().fold(0, |union, word| union | word)
}

impl Rows {
    /// Each of `rows` has a set for each of `slots`.
    pub fn new(slots: Slots, differ: bool, rows: &[Vec<Word>]) -> Self {
        let required = |row: &Vec<Word>| {
            let all = row.iter().fold(0, |all, set| all | set);
            let is_tight = differ && all.count_ones() as usize <= row.len();
            row.iter().filter(|&&set| is_tight || is_single(set)).fold(0, |all, set| all | set)
        };
        let mut vectors = Vec::new();
        for chunk in rows.chunks(LANES) {
            vectors.push(lanes(|lane| chunk.get(lane).map_or(0, required)));
            let column = |place: usize| lanes(|lane| chunk.get(lane).map_or(0, |row| row[place]));
            vectors.extend((0..slots.len()).map(column));
        }
        Self { slots, differ: Word::from(differ).wrapping_neg(), vectors }
    }

    /// The work of a run, in runs of a simple filter.
    pub fn work(&self) -> usize {
        1 + self.vectors.len() / 8
    }

    pub fn prune(&self, words: &mut Words) -> Result<(), Conflict> {
        // The places of the open slots come first.
        let (mut places, mut open, mut end) = ([0; MOST_COLUMNS], 0, self.slots.len());
        let (mut fixed, mut left) = (0, 0);
        for (place, word) in self.slots.iter().map(|&slot| words[slot]).enumerate() {
            let is_fixed = is_single(word);
            end -= usize::from(is_fixed);
            places[if is_fixed { end } else { open } % MOST_COLUMNS] = place as u8;
            open += usize::from(!is_fixed);
            (fixed, left) = (fixed | word & if_single(word), left | word);
        }
        let (open, closed) = places[..self.slots.len()].split_at(open);
        let (mut supports, mut required, mut is_possible) = ([0; MOST_COLUMNS], Word::MAX, false);
        // What each open slot can take in each lane.
        let mut choices = [[0; LANES]; MOST_COLUMNS];
        for vector in self.vectors.chunks_exact(self.slots.len() + 1) {
            let fitting = |place: u8| {
                let word = words[self.slots[usize::from(place)]];
                lanes(|l| vector[usize::from(place) + 1][l] & word)
            };
            let needed = vector[0].map(|needed| needed & !fixed);
            let mut failed = needed.map(|needed| needed & !left);
            for &place in closed {
                let own = fitting(place);
                failed = lanes(|l| failed[l] | if_empty(own[l]));
            }
            if union(failed.map(if_empty)) == 0 {
                continue;
            }
            let (mut twice, mut once, mut placed) = ([0; LANES], [0; LANES], [0; LANES]);
            for (&place, own) in open.iter().zip(&mut choices) {
                *own = fitting(place);
                let single = own.map(|own| own & if_single(own) & self.differ);
                failed = lanes(|l| failed[l] | placed[l] & single[l]);
                placed = lanes(|l| placed[l] | single[l]);
                twice = lanes(|l| twice[l] | once[l] & own[l]);
                once = lanes(|l| once[l] | own[l]);
            }
            failed = lanes(|l| failed[l] | needed[l] & !once[l]);
            let lone = lanes(|l| needed[l] & !twice[l]);
            for own in &mut choices[..open.len()] {
                let hidden = lanes(|l| own[l] & lone[l]);
                let allowed = lanes(|l| hidden[l] & if_single(hidden[l]) | if_empty(hidden[l]));
                *own = lanes(|l| own[l] & allowed[l] & (!placed[l] | if_single(own[l])));
                failed = lanes(|l| failed[l] | if_empty(own[l]));
            }
            let alive = failed.map(if_empty);
            is_possible |= union(alive) != 0;
            required &= !union(lanes(|l| !needed[l] & alive[l]));
            for (support, own) in supports.iter_mut().zip(&choices[..open.len()]) {
                *support |= union(lanes(|l| own[l] & alive[l]));
            }
        }
        if !is_possible {
            return Err(Conflict);
        }
        let (mut once, mut twice) = (0, 0);
        for (&place, support) in open.iter().zip(supports) {
            words.keep(self.slots[usize::from(place)], support)?;
            (once, twice) = (once | support, twice | once & support);
        }
        // If that fixed every slot, then it did so within one row.
        words.skip_own_changes();
        words.point(&self.slots, required & twice)
    }
}
