//! Not written yet.

use crate::board::Board;
use crate::{Findings, Flow};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Closure {
    Continuous,
    Discontinuous,
    Open,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Nodes {
    Single,
    Grouped,
}

pub(crate) fn remote_pair<const W: usize>(_: &Board<W>, _: &mut Findings<'_>) -> Flow {
    Flow::Continue(())
}

pub(crate) fn x_chain<const W: usize>(_: &Board<W>, _: &mut Findings<'_>) -> Flow {
    Flow::Continue(())
}

pub(crate) fn xy_chain<const W: usize>(_: &Board<W>, _: &mut Findings<'_>) -> Flow {
    Flow::Continue(())
}

pub(crate) fn alternating<const W: usize>(
    _: &Board<W>,
    _: &mut Findings<'_>,
    _: Closure,
    _: Nodes,
) -> Flow {
    Flow::Continue(())
}
