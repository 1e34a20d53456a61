//! Bin packing, as a sum for each bin and redundant constraints across them (Shaw, 2004).

use std::sync::Arc;

use crate::model::{Arguments, Call, Notation, Parameter};
use crate::{Constraint, Error, Expr, MAX_VALUE, all, all_different, min, sum};

/// The constraint that the items in each bin have no more than its capacity in all.
///
/// Item `i` has size `sizes[i]`, which may not be negative, and goes into bin `bins[i]`. The bins are
/// numbered from 0, and there is one for each of `capacities`.
///
/// ```
/// use csp::{Model, bin_packing, max};
///
/// let mut model = Model::new();
/// let sizes = [6, 5, 4, 3, 2];
/// let crates = sizes.map(|size| model.int(format!("crate of {size}"), 0..5));
/// model.add(bin_packing(crates, sizes, [10; 5]));
/// assert_eq!(model.minimise(max(crates) + 1)?.unwrap().objective(), Some(2));
/// # Ok::<(), csp::Error>(())
/// ```
pub fn bin_packing(
    bins: impl IntoIterator<Item = impl Into<Expr>>,
    sizes: impl IntoIterator<Item = i64>,
    capacities: impl IntoIterator<Item = impl Into<Expr>>,
) -> Constraint {
    let packing = Packing { sizes: sizes.into_iter().collect(), is_exact: false };
    packing.of("bin_packing", bins, capacities)
}

/// As [`bin_packing`], where the items in each bin add up to exactly its load.
///
/// ```
/// use csp::{Model, bin_loads, max};
///
/// let mut model = Model::new();
/// let hours = [7, 5, 4, 2];
/// let workers = hours.map(|hours| model.int(format!("job of {hours}"), 0..2));
/// let loads = ["Ann", "Bo"].map(|name| model.int(name, 0..=40));
/// model.add(bin_loads(workers, hours, loads));
/// assert_eq!(model.minimise(max(loads))?.unwrap().get(loads)?, [9, 9]);
/// # Ok::<(), csp::Error>(())
/// ```
pub fn bin_loads(
    bins: impl IntoIterator<Item = impl Into<Expr>>,
    sizes: impl IntoIterator<Item = i64>,
    loads: impl IntoIterator<Item = impl Into<Expr>>,
) -> Constraint {
    Packing { sizes: sizes.into_iter().collect(), is_exact: true }.of("bin_loads", bins, loads)
}

/// Its arguments are each item's bin, and then each bin's limit: its load or its capacity.
struct Packing {
    sizes: Arc<[i64]>,
    is_exact: bool,
}

impl Packing {
    fn of(
        self,
        name: &'static str,
        bins: impl IntoIterator<Item = impl Into<Expr>>,
        limits: impl IntoIterator<Item = impl Into<Expr>>,
    ) -> Constraint {
        let mut args = Expr::trees(bins);
        if args.len() != self.sizes.len() {
            return Constraint::new(Error::UnequalLengths(name).into());
        }
        if self.sizes.iter().any(|&size| size < 0) {
            return Constraint::new(Error::NegativeSize(name).into());
        }
        let sizes = Parameter::Numbers(Arc::clone(&self.sizes));
        let notation = Notation::new(name, [Parameter::List(args.len()), sizes, Parameter::Rest]);
        args.extend(Expr::trees(limits));
        Call::decomposed(notation, args, move |args| self.decompose(args))
    }

    fn decompose(&self, Arguments { trees, bounds, is_required }: Arguments<'_>) -> Constraint {
        let exprs = Vec::from_iter(trees.iter().cloned().map(Expr::<i64>::new));
        let (bins, limits) = exprs.split_at(self.sizes.len());
        let (ranges, room) = bounds.split_at(bins.len());
        let items = || bins.iter().zip(&*self.sizes).zip(ranges);
        let count = limits.len() as i64;

        let straying = items().filter(|(_, range)| range.0 < 0 || range.1 >= count.into());
        let mut parts = Vec::from_iter(straying.map(|((bin, _), _)| bin.ge(0) & bin.lt(count)));
        let load = |number: i64| {
            let fits = |&((_, &size), range): &(_, &(i128, i128))| {
                size > 0 && (range.0..=range.1).contains(&number.into())
            };
            sum(items().filter(fits).map(|((bin, size), _)| size * bin.eq(number).indicator()))
        };
        let loads = Vec::from_iter((0..count).map(load));
        let within = |(load, limit): (&Expr, &Expr)| {
            if self.is_exact { load.eq(limit) } else { load.le(limit) }
        };
        parts.extend(loads.iter().zip(limits).map(within));

        let total: i128 = self.sizes.iter().map(|&size| i128::from(size)).sum();
        let reach: i128 = room.iter().map(|room| room.1.max(-room.0)).sum();
        if !is_required || total.max(reach) > MAX_VALUE.into() {
            return all(parts);
        }
        let largest = room.iter().map(|room| room.1).max().unwrap_or(0);
        let spare = room.iter().map(|room| room.1).sum::<i128>() - total;
        if self.is_exact {
            parts.push(sum(limits).eq(total as i64));
        } else if spare < largest {
            // The bins are so full that room which one of them wastes is missed.
            let filled = loads.iter().zip(limits).map(|(load, limit)| min([load, limit]));
            parts.push(sum(filled).ge(total as i64));
        }
        let large = items().filter(|&((_, &size), _)| 2 * i128::from(size) > largest.max(0));
        let large = Vec::from_iter(large.map(|((bin, _), _)| bin));
        parts.extend((large.len() > 2).then(|| all_different::<i64>(large)));
        all(parts)
    }
}
