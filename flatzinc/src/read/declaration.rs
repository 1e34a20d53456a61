//! Parameters, variables and arrays of either.

use super::Parser;
use super::lexer::NO_FLOATS;
use crate::domain::{Domain, Interval};
use crate::error::{Diagnostic, Parsed, quoted};
use crate::print::Output;
use crate::program::{MAX_IMPLIED, VarType};
use crate::value::{SetTerm, Value};

/// The type of a name, or of each item of an array, with the values or elements that it allows.
enum Type {
    Bool,
    Int(Domain),
    Set(Domain),
}

impl Parser<'_> {
    pub(super) fn declaration(&mut self) -> Parsed<()> {
        let len = if self.lexer.eat_word("array") { Some(self.array_length()?) } else { None };
        let is_variable = self.lexer.eat_word("var");
        let wanted = match (len, is_variable) {
            (None, false) => "a declaration, a constraint or `solve`",
            _ => "a type",
        };
        let of = self.item_type(wanted)?;
        self.lexer.expect(":")?;

        let at = self.lexer.at();
        let name = self.lexer.name("a name")?;
        let error = |problem: &str| Diagnostic::new(at, format!("{} {problem}", quoted(name)));
        if matches!(name, b"true" | b"false") || self.symbols.get(name).is_some() {
            return Err(error("is already declared"));
        }
        let mut shape = None;
        self.annotations(|parser, annotation| {
            match (annotation, len) {
                (b"output_var", None) => shape = Some(Vec::new()),
                (b"output_var", Some(len)) => shape = Some(vec![(1, len)]),
                (b"output_array", Some(len)) => shape = Some(parser.output_shape(len)?),
                (b"output_array", None) => return Err(error("is not an array")),
                _ => {}
            }
            Ok(())
        })?;

        let value = if self.lexer.eat("=") {
            let value = self.value()?;
            self.check_type(&value, &of, len).map_err(|problem| error(&problem))?;
            value
        } else if is_variable {
            self.fresh(&of, len).map_err(|problem| error(&problem))?
        } else {
            return Err(self.lexer.expected("`=` and the parameter's value"));
        };
        if let Some(shape) = shape {
            self.program.outputs.push(Output::new(name, &shape, value.clone()));
        }
        self.symbols.define(name, value);
        Ok(())
    }

    /// Reads `[1..n] of`.
    fn array_length(&mut self) -> Parsed<i64> {
        self.lexer.expect("[")?;
        let at = self.lexer.at();
        let (1, len @ 0..) = self.range()? else {
            return Err(Diagnostic::new(at, "the indexes of an array must be 1..n"));
        };
        self.lexer.expect("]")?;
        self.lexer.expect_word("of")?;
        Ok(len)
    }

    fn item_type(&mut self, wanted: &str) -> Parsed<Type> {
        if self.lexer.eat_word("bool") {
            Ok(Type::Bool)
        } else if self.lexer.eat_word("set") {
            self.lexer.expect_word("of")?;
            self.integers("`int` or a set of integers").map(Type::Set)
        } else {
            self.integers(wanted).map(Type::Int)
        }
    }

    fn integers(&mut self, wanted: &str) -> Parsed<Domain> {
        let at = self.lexer.at();
        match self.lexer.peek() {
            Some(b'0'..=b'9' | b'-' | b'{') => self.set_literal(),
            _ if self.lexer.eat_word("int") => Ok(Interval::ALL.into()),
            _ if self.lexer.eat_word("float") => Err(Diagnostic::new(at, NO_FLOATS)),
            _ => Err(self.lexer.expected(wanted)),
        }
    }

    /// Reads the index ranges of `output_array`, which must span `len` items.
    fn output_shape(&mut self, len: i64) -> Parsed<Vec<(i64, i64)>> {
        let at = self.lexer.at();
        self.lexer.expect("(")?;
        self.lexer.expect("[")?;
        let (mut shape, mut more) = (Vec::new(), true);
        while more {
            let is_empty = self.lexer.eat("{") && self.lexer.expect("}").map(|()| true)?;
            shape.push(if is_empty { (1, 0) } else { self.range()? });
            more = self.lexer.continues("]")?;
        }
        self.lexer.expect(")")?;
        let sizes = shape.iter().map(|&(min, max)| Domain::range(min, max).len());
        if sizes.fold(1, i128::saturating_mul) != len.into() {
            return Err(Diagnostic::new(
                at,
                format!("these ranges do not span the array's {len} items"),
            ));
        }
        Ok(shape)
    }

    /// Checks that `value` has the declared type, and holds it to the declared values.
    fn check_type(&mut self, value: &Value, of: &Type, len: Option<i64>) -> Result<(), String> {
        match (value, of, len) {
            (Value::Array(items), _, Some(len)) if items.len() as i64 != len => {
                return Err(format!("is declared with {len} items, but given {}", items.len()));
            }
            (Value::Array(items), _, Some(_)) => {
                items.iter().try_for_each(|item| self.check_type(item, of, None))?;
            }
            (Value::Bool(_), Type::Bool, None) => {}
            (Value::Int(_), Type::Int(allowed), None) if allowed.bounds == Interval::ALL => {}
            (Value::Int(term), Type::Int(allowed), None) => self.program.restrict(*term, allowed),
            (Value::Set(set), Type::Set(allowed), None) => self.program.restrict_set(set, allowed),
            _ => return Err("is given a value of another type".to_owned()),
        }
        Ok(())
    }

    fn fresh(&mut self, of: &Type, len: Option<i64>) -> Result<Value, String> {
        let each = match of {
            Type::Set(elements) if elements.bounds == Interval::ALL => {
                return match (len, self.inferred.next()) {
                    (None, None) => {
                        Ok(Value::Set(self.unbounded_sets.placeholder(self.program.boolean())))
                    }
                    (None, Some(Some(elements))) => self.fresh(&Type::Set(elements), None),
                    _ => Err("is a set variable, so it needs a finite set of elements".to_owned()),
                };
            }
            Type::Set(elements) => elements.len().max(1),
            _ => len.is_some().into(),
        };
        self.implied = self.implied.saturating_add(each.saturating_mul(len.unwrap_or(1).into()));
        if self.implied > MAX_IMPLIED as i128 {
            return Err(format!(
                "is too large: set variables, and arrays that list no items, \
                 may have {MAX_IMPLIED} elements in all"
            ));
        }
        let program = &mut self.program;
        let mut item = || match of {
            Type::Bool => Value::Bool(program.boolean()),
            Type::Int(domain) => Value::Int(program.declare(VarType::Int, domain.clone())),
            Type::Set(elements) => Value::Set(SetTerm::Var(
                elements.values().map(|element| (element, program.boolean())).collect(),
            )),
        };
        Ok(match len {
            Some(len) => Value::Array((0..len).map(|_| item()).collect()),
            None => item(),
        })
    }
}
