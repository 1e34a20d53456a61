//! Expression trees as text, in the user's names.

use super::tree::Sum;
use super::{Call, Constraint, Labels, Parameter, Test, Tree, Variables};
use crate::store::VarId;

/// A list of values has no more than this many written out.
const MOST_VALUES: usize = 20;

/// How tightly a piece of text holds together, from the loosest.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Precedence {
    Connective,
    Comparison,
    Sum,
    Product,
    Atom,
}

struct Text(String, Precedence);

impl Text {
    fn atom(text: impl ToString) -> Self {
        Self(text.to_string(), Precedence::Atom)
    }

    /// In parentheses if it is looser than `least`.
    fn within(self, least: Precedence) -> String {
        if self.1 < least { format!("({})", self.0) } else { self.0 }
    }
}

pub(super) fn joined(items: impl IntoIterator<Item = String>, separator: &str) -> String {
    Vec::from_iter(items).join(separator)
}

/// The first of `items`, and an ellipsis for any others.
pub(super) fn abridged(items: impl IntoIterator<Item = String>) -> String {
    let mut items = Vec::from_iter(items.into_iter().take(MOST_VALUES + 1));
    if let Some(last) = items.get_mut(MOST_VALUES) {
        *last = "..".into();
    }
    items.join(", ")
}

impl Variables {
    pub(super) fn show(&self, tree: &Tree) -> String {
        self.text(tree).0
    }

    pub(super) fn show_constraint(&self, constraint: &Constraint) -> String {
        self.condition(&constraint.tree, constraint.negated).0
    }

    /// As `x in 1..=9` or `day in ["Mon", "Tue"]`.
    pub(super) fn show_declaration(&self, var: VarId) -> String {
        let (name, declaration) = (self.name(var), &self[var]);
        let (min, max, labels) = (declaration.min, declaration.max, &declaration.labels);
        let listed = self.listed(var).map(Vec::from_iter);
        let codes = match (labels, listed) {
            (Labels::Integer, Some(values)) if (values.len() as i64) <= max - min => values,
            (Labels::Integer, _) => return format!("{name} in {min}..={max}"),
            (_, listed) => listed.unwrap_or_else(|| (min..=max).collect()),
        };
        format!("{name} in [{}]", abridged(codes.into_iter().map(|code| labels.show(code))))
    }

    /// A name that is more than a word is quoted.
    fn name(&self, var: VarId) -> String {
        let name = &*self[var].name;
        let is_word = name.starts_with(char::is_alphabetic)
            && name.chars().all(|c| c.is_alphanumeric() || "_[].".contains(c));
        match name {
            "" => format!("_{}", var.index()),
            _ if is_word => name.to_owned(),
            _ => format!("'{name}'"),
        }
    }

    fn text(&self, tree: &Tree) -> Text {
        match tree {
            Tree::Var(handle) => {
                Text::atom(self.resolve(*handle).map_or("<foreign>".into(), |var| self.name(var)))
            }
            Tree::Auxiliary(var) => Text::atom(self.name(*var)),
            Tree::Constant(value) => Text::atom(value),
            Tree::Symbol(symbol) => Text::atom(format!("{symbol:?}")),
            Tree::Mistake(_) => Text::atom("<mistake>"),
            Tree::Sum(sum) => self.sum(sum.terms.iter().map(|(a, tree)| (*a, tree)), sum.constant),
            Tree::Any { .. } | Tree::Compare { .. } => self.condition(tree, false),
            Tree::Call(call) => self.call(call),
        }
    }

