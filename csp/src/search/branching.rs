//! Variable selection (first-fail, dom/wdeg and others): the variables of each search phase in
//! turn, and then the rest.

use super::hint::HintFollower;
use super::values::Forms;
use super::{Problem, Tournaments};
use crate::model::{Labels, Variables};
use crate::options::Phase;
use crate::propagation::Weights;
use crate::random::Random;
use crate::store::{Atom, Store, Trailed, VarId};
use crate::{Options, Ordering, Pruning, ValueOrder};

/// Up to this many variables, it is quickest to compare them all at each choice.
const MOST_TO_SCAN: usize = 1 << 10;

struct Stage {
    /// The variables that have a choice of values, in the order that breaks ties.
    choices: Vec<VarId>,
    /// How many of the first `choices` are known to be made.
    made: Trailed,
    ordering: Ordering,
    value_order: ValueOrder,
    /// The number of its tournament, if it is large.
    tournament: Option<usize>,
}

pub(crate) struct Brancher {
    variables: Variables,
    /// The phases, then the other variables that tell solutions apart, then any hidden ones, and
    /// then the objective.
    stages: Vec<Stage>,
    phases: usize,
    /// The stage that the last variable came from.
    stage: usize,
    /// For each variable, whether it is of the hidden stage. Empty if none is.
    hidden: Vec<bool>,
    tournaments: Tournaments,
    /// How many constraints each variable is in, if an ordering asks.
    degrees: Vec<u64>,
    /// Whether a variable with one value left has still to be instantiated, and ranges are never
    /// halved.
    textbook: bool,
    pub(super) hint: Option<HintFollower>,
    random: Random,
}

impl Brancher {
    pub fn new(
        Problem { variables, objective, .. }: &Problem,
        options: &Options,
        store: &mut Store,
        weights: &mut Weights,
    ) -> Self {
        let (ordering, mut hidden) = (options.ordering.unwrap_or_default(), Vec::new());
        if let Some(shown) = &options.distinct_in {
            hidden.resize(store.len(), true);
            let phased = options.phases.iter().flat_map(|phase| &phase.handles);
            shown.iter().chain(phased).for_each(|handle| hidden[handle.var.index()] = false);
        }
        let (mut stages, mut tournaments) = (Vec::<Stage>::new(), Tournaments::default());
        let mut add_stage = |mut choices: Vec<VarId>, ordering, value_order| {
            choices.retain(|&var| !store.is_instantiated(var));
            let is_phase = stages.len() < options.phases.len();
            let is_large = choices.len() > MOST_TO_SCAN && ordering != Ordering::None;
            let tournament = is_large.then(|| tournaments.add(&choices, is_phase, store));
            let made = store.new_trailed(0);
            stages.push(Stage { choices, made, ordering, value_order, tournament });
        };
        for Phase { handles, ordering, value_order } in options.phases.iter() {
            add_stage(handles.iter().map(|handle| handle.var).collect(), *ordering, *value_order);
        }
        // A makespan is in many constraints, and to guess it first is to ask for the optimum at once.
        let is_free = options.ordering.is_none() && options.pruning == Pruning::Full;
        let deferred =
            objective.as_ref().filter(|it| is_free && variables[it.view.var].user.is_some());
        let others =
            variables.declared().filter(|&var| deferred.is_none_or(|it| it.view.var != var));
        let (last, rest): (Vec<_>, Vec<_>) =
            others.partition(|var| hidden.get(var.index()) == Some(&true));
        add_stage(rest, ordering, options.value_order);
        if !last.is_empty() {
            add_stage(last, ordering, options.value_order);
        }
        if let Some(objective) = deferred {
            add_stage(vec![objective.view.var], ordering, objective.best_first());
        }
        let asks = |stage: &Stage| matches!(stage.ordering, Ordering::Degree | Ordering::MrvDegree);
        let is_shown = |var: VarId| hidden.get(var.index()) != Some(&true);
        Self {
            hint: HintFollower::new(options.hint.by_variable(variables), is_shown, store),
            variables: variables.clone(),
            degrees: if stages.iter().any(asks) {
                weights.by_variable().to_vec()
            } else {
                Vec::new()
            },
            stages,
            phases: options.phases.len(),
            stage: 0,
            hidden,
            tournaments,
            textbook: options.pruning != Pruning::Full,
            random: Random::new(options.seed),
        }
    }

    /// Whether `var` is decided only after all that [tell solutions apart](Options::distinct_in).
    #[inline]
    pub fn is_hidden(&self, var: VarId) -> bool {
        self.hidden.get(var.index()) == Some(&true)
    }

