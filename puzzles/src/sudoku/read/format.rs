//! The families of input that the reader tells apart.

/// How the input is laid out. Naming it settles what detection cannot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Whatever the input looks like.
    #[default]
    Auto,
    /// A puzzle on each line.
    Line,
    /// A row of a grid on each line.
    Grid,
    /// Pencil marks: a word of candidates for each cell, or a character for each candidate.
    Candidates,
    /// A table with commas, semicolons or tabs between its fields.
    Csv,
    /// JSON.
    Json,
    /// OpenSudoku's XML.
    OpenSudoku,
    /// RateMySudoku's binary saved game.
    SavedBinary,
}
