//! A game as it travels, and the checks that make it a [`sudoku::Game`].

use csp_puzzles::sudoku::rules::RulesRecord;
use csp_puzzles::sudoku::{
    self, Alphabet, Cell, Description, Digit, DigitSet, Grid, Layout, Position, Puzzle, Shape,
    Variant,
};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Error;

/// A row and a column.
pub type Place = [usize; 2];

/// A puzzle, and perhaps the play so far.
#[derive(Deserialize, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "openapi", schema(example = json!({"box": [2, 2], "givens": [1, 0, 0, 0, 0, 4, 0, 0, 0, 0, 2, 0, 3, 0, 0, 4]})))]
pub struct Game {
    /// The height and width of a box. Only a grid with `rules` may have none.
    #[serde(rename = "box", skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false, min_items = 2, max_items = 2))]
    box_size: Option<[usize; 2]>,
    #[serde(default, with = "variant")]
    #[cfg_attr(feature = "openapi", schema(value_type = schema::Variant))]
    variant: Option<Variant>,
    /// The rules of a `custom` variant.
    #[serde(skip_serializing_if = "Option::is_none")]
    rules: Option<RulesRecord>,
    /// Each cell's clue, or 0.
    pub givens: Vec<i64>,
    /// Each cell's entry, right or wrong, or 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    entries: Option<Vec<i64>>,
    /// Each cell's candidates, or null for all. A hint drops those that a filled peer rules out.
    /// If a cell that could take a digit has an empty list, they are taken as notes, unless they
    /// are `complete`.
    #[serde(skip_serializing_if = "Option::is_none")]
    candidates: Option<Vec<Option<Vec<i64>>>>,
    /// Take the candidates exactly as they are. An answer has this only where it matters.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    complete: bool,
    /// In place of candidates, each cell's pencil marks, which strike nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    notes: Option<Vec<Vec<i64>>>,
    /// Each cell's corner notes, which say where a digit may go, and strike nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    corners: Option<Vec<Vec<i64>>>,
    /// Whether the givens are still being typed.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    draft: bool,
    /// The puzzle's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<String>,
    /// Who set it.
    #[serde(skip_serializing_if = "Option::is_none")]
    author: Option<String>,
    /// Its rules in the setter's words, which bind no solver.
    #[serde(skip_serializing_if = "Option::is_none")]
    ruleset: Option<String>,
    /// The drawings that no rule accounts for, and any fog, in the lists that f-puzzles has for them.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(value_type = Option<Object>))]
    cosmetics: Option<serde_json::Value>,
}

impl Game {
    /// The size of its grid and its boxes.
    pub fn shape(&self) -> Result<Shape, Error> {
        match (self.box_size, &self.rules) {
            (Some([height, width]), _) => Shape::new(height, width).map_err(Error::invalid),
            (None, Some(rules)) => Shape::latin(rules.side).map_err(Error::invalid),
            (None, None) => Err(Error::invalid("missing field `box`")),
        }
    }

    fn layout(&self) -> Result<Layout, Error> {
        let shape = self.shape()?;
        match (&self.rules, self.variant) {
            (Some(rules), None | Some(Variant::Custom)) => {
                let rules = rules.rules(self.box_size.map(|_| shape));
                rules.map(Layout::new).map_err(Error::invalid)
            }
            (Some(_), _) => Err(Error::invalid("with rules, the variant is custom")),
            (None, Some(Variant::Custom)) => Err(Error::invalid("a custom variant needs rules")),
            (None, variant) => Ok(Layout::of(shape, variant.unwrap_or_default()).clone()),
        }
    }

    /// The game with its description, if the record makes sense.
    pub fn puzzle(&self) -> Result<Puzzle, Error> {
        let mut description = Description::default();
        description.title = self.title.clone();
        description.author = self.author.clone();
        description.ruleset = self.ruleset.clone();
        if let Some(lists) = &self.cosmetics {
            description.set_cosmetics(lists).map_err(Error::invalid)?;
        }
        Ok(Puzzle::described(self.checked()?, description))
    }

