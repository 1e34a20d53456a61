//! Reads the tokens of `csp_engine.postfix` as the engine's expressions and constraints.

use std::cell::Cell;

use csp::{Automaton, Constraint, Expr, Interval};
use pyo3::exceptions::{PyReferenceError, PyTypeError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList, PyString, PyTuple, PyWeakrefReference};

use crate::model::{Model, Variable, Variables};
use crate::{ModelError, expr, memory, mistake};

/// The deepest nest of functions that is read, which keeps the stack safe. It is the engine's limit.
const MAX_DEPTH: usize = 200;

/// A part that is shared is read each time, so a short loop can build an expression without end.
pub const MAX_TOKENS: usize = 20_000_000;

/// An integer, a `csp_engine.Expr`, or the tokens of one.
type Node<'py> = Bound<'py, PyAny>;

enum Term {
    Integer(Expr),
    Truth(Constraint),
}

impl Term {
    fn integer(self) -> Expr {
        match self {
            Self::Integer(expr) => expr,
            Self::Truth(constraint) => constraint.indicator(),
        }
    }

    fn truth(self) -> PyResult<Constraint> {
        match self {
            Self::Truth(constraint) => Ok(constraint),
            Self::Integer(_) => Err(PyTypeError::new_err("an integer is not a constraint")),
        }
    }
}

pub struct Reader<'m> {
    model: &'m Model,
    /// Whether Python keeps the tokens, and so the functions among them.
    is_kept: bool,
    depth: Cell<usize>,
    tokens: Cell<usize>,
    bytes: Cell<usize>,
}

impl Model {
    pub fn reader(&self) -> Reader<'_> {
        let [depth, tokens, bytes] = Default::default();
        Reader { model: self, is_kept: false, depth, tokens, bytes }
    }
}

