use csp_puzzles::Random;
use csp_puzzles::sudoku::rules::{Form, Kind, Value, kinds};
use csp_puzzles::sudoku::{Grid, Position};

use super::*;
use crate::Sudoku;

/// A clue of `kind` that starts in `row`.
fn clue(kind: &'static Kind, shape: Shape, row: usize) -> Clue {
    let cells = |places: &[[usize; 2]]| {
        Vec::from_iter(places.iter().filter_map(|&[down, at]| shape.cell(row + down, at)))
    };
    let (first, digits) = (cells(&[[0, 0]])[0], shape.digits().iter().take(2));
    let clue = match kind.form {
        Form::Grid | Form::Negative => Clue::new(kind, []),
        Form::Cell | Form::Indexer => Clue::new(kind, [first]),
        Form::Candidates => Clue::new(kind, [first]).with_digits(digits),
        Form::Pair => Clue::new(kind, cells(&[[0, 0], [0, 1]])),
        Form::Group | Form::Line => Clue::new(kind, cells(&[[0, 0], [0, 1], [1, 1]])),
        Form::Quadruple => {
            Clue::new(kind, cells(&[[0, 0], [0, 1], [1, 0], [1, 1]])).with_digits(digits)
        }
        Form::Arrow | Form::Clone => Clue::new(kind, [first]).with_others(cells(&[[1, 1]])),
        Form::Outside => Clue::new(kind, shape.ray(first, [0, 1])),
        Form::Diagonal => Clue::new(kind, shape.ray(first, [1, 1])),
    };
    clue.with_value(matches!(kind.value, Value::Optional | Value::Required).then_some(10))
}

fn layout(shape: Shape, clues: impl IntoIterator<Item = Clue>) -> Layout {
    let mut rules = Rules::new(shape);
    clues.into_iter().for_each(|clue| rules.add(clue).unwrap());
    Layout::new(rules)
}

fn svg(layout: &Layout) -> String {
    Sudoku::new(Position::new(&Grid::empty(layout))).document().svg()
}

fn texts(picture: &Picture) -> Vec<(&str, [f32; 2])> {
    let texts = picture.over.iter().filter_map(|figure| match &figure.geometry {
        Geometry::Text { text, centre, .. } => Some((text.as_str(), *centre)),
        _ => None,
    });
    texts.collect()
}

#[test]
fn every_kind_looks_unlike_the_others_without_colour_and_has_its_words() {
    let mut seen = HashMap::new();
    for kind in kinds::ALL {
        let layout = layout(Shape::NINE, [clue(kind, Shape::NINE, 2)]);
        let picture = Picture::of(&layout);
        assert_eq!(picture.key[1].text, (kind.rule)(layout.rules()));
        let figures = picture.under.iter().chain(&picture.over).map(|it| (&it.geometry, it.tone));
        let drawn = format!("{:?}", (Vec::from_iter(figures), &picture.given_marks));
        assert_eq!(drawn == "([], [])", kind.look == Look::Unmarked, "{kind:?}");
        if let Some(other) = seen.insert(drawn, kind).filter(|_| kind.look != Look::Unmarked) {
            panic!("{kind:?} looks like {other:?}");
        }
    }
}

#[test]
fn clues_outside_the_grid_have_room_and_their_own_places() {
    let shape = Shape::NINE;
    let kinds = [&kinds::SANDWICH, &kinds::X_SUM, &kinds::SKYSCRAPER, &kinds::LITTLE_KILLER];
    let clues = kinds.into_iter().flat_map(|kind| [0, 1, 8].map(|row| clue(kind, shape, row)));
    let picture = Picture::of(&layout(shape, clues));
    let places = Vec::from_iter(texts(&picture).into_iter().map(|(_, [x, y])| at(x, y)));
    assert_eq!(places.len(), 12);
    for (number, &place) in places.iter().enumerate() {
        assert!(places[..number].iter().all(|&other| (other - place).length() > 80.0));
        let within = |along: f32| (30.0..picture.span - 30.0).contains(&along);
        assert!(within(place.x + picture.origin[0]) && within(place.y + picture.origin[1]));
        assert!(place.x < 0.0 || place.y > 900.0);
    }
}

