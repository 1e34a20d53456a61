//! Cuts a stream of JSON into values, without waiting for a byte past each. Python's spellings,
//! comments and commas before a closing bracket become plain JSON on the way. An outermost list is
//! cut into parts, which keeps memory flat.
//!
//! It only matches brackets and quotes, and serde_json parses each value. No streaming parser takes
//! those spellings, or resumes after a line that is cut short.

use std::collections::VecDeque;
use std::mem;

use super::node::MAX_GRID;
use crate::sudoku::read::ReadError;
use crate::sudoku::read::document::error::{MAX_NESTING, fault};

/// The most bytes that one value may have, after decompression.
const MAX_VALUE: usize = 64 << 20;

/// The text of one value.
pub(super) struct Piece {
    pub line: u64,
    pub text: Vec<u8>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum State {
    #[default]
    Structure,
    /// A string that this quote ends.
    String(u8),
    Escape(u8),
    /// A comment, a Markdown fence, or a line that has been refused.
    RestOfLine,
}

#[derive(Default)]
pub(super) struct Scanner {
    pub ready: VecDeque<Result<Piece, ReadError>>,
    /// A limit was passed, and nothing more can be read.
    pub has_given_up: bool,
    text: Vec<u8>,
    /// How many lines have ended, in all and before `text`.
    lines: u64,
    lines_before: u64,
    last: u8,
    state: State,
    depth: usize,
    /// The bracket that is open at each depth.
    brackets: Vec<u8>,
    /// The place in `text` of the last byte that is no space.
    last_token: usize,
    /// The place in `text` and the depth of a bracket that opened the value's second line.
    second_line: Option<(usize, usize)>,
    /// The outermost list was cut, and the rest of it is open.
    is_cut: bool,
}

impl Scanner {
    /// Takes bytes until a piece is ready, and says how many.
    pub fn feed(&mut self, bytes: &[u8]) -> usize {
        let end = bytes.iter().position(|&byte| {
            match (mem::replace(&mut self.last, byte), byte) {
                (b'\r', b'\n') => {}
                (_, b'\r' | b'\n') => self.end_line(),
                (last, _) => self.push(byte, matches!(last, b'\r' | b'\n')),
            }
            if self.text.len() > MAX_VALUE {
                self.give_up(format!("a JSON value is past the limit of {} MB", MAX_VALUE >> 20));
            }
            !self.ready.is_empty()
        });
        end.map_or(bytes.len(), |end| end + 1)
    }

    /// How much of the open value has come, up to its last byte that is no space or comment.
    pub fn content(&self) -> usize {
        self.last_token
    }

    /// Ends a value that is still open.
    pub fn close(&mut self) {
        if self.depth > 0 {
            let line = self.lines_before + 2;
            let second = self.whole_second_line().map(|text| Ok(Piece { line, text: text.into() }));
            self.refuse("the JSON that starts here is cut short, or a bracket is not closed");
            self.ready.extend(second);
        }
    }

    /// The second and last line so far, if it is a value by itself. The first may have been cut
    /// just where a value would follow.
    fn whole_second_line(&self) -> Option<&[u8]> {
        let (start, _) = self.second_line.filter(|&(_, depth)| depth == self.depth)?;
        let text = &self.text[start..=self.last_token];
        (matches!(text, [.., b']' | b'}']) && !text.contains(&b'\n')).then_some(text)
    }

    fn end_line(&mut self) {
        if matches!(mem::take(&mut self.state), State::String(_) | State::Escape(_)) {
            let cause = fault(self.lines + 1, "a JSON string is not closed on its line");
            self.reset(Err(cause));
        }
        self.lines += 1;
        if self.depth > 0 {
            self.text.push(b'\n');
        }
    }

