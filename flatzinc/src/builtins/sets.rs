//! Set variables, as a boolean for each element that they could have.

use super::{Call, Form};
use crate::domain::Domain;
use crate::error::Parsed;
use crate::program::{Global, Kind, Linear, MAX_IMPLIED, Program, Reification, Relation};
use crate::term::Term;
use crate::value::SetTerm;

/// A short line can name a million elements, so the length of a file is no bound on this.
const MAX_CLAUSES: usize = 10 * MAX_IMPLIED;
/// So many elements are compared as one number.
const WORD: usize = 32;

pub(super) fn add(program: &mut Program, call: &Call, base: &[u8], form: Form) -> Parsed<()> {
    match base {
        b"set_in" => {
            let reification = call.reification(form, 2)?;
            let (item, set) = (call.int(0)?, call.set(1)?);
            if let (SetTerm::Var(members), None) = (&set, item.as_constant()) {
                program.count_clauses(call, members.len(), 3)?;
            }
            program.member(item, &set, reification);
        }
        b"set_card" => {
            let reification = call.reification(form, 2)?;
            let (mut args, size) = match call.set(0)? {
                SetTerm::Var(members) => (members.iter().map(|member| member.1).collect(), Ok(0)),
                SetTerm::Par(set) => (Vec::new(), i64::try_from(set.len())),
            };
            let size = size.map_err(|_| call.error("has a set whose size overflows 64 bits"))?;
            program.count_clauses(call, args.len(), 1)?;
            let coefficients = args.iter().map(|_| -1).chain([1]).collect();
            args.push(call.int(1)?);
            program.equate(coefficients, args, size, reification);
        }
        b"set_subset" | b"set_superset" => {
            let reification = call.reification(form, 2)?;
            let (part, whole) = if base == b"set_subset" { (0, 1) } else { (1, 0) };
            let (part, whole) = (call.set(part)?, call.set(whole)?);
            let elements = universe(call, [&part])?.into_iter();
            program.count_clauses(call, elements.len(), 1)?;
            program.clauses(elements.map(|e| vec![!part.has(e), whole.has(e)]), reification);
        }
        b"set_eq" | b"set_ne" => {
            let (reification, columns) = (call.reification(form, 2)?, columns(program, call, 2)?);
            let holds = reification.term().unwrap_or(Term::TRUE);
            let fails = if let Reification::Full(_) = reification { !holds } else { Term::FALSE };
            let (equal, unequal) = if base == b"set_eq" { (holds, fails) } else { (fails, holds) };
            program.clauses(columns.iter().copied().flat_map(same), Reification::Half(equal));
            if unequal != Term::FALSE {
                program.differ_somewhere(&columns, unequal);
            }
        }
        b"set_le" | b"set_lt" | b"set_ge" | b"set_gt" => {
            let reification = call.reification(form, 2)?;
            let mut columns = columns(program, call, 8)?;
            if matches!(base, b"set_ge" | b"set_gt") {
                columns.iter_mut().for_each(|column| column.reverse());
            }
            let order = if base.ends_with(b"e") { Global::LexLessEq } else { Global::LexLess };
            let keys = program.sort_keys(&columns);
            program.add(Kind::Global(order(keys.len() / 2)), keys, reification);
        }
        b"array_set_element" | b"array_var_set_element" => {
            let reification = call.reification(form, 3)?;
            let (index, sets, result) = (call.int(0)?, call.sets(1)?, call.set(2)?);
            let elements = universe(call, sets.iter().chain([&result]))?;
            program.count_clauses(call, elements.len(), 2 * sets.len())?;
            let chosen: Vec<Term> =
                (1..=sets.len() as i64).map(|i| program.equals(index, Term::constant(i))).collect();
            let copies = chosen.iter().zip(&sets).flat_map(|(&is_chosen, set)| {
                let clauses = elements.iter().flat_map(|&e| same([set.has(e), result.has(e)]));
                clauses.map(move |clause| [clause, vec![!is_chosen]].concat())
            });
            program.clauses(copies.chain([chosen.clone()]), reification);
        }
        _ => {
            let operation = operation(base).ok_or_else(|| call.unknown())?;
            let reification = call.reification(form, 3)?;
            let columns = columns(program, call, 3)?;
            program.clauses(columns.into_iter().flat_map(operation), reification);
        }
    }
    Ok(())
}

