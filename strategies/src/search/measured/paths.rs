//! Single chains along the grid's own links: from a claim to its opposite, or round a cycle.

use super::proof::{Cause, Conclusion, Form, Proof, Step, surcharge};
use super::web::{CELL, Choice, Claim, Ground, Id, Lists, Web};
use super::{Clock, Unstopped};
use crate::findings::Wanted;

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
enum Shape {
    Cycle,
    /// From a true candidate to its being false, and the other way round.
    FromOn,
    FromOff,
}

/// From one true candidate to the next: `off` is excluded, which leaves `on` alone in `choice`.
#[derive(Clone, Copy, Default)]
struct Hop {
    off: Id,
    choice: Choice,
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

/// The order of paths: by surcharge, size, links, first candidate and shape.
type Key = (u8, usize, Links, Id, Shape);

/// The chains and cycles of `ground`, easiest first.
pub(super) fn find(
    web: &Web,
    ground: &Ground,
    wanted: Wanted,
    clock: &mut Clock<'_, '_>,
) -> Unstopped<Vec<Proof>> {
    let mut search = Search {
        web,
        ground,
        wanted,
        found: Vec::new(),
        visits: vec![Visit::default(); web.len() + 1],
        visited: 0,
        stamps: vec![0; web.len()],
        marks: vec![0; web.len()],
        stamp: 0,
    };
    for links in [Links::Both, Links::X, Links::Y] {
        let strong = search.strong_links(links);
        let hops = search.hops(links, &strong);
        let shapes: &[Shape] = match links {
            Links::Y => &[Shape::Cycle],
            _ => &[Shape::FromOn, Shape::FromOff, Shape::Cycle],
        };
        for &shape in shapes {
            for id in web.open(ground) {
                clock.tick()?;
                search.walk(id, links, shape, &strong, &hops);
            }
            // Whatever any path strikes, a chain from that candidate strikes too.
            if search.found.is_empty() {
                return Unstopped::Continue(Vec::new());
            }
        }
    }
    search.found.sort_by_key(|found| found.0);
    Unstopped::Continue(search.found.into_iter().map(|found| found.1).collect())
}

struct Search<'s> {
    web: &'s Web,
    ground: &'s Ground,
    wanted: Wanted,
    found: Vec<(Key, Proof)>,
    /// The first `visited` of these are the queue of the present walk.
    visits: Vec<Visit>,
    visited: usize,
    /// For each candidate, the last walk that reached it, and the last whose start it excludes.
    stamps: Vec<u32>,
    marks: Vec<u32>,
    stamp: u32,
}

fn base(links: Links, shape: Shape) -> u8 {
    if links == Links::Both { 5 } else { u8::from(shape != Shape::Cycle) }
}

