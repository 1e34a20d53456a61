//! The values left to one variable.
//!
//! A narrow domain, whose bounds are less than 64 apart, is one word. A wide one is its bounds
//! less its [`Holes`], and turns narrow as the bounds close in. Both bounds are always members.

use super::{Atom, Events, Holes, Relation};

#[derive(Clone, Copy)]
pub(super) struct Domain {
    pub min: i64,
    pub max: i64,
    pub size: u64,
    /// Bit `i` stands for `min + i`. Zero for a wide domain.
    pub bits: u64,
}

/// The positions of the ones in `word`, upward.
#[inline]
pub(crate) fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(position)
    })
}

/// Which of up to 64 `items` pass `test`, as bits. Where that is hard to predict, testing them all
/// first is quicker than a branch on each.
#[inline(always)]
pub(crate) fn mask_of<T>(items: &[T], test: impl Fn(&T) -> bool) -> u64 {
    items.iter().rev().fold(0, |mask, item| 2 * mask + u64::from(test(item)))
}

impl Domain {
    pub fn new(min: i64, max: i64, holes: &Holes) -> Self {
        Self::between(min, max, holes.values_between(min, max), holes)
    }

    #[inline]
    pub fn single(value: i64) -> Self {
        Self { min: value, max: value, size: 1, bits: 1 }
    }

    fn between(min: i64, max: i64, size: u64, holes: &Holes) -> Self {
        let bits = if max - min < 64 { holes.word_between(min, max) } else { 0 };
        Self { min, max, size, bits }
    }

    /// The narrow domain of the `size` values in `word`, counted from `base`.
    #[inline]
    pub fn narrow(base: i64, word: u64, size: u64) -> Self {
        let (low, high) = (word.trailing_zeros(), word.ilog2());
        Self { min: base + i64::from(low), max: base + i64::from(high), size, bits: word >> low }
    }

    #[inline]
    pub fn is_wide(&self) -> bool {
        self.bits == 0
    }

    #[inline(always)]
    pub fn contains<'h>(&self, value: i64, holes: impl FnOnce() -> &'h Holes) -> bool {
        if self.is_wide() {
            return self.wide_contains(value, holes());
        }
        // Without a branch, as the answer is hard to predict.
        let position = value.wrapping_sub(self.min) as u64;
        (position < 64) & (self.bits >> (position % 64) & 1 != 0)
    }

    /// The members from `base` to `base + 63`, as bits.
    #[inline]
    pub fn window<'h>(&self, base: i64, holes: impl FnOnce() -> &'h Holes) -> u64 {
        let (first, last) = (self.min.max(base), self.max.min(base + 63));
        if first > last {
            0
        } else if self.is_wide() {
            holes().word_between(first, last) << (first - base)
        } else {
            self.bits >> (first - self.min) << (first - base)
        }
    }

    /// Kept apart, so that the narrow test stays small enough to inline.
    #[inline(never)]
    fn wide_contains(&self, value: i64, holes: &Holes) -> bool {
        (self.min..=self.max).contains(&value) && !holes.contains(value)
    }

    /// Whether `atom` holds of every member, or of none. `has_value` says if its value is one.
    #[inline(always)]
    pub fn truth(&self, atom: Atom, has_value: impl FnOnce() -> bool) -> Option<bool> {
        let (some_do, some_do_not) = match atom.relation {
            Relation::Le => (self.min <= atom.value, self.max > atom.value),
            Relation::Ge => (self.max >= atom.value, self.min < atom.value),
            Relation::Eq | Relation::Ne => {
                let has_value = has_value();
                let has_other = !has_value || self.size > 1;
                let is_equal = atom.relation == Relation::Eq;
                if is_equal { (has_value, has_other) } else { (has_other, has_value) }
            }
        };
        (some_do != some_do_not).then_some(some_do)
    }

    /// The least member from `value` up. There must be one.
    #[inline]
    pub fn at_or_above(&self, value: i64, holes: &Holes) -> i64 {
        let value = value.max(self.min);
        if self.is_wide() {
            holes.skip_up(value)
        } else {
            value + i64::from((self.bits >> (value - self.min)).trailing_zeros())
        }
    }

    /// The greatest member from `value` down. There must be one.
    #[inline]
    pub fn at_or_below(&self, value: i64, holes: &Holes) -> i64 {
        let value = value.min(self.max);
        if self.is_wide() {
            holes.skip_down(value)
        } else {
            value - i64::from((self.bits << (63 - (value - self.min))).leading_zeros())
        }
    }

    /// The domain less the member `value`, which is not the only one.
    #[inline]
    pub fn without(&self, value: i64, holes: &mut Holes) -> Self {
        if !self.is_wide() {
            self.narrow_without(value)
        } else if self.needs_hole_for(value) {
            holes.punch(value);
            Self { size: self.size - 1, ..*self }
        } else if value == self.min {
            self.at_least(value + 1, holes)
        } else {
            self.at_most(value - 1, holes)
        }
    }

    #[inline(always)]
    pub fn narrow_without(&self, value: i64) -> Self {
        Self::narrow(self.min, self.bits & !(1 << (value - self.min)), self.size - 1)
    }

    /// Whether removing `value` punches a hole.
    #[inline]
    pub fn needs_hole_for(&self, value: i64) -> bool {
        self.is_wide() && self.min < value && value < self.max
    }

    /// The members from `value` up, where `min < value <= max`.
    #[inline]
    pub fn at_least(&self, value: i64, holes: &Holes) -> Self {
        if self.is_wide() {
            let size = self.size - holes.values_between(self.min, value - 1);
            Self::between(holes.skip_up(value), self.max, size, holes)
        } else {
            let word = self.bits >> (value - self.min);
            Self::narrow(value, word, word.count_ones().into())
        }
    }

    /// The members up to `value`, where `min <= value < max`.
    #[inline]
    pub fn at_most(&self, value: i64, holes: &Holes) -> Self {
        if self.is_wide() {
            let size = self.size - holes.values_between(value + 1, self.max);
            Self::between(self.min, holes.skip_down(value), size, holes)
        } else {
            let word = self.bits & u64::MAX >> (63 - (value - self.min));
            Self::narrow(self.min, word, word.count_ones().into())
        }
    }

    #[inline]
    pub fn events_since(&self, before: &Self) -> Events {
        Events::DOMAIN
            | Events::MIN.when(self.min != before.min)
            | Events::MAX.when(self.max != before.max)
            | Events::FIXED.when(self.size == 1)
    }
}
