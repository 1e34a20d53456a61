//! gzip and zstd, told by their magic numbers.

use std::io::{self, BufRead, BufReader, ErrorKind, Read};

use flate2::read::MultiGzDecoder;
use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

use super::peek::{Blocking, Peeked, peek};

pub(super) enum Decompressor<R> {
    Plain(Peeked<R>),
    Gzip(Box<MultiGzDecoder<Blocking<Peeked<R>>>>),
    Zstd(Box<FrameDecoder>, BufReader<Blocking<Peeked<R>>>),
}

impl<R: Read> Decompressor<R> {
    pub fn new(source: R) -> io::Result<Self> {
        let source = peek(source)?;
        Ok(match source.get_ref().0.get_ref()[..] {
            [0x1f, 0x8b, ..] => Self::Gzip(MultiGzDecoder::new(Blocking(source)).into()),
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
                Self::Zstd(FrameDecoder::new().into(), BufReader::new(Blocking(source)))
            }
            _ => Self::Plain(source),
        })
    }
}

impl<R: Read> Read for Decompressor<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let (method, error, is_cut_short) = match self {
            Self::Plain(source) => return source.read(out),
            Self::Gzip(decoder) => match decoder.read(out) {
                Ok(count) => return Ok(count),
                Err(error) => ("gzip", error.to_string(), error.kind() == ErrorKind::UnexpectedEof),
            },
            Self::Zstd(decoder, source) => match read_zstd(decoder, source, out) {
                Ok(count) => return Ok(count),
                Err(error) => {
                    let is_cut_short =
                        error.kind() != ErrorKind::InvalidData && source.fill_buf()?.is_empty();
                    ("zstd", error.to_string(), is_cut_short)
                }
            },
        };
        let cause = match is_cut_short {
            true => format!("the {method} data is cut short; fetch or copy the file again"),
            false => format!("the {method} data cannot be unpacked: {error}"),
        };
        Err(io::Error::new(ErrorKind::InvalidData, cause))
    }
}

/// ruzstd's `StreamingDecoder` stops after one frame, and leaves skippable frames and checksums to
/// its caller.
fn read_zstd(
    decoder: &mut FrameDecoder,
    source: &mut impl BufRead,
    out: &mut [u8],
) -> io::Result<usize> {
    while decoder.can_collect() == 0 {
        if !decoder.is_finished() {
            let block = BlockDecodingStrategy::UptoBlocks(1);
            decoder.decode_blocks(&mut *source, block).map_err(io::Error::other)?;
            continue;
        }
        let stated = decoder.get_checksum_from_data();
        if stated.is_some() && stated != decoder.get_calculated_checksum() {
            return Err(io::Error::new(ErrorKind::InvalidData, "its checksum is wrong"));
        }
        if source.fill_buf()?.is_empty() {
            return Ok(0);
        }
        match decoder.reset(&mut *source) {
            Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame {
                length,
                ..
            })) => {
                if io::copy(&mut source.take(length.into()), &mut io::sink())? < length.into() {
                    return Err(ErrorKind::UnexpectedEof.into());
                }
            }
            opened => opened.map_err(io::Error::other)?,
        }
    }
    decoder.read(out)
}
