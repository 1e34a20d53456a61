//! Variables, offset views, atoms (atomic constraints), reasons and domain events.

use std::ops::{BitOr, Not};

/// A variable's index in its model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct VarId(u32);

impl VarId {
    /// Every model's first variable, whose only value is 0.
    pub const ZERO: Self = Self(0);

    pub fn new(index: usize) -> Self {
        Self(u32::try_from(index).expect("memory runs out long before variable numbers do"))
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The offset view `var + offset`. A constant is an offset from [`VarId::ZERO`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct View {
    pub var: VarId,
    pub offset: i64,
}

impl View {
    pub const fn constant(value: i64) -> Self {
        Self { var: VarId::ZERO, offset: value }
    }

    /// The view's value, given each variable's.
    #[inline]
    pub fn value_in(self, values: &[i64]) -> i64 {
        values[self.var.index()] + self.offset
    }
}

impl From<VarId> for View {
    #[inline]
    fn from(var: VarId) -> Self {
        Self { var, offset: 0 }
    }
}

/// How a variable compares with a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Relation {
    /// `x = v`
    Eq,
    /// `x != v`
    Ne,
    /// `x <= v`
    Le,
    /// `x >= v`
    Ge,
}

impl std::fmt::Display for Relation {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(match self {
            Self::Eq => "=",
            Self::Ne => "!=",
            Self::Le => "<=",
            Self::Ge => ">=",
        })
    }
}

/// `x = v`, `x != v`, `x <= v` or `x >= v`: the form of every decision and every pruning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Atom {
    pub var: VarId,
    pub relation: Relation,
    pub value: i64,
}

impl Atom {
    /// Always holds.
    pub const TRUE: Self = Self { var: VarId::ZERO, relation: Relation::Le, value: 0 };

    #[inline]
    fn new(view: View, relation: Relation, value: i64) -> Self {
        Self { var: view.var, relation, value: value - view.offset }
    }

    #[inline]
    pub fn is(view: impl Into<View>, value: i64) -> Self {
        Self::new(view.into(), Relation::Eq, value)
    }

    #[inline]
    pub fn is_not(view: impl Into<View>, value: i64) -> Self {
        Self::new(view.into(), Relation::Ne, value)
    }

    #[inline]
    pub fn at_most(view: impl Into<View>, value: i64) -> Self {
        Self::new(view.into(), Relation::Le, value)
    }

    #[inline]
    pub fn at_least(view: impl Into<View>, value: i64) -> Self {
        Self::new(view.into(), Relation::Ge, value)
    }

    /// That `bit`, which is 0 or 1, has this `truth`.
    pub fn bit(bit: View, truth: bool) -> Self {
        if truth { Self::at_least(bit, 1) } else { Self::at_most(bit, 0) }
    }

    /// Whether every integer that this allows, `other` allows too. They share their variable.
    #[inline]
    pub fn implies(self, other: Self) -> bool {
        match (self.relation, other.relation) {
            (Relation::Eq, _) => other.allows(self.value),
            (_, Relation::Ne) => !self.allows(other.value),
            (Relation::Le, Relation::Le) => self.value <= other.value,
            (Relation::Ge, Relation::Ge) => self.value >= other.value,
            _ => false,
        }
    }

    /// The event to subscribe to, to be woken when the atom becomes true.
    pub fn watch(self) -> (VarId, Events) {
        let events = match self.relation {
            Relation::Eq => Events::FIXED,
            Relation::Ne => Events::DOMAIN,
            Relation::Le => Events::MAX,
            Relation::Ge => Events::MIN,
        };
        (self.var, events)
    }

    #[inline]
    pub fn allows(self, value: i64) -> bool {
        match self.relation {
            Relation::Eq => value == self.value,
            Relation::Ne => value != self.value,
            Relation::Le => value <= self.value,
            Relation::Ge => value >= self.value,
        }
    }
}

impl Not for Atom {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        let (relation, value) = match self.relation {
            Relation::Eq => (Relation::Ne, self.value),
            Relation::Ne => (Relation::Eq, self.value),
            Relation::Le => (Relation::Ge, self.value + 1),
            Relation::Ge => (Relation::Le, self.value - 1),
        };
        Self { var: self.var, relation, value }
    }
}

/// The reason for a change. Explanations are lazy: this only says where to get one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Reason {
    /// A decision, or the negation of one that failed.
    #[default]
    Branching,
    /// The rule with this number, as it was posted.
    Rule(u32),
    /// The clause with this `ClauseRef`.
    Clause(u32),
    /// A binary clause or an at-most-one, and the number of its rule. The reason data is the true
    /// literal that implied the change.
    Implication(u32),
    /// All the decisions so far, where no shorter reason is known.
    AllDecisions,
    /// A not-equal of the rule with this number.
    NotEqual(u32),
    /// The propagator with this number.
    Propagator(u32),
    /// The atoms that the engine has listed under this number.
    Listed(u32),
}

/// The values that are left hold no solution, so the search must go back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the values that are left hold no solution")]
pub struct Conflict;

/// A set of the ways in which a domain can change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Events(u8);

impl Events {
    /// Any value was lost.
    pub const DOMAIN: Self = Self(1);
    pub const MIN: Self = Self(2);
    pub const MAX: Self = Self(4);
    pub const BOUNDS: Self = Self(Self::MIN.0 | Self::MAX.0);
    /// One value is left.
    pub const FIXED: Self = Self(8);
    /// The search instantiated the variable.
    pub const INSTANTIATED: Self = Self(16);
    pub const ALL: Self = Self(31);

    /// These events if `happened`, and otherwise none.
    #[inline]
    pub fn when(self, happened: bool) -> Self {
        Self(self.0 * u8::from(happened))
    }

    #[inline]
    pub fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Events {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
