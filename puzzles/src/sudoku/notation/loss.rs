//! What each notation cannot hold of a game.

use std::fmt;

use super::Notation::{self, *};
use crate::sudoku::{Alphabet, Game, Layout, ReadOptions, Shape, Variant, fpuzzles};

/// A part of a game that would not come back from a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Loss {
    /// The variant: the game would be read as classic.
    Variant,
    /// Custom rules, or some of them.
    Rules,
    /// The boxes or the alphabet: the reader would have to be told them.
    Shape,
    /// The player's entries, which are left out.
    Entries,
    /// Which digits were given: the entries would be read as givens.
    Givens,
    /// Complete marks, with the candidates that have been struck.
    Candidates,
    /// The player's notes.
    Notes,
    /// The player's corner notes.
    Corners,
    /// Whether the marks are complete: notes would be read as candidates, or the other way round.
    Completeness,
    /// That the givens are still being typed.
    Draft,
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Variant => "the variant",
            Self::Rules => "the puzzle's rules",
            Self::Shape => "the shape of the boxes or the alphabet",
            Self::Entries => "the player's entries",
            Self::Givens => "which digits were given",
            Self::Candidates => "the candidates",
            Self::Notes => "the player's notes",
            Self::Corners => "the player's corner notes",
            Self::Completeness => "whether the pencil marks are complete",
            Self::Draft => "that the clues are still being typed",
        })
    }
}

impl Notation {
    /// What of `game` this notation cannot hold. Complete marks that strike nothing are no loss,
    /// as they can be worked out again.
    pub fn losses(self, game: &Game, alphabet: Alphabet) -> Vec<Loss> {
        if matches!(self, Json | SavedJson | Link) {
            return Vec::new();
        } else if self.is_fpuzzles() {
            let all = [
                (Loss::Rules, !fpuzzles::holds(game.layout().rules())),
                (Loss::Draft, game.is_draft()),
                (Loss::Completeness, game.has_complete_marks() && game.has_own_marks()),
            ];
            return lost(all);
        } else if game.layout().variant() == Variant::Custom {
            return self.losses_of_custom(game, alphabet);
        }
        let is_classic = game.layout().variant() == Variant::Classic;
        let has_rules = matches!(self, Solo | Boxed | LineWithRules);
        let mut losses = Vec::from_iter((!is_classic && !has_rules).then_some(Loss::Variant));
        losses.extend(game.has_corners().then_some(Loss::Corners));
        losses.extend(game.is_draft().then_some(Loss::Draft));
        // The reader takes a 0 in a 9x9 for an empty cell.
        let is_usual =
            game.grid().shape() == Shape::NINE && !matches!(alphabet, Alphabet::FromZero(_));
        if is_usual && self != Candidates && game.is_bare() {
            return losses;
        }
        let Ok(bytes) = self.record(game, None, alphabet) else { return losses };
        let marks = kind_of_marks(game);
        match self.read(&bytes, game) {
            Some(read) => {
                let has_marks = game.has_own_marks() || read.has_own_marks();
                let marks_differ = game.cells().any(|cell| game.marks(cell) != read.marks(cell));
                let kinds_differ = game.has_complete_marks() != read.has_complete_marks();
                let all = [
                    (Loss::Entries, read.grid() != game.grid()),
                    (Loss::Givens, read.givens() != game.givens()),
                    (marks, has_marks && marks_differ),
                    (Loss::Completeness, has_marks && !marks_differ && kinds_differ),
                ];
                losses.extend(lost(all));
            }
            None => losses.push(if is_usual { marks } else { Loss::Shape }),
        }
        losses
    }

    fn losses_of_custom(self, game: &Game, alphabet: Alphabet) -> Vec<Loss> {
        if let Some(plain) = self.without_rules(game) {
            return [Loss::Rules].into_iter().chain(self.losses(&plain, alphabet)).collect();
        }
        lost([
            (Loss::Rules, !self.holds_custom(game)),
            (Loss::Draft, game.is_draft()),
            (Loss::Entries, game.grid() != game.givens()),
            (kind_of_marks(game), game.has_own_marks()),
        ])
    }

    /// Whether this has a place for the custom rules of `game`.
    fn holds_custom(self, game: &Game) -> bool {
        match self {
            Solo => super::solo::id(game.givens()).is_some(),
            // A grid of pencil marks may be a sukaku, but only if it shows no play.
            Candidates => {
                let bytes = self.record(game, None, Alphabet::default());
                game.is_bare() && bytes.is_ok_and(|bytes| self.read(&bytes, game).is_some())
            }
            _ => self.holds_description() || self == Link,
        }
    }

    /// `game` as a classic one, if it has custom rules that are left out. A drawn grid keeps its
    /// regions, under a comment that stops it from being read.
    pub(super) fn without_rules(self, game: &Game) -> Option<Game> {
        let layout = game.layout();
        if layout.variant() != Variant::Custom || self == Boxed || self.holds_custom(game) {
            return None;
        }
        let boxes = Some(layout.shape()).filter(|shape| shape.has_boxes());
        let shape = boxes.or_else(|| Shape::with_side(layout.shape().side()).ok())?;
        Some(game.under(Layout::of(shape, Variant::Classic)))
    }

    /// Whether a notation for 9x9 gives back just `game`, down to marks that strike nothing.
    pub(super) fn is_exact(self, game: &Game) -> bool {
        let bytes = self.record(game, None, Alphabet::default());
        game.layout().variant() == Variant::Classic
            && bytes.is_ok_and(|bytes| self.read(&bytes, game).as_ref() == Some(game))
    }

    /// The game in a `record` of `game`, if it has the same shape and digits. The reader infers
    /// boxes, alphabets and the kind of marks, so only it can say what comes back.
    fn read(self, record: &[u8], game: &Game) -> Option<Game> {
        let head = if self == OpenSudoku { super::apps::OPEN_SUDOKU_HEAD } else { "" };
        let file = [head.as_bytes(), record].concat();
        let options = ReadOptions::new().variant(game.layout().variant());
        let read = options.read(&file[..]).next()?.ok()?.puzzle.ok()?;
        let is_kept = |(cell, digit)| read.grid.get(cell) == Some(digit);
        (read.grid.layout() == game.layout() && game.givens().filled().all(is_kept))
            .then(|| read.game())
    }
}

fn lost(all: impl IntoIterator<Item = (Loss, bool)>) -> Vec<Loss> {
    all.into_iter().filter_map(|(loss, is_lost)| is_lost.then_some(loss)).collect()
}

fn kind_of_marks(game: &Game) -> Loss {
    if game.has_complete_marks() { Loss::Candidates } else { Loss::Notes }
}
