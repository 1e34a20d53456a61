//! The page's share links, which hold a whole game in their fragment. docs/page.md has the fields.

use super::{Puzzle, ReadError, ReadErrorKind, ReadOptions};
use crate::sudoku::{Alphabet, DigitSet, Game, Grid, Layout, Shape, Variant};

/// The largest grid that a link holds.
pub(in crate::sudoku) const MAX_SIDE: usize = 16;

/// How many hex digits a cell's marks take.
pub(in crate::sudoku) fn hex_width(shape: Shape) -> usize {
    shape.side().div_ceil(4)
}

/// The fields of a fragment.
#[derive(Clone, Copy)]
struct Fields<'t>(&'t str);

/// Whether `line` has a share link, with or without words around it.
#[inline]
pub(super) fn is_in(line: &[u8]) -> bool {
    memchr::memchr(b'#', line).is_some() && links(&String::from_utf8_lossy(line)).next().is_some()
}

/// The game of the share link in `text`, if there is one.
pub(super) fn read(
    line: u64,
    text: &str,
    options: ReadOptions,
) -> Option<Result<Puzzle, ReadError>> {
    let mut links = links(text);
    let first = links.next()?;
    let game = match links.all(|other| other.0 == first.0) {
        true => first.game(options),
        false => Err(ReadErrorKind::SeveralLinks),
    };
    let puzzle =
        |game: Game| Puzzle::new(game.givens().clone(), Alphabet::default()).with_game(game);
    Some(game.map(puzzle).map_err(|kind| ReadError { line, kind }))
}

/// The share links of `text`, up to any comment.
fn links(text: &str) -> impl Iterator<Item = Fields<'_>> {
    let is_comment = |&(at, _): &(usize, &str)| {
        let is_apart = text[..at].chars().next_back().is_none_or(char::is_whitespace);
        let rest = &text[at + 1..];
        let is_number = at > 0 && rest.starts_with(|c: char| c.is_ascii_digit());
        is_apart && !is_number && !rest.starts_with("v=")
    };
    let fragments = text.match_indices('#').take_while(move |mark| !is_comment(mark));
    fragments.filter_map(|(at, _)| {
        let fields = |signs: &str| {
            let is_end = |c: char| !c.is_ascii_alphanumeric() && !signs.contains(c);
            Some(Fields(text[at + 1..].split(is_end).next()?.trim_end_matches(['-', '_'])))
        };
        // Only the rules of version 2 have dashes, which may also open the words after a link.
        let fields = fields("=&;-_").filter(|it| it.get("rules").is_some()).or(fields("=&;"))?;
        (fields.0.contains('&') && fields.version().is_some()).then_some(fields)
    })
}

/// A set of digits for each cell.
fn masks(text: &str, shape: Shape) -> Option<Vec<DigitSet>> {
    let width = hex_width(shape);
    let mask = |start: usize| {
        let bits = u64::from_str_radix(&text[start..start + width], 16).ok()?;
        Some(DigitSet::from_bits(bits)).filter(|marks| marks.is_subset(shape.digits()))
    };
    (text.len() == width * shape.cell_count())
        .then(|| (0..text.len()).step_by(width).map(mask).collect())?
}

impl<'t> Fields<'t> {
    /// A link that was copied out of HTML has `&amp;` between its fields.
    fn get(self, name: &str) -> Option<&'t str> {
        self.0.split(['&', ';']).find_map(|field| field.strip_prefix(name)?.strip_prefix('='))
    }

    fn version(self) -> Option<u32> {
        self.get("v")?.parse().ok()
    }

    /// Whether it ends within a field's name, or between `filled` and the marks.
    fn is_cut_short(self) -> bool {
        self.0.ends_with('=')
            || self.0.rsplit('&').next().is_some_and(|last| !last.contains('='))
            || (self.get("filled") == Some("1") && self.get("marks").is_none())
    }

    fn game(self, options: ReadOptions) -> Result<Game, ReadErrorKind> {
        if self.version() > Some(2) {
            return Err(ReadErrorKind::NewerLink);
        }
        let layout = self.layout().ok_or(ReadErrorKind::DamagedLink)??;
        let layout = options.admit(&layout).map_err(|cause| ReadErrorKind::Rule { cause })?;
        self.cells(&layout).ok_or(ReadErrorKind::DamagedLink)
    }

    /// The rules, unless a field is damaged.
    fn layout(self) -> Option<Result<Layout, ReadErrorKind>> {
        let boxes = self.get("box").map(Shape::with_boxes).transpose().ok()?;
        let layout = match (self.version()?, self.get("variant")?, self.get("rules")) {
            _ if self.is_cut_short() => return None,
            (1 | 2, name, None) => Layout::of(boxes?, Variant::with_name(name)?).clone(),
            (2, "custom", Some(data)) => match custom_layout(data, boxes)? {
                Ok(layout) => layout,
                Err(cause) => return Some(Err(ReadErrorKind::Rule { cause })),
            },
            _ => return None,
        };
        (layout.shape().side() <= MAX_SIDE).then_some(Ok(layout))
    }

    fn cells(self, layout: &Layout) -> Option<Game> {
        let shape = layout.shape();
        let grid = |text: &str| {
            let values = text.chars().map(|symbol| Some(symbol.to_digit(36)? as u8));
            Grid::from_values(layout, &values.collect::<Option<Vec<_>>>()?).ok()
        };
        let mut game = Game::new(&grid(self.get("givens")?)?);
        if let Some(entries) = self.get("entries") {
            let entries = grid(entries)?;
            if entries.filled().any(|(cell, _)| game.givens().get(cell).is_some()) {
                return None;
            }
            game.enter_all(&entries);
        }
        if let Some(text) = self.get("marks") {
            shape.cells().zip(masks(text, shape)?).for_each(|(cell, it)| game.set_marks(cell, it));
        }
        if let Some(text) = self.get("corners").filter(|_| self.version() > Some(1)) {
            game.set_corners(masks(text, shape)?);
        }
        game.set_marks_complete(self.get("filled") == Some("1"));
        game.set_draft(self.get("draft") == Some("1"));
        Some(game)
    }
}

/// The layout of the field `rules`, unless that is damaged.
#[cfg(feature = "formats")]
fn custom_layout(data: &str, boxes: Option<Shape>) -> Option<Result<Layout, String>> {
    use crate::sudoku::fpuzzles::{MAX_JSON, lz::Base64};
    let json = Base64::URL.decompress(data.as_bytes(), MAX_JSON).ok()?;
    let record: crate::sudoku::rules::RulesRecord = serde_json::from_str(&json).ok()?;
    Some(record.rules(boxes).map(Layout::new).map_err(|error| error.to_string()))
}

#[cfg(not(feature = "formats"))]
fn custom_layout(_: &str, _: Option<Shape>) -> Option<Result<Layout, String>> {
    Some(Err("reading custom rules needs the \"formats\" feature of csp-puzzles".into()))
}
