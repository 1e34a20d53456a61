//! Bidirectional X- and Y-cycles, and single forcing chains from a literal to its opposite.

use super::limits::{Interruptible, Limits};
use super::rules::length_increment;
use crate::findings::Wanted;
use crate::search::forcing::graph::{
    AdjacencyLists, Assignment, CELL, Constraint, Id, LinkGraph, Literal,
};
use crate::search::forcing::proof::{Cause, Conclusion, Form, Proof, Step};

/// The strong links that a path takes. Of two paths that rate alike, the earlier kind wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Links {
    /// A digit's two places, so that the whole path is on one digit.
    X,
    /// A cell's two candidates.
    Y,
    Both,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum PathKind {
    Cycle,
    /// From a true candidate to its being false, and the other way round.
    FromOn,
    FromOff,
}

/// From one true candidate to the next: `off` is excluded, which leaves `on` alone in `constraint`.
#[derive(Clone, Copy, Default)]
struct Hop {
    off: Id,
    constraint: Constraint,
    on: Id,
}

/// A true candidate that a search has reached, and the place of the one before.
#[derive(Clone, Copy, Default)]
struct Visit {
    hop: Hop,
    before: u16,
    size: u16,
}

const NONE: u16 = u16::MAX;

/// The order of paths: by increment, size, links, first candidate and kind.
type Key = (u8, usize, Links, Id, PathKind);

/// The chains and cycles of `assignment`, easiest first.
pub(super) fn find(
    graph: &LinkGraph,
    assignment: &Assignment,
    wanted: Wanted,
    limits: &mut Limits<'_, '_>,
) -> Interruptible<Vec<Proof>> {
    let mut search = CycleSearch {
        graph,
        assignment,
        wanted,
        found: Vec::new(),
        visits: vec![Visit::default(); graph.len() + 1],
        visited: 0,
        stamps: vec![0; graph.len()],
        marks: vec![0; graph.len()],
        stamp: 0,
    };
    for links in [Links::Both, Links::X, Links::Y] {
        let strong = search.strong_links(links);
        let hops = search.hops(links, &strong);
        let shapes: &[PathKind] = match links {
            Links::Y => &[PathKind::Cycle],
            _ => &[PathKind::FromOn, PathKind::FromOff, PathKind::Cycle],
        };
        for &kind in shapes {
            for id in graph.open(assignment) {
                limits.tick()?;
                search.search_from(id, links, kind, &strong, &hops);
            }
            // Whatever any path eliminates, a chain from that candidate eliminates too.
            if search.found.is_empty() {
                return Interruptible::Continue(Vec::new());
            }
        }
    }
    search.found.sort_by_key(|found| found.0);
    Interruptible::Continue(search.found.into_iter().map(|found| found.1).collect())
}

struct CycleSearch<'s> {
    graph: &'s LinkGraph,
    assignment: &'s Assignment,
    wanted: Wanted,
    found: Vec<(Key, Proof)>,
    /// The first `visited` of these are the queue of the present search.
    visits: Vec<Visit>,
    visited: usize,
    /// For each candidate, the last search that reached it, and the last whose start it excludes.
    stamps: Vec<u32>,
    marks: Vec<u32>,
    stamp: u32,
}

fn base(links: Links, kind: PathKind) -> u8 {
    if links == Links::Both { 5 } else { u8::from(kind != PathKind::Cycle) }
}