/// The clauses that say whether an element is in the result, from whether it is in the operands.
type Operation = fn([Term; 3]) -> Vec<Vec<Term>>;

fn operation(name: &[u8]) -> Option<Operation> {
    Some(match name {
        b"set_union" => either,
        b"set_intersect" => |[a, b, r]| either([!a, !b, !r]),
        b"set_diff" => |[a, b, r]| either([!a, b, !r]),
        b"set_symdiff" => {
            |[a, b, r]| vec![vec![a, b, !r], vec![!a, !b, !r], vec![!a, b, r], vec![a, !b, r]]
        }
        _ => return None,
    })
}

fn either([a, b, r]: [Term; 3]) -> Vec<Vec<Term>> {
    vec![vec![!a, r], vec![!b, r], vec![a, b, !r]]
}

fn same([a, b]: [Term; 2]) -> [Vec<Term>; 2] {
    [vec![!a, b], vec![a, !b]]
}

/// Whether the possible elements are small and have no gap, so that they can index a list.
fn is_run(members: &[(i64, Term)]) -> bool {
    let [(first, _), .., (last, _)] = *members else { return false };
    i32::try_from(first).is_ok() && last == first + members.len() as i64 - 1
}

/// Every element that one of `sets` could have, ascending.
fn universe<'s>(call: &Call, sets: impl IntoIterator<Item = &'s SetTerm>) -> Parsed<Vec<i64>> {
    let mut elements = Vec::new();
    for set in sets {
        match set {
            SetTerm::Var(members) => elements.extend(members.iter().map(|member| member.0)),
            SetTerm::Par(set) if elements.len() as i128 + set.len() > 4 * MAX_IMPLIED as i128 => {
                return Err(call.error("has sets with too many elements"));
            }
            SetTerm::Par(set) => elements.extend(set.values()),
        }
    }
    elements.sort_unstable();
    elements.dedup();
    Ok(elements)
}

/// For each possible element, whether each of the first `N` arguments has it.
fn columns<const N: usize>(
    program: &mut Program,
    call: &Call,
    clauses_each: usize,
) -> Parsed<Vec<[Term; N]>> {
    let sets = (0..N).map(|i| call.set(i)).collect::<Parsed<Vec<_>>>()?;
    let column = |element| std::array::from_fn(|i| sets[i].has(element));
    let elements = universe(call, &sets)?;
    program.count_clauses(call, elements.len(), clauses_each)?;
    Ok(elements.into_iter().map(column).collect())
}

impl SetTerm {
    fn has(&self, element: i64) -> Term {
        match self {
            Self::Par(set) => Term::constant(set.contains(element).into()),
            Self::Var(members) => members
                .binary_search_by_key(&element, |member| member.0)
                .map_or(Term::FALSE, |found| members[found].1),
        }
    }
}

impl Program {
    /// Requires `set` to have no elements but the `allowed` ones.
    pub(crate) fn restrict_set(&mut self, set: &SetTerm, allowed: &Domain) {
        match set {
            SetTerm::Par(set) => self.is_unsatisfiable |= set.intersect(allowed).len() < set.len(),
            SetTerm::Var(members) => {
                let barred = members.iter().filter(|member| !allowed.contains(member.0));
                self.all(barred.map(|member| !member.1).collect(), Reification::Root);
            }
        }
    }

    /// Counts the clauses that `call` is about to make, and refuses it if the file has too many.
    fn count_clauses(&mut self, call: &Call, elements: usize, clauses_each: usize) -> Parsed<()> {
        self.set_clauses = self.set_clauses.saturating_add(elements.saturating_mul(clauses_each));
        if self.set_clauses > MAX_CLAUSES {
            return Err(call.error(&format!(
                "has sets with too many elements: the constraints on sets may come to \
                 {MAX_CLAUSES} clauses in all"
            )));
        }
        Ok(())
    }