impl Reader<'_> {
    pub fn of_kept_tokens(self) -> Self {
        Self { is_kept: true, ..self }
    }

    pub fn integer(&self, node: &Node<'_>) -> PyResult<Expr> {
        self.term(node).map(Term::integer)
    }

    pub fn constraint(&self, node: &Node<'_>) -> PyResult<Constraint> {
        self.term(node)?.truth()
    }

    /// An integer, or the code of a label.
    pub fn constant(&self, node: &Node<'_>) -> PyResult<i64> {
        self.take(memory::CONSTANT)?;
        if node.is_instance_of::<PyInt>() {
            return number(node);
        }
        self.code(expr::Expr::tokens(node.cast()?)?.get_item(0)?.get_item(1)?)
    }

    fn code(&self, label: Node<'_>) -> PyResult<i64> {
        let codes = self.model.codes.bind(label.py());
        codes.call_method1(intern!(codes.py(), "setdefault"), (&label, codes.len()))?.extract()
    }

    fn take(&self, bytes: usize) -> PyResult<()> {
        self.bytes.set(self.bytes.get().saturating_add(bytes));
        self.model.usage.grow(bytes, self.bytes.get())
    }

    fn count(&self, tokens: usize) -> PyResult<()> {
        self.tokens.set(self.tokens.get() + tokens);
        if self.tokens.get() > MAX_TOKENS {
            return Err(ModelError::new_err(format!("an expression has over {MAX_TOKENS} parts")));
        }
        self.take(tokens * memory::TOKEN)
    }

    fn term(&self, node: &Node<'_>) -> PyResult<Term> {
        if node.is_instance_of::<PyInt>() {
            self.count(1)?;
            return Ok(Term::Integer(number(node)?.into()));
        }
        let tokens = match node.cast_exact::<PyTuple>() {
            Ok(tokens) => tokens.clone(),
            Err(_) => expr::Expr::tokens(node.cast()?)?,
        };
        self.count(tokens.len())?;
        let (mut rest, mut outer, mut stack) = (tokens.into_iter(), Vec::new(), Vec::new());
        loop {
            let Some(token) = rest.next() else {
                match outer.pop() {
                    Some(tokens) => rest = tokens,
                    None => return pop(&mut stack),
                }
                continue;
            };
            let term = if let Ok(op) = token.cast_exact::<PyString>() {
                operation(op.to_str()?, &mut stack)?
            } else if token.is_exact_instance_of::<PyInt>() {
                Term::Integer(number(&token)?.into())
            } else if let Ok(call) = token.cast_exact::<PyList>() {
                self.call(call)?
            } else if let Ok(inner) = token.cast_exact::<PyTuple>() {
                self.count(inner.len())?;
                outer.push(std::mem::replace(&mut rest, inner.iter()));
                continue;
            } else {
                match self.model.variable(&token)? {
                    Variable::Int(var) => Term::Integer(var.into()),
                    Variable::Bool(var) => Term::Truth(var.into()),
                }
            };
            stack.push(term);
        }
    }

    fn call(&self, call: &Bound<'_, PyList>) -> PyResult<Term> {
        if self.depth.replace(self.depth.get() + 1) > MAX_DEPTH {
            return Err(mistake(csp::Error::TooDeep));
        }
        let arg = |at: usize| call.get_item(1 + at);
        let int = |at| self.integer(&arg(at)?);
        let ints = |at| each(&arg(at)?, |item| self.integer(item));
        let truths = || each(&arg(0)?, |item| self.constraint(item));
        let term = match call.get_item(0)?.cast::<PyString>()?.to_str()? {
            "label" => Term::Integer(self.code(arg(0)?)?.into()),
            "abs" => Term::Integer(int(0)?.abs()),
            "minimum" => Term::Integer(csp::min(ints(0)?)),
            "maximum" => Term::Integer(csp::max(ints(0)?)),
            "count" => Term::Integer(csp::count::<i64>(ints(0)?, int(1)?)),
            "element" => Term::Integer(csp::element(ints(0)?, int(1)?)),
            "lookup" => Term::Integer(csp::lookup(ints(0)?, int(1)?)),
            "any_of" => Term::Truth(csp::any(truths()?)),
            "all_of" => Term::Truth(csp::all(truths()?)),
            name => Term::Truth(self.global(name, call)?),
        };
        self.depth.set(self.depth.get() - 1);
        Ok(term)
    }

    fn global(&self, name: &str, call: &Bound<'_, PyList>) -> PyResult<Constraint> {
        let arg = |at: usize| call.get_item(1 + at);
        let ints = |at| each(&arg(at)?, |item| self.integer(item));
        let intervals = |at| each(&arg(at)?, |item| self.interval(item));
        let constants = |list: &Node<'_>| each(list, |item| self.constant(item));
        Ok(match name {
            "all_different" => csp::all_different::<i64>(ints(0)?),
            "inverse" => csp::inverse(ints(0)?, ints(1)?),
            "circuit" => csp::circuit(ints(0)?),
            "subcircuit" => csp::subcircuit(ints(0)?),
            "routes" => csp::routes(ints(0)?, ints(1)?),
            "lex_less" => csp::lex_less(ints(0)?, ints(1)?),
            "lex_less_eq" => csp::lex_less_eq(ints(0)?, ints(1)?),
            "value_precede_chain" => csp::value_precede_chain(constants(&arg(0)?)?, ints(1)?),
            "table" => csp::table_of(ints(0)?, each(&arg(1)?, constants)?),
            "compressed_table" => {
                csp::compressed_table(ints(0)?, each(&arg(1)?, |row| each(row, constants))?)
            }
            "bin_packing" => csp::bin_packing(ints(0)?, constants(&arg(1)?)?, ints(2)?),
            "bin_loads" => csp::bin_loads(ints(0)?, constants(&arg(1)?)?, ints(2)?),
            "no_overlap" => csp::no_overlap(intervals(0)?),
            "no_overlap_2d" => csp::no_overlap_2d(intervals(0)?.into_iter().zip(intervals(1)?)),
            "cumulative" => csp::cumulative_of(intervals(0)?, ints(1)?, self.integer(&arg(2)?)?),
            "global_cardinality" => {
                csp::global_cardinality(ints(0)?, constants(&arg(1)?)?.into_iter().zip(ints(2)?))
            }
            "regular" => {
                let transitions = each(&arg(1)?, |transition| {
                    let (from, value, to) = transition.extract()?;
                    Ok((from, self.constant(&value)?, to))
                })?;
                let accepting: Vec<usize> = arg(3)?.extract()?;
                csp::regular(ints(0)?, &Automaton::new(arg(2)?.extract()?, accepting, transitions))
            }
            "predicate" => self.predicate(arg(0)?, &arg(1)?)?,
            _ => return Err(PyTypeError::new_err(format!("there is no function {name}"))),
        })
    }

    fn interval(&self, interval: &Node<'_>) -> PyResult<Interval> {
        let [start, duration, presence] =
            ["start", "duration", "presence"].map(|it| interval.getattr(it));
        let (interval, presence) =
            (Interval::new(self.integer(&start?)?, self.integer(&duration?)?), presence?);
        Ok(if presence.is_none() {
            interval
        } else {
            interval.only_if(self.constraint(&presence)?)
        })
    }

    fn predicate(&self, function: Node<'_>, scope: &Node<'_>) -> PyResult<Constraint> {
        let mut variables = Variables::default();
        each(scope, |var| self.model.variable(var).map(|variable| variables.push(variable)))?;
        self.count(variables.all.len())?;
        let (function, failure) =
            (Function::new(function, self.is_kept), self.model.failure.clone());
        Ok(csp::predicate((variables.ints.clone(), variables.bools.clone()), move |values| {
            let call = |py: Python<'_>| {
                let values = PyTuple::new(py, variables.merge(values));
                let holds = values.and_then(|values| function.get(py)?.call1(values)?.is_truthy());
                holds.map_err(|error| failure.set(error)).unwrap_or(false)
            };
            failure.get().is_none() && Python::try_attach(call).unwrap_or(false)
        }))
    }
}

