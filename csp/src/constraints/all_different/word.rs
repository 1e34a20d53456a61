//! Hall sets where all the values fit in one word.
//!
//! Given a matching, a view can take another's value if that one can move on in turn. The values
//! that a view reaches in this way form a Hall set, unless one of them is unmatched.

use super::hall::Matching;
use crate::store::{Conflict, Store, View, bits};

pub(super) struct WordMatching {
    /// Each view with the bit of the value it was last matched to. That is only a hint, so it is
    /// not undone on backtracking.
    views: Vec<(View, u64)>,
    /// The value of bit 0.
    base: i64,
    /// The open views of this run, in its first entries.
    open: Vec<Open>,
}

#[derive(Clone, Copy, Default)]
struct Open {
    view: usize,
    domain: u64,
    matched: u64,
    reach: u64,
}

/// All ones if `condition`, so that the loops here need no branch on their data.
#[inline]
fn mask(condition: bool) -> u64 {
    u64::from(condition).wrapping_neg()
}

impl WordMatching {
    /// The least value of `views`, if all their values fit in a word.
    pub fn base(views: &[View], store: &Store) -> Option<i64> {
        let base = views.iter().map(|&view| store.min(view)).min()?;
        views.iter().all(|&view| store.max(view) - base < 64).then_some(base)
    }

    pub fn new(views: &[View], store: &Store) -> Option<Self> {
        Self::base(views, store).map(|base| Self {
            views: views.iter().map(|&view| (view, 0)).collect(),
            base,
            open: vec![Open::default(); views.len()],
        })
    }
}

impl Matching for WordMatching {
    fn prune(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let (mut count, mut taken) = (0, 0);
        for (index, &(view, hint)) in self.views.iter().enumerate() {
            let (domain, is_open) = (store.word(view, self.base), !store.is_fixed(view));
            let matched = hint & domain & !taken & mask(is_open);
            self.open[count] = Open { view: index, domain, matched, reach: domain };
            taken |= matched;
            count += usize::from(is_open);
        }
        if count <= 2 {
            return Ok(());
        }
        let open = &mut self.open[..count];
        for index in 0..count {
            if open[index].matched == 0 {
                taken |= augment(open, index, taken, &mut 0).ok_or(Conflict)?;
            }
        }

        // Warshall's transitive closure.
        for index in 0..count {
            let via = open[index];
            self.views[via.view].1 = via.matched;
            for other in open.iter_mut() {
                other.reach |= via.reach & mask(other.reach & via.matched != 0);
            }
        }

        for hall in open.iter().filter(|hall| hall.reach & !taken == 0) {
            // Nothing is outside a Hall set of all the views.
            if hall.reach == taken && open.iter().all(|other| other.reach == taken) {
                break;
            }
            for other in open.iter() {
                for bit in bits(other.domain & hall.reach & mask(other.matched & hall.reach == 0)) {
                    store.set_reason_data(other.view as u32);
                    store.remove(self.views[other.view].0, self.base + bit as i64)?;
                }
            }
        }
        Ok(())
    }

    fn hint(&self, pos: usize) -> i64 {
        self.base + i64::from(self.views[pos].1.trailing_zeros())
    }
}

/// Matches `open[index]`, moving others aside, and returns the value that this newly takes.
fn augment(open: &mut [Open], index: usize, taken: u64, tried: &mut u64) -> Option<u64> {
    let free = open[index].domain & !taken;
    if free != 0 {
        open[index].matched = free & free.wrapping_neg();
        return Some(open[index].matched);
    }
    let wanted = open[index].domain & !*tried;
    *tried |= wanted;
    for other in 0..open.len() {
        let value = open[other].matched;
        if value & wanted != 0
            && let Some(new) = augment(open, other, taken, tried)
        {
            open[index].matched = value;
            return Some(new);
        }
    }
    None
}
