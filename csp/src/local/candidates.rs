//! The values that min-conflicts tries for a variable. Some may lie outside its domain.

use std::vec;

use crate::model::gcd;
use crate::random::Random;
use crate::store::{Store, VarId};

/// Every value of a domain this small is tried.
const FEW: u64 = 256;
/// So is every value of a range this wide, if trying one is a mere lookup.
const MOST_TO_LOOK_UP: u64 = 1 << 22;
const SAMPLES: usize = 32;

pub(super) enum Candidates {
    Listed(vec::IntoIter<i64>),
    /// A whole range in a scattered order, so that stopping early is a fair draw.
    Scattered {
        min: i64,
        span: u64,
        stride: u64,
        offset: u64,
        left: u64,
    },
}

impl Candidates {
    pub fn new(
        var: VarId,
        current: i64,
        looks_up: bool,
        domains: &Store,
        random: &mut Random,
    ) -> Self {
        let (min, max) = domains.bounds(var);
        let span = max.abs_diff(min) + 1;
        let mut values: Vec<i64>;
        if domains.size(var) <= FEW {
            values = domains.values(var).collect();
            let start = random.below(values.len() as u64);
            values.rotate_left(start as usize);
        } else if looks_up && span <= MOST_TO_LOOK_UP {
            let mut stride = random.below(span);
            while gcd(stride.into(), span.into()) != 1 {
                stride = random.below(span);
            }
            return Self::Scattered { min, span, stride, offset: random.below(span), left: span };
        } else {
            // Leaps of every size close in on a wanted value in a few dozen steps.
            let leaps = (0..=span.ilog2())
                .flat_map(|power| [current - (1 << power), current + (1 << power)]);
            values = (0..SAMPLES).map(|_| random.value(var, domains)).collect();
            values.extend(leaps.chain([min, max]));
        }
        Self::Listed(values.into_iter())
    }
}

impl Iterator for Candidates {
    type Item = i64;

    #[inline]
    fn next(&mut self) -> Option<i64> {
        match self {
            Self::Listed(values) => values.next(),
            Self::Scattered { min, span, stride, offset, left } => {
                *left = left.checked_sub(1)?;
                *offset += *stride;
                if *offset >= *span {
                    *offset -= *span;
                }
                Some(*min + *offset as i64)
            }
        }
    }
}