    fn push(&mut self, byte: u8, opens_line: bool) {
        match (self.state, byte) {
            (State::RestOfLine, _) => {}
            (State::Escape(quote), _) => {
                self.state = State::String(quote);
                self.text.extend((byte != b'\'').then_some(b'\\').into_iter().chain([byte]));
            }
            (State::String(quote), b'\\') => self.state = State::Escape(quote),
            (State::String(quote), _) if byte == quote => {
                self.state = State::Structure;
                self.mark(b'"');
            }
            (State::String(_), b'"') => self.text.extend(b"\\\""),
            (State::String(_), _) => self.text.push(byte),
            (_, b'#' | b'/' | b'`') => self.state = State::RestOfLine,
            (_, b'[' | b'{') => self.open(byte, opens_line),
            // Between values: spaces, separators, and the byte-order marks of joined files.
            (_, ..=b' ' | b',' | b';' | 0xef | 0xbb | 0xbf) if self.depth == 0 => {}
            _ if self.depth == 0 => {
                self.lines_before = self.lines;
                self.refuse("expected a JSON list or object, which starts with [ or {");
                self.state = State::RestOfLine;
            }
            (_, b' ' | b'\t') => self.text.push(b' '),
            (_, b'"' | b'\'') => {
                self.state = State::String(byte);
                self.mark(b'"');
            }
            (_, b']' | b'}') => self.close_bracket(byte),
            (_, b',') if self.depth == 1 && self.text[0] == b'[' && self.text.len() > MAX_GRID => {
                self.close_bracket(b']');
                self.open(b'[', false);
                self.is_cut = true;
            }
            _ => {
                self.mark(byte);
                self.respell();
            }
        }
    }

    fn mark(&mut self, byte: u8) {
        self.last_token = self.text.len();
        self.text.push(byte);
    }

    fn respell(&mut self) {
        for (python, json) in [("None", "null"), ("True", "true"), ("False", "false")] {
            if self.last == b'e' && self.text.ends_with(python.as_bytes()) {
                self.text.truncate(self.text.len() - python.len());
                self.text.extend(json.bytes());
            }
        }
    }

    fn open(&mut self, bracket: u8, opens_line: bool) {
        // In JSON Lines, a record that was cut short must not swallow the next.
        let is_one_line = self.lines == self.lines_before + 1;
        if self.depth > 0 && opens_line {
            if is_one_line && self.expects_value(bracket) {
                self.second_line = Some((self.text.len(), self.depth));
            } else if is_one_line || self.whole_second_line().is_some() {
                self.close();
            } else {
                self.second_line = None;
            }
        }
        if self.depth == 0 {
            self.lines_before = self.lines;
        }
        self.brackets.truncate(self.depth);
        self.brackets.push(bracket);
        self.depth += 1;
        self.mark(bracket);
        if self.depth > MAX_NESTING {
            self.give_up(format!("JSON is nested past the limit of {MAX_NESTING}"));
        }
    }

    /// Whether a value that opens with `bracket` may go on from the first line of this one.
    fn expects_value(&self, bracket: u8) -> bool {
        let is_next_object = bracket == b'{' && self.text[0] == b'{';
        let is_among_cells = || self.text[..self.last_token].last().is_some_and(u8::is_ascii_digit);
        match self.text[self.last_token] {
            b',' => self.brackets[self.depth - 1] == b'[' && !(is_next_object && is_among_cells()),
            mark => matches!(mark, b'[' | b':'),
        }
    }

    fn close_bracket(&mut self, bracket: u8) {
        if self.text[self.last_token] == b',' {
            self.text[self.last_token] = b' ';
        }
        let is_empty_rest = self.is_cut && self.last_token == 0;
        self.mark(bracket);
        self.depth -= 1;
        if self.depth == 0 {
            let piece = Piece { line: self.lines_before + 1, text: mem::take(&mut self.text) };
            self.reset(Ok(piece));
            if is_empty_rest {
                self.ready.pop_back();
            }
        }
    }

    fn refuse(&mut self, cause: &str) {
        self.reset(Err(fault(self.lines_before + 1, cause)));
    }

    fn give_up(&mut self, cause: String) {
        self.refuse(&cause);
        self.has_given_up = true;
    }

    fn reset(&mut self, result: Result<Piece, ReadError>) {
        self.ready.push_back(result);
        self.text.clear();
        (self.depth, self.is_cut, self.second_line) = (0, false, None);
    }
}
