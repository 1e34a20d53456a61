//! What a setter gives a puzzle beside its rules: words and drawings.

#[cfg(feature = "formats")]
use super::fpuzzles::cosmetics;

/// A puzzle's title, author, rules in words and drawings. None of it binds a solver.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Description {
    /// Its name.
    pub title: Option<String>,
    /// Who set it.
    pub author: Option<String>,
    /// Its rules, as the setter tells them to a player.
    pub ruleset: Option<String>,
    /// In the order of their keys.
    pub(super) cosmetics: Vec<Cosmetic>,
}

/// An item of one of f-puzzles' lists that no rule accounts for. It is kept to be written back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Cosmetic {
    pub key: &'static str,
    pub json: String,
    /// What is drawn, such as `line`. Fog and messages draw nothing.
    pub noun: Option<&'static str>,
}

impl Description {
    /// The drawings and effects, as an object with f-puzzles' lists for them.
    #[cfg(feature = "formats")]
    pub fn cosmetics(&self) -> Option<serde_json::Value> {
        (!self.cosmetics.is_empty()).then(|| cosmetics::write(&self.cosmetics).into())
    }

    /// Takes the drawings and effects of an object like [`Self::cosmetics`], or says why not.
    #[cfg(feature = "formats")]
    pub fn set_cosmetics(&mut self, lists: &serde_json::Value) -> Result<(), String> {
        self.cosmetics = cosmetics::parse(&lists.to_string())?;
        Ok(())
    }

    /// Whether there is a title, an author or a ruleset.
    pub fn has_words(&self) -> bool {
        self.title.is_some() || self.author.is_some() || self.ruleset.is_some()
    }

    /// Whether there is fog, or a message for the player who solves it.
    pub fn has_effects(&self) -> bool {
        self.cosmetics.iter().any(|cosmetic| cosmetic.noun.is_none())
    }

    /// The drawings that no rule accounts for, as in `2 lines and 1 circle`. They may stand for
    /// rules that only the words state, so the puzzle as it was read may have too many solutions.
    pub fn drawings(&self) -> Option<String> {
        let nouns = Vec::from_iter(self.cosmetics.iter().filter_map(|cosmetic| cosmetic.noun));
        let count = |alike: &[&str]| {
            format!("{} {}{}", alike.len(), alike[0], if alike.len() == 1 { "" } else { "s" })
        };
        let mut counts = Vec::from_iter(nouns.chunk_by(|a, b| a == b).map(count));
        let last = counts.pop()?;
        Some(if counts.is_empty() { last } else { format!("{} and {last}", counts.join(", ")) })
    }
}
