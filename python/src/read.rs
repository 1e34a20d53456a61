//! Reads the trees of `csp_engine.Expr` as the engine's expressions and constraints.
//!
//! A node has an `_op` and its `_args`. A leaf is a variable, a label or an integer.

use std::cell::Cell;

use csp::{Automaton, Constraint, Expr, Interval};
use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyString, PyTuple};

use crate::model::{Model, Variable, Variables};
use crate::{ModelError, mistake};

/// The deepest tree that is read, which keeps the stack safe. It is the engine's own limit.
const MAX_DEPTH: usize = 200;

/// A part that is shared is read each time, so a short loop can build a tree that fills the memory.
const MAX_NODES: usize = 10_000_000;

type Node<'py> = Bound<'py, PyAny>;

enum Term {
    Integer(Expr),
    Truth(Constraint),
}

pub struct Reader<'m> {
    model: &'m Model,
    depth: Cell<usize>,
    nodes: Cell<usize>,
}

impl Model {
    pub fn reader(&self) -> Reader<'_> {
        Reader { model: self, depth: Cell::new(0), nodes: Cell::new(0) }
    }
}

impl Reader<'_> {
    pub fn integer(&self, node: &Node<'_>) -> PyResult<Expr> {
        Ok(match self.term(node)? {
            Term::Integer(expr) => expr,
            Term::Truth(constraint) => constraint.indicator(),
        })
    }

    pub fn constraint(&self, node: &Node<'_>) -> PyResult<Constraint> {
        match self.term(node)? {
            Term::Truth(constraint) => Ok(constraint),
            Term::Integer(_) => Err(PyTypeError::new_err(format!("{node} is not a constraint"))),
        }
    }

    /// An integer, or the code of a label.
    pub fn constant(&self, node: &Node<'_>) -> PyResult<i64> {
        if node.is_instance_of::<PyInt>() {
            return node.extract();
        }
        let (codes, label) =
            (self.model.codes.bind(node.py()), node.getattr("_args")?.get_item(0)?);
        codes.call_method1(intern!(node.py(), "setdefault"), (label, codes.len()))?.extract()
    }

    fn term(&self, node: &Node<'_>) -> PyResult<Term> {
        if node.is_instance_of::<PyInt>() {
            return Ok(Term::Integer(node.extract::<i64>()?.into()));
        }
        if self.depth.replace(self.depth.get() + 1) > MAX_DEPTH {
            return Err(mistake(csp::Error::TooDeep));
        }
        if self.nodes.replace(self.nodes.get() + 1) > MAX_NODES {
            return Err(ModelError::new_err(format!("an expression has over {MAX_NODES} parts")));
        }
        let op = node.getattr(intern!(node.py(), "_op"))?.cast_into::<PyString>()?;
        let term = match op.to_str()? {
            "var" => match self.model.variable(node)? {
                Variable::Int(var) => Term::Integer(var.into()),
                Variable::Bool(var) => Term::Truth(var.into()),
            },
            "label" => Term::Integer(self.constant(node)?.into()),
            op => self.operation(op, &node.getattr(intern!(node.py(), "_args"))?.cast_into()?)?,
        };
        self.depth.set(self.depth.get() - 1);
        Ok(term)
    }

    fn operation(&self, op: &str, args: &Bound<'_, PyTuple>) -> PyResult<Term> {
        let int = |at| self.integer(&args.get_item(at)?);
        let ints = |at| each(&args.get_item(at)?, |item| self.integer(item));
        let truth = |at| self.constraint(&args.get_item(at)?);
        // A chain is the first so many items of a list, which longer chains share.
        let chain = || -> PyResult<_> {
            Ok(args.get_item(0)?.try_iter()?.take(args.get_item(1)?.extract()?))
        };
        let truths = || chain()?.map(|item| self.constraint(&item?)).collect::<PyResult<Vec<_>>>();
        Ok(match op {
            "+" => Term::Integer(chain()?.map(|item| self.integer(&item?)).sum::<PyResult<_>>()?),
            "*" => Term::Integer(int(0)? * int(1)?),
            "**" => Term::Integer(int(0)?.pow(int(1)?)),
            "quotient" => Term::Integer(int(0)? / int(1)?),
            "remainder" => Term::Integer(int(0)? % int(1)?),
            "abs" => Term::Integer(int(0)?.abs()),
            "minimum" => Term::Integer(csp::min(ints(0)?)),
            "maximum" => Term::Integer(csp::max(ints(0)?)),
            "count" => Term::Integer(csp::count::<i64>(ints(0)?, int(1)?)),
            "element" => Term::Integer(csp::element(ints(0)?, int(1)?)),
            "lookup" => Term::Integer(csp::lookup(ints(0)?, int(1)?)),
            "==" => Term::Truth(int(0)?.eq(int(1)?)),
            "!=" => Term::Truth(int(0)?.ne(int(1)?)),
            "<=" => Term::Truth(int(0)?.le(int(1)?)),
            ">=" => Term::Truth(int(0)?.ge(int(1)?)),
            "<" => Term::Truth(int(0)?.lt(int(1)?)),
            ">" => Term::Truth(int(0)?.gt(int(1)?)),
            "~" => Term::Truth(!truth(0)?),
            "|" => Term::Truth(csp::any(truths()?)),
            "&" => Term::Truth(csp::all(truths()?)),
            _ => Term::Truth(self.global(op, args)?),
        })
    }

    fn global(&self, op: &str, args: &Bound<'_, PyTuple>) -> PyResult<Constraint> {
        let arg = |at| args.get_item(at);
        let ints = |at| each(&arg(at)?, |item| self.integer(item));
        let intervals = |at| each(&arg(at)?, |item| self.interval(item));
        let constants = |list: &Node<'_>| each(list, |item| self.constant(item));
        Ok(match op {
            "all_different" => csp::all_different::<i64>(ints(0)?),
            "inverse" => csp::inverse(ints(0)?, ints(1)?),
            "circuit" => csp::circuit(ints(0)?),
            "subcircuit" => csp::subcircuit(ints(0)?),
            "routes" => csp::routes(ints(0)?, ints(1)?),
            "lex_less" => csp::lex_less(ints(0)?, ints(1)?),
            "lex_less_eq" => csp::lex_less_eq(ints(0)?, ints(1)?),
            "value_precede_chain" => csp::value_precede_chain(constants(&arg(0)?)?, ints(1)?),
            "table" => csp::table_of(ints(0)?, each(&arg(1)?, constants)?),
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
            "predicate" => self.predicate(arg(0)?.unbind(), &arg(1)?)?,
            _ => return Err(PyTypeError::new_err(format!("there is no operator {op}"))),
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

    fn predicate(&self, function: Py<PyAny>, scope: &Node<'_>) -> PyResult<Constraint> {
        let mut variables = Variables::default();
        each(scope, |var| self.model.variable(var).map(|variable| variables.push(variable)))?;
        let failure = self.model.failure.clone();
        Ok(csp::predicate((variables.ints.clone(), variables.bools.clone()), move |values| {
            let call = |py: Python<'_>| {
                let values = PyTuple::new(py, variables.merge(values));
                let holds = values.and_then(|values| function.bind(py).call1(values)?.is_truthy());
                holds.map_err(|error| failure.set(error)).unwrap_or(false)
            };
            failure.get().is_none() && Python::try_attach(call).unwrap_or(false)
        }))
    }
}

fn each<T>(list: &Node<'_>, mut read: impl FnMut(&Node<'_>) -> PyResult<T>) -> PyResult<Vec<T>> {
    list.try_iter()?.map(|item| read(&item?)).collect()
}
