//! One deduction, drawn on its position.

mod caption;
mod marks;

use std::collections::{BTreeMap, BTreeSet};

use csp_puzzles::sudoku::{Candidate, House};
use csp_strategies::{Deduction, Link, Pattern};
use marks::Mark;

use crate::board::Frame;
use crate::drawing::{Colour, Drawing, Path, Point, TextStyle, at, line, rectangle};
use crate::font::Font;
use crate::{Document, Sudoku};

/// The size of a pencil mark's place, and the room around the board.
const SLOT: f32 = 19.0;
const BORDER: f32 = 28.0;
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
    let (shape, bare) = (board.shape(), Pattern::default());
    let pattern = deduction.pattern().unwrap_or(&bare);
    let size =
        (SLOT * shape.box_width().max(shape.box_height()).max(3) as f32 * board.side() as f32)
            .max(320.0);
    let frame = Frame::new(shape, at(BORDER, BORDER), size);
    let (mut drawing, mut used) = (Drawing::new(at(size + 2.0 * BORDER, 0.0)), Legend::new());

    drawing.fill(frame.squares(pattern.cells.iter().copied()), PATTERN_CELL);
    board.shade_diagonals(&mut drawing, frame);
    frame.draw_lines(&mut drawing);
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
    drawing.size.y = bottom + BORDER / 2.0;
    drawing
}

fn label_lines(drawing: &mut Drawing, frame: Frame, side: usize) {
    let style = TextStyle { font: Font::Regular, size: 10.0, colour: Colour::grey(96) };
    for line in 0..side {
        let middle = line as f32 + 0.5;
        drawing.centred(
            format!("r{}", line + 1),
            frame.at(0.0, middle) - at(BORDER / 2.0, 0.0),
            style,
        );
        drawing.centred(
            format!("c{}", line + 1),
            frame.at(middle, 0.0) - at(0.0, BORDER / 2.4),
            style,
        );
    }
}

/// A line just inside `house`, or inside each cell of a diagonal.
fn outline(board: &Sudoku, frame: Frame, house: House, inset: f32) -> Path {
    let reach = at(1.0, 1.0) * (frame.cell / 2.0 - inset);
    let cells = board
        .position
        .layout()
        .houses()
        .find(|known| known.0 == house)
        .map_or(&[][..], |known| known.1);
    let run =
        if matches!(house, House::MainDiagonal | House::AntiDiagonal) { 1 } else { board.side() };
    cells
        .chunks(run)
        .flat_map(|run| {
            rectangle(frame.centre(run[0]) - reach, frame.centre(run[run.len() - 1]) + reach)
        })
        .collect()
}

fn places(frame: Frame, end: &[Candidate]) -> Vec<Point> {
    end.iter().map(|&candidate| frame.mark(candidate)).collect()
}

/// A wide line joins the members of a group.
fn draw_groups(drawing: &mut Drawing, frame: Frame, links: &[Link], used: &mut Legend) {
    for group in links.iter().flat_map(|link| [&link.from, &link.to]).filter(|end| end.len() > 1) {
        drawing.stroke(line(places(frame, group)), Mark::Group.pen());
        used.insert(Mark::Group);
    }
}

/// A link runs between the nearest members of its two ends.
fn draw_links(
    drawing: &mut Drawing,
    frame: Frame,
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
    frame: Frame,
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
