//! One deduction, drawn on its position.

mod caption;
mod marks;

use std::collections::{BTreeMap, BTreeSet};

use csp_puzzles::sudoku::{Candidate, House};
use csp_strategies::{Deduction, Link, Pattern};
use marks::Mark;

use crate::board::{Frame, Key};
use crate::drawing::{Colour, Drawing, Path, Point, TextStyle, at, line, polygon};
use crate::font::Font;
use crate::picture::{CELL, Picture};
use crate::{Document, Sudoku};

/// The size of a pencil mark's place, and the room around the board.
const SLOT: f32 = 19.0;
const BORDER: f32 = 28.0;
/// Half the width of the outer line.
const EDGE: f32 = 1.5;
const PATTERN_CELL: Colour = Colour([255, 247, 214]);

/// The marks that a diagram has used, for its key.
type Legend = BTreeSet<Mark>;

impl Sudoku {
    /// A diagram of `deduction`, which was found in this position: its pattern on the board, with
    /// its words and a key. Its marks differ in shape as well as in colour.
    pub fn diagram(&self, deduction: &Deduction) -> Document {
        draw(self, deduction).into()
    }
}

fn draw(board: &Sudoku, deduction: &Deduction) -> Drawing {
    let bare = Pattern::default();
    let pattern = deduction.pattern().unwrap_or(&bare);
    let size = (SLOT * board.mark_density().max(3.0) * board.span()).max(320.0);
    let frame = board.frame(at(BORDER, BORDER), size);
    let (mut drawing, mut used) = (Drawing::new(at(size + 2.0 * BORDER, 0.0)), Legend::new());

    drawing.fill(frame.squares(pattern.cells.iter().copied()), PATTERN_CELL);
    frame.draw(&mut drawing);
    label_lines(&mut drawing, frame, board.side());
    for (houses, mark, inset) in
        [(&pattern.houses, Mark::House, 2.8), (&pattern.covers, Mark::Cover, 2.2)]
    {
        for &house in houses {
            drawing.stroke(outline(board, frame, house, inset), mark.pen());
            used.insert(mark);
        }
    }
    board.draw_values(&mut drawing, frame);
    draw_groups(&mut drawing, frame, &pattern.links, &mut used);
    draw_candidates(&mut drawing, board, frame, deduction, &mut used);
    // These come last, so that one which passes a mark does not seem to start there.
    let middle = frame.at(0.5 * board.side() as f32, 0.5 * board.side() as f32);
    draw_links(&mut drawing, frame, middle, &pattern.links, &mut used);

    let bottom = caption::draw(&mut drawing, at(BORDER, size + BORDER), size, deduction, &used);
    let key = Key::new(board.key(), size);
    key.draw(&mut drawing, at(BORDER, bottom));
    drawing.size.y = bottom + key.height() + BORDER / 2.0;
    drawing
}

fn label_lines(drawing: &mut Drawing, frame: Frame<'_>, side: usize) {
    let style = TextStyle { font: Font::Regular, size: 10.0, colour: Colour::grey(96) };
    for line in 0..side {
        let middle = line as f32 + 0.5;
        drawing.centred(
            format!("r{}", line + 1),
            at(BORDER / 2.0 + EDGE, frame.at(0.0, middle).y),
            style,
        );
        drawing.centred(
            format!("c{}", line + 1),
            at(frame.at(middle, 0.0).x, BORDER - BORDER / 2.4 + EDGE),
            style,
        );
    }
}

/// A line just inside `house`.
fn outline(board: &Sudoku, frame: Frame<'_>, house: House, inset: f32) -> Path {
    let known = board.position.layout().houses().find(|known| known.0 == house);
    let loops = Picture::border(known.map_or(&[], |known| known.1), inset / frame.cell * CELL);
    loops.iter().flat_map(|it| polygon(it.iter().map(|&corner| frame.place(corner)))).collect()
}

fn places(frame: Frame<'_>, end: &[Candidate]) -> Vec<Point> {
    end.iter().map(|&candidate| frame.mark(candidate)).collect()
}

/// A wide line joins the members of a group.
fn draw_groups(drawing: &mut Drawing, frame: Frame<'_>, links: &[Link], used: &mut Legend) {
    for group in links.iter().flat_map(|link| [&link.from, &link.to]).filter(|end| end.len() > 1) {
        drawing.stroke(line(places(frame, group)), Mark::Group.pen());
        used.insert(Mark::Group);
    }
}

/// A link runs between the nearest members of its two ends.
fn draw_links(
    drawing: &mut Drawing,
    frame: Frame<'_>,
    middle: Point,
    links: &[Link],
    used: &mut Legend,
) {
    for (_, link) in links.iter().enumerate().filter(|&(at, link)| !links[..at].contains(link)) {
        let (from, to) = (places(frame, &link.from), places(frame, &link.to));
        let pairs = from
            .iter()
            .flat_map(|&from| to.iter().map(move |&to| (from, to)))
            .filter(|pair| pair.0 != pair.1);
        let span = |(from, to): &(Point, Point)| (*to - *from).length();
        if let Some((from, to)) = pairs.min_by(|a, b| span(a).total_cmp(&span(b))) {
            let mark = Mark::of_link(link.strength);
            marks::arrow(drawing, [from, to], middle, 0.46 * frame.slot(), mark.pen());
            used.insert(mark);
        }
    }
}

fn draw_candidates(
    drawing: &mut Drawing,
    board: &Sudoku,
    frame: Frame<'_>,
    deduction: &Deduction,
    used: &mut Legend,
) {
    let roles = deduction.pattern().into_iter().flat_map(|pattern| &pattern.candidates);
    let marked = roles.map(|&(candidate, role)| (candidate, Mark::of_role(role)));
    let struck = deduction.eliminations().iter().map(|&struck| (struck, Mark::Eliminated));
    let mut marks = BTreeMap::<Candidate, Legend>::new();
    for (candidate, mark) in
        marked.chain(struck).chain(deduction.placement().map(|placed| (placed, Mark::Placed)))
    {
        marks.entry(candidate).or_default().insert(mark);
    }
    for candidate in board.marks() {
        let mut own = marks.remove(&candidate).unwrap_or_default();
        if own.contains(&Mark::Placed) {
            own.remove(&Mark::On);
        }
        // Several outlines stand one inside another.
        let outlines = Vec::from_iter(own.iter().filter(|&&mark| mark != Mark::Eliminated));
        let (centre, radius) = (frame.mark(candidate), 0.46 * frame.slot());
        for (mark, outside) in outlines.iter().zip((0..outlines.len()).rev()) {
            mark.draw(drawing, centre, radius * (1.0 + 0.4 * outside as f32));
        }
        if own.contains(&Mark::Eliminated) {
            Mark::Eliminated.draw(drawing, centre, radius);
        }
        let innermost = outlines.last().copied().or(own.last());
        let (font, colour) =
            innermost.map_or((Font::Regular, Colour::grey(96)), |mark| (Font::Bold, mark.digit()));
        board.draw_mark(drawing, frame, candidate, font, colour);
        used.extend(own);
    }
}
