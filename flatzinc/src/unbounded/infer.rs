//! Bounds for the variables that have none, from the constraints that must always hold.

use std::collections::VecDeque;

use csp::MAX_VALUE;

use crate::domain::Interval;
use crate::program::{
    Constraint, Function, Global, Kind, Linear, Program, Reification, Relation, VarType, Variable,
};
use crate::term::Term;

const INFINITY: i128 = Interval::INFINITY;

/// How often a variable's bounds may tighten. In a cycle of constraints they could do so for ever.
const MAX_UPDATES: u8 = 40;

struct Inference {
    bounds: Vec<Interval>,
    /// None for a variable that is narrow enough as it is.
    updates_left: Vec<u8>,
    changed: Vec<usize>,
}

/// Whether the variable is declared with more values than the engine can hold.
pub(super) fn is_wide(variable: &Variable) -> bool {
    !variable.replaced && variable.domain.bounds.magnitude() > MAX_VALUE.into()
}

/// Bounds on each variable in any solution in which `term` is in `allowed`, or `None` if there can
/// be no such solution. Only the variables that are too wide for the engine are narrowed.
pub(super) fn infer(program: &Program, term: Term, allowed: Interval) -> Option<Vec<Interval>> {
    narrow(program, is_wide, term, allowed)
}

/// The same for every integer variable, in any solution at all.
pub(crate) fn infer_all(program: &Program) -> Option<Vec<Interval>> {
    let is_integer = |variable: &Variable| !variable.replaced && variable.var_type == VarType::Int;
    narrow(program, is_integer, Term::FALSE, Interval::ALL)
}

fn narrow(
    program: &Program,
    is_wide: fn(&Variable) -> bool,
    term: Term,
    allowed: Interval,
) -> Option<Vec<Interval>> {
    let bounds: Vec<_> = program.variables.iter().map(|variable| variable.domain.bounds).collect();
    let updates_left = program.variables.iter().map(|v| MAX_UPDATES * u8::from(is_wide(v)));
    let mut state = Inference { bounds, updates_left: updates_left.collect(), changed: Vec::new() };
    state.tighten(term, allowed)?;

    let mut users = vec![Vec::new(); program.variables.len()];
    let mut is_queued = vec![false; program.constraints.len()];
    for (position, constraint) in program.constraints.iter().enumerate() {
        for arg in constraint.args.iter().filter(|arg| is_wide(&program.variables[arg.var()])) {
            users[arg.var()].push(position);
            is_queued[position] = true;
        }
    }
    let mut queue: VecDeque<usize> = (0..is_queued.len()).filter(|&i| is_queued[i]).collect();
    while let Some(position) = queue.pop_front() {
        is_queued[position] = false;
        state.apply(&program.constraints[position])?;
        for &user in state.changed.drain(..).flat_map(|var| &users[var]) {
            if !std::mem::replace(&mut is_queued[user], true) {
                queue.push_back(user);
            }
        }
    }
    Some(state.bounds)
}

fn within(magnitude: i128) -> Interval {
    Interval::new(-magnitude, magnitude)
}

fn product(a: Interval, b: Interval) -> Interval {
    let corners = [(a.min, b.min), (a.min, b.max), (a.max, b.min), (a.max, b.max)];
    let corners = corners.map(|(a, b)| a.saturating_mul(b));
    let (min, max) = corners.iter().fold((i128::MAX, i128::MIN), |(l, h), &c| (l.min(c), h.max(c)));
    Interval::new(min, max)
}

/// At least the `degree`th root of `power`.
fn root(power: i128, degree: i128) -> i128 {
    match degree {
        _ if power >= INFINITY => INFINITY,
        1 => power,
        2 => power.isqrt(),
        _ => (power as f64).powf(1.0 / degree as f64) as i128 + 1,
    }
}

impl Inference {
    fn of(&self, term: Term) -> Interval {
        self.bounds[term.var()].image(term)
    }

    fn tighten(&mut self, term: Term, allowed: Interval) -> Option<()> {
        let (var, old) = (term.var(), self.bounds[term.var()]);
        let new = old.intersect(allowed.preimage(term));
        let becomes_finite = |old: i128, new: i128| old.abs() == INFINITY && new != old;
        let gains_a_bound = becomes_finite(old.min, new.min) || becomes_finite(old.max, new.max);
        if gains_a_bound || new != old && self.updates_left[var] > 0 {
            self.updates_left[var] = self.updates_left[var].saturating_sub(1);
            self.bounds[var] = new;
            self.changed.push(var);
        }
        (!new.is_empty()).then_some(())
    }