    fn member(&mut self, item: Term, set: &SetTerm, reification: Reification) {
        match (set, item.as_constant()) {
            (_, Some(element)) => match reification {
                Reification::Full(result) => {
                    self.differ(result, !set.has(element), Reification::Root)
                }
                _ => self.clause(vec![set.has(element)], reification),
            },
            (SetTerm::Par(set), _) if reification == Reification::Root => self.restrict(item, set),
            (SetTerm::Par(set), _) => self.add(Kind::Member(set.clone()), vec![item], reification),
            (SetTerm::Var(members), _) if reification == Reification::Root && is_run(members) => {
                let mut index = item;
                index.offset += 1 - members[0].0;
                let items = members.iter().map(|member| member.1).collect();
                self.element(index, items, Term::TRUE, reification);
            }
            (SetTerm::Var(members), _) => {
                let elements: Domain = members.iter().map(|member| member.0).collect();
                let (holds, possible) = (reification.term().unwrap_or(Term::TRUE), self.boolean());
                self.add(
                    Kind::Member(elements.clone().into()),
                    vec![item],
                    Reification::Full(possible),
                );
                self.clause(vec![possible], Reification::Half(holds));
                if holds == Term::TRUE {
                    self.restrict(item, &elements);
                }
                let bounds = self.bounds(item);
                for &(element, is_in) in members.iter().filter(|m| bounds.contains(m.0.into())) {
                    let is_item = self.equals(item, Term::constant(element));
                    self.clause(vec![!is_item, is_in], Reification::Half(holds));
                    if let Reification::Full(_) = reification {
                        self.clause(vec![!is_item, !is_in], Reification::Half(!holds));
                    }
                }
            }
        }
    }

    /// If `condition` is true, the two sides of some column differ.
    fn differ_somewhere(&mut self, columns: &[[Term; 2]], condition: Term) {
        if columns.len() > WORD {
            let words = columns.chunks(WORD).map(|word| {
                let differs = self.boolean();
                self.differ_somewhere(word, differs);
                differs
            });
            let words = words.collect();
            return self.clause(words, Reification::Half(condition));
        }
        // As binary numbers, the sides need no boolean for each column.
        let coefficients = (0..columns.len()).flat_map(|bit| [1 << bit, -1 << bit]).collect();
        let linear = Linear { coefficients, relation: Relation::Ne, constant: 0 };
        self.add(Kind::Linear(linear), columns.concat(), Reification::Half(condition));
    }

    /// Two lists, one after the other, that are in the same order as the sets' sorted elements.
    ///
    /// At each element, a set that has ended comes first, and then one that has the element.
    fn sort_keys(&mut self, columns: &[[Term; 2]]) -> Vec<Term> {
        let mut keys = Vec::with_capacity(4 * columns.len());
        for side in [0, 1] {
            let goes_on = self.suffixes(columns.iter().map(|column| column[side]).collect());
            keys.extend(goes_on.into_iter().zip(columns).flat_map(|(on, has)| [on, has[1 - side]]));
        }
        keys
    }

    /// For each of `literals`, whether it or a later one is true.
    fn suffixes(&mut self, literals: Vec<Term>) -> Vec<Term> {
        if let Some(known) = self.set_suffixes.get(&literals) {
            return known.clone();
        }
        let mut suffixes = literals.clone();
        for pos in (1..suffixes.len()).rev() {
            let (own, later) = (suffixes[pos - 1], suffixes[pos]);
            suffixes[pos - 1] = if own.as_constant().or(later.as_constant()).is_some() {
                self.any_of(vec![own, later])
            } else {
                // These take less memory than one reified clause.
                let any = self.boolean();
                self.clauses(either([own, later, any]).into_iter(), Reification::Root);
                any
            };
        }
        self.set_suffixes.insert(literals, suffixes.clone());
        suffixes
    }
}
