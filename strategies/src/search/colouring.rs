//! Not written yet.

use crate::board::Board;
use crate::{Findings, Flow};

pub(crate) fn trap<const W: usize>(_: &Board<W>, _: &mut Findings<'_>) -> Flow {
    Flow::Continue(())
}

pub(crate) fn wrap<const W: usize>(_: &Board<W>, _: &mut Findings<'_>) -> Flow {
    Flow::Continue(())
}

pub(crate) fn multi1<const W: usize>(_: &Board<W>, _: &mut Findings<'_>) -> Flow {
    Flow::Continue(())
}

pub(crate) fn multi2<const W: usize>(_: &Board<W>, _: &mut Findings<'_>) -> Flow {
    Flow::Continue(())
}
