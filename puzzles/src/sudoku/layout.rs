//! A puzzle's rules, with what follows from them: the one definition of houses and peers.

use std::collections::HashMap;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError};

use fixedbitset::FixedBitSet;

use super::rules::{Clue, Condition, Rules, kinds};
use super::{Cell, DigitSet, House, Shape};

/// Which rules a grid has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// Rows, columns and boxes.
    #[default]
    Classic,
    /// Rows, columns, boxes and both long diagonals.
    Diagonal,
    /// Any other [rules](Layout::rules), which a name and a shape do not tell.
    Custom,
}

impl Variant {
    /// `classic`, `diagonal` or `custom`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Classic => "classic",
            Self::Diagonal => "diagonal",
            Self::Custom => "custom",
        }
    }

    /// The variant whose rules `name` tells, in any case: classic or diagonal.
    pub fn with_name(name: &str) -> Option<Self> {
        [Self::Classic, Self::Diagonal].into_iter().find(|it| it.name().eq_ignore_ascii_case(name))
    }
}

/// A puzzle's [`Rules`], with their houses and peers. A clone shares its memory.
///
/// Methods that take a [`Cell`] expect one of this layout's shape.
#[derive(Clone)]
pub struct Layout(Handle);

#[derive(Clone)]
enum Handle {
    /// Threads that clone millions of classic grids would fight over a reference count.
    Shared(&'static Tables),
    Owned(Arc<Tables>),
}

struct Tables {
    rules: Rules,
    variant: Variant,
    /// Those of each clue.
    conditions: Vec<Vec<Condition>>,
    houses: Vec<(House, Vec<Cell>)>,
    houses_of: Vec<Vec<House>>,
    peers: Vec<FixedBitSet>,
    /// The same as lists, which are faster to walk.
    peer_lists: Vec<Vec<Cell>>,
    allowed: Vec<DigitSet>,
    cells: &'static [Cell],
    rule_words: Option<String>,
}

impl Layout {
    /// The layout of `rules`.
    pub fn new(rules: Rules) -> Self {
        match variant_of(&rules) {
            Variant::Custom => Self(Handle::Owned(Tables::new(rules).into())),
            variant => Self::of(rules.shape(), variant).clone(),
        }
    }

    /// The layout of `shape` with no clues, but for both diagonals if that is the `variant`. This
    /// takes a lock, so keep the result in a hot loop.
    pub fn of(shape: Shape, variant: Variant) -> &'static Self {
        type Built = HashMap<(Shape, Variant), &'static Layout>;
        static BUILT: LazyLock<Mutex<Built>> = LazyLock::new(Mutex::default);

        // There are only a few hundred of these, so each is kept for good.
        let mut built = BUILT.lock().unwrap_or_else(PoisonError::into_inner);
        built.entry((shape, variant)).or_insert_with(|| {
            let mut rules = Rules::new(shape);
            if variant == Variant::Diagonal {
                for kind in [&kinds::MAIN_DIAGONAL, &kinds::ANTI_DIAGONAL] {
                    rules.add(Clue::new(kind, [])).expect("any grid has diagonals");
                }
            }
            Box::leak(Self(Handle::Shared(Box::leak(Tables::new(rules).into()))).into())
        })
    }

    /// This layout as [`Self::of`] gives it, unless it is custom.
    pub fn plain(&self) -> Option<&'static Self> {
        (self.variant() != Variant::Custom).then(|| Self::of(self.shape(), self.variant()))
    }

    #[inline]
    fn tables(&self) -> &Tables {
        match &self.0 {
            Handle::Shared(tables) => tables,
            Handle::Owned(tables) => tables,
        }
    }

    /// The regions and the clues.
    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.tables().rules
    }

    /// Each clue, with its meaning.
    pub fn clues(&self) -> impl ExactSizeIterator<Item = (&Clue, &[Condition])> + Clone {
        self.rules().clues().iter().zip(self.tables().conditions.iter().map(Vec::as_slice))
    }

    /// The rules that a reader could not infer from the cells, such as `box=3x2 variant=diagonal`.
    /// It takes them at the end of a puzzle's line, or in a comment above its grid. It refuses
    /// `variant=custom`, so that such a puzzle is not taken for a classic one.
    #[inline]
    pub fn rule_words(&self) -> Option<&str> {
        self.tables().rule_words.as_deref()
    }

    /// The grid's dimensions.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.rules().shape()
    }

    /// Whether the rules are classic, diagonal or any other.
    #[inline]
    pub fn variant(&self) -> Variant {
        self.tables().variant
    }

    /// Every cell, in reading order.
    #[inline]
    pub fn cells(&self) -> &'static [Cell] {
        self.tables().cells
    }

    /// Every house with its cells in reading order: rows, columns, boxes or regions, then those of
    /// the clues.
    pub fn houses(&self) -> impl ExactSizeIterator<Item = (House, &[Cell])> + Clone {
        self.tables().houses.iter().map(|(house, cells)| (*house, cells.as_slice()))
    }

    /// The houses that hold `cell`.
    #[inline]
    pub fn houses_of(&self, cell: Cell) -> &[House] {
        &self.tables().houses_of[cell.index()]
    }

    /// The other cells that share a house, a region or a cage with `cell`, or that a rule such as
    /// anti-knight makes differ from it. They are in reading order.
    #[inline]
    pub fn peers(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.tables().peer_lists[cell.index()].iter().copied()
    }

    /// Whether `a` is one of the [peers](Self::peers) of `b`.
    #[inline]
    pub fn are_peers(&self, a: Cell, b: Cell) -> bool {
        self.tables().peers[a.index()].contains(b.index())
    }

    /// The digits that the clues on `cell` alone allow, such as its given pencil marks.
    #[inline]
    pub fn allowed(&self, cell: Cell) -> DigitSet {
        self.tables().allowed[cell.index()]
    }
}

