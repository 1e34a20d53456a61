//! Overload checking, detectable precedences, not-last and edge finding, after Vilím, "Global
//! constraints in scheduling" (2007).
//!
//! Each rule moves one end of a window, and the other when time is mirrored. Each task is taken at
//! its least duration. Reasons are eager, as the task sets would be costly to find again.
//!
//! A task that may be absent is in no set. The rules still find the bounds that it would have if it
//! were present, and it is absent if it cannot meet them.

use super::Task;
use super::window::Window;
use crate::MAX_VALUE;
use crate::constraints::theta_tree::{Summary, Theta, ThetaLambda, ThetaTree};
use crate::constraints::trailed_vec::TrailedVec;
use crate::propagation::{Cost, Propagate, ReasonBuilder};
use crate::store::{Atom, Conflict, Store, Trailed};

/// The reason data of a change that needs no reason, and of durations whose sum is too great.
const NO_REASON: u32 = u32::MAX;
const TOO_LONG: u32 = u32::MAX - 1;

/// Each pruning may read every window. A run that has read this many lets the engine read the clock.
const MOST_WORK: usize = 1 << 18;

pub(super) struct UnaryResource {
    /// The first `live` may yet meet another.
    tasks: Vec<Task>,
    live: Trailed,
    /// Scratch: the live tasks in order of their earliest starts, which numbers them as leaves.
    windows: Vec<Window>,
    /// Scratch: times with their leaves, sorted, and whether each leaf is in the set.
    early: Vec<(i64, usize)>,
    late: Vec<(i64, usize)>,
    is_member: Vec<bool>,
    theta: ThetaTree<Theta>,
    lambda: ThetaTree<ThetaLambda>,
    /// How many more prunings this run may make.
    prunings_left: usize,
    /// Scratch: the reason that is being written.
    explanation: Vec<Atom>,
    atoms: TrailedVec<Atom>,
    /// Where each reason begins among the atoms, and how long it is.
    reasons: TrailedVec<(u32, usize)>,
}

fn sort_by_time(list: &mut Vec<(i64, usize)>, windows: &[Window], time: impl Fn(&Window) -> i64) {
    list.clear();
    list.extend(windows.iter().map(time).zip(0..));
    list.sort_unstable_by_key(|entry| entry.0);
}

impl UnaryResource {
    pub fn new(tasks: Vec<Task>, store: &mut Store) -> Self {
        Self {
            live: store.new_trailed(tasks.len()),
            tasks,
            windows: Vec::new(),
            early: Vec::new(),
            late: Vec::new(),
            is_member: Vec::new(),
            theta: ThetaTree::new(),
            lambda: ThetaTree::new(),
            prunings_left: 0,
            explanation: Vec::new(),
            atoms: TrailedVec::new(store),
            reasons: TrailedVec::new(store),
        }
    }

    /// Lists the windows, but for those of tasks that are absent or can never meet another.
    fn collect_windows(&mut self, store: &mut Store) {
        let tasks = &mut self.tasks[..store.trailed(self.live)];
        tasks.sort_unstable_by_key(|task| store.min(task.start));
        self.windows.clear();
        let mut busy_until = i64::MIN;
        for pos in 0..tasks.len() {
            let task = tasks[pos];
            if store.max(task.presence) == 0 {
                continue;
            }
            let window = Window::of(task, store);
            let end = store.max(task.start) + store.max(task.duration);
            let next = tasks.get(pos + 1).map_or(i64::MAX, |next| store.min(next.start));
            if busy_until > window.est || end > next {
                tasks.swap(self.windows.len(), pos);
                self.windows.push(window);
            }
            busy_until = busy_until.max(end);
        }
        store.set_trailed(self.live, self.windows.len());
    }

    /// The last leaf from which the members, run one after another, cannot end before `time`.
    fn block_reaching(&self, time: i64) -> usize {
        let mut length = 0;
        let reaches = |&leaf: &usize| {
            length += self.windows[leaf].length;
            self.windows[leaf].est + length >= time
        };
        self.members_from(0).rev().find(reaches).unwrap_or(0)
    }

    fn members_from(&self, first: usize) -> impl DoubleEndedIterator<Item = usize> {
        (first..self.windows.len()).filter(|&leaf| self.is_member[leaf])
    }

    /// When the members from `first` on would end, if they ran from its start without a break.
    fn end_of_block(&self, first: usize) -> i64 {
        let lengths = self.members_from(first).map(|leaf| self.windows[leaf].length);
        self.windows[first].est + lengths.sum::<i64>()
    }

