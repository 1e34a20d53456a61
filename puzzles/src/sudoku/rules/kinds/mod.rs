//! Every kind of clue. To add one, write its file, and list it here.

mod arrow;
mod between;
mod cage;
mod candidates;
mod chess;
mod classes;
mod copies;
mod dots;
mod equal_sums;
mod extremes;
mod houses;
mod indexers;
mod little_killer;
mod quadruple;
mod renban;
mod sandwich;
mod skyscraper;
mod thermometer;
mod whispers;
mod x_sum;

pub use arrow::{ARROW, DOUBLE_ARROW};
pub use between::BETWEEN_LINE;
pub use cage::KILLER_CAGE;
pub use candidates::{EVEN, ODD, PENCIL_MARKS};
pub use chess::{ANTI_KING, ANTI_KNIGHT};
pub use classes::{ENTROPIC_LINE, MODULAR_LINE};
pub use copies::{CLONE, PALINDROME};
pub use dots::{BLACK_DOT, NEGATIVE_RATIO, NEGATIVE_XV, NON_CONSECUTIVE, WHITE_DOT, XV};
pub use equal_sums::{REGION_SUM_LINE, ZIPPER_LINE};
pub use extremes::{MAXIMUM, MINIMUM};
pub use houses::{ANTI_DIAGONAL, DISJOINT_GROUPS, EXTRA_REGION, MAIN_DIAGONAL};
pub use indexers::{BOX_INDEXER, COLUMN_INDEXER, ROW_INDEXER};
pub use little_killer::LITTLE_KILLER;
pub use quadruple::QUADRUPLE;
pub use renban::{NABNER, RENBAN};
pub use sandwich::SANDWICH;
pub use skyscraper::SKYSCRAPER;
pub use thermometer::{SLOW_THERMOMETER, THERMOMETER};
pub use whispers::WHISPERS;
pub use x_sum::X_SUM;

use super::Kind;

/// Every kind, in the order in which rules are listed.
pub static ALL: [&Kind; 40] = [
    &MAIN_DIAGONAL,
    &ANTI_DIAGONAL,
    &DISJOINT_GROUPS,
    &EXTRA_REGION,
    &ANTI_KNIGHT,
    &ANTI_KING,
    &PENCIL_MARKS,
    &ODD,
    &EVEN,
    &KILLER_CAGE,
    &ARROW,
    &DOUBLE_ARROW,
    &THERMOMETER,
    &SLOW_THERMOMETER,
    &WHITE_DOT,
    &BLACK_DOT,
    &XV,
    &NON_CONSECUTIVE,
    &NEGATIVE_RATIO,
    &NEGATIVE_XV,
    &MINIMUM,
    &MAXIMUM,
    &CLONE,
    &PALINDROME,
    &QUADRUPLE,
    &BETWEEN_LINE,
    &RENBAN,
    &NABNER,
    &WHISPERS,
    &ENTROPIC_LINE,
    &MODULAR_LINE,
    &REGION_SUM_LINE,
    &ZIPPER_LINE,
    &LITTLE_KILLER,
    &SANDWICH,
    &X_SUM,
    &SKYSCRAPER,
    &ROW_INDEXER,
    &COLUMN_INDEXER,
    &BOX_INDEXER,
];
