//! Gathers the counts over one list of items into one constraint.
//!
//! Each item then has one propagator, however many values are counted, and the engine can use that
//! the counts add up to no more than there are items.

use std::collections::HashMap;

use crate::program::{Constraint, Global, Kind, Program, Reification};
use crate::term::Term;

pub(crate) fn gather(program: &mut Program) {
    let mut firsts: HashMap<Vec<Term>, usize> = HashMap::new();
    let mut is_gathered = vec![false; program.constraints.len()];
    for (position, is_gathered) in is_gathered.iter_mut().enumerate() {
        let (earlier, rest) = program.constraints.split_at_mut(position);
        let Some((values, args)) = required_counts(&mut rest[0]) else { continue };
        let (items, counts) = args.split_at(args.len() - values.len());
        let first = *firsts.entry(items.to_vec()).or_insert(position);
        if let Some((all_values, all_args)) = earlier.get_mut(first).and_then(required_counts) {
            all_values.append(values);
            all_args.extend(counts);
            *is_gathered = true;
        }
    }
    let mut is_gathered = is_gathered.into_iter();
    program.constraints.retain(|_| is_gathered.next() == Some(false));
}

/// The values and the arguments of a cardinality constraint that always has to hold.
fn required_counts(constraint: &mut Constraint) -> Option<(&mut Vec<i64>, &mut Vec<Term>)> {
    match (&mut constraint.kind, constraint.reification) {
        (Kind::Global(Global::Cardinality(values)), Reification::Root) => {
            Some((values, &mut constraint.args))
        }
        _ => None,
    }
}
