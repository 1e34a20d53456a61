//! Mixed-integer rounding (Nemhauser and Wolsey, 1990), of single rows and of rows of the tableau,
//! where it gives Gomory's cuts.

use super::knapsack::{Item, Knapsack, Source};
use crate::relaxation::row::Sum;
use crate::relaxation::{Relaxation, is_fractional};

/// A cut's weights are multiples of one in so many, which keeps them small.
const STEPS: i128 = 840;
/// A remainder within one part in so many of none would give a weak cut.
const LEAST_REMAINDER: i128 = 50;
const MOST_DIVISORS: usize = 6;
/// The denominator of the multipliers of a tableau row. Most fractions that arise divide it.
const DENOMINATOR: i128 = 720_720 << 14;
const MOST_MULTIPLIER: f64 = 1e5;
const MOST_TABLEAU_ROWS: usize = 100;
/// A cut with more terms than this, plus a share of the columns, would slow every pivot.
const MOST_TERMS: usize = 100;
const COLUMNS_PER_TERM: usize = 10;

/// Applies a superadditive function to each weight and to the capacity.
fn round(knapsack: &Knapsack, divisor: i128) -> Option<Knapsack> {
    let remainder = knapsack.capacity.rem_euclid(divisor);
    let rounded = |weight: i128| {
        let whole = weight.div_euclid(divisor);
        let above = (weight - whole * divisor - remainder).max(0);
        STEPS * whole + if above == 0 { 0 } else { STEPS * above / (divisor - remainder) }
    };
    (LEAST_REMAINDER * remainder.min(divisor - remainder) >= divisor)
        .then(|| knapsack.with_weights(|item| rounded(item.weight), rounded(knapsack.capacity)))
}

fn from_nearer_bounds(knapsack: &Knapsack) -> Knapsack {
    knapsack.complemented(|item| 2.0 * item.value > item.range() as f64)
}

/// The best rounding by the weight of an item that is between its bounds.
pub(super) fn best(knapsack: &Knapsack) -> Option<Knapsack> {
    let knapsack = from_nearer_bounds(knapsack);
    let between = knapsack.items.iter().filter(|item| item.value > 1e-3);
    let mut divisors = Vec::from_iter(between.map(|item| item.weight.abs()));
    divisors.sort_unstable();
    divisors.dedup();
    let divisors = divisors.into_iter().rev().take(MOST_DIVISORS);
    let cuts =
        divisors.filter_map(|divisor| round(&knapsack, divisor)).map(|cut| (cut.efficacy(), cut));
    cuts.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|best| best.0 > 0.0).map(|best| best.1)
}

impl Relaxation {
    pub(super) fn cut_tableau_rows(&mut self, found: &mut Vec<Sum>) {
        let is_split =
            |&column: &usize| self.simplex.is_basic(column) && is_fractional(self.values[column]);
        let mut columns = Vec::from_iter((0..self.columns.len()).filter(is_split));
        let distance = |column: usize| (self.values[column] - self.values[column].round()).abs();
        columns.sort_by(|&a, &b| distance(b).total_cmp(&distance(a)));
        let activities = Vec::from_iter(self.active.iter().map(|it| it.row.activity(&self.values)));
        for column in columns.into_iter().take(MOST_TABLEAU_ROWS) {
            let multipliers = self.simplex.tableau_row(column);
            if !multipliers.iter().all(|multiplier| multiplier.abs() < MOST_MULTIPLIER) {
                continue;
            }
            let equation = from_nearer_bounds(&self.add_up(&multipliers, &activities));
            self.work += 100 * equation.items.len();
            let Some(cut) = round(&equation, DENOMINATOR) else { continue };
            let mut sum = self.sum_of(&cut);
            self.work += 30 * sum.terms.len();
            let most = MOST_TERMS + self.live.len() / COLUMNS_PER_TERM;
            found.extend(
                (sum.normalise(&self.root_bounds) && sum.terms.len() <= most).then_some(sum),
            );
        }
    }

    /// The sum of each row's terms less its activity, times its multiplier. It is 0 in every solution.
    fn add_up(&mut self, multipliers: &[f64], activities: &[f64]) -> Knapsack {
        let mut items = Vec::new();
        for (index, (active, multiplier)) in self.active.iter().zip(multipliers).enumerate() {
            let (row, factor) =
                (&active.row, i128::from((multiplier * DENOMINATOR as f64).round() as i64));
            if factor != 0 {
                row.terms
                    .iter()
                    .for_each(|&(at, a)| self.totals[at as usize] += factor * i128::from(a));
                items.push(Item::new(
                    Source::Row(index),
                    -factor,
                    (row.low, row.high),
                    activities[index],
                ));
                self.work += 3 * row.terms.len();
            }
        }
        for column in 0..self.totals.len() {
            let total = std::mem::take(&mut self.totals[column]);
            items.extend((total != 0).then(|| self.item(column as u32, total)));
        }
        self.work += 2 * self.totals.len();
        Knapsack::new(items.into_iter(), 0)
    }
}
