//! The symbol table.

use rustc_hash::FxHashMap;

use super::lexer::INTRODUCED;
use crate::value::Value;

/// Nearly all of MiniZinc's names are `X_INTRODUCED_N_`, and those are found by their number.
pub(super) struct Symbols<'t> {
    introduced: Vec<Option<Value>>,
    /// Numbers from here on are hashed, so that a large one wastes no memory.
    too_large: usize,
    others: FxHashMap<&'t [u8], Value>,
}

#[inline]
fn number(name: &[u8]) -> Option<usize> {
    let digits = name.strip_prefix(INTRODUCED)?.strip_suffix(b"_")?;
    if matches!(digits, [] | [b'0', _, ..]) || digits.len() > 7 {
        return None;
    }
    let append = |number: usize, &digit: &u8| {
        digit.is_ascii_digit().then(|| number * 10 + usize::from(digit - b'0'))
    };
    digits.iter().try_fold(0, append)
}

impl<'t> Symbols<'t> {
    pub fn new(text: &'t [u8]) -> Self {
        Self { introduced: Vec::new(), too_large: text.len() / 16, others: FxHashMap::default() }
    }

    #[inline]
    pub fn get(&self, name: &[u8]) -> Option<&Value> {
        let numbered = number(name).and_then(|number| self.introduced.get(number)?.as_ref());
        numbered.or_else(|| self.others.get(name))
    }

    /// Declares a new name.
    pub fn define(&mut self, name: &'t [u8], value: Value) {
        match number(name) {
            Some(number) if number < self.too_large => {
                self.introduced.resize(self.introduced.len().max(number + 1), None);
                self.introduced[number] = Some(value);
            }
            _ => drop(self.others.insert(name, value)),
        }
    }
}
