//! The global constraints that the MiniZinc library passes on whole.

use super::{Call, Form};
use crate::error::Parsed;
use crate::program::{Global, Kind, Program};

pub(super) fn add(program: &mut Program, call: &Call, base: &[u8], form: Form) -> Parsed<()> {
    let name = base.strip_prefix(b"csp_").or(base.strip_prefix(b"fzn_")).unwrap_or(base);
    let (control, global, args) = match name {
        b"all_different_int" => (call.control(form, 1)?, Global::AllDifferent, call.ints(0)?),
        b"table_int" => {
            let (control, items, rows) =
                (call.control(form, 2)?, call.ints(0)?, call.constants(1)?);
            if items.is_empty() || rows.len() % items.len() != 0 {
                return Err(call.fault("needs variables, and rows with a value for each"));
            }
            (control, Global::Table(rows), items)
        }
        _ => return Err(call.unknown()),
    };
    program.add(Kind::Global(global), args, control);
    Ok(())
}
