//! Arguments from the puzzle having only one solution.
//!
//! A pattern is deadly if its digits could be exchanged without any house or given noticing. A
//! solution that held one would have a twin, so the only solution holds none.

mod avoidable;
mod grave;
mod loops;
mod rectangle;
mod unique;

pub(crate) use avoidable::{avoidable1, avoidable2};
pub(crate) use grave::{bug, bug2, bug3, bug4};
pub(crate) use loops::unique_loop;
pub(crate) use unique::{hidden, type1, type2, type2b, type3, type4, type5, type6};
