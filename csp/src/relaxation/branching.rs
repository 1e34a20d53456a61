//! Branching on the relaxation's solution, by pseudo-costs that strong branching makes reliable
//! (Achterberg, Koch and Martin, 2005).

use super::row::Column;
use super::{Relaxation, Stage, is_fractional};
use crate::search::Space;
use crate::store::{Atom, Store, VarId};

/// A pseudo-cost is reliable after this many observations.
const RELIABLE: f64 = 2.0;
const MOST_TO_PROBE: usize = 8;
const PIVOTS_PER_PROBE: usize = 20;
/// Strong branching gets one part in so many of the work.
const PROBING_SHARE: u64 = 3;
/// An atom that holds propagates more than one that does not, so the upward branch often comes first.
const ROUND_UP_FROM: f64 = 0.3;
/// A branch counts as gaining at least this.
const LEAST_GAIN: f64 = 1e-4;

/// The mean gain in the objective for each unit by which a column was pushed one way.
#[derive(Clone, Copy, Default)]
struct Mean {
    total: f64,
    count: f64,
}

/// The last decision, until its effect on the objective is known.
struct Branch {
    column: usize,
    is_up: bool,
    distance: f64,
    objective: f64,
    /// The search's counts of nodes and conflicts just after it.
    stamp: (u64, u64),
}

pub(super) struct PseudoCosts {
    /// Downward and upward, for each column and for all together.
    by_column: Vec<[Mean; 2]>,
    overall: [Mean; 2],
    last: Option<Branch>,
    probing_work: u64,
}

impl PseudoCosts {
    pub fn new(columns: usize) -> Self {
        let overall = [Mean { total: LEAST_GAIN, count: 1.0 }; 2];
        Self { by_column: vec![Default::default(); columns], overall, last: None, probing_work: 0 }
    }

    fn record(&mut self, column: usize, is_up: bool, gain: f64) {
        for means in [&mut self.by_column[column], &mut self.overall] {
            let mean = &mut means[usize::from(is_up)];
            (mean.total, mean.count) = (mean.total + gain.max(0.0), mean.count + 1.0);
        }
    }

    /// Records that the last decision took the objective to `objective`, if nothing came between.
    pub fn observe(&mut self, objective: f64, space: &Space) {
        let stamp = (space.stats.nodes, space.stats.conflicts);
        if let Some(last) = self.last.take().filter(|last| last.stamp == stamp) {
            let gain = self.capped(objective - last.objective);
            self.record(last.column, last.is_up, gain / last.distance.max(0.05));
        }
    }

    /// Keeps a branch that has no solution from swamping the means.
    fn capped(&self, gain: f64) -> f64 {
        let [down, up] = self.overall;
        if gain < 1e12 { gain } else { 4.0 * (down.total + up.total) / (down.count + up.count) }
    }

    fn score(&self, column: usize, value: f64) -> f64 {
        let gain = |side: usize, distance: f64| {
            let own = self.by_column[column][side];
            let Mean { total, count } = if own.count > 0.0 { own } else { self.overall[side] };
            distance * LEAST_GAIN.max(total / count)
        };
        gain(0, value - value.floor()) * gain(1, value.ceil() - value)
    }
}

impl Relaxation {
    /// The next decisions: one that cuts off a fractional solution, or all that follow an integral one.
    /// The last comes first. A dive aims for a solution, and not for a small tree.
    pub fn decisions(&mut self, space: &mut Space, is_diving: bool) -> Vec<Atom> {
        if !matches!(self.stage, Stage::Solved(_)) {
            return Vec::new();
        }
        let chosen =
            if is_diving { self.choose_to_dive() } else { self.choose_column(self.cutoff(space)) };
        space.budget.charge(self.take_units());
        let Some(column) = chosen else {
            return self.assignment(|column| self.values[column].round() as i64, &space.store);
        };
        let value = self.values[column];
        let up = self.columns[column].at_least(value.ceil() as i64);
        let is_up = is_diving || value - value.floor() > ROUND_UP_FROM;
        let distance = if is_up { value.ceil() - value } else { value - value.floor() };
        let stamp = (space.stats.nodes + 1, space.stats.conflicts);
        let objective = self.simplex.objective();
        self.pseudo_costs.last = Some(Branch { column, is_up, distance, objective, stamp });
        vec![if is_up { up } else { !up }]
    }

