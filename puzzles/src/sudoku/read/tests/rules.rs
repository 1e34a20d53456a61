//! Rules that are stated beside a puzzle or above it.

use super::*;

fn grids(options: ReadOptions, text: &str) -> Vec<Grid> {
    let grid = |record: io::Result<super::super::Record>| record.unwrap().puzzle.expect(text).grid;
    options.read(text.as_bytes()).map(grid).collect()
}

/// A puzzle of `layout` and its solution.
fn pair(layout: &'static Layout) -> (Grid, Grid) {
    let solution = match layout.variant() {
        Variant::Classic => full(layout.shape()),
        _ => crate::sudoku::Solver::new().solve(&Grid::empty(layout)).solutions()[0].clone(),
    };
    let mut puzzle = solution.clone();
    layout.cells().iter().skip(layout.shape().side()).step_by(2).for_each(|&c| puzzle.set(c, None));
    (puzzle, solution)
}

#[test]
fn rules_hold_for_their_record_alone() {
    let nine = grids(ReadOptions::new(), NINE).remove(0);
    for (height, width, variant, words, alphabet) in [
        (3, 3, Variant::Diagonal, "variant=diagonal", Alphabet::default()),
        (2, 2, Variant::Diagonal, "variant=diagonal", Alphabet::default()),
        (3, 2, Variant::Classic, "box=3x2", Alphabet::default()),
        (3, 2, Variant::Diagonal, "box=3x2 variant=diagonal", Alphabet::default()),
        (4, 3, Variant::Classic, "box=4x3", Alphabet::default()),
        (4, 3, Variant::Classic, "box=4x3", Alphabet::Numbers),
        (8, 2, Variant::Classic, "box=8x2", Alphabet::default()),
    ] {
        let (puzzle, solution) = pair(Layout::of(Shape::new(height, width).unwrap(), variant));
        let [line, solved] = [&puzzle, &solution].map(|grid| grid.line(alphabet).to_string());
        let drawn = puzzle.boxed(alphabet);
        let name = if variant == Variant::Diagonal { "Diagonal" } else { "" };
        let mut forms = vec![
            format!("{line} {words}"),
            format!("{line} multiple {words}"),
            format!("{line},{solved} {words}"),
            format!("# seed 1, hard, 24 clues, {words}\n{drawn}"),
            format!("Puzzle 1, {words}\n\n{drawn}\nSolution\n{}", solution.boxed(alphabet)),
            format!("box,puzzle,solution,variant\n{height}x{width},{line},{solved},{name}"),
        ];
        if alphabet != Alphabet::Numbers {
            let fields = |row: &&str| spaced(row).trim().replace(' ', ",") + "\n";
            forms.push(format!(":0000:x:{line}::: {words}"));
            forms.push(format!("# {words}\n{}", rows(&line).join("\n")));
            forms.push(format!(
                "Monday, {words}\n{}",
                String::from_iter(rows(&line).iter().map(fields))
            ));
        }
        for form in forms {
            let text = format!("{form}\n{form}\npuzzle,id\n{NINE},1\n{NINE}\n{form}\n");
            let wanted = [&puzzle, &puzzle, &nine, &nine, &puzzle].map(Grid::clone);
            assert_eq!(grids(ReadOptions::new(), &text), wanted, "{text}");
        }
        let text = format!("{line} {words}\n{NINE}\n{line},{solved} {words}\n{NINE}");
        let wanted = [&puzzle, &nine, &puzzle, &nine].map(Grid::clone);
        assert_eq!(grids(ReadOptions::new(), &text), wanted, "{text}");
    }
}

#[test]
fn options_come_before_what_a_file_states() {
    let options = ReadOptions::new().variant(Variant::Classic).shape(Shape::new(2, 3).unwrap());
    let grid = &grids(options, &format!("{:.<36} box=3x2 variant=diagonal", 1))[0];
    assert_eq!(grid.layout(), Layout::of(Shape::new(2, 3).unwrap(), Variant::Classic));
}

#[test]
fn a_rule_that_cannot_be_followed_is_named() {
    let matrix = rows(NINE).join("\n");
    for word in ["variant=killer", "variant=", "box=3x2", "box=1x9", "box=big"] {
        for form in
            [format!("{NINE} {word}"), format!("{NINE},1 {word}"), format!("# {word}\n{matrix}")]
        {
            let records = read(&format!("{form}\n{NINE}"));
            assert!(records.len() == 2 && records[0].contains(word), "{form}: {records:?}");
            assert_eq!(records[1], NINE);
        }
    }
}

#[test]
fn rules_above_a_list_are_not_lost_on_its_second_puzzle() {
    let records = read(&format!("# variant=diagonal\n{NINE}\n{NINE}"));
    assert!(records[0] == NINE && records[1].contains("hold for one puzzle"), "{records:?}");
}

#[test]
fn a_line_with_rules_is_a_record_at_once() {
    let text = &b"1.....2..3.....4 variant=diagonal\n"[..];
    let mut records = ReadOptions::new().read(text.chain(Waiting(ErrorKind::WouldBlock)));
    assert!(records.next().unwrap().is_ok());
}
