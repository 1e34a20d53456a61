//! What all-different gives beyond not-equals, where it must use every value.

use super::{Slots, Word, Words, is_single};
use crate::store::Conflict;

/// Gives a value to the only slot that can take it.
pub(super) struct Permutation {
    pub slots: Slots,
    pub values: Word,
}

impl Permutation {
    #[inline(always)]
    pub fn prune(&self, words: &mut Words) -> Result<(), Conflict> {
        let (mut once, mut twice, mut fixed) = (0, 0, 0);
        for word in self.slots.iter().map(|&slot| words[slot]) {
            twice |= once & word;
            once |= word;
            fixed |= if is_single(word) { word } else { 0 };
        }
        if once != self.values {
            return Err(Conflict);
        }
        let lone = once & !twice & !fixed;
        for &slot in self.slots.iter().take(if lone == 0 { 0 } else { usize::MAX }) {
            match words[slot] & lone {
                0 => {}
                value if is_single(value) => words.keep(slot, value)?,
                _ => return Err(Conflict),
            }
        }
        Ok(())
    }
}

/// Two permutations of the same values have the same ones outside the slots that they share.
pub(super) struct Intersection(pub [Slots; 2]);

impl Intersection {
    #[inline(always)]
    pub fn prune(&self, words: &mut Words) -> Result<(), Conflict> {
        let union = |slots: &Slots| slots.iter().fold(0, |union, &slot| union | words[slot]);
        let [left, right] = self.0.each_ref().map(union);
        if left != right {
            self.0.iter().flatten().try_for_each(|&slot| words.keep(slot, left & right))?;
            words.skip_own_changes();
        }
        Ok(())
    }
}
