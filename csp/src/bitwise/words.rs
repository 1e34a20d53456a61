//! The domains as words, with the not-equals between them and the queue of filters.

use std::ops::Index;

use super::{is_single, values};
use crate::store::{Conflict, bits, mask_of};

/// A domain: bit `i` stands for the `i`-th value from the base.
pub(super) type Word = u16;
/// A variable's index here. Any is in range, so reading a domain needs no check.
pub(super) type Slot = u8;

pub(super) const SLOTS: usize = 1 << Slot::BITS;
pub(super) const MOST_FILTERS: usize = 512;

pub(super) type SlotSet = [u64; SLOTS / 64];
type FilterSet = [u64; MOST_FILTERS / 64];

pub(super) struct Words {
    words: [Word; SLOTS],
    /// The slots that must differ from each, as sets, and as lists that end where the next starts.
    peers: Box<[SlotSet; SLOTS]>,
    peer_lists: Vec<Slot>,
    list_starts: Vec<usize>,
    /// The filters that read each slot, those that are due, and the one that is running.
    watchers: Box<[FilterSet; SLOTS]>,
    queue: FilterSet,
    running: usize,
    /// The fixed slots whose peers may still have their values.
    fixed: Vec<Slot>,
}

#[inline(always)]
fn insert(set: &mut [u64], index: usize) {
    set[index / 64] |= 1 << (index % 64);
}

pub(super) fn set_of(slots: &[Slot]) -> SlotSet {
    let mut set = SlotSet::default();
    slots.iter().for_each(|&slot| insert(&mut set, slot.into()));
    set
}

pub(super) fn contains(set: &SlotSet, slot: Slot) -> bool {
    set[usize::from(slot) / 64] >> (slot % 64) & 1 != 0
}

impl Index<Slot> for Words {
    type Output = Word;

    #[inline(always)]
    fn index(&self, slot: Slot) -> &Word {
        &self.words[usize::from(slot)]
    }
}

impl Words {
    pub fn new() -> Self {
        Self {
            words: [0; SLOTS],
            peers: Box::new([SlotSet::default(); SLOTS]),
            peer_lists: Vec::new(),
            list_starts: Vec::new(),
            watchers: Box::new([FilterSet::default(); SLOTS]),
            queue: FilterSet::default(),
            running: 0,
            fixed: Vec::new(),
        }
    }

    /// Makes all of `slots` differ.
    pub fn add_peers(&mut self, slots: &[Slot]) {
        let set = set_of(slots);
        for own in slots.iter().map(|&slot| usize::from(slot)) {
            self.peers[own].iter_mut().zip(set).for_each(|(peers, new)| *peers |= new);
            self.peers[own][own / 64] &= !(1 << (own % 64));
        }
    }

    /// Call it once the peers of all `len` slots are added.
    pub fn list_peers(&mut self, len: usize) {
        let Self { peers, peer_lists, list_starts, .. } = self;
        peer_lists.reserve(32 * len);
        list_starts.push(0);
        for set in &peers[..len] {
            for (at, &word) in set.iter().enumerate() {
                bits(word).for_each(|bit| peer_lists.push((64 * at + bit) as Slot));
            }
            list_starts.push(peer_lists.len());
        }
    }

    pub fn are_peers(&self, a: Slot, b: Slot) -> bool {
        contains(&self.peers[usize::from(a)], b)
    }

    pub fn watch(&mut self, slot: Slot, filter: usize) {
        insert(&mut self.watchers[usize::from(slot)], filter);
    }

    /// The domains of the first `len` slots.
    #[inline]
    pub fn first(&self, len: usize) -> &[Word] {
        &self.words[..len]
    }

    /// Sets a domain, and wakes nothing.
    #[inline]
    pub fn load(&mut self, slot: Slot, word: Word) {
        self.words[usize::from(slot)] = word;
    }

    /// Queues what a change to `slot` concerns.
    #[inline(always)]
    pub fn wake(&mut self, slot: Slot) {
        let watchers = &self.watchers[usize::from(slot)];
        self.queue.iter_mut().zip(watchers).for_each(|(due, watcher)| *due |= watcher);
        if is_single(self[slot]) {
            self.fixed.push(slot);
        }
    }

    /// Removes from `slot` the values that are not `kept`.
    #[inline(always)]
    pub fn keep(&mut self, slot: Slot, kept: Word) -> Result<(), Conflict> {
        if self[slot] & !kept != 0 {
            let word = self[slot] & kept;
            if word == 0 {
                return Err(Conflict);
            }
            self.load(slot, word);
            self.wake(slot);
        }
        Ok(())
    }

    /// Keeps the running filter's changes so far from making it run again.
    #[inline(always)]
    pub fn skip_own_changes(&mut self) {
        self.queue[self.running / 64 % self.queue.len()] &= !(1 << (self.running % 64));
    }

    /// Takes the first filter that is due, from the index `from` on.
    #[inline(always)]
    pub fn next_filter(&mut self, from: usize) -> Option<usize> {
        let (mut at, mut due) = (from / 64, self.queue.get(from / 64)? & u64::MAX << (from % 64));
        while due == 0 {
            at += 1;
            due = *self.queue.get(at)?;
        }
        self.running = 64 * at + due.trailing_zeros() as usize;
        self.skip_own_changes();
        Some(self.running)
    }

    pub fn clear_queue(&mut self) {
        self.queue = FilterSet::default();
        self.fixed.clear();
    }

    /// Removes the value of each fixed slot from its peers, or gives two that are equal.
    #[inline(always)]
    pub fn strike_fixed(&mut self) -> Result<(), [Slot; 2]> {
        while let Some(own) = self.fixed.pop() {
            self.strike(own)?;
        }
        Ok(())
    }

    fn strike(&mut self, own: Slot) -> Result<(), [Slot; 2]> {
        let (value, end) = (self[own], self.list_starts[usize::from(own) + 1]);
        for start in (self.list_starts[usize::from(own)]..end).step_by(64) {
            // Which peers have the value is hard to predict, so all are tested first.
            let chunk = &self.peer_lists[start..end.min(start + 64)];
            for at in bits(mask_of(chunk, |&peer| self[peer] & value != 0)) {
                let peer = self.peer_lists[start + at];
                self.keep(peer, !value).or(Err([own, peer]))?;
            }
        }
        Ok(())
    }

    /// Given that some one of `slots` has each `required` value, removes it from each slot that
    /// differs from all of those which could.
    #[inline(always)]
    pub fn point(&mut self, slots: &[Slot], required: Word) -> Result<(), Conflict> {
        values(required).try_for_each(|value| self.point_value(slots, 1 << value))
    }

    fn point_value(&mut self, slots: &[Slot], value: Word) -> Result<(), Conflict> {
        let (mut common, mut is_held) = ([u64::MAX; SLOTS / 64], false);
        for &slot in slots {
            let lacks = u64::from(self[slot] & value == 0).wrapping_neg();
            is_held |= lacks == 0;
            let peers = &self.peers[usize::from(slot)];
            common.iter_mut().zip(peers).for_each(|(common, peers)| *common &= peers | lacks);
        }
        if !is_held {
            return Err(Conflict);
        }
        for (at, common) in common.into_iter().enumerate() {
            // Few of them still have the value, and which is hard to predict.
            let has = |bit: usize| u64::from(self[(64 * at + bit) as Slot] & value != 0) << bit;
            let holders = bits(common).fold(0, |holders, bit| holders | has(bit));
            bits(holders).try_for_each(|bit| self.keep((64 * at + bit) as Slot, !value))?;
        }
        Ok(())
    }
}
