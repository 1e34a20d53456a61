//! Respells Python and JavaScript literals as JSON: single quotes, `None`, `True` and `False`,
//! comments and trailing commas. Lines and columns keep their places, and line endings become LF.

use std::mem;

#[derive(Clone, Copy, Default)]
enum State {
    #[default]
    Plain,
    /// In a string that this quote ends.
    String(u8),
    Escape(u8),
    /// In a comment, or a Markdown fence.
    Comment,
}

#[derive(Default)]
pub(super) struct Dialect {
    pub text: Vec<u8>,
    /// How much of `text` is final. A comma or a word after that may yet be respelt.
    pub settled: usize,
    state: State,
    last: u8,
}

impl Dialect {
    #[inline]
    pub fn push(&mut self, byte: u8) {
        match (mem::replace(&mut self.last, byte), self.state, byte) {
            (b'\r', _, b'\n') => {}
            (_, State::String(_) | State::Escape(_), b'\r' | b'\n') => {
                self.settle(b'\n', State::Plain);
            }
            (_, _, b'\r' | b'\n') => {
                self.state = State::Plain;
                self.text.push(b'\n');
            }
            (_, State::Comment, _) => {}
            (_, State::Escape(quote), _) => {
                self.text.extend((byte != b'\'').then_some(b'\\'));
                self.settle(byte, State::String(quote));
            }
            (_, State::String(quote), b'\\') => self.state = State::Escape(quote),
            (_, State::String(quote), _) if byte == quote => self.settle(b'"', State::Plain),
            (_, State::String(_), b'"') => self.text.extend(b"\\\""),
            (_, State::String(_), _) => self.text.push(byte),
            (_, _, b'#' | b'/' | b'`') => self.state = State::Comment,
            (_, _, b'"' | b'\'') => self.settle(b'"', State::String(byte)),
            (_, _, b'[' | b'{') => self.settle(byte, State::Plain),
            (_, _, b']' | b'}') => {
                let end = self.settled + self.text[self.settled..].trim_ascii_end().len();
                if let [.., comma @ b','] = &mut self.text[self.settled..end] {
                    *comma = b' ';
                }
                self.settle(byte, State::Plain);
            }
            (_, _, b'e') => {
                self.text.push(byte);
                match &mut self.text[self.settled..] {
                    [.., n @ b'N', o @ b'o', l @ b'n', e] => [*n, *o, *l, *e] = *b"null",
                    [.., first @ b'T', b'r', b'u', _] => *first = b't',
                    [.., first @ b'F', b'a', b'l', b's', _] => *first = b'f',
                    _ => {}
                }
            }
            _ => self.text.push(byte),
        }
    }

    fn settle(&mut self, byte: u8, state: State) {
        self.text.push(byte);
        (self.settled, self.state) = (self.text.len(), state);
    }

    /// Removes the first `length` bytes of the text.
    pub fn take(&mut self, length: usize) -> Vec<u8> {
        self.settled = self.settled.saturating_sub(length);
        let rest = self.text.split_off(length);
        mem::replace(&mut self.text, rest)
    }
}
