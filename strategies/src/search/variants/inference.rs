//! One use of a technique. It is sound on any candidates, so it can be tried on fewer facts.

use std::collections::HashMap;

use csp_puzzles::sudoku::{Candidate, Cell, Digit, DigitSet};
use smallvec::{SmallVec, smallvec};

use super::candidates::Candidates;
use super::constraint::Domains;
use super::network::{Network, Source};
use crate::board::Cells;

/// Cells, each with digits that it loses.
pub(super) type Struck = SmallVec<[(Cell, DigitSet); 8]>;

/// Houses are named by their index, and the rest by their place in a [`Network`]'s lists.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Inference {
    /// The candidate is taken to be true.
    Assumed(Candidate),
    /// Assuming the candidate fails, by a proof of its own.
    Refuted(Candidate),
    /// The cell has one digit, which its peers lose.
    Naked(Cell),
    /// The digit has one place in the house, or what sees all its places loses it.
    Places(usize, Digit),
    /// As many cells of the house as these digits have no others.
    NakedSubset(usize, DigitSet),
    /// These digits fit only as many cells of the house.
    HiddenSubset(usize, DigitSet),
    /// Candidates that no way to fill the constraint uses.
    Filter(Source),
    /// The part must contain the digit, which what sees all its places loses.
    Required(usize, Digit),
    /// The part has all of the house's places for the digit, so only the ways with it count.
    Confined {
        part: usize,
        house: usize,
        digit: Digit,
    },
    Leftovers(usize),
}

/// What slow filters have made of domains before, or `None` if they found no way.
#[derive(Default)]
pub(super) struct Memo(Option<HashMap<(Source, Domains), Option<Domains>>>);

/// A memo starts afresh at this many entries.
const MOST_REMEMBERED: usize = 1 << 16;

impl Memo {
    /// A memo that remembers, which the default does not.
    pub fn active() -> Self {
        Self(Some(HashMap::new()))
    }

    fn filter<const W: usize>(
        &mut self,
        network: &Network<W>,
        source: Source,
        domains: &Domains,
    ) -> Option<Domains> {
        let filter = || {
            let mut after = Domains::from_slice(domains);
            network.constraint(source).filter(&mut after).then_some(after)
        };
        let Some(known) = self.0.as_mut().filter(|_| domains.len() > 3) else { return filter() };
        if known.len() == MOST_REMEMBERED {
            known.clear();
        }
        known.entry((source, domains.clone())).or_insert_with(filter).clone()
    }
}

/// What `cells` lose in going from `before` to `after`.
pub(super) fn lost(cells: &[Cell], before: &[DigitSet], after: &[DigitSet]) -> Struck {
    let gone = before.iter().zip(after).map(|(&before, &after)| before - after);
    cells.iter().copied().zip(gone).filter(|(_, gone)| !gone.is_empty()).collect()
}

impl Inference {
    /// The cells whose candidates it rests on.
    pub fn scope<const W: usize>(self, network: &Network<W>) -> Cells<W> {
        let units = &network.geometry.units;
        match self {
            Self::Assumed(_) | Self::Refuted(_) => Cells::EMPTY,
            Self::Naked(cell) => Cells::of(cell),
            Self::Places(house, _) | Self::NakedSubset(house, _) | Self::HiddenSubset(house, _) => {
                units[house].set
            }
            Self::Filter(source) => network.constraint(source).cells.iter().copied().collect(),
            Self::Required(part, _) => network.parts[part].cells,
            Self::Confined { part, house, .. } => network.parts[part].cells | units[house].set,
            Self::Leftovers(number) => {
                let [innies, outies] = network.leftovers[number].sides();
                innies | outies
            }
        }
    }

    /// What it strikes from `candidates`, or `None` if it shows them to be impossible.
    pub fn effect<const W: usize>(
        self,
        network: &Network<W>,
        candidates: &Candidates<W>,
        memo: &mut Memo,
    ) -> Option<Struck> {
        let geometry = &*network.geometry;
        let strike = |cells: Cells<W>, digits: DigitSet| {
            let each = geometry.cells(cells).map(move |cell| (cell, candidates.get(cell) & digits));
            each.filter(|(_, struck)| !struck.is_empty())
        };
        let seeing = |places: Cells<W>, digit: Digit| {
            strike(geometry.common_peers(places) & candidates.cells_with(digit), digit.into())
        };
        let all = geometry.layout.shape().digits();
        let place = |cell: Cell, digit: Digit| {
            let own = strike(Cells::of(cell), all - digit.into());
            own.chain(seeing(Cells::of(cell), digit)).collect()
        };
        let with_any = |digits: DigitSet| {
            digits.iter().fold(Cells::EMPTY, |any, digit| any | candidates.cells_with(digit))
        };
        Some(match self {
            Self::Assumed(Candidate { cell, digit }) => place(cell, digit),
            Self::Refuted(Candidate { cell, digit }) => smallvec![(cell, digit.into())],
            Self::Naked(cell) => match candidates.get(cell).single() {
                Some(digit) => seeing(Cells::of(cell), digit).collect(),
                None => Struck::new(),
            },
            Self::Places(house, digit) => {
                let places = geometry.units[house].set & candidates.cells_with(digit);
                match geometry.cells(places).next()? {
                    cell if places == Cells::of(cell) => place(cell, digit),
                    _ => seeing(places, digit).collect(),
                }
            }
            Self::NakedSubset(house, digits) => {
                let house = geometry.units[house].set;
                let others = house & with_any(all - digits);
                match (house - others).len() >= digits.len() {
                    true => strike(others, digits).collect(),
                    false => Struck::new(),
                }
            }
            Self::HiddenSubset(house, digits) => {
                let cells = geometry.units[house].set & with_any(digits);
                match cells.len() <= digits.len() {
                    true => strike(cells, all - digits).collect(),
                    false => Struck::new(),
                }
            }
            Self::Filter(source) => {
                let cells = &network.constraint(source).cells;
                let before = candidates.domains(cells);
                lost(cells, &before, &memo.filter(network, source, &before)?)
            }
            Self::Required(part, digit) => {
                let part = &network.parts[part];
                let mut without = candidates.domains(&part.constraint.cells);
                without.iter_mut().for_each(|domain| domain.remove(digit));
                let places = part.cells & candidates.cells_with(digit);
                match part.constraint.is_possible(&without) {
                    true => Struck::new(),
                    false if places.is_empty() => return None,
                    false => seeing(places, digit).collect(),
                }
            }
            Self::Confined { part, house, digit } => {
                let places = geometry.units[house].set & candidates.cells_with(digit);
                if !places.is_subset(network.parts[part].cells) {
                    return Some(Struck::new());
                }
                let cells = &network.parts[part].constraint.cells;
                let before = candidates.domains(cells);
                let mut after: Domains = smallvec![DigitSet::EMPTY; cells.len()];
                for place in (0..cells.len()).filter(|&place| places.contains(cells[place])) {
                    let mut case = before.clone();
                    case[place] = digit.into();
                    let case = memo.filter(network, Source::Part(part), &case).unwrap_or_default();
                    after.iter_mut().zip(case).for_each(|(any, own)| *any |= own);
                }
                after[0].first()?;
                lost(cells, &before, &after)
            }
            Self::Leftovers(number) => {
                let [innies, outies] = network.leftovers[number].sides();
                let absent =
                    |cells| geometry.cells(cells).fold(all, |all, it| all - candidates.get(it));
                strike(innies, absent(outies)).chain(strike(outies, absent(innies))).collect()
            }
        })
    }
}
