//! Reads FlatZinc straight into a [`Program`].

mod cursor;
mod declaration;
mod names;
mod open_sets;
mod search;

use std::sync::Arc;
use std::vec;

use cursor::Cursor;
use names::Names;
use open_sets::OpenSets;

use crate::builtins::{self, Call};
use crate::domain::Domain;
use crate::error::{Fault, Parsed, quoted};
use crate::program::{Objective, Program, Sense, SetTerm};
use crate::term::Term;
use crate::value::Value;

struct Reader<'t> {
    cursor: Cursor<'t>,
    names: Names<'t>,
    program: Program,
    /// How many variables stand for elements of sets, or of arrays that list no items.
    implied: i128,
    open_sets: OpenSets,
    /// In a second reading, the possible elements of the open sets that are still to come.
    inferred: vec::IntoIter<Option<Domain>>,
    /// Room for the items of an array, and for the arguments of a constraint.
    items: Vec<Value>,
    args: Vec<(usize, Value)>,
}

pub(crate) fn read(text: &[u8]) -> Parsed<Program> {
    if let [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [_, 0, _, 0, ..] | [0, _, 0, _, ..] = text {
        return Err(Fault::new(0, "this looks like UTF-16 or binary data: save it as UTF-8"));
    }
    let mut reader = Reader::new(text, Vec::new());
    reader.items()?;
    if !reader.open_sets.is_empty() {
        reader = Reader::new(text, reader.open_sets.elements());
        reader.items()?;
    }
    reader.program.outputs.sort_by(|a, b| a.opening.cmp(&b.opening));
    Ok(reader.program)
}

impl<'t> Reader<'t> {
    fn new(text: &'t [u8], inferred: Vec<Option<Domain>>) -> Self {
        Self {
            cursor: Cursor::new(text),
            names: Names::new(text),
            program: Program::new(),
            implied: 0,
            open_sets: OpenSets::default(),
            inferred: inferred.into_iter(),
            items: Vec::new(),
            args: Vec::new(),
        }
    }

    fn items(&mut self) -> Parsed<()> {
        loop {
            self.program.at = self.cursor.at();
            if self.cursor.eat_word("constraint") {
                self.constraint()?;
            } else if self.cursor.eat_word("solve") {
                break;
            } else if self.cursor.eat_word("predicate") {
                self.cursor.name("the name of a predicate")?;
                self.cursor.expect("(")?;
                self.cursor.skip_arguments()?;
            } else if self.cursor.peek().is_none() {
                return Err(self.cursor.expected("a `solve` item"));
            } else {
                self.declaration()?;
            }
            self.cursor.expect(";")?;
        }
        self.goal()?;
        self.cursor.expect(";")?;
        match self.cursor.peek() {
            Some(_) => Err(self.cursor.expected("nothing after the `solve` item")),
            None => Ok(()),
        }
    }

    fn constraint(&mut self) -> Parsed<()> {
        let at = self.cursor.at();
        self.program.at = at;
        let name = self.cursor.name("the name of a constraint")?;
        if name.starts_with(b"float_") || name == b"int2float" {
            return Err(Fault::new(at, format!("{}: {}", quoted(name), cursor::NO_FLOATS)));
        }
        self.cursor.expect("(")?;
        self.args.clear();
        let mut more = !self.cursor.eat(")");
        while more {
            let arg = (self.cursor.at(), self.value()?);
            self.args.push(arg);
            more = self.cursor.continues(")")?;
        }
        let mut by_value = false;
        self.annotations(|_, name| {
            by_value |= matches!(name, b"domain" | b"domain_propagation");
            Ok(())
        })?;
        if !self.open_sets.is_empty() {
            self.open_sets.note(name, &self.args);
            return Ok(());
        }
        builtins::add(&mut self.program, Call { name, args: &self.args, by_value, at })
    }

    fn goal(&mut self) -> Parsed<()> {
        while self.cursor.eat("::") {
            self.search_annotation(0)?;
        }
        let sense = if self.cursor.eat_word("satisfy") {
            return Ok(());
        } else if self.cursor.eat_word("minimize") {
            Sense::Minimise
        } else if self.cursor.eat_word("maximize") {
            Sense::Maximise
        } else {
            return Err(self.cursor.expected("`satisfy`, `minimize` or `maximize`"));
        };
        let at = self.cursor.at();
        let term = self.value()?.scalar();
        let term = term.ok_or_else(|| Fault::new(at, "the objective must be an integer"))?;
        self.program.objective = Some(Objective { term, sense });
        Ok(())
    }

    /// Reads any annotations. `visit` is given each name, and may read the arguments after it.
    #[inline]
    fn annotations(
        &mut self,
        mut visit: impl FnMut(&mut Self, &'t [u8]) -> Parsed<()>,
    ) -> Parsed<()> {
        while self.cursor.eat("::") {
            if !self.cursor.skip_string()? {
                let name = self.cursor.name("an annotation")?;
                visit(self, name)?;
                if self.cursor.eat("(") {
                    self.cursor.skip_arguments()?;
                }
            }
        }
        Ok(())
    }

    fn value(&mut self) -> Parsed<Value> {
        if !self.cursor.eat("[") {
            return self.named_or_literal();
        }
        let mut more = !self.cursor.eat("]");
        while more {
            let at = self.cursor.at();
            match self.named_or_literal()? {
                Value::Array(_) => return Err(Fault::new(at, "an array cannot hold an array")),
                item => self.items.push(item),
            }
            more = self.cursor.continues("]")?;
        }
        Ok(Value::Array(self.items.drain(..).collect()))
    }

    #[inline]
    fn named_or_literal(&mut self) -> Parsed<Value> {
        let fixed = |set| Value::Set(SetTerm::Fixed(Arc::new(set)));
        match self.cursor.peek() {
            Some(b'0'..=b'9' | b'-') => {
                let first = self.cursor.integer()?;
                Ok(if self.cursor.eat("..") {
                    fixed(Domain::range(first, self.cursor.integer()?))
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
        let at = self.cursor.at();
        let (name, value) = match self.cursor.name("a value")? {
            b"true" => return Ok(Value::Bool(Term::TRUE)),
            b"false" => return Ok(Value::Bool(Term::FALSE)),
            name => (name, self.names.get(name)),
        };
        let fault = |problem: &str| Fault::new(at, format!("{} {problem}", quoted(name)));
        let value = value.ok_or_else(|| fault("is not declared"))?;
        if !self.cursor.eat("[") {
            return Ok(value.clone());
        }
        let Value::Array(items) = value else { return Err(fault("is not an array")) };
        let index = self.cursor.integer()?;
        self.cursor.expect("]")?;
        let item = usize::try_from(index).ok().and_then(|index| items.get(index.checked_sub(1)?));
        item.cloned().ok_or_else(|| fault(&format!("has no item {index}")))
    }

    /// Reads `1..3` or `{1, 2, 3}`.
    fn set_literal(&mut self) -> Parsed<Domain> {
        if !self.cursor.eat("{") {
            return self.range().map(|(min, max)| Domain::range(min, max));
        }
        let (mut values, mut more) = (Vec::new(), !self.cursor.eat("}"));
        while more {
            values.push(self.cursor.integer()?);
            more = self.cursor.continues("}")?;
        }
        Ok(values.into_iter().collect())
    }

    fn range(&mut self) -> Parsed<(i64, i64)> {
        let min = self.cursor.integer()?;
        self.cursor.expect("..")?;
        Ok((min, self.cursor.integer()?))
    }
}
