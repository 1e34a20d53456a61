//! A source as UTF-8: decompressed if it is gzip or zstd, and decoded if it has UTF-16's mark.

use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::peek::{Peeked, peek};

#[cfg(feature = "formats")]
type Bytes<R> = super::decompress::Decompressor<Counted<R>>;
#[cfg(not(feature = "formats"))]
type Bytes<R> = Peeked<Counted<R>>;
type Decoded<R> = DecodeReaderBytes<Bytes<R>, Vec<u8>>;

/// The text of a source, which is not touched before the first read. That read gives all the
/// text that has come, up to [`HEAD`](super::peek::HEAD) bytes.
pub(crate) struct Text<R: Read> {
    unopened: Option<R>,
    opened: Option<Box<Peeked<Decoded<R>>>>,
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
            let source = Counted { source: Some(source), used: Arc::clone(&self.used) };
            #[cfg(feature = "formats")]
            let bytes = Bytes::new(source)?;
            #[cfg(not(feature = "formats"))]
            let bytes = peek(source)?;
            let text =
                DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
            self.opened = Some(peek(text)?.into());
        }
        self.opened.as_mut().map_or(Ok(0), |text| text.read(out))
    }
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
