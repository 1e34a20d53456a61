//! Deductions and houses in an answer. `csp_strategies::json` writes them, and `schema`
//! describes what it writes.

use csp_puzzles::sudoku::House;
use csp_strategies::json::{self, Fields};
use serde::{Serialize, Serializer};

/// A deduction, and the fields that it is to show.
pub struct Deduction {
    /// The deduction.
    pub step: csp_strategies::Deduction,
    /// What is written of it.
    pub fields: Fields,
}

schema_of!(Deduction, schema::Deduction);

impl Serialize for Deduction {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.fields.deduction(&self.step).serialize(serializer)
    }
}

pub(crate) fn houses<S: Serializer>(houses: &[House], serializer: S) -> Result<S::Ok, S::Error> {
    json::houses(houses).serialize(serializer)
}

#[cfg(feature = "openapi")]
#[expect(dead_code, reason = "these types only describe")]
pub(crate) mod schema {
    use utoipa::ToSchema;

    /// A digit to place, or candidates to strike, and why.
    #[derive(ToSchema)]
    pub struct Deduction {
        /// The strategy's name.
        r#type: String,
        /// The row and column of a placement.
        position: Option<Vec<u32>>,
        /// The digit that is placed.
        value: Option<u8>,
        eliminations: Option<Vec<Struck>>,
        /// Its Sudoku Explainer rating, on that ladder.
        se: Option<f64>,
        pattern: Pattern,
        sentence: String,
        /// The proof, if the sentence only sums it up.
        argument: Option<Vec<Remark>>,
    }

    /// A row and a column, and then the digits that leave that cell.
    #[derive(ToSchema)]
    pub struct Struck(Vec<Vec<u32>>);

    /// What to point at on the grid.
    #[derive(ToSchema)]
    struct Pattern {
        /// The row and column of each cell that the argument rests on.
        cells: Vec<Vec<u32>>,
        /// The houses that it rests on.
        houses: Vec<House>,
        /// The houses that it clears.
        covers: Vec<House>,
        candidates: Vec<Candidate>,
        links: Vec<Link>,
    }

    /// A group of cells that holds each digit once.
    #[derive(ToSchema)]
    pub struct House {
        /// `row`, `column`, `box` or `diagonal`.
        r#type: String,
        /// Diagonal 0 starts at the top left.
        index: u8,
    }

    /// A digit in a cell.
    #[derive(ToSchema)]
    struct Candidate {
        /// The row and the column.
        position: Vec<u32>,
        value: u8,
        /// Its part in a pattern: `key`, `extra`, `on`, `off` or `set`.
        role: Option<String>,
        /// The number of its set or colour.
        set: Option<u8>,
    }

    /// One inference of a chain.
    #[derive(ToSchema)]
    struct Link {
        from: Vec<Candidate>,
        to: Vec<Candidate>,
        /// `strong` or `weak`.
        strength: String,
    }

    /// One line of a proof.
    #[derive(ToSchema)]
    struct Remark {
        /// How many suppositions it stands under.
        depth: u32,
        text: String,
    }
}