    fn apply(&mut self, constraint: &Constraint) -> Option<()> {
        let args = &constraint.args[..];
        match (&constraint.kind, constraint.reification) {
            (Kind::Linear(linear), Reification::Root) if linear.relation == Relation::Le => {
                self.at_most(linear, args, 1, 0)
            }
            (Kind::Linear(linear), Reification::Full(Term::FALSE))
                if linear.relation == Relation::Le =>
            {
                self.at_most(linear, args, -1, 1)
            }
            (Kind::Linear(linear), Reification::Root) if linear.relation.is_equation() => {
                self.at_most(linear, args, 1, 0)?;
                self.at_most(linear, args, -1, 0)
            }
            (Kind::Member(set), Reification::Root) => self.tighten(args[0], set.bounds),
            (Kind::Function(function), Reification::Root) => {
                let (operands, result) = args.split_at(args.len() - 1);
                self.tighten(result[0], self.image(*function, operands))?;
                self.operands(*function, operands, self.of(result[0]))
            }
            (Kind::Global(Global::Table(rows)), Reification::Root) => {
                let cells = rows.iter().map(|&cell| Interval::new(cell, cell));
                let range = cells.reduce(Interval::hull)?;
                args.iter().try_for_each(|&arg| self.tighten(arg, range))
            }
            _ => Some(()),
        }
    }

    /// Applies `sign * sum + gap <= sign * constant`.
    fn at_most(&mut self, linear: &Linear, args: &[Term], sign: i128, gap: i128) -> Option<()> {
        let terms = linear.coefficients.iter().map(|&a| sign * i128::from(a)).zip(args);
        let least = |(a, &arg)| product(Interval::new(a, a), self.of(arg)).min;
        let least: Vec<i128> = terms.clone().map(least).collect();
        let infinite = least.iter().filter(|&&least| least == -INFINITY).count();
        let finite: i128 = least.iter().filter(|&&least| least != -INFINITY).sum();
        let slack = sign * i128::from(linear.constant) - gap - finite;
        for ((a, &arg), least) in terms.zip(least) {
            let most = match infinite {
                _ if a == 0 => continue,
                0 => (slack + least).div_euclid(a.abs()),
                1 if least == -INFINITY => slack.div_euclid(a.abs()),
                _ => continue,
            };
            let (min, max) = if a > 0 { (-INFINITY, most) } else { (-most, INFINITY) };
            self.tighten(arg, Interval::new(min, max))?;
        }
        Some(())
    }

    fn image(&self, function: Function, args: &[Term]) -> Interval {
        let (x, y) = (self.of(args[0]), self.of(args[args.len() - 1]));
        let all = args.iter().map(|&arg| self.of(arg));
        let positive = Interval::new(0, INFINITY);
        match function {
            Function::Abs => Interval::new(x.nearest_zero().abs(), x.magnitude()),
            Function::Times if args[0] == args[1] => product(x, x).intersect(positive),
            Function::Times => product(x, y),
            Function::Div if y.min >= 0 => x.hull(within(0)),
            Function::Div => within(x.magnitude()),
            Function::Mod => x.hull(within(0)).intersect(within(y.magnitude() - 1)),
            Function::Pow => {
                let power = x.magnitude().max(1).saturating_pow(y.max.clamp(0, 128) as u32);
                within(power).intersect(if x.min >= 0 { positive } else { Interval::ALL })
            }
            Function::Min => all.fold(x, |a, b| Interval::new(a.min.min(b.min), a.max.min(b.max))),
            Function::Max => all.fold(x, |a, b| Interval::new(a.min.max(b.min), a.max.max(b.max))),
            Function::Element => all.take(args.len() - 1).fold(x, Interval::hull),
        }
    }

    /// Bounds the operands of a function by its `result`.
    fn operands(&mut self, function: Function, args: &[Term], result: Interval) -> Option<()> {
        let (first, last, size) = (args[0], args[args.len() - 1], result.magnitude());
        let mut each = |allowed| args.iter().try_for_each(|&arg| self.tighten(arg, allowed));
        match function {
            Function::Abs => each(within(size)),
            Function::Min => each(Interval::new(result.min, INFINITY)),
            Function::Max => each(Interval::new(-INFINITY, result.max)),
            _ if size >= INFINITY => Some(()),
            Function::Times if first == last => each(within(root(size, 2))),
            Function::Times => [(first, last), (last, first)].into_iter().try_for_each(|(x, y)| {
                match self.of(y).nearest_zero().abs() {
                    0 if result.contains(0) => Some(()),
                    least => self.tighten(x, within(size / least.max(1))),
                }
            }),
            Function::Div => self.tighten(first, product(within(size + 1), self.of(last))),
            Function::Pow => {
                if self.of(first).nearest_zero().abs() >= 2 {
                    let least = if result.contains(0) { -INFINITY } else { 0 };
                    self.tighten(last, Interval::new(least, size.max(1).ilog2()))?;
                }
                match self.of(last).min {
                    degree @ 1.. => self.tighten(first, within(root(size, degree))),
                    _ => Some(()),
                }
            }
            Function::Mod | Function::Element => Some(()),
        }
    }
}
