//! A constraint as the user writes it, with disjunctions kept flat.

use std::fmt;

use super::{Test, Tree};

/// A statement about variables, which takes effect when it is [added](crate::Model::add).
///
/// Any constraint can be negated with `!`, joined with `|` and `&`, made a condition with
/// [`implies`](Self::implies) and [`iff`](Self::iff), or counted with
/// [`indicator`](Self::indicator). A boolean variable can stand wherever a constraint can.
///
/// ```
/// use csp::Model;
///
/// let mut model = Model::new();
/// let guests = model.int("guests", 1..=20);
/// let [marquee, rain] = ["marquee", "rain"].map(|name| model.bool(name));
/// model.add(marquee.iff(guests.gt(12) & rain));
/// model.add(marquee | guests.eq(2));
/// assert_eq!(model.count()?, 8 + 2);
/// # Ok::<(), csp::Error>(())
/// ```
#[derive(Clone)]
#[must_use = "a constraint does nothing until it is added to a model"]
pub struct Constraint {
    /// Has the value 0 or 1.
    pub(super) tree: Tree,
    /// Whether the constraint holds where the tree is 0.
    pub(super) negated: bool,
    pub(super) by_value: bool,
}

impl Constraint {
    pub(crate) fn new(tree: Tree) -> Self {
        Self { tree, negated: false, by_value: false }
    }

    pub(super) fn equal(left: Tree, right: Tree) -> Self {
        Self::new(left.compared(right, Test::IsZero))
    }

    pub(super) fn at_most(left: Tree, right: Tree) -> Self {
        Self::new(left.compared(right, Test::AtMostZero))
    }

    /// Asks that a required equation prune value by value, and not only at the bounds, once three
    /// of its variables at most are open. That pays where it computes an index, as in
    /// `cell = 9 * row + column`. It also keeps [`all_different`](crate::all_different) from ever
    /// easing off. It changes no answer, and no other kind of constraint.
    pub fn by_value(self) -> Self {
        Self { by_value: true, ..self }
    }

    /// The constraint as a disjunction, and that disjunction's depth.
    fn alternatives(self) -> (Vec<Self>, usize) {
        match self {
            Self { tree: Tree::Any { constraints, depth }, negated: false, .. } => {
                (constraints, depth)
            }
            _ => {
                let depth = 1 + self.tree.depth();
                (vec![self], depth)
            }
        }
    }

    pub(super) fn or(self, other: Self) -> Self {
        let (mut constraints, mut depth) = self.alternatives();
        if let Self {
            tree: Tree::Any { constraints: mut more, depth: other_depth },
            negated: false,
            ..
        } = other
        {
            // The longer list stays in place, so a chain grows in linear time from either end.
            if more.len() > constraints.len() {
                std::mem::swap(&mut constraints, &mut more);
            }
            constraints.extend(more);
            depth = depth.max(other_depth);
        } else {
            depth = depth.max(1 + other.tree.depth());
            constraints.push(other);
        }
        Self::new(Tree::Any { constraints, depth }.checked())
    }

    pub(crate) fn truth(self) -> Tree {
        if self.negated { Tree::Constant(1).plus(-1, self.tree) } else { self.tree }
    }

    /// The constraint whose [`truth`](Self::truth) this is.
    pub(crate) fn of_truth(truth: &Tree) -> Self {
        if let Tree::Sum(sum) = truth
            && let ([(-1, tree)], 1) = (&sum.terms[..], sum.constant)
        {
            return !Self::new(tree.clone());
        }
        Self::new(truth.clone())
    }
}

impl fmt::Debug for Constraint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Constraint").finish_non_exhaustive()
    }
}
