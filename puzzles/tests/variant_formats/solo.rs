//! Solo's IDs for jigsaws and killers.

use csp_puzzles::sudoku::rules::{Clue, Rules, kinds};
use csp_puzzles::sudoku::{Alphabet, Game, Grid, Layout, Loss, Notation, Shape};

use crate::{assert_refused, clues, read, write};

/// Its regions are AAAB, ABBB, CCCD and CDDD.
pub const JIGSAW: &str = "4j:1n4,b_d_ca_____aa";
/// Its cages are the left and right halves of each row.
pub const KILLER: &str = "2x2xk:p,abbba____________,3a7a7a3a7a3a3a7a";

#[test]
fn walls_part_regions_and_cages() {
    let jigsaw = read(JIGSAW);
    let drawn = "\
┌───────────┬───┐
│ 1   .   . │ . │
│   ┌───────┘   │
│ . │ .   .   . │
├───┴───────┬───┤
│ .   .   . │ . │
│   ┌───────┘   │
│ . │ .   .   4 │
└───┴───────────┘
";
    assert_eq!(jigsaw.grid.boxed(jigsaw.alphabet).to_string(), drawn);
    let killer = clues(&read(KILLER));
    let first =
        ["main diagonal", "anti-diagonal", "killer cage of 3 at r1c1", "killer cage of 7 at r1c3"];
    assert_eq!((killer.len(), &killer[..4]), (10, &first.map(String::from)[..]));
    for id in [JIGSAW, KILLER] {
        let link = format!(
            "https://example.org/solo.html#{}",
            id.replace(',', "%2C").replace(':', "r2du%3A")
        );
        assert_eq!(write(&read(&link), Notation::Solo).trim(), id);
    }
}

#[test]
fn a_long_run_is_read_as_its_length_shows() {
    // Each row is a region, so 30 edges are open and 30 are walls.
    let rows = |run: &str| read(&format!("6j:zj,{run}{}", "_".repeat(30))).grid;
    assert_eq!(rows("ze"), rows("zd"));
    assert_eq!(Notation::Solo.losses(&Game::new(&rows("ze")), Alphabet::default()), [Loss::Rules]);
}

#[test]
fn a_damaged_id_is_refused() {
    for id in [JIGSAW, KILLER] {
        (id.find(':').unwrap() + 2..id.len()).for_each(|end| assert_refused(&id[..end], "damaged"));
    }
    assert_refused(&KILLER.replace("3a7a7", "3_1_7a7"), "damaged");
    assert_refused("9jk#12345", "random seed");
}

#[test]
fn cages_that_solo_lacks_are_a_loss() {
    let shape = Shape::with_side(4).unwrap();
    let losses = |cages: Vec<[usize; 2]>| {
        let mut rules = Rules::new(shape);
        for cage in cages {
            let cells = cage.map(|index| shape.cell_at(index).unwrap());
            rules.add(Clue::new(&kinds::KILLER_CAGE, cells).with_value(5)).unwrap();
        }
        Notation::Solo.losses(&Game::new(&Grid::empty(&Layout::new(rules))), Alphabet::default())
    };
    let pairs = || (0..8).map(|pair| [2 * pair, 2 * pair + 1]);
    assert_eq!(losses(pairs().collect()), []);
    assert_eq!(losses(pairs().skip(1).collect()), [Loss::Rules]);
    assert_eq!(losses(pairs().chain([[0, 4]]).collect()), [Loss::Rules]);
    assert_eq!(losses((0..8).map(|first| [first, first + 8]).collect()), [Loss::Rules]);
}