    /// The game, if the record makes sense.
    pub fn checked(&self) -> Result<sudoku::Game, Error> {
        let mut givens = Grid::empty(&self.layout()?);
        let shape = givens.shape();
        for (cell, &value) in by_cell("givens", &self.givens, shape)? {
            givens.set(cell, digit("givens", value, cell, shape)?);
        }
        let mut game = sudoku::Game::new(&givens);
        game.set_draft(self.draft);
        if let Some(entries) = &self.entries {
            enter(&mut game, entries)?;
        }
        if let Some(corners) = &self.corners {
            let sets = by_cell("corners", corners, shape)?;
            let sets = sets.map(|(cell, values)| digits("corners", values, cell, shape));
            game.set_corners(sets.collect::<Result<Vec<_>, _>>()?);
        }
        match (&self.candidates, &self.notes) {
            (Some(_), Some(_)) => {
                return Err(Error::invalid("give candidates or notes, not both"));
            }
            (Some(candidates), None) => mark(&mut game, candidates, self.complete)?,
            (None, _) if self.complete => {
                return Err(Error::invalid("only candidates can be complete"));
            }
            (None, Some(notes)) => {
                for (cell, values) in by_cell("notes", notes, shape)? {
                    game.set_marks(cell, digits("notes", values, cell, shape)?);
                }
            }
            (None, None) => {}
        }
        Ok(game)
    }
}

fn enter(game: &mut sudoku::Game, entries: &[i64]) -> Result<(), Error> {
    let shape = game.layout().shape();
    for (cell, &value) in by_cell("entries", entries, shape)? {
        let Some(digit) = digit("entries", value, cell, shape)? else { continue };
        if game.givens().get(cell).is_some_and(|given| given != digit) {
            return Err(Error::invalid(format_args!("the entry at {cell} covers a given")));
        }
        game.enter(cell, Some(digit));
    }
    Ok(())
}

fn mark(
    game: &mut sudoku::Game,
    candidates: &[Option<Vec<i64>>],
    is_complete: bool,
) -> Result<(), Error> {
    let (shape, all) = (game.layout().shape(), game.position());
    let marks = by_cell("candidates", candidates, shape)?.map(|(cell, values)| match values {
        Some(values) => digits("candidates", values, cell, shape),
        None => Ok(all.candidates(cell)),
    });
    let marks = marks.collect::<Result<Vec<_>, _>>()?;
    if is_complete {
        shape.cells().zip(marks).for_each(|(cell, marks)| game.set_marks(cell, marks));
        game.set_marks_complete(true);
    } else {
        game.adopt_marks(marks);
    }
    Ok(())
}

/// Whether the marks of `game` come back the same if they are sent as bare `candidates`.
fn are_plain_candidates(game: &sudoku::Game) -> bool {
    let mut read = game.clone();
    read.adopt_marks(game.layout().cells().iter().map(|&cell| game.marks(cell)));
    read == *game
}

fn digits(field: &str, values: &[i64], cell: Cell, shape: Shape) -> Result<DigitSet, Error> {
    values.iter().filter_map(|&value| digit(field, value, cell, shape).transpose()).collect()
}

impl From<&sudoku::Game> for Game {
    fn from(game: &sudoku::Game) -> Self {
        let (givens, grid, layout) = (game.givens(), game.grid(), game.layout());
        let entries = grid.values().iter().zip(givens.values()).map(|(now, given)| now - given);
        let list = |digits: DigitSet| digits.iter().map(|digit| i64::from(digit.get())).collect();
        let marks = || layout.cells().iter().map(|&cell| list(game.marks(cell)));
        let corners = layout.cells().iter().map(|&cell| list(game.corners(cell)));
        Self {
            box_size: layout.shape().boxes(),
            variant: Some(layout.variant()),
            rules: RulesRecord::of(layout),
            givens: givens.values().iter().copied().map(i64::from).collect(),
            entries: (grid != givens).then(|| entries.map(i64::from).collect()),
            candidates: game.has_complete_marks().then(|| marks().map(Some).collect()),
            complete: game.has_complete_marks() && !are_plain_candidates(game),
            notes: game.has_notes().then(|| marks().collect()),
            corners: game.has_corners().then(|| corners.collect()),
            draft: game.is_draft(),
            title: None,
            author: None,
            ruleset: None,
            cosmetics: None,
        }
    }
}

impl From<&Puzzle> for Game {
    fn from(puzzle: &Puzzle) -> Self {
        let description = puzzle.description().cloned().unwrap_or_default();
        Self {
            cosmetics: description.cosmetics(),
            title: description.title,
            author: description.author,
            ruleset: description.ruleset,
            ..Self::from(&puzzle.game())
        }
    }
}

/// Fails if `grid` has custom rules, for which `what` is not defined.
pub(crate) fn must_be_plain(grid: &Grid, what: &str) -> Result<(), Error> {
    let cause = "defined only for classic and diagonal sudoku, and this one has other rules";
    match grid.layout().variant() {
        Variant::Custom => Err(Error::invalid(format_args!("{what} is {cause}"))),
        _ => Ok(()),
    }
}

