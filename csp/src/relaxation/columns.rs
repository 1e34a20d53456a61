//! Gives columns to variables and atoms, and links the atoms of each variable by rows.

use std::collections::HashMap;

use super::linearizer::{Linearizer, Term};
use super::row::{Bounds, Column, FAR, Sum};
use crate::store::{Atom, Relation, Store, VarId};

/// A longer chain of scaled variables is not followed, so that nothing overflows.
const MOST_SCALE: i128 = 1 << 30;
/// Nor is one of more links, as following each from its start would take quadratic time.
const LONGEST_CHAIN: usize = 32;
/// With more values, a bound is linked to the variable and not to the atoms of its values.
const MOST_TO_ADD_UP: u64 = 64;

/// `scale * var + offset`
#[derive(Clone, Copy)]
struct Affine {
    var: VarId,
    scale: i128,
    offset: i128,
}

/// A sum, and the range that it must lie in.
pub(super) type Draft = (Sum, (i128, i128));

pub(super) struct Columns<'s> {
    store: &'s Store,
    /// The variables that an equation ties to one other, whose atoms they then share.
    aliases: HashMap<VarId, Affine>,
    indices: HashMap<Column, u32>,
    /// The hidden ones come first.
    pub list: Vec<Column>,
    pub bounds: Vec<Bounds>,
}

impl<'s> Columns<'s> {
    pub fn new(rows: &Linearizer<'s>) -> Self {
        let hidden = rows.hidden as usize;
        let (list, bounds) = (vec![Column::Hidden; hidden], vec![(0, 1); hidden]);
        let (store, aliases, indices) = (rows.store, HashMap::new(), HashMap::new());
        let mut columns = Self { store, aliases, indices, list, bounds };
        for statement in rows.statements.iter().filter(|it| it.condition == Atom::TRUE) {
            if let [(a, Term::Integer(x)), (b, Term::Integer(y))] =
                rows.terms[statement.terms.clone()]
                && statement.range.0 == statement.range.1
            {
                let sides = [(a, x), (b, y)].map(|(factor, view)| {
                    let (Affine { var, scale, offset }, factor) =
                        (columns.resolve(view.var), i128::from(factor));
                    Affine {
                        var,
                        scale: factor * scale,
                        offset: factor * (offset + i128::from(view.offset)),
                    }
                });
                columns.equate(sides, statement.range.0);
            }
        }
        columns
    }

    fn resolve(&self, var: VarId) -> Affine {
        let mut whole = Affine { var, scale: 1, offset: 0 };
        for _ in 0..LONGEST_CHAIN {
            let Some(inner) = self.aliases.get(&whole.var) else { break };
            let (scale, offset) =
                (whole.scale * inner.scale, whole.scale * inner.offset + whole.offset);
            if scale.abs() > MOST_SCALE || offset.abs() > i64::MAX.into() {
                break;
            }
            whole = Affine { var: inner.var, scale, offset };
        }
        whole
    }

    fn equate(&mut self, mut sides: [Affine; 2], total: i128) {
        sides.sort_by_key(|side| (side.scale.abs() == 1, side.var));
        let [kept, gone] = sides;
        let (scale, offset) = (-gone.scale * kept.scale, total - kept.offset - gone.offset);
        let is_free =
            |side: Affine| !self.aliases.contains_key(&side.var) && !self.store.is_fixed(side.var);
        let is_small = kept.scale.abs() <= MOST_SCALE && offset.abs() <= i64::MAX.into();
        if gone.scale.abs() == 1
            && kept.var != gone.var
            && is_small
            && sides.into_iter().all(is_free)
        {
            let alias = Affine { var: kept.var, scale, offset: gone.scale * offset };
            self.aliases.insert(gone.var, alias);
        }
    }

    fn index(&mut self, column: Column) -> u32 {
        *self.indices.entry(column).or_insert_with(|| {
            self.list.push(column);
            self.bounds.extend(column.bounds(self.store));
            self.list.len() as u32 - 1
        })
    }

    /// Adds `factor * term` to `sum`.
    pub fn add(&mut self, sum: &mut Sum, factor: i128, term: Term) {
        match term {
            Term::Hidden(index) => sum.terms.push((index, factor)),
            Term::Atom(atom) => self.add_atom(sum, factor, self.resolve_atom(atom)),
            Term::Integer(view) => {
                let Affine { var, scale, offset } = self.resolve(view.var);
                let mut own = Sum::constant(offset + i128::from(view.offset));
                let (min, max) = self.store.bounds(var);
                if self.store.size(var) > 2 {
                    own.terms.push((self.index(Column::Integer(var)), scale));
                } else {
                    own.constant += scale * i128::from(min);
                    self.add_atom(&mut own, scale * i128::from(max - min), Atom::is(var, max));
                }
                sum.add(factor, &own);
            }
        }
    }

    fn resolve_atom(&self, atom: Atom) -> Atom {
        let Affine { var, scale, offset } = self.resolve(atom.var);
        let (value, (min, max)) = (i128::from(atom.value) - offset, self.store.bounds(var));
        let near = |value: i128| value.clamp((min - 1).into(), (max + 1).into()) as i64;
        match atom.relation {
            Relation::Ne | Relation::Ge => !self.resolve_atom(!atom),
            Relation::Eq if value % scale == 0 => Atom::is(var, near(value / scale)),
            Relation::Eq => !Atom::TRUE,
            Relation::Le if scale > 0 => Atom::at_most(var, near(value.div_euclid(scale))),
            Relation::Le => Atom::at_least(var, near(-value.div_euclid(-scale))),
        }
    }

