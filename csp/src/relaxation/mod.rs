//! The linear relaxation, as a propagator for learning: branch and cut inside CDCL, as in CP-SAT.
//!
//! Each operator states the linear rows that it implies. The simplex method solves them at each node,
//! and its duals give conflicts and reduced-cost pruning, which are [derived again](prune) in
//! integers. Its solution guides the [branching].

mod branching;
mod columns;
mod cuts;
mod jump;
mod linearizer;
mod pool;
mod program;
mod prune;
mod row;
mod simplex;

use branching::PseudoCosts;
use cuts::Rounds;
pub(crate) use jump::FeasibilityJump;
pub(crate) use linearizer::{Linearizer, Term};
use pool::{ActiveRow, Pool};
use program::{Graph, Program};
use row::{Bounds, Column, Sum};
use simplex::{Simplex, Status};

use crate::propagation::Halt;
use crate::random::Random;
use crate::search::Space;
use crate::store::{Conflict, Store};

/// The arithmetic that takes as long as one unit of the budget.
const WORK_PER_UNIT: usize = 24;
/// The simplex method pauses after this much, so that limits hold and other searches get a turn.
const SLICE: usize = 1 << 19;
/// Below the root, the search goes on without a solution after this many slices.
const MOST_SLICES: u32 = 200;
/// The equations start in the simplex method, up to this many, as each would soon be violated.
const MOST_FIRST_ROWS: usize = 3000;
/// Each solution may bring in this many violated rows, or half as many as there are already.
const LEAST_BATCH: usize = 100;
/// A row goes back to the pool once it has been loose for this many solutions.
const MOST_AGE: u32 = 20;
/// A value this close to an integer counts as one.
const INTEGRALITY: f64 = 1e-5;

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    /// With the number of slices so far.
    Solving(u32),
    /// The values are optimal, and have pruned for this greatest cost.
    Solved(i64),
    /// It has nothing to say until the bounds change.
    Abandoned,
}

pub(crate) struct Relaxation {
    columns: Vec<Column>,
    root_bounds: Vec<Bounds>,
    /// Those that the simplex method has.
    bounds: Vec<Bounds>,
    /// The columns that the search has, and that were open at the root when it last looked.
    live: Vec<u32>,
    cost: Option<Sum>,
    /// What the simplex method's objective lacks of the cost.
    cost_offset: f64,
    graphs: Vec<Graph>,
    pool: Pool,
    /// In the order of the simplex method's rows.
    active: Vec<ActiveRow>,
    simplex: Simplex,
    stage: Stage,
    /// The last optimal solution, and the last that was found at the root.
    values: Vec<f64>,
    root_values: Vec<f64>,
    rounds: Rounds,
    pseudo_costs: PseudoCosts,
    /// Scratch, by column. It is zero between uses.
    totals: Vec<i128>,
    /// The arithmetic that is yet to be charged for, and all that has been.
    work: usize,
    spent: u64,
}

impl Relaxation {
    /// Call it at the fixpoint of decision level 0.
    pub fn new(space: &mut Space, most_cut_rounds: u32, random: &mut Random) -> Result<Self, Halt> {
        let Program { columns, bounds, rows, cost, graphs } = Program::new(space)?;
        for &column in &columns {
            match column {
                Column::Integer(var) => space.store.set_native(var, false),
                Column::Atom(atom) => _ = space.store.literal(atom),
                Column::Hidden => {}
            }
        }
        let mut costs = vec![0.0; columns.len()];
        for &(column, a) in cost.iter().flat_map(|cost| &cost.terms) {
            costs[column as usize] = a as f64;
        }
        let is_live = |&column: &u32| columns[column as usize] != Column::Hidden;
        let mut relaxation = Self {
            live: (0..columns.len() as u32).filter(is_live).collect(),
            cost_offset: cost.as_ref().map_or(0.0, |cost| cost.constant as f64),
            cost,
            graphs,
            pool: Pool::new(rows, columns.len()),
            active: Vec::new(),
            simplex: Simplex::new(&costs, &bounds, random),
            stage: Stage::Solving(0),
            values: vec![0.0; columns.len()],
            root_values: Vec::new(),
            rounds: Rounds::new(most_cut_rounds),
            pseudo_costs: PseudoCosts::new(columns.len()),
            totals: vec![0; columns.len()],
            work: 0,
            spent: 0,
            root_bounds: bounds.clone(),
            bounds,
            columns,
        };
        let pool = &mut relaxation.pool;
        let equations = (0..pool.rows.len()).filter(|&index| pool.rows[index].is_equation());
        let equations = Vec::from_iter(equations.take(MOST_FIRST_ROWS));
        let equations = equations.into_iter().map(|index| pool.take(index)).collect();
        relaxation.add_rows(equations);
        Ok(relaxation)
    }

    /// Does some work at a fixpoint of propagation, and says whether there is more to do, or to
    /// propagate, before the next decision.
    pub fn propagate(&mut self, space: &mut Space) -> Result<bool, Halt> {
        self.read_bounds(&space.store);
        let result = self.advance(space);
        if result.is_err() {
            self.pseudo_costs.observe(self.cutoff(space), space);
        }
        let units = self.take_units();
        space.budget.charge(units);
        let is_busy = result?;
        space.budget.spend_units(1).map_err(Halt::Limit)?;
        Ok(is_busy)
    }

    /// The work since the last call, in units of the budget.
    fn take_units(&mut self) -> u64 {
        let work = std::mem::take(&mut self.work) + std::mem::take(&mut self.pool.work);
        let work = work + self.simplex.take_work();
        self.spent += work as u64;
        (work / WORK_PER_UNIT) as u64
    }

