//! The kinds of inference, easiest first, and where each is worth trying.

use csp_puzzles::sudoku::DigitSet;
use smallvec::SmallVec;

use super::candidates::Candidates;
use super::inference::Inference;
use super::network::{Network, Source};
use crate::Flow;
use crate::board::{Cells, Unit, for_each_combination, mask_where, ones};
use crate::search::subsets::LARGEST;

/// The most empty cells among innies and outies.
const MOST_OPEN: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Technique {
    NakedSingle,
    HiddenSingle,
    /// What one clue allows.
    Clue,
    /// One innie or outie of one house.
    RuleOf45,
    /// Pointing and claiming, by any peers.
    CommonPeers,
    RequiredDigit,
    HiddenRegion,
    Leftovers,
    Subset,
    InniesAndOuties,
    ConfinedDigit,
}

impl Technique {
    pub const ALL: [Self; 11] = [
        Self::NakedSingle,
        Self::HiddenSingle,
        Self::Clue,
        Self::RuleOf45,
        Self::CommonPeers,
        Self::RequiredDigit,
        Self::HiddenRegion,
        Self::Leftovers,
        Self::Subset,
        Self::InniesAndOuties,
        Self::ConfinedDigit,
    ];
    /// The last that an easy puzzle may need, and a medium one.
    pub const EASY: Self = Self::RuleOf45;
    pub const MEDIUM: Self = Self::ConfinedDigit;

    /// Adds to `all` the inferences that may have an effect, now that `changed` have lost digits.
    pub(super) fn list<const W: usize>(
        self,
        network: &Network<W>,
        candidates: &Candidates<W>,
        changed: Cells<W>,
        all: &mut Vec<Inference>,
    ) {
        let (geometry, open) = (&*network.geometry, candidates.open());
        let digits = geometry.layout.shape().digits();
        let houses = geometry.units.iter().filter(|unit| unit.set.intersects(changed));
        let parts = network.parts.iter().enumerate();
        let has_targets = |places: Cells<W>, digit| {
            places.is_subset(open)
                && !places.is_empty()
                && geometry.common_peers(places).intersects(candidates.cells_with(digit))
        };
        match self {
            Self::NakedSingle => all.extend(geometry.cells(changed - open).map(Inference::Naked)),
            Self::HiddenSingle => {
                for unit in houses {
                    let (mut once, mut twice) = (DigitSet::EMPTY, DigitSet::EMPTY);
                    for &cell in &unit.cells {
                        let own = candidates.get(cell);
                        twice |= if open.contains(cell) { once & own } else { own };
                        once |= own;
                    }
                    all.extend((digits - twice).iter().map(|it| Inference::Places(unit.index, it)));
                }
            }
            Self::Clue => {
                let parts = parts.filter(|(_, part)| part.cells.intersects(changed));
                all.extend(parts.map(|(number, _)| Inference::Filter(Source::Part(number))));
            }
            Self::RuleOf45 | Self::InniesAndOuties => {
                for (number, balance) in network.balances.iter().enumerate() {
                    let count = (balance.cells() & open).len();
                    let is_simple = count == 1 && balance.area.houses.len() == 1;
                    if balance.cells().intersects(changed)
                        && (1..=MOST_OPEN).contains(&count)
                        && is_simple == (self == Self::RuleOf45)
                    {
                        all.push(Inference::Filter(Source::Balance(number)));
                    }
                }
            }
            Self::CommonPeers => {
                for unit in houses {
                    let useful = |&it: &_| has_targets(unit.set & candidates.cells_with(it), it);
                    let useful = digits.iter().filter(useful);
                    all.extend(useful.map(|digit| Inference::Places(unit.index, digit)));
                }
            }
            Self::RequiredDigit => {
                for (number, part) in parts.filter(|(_, part)| part.cells.intersects(changed)) {
                    let useful = |&it: &_| has_targets(part.cells & candidates.cells_with(it), it);
                    let useful = digits.iter().filter(useful);
                    all.extend(useful.map(|digit| Inference::Required(number, digit)));
                }
            }
            Self::HiddenRegion => {
                let sources = (0..network.hidden_regions.len()).map(Source::HiddenRegion);
                let filters = sources.map(Inference::Filter);
                all.extend(filters.filter(|filter| filter.scope(network).intersects(changed)));
            }
            Self::Leftovers => all.extend((0..network.leftovers.len()).map(Inference::Leftovers)),
            Self::Subset => houses.for_each(|unit| subsets(unit, candidates, all)),
            Self::ConfinedDigit => {
                // The filter of a part that is a whole house knows this already.
                for (part, own) in parts.filter(|(_, part)| part.cells.len() < geometry.side) {
                    let houses = own.houses.iter(geometry);
                    for unit in houses.filter(|unit| (unit.set | own.cells).intersects(changed)) {
                        let inside = own.cells & open;
                        let confined = digits.iter().filter(|&digit| {
                            (unit.set & candidates.cells_with(digit)).is_subset(inside)
                        });
                        let house = unit.index;
                        all.extend(confined.map(|digit| Inference::Confined {
                            part,
                            house,
                            digit,
                        }));
                    }
                }
            }
        }
    }
}

/// Adds the subsets of `unit` that strike something.
fn subsets<const W: usize>(unit: &Unit<W>, candidates: &Candidates<W>, all: &mut Vec<Inference>) {
    let open = unit.cells.iter().filter(|&&cell| candidates.open().contains(cell));
    let cells: SmallVec<[u64; 16]> = open.map(|&cell| candidates.get(cell).bits()).collect();
    // Past half of the open cells, a subset is the rest of a smaller one.
    let sizes = 2..=LARGEST.min(cells.len() / 2);
    if sizes.is_empty() {
        return;
    }
    let places = (0..unit.cells.len()).map(|at| mask_where(&cells, |digits| digits >> at & 1 != 0));
    let places: SmallVec<[u64; 16]> = places.collect();
    for size in sizes {
        _ = for_each_combination(&cells, size, size, |chosen, digits| {
            if ones(digits).any(|digit| places[digit] & !chosen != 0) {
                all.push(Inference::NakedSubset(unit.index, DigitSet::from_bits(digits)));
            }
            Flow::Continue(())
        });
        _ = for_each_combination(&places, size, size, |digits, chosen| {
            if ones(chosen).any(|cell| cells[cell] & !digits != 0) {
                all.push(Inference::HiddenSubset(unit.index, DigitSet::from_bits(digits)));
            }
            Flow::Continue(())
        });
    }
}