/// A predicate's function. The garbage collector cannot see into the engine, so a strong reference
/// from there would keep alive for ever a model that its own function refers to.
enum Function {
    Weak(Py<PyWeakrefReference>),
    Strong(Py<PyAny>),
}

impl Function {
    fn new(function: Node<'_>, is_kept: bool) -> Self {
        match PyWeakrefReference::new(&function) {
            Ok(weak) if is_kept => Self::Weak(weak.unbind()),
            _ => Self::Strong(function.unbind()),
        }
    }

    fn get<'py>(&self, py: Python<'py>) -> PyResult<Node<'py>> {
        match self {
            Self::Weak(weak) => weak
                .bind(py)
                .upgrade()
                .ok_or_else(|| PyReferenceError::new_err("the model is gone")),
            Self::Strong(function) => Ok(function.bind(py).clone()),
        }
    }
}

/// Applies `op` to the top of the stack.
fn operation(op: &str, stack: &mut Vec<Term>) -> PyResult<Term> {
    let right = pop(stack)?;
    match op {
        "neg" => return Ok(Term::Integer(-right.integer())),
        "~" => return Ok(Term::Truth(!right.truth()?)),
        "|" => return Ok(Term::Truth(pop(stack)?.truth()? | right.truth()?)),
        "&" => return Ok(Term::Truth(pop(stack)?.truth()? & right.truth()?)),
        _ => {}
    }
    let (left, right) = (pop(stack)?.integer(), right.integer());
    Ok(match op {
        "+" => Term::Integer(left + right),
        "-" => Term::Integer(left - right),
        "*" => Term::Integer(left * right),
        "**" => Term::Integer(left.pow(right)),
        "quotient" => Term::Integer(left / right),
        "remainder" => Term::Integer(left % right),
        "==" => Term::Truth(left.eq(right)),
        "!=" => Term::Truth(left.ne(right)),
        "<=" => Term::Truth(left.le(right)),
        ">=" => Term::Truth(left.ge(right)),
        "<" => Term::Truth(left.lt(right)),
        ">" => Term::Truth(left.gt(right)),
        _ => return Err(PyTypeError::new_err(format!("there is no operator {op}"))),
    })
}

fn pop(stack: &mut Vec<Term>) -> PyResult<Term> {
    stack.pop().ok_or_else(|| PyTypeError::new_err("an operator has no operand"))
}

fn number(node: &Node<'_>) -> PyResult<i64> {
    node.extract().map_err(|_| mistake(csp::Error::Overflow))
}

fn each<T>(list: &Node<'_>, mut read: impl FnMut(&Node<'_>) -> PyResult<T>) -> PyResult<Vec<T>> {
    list.try_iter()?.map(|item| read(&item?)).collect()
}
