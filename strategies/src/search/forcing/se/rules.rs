//! The kinds of forcing chain, by the inferences that each may draw, and the rating of their
//! length.

pub(crate) struct Rules {
    /// Whether it keeps to the digit that was assumed.
    pub(super) is_nishio: bool,
    /// Whether it uses the singles that appear as candidates fall, and not only the grid's links.
    pub(super) is_dynamic: bool,
    /// Whether it assumes candidates false as well as true.
    pub(super) assumes_off: bool,
    /// Whether it argues by cases as well as by contradiction.
    pub(super) is_multiple: bool,
    /// What it turns to, in this order, where singles run out: intersections, pairs and X-wings;
    /// chains and cycles; and forcing chains by other rules.
    pub(super) has_patterns: bool,
    pub(super) has_cycles: bool,
    pub(super) nested: Option<&'static Rules>,
    /// The rules just below these, if these are too slow to run where those are enough.
    pub(super) simpler: Option<&'static Rules>,
}

pub(crate) const DYNAMIC: Rules = Rules {
    is_nishio: false,
    is_dynamic: true,
    assumes_off: true,
    is_multiple: true,
    has_patterns: false,
    has_cycles: false,
    nested: None,
    simpler: None,
};
pub(crate) const NISHIO: Rules = Rules { is_nishio: true, is_multiple: false, ..DYNAMIC };
pub(crate) const MULTIPLE: Rules = Rules { is_dynamic: false, assumes_off: false, ..DYNAMIC };
pub(crate) const PLUS: Rules = Rules { has_patterns: true, ..DYNAMIC };
pub(crate) const WITH_CYCLES: Rules = Rules { has_cycles: true, simpler: Some(&PLUS), ..PLUS };
pub(crate) const WITH_MULTIPLE: Rules =
    Rules { nested: Some(&MULTIPLE), simpler: Some(&WITH_CYCLES), ..WITH_CYCLES };
pub(crate) const WITH_DYNAMIC: Rules = nesting(&DYNAMIC, &WITH_MULTIPLE);
pub(crate) const WITH_PLUS: Rules = nesting(&PLUS, &WITH_DYNAMIC);
pub(crate) const TWICE_WITH_CYCLES: Rules = nesting(&WITH_CYCLES, &WITH_PLUS);
pub(crate) const TWICE_WITH_MULTIPLE: Rules = nesting(&WITH_MULTIPLE, &TWICE_WITH_CYCLES);

const fn nesting(nested: &'static Rules, simpler: &'static Rules) -> Rules {
    Rules { nested: Some(nested), simpler: Some(simpler), ..PLUS }
}

/// Nets only refute candidates, which is far quicker and reads more easily.
const REFUTING: Rules = Rules { assumes_off: false, is_multiple: false, ..DYNAMIC };
pub(super) const NET: Rules =
    Rules { has_patterns: true, nested: Some(&REFUTING), simpler: Some(&DYNAMIC), ..REFUTING };
pub(super) const DEEP_NET: Rules = Rules { nested: Some(&NET), ..NET };

/// The tenths that a chain of this `size` adds: one for each of 4, 6, 8, 12, 16, 24 and so on that
/// its size less 2 exceeds.
pub(super) fn length_increment(size: usize) -> u8 {
    let thresholds = (0..).map(|step| (4 + 2 * (step % 2)) << (step / 2));
    thresholds.take_while(|threshold| size > threshold + 2).count() as u8
}
