//! The propagator queue: cheapest first, and first in, first out within one cost.

use std::collections::VecDeque;

use crate::budget::Cost;

#[derive(Default)]
pub(super) struct Queue {
    waiting: [VecDeque<u32>; 3],
    queued: Vec<bool>,
}

impl Queue {
    /// Makes room for one more propagator.
    pub fn grow(&mut self) {
        self.queued.push(false);
    }

    #[inline]
    pub fn push(&mut self, propagator: u32, cost: Cost) {
        if !std::mem::replace(&mut self.queued[propagator as usize], true) {
            self.waiting[cost as usize].push_back(propagator);
        }
    }

    #[inline]
    pub fn pop(&mut self) -> Option<(u32, Cost)> {
        [Cost::Low, Cost::Medium, Cost::High].into_iter().find_map(|cost| {
            let propagator = self.waiting[cost as usize].pop_front()?;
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
        self.waiting.iter_mut().for_each(|waiting| waiting.make_contiguous().reverse());
    }

    pub fn clear(&mut self) {
        while self.pop().is_some() {}
    }
}
