//! Finds the rules that bitwise propagation can enforce, and decides whether it is worth it.

use super::rows::MOST_COLUMNS;
use super::sum::MOST_TERMS;
use super::values;
use super::words::{MOST_FILTERS, SLOTS, contains, set_of};
use super::{
    Bitwise, Bounds, Filter, Intersection, Pair, Permutation, Rows, Slot, Slots, Sum, Word, Words,
};
use crate::constraints::CompressedRow;
use crate::model::{Comparison, Node, Rule, Structure, Test};
use crate::store::{Store, VarId, View};

/// A model with no sum of distinct terms needs this many permutations, as a Latin square has.
const LEAST_PERMUTATIONS: usize = 4;
/// What a sum's slack may exceed the widest domain by, and still be examined.
const SLACK_MARGIN: i32 = 2;
/// A sum of distinct terms with more combinations than this is pruned as any other sum.
const MOST_COMBINATIONS: usize = 128;
/// A larger one could overflow a sum.
const MOST_COEFFICIENT: i64 = 1 << 24;
/// A longer table would take too long to read at each run.
const MOST_ROWS: usize = 1 << 12;

struct Builder<'s> {
    store: &'s Store,
    base: i64,
    views: Vec<View>,
    /// The slot of each variable that has one.
    slots: Vec<Option<Slot>>,
    words: Words,
    filters: Vec<(Filter, u32)>,
    /// Whether each slot is in a sum, and whether some terms of one must differ.
    summed: [bool; SLOTS],
    has_distinct_terms: bool,
}

/// The root of `rule`, if that is all of it.
fn plain(rule: &Rule) -> Option<&Node> {
    Some(rule.root()).filter(|root| rule.definitions().is_empty() && root.result.var == VarId::ZERO)
}

/// The arguments of `node`, if it makes them all differ.
fn distinct(node: &Node) -> Option<&[View]> {
    let is_distinct = matches!(node.operator.structure(), Structure::AllDifferent);
    (is_distinct && node.result.offset == 1).then_some(&node.args)
}

impl Bitwise {
    /// Takes what it can of `rules`, if that is most of them, and enough to gain by. Its variables
    /// are those of the all-differents, which must share sixteen values.
    pub fn new(rules: &[Rule], store: &mut Store) -> Option<Box<Self>> {
        if rules.len() > 8 * MOST_FILTERS {
            return None;
        }
        let mut builder = Builder::new(rules, store)?;
        let mut absorbed = vec![false; rules.len()];
        // Sums and tables come last, as they gain from knowing which variables differ.
        for is_late in [false, true] {
            for (number, rule) in rules.iter().enumerate() {
                let Some(node) = plain(rule).filter(|_| !rule.by_value) else { continue };
                if is_late == (node.args.len() > 2 && distinct(node).is_none()) {
                    absorbed[number] = builder.absorb(node, number as u32).is_some();
                }
            }
        }
        let most = absorbed.iter().filter(|&&is_absorbed| is_absorbed).count() >= rules.len() / 2;
        if !most
            || !builder.has_distinct_terms && builder.permutations().count() < LEAST_PERMUTATIONS
        {
            return None;
        }
        let is_arithmetic =
            2 * builder.summed.iter().filter(|&&it| it).count() > builder.views.len();
        if !is_arithmetic {
            builder.add_intersections();
        }
        let Builder { base, views, mut words, mut filters, .. } = builder;
        words.list_peers(views.len());
        filters.sort_by_cached_key(|filter| filter.0.cost());
        for (index, (filter, _)) in filters.iter().enumerate() {
            filter.slots().into_iter().for_each(|slot| words.watch(slot, index));
        }
        let (fixpoints, depth) = (Vec::new(), store.new_trailed(0));
        let (runs, impacts) = (0, None);
        Some(Box::new(Self {
            views,
            base,
            filters,
            absorbed,
            words,
            fixpoints,
            depth,
            is_arithmetic,
            runs,
            impacts,
        }))
    }
}

impl Filter {
    fn slots(&self) -> Slots {
        match self {
            Self::Pair(pair) => Slots::from_slice(&pair.slots),
            Self::Permutation(Permutation { slots, .. }) | Self::Rows(Rows { slots, .. }) => {
                slots.clone()
            }
            Self::Intersection(Intersection(sides)) => sides.iter().flatten().copied().collect(),
            Self::Bounds(sum) => {
                sum.groups.iter().flat_map(|group| group.1.iter().copied()).collect()
            }
            Self::Sum(sum) => sum.groups.iter().flat_map(|group| group.1.iter().copied()).collect(),
        }
    }

