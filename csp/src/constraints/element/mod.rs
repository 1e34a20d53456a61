//! The element constraint: a list indexed by a variable.

mod constants;
mod variables;

pub(super) use constants::ConstElement;

use super::extremum::clamp;
use crate::model::{
    Application, Bounds, Call, Define, Function, Node, Notation, Operator, Parameter, Tree,
};
use crate::propagation::Engine;
use crate::relaxation::{Linearizer, Term};
use crate::store::{Atom, Conflict, Store, View};
use crate::{Constraint, Error, Expr};

/// An index with more values would give the linear relaxation too many columns.
const MOST_TO_RELAX: u64 = 1 << 10;

/// The item of `items` at `index`, from 0. The index must not be able to miss the list; if it
/// can, use [`lookup`].
///
/// ```
/// use csp::{Model, element};
///
/// let mut model = Model::new();
/// let supplier = model.int("supplier", 0..=2);
/// let cheapest = model.minimise(element([70, 55, 60], supplier))?.unwrap();
/// assert_eq!(cheapest.get(supplier)?, 1);
/// # Ok::<(), csp::Error>(())
/// ```
pub fn element<T>(
    items: impl IntoIterator<Item = impl Into<Expr<T>>>,
    index: impl Into<Expr>,
) -> Expr<T> {
    let mut args = Expr::trees(items);
    let len = args.len();
    if len == 0 {
        return Expr::new(Error::NoItems("element").into());
    }
    args.push(index.into().tree);
    Expr::new(Call::bound_later(notation("element", len), args, move |model, args| {
        let (min, max) = model.variables.bounds(args[len]);
        match [min, max].into_iter().find(|index| !(0..len as i128).contains(index)) {
            Some(index) => Err(Error::IndexOutOfRange { index: index as i64, len }),
            None => Ok(Application::new(Element, args)),
        }
    }))
}

/// The item of `items` at `index`, from 0, where the index has values that miss the list.
///
/// There the lookup is undefined, as [division](Expr) by 0 is.
///
/// ```
/// use csp::{Model, lookup};
///
/// let mut model = Model::new();
/// let supplier = model.int("supplier", -9..=9);
/// model.add(lookup([70, 55, 60], supplier).ne(55));
/// assert_eq!(model.count()?, 2);
/// # Ok::<(), csp::Error>(())
/// ```
pub fn lookup<T>(
    items: impl IntoIterator<Item = impl Into<Expr<T>>>,
    index: impl Into<Expr>,
) -> Expr<T> {
    let mut args = Expr::trees(items);
    if args.is_empty() {
        return Expr::new(Error::NoItems("lookup").into());
    }
    let notation = notation("lookup", args.len());
    args.push(index.into().tree);
    Expr::new(Call::partial(notation, Element, args, precondition))
}

fn notation(name: &'static str, len: usize) -> Notation {
    Notation::new(name, [Parameter::List(len), Parameter::One])
}

fn precondition(args: &[Tree], bounds: &[Bounds]) -> Option<Constraint> {
    let len = args.len() - 1;
    (bounds[len].0 < 0 || bounds[len].1 >= len as i128).then(|| {
        let index: Expr = Expr::new(args[len].clone());
        index.ge(0) & index.lt(len as i64)
    })
}

/// The last argument is the index. One that misses the list gives the nearest item.
#[derive(Clone)]
struct Element;

impl Operator for Element {
    fn evaluate(&self, args: &[i64]) -> i64 {
        args[args[args.len() - 1].clamp(0, args.len() as i64 - 2) as usize]
    }

    fn function(&self) -> Option<Function> {
        Some(Function::Element)
    }

    fn bounds(&self, args: &[Bounds]) -> Bounds {
        let (min, max) = args[args.len() - 1];
        let [first, last] = [min, max].map(|at| at.clamp(0, args.len() as i128 - 2) as usize);
        args[first..=last].iter().fold(args[first], |a, b| (a.0.min(b.0), a.1.max(b.1)))
    }

    fn make_total(&self, args: &mut [View], define: &mut Define<'_>) -> Result<(), Error> {
        let len = args.len() - 1;
        args[len] = clamp(args[len], 0, len as i64 - 1, define)?;
        Ok(())
    }

    fn relax(&self, node: &Node, rows: &mut Linearizer) {
        let (store, index) = (rows.store, node.args[node.args.len() - 1]);
        if store.size(index) > MOST_TO_RELAX {
            return;
        }
        let choices =
            || store.values(index).map(|at| (Atom::is(index, at), node.args[at as usize]));
        let less_ends = |end: fn(&Store, View) -> i64| {
            let ends = choices()
                .map(move |(atom, item)| (store.min(node.result) - end(store, item), atom.into()));
            ends.chain([(1, Term::from(node.result))])
        };
        rows.at_least(less_ends(Store::min), store.min(node.result));
        rows.at_most(less_ends(Store::max), store.min(node.result));
        for (atom, item) in choices().filter(|choice| !store.is_fixed(choice.1)) {
            rows.when(atom, |rows| rows.equal([(1, node.result), (-1, item)], 0));
        }
    }

    fn post(&self, node: &Node, engine: &mut Engine, store: &mut Store) -> Result<(), Conflict> {
        let (items, index) = (&node.args[..node.args.len() - 1], node.args[node.args.len() - 1]);
        store.tighten_bounds(index, 0, items.len() as i64 - 1)?;
        match items.iter().map(|&item| store.value(item)).collect() {
            Some(list) => ConstElement::post(list, index, node.result, engine, store),
            None => variables::post(node, engine),
        }
        Ok(())
    }
}
