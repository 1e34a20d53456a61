//! The linear program of a problem: columns, rows, a cost, and the arcs of its routes.

use std::collections::HashMap;

use super::columns::{Columns, Draft};
use super::linearizer::{Linearizer, Statement, Successors, Term};
use super::row::{Bounds, Column, FAR, Row, Sum, reach};
use crate::propagation::Halt;
use crate::search::Space;
use crate::store::{Atom, Conflict, Store};

/// Each pass eliminates one layer of definitions.
const PASSES: usize = 6;
/// An integer column is eliminated only if it is in this many rows at most, which limits the fill.
const MOST_ROWS_TO_FILL: u32 = 3;
/// The work of handling one term.
const TERM_WORK: usize = 2;

pub(super) struct Arc {
    pub from: usize,
    pub to: usize,
    /// 1 if it is taken.
    pub sum: Sum,
}

pub(super) struct Graph {
    pub nodes: usize,
    pub arcs: Vec<Arc>,
    /// Whether several tours meet at node 0.
    pub has_depot: bool,
}

pub(super) struct Program {
    pub columns: Vec<Column>,
    /// At decision level 0.
    pub bounds: Vec<Bounds>,
    pub rows: Vec<Row>,
    /// To be minimised. A problem has none if it is too large for floats.
    pub cost: Option<Sum>,
    pub graphs: Vec<Graph>,
}

impl Program {
    /// Call it at the fixpoint of decision level 0.
    pub fn new(Space { problem, store, engine, budget, .. }: &mut Space) -> Result<Self, Halt> {
        let stated = Linearizer::of(engine, store);
        budget.spend_units(TERM_WORK * stated.terms.len()).map_err(Halt::Limit)?;
        let (mut columns, mut drafts) = (Columns::new(&stated), Vec::new());
        for statement in &stated.statements {
            budget.spend_units(TERM_WORK * statement.terms.len()).map_err(Halt::Limit)?;
            draft(statement, &stated.terms[statement.terms.clone()], &mut columns, &mut drafts);
        }
        let graphs = stated.routes.iter().map(|it| graph(it, &mut columns, store)).collect();
        let cost = problem.objective.as_ref().map(|objective| {
            let mut cost = Sum::default();
            columns.add(&mut cost, objective.sign().into(), objective.view.into());
            cost
        });
        drafts.extend(columns.links());
        let Columns { list: mut columns, bounds, .. } = columns;
        // A lower bound on the cost would hide the duals that prove a better one.
        for &(column, _) in cost.iter().flat_map(|cost| &cost.terms) {
            if let column @ Column::Integer(_) = &mut columns[column as usize] {
                *column = Column::Hidden;
            }
        }

        let mut program = Self { columns, bounds, rows: Vec::new(), cost, graphs };
        program.set_rows(drafts)?;
        for _ in 0..PASSES {
            budget.spend_units(TERM_WORK * program.terms()).map_err(Halt::Limit)?;
            if !program.eliminate()? {
                break;
            }
        }
        program.drop_unused_columns();
        Ok(program)
    }

    fn terms(&self) -> usize {
        self.rows.iter().map(|row| row.terms.len()).sum()
    }

    /// Normalises the rows, and merges those that have the same terms.
    fn set_rows(&mut self, drafts: Vec<Draft>) -> Result<(), Conflict> {
        let mut known = HashMap::<Vec<(u32, i64)>, usize>::new();
        for (sum, range) in drafts {
            let Some(new) = Row::new(sum, range, &self.bounds)? else { continue };
            let index = *known.entry(new.terms.clone()).or_insert(self.rows.len());
            let Some(row) = self.rows.get_mut(index) else {
                self.rows.push(new);
                continue;
            };
            (row.low, row.high) = (row.low.max(new.low), row.high.min(new.high));
            if row.low > row.high {
                return Err(Conflict);
            }
        }
        self.cost.take_if(|cost| !cost.normalise(&self.bounds));
        Ok(())
    }

    /// The term that `equation` defines, if that is a total or a second name for an atom.
    fn defined_by(&self, equation: &Row, counts: &[u32]) -> Option<(u32, i64)> {
        let range = |column: u32| self.bounds[column as usize].1 - self.bounds[column as usize].0;
        let is_hidden = |column: u32| self.columns[column as usize] == Column::Hidden;
        let rank =
            |&(column, a): &(u32, i64)| (a.abs() * range(column), range(column), is_hidden(column));
        let (column, a) = equation.terms.iter().copied().max_by_key(rank)?;
        let is_cheap = equation.terms.len() == 2
            || range(column) > 1 && counts[column as usize] <= MOST_ROWS_TO_FILL;
        (a.abs() == 1 && is_cheap).then_some((column, a))
    }

