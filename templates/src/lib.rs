//! Generates sudoku whose difficulty is true.

mod bank;

pub use bank::{Bank, BankError, EntryError, Template};
