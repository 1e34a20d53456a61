//! The table of a model's variables, shared with its solutions.

use std::num::NonZeroU64;
use std::ops::Index;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::Labels;
use super::value::Symbols;
use super::var::Handle;
use crate::Error;
use crate::store::{Conflict, Holes, Store, VarId, View};

/// A least and a greatest value, wide enough to hold an overflow.
pub(crate) type Bounds = (i128, i128);

#[derive(Clone)]
pub(crate) struct Declaration {
    pub name: Box<str>,
    pub min: i64,
    pub max: i64,
    /// Only a variable whose values were listed has any.
    pub holes: Option<Box<Holes>>,
    pub labels: Labels,
    /// Auxiliary variables, which stand for parts of expressions, have none.
    pub user: Option<Identity>,
}

#[derive(Clone, Copy)]
pub(crate) struct Identity {
    /// Unique in the process, so that no other model's variable passes for this one.
    tag: NonZeroU64,
    /// How many of the user's variables came before.
    pub position: usize,
}

impl Declaration {
    fn auxiliary(min: i64, max: i64) -> Self {
        let (name, holes) = Default::default();
        Self { name, min, max, holes, labels: Labels::Integer, user: None }
    }
}

#[derive(Clone)]
pub(crate) struct Variables {
    declarations: Arc<Vec<Declaration>>,
    pub symbols: Symbols,
}

impl Default for Variables {
    /// Holds only [`VarId::ZERO`].
    fn default() -> Self {
        Self {
            declarations: Arc::new(vec![Declaration::auxiliary(0, 0)]),
            symbols: Symbols::default(),
        }
    }
}

impl Variables {
    fn push(&mut self, declaration: Declaration) -> VarId {
        let all = Arc::make_mut(&mut self.declarations);
        crate::memory::reserve(all, 1);
        all.push(declaration);
        VarId::new(self.declarations.len() - 1)
    }

    pub(super) fn declare(&mut self, declaration: Declaration) -> Handle {
        static ISSUED: AtomicU64 = AtomicU64::new(0);
        let tag = NonZeroU64::MIN.saturating_add(ISSUED.fetch_add(1, Ordering::Relaxed));
        let last = self.declarations.iter().rev().find_map(|earlier| earlier.user);
        let user = Some(Identity { tag, position: last.map_or(0, |last| last.position + 1) });
        Handle { var: self.push(Declaration { user, ..declaration }), tag }
    }

    pub(crate) fn auxiliary(&mut self, min: i64, max: i64) -> VarId {
        self.push(Declaration::auxiliary(min, max))
    }

    /// Drops the variables from number `len` on, which nothing refers to.
    pub(super) fn truncate(&mut self, len: usize) {
        if len < self.len() {
            Arc::make_mut(&mut self.declarations).truncate(len);
        }
    }

    /// The least and greatest declared values of `view`.
    pub fn bounds(&self, View { var, offset }: View) -> Bounds {
        (i128::from(self[var].min + offset), i128::from(self[var].max + offset))
    }

    /// The values of `var`, if they were listed.
    pub fn listed(&self, var: VarId) -> Option<impl Iterator<Item = i64>> {
        let Declaration { min, max, holes: Some(ref holes), .. } = self[var] else { return None };
        let next = move |&value: &i64| (value < max).then(|| holes.skip_up(value + 1));
        Some(std::iter::successors(Some(min), next))
    }

    /// Keeps the declared values of `var` within these bounds.
    pub fn narrow(&mut self, var: VarId, (low, high): Bounds) -> Result<(), Conflict> {
        let Declaration { min, max, ref holes, .. } = self[var];
        let (low, high) = (low.max(min.into()), high.min(max.into()));
        if low > high {
            return Err(Conflict);
        }
        let (low, high) = (low as i64, high as i64);
        let (low, high) =
            holes.as_ref().map_or((low, high), |it| (it.skip_up(low), it.skip_down(high)));
        if low > high {
            return Err(Conflict);
        }
        if (low, high) != (min, max) {
            let declaration = &mut Arc::make_mut(&mut self.declarations)[var.index()];
            (declaration.min, declaration.max) = (low, high);
        }
        Ok(())
    }

    /// Keeps the declared values of `var` among `values`.
    pub fn keep_only(&mut self, var: VarId, mut values: Vec<i64>) -> Result<(), Conflict> {
        let Declaration { min, max, holes, .. } =
            &mut Arc::make_mut(&mut self.declarations)[var.index()];
        let is_hole = |value| holes.as_ref().is_some_and(|holes| holes.contains(value));
        values.retain(|&value| (*min..=*max).contains(&value) && !is_hole(value));
        values.sort_unstable();
        (*min, *max) = (*values.first().ok_or(Conflict)?, values[values.len() - 1]);
        *holes = Some(Box::new(Holes::among(&values)));
        Ok(())
    }

    pub fn resolve(&self, handle: Handle) -> Result<VarId, Error> {
        let tag = self.declarations.get(handle.var.index()).and_then(|found| Some(found.user?.tag));
        if tag == Some(handle.tag) { Ok(handle.var) } else { Err(Error::ForeignVariable) }
    }

    /// The user's handle on `var`, unless it is auxiliary.
    pub fn handle(&self, var: VarId) -> Option<Handle> {
        self[var].user.map(|user| Handle { var, tag: user.tag })
    }

    pub fn len(&self) -> usize {
        self.declarations.len()
    }

    /// Every variable, the auxiliary ones too.
    pub fn ids(&self) -> impl Iterator<Item = VarId> + use<> {
        (0..self.declarations.len()).map(VarId::new)
    }

    /// The user's variables, in declaration order.
    pub fn declared(&self) -> impl Iterator<Item = VarId> {
        self.ids().filter(|&var| self[var].user.is_some())
    }

    /// A store with every variable's declared values.
    pub fn store(&self) -> Store {
        let mut store = Store::default();
        self.extend_store(&mut store);
        store
    }

    /// Adds the variables that `store` lacks.
    pub fn extend_store(&self, store: &mut Store) {
        store.reserve(self.len() - store.len());
        for Declaration { min, max, holes, .. } in &self.declarations[store.len()..] {
            store.add(*min, *max, holes.as_deref().cloned().unwrap_or_default());
        }
    }
}

impl Index<VarId> for Variables {
    type Output = Declaration;

    fn index(&self, var: VarId) -> &Declaration {
        &self.declarations[var.index()]
    }
}
