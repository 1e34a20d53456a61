//! lz-string's compression to Base64: LZW on UTF-16 code units, with no digit in its table at first.
//!
//! The crates for it cannot bound their output, which may be the square of the input.

use std::collections::HashMap;
use std::ops::Range;

/// The two digits after `A-Za-z0-9`.
#[derive(Clone, Copy)]
pub(in crate::sudoku) struct Base64([u8; 2]);

/// Why digits give no text.
#[derive(Debug, PartialEq, Eq)]
pub(in crate::sudoku) enum Fault {
    Damaged,
    TooLong,
}

const ALPHANUMERIC: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

/// The codes that stand for no string: a new unit of 8 bits, one of 16, and the end.
const NARROW: usize = 0;
const WIDE: usize = 1;
const END: usize = 2;

/// How many bits a code has while the table has `len` entries.
fn width(len: usize) -> u32 {
    len.ilog2() + 1
}

impl Base64 {
    pub const USUAL: Self = Self(*b"+/");
    pub const URL: Self = Self(*b"-_");

    fn digits(self) -> impl Iterator<Item = u8> {
        ALPHANUMERIC.iter().copied().chain(self.0)
    }

    /// `text`, compressed, without padding.
    pub fn compress(self, text: &str) -> String {
        let mut bits = Vec::new();
        let mut put =
            |number: usize, width: u32| bits.extend((0..width).map(|at| number >> at & 1));
        // From a string's code and the unit after it, to the code of both.
        let mut table: HashMap<(Option<usize>, u16), usize> = HashMap::new();
        let (mut units, mut previous) = (text.encode_utf16().peekable(), None);
        while let Some(first) = units.next() {
            let len = END + 1 + table.len();
            let mut code = *table.entry((None, first)).or_insert(len);
            let is_new = code == len;
            if previous.is_some() {
                table.insert((previous, first), END + 1 + table.len());
            }
            if is_new {
                let (kind, unit_width) = if first < 256 { (NARROW, 8) } else { (WIDE, 16) };
                put(kind, width(len));
                put(first.into(), unit_width);
            } else {
                while let Some(&longer) = units.peek().and_then(|&it| table.get(&(Some(code), it)))
                {
                    code = longer;
                    units.next();
                }
                put(code, width(len));
            }
            previous = Some(code);
        }
        put(END, width(END + 1 + table.len()));
        bits.resize(bits.len() / 6 * 6 + 6, 0);
        let digits = Vec::from_iter(self.digits());
        let digit = |bits: &[usize]| digits[bits.iter().fold(0, |value, bit| value << 1 | bit)];
        bits.chunks(6).map(digit).map(char::from).collect()
    }

    /// The text that `data` starts with, if it has at most `limit` units.
    pub fn decompress(self, data: &[u8], limit: usize) -> Result<String, Fault> {
        let values = data.iter().map_while(|&byte| self.digits().position(|digit| digit == byte));
        let mut bits = values.flat_map(|value| (0..6).rev().map(move |at| value >> at & 1));
        let mut take = |width: u32| -> Result<usize, Fault> {
            (0..width)
                .try_fold(0, |number, at| Ok(number | bits.next().ok_or(Fault::Damaged)? << at))
        };
        // Each string of the table has been output, so it is kept as its place there.
        let (mut table, mut units) = (vec![0..0; END + 1], Vec::<u16>::new());
        let mut previous: Option<Range<usize>> = None;
        loop {
            let (code, start) = (take(width(table.len()))?, units.len());
            match (code, &previous) {
                (NARROW | WIDE, _) => {
                    units.push(take(if code == NARROW { 8 } else { 16 })? as u16);
                    table.push(start..start + 1);
                }
                (END, _) => return Ok(String::from_utf16_lossy(&units)),
                _ if code < table.len() => units.extend_from_within(table[code].clone()),
                (_, Some(previous)) if code == table.len() => {
                    units.extend_from_within(previous.clone());
                    units.push(units[previous.start]);
                }
                _ => return Err(Fault::Damaged),
            }
            if units.len() > limit {
                return Err(Fault::TooLong);
            }
            table.extend(previous.replace(start..units.len()).map(|it| it.start..start + 1));
        }
    }
}
