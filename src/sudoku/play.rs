//! The options by which a player adds entries and notes to a puzzle.

use std::ffi::OsString;
use std::fs;

use anyhow::{Context, anyhow, bail, ensure};
use clap::Args;
use csp_api::play::{self, SecondGrid};
use csp_puzzles::sudoku::{Game, Notation, Puzzle, ReadOptions, Typed, Writer};

use super::args::{InputArgs, may_be_puzzle};
use super::why;
use crate::input::Input;
use crate::output;

/// The most bytes of an input that may turn out to be the board of the one before it.
const MAX_BOARD: u64 = 1 << 16;

#[derive(Args, Default)]
#[command(next_help_heading = "Your game so far")]
pub struct PlayArgs {
    /// The digits that you entered, such as r1c1=3,r2c5=7. They may also just follow the puzzle
    #[arg(long, value_name = "CELLS", aliases = ["entry", "enter", "moves", "move"])]
    entries: Vec<String>,

    /// Your pencil marks, such as r1c3=159,r2c1=58. Notes strike nothing
    #[arg(long, value_name = "CELLS", num_args = 1.., aliases = ["note", "marks", "pencil-marks"])]
    notes: Vec<String>,

    /// The board as it stands, as a grid or a file
    #[arg(long, value_name = "GRID", aliases = ["state", "progress", "current"])]
    board: Option<OsString>,

    /// The arguments that are moves, and not inputs.
    #[arg(skip)]
    moves: Vec<String>,

    #[arg(skip)]
    has_notes: bool,

    /// Beside moves, a second grid is always the board.
    #[arg(skip)]
    pub second: SecondGrid,
}

impl PlayArgs {
    /// Whether pencil marks were typed.
    pub fn has_notes(&self) -> bool {
        self.has_notes
    }

    /// Takes the moves out of the arguments. `resolve` makes inputs of the rest, and any board
    /// comes last.
    pub fn inputs(
        &mut self,
        args: &mut InputArgs,
        resolve: impl FnOnce(&InputArgs) -> anyhow::Result<Vec<Input>>,
    ) -> anyhow::Result<Vec<Input>> {
        // A move after --notes is one more note, and must not become an entry.
        let after_first = self.notes.len().min(1)..;
        args.add_inputs(self.notes.extract_if(after_first, |text| !may_be_move(text)));
        self.moves = args.take_inputs(may_be_move);
        // A player may well give a whole grid of entries or of marks.
        for list in [&mut self.entries, &mut self.notes] {
            let is_grid = |text: &str| {
                !Game::is_move(text) && (may_be_puzzle(text) || fs::metadata(text).is_ok())
            };
            if self.board.is_none() && list.first().is_some_and(|text| is_grid(text)) {
                self.board = Some(list.remove(0).into());
            }
        }
        let mut inputs = resolve(args)?;
        if let Some(board) = self.board.clone() {
            inputs.extend(Input::resolve(&[board], may_be_puzzle).into_iter().flatten());
        }
        Ok(inputs)
    }

    /// `inputs`, or else the one game that they make with the options.
    pub fn join(&mut self, inputs: Vec<Input>, args: &mut InputArgs) -> anyhow::Result<Vec<Input>> {
        let options = args.read_options();
        let has_moves = [&self.entries, &self.notes, &self.moves].iter().any(|it| !it.is_empty());
        let second = if has_moves { SecondGrid::Board } else { self.second };
        let has_board = self.board.is_some() || is_puzzle_and_board(&inputs, options, second);
        let (first, board) = match (&inputs[..], has_board) {
            (_, false) if !has_moves => return Ok(inputs),
            ([first], false) => (first, None),
            ([first, board], true) => (first, Some(board)),
            (_, _) => {
                let other = inputs[1].name();
                bail!("{other}: entries and notes go with one puzzle, as in PUZZLE r1c1=3 r2c5=7")
            }
        };
        let puzzle = only(first, options).with_context(|| first.name())?;
        if puzzle.alphabet_assumed {
            output::note(format_args!("{}: {}", first.name(), why::ALPHABET_ASSUMED));
        }
        let board = board.map(|board| only(board, play::board_options(&puzzle)));
        let board = board.transpose().context("the board")?;
        let lists = [
            (&self.entries, Typed::Entries),
            (&self.moves, Typed::Moves),
            (&self.notes, Typed::Notes),
        ];
        let typed =
            lists.into_iter().flat_map(|(list, kind)| list.iter().map(move |it| (it, kind)));
        let game = play::play(&puzzle, board.as_ref(), typed)?;
        self.has_notes = game.has_notes() || !self.notes.is_empty();
        let mut json = Vec::new();
        Writer::new(Notation::Json).write_from(&game, &puzzle, &mut json)?;
        args.detect_format();
        Ok(vec![Input::Text { name: first.name(), text: String::from_utf8(json)? }])
    }
}

/// Whether an argument is a move, or a try at one such as `A1=3`.
fn may_be_move(text: &str) -> bool {
    let is_place = |place: &str| {
        place.len() <= 7 && place.contains(|c: char| c.is_ascii_digit()) && !place.contains('/')
    };
    let is_file_name = text.rsplit_once('.').is_some_and(|(_, ending)| ending.len() > 1);
    (Game::is_move(text) || text.split_once('=').is_some_and(|(place, _)| is_place(place)))
        && (text.contains('=') || !is_file_name)
        && fs::symlink_metadata(text).is_err()
}

/// Whether `inputs` are a puzzle and its board.
fn is_puzzle_and_board(inputs: &[Input], options: ReadOptions, role: SecondGrid) -> bool {
    let [first, second] = inputs else { return false };
    let can_reread = |input: &Input| {
        !matches!(input, Input::Stdin) && input.size().is_some_and(|size| size <= MAX_BOARD)
    };
    role != SecondGrid::Puzzle
        && inputs.iter().all(can_reread)
        && only(first, options).is_ok_and(|first| {
            only(second, play::board_options(&first))
                .is_ok_and(|board| role.is_board(&first, &board))
        })
}

fn only(input: &Input, options: ReadOptions) -> anyhow::Result<Puzzle> {
    let mut records = options.read(input.open()?);
    let puzzle = records.next().context("no puzzle found")??.puzzle;
    let puzzle = puzzle.map_err(|error| anyhow!(why::unreadable(&error.kind)))?;
    ensure!(
        records.next().transpose()?.is_none(),
        "entries and notes go with one puzzle, but there are several"
    );
    Ok(puzzle)
}
