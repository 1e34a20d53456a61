//! The kernel on AVX2: eight lanes.
//!
//! [`Avx2`] is private to this file, which uses it only after detecting `avx2`. So wherever
//! one of its operations runs, the processor has that feature.

use std::arch::x86_64::*;
use std::ops::{Add, BitAnd, BitOr, BitXor, Shl, Shr, Sub};

use super::Version;
use super::lanes::{LaneSet, Lanes};
use super::search::{self, Batch};

/// This version of the kernel, if the processor can run it.
pub(super) fn version() -> Option<Version> {
    // SAFETY: the closure is given out only if the processor has the feature that `run` needs.
    is_x86_feature_detected!("avx2").then_some(|batch| unsafe { run(batch) })
}

#[target_feature(enable = "avx2")]
fn run(batch: Batch<'_, '_>) {
    search::run::<Avx2>(batch);
}

#[derive(Clone, Copy)]
struct Avx2(__m256i);

macro_rules! operators {
    ($($Op:ident<$Right:ty>::$op:ident: $widen:expr, $intrinsic:ident;)*) => {$(
        impl $Op<$Right> for Avx2 {
            type Output = Self;

            #[inline(always)]
            fn $op(self, other: $Right) -> Self {
                // SAFETY: the intrinsic needs only `avx2`; see the top of the file.
                Self(unsafe { $intrinsic(self.0, $widen(other).0) })
            }
        }
    )*};
}

operators! {
    BitAnd<Self>::bitand: Self::from, _mm256_and_si256;
    BitOr<Self>::bitor: Self::from, _mm256_or_si256;
    BitXor<Self>::bitxor: Self::from, _mm256_xor_si256;
    Add<Self>::add: Self::from, _mm256_add_epi32;
    Sub<Self>::sub: Self::from, _mm256_sub_epi32;
    Shl<u32>::shl: Self::splat, _mm256_sllv_epi32;
    Shr<u32>::shr: Self::splat, _mm256_srlv_epi32;
}

impl Lanes for Avx2 {
    const COUNT: usize = 8;

    #[inline(always)]
    fn splat(word: u32) -> Self {
        // SAFETY: the intrinsic needs only `avx2`; see the top of the file.
        Self(unsafe { _mm256_set1_epi32(word.cast_signed()) })
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        // SAFETY: as in `splat`. The intrinsic negates its first operand.
        Self(unsafe { _mm256_andnot_si256(other.0, self.0) })
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        // SAFETY: as in `splat`.
        Self(unsafe { _mm256_max_epu32(self.0, other.0) })
    }

    #[inline(always)]
    fn equals(self, other: Self) -> LaneSet {
        // SAFETY: as in `splat`.
        let signs =
            unsafe { _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(self.0, other.0))) };
        LaneSet(signs.cast_unsigned())
    }

    #[inline(always)]
    fn words(&self) -> &[u32] {
        // SAFETY: the vector has the size of this array, a stricter alignment and no padding.
        unsafe { &*(&raw const self.0).cast::<[u32; Self::COUNT]>() }
    }

    #[inline(always)]
    fn words_mut(&mut self) -> &mut [u32] {
        // SAFETY: as in `words`, and any bits make a valid vector.
        unsafe { &mut *(&raw mut self.0).cast::<[u32; Self::COUNT]>() }
    }
}

#[cfg(test)]
#[test]
fn operations_match_the_portable_ones() {
    if version().is_some() {
        super::tests::assert_operations_match::<Avx2, { Avx2::COUNT }>();
    }
}
