//! Not written yet.

use crate::board::Board;
use crate::{Findings, Flow};

pub(crate) fn bug<const W: usize>(_: &Board<W>, _: &mut Findings<'_>) -> Flow {
    Flow::Continue(())
}

pub(crate) fn type1<const W: usize>(_: &Board<W>, _: &mut Findings<'_>) -> Flow {
    Flow::Continue(())
}

pub(crate) fn type2<const W: usize>(_: &Board<W>, _: &mut Findings<'_>) -> Flow {
    Flow::Continue(())
}

pub(crate) fn type2b<const W: usize>(_: &Board<W>, _: &mut Findings<'_>) -> Flow {
    Flow::Continue(())
}

pub(crate) fn type3<const W: usize>(_: &Board<W>, _: &mut Findings<'_>) -> Flow {
    Flow::Continue(())
}

pub(crate) fn type4<const W: usize>(_: &Board<W>, _: &mut Findings<'_>) -> Flow {
    Flow::Continue(())
}

pub(crate) fn type5<const W: usize>(_: &Board<W>, _: &mut Findings<'_>) -> Flow {
    Flow::Continue(())
}

pub(crate) fn type6<const W: usize>(_: &Board<W>, _: &mut Findings<'_>) -> Flow {
    Flow::Continue(())
}

pub(crate) fn hidden<const W: usize>(_: &Board<W>, _: &mut Findings<'_>) -> Flow {
    Flow::Continue(())
}

pub(crate) fn avoidable1<const W: usize>(_: &Board<W>, _: &mut Findings<'_>) -> Flow {
    Flow::Continue(())
}

pub(crate) fn avoidable2<const W: usize>(_: &Board<W>, _: &mut Findings<'_>) -> Flow {
    Flow::Continue(())
}
