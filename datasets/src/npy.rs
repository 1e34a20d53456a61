//! The header of a NumPy array.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use csp_puzzles::sudoku::Shape;
use npyz::{DType, NpyHeader, Order};

use crate::part::Part;

/// The bytes before the first grid, which leave room for any count.
pub(crate) const HEADER: usize = 128;

pub(crate) struct Header {
    /// Where the first grid starts.
    pub start: u64,
    pub count: u64,
    pub shape: Shape,
}

/// Version 1.0 of the header, for `count` rows of `part`. Its length is fixed, so that it can be
/// written over once the count is known.
pub(crate) fn header(part: Part, count: u64, side: usize) -> Vec<u8> {
    let (kind, row) = match part {
        Part::Index => ("<i8", String::new()),
        Part::Ratings | Part::Minutes => ("<f8", String::new()),
        _ => ("|u1", format!(" {side}, {side}")),
    };
    let fields =
        format!("{{'descr': '{kind}', 'fortran_order': False, 'shape': ({count},{row}), }}");
    let text = format!("{fields:width$}\n", width = HEADER - 11);
    [&b"\x93NUMPY\x01\x00"[..], &(text.len() as u16).to_le_bytes(), text.as_bytes()].concat()
}

/// Reads the header of a file, and checks it against the file's size.
pub(crate) fn read_header(path: &Path) -> io::Result<Header> {
    let mut file = File::open(path)?;
    // No header of an array of grids is long, and a damaged one could claim to be.
    let mut first = Cursor::new(Vec::new());
    Read::take(&mut file, 4096).read_to_end(first.get_mut())?;
    let is_short = matches!(first.get_ref().get(6..12), Some([1, ..] | [_, _, _, _, 0, 0]));
    let header = is_short.then(|| NpyHeader::from_reader(&mut first).ok()).flatten();
    let header = header.ok_or_else(|| io::Error::other("this is not a NumPy array"))?;
    let is_bytes = matches!(header.dtype(), DType::Plain(kind) if kind.to_string().ends_with("u1"));
    let (count, shape) = match *header.shape() {
        [count, side, width] if side == width && is_bytes && header.order() == Order::C => {
            (count, Shape::with_side(side as usize).map_err(io::Error::other)?)
        }
        _ => return Err(io::Error::other("expected uint8 of shape (N, 9, 9), in C order")),
    };
    let start = first.position();
    if count.checked_mul(shape.cell_count() as u64) != Some(file.metadata()?.len() - start) {
        return Err(io::Error::other(format!("its size is not that of {count} grids")));
    }
    Ok(Header { start, count, shape })
}
