//! Groups of variables whose values are read together.

use super::var::Handle;
use super::{Expr, Labels, Tree, Value, Var};

/// One variable, or a tuple, array, slice or vector of scopes.
///
/// Its values have the same form: those of `(Var<i64>, [Var<bool>; 2])` are `(i64, [bool; 2])`.
pub trait Scope: Sealed {
    /// What the variables' values are read as.
    type Values;

    /// Calls `visit` with each variable in turn.
    #[doc(hidden)]
    fn for_each(&self, visit: &mut impl FnMut(Handle));

    /// Builds the values, asking `code` about each variable in turn.
    #[doc(hidden)]
    fn read<'l, E>(&self, code: &mut impl Reader<'l, E>) -> Result<Self::Values, E>;

    /// Appends `values` to `row` as constants, unless they have the wrong length.
    #[doc(hidden)]
    fn write(&self, values: Self::Values, row: &mut Row) -> bool;
}

/// Values of any types, one for each variable of a scope.
#[derive(Default)]
pub struct Row(pub(crate) Vec<Tree>);

impl Tree {
    pub fn variables(scope: &impl Scope) -> Vec<Self> {
        let mut variables = Vec::new();
        scope.for_each(&mut |handle| variables.push(Self::Var(handle)));
        variables
    }
}

pub trait Sealed {}

/// Gives a variable's code, and what its codes stand for.
pub trait Reader<'l, E>: FnMut(Handle) -> Result<(i64, &'l Labels), E> {}

impl<'l, E, F: FnMut(Handle) -> Result<(i64, &'l Labels), E>> Reader<'l, E> for F {}

impl<T> Sealed for Var<T> {}

impl<T: Value> Scope for Var<T> {
    type Values = T;

    fn for_each(&self, visit: &mut impl FnMut(Handle)) {
        visit(self.handle);
    }

    fn read<'l, E>(&self, code: &mut impl Reader<'l, E>) -> Result<T, E> {
        code(self.handle).map(|(code, labels)| labels.decode(code))
    }

    fn write(&self, value: T, row: &mut Row) -> bool {
        row.0.push(Expr::<T>::from(value).tree);
        true
    }
}

impl<S> Sealed for [S] {}

impl<S: Scope> Scope for [S] {
    type Values = Vec<S::Values>;

    fn for_each(&self, visit: &mut impl FnMut(Handle)) {
        self.iter().for_each(|scope| scope.for_each(visit));
    }

    fn read<'l, E>(&self, code: &mut impl Reader<'l, E>) -> Result<Self::Values, E> {
        self.iter().map(|scope| scope.read(code)).collect()
    }

    fn write(&self, values: Self::Values, row: &mut Row) -> bool {
        values.len() == self.len() && self.iter().zip(values).all(|(s, value)| s.write(value, row))
    }
}

impl<S> Sealed for Vec<S> {}

impl<S: Scope> Scope for Vec<S> {
    type Values = Vec<S::Values>;

    fn for_each(&self, visit: &mut impl FnMut(Handle)) {
        self[..].for_each(visit);
    }

    fn read<'l, E>(&self, code: &mut impl Reader<'l, E>) -> Result<Self::Values, E> {
        self[..].read(code)
    }

    fn write(&self, values: Self::Values, row: &mut Row) -> bool {
        self[..].write(values, row)
    }
}

impl<S, const N: usize> Sealed for [S; N] {}

impl<S: Scope, const N: usize> Scope for [S; N] {
    type Values = [S::Values; N];

    fn for_each(&self, visit: &mut impl FnMut(Handle)) {
        self[..].for_each(visit);
    }

    fn read<'l, E>(&self, code: &mut impl Reader<'l, E>) -> Result<Self::Values, E> {
        let mut values = [const { None }; N];
        for (value, scope) in values.iter_mut().zip(self) {
            *value = Some(scope.read(code)?);
        }
        Ok(values.map(|value| value.expect("the loop fills every place")))
    }

    fn write(&self, values: Self::Values, row: &mut Row) -> bool {
        self[..].write(values.into(), row)
    }
}

impl<S: ?Sized> Sealed for &S {}

impl<S: Scope + ?Sized> Scope for &S {
    type Values = S::Values;

    fn for_each(&self, visit: &mut impl FnMut(Handle)) {
        (**self).for_each(visit);
    }

    fn read<'l, E>(&self, code: &mut impl Reader<'l, E>) -> Result<Self::Values, E> {
        (**self).read(code)
    }

    fn write(&self, values: Self::Values, row: &mut Row) -> bool {
        (**self).write(values, row)
    }
}

macro_rules! tuple_scope {
    ($($S:ident.$i:tt),+) => {
        impl<$($S),+> Sealed for ($($S,)+) {}

        impl<$($S: Scope),+> Scope for ($($S,)+) {
            type Values = ($($S::Values,)+);

            fn for_each(&self, visit: &mut impl FnMut(Handle)) {
                $(self.$i.for_each(visit);)+
            }

            fn read<'l, E>(&self, code: &mut impl Reader<'l, E>) -> Result<Self::Values, E> {
                Ok(($(self.$i.read(code)?,)+))
            }

            fn write(&self, values: Self::Values, row: &mut Row) -> bool {
                $(self.$i.write(values.$i, row))&&+
            }
        }
    };
}

tuple_scope!(A.0, B.1);
tuple_scope!(A.0, B.1, C.2);
tuple_scope!(A.0, B.1, C.2, D.3);
tuple_scope!(A.0, B.1, C.2, D.3, F.4);
tuple_scope!(A.0, B.1, C.2, D.3, F.4, G.5);
