//! Which decision to make next.

use super::Tournament;
use crate::model::{Labels, Variables};
use crate::propagation::Weights;
use crate::random::Random;
use crate::store::{Atom, Counter, Relation, Store, VarId};
use crate::{Options, Ordering, Pruning, ValueOrder};

/// A larger range of integers is halved, so that one failure can rule out many values.
const MOST_TO_ENUMERATE: u64 = 1 << 12;
/// Up to this many variables, it is quickest to compare them all at each choice.
const MOST_TO_SCAN: usize = 1 << 10;

pub(super) struct Brancher {
    variables: Variables,
    /// The user's variables that have a choice of values, in declaration order.
    choices: Vec<VarId>,
    /// How many of the first `choices` are known to be made.
    made: Counter,
    tournament: Option<Tournament>,
    ordering: Ordering,
    value_order: ValueOrder,
    /// Whether a variable with one value left has still to be placed, and ranges are never halved.
    textbook: bool,
    random: Random,
}

impl Brancher {
    pub fn new(variables: &Variables, options: &Options, store: &mut Store) -> Self {
        let choices: Vec<_> = variables.declared().filter(|&var| !store.is_placed(var)).collect();
        let is_large = choices.len() > MOST_TO_SCAN && options.ordering != Ordering::None;
        Self {
            variables: variables.clone(),
            choices,
            tournament: is_large.then(|| Tournament::new(store)),
            made: store.new_counter(0),
            ordering: options.ordering,
            value_order: options.value_order,
            textbook: options.pruning != Pruning::Full,
            random: Random::new(options.seed),
        }
    }

    pub fn choose_variable(&mut self, store: &mut Store, weights: &mut Weights) -> Option<VarId> {
        let is_open = |store: &Store, var| {
            if self.textbook { !store.is_placed(var) } else { !store.is_fixed(var) }
        };
        let mut made = store.counter(self.made);
        made += self.choices[made..].iter().position(|&var| is_open(store, var))?;
        store.set_counter(self.made, made);

        if let Some(tournament) = &mut self.tournament {
            tournament.catch_up(store, weights.take_raised());
        }
        let weights = weights.by_variable();
        let beats = |a: VarId, b: VarId| match self.ordering {
            Ordering::None => false,
            Ordering::Mrv => store.size(a) < store.size(b),
            Ordering::DomWdeg => {
                // Compares size / weight without dividing.
                let cross =
                    |a: VarId, b: VarId| u128::from(store.size(a)) * u128::from(weights[b.index()]);
                cross(a, b) < cross(b, a)
            }
        };
        let mut open = self.choices[made..].iter().copied().filter(|&var| is_open(store, var));
        match &mut self.tournament {
            Some(tournament) => tournament
                .winner(|var| is_open(store, var) && self.variables[var].user.is_some(), beats),
            None if self.ordering == Ordering::None => open.next(),
            None => open.reduce(|best, var| if beats(var, best) { var } else { best }),
        }
    }

    pub fn choose_decision(&mut self, var: VarId, store: &Store) -> Atom {
        let (min, max) = store.bounds(var);
        if store.size(var) > MOST_TO_ENUMERATE
            && !self.textbook
            && matches!(self.variables[var].labels, Labels::Integer)
        {
            let lower_half = Atom { var, relation: Relation::Le, value: min + (max - min) / 2 };
            return match self.value_order {
                ValueOrder::Ascending => lower_half,
                ValueOrder::Random if self.random.one_in(2) => lower_half,
                _ => !lower_half,
            };
        }
        let value = match self.value_order {
            ValueOrder::Ascending => min,
            ValueOrder::Descending => max,
            ValueOrder::Random => self.random.value(var, store),
        };
        Atom { var, relation: Relation::Eq, value }
    }
}
