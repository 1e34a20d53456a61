//! Recognises clauses that state an exact cover, as those of a Latin square or a sudoku do.

use crate::propagation::{ClauseDb, Implications};
use crate::store::{Literal, Store, VarId};

/// A larger cover would take too much memory.
const MOST_MEMBERS: usize = 1 << 20;

/// Groups of literals, each of which needs exactly one to be true.
pub(in crate::learning) struct ExactCover {
    pub(super) literals: Vec<Literal>,
    /// The groups, one after another, as indices of `literals`. They are sorted by length, which
    /// makes loops over them predictable.
    pub(super) members: Vec<u32>,
    pub(super) lengths: Vec<usize>,
}

impl ExactCover {
    /// The cover, if there are only clauses, all but `spare` of the long ones are exactly-one
    /// groups, and the groups overlap. Call it at the fixpoint of decision level 0, before
    /// inprocessing rewrites the clauses.
    pub fn find(clauses: &ClauseDb, spare: usize, store: &Store) -> Option<Self> {
        let mut variables = (0..store.len()).map(VarId::new);
        if !variables.all(|var| store.is_native(var) || store.is_fixed(var)) {
            return None;
        }
        let mut groups = long_groups(clauses, spare, store)?;
        add_pairs(&mut groups, &clauses.implications, store);
        groups.iter_mut().for_each(|group| group.sort_unstable());
        groups.sort_unstable_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        groups.dedup();

        let mut literals = groups.concat();
        literals.sort_unstable();
        literals.dedup();
        let index = |literal| literals.partition_point(|other| other < literal) as u32;
        let members: Vec<u32> = groups.iter().flatten().map(index).collect();
        let lengths = groups.iter().map(Vec::len).collect();
        (2 * literals.len() + 1..=MOST_MEMBERS).contains(&members.len()).then_some(Self {
            literals,
            members,
            lengths,
        })
    }

    /// Whether each group has exactly one member that `is_chosen`.
    pub(super) fn is_met_by(&self, is_chosen: impl Fn(usize) -> bool) -> bool {
        let mut members = self.members.iter().map(|&member| member as usize);
        let chosen = |&length| members.by_ref().take(length).filter(|&it| is_chosen(it)).count();
        self.lengths.iter().map(chosen).all(|count| count == 1)
    }
}

/// The open literals of each problem clause whose literals exclude each other. Only two of them are
/// tested, as a wrong guess costs no more than time.
fn long_groups(clauses: &ClauseDb, mut spare: usize, store: &Store) -> Option<Vec<Vec<Literal>>> {
    let mut implied_by = vec![None; store.assigns().len()];
    let (mut groups, mut members) = (Vec::new(), 0);
    for cref in clauses.refs().filter(|&cref| clauses.meta(cref).lbd == 0) {
        if clauses.literals(cref).any(|literal| store.holds_at_root(literal)) {
            continue;
        }
        let group = Vec::from_iter(clauses.literals(cref).filter(|&it| store.is_open(it)));
        let excludes_the_rest = |&own: &Literal| {
            let implied = clauses.implications.all_implied(own);
            implied.for_each(|literal| implied_by[literal.index()] = Some(own));
            group.iter().all(|&other| other == own || implied_by[(!other).index()] == Some(own))
        };
        members += group.len();
        if members > MOST_MEMBERS {
            return None;
        } else if group.iter().take(2).all(excludes_the_rest) {
            groups.push(group);
        } else {
            spare = spare.checked_sub(1)?;
        }
    }
    Some(groups)
}

/// Adds the groups of two, which are binary clauses, or a literal and its negation.
fn add_pairs(groups: &mut Vec<Vec<Literal>>, implications: &Implications, store: &Store) {
    let mut is_member = vec![false; store.assigns().len()];
    groups.iter().flatten().for_each(|literal| is_member[literal.index()] = true);
    let mut implied_by = vec![None; is_member.len()];
    let open = (0..store.bool_var_count()).map(Literal::of).filter(|&it| store.is_open(it));
    for own in open.clone() {
        let implied = |literal| implications.implied_by(literal, 0).map(|(_, implied)| implied);
        implied(own).for_each(|literal| implied_by[literal.index()] = Some(own));
        for other in implied(!own).filter(|&other| implied_by[(!other).index()] == Some(own)) {
            // The pair and its negation say the same, so take the one that is more in use.
            let uses = |pair: [Literal; 2]| pair.iter().filter(|it| is_member[it.index()]).count();
            let pairs = [[own, other], [!own, !other]];
            let pair = pairs[usize::from(uses(pairs[1]) > uses(pairs[0]))];
            pair.iter().for_each(|literal| is_member[literal.index()] = true);
            groups.push(pair.into());
        }
    }
    let is_twice = |&literal: &Literal| is_member[literal.index()] && is_member[(!literal).index()];
    groups.extend(open.filter(is_twice).map(|literal| vec![literal, !literal]));
}
