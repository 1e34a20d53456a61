//! An inequality over integers that start at 0, which is the form that covers and roundings need.

use crate::relaxation::Relaxation;
use crate::relaxation::row::{Bounds, Sum};

/// A column, or the activity of an active row.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Source {
    Column(u32),
    Row(usize),
}

/// `weight` times the distance of a source from one of its bounds.
#[derive(Clone, Copy)]
pub(super) struct Item {
    pub source: Source,
    bounds: Bounds,
    is_from_high: bool,
    pub weight: i128,
    /// The distance in the relaxation's solution.
    pub value: f64,
}

impl Item {
    pub fn new(source: Source, weight: i128, bounds: Bounds, value: f64) -> Self {
        Self { source, bounds, is_from_high: false, weight, value: value - bounds.0 as f64 }
    }

    pub fn range(&self) -> i64 {
        self.bounds.1 - self.bounds.0
    }
}

/// The items add up to the capacity at most.
#[derive(Clone)]
pub(super) struct Knapsack {
    pub items: Vec<Item>,
    pub capacity: i128,
}

impl Knapsack {
    /// Says that the sources of `items`, times their weights, add up to `bound` at most.
    pub fn new(items: impl Iterator<Item = Item>, bound: i128) -> Self {
        let mut items: Vec<Item> = items.collect();
        let least: i128 = items.iter().map(|item| item.weight * i128::from(item.bounds.0)).sum();
        items.retain(|item| item.range() > 0);
        Self { items, capacity: bound - least }
    }

    /// The same inequality, with the items that are `wanted` measured from their other bounds.
    pub fn complemented(&self, wanted: impl Fn(&Item) -> bool) -> Self {
        let Self { mut items, mut capacity } = self.clone();
        for item in items.iter_mut().filter(|item| wanted(item)) {
            capacity -= item.weight * i128::from(item.range());
            (item.weight, item.value) = (-item.weight, item.range() as f64 - item.value);
            item.is_from_high ^= true;
        }
        Self { items, capacity }
    }

    pub fn with_weights(&self, weight: impl Fn(&Item) -> i128, capacity: i128) -> Self {
        let items = self.items.iter().map(|item| Item { weight: weight(item), ..*item });
        Self { items: items.filter(|item| item.weight != 0).collect(), capacity }
    }

    /// How far the relaxation's solution is from satisfying it.
    pub fn efficacy(&self) -> f64 {
        let (mut violation, mut square) = (-(self.capacity as f64), 1e-9);
        for item in &self.items {
            let weight = item.weight as i64 as f64;
            (violation, square) = (violation + weight * item.value, square + weight * weight);
        }
        violation / square.sqrt()
    }
}

impl Relaxation {
    pub(super) fn item(&self, column: u32, weight: i128) -> Item {
        let (bounds, value) = (self.root_bounds[column as usize], self.values[column as usize]);
        Item::new(Source::Column(column), weight, bounds, value)
    }

    /// The sum of columns that is at most 0 where `knapsack` holds.
    pub(super) fn sum_of(&self, knapsack: &Knapsack) -> Sum {
        let mut sum = Sum::constant(-knapsack.capacity);
        for &Item { source, bounds, is_from_high, weight, .. } in &knapsack.items {
            let (factor, end) = if is_from_high { (-weight, bounds.1) } else { (weight, bounds.0) };
            sum.add(-factor, &Sum::constant(end.into()));
            match source {
                Source::Column(column) => sum.terms.push((column, factor)),
                Source::Row(index) => sum.add(factor, &self.active[index].row.sum()),
            }
        }
        sum
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::super::{cover, rounding};
    use super::{Item, Knapsack, Source};

    /// Whether it holds where each column is its digit of `point`, in base 3.
    fn holds(knapsack: &Knapsack, point: i64) -> bool {
        let term = |item: &Item| {
            let Source::Column(column) = item.source else { panic!("there are no rows") };
            let value = item.bounds.0 + (point / 3_i64.pow(column) % 3).min(item.range());
            let distance =
                if item.is_from_high { item.bounds.1 - value } else { value - item.bounds.0 };
            item.weight * i128::from(distance)
        };
        knapsack.items.iter().map(term).sum::<i128>() <= knapsack.capacity
    }

    #[test]
    fn covers_and_roundings_hold_at_every_integer_point() {
        let mut counts = [0, 0];
        for seed in 0..1000 {
            let rng = &mut ChaCha8Rng::seed_from_u64(seed);
            let bound = rng.random_range(-5..40);
            let items = (0..6).map(|column| {
                let (low, range) = (rng.random_range(-1..1), 1 + i64::from(rng.random_ratio(1, 5)));
                let weight = rng.random_range(1..20) * if rng.random_ratio(1, 4) { -1 } else { 1 };
                let value = low as f64 + range as f64 * rng.random::<f64>();
                Item::new(Source::Column(column), weight, (low, low + range), value)
            });
            let knapsack = Knapsack::new(items, bound);
            for (cut, count) in
                [cover::lifted(&knapsack), rounding::best(&knapsack)].iter().zip(&mut counts)
            {
                let Some(cut) = cut else { continue };
                assert!(
                    (0..729).all(|point| !holds(&knapsack, point) || holds(cut, point)),
                    "{seed}"
                );
                *count += usize::from(cut.efficacy() > 0.0);
            }
        }
        assert!(counts.iter().all(|&count| count > 30), "{counts:?} cuts were violated");
    }
}
