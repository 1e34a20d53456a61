//! Not written yet.

use crate::board::Board;
use crate::{Findings, Flow};

pub(crate) fn skyscraper<const W: usize>(_: &Board<W>, _: &mut Findings<'_>) -> Flow {
    Flow::Continue(())
}

pub(crate) fn two_string_kite<const W: usize>(_: &Board<W>, _: &mut Findings<'_>) -> Flow {
    Flow::Continue(())
}

pub(crate) fn turbot_fish<const W: usize>(_: &Board<W>, _: &mut Findings<'_>) -> Flow {
    Flow::Continue(())
}

pub(crate) fn empty_rectangle<const W: usize>(_: &Board<W>, _: &mut Findings<'_>) -> Flow {
    Flow::Continue(())
}
