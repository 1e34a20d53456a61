//! The kinds of neighbourhood: which of the decision variables to free.

use crate::Options;
use crate::model::inputs;
use crate::random::Random;
use crate::search::Problem;
use crate::store::VarId;

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Random,
    /// A few runs in the order of declaration, such as rows of a matrix.
    Runs,
    /// Those that share constraints, outward from one.
    Connected,
    /// Those whose values are close, such as the tasks of one time window.
    Window,
    /// Those that have one of a few values, such as the items of some bins.
    Values,
    /// A few paths that take each value as the index of the next variable, as a route's do.
    Paths,
    /// Those that the linear relaxation gives other values.
    Relaxed,
}

impl Kind {
    /// The kinds that need no relaxation.
    pub const PLAIN: [Self; 6] =
        [Self::Random, Self::Runs, Self::Connected, Self::Window, Self::Values, Self::Paths];
}

/// From a constraint with more variables, only this many are followed at a time.
const MOST_TO_FOLLOW: usize = 8;

pub(super) struct Neighbourhoods {
    /// The search phases' variables, or with none, all the user's.
    decisions: Vec<VarId>,
    /// The least value that any of them was declared with.
    least: i64,
    /// Each rule's variables, and each variable's rules.
    scopes: Vec<Box<[VarId]>>,
    rules_of: Vec<Vec<u32>>,
    /// For each variable, its index among the decisions, if it is one.
    places: Vec<Option<u32>>,
    /// For each decision, whether the relaxation disagrees with the incumbent on it.
    is_disputed: Vec<bool>,
}

/// Distinct indices of decisions, up to the number that is wanted.
struct Selection {
    chosen: Vec<usize>,
    is_chosen: Vec<bool>,
    wanted: usize,
}

impl Selection {
    fn is_full(&self) -> bool {
        self.chosen.len() >= self.wanted
    }

    fn extend(&mut self, indices: impl IntoIterator<Item = usize>) {
        for index in indices {
            if self.is_full() {
                return;
            }
            if !std::mem::replace(&mut self.is_chosen[index], true) {
                self.chosen.push(index);
            }
        }
    }
}

impl Neighbourhoods {
    pub fn new(problem: &Problem, options: &Options, objective: VarId) -> Self {
        let variables = &problem.variables;
        let (mut decisions, mut places) = (Vec::new(), vec![None; variables.len()]);
        let is_choice = |&var: &VarId| var != objective && variables[var].min < variables[var].max;
        let phased =
            options.phases.iter().flat_map(|phase| &phase.handles).map(|handle| handle.var);
        let mut candidates = Vec::from_iter(phased.filter(is_choice));
        if candidates.is_empty() {
            candidates.extend(variables.declared().filter(is_choice));
        }
        for var in candidates {
            places[var.index()].get_or_insert_with(|| {
                decisions.push(var);
                decisions.len() as u32 - 1
            });
        }
        let scope = |nodes| inputs(nodes).into_iter().filter(is_choice).collect::<Box<_>>();
        let scopes = Vec::from_iter(problem.rules.iter().map(|rule| scope(rule.nodes())));
        let mut rules_of = vec![Vec::new(); variables.len()];
        for (rule, scope) in (0..).zip(&scopes) {
            scope.iter().for_each(|var| rules_of[var.index()].push(rule));
        }
        let least = decisions.iter().map(|&var| variables[var].min).min().unwrap_or(0);
        let is_disputed = vec![false; decisions.len()];
        Self { decisions, least, scopes, rules_of, places, is_disputed }
    }

    pub fn set_disputed(&mut self, vars: Vec<VarId>) {
        self.is_disputed.fill(false);
        let places = vars.into_iter().filter_map(|var| self.places[var.index()]);
        places.for_each(|place| self.is_disputed[place as usize] = true);
    }

