//! Grids as Python writes them: with single quotes, `None`, or a comma before a closing bracket.

use std::io::{self, Read};

use super::window::Window;
use crate::text::Lines;

/// A list of grids, each a list of rows.
const MAX_DEPTH: usize = 3;

/// Rewrites the list that opens `window` as JSON of the same length. It stops at an object, whose
/// strings may be words.
pub(super) fn respell<R: Read>(window: &mut Window, lines: &mut Lines<R>) -> io::Result<()> {
    let (mut offset, mut depth, mut last_token) = (0, 0, 0);
    while let Some(byte) = window.get(lines, offset)? {
        let text = window.text();
        match byte {
            b'[' => depth += 1,
            b']' if text[last_token] == b',' => (text[last_token], depth) = (b' ', depth - 1),
            b']' => depth -= 1,
            b'\'' => text[offset] = b'"',
            b'e' if text[..=offset].ends_with(b"None") => {
                text[offset - 3..=offset].copy_from_slice(b"null");
            }
            _ => {}
        }
        if byte == b'{' || !(1..=MAX_DEPTH).contains(&depth) {
            break;
        }
        if !byte.is_ascii_whitespace() {
            last_token = offset;
        }
        offset += 1;
    }
    Ok(())
}
