//! The global constraints that the MiniZinc library passes on whole.

use super::{Call, Form};
use crate::domain::Domain;
use crate::error::Parsed;
use crate::program::{Global, Kind, Program, Reification};
use crate::term::Term;
use crate::value::SetTerm;

pub(super) fn add(program: &mut Program, call: &Call, base: &[u8], form: Form) -> Parsed<()> {
    let name = base.strip_prefix(b"csp_").or(base.strip_prefix(b"fzn_")).unwrap_or(base);
    let (arity, read): (_, Read) = match name {
        b"all_different_int" => (1, |call| Ok((Global::AllDifferent, call.ints(0)?))),
        b"circuit" => (1, |call| Ok((Global::Circuit, call.ints(0)?))),
        b"subcircuit" => (1, |call| Ok((Global::Subcircuit, call.ints(0)?))),
        b"inverse" => (2, |call| two_lists(call, Global::Inverse)),
        b"lex_less_int" => (2, |call| two_lists(call, Global::LexLess)),
        b"lex_lesseq_int" => (2, |call| two_lists(call, Global::LexLessEq)),
        b"disjunctive_strict" => (2, |call| Ok((Global::Disjunctive, tasks(call, 2)?))),
        b"cumulative" => (4, cumulative),
        b"disjunctive_strict_opt" => {
            (3, |call| Ok((Global::OptionalDisjunctive, optional_tasks(call, 2)?)))
        }
        b"cumulative_opt" => (5, optional_cumulative),
        b"diffn" => (4, |call| Ok((Global::Diffn { is_strict: true }, tasks(call, 4)?))),
        b"diffn_nonstrict" => (4, |call| Ok((Global::Diffn { is_strict: false }, tasks(call, 4)?))),
        b"bin_packing_capa" => (3, |call| packing(call, Global::BinPacking)),
        b"bin_packing_load" => (3, |call| packing(call, Global::BinLoads)),
        b"table_int" => (2, table),
        b"global_cardinality" => (3, cardinality),
        b"value_precede_chain_int" => {
            (2, |call| Ok((Global::ValuePrecede(call.constants(0)?), call.ints(1)?)))
        }
        b"regular" => (6, regular),
        _ => return Err(call.unknown()),
    };
    let reification = call.reification(form, arity)?;
    let (global, args) = read(call)?;
    if reification == Reification::Root {
        restrict(program, &global, &args);
    }
    match (&global, args.len()) {
        // MiniZinc lets no node be its own successor.
        (Global::Circuit, 1) => program.clause(Vec::new(), reification),
        _ => program.add(Kind::Global(global), args, reification),
    }
    Ok(())
}

type Read = fn(&Call) -> Parsed<(Global, Vec<Term>)>;

/// Keeps the arguments to the values that `global` allows them, as some may have no bounds.
fn restrict(program: &mut Program, global: &Global, args: &[Term]) {
    let mut keep = |terms: &[Term], min, max| {
        terms.iter().for_each(|&term| program.restrict(term, &Domain::range(min, max)));
    };
    let len = args.len();
    match global {
        Global::Circuit | Global::Subcircuit | Global::Inverse(_) => keep(args, 1, len as i64),
        Global::Regular(_, symbols) => keep(args, 1, *symbols),
        Global::Cardinality(values) => keep(&args[len - values.len()..], 0, len as i64),
        Global::BinPacking(sizes) | Global::BinLoads(sizes) => {
            let (limits, bins) = args.split_at(len - sizes.len());
            keep(bins, 1, limits.len() as i64);
            if matches!(global, Global::BinLoads(_)) {
                keep(limits, 0, sizes.iter().copied().fold(0, i64::saturating_add));
            }
        }
        _ => {}
    }
}

fn two_lists(call: &Call, global: fn(usize) -> Global) -> Parsed<(Global, Vec<Term>)> {
    let (first, second) = (call.ints(0)?, call.ints(1)?);
    Ok((global(first.len()), [first, second].concat()))
}

/// The first arguments, which have an item for each task, end to end.
fn tasks(call: &Call, lists: usize) -> Parsed<Vec<Term>> {
    let lists = (0..lists).map(|i| call.ints(i)).collect::<Parsed<Vec<_>>>()?;
    lists.iter().try_for_each(|list| call.same_length(lists[0].len(), list.len()))?;
    Ok(lists.concat())
}

fn cumulative(call: &Call) -> Parsed<(Global, Vec<Term>)> {
    Ok((Global::Cumulative, [tasks(call, 3)?, vec![call.int(3)?]].concat()))
}

/// The same, and then whether each task is present.
fn optional_tasks(call: &Call, lists: usize) -> Parsed<Vec<Term>> {
    let (tasks, presences) = (tasks(call, lists)?, call.bools(lists)?);
    call.same_length(tasks.len() / lists, presences.len())?;
    Ok([tasks, presences].concat())
}

fn optional_cumulative(call: &Call) -> Parsed<(Global, Vec<Term>)> {
    Ok((Global::OptionalCumulative, [optional_tasks(call, 3)?, vec![call.int(4)?]].concat()))
}

fn packing(call: &Call, global: fn(Vec<i64>) -> Global) -> Parsed<(Global, Vec<Term>)> {
    let (limits, bins, sizes) = (call.ints(0)?, call.ints(1)?, call.constants(2)?);
    call.same_length(bins.len(), sizes.len())?;
    if sizes.iter().any(|&size| size < 0) {
        return Err(call.error("needs sizes that are not negative"));
    }
    Ok((global(sizes), [limits, bins].concat()))
}

fn table(call: &Call) -> Parsed<(Global, Vec<Term>)> {
    let (items, rows) = (call.ints(0)?, call.constants(1)?);
    if items.is_empty() || rows.len() % items.len() != 0 {
        return Err(call.error("needs variables, and rows with a value for each"));
    }
    Ok((Global::Table(rows), items))
}

fn cardinality(call: &Call) -> Parsed<(Global, Vec<Term>)> {
    let (items, values, counts) = (call.ints(0)?, call.constants(1)?, call.ints(2)?);
    call.same_length(values.len(), counts.len())?;
    Ok((Global::Cardinality(values), [items, counts].concat()))
}

fn regular(call: &Call) -> Parsed<(Global, Vec<Term>)> {
    let (states, symbols) = (call.constant(1)?, call.constant(2)?);
    let (moves, start) = (call.constants(3)?, call.constant(4)?);
    let SetTerm::Par(accepting) = call.set(5)? else {
        return Err(call.error("needs a fixed set of accepting states"));
    };
    if symbols < 1 || states.checked_mul(symbols) != Some(moves.len() as i64) {
        return Err(call.error("needs a move for each state and symbol"));
    }
    if !(1..=states).contains(&start) || moves.iter().any(|to| !(0..=states).contains(to)) {
        return Err(call.error("starts in, or moves to, a state that it does not have"));
    }
    // A move to state 0 fails.
    let moves = moves.into_iter().zip(0..).filter(|&(to, _)| to != 0);
    let automaton = csp::Automaton::new(
        start as usize,
        (1..=states).filter(|&state| accepting.contains(state)).map(|state| state as usize),
        moves.map(|(to, i)| ((1 + i / symbols) as usize, 1 + i % symbols, to as usize)),
    );
    Ok((Global::Regular(Box::new(automaton), symbols), call.ints(0)?))
}
