//! How many puzzles of a batch are at each level.

use std::collections::BTreeMap;
use std::sync::Mutex;

use csp_strategies::SeRating;

/// The length of the longest bar, where the window has room.
const BAR: usize = 40;

/// Each record is in one bin. They are drawn in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Bin {
    Level(u8),
    /// A lower bound at this level, which a higher one may yet beat.
    AtLeast(u8),
    Refused(&'static str),
}

impl Bin {
    fn label(self) -> String {
        match self {
            Self::Level(0) => "full grid".into(),
            Self::Level(level) => format!("level {level}"),
            Self::AtLeast(level) => format!("level {level} or more"),
            Self::Refused(status) => status.into(),
        }
    }
}

/// The counts, which threads share.
#[derive(Default)]
pub struct Histogram(Mutex<BTreeMap<Bin, u64>>);

impl Histogram {
    /// Counts a puzzle that was rated.
    pub fn add(&self, rating: &SeRating) {
        self.count(rating.level().map_or(Bin::AtLeast(rating.se.level()), Bin::Level));
    }

    /// Counts a record that was not.
    pub fn add_refusal(&self, status: &'static str) {
        self.count(Bin::Refused(status));
    }

    fn count(&self, bin: Bin) {
        *self.0.lock().expect("no thread panicked").entry(bin).or_default() += 1;
    }

    /// The lines for a `window` of so many columns: every level, and the other bins that are in use.
    pub fn draw(self, window: usize) -> String {
        let mut bins = self.0.into_inner().expect("no thread panicked");
        let Some(&most) = bins.values().max() else { return String::new() };
        let total: u64 = bins.values().sum();
        (1..=9).for_each(|level| _ = bins.entry(Bin::Level(level)).or_default());
        let labels = bins.keys().map(|bin| bin.label().len()).max().unwrap_or(0);
        let digits = most.to_string().len();
        let lines = bins.into_iter().map(|(bin, count)| {
            let share = 100.0 * count as f64 / total as f64;
            let start = format!("{:labels$}  {count:>digits$}  {share:>5.1}%  ", bin.label());
            let room = window.saturating_sub(start.len()).min(BAR);
            format!("{}\n", (start + &bar(count, most, room)).trim_end())
        });
        lines.collect()
    }
}

/// A bar that is `room` long for `most`. It is rounded up to an eighth, so that one puzzle shows.
fn bar(count: u64, most: u64, room: usize) -> String {
    let eighths = (count * 8 * room as u64).div_ceil(most) as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}
