//! The formats of a file of traces.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use csp_strategies::json::Fields;
use parquet::errors::ParquetError;

use super::columns::{self, Column};
use super::parquet::Writer;
use super::schema::Node;
use crate::Error;

pub(super) enum Format {
    Lines,
    ZstdLines,
    Parquet(Node),
}

/// Some records, in the form that their format takes.
pub(super) enum Chunk {
    Lines(Vec<u8>),
    Columns(Vec<Column>, usize),
}

impl Format {
    pub fn of(path: &Path, fields: Fields) -> Result<Self, Error> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let (plain, is_zstd) =
            name.strip_suffix(".zst").map_or((&*name, false), |plain| (plain, true));
        match (plain.rsplit_once('.').map(|parts| parts.1), is_zstd) {
            (Some("jsonl" | "ndjson"), false) => Ok(Self::Lines),
            (Some("jsonl" | "ndjson") | None, true) => Ok(Self::ZstdLines),
            (Some("parquet"), false) => Ok(Self::Parquet(Node::record(fields))),
            _ => Err(Error::UnknownEnding(path.into())),
        }
    }

    /// Parquet is made from the lines, so that the two formats cannot come to differ.
    pub fn encode(&self, lines: Vec<u8>, records: usize) -> Chunk {
        match self {
            Self::Parquet(schema) => Chunk::Columns(columns::shred(&lines, schema), records),
            Self::Lines | Self::ZstdLines => Chunk::Lines(lines),
        }
    }
}

pub(super) enum Sink<'f> {
    Lines(BufWriter<&'f File>),
    ZstdLines(zstd::Encoder<'static, &'f File>),
    Parquet(Box<Writer<'f>>),
}

impl<'f> Sink<'f> {
    pub fn new(format: &Format, file: &'f File) -> io::Result<Self> {
        Ok(match format {
            Format::Lines => Self::Lines(BufWriter::new(file)),
            Format::ZstdLines => {
                let mut encoder = zstd::Encoder::new(file, zstd::DEFAULT_COMPRESSION_LEVEL)?;
                encoder.include_checksum(true)?;
                // From one worker up, their number does not change the bytes.
                encoder.multithread(rayon::current_num_threads().div_ceil(2) as u32)?;
                Self::ZstdLines(encoder)
            }
            Format::Parquet(schema) => {
                Self::Parquet(Box::new(Writer::new(schema, file).map_err(cause)?))
            }
        })
    }

    pub fn write(&mut self, chunk: Chunk) -> io::Result<()> {
        match (self, chunk) {
            (Self::Lines(file), Chunk::Lines(lines)) => file.write_all(&lines),
            (Self::ZstdLines(encoder), Chunk::Lines(lines)) => encoder.write_all(&lines),
            (Self::Parquet(writer), Chunk::Columns(columns, records)) => {
                writer.write(columns, records).map_err(cause)
            }
            _ => unreachable!("one format makes both the sink and its chunks"),
        }
    }

    pub fn finish(self) -> io::Result<()> {
        match self {
            Self::Lines(mut file) => file.flush(),
            Self::ZstdLines(encoder) => encoder.finish().map(drop),
            Self::Parquet(writer) => writer.finish().map_err(cause),
        }
    }
}

/// The file's own error, where Parquet only wraps one.
fn cause(error: ParquetError) -> io::Error {
    match error {
        ParquetError::External(inner) => io::Error::other(inner),
        other => other.into(),
    }
}
