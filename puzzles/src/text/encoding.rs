//! Bytes to UTF-8, and typographic characters to the plain ones that they stand for.

use std::borrow::Cow;
use std::io::{self, BufRead, Read};

use encoding_rs::{Decoder, Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::ahead::Ahead;
use super::share;
use super::unpack::Unpacked;

/// How many bytes must look like ASCII in UTF-16 for that to be believed without a mark.
const EVIDENCE: usize = 64;

/// A source, unpacked, in UTF-8 if it was in UTF-16, and without its byte-order mark.
pub(crate) struct Text<R> {
    bytes: Ahead<Unpacked<R>>,
    state: State,
    /// Decoded, and yet to be read.
    decoded: io::Cursor<Vec<u8>>,
}

enum State {
    Unknown,
    AsItIs,
    Decoding(Decoder),
}

impl<R: Read> Text<R> {
    pub fn new(source: R) -> Self {
        let bytes = Ahead::new(Unpacked::new(source));
        Self { bytes, state: State::Unknown, decoded: io::Cursor::default() }
    }

    /// How many bytes of the source stand for what has been read.
    pub fn offset(&self) -> u64 {
        share(self.bytes.source.offset(), self.bytes.used, self.bytes.seen())
    }

    fn detect(&mut self) -> io::Result<State> {
        let head = self.bytes.peek_until(|head| match head {
            [] | [0xef | 0xfe | 0xff] | [0xef, 0xbb] | [0xff, 0xfe] | [0xff, 0xfe, 0] => false,
            _ => head.len() >= EVIDENCE || head.contains(&b'\n') || unmarked_utf16(head).is_none(),
        })?;
        let unmarked = unmarked_utf16(head).filter(|_| head.len() >= 4).map(|found| (found, 0));
        let found = match head {
            // UTF-32, which is refused as no text.
            [0xff, 0xfe, 0, 0, ..] => None,
            _ => Encoding::for_bom(head).or(unmarked),
        };
        let (encoding, mark) = found.unwrap_or((UTF_8, 0));
        self.bytes.consume(mark);
        Ok(match encoding == UTF_8 {
            true => State::AsItIs,
            false => State::Decoding(encoding.new_decoder_without_bom_handling()),
        })
    }
}

impl<R: Read> Read for Text<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while self.decoded.fill_buf()?.is_empty() {
            match &mut self.state {
                State::Unknown => self.state = self.detect()?,
                State::AsItIs => return self.bytes.read(out),
                State::Decoding(decoder) => {
                    let bytes = self.bytes.peek(1)?;
                    let mut text = String::with_capacity(2 * bytes.len() + 16);
                    let (_, used, _) = decoder.decode_to_string(bytes, &mut text, bytes.is_empty());
                    if bytes.is_empty() {
                        self.state = State::AsItIs;
                    }
                    self.bytes.consume(used);
                    self.decoded = io::Cursor::new(text.into_bytes());
                }
            }
        }
        self.decoded.read(out)
    }
}

/// The kind of UTF-16 in which `head` would be ASCII text.
fn unmarked_utf16(head: &[u8]) -> Option<&'static Encoding> {
    let fits = |parity: usize| {
        head.iter().take(EVIDENCE).enumerate().all(|(index, &byte)| match index % 2 == parity {
            true => byte.is_ascii_graphic() || byte.is_ascii_whitespace(),
            false => byte == 0,
        })
    };
    [UTF_16LE, UTF_16BE].into_iter().enumerate().find(|&(parity, _)| fits(parity)).map(|it| it.1)
}

/// A line that is UTF-8, or else in the code page of Windows in the West.
pub(super) fn decode_line(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes)
        .map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(bytes).0, Cow::from)
}

/// `text` with full-width forms, ellipses and odd spaces in ASCII. Unicode's own compatibility
/// mapping goes too far: it would make a clue of a footnote's `²`.
pub(crate) fn fold(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let mut plain = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '！'..='～' => plain.push(char::from((u32::from(character) - 0xfee0) as u8)),
            '…' => plain.push_str("..."),
            '‥' => plain.push_str(".."),
            '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{3000}' => plain.push(' '),
            '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => {}
            _ => plain.push(character),
        }
    }
    plain.into()
}
