//! Undoes gzip and zstd, which are known by their first bytes.

use std::fmt::Display;
use std::io::{self, BufRead, ErrorKind, Read};

use flate2::bufread::MultiGzDecoder;
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

use super::ahead::Ahead;
use super::{invalid, share};

const MAX_FRAME_HEADER: usize = 18;

/// Archives that are not read, by their first bytes.
const OTHERS: [(&[u8], &str); 3] = [
    (b"PK\x03\x04", "this is a zip archive or a workbook; unpack it, or save it as CSV"),
    (b"\xfd7zX", "xz is not read; unpack it, or use gzip or zstd"),
    (b"7z\xbc\xaf", "7z is not read; unpack it, or use gzip or zstd"),
];

/// The bytes of a source, unpacked if need be.
pub(super) enum Unpacked<R> {
    /// Empty only while it is being replaced.
    Unknown(Option<Ahead<R>>),
    Plain(Ahead<R>),
    Gzip(Box<MultiGzDecoder<Ahead<R>>>),
    Zstd(Box<Zstd<R>>),
}

impl<R: Read> Unpacked<R> {
    pub fn new(source: R) -> Self {
        Self::Unknown(Some(Ahead::new(source)))
    }

    /// How many bytes of the source stand for what has been read.
    pub fn offset(&self) -> u64 {
        match self {
            Self::Unknown(_) => 0,
            Self::Plain(source) => source.used,
            Self::Gzip(decoder) => decoder.get_ref().used,
            Self::Zstd(decoder) => decoder.offset(),
        }
    }
}

impl<R: Read> Read for Unpacked<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Unknown(slot) => {
                let Some(source) = slot else { return Ok(0) };
                let head = source.peek_until(|head| head.len() >= 4 || head.contains(&b'\n'))?;
                if let Some((_, cause)) = OTHERS.iter().find(|(magic, _)| head.starts_with(magic)) {
                    return Err(invalid(cause));
                }
                let wrap: fn(Ahead<R>) -> Self = match head {
                    [0x1f, 0x8b, ..] => |source| Self::Gzip(MultiGzDecoder::new(source).into()),
                    [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
                        |source| Self::Zstd(Zstd::new(source).into())
                    }
                    _ => Self::Plain,
                };
                *self = slot.take().map_or(Self::Unknown(None), wrap);
                self.read(out)
            }
            Self::Plain(source) => source.read(out),
            Self::Gzip(decoder) => decoder.read(out).map_err(|error| match error.kind() {
                ErrorKind::UnexpectedEof => cut_short("gzip"),
                ErrorKind::InvalidInput | ErrorKind::InvalidData => damaged("gzip", error),
                _ => error,
            }),
            Self::Zstd(decoder) => decoder.read(out),
        }
    }
}

fn cut_short(method: &str) -> io::Error {
    invalid(format_args!("the {method} data is cut short; fetch or copy the file again"))
}

fn damaged(method: &str, cause: impl Display) -> io::Error {
    invalid(format_args!("the {method} data cannot be unpacked: {cause}"))
}

/// Any number of zstd frames. The decoder cannot resume a read, so it is given whole blocks.
pub(super) struct Zstd<R> {
    source: Ahead<R>,
    decoder: FrameDecoder,
    frame: Option<Frame>,
    /// What is left of a frame that holds no data.
    to_skip: usize,
}

struct Frame {
    /// Its place in the source.
    start: u64,
    has_checksum: bool,
    /// How many bytes the decoder keeps back until the frame ends.
    window: u64,
    handed_out: u64,
}

impl<R: Read> Zstd<R> {
    fn new(source: Ahead<R>) -> Self {
        Self { source, decoder: FrameDecoder::new(), frame: None, to_skip: 0 }
    }

    fn offset(&self) -> u64 {
        let Some(frame) = &self.frame else { return self.source.used };
        let kept = if self.decoder.is_finished() { 0 } else { frame.window };
        let decoded = frame.handed_out + self.decoder.can_collect() as u64 + kept;
        frame.start + share(self.source.used - frame.start, frame.handed_out, decoded)
    }

    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        loop {
            match &mut self.frame {
                Some(frame) if self.decoder.can_collect() > 0 => {
                    let count = self.decoder.read(out)?;
                    frame.handed_out += count as u64;
                    return Ok(count);
                }
                Some(_) if self.decoder.is_finished() => {
                    let stated = self.decoder.get_checksum_from_data();
                    if stated.is_some() && stated != self.decoder.get_calculated_checksum() {
                        return Err(damaged("zstd", "its checksum is wrong"));
                    }
                    self.frame = None;
                }
                &mut Some(Frame { has_checksum, .. }) => self.decode_block(has_checksum)?,
                None if self.to_skip > 0 => {
                    let count = self.need(1)?.len().min(self.to_skip);
                    self.source.consume(count);
                    self.to_skip -= count;
                }
                None if self.source.peek(1)?.is_empty() => return Ok(0),
                None => self.open_frame()?,
            }
        }
    }

    fn need(&mut self, count: usize) -> io::Result<&[u8]> {
        Some(self.source.peek(count)?).filter(|b| b.len() >= count).ok_or_else(|| cut_short("zstd"))
    }

    fn open_frame(&mut self) -> io::Result<()> {
        let head: [u8; 8] = self.need(8)?[..8].try_into().expect("there are eight bytes");
        if let [0x50..=0x5f, 0x2a, 0x4d, 0x18, length @ ..] = head {
            self.to_skip = u32::from_le_bytes(length) as usize;
            self.source.consume(head.len());
            return Ok(());
        }
        let [.., flags, window, _, _] = head;
        // A header's length depends on its flags, so it is tried with ever more bytes.
        for length in head.len()..=MAX_FRAME_HEADER {
            self.need(length)?;
            let mut rest = &self.source.peek(length)?[..length];
            match self.decoder.reset(&mut rest) {
                Ok(()) => {
                    let (used, start) = (length - rest.len(), self.source.used);
                    self.source.consume(used);
                    let window = (128u64 << (window >> 3)) * u64::from(8 + (window & 7));
                    let has_checksum = flags & 4 != 0;
                    self.frame = Some(Frame { start, has_checksum, window, handed_out: 0 });
                    break;
                }
                Err(error) if length == MAX_FRAME_HEADER => return Err(damaged("zstd", error)),
                Err(_) => {}
            }
        }
        Ok(())
    }

    fn decode_block(&mut self, has_checksum: bool) -> io::Result<()> {
        let head = self.need(3)?;
        let header = u32::from_le_bytes([head[0], head[1], head[2], 0]) as usize;
        let (is_last, is_run) = (header & 1 == 1, header >> 1 & 3 == 1);
        let body = if is_run { 1 } else { header >> 3 };
        self.need(3 + body + if is_last && has_checksum { 4 } else { 0 })?;
        let done =
            self.decoder.decode_blocks(&mut self.source, BlockDecodingStrategy::UptoBlocks(1));
        done.map(drop).map_err(|error| damaged("zstd", error))
    }
}
