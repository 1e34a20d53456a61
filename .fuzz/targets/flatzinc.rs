//! FlatZinc, and the start of a search, since building the model checks the rest of it.

#![no_main]

use std::io;
use std::time::{Duration, Instant};

use csp::Deadline;
use csp_flatzinc::{Options, Problem};
use libfuzzer_sys::{Corpus, fuzz_mutator, fuzz_target, fuzzer_mutate};

const SEARCH_TIME: Duration = Duration::from_millis(20);

/// Numbers at the edges of the reader and of the engine, and the seeds' variables.
const VALUES: &str = "0 1 -1 2 63 64 65 -70 1073741824 3037000500 -4294967296 999999999999999999 \
    1000000000000000000 -1000000000000000000 9223372036854775807 -9223372036854775808 x y z";

// Nearly any change of bytes is a syntax error, so most changes swap one value for another.
fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    let (place, choice) = (seed as usize & 0xffff, seed as usize >> 16);
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_".contains(byte);
    let mut tokens = Vec::from_iter(data[..size].chunk_by(|a, b| is_word(a) && is_word(b)));
    let is_value = |token: &[u8]| matches!(token, [b'-' | b'0'..=b'9', ..] | [b'x'..=b'z']);
    let places = Vec::from_iter((0..tokens.len()).filter(|&index| is_value(tokens[index])));
    if places.is_empty() || choice.is_multiple_of(3) {
        return fuzzer_mutate(data, size, max_size);
    }
    let values = Vec::from_iter(VALUES.split(' '));
    tokens[places[place % places.len()]] = values[choice % values.len()].as_bytes();
    let text = tokens.concat();
    let size = text.len().min(max_size);
    data[..size].copy_from_slice(&text[..size]);
    size
});

fuzz_target!(|data: &[u8]| -> Corpus {
    let start = Instant::now();
    let engine = csp::Options::new().node_limit(50).deadline(&Deadline::after(SEARCH_TIME));
    let options = Options::new().solution_limit(3).engine(engine);
    let options = if data.len().is_multiple_of(2) { options.free_search() } else { options };
    let report = Problem::read(data).and_then(|problem| problem.solve(&options, io::sink()));
    if let Err(error) = report {
        assert!(error.to_string().starts_with("line "), "no place in: {error}");
    }
    // One line can declare a million variables, and a corpus of those would slow the whole run.
    if start.elapsed() < SEARCH_TIME { Corpus::Keep } else { Corpus::Reject }
});
