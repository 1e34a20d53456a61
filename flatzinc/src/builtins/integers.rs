//! Comparisons, sums and functions of integers.

use super::{Call, Form};
use crate::domain::Domain;
use crate::error::Parsed;
use crate::program::{Function, Kind, Linear, Program, Reification, Relation, VarType};
use crate::term::Term;

pub(super) fn add(program: &mut Program, call: &Call, base: &[u8], form: Form) -> Parsed<()> {
    if let Some(test) = base.strip_prefix(b"int_lin_") {
        return weighted_sum(program, call, test, form, Call::ints);
    }
    match base {
        b"int_eq" | b"int_ne" | b"int_le" | b"int_lt" | b"int_ge" | b"int_gt" => {
            let (relation, sign, constant) = comparison(call, &base[b"int_".len()..])?;
            let reification = call.reification(form, 2)?;
            let linear = Linear { coefficients: vec![sign, -sign], relation, constant };
            program.add(Kind::Linear(linear), vec![call.int(0)?, call.int(1)?], reification);
            Ok(())
        }
        b"int_plus" => equation(program, call, form, &[1, 1, -1]),
        b"int_minus" => equation(program, call, form, &[1, -1, -1]),
        b"int_negate" => equation(program, call, form, &[1, 1]),
        b"int_abs" => function(program, call, form, Function::Abs),
        b"int_times" => function(program, call, form, Function::Times),
        b"int_div" => function(program, call, form, Function::Div),
        b"int_mod" => function(program, call, form, Function::Mod),
        b"int_pow" | b"int_pow_fixed" => function(program, call, form, Function::Pow),
        b"int_min" => function(program, call, form, Function::Min),
        b"int_max" => function(program, call, form, Function::Max),
        b"array_int_minimum" => extremum(program, call, form, Function::Min),
        b"array_int_maximum" => extremum(program, call, form, Function::Max),
        b"array_int_element" | b"array_var_int_element" => {
            let reification = call.reification(form, 3)?;
            program.element(call.int(0)?, call.ints(1)?, call.int(2)?, reification);
            Ok(())
        }
        _ => Err(call.unknown()),
    }
}

/// The test of that name, as `sign * (left - right)` in some relation to a constant.
fn comparison(call: &Call, test: &[u8]) -> Parsed<(Relation, i64, i64)> {
    Ok(match test {
        b"eq" if call.by_value => (Relation::EqDomain, 1, 0),
        b"eq" => (Relation::Eq, 1, 0),
        b"ne" => (Relation::Ne, 1, 0),
        b"le" => (Relation::Le, 1, 0),
        b"lt" => (Relation::Le, 1, -1),
        b"ge" => (Relation::Le, -1, 0),
        b"gt" => (Relation::Le, -1, -1),
        _ => return Err(call.unknown()),
    })
}

pub(super) fn weighted_sum<'c>(
    program: &mut Program,
    call: &Call<'c>,
    test: &[u8],
    form: Form,
    items: fn(&Call<'c>, usize) -> Parsed<Vec<Term>>,
) -> Parsed<()> {
    let (relation, sign, mut constant) = comparison(call, test)?;
    let reification = call.reification(form, 3)?;
    let (mut coefficients, mut args, total) = (call.constants(0)?, items(call, 1)?, call.int(2)?);
    call.same_length(coefficients.len(), args.len())?;
    let overflow = || call.error("has a number that would overflow 64 bits");
    if let Some(total) = total.as_constant() {
        let moved = total.checked_mul(sign).and_then(|total| total.checked_add(constant));
        constant = moved.ok_or_else(overflow)?;
    } else {
        coefficients.push(-1);
        args.push(total);
    }
    for coefficient in &mut coefficients {
        *coefficient = coefficient.checked_mul(sign).ok_or_else(overflow)?;
    }
    program.add(Kind::Linear(Linear { coefficients, relation, constant }), args, reification);
    Ok(())
}

fn scalars(call: &Call, arity: usize) -> Parsed<Vec<Term>> {
    (0..arity).map(|i| call.int(i)).collect()
}

