//! A deduction that an answer owns. `csp_strategies::json` has its record.

use csp_strategies::json::Fields;
use serde::{Serialize, Serializer};

/// A deduction, and the fields that it is to show.
pub struct Deduction {
    /// The deduction.
    pub step: csp_strategies::Deduction,
    /// What is written of it.
    pub fields: Fields,
}

schema_of!(Deduction, csp_strategies::json::record::Deduction<'static>);

impl Serialize for Deduction {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.fields.deduction(&self.step).serialize(serializer)
    }
}