pub(crate) fn square_boxes<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Shape>, D::Error> {
    let size = Option::deserialize(from)?;
    size.map(|size| Shape::new(size, size)).transpose().map_err(D::Error::custom)
}

/// The digit of a `value` that stands at `cell` in the list called `field`, unless it is 0.
pub fn digit(field: &str, value: i64, cell: Cell, shape: Shape) -> Result<Option<Digit>, Error> {
    let (side, index) = (shape.side(), cell.index());
    let fitting = u8::try_from(value).ok().filter(|&value| usize::from(value) <= side);
    fitting.map(Digit::new).ok_or_else(|| {
        Error::invalid(format_args!(
            "the {value} at {field}[{index}], which is {cell}, is not from 0 to {side}"
        ))
    })
}

fn by_cell<'a, T>(
    field: &str,
    items: &'a [T],
    shape: Shape,
) -> Result<impl Iterator<Item = (Cell, &'a T)> + use<'a, T>, Error> {
    let (found, needed) = (items.len(), shape.cell_count());
    if found != needed {
        let cause = format!("there are {found} {field}, but a {shape} grid has {needed} cells");
        return Err(Error::invalid(cause));
    }
    Ok(shape.cells().zip(items))
}

pub(crate) fn place(cell: Cell) -> Place {
    [cell.row(), cell.column()]
}

pub(crate) fn numbers(digits: DigitSet) -> Vec<u8> {
    digits.iter().map(Digit::get).collect()
}

/// A game as the strategies see it. It is read from a [`Game`].
#[derive(Clone, Deserialize)]
#[serde(try_from = "Game")]
pub struct Play {
    /// The givens, entries and candidates.
    pub position: Position,
    /// How an answer writes its digits.
    pub alphabet: Alphabet,
}

impl Play {
    pub(crate) fn shape(&self) -> Shape {
        self.position.layout().shape()
    }
}

impl TryFrom<Game> for Play {
    type Error = Error;

    fn try_from(game: Game) -> Result<Self, Error> {
        Ok(Self { position: game.checked()?.position(), alphabet: Alphabet::default() })
    }
}

/// A grid that is written on one line. It is read from the givens of a [`Game`].
#[derive(Clone, Deserialize)]
#[serde(try_from = "Game")]
pub struct Line {
    /// The digits and the rules.
    pub grid: Grid,
    /// How the digits are written.
    pub alphabet: Alphabet,
}

impl From<Grid> for Line {
    fn from(grid: Grid) -> Self {
        Self { grid, alphabet: Alphabet::default() }
    }
}

impl TryFrom<Game> for Line {
    type Error = Error;

    fn try_from(game: Game) -> Result<Self, Error> {
        Ok(game.checked()?.givens().clone().into())
    }
}

impl Serialize for Line {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.grid.line(self.alphabet).to_string())
    }
}

/// A position, which is written as each cell's digits. A filled cell has none.
pub struct Candidates(pub Position);

impl Serialize for Candidates {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let cells = self.0.layout().cells().iter();
        serializer.collect_seq(cells.map(|&cell| numbers(self.0.candidates(cell))))
    }
}

/// A game's variant, which unlike that of an option may be `custom`.
mod variant {
    use super::*;

    pub const ALL: [Variant; 3] = [Variant::Classic, Variant::Diagonal, Variant::Custom];

    pub fn serialize<S: Serializer>(variant: &Option<Variant>, to: S) -> Result<S::Ok, S::Error> {
        match variant.unwrap_or_default() {
            Variant::Custom => to.serialize_str(Variant::Custom.name()),
            named => crate::names::serialize(&named, to),
        }
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Variant>, D::Error> {
        let Some(name) = Option::<String>::deserialize(from)? else { return Ok(None) };
        let named = ALL.into_iter().find(|variant| variant.name().eq_ignore_ascii_case(&name));
        named.map(Some).ok_or_else(|| D::Error::custom("expected classic or diagonal, or custom"))
    }
}

#[cfg(feature = "openapi")]
mod schema {
    /// The variants under a name, which generated clients give to their enum.
    pub struct Variant;

    impl utoipa::PartialSchema for Variant {
        fn schema() -> crate::names::Schema {
            let mut schema = crate::names::schema::<super::Variant>();
            schema.enum_values = Some(super::variant::ALL.map(|it| it.name().into()).into());
            schema.description.get_or_insert_default().push_str("- `custom`: As `rules` say\n");
            schema.into()
        }
    }

    impl utoipa::ToSchema for Variant {}
}
