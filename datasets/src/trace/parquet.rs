//! Writes columns as a Parquet file.
//!
//! A row group is held compressed until it is full, so that it can be large, and the footer that
//! lists them all stays small.

use std::fs::File;
use std::sync::{Arc, Mutex, PoisonError};

use bytes::Bytes;
use parquet::basic::{Compression, ZstdLevel};
use parquet::column::page::{CompressedPage, PageWriteSpec, PageWriter};
use parquet::column::writer::{ColumnWriter, get_column_writer};
use parquet::errors::Result;
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::writer::{SerializedFileWriter, SerializedPageWriter, TrackedWrite};
use parquet::schema::parser::parse_message_type;
use rayon::prelude::*;

use super::columns::Column;
use super::schema::Node;

/// A row group ends once it has this many records, or this many bytes of pages.
const MOST_RECORDS: usize = 16_384;
const MOST_BYTES: usize = 32 << 20;

/// The finished pages of one column of a row group.
#[derive(Clone, Default)]
struct Pages(Arc<Mutex<Vec<u8>>>);

impl Pages {
    fn with<T>(&self, task: impl FnOnce(&mut Vec<u8>) -> T) -> T {
        task(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl PageWriter for Pages {
    fn write_page(&mut self, page: CompressedPage) -> Result<PageWriteSpec> {
        self.with(|bytes| {
            let start = bytes.len() as u64;
            let mut tracked = TrackedWrite::new(bytes);
            let mut spec = SerializedPageWriter::new(&mut tracked).write_page(page)?;
            spec.offset = start;
            tracked.into_inner().map(|_| spec)
        })
    }

    fn close(&mut self) -> Result<()> {
        Ok(())
    }
}

pub(super) struct Writer<'f> {
    file: SerializedFileWriter<&'f File>,
    /// The row group that is being written, and how many records it has.
    group: Vec<(ColumnWriter<'static>, Pages)>,
    records: usize,
}

impl<'f> Writer<'f> {
    pub fn new(schema: &Node, file: &'f File) -> Result<Self> {
        let schema =
            parse_message_type(&format!("message trace {{ {} }}", schema.fields_in_parquet()))?;
        let properties = WriterProperties::builder()
            .set_compression(Compression::ZSTD(ZstdLevel::default()))
            .set_statistics_enabled(EnabledStatistics::None)
            .set_offset_index_disabled(true)
            .build();
        let file = SerializedFileWriter::new(file, Arc::new(schema), Arc::new(properties))?;
        Ok(Self { file, group: Vec::new(), records: 0 })
    }

    pub fn write(&mut self, columns: Vec<Column>, records: usize) -> Result<()> {
        if self.group.is_empty() {
            for leaf in self.file.schema_descr().columns() {
                let (pages, properties) = (Pages::default(), self.file.properties().clone());
                self.group.push((
                    get_column_writer(leaf.clone(), properties, Box::new(pages.clone())),
                    pages,
                ));
            }
        }
        self.group
            .par_iter_mut()
            .zip(columns)
            .try_for_each(|((writer, _), column)| encode(writer, &column))?;
        self.records += records;
        let bytes: usize =
            self.group.iter().map(|(_, pages)| pages.with(|bytes| bytes.len())).sum();
        if self.records >= MOST_RECORDS || bytes >= MOST_BYTES { self.end_group() } else { Ok(()) }
    }

    fn end_group(&mut self) -> Result<()> {
        let mut group = self.file.next_row_group()?;
        for (writer, pages) in self.group.drain(..) {
            let closed = writer.close()?;
            group.append_column(&Bytes::from(pages.with(std::mem::take)), closed)?;
        }
        self.records = 0;
        group.close().map(drop)
    }

    pub fn finish(mut self) -> Result<()> {
        if self.records > 0 {
            self.end_group()?;
        }
        self.file.close().map(drop)
    }
}

fn encode(writer: &mut ColumnWriter<'_>, column: &Column) -> Result<()> {
    let (definitions, repetitions) = (Some(&column.definitions[..]), Some(&column.repetitions[..]));
    match writer {
        ColumnWriter::BoolColumnWriter(writer) => {
            writer.write_batch(&column.bools, definitions, repetitions)
        }
        ColumnWriter::Int32ColumnWriter(writer) => {
            writer.write_batch(&column.ints, definitions, repetitions)
        }
        ColumnWriter::Int64ColumnWriter(writer) => {
            writer.write_batch(&column.longs, definitions, repetitions)
        }
        ColumnWriter::DoubleColumnWriter(writer) => {
            writer.write_batch(&column.doubles, definitions, repetitions)
        }
        ColumnWriter::ByteArrayColumnWriter(writer) => {
            writer.write_batch(&column.texts, definitions, repetitions)
        }
        _ => unreachable!("the schema has no other type"),
    }
    .map(drop)
}
