//! zstd. Its own library is in C, which most compilers cannot build for WebAssembly, so a Rust one
//! serves there.

pub(crate) use library::*;

#[cfg(not(target_family = "wasm"))]
mod library {
    use std::io::{self, BufReader, Read};

    pub type Decoder<R> = zstd::Decoder<'static, BufReader<R>>;

    pub fn decoder<R: Read>(source: R) -> io::Result<Decoder<R>> {
        zstd::Decoder::new(source)
    }

    /// One frame, with its size and a checksum.
    pub fn compress(bytes: &[u8]) -> io::Result<Vec<u8>> {
        let mut compressor = zstd::bulk::Compressor::new(0)?;
        compressor.include_checksum(true)?;
        compressor.compress(bytes)
    }
}

#[cfg(target_family = "wasm")]
mod library {
    use std::io::{self, Read};

    pub type Decoder<R> = Box<zrip::FrameDecoder<R>>;

    pub fn decoder<R: Read>(source: R) -> io::Result<Decoder<R>> {
        Ok(zrip::FrameDecoder::new(source).into())
    }

    /// One frame, with its size and a checksum.
    pub fn compress(bytes: &[u8]) -> io::Result<Vec<u8>> {
        zrip::compress(bytes, 1).map_err(io::Error::other)
    }
}
