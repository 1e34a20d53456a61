//! The tokenizer: a line to the symbols of its cells, before the grid's size or alphabet is known.

use std::collections::BTreeSet;

use super::marks;
use super::symbol::Symbol;
use crate::sudoku::Shape;

/// What a line is, taken alone.
pub(super) enum Content {
    /// An empty line, a comment or a border.
    Gap,
    /// Prose.
    Words(String),
    Cells(Row),
}

/// The cells of one line: a row of a matrix, or a whole puzzle.
pub(super) struct Row {
    pub line: u64,
    pub symbols: Vec<Symbol>,
    /// Whether spaces part the cells, so that a cell may hold a number past 9.
    pub spaced: bool,
    /// How many stretches of cells the upright bars make.
    pub boxes: usize,
    pub after_gap: bool,
}

impl Content {
    pub fn of(line: u64, text: &[u8]) -> Self {
        let text = without_colour(&String::from_utf8_lossy(text));
        // Forums and mail put these around a grid.
        let text = text.trim_start_matches("[code]").trim_end_matches("[/code]");
        let text = text.trim_start_matches("> ");
        if let Some(row) =
            Row::of_marks(line, text, marks::of_words).or_else(|| Row::of_columns(line, text))
        {
            return Self::Cells(row);
        }
        let text = text.split('#').next().unwrap_or_default().trim();
        if text.starts_with("www.") || text.starts_with("http") {
            return Self::Words(text.into());
        }
        if is_border(text) || is_fence(text) {
            return Self::Gap;
        }
        let is_list = text.contains(['[', '{', '(']) && text.matches(',').count() >= 3;
        // What stands before a list in a program is its name.
        let text = text
            .split_once('=')
            .filter(|(_, list)| list.trim_start().starts_with(['[', '{']))
            .map_or(text, |(_, list)| list);
        let has_slashes = text.matches('/').count() >= 3 && !text.contains("//");
        let parts = |c| {
            is_separator(c) || (has_slashes && c == '/') || (is_list && ",;{}()'\"".contains(c))
        };
        let mut words: Vec<&str> = text.split(parts).filter(|w| !w.is_empty()).collect();
        drop_annotation(&mut words);
        if words.is_empty() {
            return Self::Gap;
        }

        // Longer words are runs of cells, as in `4.5 .3. 8.9`, and so are the two of `12 34`.
        let characters = words.iter().flat_map(|word| word.chars());
        let spaced = words.len() >= 4 && characters.clone().count() <= 2 * words.len();
        let symbols: Vec<Symbol> = match spaced {
            true => words.iter().map(|word| Symbol::of_word(word)).collect(),
            false => characters.map(Symbol::of_character).collect(),
        };
        if is_prose(&words, &symbols) || is_date(text) {
            return Self::Words(text.into());
        }
        let boxes = text.split(is_bar).filter(|part| !part.trim().is_empty()).count();
        Self::Cells(Row { line, symbols, spaced, boxes, after_gap: false })
    }
}

impl Row {
    /// Cells that their format has already parted, so that each may hold a number past 9.
    pub fn spaced(line: u64, symbols: Vec<Symbol>) -> Self {
        Self { line, symbols, spaced: true, boxes: 1, after_gap: false }
    }

    /// A row of pencil marks, where a `#` on a word is a sign and starts no comment.
    pub fn of_marks(
        line: u64,
        text: &str,
        read: fn(&[&str]) -> Option<Vec<Symbol>>,
    ) -> Option<Self> {
        let mut words: Vec<&str> = text.split(is_separator).filter(|w| !w.is_empty()).collect();
        if words.first()?.strip_prefix('r').is_some_and(|row| row.parse::<u8>().is_ok()) {
            words.remove(0);
        }
        let symbols = read(&words).filter(|_| !text.trim_start().starts_with('#'))?;
        let boxes = text.split(is_bar).filter(|part| part.split_whitespace().count() > 1).count();
        Some(Self { line, symbols, spaced: true, boxes, after_gap: false })
    }

