//! Collects what each constraint implies as linear rows over variables and atoms.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use super::row::FAR;
use crate::model::Node;
use crate::propagation::{Engine, NO_RULE, Posted};
use crate::store::{Atom, Store, View};

/// Constraints are left out once the rows have this many terms.
const MOST_TERMS: usize = 1 << 20;
/// A constraint that needs an atom for each value is left out if it has more values than this.
const MOST_VALUES: u64 = 1 << 16;

#[derive(Clone, Copy)]
pub(crate) enum Term {
    Integer(View),
    /// 1 where it holds, and otherwise 0.
    Atom(Atom),
    /// One of [`Linearizer::hidden`].
    Hidden(u32),
}

impl From<View> for Term {
    fn from(view: View) -> Self {
        Self::Integer(view)
    }
}

impl From<Atom> for Term {
    fn from(atom: Atom) -> Self {
        Self::Atom(atom)
    }
}

/// The terms add up to within `range` wherever `condition` holds.
pub(super) struct Statement {
    pub terms: Range<usize>,
    pub range: (i128, i128),
    pub condition: Atom,
}

/// Routes along which each node has a successor. With a depot, that is node 0, and may have several.
pub(super) struct Successors {
    pub by_node: Vec<(usize, View)>,
    pub has_depot: bool,
}

pub(crate) struct Linearizer<'s> {
    /// At the fixpoint of decision level 0.
    pub store: &'s Store,
    pub(super) terms: Vec<(i64, Term)>,
    pub(super) statements: Vec<Statement>,
    pub(super) routes: Vec<Successors>,
    pub(super) hidden: u32,
    /// The condition of the rows being added.
    condition: Atom,
}

impl<'s> Linearizer<'s> {
    pub(super) fn of(engine: &Engine, store: &'s Store) -> Self {
        let (terms, statements, routes, hidden) = Default::default();
        let mut rows = Self { store, terms, statements, routes, hidden, condition: Atom::TRUE };
        let Some(Posted { nodes, at_most_ones }) = &engine.posted else { return rows };
        // The objective is among the sums, so they come first.
        let (sums, others): (Vec<_>, Vec<_>) =
            nodes.iter().partition(|it| it.0.operator.structure().sum().is_some());
        sums.into_iter().for_each(|(node, condition)| rows.add_node(node, *condition));
        at_most_ones
            .iter()
            .for_each(|group| rows.at_most(group.0.iter().map(|&atom| (1, atom)), 1));
        others.into_iter().for_each(|(node, condition)| rows.add_node(node, *condition));

        let (clauses, ones) = (&engine.clauses, |literal| (1, store.atom_of(literal)));
        for clause in clauses.refs().filter(|&clause| clauses.rule(clause) != NO_RULE) {
            rows.at_least(clauses.literals(clause).map(ones), 1);
        }
        // A group says more than the pairs that it may be kept as.
        let grouped: HashSet<u32> = at_most_ones.iter().map(|group| group.1).collect();
        let binaries = clauses.implications.binaries().filter(|it| !grouped.contains(&it.1));
        binaries.for_each(|(clause, _)| rows.at_least(clause.map(ones), 1));
        rows
    }

    fn add_node(&mut self, node: &Node, condition: Atom) {
        if self.terms.len() < MOST_TERMS {
            self.when(condition, |rows| node.operator.relax(node, rows));
        }
    }

    /// Whether the relation `node` is required, and its arguments have few enough values to list.
    pub fn may_list(&self, node: &Node) -> bool {
        let values = node.args.iter().map(|&arg| self.store.size(arg)).fold(0, u64::saturating_add);
        self.store.value(node.result) == Some(1) && values <= MOST_VALUES
    }

    /// Has the rows that `add` adds hold only where `condition` does.
    pub fn when(&mut self, condition: Atom, add: impl FnOnce(&mut Self)) {
        let truth = self.store.truth(condition);
        if truth != Some(false) {
            self.condition = if truth.is_some() { Atom::TRUE } else { condition };
            add(self);
            self.condition = Atom::TRUE;
        }
    }

    fn add(
        &mut self,
        terms: impl IntoIterator<Item = (i64, impl Into<Term>)>,
        range: (i128, i128),
    ) {
        let start = self.terms.len();
        if start < MOST_TERMS {
            self.terms.extend(terms.into_iter().map(|(a, term)| (a, term.into())));
            let (terms, condition) = (start..self.terms.len(), self.condition);
            self.statements.push(Statement { terms, range, condition });
        }
    }

    pub fn at_most(&mut self, terms: impl IntoIterator<Item = (i64, impl Into<Term>)>, most: i64) {
        self.add(terms, (-FAR, most.into()));
    }

    pub fn at_least(
        &mut self,
        terms: impl IntoIterator<Item = (i64, impl Into<Term>)>,
        least: i64,
    ) {
        self.add(terms, (least.into(), FAR));
    }

    pub fn equal(&mut self, terms: impl IntoIterator<Item = (i64, impl Into<Term>)>, total: i64) {
        self.add(terms, (total.into(), total.into()));
    }

    /// A new variable that is 0 or 1, and that only the relaxation has.
    pub fn hidden(&mut self) -> Term {
        self.hidden += 1;
        Term::Hidden(self.hidden - 1)
    }

    /// Each value that some of `views` have, with the atoms that give it to them.
    pub fn takers(&self, views: &[View]) -> Vec<(i64, Vec<Atom>)> {
        let mut takers = BTreeMap::<i64, Vec<Atom>>::new();
        for &view in views {
            for value in self.store.values(view) {
                takers.entry(value).or_default().push(Atom::is(view, value));
            }
        }
        takers.into_iter().collect()
    }

    /// Says that exactly one of some hidden `choices` is made, and that it gives `view` its value.
    pub fn choose_value(&mut self, view: View, mut choices: Vec<(i64, Term)>) {
        choices.sort_by_key(|choice| choice.0);
        let mut rest = &choices[..];
        for value in self.store.values(view) {
            let own;
            (own, rest) = rest.split_at(rest.partition_point(|choice| choice.0 <= value));
            let own = own.iter().map(|choice| (1, choice.1));
            self.equal(own.chain([(-1, Atom::is(view, value).into())]), 0);
        }
    }

    /// Says that the nodes which are not their own successors make one tour, or tours through a depot.
    pub fn forbid_subtours(&mut self, by_node: Vec<(usize, View)>, has_depot: bool) {
        self.routes.push(Successors { by_node, has_depot });
    }
}