    fn cost(&self) -> usize {
        match self {
            Self::Pair(_) => 0,
            Self::Permutation(_) => 1,
            Self::Rows(rows) => 1 + rows.work(),
            Self::Sum(sum) => sum.groups.len() + self.slots().len(),
            Self::Bounds(sum) => sum.groups.len() + self.slots().len(),
            Self::Intersection(_) => usize::MAX,
        }
    }
}

impl<'s> Builder<'s> {
    fn new(rules: &[Rule], store: &'s Store) -> Option<Self> {
        let lists = || rules.iter().filter_map(plain).filter_map(distinct).flatten().copied();
        let base = lists().map(|view| store.min(view)).min()?;
        let fits = |&view: &View| {
            (view.offset == 0 || view.var == VarId::ZERO)
                && store.max(view) - base < Word::BITS.into()
        };
        let mut builder = Self {
            store,
            base,
            views: Vec::with_capacity(store.len().min(SLOTS)),
            slots: vec![None; store.len()],
            words: Words::new(),
            filters: Vec::with_capacity(rules.len()),
            summed: [false; SLOTS],
            has_distinct_terms: false,
        };
        for view in lists() {
            if builder.slot(view).is_none() {
                builder.slots[view.var.index()] = Some(Slot::try_from(builder.views.len()).ok()?);
                builder.views.push(Some(view).filter(fits)?);
            }
        }
        Some(builder)
    }

    fn slot(&self, view: View) -> Option<Slot> {
        match view.var {
            VarId::ZERO => self.views.iter().position(|&it| it == view).map(|at| at as Slot),
            var => self.slots[var.index()].filter(|_| view.offset == 0),
        }
    }

    fn word(&self, slot: Slot) -> Word {
        self.store.word(self.views[usize::from(slot)], self.base) as Word
    }

    fn union(&self, slots: &[Slot]) -> Word {
        slots.iter().fold(0, |union, &slot| union | self.word(slot))
    }

    /// Enforces `node`, if it can.
    fn absorb(&mut self, node: &Node, rule: u32) -> Option<()> {
        let slots: Slots = node.args.iter().map(|&arg| self.slot(arg)).collect::<Option<_>>()?;
        let repeats =
            (set_of(&slots).map(u64::count_ones).iter().sum::<u32>() as usize) < slots.len();
        if repeats || slots.is_empty() || self.filters.len() == MOST_FILTERS {
            return None;
        }
        let filter = match (node.operator.structure(), node.result.offset == 1, &slots[..]) {
            (Structure::AllDifferent, true, _) => self.all_different(slots)?,
            (Structure::CompressedTable(rows), true, _)
                if slots.len() <= MOST_COLUMNS && rows.len() <= MOST_ROWS =>
            {
                let differ = (1..slots.len())
                    .all(|at| slots[..at].iter().all(|&it| self.words.are_peers(it, slots[at])));
                self.has_distinct_terms |= differ && slots.len() > 1;
                Some(Filter::Rows(Rows::new(
                    slots,
                    differ,
                    &Vec::from_iter(rows.iter().map(|row| self.row(row))),
                )))
            }
            (Structure::Table | Structure::Comparison(_), _, &[a, b]) => self.pair(node, [a, b]),
            (Structure::Comparison(comparison), true, [_, _, _, ..]) => {
                Some(self.sum(comparison, &slots)?)
            }
            _ => return None,
        };
        self.filters.extend(filter.map(|filter| (filter, rule)));
        Some(())
    }

    /// The sets of `row`, without the values that no slot has.
    fn row(&self, row: &CompressedRow) -> Vec<Word> {
        let bit = |value: &i64| Word::checked_shl(1, (value - self.base).try_into().ok()?);
        row.iter().map(|set| set.iter().filter_map(bit).fold(0, |word, bit| word | bit)).collect()
    }

    /// The filter, if any, that an all-different needs beside its not-equals. It is left to the
    /// matching if it has too few values.
    fn all_different(&mut self, slots: Slots) -> Option<Option<Filter>> {
        let values = self.union(&slots);
        let spare = (values.count_ones() as usize).checked_sub(slots.len())?;
        self.words.add_peers(&slots);
        if spare == 0 {
            return Some(Some(Filter::Permutation(Permutation { slots, values })));
        }
        Some(None)
    }

    /// No filter is needed where the relation says no more than that the two differ.
    fn pair(&mut self, node: &Node, slots: [Slot; 2]) -> Option<Filter> {
        let ([first, second], mut partners) =
            (slots.map(|slot| self.word(slot)), [0; Word::BITS as usize]);
        for a in values(first) {
            let args = |b: usize| [a, b].map(|value| self.base + value as i64);
            let holds = |&b: &usize| node.operator.evaluate(&args(b)) == node.result.offset;
            partners[a] = values(second).filter(holds).fold(0, |set, b| set | 1 << b);
        }
        if values(first).all(|a| partners[a] >> a & 1 == 0) {
            self.words.add_peers(&slots);
        }
        let only_differ = values(first).all(|a| partners[a] == second & !(1 << a));
        (!only_differ).then_some(Filter::Pair(Pair { slots, partners }))
    }

