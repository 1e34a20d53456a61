//! Overload checking, detectable precedences, not-last and edge finding, after Vilím, "Global
//! constraints in scheduling" (2007).
//!
//! Each rule moves one end of a window, and the other when time is reversed. Each task is
//! taken at its least duration. Reasons are written down at once, while the sets are at hand.

use super::Task;
use super::window::Window;
use crate::MAX_VALUE;
use crate::constraints::journal::Journal;
use crate::constraints::theta::{Lambda, Summary, Theta, Tree};
use crate::propagation::{Cost, Propagate, Reason};
use crate::store::{Atom, Conflict, Counter, Store};

/// The notes of a change that needs no reason, and of lengths too great to add up.
const GIVEN: u32 = u32::MAX;
const ENDLESS: u32 = u32::MAX - 1;

pub(super) struct Sequence {
    /// The first `live` may yet meet another.
    tasks: Vec<Task>,
    live: Counter,
    /// Scratch: the live tasks in order of their earliest starts, which numbers them as leaves.
    windows: Vec<Window>,
    /// Scratch: times with their leaves, sorted, and whether each leaf is in the set.
    early: Vec<(i64, usize)>,
    late: Vec<(i64, usize)>,
    is_member: Vec<bool>,
    theta: Tree<Theta>,
    lambda: Tree<Lambda>,
    /// Scratch: the reason that is being written.
    because: Vec<Atom>,
    atoms: Journal<Atom>,
    /// Where each reason begins among the atoms, and how long it is.
    reasons: Journal<(u32, usize)>,
}

fn sort_by_time(list: &mut Vec<(i64, usize)>, windows: &[Window], time: impl Fn(&Window) -> i64) {
    list.clear();
    list.extend(windows.iter().map(time).zip(0..));
    list.sort_unstable_by_key(|entry| entry.0);
}

impl Sequence {
    pub fn new(tasks: Vec<Task>, store: &mut Store) -> Self {
        Self {
            live: store.new_counter(tasks.len()),
            tasks,
            windows: Vec::new(),
            early: Vec::new(),
            late: Vec::new(),
            is_member: Vec::new(),
            theta: Tree::new(),
            lambda: Tree::new(),
            because: Vec::new(),
            atoms: Journal::new(store),
            reasons: Journal::new(store),
        }
    }

    /// Lists the windows, but for those of tasks that can never meet another.
    fn survey(&mut self, store: &mut Store) {
        let tasks = &mut self.tasks[..store.counter(self.live)];
        tasks.sort_unstable_by_key(|task| store.min(task.start));
        self.windows.clear();
        let mut busy_until = i64::MIN;
        for place in 0..tasks.len() {
            let task = tasks[place];
            let window = Window::of(task, store);
            let end = store.max(task.start) + store.max(task.duration);
            let next = tasks.get(place + 1).map_or(i64::MAX, |next| store.min(next.start));
            if busy_until > window.start || end > next {
                tasks.swap(self.windows.len(), place);
                self.windows.push(window);
            }
            busy_until = busy_until.max(end);
        }
        store.set_counter(self.live, self.windows.len());
    }

    /// The last leaf from which the members, run one after another, cannot end before `time`.
    fn block_reaching(&self, time: i64) -> usize {
        let mut length = 0;
        let reaches = |&leaf: &usize| {
            length += self.windows[leaf].length;
            self.windows[leaf].start + length >= time
        };
        self.members_from(0).rev().find(reaches).unwrap_or(0)
    }

    fn members_from(&self, first: usize) -> impl DoubleEndedIterator<Item = usize> {
        (first..self.windows.len()).filter(|&leaf| self.is_member[leaf])
    }

    /// When the members from `first` on would end, if they ran from its start without a break.
    fn end_of_block(&self, first: usize) -> i64 {
        let lengths = self.members_from(first).map(|leaf| self.windows[leaf].length);
        self.windows[first].start + lengths.sum::<i64>()
    }

    /// Has `write` give the reason for what follows, if one can be asked for.
    #[inline]
    fn justify(&mut self, store: &mut Store, write: impl FnOnce(&mut Self, &mut Vec<Atom>)) {
        if store.is_learning() {
            let mut because = std::mem::take(&mut self.because);
            write(self, &mut because);
            let len = because.len();
            let place = self.atoms.write(because.drain(..), store);
            self.reasons.note((place, len), store);
            self.because = because;
        }
    }

    /// Calls `rule` on each task in order of `time`, with the end of the members: the other tasks
    /// that must start before that time. It is spared the tasks for which they can end by `bound`.
    #[inline]
    fn sweep(
        &mut self,
        time: impl Fn(&Window) -> i64,
        bound: impl Fn(&Window) -> i64,
        mut rule: impl FnMut(&mut Self, Window, i64) -> Result<(), Conflict>,
    ) -> Result<(), Conflict> {
        sort_by_time(&mut self.early, &self.windows, time);
        self.theta.clear(self.windows.len());
        self.is_member.clear();
        self.is_member.resize(self.windows.len(), false);
        let mut members = 0;
        for place in 0..self.windows.len() {
            let (time, leaf) = self.early[place];
            while let Some(&(_, other)) = self.late.get(members).filter(|late| late.0 < time) {
                self.theta.set(other, self.windows[other].alone());
                self.is_member[other] = true;
                members += 1;
            }
            let window = self.windows[leaf];
            if self.theta.root().end <= bound(&window) {
                continue;
            }
            let end = self.theta.without(leaf).end;
            if end > bound(&window) {
                let was_member = std::mem::replace(&mut self.is_member[leaf], false);
                rule(self, window, end)?;
                self.is_member[leaf] = was_member;
            }
        }
        Ok(())
    }

