//! What a constraint rules out at a glance: by bounds, by two cells at a time, or by counting.

use csp_puzzles::sudoku::DigitSet;

use super::constraint::{Constraint, Domains, Sum};
use crate::board::ones;

/// The digits of any of `domains`.
#[inline]
pub(super) fn union(domains: &[DigitSet]) -> DigitSet {
    domains.iter().fold(DigitSet::EMPTY, |all, &domain| all | domain)
}

/// The least digit of `domain` and the greatest.
#[inline]
pub(super) fn bounds(domain: DigitSet) -> [i64; 2] {
    [domain.bits().trailing_zeros() + 1, u64::BITS - domain.bits().leading_zeros()].map(i64::from)
}

/// The digits whose product with `coefficient` lies from `low` to `high`.
#[inline]
pub(super) fn within(coefficient: i64, [low, high]: [i64; 2]) -> DigitSet {
    let [low, high] = if coefficient < 0 { [-high, -low] } else { [low, high] };
    let [low, high] = match coefficient.abs() {
        1 => [low, high],
        factor => [(low + factor - 1).div_euclid(factor), high.div_euclid(factor)],
    };
    let up_to = |most: i64| ((1_u128 << most.clamp(0, 64)) - 1) as u64;
    DigitSet::from_bits(up_to(high) & !up_to(low - 1))
}

/// The bounds of `coefficient` times a number that has these.
#[inline]
pub(super) fn scaled(coefficient: i64, [low, high]: [i64; 2]) -> [i64; 2] {
    let [a, b] = [coefficient * low, coefficient * high];
    [a.min(b), a.max(b)]
}

impl Sum {
    /// That of each member of `clique`.
    pub fn coefficient(&self, clique: &[u16]) -> i64 {
        self.coefficients[usize::from(clique[0])]
    }

    /// The bounds of the terms of `clique` together, without the one at `skipped`.
    pub fn bounds_of(
        &self,
        clique: &[u16],
        skipped: Option<u16>,
        domains: &[DigitSet],
    ) -> [i64; 2] {
        let members = clique.iter().filter(|&&place| Some(place) != skipped);
        let members = members.map(|&place| domains[usize::from(place)].bits());
        let all = members.clone().fold(0, |all, domain| all | domain);
        // Each cell takes the nearest digit to its own bound that no other has taken.
        let (mut lows, mut highs, mut least, mut most) = (all, all, 0, 0);
        for domain in members.filter(|&domain| domain != 0) {
            let low = (lows & u64::MAX << domain.trailing_zeros()).trailing_zeros();
            let high = u64::BITS - (highs & u64::MAX >> domain.leading_zeros()).leading_zeros();
            lows &= !1_u64.unbounded_shl(low);
            highs &= !1_u64.unbounded_shl(high.wrapping_sub(1));
            (least, most) = (least + i64::from(low) + 1, most + i64::from(high));
        }
        scaled(self.coefficient(clique), [least, most])
    }

    /// Holds each cell to what the bounds of the others leave.
    pub fn bound(&self, domains: &mut [DigitSet]) {
        let before = Domains::from_slice(domains);
        let each = self.cliques.iter().map(|clique| self.bounds_of(clique, None, &before));
        let each: smallvec::SmallVec<[_; 8]> = each.collect();
        let all = each.iter().fold([0, 0], |all, own| [all[0] + own[0], all[1] + own[1]]);
        for (clique, own) in self.cliques.iter().zip(each) {
            for &place in clique {
                let mates = self.bounds_of(clique, Some(place), &before);
                let left = [1, 0].map(|end| self.total - (all[end] - own[end] + mates[end]));
                domains[usize::from(place)] &= within(self.coefficient(clique), left);
            }
        }
    }
}

impl Constraint {
    /// Narrows `domains` until nothing changes. Returns whether each still has a digit.
    pub fn prune(&self, domains: &mut [DigitSet]) -> bool {
        loop {
            let before = Domains::from_slice(domains);
            for (place, &domain) in before.iter().enumerate() {
                if domain.single().is_some() {
                    ones(self.peers[place]).for_each(|peer| domains[peer] -= domain);
                }
            }
            self.prune_pairs(domains);
            if let Some(combinations) = &self.combinations {
                let all = union(domains);
                let is_possible = |&&set: &&DigitSet| {
                    set.is_subset(all) && domains.iter().all(|&domain| !(domain & set).is_empty())
                };
                let possible = combinations.iter().filter(is_possible);
                let used = possible.fold(DigitSet::EMPTY, |used, &set| used | set);
                domains.iter_mut().for_each(|domain| *domain &= used);
            } else if let Some(sum) = &self.sum {
                sum.bound(domains);
            }
            if !self.has_room(domains) || domains.iter().any(|domain| domain.is_empty()) {
                return false;
            }
            if before[..] == *domains {
                return true;
            }
        }
    }

    fn prune_pairs(&self, domains: &mut [DigitSet]) {
        for &(a, b, ref relation) in &self.pairs {
            let are_peers = self.peers[a] >> b & 1 != 0;
            let (mut firsts, mut seconds) = (DigitSet::EMPTY, DigitSet::EMPTY);
            for digit in domains[a] {
                let mut partners = relation.partners(digit) & domains[b];
                if are_peers {
                    partners.remove(digit);
                }
                if !partners.is_empty() {
                    firsts.insert(digit);
                    seconds |= partners;
                }
            }
            (domains[a], domains[b]) = (firsts, seconds);
        }
    }

    /// Whether each digit that the cells must contain has enough places.
    #[inline]
    pub fn has_room(&self, domains: &[DigitSet]) -> bool {
        let places = |digit| domains.iter().filter(|domain| domain.contains(digit)).count();
        self.contains.iter().all(|&(digit, times)| places(digit) >= times)
    }
}
