//! The user's values, and the integer codes that stand for them.
//!
//! An `i64` is its own code and a `bool` is 0 or 1. Values of any other type are numbered as the
//! model first meets them, so that equal values have equal codes in all its variables.

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::fmt::Debug;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

/// A type that a variable's values can have. Strings, integers, booleans and most enums qualify.
///
/// Arithmetic and order are for `i64` variables only.
pub trait Value: Clone + Eq + Hash + Debug + Send + Sync + 'static {}

impl<T: Clone + Eq + Hash + Debug + Send + Sync + 'static> Value for T {}

/// A [`Value`] of a type known only at run time.
pub trait Symbol: Any + Debug + Send + Sync {
    fn equals(&self, other: &dyn Symbol) -> bool;
    fn hash_into(&self, state: &mut dyn Hasher);
}

impl<T: Value> Symbol for T {
    fn equals(&self, other: &dyn Symbol) -> bool {
        (other as &dyn Any).downcast_ref() == Some(self)
    }

    fn hash_into(&self, mut state: &mut dyn Hasher) {
        self.hash(&mut state);
    }
}

impl PartialEq for dyn Symbol {
    fn eq(&self, other: &Self) -> bool {
        self.equals(other)
    }
}

impl Eq for dyn Symbol {}

impl Hash for dyn Symbol {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.hash_into(state);
    }
}

/// The code of an `i64` or a `bool`, which is the same in every model.
pub(super) fn plain_code(value: &dyn Any) -> Option<i64> {
    value.downcast_ref().copied().or_else(|| value.downcast_ref::<bool>().map(|&flag| flag.into()))
}

/// The codes that one model has given out, by type.
#[derive(Clone, Default)]
pub(crate) struct Symbols(Arc<HashMap<TypeId, Codes>>);

#[derive(Clone, Default)]
struct Codes {
    by_symbol: HashMap<Arc<dyn Symbol>, i64>,
    /// Indexed by code.
    symbols: Vec<Arc<dyn Symbol>>,
}

impl Symbols {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn code(&self, symbol: &dyn Symbol) -> Option<i64> {
        self.0.get(&(symbol as &dyn Any).type_id())?.by_symbol.get(symbol).copied()
    }

    pub fn encode(&mut self, symbol: Arc<dyn Symbol>) -> i64 {
        self.code(&*symbol).unwrap_or_else(|| {
            let of_type = Arc::make_mut(&mut self.0).entry((&*symbol as &dyn Any).type_id());
            let Codes { by_symbol, symbols } = of_type.or_default();
            let code = symbols.len() as i64;
            by_symbol.insert(Arc::clone(&symbol), code);
            symbols.push(symbol);
            code
        })
    }

    /// The value that `code`, which was given out for its type, stands for.
    pub(super) fn decode<T: Value>(&self, code: i64) -> T {
        let flag = code != 0;
        let plain = (&code as &dyn Any).downcast_ref().or((&flag as &dyn Any).downcast_ref());
        let symbol = || &*self.0[&TypeId::of::<T>()].symbols[code as usize] as &dyn Any;
        plain.or_else(|| symbol().downcast_ref()).cloned().expect("symbols are kept by type")
    }

    /// The distinct codes of `values`, upward, and the way back from them.
    pub(super) fn encode_domain<T: Value>(
        &mut self,
        values: impl IntoIterator<Item = T>,
    ) -> (Vec<i64>, Labels) {
        let (mut codes, mut symbols) = (Vec::new(), Vec::new());
        for value in values {
            codes.push(plain_code(&value).unwrap_or_else(|| {
                let symbol: Arc<dyn Symbol> = Arc::new(value);
                let code = self.encode(Arc::clone(&symbol));
                symbols.push((code, symbol));
                code
            }));
        }
        codes.sort_unstable();
        codes.dedup();
        symbols.sort_by_key(|&(code, _)| code);
        let labels = if TypeId::of::<T>() == TypeId::of::<bool>() {
            Labels::Boolean
        } else if symbols.is_empty() {
            Labels::Integer
        } else {
            Labels::Symbols(symbols.into())
        };
        (codes, labels)
    }
}

/// What one variable's codes stand for.
#[derive(Clone)]
pub enum Labels {
    Integer,
    Boolean,
    /// Sorted by code.
    Symbols(Arc<[(i64, Arc<dyn Symbol>)]>),
}

impl Labels {
    fn with_value<R>(&self, code: i64, read: impl FnOnce(&dyn Symbol) -> R) -> R {
        match self {
            Self::Integer => read(&code),
            Self::Boolean => read(&(code != 0)),
            Self::Symbols(symbols) => read(&*symbols[symbols.partition_point(|s| s.0 < code)].1),
        }
    }

    /// The value that `code`, one of the variable's own, stands for.
    pub(crate) fn decode<T: Value>(&self, code: i64) -> T {
        let value = self.with_value(code, |symbol| (symbol as &dyn Any).downcast_ref().cloned());
        value.expect("a `Var<T>` is only ever declared with values of type `T`")
    }

    /// The variable's codes, unless they are integers.
    pub(crate) fn codes(&self) -> Option<Vec<i64>> {
        match self {
            Self::Integer => None,
            Self::Boolean => Some(vec![0, 1]),
            Self::Symbols(symbols) => Some(symbols.iter().map(|&(code, _)| code).collect()),
        }
    }

    pub(super) fn has_symbol(&self, code: i64) -> bool {
        matches!(self, Self::Symbols(all) if all.binary_search_by_key(&code, |it| it.0).is_ok())
    }

    pub(crate) fn show(&self, code: i64) -> String {
        self.with_value(code, |symbol| format!("{symbol:?}"))
    }
}