    /// The latest time at which one of the members from `first` on can start.
    fn latest_start_from(&self, first: usize) -> i64 {
        self.members_from(first).map(|leaf| self.windows[leaf].latest()).fold(i64::MIN, i64::max)
    }

    /// Says that the members from `first` on start no sooner than it can, and by `latest`.
    fn explain_block(&self, first: usize, latest: i64, because: &mut Vec<Atom>) {
        let from = self.windows[first].start;
        let block = self.members_from(first).map(|leaf| &self.windows[leaf]);
        because.extend(block.flat_map(|window| window.lies_within(from, latest + window.length)));
    }

    /// A task follows all those that must start before it can end.
    fn detect_precedences(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let follow = |this: &mut Self, window: Window, start| {
            this.justify(store, |this, because| {
                let first = this.block_reaching(start);
                let latest = this.latest_start_from(first);
                because.extend([window.starts_from(latest + 1 - window.length), window.lasts()]);
                this.explain_block(first, latest, because);
            });
            store.apply(window.starts_from(start))
        };
        self.sweep(|window| window.alone().end, |window| window.start, follow)
    }

    /// A task that cannot wait for a whole set ends before one of them starts.
    fn rule_out_last(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let precede = |this: &mut Self, window: Window, _| {
            let first = this.block_reaching(window.latest() + 1);
            let latest = this.latest_start_from(first);
            this.justify(store, |this, because| {
                because.extend([window.starts_by(this.end_of_block(first) - 1), window.lasts()]);
                this.explain_block(first, latest, because);
            });
            store.apply(window.starts_by(latest - window.length))
        };
        self.sweep(|window| window.end, Window::latest, precede)
    }

    fn apply_rules(&mut self, store: &mut Store) -> Result<(), Conflict> {
        sort_by_time(&mut self.late, &self.windows, Window::latest);
        self.detect_precedences(store)?;
        self.rule_out_last(store)?;
        self.find_edges(store)
    }

    /// A task follows a whole set if with it, the set could not end in time.
    fn find_edges(&mut self, store: &mut Store) -> Result<(), Conflict> {
        sort_by_time(&mut self.late, &self.windows, |window| window.end);
        let member = |window: &Window| Lambda { set: window.alone(), extended: window.alone() };
        self.lambda.fill(self.windows.iter().map(member));
        self.is_member.fill(true);
        for place in (0..self.windows.len()).rev() {
            let (deadline, last) = self.late[place];
            let start = self.lambda.root().set.end;
            if start > deadline {
                self.justify(store, |this, because| this.explain_overload(deadline, because));
                return Err(Conflict);
            }
            while self.lambda.root().extended.end > deadline {
                let leaf = self.lambda.worst_candidate();
                if start > self.windows[leaf].start {
                    self.justify(store, |this, because| {
                        this.explain_edge(leaf, start, deadline, because);
                    });
                    store.apply(self.windows[leaf].starts_from(start))?;
                }
                self.lambda.set(leaf, Lambda::EMPTY);
            }
            self.is_member[last] = false;
            // A task that cannot move, or starts after the set, has nothing to gain.
            let window = &self.windows[last];
            let may_gain = window.start < start && window.start + window.length < window.end;
            let extended = if may_gain { window.alone() } else { Theta::EMPTY };
            self.lambda.set(last, Lambda { set: Theta::EMPTY, extended });
        }
        Ok(())
    }

    fn explain_overload(&self, deadline: i64, because: &mut Vec<Atom>) {
        let first = self.block_reaching(deadline + 1);
        let (from, to) = (self.windows[first].start, self.end_of_block(first) - 1);
        let block = self.members_from(first).map(|leaf| &self.windows[leaf]);
        because.extend(block.flat_map(|window| window.lies_within(from, to)));
    }

    fn explain_edge(&mut self, leaf: usize, start: i64, deadline: i64, because: &mut Vec<Atom>) {
        // One block is too long with the task in it, and the task must wait for another.
        self.is_member[leaf] = true;
        let crowded = self.block_reaching(deadline + 1);
        let to = self.end_of_block(crowded) - 1;
        self.is_member[leaf] = false;
        let awaited = self.block_reaching(start);
        let window = &self.windows[leaf];
        because.extend([window.starts_from(self.windows[crowded].start), window.lasts()]);
        let (outer, inner) = (crowded.min(awaited), crowded.max(awaited));
        for other in self.members_from(outer) {
            let from = self.windows[if other < inner { outer } else { inner }].start;
            because.extend(self.windows[other].lies_within(from, to));
        }
    }
}

impl Propagate for Sequence {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        store.note(GIVEN);
        let live = &self.tasks[..store.counter(self.live)];
        live.iter().try_for_each(|task| store.at_least(task.duration, 0))?;
        self.survey(store);
        if self.windows.is_empty() {
            store.retire();
            return Ok(());
        }
        // No schedule spans more than this, and the trees' sums then fit.
        if self.windows.iter().fold(0, |sum, w| w.length.saturating_add(sum)) > 3 * MAX_VALUE {
            store.note(ENDLESS);
            return Err(Conflict);
        }
        self.apply_rules(store)?;
        self.windows.iter_mut().for_each(Window::reverse);
        self.windows.reverse();
        self.windows.sort_unstable_by_key(|window| window.start);
        self.apply_rules(store)
    }

    fn explain(&mut self, reason: &mut Reason) {
        match reason.note {
            GIVEN => {}
            ENDLESS => self.tasks.iter().for_each(|task| reason.add_min(task.duration)),
            note => {
                let (place, len) = self.reasons[note as usize];
                self.atoms[place as usize..][..len].iter().for_each(|&atom| reason.add(atom));
            }
        }
    }

    fn cost(&self) -> Cost {
        if self.tasks.len() < 100 { Cost::Medium } else { Cost::High }
    }
}
