//! The holes of a domain that is too wide for a bit to each value.

/// Sorted, disjoint, inclusive ranges. Two may touch, so that filling a hole is the exact inverse
/// of punching it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Gaps(Vec<(i64, i64)>);

impl Gaps {
    /// The gaps in a sorted list of values.
    pub(super) fn among(sorted: &[i64]) -> Self {
        let gaps = sorted.windows(2).map(|pair| (pair[0] + 1, pair[1] - 1));
        Self(gaps.filter(|(first, last)| first <= last).collect())
    }

    /// The index of the first hole that does not end below `value`.
    #[inline]
    fn position(&self, value: i64) -> usize {
        self.0.partition_point(|&(_, last)| last < value)
    }

    /// The parts of the holes that lie from `min` to `max`.
    #[inline]
    pub(super) fn clipped(&self, min: i64, max: i64) -> impl Iterator<Item = (i64, i64)> {
        let near = self.0[self.position(min)..].iter().take_while(move |hole| hole.0 <= max);
        near.map(move |&(first, last)| (first.max(min), last.min(max)))
    }

    pub(super) fn contains(&self, value: i64) -> bool {
        self.clipped(value, value).next().is_some()
    }

    pub(super) fn punch(&mut self, value: i64) {
        self.0.insert(self.position(value), (value, value));
    }

    pub(super) fn fill(&mut self, value: i64) {
        self.0.remove(self.position(value));
    }

    /// The least value from `value` up that is in no hole.
    #[inline]
    pub(super) fn skip_up(&self, mut value: i64) -> i64 {
        for &(first, last) in &self.0[self.position(value)..] {
            if first > value {
                break;
            }
            value = last + 1;
        }
        value
    }

    /// The greatest value from `value` down that is in no hole.
    #[inline]
    pub(super) fn skip_down(&self, mut value: i64) -> i64 {
        let end = self.0.partition_point(|&(first, _)| first <= value);
        for &(first, last) in self.0[..end].iter().rev() {
            if last < value {
                break;
            }
            value = first - 1;
        }
        value
    }

    /// How many values from `min` to `max` are in no hole.
    #[inline]
    pub(super) fn values_between(&self, min: i64, max: i64) -> u64 {
        let missing: i64 = self.clipped(min, max).map(|(first, last)| last - first + 1).sum();
        (max - min + 1 - missing) as u64
    }

    /// The values from `min` to `max` that are in no hole, as bits counted from `min`.
    #[inline]
    pub(super) fn word_between(&self, min: i64, max: i64) -> u64 {
        let run = |first: i64, last: i64| u64::MAX >> (63 - (last - first)) << (first - min);
        self.clipped(min, max).fold(run(min, max), |word, (first, last)| word & !run(first, last))
    }
}
