//! Reads FlatZinc straight into a [`Program`].

mod declaration;
mod lexer;
mod search;
mod symbols;
mod unbounded_sets;

use std::sync::Arc;
use std::vec;

use lexer::Lexer;
use rustc_hash::FxHashMap;
use symbols::Symbols;
use unbounded_sets::UnboundedSets;

use crate::builtins::{self, Call};
use crate::domain::Domain;
use crate::error::{Diagnostic, Parsed, quoted};
use crate::program::{Objective, Program, Sense};
use crate::term::Term;
use crate::value::{SetTerm, Value};

/// The free memory is checked each time that the program has grown by so many bytes. There must be
/// as much as the program takes, and a reserve.
const CHECK_INTERVAL: usize = 4 << 20;
const RESERVE: usize = 4 * CHECK_INTERVAL;

struct Parser<'t> {
    lexer: Lexer<'t>,
    symbols: Symbols<'t>,
    program: Program,
    /// How many variables stand for elements of sets, or of arrays that list no items.
    implied: i128,
    unbounded_sets: UnboundedSets,
    /// In a second reading, the possible elements of the unbounded sets that are still to come.
    inferred: vec::IntoIter<Option<Domain>>,
    /// Room for the items of an array, and for the arguments of a constraint.
    items: Vec<Value>,
    args: Vec<(usize, Value)>,
}