    /// A row between bars that has spaces for empty cells, so that only their places tell them.
    fn of_columns(line: u64, text: &str) -> Option<Self> {
        let inner = text.trim().strip_prefix(is_bar)?.strip_suffix(is_bar)?;
        let boxes: Vec<&[u8]> = inner.split(is_bar).map(str::as_bytes).collect();
        let width = boxes[0].len();
        let is_cell = |byte: &u8| *byte == b' ' || byte.is_ascii_alphanumeric();
        if boxes.iter().any(|part| part.len() != width || !part.iter().all(is_cell)) {
            return None;
        }
        let is_padded = |part: &&[u8]| part.iter().step_by(2).all(|&byte| byte == b' ');
        let padded =
            width % 2 == 1 && boxes.len() * (width / 2) >= 4 && boxes.iter().all(is_padded);
        if !padded && (width > 3 || boxes.len() > 3) {
            return None;
        }
        let skip = usize::from(padded);
        let cells = boxes.iter().flat_map(|part| part.iter().skip(skip).step_by(1 + skip));
        let symbol = |&byte: &u8| {
            if byte == b' ' { Symbol::Blank(' ') } else { Symbol::of_character(byte.into()) }
        };
        let symbols: Vec<Symbol> = cells.map(symbol).collect();
        let has_spaces = symbols.contains(&Symbol::Blank(' '));
        has_spaces.then_some(Self {
            line,
            symbols,
            spaced: padded,
            boxes: boxes.len(),
            after_gap: false,
        })
    }

    pub fn len(&self) -> usize {
        self.symbols.len()
    }

    /// Whether a clue stands twice, as it may in a puzzle but not in a row.
    pub fn repeats(&self) -> bool {
        has_repeat(self.symbols.iter().copied())
    }

    /// The shape of which this line would be a whole, readable puzzle.
    pub fn as_puzzle(&self) -> Option<Shape> {
        let shape = shape_with_cells(self.len())?;
        let fits = self.symbols.iter().all(|symbol| symbol.least_side() <= shape.side());
        let has_letters =
            self.symbols.iter().any(|s| matches!(s, Symbol::Letter(_)) && s.is_clue());
        let has_numbers = self.symbols.iter().any(|s| matches!(s, Symbol::Number(1..)));
        (fits && (shape.side() > 9 || !(has_letters && has_numbers))).then_some(shape)
    }

    /// Whether this is either a border or a row whose empty cells are dashes.
    pub fn is_dashes(&self) -> bool {
        self.symbols.iter().all(|symbol| matches!(symbol, Symbol::Blank('-' | '*' | '_' | ' ')))
    }
}

/// The usual shape of a grid with `count` cells, if there is one.
pub(super) fn shape_with_cells(count: usize) -> Option<Shape> {
    Shape::with_side(count.isqrt()).ok().filter(|shape| shape.cell_count() == count)
}

pub(super) fn has_repeat(symbols: impl Iterator<Item = Symbol>) -> bool {
    let mut clues: Vec<Symbol> = symbols.filter(|symbol| symbol.is_clue()).collect();
    clues.sort_unstable();
    clues.windows(2).any(|pair| pair[0] == pair[1])
}

/// `text` without the escape codes that colour it on a terminal.
fn without_colour(text: &str) -> String {
    let mut parts = text.split("\x1b[");
    let first = parts.next();
    let after_codes = parts.map(|part| {
        let rest = part.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';');
        rest.strip_prefix('m').unwrap_or(part)
    });
    first.into_iter().chain(after_codes).collect()
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || is_bar(character) || matches!(character, '[' | ']')
}

fn is_bar(character: char) -> bool {
    matches!(character, '|' | '!' | '│' | '┃' | '║')
}

