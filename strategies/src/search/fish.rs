//! Not written yet.

use crate::board::Board;
use crate::{Findings, Flow};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Rows,
    Columns,
    Basic,
    Franken,
    Mutant,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fins {
    None,
    Finned,
    Sashimi,
    Any,
}

pub(crate) fn find<const W: usize>(
    _: &Board<W>,
    _: &mut Findings<'_>,
    _: Kind,
    _: Fins,
    _: usize,
) -> Flow {
    Flow::Continue(())
}
