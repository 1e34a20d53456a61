//! A table of two narrow columns, a word at a time (Lecoutre and Vion, 2008).

use std::sync::Arc;

use super::rows::Index;
use crate::constraints::alphabet::{add_absent, keep_word};
use crate::propagation::{Propagate, Reason};
use crate::store::{Conflict, Store, Term, bits};

pub(super) struct Pairs {
    /// Shifted so that their values are letters.
    sides: [Term; 2],
    partners: [Arc<[u64]>; 2],
}

impl Pairs {
    pub fn new(terms: &[Term], index: &Index) -> Option<Self> {
        let (&[x, y], [left, right]) = (terms, &index.columns[..]) else { return None };
        let bases = [left.alphabet.word_base()?, right.alphabet.word_base()?];
        let partners = index.partners.get_or_init(|| {
            [(left, right), (right, left)].map(|(own, other)| {
                let mut partners = vec![0; own.alphabet.len()];
                for (&letter, &partner) in own.letters.iter().zip(&other.letters) {
                    partners[letter as usize] |= 1 << partner;
                }
                partners.into()
            })
        });
        let sides = [(x, bases[0]), (y, bases[1])]
            .map(|(term, base)| Term { offset: term.offset - base, ..term });
        (x.var != y.var).then(|| Self { sides, partners: partners.clone() })
    }

    /// Keeps each side to its letters, which propagation takes for granted.
    pub fn confine(&self, store: &mut Store) -> Result<(), Conflict> {
        let mut sides = self.sides.iter().zip(&self.partners);
        sides.try_for_each(|(&side, partners)| store.confine(side, 0, partners.len() as i64 - 1))
    }
}

impl Propagate for Pairs {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let present = self.sides.map(|side| store.word(side, 0));
        // One pass over the smaller side finds what is supported on both.
        let few = usize::from(store.size(self.sides[1]) < store.size(self.sides[0]));
        let (partners, many) = (&self.partners[few], 1 - few);
        let (mut kept, mut reached) = (0, 0);
        for letter in bits(present[few]) {
            let found = partners[letter] & present[many];
            kept |= u64::from(found != 0) << letter;
            reached |= found;
        }
        if kept != present[few] {
            keep_word(store, self.sides[few], 0, present[few], kept)?;
        }
        if reached != present[many] {
            keep_word(store, self.sides[many], 0, present[many], reached)?;
        }
        if kept.is_power_of_two() || reached.is_power_of_two() {
            store.retire();
        }
        Ok(())
    }

    fn explain(&mut self, reason: &mut Reason) {
        let Some(goal) = reason.goal else { return reason.add_everything() };
        let side = usize::from(goal.var == self.sides[1].var);
        let partners = self.partners[side][(goal.value + self.sides[side].offset) as usize];
        add_absent(reason, self.sides[1 - side], bits(partners).map(|letter| letter as i64));
    }

    fn is_idempotent(&self) -> bool {
        true
    }
}
