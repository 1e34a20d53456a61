//! What follows from laying cages or regions over whole houses.

use std::collections::HashSet;
use std::sync::OnceLock;

use csp_puzzles::sudoku::House;

use super::constraint::Constraint;
use crate::board::{Cells, Geometry, Unit, Units};

/// The most houses whose cages are added up.
const MOST_HOUSES: usize = 4;
/// The most innies and outies of a sum. Some must be filled before it is used.
const MOST_TERMS: usize = 8;
/// The most leftovers on either side.
const MOST_LEFTOVERS: usize = 6;

/// Houses that share no cell.
#[derive(Clone, Copy)]
pub(super) struct Area<const W: usize> {
    pub houses: Units,
    pub cells: Cells<W>,
}

/// Cells with a known total.
pub(super) type Cage<const W: usize> = (Cells<W>, i64);

/// The rule of 45. The *innies* are the cells of an area that some cages leave out, and the
/// *outies* are the cells of those cages outside it. Their totals differ as the area's and the cages' do.
pub(super) struct Balance<const W: usize> {
    pub area: Area<W>,
    pub area_total: i64,
    pub cages_total: i64,
    pub innies: Cells<W>,
    pub outies: Cells<W>,
    constraint: OnceLock<Box<Constraint>>,
}

/// The law of leftovers: of some lines and as many regions, the cells that only the lines have
/// hold the same digits as those that only the regions have.
pub(super) struct Leftovers<const W: usize> {
    pub lines: Area<W>,
    pub regions: Area<W>,
}

/// Some lines that hold all but one of as many regions. The rest of them is a house too.
pub(super) struct HiddenRegion<const W: usize> {
    pub lines: Area<W>,
    pub regions: Area<W>,
    pub constraint: Constraint,
}

impl<const W: usize> Area<W> {
    const EMPTY: Self = Self { houses: Units::NONE, cells: Cells::EMPTY };

    fn with(self, unit: &Unit<W>) -> Self {
        Self { houses: self.houses | Units::of(unit), cells: self.cells | unit.set }
    }
}

/// Each run of neighbouring rows or columns, of up to `most`.
fn runs<const W: usize>(geometry: &Geometry<W>, most: usize) -> impl Iterator<Item = Area<W>> {
    let lines = [geometry.rows(), geometry.columns()];
    let runs =
        (1..=most).flat_map(move |len| lines.into_iter().flat_map(move |it| it.windows(len)));
    runs.map(|run| run.iter().fold(Area::EMPTY, Area::with))
}

/// Each house, each run of lines, and each two regions that touch, the fewest houses first.
fn areas<const W: usize>(geometry: &Geometry<W>) -> Vec<Area<W>> {
    let shape = geometry.layout.shape();
    let mut areas = Vec::from_iter(runs(geometry, MOST_HOUSES));
    areas.extend(geometry.units[2 * geometry.side..].iter().map(|unit| Area::EMPTY.with(unit)));
    for (place, region) in geometry.boxes().iter().enumerate() {
        let around: Cells<W> = region.cells.iter().flat_map(|&it| shape.neighbours(it)).collect();
        let earlier = geometry.boxes()[..place].iter().filter(|other| other.set.intersects(around));
        areas.extend(earlier.map(|other| Area::EMPTY.with(other).with(region)));
    }
    areas.sort_by_key(|area| area.houses.len());
    areas
}

