//! All that a program needs to show a puzzle and to follow its play: houses, peers and drawings.

use csp_puzzles::sudoku::rules::{Clue, Form, Hue};
use csp_puzzles::sudoku::{self, Alphabet, Cell, Layout};
use csp_render::picture::{self, Geometry, Picture, Tone};
use csp_strategies::json::record;
use serde::{Deserialize, Serialize};

use crate::game::{self, Line};
use crate::words::sentence;

/// How far inside a house its `border` runs.
const INSET: f32 = 5.0;

/// A puzzle, of which only the rules count.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Request {
    /// The puzzle.
    pub game: Line,
}

/// What follows from a puzzle's rules. A cell is its index in reading order. Lengths are in
/// hundredths of a cell, across and down from the top left of the grid.
#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = Layout))]
pub struct Response {
    /// The groups of cells that hold each digit once, named as in a hint.
    houses: Vec<House>,
    /// For each cell, the others that must differ from it.
    peers: Vec<Vec<usize>>,
    /// For each cell, the digits that the clues on it alone allow.
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<Vec<u32>>))]
    allowed: Vec<Vec<u8>>,
    /// The cells whose allowed digits are to be shown, as given pencil marks.
    given_marks: Vec<usize>,
    /// For each cell, the clues and houses that its row and column do not tell, for a screen reader.
    descriptions: Vec<String>,
    /// The side of a square that holds the grid and the clues outside it.
    span: f32,
    /// Where the grid starts in that square.
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<f32>))]
    origin: [f32; 2],
    /// The heavy lines between regions, by their two ends.
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<Vec<Vec<f32>>>))]
    walls: Vec<[[f32; 2]; 2]>,
    /// What lies under the grid's lines, from the lowest.
    under: Vec<Figure>,
    /// What lies over them.
    over: Vec<Figure>,
    /// How many pencil marks stand across a cell, and how many down.
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<u32>))]
    mark_grid: [usize; 2],
    /// The left, top, right and bottom of the part of a cell that is free for them.
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<f32>))]
    mark_area: [f32; 4],
    /// The rules in words. The first is that of the rows, columns and regions.
    key: Vec<Legend>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = DrawnHouse))]
struct House {
    #[serde(flatten)]
    name: record::House,
    cells: Vec<usize>,
    /// The corners of the loops just inside it.
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<Vec<Vec<f32>>>))]
    border: Vec<Vec<[f32; 2]>>,
}

/// A rule in words.
#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
struct Legend {
    text: String,
    /// A line of the kind across three cells, or nothing.
    sample: Vec<Figure>,
}

/// An area, a line or a text, in one colour.
#[derive(Default, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
struct Figure {
    /// `paper`, `pale`, `light`, `mid` or `ink`, which a dark theme reverses, or `white` or `black`.
    tone: &'static str,
    /// `grey`, `red`, `orange`, `yellow`, `green`, `teal`, `blue` or `purple`.
    hue: &'static str,
    /// SVG path data. It is filled, unless it has a `width`.
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<String>,
    /// The width of a line.
    #[serde(skip_serializing_if = "Option::is_none")]
    width: Option<f32>,
    /// The lengths of a line's dash and gap.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(value_type = Option<Vec<f32>>))]
    dashes: Option<[f32; 2]>,
    /// Whether a line's ends and corners are round.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(feature = "openapi", schema(required = false))]
    round: bool,
    /// In place of a path, digits or capitals.
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    /// The middle of a text.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(value_type = Option<Vec<f32>>))]
    centre: Option<[f32; 2]>,
    /// The height of a text's digits.
    #[serde(skip_serializing_if = "Option::is_none")]
    height: Option<f32>,
}

/// Gives what follows from a puzzle's rules.
pub fn layout(Request { game }: Request) -> Response {
    let layout = game.grid.layout();
    let (picture, cells) = (Picture::of(layout), layout.cells().iter().copied());
    let house = |(name, cells): (_, &[Cell])| House {
        name: record::House::from(&name),
        cells: cells.iter().map(|cell| cell.index()).collect(),
        border: Picture::border(cells, INSET),
    };
    let legend = |it: picture::Legend| Legend { text: it.text, sample: figures(it.sample) };
    Response {
        houses: layout.houses().map(house).collect(),
        peers: cells.clone().map(|cell| layout.peers(cell).map(Cell::index).collect()).collect(),
        allowed: cells.map(|cell| game::numbers(layout.allowed(cell))).collect(),
        given_marks: picture.given_marks.iter().map(|marks| marks.0.index()).collect(),
        descriptions: descriptions(layout),
        span: picture.span,
        origin: picture.origin,
        walls: picture.walls,
        under: figures(picture.under),
        over: figures(picture.over),
        mark_grid: picture.mark_grid,
        mark_area: picture.mark_area,
        key: picture.key.into_iter().map(legend).collect(),
    }
}

fn descriptions(layout: &Layout) -> Vec<String> {
    let mut parts = vec![Vec::new(); layout.cells().len()];
    for (house, cells) in layout.houses() {
        use sudoku::House::{AntiDiagonal, MainDiagonal, Region};
        if matches!(house, Region(_) | MainDiagonal | AntiDiagonal) {
            cells.iter().for_each(|cell| parts[cell.index()].push(sentence(house)));
        }
    }
    for clue in layout.rules().clues() {
        let cells = [clue.cells(), clue.others()].concat();
        for (place, cell) in (1..).zip(&cells) {
            parts[cell.index()].push(sentence(describe(clue, place, cells.len(), layout)));
        }
    }
    parts.into_iter().map(|sentences| sentences.join(" ")).collect()
}

fn describe(clue: &Clue, place: usize, count: usize, layout: &Layout) -> String {
    let symbols = clue.digits().iter().map(|&it| Alphabet::default().symbol(it, layout.shape()));
    match (clue.kind().form, clue.value()) {
        (Form::Candidates | Form::Quadruple, _) => {
            format!("{clue}: {}", Vec::from_iter(symbols).join(" "))
        }
        (Form::Pair, Some(number)) => format!("{clue}: {number}"),
        _ if count == 1 => clue.to_string(),
        _ => format!("{clue}, cell {place} of {count}"),
    }
}

fn figures(figures: Vec<picture::Figure>) -> Vec<Figure> {
    figures.into_iter().map(Figure::from).collect()
}

impl From<picture::Figure> for Figure {
    fn from(picture::Figure { geometry, tone, hue }: picture::Figure) -> Self {
        let tone = match tone {
            Tone::Paper => "paper",
            Tone::Pale => "pale",
            Tone::Light => "light",
            Tone::Mid => "mid",
            Tone::Ink => "ink",
            Tone::White => "white",
            Tone::Black => "black",
        };
        let hue = match hue {
            Hue::Grey => "grey",
            Hue::Red => "red",
            Hue::Orange => "orange",
            Hue::Yellow => "yellow",
            Hue::Green => "green",
            Hue::Teal => "teal",
            Hue::Blue => "blue",
            Hue::Purple => "purple",
        };
        let bare = Self { tone, hue, ..Self::default() };
        match geometry {
            Geometry::Area(outline) => Self { path: Some(outline.to_string()), ..bare },
            Geometry::Line(outline, nib) => Self {
                path: Some(outline.to_string()),
                width: Some(nib.width),
                dashes: nib.dashes,
                round: nib.is_round,
                ..bare
            },
            Geometry::Text { text, centre, height } => {
                Self { text: Some(text), centre: Some(centre), height: Some(height), ..bare }
            }
        }
    }
}
