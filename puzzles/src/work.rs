//! The work of several searches that answer one question.

use csp::Stats;

/// Adds the work of a `later` search to `total`.
pub(crate) fn add(total: &mut Stats, later: Stats) {
    total.nodes += later.nodes;
    total.backtracks += later.backtracks;
    total.conflicts += later.conflicts;
    total.nogoods += later.nogoods;
    total.restarts += later.restarts;
    total.elapsed += later.elapsed;
}
