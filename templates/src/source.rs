//! Where boards come from.

/// Where boards come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Source {
    /// A template for a lone board. A run of several is fresh, so that runs with different seeds
    /// share none, unless it is given a [bank](crate::Request::bank), which it then uses up first.
    #[default]
    Auto,
    /// A template from the bank, under a random transform.
    Template,
    /// A random solution with clues removed.
    Fresh,
}

impl Source {
    /// `auto`, `template` or `fresh`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Template => "template",
            Self::Fresh => "fresh",
        }
    }
}
