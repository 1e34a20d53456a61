//! Not written yet.

use crate::board::Board;
use crate::{Findings, Flow};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reach {
    Chain,
    Net,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Proof {
    Contradiction,
    Verity,
}

pub(crate) fn find<const W: usize>(_: &Board<W>, _: &mut Findings<'_>, _: Reach, _: Proof) -> Flow {
    Flow::Continue(())
}
