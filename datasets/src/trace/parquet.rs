//! Writes Arrow record batches as a Parquet file.
//!
//! The columns are encoded in parallel. `ArrowWriter::write` would do them all on one thread.

use std::fs::File;

use arrow_array::RecordBatch;
use arrow_schema::SchemaRef;
use parquet::arrow::ArrowWriter;
use parquet::arrow::arrow_writer::{
    ArrowColumnWriter, ArrowLeafColumn, ArrowRowGroupWriterFactory, ArrowWriterOptions,
    compute_leaves,
};
use parquet::basic::{Compression, ZstdLevel};
use parquet::errors::Result;
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::writer::SerializedFileWriter;
use rayon::prelude::*;

/// A row group ends once it has this many records, or this many encoded bytes.
const MAX_RECORDS: usize = 16_384;
const MAX_BYTES: usize = 32 << 20;

/// The leaf columns of `batch`, in the schema's order.
pub(super) fn leaves(batch: &RecordBatch) -> Result<Vec<ArrowLeafColumn>> {
    let mut leaves = Vec::new();
    for (field, array) in batch.schema_ref().fields().iter().zip(batch.columns()) {
        leaves.extend(compute_leaves(field, array)?);
    }
    Ok(leaves)
}

pub(super) struct Writer<'f> {
    file: SerializedFileWriter<&'f File>,
    factory: ArrowRowGroupWriterFactory,
    /// The row group that is being written, and how many records it has.
    columns: Vec<ArrowColumnWriter>,
    records: usize,
}

impl<'f> Writer<'f> {
    pub fn new(schema: SchemaRef, file: &'f File) -> Result<Self> {
        let properties = WriterProperties::builder()
            .set_compression(Compression::ZSTD(ZstdLevel::default()))
            .set_statistics_enabled(EnabledStatistics::None)
            .set_offset_index_disabled(true)
            .build();
        let options = ArrowWriterOptions::new()
            .with_properties(properties)
            .with_schema_root("trace".into())
            .with_skip_arrow_metadata(true);
        let (file, factory) =
            ArrowWriter::try_new_with_options(file, schema, options)?.into_serialized_writer()?;
        Ok(Self { file, factory, columns: Vec::new(), records: 0 })
    }

    pub fn write(&mut self, leaves: Vec<ArrowLeafColumn>, records: usize) -> Result<()> {
        if self.columns.is_empty() {
            let index = self.file.flushed_row_groups().len();
            self.columns = self.factory.create_column_writers(index)?;
        }
        self.columns
            .par_iter_mut()
            .zip(leaves)
            .try_for_each(|(column, leaf)| column.write(&leaf))?;
        self.records += records;
        let bytes: usize = self.columns.iter().map(|it| it.get_estimated_total_bytes()).sum();
        if self.records >= MAX_RECORDS || bytes >= MAX_BYTES { self.end_group() } else { Ok(()) }
    }

    fn end_group(&mut self) -> Result<()> {
        let mut group = self.file.next_row_group()?;
        for column in self.columns.drain(..) {
            column.close()?.append_to_row_group(&mut group)?;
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
