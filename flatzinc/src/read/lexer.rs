//! The tokens of FlatZinc, read in place.

use crate::error::{Diagnostic, Parsed, quoted};

pub(super) const NO_FLOATS: &str = "floats are not supported, only integers, booleans and sets";

/// How nearly all of MiniZinc's names start.
pub(super) const INTRODUCED: &[u8; 13] = b"X_INTRODUCED_";

/// Whether each byte can stand in a name. MiniZinc lets letters beyond ASCII through.
const IN_NAME: [bool; 256] = {
    let (mut table, mut byte) = ([true; 256], 0);
    while byte < 128 {
        table[byte] = (byte as u8).is_ascii_alphanumeric() || byte as u8 == b'_';
        byte += 1;
    }
    table
};

/// A place in the text. It always rests on the start of a token, or at the end.
pub(super) struct Lexer<'t> {
    text: &'t [u8],
    at: usize,
}

impl<'t> Lexer<'t> {
    pub fn new(text: &'t [u8]) -> Self {
        let mut lexer = Self { text, at: 0 };
        lexer.advance(0);
        lexer
    }

    pub fn at(&self) -> usize {
        self.at
    }

    pub fn peek(&self) -> Option<u8> {
        self.text.get(self.at).copied()
    }

    fn rest(&self) -> &'t [u8] {
        &self.text[self.at..]
    }

    /// Moves past a token of `len` bytes, and the blanks and comments after it.
    #[inline]
    fn advance(&mut self, len: usize) {
        self.at += len;
        loop {
            match self.peek() {
                Some(b' ' | b'\n' | b'\t' | b'\r' | b'\x0c') => self.at += 1,
                Some(b'%') => self.skip_comment(),
                _ => return,
            }
        }
    }

    #[cold]
    fn skip_comment(&mut self) {
        self.at += self.rest().iter().take_while(|byte| !matches!(byte, b'\n' | b'\r')).count();
    }

    /// Moves past `sign` if it is next.
    #[inline]
    pub fn eat(&mut self, sign: &str) -> bool {
        let found = self.rest().starts_with(sign.as_bytes());
        if found {
            self.advance(sign.len());
        }
        found
    }

    #[inline]
    pub fn expect(&mut self, sign: &str) -> Parsed<()> {
        if self.eat(sign) { Ok(()) } else { Err(self.expected(&format!("`{sign}`"))) }
    }

    /// Moves past `word` if it is the whole of the next token.
    #[inline]
    pub fn eat_word(&mut self, word: &str) -> bool {
        self.rest().get(word.len()).is_none_or(|&next| !IN_NAME[usize::from(next)])
            && self.eat(word)
    }

    pub fn expect_word(&mut self, word: &str) -> Parsed<()> {
        if self.eat_word(word) { Ok(()) } else { Err(self.expected(&format!("`{word}`"))) }
    }

    /// After an item of a list, says whether another follows. If not, moves past `close`.
    #[inline]
    pub fn continues(&mut self, close: &str) -> Parsed<bool> {
        if self.eat(",") {
            Ok(!self.eat(close))
        } else if self.eat(close) {
            Ok(false)
        } else {
            Err(self.expected(&format!("`,` or `{close}`")))
        }
    }

    #[inline]
    fn word(&self) -> &'t [u8] {
        let rest = self.rest();
        let known = if rest.starts_with(INTRODUCED) { INTRODUCED.len() } else { 0 };
        let more = rest[known..].iter().take_while(|&&byte| IN_NAME[usize::from(byte)]).count();
        &rest[..known + more]
    }

    /// Reads a name. `wanted` says what it is for, in case there is none.
    #[inline]
    pub fn name(&mut self, wanted: &str) -> Parsed<&'t [u8]> {
        let name = match self.word() {
            [] if self.peek() == Some(b'\'') => self.quotation()?,
            [] | [b'0'..=b'9', ..] => return Err(self.expected(wanted)),
            word => word,
        };
        self.advance(name.len());
        Ok(name)
    }

    /// The string or quoted name that starts here, with its quotation marks.
    fn quotation(&self) -> Parsed<&'t [u8]> {
        let (rest, mut len) = (self.rest(), 1);
        loop {
            match rest.get(len) {
                None | Some(b'\n') => {
                    return Err(Diagnostic::new(self.at, "this quote is not closed"));
                }
                Some(&byte) if byte == rest[0] => return Ok(&rest[..=len]),
                Some(b'\\') => len += 2,
                Some(_) => len += 1,
            }
        }
    }

    #[inline]
    pub fn integer(&mut self) -> Parsed<i64> {
        let rest = self.rest();
        let negative = rest.first() == Some(&b'-');
        let (radix, start) = match rest[negative.into()..] {
            [b'0', b'x', ..] => (16, usize::from(negative) + 2),
            [b'0', b'o', ..] => (8, usize::from(negative) + 2),
            _ => (10, negative.into()),
        };
        let (mut len, mut size) = (start, 0_u64);
        while let Some(digit) = rest.get(len).and_then(|&byte| char::from(byte).to_digit(radix)) {
            size = size.saturating_mul(radix.into()).saturating_add(digit.into());
            len += 1;
        }
        match rest[len..] {
            _ if len == start => return Err(self.expected("an integer")),
            [b'.', b'0'..=b'9', ..] | [b'e' | b'E', b'0'..=b'9' | b'+' | b'-', ..] => {
                return Err(Diagnostic::new(self.at, NO_FLOATS));
            }
            [next, ..] if IN_NAME[usize::from(next)] => return Err(self.expected("an integer")),
            _ => {}
        }
        let value = if negative { -i128::from(size) } else { size.into() };
        let too_large = |_| Diagnostic::new(self.at, "this integer overflows 64 bits");
        let value = i64::try_from(value).map_err(too_large)?;
        self.advance(len);
        Ok(value)
    }

    /// Moves past the rest of a list whose `(` was read, whatever it holds.
    pub fn skip_arguments(&mut self) -> Parsed<()> {
        // Most hold one name, as in `defines_var(x)`.
        self.advance(self.word().len());
        if self.eat(")") {
            return Ok(());
        }
        let mut closers = vec![")"];
        while let Some(&close) = closers.last() {
            match self.peek() {
                Some(b'(') => closers.push(")"),
                Some(b'[') => closers.push("]"),
                Some(b'{') => closers.push("}"),
                Some(b')' | b']' | b'}' | b';') | None => {
                    self.expect(close)?;
                    closers.pop();
                    continue;
                }
                Some(b'"' | b'\'') => self.at += self.quotation()?.len() - 1,
                Some(_) => {}
            }
            self.advance(1);
        }
        Ok(())
    }

    /// Moves past an integer or a float.
    pub fn skip_number(&mut self) {
        let in_number = |byte: &&u8| byte.is_ascii_alphanumeric() || b"+-._".contains(byte);
        self.advance(self.rest().iter().take_while(in_number).count());
    }

    /// Moves past a string, if one is next.
    pub fn skip_string(&mut self) -> Parsed<bool> {
        let found = self.peek() == Some(b'"');
        if found {
            self.advance(self.quotation()?.len());
        }
        Ok(found)
    }

    #[cold]
    pub fn expected(&self, wanted: &str) -> Diagnostic {
        let found = match (self.peek(), self.word()) {
            (None, _) => "the end of the file".to_owned(),
            (Some(byte), _) if byte.is_ascii_control() => format!("the byte {byte:#04x}"),
            (Some(byte), []) => quoted(&[byte]),
            (_, word) => quoted(word),
        };
        Diagnostic::new(self.at, format!("expected {wanted}, found {found}"))
    }
}