impl CycleSearch<'_> {
    /// For each candidate, the hops that its being false completes.
    fn strong_links(&self, links: Links) -> AdjacencyLists<Hop> {
        let (graph, assignment) = (self.graph, self.assignment);
        let kinds = match links {
            Links::X => CELL + 1..graph.kinds(),
            Links::Y => CELL..CELL + 1,
            Links::Both => CELL..graph.kinds(),
        };
        let mut strong = AdjacencyLists::with_capacity(graph.len(), 2 * graph.len());
        for off in 0..graph.len() as Id {
            let mut last = None;
            for &constraint in
                graph.constraints(off)[kinds.clone()].iter().filter(|_| assignment.has(off))
            {
                if let Some(on) =
                    assignment.conjugate(constraint, off).filter(|&on| Some(on) != last)
                {
                    strong.push(Hop { off, constraint, on });
                    last = Some(on);
                }
            }
            strong.close();
        }
        strong
    }

    /// For each candidate, the hops from its being true.
    fn hops(&self, links: Links, strong: &AdjacencyLists<Hop>) -> AdjacencyLists<Hop> {
        let mut hops = AdjacencyLists::with_capacity(self.graph.len(), 8 * self.graph.len());
        for id in 0..self.graph.len() as Id {
            if self.assignment.has(id) {
                for &other in self.graph.weak_links(id, links == Links::X) {
                    hops.extend(strong.get(other));
                }
            }
            hops.close();
        }
        hops
    }

    /// The largest size at which a path could be of use.
    fn most(&self, base: u8) -> usize {
        match self.found.first().filter(|_| self.wanted == Wanted::First) {
            Some(&((best, size, ..), _)) if base + length_increment(size) >= best => size,
            Some(&((best, ..), _)) => {
                (4..).find(|&size| base + length_increment(size) >= best).unwrap_or(0)
            }
            None => usize::MAX,
        }
    }

    /// Searches breadth first from `start` for the shortest chain, or for each cycle.
    fn search_from(
        &mut self,
        start: Id,
        links: Links,
        kind: PathKind,
        strong: &AdjacencyLists<Hop>,
        hops: &AdjacencyLists<Hop>,
    ) {
        if kind != PathKind::FromOn && strong.get(start).is_empty() {
            return;
        }
        // A chain from a false candidate has a twin from a true one, and so can only win a tie.
        if let (Wanted::First, PathKind::FromOff, Some(&((_, _, best_links, best, _), _))) =
            (self.wanted, kind, self.found.first())
            && (best_links != links || best < start)
        {
            return;
        }
        let most = self.most(base(links, kind));
        self.stamp += 1;
        self.visited = 0;
        if kind == PathKind::FromOff {
            strong.get(start).iter().for_each(|&hop| self.visit(hop, NONE, 2));
        } else {
            self.visit(Hop { off: NONE, constraint: NONE, on: start }, NONE, 1);
        }
        if kind == PathKind::FromOn {
            let weak_links = self.graph.weak_links(start, links == Links::X);
            weak_links.iter().for_each(|&other| self.marks[usize::from(other)] = self.stamp);
        }
        let mut place = 0;
        while let Some(&Visit { hop: Hop { on, .. }, size, .. }) =
            self.visits[..self.visited].get(usize::from(place))
            && usize::from(size) < most
        {
            if self.marks[usize::from(on)] == self.stamp {
                return self.keep(start, links, kind, place, None);
            }
            for &hop in hops.get(on) {
                if hop.on != start {
                    self.visit(hop, place, size + 2);
                } else if kind != PathKind::FromOn && on != start {
                    self.keep(start, links, kind, place, Some(hop));
                    if kind == PathKind::FromOff {
                        return;
                    }
                }
            }
            place += 1;
        }
    }

    /// There is no branch, as whether a candidate is new is hard to predict.
    #[inline]
    fn visit(&mut self, hop: Hop, before: u16, size: u16) {
        let stamp = std::mem::replace(&mut self.stamps[usize::from(hop.on)], self.stamp);
        self.visits[self.visited] = Visit { hop, before, size };
        self.visited += usize::from(stamp != self.stamp);
    }

    /// The hops up to the visit at `place`, last first.
    fn path(&self, place: u16) -> impl Iterator<Item = Hop> + Clone {
        let before = |visit: &&Visit| self.visits.get(usize::from(visit.before));
        let visits = std::iter::successors(self.visits.get(usize::from(place)), before);
        visits.map(|visit| visit.hop).filter(|hop| hop.off != NONE)
    }

    /// Keeps the path to the visit at `place` and on by the `last` hop, if it is of use.
    fn keep(&mut self, start: Id, links: Links, kind: PathKind, place: u16, last: Option<Hop>) {
        let size = usize::from(self.visits[usize::from(place)].size) + 1;
        let size = size + usize::from(kind == PathKind::FromOff);
        let key = (base(links, kind) + length_increment(size), size, links, start, kind);
        let is_beaten = self.found.first().is_some_and(|best| best.0 <= key);
        if self.wanted == Wanted::First && is_beaten
            || last.is_some_and(|last| self.path(place).any(|hop| hop.off == last.off))
        {
            return;
        }
        let hops = last.into_iter().chain(self.path(place));
        let assumed =
            if kind == PathKind::FromOff { Literal::off(start) } else { Literal::on(start) };
        let (form, conclusion) = match kind {
            PathKind::Cycle => match self.eliminated_by_cycle(hops.clone()) {
                eliminated if eliminated.is_empty() => return,
                eliminated => (Form::Cycle, Conclusion::Eliminate(eliminated)),
            },
            _ => (Form::Contradiction(start), (!assumed).into()),
        };
        let mut hops: Vec<Hop> = hops.collect();
        hops.reverse();
        let (mut steps, mut on) = (vec![Step { literal: assumed, cause: Cause::Assumed }], start);
        for hop in hops {
            if Literal::off(hop.off) != assumed {
                steps.push(Step { literal: Literal::off(hop.off), cause: Cause::Excluded(on) });
            }
            steps.push(Step { literal: Literal::on(hop.on), cause: Cause::Last(hop.constraint) });
            on = hop.on;
        }
        if kind == PathKind::FromOn {
            steps.push(Step { literal: Literal::off(start), cause: Cause::Excluded(on) });
        }
        if self.wanted == Wanted::First {
            self.found.clear();
        }
        let proof = Proof { form, branches: vec![steps], conclusion, size, increment: key.0 };
        self.found.push((key, proof));
    }

    /// The candidates outside the cycle's cells that see one of its digits both true and false.
    fn eliminated_by_cycle(&self, hops: impl Iterator<Item = Hop> + Clone) -> Vec<Id> {
        let graph = self.graph;
        let sees = |id: Id, other: Id| graph.weak_links(id, true).contains(&other);
        let shares_cell =
            |id: Id, other: Id| graph.constraint(id, CELL) == graph.constraint(other, CELL);
        let mut eliminated = Vec::new();
        for on in hops.clone().map(|hop| hop.on) {
            let digit = graph.candidate(on).digit;
            for off in
                hops.clone().map(|hop| hop.off).filter(|&off| graph.candidate(off).digit == digit)
            {
                let both = graph.weak_links(on, true).iter().filter(|&&id| sees(off, id));
                eliminated.extend(both.filter(|&&id| self.assignment.has(id)));
            }
        }
        eliminated.retain(|&id| {
            !hops.clone().any(|hop| shares_cell(id, hop.on) || shares_cell(id, hop.off))
        });
        eliminated.sort_unstable();
        eliminated.dedup();
        eliminated
    }
}
