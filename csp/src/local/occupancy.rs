//! How many variables of one all-different have each value.

use std::collections::HashMap;

/// A range is a table, not a map, up to this many values for each view.
const SPAN_PER_VIEW: i128 = 16;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Slot {
    pub count: u32,
    /// The exclusive or of the holders' numbers, which names a lone holder.
    pub holders: u32,
    /// The breakout weight of a clash on this value, less 1.
    pub weight: u32,
}

impl Slot {
    /// The penalty for one more holder.
    pub fn price(self) -> i64 {
        i64::from(self.count) * (1 + i64::from(self.weight))
    }
}

pub(super) enum Occupancy {
    Table { min: i64, slots: Vec<Slot> },
    Map(HashMap<i64, Slot>),
}

impl Occupancy {
    pub fn new(views: usize, (min, max): (i128, i128)) -> Self {
        if max - min < SPAN_PER_VIEW * views as i128 {
            Self::Table { min: min as i64, slots: vec![Slot::default(); (max - min + 1) as usize] }
        } else {
            Self::Map(HashMap::new())
        }
    }

    #[inline]
    pub fn get(&self, value: i64) -> Slot {
        match self {
            Self::Table { min, slots } => slots[(value - min) as usize],
            Self::Map(slots) => slots.get(&value).copied().unwrap_or_default(),
        }
    }

    pub fn set(&mut self, value: i64, slot: Slot) {
        match self {
            Self::Table { min, slots } => slots[(value - *min) as usize] = slot,
            Self::Map(slots) if slot.count == 0 => drop(slots.remove(&value)),
            Self::Map(slots) => drop(slots.insert(value, slot)),
        }
    }

    pub fn smooth(&mut self) {
        match self {
            Self::Table { slots, .. } => slots.iter_mut().for_each(|slot| slot.weight /= 2),
            Self::Map(slots) => slots.values_mut().for_each(|slot| slot.weight /= 2),
        }
    }
}
