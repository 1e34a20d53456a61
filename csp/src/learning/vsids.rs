//! VSIDS (Moskewicz and others, 2001), with MiniSat's exponential bumps and binary heap (Eén and
//! Sörensson, 2003).

const ABSENT: u32 = u32::MAX;
/// Activities are rescaled when the increment passes this.
const RESCALE_ABOVE: f64 = 1e100;

pub(super) struct Vsids {
    /// Indexed by Boolean variable, as is `heap_index`.
    activities: Vec<f64>,
    heap_index: Vec<u32>,
    heap: Vec<u32>,
    /// The variables popped from the heap, each with a decision level at which it was assigned.
    removed: Vec<(u32, usize)>,
    /// Raising this is the same as decaying every activity.
    increment: f64,
}

impl Vsids {
    pub fn new() -> Self {
        Self {
            activities: Vec::new(),
            heap_index: Vec::new(),
            heap: Vec::new(),
            removed: Vec::new(),
            increment: 1.0,
        }
    }

    #[inline]
    pub fn bump(&mut self, bool_var: usize, weight: f64) {
        if bool_var >= self.activities.len() {
            self.activities.resize(bool_var + 1, 0.0);
            self.heap_index.resize(bool_var + 1, ABSENT);
        }
        let is_new = self.activities[bool_var] == 0.0;
        self.activities[bool_var] += weight * self.increment;
        match self.heap_index[bool_var] {
            ABSENT if is_new => self.insert(bool_var as u32),
            ABSENT => {}
            index => self.sift_up(index as usize, bool_var as u32),
        }
    }

    pub fn activity(&self, bool_var: usize) -> f64 {
        self.activities.get(bool_var).copied().unwrap_or(0.0)
    }

    /// Multiplies every activity by `factor`.
    pub fn decay(&mut self, factor: f64) {
        self.increment /= factor;
        if self.increment > RESCALE_ABOVE {
            let activities = self.activities.iter_mut().filter(|activity| **activity > 0.0);
            activities.for_each(|activity| {
                *activity = (*activity / RESCALE_ABOVE).max(f64::MIN_POSITIVE)
            });
            self.increment /= RESCALE_ABOVE;
        }
    }

    /// The most active variable that `is_open`. Those above it leave the heap until the search
    /// backtracks below `level`.
    pub fn best(&mut self, level: usize, is_open: impl Fn(usize) -> bool) -> Option<usize> {
        loop {
            let top = *self.heap.first()?;
            if is_open(top as usize) {
                return Some(top as usize);
            }
            self.removed.push((top, level));
            self.heap_index[top as usize] = ABSENT;
            let last = self.heap.pop()?;
            if last != top {
                self.sift_down(last);
            }
        }
    }

    /// Reinserts the variables that were popped above decision level `level`.
    pub fn backtrack_to(&mut self, level: usize) {
        while let Some((bool_var, _)) = self.removed.pop_if(|removed| removed.1 > level) {
            self.insert(bool_var);
        }
    }

    fn insert(&mut self, bool_var: u32) {
        self.heap.push(bool_var);
        self.sift_up(self.heap.len() - 1, bool_var);
    }

    #[inline]
    fn put(&mut self, index: usize, bool_var: u32) {
        self.heap[index] = bool_var;
        self.heap_index[bool_var as usize] = index as u32;
    }

    #[inline]
    fn activity_at(&self, index: usize) -> f64 {
        self.activities[self.heap[index] as usize]
    }

    #[inline]
    fn sift_up(&mut self, mut index: usize, bool_var: u32) {
        let activity = self.activities[bool_var as usize];
        while index > 0 && self.activity_at((index - 1) / 2) < activity {
            self.put(index, self.heap[(index - 1) / 2]);
            index = (index - 1) / 2;
        }
        self.put(index, bool_var);
    }

    /// Puts `bool_var` at the top, or as far below as it belongs.
    fn sift_down(&mut self, bool_var: u32) {
        let (activity, mut index) = (self.activities[bool_var as usize], 0);
        while 2 * index + 1 < self.heap.len() {
            let (left, right) = (2 * index + 1, (2 * index + 2).min(self.heap.len() - 1));
            let child = if self.activity_at(right) > self.activity_at(left) { right } else { left };
            if self.activity_at(child) <= activity {
                break;
            }
            self.put(index, self.heap[child]);
            index = child;
        }
        self.put(index, bool_var);
    }
}
