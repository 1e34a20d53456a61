//! The rules in words, for a player.

use super::{Clue, Kind, Rules, Value};

impl Rules {
    /// The rule of the rows, the columns and any regions.
    pub fn basic_rule(&self) -> String {
        let side = self.shape.side();
        let houses = match &self.regions[..] {
            [] => "row and column",
            _ if self.shape.has_boxes() => "row, column and outlined box",
            regions if regions.iter().all(|region| region.len() == side) => {
                "row, column and outlined region"
            }
            _ => {
                return format!(
                    "Fill the grid with 1 to {side}. No digit repeats in a row, a column or an \
                     outlined region."
                );
            }
        };
        format!("Fill each {houses} with 1 to {side}, once each.")
    }

    /// Each kind of clue that the puzzle has, with its rule. Kinds that share a sentence come once.
    pub fn clue_rules(&self) -> Vec<(&'static Kind, String)> {
        let kinds = self.clues.chunk_by(|a, b| a.kind() == b.kind()).map(|alike| alike[0].kind());
        let mut rules = Vec::from_iter(kinds.map(|kind| (kind, (kind.rule)(self))));
        rules.dedup_by(|a, b| a.1 == b.1);
        rules
    }

    /// Whether any clue is of `kind`.
    pub fn has(&self, kind: &Kind) -> bool {
        !self.clues_of(kind).is_empty()
    }

    /// The number that the clues of `kind` share, or else the default and where any other is shown.
    pub(super) fn number_words(&self, kind: &Kind, place: &str) -> String {
        let default = if let Value::Default(of) = kind.value { of(self.shape.side()) } else { 0 };
        let mut numbers = self.clues_of(kind).iter().filter_map(Clue::value);
        let first = numbers.next().unwrap_or(default);
        match numbers.all(|number| number == first) {
            true => first.to_string(),
            false => format!("{default} (or the number on the {place})"),
        }
    }
}
