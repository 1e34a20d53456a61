//! Counting, as a sum of equalities. That prunes as much as a propagator of its own would.

use crate::{Expr, Value};

/// How many of `items` equal `value`.
///
/// ```
/// use csp::{Model, count};
///
/// let mut model = Model::new();
/// let week = ["Mon", "Tue", "Wed"].map(|day| model.var(day, ["early", "late", "off"]));
/// model.add(count(week, "off").eq(2));
/// assert_eq!(model.count()?, 6);
/// # Ok::<(), csp::Error>(())
/// ```
pub fn count<T: Value>(
    items: impl IntoIterator<Item = impl Into<Expr<T>>>,
    value: impl Into<Expr<T>>,
) -> Expr {
    let value = value.into();
    items.into_iter().map(|item| item.into().eq(&value).indicator()).sum()
}
