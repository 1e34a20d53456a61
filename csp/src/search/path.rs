//! The guiding path (Zhang, Bonacina and Hsiang, 1996): the decisions that lead to the current
//! node, and the refuted branches beside them.

use crate::store::{Atom, Relation};

/// A part of the search space: where all these atoms hold.
pub(super) type Cube = Vec<Atom>;

#[derive(Default)]
pub(super) struct GuidingPath {
    atoms: Cube,
    /// The indices among `atoms` of the decisions whose other branch is still to be searched.
    decisions: Vec<usize>,
    /// Whether failed branches are kept. Only splitting needs them.
    splittable: bool,
}

impl GuidingPath {
    /// A path that starts in `cube` and can be split.
    pub fn within(cube: Cube) -> Self {
        Self { atoms: cube, decisions: Vec::new(), splittable: true }
    }

    pub fn depth(&self) -> usize {
        self.decisions.len()
    }

    pub fn last(&self) -> Option<Atom> {
        self.decisions.last().map(|&index| self.atoms[index])
    }

    #[inline]
    pub fn push(&mut self, decision: Atom) {
        self.decisions.push(self.atoms.len());
        self.atoms.push(decision);
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Atom> {
        let index = self.decisions.pop()?;
        let decision = self.atoms[index];
        self.atoms.truncate(index);
        Some(decision)
    }

    /// Records that `atom` holds of a variable that had the bounds `min` and `max`.
    #[inline]
    pub fn exclude(&mut self, mut atom: Atom, (min, max): (i64, i64)) {
        if !self.splittable {
            return;
        }
        // As a bound it replaces the one before, so a sweep of a wide range keeps the path short.
        if atom.relation == Relation::Ne && (atom.value == min || atom.value == max) {
            atom = !Atom {
                relation: if atom.value == min { Relation::Le } else { Relation::Ge },
                ..atom
            };
            let follows_decision =
                self.decisions.last().is_some_and(|index| index + 1 == self.atoms.len());
            self.atoms.pop_if(|last| {
                !follows_decision && (last.var, last.relation) == (atom.var, atom.relation)
            });
        }
        self.atoms.push(atom);
    }

    /// Gives up the other branch of the oldest decision, which is likely the largest left.
    pub fn split(&mut self) -> Option<Cube> {
        let index = *self.decisions.first()?;
        self.decisions.remove(0);
        Some([&self.atoms[..index], &[!self.atoms[index]]].concat())
    }
}
