//! One variable's literals of one kind, by value.

use super::{Literal, bits};

#[derive(Clone, Default)]
pub(super) enum LiteralMap {
    #[default]
    Empty,
    Single(i64, Literal),
    /// Bit `i` of `present` says whether slot `i` has the literal for `base + i`.
    Narrow {
        base: i64,
        present: u64,
        slots: Box<[Literal]>,
    },
    /// Sorted by value.
    Wide(Vec<(i64, Literal)>),
}

impl LiteralMap {
    #[inline]
    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Empty)
    }

    #[inline]
    pub fn get(&self, value: i64) -> Option<Literal> {
        match self {
            Self::Empty => None,
            Self::Single(own, literal) => (*own == value).then_some(*literal),
            Self::Narrow { base, present, slots } => {
                let slot = usize::try_from(value - base).ok()?;
                slots.get(slot).copied().filter(|_| present >> slot & 1 != 0)
            }
            Self::Wide(listed) => {
                listed.binary_search_by_key(&value, |entry| entry.0).ok().map(|at| listed[at].1)
            }
        }
    }

    /// Adds the literal for `value`. The variable never again goes beyond `min` and `max`.
    pub fn insert(&mut self, value: i64, literal: Literal, (min, max): (i64, i64)) {
        match self {
            Self::Empty => *self = Self::Single(value, literal),
            &mut Self::Single(first, its) => {
                let (min, max) = (min.min(first), max.max(first));
                *self = if max - min < 64 {
                    let slots = vec![its; (max - min + 1) as usize].into();
                    Self::Narrow { base: min, present: 1 << (first - min), slots }
                } else {
                    Self::Wide(vec![(first, its)])
                };
                self.insert(value, literal, (min, max));
            }
            Self::Narrow { base, present, slots } => {
                slots[(value - *base) as usize] = literal;
                *present |= 1 << (value - *base);
            }
            Self::Wide(listed) => {
                listed.insert(listed.partition_point(|entry| entry.0 < value), (value, literal));
            }
        }
    }

    /// Visits the literals for the values from `start` up to, but not including, `end`.
    #[inline]
    pub fn each(&self, start: i64, end: i64, mut visit: impl FnMut(Literal)) {
        match self {
            &Self::Single(value, literal) if (start..end).contains(&value) => visit(literal),
            Self::Narrow { base, present, slots } if start < end => {
                let wanted = u64::MAX >> (64 - (end - start)) << (start - base);
                bits(present & wanted).for_each(|slot| visit(slots[slot]));
            }
            Self::Wide(listed) if start < end => {
                let from = &listed[listed.partition_point(|entry| entry.0 < start)..];
                from.iter().take_while(|entry| entry.0 < end).for_each(|entry| visit(entry.1));
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_far_value_has_no_literal_in_a_narrow_map() {
        let (mut map, literal) = (LiteralMap::default(), Literal::of(1));
        map.insert(1, literal, (0, 3));
        map.insert(2, !literal, (0, 3));
        let found = [1, 1 + (1 << 32), 1 - (1 << 32)].map(|value| map.get(value));
        assert_eq!(found, [Some(literal), None, None]);
    }
}
