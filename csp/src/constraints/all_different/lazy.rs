//! All-different for lists so long that removing each value from every other view would fill the
//! memory.
//!
//! A fixed view only marks its value as [taken](Taken), and branching passes such values by. A view
//! with many values moves its bounds past them when its own domain changes. One with few loses them
//! at once.

use std::sync::Arc;

use crate::constraints::bitset::ones;
use crate::model::Node;
use crate::propagation::{Engine, Propagate, ReasonBuilder};
use crate::store::{Atom, Conflict, Events, Relation, Store, Taken, Trailed, TrailedMap, View};

/// The reason data of a bound. That of a removal is the index of the view that has the value.
const BOUND: u32 = u32::MAX;

/// The most values that a view of a list of `len` may have, and still lose them one by one.
pub(in crate::constraints) fn few_values(len: usize, engine: &Engine) -> u64 {
    (engine.most_removals / len as u64).min(64)
}

/// Keeps `views` apart wherever `node` holds.
pub(in crate::constraints) fn add_lazy(
    views: &[View],
    node: &Node,
    engine: &mut Engine,
    store: &mut Store,
) {
    let list = Arc::new(List {
        views: views.into(),
        few: few_values(views.len(), engine),
        taken: Taken::among(views, store),
        holders: TrailedMap::new(views.len(), store),
        eager: views.chunks(64).map(|_| store.new_trailed(0)).collect(),
    });
    for (pos, &view) in views.iter().enumerate() {
        let own = Node { args: Arc::new([view]), ..node.clone() };
        engine.add_half_reified(&own, Member { list: Arc::clone(&list), pos }, Events::DOMAIN);
    }
}

struct List {
    views: Box<[View]>,
    few: u64,
    taken: Taken,
    /// For each taken value, the index of its view plus 1.
    holders: TrailedMap,
    /// The set of the open views that have few values, and none that is taken.
    eager: Box<[Trailed<u64>]>,
}

impl List {
    /// Removes `value` from `view` if it is taken.
    fn avoid(&self, view: View, value: i64, store: &mut Store) -> Result<(), Conflict> {
        let Some(holder) = self.holders.get(value, store).checked_sub(1) else { return Ok(()) };
        store.set_reason_data(holder as u32);
        store.remove(view, value)
    }

    fn take(&self, value: i64, pos: usize, store: &mut Store) -> Result<(), Conflict> {
        if self.holders.get(value, store) == pos as u64 + 1 {
            return Ok(());
        }
        self.avoid(self.views[pos], value, store)?;
        self.holders.insert(value, pos as u64 + 1, store);
        self.taken.insert(value, store);
        store.set_reason_data(pos as u32);
        for (&cell, views) in self.eager.iter().zip(self.views.chunks(64)) {
            ones([store.trailed(cell)]).try_for_each(|bit| store.remove(views[bit], value))?;
        }
        Ok(())
    }

    /// Moves the bounds of `view` past the taken values.
    fn tighten(&self, view: View, store: &mut Store) -> Result<(), Conflict> {
        // The reason for a bound takes a look at every view, so a lone value is removed instead.
        self.avoid(view, store.min(view), store)?;
        self.avoid(view, store.max(view), store)?;
        store.set_reason_data(BOUND);
        let (min, max) = store.bounds(view);
        let least = store.free_from(view, min, |base| self.taken.window(base, store));
        let greatest = store.free_up_to(view, max, |base| self.taken.window(base, store));
        store.tighten_bounds(view, least.unwrap_or(max + 1), greatest.unwrap_or(max))
    }
}

/// The propagator of one view.
struct Member {
    list: Arc<List>,
    pos: usize,
}

impl Propagate for Member {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let Self { ref list, pos } = *self;
        let (view, cell, bit) = (list.views[pos], list.eager[pos / 64], 1 << (pos % 64));
        let eager = store.trailed(cell);
        if let Some(value) = store.value(view) {
            store.set_trailed(cell, eager & !bit);
            return list.take(value, pos, store);
        }
        if store.size(view) > list.few {
            return list.tighten(view, store);
        }
        if eager & bit == 0 {
            store.set_trailed(cell, eager | bit);
            for value in Vec::from_iter(store.values(view)) {
                list.avoid(view, value, store)?;
            }
        }
        Ok(())
    }

    fn explain(&mut self, reason: &mut ReasonBuilder) {
        let (views, past) = (&self.list.views, reason.past);
        let Some(goal) = reason.goal.filter(|_| reason.data == BOUND) else {
            return reason.add_domain(views[reason.data as usize]);
        };
        let own = views[self.pos];
        let passed = add_passed(own, goal, reason);
        for (pos, &view) in views.iter().enumerate() {
            if let Some(value) = past.value(view).filter(|v| pos != self.pos && passed.contains(v))
            {
                reason.add(Atom::is(view, value));
            }
        }
    }
}

/// Adds the old bound of `view`, and its holes from there to the new bound `goal`. Returns the
/// values that the bound passed.
pub(in crate::constraints) fn add_passed(
    view: View,
    goal: Atom,
    reason: &mut ReasonBuilder,
) -> std::ops::Range<i64> {
    let ((min, max), bound) = (reason.past.bounds(view), goal.value + view.offset);
    let passed = if goal.relation == Relation::Ge {
        reason.add_min(view);
        min..bound
    } else {
        reason.add_max(view);
        bound + 1..max + 1
    };
    let holes = reason.past.removed(view.var).map(|value| value + view.offset);
    holes
        .filter(|hole| passed.contains(hole))
        .for_each(|hole| reason.add(Atom::is_not(view, hole)));
    passed
}
