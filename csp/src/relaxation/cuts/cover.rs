//! Lifted cover inequalities: of some items that cannot all fit, one is left out (Letchford and
//! Souli, 2019).

use super::knapsack::{Item, Knapsack};

pub(super) fn lifted(knapsack: &Knapsack) -> Option<Knapsack> {
    let mut knapsack = knapsack.complemented(|item| item.weight < 0);
    knapsack.items.retain(|item| item.range() == 1);
    let rank = |item: &Item| (1.0 - item.value + 1e-6) / item.weight as f64;
    knapsack.items.sort_by(|a, b| rank(a).total_cmp(&rank(b)));
    let mut excess = -knapsack.capacity;
    let size = 1 + knapsack.items.iter().position(|item| {
        excess += item.weight;
        excess > 0
    })?;
    let mut cover = knapsack.items[..size].to_vec();
    cover.sort_by(|a, b| a.value.total_cmp(&b.value));
    cover.retain(|item| item.weight >= excess || (excess -= item.weight, false).1);
    if knapsack.capacity <= 0 {
        return None;
    }

    // The heavy items are cut down to one weight, `room / heavy`, at which the cover just fits.
    let mut weights = Vec::from_iter(cover.iter().map(|item| item.weight));
    weights.sort_unstable();
    let (mut room, mut heavy) = (knapsack.capacity, weights.len() as i128);
    for &weight in &weights {
        if weight * heavy <= room {
            (room, heavy) = (room - weight, heavy - 1);
        }
    }
    let mut total = 0;
    let totals = weights.iter().rev().map(|weight| (total += room.min(weight * heavy), total).1);
    let totals = Vec::from_iter(totals);
    let weight = |item: &Item| {
        let displaced = totals.partition_point(|&total| total < item.weight * heavy) as i128;
        displaced.max(cover.iter().any(|member| member.source == item.source).into())
    };
    Some(knapsack.with_weights(weight, cover.len() as i128 - 1))
}
