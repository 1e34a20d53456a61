//! Nishio, multiple, dynamic and nested forcing chains: the smallest proof of each conclusion.

use super::limits::{Interruptible, Limits};
use super::propagator::{Propagator, capped};
use super::rules::{Rules, length_increment};
use crate::findings::Wanted;
use crate::search::forcing::graph::{
    Assignment, CELL, Constraint, Id, LinkGraph, Literal, OFF_DIAGONAL,
};
use crate::search::forcing::proof::{Form, Proof};

/// The size of a literal that does not follow. It is signed so that plain SSE2 can take a minimum.
const NEVER: u16 = i16::MAX as u16;

/// Sudoku Explainer's kinds of forcing chain. Of two as small, the earlier kind wins, and then the
/// one found first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum ChainKind {
    /// One candidate, on and off.
    Double,
    Cell,
    /// A digit's places in a house.
    Region,
    Contradiction,
}

/// Enough to build an argument again.
#[derive(Clone, Copy)]
struct Outline {
    size: u16,
    kind: ChainKind,
    /// The candidate that is assumed, or the constraint.
    source: u16,
    proved: Literal,
    number: usize,
}

struct Outlines {
    /// The best for each conclusion, or if only one is wanted, the best of all.
    best: Vec<Option<Outline>>,
    wanted: Wanted,
    /// No larger one is of use.
    most: u16,
    offered: usize,
}

impl Outlines {
    fn offer(&mut self, size: u16, kind: ChainKind, source: u16, proved: Literal) {
        let slot = if self.wanted == Wanted::All { proved.index() } else { 0 };
        if self.best[slot].is_none_or(|best| (size, kind) < (best.size, best.kind)) {
            self.offered += 1;
            self.best[slot] = Some(Outline { size, kind, source, proved, number: self.offered });
            if self.wanted == Wanted::First {
                self.most = size;
            }
        }
    }

    /// Offers each literal that every case leads to, given the sum of its sizes in them.
    fn offer_common(&mut self, sums: &[u16], kind: ChainKind, source: u16) {
        if sums.iter().fold(i16::MAX, |least, &sum| least.min(sum as i16)) as u16 > self.most {
            return;
        }
        for literal in [0, 1].into_iter().flat_map(|first| (first..sums.len()).step_by(2)) {
            if sums[literal] <= self.most {
                self.offer(sums[literal], kind, source, Literal(literal as u16));
            }
        }
    }
}

fn add(sums: &mut [u16], sizes: &[u16]) {
    let add = |sum: u16, size: u16| (sum as i16).saturating_add(size as i16) as u16;
    sums.iter_mut().zip(sizes).for_each(|(sum, &size)| *sum = add(*sum, size));
}

/// The arguments that `rules` give on `assignment`, smallest first.
pub(super) fn find(
    graph: &LinkGraph,
    assignment: &Assignment,
    rules: &'static Rules,
    wanted: Wanted,
    limits: &mut Limits<'_, '_>,
) -> Interruptible<Vec<Proof>> {
    let literals = 2 * graph.len();
    let best = vec![None; if wanted == Wanted::All { literals } else { 1 }];
    let mut outlines = Outlines { best, wanted, most: NEVER - 1, offered: 0 };
    let mut propagator = Propagator::new(graph, assignment, rules, find);
    // A row for each candidate: the sizes of what follows if it is true.
    let mut table = vec![NEVER; if rules.is_multiple { graph.len() * literals } else { 0 }];
    let row = |id: Id| usize::from(id) * literals..(usize::from(id) + 1) * literals;
    let mut sums = vec![NEVER; literals];

    for id in graph.open(assignment) {
        for assumed in
            [Literal::on(id), Literal::off(id)].into_iter().take(1 + usize::from(rules.assumes_off))
        {
            if let Some(conflict) = propagator.run(assumed, limits)?.filter(|_| rules.is_dynamic) {
                outlines.offer(
                    capped(propagator.size_of(conflict)),
                    ChainKind::Contradiction,
                    id,
                    !assumed,
                );
            }
            if rules.is_multiple && assumed.is_on() {
                propagator.write_sizes(&mut table[row(id)]);
            } else if rules.is_multiple && assignment.count(graph.constraint(id, CELL)) > 2 {
                sums.fill(NEVER);
                propagator.write_sizes(&mut sums);
                add(&mut sums, &table[row(id)]);
                outlines.offer_common(&sums, ChainKind::Double, id);
            }
        }
    }
    // Without dynamic links the scale starts only from cells of three or more candidates, and so
    // passes over a digit's places if the first is in a cell of two.
    let starts = |&id: &Id| rules.is_dynamic || assignment.count(graph.constraint(id, CELL)) > 2;
    for id in graph.open(assignment).filter(starts).filter(|_| rules.is_multiple) {
        for (index, &constraint) in graph.constraints(id).iter().enumerate() {
            let mut options = graph.options_in(assignment, constraint);
            if constraint != OFF_DIAGONAL
                && assignment.count(constraint) > 1
                && options.next() == Some(id)
            {
                sums.copy_from_slice(&table[row(id)]);
                options.for_each(|option| add(&mut sums, &table[row(option)]));
                outlines.offer_common(
                    &sums,
                    if index == CELL { ChainKind::Cell } else { ChainKind::Region },
                    constraint,
                );
            }
        }
    }

    let mut best: Vec<Outline> = outlines.best.into_iter().flatten().collect();
    best.sort_unstable_by_key(|outline| (outline.size, outline.kind, outline.number));
    let mut proofs = Vec::with_capacity(best.len());
    for outline in best {
        proofs.push(build(outline, graph, assignment, &mut propagator, limits)?);
    }
    Interruptible::Continue(proofs)
}

fn build(
    Outline { size, kind, source, proved, .. }: Outline,
    graph: &LinkGraph,
    assignment: &Assignment,
    propagator: &mut Propagator<'_>,
    limits: &mut Limits<'_, '_>,
) -> Interruptible<Proof> {
    let mut branches = Vec::new();
    let form = if kind == ChainKind::Contradiction {
        let conflict = propagator.run(!proved, limits)?.expect("the same assumption fails again");
        branches.push(propagator.refutation(conflict));
        Form::Contradiction(conflict.id)
    } else {
        let constraint: Option<Constraint> = (kind != ChainKind::Double).then_some(source);
        let cases: Vec<Literal> = match constraint {
            Some(constraint) => graph.options_in(assignment, constraint).map(Literal::on).collect(),
            None => vec![Literal::on(source), Literal::off(source)],
        };
        for case in cases {
            propagator.run(case, limits)?;
            branches.push(propagator.argument(proved));
        }
        Form::Cases(constraint)
    };
    let size = size.into();
    Interruptible::Continue(Proof {
        form,
        branches,
        conclusion: proved.into(),
        size,
        increment: length_increment(size),
    })
}

/// Whether rules that are simpler than `rules`, and much quicker, find something.
pub(super) fn simpler_rules_apply(
    graph: &LinkGraph,
    rules: &Rules,
    limits: &mut Limits<'_, '_>,
) -> Interruptible<bool> {
    let Some(simpler) = rules.simpler else { return Interruptible::Continue(false) };
    Interruptible::Continue(
        simpler_rules_apply(graph, simpler, limits)?
            || !find(graph, &graph.root, simpler, Wanted::First, limits)?.is_empty(),
    )
}
