//! The AVX2, AVX-512 and SIMD128 versions of the kernel, each a table of intrinsics.
//!
//! A version names one processor feature, which is all that its intrinsics need. Its vector type
//! is private to its module, which uses it only after detecting that feature. So wherever a vector
//! operation runs, the processor has it.

#![cfg_attr(target_arch = "wasm32", allow(unused_unsafe, reason = "its intrinsics are safe"))]

/// Implements an operator for `Vector`. `$widen` makes a vector of the right operand.
macro_rules! operator {
    ($Op:ident<$Right:ty>::$op:ident, $widen:expr, $intrinsic:ident) => {
        impl std::ops::$Op<$Right> for Vector {
            type Output = Self;

            #[inline(always)]
            fn $op(self, other: $Right) -> Self {
                // SAFETY: the processor has the version's feature; see the top of the file.
                Self(unsafe { $intrinsic(self.0, $widen(other).0) })
            }
        }
    };
}

/// Defines the module of one version.
macro_rules! version {
    (
        mod $name:ident;
        intrinsics: $($intrinsics:ident)::+,
        feature: $feature:tt,
        is_there: $is_there:expr,
        register: $Register:ty,
        splat: $splat:ident,
        and: $and:ident,
        or: $or:ident,
        xor: $xor:ident,
        not_and: $not_and:ident,
        add: $add:ident,
        sub: $sub:ident,
        shift_left: $shift_left:ident,
        shift_right: $shift_right:ident,
        max: $max:ident,
        equals: |$a:ident, $b:ident| $equals:expr,
    ) => {
        pub(super) mod $name {
            use $($intrinsics)::+::*;

            use crate::sudoku::kernel::lanes::{LaneSet, Lanes};
            use crate::sudoku::kernel::{Batch, Version, search};

            /// This version, if the processor can run it.
            pub(in crate::sudoku::kernel) fn detect() -> Option<Version> {
                // SAFETY: the closure is given out only if the processor has what `run` needs.
                $is_there.then_some(|batch| unsafe { run(batch) })
            }

            #[target_feature(enable = $feature)]
            fn run(batch: Batch<'_, '_>) {
                search::run::<Vector>(batch);
            }

            #[derive(Clone, Copy)]
            struct Vector($Register);

            operator!(BitAnd<Self>::bitand, Self::from, $and);
            operator!(BitOr<Self>::bitor, Self::from, $or);
            operator!(BitXor<Self>::bitxor, Self::from, $xor);
            operator!(Add<Self>::add, Self::from, $add);
            operator!(Sub<Self>::sub, Self::from, $sub);
            operator!(Shl<u32>::shl, Self::splat, $shift_left);
            operator!(Shr<u32>::shr, Self::splat, $shift_right);

            impl Lanes for Vector {
                const COUNT: usize = size_of::<$Register>() / size_of::<u32>();

                #[inline(always)]
                fn splat(word: u32) -> Self {
                    // SAFETY: the processor has the version's feature; see the top of the file.
                    Self(unsafe { $splat(word.cast_signed()) })
                }

                #[inline(always)]
                fn without(self, other: Self) -> Self {
                    // SAFETY: as in `splat`.
                    Self(unsafe { $not_and(other.0, self.0) })
                }

                #[inline(always)]
                fn max(self, other: Self) -> Self {
                    // SAFETY: as in `splat`.
                    Self(unsafe { $max(self.0, other.0) })
                }

                #[inline(always)]
                fn equals(self, other: Self) -> LaneSet {
                    let ($a, $b) = (self.0, other.0);
                    // SAFETY: as in `splat`.
                    LaneSet(unsafe { $equals })
                }

                #[inline(always)]
                fn words(&self) -> &[u32] {
                    // SAFETY: a register has this array's size, stricter alignment and no padding.
                    unsafe { &*(&raw const self.0).cast::<[u32; Self::COUNT]>() }
                }

                #[inline(always)]
                fn words_mut(&mut self) -> &mut [u32] {
                    // SAFETY: as in `words`, and any bits make a valid register.
                    unsafe { &mut *(&raw mut self.0).cast::<[u32; Self::COUNT]>() }
                }

                // Volatile, or the compiler makes a loop of these into gathers, which are slower.
                #[inline(always)]
                fn word(&self, lane: usize) -> u32 {
                    // SAFETY: the pointer comes from a reference.
                    unsafe { std::ptr::read_volatile(&self.words()[lane]) }
                }
            }

            #[test]
            fn operations_match_the_portable_ones_if_the_processor_has_them() {
                use crate::sudoku::kernel::tests::assert_operations_match;

                if detect().is_some() {
                    assert_operations_match::<Vector, { Vector::COUNT }>();
                }
            }
        }
    };
}

#[cfg(target_arch = "x86_64")]
version! {
    mod avx2;
    intrinsics: std::arch::x86_64,
    feature: "avx2",
    is_there: is_x86_feature_detected!("avx2"),
    register: __m256i,
    splat: _mm256_set1_epi32,
    and: _mm256_and_si256,
    or: _mm256_or_si256,
    xor: _mm256_xor_si256,
    not_and: _mm256_andnot_si256,
    add: _mm256_add_epi32,
    sub: _mm256_sub_epi32,
    shift_left: _mm256_sllv_epi32,
    shift_right: _mm256_srlv_epi32,
    max: _mm256_max_epu32,
    equals: |a, b| _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(a, b))) as u32,
}

#[cfg(target_arch = "x86_64")]
version! {
    mod avx512;
    intrinsics: std::arch::x86_64,
    feature: "avx512f",
    is_there: is_x86_feature_detected!("avx512f"),
    register: __m512i,
    splat: _mm512_set1_epi32,
    and: _mm512_and_si512,
    or: _mm512_or_si512,
    xor: _mm512_xor_si512,
    not_and: _mm512_andnot_si512,
    add: _mm512_add_epi32,
    sub: _mm512_sub_epi32,
    shift_left: _mm512_sllv_epi32,
    shift_right: _mm512_srlv_epi32,
    max: _mm512_max_epu32,
    equals: |a, b| _mm512_cmpeq_epi32_mask(a, b).into(),
}

#[cfg(target_arch = "wasm32")]
version! {
    mod simd128;
    intrinsics: super::wasm32,
    feature: "simd128",
    // A module that has it cannot be loaded without it.
    is_there: true,
    register: v128,
    splat: i32x4_splat,
    and: v128_and,
    or: v128_or,
    xor: v128_xor,
    not_and: not_and,
    add: u32x4_add,
    sub: u32x4_sub,
    shift_left: shift_left,
    shift_right: shift_right,
    max: u32x4_max,
    equals: |a, b| u32x4_bitmask(u32x4_eq(a, b)).into(),
}

/// WebAssembly's intrinsics, and some with the operands that x86's have.
#[cfg(target_arch = "wasm32")]
mod wasm32 {
    pub use std::arch::wasm32::*;

    #[inline(always)]
    pub fn not_and(a: v128, b: v128) -> v128 {
        v128_andnot(b, a)
    }

    /// Every lane of `counts` is the same.
    #[inline(always)]
    pub fn shift_left(words: v128, counts: v128) -> v128 {
        u32x4_shl(words, u32x4_extract_lane::<0>(counts))
    }

    /// As [`shift_left`].
    #[inline(always)]
    pub fn shift_right(words: v128, counts: v128) -> v128 {
        u32x4_shr(words, u32x4_extract_lane::<0>(counts))
    }
}