    pub fn choose_variable(&mut self, store: &mut Store, weights: &mut Weights) -> Option<VarId> {
        (0..self.stages.len()).find_map(|stage| self.choose_in(stage, store, weights))
    }

    pub fn choose_in_phases(&mut self, store: &mut Store, weights: &mut Weights) -> Option<VarId> {
        (0..self.phases).find_map(|stage| self.choose_in(stage, store, weights))
    }

    pub fn choose_after_phases(
        &mut self,
        store: &mut Store,
        weights: &mut Weights,
    ) -> Option<VarId> {
        // The phases' variables are among these too.
        (self.phases..self.stages.len()).find_map(|stage| self.choose_in(stage, store, weights))
    }

    #[inline]
    fn choose_in(
        &mut self,
        stage: usize,
        store: &mut Store,
        weights: &mut Weights,
    ) -> Option<VarId> {
        let Stage { ref choices, made: cell, ordering, tournament, .. } = self.stages[stage];
        let instantiates_all = self.textbook && !store.is_learning();
        let is_open = |store: &Store, var| {
            if instantiates_all { !store.is_instantiated(var) } else { !store.is_fixed(var) }
        };
        let mut made = store.trailed(cell);
        made += choices[made..].iter().take_while(|&&var| !is_open(store, var)).count();
        store.set_trailed(cell, made);
        let first = *choices.get(made)?;
        self.stage = stage;

        if tournament.is_some() {
            self.tournaments.catch_up(store, weights.take_bumped());
        }
        let weights = if ordering == Ordering::DomWdeg { weights.by_variable() } else { &[] };
        let scores = Scores { store, weights, degrees: &self.degrees };
        if let Some(tree) = tournament {
            let beats = |a, b| scores.beats(ordering, a, b);
            return self.tournaments.winner(tree, |var| is_open(store, var), beats);
        }
        let open = choices[made..].iter().copied().filter(|&var| is_open(store, var));
        // The commonest orderings each get a loop of their own.
        match ordering {
            Ordering::None => Some(first),
            Ordering::Mrv => scores.best(Ordering::Mrv, open),
            Ordering::DomWdeg => scores.best(Ordering::DomWdeg, open),
            _ => scores.best(ordering, open),
        }
    }

    #[inline]
    pub fn hinted_value(&self, var: VarId) -> Option<i64> {
        self.hint.as_ref()?.value(var)
    }

    /// The first branch on the variable that was last chosen.
    #[inline]
    pub fn choose_decision(&mut self, var: VarId, store: &Store) -> Atom {
        if let Some(value) = self.hinted_value(var)
            && store.contains(var, value)
            && !store.is_taken(var, value)
        {
            return Atom::is(var, value);
        }
        let order = self.stages[self.stage].value_order;
        // The first test spares most decisions a look at the declaration.
        let is_plain = matches!(order, ValueOrder::Ascending) && store.size(var) <= 64;
        let any = !is_plain
            && !self.textbook
            && !store.is_native(var)
            && matches!(self.variables[var].labels, Labels::Integer);
        order.decision(var, if any { Forms::Any } else { Forms::Values }, store, &mut self.random)
    }
}

/// What the orderings compare.
#[derive(Clone, Copy)]
struct Scores<'m> {
    store: &'m Store,
    weights: &'m [u64],
    degrees: &'m [u64],
}

impl Scores<'_> {
    #[inline(always)]
    fn best(self, ordering: Ordering, open: impl Iterator<Item = VarId>) -> Option<VarId> {
        open.reduce(|best, var| if self.beats(ordering, var, best) { var } else { best })
    }

    #[inline(always)]
    fn beats(self, ordering: Ordering, a: VarId, b: VarId) -> bool {
        let Self { store, weights, degrees } = self;
        let regret = |var| store.next_above(var, store.min(var)).map(|next| next - store.min(var));
        // Compares size / weight without dividing.
        let cross = |a: VarId, b: VarId| u128::from(store.size(a)) * u128::from(weights[b.index()]);
        match ordering {
            Ordering::None => false,
            Ordering::Mrv => store.size(a) < store.size(b),
            Ordering::DomWdeg => cross(a, b) < cross(b, a),
            Ordering::MostValues => store.size(a) > store.size(b),
            Ordering::Smallest => store.min(a) < store.min(b),
            Ordering::Largest => store.max(a) > store.max(b),
            Ordering::Degree => degrees[a.index()] > degrees[b.index()],
            Ordering::MrvDegree => {
                (store.size(a), degrees[b.index()]) < (store.size(b), degrees[a.index()])
            }
            Ordering::MaxRegret => regret(a) > regret(b),
        }
    }
}
