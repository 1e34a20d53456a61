//! Why a deduction holds: in words, and as a pattern to draw.

use csp_puzzles::sudoku::{Candidate, Cell, House};

/// The part that a candidate plays in a pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// It makes up the pattern.
    Key,
    /// It spoils the plain pattern: a fin, or a candidate beyond a rectangle's two.
    Extra,
    /// A chain takes it to be true.
    On,
    /// A chain takes it to be false.
    Off,
    /// It belongs to the colour or the set with this number, from 0.
    Set(u8),
}

/// What a link says of its two ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Strength {
    /// If one is false, the other is true.
    Strong,
    /// If one is true, the other is false.
    Weak,
}

/// One inference of a chain. An end with several candidates is true if any of them is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Link {
    /// Where the inference starts.
    pub from: Vec<Candidate>,
    /// Where it leads.
    pub to: Vec<Candidate>,
    /// What it says.
    pub strength: Strength,
}

/// What to point at on the grid.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pattern {
    /// The cells that the argument rests on, in reading order.
    pub cells: Vec<Cell>,
    /// The houses that it rests on, such as a fish's base.
    pub houses: Vec<House>,
    /// The houses that it clears, such as a fish's cover.
    pub covers: Vec<House>,
    /// The candidates that it rests on.
    pub candidates: Vec<(Candidate, Role)>,
    /// Its inferences, in the order of the argument.
    pub links: Vec<Link>,
}

/// One line of an argument that is too long for a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Remark {
    /// How many assumptions it stands under.
    pub depth: usize,
    /// What it says.
    pub text: String,
}

/// What a strategy says of a deduction that it has found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Reason {
    pub(crate) sentence: String,
    pub(crate) pattern: Pattern,
    pub(crate) argument: Vec<Remark>,
}

impl Reason {
    /// A reason in these words, with no full stop. The conclusion is added to them, as in
    /// "..., so r1c1 is 5."
    pub fn new(premise: impl Into<String>) -> Self {
        Self { sentence: premise.into(), ..Self::default() }
    }

    /// Adds cells to the pattern. Those of its candidates and links need not be added.
    pub fn cells(mut self, cells: impl IntoIterator<Item = Cell>) -> Self {
        self.pattern.cells.extend(cells);
        self
    }

    /// Adds to [`Pattern::houses`].
    pub fn houses(mut self, houses: impl IntoIterator<Item = House>) -> Self {
        self.pattern.houses.extend(houses);
        self
    }

    /// Adds to [`Pattern::covers`].
    pub fn covers(mut self, houses: impl IntoIterator<Item = House>) -> Self {
        self.pattern.covers.extend(houses);
        self
    }

    /// Adds candidates that play `role`.
    pub fn mark(mut self, role: Role, candidates: impl IntoIterator<Item = Candidate>) -> Self {
        self.pattern.candidates.extend(candidates.into_iter().map(|candidate| (candidate, role)));
        self
    }

    /// Adds a link.
    pub fn link(
        mut self,
        strength: Strength,
        from: impl IntoIterator<Item = Candidate>,
        to: impl IntoIterator<Item = Candidate>,
    ) -> Self {
        let (from, to) = (from.into_iter().collect(), to.into_iter().collect());
        self.pattern.links.push(Link { from, to, strength });
        self
    }

    /// Adds a line to the argument, under `depth` assumptions.
    pub fn remark(mut self, depth: usize, text: impl Into<String>) -> Self {
        self.argument.push(Remark { depth, text: text.into() });
        self
    }

    pub(crate) fn concluded(mut self, conclusion: &str) -> Self {
        self.sentence.extend([", so ", conclusion, "."]);
        let Pattern { cells, candidates, links, .. } = &mut self.pattern;
        let linked = links.iter().flat_map(|link| link.from.iter().chain(&link.to));
        cells.extend(
            candidates.iter().map(|(candidate, _)| candidate).chain(linked).map(|c| c.cell),
        );
        cells.sort_unstable();
        cells.dedup();
        self
    }
}
