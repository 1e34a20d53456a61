//! The counts of different values add up to no more than there are items, and to no less than
//! there are items with no other values.

use crate::model::Node;
use crate::propagation::{Cost, Engine, Propagate, ReasonBuilder};
use crate::store::{Conflict, Events, Store, View};

struct Total {
    counts: Vec<View>,
    least: i64,
    most: i64,
}

pub(super) fn post(values: &[i64], node: &Node, engine: &mut Engine, store: &Store) {
    let (items, counts) = node.args.split_at(node.args.len() - values.len());
    let mut pairs: Vec<_> = values.iter().zip(counts).collect();
    pairs.dedup_by_key(|pair| pair.0);
    let (values, counts): (Vec<i64>, Vec<View>) = pairs.into_iter().map(|(v, c)| (*v, *c)).unzip();
    let is_counted = |item: View| {
        let ((min, max), below) = (store.bounds(item), |end| values.partition_point(|&v| v < end));
        (below(max + 1) - below(min)) as i64 > max - min
            || store.values(item).all(|value| values.binary_search(&value).is_ok())
    };
    let least = items.iter().filter(|&&item| is_counted(item)).count() as i64;
    let watched = Node { args: counts[..].into(), ..node.clone() };
    let total = Total { counts, least, most: items.len() as i64 };
    engine.add_half_reified(&watched, total, Events::BOUNDS);
}

/// The reason data. Any other is [`FIRST`], plus twice the index of a count, plus 1 for its upper
/// bound.
const IN_RANGE: u32 = 0;
const FIRST: u32 = 2;

impl Propagate for Total {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let (mut spare, mut surplus) = (self.most, -self.least);
        for &count in &self.counts {
            store.tighten_bounds(count, 0, self.most)?;
            spare -= store.min(count);
            surplus += store.max(count);
        }
        // A bound that has moved since the sums were taken belongs to a variable that two counts
        // share. Working from it only weakens what follows.
        for (&count, data) in self.counts.iter().zip((FIRST..).step_by(2)) {
            let (min, max) = store.bounds(count);
            if max - min > spare.min(surplus) {
                store.set_reason_data(data);
                store.at_least(count, max - surplus)?;
                store.set_reason_data(data + 1);
                store.at_most(count, min + spare)?;
            }
        }
        Ok(())
    }

    fn explain(&mut self, reason: &mut ReasonBuilder) {
        if reason.data == IN_RANGE {
            return;
        }
        let (own, is_upper) = ((reason.data - FIRST) as usize / 2, reason.data % 2 == 1);
        for (_, &count) in self.counts.iter().enumerate().filter(|&(pos, _)| pos != own) {
            if is_upper { reason.add_min(count) } else { reason.add_max(count) }
        }
    }

    fn cost(&self) -> Cost {
        Cost::Medium
    }
}
