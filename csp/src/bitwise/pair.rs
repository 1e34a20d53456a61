//! Arc consistency for any relation of two variables (Lecoutre and Vion, 2008).

use super::{Slot, Word, Words, is_single, values};
use crate::store::Conflict;

pub(super) struct Pair {
    pub slots: [Slot; 2],
    /// The values of the second slot that go with each of the first.
    pub partners: [Word; Word::BITS as usize],
}

impl Pair {
    #[inline(always)]
    pub fn prune(&self, words: &mut Words) -> Result<(), Conflict> {
        let [first, second] = self.slots.map(|slot| words[slot]);
        let (mut kept, mut reached, mut required) = (0, 0, Word::MAX);
        for value in values(first) {
            let partners = self.partners[value % self.partners.len()] & second;
            kept |= Word::from(partners != 0) << value;
            reached |= partners;
            let used = 1 << value | if is_single(partners) { partners } else { 0 };
            required &= if partners == 0 { Word::MAX } else { used };
        }
        words.keep(self.slots[0], kept)?;
        words.keep(self.slots[1], reached)?;
        words.skip_own_changes();
        let is_open = !is_single(kept) && !is_single(reached);
        words.point(&self.slots, if is_open { required } else { 0 })
    }
}
