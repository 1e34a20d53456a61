//! How the clues of a kind are drawn. No two kinds differ in hue alone.

/// How the clues of a kind are drawn. `csp-render` turns it into shapes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    /// Nothing on the grid: it is told only in words.
    Unmarked,
    /// The diagonal that is its house.
    Diagonal,
    /// Its cells are shaded, and so are any [others](super::Clue::others).
    Shaded(Hue),
    /// A dashed line just inside its cells, with its number in the corner.
    Cage,
    /// Its digits, as pencil marks.
    PencilMarks,
    /// A grey circle in its cell.
    Circle,
    /// A grey square in its cell.
    Square,
    /// Its cell is shaded, with arrowheads that point in from the edges.
    Inward,
    /// The same, with arrowheads that point out.
    Outward,
    /// Its cell is tinted, with this letter in a corner.
    Letter(char, Hue),
    /// A line through its cells.
    Line(Stroke, Ends, Hue),
    /// A circle or a pill, and a shaft with a head.
    Arrow,
    /// A white dot between its cells.
    WhiteDot,
    /// A black dot between its cells.
    BlackDot,
    /// Its number as a Roman numeral, between its cells.
    Numeral,
    /// Its digits, in a circle where its cells meet.
    Quadruple,
    /// Its number, outside the grid.
    Outside(Badge),
}

/// The pattern of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stroke {
    /// Wide and plain.
    Band,
    /// Wide and pale, with dark edges.
    Tube,
    /// Wide and pale, with a dark line along its middle.
    Cored,
    /// Long dashes.
    Dashed,
    /// Round dots.
    Dotted,
    /// Dashes and dots in turn.
    DashDot,
    /// A zigzag.
    Zigzag,
    /// Thin, with teeth across it.
    Toothed,
    /// Thin and plain.
    Thin,
    /// Two thin lines.
    Double,
}

/// What a line has at its ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ends {
    /// Nothing.
    Bare,
    /// A bulb at its start.
    Bulb,
    /// A circle at each.
    Circles,
}

/// What goes with a number outside the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Badge {
    /// Nothing.
    Plain,
    /// A circle round it.
    Circled,
    /// A square round it.
    Boxed,
    /// An arrow that points along its cells.
    Arrow,
}

/// The colour that setters give a clue on a screen. Print is in grey.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Hue {
    Grey,
    Red,
    Orange,
    Yellow,
    Green,
    Teal,
    Blue,
    Purple,
}
