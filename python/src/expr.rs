//! The base of `csp_engine.Expr`, with the operators that large models are mostly built from.
//!
//! Each joins the tokens of two integers or integer expressions. It leaves any other operand to
//! `csp_engine.expr`, which converts or refuses it.

use pyo3::basic::CompareOp;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyInt, PyString, PyTuple, PyType};
use pyo3::{PyTraverseError, PyVisit, intern};

/// More tokens than this are shared and not copied, so that `sum` takes linear time.
const MOST_COPIED: usize = 32;

const MODULE: &str = "csp_engine.expr";

type Object<'py> = Bound<'py, PyAny>;

#[derive(IntoPyObjectRef)]
pub enum Source {
    Tokens(Py<PyTuple>),
    /// A variable, which is its own token. A copy has the same id.
    Id(u64),
}

#[pyclass(subclass, frozen, module = "csp_engine._native")]
pub struct Expr {
    #[pyo3(get, name = "_source")]
    pub source: Source,
    /// Whether its values are integers, and not labels.
    is_integer: bool,
}

#[pymethods]
impl Expr {
    #[new]
    #[pyo3(signature = (source, is_integer = true, /))]
    fn new(source: &Object<'_>, is_integer: bool) -> PyResult<Self> {
        let source = match source.cast_exact::<PyTuple>() {
            Ok(tokens) => Source::Tokens(tokens.clone().unbind()),
            Err(_) => Source::Id(source.extract()?),
        };
        Ok(Self { source, is_integer })
    }

    #[getter(_tokens)]
    pub fn tokens<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        match &this.get().source {
            Source::Tokens(tokens) => Ok(tokens.bind(this.py()).clone()),
            Source::Id(_) => PyTuple::new(this.py(), [this]),
        }
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        match &self.source {
            Source::Tokens(tokens) => visit.call(tokens),
            Source::Id(_) => Ok(()),
        }
    }

    fn __add__<'py>(this: &Bound<'py, Self>, other: &Object<'py>) -> PyResult<Object<'py>> {
        arithmetic(this, intern!(this.py(), "+"), other)
    }

    fn __radd__<'py>(this: &Bound<'py, Self>, other: &Object<'py>) -> PyResult<Object<'py>> {
        // `sum` starts from 0, which is not worth showing.
        if other.is_exact_instance_of::<PyInt>() && !other.is_truthy()? {
            return this.pos();
        }
        arithmetic(other, intern!(this.py(), "+"), this)
    }

    fn __sub__<'py>(this: &Bound<'py, Self>, other: &Object<'py>) -> PyResult<Object<'py>> {
        arithmetic(this, intern!(this.py(), "-"), other)
    }

    fn __rsub__<'py>(this: &Bound<'py, Self>, other: &Object<'py>) -> PyResult<Object<'py>> {
        arithmetic(other, intern!(this.py(), "-"), this)
    }

    fn __mul__<'py>(this: &Bound<'py, Self>, other: &Object<'py>) -> PyResult<Object<'py>> {
        arithmetic(this, intern!(this.py(), "*"), other)
    }

    fn __rmul__<'py>(this: &Bound<'py, Self>, other: &Object<'py>) -> PyResult<Object<'py>> {
        arithmetic(other, intern!(this.py(), "*"), this)
    }

    fn __richcmp__<'py>(
        this: &Bound<'py, Self>,
        other: &Object<'py>,
        op: CompareOp,
    ) -> PyResult<Object<'py>> {
        static CONSTRAINT: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        let py = this.py();
        let op = match op {
            CompareOp::Eq => intern!(py, "=="),
            CompareOp::Ne => intern!(py, "!="),
            CompareOp::Le => intern!(py, "<="),
            CompareOp::Ge => intern!(py, ">="),
            CompareOp::Lt => intern!(py, "<"),
            CompareOp::Gt => intern!(py, ">"),
        };
        CONSTRAINT.import(py, MODULE, "Constraint")?.call1((binary(this, op, other)?,))
    }
}

fn arithmetic<'py>(
    left: &Object<'py>,
    op: &Bound<'py, PyString>,
    right: &Object<'py>,
) -> PyResult<Object<'py>> {
    static EXPR: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    EXPR.import(op.py(), MODULE, "Expr")?.call1((binary(left, op, right)?,))
}

/// The tokens of `left op right`.
#[pyfunction]
pub fn binary<'py>(
    left: &Object<'py>,
    op: &Bound<'py, PyString>,
    right: &Object<'py>,
) -> PyResult<Bound<'py, PyTuple>> {
    static OPERANDS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let (py, mut tokens) = (op.py(), Vec::with_capacity(MOST_COPIED));
    if is_integer(left) && is_integer(right) {
        append(&mut tokens, left);
        append(&mut tokens, right);
    } else {
        let operands = OPERANDS.import(py, MODULE, "operands")?.call1((left, op, right))?;
        for operand in operands.cast::<PyTuple>()? {
            append(&mut tokens, &operand);
        }
    }
    tokens.push(op.clone().into_any());
    PyTuple::new(py, tokens)
}

fn is_integer(item: &Object<'_>) -> bool {
    item.is_exact_instance_of::<PyInt>() || item.cast::<Expr>().is_ok_and(|it| it.get().is_integer)
}

fn append<'py>(tokens: &mut Vec<Object<'py>>, item: &Object<'py>) {
    match item.cast::<Expr>().map(|expr| &expr.get().source) {
        Ok(Source::Tokens(more)) => match more.bind(item.py()) {
            more if more.len() <= MOST_COPIED => tokens.extend(more),
            more => tokens.push(more.clone().into_any()),
        },
        _ => tokens.push(item.clone()),
    }
}