impl<const W: usize> Balance<W> {
    pub fn all(geometry: &Geometry<W>, cages: &[Cage<W>]) -> Vec<Self> {
        if cages.is_empty() {
            return Vec::new();
        }
        let house_total = (geometry.side * (geometry.side + 1) / 2) as i64;
        let (mut all, mut touching) = (Vec::<Self>::new(), Vec::new());
        for area in areas(geometry) {
            touching.clear();
            touching.extend(cages.iter().filter(|cage| cage.0.intersects(area.cells)));
            // Innies alone, outies alone, and whichever is fewer for each cage.
            let choices: [fn(Cells<W>, Cells<W>) -> bool; 3] = [
                |_, outside| outside.is_empty(),
                |_, _| true,
                |inside, outside| inside.len() > outside.len(),
            ];
            let known = all.len();
            for is_chosen in choices {
                let (mut covered, mut cages_total) = (Cells::EMPTY, 0);
                for &(cage, total) in &touching {
                    if !covered.intersects(cage) && is_chosen(cage & area.cells, cage - area.cells)
                    {
                        (covered, cages_total) = (covered | cage, cages_total + total);
                    }
                }
                let (innies, outies) = (area.cells - covered, covered - area.cells);
                let is_new =
                    all[known..].iter().all(|it| (it.innies, it.outies) != (innies, outies));
                let terms = (innies | outies).len();
                if !covered.is_empty() && (1..=MOST_TERMS).contains(&terms) && is_new {
                    let area_total = house_total * area.houses.len() as i64;
                    let constraint = OnceLock::new();
                    all.push(Self { area, area_total, cages_total, innies, outies, constraint });
                }
            }
        }
        all
    }

    pub fn cells(&self) -> Cells<W> {
        self.innies | self.outies
    }

    /// The sum, which most puzzles never need.
    pub fn constraint(&self, geometry: &Geometry<W>) -> &Constraint {
        self.constraint.get_or_init(|| {
            let sign = if self.innies.is_empty() { -1 } else { 1 };
            let innies = geometry.cells(self.innies).map(|cell| (sign, cell));
            let outies = geometry.cells(self.outies).map(|cell| (-sign, cell));
            let terms: smallvec::SmallVec<[_; MOST_TERMS]> = innies.chain(outies).collect();
            let total = sign * (self.area_total - self.cages_total);
            Constraint::sum(&geometry.layout, &terms, total).into()
        })
    }
}

impl<const W: usize> Leftovers<W> {
    pub fn all(geometry: &Geometry<W>) -> Vec<Self> {
        if geometry.layout.shape().has_boxes() {
            return Vec::new();
        }
        let mut regions = Vec::from_iter(geometry.boxes());
        let (mut all, mut known) = (Vec::new(), HashSet::new());
        for lines in runs(geometry, regions.len().min(geometry.side - 1)) {
            regions.sort_by_key(|region| ((region.set - lines.cells).len(), region.index));
            let nearest = regions[..lines.houses.len()].iter().copied();
            let leftovers = Self { lines, regions: nearest.fold(Area::EMPTY, Area::with) };
            let [innies, outies] = leftovers.sides();
            if (1..=MOST_LEFTOVERS).contains(&innies.len()) && known.insert(innies | outies) {
                all.push(leftovers);
            }
        }
        all
    }

    /// The cells that only the lines have, and those that only the regions have.
    pub fn sides(&self) -> [Cells<W>; 2] {
        [self.lines.cells - self.regions.cells, self.regions.cells - self.lines.cells]
    }
}

impl<const W: usize> HiddenRegion<W> {
    pub fn all(geometry: &Geometry<W>) -> Vec<Self> {
        let is_extra = |unit: &&Unit<W>| matches!(unit.house, House::ExtraRegion(_));
        let extra = Vec::from_iter(geometry.units.iter().filter(is_extra));
        let mut all = Vec::<Self>::new();
        for lines in runs(geometry, (extra.len() + 1).min(geometry.side)) {
            let regions = extra.iter().fold(Area::EMPTY, |regions, unit| {
                let fits = unit.set.is_subset(lines.cells - regions.cells);
                if fits { regions.with(unit) } else { regions }
            });
            let rest = lines.cells - regions.cells;
            if rest.len() == geometry.side && geometry.units_holding(rest).next().is_none() {
                let constraint = Constraint::house(&geometry.layout, geometry.cells(rest));
                all.push(Self { lines, regions, constraint });
            }
        }
        all
    }
}
