//! Numbers and sentences as people read them.

use std::fmt::Display;
use std::time::Duration;

/// A time, such as `0.25 ms` or `3.1 s`.
pub fn time(elapsed: Duration) -> String {
    match elapsed.as_secs_f64() {
        seconds @ ..0.01 => format!("{:.2} ms", seconds * 1e3),
        seconds @ ..1.0 => format!("{:.0} ms", seconds * 1e3),
        seconds => format!("{seconds:.1} s"),
    }
}

/// A number of things, such as `1 puzzle` or `2 puzzles`.
pub fn counted(count: u64, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

/// `words` with a capital and a full stop.
pub fn sentence(words: impl Display) -> String {
    let mut text = words.to_string();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    if !text.ends_with(['.', '?']) {
        text.push('.');
    }
    text
}
