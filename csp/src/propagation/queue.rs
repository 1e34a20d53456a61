//! The propagators waiting to run: cheapest first, and otherwise in order of arrival.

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
    pub fn set_barred(&mut self, propagator: u32, is_barred: bool) {
        self.queued[propagator as usize] = is_barred;
    }

    /// Turns the order round. Bounds that move along a chain against the order of the queue gain
    /// one link a round, and with it, all the links.
    pub fn reverse(&mut self) {
        self.waiting.iter_mut().for_each(|waiting| waiting.make_contiguous().reverse());
    }

    pub fn clear(&mut self) {
        while self.pop().is_some() {}
    }
}