    fn take_pruning(&mut self) -> bool {
        self.prunings_left.checked_sub(1).map(|left| self.prunings_left = left).is_some()
    }

    /// Has `write` give the reason for what follows, if one can be asked for.
    #[inline]
    fn justify(&mut self, store: &mut Store, write: impl FnOnce(&mut Self, &mut Vec<Atom>)) {
        if store.is_learning() {
            let mut explanation = std::mem::take(&mut self.explanation);
            write(self, &mut explanation);
            let len = explanation.len();
            let pos = self.atoms.write(explanation.drain(..), store);
            self.reasons.push_reason_data((pos, len), store);
            self.explanation = explanation;
        }
    }

    /// Requires `bound` of the task if it is present, for the reason that `write` gives.
    #[inline]
    fn prune(
        &mut self,
        window: Window,
        bound: Atom,
        store: &mut Store,
        write: impl FnOnce(&mut Self, &mut Vec<Atom>),
    ) -> Result<(), Conflict> {
        if !window.is_present && store.truth(bound) != Some(false) || !self.take_pruning() {
            return Ok(());
        }
        self.justify(store, |this, explanation| {
            write(this, explanation);
            explanation.extend(window.lasts().chain((!window.is_present).then_some(!bound)));
        });
        store.apply(if window.is_present { bound } else { window.absence() })
    }

    /// Calls `rule` on each task in order of `time`, with the earliest completion time of Θ: the
    /// other tasks that must start before that time. Tasks for which Θ can end by `bound` are
    /// skipped.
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
        for pos in 0..self.windows.len() {
            let (time, leaf) = self.early[pos];
            while let Some(&(_, other)) = self.late.get(members).filter(|late| late.0 < time) {
                if self.windows[other].is_present {
                    self.theta.set(other, self.windows[other].alone());
                    self.is_member[other] = true;
                }
                members += 1;
            }
            let window = self.windows[leaf];
            if self.theta.root().ect <= bound(&window) {
                continue;
            }
            let end = self.theta.without(leaf).ect;
            if end > bound(&window) && self.prunings_left > 0 {
                let was_member = std::mem::replace(&mut self.is_member[leaf], false);
                rule(self, window, end)?;
                self.is_member[leaf] = was_member;
            }
        }
        Ok(())
    }

    /// The latest time at which one of the members from `first` on can start.
    fn latest_start_from(&self, first: usize) -> i64 {
        self.members_from(first).map(|leaf| self.windows[leaf].lst()).fold(i64::MIN, i64::max)
    }

    /// Says that the members from `first` on start no sooner than it can, and by `latest`.
    fn explain_block(&self, first: usize, latest: i64, explanation: &mut Vec<Atom>) {
        let from = self.windows[first].est;
        let block = self.members_from(first).map(|leaf| &self.windows[leaf]);
        explanation
            .extend(block.flat_map(|window| window.lies_within(from, latest + window.length)));
    }

    /// A task follows all those that must start before it can end.
    fn detectable_precedences(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let follow = |this: &mut Self, window: Window, start| {
            this.prune(window, window.starts_from(start), store, |this, explanation| {
                let first = this.block_reaching(start);
                let latest = this.latest_start_from(first);
                explanation.push(window.starts_from(latest + 1 - window.length));
                this.explain_block(first, latest, explanation);
            })
        };
        self.sweep(|window| window.alone().ect, |window| window.est, follow)
    }

    /// A task that cannot wait for a whole set ends before one of them starts.
    fn not_last(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let precede = |this: &mut Self, window: Window, _| {
            // This seldom rules a task out, and finding its bound takes a scan.
            if !window.is_present {
                return Ok(());
            }
            let first = this.block_reaching(window.lst() + 1);
            let latest = this.latest_start_from(first);
            this.prune(
                window,
                window.starts_by(latest - window.length),
                store,
                |this, explanation| {
                    explanation.push(window.starts_by(this.end_of_block(first) - 1));
                    this.explain_block(first, latest, explanation);
                },
            )
        };
        self.sweep(|window| window.lct, Window::lst, precede)
    }

    fn apply_rules(&mut self, store: &mut Store) -> Result<(), Conflict> {
        sort_by_time(&mut self.late, &self.windows, Window::lst);
        self.detectable_precedences(store)?;
        self.not_last(store)?;
        self.edge_finding(store)
    }

    /// A task follows a whole set if with it, the set could not end in time.
    fn edge_finding(&mut self, store: &mut Store) -> Result<(), Conflict> {
        sort_by_time(&mut self.late, &self.windows, |window| window.lct);
        self.late.retain(|late| self.windows[late.1].is_present);
        let summary = |window: &Window| {
            let set = if window.is_present { window.alone() } else { Theta::EMPTY };
            ThetaLambda { set, extended: window.alone() }
        };
        self.lambda.fill(self.windows.iter().map(summary));
        self.is_member.clear();
        self.is_member.extend(self.windows.iter().map(|window| window.is_present));
        for pos in (0..self.late.len()).rev() {
            let (deadline, last) = self.late[pos];
            let start = self.lambda.root().set.ect;
            if start > deadline {
                self.justify(store, |this, explanation| {
                    this.explain_overload(deadline, explanation)
                });
                return Err(Conflict);
            }
            while self.lambda.root().extended.ect > deadline {
                let leaf = self.lambda.responsible_gray();
                let window = self.windows[leaf];
                if start > window.est {
                    self.prune(window, window.starts_from(start), store, |this, explanation| {
                        this.explain_edge(leaf, start, deadline, explanation);
                    })?;
                }
                self.lambda.set(leaf, ThetaLambda::EMPTY);
            }
            self.is_member[last] = false;
            // A task that cannot move, or starts after the set, has nothing to gain.
            let window = &self.windows[last];
            let may_gain = window.est < start && window.est + window.length < window.lct;
            let extended = if may_gain { window.alone() } else { Theta::EMPTY };
            self.lambda.set(last, ThetaLambda { set: Theta::EMPTY, extended });
        }
        Ok(())
    }

    fn explain_overload(&self, deadline: i64, explanation: &mut Vec<Atom>) {
        let first = self.block_reaching(deadline + 1);
        let (from, to) = (self.windows[first].est, self.end_of_block(first) - 1);
        let block = self.members_from(first).map(|leaf| &self.windows[leaf]);
        explanation.extend(block.flat_map(|window| window.lies_within(from, to)));
    }

    fn explain_edge(
        &mut self,
        leaf: usize,
        start: i64,
        deadline: i64,
        explanation: &mut Vec<Atom>,
    ) {
        // One block is too long with the task in it, and the task must wait for another.
        self.is_member[leaf] = true;
        let crowded = self.block_reaching(deadline + 1);
        let to = self.end_of_block(crowded) - 1;
        self.is_member[leaf] = false;
        let awaited = self.block_reaching(start);
        explanation.push(self.windows[leaf].starts_from(self.windows[crowded].est));
        let (outer, inner) = (crowded.min(awaited), crowded.max(awaited));
        for other in self.members_from(outer) {
            let from = self.windows[if other < inner { outer } else { inner }].est;
            explanation.extend(self.windows[other].lies_within(from, to));
        }
    }
}

