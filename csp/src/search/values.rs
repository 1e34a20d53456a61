//! Value selection: which part of a variable's domain to try first.

use crate::ValueOrder;
use crate::random::Random;
use crate::store::{Atom, MOST_VALUES, Relation, Store, VarId};

/// A larger range of integers is halved, so that one failure can rule out many values.
const MOST_TO_ENUMERATE: u64 = 1 << 12;

/// The forms that a decision may take.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Forms {
    /// Only `x = v`, for the textbook algorithms and for values with no order of their own.
    Values,
    Any,
}

impl ValueOrder {
    /// The first branch on `var`, which has several values unless `forms` are values alone.
    #[inline]
    pub(super) fn decision(
        self,
        var: VarId,
        forms: Forms,
        store: &Store,
        random: &mut Random,
    ) -> Atom {
        let Some(most_taken) = store.most_taken(var) else {
            return self.in_domain(var, forms, store, random);
        };
        // Lazy pruning would not see that too many variables crowd into one half.
        let forms = if store.size(var) <= 4 * most_taken { Forms::Values } else { forms };
        // These two would take a decision for each value, taken or not.
        let order = match self {
            Self::NotLeast => Self::UpperHalf,
            Self::NotGreatest => Self::LowerHalf,
            other => other,
        };
        match order.in_domain(var, forms, store, random) {
            Atom { relation: Relation::Eq, value, .. } => {
                Atom::is(var, nearest_free(var, value, store))
            }
            bound => bound,
        }
    }

    #[inline]
    fn in_domain(self, var: VarId, forms: Forms, store: &Store, random: &mut Random) -> Atom {
        let (min, max) = store.bounds(var);
        let (middle, size) = (min + (max - min) / 2, store.size(var));
        let lower_half = Atom::at_most(var, middle);
        let (any, halve) = (forms == Forms::Any, forms == Forms::Any && size > MOST_TO_ENUMERATE);
        let is = |value| Atom::is(var, value);
        match self {
            Self::Ascending if halve => lower_half,
            Self::Descending if halve => !lower_half,
            Self::Random if halve && random.one_in(2) => lower_half,
            Self::Random if halve => !lower_half,
            Self::LowerHalf if any => lower_half,
            Self::UpperHalf if any => !lower_half,
            Self::NotLeast if any => Atom::at_least(var, min + 1),
            Self::NotGreatest if any => Atom::at_most(var, max - 1),
            Self::FirstRun if any => {
                end_of_first_run(var, store).map_or(lower_half, |end| Atom::at_most(var, end))
            }
            Self::Ascending | Self::LowerHalf | Self::FirstRun | Self::NotGreatest => is(min),
            Self::Descending | Self::UpperHalf | Self::NotLeast => is(max),
            Self::Random => is(random.value(var, store)),
            Self::Median if size > max.abs_diff(min) => is(middle),
            Self::Median if size <= MOST_VALUES => {
                is(store.values(var).nth((size as usize - 1) / 2).unwrap_or(min))
            }
            Self::Median | Self::Middle => is(nearest_to_middle(var, store)),
        }
    }
}

/// The value of `var` that is closest to `value` and is not taken.
#[cold]
fn nearest_free(var: VarId, value: i64, store: &Store) -> i64 {
    let taken = |base| store.taken_window(var, base);
    let free =
        [store.free_up_to(var.into(), value, taken), store.free_from(var.into(), value, taken)];
    // With none left, the failure moves a bound, which sets off the pruning.
    free.into_iter().flatten().min_by_key(|free| free.abs_diff(value)).unwrap_or(store.min(var))
}

/// The value before the first hole, unless there is none or it is far off.
fn end_of_first_run(var: VarId, store: &Store) -> Option<i64> {
    let mut values = store.values(var).take(MOST_VALUES as usize);
    let (min, max) = store.bounds(var);
    let has_hole = store.size(var) <= max.abs_diff(min);
    has_hole.then(|| values.find(|&value| !store.contains(var, value + 1)))?
}

/// The value closest to the mean of the bounds, and the lesser of two.
fn nearest_to_middle(var: VarId, store: &Store) -> i64 {
    let (min, max) = store.bounds(var);
    let middle = min + (max - min) / 2;
    let below = if store.contains(var, middle) {
        middle
    } else {
        store.next_below(var, middle).unwrap_or(min)
    };
    let above = store.next_above(var, middle).unwrap_or(max);
    if above + below < min + max { above } else { below }
}
