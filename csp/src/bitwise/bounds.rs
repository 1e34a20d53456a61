//! The bounds of a sum of any length and with any coefficients, some of whose terms must differ.

use super::{Slot, Word, Words, is_single};
use crate::store::Conflict;

/// Values count from the base here, so a term's value is the position of its bit.
pub(super) struct Bounds {
    /// Each with its coefficient. The slots of a group are peers.
    pub groups: Vec<(i64, Vec<Slot>)>,
    pub total: i64,
}

const TOP: i64 = Word::BITS as i64 - 1;

/// The least total of distinct values that are each at least the least of one of `words`.
#[inline(always)]
fn least(words: impl Iterator<Item = Word>) -> i64 {
    let (mut taken, mut total) = (0_u64, 0);
    for word in words {
        // The carry moves a value that is taken up to the next that is free.
        let value = (taken + u64::from(word & word.wrapping_neg())) & !taken;
        taken |= value;
        total += i64::from(value.trailing_zeros());
    }
    total
}

/// The least and the greatest total of `slots` without the one that is `left_out`.
#[inline(always)]
fn range(slots: &[Slot], left_out: Option<Slot>, words: &Words) -> [i64; 2] {
    let domains = || slots.iter().filter(|&&slot| Some(slot) != left_out).map(|&slot| words[slot]);
    let len = slots.len() as i64 - i64::from(left_out.is_some());
    [least(domains()), TOP * len - least(domains().map(Word::reverse_bits))]
}

impl Bounds {
    pub fn prune(&self, words: &mut Words) -> Result<(), Conflict> {
        // How far the total is above the least sum, and below the greatest.
        let (mut above, mut below) = (self.total, -self.total);
        let mut ranges = smallvec::SmallVec::<[_; 16]>::new();
        for (a, slots) in &self.groups {
            let [low, high] = range(slots, None, words);
            above -= a * if *a > 0 { low } else { high };
            below += a * if *a > 0 { high } else { low };
            ranges.push([low, high]);
        }
        if above < 0 || below < 0 {
            return Err(Conflict);
        }
        for ((a, slots), [low, high]) in self.groups.iter().zip(ranges) {
            let [rise, fall] =
                if *a > 0 { [above, below] } else { [below, above] }.map(|it| it / a.abs());
            if rise.min(fall) >= (high - low).min(TOP) {
                continue;
            }
            for &slot in slots {
                if !is_single(words[slot]) {
                    let [others_low, others_high] = range(slots, Some(slot), words);
                    let (min, max) = (high - fall - others_high, low + rise - others_low);
                    let from = |value: i64| (u32::MAX << value.clamp(0, TOP + 1)) as Word;
                    words.keep(slot, from(min) & !from(max + 1))?;
                }
            }
        }
        Ok(())
    }
}