/// Whether `text` is surely a border. Dashes alone may also be empty cells.
pub(super) fn is_border(text: &str) -> bool {
    let is_joint = |c: char| matches!(c, '+' | '=' | '\u{2500}'..='\u{257f}') && !is_bar(c);
    // HoDoKu's corners are dots, on lines longer than a row and with longer runs than a puzzle.
    let is_corner = |c: char| matches!(c, '.' | ':' | '\'');
    let edges = text.strip_prefix(is_corner).and_then(|text| text.strip_suffix(is_corner));
    let is_edge = |edge: &str| edge.len() >= 3 && edge.bytes().all(|byte| byte == b'-');
    let is_heading = |(word, column): (&str, usize)| {
        word.strip_prefix('c').is_some_and(|n| n.parse() == Ok(column))
    };
    edges.is_some_and(|edges| edges.split(|c| is_corner(c) || c == '+').all(is_edge))
        || (text.starts_with("c1 ") && text.split_whitespace().zip(1..).all(is_heading))
        || (text.starts_with("*---")
            && text.ends_with("---*")
            && !text.contains(|c| c != '-' && c != '*'))
        || (text.chars().all(|c| is_joint(c) || is_bar(c) || matches!(c, '-' | '*' | ' '))
            && text.contains(is_joint))
}

/// Whether `text` opens or closes a block of Markdown.
fn is_fence(text: &str) -> bool {
    text.strip_prefix("```").is_some_and(|name| name.chars().all(char::is_alphabetic))
}

fn is_date(text: &str) -> bool {
    let form = text.bytes().map(|byte| if byte.is_ascii_digit() { b'9' } else { byte });
    text.starts_with("20") && form.eq(*b"9999-99-99")
}

/// Drops what follows a whole puzzle on its line: a name, a rating, or the solver's verdict.
fn drop_annotation(words: &mut Vec<&str>) {
    if words.len() > 1 && words.last() == Some(&"multiple") {
        words.pop();
    }
    let length = |word: &&str| word.chars().count();
    let mut long = words.iter().filter(|word| length(word) > 40);
    if let (Some(&only), None) = (long.next(), long.next())
        && length(&only) >= 81
        && shape_with_cells(length(&only)).is_some()
    {
        *words = vec![only];
    }
    if let [first, rest @ ..] = words.as_slice()
        && shape_with_cells(length(first)).is_some()
        // A word as long as the puzzle is another puzzle, which must not be lost.
        && rest.iter().all(|word| length(word) < length(first))
        // A 9x9 may be broken by a space just where a smaller grid would end.
        && words.iter().map(length).sum::<usize>() != Shape::NINE.cell_count()
    {
        words.truncate(1);
    }
}

/// Whether a line is a sentence, has a capitalised word, or is largely letters that no row so
/// short can hold.
fn is_prose(words: &[&str], symbols: &[Symbol]) -> bool {
    let is_capitalised = |word: &&str| match word.as_bytes() {
        [first, rest @ ..] if (2..15).contains(&rest.len()) => {
            first.is_ascii_uppercase()
                && rest.iter().all(|&letter| letter.is_ascii_lowercase() && letter != b'x')
        }
        _ => false,
    };
    let is_foreign = |symbol: &&Symbol| match symbol {
        Symbol::Letter(_) => symbol.least_side() > symbols.len(),
        Symbol::Stray(character) => character.is_alphabetic(),
        _ => false,
    };
    let is_shouted = |word: &&str| {
        ["SUDOKU", "PUZZLE", "GRID"].iter().any(|name| word.eq_ignore_ascii_case(name))
    };
    // The runs of cells in a row of letters are of one length, or two after a typo.
    let is_spelt = |word: &&&str| word.len() > 1 && word.bytes().all(|b| b.is_ascii_lowercase());
    let lengths: BTreeSet<usize> = words.iter().filter(is_spelt).map(|word| word.len()).collect();
    // A word in another encoding. Three such characters may be a box's empty cells.
    let is_garbled = |word: &&str| {
        word.starts_with("\u{fffd}\u{fffd}\u{fffd}\u{fffd}")
            && !word.contains(|c: char| c.is_ascii_digit())
    };
    lengths.len() > 2
        || words.iter().any(is_garbled)
        || words.iter().any(|word| is_capitalised(&word.trim_end_matches(':')) || is_shouted(word))
        || 3 * symbols.iter().filter(is_foreign).count() > symbols.len()
}
