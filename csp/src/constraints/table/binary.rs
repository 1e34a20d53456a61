//! Bitwise arc consistency for a binary table whose columns each fit in a word (Lecoutre and Vion,
//! 2008).

use std::sync::Arc;

use super::rows::Index;
use crate::constraints::value_index::{add_absent, keep_word};
use crate::propagation::{Propagate, ReasonBuilder};
use crate::store::{Conflict, Store, View, bits};

pub(super) struct BinaryTable {
    /// Shifted so that their values are ids.
    sides: [View; 2],
    partners: [Arc<[u64]>; 2],
}

impl BinaryTable {
    pub fn new(views: &[View], index: &Index) -> Option<Self> {
        let (&[x, y], [left, right]) = (views, &index.columns[..]) else { return None };
        let bases = [left.value_index.word_base()?, right.value_index.word_base()?];
        let partners = index.partners.get_or_init(|| {
            [(left, right), (right, left)].map(|(own, other)| {
                let mut partners = vec![0; own.value_index.len()];
                for (&id, &partner) in own.ids.iter().zip(&other.ids) {
                    partners[id as usize] |= 1 << partner;
                }
                partners.into()
            })
        });
        let sides = [(x, bases[0]), (y, bases[1])]
            .map(|(view, base)| View { offset: view.offset - base, ..view });
        (x.var != y.var).then(|| Self { sides, partners: partners.clone() })
    }

    /// Keeps each side to its ids, which propagation takes for granted.
    pub fn tighten_bounds(&self, store: &mut Store) -> Result<(), Conflict> {
        let mut sides = self.sides.iter().zip(&self.partners);
        sides.try_for_each(|(&side, partners)| {
            store.tighten_bounds(side, 0, partners.len() as i64 - 1)
        })
    }
}

impl Propagate for BinaryTable {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let present = self.sides.map(|side| store.word(side, 0));
        // One pass over the smaller side finds what is supported on both.
        let few = usize::from(store.size(self.sides[1]) < store.size(self.sides[0]));
        let (partners, many) = (&self.partners[few], 1 - few);
        let (mut kept, mut reached) = (0, 0);
        for id in bits(present[few]) {
            let found = partners[id] & present[many];
            kept |= u64::from(found != 0) << id;
            reached |= found;
        }
        if kept != present[few] {
            keep_word(store, self.sides[few], 0, present[few], kept)?;
        }
        if reached != present[many] {
            keep_word(store, self.sides[many], 0, present[many], reached)?;
        }
        if kept.is_power_of_two() || reached.is_power_of_two() {
            store.set_entailed();
        }
        Ok(())
    }

    fn explain(&mut self, reason: &mut ReasonBuilder) {
        let Some(goal) = reason.goal else { return reason.add_everything() };
        let side = usize::from(goal.var == self.sides[1].var);
        let partners = self.partners[side][(goal.value + self.sides[side].offset) as usize];
        add_absent(reason, self.sides[1 - side], bits(partners).map(|id| id as i64));
    }

    fn is_idempotent(&self) -> bool {
        true
    }
}
