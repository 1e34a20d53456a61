//! gzip and zstd, told by their magic numbers.

use std::io::{self, ErrorKind, Read};

use flate2::read::MultiGzDecoder;

use super::peek::{Blocking, Peeked, peek};
use super::zstd;

pub(super) enum Decompressor<R: Read> {
    Plain(Peeked<R>),
    Gzip(Box<MultiGzDecoder<Blocking<Peeked<R>>>>),
    Zstd(zstd::Decoder<Blocking<Peeked<R>>>),
}

impl<R: Read> Decompressor<R> {
    pub fn new(source: R) -> io::Result<Self> {
        let source = peek(source)?;
        Ok(match source.get_ref().0.get_ref()[..] {
            [0x1f, 0x8b, ..] => Self::Gzip(MultiGzDecoder::new(Blocking(source)).into()),
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
                Self::Zstd(zstd::decoder(Blocking(source))?)
            }
            _ => Self::Plain(source),
        })
    }
}

impl<R: Read> Read for Decompressor<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let (method, count) = match self {
            Self::Plain(source) => return source.read(out),
            Self::Gzip(decoder) => ("gzip", decoder.read(out)),
            Self::Zstd(decoder) => ("zstd", decoder.read(out)),
        };
        count.map_err(|error| {
            let cause = match error.kind() {
                ErrorKind::UnexpectedEof => "is cut short; fetch or copy the file again".into(),
                _ => format!("cannot be unpacked: {error}"),
            };
            io::Error::new(ErrorKind::InvalidData, format!("the {method} data {cause}"))
        })
    }
}