    fn read_bounds(&mut self, store: &Store) {
        self.work += 4 * self.live.len();
        for &column in &self.live {
            let (column, before) = (column as usize, self.bounds[column as usize]);
            let Some(now) = self.columns[column].bounds(store).filter(|&now| now != before) else {
                continue;
            };
            self.bounds[column] = now;
            self.simplex.set_bounds(column, now);
            let allowed = now.0 as f64 - INTEGRALITY..=now.1 as f64 + INTEGRALITY;
            let stays_optimal =
                before.0 <= now.0 && now.1 <= before.1 && allowed.contains(&self.values[column]);
            if !stays_optimal || !matches!(self.stage, Stage::Solved(_)) {
                self.stage = Stage::Solving(0);
            }
        }
        if store.decision_level() == 0 {
            self.root_bounds.copy_from_slice(&self.bounds);
            self.forget_fixed_columns();
        }
    }

    /// Does nothing until there are enough to be worth the time.
    fn forget_fixed_columns(&mut self) {
        let bounds = &self.root_bounds;
        let is_open = |&column: &u32| bounds[column as usize].0 < bounds[column as usize].1;
        if 10 * self.live.iter().filter(|it| is_open(it)).count() >= 9 * self.live.len() {
            return;
        }
        self.live.retain(is_open);
        self.simplex.forget_fixed_columns();
        self.active.iter_mut().for_each(|active| active.row.drop_fixed(bounds));
        self.cost.iter_mut().for_each(|cost| _ = cost.normalise(bounds));
        for graph in &mut self.graphs {
            graph.arcs.retain_mut(|arc| {
                arc.sum.normalise(bounds);
                !arc.sum.terms.is_empty() || arc.sum.constant != 0
            });
        }
    }

    fn most_cost(&self, space: &Space) -> i64 {
        let objective = space.problem.objective.as_ref().filter(|_| self.cost.is_some());
        objective.map_or(i64::MAX, |objective| objective.cost_bounds(&space.store).1)
    }

    /// The simplex method's objective at which a node can be pruned.
    fn cutoff(&self, space: &Space) -> f64 {
        self.most_cost(space) as f64 - self.cost_offset + 0.02
    }

    fn advance(&mut self, space: &mut Space) -> Result<bool, Conflict> {
        let (most_cost, is_root) = (self.most_cost(space), space.store.decision_level() == 0);
        let slices = match self.stage {
            Stage::Solved(cost)
                if cost == most_cost && !(is_root && self.rounds.is_due(self.spent)) =>
            {
                return Ok(false);
            }
            Stage::Abandoned => return Ok(false),
            Stage::Solved(_) => 0,
            Stage::Solving(slices) => slices,
        };
        let mut status = self.simplex.solve(self.cutoff(space), SLICE);
        if status == Status::CutOff {
            self.stage = Stage::Solving(slices + 1);
            if self.prune(space)? {
                return Ok(true);
            }
            status = self.simplex.solve(f64::INFINITY, SLICE);
        }
        self.stage = if is_root || slices < MOST_SLICES {
            Stage::Solving(slices + 1)
        } else {
            Stage::Abandoned
        };
        match status {
            Status::Infeasible => {
                self.refute(space)?;
                self.stage = Stage::Abandoned;
                Ok(false)
            }
            Status::CutOff | Status::Unfinished => Ok(true),
            Status::Optimal => self.use_solution(space, most_cost),
        }
    }

    fn use_solution(&mut self, space: &mut Space, most_cost: i64) -> Result<bool, Conflict> {
        self.values.iter_mut().enumerate().for_each(|(at, value)| *value = self.simplex.value(at));
        self.work += 3 * self.values.len();
        for (index, active) in self.active.iter_mut().enumerate() {
            active.age = if self.simplex.is_loose(index) { active.age + 1 } else { 0 };
        }
        let is_root = space.store.decision_level() == 0;
        let mut rows = self.pool.separate(&self.values, LEAST_BATCH.max(self.active.len() / 2));
        let mut has_pruned = false;
        if rows.is_empty() || is_root {
            has_pruned = self.prune(space)?;
        }
        if rows.is_empty() {
            if is_root {
                self.root_values.clone_from(&self.values);
            }
            let needs_no_reason =
                |_: &Conflict| _ = space.engine.set_listed_reason([], &mut space.store);
            rows = self.cuts(is_root).inspect_err(needs_no_reason)?;
        }
        let old = self.active.iter().filter(|active| active.age >= MOST_AGE).count();
        if rows.is_empty() && old <= 10 + self.active.len() / 5 {
            self.pseudo_costs.observe(self.simplex.objective(), space);
            self.stage = Stage::Solved(most_cost);
            return Ok(has_pruned);
        }
        self.add_rows(rows);
        Ok(true)
    }

    /// Adds `rows`, in place of those that have long been loose.
    fn add_rows(&mut self, rows: Vec<ActiveRow>) {
        let is_kept = Vec::from_iter(self.active.iter().map(|active| active.age < MOST_AGE));
        if is_kept.contains(&false) {
            self.simplex.retain_rows(&is_kept);
            let old = self.active.extract_if(.., |active| active.age >= MOST_AGE);
            old.for_each(|active| self.pool.put_back(active));
        }
        for active in rows.into_iter().map(|active| active.simplified(&self.root_bounds)) {
            self.work += 10 * active.row.terms.len();
            self.simplex.add_row(&active.row.terms, (active.row.low, active.row.high));
            self.active.push(active);
        }
    }
}

fn is_fractional(value: f64) -> bool {
    (value - value.round()).abs() > INTEGRALITY
}
