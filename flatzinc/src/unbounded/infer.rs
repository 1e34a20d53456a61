//! Bounds for the variables that have none, from the constraints that must always hold.

use std::collections::VecDeque;

use super::is_wide;
use crate::domain::Interval;
use crate::program::{
    Control, Fact, Function, Global, Kind, Linear, Program, Relation, Sort, Variable,
};
use crate::term::Term;

const ENDLESS: i128 = Interval::ENDLESS;

/// How often a variable's bounds may tighten. Round a cycle they could creep on for ever.
const MAX_UPDATES: u8 = 40;

struct Inference {
    bounds: Vec<Interval>,
    /// None for a variable that is narrow enough as it is.
    updates_left: Vec<u8>,
    changed: Vec<usize>,
}

/// Bounds on each variable in any solution in which `term` is in `allowed`, or `None` if there can
/// be no such solution. Only the variables that are too wide for the engine are narrowed.
pub(super) fn infer(program: &Program, term: Term, allowed: Interval) -> Option<Vec<Interval>> {
    narrow(program, is_wide, term, allowed)
}

/// The same for every integer variable, in any solution at all.
pub(crate) fn infer_all(program: &Program) -> Option<Vec<Interval>> {
    let is_integer = |variable: &Variable| !variable.replaced && variable.sort == Sort::Int;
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
    state.confine(term, allowed)?;

    let mut users = vec![Vec::new(); program.variables.len()];
    let mut is_queued = vec![false; program.facts.len()];
    for (position, fact) in program.facts.iter().enumerate() {
        for arg in fact.args.iter().filter(|arg| is_wide(&program.variables[arg.var()])) {
            users[arg.var()].push(position);
            is_queued[position] = true;
        }
    }
    let mut queue: VecDeque<usize> = (0..is_queued.len()).filter(|&i| is_queued[i]).collect();
    while let Some(position) = queue.pop_front() {
        is_queued[position] = false;
        state.apply(&program.facts[position])?;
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
        _ if power >= ENDLESS => ENDLESS,
        1 => power,
        2 => power.isqrt(),
        _ => (power as f64).powf(1.0 / degree as f64) as i128 + 1,
    }
}

impl Inference {
    fn of(&self, term: Term) -> Interval {
        self.bounds[term.var()].image(term)
    }

    fn confine(&mut self, term: Term, allowed: Interval) -> Option<()> {
        let (var, old) = (term.var(), self.bounds[term.var()]);
        let new = old.meet(allowed.preimage(term));
        let gains_an_end = |old: i128, new: i128| old.abs() == ENDLESS && new != old;
        let is_news = gains_an_end(old.min, new.min) || gains_an_end(old.max, new.max);
        if is_news || new != old && self.updates_left[var] > 0 {
            self.updates_left[var] = self.updates_left[var].saturating_sub(1);
            self.bounds[var] = new;
            self.changed.push(var);
        }
        (!new.is_empty()).then_some(())
    }

    fn apply(&mut self, fact: &Fact) -> Option<()> {
        let args = &fact.args[..];
        match (&fact.kind, fact.control) {
            (Kind::Linear(linear), Control::Always) if linear.relation == Relation::Le => {
                self.at_most(linear, args, 1, 0)
            }
            (Kind::Linear(linear), Control::Iff(Term::FALSE))
                if linear.relation == Relation::Le =>
            {
                self.at_most(linear, args, -1, 1)
            }
            (Kind::Linear(linear), Control::Always) if linear.relation.is_equation() => {
                self.at_most(linear, args, 1, 0)?;
                self.at_most(linear, args, -1, 0)
            }
            (Kind::Member(set), Control::Always) => self.confine(args[0], set.bounds),
            (Kind::Function(function), Control::Always) => {
                let (operands, result) = args.split_at(args.len() - 1);
                self.confine(result[0], self.image(*function, operands))?;
                self.operands(*function, operands, self.of(result[0]))
            }
            (Kind::Global(Global::Table(rows)), Control::Always) => {
                let cells = rows.iter().map(|&cell| Interval::new(cell, cell));
                let range = cells.reduce(Interval::hull)?;
                args.iter().try_for_each(|&arg| self.confine(arg, range))
            }
            _ => Some(()),
        }
    }

