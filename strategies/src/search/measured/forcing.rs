//! Every assumption in turn, and the smallest argument for each conclusion that they give.

use super::proof::{Form, Proof, surcharge};
use super::rules::Rules;
use super::trace::{Trace, capped};
use super::web::{CELL, Choice, Claim, Ground, Id, NOWHERE, Web};
use super::{Clock, Unstopped};
use crate::findings::Wanted;

/// The size of a claim that does not follow. It is signed so that plain SSE2 can take a minimum.
const NEVER: u16 = i16::MAX as u16;

/// The forms of argument. Of two as small, the earlier form wins, and then the one found first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    EitherWay,
    Cell,
    Places,
    Contradiction,
}

/// Enough to build an argument again.
#[derive(Clone, Copy)]
struct Lead {
    size: u16,
    rank: Rank,
    /// The candidate that is assumed, or the choice.
    source: u16,
    proved: Claim,
    number: usize,
}

struct Leads {
    /// The best for each conclusion, or if only one is wanted, the best of all.
    best: Vec<Option<Lead>>,
    wanted: Wanted,
    /// No larger one is of use.
    most: u16,
    offered: usize,
}

impl Leads {
    fn offer(&mut self, size: u16, rank: Rank, source: u16, proved: Claim) {
        let slot = if self.wanted == Wanted::All { proved.0.into() } else { 0 };
        if self.best[slot].is_none_or(|best| (size, rank) < (best.size, best.rank)) {
            self.offered += 1;
            self.best[slot] = Some(Lead { size, rank, source, proved, number: self.offered });
            if self.wanted == Wanted::First {
                self.most = size;
            }
        }
    }

    /// Offers each claim that every case leads to, given the sum of its sizes in them.
    fn offer_agreed(&mut self, sums: &[u16], rank: Rank, source: u16) {
        if sums.iter().fold(i16::MAX, |least, &sum| least.min(sum as i16)) as u16 > self.most {
            return;
        }
        for claim in [0, 1].into_iter().flat_map(|first| (first..sums.len()).step_by(2)) {
            if sums[claim] <= self.most {
                self.offer(sums[claim], rank, source, Claim(claim as u16));
            }
        }
    }
}

fn add(sums: &mut [u16], sizes: &[u16]) {
    let add = |sum: u16, size: u16| (sum as i16).saturating_add(size as i16) as u16;
    sums.iter_mut().zip(sizes).for_each(|(sum, &size)| *sum = add(*sum, size));
}

/// The arguments that `rules` give on `ground`, smallest first.
pub(super) fn find(
    web: &Web,
    ground: &Ground,
    rules: &'static Rules,
    wanted: Wanted,
    clock: &mut Clock<'_, '_>,
) -> Unstopped<Vec<Proof>> {
    let claims = 2 * web.len();
    let best = vec![None; if wanted == Wanted::All { claims } else { 1 }];
    let mut leads = Leads { best, wanted, most: NEVER - 1, offered: 0 };
    let mut trace = Trace::new(web, ground, rules);
    // A row for each candidate: the sizes of what follows if it is true.
    let mut table = vec![NEVER; if rules.has_cases { web.len() * claims } else { 0 }];
    let row = |id: Id| usize::from(id) * claims..(usize::from(id) + 1) * claims;
    let mut sums = vec![NEVER; claims];

    for id in web.open(ground) {
        for assumed in
            [Claim::on(id), Claim::off(id)].into_iter().take(1 + usize::from(rules.denies))
        {
            if let Some(clash) = trace.run(assumed, clock)?.filter(|_| rules.is_dynamic) {
                leads.offer(capped(trace.size_of(clash)), Rank::Contradiction, id, !assumed);
            }
            if rules.has_cases && assumed.is_on() {
                trace.write_sizes(&mut table[row(id)]);
            } else if rules.has_cases && ground.count(web.home(id, CELL)) > 2 {
                sums.fill(NEVER);
                trace.write_sizes(&mut sums);
                add(&mut sums, &table[row(id)]);
                leads.offer_agreed(&sums, Rank::EitherWay, id);
            }
        }
    }
    // Without dynamic links the scale starts only from cells of three or more candidates, and so
    // passes over a digit's places if the first is in a cell of two.
    let starts = |&id: &Id| rules.is_dynamic || ground.count(web.home(id, CELL)) > 2;
    for id in web.open(ground).filter(starts).filter(|_| rules.has_cases) {
        for (kind, &choice) in web.homes(id).iter().enumerate() {
            let mut options = web.options_in(ground, choice);
            if choice != NOWHERE && ground.count(choice) > 1 && options.next() == Some(id) {
                sums.copy_from_slice(&table[row(id)]);
                options.for_each(|option| add(&mut sums, &table[row(option)]));
                leads.offer_agreed(
                    &sums,
                    if kind == CELL { Rank::Cell } else { Rank::Places },
                    choice,
                );
            }
        }
    }

    let mut best: Vec<Lead> = leads.best.into_iter().flatten().collect();
    best.sort_unstable_by_key(|lead| (lead.size, lead.rank, lead.number));
    let mut proofs = Vec::with_capacity(best.len());
    for lead in best {
        proofs.push(build(lead, web, ground, &mut trace, clock)?);
    }
    Unstopped::Continue(proofs)
}

fn build(
    Lead { size, rank, source, proved, .. }: Lead,
    web: &Web,
    ground: &Ground,
    trace: &mut Trace<'_>,
    clock: &mut Clock<'_, '_>,
) -> Unstopped<Proof> {
    let mut branches = Vec::new();
    let form = if rank == Rank::Contradiction {
        let clash = trace.run(!proved, clock)?.expect("the same assumption fails again");
        branches.push(trace.refutation(clash));
        Form::Contradiction(clash.id)
    } else {
        let choice: Option<Choice> = (rank != Rank::EitherWay).then_some(source);
        let cases: Vec<Claim> = match choice {
            Some(choice) => web.options_in(ground, choice).map(Claim::on).collect(),
            None => vec![Claim::on(source), Claim::off(source)],
        };
        for case in cases {
            trace.run(case, clock)?;
            branches.push(trace.argument(proved));
        }
        Form::Cases(choice)
    };
    let size = size.into();
    Unstopped::Continue(Proof {
        form,
        branches,
        conclusion: proved.into(),
        size,
        surcharge: surcharge(size),
    })
}

/// Whether rules that are simpler than `rules`, and much quicker, find something.
pub(super) fn is_needless(web: &Web, rules: &Rules, clock: &mut Clock<'_, '_>) -> Unstopped<bool> {
    let Some(simpler) = rules.simpler else { return Unstopped::Continue(false) };
    Unstopped::Continue(
        is_needless(web, simpler, clock)?
            || !find(web, &web.ground, simpler, Wanted::First, clock)?.is_empty(),
    )
}