impl Propagate for UnaryResource {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        store.set_reason_data(NO_REASON);
        let live = &self.tasks[..store.trailed(self.live)];
        live.iter().try_for_each(|task| store.at_least(task.duration, 0))?;
        self.collect_windows(store);
        if self.windows.is_empty() {
            store.set_entailed();
            return Ok(());
        }
        // No schedule spans more than this, and the trees' sums then fit.
        let is_too_long = |windows: &[Window]| {
            windows.iter().fold(0, |sum, w| w.length.saturating_add(sum)) > 3 * MAX_VALUE
        };
        self.prunings_left = 1 + MOST_WORK / self.windows.len();
        if is_too_long(&self.windows) {
            self.windows.retain(|window| window.is_present);
            if is_too_long(&self.windows) {
                store.set_reason_data(TOO_LONG);
                return Err(Conflict);
            }
        }
        self.apply_rules(store)?;
        self.windows.iter_mut().for_each(Window::reverse);
        self.windows.reverse();
        self.windows.sort_unstable_by_key(|window| window.est);
        self.apply_rules(store)?;
        if self.prunings_left == 0 {
            store.reschedule();
        }
        Ok(())
    }

    fn explain(&mut self, reason: &mut ReasonBuilder) {
        match reason.data {
            NO_REASON => {}
            TOO_LONG => {
                let views = self.tasks.iter().flat_map(|task| [task.duration, task.presence]);
                views.for_each(|view| reason.add_min(view));
            }
            data => {
                let (pos, len) = self.reasons[data as usize];
                self.atoms[pos as usize..][..len].iter().for_each(|&atom| reason.add(atom));
            }
        }
    }

    fn cost(&self) -> Cost {
        if self.tasks.len() < 100 { Cost::Medium } else { Cost::High }
    }
}
