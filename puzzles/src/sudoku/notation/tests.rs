use proptest::prelude::*;
use proptest::sample::select;
use rand::{Rng, SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;

use super::Notation::*;
use super::*;
use crate::sudoku::{Candidate, Case, DigitSet, Grid, Layout, Position, ReadOptions, Variant};

const ALL: &[Notation] = &[
    Line,
    LineWithRules,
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
    Link,
    FPuzzles,
    FPuzzlesLink,
    SudokuPad,
];

/// A position without clashes, which may have entries and struck candidates.
fn position(layout: &'static Layout, seed: u64) -> Position {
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

/// A game of any kind: its marks may be absent, complete or notes, and may clash.
fn game(layout: &'static Layout, seed: u64) -> Game {
    let mut random = ChaCha8Rng::seed_from_u64(!seed);
    let mut game = Game::from(&position(layout, seed));
    match random.random_range(0..6) {
        0..3 => return game,
        3 => game.fill_marks(),
        _ => game.set_marks_complete(random.random_bool(0.2)),
    }
    let share = [0.0, 0.02, 0.3, 1.0][random.random_range(0..4)];
    for cell in game.cells() {
        if random.random_bool(share) {
            let bits = random.random::<u64>() & random.random::<u64>();
            game.set_marks(cell, DigitSet::from_bits(bits));
        }
    }
    game.set_draft(random.random_bool(0.1));
    game
}

/// `game` without marks that can be worked out again.
fn own(mut game: Game) -> Game {
    if !game.has_own_marks() {
        game.clear_marks();
    }
    game
}

fn file(notation: Notation, games: &[Game], alphabet: Alphabet) -> Result<Vec<u8>, WriteError> {
    let (mut writer, mut bytes) = (Writer::new(notation), Vec::new());
    games.iter().try_for_each(|game| writer.write(game, alphabet, &mut bytes))?;
    writer.finish(&mut bytes);
    Ok(bytes)
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(1000))]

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
                let is_whole = matches!(notation, Json | SavedJson | Link);
                let kept = |game| if is_whole { game } else { own(game) };
                let read = Vec::from_iter(read.map(|it| it.unwrap().puzzle.map(|it| kept(it.game()))));
                let is_equal = read == Vec::from_iter(games.into_iter().map(kept).map(Ok));
                prop_assert!(!is_whole || losses.is_empty());
                let text = String::from_utf8_lossy(&bytes);
                prop_assert_eq!(is_equal, losses.is_empty(), "{:?}\n{}{:?}", losses, text, read);
            }
            Err(WriteError::Size(shape)) => prop_assert_ne!(shape, Shape::NINE),
            Err(WriteError::Full) => prop_assert!(games.len() > 1),
            Err(error) => prop_assert!(false, "{}", error),
        }
    }

    #[test]
    fn a_library_line_keeps_the_position_and_every_mark(seed: u64) {
        let mut game = game(Layout::of(Shape::NINE, Variant::Classic), seed);
        game.set_draft(false);
        let line = game.library_line(Alphabet::default()).unwrap();
        let read = ReadOptions::new().read(line.as_bytes()).next().unwrap()?.puzzle?.game();
        prop_assert_eq!(read.position(), game.position());
        prop_assert!(!game.has_own_marks() || game.cells().all(|it| read.marks(it) == game.marks(it)));
    }
}

#[test]
fn the_formats_for_games_hold_entries_and_either_kind_of_marks() {
    let candidates = Game::from(&position(Layout::of(Shape::NINE, Variant::Classic), 3));
    let mut notes = candidates.clone();
    notes.clear_marks();
    let mut empty = candidates.cells().filter(|&cell| candidates.grid().get(cell).is_none());
    for bits in [0b1, 0b1_1111_1111] {
        notes.set_marks(empty.next().unwrap(), DigitSet::from_bits(bits));
    }
    let losses = |notation: Notation, game| notation.losses(game, Alphabet::default());
    for notation in [Hodoku, OpenSudoku, Candidates] {
        assert_eq!([losses(notation, &candidates), losses(notation, &notes)], [[], []]);
    }
    assert_eq!(losses(Sdk, &candidates), [Loss::Candidates]);
    assert_eq!(losses(Line, &notes), [Loss::Entries, Loss::Notes]);
    assert_eq!(losses(SavedBinary, &notes), [Loss::Givens]);
    let version = |game| json::own(game, None, Alphabet::default()).contains("\"version\":1");
    assert_eq!((version(&candidates), version(&notes)), (true, false));
}

#[test]
fn a_saved_game_has_the_layout_of_its_program() {
    let values: Vec<u8> = (1..=8).chain([0; 73]).collect();
    let givens = Grid::from_values(Layout::of(Shape::NINE, Variant::Classic), &values).unwrap();
    let file = |notation| file(notation, &[Game::new(&givens)], Alphabet::default()).unwrap();
    let binary = file(SavedBinary);
    assert_eq!((binary.len(), &binary[..5]), (450, &[0x12, 0x34, 0x56, 0x78, 0][..]));
    assert_eq!(binary[85..95], [0, 0, 0, 0, 0x90, 0, 0x04, 0x56, 0x78, 0x90]);
    let json = String::from_utf8(file(SavedJson)).unwrap();
    assert!(json.starts_with(r#"{"board":[[1,2,3,4,5,6,7,8,0],[0,"#), "{json}");
    assert!(json.contains(r#"]],"candidates":[[[],[],[],[],[],[],[],[],[9]],[[4,5,"#), "{json}");
}