    /// Atoms that say the same of the present domain share a column.
    fn add_atom(&mut self, sum: &mut Sum, factor: i128, atom: Atom) {
        let (store, var) = (self.store, atom.var);
        if let Some(truth) = store.truth(atom) {
            sum.constant += factor * i128::from(truth);
            return;
        }
        let max = store.max(var);
        let (positive, is_negated) = match atom.relation {
            _ if store.size(var) == 2 => (Atom::is(var, max), !atom.allows(max)),
            Relation::Eq | Relation::Ne => {
                (Atom::is(var, atom.value), atom.relation == Relation::Ne)
            }
            Relation::Le | Relation::Ge => {
                let is_upper = atom.relation == Relation::Le;
                let least = store.next_above(var, atom.value - i64::from(!is_upper)).unwrap_or(max);
                (Atom::at_least(var, least), is_upper)
            }
        };
        sum.constant += if is_negated { factor } else { 0 };
        sum.terms
            .push((self.index(Column::Atom(positive)), if is_negated { -factor } else { factor }));
    }

    /// The rows that tie the atoms of each variable to it, and to each other.
    pub fn links(&mut self) -> Vec<Draft> {
        let atom =
            |column: &Column| if let Column::Atom(atom) = *column { Some(atom) } else { None };
        let mut atoms: Vec<Atom> = self.list.iter().filter_map(atom).collect();
        atoms.retain(|atom| self.store.size(atom.var) > 2);
        atoms.sort_by_key(|atom| (atom.var, atom.relation == Relation::Ge, atom.value));
        let mut drafts = Vec::new();
        for own in atoms.chunk_by(|a, b| a.var == b.var) {
            let (equal, orders) =
                own.split_at(own.partition_point(|it| it.relation == Relation::Eq));
            let (var, size) = (own[0].var, self.store.size(own[0].var));
            let is_full = 2 * equal.len() as u64 >= size;
            let adds_up = is_full && size <= MOST_TO_ADD_UP;
            if !equal.is_empty() && !orders.is_empty() && !adds_up {
                self.index(Column::Integer(var));
            }
            if is_full {
                self.link_all_values(var, if adds_up { orders } else { &[] }, &mut drafts);
            } else {
                self.link_some_values(var, equal, &mut drafts);
            }
            if !adds_up {
                self.link_orders(var, orders, &mut drafts);
            }
        }
        drafts
    }

    fn sum(&mut self, atoms: impl IntoIterator<Item = (i64, Atom)>) -> Sum {
        let terms = atoms.into_iter().map(|(a, atom)| (self.index(Column::Atom(atom)), a.into()));
        Sum { terms: terms.collect(), constant: 0 }
    }

    /// Puts `var - atoms` within `range`, if `var` has a column.
    fn link(
        &mut self,
        var: VarId,
        atoms: impl Iterator<Item = (i64, Atom)>,
        range: (i128, i128),
    ) -> Option<Draft> {
        let column = *self.indices.get(&Column::Integer(var))?;
        let mut sum = self.sum(atoms.map(|(a, atom)| (-a, atom)));
        sum.terms.push((column, 1));
        Some((sum, range))
    }

    fn link_all_values(&mut self, var: VarId, orders: &[Atom], drafts: &mut Vec<Draft>) {
        let (store, min) = (self.store, self.store.min(var));
        let atoms = || store.values(var).map(move |value| Atom::is(var, value));
        drafts.push((self.sum(atoms().map(|atom| (1, atom))), (1, 1)));
        let rises = atoms().map(|atom| (atom.value - min, atom));
        drafts.extend(self.link(var, rises, (min.into(), min.into())));
        for &order in orders {
            let allowed = atoms().filter(|atom| order.allows(atom.value)).map(|atom| (1, atom));
            drafts.push((self.sum(allowed.chain([(-1, order)])), (0, 0)));
        }
    }

    fn link_some_values(&mut self, var: VarId, equal: &[Atom], drafts: &mut Vec<Draft>) {
        let (min, max) = self.store.bounds(var);
        drafts.push((self.sum(equal.iter().map(|&atom| (1, atom))), (0, 1)));
        for (end, range) in [(min, (min.into(), FAR)), (max, (-FAR, max.into()))] {
            drafts.extend(self.link(
                var,
                equal.iter().map(|&atom| (atom.value - end, atom)),
                range,
            ));
        }
    }

    fn link_orders(&mut self, var: VarId, orders: &[Atom], drafts: &mut Vec<Draft>) {
        for pair in orders.windows(2) {
            drafts.push((self.sum([(1, pair[0]), (-1, pair[1])]), (0, 1)));
        }
        // The least and the greatest value from each atom up to the next.
        let (store, (min, max)) = (self.store, self.store.bounds(var));
        let floors = Vec::from_iter([min].into_iter().chain(orders.iter().map(|atom| atom.value)));
        let below = |atom: &Atom| store.next_below(var, atom.value).unwrap_or(min);
        let ceilings = Vec::from_iter(orders.iter().map(below).chain([max]));
        for (ends, range) in [(&floors, (min.into(), FAR)), (&ceilings, (-FAR, ceilings[0].into()))]
        {
            let steps = ends.windows(2).zip(orders).map(|(pair, &atom)| (pair[1] - pair[0], atom));
            drafts.extend(self.link(var, steps, range));
        }
    }
}