    fn sum(&mut self, Comparison { sum, test }: &Comparison, slots: &[Slot]) -> Option<Filter> {
        if *test != Test::IsZero || sum.coefficients.iter().any(|a| a.abs() > MOST_COEFFICIENT) {
            return None;
        }
        let at_base = i128::from(self.base) * i128::from(sum.coefficients.iter().sum::<i64>());
        let total = i32::try_from(-i128::from(sum.constant) - at_base)
            .ok()
            .filter(|it| it.unsigned_abs() < 1 << 30)?;
        let groups =
            self.groups(sum.coefficients.iter().copied().zip(slots.iter().copied()).collect());
        slots.iter().for_each(|&slot| self.summed[usize::from(slot)] = true);
        self.has_distinct_terms |= groups.len() < slots.len();
        if slots.len() > MOST_TERMS || groups.iter().any(|group| group.0.abs() != 1) {
            return Some(Filter::Bounds(Bounds { groups, total: total.into() }));
        }
        let groups = Vec::from_iter(groups.into_iter().map(|(a, slots)| (a > 0, slots)));
        let union = self.union(slots);
        if let ([(is_added, _)], ..=MOST_COLUMNS) = (&groups[..], slots.len()) {
            let mut sets = Vec::new();
            list_sets(union, slots.len(), if *is_added { total } else { -total }, 0, &mut sets);
            if sets.len() <= MOST_COMBINATIONS {
                let rows = Vec::from_iter(sets.into_iter().map(|set| vec![set; slots.len()]));
                return Some(Filter::Rows(Rows::new(slots.into(), true, &rows)));
            }
        }
        let loose = (union.ilog2() - union.trailing_zeros()) as i32 + SLACK_MARGIN;
        Some(Filter::Sum(Sum { groups, total, loose }))
    }

    /// Covers `terms` by cliques of peers with one coefficient, greedily and the largest first.
    fn groups(&self, mut terms: Vec<(i64, Slot)>) -> Vec<(i64, Vec<Slot>)> {
        let clique = |terms: &[(i64, Slot)], start: usize| {
            let (own, mut clique) = (terms[start].0, Vec::new());
            for &(other, slot) in terms[start..].iter().chain(&terms[..start]) {
                if other == own && clique.iter().all(|&member| self.words.are_peers(member, slot)) {
                    clique.push(slot);
                }
            }
            (own, clique)
        };
        let mut groups = Vec::new();
        while let Some(largest) =
            (0..terms.len()).rev().map(|start| clique(&terms, start)).max_by_key(|it| it.1.len())
        {
            terms.retain(|term| !largest.1.contains(&term.1));
            groups.push(largest);
        }
        groups
    }

    fn permutations(&self) -> impl Iterator<Item = (&Permutation, u32)> + Clone {
        self.filters.iter().filter_map(|(filter, rule)| match filter {
            Filter::Permutation(permutation) => Some((permutation, *rule)),
            _ => None,
        })
    }

    fn add_intersections(&mut self) {
        let all =
            Vec::from_iter(self.permutations().map(|(it, rule)| (it, set_of(&it.slots), rule)));
        let mut found = Vec::with_capacity(2 * all.len());
        for (index, (own, own_set, rule)) in all.iter().enumerate() {
            for (other, other_set, _) in all[..index].iter().filter(|it| it.0.values == own.values)
            {
                let shared = own_set.iter().zip(other_set).map(|(a, b)| (a & b).count_ones());
                if shared.sum::<u32>() > 1 {
                    let sides = [(own, other_set), (other, own_set)].map(|(it, outside)| {
                        it.slots.iter().copied().filter(|&slot| !contains(outside, slot)).collect()
                    });
                    found.push((Filter::Intersection(Intersection(sides)), *rule));
                }
            }
        }
        found.truncate(MOST_FILTERS - self.filters.len());
        self.filters.append(&mut found);
    }
}

/// Adds to `sets` each way to join `len` values of `within`, whose bits' positions add up to `total`,
/// to those `chosen`. It stops once there are too many.
fn list_sets(within: Word, len: usize, total: i32, chosen: Word, sets: &mut Vec<Word>) {
    if len == 0 {
        return sets.extend((total == 0).then_some(chosen));
    }
    for value in values(within).take_while(|&value| (len * value) as i32 <= total) {
        if sets.len() <= MOST_COMBINATIONS {
            let above = within >> value >> 1 << 1 << value;
            list_sets(above, len - 1, total - value as i32, chosen | 1 << value, sets);
        }
    }
}
