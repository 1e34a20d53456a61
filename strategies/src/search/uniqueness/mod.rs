//! Arguments from the puzzle having only one solution.
//!
//! A pattern is deadly if its digits could be exchanged without breaking a house or changing a
//! given. A solution that held one would give a second, so the only solution holds none.

mod avoidable;
mod bug;
mod loops;
mod rectangle;
mod unique;

pub(crate) use avoidable::{avoidable1, avoidable2};
pub(crate) use bug::{bug, bug2, bug3, bug4};
pub(crate) use loops::unique_loop;
pub(crate) use unique::{hidden, type1, type2, type2b, type3, type4, type5, type6};