impl Search<'_> {
    /// For each candidate, the hops that its being false completes.
    fn strong_links(&self, links: Links) -> Lists<Hop> {
        let (web, ground) = (self.web, self.ground);
        let kinds = match links {
            Links::X => CELL + 1..web.kinds(),
            Links::Y => CELL..CELL + 1,
            Links::Both => CELL..web.kinds(),
        };
        let mut strong = Lists::with_capacity(web.len(), 2 * web.len());
        for off in 0..web.len() as Id {
            let mut last = None;
            for &choice in web.homes(off)[kinds.clone()].iter().filter(|_| ground.has(off)) {
                if let Some(on) = ground.partner(choice, off).filter(|&on| Some(on) != last) {
                    strong.push(Hop { off, choice, on });
                    last = Some(on);
                }
            }
            strong.close();
        }
        strong
    }

    /// For each candidate, the hops from its being true.
    fn hops(&self, links: Links, strong: &Lists<Hop>) -> Lists<Hop> {
        let mut hops = Lists::with_capacity(self.web.len(), 8 * self.web.len());
        for id in 0..self.web.len() as Id {
            if self.ground.has(id) {
                for &rival in self.web.rivals(id, links == Links::X) {
                    hops.extend(strong.get(rival));
                }
            }
            hops.close();
        }
        hops
    }

    /// The largest size at which a path could be of use.
    fn most(&self, base: u8) -> usize {
        match self.found.first().filter(|_| self.wanted == Wanted::First) {
            Some(&((best, size, ..), _)) if base + surcharge(size) >= best => size,
            Some(&((best, ..), _)) => {
                (4..).find(|&size| base + surcharge(size) >= best).unwrap_or(0)
            }
            None => usize::MAX,
        }
    }

    /// Searches breadth first from `start` for the shortest chain, or for each cycle.
    fn walk(
        &mut self,
        start: Id,
        links: Links,
        shape: Shape,
        strong: &Lists<Hop>,
        hops: &Lists<Hop>,
    ) {
        if shape != Shape::FromOn && strong.get(start).is_empty() {
            return;
        }
        // A chain from a false candidate has a twin from a true one, and so can only win a tie.
        if let (Wanted::First, Shape::FromOff, Some(&((_, _, best_links, best, _), _))) =
            (self.wanted, shape, self.found.first())
            && (best_links != links || best < start)
        {
            return;
        }
        let most = self.most(base(links, shape));
        self.stamp += 1;
        self.visited = 0;
        if shape == Shape::FromOff {
            strong.get(start).iter().for_each(|&hop| self.visit(hop, NONE, 2));
        } else {
            self.visit(Hop { off: NONE, choice: NONE, on: start }, NONE, 1);
        }
        if shape == Shape::FromOn {
            let rivals = self.web.rivals(start, links == Links::X);
            rivals.iter().for_each(|&rival| self.marks[usize::from(rival)] = self.stamp);
        }
        let mut place = 0;
        while let Some(&Visit { hop: Hop { on, .. }, size, .. }) =
            self.visits[..self.visited].get(usize::from(place))
            && usize::from(size) < most
        {
            if self.marks[usize::from(on)] == self.stamp {
                return self.keep(start, links, shape, place, None);
            }
            for &hop in hops.get(on) {
                if hop.on != start {
                    self.visit(hop, place, size + 2);
                } else if shape != Shape::FromOn && on != start {
                    self.keep(start, links, shape, place, Some(hop));
                    if shape == Shape::FromOff {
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
    fn keep(&mut self, start: Id, links: Links, shape: Shape, place: u16, last: Option<Hop>) {
        let size = usize::from(self.visits[usize::from(place)].size) + 1;
        let size = size + usize::from(shape == Shape::FromOff);
        let key = (base(links, shape) + surcharge(size), size, links, start, shape);
        let is_beaten = self.found.first().is_some_and(|best| best.0 <= key);
        if self.wanted == Wanted::First && is_beaten
            || last.is_some_and(|last| self.path(place).any(|hop| hop.off == last.off))
        {
            return;
        }
        let hops = last.into_iter().chain(self.path(place));
        let assumed = if shape == Shape::FromOff { Claim::off(start) } else { Claim::on(start) };
        let (form, conclusion) = match shape {
            Shape::Cycle => match self.struck_by_cycle(hops.clone()) {
                struck if struck.is_empty() => return,
                struck => (Form::Cycle, Conclusion::Strike(struck)),
            },
            _ => (Form::Contradiction(start), (!assumed).into()),
        };
        let mut hops: Vec<Hop> = hops.collect();
        hops.reverse();
        let (mut steps, mut on) = (vec![Step { claim: assumed, cause: Cause::Assumed }], start);
        for hop in hops {
            if Claim::off(hop.off) != assumed {
                steps.push(Step { claim: Claim::off(hop.off), cause: Cause::Excluded(on) });
            }
            steps.push(Step { claim: Claim::on(hop.on), cause: Cause::Last(hop.choice) });
            on = hop.on;
        }
        if shape == Shape::FromOn {
            steps.push(Step { claim: Claim::off(start), cause: Cause::Excluded(on) });
        }
        if self.wanted == Wanted::First {
            self.found.clear();
        }
        let proof = Proof { form, branches: vec![steps], conclusion, size, surcharge: key.0 };
        self.found.push((key, proof));
    }

    /// The candidates outside the cycle's cells that see one of its digits both true and false.
    fn struck_by_cycle(&self, hops: impl Iterator<Item = Hop> + Clone) -> Vec<Id> {
        let web = self.web;
        let sees = |id: Id, other: Id| web.rivals(id, true).contains(&other);
        let shares_cell = |id: Id, other: Id| web.home(id, CELL) == web.home(other, CELL);
        let mut struck = Vec::new();
        for on in hops.clone().map(|hop| hop.on) {
            let digit = web.candidate(on).digit;
            for off in
                hops.clone().map(|hop| hop.off).filter(|&off| web.candidate(off).digit == digit)
            {
                let both = web.rivals(on, true).iter().filter(|&&id| sees(off, id));
                struck.extend(both.filter(|&&id| self.ground.has(id)));
            }
        }
        struck.retain(|&id| {
            !hops.clone().any(|hop| shares_cell(id, hop.on) || shares_cell(id, hop.off))
        });
        struck.sort_unstable();
        struck.dedup();
        struck
    }
}