    fn sum<'t>(&self, terms: impl Iterator<Item = (i128, &'t Tree)>, constant: i128) -> Text {
        let mut terms = Vec::from_iter(terms.map(|(a, tree)| match a.unsigned_abs() {
            1 => (a < 0, self.text(tree)),
            size => {
                let factor = self.text(tree).within(Precedence::Atom);
                (a < 0, Text(format!("{size} * {factor}"), Precedence::Product))
            }
        }));
        if constant != 0 || terms.is_empty() {
            let leads = constant > 0 && terms.first().is_some_and(|term| term.0);
            let at = if leads { 0 } else { terms.len() };
            terms.insert(at, (constant < 0, Text::atom(constant.unsigned_abs())));
        }
        if let [(false, _)] = terms[..] {
            return terms.remove(0).1;
        }
        let signed = terms.into_iter().enumerate().map(|(at, (is_negative, term))| {
            let signs = if at == 0 { ["", "-"] } else { [" + ", " - "] };
            signs[usize::from(is_negative)].to_owned() + &term.within(Precedence::Product)
        });
        Text(signed.collect(), Precedence::Sum)
    }

    fn condition(&self, tree: &Tree, negated: bool) -> Text {
        match tree {
            Tree::Compare { sum, test, .. } => self.comparison(sum, *test, negated),
            Tree::Any { constraints, .. } => {
                let part = |part: &Constraint| self.condition(&part.tree, part.negated != negated);
                match &constraints[..] {
                    [] => Text::atom(negated),
                    [only] => part(only),
                    parts => {
                        let parts = parts.iter().map(|it| part(it).within(Precedence::Comparison));
                        let connective = if negated { " & " } else { " | " };
                        Text(joined(parts, connective), Precedence::Connective)
                    }
                }
            }
            _ if negated => Text::atom(format!("!{}", self.text(tree).within(Precedence::Atom))),
            _ => self.text(tree),
        }
    }

    fn is_condition(&self, tree: &Tree) -> bool {
        match tree {
            Tree::Var(handle) => {
                self.resolve(*handle).is_ok_and(|var| matches!(self[var].labels, Labels::Boolean))
            }
            other => matches!(other, Tree::Any { .. } | Tree::Compare { .. }),
        }
    }

    /// An equation of two truths, as an equivalence.
    fn equivalence(&self, sum: &Sum, negated: bool) -> Option<Text> {
        let [(a @ (1 | -1), left), (b @ (1 | -1), right)] = &sum.terms[..] else { return None };
        let are_conditions = self.is_condition(left) && self.is_condition(right);
        (are_conditions && sum.constant == -(a + b) / 2).then(|| {
            let is_opposite = (a == b) != negated;
            let negates_left = is_opposite && matches!(right, Tree::Var(_));
            let sides = [(left, negates_left), (right, is_opposite && !negates_left)];
            let sides = sides.map(|(side, negated)| self.condition(side, negated));
            let sides = sides.map(|side| side.within(Precedence::Comparison));
            Text(joined(sides, " <-> "), Precedence::Connective)
        })
    }

    /// Each term stands on the side where it is positive.
    fn comparison(&self, sum: &Sum, test: Test, negated: bool) -> Text {
        if test == Test::IsZero
            && let Some(equivalence) = self.equivalence(sum, negated)
        {
            return equivalence;
        }
        let has = |sign: i128| sum.terms.iter().any(|term| term.0.signum() == sign);
        let is_strict = negated && test == Test::AtMostZero;
        let sign = if has(-1) && (is_strict || !has(1)) { -1 } else { 1 };
        let symbol = match test {
            Test::IsZero => ["=", "!="][usize::from(negated)],
            Test::AtMostZero if sign > 0 => ["<=", ">"][usize::from(negated)],
            Test::AtMostZero => [">=", "<"][usize::from(negated)],
        };
        let side = |sign: i128, constant| {
            let terms = sum.terms.iter().filter(|term| term.0.signum() == sign);
            let terms = terms.map(|(a, tree)| (a.saturating_abs(), tree));
            self.sum(terms, constant).within(Precedence::Sum)
        };
        let constant = sum.constant.saturating_mul(sign);
        let on_left = if has(-sign) { constant.max(0) } else { 0 };
        let (left, right) = (side(sign, on_left), side(-sign, on_left.saturating_sub(constant)));
        Text(format!("{left} {symbol} {right}"), Precedence::Comparison)
    }

    fn call(&self, Call { args, notation, .. }: &Call) -> Text {
        if notation.parameters.is_empty() {
            let operands = args.iter().map(|arg| self.text(arg).within(Precedence::Atom));
            return Text(joined(operands, &format!(" {} ", notation.name)), Precedence::Product);
        }
        let mut rest = &args[..];
        let mut take = |count: usize| rest.split_off(..count.min(rest.len())).unwrap_or_default();
        let each = |trees: &[Tree]| joined(trees.iter().map(|tree| self.show(tree)), ", ");
        let parameters = notation.parameters.iter().map(|parameter| match parameter {
            Parameter::One => each(take(1)),
            Parameter::List(len) => format!("[{}]", each(take(*len))),
            Parameter::Rest => format!("[{}]", each(take(usize::MAX))),
            Parameter::Intervals(len) => {
                let intervals = take(3 * len).as_chunks().0.iter();
                format!("[{}]", joined(intervals.map(|it| self.interval(it)), ", "))
            }
            Parameter::Numbers(numbers) => format!("{numbers:?}"),
            Parameter::Omitted => "..".into(),
        });
        Text::atom(format!("{}({})", notation.name, joined(parameters, ", ")))
    }

    fn interval(&self, [start, duration, presence]: &[Tree; 3]) -> String {
        let span = format!("{} for {}", self.show(start), self.show(duration));
        match presence {
            Tree::Constant(1) => span,
            _ => format!("{span} if {}", self.show_constraint(&Constraint::of_truth(presence))),
        }
    }
}
