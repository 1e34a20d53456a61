//! The plainest way to see why a constraint rules candidates out.

use csp_puzzles::sudoku::{DigitSet, Shape};
use smallvec::smallvec;

use super::candidates::has_several;
use super::constraint::{Constraint, Domains};
use super::prune::union;
use super::supports::Way;

/// The most ways that are listed, and the most empty cells in each.
const MOST_WAYS: usize = 8;
const MOST_IN_A_WAY: usize = 4;

pub(super) enum Account {
    /// A sum has one empty cell.
    LastCell,
    /// Only these combinations fit.
    Combinations(Vec<DigitSet>),
    /// A sum's other cells cannot be small or large enough.
    Bounds,
    /// It would be so in an empty grid.
    RuleAlone,
    /// The candidates of the cell at this place are enough.
    OneCell(usize),
    /// Only these ways fit.
    Ways(Vec<Way>),
    /// The ways are too many to list.
    Supports,
}

impl Account {
    /// The plainest account that narrows `domains` to something that `is_enough`, with that.
    pub fn of(
        constraint: &Constraint,
        shape: Shape,
        domains: &[DigitSet],
        is_enough: impl Fn(&[DigitSet]) -> bool,
    ) -> (Self, Domains) {
        // What is left of `domains` by all that the constraint makes of `known`.
        let filtered = |mut known: Domains| -> Domains {
            let is_possible = constraint.filter(&mut known);
            let left = |(&own, known)| if is_possible { own & known } else { DigitSet::EMPTY };
            domains.iter().zip(known).map(left).collect()
        };
        let exact = filtered(domains.into());
        let open = domains.iter().filter(|&&domain| has_several(domain)).count();
        if constraint.sum.is_some() && open <= 1 {
            return (Self::LastCell, exact);
        }
        let ways = constraint.ways(&exact, MOST_WAYS);
        let ways = ways.filter(|ways| !ways.is_empty() && (1..=MOST_IN_A_WAY).contains(&open));
        let within = |set: DigitSet| domains.iter().map(|&own| own & set).collect::<Domains>();
        if let Some(combinations) = &constraint.combinations {
            let fits = |&set: &DigitSet| constraint.is_possible(&within(set));
            let fitting = Vec::from_iter(combinations.iter().copied().filter(fits));
            let mut after = within(union(&fitting));
            after.iter_mut().zip(&exact).for_each(|(own, &exact)| *own |= exact);
            if is_enough(&after) {
                return (Self::Combinations(fitting), after);
            }
        } else if let Some(sum) = constraint.sum.as_ref().filter(|_| open > 2 || ways.is_none()) {
            let mut after = Domains::from_slice(domains);
            sum.bound(&mut after);
            if is_enough(&after) {
                return (Self::Bounds, after);
            }
        }
        if constraint.sum.is_none() {
            let empty: Domains = smallvec![shape.digits(); domains.len()];
            let alone = filtered(empty.clone());
            if is_enough(&alone) {
                return (Self::RuleAlone, alone);
            }
            let mut places = Vec::from_iter(0..domains.len());
            places.sort_by_key(|&place| domains[place].len());
            for place in places {
                let mut known = empty.clone();
                known[place] = domains[place];
                let after = filtered(known);
                if is_enough(&after) {
                    return (Self::OneCell(place), after);
                }
            }
        }
        (ways.map_or(Self::Supports, Self::Ways), exact)
    }
}
