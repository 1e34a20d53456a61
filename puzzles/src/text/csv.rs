//! One CSV record, split by csv-core. Callers give it a line at a time, as they number the lines
//! and may try several delimiters on one.

use csv_core::{ReadRecordResult, Reader, ReaderBuilder};

/// The fields of the last record that was split. Its memory is reused.
#[derive(Default)]
pub(crate) struct CsvRecord {
    text: Vec<u8>,
    written: usize,
    /// Where each of the first `len` fields ends in `text`.
    ends: Vec<usize>,
    len: usize,
    /// One for each delimiter that was met, as they are slow to build. The last is in use.
    parsers: Vec<(u8, Box<Reader>)>,
    is_open: bool,
}

impl CsvRecord {
    /// Starts a record with `line`, which has no ending.
    pub fn split(&mut self, line: &[u8], delimiter: u8) {
        // The parser takes a byte at a time, which is slow on a data set's millions of plain rows.
        if memchr::memchr3(b'"', b'\n', b'\r', line).is_none() {
            self.text.clear();
            self.ends.clear();
            let mut start = 0;
            for end in memchr::memchr_iter(delimiter, line).chain([line.len()]) {
                self.text.extend_from_slice(&line[start..end]);
                self.ends.push(self.text.len());
                start = end + 1;
            }
            (self.len, self.is_open) = (self.ends.len(), false);
            return;
        }
        match self.parsers.iter().rposition(|(known, _)| *known == delimiter) {
            Some(index) => self.parsers[index..].rotate_left(1),
            None => {
                let parser = ReaderBuilder::new().delimiter(delimiter).build();
                self.parsers.push((delimiter, parser.into()));
            }
        }
        (self.written, self.len, self.is_open) = (0, 1, false);
        self.extend(line);
    }

    /// Goes on with the next line of a record that [is open](Self::is_open).
    pub fn extend(&mut self, line: &[u8]) {
        let (_, parser) = self.parsers.last_mut().expect("a record was started");
        if !self.is_open {
            parser.reset();
        }
        self.text.resize(self.text.len().max(self.written + line.len() + 2), 0);
        self.ends.resize(self.ends.len().max(self.len + line.len() + 1), 0);
        let mut count = self.len - 1;
        // To the parser, no input is the end of the file.
        for input in [line, b"\n"].into_iter().filter(|input| !input.is_empty()) {
            let (text, ends) = (&mut self.text[self.written..], &mut self.ends[count..]);
            let (result, _, written, ended) = parser.read_record(input, text, ends);
            (self.written, count) = (self.written + written, count + ended);
            self.is_open = result != ReadRecordResult::Record;
        }
        self.len = count + usize::from(self.is_open);
        self.ends[self.len - 1] = self.written;
    }

    /// Whether the last line ended inside quotation marks.
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// The field in `column`. Past the end, it is empty.
    #[inline]
    pub fn get(&self, column: usize) -> &[u8] {
        let Some(&end) = self.ends[..self.len].get(column) else { return &[] };
        &self.text[column.checked_sub(1).map_or(0, |before| self.ends[before])..end]
    }
}
