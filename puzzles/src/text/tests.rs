use std::io::Write;

use flate2::{Compression, write::GzEncoder};
use proptest::prelude::*;

use super::*;

fn try_all(mut lines: Lines<impl Read>) -> io::Result<Vec<Option<String>>> {
    let mut found = Vec::new();
    loop {
        match lines.next() {
            Ok(Some(line)) => {
                assert_eq!(line.number, found.len() as u64 + 1);
                found.push(line.text.map(|text| String::from_utf8_lossy(text).into_owned()));
            }
            Ok(None) => return Ok(found),
            Err(error) if error.kind() == ErrorKind::TimedOut => {}
            Err(error) => return Err(error),
        }
    }
}

fn all(source: impl Read) -> Vec<Option<String>> {
    try_all(Lines::new(source)).unwrap()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn zstd(bytes: &[u8]) -> Vec<u8> {
    let mut compressor = ::zstd::bulk::Compressor::new(1).unwrap();
    compressor.include_checksum(true).unwrap();
    compressor.compress(bytes).unwrap()
}

/// Gives one byte at a time, and is interrupted and pauses before each.
struct Halting<'a>(&'a [u8], usize);

impl Read for Halting<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        self.1 += 1;
        match self.1 % 3 {
            1 => Err(ErrorKind::Interrupted.into()),
            2 => Err(ErrorKind::TimedOut.into()),
            _ => self.0.read(&mut out[..1]),
        }
    }
}

proptest! {
    #[test]
    fn lines_do_not_depend_on_encoding_packing_or_pauses(
        text in "[ab\r\né😀]{0,20}", encoding in 0..4, packing in 0..3, cut in 0..40usize,
    ) {
        let plain = text.replace("\r\n", "\n").replace('\r', "\n");
        let expected: Vec<_> = plain.lines().map(|line| Some(line.to_owned())).collect();
        let marked = format!("\u{feff}{text}");
        let bytes: Vec<u8> = match encoding {
            0 => text.into(),
            1 => marked.into(),
            2 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            _ => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        };
        let (head, tail) = bytes.split_at(cut.min(bytes.len()));
        let bytes = match packing {
            0 => bytes.clone(),
            1 => [gzip(head), gzip(tail)].concat(),
            _ => [zstd(head), b"\x50\x2a\x4d\x18\x01\0\0\0!".into(), zstd(tail)].concat(),
        };
        prop_assert_eq!(&all(&bytes[..]), &expected);
        prop_assert_eq!(&all(Halting(&bytes, 0)), &expected);
    }

    #[test]
    fn a_damaged_archive_is_refused_or_unchanged(place in 4..200usize, byte: u8, is_gzip: bool) {
        let text = "one line\nand another line\n".repeat(9);
        let mut bytes = if is_gzip { gzip(text.as_bytes()) } else { zstd(text.as_bytes()) };
        let place = place.min(bytes.len() - 1);
        let cut = try_all(Lines::new(&bytes[..place])).unwrap_err();
        prop_assert!(cut.to_string().contains("cut short"), "{cut}");
        bytes[place] = byte;
        if let Ok(lines) = try_all(Lines::new(&bytes[..])) {
            prop_assert_eq!(lines, all(text.as_bytes()));
        }
    }
}

#[test]
fn typography_is_undone_unless_names_are_read() {
    let text = "１…２\u{a0}²";
    assert_eq!(all(text.as_bytes()), [Some("1...2 ²".into())]);
    assert_eq!(try_all(Lines::verbatim(text.as_bytes())).unwrap(), [Some(text.into())]);
}

#[test]
fn bytes_that_are_not_text_harm_only_their_line() {
    let mut lines = Lines::new(&b"caf\xe9\n\0\0\ncaf\xc3\xa9\n"[..]);
    for (text, is_garbled) in [("caf\u{fffd}", true), ("\0\0", false), ("café", false)] {
        let line = lines.next().unwrap().unwrap();
        assert_eq!(line.text, Some(text.as_bytes()));
        let number = line.number;
        assert_eq!(lines.is_garbled(number), is_garbled);
    }
}

#[test]
fn what_is_no_plain_text_is_named_once() {
    for (bytes, expected) in [
        (&b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0"[..], "a picture (png)"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF\0\n1 2\n", "a picture (jpg)"),
        (b"%PDF-1.4\n1 0 obj\n<< >>\n", "a document (pdf)"),
        (b"{\\rtf1\\ansi\n123}", "a document (rtf)"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0\0\0", "an office document"),
        (b"PK\x03\x04\x14\0\x08\x08\n\xff", "an archive or a workbook (zip)"),
        (b"\xfd7zXZ\0\0\x04", "an archive (xz)"),
        (b"<?xml version='1.0'?>\n<java>\n", "XML"),
        (b"\n<svg width=\"9\">\n", "XML"),
        (b"P5\n2 2\n255\n\x01\x02\x03\x04\x05\x06\x07\x08\0\0\0\0", "not UTF-8 text"),
        (b"1\x002\x00\n\x003\x004\x00\n\x00", "UTF-16 with a byte-order mark"),
    ] {
        for bytes in [bytes.to_vec(), gzip(bytes)] {
            let mut lines = Lines::new(&bytes[..]);
            let error = lines.next().err().expect(expected).to_string();
            assert!(error.contains(expected) && lines.next().unwrap().is_none(), "{error}");
        }
    }
    for text in ["MZ,BM\n", "<a> <b>\n", "GIF\x1a"] {
        assert_eq!(all(text.as_bytes()), [Some(text.trim_end().into())]);
    }
}

#[test]
fn progress_is_counted_in_the_bytes_of_the_source() {
    let line = |n: u64| format!("{:020}\n", n.wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let text: Vec<u8> = (0..200_000).flat_map(|n| line(n).into_bytes()).collect();
    let wide = [0xff, 0xfe].into_iter().chain(text.iter().flat_map(|&byte| [byte, 0])).collect();
    for bytes in [gzip(&text), zstd(&text), wide, text] {
        let mut lines = Lines::new(&bytes[..]);
        (0..100_000).for_each(|_| assert!(lines.next().unwrap().is_some()));
        // A decoder reads ahead, and zstd's by a block or two.
        assert!((45..70).contains(&(100 * lines.offset() / bytes.len() as u64)));
        while lines.next().unwrap().is_some() {}
        assert_eq!(lines.offset(), bytes.len() as u64);
    }
}

#[test]
fn a_long_line_is_reported_once_and_the_next_is_read() {
    for length in [MAX_LINE, MAX_LINE + 1, 10 * MAX_LINE] {
        let text = format!("\u{feff}a\n{}\r\nb", "1".repeat(length));
        let middle = (length == MAX_LINE).then(|| "1".repeat(length));
        assert_eq!(all(text.as_bytes()), [Some("a".into()), middle, Some("b".into())]);
    }
}

#[test]
fn endless_input_is_refused_without_reading_it_all() {
    let mut lines = Lines::new(io::repeat(b'1'));
    assert!(lines.next().unwrap().unwrap().text.is_none());
    assert!(lines.next().is_err() && lines.next().unwrap().is_none());
    assert!(Lines::new(io::repeat(0)).next().is_err());
}
