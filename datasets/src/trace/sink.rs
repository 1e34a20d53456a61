//! The formats of a file of traces.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use arrow_schema::SchemaRef;
use csp_strategies::json::Fields;
use parquet::arrow::arrow_writer::ArrowLeafColumn;
use parquet::errors::ParquetError;
use serde::Serialize;
use serde_arrow::ArrayBuilder;
use serde_json::ser::{CompactFormatter, Formatter, Serializer};

use super::parquet::{Writer, leaves};
use super::schema;
use crate::Error;

pub(super) enum Format {
    Lines,
    ZstdLines,
    Parquet(SchemaRef),
}

/// Some records, in the form that their format takes.
pub(super) enum Chunk {
    Lines(Vec<u8>),
    Columns(Vec<ArrowLeafColumn>, usize),
}

impl Format {
    pub fn of(path: &Path, fields: Fields) -> Result<Self, Error> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let (plain, is_zstd) =
            name.strip_suffix(".zst").map_or((&*name, false), |plain| (plain, true));
        match (plain.rsplit_once('.').map(|parts| parts.1), is_zstd) {
            (Some("jsonl" | "ndjson"), false) => Ok(Self::Lines),
            (Some("jsonl" | "ndjson") | None, true) => Ok(Self::ZstdLines),
            (Some("parquet"), false) => Ok(Self::Parquet(schema::record(fields))),
            _ => Err(Error::UnknownEnding(path.into())),
        }
    }

    /// An encoder for a chunk of so many `records`.
    pub fn encoder(&self, records: usize) -> Encoder {
        match self {
            Self::Parquet(schema) => {
                let builder = ArrayBuilder::from_arrow(schema.fields());
                Encoder::Arrow(Box::new(builder.expect("the schema has only plain types")))
            }
            Self::Lines | Self::ZstdLines => Encoder::Lines(Vec::new(), records),
        }
    }
}

/// Makes a [`Chunk`], on a worker thread.
pub(super) enum Encoder {
    /// With the number of records to make room for.
    Lines(Vec<u8>, usize),
    Arrow(Box<ArrayBuilder>),
}

impl Encoder {
    pub fn push(&mut self, record: impl Serialize) {
        match self {
            Self::Lines(lines, records) => {
                let mut json = Serializer::with_formatter(&mut *lines, Digits);
                record.serialize(&mut json).expect("a record is plain data");
                lines.push(b'\n');
                // Only the first record reserves, by its own length.
                lines.reserve(lines.len() * std::mem::take(records));
            }
            Self::Arrow(builder) => builder.push(record).expect("a record fits the schema"),
        }
    }

    pub fn finish(self) -> Chunk {
        match self {
            Self::Lines(lines, _) => Chunk::Lines(lines),
            Self::Arrow(builder) => {
                let batch = builder.into_record_batch().expect("the records fit the schema");
                Chunk::Columns(leaves(&batch).expect("Parquet has these types"), batch.num_rows())
            }
        }
    }
}

/// Nearly every number is one digit, which is quicker to write as one byte than as a slice.
struct Digits;

impl Formatter for Digits {
    #[inline]
    fn write_u8<W: Write + ?Sized>(&mut self, out: &mut W, value: u8) -> io::Result<()> {
        self.write_u64(out, value.into())
    }

    #[inline]
    fn write_u64<W: Write + ?Sized>(&mut self, out: &mut W, value: u64) -> io::Result<()> {
        match value {
            0..10 => out.write_all(&[b'0' + value as u8]),
            _ => CompactFormatter.write_u64(out, value),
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
                Self::Parquet(Box::new(Writer::new(schema.clone(), file).map_err(cause)?))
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