/// The cells depend only on the side, so a loop over them need not borrow a grid.
fn cells_of(shape: Shape) -> &'static [Cell] {
    static BY_SIDE: [OnceLock<Vec<Cell>>; Shape::MAX_SIDE] =
        [const { OnceLock::new() }; Shape::MAX_SIDE];
    BY_SIDE[shape.side() - 1].get_or_init(|| shape.cells().collect())
}

fn variant_of(rules: &Rules) -> Variant {
    let kinds = || rules.clues().iter().map(Clue::kind);
    match rules.shape().has_boxes() {
        true if rules.clues().is_empty() => Variant::Classic,
        true if kinds().eq([&kinds::MAIN_DIAGONAL, &kinds::ANTI_DIAGONAL]) => Variant::Diagonal,
        _ => Variant::Custom,
    }
}

fn rule_words(shape: Shape, variant: Variant) -> Option<String> {
    let boxes = (shape.has_boxes() && !shape.has_usual_boxes())
        .then(|| format!("box={}x{}", shape.box_height(), shape.box_width()));
    let named = (variant != Variant::Classic).then(|| format!("variant={}", variant.name()));
    boxes.into_iter().chain(named).reduce(|a, b| format!("{a} {b}"))
}

fn houses(rules: &Rules, conditions: &[Vec<Condition>]) -> Vec<(House, Vec<Cell>)> {
    let (shape, side) = (rules.shape(), rules.shape().side());
    let line = |cell: &dyn Fn(usize) -> Option<Cell>| Vec::from_iter((0..side).filter_map(cell));
    let rows = (0..side).map(|row| (House::Row(row as u8), line(&|at| shape.cell(row, at))));
    let columns =
        (0..side).map(|column| (House::Column(column as u8), line(&|at| shape.cell(at, column))));
    let name = if shape.has_boxes() { House::Box } else { House::Region };
    let regions = (0..=u8::MAX).map(name).zip(rules.regions().iter().cloned());
    let of_clues = conditions.iter().flatten().filter_map(|condition| match condition {
        Condition::House(house, cells) => Some((*house, cells.clone())),
        _ => None,
    });
    let mut houses = Vec::from_iter(rows.chain(columns));
    for (house, cells) in regions.chain(of_clues) {
        if cells.len() == side && houses.iter().all(|earlier| earlier.1 != cells) {
            houses.push((house, cells));
        }
    }
    houses
}

impl Tables {
    fn new(rules: Rules) -> Self {
        let (shape, variant) = (rules.shape(), variant_of(&rules));
        let cells = cells_of(shape);
        let conditions = Vec::from_iter(rules.clues().iter().map(|clue| clue.conditions(&rules)));
        let houses = houses(&rules, &conditions);

        let mut houses_of = vec![Vec::new(); cells.len()];
        for (house, members) in &houses {
            members.iter().for_each(|cell| houses_of[cell.index()].push(*house));
        }
        let mut peers = vec![FixedBitSet::with_capacity(cells.len()); cells.len()];
        let lines = houses[..2 * shape.side()].iter().map(|house| &house.1);
        let of_clues = conditions.iter().flatten().filter_map(Condition::distinct_cells);
        for group in lines.chain(rules.regions()).map(Vec::as_slice).chain(of_clues) {
            let set: FixedBitSet = group.iter().map(|cell| cell.index()).collect();
            for index in set.ones() {
                peers[index].union_with(&set);
                peers[index].remove(index);
            }
        }
        let list = |set: &FixedBitSet| set.ones().map(|index| cells[index]).collect();
        let peer_lists = peers.iter().map(list).collect();

        let mut allowed = vec![shape.digits(); cells.len()];
        for condition in conditions.iter().flatten() {
            if let Condition::Within(cell, digits) = condition {
                allowed[cell.index()] &= *digits;
            }
        }
        let rule_words = rule_words(shape, variant);
        Self {
            rules,
            variant,
            conditions,
            houses,
            houses_of,
            peers,
            peer_lists,
            allowed,
            cells,
            rule_words,
        }
    }
}

impl PartialEq for Layout {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.tables(), other.tables()) || self.rules() == other.rules()
    }
}

impl Eq for Layout {}

impl Hash for Layout {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.shape(), self.variant()).hash(state);
        if self.variant() == Variant::Custom {
            self.rules().hash(state);
        }
    }
}

impl fmt::Debug for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.variant() {
            Variant::Custom => f.debug_tuple("Layout").field(self.rules()).finish(),
            variant => f.debug_tuple("Layout").field(&self.shape()).field(&variant).finish(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn peers_are_counted_once() {
        let peers = |variant, row, column| {
            Layout::of(Shape::NINE, variant).peers(Shape::NINE.cell(row, column).unwrap()).count()
        };
        assert_eq!(peers(Variant::Classic, 4, 4), 20);
        assert_eq!(peers(Variant::Diagonal, 0, 1), 20);
        assert_eq!(peers(Variant::Diagonal, 0, 0), 26);
        assert_eq!(peers(Variant::Diagonal, 4, 4), 32);
    }

    #[test]
    fn boxes_that_are_not_square_lie_in_reading_order() {
        let layout = Layout::of(Shape::new(2, 3).unwrap(), Variant::Classic);
        let (_, cells) = layout.houses().find(|&(house, _)| house == House::Box(3)).unwrap();
        assert_eq!(format!("{cells:?}"), "[r3c4, r3c5, r3c6, r4c4, r4c5, r4c6]");
        assert!(layout.houses().all(|(_, cells)| cells.len() == 6));
    }
}
