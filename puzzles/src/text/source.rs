//! A source as UTF-8: unpacked if it is gzip or zstd, and decoded if it has UTF-16's mark.

use std::io::{self, BufRead, BufReader, Chain, Cursor, ErrorKind, Read};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;
use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

use super::invalid;

/// The most bytes that are looked at to tell what a source holds.
pub(super) const HEAD: usize = 8 * 1024;

/// The fewest, which is the length of zstd's magic number.
const MAGIC: usize = 4;

type Peeked<R> = Chain<Cursor<Vec<u8>>, R>;
type Decoded<R> = encoding_rs_io::DecodeReaderBytes<Unpacked<R>, Vec<u8>>;

/// The text of a source, which is not touched before the first read. That read gives all the
/// text that has come, up to [`HEAD`] bytes.
pub(crate) struct Text<R> {
    unopened: Option<R>,
    opened: Option<Box<Peeked<Decoded<Counted<R>>>>>,
    /// Shared, as the decoders do not lend their source back.
    used: Arc<AtomicU64>,
}

impl<R: Read> Text<R> {
    pub fn new(source: R) -> Self {
        Self { unopened: Some(source), opened: None, used: Arc::default() }
    }

    /// How many bytes have been taken from the source.
    pub fn offset(&self) -> u64 {
        self.used.load(Relaxed)
    }
}

impl<R: Read> Read for Text<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if let Some(source) = self.unopened.take() {
            let bytes =
                Unpacked::new(Counted { source: Some(source), used: Arc::clone(&self.used) })?;
            let text =
                DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
            self.opened = Some(peek(text)?.into());
        }
        self.opened.as_mut().map_or(Ok(0), |text| text.read(out))
    }
}

/// `source` with its first bytes in hand. It waits for no more than [`MAGIC`], as the writer may
/// be waiting for an answer.
fn peek<R: Read>(mut source: R) -> io::Result<Peeked<R>> {
    let (mut head, mut length) = (vec![0; HEAD], 0);
    while length < MAGIC {
        match Patient(&mut source).read(&mut head[length..])? {
            0 => break,
            count => length += count,
        }
    }
    head.truncate(length);
    Ok(Cursor::new(head).chain(source))
}

struct Counted<R> {
    /// `None` once it has ended, which a terminal says only once.
    source: Option<R>,
    used: Arc<AtomicU64>,
}

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let count = self.source.as_mut().map_or(Ok(0), |source| source.read(out))?;
        self.source.take_if(|_| count == 0 && !out.is_empty());
        self.used.fetch_add(count as u64, Relaxed);
        Ok(count)
    }
}

/// Waits through a source's pauses.
struct Patient<R>(R);

impl<R: Read> Read for Patient<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.0.read(out) {
                Err(error)
                    if matches!(error.kind(), ErrorKind::TimedOut | ErrorKind::Interrupted) => {}
                result => return result,
            }
        }
    }
}

enum Unpacked<R> {
    Plain(Peeked<R>),
    Gzip(Box<MultiGzDecoder<Patient<Peeked<R>>>>),
    Zstd(Box<FrameDecoder>, BufReader<Patient<Peeked<R>>>),
}

impl<R: Read> Unpacked<R> {
    fn new(source: R) -> io::Result<Self> {
        let source = peek(source)?;
        Ok(match source.get_ref().0.get_ref()[..] {
            [0x1f, 0x8b, ..] => Self::Gzip(MultiGzDecoder::new(Patient(source)).into()),
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
                Self::Zstd(FrameDecoder::new().into(), BufReader::new(Patient(source)))
            }
            _ => Self::Plain(source),
        })
    }
}

impl<R: Read> Read for Unpacked<R> {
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
        Err(invalid(match is_cut_short {
            true => format!("the {method} data is cut short; fetch or copy the file again"),
            false => format!("the {method} data cannot be unpacked: {error}"),
        }))
    }
}

/// Reads on through any number of frames. The decoder's own reader stops after one.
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
            return Err(invalid("its checksum is wrong"));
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