fn equation(program: &mut Program, call: &Call, form: Form, coefficients: &[i64]) -> Parsed<()> {
    let reification = call.reification(form, coefficients.len())?;
    program.equate(coefficients.to_vec(), scalars(call, coefficients.len())?, 0, reification);
    Ok(())
}

fn function(program: &mut Program, call: &Call, form: Form, function: Function) -> Parsed<()> {
    let arity = if function == Function::Abs { 2 } else { 3 };
    let reification = call.reification(form, arity)?;
    let mut args = scalars(call, arity)?;
    let zero = Term::constant(0);
    // The argument that is 0 where the function is undefined, and whether it is undefined.
    let guard = match function {
        _ if reification == Reification::Root => None,
        Function::Div | Function::Mod => Some((1, program.equals(args[1], zero))),
        Function::Pow => {
            let (no_base, inverts) = (program.equals(args[0], zero), program.boolean());
            let negative = Linear { coefficients: vec![1], relation: Relation::Le, constant: -1 };
            program.add(Kind::Linear(negative), vec![args[1]], Reification::Full(inverts));
            Some((0, !program.any_of(vec![!no_base, !inverts])))
        }
        _ => None,
    };
    match guard {
        Some((position, undefined)) => {
            let values = program.bounds(args[position]).hull(Domain::range(1, 1).bounds);
            let safe = program.declare(VarType::Int, values.into());
            // With no condition on it, this passes on any bounds that are inferred later.
            let terms = vec![safe, args[position], undefined];
            program.equate(vec![1, -1, -1], terms, 0, Reification::Root);
            args[position] = safe;
            program.partial(function, args, undefined, reification);
        }
        None => program.add(Kind::Function(function), args, reification),
    }
    Ok(())
}

fn extremum(program: &mut Program, call: &Call, form: Form, function: Function) -> Parsed<()> {
    let reification = call.reification(form, 2)?;
    let mut args = call.ints(1)?;
    if args.is_empty() {
        program.clause(Vec::new(), reification);
    } else {
        args.push(call.int(0)?);
        program.add(Kind::Function(function), args, reification);
    }
    Ok(())
}

impl Program {
    pub(super) fn equate(
        &mut self,
        coefficients: Vec<i64>,
        args: Vec<Term>,
        constant: i64,
        reification: Reification,
    ) {
        let linear = Linear { coefficients, relation: Relation::Eq, constant };
        self.add(Kind::Linear(linear), args, reification);
    }

    /// A boolean that says whether the two are equal.
    pub(super) fn equals(&mut self, left: Term, right: Term) -> Term {
        let holds = self.boolean();
        self.equate(vec![1, -1], vec![left, right], 0, Reification::Full(holds));
        holds
    }

    pub(super) fn element(
        &mut self,
        index: Term,
        mut args: Vec<Term>,
        to: Term,
        reification: Reification,
    ) {
        let indexes = Domain::range(1, args.len() as i64);
        if args.is_empty() {
            return self.clause(args, reification);
        }
        let position = args.len();
        args.extend([index, to]);
        if reification == Reification::Root {
            self.restrict(index, &indexes);
            self.add(Kind::Function(Function::Element), args, reification);
        } else {
            let (inside, safe) = (self.boolean(), self.declare(VarType::Int, indexes.clone()));
            self.add(Kind::Member(indexes.into()), vec![index], Reification::Full(inside));
            self.equate(vec![1], vec![safe], 1, Reification::Half(!inside));
            self.equate(vec![1, -1], vec![safe, index], 0, Reification::Half(inside));
            args[position] = safe;
            self.partial(Function::Element, args, !inside, reification);
        }
    }

    /// Reifies a function that is false where it is `undefined`. There, `args` have 1 in place of
    /// the offending argument, so that it has a value.
    fn partial(
        &mut self,
        function: Function,
        args: Vec<Term>,
        undefined: Term,
        reification: Reification,
    ) {
        let holds = self.boolean();
        self.add(Kind::Function(function), args, Reification::Full(holds));
        self.all(vec![holds, !undefined], reification);
    }
}