pub(crate) fn read(text: &[u8]) -> Parsed<Program> {
    if let [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [_, 0, _, 0, ..] | [0, _, 0, _, ..] = text {
        return Err(Diagnostic::new(0, "this looks like UTF-16 or binary data: save it as UTF-8"));
    }
    let mut parser = Parser::new(text, Vec::new());
    parser.items()?;
    if !parser.unbounded_sets.is_empty() {
        parser = Parser::new(text, parser.unbounded_sets.elements());
        parser.items()?;
    }
    parser.program.outputs.sort_by(|a, b| a.prefix.cmp(&b.prefix));
    parser.program.set_suffixes = FxHashMap::default();
    parser.program.variables.shrink_to_fit();
    parser.program.constraints.shrink_to_fit();
    Ok(parser.program)
}

impl<'t> Parser<'t> {
    fn new(text: &'t [u8], inferred: Vec<Option<Domain>>) -> Self {
        Self {
            lexer: Lexer::new(text),
            symbols: Symbols::new(text),
            program: Program::new(),
            implied: 0,
            unbounded_sets: UnboundedSets::default(),
            inferred: inferred.into_iter(),
            items: Vec::new(),
            args: Vec::new(),
        }
    }

    fn items(&mut self) -> Parsed<()> {
        let mut checked = 0;
        loop {
            self.program.at = self.lexer.at();
            if self.program.size() > checked + CHECK_INTERVAL {
                checked = self.program.size();
                if csp::free_memory().is_some_and(|free| free < (checked + RESERVE) as u64) {
                    return Err(Diagnostic::new(
                        self.program.at,
                        csp::Error::OutOfMemory.to_string(),
                    ));
                }
            }
            if self.lexer.eat_word("constraint") {
                self.constraint()?;
            } else if self.lexer.eat_word("solve") {
                break;
            } else if self.lexer.eat_word("predicate") {
                self.lexer.name("the name of a predicate")?;
                self.lexer.expect("(")?;
                self.lexer.skip_arguments()?;
            } else if self.lexer.peek().is_none() {
                return Err(self.lexer.expected("a `solve` item"));
            } else {
                self.declaration()?;
            }
            self.lexer.expect(";")?;
        }
        self.solve_item()?;
        self.lexer.expect(";")?;
        match self.lexer.peek() {
            Some(_) => Err(self.lexer.expected("nothing after the `solve` item")),
            None => Ok(()),
        }
    }

    fn constraint(&mut self) -> Parsed<()> {
        let at = self.lexer.at();
        self.program.at = at;
        let name = self.lexer.name("the name of a constraint")?;
        if name.starts_with(b"float_") || name == b"int2float" {
            return Err(Diagnostic::new(at, format!("{}: {}", quoted(name), lexer::NO_FLOATS)));
        }
        self.lexer.expect("(")?;
        self.args.clear();
        let mut more = !self.lexer.eat(")");
        while more {
            let arg = (self.lexer.at(), self.value()?);
            self.args.push(arg);
            more = self.lexer.continues(")")?;
        }
        let mut by_value = false;
        self.annotations(|_, name| {
            by_value |= matches!(name, b"domain" | b"domain_propagation");
            Ok(())
        })?;
        if !self.unbounded_sets.is_empty() {
            self.unbounded_sets.note(name, &self.args);
            return Ok(());
        }
        builtins::add(&mut self.program, Call { name, args: &self.args, by_value, at })
    }

    fn solve_item(&mut self) -> Parsed<()> {
        while self.lexer.eat("::") {
            self.search_annotation(0)?;
        }
        let sense = if self.lexer.eat_word("satisfy") {
            return Ok(());
        } else if self.lexer.eat_word("minimize") {
            Sense::Minimise
        } else if self.lexer.eat_word("maximize") {
            Sense::Maximise
        } else {
            return Err(self.lexer.expected("`satisfy`, `minimize` or `maximize`"));
        };
        let at = self.lexer.at();
        let term = self.value()?.scalar();
        let term = term.ok_or_else(|| Diagnostic::new(at, "the objective must be an integer"))?;
        self.program.objective = Some(Objective { term, sense });
        Ok(())
    }

    /// Reads any annotations. `visit` is given each name, and may read the arguments after it.
    #[inline]
    fn annotations(
        &mut self,
        mut visit: impl FnMut(&mut Self, &'t [u8]) -> Parsed<()>,
    ) -> Parsed<()> {
        while self.lexer.eat("::") {
            if !self.lexer.skip_string()? {
                let name = self.lexer.name("an annotation")?;
                visit(self, name)?;
                if self.lexer.eat("(") {
                    self.lexer.skip_arguments()?;
                }
            }
        }
        Ok(())
    }

    fn value(&mut self) -> Parsed<Value> {
        if !self.lexer.eat("[") {
            return self.named_or_literal();
        }
        let mut more = !self.lexer.eat("]");
        while more {
            let at = self.lexer.at();
            match self.named_or_literal()? {
                Value::Array(_) => {
                    return Err(Diagnostic::new(at, "an array cannot hold an array"));
                }
                item => self.items.push(item),
            }
            more = self.lexer.continues("]")?;
        }
        Ok(Value::Array(self.items.drain(..).collect()))
    }

    #[inline]
    fn named_or_literal(&mut self) -> Parsed<Value> {
        let fixed = |set| Value::Set(SetTerm::Par(Arc::new(set)));
        match self.lexer.peek() {
            Some(b'0'..=b'9' | b'-') => {
                let first = self.lexer.integer()?;
                Ok(if self.lexer.eat("..") {
                    fixed(Domain::range(first, self.lexer.integer()?))
                } else {
                    Value::Int(Term::constant(first))
                })
            }
            Some(b'{') => self.set_literal().map(fixed),
            _ => self.named(),
        }
    }

    #[inline]
    fn named(&mut self) -> Parsed<Value> {
        let at = self.lexer.at();
        let (name, value) = match self.lexer.name("a value")? {
            b"true" => return Ok(Value::Bool(Term::TRUE)),
            b"false" => return Ok(Value::Bool(Term::FALSE)),
            name => (name, self.symbols.get(name)),
        };
        let error = |problem: &str| Diagnostic::new(at, format!("{} {problem}", quoted(name)));
        let value = value.ok_or_else(|| error("is not declared"))?;
        if !self.lexer.eat("[") {
            return Ok(value.clone());
        }
        let Value::Array(items) = value else { return Err(error("is not an array")) };
        let index = self.lexer.integer()?;
        self.lexer.expect("]")?;
        let item = usize::try_from(index).ok().and_then(|index| items.get(index.checked_sub(1)?));
        item.cloned().ok_or_else(|| error(&format!("has no item {index}")))
    }

    /// Reads `1..3` or `{1, 2, 3}`.
    fn set_literal(&mut self) -> Parsed<Domain> {
        if !self.lexer.eat("{") {
            return self.range().map(|(min, max)| Domain::range(min, max));
        }
        let (mut values, mut more) = (Vec::new(), !self.lexer.eat("}"));
        while more {
            values.push(self.lexer.integer()?);
            more = self.lexer.continues("}")?;
        }
        Ok(values.into_iter().collect())
    }

    fn range(&mut self) -> Parsed<(i64, i64)> {
        let min = self.lexer.integer()?;
        self.lexer.expect("..")?;
        Ok((min, self.lexer.integer()?))
    }
}
