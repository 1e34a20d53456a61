//! What a line of words says about the grids around it.

use super::ReadErrorKind;
use super::unparsed::LineClass;

/// What `solve` writes in place of a grid. Each stands for a record, so none is a title.
const VERDICTS: [&str; 3] = ["unsolvable", "invalid", "unknown"];

/// Names of puzzles that have other rules, and of their parts.
const OTHER_RULES: &str = "killer killersudoku jigsaw irregular windoku hypersudoku samurai thermo \
    kropki sandwich antiknight futoshiki kenken cages regions thermometers arrows";

const DIAGONAL: [&str; 5] =
    ["sudoku x", "x sudoku", "sudokux", "diagonal sudoku", "variant diagonal"];

/// What `text` may be, and the error that it is otherwise. A caption that names other rules must
/// not be passed over, unless the variant `is_known`.
pub(super) fn classify(text: &str, is_known: bool) -> (LineClass, ReadErrorKind) {
    let start: String = text.chars().take(30).collect();
    let is_caption = text.split_whitespace().count() <= 4 && !text.contains("://");
    match named_rules(text).filter(|_| is_caption && !is_known) {
        Some(ReadErrorKind::Rule { cause }) => {
            let cause = cause + "; if this is only a title, put # before it";
            (LineClass::Foreign, ReadErrorKind::Rule { cause })
        }
        _ if text.contains("://") && holds_data(text) => {
            (LineClass::Label, ReadErrorKind::UnknownLink)
        }
        _ if VERDICTS.contains(&text) || may_hold_puzzle(text) => {
            (LineClass::Damaged, ReadErrorKind::Words { start })
        }
        _ => (LineClass::Words, ReadErrorKind::Words { start }),
    }
}

/// The error for a caption or a link that names rules beyond the classic ones.
pub(super) fn named_rules(text: &str) -> Option<ReadErrorKind> {
    let lower = text.to_lowercase();
    // A number keeps its place, so that the x of "sudoku 9 x 9" does not follow "sudoku".
    let words = lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let words = Vec::from_iter(words.map(|word| word.trim_end_matches(char::is_numeric)));
    let phrase = format!(" {} ", words.join(" "));
    let find = |name: &&str| phrase.contains(&format!(" {name} "));
    let cause = match (OTHER_RULES.split(' ').find(find), DIAGONAL.into_iter().find(find)) {
        (Some(name), _) => {
            format!("{name:?} names other rules, which cells alone do not hold")
        }
        (_, Some(name)) => format!("{name:?} may name the rules: state them as variant=diagonal"),
        _ => return None,
    };
    Some(ReadErrorKind::Rule { cause })
}

/// Whether a link has a run of characters about as long as a grid.
fn holds_data(link: &str) -> bool {
    link.split(['/', '?', '&', '=', '#', '-']).any(|run| run.len() >= 60)
}

/// Whether words have so many cells among them that they are more likely a damaged puzzle.
fn may_hold_puzzle(text: &str) -> bool {
    let is_clue = |c: char| matches!(c, '1'..='9');
    let is_blank = |c: char| ".0-_*?xX".contains(c);
    let has = |text: &str, clues, blanks, cells| {
        let found = (text.matches(is_clue).count(), text.matches(is_blank).count());
        found.0 >= clues && found.1 >= blanks && found.0 + found.1 >= cells
    };
    let is_large = |word: &str| word.len() >= 60 && word.contains(char::is_alphanumeric);
    has(text, 8, 0, 60)
        || text.split(|c| !is_clue(c) && !is_blank(c)).any(|run| has(run, 3, 6, 14))
        || text.split_whitespace().any(|word| is_large(word) && has(word, 0, 20, 0))
}

/// Whether `text` is one of the remarks that qqwing writes after a puzzle or after them all.
pub(super) fn is_remark(text: &str) -> bool {
    const STARTS: [&str; 9] = [
        "Number of ",
        "Difficulty: ",
        "Time: ",
        "The solution to ",
        "There are ",
        "There is ",
        "Puzzle has no ",
        "Puzzle is not ",
        "No solve instructions",
    ];
    let numbered = text.trim_start_matches(|c: char| c.is_ascii_digit());
    STARTS.iter().any(|start| text.starts_with(start))
        || numbered.trim_start_matches(". ").starts_with("Round: ")
        || (numbered.starts_with(" puzzle") && text.ends_with(" seconds."))
}
