//! The names of a bucket's files.

/// The files of a bucket.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Part {
    Inputs,
    Outputs,
    Rules,
    Index,
    Ratings,
    Minutes,
}

impl Part {
    /// The minutes come last, as a bucket may have none.
    pub const ARRAYS: [Self; 5] =
        [Self::Inputs, Self::Outputs, Self::Index, Self::Ratings, Self::Minutes];
    pub const ALL: [Self; 6] =
        [Self::Inputs, Self::Outputs, Self::Rules, Self::Index, Self::Ratings, Self::Minutes];

    fn ending(self) -> &'static str {
        match self {
            Self::Inputs => "-inputs.npy",
            Self::Outputs => "-outputs.npy",
            Self::Rules => "-rules.json",
            Self::Index => "-index.npy",
            Self::Ratings => "-ratings.npy",
            Self::Minutes => "-minutes.npy",
        }
    }

    pub fn file_name(self, bucket: &str) -> String {
        format!("lvl-{bucket}{}", self.ending())
    }

    /// The bucket and the part that a file of this name is.
    pub fn of(file_name: &str) -> Option<(&str, Self)> {
        let rest = file_name.strip_prefix("lvl-")?;
        Self::ALL.into_iter().find_map(|part| Some((rest.strip_suffix(part.ending())?, part)))
    }
}
