//! The annotations of the `solve` item.

use csp::{Ordering, Restarts, ValueOrder};

use super::Parser;
use crate::error::{Diagnostic, Parsed};
use crate::program::SearchAnnotation;
use crate::term::Term;
use crate::value::{SetTerm, Value};

const MAX_NESTING: usize = 200;

impl<'t> Parser<'t> {
    pub(super) fn search_annotation(&mut self, depth: usize) -> Parsed<()> {
        if depth > MAX_NESTING {
            let message = format!("annotations are nested more than {MAX_NESTING} deep");
            return Err(Diagnostic::new(self.lexer.at(), message));
        }
        if self.lexer.skip_string()? {
            return Ok(());
        }
        let name = self.lexer.name("an annotation")?;
        if name == b"restart_none" {
            self.program.restarts = Some(Restarts::Never);
        }
        if !self.lexer.eat("(") {
            return Ok(());
        }
        match name {
            b"seq_search" | b"warm_start_array" => {
                self.lexer.expect("[")?;
                let mut more = !self.lexer.eat("]");
                while more {
                    self.search_annotation(depth + 1)?;
                    more = self.lexer.continues("]")?;
                }
            }
            b"int_search" | b"bool_search" => {
                let (terms, variable, value) = self.search_arguments(Value::scalar)?;
                let (ordering, values) = (ordering(variable), value_order(value));
                self.program.annotations.push(SearchAnnotation { terms, ordering, values });
            }
            b"set_search" => {
                let (sets, _, value) = self.search_arguments(Value::set)?;
                self.program.annotations.push(set_search(&sets, value));
            }
            b"warm_start" => self.warm_start()?,
            // Runs of one length would never finish a proof, so these grow too.
            b"restart_luby" | b"restart_constant" | b"restart_linear" => {
                self.program.restarts = Some(Restarts::Luby(self.restart_scale()?));
            }
            b"restart_geometric" => {
                self.lexer.skip_number();
                self.lexer.expect(",")?;
                self.program.restarts = Some(Restarts::Geometric(self.restart_scale()?));
            }
            _ => {}
        }
        self.lexer.skip_arguments()
    }

    fn warm_start(&mut self) -> Parsed<()> {
        let (at, items) = (self.lexer.at(), |value: Value| value.list(|item| Some(item.clone())));
        let mismatch = || Diagnostic::new(at, "expected an array, and fixed values of its type");
        let variables = items(self.annotation_array()?).ok_or_else(mismatch)?;
        self.lexer.expect(",")?;
        let values = items(self.annotation_array()?).ok_or_else(mismatch)?;
        for pair in variables.into_iter().zip(values) {
            match pair {
                (Value::Int(term), Value::Int(value)) | (Value::Bool(term), Value::Bool(value)) => {
                    self.program.hint.push((term, value.as_constant().ok_or_else(mismatch)?));
                }
                (Value::Set(SetTerm::Var(members)), Value::Set(SetTerm::Par(set))) => {
                    let hints = members.iter().map(|&(it, term)| (term, set.contains(it).into()));
                    self.program.hint.extend(hints);
                }
                (Value::Set(SetTerm::Par(_)), Value::Set(_)) => {}
                _ => return Err(mismatch()),
            }
        }
        Ok(())
    }

    /// MiniZinc writes one that does not count from 1 as `array1d(0..2, [..])`.
    fn annotation_array(&mut self) -> Parsed<Value> {
        if !self.lexer.eat_word("array1d") {
            return self.value();
        }
        self.lexer.expect("(")?;
        self.value()?;
        self.lexer.expect(",")?;
        let array = self.value()?;
        self.lexer.expect(")").and(Ok(array))
    }

    fn restart_scale(&mut self) -> Parsed<u64> {
        let at = self.lexer.at();
        let scale = self.value()?.constant().map(|scale| scale.max(1).unsigned_abs());
        scale.ok_or_else(|| Diagnostic::new(at, "the scale of restarts must be an integer"))
    }

    /// The variables, and the names of the ways to choose a variable and a value.
    fn search_arguments<T>(
        &mut self,
        item: fn(&Value) -> Option<T>,
    ) -> Parsed<(Vec<T>, &'t [u8], &'t [u8])> {
        let at = self.lexer.at();
        let items = self.annotation_array()?.list(item);
        let items =
            items.ok_or_else(|| Diagnostic::new(at, "expected an array of this search's type"))?;
        Ok((items, self.choice()?, self.choice()?))
    }

    fn choice(&mut self) -> Parsed<&'t [u8]> {
        self.lexer.expect(",")?;
        let name = self.lexer.name("a way to choose")?;
        if self.lexer.eat("(") {
            self.lexer.skip_arguments()?;
        }
        Ok(name)
    }
}

fn ordering(name: &[u8]) -> Ordering {
    match name {
        b"input_order" => Ordering::None,
        b"first_fail" => Ordering::Mrv,
        b"anti_first_fail" => Ordering::MostValues,
        b"smallest" => Ordering::Smallest,
        b"largest" => Ordering::Largest,
        b"occurrence" => Ordering::Degree,
        b"most_constrained" => Ordering::MrvDegree,
        b"max_regret" => Ordering::MaxRegret,
        _ => Ordering::DomWdeg,
    }
}

fn value_order(name: &[u8]) -> ValueOrder {
    match name {
        b"indomain_max" => ValueOrder::Descending,
        b"indomain_middle" => ValueOrder::Middle,
        b"indomain_median" => ValueOrder::Median,
        b"indomain_random" | b"indomain_split_random" | b"outdomain_random" => ValueOrder::Random,
        b"indomain_split" => ValueOrder::LowerHalf,
        b"indomain_reverse_split" => ValueOrder::UpperHalf,
        b"indomain_interval" => ValueOrder::FirstRun,
        b"outdomain_min" => ValueOrder::NotLeast,
        b"outdomain_max" => ValueOrder::NotGreatest,
        _ => ValueOrder::Ascending,
    }
}

/// Decides the sets in turn, an element at a time.
fn set_search(sets: &[SetTerm], choice: &[u8]) -> SearchAnnotation {
    let mut terms: Vec<Term> = Vec::new();
    for set in sets {
        let SetTerm::Var(members) = set else { continue };
        let start = terms.len();
        terms.extend(members.iter().map(|member| member.1));
        if choice.ends_with(b"_max") {
            terms[start..].reverse();
        }
    }
    let leaves_out = choice.starts_with(b"outdomain");
    let values = if leaves_out { ValueOrder::Ascending } else { ValueOrder::Descending };
    SearchAnnotation { terms, ordering: Ordering::None, values }
}