    /// The variables to free, which are about the share `size` of all, and those to keep. Both are
    /// in random order.
    pub fn split(
        &self,
        kind: Kind,
        size: f32,
        values: &[i64],
        random: &mut Random,
    ) -> (Vec<VarId>, Vec<VarId>) {
        let count = self.decisions.len();
        let wanted = ((size * count as f32) as usize + 2).min(count);
        let mut freed = Selection { chosen: Vec::new(), is_chosen: vec![false; count], wanted };
        let mut shuffled = Vec::from_iter(0..count);
        (1..count).for_each(|index| shuffled.swap(index, random.index(index + 1)));
        let value = |index: usize| values[self.decisions[index].index()];
        let pieces = 1 + random.index(3);
        let (starts, length) = (shuffled.iter().copied().take(pieces), wanted.div_ceil(pieces));
        match kind {
            Kind::Random => {}
            Kind::Relaxed => {
                freed.extend(shuffled.iter().copied().filter(|&it| self.is_disputed[it]))
            }
            Kind::Runs => starts.for_each(|at| freed.extend((at..at + length).map(|i| i % count))),
            Kind::Connected => self.follow_constraints(starts, &mut freed, random),
            Kind::Window => {
                let mut sorted = shuffled.clone();
                sorted.sort_by_key(|&index| value(index));
                freed.extend(sorted.into_iter().skip(random.index(count - wanted + 1)));
            }
            Kind::Values => {
                // Multiplying by a random odd number shuffles the values.
                let (factor, mut sorted) = (random.below(u64::MAX) | 1, shuffled.clone());
                let offset = random.below(u64::MAX);
                sorted
                    .sort_by_key(|&i| (value(i) as u64).wrapping_add(offset).wrapping_mul(factor));
                freed.extend(sorted);
            }
            Kind::Paths => {
                let next = |&index: &usize| {
                    Some((value(index).abs_diff(self.least) % count as u64) as usize)
                };
                starts.for_each(|at| {
                    freed.extend(std::iter::successors(Some(at), next).take(length))
                });
            }
        }
        freed.extend(shuffled.iter().copied());
        let (freed, kept): (Vec<_>, Vec<_>) = shuffled.iter().partition(|&&i| freed.is_chosen[i]);
        let variables = |indices: Vec<usize>| indices.iter().map(|&i| self.decisions[i]).collect();
        (variables(freed), variables(kept))
    }

    /// Grows a random connected part of the constraint graph around each of `starts`.
    fn follow_constraints(
        &self,
        starts: impl Iterator<Item = usize>,
        freed: &mut Selection,
        random: &mut Random,
    ) {
        let mut reached = Vec::from_iter(starts.map(|index| self.decisions[index]));
        let mut is_reached = vec![false; self.places.len()];
        for _ in 0..self.scopes.len().min(50 * freed.wanted) {
            if freed.is_full() {
                return;
            }
            let rules = &self.rules_of[reached[random.index(reached.len())].index()];
            let Some(&rule) = rules.get(random.index(rules.len().max(1))) else { continue };
            let scope = &self.scopes[rule as usize];
            for &var in scope.iter().cycle().skip(random.index(scope.len())).take(MOST_TO_FOLLOW) {
                if !std::mem::replace(&mut is_reached[var.index()], true) {
                    reached.push(var);
                    freed.extend(self.places[var.index()].map(|place| place as usize));
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Model;

    #[test]
    fn a_path_takes_a_wide_value_modulo_the_count() {
        let mut model = Model::new();
        (0..21).for_each(|_| _ = model.int("x", 0..1 << 40));
        let all = Neighbourhoods::new(&model.problem(None), &Options::new(), VarId::ZERO);
        let freed = |added: i64| {
            let values = Vec::from_iter((0..=21).map(|next| next + added));
            all.split(Kind::Paths, 0.4, &values, &mut Random::new(0)).0
        };
        assert_eq!(freed(21_000_000_000), freed(0));
    }
}
