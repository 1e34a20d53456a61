//! The ratings of one puzzle, as text and as JSON.

use csp_puzzles::sudoku::Backtracks;
use csp_strategies::{Difficulty, Score, SeRating, Strategy};
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::Scale;

/// The ratings that were asked for.
#[derive(Default)]
pub struct Ratings {
    pub difficulty: Option<Difficulty>,
    pub backtracks: Option<Backtracks>,
    pub effort: Option<f64>,
    pub score: Option<Score>,
    pub se: Option<SeRating>,
}

/// One value of a line or of a table's row.
#[derive(Clone, Copy)]
pub enum Column {
    Difficulty,
    Backtracks,
    Effort,
    Score,
    Hardest,
    Se,
    Level,
    SeHardest,
}

impl Ratings {
    /// The value in `column`, or `-` if there is none. `call` gives a strategy its name.
    pub fn text(&self, column: Column, call: fn(&Strategy) -> &str) -> String {
        let plus = |is_bound| if is_bound { "+" } else { "" };
        let (score, se) = (self.score.as_ref(), self.se.as_ref());
        let named = |strategy: &Option<Strategy>| strategy.as_ref().map(call).map(String::from);
        let text = match column {
            Column::Difficulty => self.difficulty.map(|difficulty| difficulty.name().into()),
            Column::Backtracks => {
                self.backtracks.map(|count| format!("{}{}", count.get(), plus(count.is_capped())))
            }
            Column::Effort => self.effort.map(|effort| format!("{effort:.2}")),
            Column::Score => score.map(|score| score.total.to_string()),
            Column::Hardest => score.and_then(|score| named(&score.hardest)),
            Column::Se => se.map(|rating| format!("{}{}", rating.se, plus(rating.is_lower_bound))),
            Column::Level => se.and_then(SeRating::level).map(|level| level.to_string()),
            Column::SeHardest => se.and_then(|rating| named(&rating.hardest)),
        };
        text.unwrap_or_else(|| "-".into())
    }

    pub fn line(&self, scale: Option<Scale>) -> String {
        use Column::{Backtracks, Difficulty, Effort, Hardest, Level, Score, Se, SeHardest};
        let columns: &[Column] = match scale {
            None => &[Difficulty, Backtracks, Effort, Score, Hardest, Se, Level],
            Some(Scale::Effort) => &[Effort],
            Some(Scale::Score) => &[Score],
            Some(Scale::Se) => &[Se, Level, SeHardest],
        };
        let values = columns.iter().map(|&column| self.text(column, Strategy::name));
        values.collect::<Vec<_>>().join(" ")
    }
}

impl Serialize for Ratings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        if let Some(difficulty) = self.difficulty {
            map.serialize_entry("difficulty", difficulty.name())?;
        }
        if let Some(count) = self.backtracks {
            map.serialize_entry("backtracks", &count.get())?;
            map.serialize_entry("backtracks_capped", &count.is_capped())?;
        }
        if let Some(effort) = self.effort {
            map.serialize_entry("effort", &effort)?;
        }
        if let Some(score) = &self.score {
            map.serialize_entry("score", &score.total)?;
            if let Some(hardest) = &score.hardest {
                map.serialize_entry("hardest", hardest.name())?;
            }
        }
        if let Some(rating) = &self.se {
            map.serialize_entry("se", &f64::from(rating.se))?;
            map.serialize_entry("se_capped", &rating.is_lower_bound)?;
            map.serialize_entry("level", &rating.level())?;
            if let Some(hardest) = &rating.hardest {
                map.serialize_entry("se_hardest", hardest.name())?;
            }
        }
        map.end()
    }
}
