//! Not written yet.

use crate::board::Board;
use crate::{Findings, Flow};

pub(crate) fn type1<const W: usize>(_: &Board<W>, _: &mut Findings<'_>) -> Flow {
    Flow::Continue(())
}

pub(crate) fn type2<const W: usize>(_: &Board<W>, _: &mut Findings<'_>) -> Flow {
    Flow::Continue(())
}
