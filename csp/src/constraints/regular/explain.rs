//! Why an automaton pruned: a minimal set of lost letters that cuts every accepted path against
//! the goal (Gange, Stuckey and Szymanek, "MDD propagators with explanation", 2011).

use super::automaton::{Graph, Links};
use crate::constraints::alphabet::{Tracker, add_absent, full, has, ones};
use crate::propagation::Reason;
use crate::store::bits;

/// Scratch. The first three have a set for each layer.
#[derive(Default)]
pub(super) struct Cut {
    /// The letters that each item had at the root and, of those, in the past.
    possible: Vec<u64>,
    present: Vec<u64>,
    /// The states from which the present letters lead to acceptance.
    hopeful: Vec<u64>,
    /// The states that the letters outside the reason lead to. None is hopeful.
    reached: Vec<u64>,
    next: Vec<u64>,
    blamed: Vec<u64>,
}

/// Sets `next` to those of the `live` states that `letters` lead to from `states`.
#[inline]
fn step(links: &Links, states: &[u64], letters: &[u64], live: &[u64], next: &mut [u64]) {
    next.fill(0);
    for (at, &word) in states.iter().enumerate() {
        for state in bits(word) {
            for link in links.of(64 * at + state) {
                let is_taken = link.letters & letters[link.at as usize] != 0;
                next[link.other as usize / 64] |= u64::from(is_taken) << (link.other % 64);
            }
        }
    }
    next.iter_mut().zip(live).for_each(|(next, live)| *next &= live);
}

impl Cut {
    /// `live` has the states of each layer that were on an accepted path at the root.
    pub fn explain(&mut self, graph: &Graph, items: &[Tracker], live: &[u64], reason: &mut Reason) {
        let (width, words) = (graph.accepting.len(), graph.alphabet.words());
        self.read(graph, items, reason);
        self.hopeful.clear();
        self.hopeful.extend(live);
        for item in (0..items.len()).rev() {
            let (before, after) = self.hopeful[item * width..].split_at_mut(width);
            let (letters, live) = (&self.present[item * words..], &live[item * width..]);
            step(&graph.incoming, &after[..width], letters, live, before);
        }

        self.reached.clear();
        self.reached.extend(&live[..width]);
        self.next.resize(width, 0);
        self.blamed.resize(words, 0);
        for (item, tracker) in items.iter().enumerate() {
            let hopeful = &self.hopeful[(item + 1) * width..][..width];
            let allowed = &mut self.possible[item * words..][..words];
            if allowed.iter().ne(&self.present[item * words..][..words]) {
                self.blamed.fill(0);
                for state in ones(self.reached.iter().copied()) {
                    for link in graph.outgoing.of(state) {
                        let letters = link.letters & allowed[link.at as usize];
                        let is_hopeful = has(hopeful, link.other as usize);
                        self.blamed[link.at as usize] |= letters * u64::from(is_hopeful);
                    }
                }
                allowed.iter_mut().zip(&self.blamed).for_each(|(word, blamed)| *word &= !blamed);
                let blamed = ones(self.blamed.iter().copied());
                add_absent(reason, tracker.term, blamed.map(|letter| graph.alphabet.value(letter)));
            }
            let live = &live[(item + 1) * width..];
            step(&graph.outgoing, &self.reached, allowed, live, &mut self.next);
            std::mem::swap(&mut self.reached, &mut self.next);
            if self.reached.iter().all(|&word| word == 0) {
                break;
            }
        }
    }

    /// Lists each item's letters. The one that was pruned has only those against the goal.
    fn read(&mut self, graph: &Graph, items: &[Tracker], reason: &Reason) {
        let alphabet = &graph.alphabet;
        self.possible.clear();
        self.present.clear();
        for (item, &Tracker { term, .. }) in items.iter().enumerate() {
            let goal = reason.goal.filter(|_| item == reason.note as usize);
            for (at, all) in full(alphabet.len()).enumerate() {
                let among = goal.map_or(all, |goal| alphabet.ruled_out(goal, term, at));
                let possible = alphabet.present(reason.past.root(), term, at, among);
                self.possible.push(possible);
                self.present.push(alphabet.present(reason.past, term, at, possible));
            }
        }
    }
}
