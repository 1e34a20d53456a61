//! Why an automaton pruned: the lost letters that cut off the states on either side of the item
//! (the incremental way of Gange, Stuckey and Szymanek, "MDD propagators with explanation", 2011).
//!
//! Each state that is lost has its [`Fate`] written down, so a reason visits only the states that
//! it depends on.

use super::automaton::Graph;
use crate::constraints::alphabet::{Tracker, add_absent};
use crate::constraints::bitset::{full, insert, ones};
use crate::propagation::Reason;
use crate::store::{Counter, Store, bits};

/// The side of a state on which it lost its last link.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Before,
    After,
}

/// When a state was lost and on which side, ordered by the former.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fate(u32);

impl Fate {
    /// Lost before the first decision, which needs no reason.
    const ROOT: Self = Self(0);
    const LIVE: Self = Self(u32::MAX);

    #[inline]
    fn is_on(self, side: Side) -> bool {
        self.0 % 2 == side as u32
    }
}

/// How the states of each layer were lost.
pub(super) struct Record {
    states: usize,
    fates: Vec<Fate>,
    /// The places in `fates` that were written, in order, and how many backtracking has left so.
    /// The rest are later than any change that could be asked about, so they can wait.
    log: Vec<usize>,
    standing: Counter,
    /// The letters that each item had at the root.
    possible: Vec<u64>,
    /// Scratch: for each [`Side`], the states of one layer whose loss is yet to be explained.
    lost: [Vec<u64>; 2],
    next: Vec<u64>,
    /// Scratch: the letters of one item that are in the reason.
    blamed: Vec<u64>,
}

impl Record {
    pub fn new(graph: &Graph, items: usize, store: &mut Store) -> Self {
        let (states, width) = (graph.states, graph.accepting.len());
        let mut fates = vec![Fate::ROOT; (items + 1) * states];
        fates[graph.start] = Fate::LIVE;
        fates[states..items * states].fill(Fate::LIVE);
        ones(graph.accepting.iter().copied())
            .for_each(|at| fates[items * states + at] = Fate::LIVE);
        Self {
            states,
            fates,
            log: Vec::new(),
            standing: store.new_counter(0),
            possible: (0..items).flat_map(|_| full(graph.alphabet.len())).collect(),
            lost: [vec![0; width], vec![0; width]],
            next: vec![0; width],
            blamed: vec![0; graph.alphabet.words()],
        }
    }

    /// Writes down that `layer` has `lost` these states, counted from `first`.
    pub fn lose(&mut self, layer: usize, first: usize, lost: u64, side: Side, store: &mut Store) {
        for place in bits(lost).map(|bit| layer * self.states + first + bit) {
            self.fates[place] = Fate::ROOT;
            if store.depth() > 0 {
                self.log.push(place);
                self.fates[place] = Fate(2 * self.log.len() as u32 + side as u32);
            }
        }
        store.set_counter(self.standing, self.log.len());
    }

    /// Forgets the losses that backtracking has undone. A run begins with this.
    pub fn rewind(&mut self, store: &Store) {
        for place in self.log.drain(store.counter(self.standing)..) {
            self.fates[place] = Fate::LIVE;
        }
    }

    pub fn set_possible(&mut self, item: usize, letters: &[u64]) {
        self.possible[item * letters.len()..][..letters.len()].copy_from_slice(letters);
    }

    pub fn explain(&mut self, graph: &Graph, items: &[Tracker], reason: &mut Reason) {
        let item = reason.note as usize;
        self.lost.iter_mut().for_each(|lost| lost.fill(0));
        self.begin(graph, &items[item], reason);
        self.add_blamed(&items[item], reason);
        for item in (0..item).rev() {
            if !self.step(graph, item, Side::Before) {
                break;
            }
            self.add_blamed(&items[item], reason);
        }
        for (item, tracker) in items.iter().enumerate().skip(item + 1) {
            if !self.step(graph, item, Side::After) {
                break;
            }
            self.add_blamed(tracker, reason);
        }
    }

    /// Accounts for each link of the pruned item that goes against the goal.
    fn begin(&mut self, graph: &Graph, Tracker { term, alphabet, .. }: &Tracker, reason: &Reason) {
        let item = reason.note as usize;
        let (sources, targets) = self.fates[item * self.states..].split_at(self.states);
        for at in 0..alphabet.words() {
            let against = reason.goal.map_or(u64::MAX, |goal| alphabet.ruled_out(goal, *term, at));
            let against = against & self.possible[item * alphabet.words() + at];
            let present = alphabet.present(reason.past, *term, at, against);
            let is_due = |&(_, &source): &(usize, &Fate)| against != 0 && source != Fate::ROOT;
            for (state, &source) in sources.iter().enumerate().filter(is_due) {
                for link in graph.outgoing.of(state) {
                    let (letters, target) = (link.letters & against, targets[link.other as usize]);
                    if letters == 0 || link.at as usize != at || target == Fate::ROOT {
                        continue;
                    }
                    // A link whose letter was present had lost an end, and not through that link.
                    if letters & present == 0 {
                        self.blamed[at] |= letters;
                    } else if source < target {
                        insert(&mut self.lost[Side::Before as usize], state);
                    } else {
                        insert(&mut self.lost[Side::After as usize], link.other as usize);
                    }
                }
            }
        }
    }

    #[inline]
    fn add_blamed(&mut self, Tracker { term, alphabet, .. }: &Tracker, reason: &mut Reason) {
        if self.blamed.iter().any(|&word| word != 0) {
            add_absent(reason, *term, ones(self.blamed.iter().copied()).map(|l| alphabet.value(l)));
            self.blamed.fill(0);
        }
    }

    /// Explains the states that have `item` on this `side`, by its letters and by the states beyond
    /// it. Says whether there were any to explain.
    #[inline]
    fn step(&mut self, graph: &Graph, item: usize, side: Side) -> bool {
        let Self { lost, next, blamed, .. } = self;
        let lost = &mut lost[side as usize];
        if lost.iter().all(|&word| word == 0) {
            return false;
        }
        let (before, after) = self.fates[item * self.states..].split_at(self.states);
        let (links, near, far) = match side {
            Side::Before => (&graph.incoming, after, before),
            Side::After => (&graph.outgoing, before, after),
        };
        let possible = &self.possible[item * blamed.len()..];
        // A link whose letters are all blamed needs no other reason, so news of one means a
        // second pass.
        let mut is_news = true;
        while std::mem::take(&mut is_news) {
            for (at, &word) in lost.iter().enumerate() {
                for state in bits(word).map(|bit| 64 * at + bit) {
                    for link in links.of(state) {
                        let (at, other) = (link.at as usize, link.other as usize);
                        if link.letters & possible[at] & !blamed[at] == 0
                            || far[other] == Fate::ROOT
                        {
                            continue;
                        }
                        if far[other] < near[state] && far[other].is_on(side) {
                            insert(next, other);
                        } else {
                            blamed[at] |= link.letters & possible[at];
                            is_news |= next.iter().any(|&word| word != 0);
                        }
                    }
                }
            }
            if is_news {
                next.fill(0);
            }
        }
        lost.iter_mut().zip(next).for_each(|(lost, next)| *lost = std::mem::take(next));
        true
    }
}
