//! The possible elements of set variables that are declared without any.
//!
//! MiniZinc writes `var set of int` for some results, such as that of `symdiff`. The constraint
//! that bounds one may come after others that use it, so a file that has any is read twice.

use std::collections::HashMap;
use std::sync::Arc;

use crate::domain::Domain;
use crate::program::MAX_IMPLIED;
use crate::term::Term;
use crate::value::{SetTerm, Value};

/// What the first reading learns. A set is known by its number, in the order of declaration.
#[derive(Default)]
pub(super) struct UnboundedSets {
    /// The number of each, by the variable of its placeholder's only member.
    numbers: HashMap<usize, usize>,
    /// Each says that a set is within the union of some others.
    covers: Vec<(usize, Vec<SetTerm>)>,
}

impl UnboundedSets {
    pub fn is_empty(&self) -> bool {
        self.numbers.is_empty()
    }

    /// A placeholder for the next set during the first reading. `member` must be a new boolean.
    pub fn placeholder(&mut self, member: Term) -> SetTerm {
        self.numbers.insert(member.var(), self.numbers.len());
        SetTerm::Var(Arc::new([(0, member)]))
    }

    fn number(&self, set: &SetTerm) -> Option<usize> {
        let SetTerm::Var(members) = set else { return None };
        self.numbers.get(&members.first()?.1.var()).copied()
    }

    /// Notes which of its arguments the constraint `name` keeps within which others.
    pub fn note(&mut self, name: &[u8], args: &[(usize, Value)]) {
        let rules: &[(usize, &[usize])] = match name {
            b"set_union" => &[(2, &[0, 1]), (0, &[2]), (1, &[2])],
            b"set_symdiff" => &[(2, &[0, 1]), (0, &[1, 2]), (1, &[0, 2])],
            b"set_intersect" => &[(2, &[0]), (2, &[1])],
            b"set_diff" => &[(2, &[0]), (0, &[1, 2])],
            b"set_eq" => &[(0, &[1]), (1, &[0])],
            b"set_subset" => &[(0, &[1])],
            b"set_superset" => &[(1, &[0])],
            b"array_set_element" | b"array_var_set_element" => &[(2, &[1])],
            _ => &[],
        };
        let sets = |&i: &usize| {
            let value = &args.get(i)?.1;
            value.set().map(|set| vec![set]).or_else(|| value.list(Value::set))
        };
        for (inner, outer) in rules {
            if let Some(number) = args.get(*inner).and_then(|arg| self.number(&arg.1.set()?))
                && let Some(outer) = outer.iter().map(sets).collect::<Option<Vec<_>>>()
            {
                self.covers.push((number, outer.concat()));
            }
        }
    }

    /// The possible elements of each set, where the constraints keep them few enough.
    pub fn elements(&self) -> Vec<Option<Domain>> {
        let mut found: Vec<Option<Domain>> = vec![None; self.numbers.len()];
        // A cover is used once every set in it has its elements.
        let mut waiting = vec![Vec::new(); found.len()];
        let mut missing = vec![0; self.covers.len()];
        for (cover, (_, outer)) in self.covers.iter().enumerate() {
            for number in outer.iter().filter_map(|set| self.number(set)) {
                waiting[number].push(cover);
                missing[cover] += 1;
            }
        }
        let mut ready = Vec::from_iter((0..missing.len()).filter(|&cover| missing[cover] == 0));
        let mut budget = 10 * MAX_IMPLIED as i128;
        while let Some(cover) = ready.pop() {
            let (number, outer) = &self.covers[cover];
            if found[*number].is_some() {
                continue;
            }
            let parts = outer.iter().map_while(|set| {
                let part = match (self.number(set), set) {
                    (Some(other), _) => found[other].clone()?,
                    (None, SetTerm::Par(set)) => Domain::clone(set),
                    (None, SetTerm::Var(members)) => members.iter().map(|it| it.0).collect(),
                };
                budget = budget.checked_sub(part.len()).filter(|&left| left >= 0)?;
                Some(part)
            });
            let parts = Vec::from_iter(parts);
            if parts.len() == outer.len() {
                found[*number] = Some(parts.iter().flat_map(Domain::values).collect());
                for &next in &waiting[*number] {
                    missing[next] -= 1;
                    ready.extend((missing[next] == 0).then_some(next));
                }
            }
        }
        found
    }
}
