//! A sum with coefficients of 1 and -1, some of whose terms must differ.
//!
//! The terms stand in groups that differ, and their open ones are cut into parts of up to three.
//! Each part's possible totals are a bitset, and dynamic programming over the parts (Trick, 2003)
//! finds the totals that lead to a solution.

use super::{Slot, Word, Words, is_single, values};
use crate::store::{Conflict, bits};

pub(super) const MOST_TERMS: usize = 24;
const PART: usize = 3;
/// With so many open terms or fewer, holes often prune although the bounds are loose.
const FEW_TERMS: usize = 3;

/// Values count from the base here, so a term's value is the position of its bit.
pub(super) struct Sum {
    /// Each with whether it is added, and not subtracted. The slots of a group are peers.
    pub groups: Vec<(bool, Vec<Slot>)>,
    pub total: i32,
    /// The slack from which a longer sum is not examined. No term is as wide.
    pub loose: i32,
}

#[derive(Clone, Copy, Default)]
struct Part {
    is_added: bool,
    len: u8,
    slots: [Slot; PART],
    /// Its possible totals, as steps from the one that is least toward the sum, and that one.
    totals: u64,
    first: u8,
}

impl Sum {
    pub fn prune(&self, words: &mut Words) -> Result<(), Conflict> {
        let (mut above, mut width, mut open) = (self.total, 0, 0);
        for (is_added, slots) in &self.groups {
            let (mut low, mut high) = (0, 0);
            for word in slots.iter().map(|&slot| u32::from(words[slot])) {
                low += word.trailing_zeros() as i32;
                high += (word | 1).ilog2() as i32;
                open += usize::from(word & word.wrapping_sub(1) != 0);
            }
            above -= if *is_added { low } else { -high };
            width += high - low;
        }
        // The total is so far above the least sum, and so far below the greatest.
        let slack = above.min(width - above);
        match slack {
            ..0 => Err(Conflict),
            _ if open == 0 || open > FEW_TERMS && slack >= self.loose => Ok(()),
            _ => self.prune_parts(words, slack == above),
        }
    }

    /// Counts totals from the least sum, or else from the greatest, so that they fit in a word.
    fn prune_parts(&self, words: &mut Words, from_least: bool) -> Result<(), Conflict> {
        let (mut parts, mut len) = ([Part::default(); MOST_TERMS], 0);
        let mut rest = if from_least { self.total } else { -self.total };
        for (is_added, slots) in &self.groups {
            let (is_added, start) = (*is_added == from_least, len);
            for &slot in slots {
                if is_single(words[slot]) {
                    let value = words[slot].trailing_zeros() as i32;
                    rest -= if is_added { value } else { -value };
                    continue;
                }
                len += usize::from(len == start || usize::from(parts[len - 1].len) == PART);
                let part = &mut parts[len - 1];
                (part.is_added, part.slots[usize::from(part.len)]) = (is_added, slot);
                part.len += 1;
            }
        }
        let parts = &mut parts[..len];
        for part in parts.iter_mut() {
            rest -= part.find_totals(words)?;
        }
        let mut wanted = 1_u64.checked_shl(rest as u32).ok_or(Conflict)?;
        let mut reached = [1; MOST_TERMS + 1];
        for (index, part) in parts.iter().enumerate() {
            let steps = bits(part.totals & (2 * wanted - 1));
            reached[index + 1] = steps.fold(0, |sums, step| sums | reached[index] << step);
        }
        if reached[len] & wanted == 0 {
            return Err(Conflict);
        }
        let mut required = [0; MOST_TERMS];
        for (index, part) in parts.iter().enumerate().rev() {
            let (mut earlier, mut kept) = (0, 0);
            for step in bits(part.totals) {
                let before = wanted >> step & reached[index];
                earlier |= before;
                kept |= u64::from(before != 0) << step;
            }
            wanted = earlier;
            if kept != part.totals {
                required[index] = part.keep_totals(kept, words)?;
            }
        }
        // Parts of one group may have been fixed alike, but then their not-equals fail.
        words.skip_own_changes();
        parts
            .iter()
            .zip(required)
            .try_for_each(|(part, required)| words.point(part.slots(), required))
    }
}

impl Part {
    #[inline(always)]
    fn slots(&self) -> &[Slot] {
        &self.slots[..usize::from(self.len).min(PART)]
    }

    /// Returns the least that the part adds to the sum.
    #[inline(always)]
    fn find_totals(&mut self, words: &Words) -> Result<i32, Conflict> {
        let [a, b, c] = self.slots.map(|slot| words[slot]);
        let of_two =
            |a: Word, b: Word| values(a).fold(0, |all, v| all | u64::from(b & !(1 << v)) << v);
        let totals = match self.len {
            1 => a.into(),
            2 => of_two(a, b),
            _ => values(a).fold(0, |all, v| all | of_two(b & !(1 << v), c & !(1 << v)) << v),
        };
        let greatest = totals.checked_ilog2().ok_or(Conflict)?;
        if self.is_added {
            self.first = totals.trailing_zeros() as u8;
            self.totals = totals >> self.first;
            Ok(self.first.into())
        } else {
            (self.first, self.totals) = (greatest as u8, totals.reverse_bits() >> (63 - greatest));
            Ok(-(greatest as i32))
        }
    }

    /// Keeps the values that give one of the `kept` totals, and returns those that all of them use.
    #[inline(always)]
    fn keep_totals(&self, kept: u64, words: &mut Words) -> Result<Word, Conflict> {
        let totals = if self.is_added {
            kept << self.first
        } else {
            kept.reverse_bits() >> (63 - self.first)
        };
        let ([a, b, c], mut supports) = (self.slots.map(|slot| words[slot]), [0; PART]);
        let mut required = if self.len == 1 { 0 } else { Word::MAX };
        // Finds the supports of the last two slots, beside the values that are `used`.
        let mut last_two = |[y, z]: [Word; 2], used: Word, totals: u64| {
            let (mut ys, mut zs) = (0, 0);
            for value in values(y & !used) {
                let used = used | 1 << value;
                let last = z & !used & (totals >> value) as Word;
                ys |= Word::from(last != 0) << value;
                zs |= last;
                let used = used | if is_single(last) { last } else { 0 };
                required &= if last == 0 { Word::MAX } else { used };
            }
            [ys, zs]
        };
        match self.len {
            1 => supports[0] = totals as Word,
            2 => [supports[0], supports[1]] = last_two([a, b], 0, totals),
            _ => {
                for value in values(a) {
                    let [ys, zs] = last_two([b, c], 1 << value, totals >> value);
                    supports[0] |= Word::from(ys != 0) << value;
                    (supports[1], supports[2]) = (supports[1] | ys, supports[2] | zs);
                }
            }
        }
        self.slots().iter().zip(supports).try_for_each(|(&slot, kept)| words.keep(slot, kept))?;
        Ok(required)
    }
}
