//! The kinds of forcing chain, by the inferences that each may draw.

pub(crate) struct Rules {
    /// Whether it keeps to the digit that was assumed.
    pub(super) is_one_digit: bool,
    /// Whether it uses the singles that appear as candidates fall, and not only the grid's links.
    pub(super) is_dynamic: bool,
    /// Whether it assumes candidates false as well as true.
    pub(super) denies: bool,
    /// Whether it argues by cases as well as by contradiction.
    pub(super) has_cases: bool,
    /// What it turns to, in this order, where singles run out: intersections, pairs and X-wings;
    /// chains and cycles; and forcing chains by other rules.
    pub(super) has_patterns: bool,
    pub(super) has_paths: bool,
    pub(super) nested: Option<&'static Rules>,
    /// The rules just below these, if these are too slow to run where those are enough.
    pub(super) simpler: Option<&'static Rules>,
}

pub(crate) const DYNAMIC: Rules = Rules {
    is_one_digit: false,
    is_dynamic: true,
    denies: true,
    has_cases: true,
    has_patterns: false,
    has_paths: false,
    nested: None,
    simpler: None,
};
pub(crate) const NISHIO: Rules = Rules { is_one_digit: true, has_cases: false, ..DYNAMIC };
pub(crate) const MULTIPLE: Rules = Rules { is_dynamic: false, denies: false, ..DYNAMIC };
pub(crate) const PLUS: Rules = Rules { has_patterns: true, ..DYNAMIC };
pub(crate) const WITH_PATHS: Rules = Rules { has_paths: true, simpler: Some(&PLUS), ..PLUS };
pub(crate) const WITH_MULTIPLE: Rules =
    Rules { nested: Some(&MULTIPLE), simpler: Some(&WITH_PATHS), ..WITH_PATHS };
pub(crate) const WITH_DYNAMIC: Rules = nesting(&DYNAMIC, &WITH_MULTIPLE);
pub(crate) const WITH_PLUS: Rules = nesting(&PLUS, &WITH_DYNAMIC);
pub(crate) const TWICE_WITH_PATHS: Rules = nesting(&WITH_PATHS, &WITH_PLUS);
pub(crate) const TWICE_WITH_MULTIPLE: Rules = nesting(&WITH_MULTIPLE, &TWICE_WITH_PATHS);

const fn nesting(nested: &'static Rules, simpler: &'static Rules) -> Rules {
    Rules { nested: Some(nested), simpler: Some(simpler), ..PLUS }
}

/// Nets only refute candidates, which is far quicker and reads more easily.
const REFUTING: Rules = Rules { denies: false, has_cases: false, ..DYNAMIC };
pub(super) const NET: Rules =
    Rules { has_patterns: true, nested: Some(&REFUTING), simpler: Some(&DYNAMIC), ..REFUTING };
pub(super) const DEEP_NET: Rules = Rules { nested: Some(&NET), ..NET };
