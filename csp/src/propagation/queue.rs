//! The propagator queue: cheapest first, and first in, first out within one cost.

use crate::budget::Cost;

#[derive(Default)]
pub(super) struct Queue {
    waiting: [Ring; 3],
    queued: Vec<bool>,
}

/// A ring buffer that always has a free slot, so that a push needs no branch.
#[derive(Default)]
struct Ring {
    /// Its length is a power of two, and over the number of `propagators` that can come here.
    slots: Vec<u32>,
    propagators: usize,
    /// How many have been popped, and pushed. Both wrap around.
    head: usize,
    tail: usize,
}

impl Ring {
    /// Moves those that are waiting to the start, and returns them.
    fn make_contiguous(&mut self) -> &mut [u32] {
        let start = self.head & self.slots.len().saturating_sub(1);
        self.slots.rotate_left(start);
        (self.head, self.tail) = (0, self.tail.wrapping_sub(self.head));
        &mut self.slots[..self.tail]
    }
}

impl Queue {
    /// Makes room for one more propagator.
    pub fn grow(&mut self, cost: Cost) {
        self.queued.push(false);
        let ring = &mut self.waiting[cost as usize];
        ring.propagators += 1;
        if ring.propagators >= ring.slots.len() {
            ring.make_contiguous();
            ring.slots.resize((2 * ring.propagators).max(32), 0);
        }
    }

    #[inline]
    pub fn push(&mut self, propagator: u32, cost: Cost) {
        self.push_if(true, propagator, cost);
    }

    /// Whether a propagator is wanted and not yet waiting is hard to predict.
    #[inline(always)]
    pub fn push_if(&mut self, is_wanted: bool, propagator: u32, cost: Cost) {
        let Ring { slots, tail, .. } = &mut self.waiting[cost as usize];
        let (queued, mask) = (&mut self.queued[propagator as usize], slots.len() - 1);
        slots[*tail & mask] = propagator;
        *tail = tail.wrapping_add(usize::from(is_wanted & !*queued));
        *queued |= is_wanted;
    }

    #[inline]
    pub fn pop(&mut self) -> Option<(u32, Cost)> {
        [Cost::Low, Cost::Medium, Cost::High].into_iter().find_map(|cost| {
            let Ring { slots, head, tail, .. } = &mut self.waiting[cost as usize];
            let propagator = (head != tail).then(|| slots[*head & (slots.len() - 1)])?;
            *head = head.wrapping_add(1);
            self.queued[propagator as usize] = false;
            Some((propagator, cost))
        })
    }

    /// Keeps `propagator`, which is not waiting, out of the queue, or lets it in again.
    #[inline]
    pub fn set_blocked(&mut self, propagator: u32, is_blocked: bool) {
        self.queued[propagator as usize] = is_blocked;
    }

    /// Reverses the queue. A bound that moves along a chain against the queue's order advances one
    /// propagator per round, and in that order, the whole chain.
    pub fn reverse(&mut self) {
        self.waiting.iter_mut().for_each(|ring| ring.make_contiguous().reverse());
    }

    pub fn clear(&mut self) {
        while self.pop().is_some() {}
    }
}