#[test]
fn cages_that_overlap_or_fall_apart_can_be_told_apart() {
    let shape = Shape::NINE;
    let cage = |total, cells: &[usize]| {
        let cells = cells.iter().filter_map(|&index| shape.cell_at(index));
        Clue::new(&kinds::KILLER_CAGE, cells).with_value(total)
    };
    let picture =
        Picture::of(&layout(shape, [cage(3, &[0, 1]), cage(9, &[0, 9]), cage(7, &[4, 6])]));
    let labels = texts(&picture);
    assert_eq!(Vec::from_iter(labels.iter().map(|it| it.0)), ["3", "7A", "7A", "9"]);
    assert!(labels[3].1[0] - labels[0].1[0] > 17.0);
    assert_eq!(picture.key.len(), 4);
}

#[test]
fn the_walls_of_a_jigsaw_part_its_regions() {
    let shape = Shape::latin(3).unwrap();
    let rules = Rules::irregular(shape, |cell| Some(b"aababbccc"[cell.index()]));
    let walls = Picture::of(&Layout::new(rules)).walls;
    let ends = walls.iter().map(|wall| wall.as_flattened().iter().map(|it| (it / CELL) as u8));
    assert_eq!(
        Vec::from_iter(ends.map(Vec::from_iter)),
        [[1, 1, 1, 2], [2, 0, 2, 1], [1, 1, 2, 1], [0, 2, 3, 2]]
    );
}

#[test]
fn the_words_fit_the_grid_and_the_clues() {
    let words = |side, clues: &[(&'static Kind, usize, Option<u32>)]| {
        let shape = Shape::with_side(side).unwrap();
        let clues = clues.iter().map(|&(kind, row, it)| clue(kind, shape, row).with_value(it));
        let key = Picture::of(&layout(shape, clues)).key;
        Vec::from_iter(key.into_iter().map(|legend| legend.text)).join(" ")
    };
    assert!(words(6, &[(&kinds::WHISPERS, 0, None)]).ends_with("by at least 3."));
    let mixed = words(9, &[(&kinds::WHISPERS, 0, None), (&kinds::WHISPERS, 3, Some(4))]);
    assert!(mixed.ends_with("at least 5 (or the number on the line)."));
    assert!(words(6, &[(&kinds::ENTROPIC_LINE, 0, None)]).ends_with("(1, 2), (3, 4) and (5, 6)."));
    assert!(words(6, &[(&kinds::MODULAR_LINE, 0, None)]).ends_with("(1, 4), (2, 5) and (3, 6)."));
    assert!(words(16, &[(&kinds::SANDWICH, 0, Some(3))]).contains("G is 16. A plain number"));
}

#[test]
fn any_clues_that_a_puzzle_takes_can_be_drawn() {
    let mut random = Random::new(1, 0);
    for round in 0..200 {
        let shape = Shape::latin(2 + round % 5).unwrap();
        let mut rules = Rules::irregular(shape, |_| Some(random.below(4)).filter(|&it| it > 0));
        for _ in 0..60 {
            let [cells, others] = [5, 2].map(|most| {
                let indexes = (0..random.below(most)).map(|_| random.below(shape.cell_count()));
                Vec::from_iter(indexes.filter_map(|index| shape.cell_at(index)))
            });
            let clue = Clue::new(kinds::ALL[random.below(kinds::ALL.len())], cells);
            let clue = clue.with_value([None, Some(5), Some(u32::MAX)][random.below(3)]);
            let digits = shape.digits().iter().take(random.below(2) * random.below(7));
            // Most are refused.
            rules.add(clue.with_others(others).with_digits(digits)).ok();
        }
        let svg = svg(&Layout::new(rules));
        assert!(!svg.contains("NaN") && !svg.contains("inf"));
    }
}
