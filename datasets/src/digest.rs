//! Hashes that tell files apart by what they hold.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use ring::digest::{Context, SHA256};

/// The hash of the file at `path`, after whatever `context` has been given, in hexadecimal.
pub(crate) fn with_file(mut context: Context, path: &Path) -> io::Result<String> {
    let (mut file, mut buffer) = (File::open(path)?, vec![0; 1 << 16]);
    while let count @ 1.. = file.read(&mut buffer)? {
        context.update(&buffer[..count]);
    }
    Ok(hex(context.finish().as_ref()))
}

pub(crate) fn of_file(path: &Path) -> io::Result<String> {
    with_file(Context::new(&SHA256), path)
}

pub(crate) fn of_text(text: &str) -> String {
    hex(ring::digest::digest(&SHA256, text.as_bytes()).as_ref())
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
