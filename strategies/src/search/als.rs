//! Not written yet.

use crate::board::Board;
use crate::{Findings, Flow};

pub(crate) fn xz<const W: usize>(_: &Board<W>, _: &mut Findings<'_>) -> Flow {
    Flow::Continue(())
}

pub(crate) fn xy_wing<const W: usize>(_: &Board<W>, _: &mut Findings<'_>) -> Flow {
    Flow::Continue(())
}

pub(crate) fn chain<const W: usize>(_: &Board<W>, _: &mut Findings<'_>) -> Flow {
    Flow::Continue(())
}

pub(crate) fn death_blossom<const W: usize>(_: &Board<W>, _: &mut Findings<'_>) -> Flow {
    Flow::Continue(())
}
