//! Options whose values are the names of `csp_api`.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use csp_api::names::Named;

/// Parses a `T`, and lists its names in help and completions.
pub fn named<T: Named>() -> impl TypedValueParser<Value = T> {
    let values = T::NAMES.iter().map(|&(_, names, meaning)| {
        let value = PossibleValue::new(names[0]).aliases(&names[1..]);
        if meaning.is_empty() { value } else { value.help(meaning) }
    });
    PossibleValuesParser::new(values).try_map(|name| T::named(&name))
}
