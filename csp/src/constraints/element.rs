//! Looking up a list by a variable index.

use crate::model::{Application, Bounds, Call, Node, Operator, Tree};
use crate::propagation::{Cost, Network, Propagate};
use crate::store::{Conflict, Events, Store};
use crate::{Error, Expr};

/// The item of `items` at `index`, from 0. The index must not be able to miss the list.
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
        return Expr::new(Tree::Mistake(Error::NoItems("element")));
    }
    args.push(index.into().tree);
    Expr::new(Call::bound_later(args, move |model, args| {
        let (min, max) = model.variables.bounds(args[len]);
        match [min, max].into_iter().find(|index| !(0..len as i128).contains(index)) {
            Some(index) => Err(Error::IndexOutOfRange { index: index as i64, len }),
            None => Ok(Application::new(Element, args)),
        }
    }))
}

/// The last argument is the index.
struct Element;

impl Operator for Element {
    fn evaluate(&self, args: &[i64]) -> i64 {
        args[args[args.len() - 1] as usize]
    }

    fn bounds(&self, args: &[Bounds]) -> Bounds {
        let (first, last) = args[args.len() - 1];
        let reachable = args[first as usize..=last as usize].iter();
        reachable.fold(args[first as usize], |a, b| (a.0.min(b.0), a.1.max(b.1)))
    }

    fn post(&self, node: &Node, network: &mut Network, _: &mut Store) -> Result<(), Conflict> {
        network.add(
            Lookup { node: node.clone(), reachable: Vec::new() },
            node.watches(Events::DOMAIN),
        );
        Ok(())
    }
}

struct Lookup {
    node: Node,
    /// Scratch: the bounds of the items that the index can reach.
    reachable: Vec<(i64, i64)>,
}

impl Propagate for Lookup {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let Node { args, result, .. } = &self.node;
        let (index, result) = (args[args.len() - 1], *result);
        store.retain(index, |store, position| {
            let (min, max) = store.bounds(args[position as usize]);
            store.next_above(result, min - 1).is_some_and(|value| value <= max)
        })?;
        if let Some(position) = store.value(index) {
            let item = args[position as usize];
            store.confine(item, store.min(result), store.max(result))?;
            store.confine(result, store.min(item), store.max(item))?;
            store.retain_if_few(item, |store, value| store.contains(result, value))?;
            return store.retain_if_few(result, |store, value| store.contains(item, value));
        }

        self.reachable.clear();
        self.reachable.extend(store.values(index).map(|at| store.bounds(args[at as usize])));
        self.reachable.sort_unstable();
        let max = self.reachable.iter().fold(i64::MIN, |max, item| max.max(item.1));
        store.confine(result, self.reachable[0].0, max)?;
        // Values come upward, so an item that ends below one is no use to the next.
        let mut items = self.reachable.iter().peekable();
        store.retain_if_few(result, |_, value| {
            while items.next_if(|item| item.1 < value).is_some() {}
            items.peek().is_some_and(|item| item.0 <= value)
        })
    }

    fn cost(&self) -> Cost {
        Cost::Medium
    }
}
