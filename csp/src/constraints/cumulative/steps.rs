//! A resource profile that is updated one compulsory part at a time.

use super::profile::Segment;

/// Each time at which the load changes, with the load from then on. The last load is 0.
#[derive(Default)]
pub(super) struct Steps {
    steps: Vec<(i64, i64)>,
    /// How many steps have been read or changed.
    pub work: usize,
}

impl Steps {
    fn load_before(&self, index: usize) -> i64 {
        index.checked_sub(1).map_or(0, |last| self.steps[last].1)
    }

    /// The index of a step at `time`, which is made if there is none.
    fn split(&mut self, time: i64) -> usize {
        let index = self.steps.partition_point(|step| step.0 < time);
        if self.steps.get(index).is_none_or(|step| step.0 != time) {
            self.steps.insert(index, (time, self.load_before(index)));
        }
        index
    }

    /// Adds `sign` times `part`, and returns the highest load during it, with a time of that.
    pub fn add(&mut self, part: Segment, sign: i64) -> (i64, i64) {
        let mut peak = (0, part.start);
        if part.start < part.end {
            let (first, end) = (self.split(part.start), self.split(part.end));
            self.work += end - first + self.steps.len() / 64;
            for (time, load) in &mut self.steps[first..end] {
                *load += sign * part.load;
                peak = peak.max((*load, *time));
            }
            for index in [end, first] {
                if self.steps[index].1 == self.load_before(index) {
                    self.steps.remove(index);
                }
            }
        }
        peak
    }

    /// The segments that meet the time from `start` until `end`, and perhaps one on each side.
    pub fn during(&self, start: i64, end: i64) -> impl DoubleEndedIterator<Item = Segment> {
        let first = self.steps.partition_point(|step| step.0 <= start).saturating_sub(1);
        let last = self.steps.len().min(self.steps.partition_point(|step| step.0 < end) + 1);
        let pairs = self.steps[first..last.max(first)].windows(2);
        pairs.map(|pair| Segment { start: pair[0].0, end: pair[1].0, load: pair[0].1 })
    }
}
