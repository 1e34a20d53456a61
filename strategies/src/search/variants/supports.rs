//! The ways to fill a constraint's cells. A candidate that some way uses has *support*.
//!
//! The search is limited, and a candidate that it leaves undecided is kept.

use csp_puzzles::sudoku::DigitSet;
use smallvec::{SmallVec, smallvec};

use super::constraint::{Constraint, Domains};
use super::prune::{bounds, scaled, within};
use super::sequence;
use crate::board::ones;

/// A constraint with more cells is only pruned.
const MOST_SEARCHED: usize = 16;
/// So is one whose pairs all have the first cell, if they are more than a cell has neighbours.
const MOST_IN_A_STAR: usize = 4;
/// The digits tried for one way before it pays to prune, and after that.
const QUICK_WORK: usize = 40;
const WORK: usize = 1500;
/// The searches that may end undecided before a constraint is left as it is.
const MOST_UNDECIDED: usize = 4;

/// A way to fill the cells: one digit for each.
pub(super) type Way = Domains;

impl Constraint {
    fn is_searched(&self) -> bool {
        let is_star =
            self.pairs.len() > MOST_IN_A_STAR && self.pairs.iter().all(|pair| pair.0 == 0);
        self.automaton.is_none() && self.cells.len() <= MOST_SEARCHED && !is_star
    }

    /// Narrows `domains` to the candidates with support. Returns whether there are any.
    pub fn filter(&self, domains: &mut [DigitSet]) -> bool {
        if let Some(automaton) = &self.automaton {
            return sequence::filter(automaton, self.is_distinct(), domains);
        }
        if !self.prune(domains) {
            return false;
        }
        if self.pairs.len() == 1 || !self.is_searched() {
            return true;
        }
        let mut search = WaySearch::new(self, domains);
        let mut undecided = 0;
        for place in 0..domains.len() {
            while let Some(digit) = (domains[place] - search.supported[place]).first() {
                search.domains.copy_from_slice(domains);
                search.domains[place] = digit.into();
                ones(self.peers[place]).for_each(|peer| search.domains[peer].remove(digit));
                match search.find() {
                    Some(true) => {
                        let both = search.supported.iter_mut().zip(&search.way);
                        both.for_each(|(supported, &used)| *supported |= used);
                    }
                    Some(false) if domains[place].single().is_some() => return false,
                    Some(false) => domains[place].remove(digit),
                    None if undecided == MOST_UNDECIDED => return true,
                    None => {
                        undecided += 1;
                        search.supported[place].insert(digit);
                    }
                }
            }
        }
        true
    }

    /// Whether there may be a way within `domains`.
    pub fn is_possible(&self, domains: &[DigitSet]) -> bool {
        if !self.is_searched() {
            return self.filter(&mut Domains::from_slice(domains));
        }
        WaySearch::new(self, domains).find() != Some(false)
    }

    /// Every way within `domains`, if there are known to be at most `most`.
    pub fn ways(&self, domains: &[DigitSet], most: usize) -> Option<Vec<Way>> {
        if !self.is_searched() {
            return None;
        }
        let mut ways = Vec::new();
        let has_more = WaySearch::new(self, domains).run(WORK, &mut |way| {
            ways.push(way.into());
            ways.len() > most
        })?;
        (!has_more).then_some(ways)
    }
}

/// A depth-first search, which takes the cells in order.
struct WaySearch<'c> {
    constraint: &'c Constraint,
    domains: Domains,
    way: Way,
    /// These digits are tried last, so that few ways support every candidate.
    supported: Domains,
    /// For each place, the bounds of the terms of the sum that come after it.
    later: SmallVec<[[i64; 2]; 10]>,
    work: usize,
}

impl<'c> WaySearch<'c> {
    fn new(constraint: &'c Constraint, domains: &[DigitSet]) -> Self {
        let none: Domains = smallvec![DigitSet::EMPTY; domains.len()];
        let later = smallvec![[0; 2]; domains.len()];
        let (way, supported) = (none.clone(), none);
        Self { constraint, domains: domains.into(), way, supported, later, work: 0 }
    }

    /// Whether there is a way, unless the work runs out.
    fn find(&mut self) -> Option<bool> {
        self.run(QUICK_WORK, &mut |_| true).or_else(|| {
            let is_open = self.constraint.prune(&mut self.domains);
            if is_open { self.run(WORK, &mut |_| true) } else { Some(false) }
        })
    }

    /// Visits ways until `visit` says that it has enough, and returns whether it did.
    fn run(&mut self, work: usize, visit: &mut impl FnMut(&[DigitSet]) -> bool) -> Option<bool> {
        self.work = work;
        let Some(sum) = &self.constraint.sum else {
            return self.extend(0, 0, DigitSet::EMPTY, visit);
        };
        let mut all = [0; 2];
        let terms = sum.coefficients.iter().zip(&self.domains);
        for (later, (&coefficient, &domain)) in self.later.iter_mut().zip(terms).rev() {
            let own = scaled(coefficient, bounds(domain));
            (*later, all) = (all, [all[0] + own[0], all[1] + own[1]]);
        }
        self.extend(0, sum.total, DigitSet::EMPTY, visit)
    }

    /// Fills the cells from `place` on. The sum lacks `rest`, and the cells before hold `used`.
    fn extend(
        &mut self,
        place: usize,
        rest: i64,
        used: DigitSet,
        visit: &mut impl FnMut(&[DigitSet]) -> bool,
    ) -> Option<bool> {
        let Constraint { peers, pairs, sum, combinations, .. } = self.constraint;
        let Some(&(mut open)) = self.domains.get(place) else {
            return Some(self.constraint.has_room(&self.way) && visit(&self.way));
        };
        ones(peers[place] & ((1 << place) - 1)).for_each(|peer| open -= self.way[peer]);
        let mut coefficient = 0;
        if let Some(sum) = sum {
            let [least, most] = self.later[place];
            coefficient = sum.coefficients[place];
            open &= within(coefficient, [rest - most, rest - least]);
        } else if let Some(combinations) = combinations {
            let possible = combinations.iter().filter(|&&set| used.is_subset(set));
            open &= possible.fold(DigitSet::EMPTY, |all, &set| all | set);
        }
        for part in [open - self.supported[place], open & self.supported[place]] {
            for digit in part {
                self.work = self.work.checked_sub(1)?;
                self.way[place] = digit.into();
                let way = &self.way;
                let mut complete = pairs.iter().filter(|&&(a, b, _)| a.max(b) == place);
                let fits = complete.all(|&(a, b, ref relation)| {
                    way[a].iter().all(|first| way[b].is_subset(relation.partners(first)))
                });
                let rest = rest - coefficient * i64::from(digit.get());
                if fits && self.extend(place + 1, rest, used | digit.into(), visit)? {
                    return Some(true);
                }
            }
        }
        Some(false)
    }
}
