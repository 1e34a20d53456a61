use proptest::prelude::*;
use proptest::sample::select;
use rand::{Rng, SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;

use super::Notation::*;
use super::*;
use crate::sudoku::{Candidate, Case, Grid, Layout, ReadOptions, Variant};

const ALL: &[Notation] = &[
    Line,
    Matrix,
    Boxed,
    Csv,
    Json,
    SavedJson,
    SavedBinary,
    SavedZstd,
    Sdm,
    SimpleSudoku,
    Hodoku,
    OpenSudoku,
    Candidates,
    Sdk,
    Solo,
];

/// A game without clashes, which may have entries and struck candidates.
fn game(layout: &'static Layout, seed: u64) -> Position {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut pick = |game: &Position| {
        let cell = layout.cells()[random.random_range(..layout.cells().len())];
        let mut digits = Vec::from_iter(game.candidates(cell));
        digits.shuffle(&mut random);
        digits.pop().map(|digit| Candidate::new(cell, digit))
    };
    let mut game = Position::new(&Grid::empty(layout));
    for _ in 0..layout.cells().len() / 4 {
        pick(&game).into_iter().for_each(|given| game.place(given));
    }
    let mut game = Position::new(game.grid());
    for _ in 0..3 * (seed & 1) {
        pick(&game).into_iter().for_each(|entry| game.place(entry));
    }
    for _ in 0..3 * (seed & 2) {
        pick(&game).into_iter().for_each(|candidate| game.eliminate(candidate));
    }
    game
}

fn file(notation: Notation, games: &[Position], alphabet: Alphabet) -> Result<Vec<u8>, WriteError> {
    let (mut writer, mut bytes) = (Writer::new(notation), Vec::new());
    games.iter().try_for_each(|game| writer.write(game, alphabet, &mut bytes))?;
    writer.finish(&mut bytes);
    Ok(bytes)
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(600))]

    #[test]
    fn what_is_written_reads_back_equal_unless_a_loss_is_named(
        notation in select(ALL),
        (height, width) in select(&[(3, 3), (3, 3), (3, 3), (2, 2), (2, 3), (3, 2), (3, 4), (4, 4)]),
        variant in select(&[Variant::Classic, Variant::Classic, Variant::Diagonal]),
        alphabet in select(&[Alphabet::FromOne(Case::Upper), Alphabet::FromZero(Case::Upper), Alphabet::Letters(Case::Lower), Alphabet::Numbers]),
        seeds in prop::collection::vec(any::<u64>(), 1..3),
    ) {
        let layout = Layout::of(Shape::new(height, width)?, variant);
        let games = Vec::from_iter(seeds.iter().map(|&seed| game(layout, seed)));
        let losses = Vec::from_iter(games.iter().flat_map(|game| notation.losses(game, alphabet)));
        match file(notation, &games, alphabet) {
            Ok(bytes) => {
                let read = ReadOptions::new().read(&bytes[..]);
                let read = Vec::from_iter(read.map(|it| it.unwrap().puzzle.map(|it| it.position())));
                let is_equal = read == Vec::from_iter(games.into_iter().map(Ok));
                let text = String::from_utf8_lossy(&bytes);
                prop_assert_eq!(is_equal, losses.is_empty(), "{:?}\n{}{:?}", losses, text, read);
            }
            Err(WriteError::Size(shape)) => prop_assert_ne!(shape, Shape::NINE),
            Err(WriteError::Full) => prop_assert!(games.len() > 1),
        }
    }
}

#[test]
fn a_saved_game_has_the_layout_of_its_program() {
    let values: Vec<u8> = (1..=8).chain([0; 73]).collect();
    let givens = Grid::from_values(Layout::of(Shape::NINE, Variant::Classic), &values).unwrap();
    let file = |notation| file(notation, &[Position::new(&givens)], Alphabet::default()).unwrap();
    let binary = file(SavedBinary);
    assert_eq!((binary.len(), &binary[..5]), (450, &[0x12, 0x34, 0x56, 0x78, 0][..]));
    assert_eq!(binary[85..95], [0, 0, 0, 0, 0x90, 0, 0x04, 0x56, 0x78, 0x90]);
    let json = String::from_utf8(file(SavedJson)).unwrap();
    assert!(json.starts_with(r#"{"board":[[1,2,3,4,5,6,7,8,0],[0,"#), "{json}");
    assert!(json.contains(r#"]],"candidates":[[[],[],[],[],[],[],[],[],[9]],[[4,5,"#), "{json}");
}
