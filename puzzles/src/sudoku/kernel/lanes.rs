//! The few vector operations that the kernel is written in, and their portable version.
//!
//! Every operation treats each lane alone, so no puzzle can affect its neighbours.

use std::ops::{Add, BitAnd, BitOr, BitXor, Shl, Shr, Sub};

/// The most lanes that any version has.
pub(super) const MAX_LANES: usize = 16;

/// A vector of 32-bit words. `+` and `-` wrap, and shifts are by less than 32.
///
/// Code that is generic over this trait must be `#[inline(always)]` and pass no vector through a
/// closure: only then is it compiled with the processor features of the version that calls it.
pub(super) trait Lanes:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// How many lanes there are: at most [`MAX_LANES`].
    const COUNT: usize;

    /// `word` in every lane.
    fn splat(word: u32) -> Self;

    /// The bits of `self` that `other` lacks.
    fn without(self, other: Self) -> Self;

    /// The larger word of each lane, unsigned.
    fn max(self, other: Self) -> Self;

    /// The lanes in which both vectors hold the same word.
    fn equals(self, other: Self) -> LaneSet;

    /// The words, by lane.
    fn words(&self) -> &[u32];

    /// The words, by lane.
    fn words_mut(&mut self) -> &mut [u32];

    /// The word in `lane`, for a loop over many vectors.
    #[inline(always)]
    fn word(&self, lane: usize) -> u32 {
        self.words()[lane]
    }
}

/// A set of lanes, one bit each, which iterates upward.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct LaneSet(pub(super) u32);

impl LaneSet {
    /// The lanes below `count`.
    pub(super) const fn first(count: usize) -> Self {
        Self((1 << count) - 1)
    }

    pub(super) const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(super) fn insert(&mut self, lane: usize) {
        self.0 |= 1 << lane;
    }

    pub(super) fn remove(&mut self, lane: usize) {
        self.0 &= !(1 << lane);
    }
}

impl BitAnd for LaneSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for LaneSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl IntoIterator for LaneSet {
    type Item = usize;
    type IntoIter = Members;

    fn into_iter(self) -> Members {
        Members(self.0)
    }
}

/// The lanes of a [`LaneSet`], upward.
pub(super) struct Members(u32);

impl Iterator for Members {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let lane = (self.0 != 0).then_some(self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(lane)
    }
}

/// `N` lanes in plain Rust, which the compiler turns into whatever vectors every processor of the
/// target has.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub(super) struct Portable<const N: usize>([u32; N]);

impl<const N: usize> Portable<N> {
    #[inline(always)]
    fn zip(mut self, other: Self, operation: impl Fn(u32, u32) -> u32) -> Self {
        for lane in 0..N {
            self.0[lane] = operation(self.0[lane], other.0[lane]);
        }
        self
    }
}

macro_rules! portable_operators {
    ($($Op:ident<$Right:ty>::$op:ident: $widen:expr, $operation:expr;)*) => {$(
        impl<const N: usize> $Op<$Right> for Portable<N> {
            type Output = Self;

            #[inline(always)]
            fn $op(self, other: $Right) -> Self {
                self.zip($widen(other), $operation)
            }
        }
    )*};
}

portable_operators! {
    BitAnd<Self>::bitand: Self::from, u32::bitand;
    BitOr<Self>::bitor: Self::from, u32::bitor;
    BitXor<Self>::bitxor: Self::from, u32::bitxor;
    Add<Self>::add: Self::from, u32::wrapping_add;
    Sub<Self>::sub: Self::from, u32::wrapping_sub;
    Shl<u32>::shl: Self::splat, u32::wrapping_shl;
    Shr<u32>::shr: Self::splat, u32::wrapping_shr;
}

impl<const N: usize> Lanes for Portable<N> {
    const COUNT: usize = N;

    #[inline(always)]
    fn splat(word: u32) -> Self {
        Self([word; N])
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        self.zip(other, u32::max)
    }

    #[inline(always)]
    fn equals(self, other: Self) -> LaneSet {
        LaneSet((0..N).fold(0, |set, lane| set | u32::from(self.0[lane] == other.0[lane]) << lane))
    }

    #[inline(always)]
    fn words(&self) -> &[u32] {
        &self.0
    }

    #[inline(always)]
    fn words_mut(&mut self) -> &mut [u32] {
        &mut self.0
    }
}
