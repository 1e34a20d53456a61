//! FlatZinc's builtins, each decomposed into the few kinds that a [`Program`] has.

mod booleans;
mod call;
mod globals;
mod integers;
mod sets;

pub(crate) use call::Call;
use call::Form;

use crate::error::Parsed;
use crate::program::Program;

pub(crate) fn add(program: &mut Program, call: Call<'_>) -> Parsed<()> {
    let (base, form) = match (call.name.strip_suffix(b"_reif"), call.name.strip_suffix(b"_imp")) {
        (Some(base), _) => (base, Form::Reified),
        (_, Some(base)) => (base, Form::HalfReified),
        _ => (call.name, Form::Plain),
    };
    let starts = |prefix: &str| base.starts_with(prefix.as_bytes());
    // FlatZinc's arrays all count from 1, so there is nothing to shift.
    let base = base.strip_suffix(b"_nonshifted").unwrap_or(base);
    let family = if starts("int_") || starts("array_int_") || starts("array_var_int_") {
        integers::add
    } else if starts("bool") || starts("array_bool_") || starts("array_var_bool_") {
        booleans::add
    } else if starts("set_") || starts("array_set_") || starts("array_var_set_") {
        sets::add
    } else {
        globals::add
    };
    family(program, &call, base, form)
}