    /// Substitutes for some columns that equations define, and says whether there were any.
    fn eliminate(&mut self) -> Result<bool, Conflict> {
        let (mut counts, mut is_needed) =
            (vec![0; self.columns.len()], vec![false; self.columns.len()]);
        self.rows.iter().flat_map(|row| &row.terms).for_each(|term| counts[term.0 as usize] += 1);
        let (mut definitions, mut drafts) = (HashMap::new(), Vec::new());
        for row in std::mem::take(&mut self.rows) {
            let is_intact = || row.terms.iter().all(|term| !definitions.contains_key(&term.0));
            let defined = row.is_equation().then(|| self.defined_by(&row, &counts)).flatten();
            let Some((column, a)) = defined.filter(|it| !is_needed[it.0 as usize] && is_intact())
            else {
                drafts.push((row.sum(), (row.low.into(), row.high.into())));
                continue;
            };
            let others = row.terms.iter().filter(|term| term.0 != column);
            others.clone().for_each(|term| is_needed[term.0 as usize] = true);
            let terms = others.map(|&(other, b)| (other, i128::from(-a * b))).collect();
            let definition = Sum { terms, constant: (a * row.low).into() };
            // The search enforces the bounds of the cost, and their row would be dense.
            if self.columns[column as usize] != Column::Hidden || row.terms.len() == 2 {
                let (low, high) = self.bounds[column as usize];
                drafts.push((definition.clone(), (low.into(), high.into())));
            }
            definitions.insert(column, definition);
        }
        let arcs = self.graphs.iter_mut().flat_map(|graph| &mut graph.arcs).map(|arc| &mut arc.sum);
        for sum in drafts.iter_mut().map(|draft| &mut draft.0).chain(arcs).chain(&mut self.cost) {
            for (column, a) in std::mem::take(&mut sum.terms) {
                match definitions.get(&column) {
                    Some(definition) => sum.add(a, definition),
                    None => sum.terms.push((column, a)),
                }
            }
        }
        self.set_rows(drafts)?;
        Ok(!definitions.is_empty())
    }

    fn drop_unused_columns(&mut self) {
        let (mut numbers, mut used) = (vec![None; self.columns.len()], Vec::new());
        let arcs = self.graphs.iter_mut().flat_map(|graph| &mut graph.arcs).map(|arc| &mut arc.sum);
        let in_sums = arcs.chain(&mut self.cost).flat_map(|sum| &mut sum.terms).map(|it| &mut it.0);
        let in_rows = self.rows.iter_mut().flat_map(|row| &mut row.terms).map(|term| &mut term.0);
        let mentions: Vec<&mut u32> = in_rows.chain(in_sums).collect();
        mentions.iter().for_each(|column| numbers[**column as usize] = Some(0));
        for (column, number) in numbers.iter_mut().enumerate().filter(|it| it.1.is_some()) {
            *number = Some(used.len() as u32);
            used.push((self.columns[column], self.bounds[column]));
        }
        mentions.into_iter().for_each(|column| *column = numbers[*column as usize].unwrap_or(0));
        (self.columns, self.bounds) = used.into_iter().unzip();
    }
}

/// A condition becomes a term that is large enough to switch the row off (big M).
fn draft(
    statement: &Statement,
    terms: &[(i64, Term)],
    columns: &mut Columns,
    drafts: &mut Vec<Draft>,
) {
    let mut sum = Sum::default();
    terms.iter().for_each(|&(a, term)| columns.add(&mut sum, a.into(), term));
    if statement.condition == Atom::TRUE {
        return drafts.push((sum, statement.range));
    }
    if !sum.normalise(&columns.bounds) {
        return;
    }
    let terms = Vec::from_iter(sum.terms.iter().map(|&(column, a)| (column, a as i64)));
    let ((least, most), (low, high)) = (reach(&terms, &columns.bounds), statement.range);
    let (least, most) = (i128::from(least) + sum.constant, i128::from(most) + sum.constant);
    for (excess, change, range) in [(low - least, 1, (low, FAR)), (most - high, -1, (-FAR, high))] {
        if excess > 0 {
            let mut switched = sum.clone();
            columns.add(&mut switched, change * excess, (!statement.condition).into());
            drafts.push((switched, range));
        }
    }
}

fn graph(successors: &Successors, columns: &mut Columns, store: &Store) -> Graph {
    let nodes = successors.by_node.iter().map(|node| node.0 + 1).max().unwrap_or(0);
    let mut arcs = Vec::new();
    for &(from, next) in &successors.by_node {
        // A constraint that was posted under a condition may have left values that are no nodes.
        for to in store.values(next).filter(|to| (0..nodes as i64).contains(to)) {
            let mut sum = Sum::default();
            columns.add(&mut sum, 1, Atom::is(next, to).into());
            arcs.push(Arc { from, to: to as usize, sum });
        }
    }
    Graph { nodes, arcs, has_depot: successors.has_depot }
}