    /// The column that is nearest to the integer above it (fractional diving).
    fn choose_to_dive(&mut self) -> Option<usize> {
        let candidates = self.candidates();
        let fraction = |&column: &usize| self.values[column] - self.values[column].floor();
        candidates.into_iter().max_by(|a, b| fraction(a).total_cmp(&fraction(b)))
    }

    fn candidates(&mut self) -> Vec<usize> {
        let is_split = |&column: &usize| {
            let (value, (low, high)) = (self.values[column], self.bounds[column]);
            low < high && value > low as f64 && value < high as f64 && is_fractional(value)
        };
        let mut candidates =
            Vec::from_iter(self.live.iter().map(|&it| it as usize).filter(is_split));
        self.work += 3 * self.live.len() + 30 * candidates.len();
        // A wide integer is split only when no atom is left, as its halves differ little.
        let is_narrow = |&column: &usize| self.bounds[column].1 - self.bounds[column].0 <= 16;
        if candidates.iter().any(is_narrow) {
            candidates.retain(is_narrow);
        }
        candidates
    }

    fn choose_column(&mut self, cutoff: f64) -> Option<usize> {
        let candidates = self.candidates();
        let score = |column| (self.pseudo_costs.score(column, self.values[column]), column);
        let mut ranked = Vec::from_iter(candidates.into_iter().map(score));
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        ranked.truncate(MOST_TO_PROBE);
        for (score, column) in &mut ranked {
            let is_reliable =
                self.pseudo_costs.by_column[*column].iter().all(|it| it.count >= RELIABLE);
            let has_time = PROBING_SHARE * self.pseudo_costs.probing_work < self.spent;
            if !is_reliable && has_time && self.cost.is_some() {
                self.probe(*column, cutoff);
                *score = self.pseudo_costs.score(*column, self.values[*column]);
            }
        }
        ranked.into_iter().rev().max_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1)
    }

    fn probe(&mut self, column: usize, cutoff: f64) {
        let (value, (low, high)) = (self.values[column], self.bounds[column]);
        self.work += self.simplex.take_work();
        for (is_up, end) in [(false, value.floor()), (true, value.ceil())] {
            let bounds = if is_up { (end as i64, high) } else { (low, end as i64) };
            let reached = self.simplex.probe(column, bounds, PIVOTS_PER_PROBE, cutoff).min(cutoff);
            let gain = self.pseudo_costs.capped(reached - self.simplex.objective());
            self.pseudo_costs.record(column, is_up, gain / (value - end).abs().max(0.05));
        }
        let work = self.simplex.take_work();
        self.pseudo_costs.probing_work += work as u64;
        self.work += work;
    }

    /// The open atoms that give each column its `value`. Those that hold propagate most, so they come
    /// last, to be decided first.
    pub(super) fn assignment(&self, value: impl Fn(usize) -> i64, store: &Store) -> Vec<Atom> {
        let mut ranks: [Vec<Atom>; 3] = Default::default();
        for column in self.live.iter().rev().map(|&column| column as usize) {
            let value = value(column);
            match self.columns[column] {
                Column::Integer(var) => {
                    ranks[0].extend([Atom::at_least(var, value), Atom::at_most(var, value)]);
                }
                Column::Atom(atom) if value == 0 => ranks[1].push(!atom),
                Column::Atom(atom) => ranks[2].push(atom),
                Column::Hidden => {}
            }
        }
        ranks.into_iter().flatten().filter(|&atom| store.status(atom).is_none()).collect()
    }

    /// The variables on which the root's solution differs from the solution `values`, which RINS frees
    /// (Danna, Rothberg and Le Pape, 2005).
    pub fn disagreements(&self, values: &[i64]) -> Vec<VarId> {
        let differing =
            self.columns.iter().zip(&self.root_values).filter_map(|(column, relaxed)| {
                let (var, value) = column.value_in(values)?;
                ((value as f64 - relaxed).abs() > 0.01).then_some(var)
            });
        differing.collect()
    }
}
