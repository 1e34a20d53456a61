//! Which solution large-neighbourhood search stands on, and what it asks of the next.
//!
//! To leave a local optimum, it moves to an equally good solution, or now and then to one that is nearly
//! as good as its record (record-to-record travel: Dueck, 1993). If that fails for long, it restarts, by
//! turns from the first solution and from the best.

use crate::MAX_VALUE;
use crate::random::Random;

/// The failures in a row after which some rounds look for an equally good solution.
const SIDEWAYS_AFTER: u64 = 15;
/// After this many, one round in a period allows a worse one.
const UPHILL_AFTER: u64 = 60;
const UPHILL_PERIOD: u64 = 12;
/// After this many it restarts. Every other restart adds as many again.
const RESTART_AFTER: u64 = 150;

#[derive(Clone)]
pub(super) struct Point {
    /// Indexed by variable.
    pub values: Vec<i64>,
    pub cost: i64,
}

pub(super) struct Walk {
    pub incumbent: Point,
    first: Point,
    best: Point,
    /// The least cost since the last restart, and how far above it a move may go. That follows the gains.
    record: i64,
    deviation: i64,
    /// The gain that the next round asks for. It doubles with success, so that a wide range of costs is
    /// crossed in few rounds.
    step: i64,
    /// The rounds since the record was set.
    pub failures: u64,
    restarts: u64,
}

impl Walk {
    pub fn new(first: Point) -> Self {
        let (incumbent, best, record) = (first.clone(), first.clone(), first.cost);
        Self { incumbent, first, best, record, deviation: 1, step: 1, failures: 0, restarts: 0 }
    }

    pub fn best_cost(&self) -> i64 {
        self.best.cost
    }

    /// The most that the next solution may cost. Unless it `may_rise`, that is less than the incumbent does.
    pub fn most_cost(&self, may_rise: bool, random: &mut Random) -> i64 {
        let is_stuck = |rounds| may_rise && self.failures > rounds;
        if is_stuck(UPHILL_AFTER) && random.one_in(UPHILL_PERIOD) {
            self.record + self.deviation
        } else if is_stuck(SIDEWAYS_AFTER) && random.one_in(3) {
            self.incumbent.cost
        } else {
            self.incumbent.cost - self.step
        }
    }

    /// Makes `point` the incumbent, and says whether it sets a record.
    pub fn move_to(&mut self, point: Point) -> bool {
        let gain = (self.record - point.cost).min(MAX_VALUE);
        if gain > 0 {
            self.deviation = (self.deviation + gain) / 2 + 1;
            (self.record, self.failures, self.step) = (point.cost, 0, 2 * gain.min(self.step));
        }
        if point.cost < self.best.cost {
            self.best.clone_from(&point);
        }
        self.incumbent = point;
        gain > 0
    }

    /// Counts a round that set no record.
    pub fn fail(&mut self) {
        self.failures += 1;
        self.step = (self.step / 4).max(1);
        if self.failures > RESTART_AFTER * (1 + self.restarts / 2) {
            self.restarts += 1;
            self.incumbent.clone_from(if self.restarts % 2 == 1 {
                &self.first
            } else {
                &self.best
            });
            (self.record, self.failures) = (self.incumbent.cost, 0);
        }
    }
}