    /// Applies `sign * sum + gap <= sign * constant`.
    fn at_most(&mut self, linear: &Linear, args: &[Term], sign: i128, gap: i128) -> Option<()> {
        let terms = linear.coefficients.iter().map(|&a| sign * i128::from(a)).zip(args);
        let least = |(a, &arg)| product(Interval::new(a, a), self.of(arg)).min;
        let least: Vec<i128> = terms.clone().map(least).collect();
        let endless = least.iter().filter(|&&least| least == -ENDLESS).count();
        let finite: i128 = least.iter().filter(|&&least| least != -ENDLESS).sum();
        let slack = sign * i128::from(linear.constant) - gap - finite;
        for ((a, &arg), least) in terms.zip(least) {
            let most = match endless {
                _ if a == 0 => continue,
                0 => (slack + least).div_euclid(a.abs()),
                1 if least == -ENDLESS => slack.div_euclid(a.abs()),
                _ => continue,
            };
            let (min, max) = if a > 0 { (-ENDLESS, most) } else { (-most, ENDLESS) };
            self.confine(arg, Interval::new(min, max))?;
        }
        Some(())
    }

    fn image(&self, function: Function, args: &[Term]) -> Interval {
        let (x, y) = (self.of(args[0]), self.of(args[args.len() - 1]));
        let all = args.iter().map(|&arg| self.of(arg));
        let positive = Interval::new(0, ENDLESS);
        match function {
            Function::Abs => Interval::new(x.nearest_zero().abs(), x.magnitude()),
            Function::Times if args[0] == args[1] => product(x, x).meet(positive),
            Function::Times => product(x, y),
            Function::Div if y.min >= 0 => x.hull(within(0)),
            Function::Div => within(x.magnitude()),
            Function::Mod => x.hull(within(0)).meet(within(y.magnitude() - 1)),
            Function::Pow => {
                let power = x.magnitude().max(1).saturating_pow(y.max.clamp(0, 128) as u32);
                within(power).meet(if x.min >= 0 { positive } else { Interval::ALL })
            }
            Function::Min => all.fold(x, |a, b| Interval::new(a.min.min(b.min), a.max.min(b.max))),
            Function::Max => all.fold(x, |a, b| Interval::new(a.min.max(b.min), a.max.max(b.max))),
            Function::Element => all.take(args.len() - 1).fold(x, Interval::hull),
        }
    }

    /// Bounds the operands of a function by its `result`.
    fn operands(&mut self, function: Function, args: &[Term], result: Interval) -> Option<()> {
        let (first, last, size) = (args[0], args[args.len() - 1], result.magnitude());
        let mut each = |allowed| args.iter().try_for_each(|&arg| self.confine(arg, allowed));
        match function {
            Function::Abs => each(within(size)),
            Function::Min => each(Interval::new(result.min, ENDLESS)),
            Function::Max => each(Interval::new(-ENDLESS, result.max)),
            _ if size >= ENDLESS => Some(()),
            Function::Times if first == last => each(within(root(size, 2))),
            Function::Times => [(first, last), (last, first)].into_iter().try_for_each(|(x, y)| {
                match self.of(y).nearest_zero().abs() {
                    0 if result.contains(0) => Some(()),
                    least => self.confine(x, within(size / least.max(1))),
                }
            }),
            Function::Div => self.confine(first, product(within(size + 1), self.of(last))),
            Function::Pow => {
                if self.of(first).nearest_zero().abs() >= 2 {
                    let least = if result.contains(0) { -ENDLESS } else { 0 };
                    self.confine(last, Interval::new(least, size.max(1).ilog2()))?;
                }
                match self.of(last).min {
                    degree @ 1.. => self.confine(first, within(root(size, degree))),
                    _ => Some(()),
                }
            }
            Function::Mod | Function::Element => Some(()),
        }
    }
}
