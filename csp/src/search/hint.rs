//! A solution hint: values that a search tries before any others.

use std::fmt;
use std::sync::Arc;

use super::Space;
use crate::model::{Handle, Row, Tree, Variables};
use crate::store::{Atom, Store, Trailed, VarId};
use crate::{Error, Options, Scope, Solution};

/// After this many conflicts, a hint no longer chooses the variables, but only their values.
const CONFLICTS_TO_LEAD: u64 = 100;
/// After this many it is dropped, as it would keep phase saving from its work.
const MOST_CONFLICTS: u64 = 10_000;

/// What [`Options::hint`] was given.
#[derive(Clone, Default)]
pub(crate) struct Hint {
    /// Each variable with a constant.
    values: Arc<Vec<(Handle, Tree)>>,
    is_ragged: bool,
}

impl Options {
    /// Has the search try these `values` for the variables of `scope` first. Call it as often as you
    /// like; a variable takes the last value that it was given.
    ///
    /// A hint changes no answer, only the order in which solutions come. If it is a whole solution,
    /// that comes first and at once. Otherwise the search keeps what it can of it, and ignores a value
    /// that a variable does not have. An optimisation leaves the hint at its first solution.
    ///
    /// ```
    /// use csp::{Model, Options, Outcome, all_different};
    ///
    /// let mut model = Model::new();
    /// let [ann, bo, cy] = ["Ann", "Bo", "Cy"].map(|name| model.var(name, ["Mon", "Tue", "Fri"]));
    /// model.add(all_different([ann, bo, cy]));
    /// let as_before = Options::new().hint([ann, cy], ["Fri", "Mon"]);
    /// let Outcome::Solved(roster) = model.solver(as_before).solve()? else { panic!("there is one") };
    /// assert_eq!(roster.get(bo)?, "Tue");
    /// # Ok::<(), csp::Error>(())
    /// ```
    pub fn hint<S: Scope>(mut self, scope: S, values: S::Values) -> Self {
        let (mut row, mut handles) = (Row::default(), Vec::new());
        self.hint.is_ragged |= !scope.write(values, &mut row);
        scope.for_each(&mut |handle| handles.push(handle));
        Arc::make_mut(&mut self.hint.values).extend(handles.into_iter().zip(row.0));
        self
    }

    /// [Hints](Self::hint) all the values of an earlier `solution`, of the model or of one that it
    /// has grown from.
    pub fn hint_solution(mut self, solution: &Solution) -> Self {
        let values = solution.codes().map(|(handle, code)| (handle, Tree::Constant(code)));
        Arc::make_mut(&mut self.hint.values).extend(values);
        self
    }
}

impl Hint {
    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    pub fn validate(&self, variables: &Variables) -> Result<(), Error> {
        if self.is_ragged {
            return Err(Error::UnequalLengths("hint"));
        }
        let resolved = self.values.iter().try_for_each(|it| variables.resolve(it.0).map(drop));
        resolved.map_err(|mistake| mistake.within("the hint"))
    }

    /// The value of each of the `variables` that has one within its bounds. Empty if there is no hint.
    pub fn by_variable(&self, variables: &Variables) -> Vec<Option<i64>> {
        let mut values = vec![None; if self.values.is_empty() { 0 } else { variables.len() }];
        for (Handle { var, .. }, constant) in self.values.iter() {
            let code = match constant {
                Tree::Constant(code) => Some(*code),
                Tree::Symbol(symbol) => variables.symbols.code(&**symbol),
                _ => None,
            };
            let range = variables[*var].min..=variables[*var].max;
            values[var.index()] = code.filter(|code| range.contains(code));
        }
        values
    }
}

impl fmt::Debug for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} values", self.values.len())
    }
}

/// One search's way through a hint.
pub(super) struct HintFollower {
    values: Vec<Option<i64>>,
    /// The decisions that come before all others, and how many are known to be settled.
    decisions: Vec<Atom>,
    settled: Trailed,
}

impl HintFollower {
    /// Only the variables that `may_lead` are decided early.
    pub fn new(
        values: Vec<Option<i64>>,
        may_lead: impl Fn(VarId) -> bool,
        store: &mut Store,
    ) -> Option<Self> {
        (!values.is_empty()).then(|| {
            let vars = (0..values.len()).map(VarId::new).filter(|&var| may_lead(var));
            let decisions = vars.filter_map(|var| Some(Atom::is(var, values[var.index()]?)));
            Self { decisions: decisions.collect(), values, settled: store.new_trailed(0) }
        })
    }

    pub fn value(&self, var: VarId) -> Option<i64> {
        *self.values.get(var.index())?
    }

    /// The first hinted value that is still open.
    fn next_decision(&self, store: &mut Store) -> Option<Atom> {
        let is_settled = |atom: &&Atom| {
            let truth =
                if store.is_learning() { store.status(**atom) } else { store.truth(**atom) };
            truth.is_some() || store.is_taken(atom.var, atom.value)
        };
        let mut settled = store.trailed(self.settled);
        settled += self.decisions[settled..].iter().take_while(is_settled).count();
        store.set_trailed(self.settled, settled);
        self.decisions.get(settled).copied()
    }
}

impl Space {
    /// The decision that the hint asks for, which comes before the search's own choice.
    #[inline]
    pub fn hinted_decision(&mut self) -> Option<Atom> {
        let Self { problem, brancher, stats, .. } = self;
        let has_incumbent = || problem.objective.as_ref().is_some_and(|it| it.best().is_some());
        brancher.hint.take_if(|_| stats.conflicts >= MOST_CONFLICTS || has_incumbent());
        let hint = brancher.hint.as_ref().filter(|_| stats.conflicts < CONFLICTS_TO_LEAD)?;
        hint.next_decision(&mut self.store)
    }
}
