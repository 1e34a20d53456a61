//! The bytes of a grid, inline up to 9x9, where millions of grids pass each second.

use std::ops::{Deref, DerefMut};

const INLINE: usize = 81;

/// A `SmallVec` would be a word longer, and take a record past the 128 bytes that are copied
/// without a call.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Values {
    /// The length, and the bytes with zeros after them.
    Inline(u8, [u8; INLINE]),
    Boxed(Box<[u8]>),
}

impl Values {
    #[inline]
    pub fn zeros(len: usize) -> Self {
        if len <= INLINE {
            Self::Inline(len as u8, [0; INLINE])
        } else {
            Self::Boxed(vec![0; len].into())
        }
    }
}

impl From<&[u8]> for Values {
    #[inline]
    fn from(bytes: &[u8]) -> Self {
        let mut values = Self::zeros(bytes.len());
        values.copy_from_slice(bytes);
        values
    }
}

impl Deref for Values {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match self {
            Self::Inline(len, bytes) => &bytes[..usize::from(*len).min(INLINE)],
            Self::Boxed(bytes) => bytes,
        }
    }
}

impl DerefMut for Values {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u8] {
        match self {
            Self::Inline(len, bytes) => &mut bytes[..usize::from(*len).min(INLINE)],
            Self::Boxed(bytes) => bytes,
        }
    }
}
