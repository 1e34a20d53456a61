//! Generates sudoku whose difficulty is true.
